#include "property/layout.h"

enum {
    REGISTER = 16
};

/* A value's room, with the offsets of its cells from its start. */
typedef struct room {
    uint32_t size;
    uint32_t alignment;
    uint32_t *offsets;
    uint32_t lane_size; /* Not 0 if it is stored as a vector. */
} room;

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool is_std140(spvb_layout layout)
{
    return layout == SPVB_LAYOUT_STD140 || layout == SPVB_LAYOUT_RELAXED_STD140;
}

static bool is_standard(spvb_layout layout)
{
    return is_std140(layout) || layout == SPVB_LAYOUT_STD430 ||
           layout == SPVB_LAYOUT_RELAXED_STD430;
}

static uint32_t least_aggregate_alignment(spvb_layout layout)
{
    return is_std140(layout) || layout == SPVB_LAYOUT_DIRECTX_CONSTANT ? REGISTER : 1;
}

static uint32_t padded_size(spvb_layout layout, room unpadded)
{
    bool is_padded = is_standard(layout) || layout == SPVB_LAYOUT_DIRECTX_STRUCTURED;

    return is_padded ? round_up(unpadded.size, unpadded.alignment) : unpadded.size;
}

static uint32_t *new_offsets(uint32_t count)
{
    return SPVB_NEW(test_arena(), uint32_t, count + 1);
}

static room vector_room(spvb_layout layout, uint32_t lane_size, uint32_t lanes)
{
    room vector = {lanes * lane_size, lane_size, new_offsets(lanes), lane_size};

    for (uint32_t i = 0; i < lanes; i++) {
        vector.offsets[i] = i * lane_size;
    }
    if (is_standard(layout)) {
        vector.alignment *= lanes > 2 ? 4 : lanes;
    }
    if (is_std140(layout) && lanes > 4) {
        vector.alignment = greater(vector.alignment, REGISTER);
        vector.size = padded_size(layout, vector);
    }
    return vector;
}

static room array_room(spvb_layout layout, room element, uint32_t element_cells, uint32_t count)
{
    room array = {.alignment = greater(element.alignment, least_aggregate_alignment(layout)),
                  .offsets = new_offsets(element_cells * count)};
    uint32_t stride = round_up(element.size, array.alignment);

    for (uint32_t i = 0; i < element_cells * count; i++) {
        array.offsets[i] = i / element_cells * stride + element.offsets[i % element_cells];
    }
    array.size = (count - 1) * stride + element.size;
    array.size = padded_size(layout, array);
    return array;
}

static room matrix_room(spvb_layout layout, const value_type *matrix, bool is_row_major)
{
    uint32_t columns = matrix->count;
    uint32_t rows = matrix->parts[0]->count;
    uint32_t lanes = is_row_major ? columns : rows;

    if (lanes == matrix->cell_count || (lanes == 1 && layout != SPVB_LAYOUT_DIRECTX_CONSTANT)) {
        return vector_room(layout, matrix->bits / 8, matrix->cell_count);
    }
    room vector = vector_room(layout, matrix->bits / 8, lanes);
    if (layout == SPVB_LAYOUT_DIRECTX_CONSTANT) {
        vector.alignment = vector_room(SPVB_LAYOUT_STD430, vector.lane_size, lanes).alignment;
    }
    room stored = array_room(layout, vector, lanes, matrix->cell_count / lanes);
    if (is_row_major) {
        const uint32_t *by_row = stored.offsets;
        stored.offsets = new_offsets(matrix->cell_count);
        for (uint32_t i = 0; i < matrix->cell_count; i++) {
            stored.offsets[i] = by_row[i % rows * columns + i / rows];
        }
    }
    return stored;
}

/* Where a member goes if the one before it ends at `end`. */
static uint32_t member_offset(spvb_layout layout, room member, uint32_t end)
{
    bool is_relaxed = layout == SPVB_LAYOUT_RELAXED_STD140 || layout == SPVB_LAYOUT_RELAXED_STD430;
    bool is_short = member.lane_size <= 4 && member.size <= 4 * member.lane_size;
    bool is_directx = layout == SPVB_LAYOUT_DIRECTX_CONSTANT;

    if (!member.lane_size || !(is_relaxed || is_directx)) {
        return round_up(end, member.alignment);
    }
    uint32_t offset = round_up(end, is_short ? member.lane_size : member.alignment);
    return offset % REGISTER + member.size > REGISTER ? round_up(offset, REGISTER) : offset;
}

static room room_of(spvb_layout layout, const value_type *type, bool is_row_major);

static room struct_room(spvb_layout layout, const value_type *type)
{
    room whole = {.alignment = least_aggregate_alignment(layout),
                  .offsets = new_offsets(type->cell_count)};
    uint32_t *next = whole.offsets;

    for (uint32_t i = 0; i < type->count; i++) {
        room member = room_of(layout, type->parts[i], type->is_row_major[i]);
        uint32_t offset = member_offset(layout, member, whole.size);
        for (uint32_t j = 0; j < type->parts[i]->cell_count; j++) {
            *next++ = offset + member.offsets[j];
        }
        whole.size = offset + member.size;
        whole.alignment = greater(whole.alignment, member.alignment);
    }
    whole.size = padded_size(layout, whole);
    return whole;
}

static room room_of(spvb_layout layout, const value_type *type, bool is_row_major)
{
    switch (type->form) {
    case MATRIX:
        return matrix_room(layout, type, is_row_major);
    case ARRAY:
        return array_room(layout, room_of(layout, type->parts[0], is_row_major),
                          type->parts[0]->cell_count, type->count);
    case STRUCT:
        return struct_room(layout, type);
    default:
        return vector_room(layout, type->bits / 8, type->cell_count);
    }
}

buffer_map map_buffer(const buffer_node *buffer)
{
    enum {
        GREATEST_ALIGNMENT = 32
    };
    buffer_map map = {0, new_offsets(buffer->members.count),
                      SPVB_NEW(test_arena(), uint32_t *, buffer->members.count + 1)};

    for (uint32_t i = 0; i < buffer->members.count; i++) {
        const variable_node *each = buffer->members.items[i];
        room member = room_of(buffer->layout, each->type, each->is_row_major);
        uint32_t offset = each->gap ? round_up(map.size + each->gap, GREATEST_ALIGNMENT)
                                    : member_offset(buffer->layout, member, map.size);
        for (uint32_t j = 0; j < each->type->cell_count; j++) {
            member.offsets[j] += offset;
        }
        map.member_offsets[i] = offset;
        map.cell_offsets[i] = member.offsets;
        map.size = offset + member.size;
    }
    return map;
}
