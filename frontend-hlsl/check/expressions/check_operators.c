/* Checks unary and binary operators: arithmetic, bitwise, comparisons and the comma. */
#include "frontend-hlsl/check/expressions/expressions.h"

static const uint8_t operations[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = HLSL_ADD,
    [TOKEN_MINUS] = HLSL_SUBTRACT,
    [TOKEN_STAR] = HLSL_MULTIPLY,
    [TOKEN_SLASH] = HLSL_DIVIDE,
    [TOKEN_PERCENT] = HLSL_REMAINDER,
    [TOKEN_AMPERSAND] = HLSL_BIT_AND,
    [TOKEN_BAR] = HLSL_BIT_OR,
    [TOKEN_CARET] = HLSL_BIT_XOR,
    [TOKEN_SHIFT_LEFT] = HLSL_SHIFT_LEFT,
    [TOKEN_SHIFT_RIGHT] = HLSL_SHIFT_RIGHT,
    [TOKEN_EQUAL] = HLSL_EQUAL,
    [TOKEN_NOT_EQUAL] = HLSL_NOT_EQUAL,
    [TOKEN_LESS] = HLSL_LESS,
    [TOKEN_LESS_EQUAL] = HLSL_LESS_EQUAL,
    [TOKEN_GREATER] = HLSL_GREATER,
    [TOKEN_GREATER_EQUAL] = HLSL_GREATER_EQUAL,
};

/* A shift has the type of what is shifted. A literal is an int there, or a uint if the count is
 * one, as in DXC. */
static hlsl_scalar shifted_scalar(const hlsl_type *value, const hlsl_type *count)
{
    if (!spvb_hlsl_is_literal(value) || spvb_hlsl_is_literal(count)) {
        return value->scalar;
    }
    return count->scalar == HLSL_UINT ? HLSL_UINT : HLSL_INT;
}

static bool works_on_bools(hlsl_operator operation)
{
    return (operation >= HLSL_BIT_AND && operation <= HLSL_BIT_XOR) || operation == HLSL_EQUAL ||
           operation == HLSL_NOT_EQUAL;
}

/* The common type of two operands. NULL after an error. */
static const hlsl_type *operand_type(hlsl_checker *checker, hlsl_operator operation,
                                     const hlsl_type *a, const hlsl_type *b,
                                     const syntax_expression *syntax)
{
    bool is_bitwise = operation >= HLSL_BIT_AND && operation <= HLSL_SHIFT_RIGHT;
    const hlsl_type *type = NULL;
    const char *advice = "";

    if (is_bitwise && ((spvb_hlsl_family(a) | spvb_hlsl_family(b)) & HLSL_FLOATING)) {
        advice = "; it needs integers";
    } else if (is_arithmetic(a) && is_arithmetic(b)) {
        type = spvb_hlsl_common_type(checker, a, b);
        advice = operation == HLSL_MULTIPLY ? "; for a matrix product, use mul()" : "";
    }
    if (!type) {
        spvb_hlsl_error(checker->unit, syntax->operator_span, "'%s' cannot take '%s' and '%s'%s",
                        spvb_hlsl_spelling(syntax->operation), type_name(checker, a),
                        type_name(checker, b), advice);
    }
    return type;
}

/* As in DXC, and unlike C++, what is computed from one enum has its type: `flags = A | B`. */
static hlsl_expression *keep_enum(hlsl_checker *checker, hlsl_expression *value,
                                  const hlsl_type *operands)
{
    bool is_kept = operands->kind == HLSL_TYPE_ENUM && value->type->scalar != HLSL_BOOL;

    return is_kept ? spvb_hlsl_cast(checker, value, operands, value->span) : value;
}

/* A shift normally uses only the low bits of its count. But in the constant expression that
 * initializes a `const` or an enumerator, both of DXC's back ends clamp the count to the width less
 * one, and shift the other way for a negative count. So there `(1u << 32) - 1` is 0x7fffffff.
 * Replaces `count`, and returns the operator to use. */
