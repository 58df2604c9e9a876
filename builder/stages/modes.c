/* The default execution modes of an entry point that was given none. */
#include "builder/stages/stages.h"

/* Whether a mode leaves no need for the one that an entry point gets by default. */
static bool replaces_default(SpvExecutionMode mode)
{
    return mode == SpvExecutionModeLocalSize || mode == SpvExecutionModeLocalSizeId ||
           mode == SpvExecutionModeOriginUpperLeft || mode == SpvExecutionModeOriginLowerLeft;
}

void spvb_complete_entry_points(spvb_module *module)
{
    spvb_stage_state *stages = module->stages;
    spvb_map complete = {0};

    if (!stages->incomplete.count) {
        return;
    }
    SPVB_EACH (module, SPVB_SECTION_EXECUTION_MODES, mode) {
        if (replaces_default(mode->operands[1])) {
            spvb_map_set(&module->arena, &complete, mode->operands[0], true);
        }
    }
    for (uint32_t i = 0; i < stages->incomplete.count; i++) {
        spvb_entry entry = stages->incomplete.items[i];
        if (spvb_map_get(&complete, entry.function) || !spvb_is_defined(module, entry.function)) {
            continue;
        }
        if (spvb_has_workgroups(entry.model)) {
            spvb_set_default_local_size(module, entry.function);
        } else if (entry.model == SpvExecutionModelFragment) {
            spvb_declare(module, SpvOpExecutionMode, SPVB_NO_ID,
                         SPVB_WORDS(entry.function, SpvExecutionModeOriginUpperLeft));
        }
    }
    stages->incomplete.count = 0;
    spvb_map_clear(&module->arena, &complete);
}
