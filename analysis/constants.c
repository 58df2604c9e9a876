/* Finds the values of operands, and evaluates the instructions that move lanes about. Those that
 * compute are in arithmetic.c.
 *
 * A chain of OpSpecConstantOp may be as long as the module, so there is no recursion. An attempt
 * that meets an operand which has no state yet puts that on the stack `pending`, and fails. It is
 * repeated once the operand is done. */
#include "analysis/arithmetic.h"
#include "analysis/packing.h"
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"

#include <string.h>

/* The state of an id. 0 means that it was not met yet. */
enum {
    NOT_KNOWN = 1, /* Also while it is pending, so that a cycle ends. */
    FIRST_VALUE,   /* Plus an index of `values`. */
};

spvb_id spvb_constituent(spvb_module *module, spvb_id whole, uint32_t index)
{
    const spvb_instruction *definition = spvb_lookup(module, whole);

    switch (definition->opcode) {
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return index < definition->count ? spvb_resolve(module, definition->operands[index])
                                         : SPVB_NO_ID;
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        return spvb_resolve(module, definition->operands[0]);
    default:
        return SPVB_NO_ID;
    }
}

/* All zero if the evaluator has no values of the type. */
static spvb_shape supported_shape(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);
    bool has_width = shape.kind == SPVB_FLOAT
                         ? shape.bits == 16 || shape.bits == 32 || shape.bits == 64
                         : shape.kind == SPVB_BOOL || (shape.bits >= 1 && shape.bits <= 64);
    bool is_supported = has_width && !shape.columns && shape.lanes <= SPVB_CONSTANT_LANES &&
                        !spvb_has_encoding(module, shape);

    return is_supported ? shape : (spvb_shape){0};
}

/* Gives a value the shape of a type. False if the evaluator has no such values. */
static bool set_shape(spvb_evaluator *evaluator, spvb_id type, spvb_constant *value)
{
    if (type != evaluator->last_type) {
        evaluator->last_type = type;
        evaluator->last_shape = supported_shape(evaluator->module, type);
    }
    value->shape = evaluator->last_shape;
    return value->shape.kind != SPVB_NOT_SCALAR;
}

static uint64_t literal_bits(spvb_words words)
{
    return spvb_key_pair(words.count > 1 ? words.data[1] : 0, words.count ? words.data[0] : 0);
}

static bool read_plain_lane(const spvb_instruction *scalar, spvb_constant *value, uint32_t lane)
{
    if (scalar->type != value->shape.scalar) {
        return false;
    }
    if (scalar->opcode == SpvOpConstant && value->shape.bits) {
        value->lanes[lane] = spvb_cut_to_width(literal_bits(spvb_words_of(scalar)), value->shape);
        return true;
    }
    value->lanes[lane] = scalar->opcode == SpvOpConstantTrue;
    return scalar->opcode == SpvOpConstantTrue || scalar->opcode == SpvOpConstantFalse;
}

/* The optimizer's case: a literal scalar, or a vector that lists such. */
static bool read_plain_value(spvb_evaluator *evaluator, spvb_id id, spvb_constant *value)
{
    const spvb_instruction *made = spvb_lookup(evaluator->module, id);

    if (!set_shape(evaluator, made->type, value)) {
        return false;
    }
    if (!value->shape.lanes) {
        return read_plain_lane(made, value, 0);
    }
    bool is_plain = made->opcode == SpvOpConstantComposite && made->count == value->shape.lanes;
    for (uint32_t i = 0; is_plain && i < made->count; i++) {
        spvb_id part = spvb_resolve(evaluator->module, made->operands[i]);
        is_plain = read_plain_lane(spvb_lookup(evaluator->module, part), value, i);
    }
    return is_plain;
}

static bool read_value(spvb_evaluator *evaluator, spvb_id id, spvb_constant *value)
{
    id = spvb_resolve(evaluator->module, id);
    if (read_plain_value(evaluator, id, value)) {
        return true;
    }
    uint32_t state = spvb_map_get(&evaluator->states, id);

    if (state >= FIRST_VALUE) {
        *value = evaluator->values.items[state - FIRST_VALUE];
    } else if (!state && spvb_map_set(evaluator->arena, &evaluator->states, id, NOT_KNOWN)) {
        SPVB_PUSH(evaluator->arena, &evaluator->pending, id);
    }
    return state >= FIRST_VALUE;
}

/* Reads the first `count` operands, which must be there. */
static bool read_values(spvb_evaluator *evaluator, spvb_words operands, uint32_t count,
                        spvb_constant *values)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i >= operands.count || !read_value(evaluator, operands.data[i], &values[i])) {
            return false;
        }
    }
    return true;
}

/* Moves lane `from` of `source` to lane `to` of `value`, if both exist and have one type. */
static bool move_lane(spvb_constant *value, uint64_t to, const spvb_constant *source, uint64_t from)
{
    bool fits = to < spvb_lane_count(value->shape) && from < spvb_lane_count(source->shape) &&
                value->shape.kind == source->shape.kind && value->shape.bits == source->shape.bits;

    if (fits) {
        value->lanes[to] = source->lanes[from];
    }
    return fits;
}

