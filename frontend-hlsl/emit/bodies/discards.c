/* Emits `discard`: as a demotion to a helper invocation where the target has that, and otherwise as
 * a terminator. */
#include "frontend-hlsl/emit/bodies/bodies.h"

static bool demotes(const hlsl_unit *unit)
{
    return unit->options.spirv_version >= HLSL_SPIRV_1_6 ||
           spvb_hlsl_names_extension(unit, "SPV_EXT_demote_to_helper_invocation");
}

/* SPIR-V forbids a terminator such as OpKill in a loop's continue construct, but allows it in a
 * function that is called from there. spvb_hlsl_finish_discards gives that function its body. */
static void discard_by_call(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;
    hlsl_body_state *bodies = emitter->bodies;

    if (!bodies->discarder) {
        bodies->discarder = spvb_function(module, "discard", spvb_type_void(module), NULL, 0);
    }
    spvb_call(module, bodies->discarder, NULL, 0);
}

void spvb_hlsl_emit_discard(hlsl_emitter *emitter, hlsl_span span)
{
    const hlsl_entry_point *entry_point = spvb_hlsl_current_entry(emitter);

    if (entry_point && entry_point->stage != HLSL_STAGE_PIXEL) {
        spvb_hlsl_error(emitter->unit, span, "only a pixel shader can discard, not a %s shader",
                        spvb_hlsl_stage_name(entry_point->stage));
    } else if (demotes(emitter->unit)) {
        spvb_op_demote_to_helper_invocation(emitter->module);
    } else if (emitter->bodies->continuing_depth) {
        discard_by_call(emitter);
    } else {
        spvb_discard(emitter->module);
    }
}

void spvb_hlsl_finish_discards(hlsl_emitter *emitter)
{
    if (emitter->bodies->discarder) {
        spvb_function_begin(emitter->module, emitter->bodies->discarder);
        spvb_discard(emitter->module);
        spvb_function_end(emitter->module);
        emitter->bodies->discarder = SPVB_NO_ID;
    }
}
