/* What is done to a module after postprocess. spvb's own optimizer does all of it, but for the
 * passes that -Oconfig names. */
#ifndef SPVB_GLUE_OPTIMIZER_OPTIMIZER_H
#define SPVB_GLUE_OPTIMIZER_OPTIMIZER_H

#include "frontend-glue/context.h"
#include "frontend-hlsl/driver.h"

static inline bool spvb_glue_check_goals(spvb_glue *glue, unsigned goals)
{
    return goals < 2 * SPVB_OPTIMIZE_PRESERVE_INTERFACE ||
           spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown goals for the optimizer: %#x", goals);
}

/* foreign.c: vets the words of a module that spvb did not make, and returns the goals for
 * spvb_optimize. They have SPVB_OPTIMIZE_LEGALIZE only for HLSL that needs it. If `must_be_valid`,
 * words that the optimizer cannot be trusted with are an error, but for HLSL whose `goals` ask to
 * legalize it. */
unsigned spvb_glue_vet(spvb_glue *glue, const char *target_env, spvb_words words, unsigned goals,
                       bool must_be_valid);

/* spirv_opt.c: runs SPIRV-Tools' optimizer for the plan, and points `words` at the result, in the
 * glue's arena. */
void spvb_glue_run_spirv_opt(spvb_glue *glue, const char *target_env, const hlsl_plan *plan,
                             spvb_words *words);

#endif
