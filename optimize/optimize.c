/* The table of the optimizer's passes, in their order. */
#include "optimize/optimize.h"

enum {
    ALL_GOALS = 2 * SPVB_OPTIMIZE_PRESERVE_INTERFACE - 1,
};

/* The context of the passes. */
typedef struct optimization {
    unsigned goals;
    spvb_used_features features;
    bool keeps_bodies; /* One body's ids are used outside of it, so none may go. */
} optimization;

/* The first pass to run takes the survey. */
static void strip(spvb_pass *pass)
{
    optimization *job = pass->context;

    spvb_survey_features(pass, &job->features);
    spvb_strip(pass);
}

static void optimize_functions(spvb_pass *pass)
{
    optimization *job = pass->context;

    if (!(job->goals & SPVB_OPTIMIZE_STRIP)) {
        spvb_survey_features(pass, &job->features);
    }
    job->keeps_bodies = !spvb_are_ids_local(pass);
    if (job->keeps_bodies) {
        spvb_note_change(pass, "modules left as they are, for an id outside of its function");
    } else {
        spvb_optimize_functions(pass, job->goals & SPVB_CODE_GOALS);
    }
}

static void sweep(spvb_pass *pass)
{
    const optimization *job = pass->context;

    spvb_sweep_module(pass, job->keeps_bodies ? job->goals & ~SPVB_CODE_GOALS : job->goals);
}

static void update_capabilities(spvb_pass *pass)
{
    const optimization *job = pass->context;

    spvb_trim_features(pass, &job->features);
    spvb_pass_capabilities(pass);
}

/* The bits of the rows that run only for some goals. */
enum {
    STRIP_ROW = 1 << 0,
    CODE_ROW = 1 << 1,
};

static const spvb_pass_row passes[] = {
    {"strip", strip},
    {"optimize", optimize_functions},
    {"sweep", sweep},

    /* The optimizer may select vectors by a scalar, and use an OpSampledImage in another block. */
    {"aggregate-select", spvb_pass_aggregate_select},
    {"sampled-image", spvb_pass_sampled_image},

    {"interface", spvb_pass_interface},
    {"decorations", spvb_pass_decorations},
    {"forward-refs", spvb_pass_forward_refs},
    {"capabilities", update_capabilities},
    {"stages", spvb_pass_stages},
};

static void optimize(spvb_module *module, unsigned goals)
{
    optimization job = {.goals = goals};
    uint32_t chosen = (UINT32_C(1) << SPVB_COUNT_OF(passes)) - 1;

    chosen -= goals & SPVB_OPTIMIZE_STRIP ? 0 : STRIP_ROW;
    chosen -= goals & SPVB_CODE_GOALS ? 0 : CODE_ROW;
    spvb_forget_upper_layer(module);
    spvb_run_passes(module, passes, chosen, &job);
    module->postprocessed_end = module->free_slot;
}

spvb_status spvb_optimize(spvb_module *module, unsigned goals)
{
    if (spvb_enter(module, __func__) && goals > ALL_GOALS) {
        spvb_fail(module, SPVB_ERROR_OPTION, "unknown goals for the optimizer: %#x", goals);
    }
    bool has_work = goals & (SPVB_CODE_GOALS | SPVB_OPTIMIZE_STRIP);

    if (spvb_ensure_postprocessed(module, has_work) && has_work) {
        optimize(module, goals);
    }
    return spvb_error(module);
}
