/* Memory layouts: the size and alignment of a type, and the offsets of its parts.
 *
 * One recursion serves all layouts. A scalar is aligned to its size. An array repeats its element
 * at a stride, and a matrix is an array of its columns or rows. A struct puts each member at the
 * next offset that suits its alignment, and is aligned as its strictest member. The layouts differ
 * only in the four switches of `layout_rules`. A "register" there is 16 bytes, as in Direct3D.
 *
 * For struct { float a; float3 b; float c[2]; float d; } that gives:
 *
 *                         a   b   c (stride)   d   size
 *     std140              0  16  32  (16)     64    80
 *     std430              0  16  28   (4)     36    48
 *     relaxed std140      0   4  16  (16)     48    64
 *     relaxed std430      0   4  16   (4)     24    32
 *     scalar              0   4  16   (4)     24    28
 *     DirectX constant    0   4  16  (16)     36    40
 *     DirectX structured  0   4  16   (4)     24    28
 *
 * This file only computes numbers, and stored.c makes types of them. The rules are those of "Offset
 * and Stride Assignment" in the Vulkan specification, and of "Memory layout rules" in DXC's
 * SPIR-V.rst. */
#include "builder/types/layout.h"

#include <stdlib.h>

enum {
    REGISTER_SIZE = 16,
};

typedef struct layout_rules {
    bool packs_vectors;   /* A vector is aligned as its scalar, wherever it is. */
    bool relaxes_vectors; /* So is a vector member, unless it would straddle two registers. */
    bool uses_registers;  /* Arrays, matrices and structs start a register. */
    bool pads_ends;       /* Their size is a multiple of their alignment. */
} layout_rules;

static const layout_rules rules_of[] = {
    [SPVB_LAYOUT_STD140] = {.uses_registers = true, .pads_ends = true},
    [SPVB_LAYOUT_STD430] = {.pads_ends = true},
    [SPVB_LAYOUT_RELAXED_STD140] = {.relaxes_vectors = true,
                                    .uses_registers = true,
                                    .pads_ends = true},
    [SPVB_LAYOUT_RELAXED_STD430] = {.relaxes_vectors = true, .pads_ends = true},
    [SPVB_LAYOUT_SCALAR] = {.packs_vectors = true},
    [SPVB_LAYOUT_DIRECTX_CONSTANT] = {.packs_vectors = true,
                                      .relaxes_vectors = true,
                                      .uses_registers = true},
    [SPVB_LAYOUT_DIRECTX_STRUCTURED] = {.packs_vectors = true, .pads_ends = true},
};

static const spvb_extent empty = {.alignment = 1};

static uint64_t round_up(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) & ~(uint64_t)(alignment - 1);
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t checked_size(spvb_module *module, uint64_t size)
{
    return size <= UINT32_MAX
               ? (uint32_t)size
               : spvb_fail(module, SPVB_ERROR_LIMIT, "the layout is past the limit of 4 GiB");
}

/* The extent of an array, a matrix or a struct whose last part ends at `end`. */
static spvb_extent enclose(spvb_module *module, layout_rules rules, uint64_t end,
                           uint32_t alignment)
{
    alignment = larger(alignment, rules.uses_registers ? REGISTER_SIZE : 1);
    return (spvb_extent){checked_size(module, rules.pads_ends ? round_up(end, alignment) : end),
                         alignment, 0};
}

static spvb_extent repeat(spvb_module *module, layout_rules rules, spvb_extent element,
                          uint32_t count)
{
    /* Not even empty elements may have a stride of 0. */
    uint32_t size = larger(element.size, 1);
    uint32_t alignment = enclose(module, rules, 0, element.alignment).alignment;
    uint32_t stride = checked_size(module, round_up(size, alignment));
    spvb_extent whole =
        enclose(module, rules, count ? (uint64_t)stride * (count - 1) + size : 0, alignment);

    whole.stride = stride;
    return whole;
}

static spvb_extent measure_vector(spvb_module *module, layout_rules rules, uint32_t scalar_size,
                                  uint32_t lanes)
{
    uint32_t size = checked_size(module, (uint64_t)scalar_size * lanes);

    if (rules.packs_vectors) {
        return (spvb_extent){size, scalar_size, 0};
    }
    /* Postprocess may turn a wide vector into a struct of vectors of 4 lanes, so pad it as one. */
    if (lanes > 4 && rules.uses_registers) {
        return enclose(module, rules, size, 4 * scalar_size);
    }
    return (spvb_extent){size, (lanes > 2 ? 4 : lanes) * scalar_size, 0};
}

