/* What a module of another tool needs before the optimizer: validation, and the decision whether to
 * legalize it. */
#include "frontend-glue/optimizer/optimizer.h"
#include "frontend-glue/optimizer/traits.h"

unsigned spvb_glue_vet(spvb_glue *glue, const char *target_env, spvb_words words, unsigned goals,
                       bool must_be_valid)
{
    spvb_module_traits traits = spvb_glue_find_traits(glue, words);
    bool asks_to_legalize = goals & SPVB_OPTIMIZE_LEGALIZE;

    goals &= ~(unsigned)SPVB_OPTIMIZE_LEGALIZE;
    if (!traits.is_foreign_hlsl) {
        if (must_be_valid && spvb_hlsl_asks_for_optimizer(goals)) {
            spvb_glue_run_validator(glue, target_env, words);
        }
        return goals;
    }
    /* Such HLSL does not say whether it needs legalization, so the validator has to. */
    if (!traits.has_resource_variables && spvb_glue_is_legal(glue, target_env, words)) {
        return goals;
    }
    /* glslang counts on legalization to remove even dead code that is ill-typed. */
    if (must_be_valid && !asks_to_legalize && glue->status == SPVB_OK) {
        spvb_glue_check_legalizable(glue, target_env, words);
    }
    return goals | SPVB_OPTIMIZE_LEGALIZE;
}
