/* Wave and quad intrinsics, which are SPIR-V's subgroup operations. */
#include "frontend-hlsl/emit/intrinsics/recipes.h"

/* `first` and `second` follow the scope, unless they are SPVB_NO_ID. */
static spvb_id in_subgroup(const intrinsic_call *call, SpvOp opcode, spvb_id type, spvb_id first,
                           spvb_id second)
{
    const uint32_t operands[] = {word(call, SpvScopeSubgroup), first, second};

    return spvb_emit(call->module, opcode, type, SPVB_NO_ID, operands, 1 + !!first + !!second);
}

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

static spvb_id builtin(const intrinsic_call *call, SpvBuiltIn which)
{
    /* Each entry point has a variable of its own. */
    spvb_hlsl_current_entry(call->emitter);
    return spvb_load(call->module, spvb_builtin(call->module, which));
}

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

spvb_id spvb_hlsl_wave_builtin(intrinsic_call *call)
{
    return builtin(call, call->codes[0]);
}

spvb_id spvb_hlsl_wave_count_bits(intrinsic_call *call)
{
    spvb_id votes =
        in_subgroup(call, SpvOpGroupNonUniformBallot, mask_type(call), call->values[0], SPVB_NO_ID);

    if (call->values[1]) {
        votes = spvb_and(call->module, votes, call->values[1]);
    }
    return combine(call, SpvOpGroupNonUniformBallotBitCount, call->codes[0], votes, SPVB_NO_ID);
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

spvb_id spvb_hlsl_wave_prefix(intrinsic_call *call)
{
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

/* Before SPIR-V 1.5 a broadcast takes only a constant. */
spvb_id spvb_hlsl_quad_read(intrinsic_call *call)
{
    spvb_module *module = call->module;

    if (spvb_is_constant(module, call->values[1]) ||
        call->emitter->unit->options.spirv_version >= HLSL_SPIRV_1_5) {
        return in_subgroup(call, SpvOpGroupNonUniformQuadBroadcast, call->type, call->values[0],
                           call->values[1]);
    }
    spvb_id lane = builtin(call, SpvBuiltInSubgroupLocalInvocationId);
    lane = spvb_or(module, spvb_and(module, lane, word(call, ~3U)), call->values[1]);
    return in_subgroup(call, SpvOpGroupNonUniformShuffle, call->type, call->values[0], lane);
}

static spvb_id across_quad(const intrinsic_call *call, spvb_id value, uint32_t direction)
{
    return in_subgroup(call, SpvOpGroupNonUniformQuadSwap, call->type, value,
                       word(call, direction));
}

spvb_id spvb_hlsl_quad_swap(intrinsic_call *call)
{
    return across_quad(call, call->values[0], call->codes[0]);
}

/* Across x and then across y, which needs no extension. */
spvb_id spvb_hlsl_quad_vote(intrinsic_call *call)
{
    spvb_id vote = call->values[0];

    for (uint32_t direction = 0; direction < 2; direction++) {
        const spvb_id votes[] = {vote, across_quad(call, vote, direction)};
        vote = spvb_emit(call->module, call->codes[0], call->type, SPVB_NO_ID, votes, 2);
    }
    return vote;
}
