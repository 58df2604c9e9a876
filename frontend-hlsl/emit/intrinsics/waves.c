/* Wave intrinsics, which are SPIR-V's subgroup operations. */
#include "frontend-hlsl/emit/extensions.h"
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

static spvb_id combine(const intrinsic_call *call, SpvOp opcode, SpvGroupOperation operation,
                       spvb_id value, spvb_id mask)
{
    const uint32_t operands[] = {word(call, SpvScopeSubgroup), operation, value, mask};

    return spvb_emit(call->module, opcode, call->type, SPVB_NO_ID, operands, mask ? 4 : 3);
}

static spvb_id mask_type(const intrinsic_call *call)
{
    return spvb_type_vector(call->module, spvb_type_uint(call->module, 32), 4);
}

/* `codes` has the opcode, which takes the operands as they are. */
spvb_id spvb_hlsl_wave(intrinsic_call *call)
{
    return in_subgroup(call, call->codes[0], call->type, call->values[0], call->values[1]);
}

static spvb_id all_equal_scalar(intrinsic_call *call)
{
    return in_subgroup(call, SpvOpGroupNonUniformAllEqual, call->type, call->values[0], SPVB_NO_ID);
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

/* `codes` has the group operation. A second operand masks the invocations that count. */
spvb_id spvb_hlsl_wave_count_bits(intrinsic_call *call)
{
    spvb_id votes =
        in_subgroup(call, SpvOpGroupNonUniformBallot, mask_type(call), call->values[0], SPVB_NO_ID);

    if (call->values[1]) {
        votes = spvb_and(call->module, votes, call->values[1]);
    }
    return combine(call, SpvOpGroupNonUniformBallotBitCount, call->codes[0], votes, SPVB_NO_ID);
}

/* Prefers the NV extension for partitions: both of Vulkan's device extensions enable it, while only
 * the newer enables the EXT one. */
static void prefer_older_partitions(const intrinsic_call *call)
{
    static const char extension[] = "SPV_NV_shader_subgroup_partitioned";

    if (spvb_hlsl_allows_extension(call->emitter->unit, extension)) {
        spvb_op_extension(call->module, extension);
    }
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
    prefer_older_partitions(call);
    return lanes_that_match(call, call->generic, call->values[0]);
}

/* An exclusive scan, over the invocations in the mask if there is a second operand. `codes` has the
 * opcodes for floats, signed and unsigned integers, as it has for a reduction. */
spvb_id spvb_hlsl_wave_prefix(intrinsic_call *call)
{
    if (call->values[1]) {
        prefer_older_partitions(call);
    }
    return combine(call, spvb_hlsl_code_for(call),
                   call->values[1] ? SpvGroupOperationPartitionedExclusiveScanNV
                                   : SpvGroupOperationExclusiveScan,
                   call->values[0], call->values[1]);
}

spvb_id spvb_hlsl_wave_reduce(intrinsic_call *call)
{
    return combine(call, spvb_hlsl_code_for(call), SpvGroupOperationReduce, call->values[0],
                   SPVB_NO_ID);
}
