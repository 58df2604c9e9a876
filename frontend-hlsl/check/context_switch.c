/* Suspends the declaration that is being checked in order to check another, such as an instance of
 * a template or a default argument, and then resumes it. */
#include "frontend-hlsl/check/names/names.h"

const char *spvb_hlsl_describe_instance(hlsl_unit *unit, const void *state)
{
    const hlsl_instance *instance = state;

    return spvb_hlsl_format(
        unit, "in the instantiation of '%s'",
        spvb_hlsl_instance_name(unit, instance->template->name->text, instance->arguments));
}

hlsl_saved_context spvb_hlsl_switch_context(hlsl_checker *checker, hlsl_scope *scope,
                                            hlsl_instance *instance, bool *failure)
{
    hlsl_shared_state *shared = checker->shared;
    hlsl_saved_context saved = {*checker,
                                shared->instance,
                                shared->buffer,
                                shared->open_structs,
                                checker->unit->quiet_failure,
                                instance != NULL,
                                checker->unit->steps};

    spvb_hlsl_descend(checker->unit, instance ? instance->requested_at : (hlsl_span){0});
    if (instance) {
        spvb_hlsl_push_context(checker->unit, instance->requested_at, spvb_hlsl_describe_instance,
                               instance);
        shared->instance = instance;
    }
    checker->scope = scope;
    checker->function = NULL;
    checker->is_unevaluated = false;
    checker->is_unreachable = false;
    checker->clamps_shifts = false;
    checker->is_dependent = false;
    checker->order = 0;
    checker->unit->quiet_failure = failure;
    shared->buffer = NULL;
    shared->open_structs = 0;
    return saved;
}

void spvb_hlsl_restore_context(hlsl_checker *checker, const hlsl_saved_context *saved)
{
    if (saved->is_for_instance) {
        spvb_hlsl_pop_context(checker->unit);
        spvb_hlsl_repeat(checker->unit, checker->unit->steps - saved->steps,
                         checker->shared->instance->requested_at, "templates");
        /* The instance's steps are charged to the limit, but not to the code that requested it. */
        checker->unit->steps = saved->steps;
    }
    spvb_hlsl_ascend(checker->unit);
    *checker = saved->checker;
    checker->shared->instance = saved->instance;
    checker->shared->buffer = saved->buffer;
    checker->shared->open_structs = saved->open_structs;
    checker->unit->quiet_failure = saved->quiet_failure;
}
