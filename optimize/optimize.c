/* The table of the optimizer's passes, in their order. */
#include "optimize/optimize.h"

enum {
    CODE_GOALS = SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_SIZE | SPVB_OPTIMIZE_LEGALIZE,
    ALL_GOALS = 2 * SPVB_OPTIMIZE_PRESERVE_INTERFACE - 1,
};

/* The context of the passes. */
typedef struct optimization {
    unsigned goals;
} optimization;

static void optimize_functions(spvb_pass *pass)
{
    const optimization *job = pass->context;

    spvb_optimize_functions(pass, job->goals & CODE_GOALS);
}

static const spvb_pass_row passes[] = {
    {"optimize", optimize_functions},

    /* The optimizer may select vectors by a scalar, and use an OpSampledImage in another block. */
    {"aggregate-select", spvb_pass_aggregate_select},
    {"sampled-image", spvb_pass_sampled_image},

    {"interface", spvb_pass_interface},
    {"forward-refs", spvb_pass_forward_refs},
    {"capabilities", spvb_pass_capabilities},
};

spvb_status spvb_optimize(spvb_module *module, unsigned goals)
{
    optimization job = {.goals = goals};

    if (spvb_enter(module, __func__) && goals > ALL_GOALS) {
        spvb_fail(module, SPVB_ERROR_OPTION, "unknown goals for the optimizer: %#x", goals);
    }
    if (spvb_ensure_postprocessed(module) && (goals & CODE_GOALS)) {
        spvb_run_passes(module, passes, (UINT32_C(1) << SPVB_COUNT_OF(passes)) - 1, &job);
        module->postprocessed_end = module->free_slot;
    }
    return spvb_error(module);
}