static spvb_extent measure_shape(spvb_module *module, layout_rules rules, spvb_shape shape,
                                 bool is_row_major)
{
    uint32_t scalar_size = spvb_scalar_alignment(module, shape.scalar);
    uint32_t rows = larger(shape.lanes, 1);
    uint32_t columns = larger(shape.columns, 1);
    uint32_t vectors = is_row_major && shape.columns ? rows : columns;
    uint32_t lanes = is_row_major && shape.columns ? columns : rows;
    /* Direct3D's constant buffers start each vector of a matrix on a register, even one of a single
     * lane. Elsewhere a matrix of one row or column is laid out as a vector. */
    bool fills_registers = rules.packs_vectors && rules.uses_registers;

    if (vectors == 1 || (lanes == 1 && !fills_registers)) {
        return measure_vector(module, rules, scalar_size, vectors * lanes);
    }
    spvb_extent vector = measure_vector(module, rules, scalar_size, lanes);
    if (fills_registers) {
        vector.alignment = (lanes > 2 ? 4 : lanes) * scalar_size;
    }
    return repeat(module, rules, vector, vectors);
}

/* As in GLSL, a specialization constant counts with its default. 0 if there is none. */
static uint32_t element_count(spvb_module *module, spvb_id array)
{
    uint32_t count = spvb_part_count(module, array);
    spvb_type_state *types = count ? NULL : spvb_types(module);
    spvb_constant length;

    if (!types) {
        return count;
    }
    if (!types->lengths.module) {
        types->lengths =
            (spvb_evaluator){.module = module, .arena = &module->arena, .takes_defaults = true};
    }
    bool is_known = spvb_value_of(&types->lengths, spvb_length_id(module, array), &length);
    return is_known && length.lanes[0] <= UINT32_MAX ? (uint32_t)length.lanes[0] : 0;
}

spvb_extent spvb_measure(spvb_module *module, spvb_id type, spvb_layout layout, bool is_row_major)
{
    spvb_shape shape = spvb_shape_of(module, type);

    if (shape.kind) {
        return measure_shape(module, rules_of[layout], shape, is_row_major);
    }
    if (spvb_is_array(module, type)) {
        uint32_t count = element_count(module, type);
        if (!count && spvb_length_id(module, type)) {
            spvb_fail(module, SPVB_ERROR_TYPE, "%s has no layout, since its length has no default",
                      spvb_type_name(module, type).text);
        }
        return repeat(module, rules_of[layout],
                      spvb_measure(module, spvb_part_type(module, type, 0), layout, is_row_major),
                      count);
    }
    if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        const spvb_struct_layout *laid_out = spvb_lay_out_struct(module, type, layout);
        return laid_out ? laid_out->extent : empty;
    }
    /* All that is left is a buffer's address. */
    return (spvb_extent){sizeof(uint64_t), sizeof(uint64_t), 0};
}

uint32_t spvb_array_stride(spvb_module *module, spvb_id element, spvb_layout layout,
                           bool is_row_major)
{
    return repeat(module, rules_of[layout], spvb_measure(module, element, layout, is_row_major), 0)
        .stride;
}

/* The offset of a member with this type and extent, if the member before it ends at `end`. */
static uint64_t next_offset(spvb_module *module, layout_rules rules, spvb_id type,
                            spvb_extent extent, uint64_t end)
{
    spvb_shape shape = spvb_shape_of(module, type);

    if (!rules.relaxes_vectors || !shape.lanes || extent.stride) {
        return round_up(end, extent.alignment);
    }
    /* DXC does not relax vectors of 64 bits, and spvb does not relax wide ones. */
    bool is_relaxed = shape.bits <= 32 && shape.lanes <= 4 && shape.columns <= 4;
    uint64_t offset =
        round_up(end, is_relaxed ? spvb_scalar_alignment(module, type) : extent.alignment);
    bool straddles = offset % REGISTER_SIZE + extent.size > REGISTER_SIZE;

    return straddles ? round_up(offset, REGISTER_SIZE) : offset;
}

typedef struct byte_range {
    uint64_t start;
    uint64_t end;
    uint32_t index;
} byte_range;