static hlsl_operator clamp_shift(hlsl_checker *checker, hlsl_operator operation,
                                 const hlsl_expression *value, hlsl_expression **count,
                                 hlsl_scalar scalar)
{
    const hlsl_number *known =
        (*count)->type->kind == HLSL_TYPE_SCALAR ? spvb_hlsl_known_value(*count) : NULL;

    if (!checker->clamps_shifts || !known || value->type->kind != HLSL_TYPE_SCALAR ||
        !spvb_hlsl_known_value(value)) {
        return operation;
    }
    bool is_negative =
        spvb_hlsl_family((*count)->type) == HLSL_SIGNED_INTEGER && known->integer < 0;
    uint64_t distance = is_negative ? 0 - known->bits : known->bits;
    uint64_t most = scalar == HLSL_LITERAL_INT ? 63 : spvb_hlsl_scalar_facts(scalar)->bits - 1U;

    checker->has_clamped |= is_negative || distance > most;
    *count = spvb_hlsl_constant(checker, (*count)->type,
                                (hlsl_number){distance < most ? distance : most}, (*count)->span);
    return is_negative == (operation == HLSL_SHIFT_LEFT) ? HLSL_SHIFT_RIGHT : HLSL_SHIFT_LEFT;
}

hlsl_expression *spvb_expr_arithmetic(hlsl_checker *checker, hlsl_token_kind token,
                                      hlsl_expression *left, hlsl_expression *right,
                                      const syntax_expression *syntax)
{
    hlsl_operator operation = operations[token];
    bool compares = is_comparison(operation);
    bool is_of_one_enum = left->type->kind == HLSL_TYPE_ENUM && left->type == right->type;
    const hlsl_type *given = left->type;

    if (compares && is_of_one_enum) {
        left = spvb_expr_with_scalar(checker, left, left->type->scalar);
        right = spvb_expr_with_scalar(checker, right, right->type->scalar);
    }
    const hlsl_type *type = operand_type(checker, operation, left->type, right->type, syntax);
    if (!type) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    hlsl_scalar scalar = type->scalar;
    if (operation == HLSL_SHIFT_LEFT || operation == HLSL_SHIFT_RIGHT) {
        scalar = shifted_scalar(left->type, right->type);
        operation = clamp_shift(checker, operation, left, &right, scalar);
    } else if (compares && spvb_hlsl_is_literal(type) &&
               (left->kind != HLSL_CONSTANT || right->kind != HLSL_CONSTANT)) {
        left = spvb_hlsl_concretize_literal(checker, left);
        right = spvb_hlsl_concretize_literal(checker, right);
        scalar = spvb_hlsl_common_type(checker, left->type, right->type)->scalar;
    }
    scalar = scalar == HLSL_BOOL && !works_on_bools(operation) ? HLSL_INT : scalar;
    type = spvb_hlsl_with_scalar(checker->types, type, scalar);
    left = spvb_hlsl_convert(checker, left, type);
    right = spvb_hlsl_convert(checker, right, type);

    hlsl_expression *node = spvb_expr_binary_node(
        checker, HLSL_BINARY,
        compares ? spvb_hlsl_with_scalar(checker->types, type, HLSL_BOOL) : type, syntax->span,
        left, right);
    node->operation = operation;
    node = spvb_expr_fold(checker, node);
    return is_of_one_enum ? keep_enum(checker, node, given) : node;
}

static hlsl_expression *apply_prefix(hlsl_checker *checker, hlsl_expression *value,
                                     const syntax_expression *syntax)
{
    hlsl_token_kind token = syntax->operation;
    const hlsl_type *given = value->type;
    hlsl_scalar scalar = given->scalar == HLSL_BOOL ? HLSL_INT : given->scalar;

    if (!is_arithmetic(value->type) ||
        (token == TOKEN_TILDE && spvb_hlsl_family(value->type) == HLSL_FLOATING)) {
        return REFUSE(checker, syntax->operator_span, "'%s' cannot take '%s'",
                      spvb_hlsl_spelling(token), type_name(checker, value->type));
    }
    value = spvb_expr_with_scalar(checker, value, token == TOKEN_NOT ? HLSL_BOOL : scalar);
    if (token == TOKEN_PLUS) {
        value->is_writable = false;
        return value;
    }
    hlsl_expression *node = spvb_expr_unary_node(checker, HLSL_UNARY, value->type, value);
    node->operation = token == TOKEN_MINUS ? HLSL_NEGATE : HLSL_NOT;
    node->span = syntax->span;
    return keep_enum(checker, spvb_expr_fold(checker, node), given);
}

