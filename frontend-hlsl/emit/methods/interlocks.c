/* Rasterizer-ordered views. An invocation must enter and leave its critical section exactly once
 * (SPV_EXT_fragment_shader_interlock), so the section is the whole of the entry point. */
#include "frontend-hlsl/emit/methods/methods.h"

#include <spvb/ops.h>

void spvb_hlsl_order_access(hlsl_emitter *emitter, const hlsl_object *object, hlsl_span span)
{
    hlsl_ids *ordered = &emitter->ordered_wrappers;

    if (!(object->flags & HLSL_OBJECT_IS_ORDERED)) {
        return;
    }
    spvb_hlsl_require_pixel_stage(emitter, span, object->name);
    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_not_implemented(emitter->unit, span, "'%s' in an exported function",
                                  object->name);
    } else if (!ordered->count || SPVB_LAST(ordered) != emitter->wrapper) {
        SPVB_PUSH(&emitter->unit->arena, ordered, emitter->wrapper);
    }
}

/* Fragments wait for those that they overlap, in the unit that they are shaded in. */
static SpvExecutionMode interlock_mode(spvb_module *module)
{
    SpvExecutionMode mode = SpvExecutionModePixelInterlockOrderedEXT;

    for (spvb_instruction *next = spvb_first(module); spvb_opcode(next) != SpvOpFunction;
         next = spvb_next(module, next)) {
        const uint32_t *operands = spvb_operands(module, next).data;
        if (spvb_opcode(next) != SpvOpDecorate || operands[1] != SpvDecorationBuiltIn) {
            continue;
        }
        if (operands[2] == SpvBuiltInSampleId) {
            return SpvExecutionModeSampleInterlockOrderedEXT;
        }
        if (operands[2] == SpvBuiltInShadingRateKHR) {
            mode = SpvExecutionModeShadingRateInterlockOrderedEXT;
        }
    }
    return mode;
}

static void enclose(spvb_module *module, spvb_id wrapper)
{
    spvb_instruction *next = spvb_definition(module, wrapper);

    for (spvb_instruction *head = next; spvb_opcode(head) != SpvOpFunctionEnd;
         head = spvb_next(module, head)) {
        bool is_first_label = spvb_opcode(head) == SpvOpLabel && spvb_opcode(next) == SpvOpFunction;
        next = is_first_label || spvb_opcode(head) == SpvOpVariable ? head : next;
    }
    spvb_cursor_after(module, next);
    spvb_op_begin_invocation_interlock_ext(module);
    for (; spvb_opcode(next) != SpvOpFunctionEnd; next = spvb_next(module, next)) {
        if (spvb_opcode(next) == SpvOpReturn) {
            spvb_cursor_before(module, next);
            spvb_op_end_invocation_interlock_ext(module);
        }
    }
}

void spvb_hlsl_finish_interlocks(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;

    for (uint32_t i = 0; i < emitter->ordered_wrappers.count && spvb_error(module) == SPVB_OK;
         i++) {
        spvb_op_execution_mode(module, emitter->ordered_wrappers.items[i], interlock_mode(module));
        enclose(module, emitter->ordered_wrappers.items[i]);
    }
}