static int compare_ranges(const void *left, const void *right)
{
    const byte_range *a = left;
    const byte_range *b = right;

    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

/* Sorts the members by offset, refuses any that overlap, and notes what follows each in memory. */
static void compare_neighbours(spvb_module *module, spvb_id type, spvb_struct_layout *laid_out,
                               byte_range *ranges, uint32_t count)
{
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    laid_out->members[ranges[count - 1].index].is_last = true;
    for (uint32_t i = 1; i < count; i++) {
        byte_range before = ranges[i - 1];
        if (ranges[i].start < before.end) {
            spvb_fail(module, SPVB_ERROR_USAGE, "member %u of %s, at offset %u, overlaps member %u",
                      ranges[i].index, spvb_type_name(module, type).text, (uint32_t)ranges[i].start,
                      before.index);
            return;
        }
        laid_out->members[before.index].shares_last_register =
            ranges[i].start < round_up(before.end, REGISTER_SIZE);
    }
}

static uint32_t given_offset(spvb_module *module, spvb_id type, uint32_t index, spvb_member member)
{
    uint32_t alignment = spvb_scalar_alignment(module, member.type);

    if (member.offset % alignment) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "member %u of %s is at offset %u, which is not a multiple of %u", index,
                  spvb_type_name(module, type).text, member.offset, alignment);
    }
    return member.offset;
}

typedef struct padding {
    spvb_member *members;
    size_t count;
} padding;

/* The size that spvb_pad_struct asked for: where its `members` would end in this layout. 0 if the
 * struct is not padded. */
static uint32_t padded_size(spvb_module *module, spvb_id type, spvb_layout layout)
{
    const padding *model = spvb_map_get_pointer(&module->types->paddings, type);
    uint64_t end = 0;

    for (size_t i = 0; model && i < model->count; i++) {
        spvb_member member = model->members[i];
        spvb_extent extent =
            spvb_measure(module, member.type, layout, member.flags & SPVB_MEMBER_ROW_MAJOR);
        end = member.flags & SPVB_MEMBER_AT_OFFSET
                  ? member.offset
                  : next_offset(module, rules_of[layout], member.type, extent, end);
        end += extent.size;
    }
    return checked_size(module, end);
}

static bool is_laid_out(spvb_module *module, spvb_id type)
{
    for (uint32_t layout = 0; layout < SPVB_COUNT_OF(rules_of); layout++) {
        if (spvb_map_get_pointer(&spvb_types(module)->struct_layouts,
                                 spvb_key_pair(type, layout))) {
            return true;
        }
    }
    return false;
}

void spvb_pad_struct(spvb_module *module, spvb_id type, const spvb_member *members, size_t count)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "type", type)) {
        return;
    }
    if (spvb_opcode_of(module, type) != SpvOpTypeStruct) {
        spvb_fail_type(module, "type", type, "a struct");
        return;
    }
    if (is_laid_out(module, type)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s has been laid out already",
                  spvb_type_name(module, type).text);
        return;
    }
    padding model = {spvb_copy_members(module, members, count, false), count};
    for (size_t i = 0; model.members && i < count; i++) {
        /* An older type cannot contain the struct, so measuring the padding cannot recurse
         * forever. */
        if (model.members[i].type >= type ||
            spvb_holds(module, members[i].type, SPVB_HOLDS_OPAQUE)) {
            spvb_fail_type(module, "members", members[i].type, "data that is older than `type`");
        }
    }
    if (!spvb_failed(module)) {
        spvb_map_set_pointer(&module->arena, &spvb_types(module)->paddings, type,
                             spvb_arena_copy(&module->arena, &model, 1, sizeof model));
    }
}

static void lay_out_members(spvb_module *module, spvb_id type, spvb_layout layout,
                            spvb_struct_layout *laid_out, byte_range *ranges)
{
    uint32_t count = spvb_part_count(module, type);
    uint32_t alignment = 1;
    uint32_t size = padded_size(module, type, layout);
    uint64_t end = 0;

    for (uint32_t i = 0; i < count && !spvb_failed(module); i++) {
        spvb_member member = spvb_given_member(module, type, i);
        spvb_extent extent =
            spvb_measure(module, member.type, layout, member.flags & SPVB_MEMBER_ROW_MAJOR);
        uint64_t offset = member.flags & SPVB_MEMBER_AT_OFFSET
                              ? given_offset(module, type, i, member)
                              : next_offset(module, rules_of[layout], member.type, extent, end);
        bool is_unsized = spvb_opcode_of(module, member.type) == SpvOpTypeRuntimeArray;

        end = offset + extent.size;
        size = larger(size, checked_size(module, end));
        alignment = larger(alignment, extent.alignment);
        laid_out->members[i] = (spvb_member_layout){.offset = (uint32_t)offset};
        ranges[i] = (byte_range){offset, is_unsized ? UINT64_MAX : end, i};
    }
    if (count && !spvb_failed(module)) {
        compare_neighbours(module, type, laid_out, ranges, count);
    }
    laid_out->extent = enclose(module, rules_of[layout], size, alignment);
}

