/* Structs, arrays and matrices as values: scalar replacement without variables.
 *
 * An insert becomes a construct of the parts, and an extract from a construct is that part. So a
 * struct that is only taken apart again leaves dead constructs, and each member is seen by itself.
 */
#include "optimize/code/rebuild.h"

enum {
    /* Each insert into a construct copies all of its parts, so wider ones stay inserts. */
    MOST_COPIED_PARTS = 256,
    /* How far back an extract looks through those. */
    MOST_INSERTS_PASSED = 4096,
};

static opt_value part_of_global(rebuilder *state, spvb_id whole, uint32_t index, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(state->module, whole);
    spvb_shape shape = spvb_shape_of(state->module, type);

    if (opcode == SpvOpUndef) {
        return spvb_opt_undefined(state->opt, type);
    }
    if (opcode != SpvOpConstantNull) {
        return spvb_constituent(state->module, whole, index);
    }
    return shape.kind && !shape.lanes
               ? spvb_scalar_constant(state->module, type, 0)
               : spvb_declare(state->module, SpvOpConstantNull, type, SPVB_NO_WORDS);
}

/* An extract from an extract becomes one with several indices. */
static opt_value emit_extract(rebuilder *state, opt_value whole, uint32_t index, spvb_id type)
{
    opt_node *node = opt_node_of(state->opt, whole);
    bool is_nested =
        node && node->opcode == SpvOpCompositeExtract && !(node->marks & OPT_DECORATED);
    uint32_t count = is_nested ? node->count : 1;
    uint32_t few[OPT_FEW_OPERANDS];
    uint32_t *operands = opt_room(state, few, count + 1);
    opt_expression extract = {SpvOpCompositeExtract, type, {operands, count + 1}, .value_mask = 1};

    memcpy(operands, is_nested ? node->operands : &whole, count * sizeof *operands);
    operands[count] = index;
    opt_value part = spvb_opt_recall(state, &extract);
    if (part) {
        return part;
    }
    part = node && node->opcode == SpvOpLoad ? spvb_opt_narrow(state, node, index) : 0;
    if (part) {
        spvb_opt_remember(state, &extract, part, node->block);
    } else {
        part = spvb_opt_number(state, &extract);
    }
    opt_node_of(state->opt, part)->whole = whole;
    opt_node_of(state->opt, part)->index = index;
    return part;
}

/* Passes the inserts into other parts. */
static opt_value skip_inserts(const optimizer *opt, opt_value whole, uint32_t index)
{
    for (uint32_t i = 0; i < MOST_INSERTS_PASSED; i++) {
        const opt_node *insert = opt_match(opt, whole, SpvOpCompositeInsert);
        if (!insert || insert->operands[2] == index) {
            break;
        }
        whole = opt_resolve(opt, insert->operands[1]);
    }
    return whole;
}

opt_value spvb_opt_extract(rebuilder *state, opt_value whole, uint32_t index)
{
    optimizer *opt = state->opt;
    spvb_id whole_type = opt_type_of(opt, whole);
    spvb_id type = spvb_part_type(state->module, whole_type, index);

    if (spvb_opcode_of(state->module, whole_type) == SpvOpTypeVector) {
        opt_value lane = spvb_opt_simplify_lane(state, &whole, &index);
        if (lane) {
            return lane;
        }
    }
    whole = skip_inserts(opt, whole, index);
    const opt_node *node = opt_node_of(opt, whole);
    opt_value part = node ? 0 : part_of_global(state, whole, index, type);
    if (node && node->opcode == SpvOpCompositeConstruct && index < node->count &&
        node->count == spvb_part_count(state->module, node->type)) {
        part = opt_resolve(opt, node->operands[index]);
    } else if (node && node->opcode == SpvOpCopyLogical) {
        part =
            spvb_opt_copy_logically(state, type, spvb_opt_extract(state, node->operands[0], index));
    } else if (node && node->opcode == SpvOpCompositeInsert && node->count == 3 &&
               node->operands[2] == index) {
        part = opt_resolve(opt, node->operands[0]);
    }
    return part ? part : emit_extract(state, whole, index, type);
}

/* The value that the parts were all taken from, in their order. Or 0. */
static opt_value common_whole(const optimizer *opt, spvb_id type, spvb_words parts)
{
    opt_value whole = 0;

    for (uint32_t i = 0; i < parts.count; i++) {
        const opt_node *part = opt_node_of(opt, parts.data[i]);
        if (!part || !part->whole || part->index != i || (whole && part->whole != whole)) {
            return 0;
        }
        whole = part->whole;
    }
    return whole && opt_type_of(opt, whole) == type ? opt_resolve(opt, whole) : 0;
}

/* In the first round most constructs are about to die, so no constant is declared for them. */
opt_value spvb_opt_construct(rebuilder *state, spvb_id type, spvb_words parts)
{
    optimizer *opt = state->opt;
    opt_expression construct = opt_pure(SpvOpCompositeConstruct, type, parts);
    bool is_undefined = parts.count > 0;
    bool is_constant = !state->round.is_first && opt_global_of(opt, type)->is_split;

    for (size_t i = 0; i < parts.count && (is_undefined || is_constant); i++) {
        is_undefined = is_undefined && opt_is_undefined(opt, parts.data[i]);
        is_constant = is_constant && opt_is_constant(opt, parts.data[i]);
    }
    if (is_undefined || is_constant) {
        return is_undefined ? spvb_opt_undefined(opt, type)
                            : spvb_declare(state->module, SpvOpConstantComposite, type, parts);
    }
    opt_value whole = common_whole(opt, type, parts);
    return whole ? whole : spvb_opt_append(state, spvb_opt_make(state, &construct))->self;
}

