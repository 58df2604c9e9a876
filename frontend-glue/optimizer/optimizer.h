/* SPIRV-Tools' optimizer. It costs more than all the rest, so it runs only when it is asked for, or
 * when a module made from HLSL is not legal without it. */
#ifndef SPVB_GLUE_OPTIMIZER_OPTIMIZER_H
#define SPVB_GLUE_OPTIMIZER_OPTIMIZER_H

#include "frontend-glue/context.h"
#include "frontend-hlsl/driver.h"

#define SPVB_VARIABLE_OFFSET_ERROR                                                                 \
    "the offset of a 'Sample' method is not a constant; mark the loops that compute it [unroll], " \
    "or use Shader Model 6.7"

/* What the optimizer is to do with one module. Zeroed, it is nothing. */
typedef struct spvb_optimizer_plan {
    unsigned goals; /* Bits such as SPVB_OPTIMIZE_SPEED. */
    /* The rest is from spvb's HLSL frontend and its flags. */
    hlsl_legalization legalization;
    const char *passes; /* Flags of spirv-opt, with commas between them, or NULL. */
    bool reduces_loads;
    bool upgrades_memory_model;
    bool preserves_bindings;
    bool preserves_interface;
} spvb_optimizer_plan;

static inline bool spvb_glue_has_work(const spvb_optimizer_plan *plan)
{
    return plan->goals || plan->legalization || (plan->passes && *plan->passes) ||
           plan->reduces_loads || plan->upgrades_memory_model;
}

static inline bool spvb_glue_check_goals(spvb_glue *glue, unsigned goals)
{
    return goals < 2 * SPVB_OPTIMIZE_LEGALIZE ||
           spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown goals for the optimizer: %#x", goals);
}

/* If there is work to do, points `words` at the result, in the glue's arena.
 *
 * If legalization is needed and fails, returns the id, in the given words, of a sample whose offset
 * stays variable. The caller knows where that is, and reports SPVB_VARIABLE_OFFSET_ERROR. */
spvb_id spvb_glue_run_optimizer(spvb_glue *glue, const char *target_env,
                                const spvb_optimizer_plan *plan, spvb_words *words);

/* Whether the words still need `scalarBlockLayout` once the buffers that only dead code uses are
 * gone. It says yes if it cannot tell, and records no error. */
bool spvb_glue_needs_scalar_layout(const spvb_glue *glue, const char *target_env,
                                   spvb_optimizer_plan plan, spvb_words words,
                                   bool relaxes_vectors);

#endif
