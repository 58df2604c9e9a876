/* Extracts and constructs that fold as they are emitted: an extract of a construct is its operand,
 * and a construct of all extracts of one value is that value. */
#include "postprocess/split/pieces.h"

/* Sets a piece's index apart from a part's, in the keys of `extracted`. */
static const uint32_t piece_bit = UINT32_C(1) << 31;

bool spvb_is_one_lane(const spvb_split *split, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(split->module, type);

    if (opcode == SpvOpTypeVector) {
        return spvb_has_trait(split, type, SPVB_REPLACED) &&
               !spvb_has_trait(split, type, SPVB_SPLIT);
    }
    return opcode == SpvOpTypeBool || opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat;
}

spvb_id spvb_lanes_type(spvb_split *split, spvb_id scalar, uint32_t lanes)
{
    return spvb_shape_type(split->module,
                           (spvb_shape){.scalar = scalar, .lanes = lanes > 1 ? lanes : 0});
}

spvb_id spvb_mask_type(spvb_split *split, uint32_t lanes)
{
    spvb_id scalar = spvb_bool_type(split->module);

    return spvb_lanes_type(split, scalar, lanes);
}

static void check_growth(const spvb_split *split)
{
    uint64_t input = split->pass->input_words;
    uint64_t most = SPVB_LIMIT_SPLIT_WORDS + SPVB_LIMIT_SPLIT_GROWTH * input;

    if (split->module->free_slot - input > most) {
        spvb_fail(split->module, SPVB_ERROR_LIMIT,
                  "the code grows past the limit of %u MiB for a module of this size",
                  (unsigned)(most * sizeof(uint32_t) >> 20));
    }
}

spvb_id spvb_helper_code(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands)
{
    check_growth(split);
    if (!split->is_constant) {
        return spvb_code(split->module, opcode, type, operands);
    }
    const uint32_t first = opcode;
    const spvb_part parts[] = {{&first, 1, NULL}, {operands.data, operands.count, NULL}};
    return spvb_code(split->module, SpvOpSpecConstantOp, type, spvb_pack(split->module, parts, 2));
}

spvb_id spvb_piece_code(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_id result = spvb_helper_code(split, opcode, type, operands);

    if (split->current->result) {
        spvb_copy_decorations(split->module, split->current->result, result);
    }
    return result;
}

static spvb_id find_cached(const spvb_split *split, spvb_id value, uint32_t index)
{
    spvb_id known = spvb_map_get(&split->extracted, spvb_key_pair(value, index));

    return known >= split->first_usable_id ? known : SPVB_NO_ID;
}

static spvb_id cache(spvb_split *split, spvb_id value, uint32_t index, spvb_id known)
{
    spvb_map_set(&split->pass->scratch, &split->extracted, spvb_key_pair(value, index), known);
    return known;
}

static bool is_same_type(const spvb_split *split, spvb_id first, spvb_id second)
{
    return first == second || (spvb_is_one_lane(split, first) && spvb_is_one_lane(split, second));
}

/* The part, if the value's definition states it. */
static spvb_id known_part(spvb_split *split, const spvb_instruction *whole, uint32_t index)
{
    spvb_module *module = split->module;
    spvb_id type = spvb_part_type(module, whole->type, index);

    switch (whole->opcode) {
    case SpvOpConstantNull:
    case SpvOpUndef:
        return spvb_declare(module, whole->opcode, type, SPVB_NO_WORDS);
    case SpvOpCompositeConstructReplicateEXT:
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        return spvb_resolve(module, whole->operands[0]);
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        if (whole->count == spvb_part_count(module, whole->type)) {
            spvb_id part = spvb_resolve(module, whole->operands[index]);
            return is_same_type(split, spvb_value_type(module, part), type) ? part : SPVB_NO_ID;
        }
        return SPVB_NO_ID;
    default:
        return SPVB_NO_ID;
    }
}