hlsl_expression *spvb_expr_prefix(hlsl_checker *checker, const syntax_expression *syntax)
{
    if (syntax->operation == TOKEN_INCREMENT || syntax->operation == TOKEN_DECREMENT) {
        return spvb_expr_increment(checker, syntax);
    }
    hlsl_expression *value = spvb_expr_operand(checker, syntax->left);
    if (is_error(value)) {
        return value;
    }
    hlsl_expression *call = spvb_expr_overloaded(checker, spvb_hlsl_spelling(syntax->operation),
                                                 (hlsl_expressions){&value, 1, 1}, syntax);
    return call ? call : apply_prefix(checker, value, syntax);
}

/* The call of a user's binary operator, or NULL. Only structs and enums can have one, and only they
 * have a name. */
static hlsl_expression *call_overloaded(hlsl_checker *checker, hlsl_expression *left,
                                        hlsl_expression *right, const syntax_expression *syntax)
{
    hlsl_expression *operands[] = {left, right};

    if (!left->type->name && !right->type->name) {
        return NULL;
    }
    return spvb_expr_overloaded(checker, spvb_hlsl_spelling(syntax->operation),
                                (hlsl_expressions){operands, 2, 2}, syntax);
}

/* As in C, `a & b` of bools is an int. It is computed on the bools, and converted here. */
static hlsl_expression *promote_bits(hlsl_checker *checker, hlsl_expression *value,
                                     hlsl_token_kind token)
{
    bool is_bitwise = token == TOKEN_AMPERSAND || token == TOKEN_BAR || token == TOKEN_CARET;

    return is_bitwise && value->type->kind != HLSL_TYPE_ENUM &&
                   spvb_hlsl_family(value->type) == HLSL_BOOLEAN
               ? spvb_expr_with_scalar(checker, value, HLSL_INT)
               : value;
}

static hlsl_expression *apply_binary(hlsl_checker *checker, hlsl_expression *left,
                                     hlsl_expression *right, const syntax_expression *syntax)
{
    hlsl_token_kind token = syntax->operation;

    if (is_error(left) || is_error(right)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    if (token == TOKEN_COMMA) {
        hlsl_expression *call = call_overloaded(checker, left, right, syntax);

        if (call) {
            return call;
        }
        return spvb_expr_binary_node(checker, HLSL_SEQUENCE, right->type, syntax->span,
                                     spvb_hlsl_concretize_literal(checker, left), right);
    }
    if (token >= TOKEN_PLUS_ASSIGN && token <= TOKEN_ASSIGN) {
        return spvb_expr_assignment(checker, left, right, syntax);
    }
    left = spvb_hlsl_contents(checker, left);
    right = spvb_hlsl_contents(checker, right);
    hlsl_expression *call = call_overloaded(checker, left, right, syntax);

    if (call) {
        return call;
    }
    return token == TOKEN_AND || token == TOKEN_OR
               ? spvb_expr_logical(checker, left, right, syntax)
               : promote_bits(checker, spvb_expr_arithmetic(checker, token, left, right, syntax),
                              token);
}

/* `a + b + c + ...` is a tree that is deep on the left, and recursion could overflow the stack. So
 * the left spine is walked with an explicit stack. */
hlsl_expression *spvb_expr_binary(hlsl_checker *checker, const syntax_expression *syntax)
{
    SPVB_ARRAY(const syntax_expression *) outer = {0};

    for (; (syntax = spvb_expr_reparse_as_cast(checker, syntax))->kind == SYNTAX_BINARY;
         syntax = syntax->left) {
        SPVB_PUSH(&checker->unit->arena, &outer, syntax);
    }
    hlsl_expression *value = spvb_hlsl_check_expression(checker, syntax);

    while (outer.count) {
        syntax = SPVB_POP(&outer);
        bool is_and = syntax->operation == TOKEN_AND;
        hlsl_expression *right = is_and || syntax->operation == TOKEN_OR
                                     ? spvb_expr_guarded(checker, syntax->right, value, is_and)
                                     : spvb_hlsl_check_expression(checker, syntax->right);
        value = apply_binary(checker, value, right, syntax);
    }
    return value;
}
