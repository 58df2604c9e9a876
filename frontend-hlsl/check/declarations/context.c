/* Leaves the declaration that is being checked for one that stands elsewhere, and comes back. */
#include "frontend-hlsl/check/declarations/declarations.h"

const char *spvb_hlsl_describe_instance(hlsl_unit *unit, const void *state)
{
    const hlsl_instance *instance = state;

    return spvb_hlsl_format(
        unit, "in the instantiation of '%s'",
        spvb_hlsl_instance_name(unit, instance->template->name->text, instance->arguments));
}

hlsl_context_mark spvb_hlsl_step_into(hlsl_checker *checker, hlsl_scope *scope,
                                      hlsl_instance *instance, bool *failure)
{
    hlsl_declarer *declarer = checker->declarer;
    hlsl_context_mark mark = {*checker,
                              declarer->instance,
                              declarer->buffer,
                              declarer->open_structs,
                              checker->unit->quiet_failure,
                              instance != NULL,
                              checker->unit->steps};

    spvb_hlsl_descend(checker->unit, instance ? instance->asked_at : (hlsl_span){0});
    if (instance) {
        spvb_hlsl_push_context(checker->unit, instance->asked_at, spvb_hlsl_describe_instance,
                               instance);
        declarer->instance = instance;
    }
    checker->scope = scope;
    checker->function = NULL;
    checker->is_unevaluated = false;
    checker->is_unreachable = false;
    checker->clamps_shifts = false;
    checker->is_dependent = false;
    checker->order = 0;
    checker->unit->quiet_failure = failure;
    declarer->buffer = NULL;
    declarer->open_structs = 0;
    return mark;
}

void spvb_hlsl_step_back(hlsl_checker *checker, const hlsl_context_mark *mark)
{
    if (mark->has_note) {
        spvb_hlsl_pop_context(checker->unit);
        spvb_hlsl_repeat(checker->unit, checker->unit->steps - mark->steps,
                         checker->declarer->instance->asked_at, "templates");
        /* They are no part of the code that asked for the instance. */
        checker->unit->steps = mark->steps;
    }
    spvb_hlsl_ascend(checker->unit);
    *checker = mark->checker;
    checker->declarer->instance = mark->instance;
    checker->declarer->buffer = mark->buffer;
    checker->declarer->open_structs = mark->open_structs;
    checker->unit->quiet_failure = mark->quiet_failure;
}
