/* Builds vectors from lanes by shuffles, and finds a lane at run time by compares and selects. */
#include "postprocess/split/lanes.h"

spvb_lane spvb_lane_of(const spvb_split *split, spvb_id vector, uint32_t index)
{
    if (!spvb_has_trait(split, vector, SPVB_IN_PIECES)) {
        return (spvb_lane){vector, index};
    }
    return (spvb_lane){spvb_lookup(split->module, vector)->operands[index / SPVB_PIECE_LANES],
                       index % SPVB_PIECE_LANES};
}

void spvb_append_lanes(spvb_split *split, spvb_lane_array *lanes, spvb_id vector)
{
    uint32_t width = spvb_lane_count(spvb_shape_of_value(split, vector));

    for (uint32_t i = 0; i < width; i++) {
        SPVB_PUSH(&split->pass->scratch, lanes, spvb_lane_of(split, vector, i));
    }
}

static bool stays_vector(const spvb_split *split, spvb_id value)
{
    spvb_id type = spvb_value_type(split->module, value);

    return spvb_opcode_of(split->module, type) == SpvOpTypeVector &&
           !spvb_has_trait(split, type, SPVB_REPLACED);
}

/* SPVB_NO_ID unless the lanes come from one or two vectors. */
static spvb_id shuffle(spvb_split *split, spvb_id type, const spvb_lane *lanes, uint32_t count)
{
    spvb_id *operands = SPVB_SPLIT_NEW(split, spvb_id, count + 2);
    spvb_id first = lanes[0].vector;
    spvb_id second = first;
    uint32_t first_width = spvb_shape_of_value(split, first).lanes;
    bool is_first_itself = spvb_value_type(split->module, first) == type;

    for (uint32_t i = 0; i < count; i++) {
        spvb_id source = lanes[i].vector;
        second = second == first ? source : second;
        if ((source != first && source != second) || !stays_vector(split, source)) {
            return SPVB_NO_ID;
        }
        operands[i + 2] = lanes[i].index + (source == first ? 0 : first_width);
        is_first_itself &= operands[i + 2] == i;
    }
    operands[0] = first;
    operands[1] = second;
    return is_first_itself ? first
                           : spvb_helper_code(split, SpvOpVectorShuffle, type,
                                              (spvb_words){operands, count + 2});
}

static spvb_id piece_from_lanes(spvb_split *split, spvb_id type, const spvb_lane *lanes)
{
    uint32_t count = spvb_lane_count(spvb_shape_of(split->module, type));
    spvb_id piece = count > 1 ? shuffle(split, type, lanes, count) : SPVB_NO_ID;

    if (piece) {
        return piece;
    }
    spvb_id *scalars = SPVB_SPLIT_NEW(split, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        scalars[i] = spvb_extract_part(split, lanes[i].vector, lanes[i].index);
    }
    return spvb_from_parts(split, type, scalars);
}

spvb_id spvb_from_lanes(spvb_split *split, spvb_id type, const spvb_lane *lanes)
{
    uint32_t count = spvb_piece_count(split, type);
    spvb_id *pieces = SPVB_SPLIT_NEW(split, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        pieces[i] =
            piece_from_lanes(split, spvb_piece_type(split, type, i), &lanes[i * SPVB_PIECE_LANES]);
    }
    return spvb_from_pieces(split, type, pieces);
}

/* The index in at least 32 bits, since a narrower type may not hold every lane's number. */
static spvb_id widened(spvb_split *split, spvb_id index)
{
    spvb_shape shape = spvb_shape_of_value(split, index);

    if (!(shape.kind & SPVB_INTEGER) || shape.lanes > 1) {
        spvb_refuse_shapes(split);
    }
    if (shape.bits >= 32) {
        return index;
    }
    spvb_id word = spvb_word_type(split->module);
    return spvb_helper_code(split, SpvOpUConvert, word, SPVB_WORDS(index));
}

