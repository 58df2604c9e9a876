/* Binds a template's parameters to its arguments, or else to their defaults. */
#include "frontend-hlsl/check/declare/declare.h"

static hlsl_argument default_argument(hlsl_checker *checker, const syntax_declaration *parameter)
{
    syntax_argument syntax = {.value = parameter->value};

    if (parameter->kind == SYNTAX_TYPE_PARAMETER) {
        syntax.type = parameter->type;
    }
    return syntax.type || syntax.value ? spvb_hlsl_check_arguments(checker, &syntax).items[0]
                                       : (hlsl_argument){0};
}

/* Makes the symbol that a parameter stands for. False after an error. */
static bool bind_argument(hlsl_checker *checker, const syntax_declaration *parameter,
                          hlsl_argument *argument, hlsl_symbol *symbol)
{
    if (parameter->kind == SYNTAX_TYPE_PARAMETER) {
        symbol->kind = HLSL_SYMBOL_TYPE;
        symbol->type = argument->of;
        return true;
    }
    const hlsl_type *type = spvb_hlsl_name_type(checker, parameter->type).type;
    hlsl_family family = spvb_hlsl_family(type);
    if (!family || family == HLSL_FLOATING || type->leaf_count != 1) {
        if (type->kind != HLSL_TYPE_ERROR) {
            spvb_hlsl_error(checker->unit, parameter->type->span,
                            "a template's value must be an integer, not '%s'",
                            spvb_hlsl_type_name(checker->unit, type));
        }
        return false;
    }
    hlsl_number value = {family == HLSL_BOOLEAN ? argument->value != 0 : argument->value};
    value = spvb_hlsl_fit(type->scalar, value);
    *argument = (hlsl_argument){{type, 0}, true, value.bits};
    symbol->kind = HLSL_SYMBOL_CONSTANT;
    symbol->constant = spvb_hlsl_constant(checker, type, value, parameter->span);
    return true;
}

static bool bind_all(hlsl_checker *checker, hlsl_pattern pattern, hlsl_arguments given,
                     hlsl_arguments *bound, hlsl_span span)
{
    const char *name = pattern.syntax->path->name->text;

    for (const syntax_declaration *each = pattern.parameters; each; each = each->next) {
        uint32_t index = bound->count;
        bool is_given = index < given.count && given.items[index].of.type;
        hlsl_argument argument = is_given ? given.items[index] : default_argument(checker, each);
        hlsl_symbol symbol = {.name = each->path ? each->path->name : NULL, .span = each->span};

        if (!argument.of.type) {
            spvb_hlsl_error(checker->unit, span, "'%s' needs more template arguments", name);
            return false;
        }
        if (argument.of.type->kind == HLSL_TYPE_ERROR) {
            return false;
        }
        if (argument.is_value == (each->kind == SYNTAX_TYPE_PARAMETER)) {
            spvb_hlsl_error(checker->unit, span, "template argument %u of '%s' must be a %s",
                            index + 1, name, argument.is_value ? "type" : "value");
            return false;
        }
        if (!bind_argument(checker, each, &argument, &symbol)) {
            return false;
        }
        if (symbol.name) {
            spvb_hlsl_enter(checker, checker->scope, symbol);
        }
        SPVB_PUSH(&checker->unit->arena, bound, argument);
    }
    if (given.count > bound->count) {
        spvb_hlsl_error(checker->unit, span, "'%s' takes only %u template arguments", name,
                        bound->count);
    }
    return given.count <= bound->count;
}

hlsl_scope *spvb_hlsl_bind_arguments(hlsl_checker *checker, hlsl_pattern pattern,
                                     hlsl_arguments *arguments, hlsl_span span)
{
    hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, pattern.scope);
    hlsl_context_mark mark =
        spvb_hlsl_step_into(checker, scope, NULL, checker->unit->quiet_failure);
    hlsl_arguments bound = {0};
    bool is_bound = bind_all(checker, pattern, *arguments, &bound, span);

    scope->horizon = pattern.horizon;
    spvb_hlsl_step_back(checker, &mark);
    if (is_bound) {
        *arguments = bound;
    }
    return is_bound ? scope : NULL;
}
