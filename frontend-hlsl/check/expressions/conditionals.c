/* Checks `&&`, `||` and `?:`. Since HLSL 2021 they take a scalar condition and short-circuit. In
 * earlier versions they work on each component, and evaluate every operand. */
#include "frontend-hlsl/check/expressions/expressions.h"

static bool short_circuits(const hlsl_checker *checker)
{
    return checker->unit->options.version >= 2021;
}

bool spvb_hlsl_assume(hlsl_checker *checker, const hlsl_expression *condition, bool wanted)
{
    const hlsl_type *type = condition->type;
    const hlsl_number *known =
        type->kind == HLSL_TYPE_SCALAR ? spvb_hlsl_known_value(condition) : NULL;
    bool was_unreachable = checker->is_unreachable;

    if (known && spvb_expr_convert_number(*known, type->scalar, HLSL_BOOL).bits != wanted) {
        checker->is_unreachable = true;
    }
    return was_unreachable;
}

hlsl_expression *spvb_expr_guarded(hlsl_checker *checker, const syntax_expression *syntax,
                                   const hlsl_expression *condition, bool wanted)
{
    bool was_unreachable = spvb_hlsl_assume(checker, condition, wanted);
    hlsl_expression *value = spvb_hlsl_check_expression(checker, syntax);

    checker->is_unreachable = was_unreachable;
    return value;
}

