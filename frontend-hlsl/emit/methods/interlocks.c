/* Rasterizer-ordered views, by SPV_EXT_fragment_shader_interlock.
 *
 * An invocation must enter and leave its critical section exactly once. So if any of an entry
 * point's code accesses such a view, the section is the whole entry point. It is added after the
 * code is emitted: it begins at the top of the wrapper, and ends before each return from the
 * wrapper and each discard that terminates. */
#include "frontend-hlsl/emit/methods/methods.h"
#include "frontend-hlsl/emit/stages/stages.h"

#include <spvb/ops.h>

void spvb_hlsl_order_access(hlsl_emitter *emitter, const hlsl_object *object, hlsl_span span)
{
    if (!(object->flags & HLSL_OBJECT_IS_ORDERED)) {
        return;
    }
    spvb_hlsl_require_pixel_stage(emitter, span, object->name);
    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_not_implemented(emitter->unit, span, "'%s' in an exported function",
                                  object->name);
    } else {
        emitter->has_ordered_views = true;
    }
}

/* The interlock covers the unit of shading: a pixel, a sample or a coarse fragment. If inputs imply
 * two of these, DXC takes the later. */
static SpvExecutionMode interlock_mode(const hlsl_emitter *emitter)
{
    const stage_variables *all = &emitter->stages->variables;
    SpvExecutionMode mode = SpvExecutionModePixelInterlockOrderedEXT;

    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i]->builtin.name == SpvBuiltInSampleId) {
            mode = SpvExecutionModeSampleInterlockOrderedEXT;
        } else if (all->items[i]->builtin.name == SpvBuiltInShadingRateKHR) {
            mode = SpvExecutionModeShadingRateInterlockOrderedEXT;
        }
    }
    return mode;
}

static void begin_section(spvb_module *module, spvb_id wrapper)
{
    spvb_instruction *last = spvb_definition(module, wrapper);

    for (spvb_instruction *each = last; spvb_opcode(each) != SpvOpFunctionEnd;
         each = spvb_next(module, each)) {
        bool is_first_label = spvb_opcode(each) == SpvOpLabel && spvb_opcode(last) == SpvOpFunction;
        last = is_first_label || spvb_opcode(each) == SpvOpVariable ? each : last;
    }
    spvb_cursor_after(module, last);
    spvb_op_begin_invocation_interlock_ext(module);
}

/* All functions after the wrapper belong to this entry point, and no other shares one that
 * discards. */
static void end_section(spvb_module *module, spvb_id wrapper)
{
    bool is_in_wrapper = true;

    for (spvb_instruction *each = spvb_definition(module, wrapper); each;
         each = spvb_next(module, each)) {
        SpvOp opcode = spvb_opcode(each);
        is_in_wrapper &= opcode != SpvOpFunctionEnd;
        if (opcode == SpvOpKill || opcode == SpvOpTerminateInvocation ||
            (opcode == SpvOpReturn && is_in_wrapper)) {
            spvb_cursor_before(module, each);
            spvb_op_end_invocation_interlock_ext(module);
        }
    }
}

void spvb_hlsl_finish_interlocks(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;

    if (emitter->has_ordered_views && spvb_error(module) == SPVB_OK) {
        spvb_op_execution_mode(module, emitter->wrapper, interlock_mode(emitter));
        begin_section(module, emitter->wrapper);
        end_section(module, emitter->wrapper);
    }
    emitter->has_ordered_views = false;
}
