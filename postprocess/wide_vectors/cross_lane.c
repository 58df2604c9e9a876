/* Instructions that move lanes across the borders of pieces: construct, shuffle, insert, access by
 * a run-time index, and bitcast. */
#include "postprocess/split/lanes.h"
#include "postprocess/wide_vectors/rewrites.h"

enum {
    /* Past this, listing all pieces again for one insert would make a chain of them quadratic. */
    MOST_PIECES_TO_RELIST = 16
};

static uint32_t width_of(const spvb_split *split, spvb_id type)
{
    return spvb_lane_count(spvb_shape_of(split->module, type));
}

/* Returns `value`, or refuses it unless it is a scalar or vector of the same scalar as `type`. */
static spvb_id checked(spvb_split *split, spvb_id value, spvb_id type)
{
    spvb_shape shape = spvb_shape_of_value(split, value);

    if (!shape.kind || shape.columns || shape.scalar != spvb_shape_of(split->module, type).scalar) {
        spvb_refuse_shapes(split);
    }
    return value;
}

static spvb_id construct(spvb_split *split, const spvb_operation *operation)
{
    uint32_t width = width_of(split, operation->type);
    spvb_lane_array lanes = {0};

    for (size_t i = 0; i < operation->operands.count && lanes.count <= width; i++) {
        spvb_append_lanes(split, &lanes,
                          checked(split, operation->operands.data[i], operation->type));
    }
    if (lanes.count != width) {
        spvb_refuse_shapes(split);
    }
    /* A construct from scalars is already right for the array that the vector becomes. */
    if (width > 1 && operation->operands.count == width) {
        return split->current->result;
    }
    return spvb_from_lanes(split, operation->type, lanes.items);
}

static spvb_id shuffle(spvb_split *split, const spvb_operation *operation)
{
    spvb_id first = checked(split, operation->operands.data[0], operation->type);
    spvb_id second = checked(split, operation->operands.data[1], operation->type);
    uint32_t first_width = spvb_lane_count(spvb_shape_of_value(split, first));
    uint32_t both_widths = first_width + spvb_lane_count(spvb_shape_of_value(split, second));
    spvb_words indices = spvb_words_from(operation->operands, 2);

    if (indices.count != width_of(split, operation->type)) {
        spvb_refuse_shapes(split);
    }
    spvb_lane *lanes = SPVB_SPLIT_NEW(split, spvb_lane, indices.count);
    uint32_t index = 0;
    for (size_t i = 0; i < indices.count; i++) {
        /* An undefined lane repeats the one before it, which needs no further source. */
        index = indices.data[i] == UINT32_MAX ? index : indices.data[i];
        if (index >= both_widths) {
            spvb_refuse_shapes(split);
        }
        lanes[i] = index < first_width ? spvb_lane_of(split, first, index)
                                       : spvb_lane_of(split, second, index - first_width);
    }
    return spvb_from_lanes(split, operation->type, lanes);
}

/* A vector that is in pieces gets the insert in one piece. For any other this returns SPVB_NO_ID,
 * and the instruction stays, as an insert into an array. */
static spvb_id insert(spvb_split *split, const spvb_operation *operation)
{
    spvb_id lane = operation->operands.data[0];
    spvb_id vector = operation->operands.data[1];
    uint32_t count = spvb_piece_count(split, operation->type);
    spvb_id pieces[MOST_PIECES_TO_RELIST];

    if (!spvb_has_trait(split, vector, SPVB_IN_PIECES) || count > MOST_PIECES_TO_RELIST) {
        return SPVB_NO_ID;
    }
    if (operation->operands.count != 3 ||
        spvb_value_type(split->module, vector) != operation->type ||
        operation->operands.data[2] >= width_of(split, operation->type)) {
        spvb_refuse_shapes(split);
    }
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = spvb_piece_of(split, vector, i);
    }
    uint32_t index = operation->operands.data[2];
    spvb_id *piece = &pieces[index / SPVB_PIECE_LANES];
    spvb_id type = spvb_piece_type(split, operation->type, index / SPVB_PIECE_LANES);

    *piece = spvb_is_one_lane(split, type)
                 ? lane
                 : spvb_piece_code(split, SpvOpCompositeInsert, type,
                                   SPVB_WORDS(lane, *piece, index % SPVB_PIECE_LANES));
    return spvb_from_pieces(split, operation->type, pieces);
}

/* Bitcasts `lanes` from one scalar type to another, in runs that are at most one piece on both
 * sides. */