spvb_id spvb_opt_as_constant(rebuilder *state, opt_value value)
{
    const opt_node *node = opt_match(state->opt, value, SpvOpCompositeConstruct);
    uint32_t few[OPT_FEW_OPERANDS];

    if (!node || !opt_global_of(state->opt, node->type)->is_split) {
        return opt_is_constant(state->opt, value) ? value : SPVB_NO_ID;
    }
    uint32_t *parts = opt_room(state, few, node->count);
    for (uint32_t i = 0; i < node->count; i++) {
        parts[i] = spvb_opt_as_constant(state, node->operands[i]);
        if (!parts[i]) {
            return SPVB_NO_ID;
        }
    }
    return spvb_declare(state->module, SpvOpConstantComposite, node->type,
                        (spvb_words){parts, node->count});
}

static bool has_known_parts(const optimizer *opt, opt_value value)
{
    const opt_node *node = opt_node_of(opt, value);

    return !node || node->opcode == SpvOpCompositeConstruct || node->opcode == SpvOpCompositeInsert;
}

static bool is_copied_by_parts(const rebuilder *state, spvb_id type)
{
    return opt_global_of(state->opt, type)->is_split &&
           spvb_part_count(state->module, type) <= MOST_COPIED_PARTS;
}

opt_value spvb_opt_insert(rebuilder *state, opt_value whole, opt_value part, spvb_words indices)
{
    spvb_id type = opt_type_of(state->opt, whole);
    uint32_t index = indices.data[0];
    uint32_t few[OPT_FEW_OPERANDS];

    if (indices.count > 1) {
        part = spvb_opt_insert(state, spvb_opt_extract(state, whole, index), part,
                               (spvb_words){indices.data + 1, indices.count - 1});
    }
    if (opt_is_undefined(state->opt, part)) {
        return whole;
    }
    if (is_copied_by_parts(state, type) && has_known_parts(state->opt, whole)) {
        uint32_t count = spvb_part_count(state->module, type);
        uint32_t *parts = opt_room(state, few, count);
        for (uint32_t i = 0; i < count; i++) {
            parts[i] = i == index ? part : spvb_opt_extract(state, whole, i);
        }
        return spvb_opt_construct(state, type, (spvb_words){parts, count});
    }
    opt_expression insert = {SpvOpCompositeInsert, type, SPVB_WORDS(part, whole, index),
                             .value_mask = 3};
    opt_value simpler = spvb_opcode_of(state->module, type) == SpvOpTypeVector
                            ? spvb_opt_simplify_vector(state, &insert)
                            : 0;
    return simpler ? simpler : spvb_opt_number(state, &insert);
}

/* Before SPIR-V 1.4 there is no such instruction, and the copy is made part by part. */
opt_value spvb_opt_copy_logically(rebuilder *state, spvb_id type, opt_value value)
{
    const uint32_t version_1_4 = 0x10400;
    const opt_node *copy = opt_match(state->opt, value, SpvOpCopyLogical);
    uint32_t few[OPT_FEW_OPERANDS];

    value = copy && copy->type != type ? copy->operands[0] : value;
    if (opt_type_of(state->opt, value) == type) {
        return value;
    }
    if (state->module->version >= version_1_4 &&
        !(value < OPT_FIRST_NODE && is_copied_by_parts(state, type))) {
        opt_expression expression = opt_pure(SpvOpCopyLogical, type, (spvb_words){&value, 1});
        return spvb_opt_number(state, &expression);
    }
    uint32_t count = spvb_part_count(state->module, type);
    uint32_t *parts = opt_room(state, few, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = spvb_opt_copy_logically(state, spvb_part_type(state->module, type, i),
                                           spvb_opt_extract(state, value, i));
    }
    return spvb_opt_construct(state, type, (spvb_words){parts, count});
}

opt_value spvb_opt_select_parts(rebuilder *state, const opt_expression *select)
{
    const uint32_t *operands = select->operands.data;
    uint32_t few[OPT_FEW_OPERANDS];

    if (!is_copied_by_parts(state, select->type) ||
        (!has_known_parts(state->opt, operands[1]) && !has_known_parts(state->opt, operands[2]))) {
        return 0;
    }
    uint32_t count = spvb_part_count(state->module, select->type);
    uint32_t *parts = opt_room(state, few, count);
    for (uint32_t i = 0; i < count; i++) {
        opt_value arms[] = {operands[0], spvb_opt_extract(state, operands[1], i), 0};
        arms[2] = spvb_opt_extract(state, operands[2], i);
        opt_expression part = opt_pure(SpvOpSelect, spvb_part_type(state->module, select->type, i),
                                       (spvb_words){arms, 3});
        parts[i] = spvb_opt_compute(state, &part);
    }
    return spvb_opt_construct(state, select->type, (spvb_words){parts, count});
}
