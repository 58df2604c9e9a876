/* Checks the bodies of the instances that are called. This waits for the end of the file, since a
 * template may be defined or specialized after a call. It is a worklist: checking a body may add
 * more called functions. */
#include "frontend-hlsl/check/templates/templates.h"

/* The template may have been defined after the call, and with other names for its parameters. */
static void adopt_template_definition(hlsl_checker *checker, hlsl_function *function)
{
    hlsl_instance *instance = function->source->instance;
    const hlsl_pattern *pattern = instance->template->definition;
    hlsl_scope *scope =
        spvb_hlsl_bind_arguments(checker, pattern, &instance->arguments, instance->requested_at);

    if (scope) {
        hlsl_saved_context saved = spvb_hlsl_switch_context(checker, scope, instance, NULL);
        spvb_hlsl_adopt_definition(checker, function,
                                   spvb_hlsl_new_function(checker, pattern->syntax));
        spvb_hlsl_restore_context(checker, &saved);
    }
}

/* Errors in the body name the instances that led to it, outermost first. */
static void check_in_context(hlsl_checker *checker, hlsl_function *function,
                             const hlsl_instance *requester)
{
    const hlsl_instance *chain[8];
    uint32_t count = 0;

    for (; requester && count < SPVB_COUNT_OF(chain); requester = requester->requested_by) {
        chain[count++] = requester;
    }
    for (uint32_t i = count; i-- > 0;) {
        spvb_hlsl_push_context(checker->unit, chain[i]->requested_at, spvb_hlsl_describe_instance,
                               chain[i]);
    }
    spvb_hlsl_check_body(checker, function);
    while (count--) {
        spvb_hlsl_pop_context(checker->unit);
    }
}

void spvb_hlsl_check_called_instances(hlsl_checker *checker)
{
    const hlsl_functions *called = &checker->shared->called;

    for (uint32_t i = 0; i < called->count; i++) {
        hlsl_function *function = called->items[i];
        const hlsl_instance *instance = function->source->instance;
        if (!instance || function->body) {
            continue;
        }
        bool is_of_template =
            instance->symbol.kind == HLSL_SYMBOL_FUNCTION && instance->symbol.function == function;
        if (is_of_template && !function->source->definition.syntax &&
            instance->template->definition) {
            adopt_template_definition(checker, function);
        }
        if (function->source->definition.syntax) {
            check_in_context(checker, function, instance->requested_by);
        }
    }
}