/* Lays the lanes of the parts end to end. With `repeats`, the only part fills all lanes. */
static bool construct(spvb_evaluator *evaluator, spvb_words parts, bool repeats,
                      spvb_constant *value)
{
    uint32_t wanted = spvb_lane_count(value->shape);
    uint32_t filled = 0;
    spvb_constant part;

    for (size_t i = 0; i < (repeats && parts.count ? wanted : parts.count); i++) {
        if (!read_value(evaluator, parts.data[repeats ? 0 : i], &part)) {
            return false;
        }
        for (uint32_t lane = 0; lane < spvb_lane_count(part.shape); lane++) {
            if (!move_lane(value, filled++, &part, lane)) {
                return false;
            }
        }
    }
    return filled == wanted;
}

/* The path may lead through constant structs, arrays and matrices, which have no values here. */
static bool extract(spvb_evaluator *evaluator, spvb_words operands, spvb_constant *value)
{
    spvb_id whole = operands.count ? operands.data[0] : SPVB_NO_ID;
    spvb_constant vector;

    for (size_t i = 1; i < operands.count; i++) {
        spvb_id type = spvb_value_type(evaluator->module, whole);

        if (spvb_opcode_of(evaluator->module, type) == SpvOpTypeVector) {
            return read_value(evaluator, whole, &vector) &&
                   move_lane(value, 0, &vector, operands.data[i]);
        }
        if (spvb_opcode_of(evaluator->module, whole) == SpvOpConstantNull) {
            return true;
        }
        whole = spvb_constituent(evaluator->module, whole, operands.data[i]);
    }
    return construct(evaluator, SPVB_WORDS(whole), false, value);
}

static bool shuffle(spvb_words operands, const spvb_constant *vectors, spvb_constant *value)
{
    bool is_known = operands.count == 2 + value->shape.lanes;

    for (uint32_t i = 0; is_known && i < value->shape.lanes; i++) {
        uint32_t index = operands.data[2 + i];
        is_known = move_lane(value, i, &vectors[0], index) ||
                   move_lane(value, i, &vectors[1], index - vectors[0].shape.lanes);
    }
    return is_known;
}

/* `values` are the condition and the two arms. */
static bool select_lanes(const spvb_constant *values, spvb_constant *value)
{
    bool is_known = !values->shape.lanes || values->shape.lanes == value->shape.lanes;

    for (uint32_t i = 0; is_known && i < spvb_lane_count(value->shape); i++) {
        is_known =
            move_lane(value, i, &values[values->lanes[values->shape.lanes ? i : 0] ? 1 : 2], i);
    }
    return is_known;
}

static bool reduce(const spvb_constant *bools, bool needs_all, spvb_constant *value)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < spvb_lane_count(bools->shape); i++) {
        count += bools->lanes[i] != 0;
    }
    value->lanes[0] = needs_all ? count == spvb_lane_count(bools->shape) : count != 0;
    return true;
}

static bool rounds_to_zero(spvb_evaluator *evaluator)
{
    const spvb_instruction *last =
        spvb_section_end(evaluator->module, SPVB_SECTION_EXECUTION_MODES);

    for (const spvb_instruction *mode = last;
         mode != evaluator->last_mode && mode->opcode != SpvOpNop;
         mode = spvb_before(evaluator->module, mode)) {
        evaluator->rounds_to_zero |= mode->operands[1] == SpvExecutionModeRoundingModeRTZ;
    }
    evaluator->last_mode = last;
    return evaluator->rounds_to_zero;
}

static bool compute(spvb_evaluator *evaluator, SpvOp opcode, spvb_words operands,
                    spvb_constant *value)
{
    const spvb_arithmetic *row = spvb_find_arithmetic(SPVB_KIND_OPCODE, opcode);
    spvb_constant values[SPVB_MOST_ARITHMETIC_OPERANDS];

    if (opcode == SpvOpExtInst && operands.count >= 2) {
        spvb_kind set = operands.data[0] == SPVB_GLSL_WITHOUT_IMPORT
                            ? SPVB_SET_GLSL
                            : spvb_map_get(&evaluator->module->sets, operands.data[0]);
        row = spvb_find_arithmetic(set, operands.data[1]);
        operands = (spvb_words){operands.data + 2, operands.count - 2};
    }
    bool may_round =
        row && opcode != SpvOpFNegate &&
        (row->gives == SPVB_FLOAT || (opcode == SpvOpExtInst && row->takes == SPVB_FLOAT));

    return row && !(may_round && rounds_to_zero(evaluator)) &&
           read_values(evaluator, operands, row->operand_count, values) &&
           spvb_compute_lanes(row, values, value);
}

