/* Checks all that writes: assignments, `++` and `--`, and the arguments of `out` parameters. */
#include "frontend-hlsl/check/expressions/expressions.h"

static void report_read_only_variable(hlsl_checker *checker, const hlsl_variable *variable,
                                      hlsl_span span)
{
    if (checker->function && checker->function->has_this &&
        variable == checker->function->parameters.items[0]) {
        spvb_hlsl_error(checker->unit, span, "a 'const' method cannot write to its object");
        return;
    }
    spvb_hlsl_error(checker->unit, span, "cannot write to '%s', %s", variable->name->text,
                    variable->storage == HLSL_STORAGE_UNIFORM
                        ? "which the host provides; a global that changes must be 'static'"
                        : "which is 'const'");
    spvb_hlsl_note(checker->unit, variable->span, "it is declared here");
}

/* Walks the access chain towards its base, to name the part that makes the target read-only. */
static void report_read_only(hlsl_checker *checker, const hlsl_expression *target)
{
    const hlsl_expression *part = target;

    while (part != spvb_hlsl_root(target) && !part->operands[0]->is_writable) {
        part = part->operands[0];
    }
    if (part->kind == HLSL_VARIABLE && ((part->variable->qualifiers & HLSL_CONST) ||
                                        part->variable->storage == HLSL_STORAGE_UNIFORM)) {
        report_read_only_variable(checker, part->variable, target->span);
    } else if (part->kind == HLSL_SWIZZLE) {
        spvb_hlsl_error(checker->unit, target->span,
                        "cannot write to a swizzle that repeats a component");
    } else if (part->kind == HLSL_ELEMENT || (part->kind == HLSL_CONTENTS && part->is_lvalue)) {
        spvb_hlsl_error(checker->unit, target->span,
                        "cannot write through '%s', which is read-only",
                        type_name(checker, part->operands[0]->type));
    } else if (part->kind == HLSL_FIELD || part->kind == HLSL_CONSTANT) {
        spvb_hlsl_error(checker->unit, target->span, "cannot write to a constant");
    } else {
        spvb_hlsl_error(checker->unit, target->span, "cannot write to a temporary value");
    }
}

bool spvb_hlsl_require_writable(hlsl_checker *checker, const hlsl_expression *target)
{
    const hlsl_expression *root = spvb_hlsl_root(target);

    if (is_error(target)) {
        return false;
    }
    if (!target->is_writable) {
        report_read_only(checker, target);
        return false;
    }
    if (root->kind == HLSL_VARIABLE) {
        root->variable->is_written = true;
    }
    return true;
}

static hlsl_expression *held(hlsl_checker *checker, const hlsl_type *type, hlsl_span span)
{
    return spvb_hlsl_expression(checker, HLSL_HELD, type, span, 0);
}

/* Whether an l-value can be evaluated twice: it names the same memory, and has no side effects. */
static bool is_stable_lvalue(const hlsl_expression *lvalue)
{
    for (const hlsl_expression *root = spvb_hlsl_root(lvalue); lvalue != root;
         lvalue = lvalue->operands[0]) {
        if (lvalue->kind == HLSL_INDEX && lvalue->operands[1]->kind != HLSL_CONSTANT) {
            return false;
        }
    }
    return lvalue->kind == HLSL_VARIABLE;
}

/* Makes l-values of what C++ allows as the target of a write. `++a`, `a = b` and `b, a` become a
 * sequence of their effect and `a`. The truncation `(float2)a` stands for a part of `a`. */
static hlsl_expression *as_lvalue(hlsl_checker *checker, hlsl_expression *target)
{
    hlsl_expression *effect = target;
    hlsl_expression *lvalue = NULL;

    if (target->kind == HLSL_TRUNCATE && target->operands[0]->is_writable) {
        target->is_lvalue = true;
        target->is_writable = spvb_hlsl_require_writable(checker, target->operands[0]);
    } else if (target->kind == HLSL_SEQUENCE) {
        effect = target->operands[0];
        lvalue = target->operands[1];
    } else if (target->kind == HLSL_ASSIGN ||
               (target->kind == HLSL_UPDATE && !target->gives_old_value)) {
        lvalue = target->operands[0];
        lvalue = lvalue->kind == HLSL_SEQUENCE ? lvalue->operands[1] : lvalue;
        lvalue = is_stable_lvalue(lvalue) ? lvalue : NULL;
    }
    if (!lvalue || !lvalue->is_writable) {
        return target;
    }
    spvb_hlsl_require_writable(checker, lvalue);
    target =
        spvb_expr_binary_node(checker, HLSL_SEQUENCE, lvalue->type, target->span, effect, lvalue);
    target->is_lvalue = true;
    target->is_writable = true;
    return target;
}

/* For HLSL_ALLOWS_CONST_OUTPUT: makes a `const` variable writable, unless it is a uniform, has
 * attributes, or has a value that was folded into its uses. Returns whether it did. */
