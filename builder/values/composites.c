/* Putting values together and taking them apart. What is made of constants is a constant. */
#include "builder/values/values.h"

#include <spvb/values.h>

spvb_id *spvb_scratch_ids(spvb_module *module, spvb_short_list *list, size_t count)
{
    if (count >= SPVB_LIMIT_INSTRUCTION_WORDS) {
        spvb_fail(module, SPVB_ERROR_LIMIT, "%zu parts are more than an instruction holds", count);
    }
    if (spvb_failed(module)) {
        return NULL;
    }
    return count <= SPVB_COUNT_OF(list->ids) ? list->ids : SPVB_NEW(&module->arena, spvb_id, count);
}

static spvb_shape value_shape(const spvb_module *module, spvb_id value)
{
    return spvb_shape_of(module, spvb_value_type(module, value));
}

/* Unlike OpCompositeConstruct, a constant vector takes nothing but scalars. */
static spvb_words as_lanes(spvb_module *module, spvb_words parts, uint32_t lane_count,
                           spvb_short_list *list)
{
    spvb_id *lanes = spvb_scratch_ids(module, list, lane_count);
    size_t count = 0;

    for (size_t i = 0; lanes && i < parts.count; i++) {
        uint32_t width = value_shape(module, parts.data[i]).lanes;
        if (!width) {
            lanes[count++] = parts.data[i];
        }
        for (uint32_t lane = 0; lane < width; lane++) {
            lanes[count++] = spvb_part_of(module, parts.data[i], lane);
        }
    }
    return (spvb_words){lanes, count};
}

spvb_id spvb_compose(spvb_module *module, spvb_id type, spvb_words parts)
{
    spvb_known known = spvb_when_all_known(module, parts);
    spvb_short_list list;

    if (parts.count == 1 && spvb_value_type(module, parts.data[0]) == type) {
        return parts.data[0];
    }
    if (known == SPVB_KNOWN_WHEN_RUN) {
        return spvb_try_code(module, SpvOpCompositeConstruct, type, parts);
    }
    if (spvb_opcode_of(module, type) == SpvOpTypeVector) {
        parts = as_lanes(module, parts, spvb_part_count(module, type), &list);
    }
    return spvb_declare(
        module, known == SPVB_KNOWN_NOW ? SpvOpConstantComposite : SpvOpSpecConstantComposite, type,
        parts);
}

spvb_id spvb_splat(spvb_module *module, spvb_id type, spvb_id scalar)
{
    spvb_short_list list;

    if (!scalar || spvb_value_type(module, scalar) == type) {
        return scalar;
    }
    uint32_t count = spvb_is_cooperative(module, type) ? 1 : spvb_part_count(module, type);
    spvb_id *parts = spvb_scratch_ids(module, &list, count);
    if (!parts) {
        return SPVB_NO_ID;
    }
    spvb_id part = spvb_splat(module, spvb_part_type(module, type, 0), scalar);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = part;
    }
    return spvb_compose(module, type, (spvb_words){parts, count});
}

spvb_id spvb_part_of(spvb_module *module, spvb_id whole, uint32_t index)
{
    const spvb_instruction *definition = spvb_lookup(module, whole);
    spvb_id type = spvb_part_type(module, definition->type, index);
    spvb_id listed = spvb_constituent(module, whole, index);

    if (listed) {
        return listed;
    }
    switch (definition->opcode) {
    case SpvOpConstantNull:
        return spvb_is_scalar_shape(spvb_shape_of(module, type))
                   ? spvb_scalar_constant(module, type, 0)
                   : spvb_declare(module, SpvOpConstantNull, type, SPVB_NO_WORDS);
    case SpvOpSpecConstantOp:
        return spvb_declare(module, SpvOpSpecConstantOp, type,
                            SPVB_WORDS(SpvOpCompositeExtract, whole, index));
    default:
        break;
    }
    return spvb_try_code(module, SpvOpCompositeExtract, type, SPVB_WORDS(whole, index));
}

/* Checks one of spvb_construct's parts, and returns how many of the type's parts it fills. */
static uint32_t check_part(spvb_module *module, spvb_id type, uint32_t index, spvb_id *part)
{
    spvb_id wanted = spvb_part_type(module, type, index);
    spvb_id actual = spvb_check_value(module, "parts", part);

    /* A part past a struct's last member has no type to match. The caller reports the wrong
     * count. */
    if (actual == wanted || !wanted) {
        return 1;
    }
    spvb_shape shape = spvb_shape_of(module, actual);
    if (spvb_opcode_of(module, type) == SpvOpTypeVector && !shape.columns &&
        shape.scalar == wanted) {
        return shape.lanes;
    }
    return spvb_fail_type(module, spvb_item_name("parts", index).text, actual,
                          spvb_type_name(module, wanted).text);
}

/* Checks `parts`, and overwrites them. */
static spvb_id matrix_of_scalars(spvb_module *module, spvb_id type, spvb_id *parts, size_t count)
{
    spvb_shape shape = spvb_shape_of(module, type);
    spvb_id column = spvb_part_type(module, type, 0);

    if (count != (uint64_t)shape.lanes * shape.columns) {
        return spvb_fail(module, SPVB_ERROR_TYPE, "`parts` are %zu scalars, but %s has %u times %u",
                         count, spvb_type_name(module, type).text, shape.columns, shape.lanes);
    }
    for (size_t i = 0; i < count; i++) {
        spvb_id actual = spvb_check_value(module, "parts", &parts[i]);
        if (actual != shape.scalar) {
            return spvb_fail_type(module, spvb_item_name("parts", i).text, actual,
                                  spvb_type_name(module, shape.scalar).text);
        }
    }
    for (size_t i = 0; i < shape.columns; i++) {
        parts[i] = spvb_compose(module, column, (spvb_words){parts + i * shape.lanes, shape.lanes});
    }
    return spvb_compose(module, type, (spvb_words){parts, shape.columns});
}