/* `index` against the numbers `first`, `first + step`, ..., one for each lane of a piece. */
static spvb_id compare(spvb_split *split, SpvOp opcode, spvb_id index, uint32_t width,
                       uint32_t first, uint32_t step)
{
    spvb_id scalar = spvb_shape_of_value(split, index).scalar;
    spvb_id type = spvb_lanes_type(split, scalar, width);
    spvb_id numbers[SPVB_PIECE_LANES] = {0};

    for (uint32_t i = 0; i < width; i++) {
        numbers[i] = spvb_scalar_constant(split->module, scalar, first + i * step);
    }
    spvb_id left = spvb_splat_piece(split, type, index);
    spvb_id right = spvb_from_parts(split, type, numbers);
    return spvb_helper_code(split, opcode, spvb_mask_type(split, width), SPVB_WORDS(left, right));
}

/* Selects the full piece that holds the index, and extracts lane `index & 3` of that. Then one more
 * select for each lane of the last, shorter piece. */
spvb_id spvb_lane_at(spvb_split *split, spvb_id vector, spvb_id index)
{
    spvb_shape shape = spvb_shape_of_value(split, vector);
    uint32_t full_lanes = shape.lanes - shape.lanes % SPVB_PIECE_LANES;
    uint64_t fixed = 0;

    if (spvb_lane_count(shape) == 1 ||
        (spvb_constant_bits(split->module, index, &fixed) && fixed < shape.lanes)) {
        return spvb_extract_part(split, vector, (uint32_t)fixed);
    }
    index = widened(split, index);
    spvb_id chosen = spvb_piece_of(split, vector, 0);
    for (uint32_t first = SPVB_PIECE_LANES; first < full_lanes; first += SPVB_PIECE_LANES) {
        spvb_id piece = spvb_piece_of(split, vector, first / SPVB_PIECE_LANES);
        spvb_id reached = compare(split, SpvOpUGreaterThanEqual, index, SPVB_PIECE_LANES, first, 0);
        chosen = spvb_piece_code(split, SpvOpSelect, spvb_value_type(split->module, piece),
                                 SPVB_WORDS(reached, piece, chosen));
    }
    spvb_id index_type = spvb_shape_of_value(split, index).scalar;
    spvb_id mask = spvb_scalar_constant(split->module, index_type, SPVB_PIECE_LANES - 1);
    spvb_id within = spvb_helper_code(split, SpvOpBitwiseAnd, index_type, SPVB_WORDS(index, mask));

    chosen =
        spvb_piece_code(split, SpvOpVectorExtractDynamic, shape.scalar, SPVB_WORDS(chosen, within));
    for (uint32_t i = full_lanes; i < shape.lanes; i++) {
        spvb_id lane = spvb_extract_part(split, vector, i);
        spvb_id is_meant = compare(split, SpvOpIEqual, index, 1, i, 0);
        chosen =
            spvb_piece_code(split, SpvOpSelect, shape.scalar, SPVB_WORDS(is_meant, lane, chosen));
    }
    return chosen;
}

spvb_id spvb_with_lane_at(spvb_split *split, spvb_id vector, spvb_id lane, spvb_id index)
{
    spvb_id whole_type = spvb_value_type(split->module, vector);
    uint32_t count = spvb_piece_count(split, whole_type);
    spvb_id *pieces = SPVB_SPLIT_NEW(split, spvb_id, count);

    if (spvb_is_one_lane(split, whole_type)) {
        return lane;
    }
    index = widened(split, index);
    for (uint32_t i = 0; i < count; i++) {
        spvb_id type = spvb_piece_type(split, whole_type, i);
        uint32_t width = spvb_lane_count(spvb_shape_of(split->module, type));
        spvb_id is_meant = compare(split, SpvOpIEqual, index, width, i * SPVB_PIECE_LANES, 1);
        spvb_id changed = spvb_splat_piece(split, type, lane);
        spvb_id kept = spvb_piece_of(split, vector, i);
        pieces[i] = spvb_piece_code(split, SpvOpSelect, type, SPVB_WORDS(is_meant, changed, kept));
    }
    return spvb_from_pieces(split, whole_type, pieces);
}
