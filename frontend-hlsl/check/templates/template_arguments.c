/* Resolves the syntax of template arguments to types, values and templates. */
#include "frontend-hlsl/check/templates/templates.h"

/* `value` is NULL for a name that is neither a type nor a value. */
static hlsl_argument value_argument(hlsl_checker *checker, const hlsl_expression *value,
                                    hlsl_span span)
{
    const hlsl_number *number = value ? spvb_hlsl_known_value(value) : NULL;
    hlsl_family family = value ? spvb_hlsl_family(value->type) : 0;

    if (number && value->type->leaf_count == 1 && family && family != HLSL_FLOATING) {
        return (hlsl_argument){{value->type, 0}, true, number->bits};
    }
    if (!value || value->type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, span,
                        "the argument of a template must be a type or an integer constant");
    }
    return (hlsl_argument){.of = {spvb_hlsl_error_type(checker->types), 0}};
}

/* Whether a template's name alone is a type, as `vector` and `Texture2D` are. */
static bool has_defaults(hlsl_checker *checker, const hlsl_symbol *symbol, const syntax_path *path)
{
    bool has_failed = false;
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, checker->scope, NULL, &has_failed);

    spvb_hlsl_apply_arguments(checker, symbol, path);
    spvb_hlsl_restore_context(checker, &saved);
    return !has_failed;
}

/* A name may be that of a type, a value or a template, whatever the parser took it for. */
static hlsl_argument named_argument(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(checker, path, WANTS_NAME);

    if (symbol->kind == HLSL_SYMBOL_TEMPLATE && !path->has_arguments &&
        !has_defaults(checker, symbol, path)) {
        return (hlsl_argument){.of.type =
                                   spvb_hlsl_template_as_argument(checker, symbol->template)};
    }
    symbol = spvb_hlsl_apply_arguments(checker, symbol, path);
    switch (symbol->kind) {
    case HLSL_SYMBOL_ERROR:
        return (hlsl_argument){.of.type = spvb_hlsl_error_type(checker->types)};
    case HLSL_SYMBOL_TYPE:
        return (hlsl_argument){.of = symbol->type};
    case HLSL_SYMBOL_CONSTANT:
        return value_argument(checker, symbol->constant, path->span);
    case HLSL_SYMBOL_VARIABLE:
        spvb_hlsl_note_use(checker, symbol->variable);
        return value_argument(checker,
                              &(hlsl_expression){HLSL_VARIABLE, .type = symbol->variable->type,
                                                 .variable = symbol->variable},
                              path->span);
    default:
        return value_argument(checker, NULL, path->span);
    }
}

static hlsl_argument check_argument(hlsl_checker *checker, const syntax_argument *syntax)
{
    const syntax_type *type = syntax->type;

    if (type && (type->qualifiers || type->dimensions || !type->path || type->is_elaborated)) {
        return (hlsl_argument){.of = spvb_hlsl_resolve_type(checker, type)};
    }
    if (!type && syntax->value->kind != SYNTAX_NAME) {
        const hlsl_type *dependent = spvb_hlsl_dependent_expression(checker, syntax->value);

        return dependent
                   ? (hlsl_argument){.of.type = dependent}
                   : value_argument(checker, spvb_hlsl_check_expression(checker, syntax->value),
                                    syntax->value->span);
    }
    const syntax_path *path = type ? type->path : syntax->value->path;

    bool was_dependent = checker->is_dependent;

    checker->is_dependent = false;
    spvb_hlsl_descend(checker->unit, path->span);
    hlsl_argument argument = named_argument(checker, path);

    spvb_hlsl_ascend(checker->unit);
    argument.of.qualifiers |= type ? spvb_hlsl_packing_of(checker, type, argument.of) : 0;
    checker->is_dependent |= was_dependent;
    return argument;
}

hlsl_arguments spvb_hlsl_check_arguments(hlsl_checker *checker, const syntax_argument *syntax)
{
    hlsl_arguments arguments = {0};

    for (; syntax; syntax = syntax->next) {
        hlsl_argument argument = check_argument(checker, syntax);
        SPVB_PUSH(&checker->unit->arena, &arguments, argument);
    }
    return arguments;
}
