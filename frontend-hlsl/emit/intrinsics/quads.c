/* Derivatives and the quad intrinsics, which work on groups of four invocations.
 *
 * A pixel shader has such quads by itself. In a workgroup, Shader Model 6.6 makes a quad of four
 * consecutive threads if the group is one row, and otherwise of a 2 by 2 square. Vulkan groups them
 * so only under a DerivativeGroup execution mode, which this file declares. */
#include "frontend-hlsl/emit/extensions.h"
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

static const hlsl_attribute *workgroup_size(const hlsl_emitter *emitter)
{
    return spvb_hlsl_find_attribute(emitter->entry_point->function->attributes,
                                    HLSL_ATTRIBUTE_NUM_THREADS);
}

/* The execution mode for a [numthreads], or 0 if the group cannot be cut into quads. A size that is
 * a specialization constant is assumed to allow it, and counts as x = 4, y = 2 or z = 1. */
static SpvExecutionMode quad_mode_for(const hlsl_attribute *size)
{
    uint32_t x = spvb_hlsl_attribute_number(size, 0, 4);
    uint32_t y = spvb_hlsl_attribute_number(size, 1, 2);

    if (x % 4 == 0 && y == 1 && spvb_hlsl_attribute_number(size, 2, 1) == 1) {
        return SpvExecutionModeDerivativeGroupLinearKHR;
    }
    return x % 2 || y % 2 ? 0 : SpvExecutionModeDerivativeGroupQuadsKHR;
}

void spvb_hlsl_require_derivatives(hlsl_emitter *emitter, hlsl_span span, const char *name)
{
    hlsl_stage stage = spvb_hlsl_current_stage(emitter, HLSL_STAGE_PIXEL);

    if (stage == HLSL_STAGE_PIXEL) {
        return;
    }
    SpvExecutionMode mode = quad_mode_for(workgroup_size(emitter));
    if (!spvb_hlsl_has_workgroups(stage)) {
        spvb_hlsl_error(emitter->unit, span,
                        "'%s' needs derivatives, which a %s shader does not have", name,
                        spvb_hlsl_stage_name(stage));
    } else if (emitter->stages->has_nv_mesh) {
        spvb_hlsl_error(emitter->unit, span,
                        "'%s' needs derivatives, which SPV_NV_mesh_shader does not have", name);
    } else if (!mode) {
        spvb_hlsl_error(emitter->unit, span,
                        "'%s' needs [numthreads] whose x and y are even, or (x, 1, 1) with x a "
                        "multiple of 4",
                        name);
    } else {
        spvb_hlsl_set_mode(emitter, mode);
    }
}

static bool has_constant_x_and_y(const hlsl_attribute *size)
{
    return size && size->arguments[0]->kind == HLSL_CONSTANT &&
           size->arguments[1]->kind == HLSL_CONSTANT;
}

/* A quad intrinsic works without the mode too, but then on any four consecutive invocations. */
static void declare_quad_mode(const intrinsic_call *call)
{
    hlsl_emitter *emitter = call->emitter;
    hlsl_unit *unit = emitter->unit;

    if (!spvb_hlsl_has_workgroups(spvb_hlsl_current_stage(emitter, HLSL_STAGE_PIXEL)) ||
        emitter->stages->has_nv_mesh || !has_constant_x_and_y(workgroup_size(emitter))) {
        return;
    }
    SpvExecutionMode mode = quad_mode_for(workgroup_size(emitter));
    bool is_allowed = spvb_hlsl_allows_extension(unit, "SPV_KHR_compute_shader_derivatives") ||
                      spvb_hlsl_allows_extension(unit, "SPV_NV_compute_shader_derivatives");
    if (mode && is_allowed) {
        spvb_hlsl_set_mode(emitter, mode);
    } else if (mode == SpvExecutionModeDerivativeGroupQuadsKHR) {
        spvb_hlsl_warning(unit, call->expression->span,
                          "'%s' may not work on squares of 2 by 2 threads; add "
                          "-fspv-extension=SPV_KHR_compute_shader_derivatives",
                          call->expression->intrinsic->name);
    }
}

/* `codes` has the spvb_maths_function. */
spvb_id spvb_hlsl_derivative(intrinsic_call *call)
{
    spvb_hlsl_require_derivatives(call->emitter, call->expression->span,
                                  call->expression->intrinsic->name);
    return spvb_maths(call->module, call->codes[0], call->values, 1);
}

/* `codes` has the spvb_subgroup_operation. */
spvb_id spvb_hlsl_quad(intrinsic_call *call)
{
    declare_quad_mode(call);
    return spvb_hlsl_wave(call);
}

/* QuadAll and QuadAny. `codes` has a logical opcode, and that of SPV_KHR_quad_control. Without the
 * extension, votes are combined across x and then y, so all four invocations must be active. */
spvb_id spvb_hlsl_quad_vote(intrinsic_call *call)
{
    spvb_id vote = call->values[0];

    declare_quad_mode(call);
    if (spvb_hlsl_allows_extension(call->emitter->unit, "SPV_KHR_quad_control")) {
        return spvb_emit(call->module, call->codes[1], call->type, SPVB_NO_ID, &vote, 1);
    }
    for (uint32_t direction = 0; direction < 2; direction++) {
        const spvb_id votes[] = {
            vote, spvb_subgroup(call->module, SPVB_QUAD_SWAP_X + direction, vote, SPVB_NO_ID)};
        vote = spvb_emit(call->module, call->codes[0], call->type, SPVB_NO_ID, votes, 2);
    }
    return vote;
}