spvb_id spvb_extract_part(spvb_split *split, spvb_id value, uint32_t index)
{
    const spvb_instruction *whole = spvb_lookup(split->module, value);
    spvb_id type = spvb_part_type(split->module, whole->type, index);
    uint32_t count = spvb_part_count(split->module, whole->type);

    if (spvb_is_one_lane(split, whole->type)) {
        return value;
    }
    if (!type || (count && index >= count)) {
        spvb_refuse_shapes(split);
    }
    if (spvb_has_trait(split, value, SPVB_IN_PIECES)) {
        return spvb_extract_part(split, whole->operands[index / SPVB_PIECE_LANES],
                                 index % SPVB_PIECE_LANES);
    }
    spvb_id part = known_part(split, whole, index);
    if (part) {
        spvb_add_traits(split, value, SPVB_REMOVABLE);
        return part;
    }
    part = find_cached(split, value, index);
    if (part) {
        return part;
    }
    part = spvb_helper_code(split, SpvOpCompositeExtract, type, SPVB_WORDS(value, index));
    return cache(split, value, index, part);
}

static bool is_extract_of(const spvb_instruction *part, spvb_id whole, size_t index)
{
    return part->opcode == SpvOpCompositeExtract && part->count == 2 &&
           part->operands[0] == whole && part->operands[1] == index;
}

static spvb_id construct(spvb_split *split, spvb_id type, spvb_words parts)
{
    SpvOp opcode = split->is_constant ? SpvOpSpecConstantComposite : SpvOpCompositeConstruct;

    return spvb_code(split->module, opcode, type, parts);
}

spvb_id spvb_from_parts(spvb_split *split, spvb_id type, const spvb_id *parts)
{
    if (spvb_is_one_lane(split, type)) {
        return parts[0];
    }
    spvb_module *module = split->module;
    spvb_words words = {parts, spvb_part_count(module, type)};
    spvb_id source = spvb_lookup(module, parts[0])->operands[0];
    bool is_fixed = true;
    bool rebuilds_source = true;

    check_growth(split);
    for (size_t i = 0; i < words.count; i++) {
        const spvb_instruction *part = spvb_lookup(module, parts[i]);
        is_fixed &= spvb_when_known(module, parts[i]) == SPVB_KNOWN_NOW;
        rebuilds_source &= is_extract_of(part, source, i);
    }
    if (rebuilds_source && spvb_value_type(module, source) == type) {
        return source;
    }
    return is_fixed ? spvb_declare(module, SpvOpConstantComposite, type, words)
                    : construct(split, type, words);
}

spvb_id spvb_splat_piece(spvb_split *split, spvb_id type, spvb_id scalar)
{
    if (spvb_is_one_lane(split, type)) {
        return scalar;
    }
    /* A scalar has no parts, so the cache can hold its splats, with the type for an index. */
    spvb_id vector = find_cached(split, scalar, type);
    if (vector) {
        return vector;
    }
    uint32_t count = spvb_part_count(split->module, type);
    spvb_id *parts = SPVB_SPLIT_NEW(split, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = scalar;
    }
    return cache(split, scalar, type, spvb_from_parts(split, type, parts));
}

spvb_id spvb_transposed(spvb_split *split, spvb_id type, spvb_id value)
{
    spvb_id line_type = spvb_part_type(split->module, type, 0);
    uint32_t count = spvb_part_count(split->module, type);
    uint32_t width = spvb_lane_count(spvb_shape_of(split->module, line_type));
    spvb_id *lines = SPVB_SPLIT_NEW(split, spvb_id, count);
    spvb_id *elements = SPVB_SPLIT_NEW(split, spvb_id, width);

    for (uint32_t line = 0; line < count; line++) {
        for (uint32_t i = 0; i < width; i++) {
            elements[i] = spvb_extract_part(split, spvb_extract_part(split, value, i), line);
        }
        lines[line] = spvb_from_parts(split, line_type, elements);
    }
    return spvb_from_parts(split, type, lines);
}

