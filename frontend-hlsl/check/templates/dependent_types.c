/* Represents templates and dependent expressions as types, so that signatures can hold and compare
 * them. `N + 1` becomes an interned tree of HLSL_FORM_EXPRESSION nodes. It is never evaluated: it
 * only has to be the same object for two declarations that write the same expression. */
#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/check/templates/templates.h"

const hlsl_type *spvb_hlsl_template_as_argument(hlsl_checker *checker, hlsl_template *template)
{
    if (!template->as_argument) {
        hlsl_type *type = spvb_hlsl_named_type(checker->types, HLSL_TYPE_TEMPLATE, template->name,
                                               (hlsl_span){0});

        type->template = template;
        template->as_argument = type;
    }
    return template->as_argument;
}

static hlsl_template *builtin_template(hlsl_checker *checker, const char *text)
{
    hlsl_name *name = spvb_hlsl_name(checker->unit, text);
    const hlsl_symbol *symbol = spvb_hlsl_find_here(checker, checker->shared->builtin, name);

    symbol = symbol ? symbol : spvb_hlsl_find_here(checker, checker->shared->vulkan, name);
    return symbol && symbol->kind == HLSL_SYMBOL_TEMPLATE ? symbol->template : NULL;
}

hlsl_template *spvb_hlsl_template_of(hlsl_checker *checker, const hlsl_type *type)
{
    switch (type->kind) {
    case HLSL_TYPE_VECTOR:
        return builtin_template(checker, "vector");
    case HLSL_TYPE_MATRIX:
        return builtin_template(checker, "matrix");
    case HLSL_TYPE_OBJECT:
        return builtin_template(checker, type->object->name);
    default:
        return type->instance ? type->instance->template : NULL;
    }
}

const hlsl_symbol *spvb_hlsl_dependent_symbol(hlsl_checker *checker, const hlsl_type *parts)
{
    hlsl_symbol *symbol = HLSL_NEW(checker->unit, hlsl_symbol);

    symbol->kind = HLSL_SYMBOL_TYPE;
    symbol->type.type = spvb_hlsl_dependent_type(checker->types, parts);
    return symbol;
}

static hlsl_argument number_operand(hlsl_checker *checker, uint64_t bits)
{
    return (hlsl_argument){{spvb_hlsl_scalar_type(checker->types, HLSL_INT), 0}, true, bits};
}

static hlsl_argument expression_operand(hlsl_checker *checker, const hlsl_type *parts)
{
    return (hlsl_argument){.of.type = spvb_hlsl_dependent_type(checker->types, parts)};
}

/* A function is known only by its name and its qualifier, since the call's arguments choose among
 * its overloads. */
static hlsl_argument name_operand(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve(checker, path);
    const hlsl_expression *value = symbol->kind == HLSL_SYMBOL_CONSTANT ? symbol->constant : NULL;
    hlsl_type parts = {.form = HLSL_FORM_EXPRESSION, .name = path->name};

    if (symbol->kind == HLSL_SYMBOL_TYPE) {
        return (hlsl_argument){.of = symbol->type};
    }
    if (value && value->type->leaf_count == 1) {
        return number_operand(checker, value->numbers->bits);
    }
    if (symbol->kind == HLSL_SYMBOL_VARIABLE) {
        parts.length = symbol->variable->number;
    } else {
        parts.length = path->qualifier && symbol->home ? symbol->home->number : 0;
        parts.arguments = spvb_hlsl_check_arguments(checker, path->arguments);
    }
    return expression_operand(checker, &parts);
}

static hlsl_argument operand_of(hlsl_checker *checker, const syntax_expression *syntax);

static void add_operands(hlsl_checker *checker, hlsl_arguments *operands,
                         const syntax_expression *list)
{
    for (; list; list = list->next) {
        hlsl_argument operand = operand_of(checker, list);

        SPVB_PUSH(&checker->unit->arena, operands, operand);
    }
}

static hlsl_argument operation_operand(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_type parts = {.form = HLSL_FORM_EXPRESSION,
                       .length = syntax->kind << 16 | syntax->suffixes << 8 | syntax->operation};
    bool has_type = syntax->kind == SYNTAX_CONSTRUCT || syntax->kind == SYNTAX_CAST ||
                    syntax->kind == SYNTAX_SIZEOF;

    if (syntax->kind == SYNTAX_INTEGER || syntax->kind == SYNTAX_FLOAT ||
        syntax->kind == SYNTAX_BOOL) {
        hlsl_argument number = number_operand(checker, syntax->integer);

        SPVB_PUSH(&checker->unit->arena, &parts.arguments, number);
    } else if (syntax->kind == SYNTAX_MEMBER) {
        parts.name = syntax->path->name;
        parts.arguments = spvb_hlsl_check_arguments(checker, syntax->path->arguments);
    } else if (syntax->kind == SYNTAX_CONDITIONAL) {
        add_operands(checker, &parts.arguments, syntax->condition);
    } else if (has_type && syntax->type) {
        hlsl_argument type = {.of = spvb_hlsl_resolve_type(checker, syntax->type)};

        SPVB_PUSH(&checker->unit->arena, &parts.arguments, type);
    }
    add_operands(checker, &parts.arguments, syntax->left);
    add_operands(checker, &parts.arguments, syntax->right);
    return expression_operand(checker, &parts);
}

static hlsl_argument operand_of(hlsl_checker *checker, const syntax_expression *syntax)
{
    spvb_hlsl_repeat(checker->unit, 1, syntax->span, "templates");
    spvb_hlsl_descend(checker->unit, syntax->span);
    hlsl_argument operand = syntax->kind == SYNTAX_NAME ? name_operand(checker, syntax->path)
                                                        : operation_operand(checker, syntax);

    spvb_hlsl_ascend(checker->unit);
    return operand;
}

const hlsl_type *spvb_hlsl_dependent_expression(hlsl_checker *checker,
                                                const syntax_expression *syntax)
{
    bool *outer_failure = checker->unit->quiet_failure;
    bool has_unknown_name = false; /* No error: argument-dependent lookup may yet find it. */

    if (!checker->scope->has_placeholders) {
        return NULL;
    }
    checker->unit->quiet_failure = &has_unknown_name;
    const hlsl_type *type = operand_of(checker, syntax).of.type;

    checker->unit->quiet_failure = outer_failure;
    return type->placeholders ? type : NULL;
}