static bool unlock_constant(hlsl_expression *target)
{
    const hlsl_expression *root = spvb_hlsl_root(target);
    const hlsl_variable *variable = root->kind == HLSL_VARIABLE ? root->variable : NULL;
    bool is_own = variable && variable->storage != HLSL_STORAGE_UNIFORM && !variable->attributes;

    target->is_writable = is_own && !spvb_hlsl_known_value(root) &&
                          (target->kind != HLSL_SWIZZLE || target->type->leaf_count == 1);
    return target->is_writable;
}

/* Whether the argument of an `out` or `inout` parameter is read-only and accepted even so. It is
 * then only copied in. */
static bool is_read_only_output(const hlsl_checker *checker, hlsl_expression *value,
                                const hlsl_type *type, uint32_t direction)
{
    if (value->is_writable) {
        return false;
    }
    /* DXC lets a global resource be passed as `inout`. */
    if (type->has_objects && value->is_lvalue && (direction & HLSL_IN)) {
        return true;
    }
    if (!(direction & HLSL_ALLOWS_CONST_OUTPUT)) {
        return false;
    }
    return value->is_lvalue ? !unlock_constant(value) : checker->is_unevaluated;
}

hlsl_expression *spvb_hlsl_pass_argument(hlsl_checker *checker, hlsl_expression *value,
                                         const hlsl_type *type, uint32_t direction)
{
    hlsl_span span = value->span;

    if (spvb_hlsl_is_unbounded(type) && value->type->length) {
        spvb_hlsl_not_implemented(checker->unit, span,
                                  "passing an array with a length to a parameter without one");
        return spvb_hlsl_error_expression(checker, span);
    }
    if (!(direction & HLSL_OUT) || is_read_only_output(checker, value, type, direction)) {
        return spvb_hlsl_convert(checker, value, type);
    }
    value = as_lvalue(checker, value);
    if (spvb_expr_base_distance(value->type, type) > 0) {
        value = spvb_expr_to_base(checker, value, type);
    }
    if (!spvb_hlsl_require_writable(checker, value)) {
        return spvb_hlsl_error_expression(checker, span);
    }
    hlsl_expression *node = spvb_hlsl_expression(checker, HLSL_OUTPUT, type, span, 3);
    node->operands[0] = value;
    if (direction & HLSL_IN) {
        node->operands[1] = spvb_hlsl_convert(checker, held(checker, value->type, span), type);
        if (is_error(node->operands[1])) {
            return node->operands[1];
        }
    }
    /* A scalar argument takes back the first lane of a vector parameter. That is a cast, since DXC
     * gives no warning about truncation there. */
    bool is_first_lane = value->type->kind == HLSL_TYPE_SCALAR && spvb_hlsl_is_numeric(type);
    hlsl_expression *result = held(checker, type, span);
    node->operands[2] = is_first_lane ? spvb_hlsl_cast(checker, result, value->type, span)
                                      : spvb_hlsl_convert(checker, result, value->type);
    return is_error(node->operands[2]) ? node->operands[2] : node;
}

static hlsl_expression *store(hlsl_checker *checker, hlsl_expression_kind kind,
                              hlsl_expression *target, hlsl_expression *value,
                              const syntax_expression *syntax)
{
    target = as_lvalue(checker, target);
    if (is_error(value) || !spvb_hlsl_require_writable(checker, target)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    hlsl_expression *node = spvb_expr_binary_node(checker, kind, target->type, syntax->span, target,
                                                  spvb_hlsl_convert(checker, value, target->type));
    node->gives_old_value = syntax->kind == SYNTAX_POSTFIX;
    return node;
}

static hlsl_expression *update(hlsl_checker *checker, hlsl_token_kind token,
                               hlsl_expression *target, hlsl_expression *value,
                               const syntax_expression *syntax)
{
    target = spvb_hlsl_concretize_literal(checker, target);
    hlsl_expression *result = spvb_expr_arithmetic(
        checker, token, held(checker, target->type, target->span), value, syntax);

    return store(checker, HLSL_UPDATE, target, result, syntax);
}

hlsl_expression *spvb_expr_assignment(hlsl_checker *checker, hlsl_expression *target,
                                      hlsl_expression *value, const syntax_expression *syntax)
{
    if (syntax->operation == TOKEN_ASSIGN) {
        return store(checker, HLSL_ASSIGN, target, value, syntax);
    }
    /* The tokens from `+=` on are in the order of those from `+` on. */
    return update(checker, (hlsl_token_kind)(syntax->operation - TOKEN_PLUS_ASSIGN + TOKEN_PLUS),
                  target, spvb_hlsl_contents(checker, value), syntax);
}

hlsl_expression *spvb_expr_increment(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *target = spvb_expr_operand(checker, syntax->left);

    if (is_error(target)) {
        return target;
    }
    if (!spvb_hlsl_is_numeric(target->type) || target->type->scalar == HLSL_BOOL) {
        return REFUSE(checker, syntax->operator_span, "'%s' cannot take '%s'",
                      spvb_hlsl_spelling(syntax->operation), type_name(checker, target->type));
    }
    hlsl_expression *one = spvb_hlsl_constant(checker, scalar_type(checker, HLSL_LITERAL_INT),
                                              (hlsl_number){1}, syntax->operator_span);
    return update(checker, syntax->operation == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, target,
                  one, syntax);
}