spvb_id spvb_construct(spvb_module *module, spvb_id type, const spvb_id *parts, size_t count)
{
    spvb_short_list list = {{0}};
    size_t filled = 0;

    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "type", type) ||
        !spvb_check_list(module, "parts", parts, count)) {
        return SPVB_NO_ID;
    }
    uint32_t wanted = spvb_part_count(module, type);
    if (!wanted && spvb_opcode_of(module, type) != SpvOpTypeStruct) {
        return spvb_fail_type(module, "type", type,
                              "a vector, a matrix, a struct or an array of a fixed length");
    }
    spvb_id *checked = spvb_scratch_ids(module, &list, count);
    if (!checked) {
        return SPVB_NO_ID;
    }
    for (size_t i = 0; i < count; i++) {
        checked[i] = parts[i];
    }
    if (count && spvb_opcode_of(module, type) == SpvOpTypeMatrix &&
        spvb_type_of(module, parts[0]) == spvb_shape_of(module, type).scalar) {
        return matrix_of_scalars(module, type, checked, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        filled += check_part(module, type, i, &checked[i]);
    }
    if (filled != wanted) {
        spvb_fail(module, SPVB_ERROR_TYPE, "`parts` fill %zu of the %u parts of %s", filled, wanted,
                  spvb_type_name(module, type).text);
    }
    return spvb_failed(module) ? SPVB_NO_ID
                               : spvb_compose(module, type, (spvb_words){checked, count});
}

/* Returns the type of `whole`. */
static spvb_id check_index(spvb_module *module, spvb_id *whole, uint32_t index)
{
    spvb_id type = spvb_check_value(module, "whole", whole);

    return type && spvb_check_part(module, "whole", type, index) ? type : SPVB_NO_ID;
}

spvb_id spvb_extract(spvb_module *module, spvb_id whole, uint32_t index)
{
    return spvb_enter(module, __func__) && check_index(module, &whole, index)
               ? spvb_part_of(module, whole, index)
               : SPVB_NO_ID;
}

spvb_id spvb_insert(spvb_module *module, spvb_id whole, uint32_t index, spvb_id part)
{
    spvb_short_list list;
    spvb_id type = spvb_enter(module, __func__) ? check_index(module, &whole, index) : SPVB_NO_ID;

    if (!type || !spvb_check_value_of(module, "part", &part, spvb_part_type(module, type, index))) {
        return SPVB_NO_ID;
    }
    uint32_t count = spvb_part_count(module, type);
    /* In a function, a long constant is not written out again for each part that changes. */
    bool is_cheap = count <= SPVB_COUNT_OF(list.ids) || !module->cursor;
    if (!count || !is_cheap || !spvb_is_constant_expression(module, SPVB_WORDS(whole, part))) {
        return spvb_try_code(module, SpvOpCompositeInsert, type, SPVB_WORDS(part, whole, index));
    }
    spvb_id *parts = spvb_scratch_ids(module, &list, count);
    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] = i == index ? part : spvb_part_of(module, whole, i);
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

spvb_id spvb_lanes_of(spvb_module *module, spvb_id vector, spvb_words lanes)
{
    spvb_shape shape = value_shape(module, vector);
    spvb_short_list list;
    spvb_id type = spvb_shape_type(
        module, (spvb_shape){.scalar = shape.scalar, .lanes = (uint32_t)lanes.count});

    if (!shape.lanes) {
        return spvb_splat(module, type, vector);
    }
    if (spvb_when_known(module, vector) == SPVB_KNOWN_WHEN_RUN) {
        const spvb_part parts[] = {{SPVB_WORDS(vector, vector).data, 2, NULL},
                                   {lanes.data, lanes.count, NULL}};
        return spvb_try_code(module, SpvOpVectorShuffle, type, spvb_pack(module, parts, 2));
    }
    spvb_id *parts = spvb_scratch_ids(module, &list, lanes.count);
    for (size_t i = 0; parts && i < lanes.count; i++) {
        parts[i] = spvb_part_of(module, vector, lanes.data[i]);
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, lanes.count}) : SPVB_NO_ID;
}

spvb_id spvb_shuffle(spvb_module *module, spvb_id vector, const uint32_t *lanes, size_t count)
{
    if (!spvb_enter(module, __func__) || !spvb_check_value(module, "vector", &vector) ||
        !spvb_check_list(module, "lanes", lanes, count)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_value_type(module, vector);
    spvb_shape shape = spvb_shape_of(module, type);
    uint32_t width = shape.lanes ? shape.lanes : 1;
    bool is_identity = count == width;

    if (!shape.kind || shape.columns) {
        return spvb_fail_type(module, "vector", type, "a vector or a scalar");
    }
    if (!count) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`lanes` is empty");
    }
    for (size_t i = 0; i < count; i++) {
        if (lanes[i] >= width) {
            return spvb_fail(module, SPVB_ERROR_USAGE,
                             "`lanes[%zu]` is %u, but %s has no such lane", i, lanes[i],
                             spvb_type_name(module, type).text);
        }
        is_identity &= lanes[i] == i;
    }
    if (count == 1 && shape.lanes) {
        return spvb_part_of(module, vector, lanes[0]);
    }
    return is_identity ? vector : spvb_lanes_of(module, vector, (spvb_words){lanes, count});
}
