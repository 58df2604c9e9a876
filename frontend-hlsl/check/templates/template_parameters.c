/* Binds a template's parameters to its arguments, or else to their defaults, in a new scope. */
#include "frontend-hlsl/check/templates/templates.h"

static bool bind_first(hlsl_checker *checker, const hlsl_pattern *pattern, uint32_t count,
                       hlsl_arguments *arguments, hlsl_span span);

static const char *describe_default(hlsl_unit *unit, const void *state)
{
    const hlsl_pattern *pattern = state;

    return spvb_hlsl_format(unit, "in a default argument of '%s'",
                            pattern->syntax->path->name->text);
}

static syntax_argument default_of(const syntax_declaration *parameter, uint32_t index)
{
    for (; parameter && index; index--) {
        parameter = parameter->next;
    }
    if (!parameter) {
        return (syntax_argument){0};
    }
    return parameter->kind == SYNTAX_TYPE_PARAMETER ? (syntax_argument){.type = parameter->type}
                                                    : (syntax_argument){.value = parameter->value};
}

/* The default for the first parameter that is not bound. It may come from another declaration of
 * the template, whose own names for the earlier parameters must then be bound first. */
static hlsl_argument default_argument(hlsl_checker *checker, const hlsl_pattern *pattern,
                                      hlsl_arguments bound, hlsl_span span)
{
    hlsl_scope *scope = checker->scope;
    hlsl_argument argument = {0};

    for (const hlsl_pattern *each = pattern; each && !argument.of.type;
         each = each->redeclaration) {
        syntax_argument syntax = default_of(each->parameters, bound.count);

        if (!syntax.type && !syntax.value) {
            continue;
        }
        if (each != pattern) {
            checker->scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, each->scope);
            bind_first(checker, each, bound.count, &bound, span);
        }
        spvb_hlsl_push_context(checker->unit, span, describe_default, each);
        argument = spvb_hlsl_check_arguments(checker, &syntax).items[0];
        spvb_hlsl_pop_context(checker->unit);
    }
    checker->scope = scope;
    return argument;
}

/* Converts the value, and gives the constant that the parameter stands for. NULL after an error. */
static hlsl_expression *bind_value(hlsl_checker *checker, const syntax_declaration *parameter,
                                   hlsl_argument *argument)
{
    const hlsl_type *type = spvb_hlsl_resolve_type(checker, parameter->type).type;

    type = spvb_hlsl_is_dependent(type) ? argument->of.type : type;
    hlsl_family family = spvb_hlsl_family(type);

    if (!family || family == HLSL_FLOATING || type->leaf_count != 1) {
        if (type->kind != HLSL_TYPE_ERROR) {
            spvb_hlsl_error(checker->unit, parameter->type->span,
                            "a template's value must be an integer, not '%s'",
                            spvb_hlsl_type_name(checker->unit, type));
        }
        return NULL;
    }
    hlsl_number value = spvb_hlsl_round_to_scalar(type->scalar, (hlsl_number){argument->value});

    *argument = (hlsl_argument){{type, 0}, true, value.bits};
    return spvb_hlsl_constant(checker, type, value, parameter->span);
}

/* "type", "value" or "template" if the argument is not what its parameter takes. Otherwise NULL. */
static const char *missing_kind(const syntax_declaration *parameter, hlsl_argument argument)
{
    bool is_template = argument.of.type->kind == HLSL_TYPE_TEMPLATE;

    if (spvb_hlsl_is_dependent(argument.of.type)) {
        return NULL;
    }
    if (parameter->kind != SYNTAX_TYPE_PARAMETER) {
        return argument.is_value ? NULL : "value";
    }
    if (parameter->templates) {
        return is_template ? NULL : "template";
    }
    return argument.is_value || is_template ? "type" : NULL;
}

/* Enters the symbol that a parameter stands for. False after an error. */
static bool bind_argument(hlsl_checker *checker, const syntax_declaration *parameter,
                          hlsl_argument *argument)
{
    hlsl_symbol symbol = {HLSL_SYMBOL_TYPE, .span = parameter->span, .type = argument->of,
                          .is_dependent = true};

    if (argument->is_value) {
        symbol.kind = HLSL_SYMBOL_CONSTANT;
        symbol.constant = bind_value(checker, parameter, argument);
        if (!symbol.constant) {
            return false;
        }
    } else if (argument->of.type->kind == HLSL_TYPE_TEMPLATE) {
        symbol.kind = HLSL_SYMBOL_TEMPLATE;
        symbol.template = argument->of.type->template;
    }
    checker->scope->has_placeholders |= spvb_hlsl_is_dependent(argument->of.type);
    if (parameter->path) {
        symbol.name = parameter->path->name;
        spvb_hlsl_enter(checker, checker->scope, symbol);
    }
    return true;
}

/* For a parameter that takes a template. `vector` without arguments was resolved to a type, and so
 * was a struct template's name inside itself. This recovers the template. */
static hlsl_argument as_template(hlsl_checker *checker, hlsl_argument argument)
{
    hlsl_template *template = spvb_hlsl_template_of(checker, argument.of.type);

    return template ? (hlsl_argument){.of.type = spvb_hlsl_template_as_argument(checker, template)}
                    : argument;
}

/* Binds the first `count` parameters in the current scope. Replaces `arguments` with the converted
 * ones, defaults included. False after an error. */
static bool bind_first(hlsl_checker *checker, const hlsl_pattern *pattern, uint32_t count,
                       hlsl_arguments *arguments, hlsl_span span)
{
    const char *name = pattern->syntax->path->name->text;
    const syntax_declaration *parameter = pattern->parameters;
    hlsl_arguments bound = {SPVB_NEW(&checker->unit->arena, hlsl_argument, count), 0, count};

    for (; bound.count < count; parameter = parameter->next, bound.count++) {
        bool is_given = bound.count < arguments->count && arguments->items[bound.count].of.type;
        hlsl_argument argument = is_given ? arguments->items[bound.count]
                                          : default_argument(checker, pattern, bound, span);

        if (!argument.of.type) {
            spvb_hlsl_error(checker->unit, span, "'%s' needs more template arguments", name);
            return false;
        }
        if (argument.of.type->kind == HLSL_TYPE_ERROR) {
            return false;
        }
        argument = parameter->templates ? as_template(checker, argument) : argument;
        /* As in DXC, only an alias keeps qualifiers such as `row_major` on its arguments. */
        argument.of.qualifiers &=
            pattern->syntax->kind == SYNTAX_ALIAS ? UINT32_MAX : HLSL_IDENTITY;
        const char *kind = missing_kind(parameter, argument);

        if (kind) {
            spvb_hlsl_error(checker->unit, span, "template argument %u of '%s' must be a %s",
                            bound.count + 1, name, kind);
        }
        if (kind || !bind_argument(checker, parameter, &argument)) {
            return false;
        }
        bound.items[bound.count] = argument;
    }
    *arguments = bound;
    return true;
}

hlsl_scope *spvb_hlsl_bind_arguments(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments *arguments, hlsl_span span)
{
    uint32_t count = spvb_hlsl_count_declarations(pattern->parameters);

    if (arguments->count > count) {
        spvb_hlsl_error(checker->unit, span, "'%s' takes only %u template arguments",
                        pattern->syntax->path->name->text, count);
        return NULL;
    }
    hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, pattern->scope);
    hlsl_saved_context saved =
        spvb_hlsl_switch_context(checker, scope, NULL, checker->unit->quiet_failure);
    bool is_bound = bind_first(checker, pattern, count, arguments, span);

    spvb_hlsl_restore_context(checker, &saved);
    return is_bound ? scope : NULL;
}