/* `value` is zero, and has its shape. Its lanes need not be cut to their width. */
static bool find_lanes(spvb_evaluator *evaluator, SpvOp opcode, spvb_words operands,
                       spvb_constant *value)
{
    const uint32_t *words = operands.data;
    spvb_constant in[3];

    switch (opcode) {
    case SpvOpConstantNull:
        return true;
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        value->lanes[0] = opcode == SpvOpConstantTrue || opcode == SpvOpSpecConstantTrue;
        return opcode < SpvOpSpecConstantTrue || evaluator->takes_defaults;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        value->lanes[0] = literal_bits(operands);
        return value->shape.bits && (opcode == SpvOpConstant || evaluator->takes_defaults);
    case SpvOpCopyObject:
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return construct(evaluator, operands, false, value);
    case SpvOpCompositeConstructReplicateEXT:
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        return construct(evaluator, operands, true, value);
    case SpvOpCompositeExtract:
        return extract(evaluator, operands, value);
    case SpvOpVectorExtractDynamic:
        return read_values(evaluator, operands, 2, in) &&
               move_lane(value, 0, &in[0], in[1].lanes[0]);
    case SpvOpCompositeInsert:
        return operands.count == 3 && read_values(evaluator, operands, 1, in) &&
               construct(evaluator, SPVB_WORDS(words[1]), false, value) &&
               move_lane(value, words[2], &in[0], 0);
    case SpvOpVectorInsertDynamic:
        return read_values(evaluator, operands, 3, in) &&
               construct(evaluator, SPVB_WORDS(words[0]), false, value) &&
               move_lane(value, in[2].lanes[0], &in[1], 0);
    case SpvOpVectorShuffle:
        return read_values(evaluator, operands, 2, in) && shuffle(operands, in, value);
    case SpvOpSelect:
        return read_values(evaluator, operands, 3, in) && select_lanes(in, value);
    case SpvOpBitcast:
        return read_values(evaluator, operands, 1, in) && spvb_bitcast_lanes(in, value);
    case SpvOpAny:
    case SpvOpAll:
        return read_values(evaluator, operands, 1, in) && reduce(in, opcode == SpvOpAll, value);
    default:
        return compute(evaluator, opcode, operands, value);
    }
}

static bool attempt(spvb_evaluator *evaluator, SpvOp opcode, spvb_id type, spvb_words operands,
                    spvb_constant *value)
{
    if (opcode == SpvOpSpecConstantOp && operands.count) {
        opcode = operands.data[0];
        operands = (spvb_words){operands.data + 1, operands.count - 1};
    }
    if (!set_shape(evaluator, type, value)) {
        return false;
    }
    memset(value->lanes, 0, spvb_lane_count(value->shape) * sizeof *value->lanes);
    if (!find_lanes(evaluator, opcode, operands, value)) {
        return false;
    }
    for (uint32_t i = 0; i < spvb_lane_count(value->shape); i++) {
        value->lanes[i] = spvb_cut_to_width(value->lanes[i], value->shape);
    }
    return true;
}

static bool is_changed_by_decoration(const spvb_module *module, spvb_id id)
{
    return spvb_has_decoration(module, id, SPVB_NO_MEMBER, SpvDecorationFPRoundingMode) ||
           spvb_has_decoration(module, id, SPVB_NO_MEMBER, SpvDecorationSaturatedConversion);
}

static void evaluate_pending(spvb_evaluator *evaluator)
{
    spvb_constant value;

    while (evaluator->pending.count) {
        uint32_t count = evaluator->pending.count;
        spvb_id id = SPVB_LAST(&evaluator->pending);
        const spvb_instruction *made = spvb_lookup(evaluator->module, id);

        if (!is_changed_by_decoration(evaluator->module, id) &&
            attempt(evaluator, made->opcode, made->type, spvb_words_of(made), &value) &&
            SPVB_PUSH(evaluator->arena, &evaluator->values, value)) {
            spvb_map_set(evaluator->arena, &evaluator->states, id,
                         FIRST_VALUE + evaluator->values.count - 1);
        }
        evaluator->pending.count -= evaluator->pending.count == count;
    }
}

bool spvb_evaluate(spvb_evaluator *evaluator, SpvOp opcode, spvb_id type, spvb_words operands,
                   spvb_constant *value)
{
    while (!attempt(evaluator, opcode, type, operands, value)) {
        if (!evaluator->pending.count) {
            return false;
        }
        evaluate_pending(evaluator);
    }
    return true;
}

bool spvb_value_of(spvb_evaluator *evaluator, spvb_id id, spvb_constant *value)
{
    return spvb_evaluate(evaluator, SpvOpCopyObject, spvb_type_of(evaluator->module, id),
                         SPVB_WORDS(id), value);
}

spvb_id spvb_declare_constant(spvb_module *module, spvb_id type, const spvb_constant *value)
{
    spvb_id parts[SPVB_CONSTANT_LANES];
    uint32_t count = value->shape.lanes;

    if (!count) {
        return spvb_scalar_constant(module, type, value->lanes[0]);
    }
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = i && value->lanes[i] == value->lanes[i - 1]
                       ? parts[i - 1]
                       : spvb_scalar_constant(module, value->shape.scalar, value->lanes[i]);
    }
    return spvb_declare(module, SpvOpConstantComposite, type, (spvb_words){parts, count});
}
