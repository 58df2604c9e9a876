/* Wave intrinsics, which are SPIR-V's subgroup operations. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

static spvb_id mask_type(const intrinsic_call *call)
{
    return spvb_type_vector(call->module, spvb_type_uint(call->module, 32), 4);
}

/* `codes` has the spvb_subgroup_operation. */
spvb_id spvb_hlsl_wave(intrinsic_call *call)
{
    return spvb_subgroup(call->module, call->codes[0], call->values[0], call->values[1]);
}

static spvb_id all_equal_scalar(intrinsic_call *call)
{
    return spvb_subgroup(call->module, SPVB_SUBGROUP_ALL_EQUAL, call->values[0], SPVB_NO_ID);
}

spvb_id spvb_hlsl_wave_all_equal(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, all_equal_scalar);
}

/* `codes` has the built-in. */
spvb_id spvb_hlsl_wave_builtin(intrinsic_call *call)
{
    /* Each entry point has its own variable, so mark the open function as depending on it. */
    spvb_hlsl_current_entry(call->emitter);
    return spvb_load(call->module, spvb_builtin(call->module, call->codes[0]));
}

static spvb_id lanes_that_match(const intrinsic_call *call, const hlsl_type *type, spvb_id value)
{
    if (type->kind == HLSL_TYPE_SCALAR) {
        return spvb_op_group_non_uniform_partition_nv(call->module, mask_type(call), value);
    }
    const hlsl_type *part_type = spvb_hlsl_part_type(call->emitter->program->types, type, 0);
    spvb_id lanes = SPVB_NO_ID;
    for (uint32_t i = 0; i < spvb_hlsl_part_count(type); i++) {
        spvb_id part =
            lanes_that_match(call, part_type, spvb_hlsl_emit_part(call->emitter, type, value, i));
        lanes = lanes ? spvb_and(call->module, lanes, part) : part;
    }
    return lanes;
}

spvb_id spvb_hlsl_wave_match(intrinsic_call *call)
{
    return lanes_that_match(call, call->generic, call->values[0]);
}

/* `codes` has the spvb_combination and the group operation. A second operand masks the invocations
 * that take part in a scan. */
spvb_id spvb_hlsl_wave_combine(intrinsic_call *call)
{
    bool is_partitioned = call->values[1] && call->codes[0] != SPVB_COMBINE_COUNT;

    return spvb_subgroup_combine(call->module, call->codes[0],
                                 is_partitioned ? SpvGroupOperationPartitionedExclusiveScanNV
                                                : call->codes[1],
                                 call->values[0], call->values[1]);
}
