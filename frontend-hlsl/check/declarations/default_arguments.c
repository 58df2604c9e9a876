/* Checks default arguments, later than their function's signature. That of a template is checked
 * only if a call uses it, and that of a method may name members that are declared after it. */
#include "frontend-hlsl/check/names/names.h"

uint32_t spvb_hlsl_required_count(const hlsl_function *function)
{
    uint32_t count = spvb_hlsl_declared_count(function);

    while (count && function->source->parameters[count - 1].default_argument.syntax) {
        count--;
    }
    return count;
}

static void check_default(hlsl_checker *checker, hlsl_variable *parameter,
                          const hlsl_deferred *deferred)
{
    const syntax_declaration *syntax = deferred->syntax;
    hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_BLOCK, deferred->scope);
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, scope, deferred->instance, NULL);
    uint32_t steps_before = checker->unit->steps;

    parameter->initializer =
        spvb_hlsl_require_complete(checker, parameter->type, syntax->span)
            ? spvb_hlsl_check_initializer(checker, syntax->value, parameter->type)
            : spvb_hlsl_error_expression(checker, syntax->span);
    parameter->steps_in_default = checker->unit->steps - steps_before;
    spvb_hlsl_restore_context(checker, &saved);
}

void spvb_hlsl_check_defaults(hlsl_checker *checker, hlsl_function *function, uint32_t first)
{
    for (uint32_t i = first; i < spvb_hlsl_declared_count(function); i++) {
        hlsl_parameter_source *source = &function->source->parameters[i];
        hlsl_variable *parameter = spvb_hlsl_declared_parameter(function, i);
        const syntax_declaration *syntax = source->default_argument.syntax;

        if (!syntax || parameter->initializer) {
            continue;
        }
        if (source->is_default_started) {
            spvb_hlsl_error(checker->unit, syntax->value->span,
                            "this default argument is defined in terms of itself");
            parameter->initializer = spvb_hlsl_error_expression(checker, syntax->span);
        } else {
            source->is_default_started = true;
            check_default(checker, parameter, &source->default_argument);
        }
    }
}
