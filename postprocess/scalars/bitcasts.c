/* Lowers a bitcast whose lanes are bools or have an odd width, to shifts and masks. As in LLVM on a
 * little-endian target, the lanes lie side by side without padding, and lane 0 has the low bits:
 *
 *     <3 x i4> to <2 x i6>:    lane 0 = a[0] | a[1] << 4        lane 1 = a[1] >> 2 | a[2] << 2
 *
 * Each lane of the result is gathered in an integer that holds a lane of either side. */
#include "postprocess/scalars/steps.h"

#include <assert.h>

typedef struct repacking {
    spvb_lowering lowering;
    spvb_shape from;
    spvb_shape to;
    spvb_id gathering_type;
} repacking;

static uint32_t lane_bits(spvb_shape shape)
{
    return shape.kind == SPVB_BOOL ? 1 : shape.bits;
}

static uint64_t total_bits(spvb_shape shape)
{
    return (uint64_t)lane_bits(shape) * spvb_lane_count(shape);
}

static spvb_id emit(repacking *state, SpvOp opcode, spvb_id type, spvb_words operands)
{
    return spvb_lowered_code(&state->lowering, opcode, type, operands);
}

static spvb_id unsigned_scalar(repacking *state, uint32_t bits)
{
    return spvb_integers_like(state->lowering.module, (spvb_shape){0}, bits, false);
}

static spvb_id read_lane(repacking *state, uint32_t index)
{
    spvb_id lane = state->lowering.arguments[0];

    if (state->from.lanes) {
        lane = emit(state, SpvOpCompositeExtract, state->from.scalar, SPVB_WORDS(lane, index));
    }
    if (state->from.kind == SPVB_FLOAT) {
        spvb_id type = unsigned_scalar(state, state->from.bits);
        lane = emit(state, SpvOpBitcast, type, SPVB_WORDS(lane));
    }
    return emit(state, SpvOpUConvert, state->gathering_type, SPVB_WORDS(lane));
}

/* The bits from `start` on, as far as a lane of the result reaches. More may follow them. */
static spvb_id gather(repacking *state, uint32_t start)
{
    uint32_t step = lane_bits(state->from);
    spvb_id type = state->gathering_type;
    spvb_id gathered = SPVB_NO_ID;

    assert(step);
    for (uint32_t lane = start / step; lane * step < start + lane_bits(state->to); lane++) {
        uint32_t at = lane * step;
        spvb_id bits = read_lane(state, lane);
        if (at != start) {
            spvb_id distance =
                spvb_word_constant(state->lowering.module, at < start ? start - at : at - start);
            bits = emit(state, at < start ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical, type,
                        SPVB_WORDS(bits, distance));
        }
        gathered = gathered ? emit(state, SpvOpBitwiseOr, type, SPVB_WORDS(gathered, bits)) : bits;
    }
    return gathered;
}

static spvb_id make_lane(repacking *state, uint32_t index)
{
    spvb_shape to = state->to;
    spvb_id bits = gather(state, index * lane_bits(to));
    spvb_id type = to.kind == SPVB_BOOL ? to.scalar : unsigned_scalar(state, to.bits);
    spvb_id lane = emit(state, SpvOpUConvert, type, SPVB_WORDS(bits));

    return type == to.scalar ? lane : emit(state, SpvOpBitcast, to.scalar, SPVB_WORDS(lane));
}

static spvb_id repack(repacking *state)
{
    uint32_t count = spvb_lane_count(state->to);
    spvb_id *lanes = SPVB_NEW(&state->lowering.pass->scratch, spvb_id, count);
    bool is_long = state->from.bits > 32 || state->to.bits > 32;

    state->gathering_type = unsigned_scalar(state, is_long ? 64 : 32);
    for (uint32_t i = 0; i < count; i++) {
        lanes[i] = make_lane(state, i);
    }
    return state->to.lanes ? emit(state, SpvOpCompositeConstruct, state->lowering.operation.type,
                                  (spvb_words){lanes, count})
                           : lanes[0];
}

static void lower_bitcast(void *context, spvb_instruction *instruction)
{
    spvb_pass *pass = context;
    spvb_operation bitcast = spvb_operation_of(pass->module, instruction);

    if (bitcast.opcode != SpvOpBitcast) {
        return;
    }
    spvb_shape to = spvb_lanes_shape(pass->module, bitcast.type);
    spvb_shape from = spvb_value_shape(pass->module, bitcast.operands.data[0]);
    bool has_bools = (to.kind | from.kind) & SPVB_BOOL;
    bool has_odd_width = spvb_is_odd(pass, to) || spvb_is_odd(pass, from);

    if (!has_bools && !has_odd_width) {
        return;
    }
    if (!to.kind || !from.kind || to.columns || from.columns ||
        total_bits(to) != total_bits(from)) {
        spvb_refuse(pass, instruction, "needs scalars or vectors of one total width on both sides");
    }
    if (to.lanes > SPVB_LIMIT_ELEMENTS || from.lanes > SPVB_LIMIT_ELEMENTS || to.bits > 64 ||
        from.bits > 64) {
        spvb_refuse(pass, instruction, "has too many lanes, or too great a width, to be lowered");
    }
    if (has_bools || to.bits != from.bits) {
        repacking state = {spvb_start_lowering(pass, instruction), from, to, SPVB_NO_ID};
        spvb_finish_lowering(&state.lowering, repack(&state), "bitcasts lowered");
    }
}

void spvb_lower_bitcasts(spvb_pass *pass)
{
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpBitcast, SpvOpSpecConstantOp), lower_bitcast, pass);
}
