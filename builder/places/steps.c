/* From a place to a part of it. None of this emits code. */
#include "builder/flow/functions.h"
#include "builder/places/places.h"
#include "builder/values/values.h"

#include <string.h>

bool spvb_is_unwrapped(const spvb_module *module, spvb_id type, spvb_id stored)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix) &&
           spvb_part_count(module, type) == 1 && spvb_opcode_of(module, stored) != opcode;
}

static spvb_step step_from(const spvb_step *parent, spvb_step_kind kind, uint32_t operand)
{
    return (spvb_step){.parent = parent,
                       .base = parent->kind == SPVB_ROOT_POINTER ? parent : parent->base,
                       .kind = kind,
                       .operand = operand,
                       .storage = parent->storage,
                       .function = parent->function};
}

spvb_step spvb_step_to_part(const spvb_module *module, const spvb_step *whole, uint32_t index)
{
    spvb_step step = step_from(whole, SPVB_STEP_PART, index);

    step.stored = spvb_is_unwrapped(module, whole->type, whole->stored)
                      ? whole->stored
                      : spvb_part_type(module, whole->stored, index);
    step.type =
        spvb_is_in_memory(whole) ? spvb_given_member(module, whole->type, index).type : step.stored;
    return step;
}

static bool is_scalar(const spvb_module *module, const spvb_step *step)
{
    return spvb_is_scalar_shape(spvb_shape_of(module, step->type));
}

static spvb_place add_part(spvb_module *module, const spvb_step *whole, uint32_t index)
{
    if (whole->kind == SPVB_STEP_SWIZZLE) {
        index = whole->lanes[index];
        whole = whole->parent;
    }
    return spvb_add_step(
        module, is_scalar(module, whole) ? *whole : spvb_step_to_part(module, whole, index));
}

static spvb_place add_checked_part(spvb_module *module, const spvb_step *whole, uint32_t index)
{
    return spvb_check_part(module, "place", whole->type, index) ? add_part(module, whole, index)
                                                                : SPVB_NO_PLACE;
}

spvb_place spvb_field(spvb_module *module, spvb_place place, uint32_t index)
{
    const spvb_step *whole = spvb_enter_place(module, __func__, "place", place);

    return whole ? add_checked_part(module, whole, index) : SPVB_NO_PLACE;
}

/* A swizzle's lane numbers as a constant vector, so that v.zx[i] can become v[uint2(2, 0)[i]]. */
static spvb_id lane_table(spvb_module *module, const spvb_step *swizzle)
{
    spvb_short_list list;
    spvb_id *lanes = spvb_scratch_ids(module, &list, swizzle->operand);

    if (!lanes) {
        return SPVB_NO_ID;
    }
    for (uint32_t i = 0; i < swizzle->operand; i++) {
        lanes[i] = spvb_word_constant(module, swizzle->lanes[i]);
    }
    spvb_shape shape = {.scalar = spvb_value_type(module, lanes[0]), .lanes = swizzle->operand};
    return spvb_declare(module, SpvOpConstantComposite, spvb_shape_type(module, shape),
                        (spvb_words){lanes, swizzle->operand});
}

static spvb_place add_index(spvb_module *module, const spvb_step *whole, spvb_id index)
{
    const spvb_step *parent = whole->kind == SPVB_STEP_SWIZZLE ? whole->parent : whole;

    /* With only one part, the index can only be 0. */
    if (is_scalar(module, parent) || spvb_part_count(module, parent->type) == 1) {
        return add_part(module, whole, 0);
    }
    spvb_step step = spvb_step_to_part(module, parent, 0);
    step.kind = SPVB_STEP_INDEX;
    step.operand = index;
    step.lane_table = whole == parent ? SPVB_NO_ID : lane_table(module, whole);
    if (!step.base && spvb_opcode_of(module, parent->type) != SpvOpTypeVector) {
        step.base = parent;
    }
    return spvb_add_step(module, step);
}

/* A folded index may be, as in `if (i > 0) a[i - 1]` where i is 0. */
static bool is_out_of_range(const spvb_module *module, const spvb_step *whole, uint64_t index)
{
    uint32_t count = spvb_part_count(module, whole->type);

    return index > INT32_MAX || (count && index >= count);
}

spvb_place spvb_index(spvb_module *module, spvb_place place, spvb_id index)
{
    const spvb_step *whole = spvb_enter_place(module, __func__, "place", place);
    spvb_id type = whole ? spvb_check_value(module, "index", &index) : SPVB_NO_ID;
    uint64_t literal = 0;

    if (!type) {
        return SPVB_NO_PLACE;
    }
    if (spvb_opcode_of(module, type) != SpvOpTypeInt) {
        spvb_fail_type(module, "index", type, "an integer");
    } else if (spvb_opcode_of(module, whole->type) == SpvOpTypeStruct ||
               !spvb_part_type(module, whole->type, 0)) {
        spvb_fail_type(module, "place", whole->type, "an array, a matrix or a vector");
    } else if (!spvb_constant_bits(module, index, &literal) ||
               (is_out_of_range(module, whole, literal) && spvb_may_be_skipped(module))) {
        return add_index(module, whole, index);
    } else if (literal > INT32_MAX) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`index` is %lld, which is out of range",
                  (long long)literal);
    } else {
        return add_checked_part(module, whole, (uint32_t)literal);
    }
    return SPVB_NO_PLACE;
}

