/* Declaring entry points, and finding the one that a call is about. */
#include "builder/flow/functions.h"
#include "builder/stages/stages.h"

#include <string.h>

/* The operands of OpEntryPoint. */
enum {
    MODEL_AT,
    FUNCTION_AT,
    NAME_AT,
};

/* NULL if memory ran out. */
static spvb_stage_state *stages_of(spvb_module *module)
{
    if (!module->stages) {
        module->stages = SPVB_NEW(&module->arena, spvb_stage_state, 1);
    }
    return module->stages;
}

/* Returns the free key in `names` for a new entry point. Refuses a name that another entry point of
 * the same model has (2.16.1). */
static uint64_t claim_name(spvb_module *module, SpvExecutionModel model, const char *name)
{
    uint64_t key = spvb_hash_add(spvb_hash_bytes(name, strlen(name)), model);

    for (const spvb_instruction *other; (other = spvb_map_get_pointer(&module->stages->names, key));
         key++) {
        if (other->operands[MODEL_AT] == (uint32_t)model &&
            strcmp(spvb_string_at(other, NAME_AT), name) == 0) {
            spvb_fail(module, SPVB_ERROR_USAGE, "`name`, \"%.80s\", is taken in this model", name);
        }
    }
    return key;
}

static spvb_id begin(spvb_module *module, SpvExecutionModel model, const char *name,
                     const spvb_id *parameter_types, size_t count)
{
    if (!spvb_check_list(module, "name", name, 1) || !stages_of(module)) {
        return SPVB_NO_ID;
    }
    if (model == SpvExecutionModelKernel) {
        spvb_declare(module, SpvOpCapability, SPVB_NO_ID, SPVB_WORDS(SpvCapabilityKernel));
    }
    spvb_stage_state *stages = module->stages;
    uint64_t key = claim_name(module, model, name);
    spvb_id nothing = spvb_declare(module, SpvOpTypeVoid, SPVB_NO_ID, SPVB_NO_WORDS);
    spvb_id function = spvb_declare_function(module, name, nothing, parameter_types, count);
    spvb_words operands = spvb_pack_string(module, SPVB_WORDS(model, function), name);
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_instruction *entry_point =
        spvb_insert_instruction(module, spvb_section_end(module, SPVB_SECTION_ENTRY_POINTS),
                                SpvOpEntryPoint, SPVB_NO_ID, SPVB_NO_ID, operands);

    spvb_map_set_pointer(&module->arena, &stages->names, key, entry_point);
    spvb_map_set_pointer(&module->arena, &stages->entry_points, function, entry_point);
    SPVB_PUSH(&module->arena, &stages->incomplete, (spvb_entry){function, model});
    spvb_open_body(module, function);
    return spvb_failed(module) ? SPVB_NO_ID : function;
}

spvb_id spvb_entry_begin(spvb_module *module, SpvExecutionModel model, const char *name)
{
    return spvb_enter(module, __func__) &&
                   spvb_check_enumerant(module, "model", SPVB_KIND_EXECUTION_MODEL, model)
               ? begin(module, model, name, NULL, 0)
               : SPVB_NO_ID;
}

spvb_id spvb_kernel_begin(spvb_module *module, const char *name, const spvb_id *parameter_types,
                          size_t count)
{
    return spvb_enter(module, __func__) &&
                   spvb_check_parameter_types(module, parameter_types, count)
               ? begin(module, SpvExecutionModelKernel, name, parameter_types, count)
               : SPVB_NO_ID;
}

static spvb_entry entry_of(const spvb_instruction *entry_point)
{
    return (spvb_entry){entry_point->operands[FUNCTION_AT], entry_point->operands[MODEL_AT]};
}

spvb_entry spvb_enter_stage(spvb_module *module, const char *call)
{
    if (!spvb_enter(module, call) || !stages_of(module)) {
        return (spvb_entry){0};
    }
    for (uint32_t i = module->open_functions.count; i > 0; i--) {
        const spvb_instruction *open = spvb_map_get_pointer(&module->stages->entry_points,
                                                            module->open_functions.items[i - 1].id);
        if (open) {
            return entry_of(open);
        }
    }
    const spvb_instruction *last = spvb_section_end(module, SPVB_SECTION_ENTRY_POINTS);
    if (last->opcode != SpvOpEntryPoint) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no entry point has been begun");
        return (spvb_entry){0};
    }
    return entry_of(last);
}
