/* Creates the nodes of the typed tree, and dispatches on the kind of an expression's syntax. */
#include "frontend-hlsl/check/expressions/expressions.h"

hlsl_expression *spvb_hlsl_expression(hlsl_checker *checker, hlsl_expression_kind kind,
                                      const hlsl_type *type, hlsl_span span, uint32_t operand_count)
{
    return new_node(checker, kind, type, span, operand_count);
}

hlsl_expression *spvb_hlsl_error_expression(hlsl_checker *checker, hlsl_span span)
{
    return spvb_hlsl_expression(checker, HLSL_ERROR, spvb_hlsl_error_type(checker->types), span, 0);
}

hlsl_expression *spvb_expr_unary_node(hlsl_checker *checker, hlsl_expression_kind kind,
                                      const hlsl_type *type, hlsl_expression *operand)
{
    hlsl_expression *node = new_node(checker, kind, type, operand->span, 1);

    node->operands[0] = operand;
    return node;
}

hlsl_expression *spvb_expr_binary_node(hlsl_checker *checker, hlsl_expression_kind kind,
                                       const hlsl_type *type, hlsl_span span,
                                       hlsl_expression *first, hlsl_expression *second)
{
    if (is_error(first) || is_error(second)) {
        return spvb_hlsl_error_expression(checker, span);
    }
    hlsl_expression *node = new_node(checker, kind, type, span, 2);
    node->operands[0] = first;
    node->operands[1] = second;
    return node;
}

hlsl_expression *spvb_expr_constant_node(hlsl_checker *checker, const hlsl_type *type,
                                         const hlsl_number *numbers, hlsl_span span)
{
    hlsl_expression *node = new_node(checker, HLSL_CONSTANT, type, span, 0);

    node->numbers = numbers;
    return node;
}

hlsl_expression *spvb_hlsl_constant(hlsl_checker *checker, const hlsl_type *type,
                                    hlsl_number number, hlsl_span span)
{
    /* HLSL_NEW for a scalar saves 0.5% of the instructions for the benchmark's 2,000-line
     * shader. */
    hlsl_number *numbers = type->leaf_count == 1
                               ? HLSL_NEW(checker->unit, hlsl_number)
                               : SPVB_NEW(&checker->unit->arena, hlsl_number, type->leaf_count);

    for (uint32_t i = 0; i < type->leaf_count; i++) {
        numbers[i] = number;
    }
    return spvb_expr_constant_node(checker, type, numbers, span);
}

static hlsl_expression *check_string(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *node = spvb_hlsl_expression(
        checker, HLSL_STRING, spvb_hlsl_string_type(checker->types), syntax->span, 0);

    node->string = syntax->string;
    return node;
}

static hlsl_expression *check_name(hlsl_checker *checker, const syntax_expression *syntax)
{
    return spvb_expr_symbol(checker, spvb_hlsl_resolve(checker, syntax->path), NULL, syntax->span);
}

static hlsl_expression *check_this(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *object = spvb_expr_this(checker, syntax->span);

    return object ? object
                  : REFUSE(checker, syntax->span, "only a method that is not static has 'this'");
}

static hlsl_expression *check_member(hlsl_checker *checker, const syntax_expression *syntax)
{
    return spvb_expr_member(checker, spvb_expr_operand(checker, syntax->left), syntax);
}

static hlsl_expression *check_cast(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *type = spvb_hlsl_check_type(checker, syntax->type).type;

    return spvb_hlsl_cast(checker, spvb_hlsl_check_expression(checker, syntax->left), type,
                          syntax->span);
}

static hlsl_expression *check_stray_list(hlsl_checker *checker, const syntax_expression *syntax)
{
    return REFUSE(checker, syntax->span, "a list in braces can only initialize a variable");
}

static hlsl_expression *check_broken(hlsl_checker *checker, const syntax_expression *syntax)
{
    return spvb_hlsl_error_expression(checker, syntax->span);
}

hlsl_expression *spvb_hlsl_check_expression(hlsl_checker *checker, const syntax_expression *syntax)
{
    static hlsl_expression *(*const checks[])(hlsl_checker *, const syntax_expression *) = {
        [SYNTAX_ERROR] = check_broken,
        [SYNTAX_INTEGER] = spvb_expr_literal,
        [SYNTAX_FLOAT] = spvb_expr_literal,
        [SYNTAX_BOOL] = spvb_expr_literal,
        [SYNTAX_STRING] = check_string,
        [SYNTAX_NAME] = check_name,
        [SYNTAX_THIS] = check_this,
        [SYNTAX_MEMBER] = check_member,
        [SYNTAX_INDEX] = spvb_expr_index,
        [SYNTAX_CALL] = spvb_expr_call,
        [SYNTAX_CONSTRUCT] = spvb_expr_call,
        [SYNTAX_CAST] = check_cast,
        [SYNTAX_SIZEOF] = spvb_expr_sizeof,
        [SYNTAX_PREFIX] = spvb_expr_prefix,
        [SYNTAX_POSTFIX] = spvb_expr_increment,
        [SYNTAX_BINARY] = spvb_expr_binary,
        [SYNTAX_CONDITIONAL] = spvb_expr_conditional,
        [SYNTAX_LIST] = check_stray_list,
    };

    spvb_hlsl_descend(checker->unit, syntax->span);
    hlsl_expression *value = checks[syntax->kind](checker, syntax);
    spvb_hlsl_ascend(checker->unit);
    return value;
}

hlsl_expression *spvb_expr_operand(hlsl_checker *checker, const syntax_expression *syntax)
{
    return spvb_hlsl_contents(checker, spvb_hlsl_check_expression(checker, syntax));
}

hlsl_expression *spvb_hlsl_check_condition(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *value = spvb_expr_operand(checker, syntax);

    if (spvb_hlsl_is_numeric(value->type) && value->type->leaf_count > 1) {
        return REFUSE(checker, syntax->span,
                      "a condition must be a scalar, not '%s'; use any() or all()",
                      type_name(checker, value->type));
    }
    return spvb_hlsl_convert(checker, value, scalar_type(checker, HLSL_BOOL));
}

bool spvb_hlsl_check_integer(hlsl_checker *checker, const syntax_expression *syntax,
                             const char *what, int64_t *value)
{
    const hlsl_expression *checked = spvb_hlsl_check_expression(checker, syntax);
    const hlsl_number *number = spvb_hlsl_known_value(checked);
    bool is_integer = (spvb_hlsl_family(checked->type) & (HLSL_INTEGER | HLSL_BOOLEAN)) &&
                      checked->type->leaf_count == 1;

    if (number && is_integer) {
        *value = number->integer;
        return true;
    }
    if (is_integer) {
        spvb_hlsl_error(checker->unit, syntax->span, "%s must be a constant", what);
    } else if (!is_error(checked)) {
        spvb_hlsl_error(checker->unit, syntax->span, "%s must be an integer, not '%s'", what,
                        type_name(checker, checked->type));
    }
    return false;
}