const spvb_struct_layout *spvb_lay_out_struct(spvb_module *module, spvb_id type, spvb_layout layout)
{
    spvb_type_state *types = spvb_types(module);
    uint64_t key = spvb_key_pair(type, layout);
    uint32_t count = spvb_part_count(module, type);

    if (spvb_failed(module)) {
        return NULL;
    }
    spvb_struct_layout *laid_out = spvb_map_get_pointer(&types->struct_layouts, key);
    if (laid_out) {
        return laid_out;
    }
    laid_out = spvb_arena_allocate(&module->arena, 1,
                                   sizeof *laid_out + count * sizeof *laid_out->members);
    byte_range *ranges = SPVB_NEW(&module->arena, byte_range, count + 1);
    if (laid_out && ranges) {
        lay_out_members(module, type, layout, laid_out, ranges);
        spvb_arena_discard(&module->arena, ranges, (count + 1) * sizeof *ranges);
        spvb_map_set_pointer(&module->arena, &types->struct_layouts, key, laid_out);
    }
    return spvb_failed(module) ? NULL : laid_out;
}

bool spvb_check_layout(spvb_module *module, const char *parameter, spvb_id type, spvb_layout layout)
{
    if ((size_t)layout >= SPVB_COUNT_OF(rules_of)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`layout`, %d, is not a layout", (int)layout);
    }
    if (!spvb_is_address(module, type) && !spvb_check_type(module, parameter, type)) {
        return false;
    }
    if (spvb_holds(module, type, SPVB_HOLDS_OPAQUE)) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`%s` has no layout: %s is not made of numbers, bools and addresses",
                         parameter, spvb_type_name(module, type).text);
    }
    return !spvb_failed(module);
}

/* Checks a public call's arguments, and returns the plain type. A block stands for itself: it
 * remembers its plain members, and with a runtime array it has no plain type. */
static spvb_id type_to_measure(spvb_module *module, const char *call, spvb_id type,
                               spvb_layout layout)
{
    if (!spvb_enter(module, call) || !spvb_check_layout(module, "type", type, layout)) {
        return SPVB_NO_ID;
    }
    return spvb_is_block(module, type) ? type : spvb_plain_type(module, type);
}

static spvb_extent checked_extent(spvb_module *module, const char *call, spvb_id type,
                                  spvb_layout layout)
{
    type = type_to_measure(module, call, type, layout);
    spvb_extent extent = type ? spvb_measure(module, type, layout, false) : empty;

    return spvb_failed(module) ? (spvb_extent){0} : extent;
}

uint32_t spvb_size_of(spvb_module *module, spvb_id type, spvb_layout layout)
{
    return checked_extent(module, __func__, type, layout).size;
}

uint32_t spvb_alignment_of(spvb_module *module, spvb_id type, spvb_layout layout)
{
    return checked_extent(module, __func__, type, layout).alignment;
}

uint32_t spvb_offset_of(spvb_module *module, spvb_id type, spvb_layout layout, uint32_t index)
{
    type = type_to_measure(module, __func__, type, layout);
    if (!type || !spvb_check_part(module, "type", type, index)) {
        return 0;
    }
    if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        const spvb_struct_layout *laid_out = spvb_lay_out_struct(module, type, layout);
        return laid_out ? laid_out->members[index].offset : 0;
    }
    uint64_t stride = spvb_measure(module, type, layout, false).stride;
    uint32_t offset =
        checked_size(module, index * (stride ? stride : spvb_scalar_alignment(module, type)));

    return spvb_failed(module) ? 0 : offset;
}

uint32_t spvb_lay_out_member(spvb_module *module, const spvb_member *member, spvb_layout layout,
                             uint32_t *end)
{
    if (!spvb_enter(module, __func__)) {
        return 0;
    }
    if (!member || !end) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`member` or `end` is NULL");
    }
    spvb_id type = type_to_measure(module, __func__, member->type, layout);
    if (!type) {
        return 0;
    }
    spvb_extent extent = spvb_measure(module, type, layout, member->flags & SPVB_MEMBER_ROW_MAJOR);
    uint64_t offset = member->flags & SPVB_MEMBER_AT_OFFSET
                          ? member->offset
                          : next_offset(module, rules_of[layout], type, extent, *end);

    *end = checked_size(module, offset + extent.size);
    return spvb_failed(module) ? 0 : (uint32_t)offset;
}
