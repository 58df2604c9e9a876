/* Finds the type that `decltype` gives, with the `const` and the reference that C++ would add. */
#include "frontend-hlsl/check/templates/templates.h"

/* As in C++: a name or a field gives the type that it is declared with, and any other l-value a
 * reference. */
static uint32_t qualifiers_of(const hlsl_expression *operand, const syntax_expression *syntax)
{
    bool is_name =
        !syntax->is_parenthesized && (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER);
    bool is_part = syntax->kind == SYNTAX_INDEX || syntax->kind == SYNTAX_MEMBER ||
                   syntax->kind == SYNTAX_NAME;

    if (spvb_hlsl_is_literal(operand->type)) {
        return HLSL_UNSUFFIXED;
    }
    if (operand->kind == HLSL_CONSTANT && syntax->kind == SYNTAX_INDEX) {
        return HLSL_CONST | HLSL_REFERENCE;
    }
    if (operand->kind == HLSL_CALL) {
        return operand->function->result->qualifiers & HLSL_REFERENCE;
    }
    /* DXC's scalar comparisons give a `const bool`. */
    if (syntax->kind == SYNTAX_BINARY && spvb_hlsl_precedences[syntax->operation] &&
        operand->type->kind == HLSL_TYPE_SCALAR && operand->type->scalar == HLSL_BOOL) {
        return HLSL_CONST;
    }
    if (operand->kind == HLSL_UPDATE) {
        return operand->gives_old_value ? 0 : HLSL_REFERENCE;
    }
    if (!is_part || !operand->is_lvalue || (is_name && operand->kind == HLSL_FIELD)) {
        return 0;
    }
    /* A global resource cannot be assigned, but its type is not `const`. */
    bool is_const = !operand->is_writable && !operand->type->has_objects;

    return (is_const ? HLSL_CONST : 0) |
           (is_name && operand->kind == HLSL_VARIABLE ? 0 : HLSL_REFERENCE);
}

hlsl_qualified spvb_hlsl_check_decltype(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *dependent = spvb_hlsl_dependent_expression(checker, syntax);
    bool was_unevaluated = checker->is_unevaluated;

    if (dependent) {
        hlsl_type parts = {.form = HLSL_FORM_EXPRESSION, .element = dependent};

        return (hlsl_qualified){spvb_hlsl_dependent_type(checker->types, &parts), 0};
    }
    checker->is_unevaluated = true;
    hlsl_expression *operand = spvb_hlsl_check_expression(checker, syntax);

    checker->is_unevaluated = was_unevaluated;
    uint32_t qualifiers = qualifiers_of(operand, syntax);

    return (hlsl_qualified){spvb_hlsl_concretize_literal(checker, operand)->type, qualifiers};
}