static hlsl_expression *short_circuit(hlsl_checker *checker, hlsl_expression *left,
                                      hlsl_expression *right, const syntax_expression *syntax)
{
    bool is_and = syntax->operation == TOKEN_AND;
    const hlsl_expression *wide = left->type->leaf_count > 1 ? left : right;
    const hlsl_type *type = scalar_type(checker, HLSL_BOOL);

    if (wide->type->leaf_count > 1) {
        spvb_hlsl_error(checker->unit, wide->span, "the operands of '%s' must be scalars, not '%s'",
                        spvb_hlsl_spelling(syntax->operation), type_name(checker, wide->type));
        spvb_hlsl_note(checker->unit, syntax->operator_span,
                       "use %s(a, b) to combine per component", is_and ? "and" : "or");
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    left = spvb_hlsl_convert(checker, left, type);
    right = spvb_hlsl_convert(checker, right, type);
    if (left->kind == HLSL_CONSTANT) {
        right->is_writable = false;
        return left->numbers->bits == is_and ? right : left;
    }
    return spvb_expr_binary_node(checker, is_and ? HLSL_AND_THEN : HLSL_OR_ELSE, type, syntax->span,
                                 left, right);
}

hlsl_expression *spvb_expr_logical(hlsl_checker *checker, hlsl_expression *left,
                                   hlsl_expression *right, const syntax_expression *syntax)
{
    if (is_arithmetic(left->type) && is_arithmetic(right->type)) {
        if (short_circuits(checker)) {
            return short_circuit(checker, left, right, syntax);
        }
        left = spvb_expr_with_scalar(checker, left, HLSL_BOOL);
        right = spvb_expr_with_scalar(checker, right, HLSL_BOOL);
    }
    return spvb_expr_arithmetic(
        checker, syntax->operation == TOKEN_AND ? TOKEN_AMPERSAND : TOKEN_BAR, left, right, syntax);
}

/* The type that both arms convert to, or NULL if there is none. */
static const hlsl_type *type_of_arms(hlsl_checker *checker, const hlsl_type *a, const hlsl_type *b)
{
    if (a != b && is_arithmetic(a) && is_arithmetic(b)) {
        /* A vector of one lane and a scalar give a scalar here. */
        a = a->leaf_count == 1 && b->kind == HLSL_TYPE_SCALAR && a->kind != HLSL_TYPE_ENUM
                ? scalar_type(checker, a->scalar)
                : a;
        return spvb_hlsl_common_type(checker, a, b);
    }
    if (spvb_hlsl_converts(checker, b, a)) {
        return a;
    }
    return spvb_hlsl_converts(checker, a, b) ? b : NULL;
}

/* The result's type when the condition is a vector or a matrix. NULL after an error. */
static const hlsl_type *spread_over(hlsl_checker *checker, const hlsl_expression *condition,
                                    const hlsl_type *arms)
{
    if (short_circuits(checker)) {
        spvb_hlsl_error(checker->unit, condition->span,
                        "the condition of '?:' must be a scalar, not '%s'",
                        type_name(checker, condition->type));
        spvb_hlsl_note(checker->unit, condition->span,
                       "use select(condition, a, b) to choose per component");
        return NULL;
    }
    const hlsl_type *shape =
        is_arithmetic(arms) ? spvb_hlsl_common_type(checker, arms, condition->type) : NULL;
    if (!shape) {
        spvb_hlsl_error(checker->unit, condition->span,
                        "a condition of '%s' cannot choose between values of '%s'",
                        type_name(checker, condition->type), type_name(checker, arms));
        return NULL;
    }
    return spvb_hlsl_with_scalar(checker->types, shape, arms->scalar);
}

static hlsl_expression *choose(hlsl_checker *checker, hlsl_expression *condition,
                               hlsl_expression *if_true, hlsl_expression *if_false, hlsl_span span)
{
    bool evaluates_both = !short_circuits(checker) && spvb_hlsl_family(if_true->type);

    if (is_error(condition)) {
        return condition;
    }
    if (!evaluates_both && condition->kind == HLSL_CONSTANT) {
        hlsl_expression *chosen = condition->numbers->bits ? if_true : if_false;
        chosen->is_writable = false;
        return chosen;
    }
    hlsl_expression *node = spvb_hlsl_expression(
        checker, evaluates_both ? HLSL_SELECT : HLSL_CONDITIONAL, if_true->type, span, 3);
    node->operands[0] = condition;
    node->operands[1] = if_true;
    node->operands[2] = if_false;
    return evaluates_both ? spvb_expr_fold(checker, node) : node;
}

hlsl_expression *spvb_expr_conditional(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *condition = spvb_expr_operand(checker, syntax->condition);
    hlsl_expression *if_true = spvb_expr_guarded(checker, syntax->left, condition, true);
    hlsl_expression *if_false = spvb_expr_guarded(checker, syntax->right, condition, false);
    const hlsl_type *test = scalar_type(checker, HLSL_BOOL);

    if (is_error(condition) || is_error(if_true) || is_error(if_false)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    const hlsl_type *type = type_of_arms(checker, if_true->type, if_false->type);
    if (!type) {
        return REFUSE(checker, syntax->span,
                      "the arms of '?:' are '%s' and '%s', which do not match",
                      type_name(checker, if_true->type), type_name(checker, if_false->type));
    }
    if (is_aggregate(type)) {
        spvb_hlsl_fail_substitution(checker);
    }
    if (type->kind == HLSL_TYPE_STRING) {
        return REFUSE(checker, syntax->span, "'?:' cannot choose between strings");
    }
    /* In HLSL 202x, DXC uses only the first lane of a vector condition if the arms are scalars. */
    bool is_cut = checker->unit->options.version == HLSL_VERSION_202X && type->leaf_count == 1 &&
                  spvb_hlsl_is_numeric(condition->type);

    if (spvb_hlsl_is_numeric(condition->type) && condition->type->leaf_count > 1 && !is_cut) {
        type = spread_over(checker, condition, type);
        if (!type) {
            return spvb_hlsl_error_expression(checker, syntax->span);
        }
        test = spvb_hlsl_with_scalar(checker->types, type, HLSL_BOOL);
    }
    condition = is_cut ? spvb_hlsl_cast(checker, condition, test, condition->span)
                       : spvb_hlsl_convert(checker, condition, test);
    if_true = spvb_hlsl_convert(checker, if_true, type);
    if_false = spvb_hlsl_convert(checker, if_false, type);
    return choose(checker, condition, if_true, if_false, syntax->span);
}
