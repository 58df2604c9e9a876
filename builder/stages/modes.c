/* spvb_local_size, and the default execution modes of an entry point that was given none. */
#include "builder/stages/stage_sets.h"
#include "builder/stages/stages.h"

static void set_local_size(spvb_module *module, spvb_id function, uint32_t x, uint32_t y,
                           uint32_t z)
{
    spvb_instruction *old = spvb_map_get_pointer(&module->stages->local_sizes, function);

    if (old && spvb_is_linked(module, old)) {
        spvb_unlink(module, old);
    }
    spvb_instruction *mode = spvb_insert_instruction(
        module, spvb_section_end(module, SPVB_SECTION_EXECUTION_MODES), SpvOpExecutionMode,
        SPVB_NO_ID, SPVB_NO_ID, SPVB_WORDS(function, SpvExecutionModeLocalSize, x, y, z));
    spvb_map_set_pointer(&module->arena, &module->stages->local_sizes, function, mode);
}

void spvb_local_size(spvb_module *module, spvb_id entry, uint32_t x, uint32_t y, uint32_t z)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    const spvb_instruction *entry_point =
        module->stages ? spvb_map_get_pointer(&module->stages->entry_points, entry) : NULL;
    if (!entry_point) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`entry`, %%%u, is not from spvb_entry_begin", entry);
    } else if (!(spvb_stage_bit(entry_point->operands[0]) & SPVB_WORKGROUPS) &&
               entry_point->operands[0] != SpvExecutionModelKernel) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`entry` is of a stage without workgroups");
    } else if (!x || !y || !z) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`x`, `y` and `z` must be at least 1");
    } else {
        set_local_size(module, entry, x, y, z);
    }
}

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
        if (spvb_stage_bit(entry.model) & SPVB_WORKGROUPS) {
            set_local_size(module, entry.function, 1, 1, 1);
        } else if (entry.model == SpvExecutionModelFragment) {
            spvb_declare(module, SpvOpExecutionMode, SPVB_NO_ID,
                         SPVB_WORDS(entry.function, SpvExecutionModeOriginUpperLeft));
        }
    }
    stages->incomplete.count = 0;
    spvb_map_clear(&module->arena, &complete);
}