static spvb_lane_array recast(spvb_split *split, spvb_lane_array lanes, spvb_id from, spvb_id to)
{
    uint32_t from_bits = spvb_shape_of(split->module, from).bits;
    uint32_t to_bits = spvb_shape_of(split->module, to).bits;
    uint32_t run_bits = SPVB_PIECE_LANES * (from_bits < to_bits ? from_bits : to_bits);
    spvb_lane_array result = {0};

    if (!from_bits || !to_bits) {
        spvb_refuse_shapes(split);
    }
    if (run_bits < from_bits || run_bits < to_bits) {
        /* One 64-bit lane is 8 bytes, which is more than a piece, so go by way of 32 bits. */
        spvb_id word = spvb_word_type(split->module);
        return recast(split, recast(split, lanes, from, word), word, to);
    }
    for (uint32_t first = 0; first < lanes.count; first += run_bits / from_bits) {
        uint32_t rest_bits = (lanes.count - first) * from_bits;
        uint32_t bits = rest_bits < run_bits ? rest_bits : run_bits;
        spvb_id run = spvb_from_lanes(split, spvb_lanes_type(split, from, bits / from_bits),
                                      &lanes.items[first]);
        spvb_id type = spvb_lanes_type(split, to, bits / to_bits);
        spvb_append_lanes(split, &result,
                          spvb_piece_code(split, SpvOpBitcast, type, SPVB_WORDS(run)));
    }
    return result;
}

static bool has_lanes_to_cast(spvb_shape shape)
{
    return !shape.columns &&
           (shape.bits == 8 || shape.bits == 16 || shape.bits == 32 || shape.bits == 64);
}

static bool is_cooperative(const spvb_split *split, spvb_id type)
{
    return spvb_opcode_of(split->module, type) == SpvOpTypeVectorIdEXT;
}

/* A cast from or to a cooperative vector, which stays whole, and so has to go lane by lane. */
static spvb_id cast_each_lane(spvb_split *split, spvb_id type, spvb_id value)
{
    const spvb_module *module = split->module;
    spvb_id source = spvb_value_type(module, value);
    spvb_id from = spvb_part_type(module, source, 0);
    spvb_id to = spvb_part_type(module, type, 0);
    uint32_t count = spvb_part_count(module, type);

    if (count != spvb_part_count(module, source) ||
        spvb_shape_of(module, from).bits != spvb_shape_of(module, to).bits) {
        spvb_refuse_shapes(split);
    }
    spvb_id *lanes = SPVB_SPLIT_NEW(split, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        spvb_id lane = spvb_extract_part(split, value, i);
        lanes[i] = from == to ? lane : spvb_piece_code(split, SpvOpBitcast, to, SPVB_WORDS(lane));
    }
    return spvb_from_parts(split, type, lanes);
}

static spvb_id bitcast(spvb_split *split, const spvb_operation *operation)
{
    spvb_id source = spvb_value_type(split->module, operation->operands.data[0]);
    spvb_shape from = spvb_shape_of(split->module, source);
    spvb_shape to = spvb_shape_of(split->module, operation->type);
    spvb_lane_array lanes = {0};

    if (!(operation->traits & SPVB_SPLIT)) {
        return split->current->result;
    }
    if (is_cooperative(split, source) || is_cooperative(split, operation->type)) {
        return cast_each_lane(split, operation->type, operation->operands.data[0]);
    }
    if (!has_lanes_to_cast(from) || !has_lanes_to_cast(to) ||
        spvb_lane_count(from) * from.bits != spvb_lane_count(to) * to.bits) {
        spvb_refuse_shapes(split);
    }
    spvb_append_lanes(split, &lanes, operation->operands.data[0]);
    return spvb_from_lanes(split, operation->type,
                           recast(split, lanes, from.scalar, to.scalar).items);
}

static spvb_id access_lane(spvb_split *split, const spvb_operation *operation)
{
    const uint32_t *operands = operation->operands.data;
    spvb_id vector = checked(split, operands[0], operation->type);
    spvb_id type = spvb_value_type(split->module, vector);

    if (!spvb_is_one_lane(split, type) && !spvb_is_wide(split, type)) {
        return split->current->result;
    }
    return operation->opcode == SpvOpVectorExtractDynamic
               ? spvb_lane_at(split, vector, operands[1])
               : spvb_with_lane_at(split, vector, checked(split, operands[1], type), operands[2]);
}

spvb_id spvb_split_cross_lane(spvb_split *split, const spvb_operation *operation)
{
    bool gives_vector = spvb_opcode_of(split->module, operation->type) == SpvOpTypeVector;

    switch (operation->opcode) {
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return gives_vector ? construct(split, operation) : SPVB_NO_ID;
    case SpvOpCompositeConstructReplicateEXT:
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        return spvb_is_one_lane(split, operation->type) ? operation->operands.data[0] : SPVB_NO_ID;
    case SpvOpVectorShuffle:
        return shuffle(split, operation);
    case SpvOpCompositeInsert:
        return insert(split, operation);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return access_lane(split, operation);
    case SpvOpBitcast:
        return bitcast(split, operation);
    default:
        return SPVB_NO_ID;
    }
}