/* Parses a swizzle such as "xzy" or "s0f7" into lane numbers. NULL after an error. */
static uint32_t *parse_lanes(spvb_module *module, const char *text, spvb_id type, uint32_t *count)
{
    const char *letters = text + (text[0] == 's');
    const char *alphabet = strchr("rgba", text[0]) ? "rgba" : "xyzw";
    size_t length = strlen(letters);
    uint32_t width = spvb_shape_of(module, type).lanes;

    alphabet = letters == text ? alphabet : "0123456789abcdef";
    if (!length || strspn(letters, alphabet) != length) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`lanes`, \"%.40s\", is not a swizzle", text);
        return NULL;
    }
    uint32_t *lanes = spvb_check_list(module, "lanes", letters, length)
                          ? SPVB_NEW(&module->arena, uint32_t, length)
                          : NULL;
    for (size_t i = 0; lanes && i < length; i++) {
        lanes[i] = (uint32_t)(strchr(alphabet, letters[i]) - alphabet);
        if (lanes[i] && lanes[i] >= width) {
            spvb_fail(module, SPVB_ERROR_USAGE, "`lanes` has '%c', but %s has no such lane",
                      letters[i], spvb_type_name(module, type).text);
            return NULL;
        }
    }
    *count = (uint32_t)length;
    return lanes;
}

static spvb_place add_swizzle(spvb_module *module, const spvb_step *whole, uint32_t *lanes,
                              uint32_t count)
{
    if (whole->kind == SPVB_STEP_SWIZZLE) {
        for (uint32_t i = 0; i < count; i++) {
            lanes[i] = whole->lanes[lanes[i]];
        }
        whole = whole->parent;
    }
    spvb_shape shape = spvb_shape_of(module, whole->type);
    spvb_step step = step_from(whole, SPVB_STEP_SWIZZLE, count);

    shape.lanes = count;
    step.lanes = lanes;
    step.type = spvb_shape_type(module, shape);
    step.stored = step.type;
    return spvb_add_step(module, step);
}

spvb_place spvb_swizzle(spvb_module *module, spvb_place place, const char *lanes)
{
    const spvb_step *whole = spvb_enter_place(module, __func__, "place", place);
    uint32_t count = 0;

    if (!whole || !spvb_check_list(module, "lanes", lanes, 1)) {
        return SPVB_NO_PLACE;
    }
    spvb_shape shape = spvb_shape_of(module, whole->type);
    if (!shape.kind || shape.columns) {
        spvb_fail_type(module, "place", whole->type, "a vector or a scalar");
        return SPVB_NO_PLACE;
    }
    uint32_t *numbers = parse_lanes(module, lanes, whole->type, &count);
    if (!numbers) {
        return SPVB_NO_PLACE;
    }
    return count == 1 ? add_part(module, whole, numbers[0])
                      : add_swizzle(module, whole, numbers, count);
}

/* A cube's faces count as its layers. */
static uint32_t texel_coordinate_lanes(spvb_image_fields image)
{
    switch (image.dimension) {
    case SpvDim1D:
    case SpvDimBuffer:
        return 1U + image.is_arrayed;
    case SpvDim3D:
    case SpvDimCube:
        return 3;
    default:
        return 2U + image.is_arrayed;
    }
}

static bool check_integers(spvb_module *module, const char *parameter, spvb_id *value,
                           uint32_t lanes)
{
    static const char wanted[][24] = {"an integer", "a vector of 2 integers",
                                      "a vector of 3 integers"};
    spvb_id type = spvb_check_value(module, parameter, value);
    spvb_shape shape = spvb_shape_of(module, type);

    return ((shape.kind & SPVB_INTEGER) && !shape.columns &&
            (shape.lanes ? shape.lanes : 1) == lanes) ||
           spvb_fail_type(module, parameter, type, wanted[lanes - 1]);
}

static bool check_atomic_image(spvb_module *module, const spvb_step *step, spvb_image_fields image)
{
    bool has_one_channel =
        image.format == SpvImageFormatR32i || image.format == SpvImageFormatR32ui ||
        image.format == SpvImageFormatR32f || image.format == SpvImageFormatR64i ||
        image.format == SpvImageFormatR64ui;

    if (!spvb_is_in_memory(step) || !image.is_storage || image.dimension == SpvDimSubpassData) {
        return spvb_fail_type(module, "image", step->type, "a storage image in a variable");
    }
    return has_one_channel || module->target->client != SPVB_CLIENT_VULKAN ||
           spvb_fail(module, SPVB_ERROR_TYPE,
                     "`image` must have the format R32i, R32ui, R32f, R64i or R64ui");
}

spvb_place spvb_texel(spvb_module *module, spvb_place image, spvb_id coordinate, spvb_id sample)
{
    const spvb_step *whole = spvb_enter_place(module, __func__, "image", image);

    if (!whole) {
        return SPVB_NO_PLACE;
    }
    spvb_image_fields fields = spvb_image_fields_of(module, whole->type);
    if (!check_atomic_image(module, whole, fields) ||
        !check_integers(module, "coordinate", &coordinate, texel_coordinate_lanes(fields)) ||
        (fields.is_multisampled && !check_integers(module, "sample", &sample, 1))) {
        return SPVB_NO_PLACE;
    }
    if (sample && !fields.is_multisampled) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`sample` is given, but the image is not multisampled");
        return SPVB_NO_PLACE;
    }
    spvb_step step = step_from(whole, SPVB_STEP_TEXEL, coordinate);
    step.sample = sample ? sample : spvb_word_constant(module, 0);
    step.type = fields.scalar;
    step.stored = fields.scalar;
    step.storage = SpvStorageClassImage;
    return spvb_add_step(module, step);
}

spvb_id spvb_place_type(spvb_module *module, spvb_place place)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);

    if (!step) {
        return SPVB_NO_ID;
    }
    return spvb_is_in_memory(step) ? spvb_plain_type(module, step->type) : step->type;
}