bool spvb_is_wide(const spvb_split *split, spvb_id type)
{
    return spvb_has_trait(split, type, SPVB_SPLIT) &&
           spvb_opcode_of(split->module, type) == SpvOpTypeVector;
}

uint32_t spvb_piece_count(const spvb_split *split, spvb_id type)
{
    uint32_t parts = spvb_part_count(split->module, type);

    if (spvb_is_wide(split, type)) {
        return (parts + SPVB_PIECE_LANES - 1) / SPVB_PIECE_LANES;
    }
    return spvb_has_trait(split, type, SPVB_SPLIT) ? parts : 1;
}

spvb_id spvb_piece_type(spvb_split *split, spvb_id type, uint32_t index)
{
    spvb_id part = spvb_part_type(split->module, type, index);

    if (spvb_is_wide(split, type)) {
        uint32_t rest = spvb_part_count(split->module, type) - index * SPVB_PIECE_LANES;
        return spvb_lanes_type(split, part, rest < SPVB_PIECE_LANES ? rest : SPVB_PIECE_LANES);
    }
    return spvb_has_trait(split, type, SPVB_SPLIT) ? part : type;
}

spvb_id spvb_piece_of(spvb_split *split, spvb_id value, uint32_t index)
{
    const spvb_instruction *whole = spvb_lookup(split->module, value);

    if (!spvb_is_wide(split, whole->type)) {
        return spvb_has_trait(split, whole->type, SPVB_SPLIT)
                   ? spvb_extract_part(split, value, index)
                   : value;
    }
    if (spvb_has_trait(split, value, SPVB_IN_PIECES)) {
        return whole->operands[index];
    }
    spvb_id piece = find_cached(split, value, index | piece_bit);
    if (piece) {
        return piece;
    }
    spvb_id type = spvb_piece_type(split, whole->type, index);
    uint32_t width = spvb_lane_count(spvb_shape_of(split->module, type));
    spvb_id lanes[SPVB_PIECE_LANES] = {0};
    for (uint32_t i = 0; i < width; i++) {
        lanes[i] = spvb_extract_part(split, value, index * SPVB_PIECE_LANES + i);
    }
    return cache(split, value, index | piece_bit, spvb_from_parts(split, type, lanes));
}

spvb_id spvb_from_pieces(spvb_split *split, spvb_id type, const spvb_id *pieces)
{
    if (!spvb_is_wide(split, type)) {
        return spvb_has_trait(split, type, SPVB_SPLIT) ? spvb_from_parts(split, type, pieces)
                                                       : pieces[0];
    }
    spvb_id whole = construct(split, type, (spvb_words){pieces, spvb_piece_count(split, type)});

    spvb_add_traits(split, whole, SPVB_IN_PIECES);
    SPVB_PUSH(&split->pass->scratch, &split->in_pieces, whole);
    return whole;
}

static void flatten(spvb_split *split, spvb_instruction *whole)
{
    spvb_module *module = split->module;
    uint32_t count = spvb_part_count(module, whole->type);
    spvb_id *lanes = SPVB_SPLIT_NEW(split, spvb_id, count);

    split->current = whole;
    split->is_constant = whole->opcode == SpvOpSpecConstantComposite;
    split->first_usable_id = module->definitions.count;
    spvb_work_on(module, whole);
    for (uint32_t i = 0; i < count; i++) {
        lanes[i] = spvb_extract_part(split, whole->result, i);
    }
    spvb_rewrite(module, whole, whole->opcode, whole->type, (spvb_words){lanes, count});
}

void spvb_flatten_pieces(spvb_split *split, const uint32_t *use_counts)
{
    for (uint32_t i = 0; i < split->in_pieces.count; i++) {
        if (use_counts[split->in_pieces.items[i]]) {
            flatten(split, spvb_lookup(split->module, split->in_pieces.items[i]));
        }
    }
}
