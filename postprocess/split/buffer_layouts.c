/* Declares the stored type for a plain type and the rules around it, once for each pair. */
#include "postprocess/split/buffer_layouts.h"

#include "postprocess/split/pieces.h"

#include <stdlib.h>

enum {
    /* What a uniform buffer rounds the alignment of an array or a struct up to. */
    UNIFORM_ALIGNMENT = 16
};

/* What the enclosing struct and buffer say about a type. */
typedef struct layout_rules {
    uint32_t matrix_stride;
    bool is_row_major;
    bool is_uniform;
} layout_rules;

static const spvb_buffer_layout *layout_of(spvb_split *split, spvb_id type, layout_rules rules);

static spvb_buffer_layout *new_layout(spvb_split *split, spvb_stored_as kind, spvb_id type)
{
    spvb_buffer_layout *layout = SPVB_SPLIT_NEW(split, spvb_buffer_layout, 1);

    *layout = (spvb_buffer_layout){
        .kind = kind, .type = type, .matches_logically = kind == SPVB_STORED_AS_PARTS};
    return layout;
}

static spvb_id strided_array(spvb_split *split, spvb_id element, uint32_t length, uint32_t stride)
{
    spvb_id count = spvb_word_constant(split->module, length);
    spvb_id array =
        spvb_declare(split->module, SpvOpTypeArray, SPVB_NO_ID, SPVB_WORDS(element, count));

    spvb_add_decoration(split->module, array, SPVB_NO_MEMBER, SpvDecorationArrayStride, stride);
    return array;
}

static const spvb_buffer_layout *matrix_layout(spvb_split *split, spvb_id type, layout_rules rules)
{
    spvb_shape shape = spvb_shape_of(split->module, type);

    if (!rules.matrix_stride) {
        return new_layout(split, SPVB_STORED_AS_UNKNOWN, type);
    }
    spvb_buffer_layout *layout =
        new_layout(split, rules.is_row_major ? SPVB_STORED_AS_ROWS : SPVB_STORED_AS_PARTS, type);
    spvb_id line = rules.is_row_major ? spvb_lanes_type(split, shape.scalar, shape.columns)
                                      : spvb_part_type(split->module, type, 0);
    uint32_t count = rules.is_row_major ? spvb_lane_count(shape) : shape.columns;

    layout->stored = strided_array(split, line, count, rules.matrix_stride);
    return layout;
}

/* In bytes, and never 0, so that it can divide. make_layout has refused lanes without a size. */
static uint32_t lane_size(spvb_shape shape)
{
    uint32_t size = shape.bits / 8;

    return size ? size : 1;
}

/* Adds the pieces of a wide vector to the members of the struct `holder`. */
static spvb_buffer_layout *add_pieces(spvb_split *split, spvb_id type, spvb_id holder,
                                      spvb_word_array *members, uint32_t member, uint32_t offset)
{
    spvb_shape shape = spvb_shape_of(split->module, type);
    spvb_buffer_layout *layout = new_layout(split, SPVB_STORED_AS_PIECES, type);
    uint32_t size = lane_size(shape);
    /* A larger piece would ask more alignment of the struct than the buffer promises. */
    uint32_t lanes = size * SPVB_PIECE_LANES > UNIFORM_ALIGNMENT ? 2 : SPVB_PIECE_LANES;

    layout->stored = holder;
    layout->piece_lanes = offset % (lanes * size) ? 1 : lanes;
    layout->first_member = member;
    layout->second_member = members->count;
    for (uint32_t lane = 0; lane < shape.lanes; lane += layout->piece_lanes) {
        uint32_t rest = shape.lanes - lane;
        uint32_t index = spvb_member_of_piece(layout, lane / layout->piece_lanes);
        if (lane) {
            SPVB_PUSH(&split->pass->scratch, members, SPVB_NO_ID);
        }
        members->items[index] = spvb_lanes_type(
            split, shape.scalar, rest < layout->piece_lanes ? rest : layout->piece_lanes);
        spvb_add_decoration(split->module, holder, index, SpvDecorationOffset,
                            offset + lane * size);
    }
    return layout;
}

/* Declares the stored struct right behind the plain one. At the end of the globals it would come
 * after a pointer type that points at it, which matters if it also holds that pointer. */
static void define_struct(spvb_split *split, const spvb_buffer_layout *layout,
                          spvb_word_array members)
{
    spvb_insert_instruction(split->module, spvb_lookup(split->module, layout->type),
                            SpvOpTypeStruct, SPVB_NO_ID, layout->stored, SPVB_WORDS_OF(members));
}

static const spvb_buffer_layout *vector_layout(spvb_split *split, spvb_id type, layout_rules rules)
{
    spvb_shape shape = spvb_shape_of(split->module, type);

    if (!rules.is_uniform) {
        spvb_buffer_layout *layout = new_layout(split, SPVB_STORED_AS_PARTS, type);
        layout->stored = strided_array(split, shape.scalar, shape.lanes, lane_size(shape));
        return layout;
    }
    spvb_word_array members = {0};
    SPVB_PUSH(&split->pass->scratch, &members, SPVB_NO_ID);
    const spvb_buffer_layout *layout =
        add_pieces(split, type, spvb_new_id(split->module), &members, 0, 0);
    define_struct(split, layout, members);
    return layout;
}

/* Refuses a wide vector at `offset` that is not aligned, or needs more than `room` bytes. */
static void check_room(spvb_split *split, spvb_id holder, spvb_id vector, uint32_t offset,
                       uint32_t room)
{
    spvb_shape shape = spvb_shape_of(split->module, vector);
    uint32_t size = lane_size(shape);

    if (offset % size || room < shape.lanes * size) {
        spvb_refuse(split->pass, spvb_lookup(split->module, holder),
                    "has a vector of %u lanes that %s, so no legal layout keeps its bytes",
                    shape.lanes, offset % size ? "is not aligned" : "overlaps what follows it");
    }
}

static void inherit_annotations(spvb_split *split, const spvb_buffer_layout *layout,
                                uint32_t member_count)
{
    spvb_module *module = split->module;

    spvb_copy_decorations(module, layout->type, layout->stored);
    spvb_add_name(module, layout->stored, SPVB_NO_MEMBER,
                  spvb_find_name(module, layout->type, SPVB_NO_MEMBER));
    for (uint32_t i = 0; i < member_count; i++) {
        spvb_add_name(module, layout->stored, i, spvb_find_name(module, layout->type, i));
    }
    spvb_add_traits(split, layout->type, SPVB_HAS_STORED_TYPE);
}

static const spvb_buffer_layout *array_layout(spvb_split *split, const spvb_instruction *array,
                                              layout_rules rules)
{
    const spvb_buffer_layout *element = layout_of(split, array->operands[0], rules);
    uint32_t stride = spvb_decoration_value(split->module, array->result, SPVB_NO_MEMBER,
                                            SpvDecorationArrayStride, 0);

    if (!element || element->kind == SPVB_STORED_AS_UNKNOWN) {
        return element;
    }
    if (stride && spvb_is_wide(split, element->type)) {
        check_room(split, array->result, element->type, stride, stride);
    }
    spvb_buffer_layout *layout = new_layout(split, SPVB_STORED_AS_PARTS, array->result);
    const uint32_t operands[] = {element->stored, array->operands[array->count - 1]};

    layout->element = element;
    layout->matches_logically = element->matches_logically;
    layout->stored = spvb_declare(split->module, array->opcode, SPVB_NO_ID,
                                  (spvb_words){operands, array->opcode == SpvOpTypeArray ? 2 : 1});
    inherit_annotations(split, layout, 0);
    return layout;
}

static uint32_t offset_of(const spvb_split *split, spvb_id structure, uint32_t member)
{
    return spvb_decoration_value(split->module, structure, member, SpvDecorationOffset, 0);
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t left = *(const uint64_t *)first;
    uint64_t right = *(const uint64_t *)second;

    return (left > right) - (left < right);
}

static void check_members_room(spvb_split *split, const spvb_instruction *structure)
{
    uint64_t *order = SPVB_SPLIT_NEW(split, uint64_t, structure->count);

    for (uint32_t i = 0; i < structure->count; i++) {
        order[i] = spvb_key_pair(offset_of(split, structure->result, i), i);
    }
    qsort(order, structure->count, sizeof *order, compare_keys);
    for (uint32_t i = 0; i < structure->count; i++) {
        spvb_id type = structure->operands[(uint32_t)order[i]];
        uint32_t offset = order[i] >> 32;
        uint32_t end = i + 1 < structure->count ? order[i + 1] >> 32 : UINT32_MAX;
        if (spvb_is_wide(split, type)) {
            check_room(split, structure->result, type, offset, end - offset);
        }
    }
}

static const spvb_buffer_layout *member_layout(spvb_split *split, const spvb_instruction *structure,
                                               uint32_t member, bool is_uniform)
{
    spvb_module *module = split->module;
    layout_rules rules = {
        spvb_decoration_value(module, structure->result, member, SpvDecorationMatrixStride, 0),
        spvb_has_decoration(module, structure->result, member, SpvDecorationRowMajor), is_uniform};
    const spvb_buffer_layout *layout = layout_of(split, structure->operands[member], rules);

    if (layout && layout->kind == SPVB_STORED_AS_UNKNOWN) {
        spvb_refuse(split->pass, structure,
                    "is in a buffer, and the matrix in its member %u has no MatrixStride", member);
    }
    return layout;
}

static void forget_matrix_layout(spvb_module *module, spvb_id structure, uint32_t member)
{
    spvb_remove_decoration(module, structure, member, SpvDecorationMatrixStride);
    spvb_remove_decoration(module, structure, member, SpvDecorationRowMajor);
    spvb_remove_decoration(module, structure, member, SpvDecorationColMajor);
}

/* For those members of `target` that are replaced matrices in `plain`. */
static void forget_matrix_layouts(spvb_split *split, const spvb_instruction *plain, spvb_id target)
{
    for (uint32_t i = 0; i < plain->count; i++) {
        if (spvb_has_trait(split, spvb_innermost_element(split->module, plain->operands[i]),
                           SPVB_REPLACED)) {
            forget_matrix_layout(split->module, target, i);
        }
    }
}

static const spvb_buffer_layout *struct_layout(spvb_split *split, const spvb_instruction *plain,
                                               layout_rules rules)
{
    spvb_buffer_layout *layout = new_layout(split, SPVB_STORED_AS_PARTS, plain->result);
    spvb_word_array members = {0};
    bool differs = false;

    layout->members = SPVB_SPLIT_NEW(split, const spvb_buffer_layout *, plain->count);
    for (uint32_t i = 0; i < plain->count; i++) {
        const spvb_buffer_layout *member = member_layout(split, plain, i, rules.is_uniform);
        layout->members[i] = member;
        layout->matches_logically &= !member || member->matches_logically;
        differs |= member != NULL;
        SPVB_PUSH(&split->pass->scratch, &members, member ? member->stored : plain->operands[i]);
    }
    if (!differs) {
        return NULL;
    }
    check_members_room(split, plain);
    layout->stored = spvb_new_id(split->module);
    inherit_annotations(split, layout, plain->count);
    forget_matrix_layouts(split, plain, layout->stored);
    for (uint32_t i = 0; i < plain->count; i++) {
        if (layout->members[i] && layout->members[i]->kind == SPVB_STORED_AS_PIECES) {
            spvb_buffer_layout *pieces =
                add_pieces(split, plain->operands[i], layout->stored, &members, i,
                           offset_of(split, plain->result, i));
            pieces->is_in_parent = true;
            layout->members[i] = pieces;
        }
    }
    define_struct(split, layout, members);
    return layout;
}

static const spvb_buffer_layout *make_layout(spvb_split *split, const spvb_instruction *type,
                                             layout_rules rules)
{
    if (type->opcode == SpvOpTypeStruct) {
        return struct_layout(split, type, rules);
    }
    if (type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray) {
        return array_layout(split, type, rules);
    }
    if (!spvb_has_trait(split, type->result, SPVB_SPLIT)) {
        return NULL;
    }
    if (spvb_shape_of(split->module, type->result).bits < 8) {
        spvb_refuse(split->pass, type, "is in a buffer, but a bool %s has no bytes to keep",
                    split->rules->noun);
    }
    return type->opcode == SpvOpTypeMatrix ? matrix_layout(split, type->result, rules)
                                           : vector_layout(split, type->result, rules);
}

static const spvb_buffer_layout *layout_of(spvb_split *split, spvb_id type, layout_rules rules)
{
    if (!spvb_has_trait(split, type, SPVB_HOLDS_REPLACED)) {
        return NULL;
    }
    /* Clear the rules that do not affect this type, so that they make no second stored type. */
    rules.is_uniform &= spvb_has_trait(split, type, SPVB_HOLDS_WIDE_VECTOR);
    if (spvb_opcode_of(split->module, spvb_innermost_element(split->module, type)) !=
        SpvOpTypeMatrix) {
        rules = (layout_rules){.is_uniform = rules.is_uniform};
    }
    uint64_t key =
        spvb_key_pair(type << 2 | rules.is_row_major << 1 | rules.is_uniform, rules.matrix_stride);
    uint32_t known = spvb_map_get(&split->layout_numbers, key);

    if (!known) {
        const spvb_buffer_layout *layout =
            make_layout(split, spvb_lookup(split->module, type), rules);
        SPVB_PUSH(&split->pass->scratch, &split->layouts, layout);
        known = split->layouts.count;
        spvb_map_set(&split->pass->scratch, &split->layout_numbers, key, known);
    }
    return split->layouts.items[known - 1];
}

const spvb_buffer_layout *spvb_buffer_layout_in(spvb_split *split, SpvStorageClass storage,
                                                spvb_id type)
{
    if (!spvb_has_trait(split, type, SPVB_HOLDS_REPLACED)) {
        return NULL;
    }
    bool is_block = spvb_has_decoration(split->module, spvb_innermost_element(split->module, type),
                                        SPVB_NO_MEMBER, SpvDecorationBlock);
    switch (storage) {
    case SpvStorageClassUniform:
        return layout_of(split, type, (layout_rules){.is_uniform = is_block});
    case SpvStorageClassWorkgroup:
        return is_block ? layout_of(split, type, (layout_rules){0}) : NULL;
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
    case SpvStorageClassStorageBuffer:
        return layout_of(split, type, (layout_rules){0});
    default:
        return NULL;
    }
}

const spvb_buffer_layout *spvb_pointee_layout(spvb_split *split, spvb_id pointer_type)
{
    return spvb_buffer_layout_in(split, spvb_storage_class(split->module, pointer_type),
                                 spvb_pointee(split->module, pointer_type));
}

/* Removes the layout decorations, which Vulkan forbids on a local's type from SPIR-V 1.5 on. */
static void make_plain(spvb_split *split, const spvb_instruction *type)
{
    spvb_module *module = split->module;

    spvb_remove_decoration(module, type->result, SPVB_NO_MEMBER, SpvDecorationArrayStride);
    spvb_remove_decoration(module, type->result, SPVB_NO_MEMBER, SpvDecorationBlock);
    spvb_remove_decoration(module, type->result, SPVB_NO_MEMBER, SpvDecorationBufferBlock);
    for (uint32_t i = 0; type->opcode == SpvOpTypeStruct && i < type->count; i++) {
        spvb_remove_decoration(module, type->result, i, SpvDecorationOffset);
        forget_matrix_layout(module, type->result, i);
    }
}

void spvb_point_at_stored_types(spvb_split *split)
{
    spvb_module *module = split->module;

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        const spvb_buffer_layout *layout = spvb_pointee_layout(split, each->result);
        if (layout && layout->stored) {
            spvb_rewrite(module, each, SpvOpTypePointer, SPVB_NO_ID,
                         SPVB_WORDS(each->operands[0], layout->stored));
        }
    }
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpTypeStruct &&
            spvb_has_trait(split, each->result, SPVB_HOLDS_REPLACED)) {
            forget_matrix_layouts(split, each, each->result);
        }
        if (spvb_has_trait(split, each->result, SPVB_HAS_STORED_TYPE)) {
            make_plain(split, each);
        }
    }
    /* Mesa 22 crashes on an OpCopyLogical between structs whose names differ. */
    if (split->has_logical_copies) {
        return;
    }
    /* Reflection looks for names on the buffer's stored types, so the plain types lose theirs. */
    SPVB_EACH (module, SPVB_SECTION_NAMES, name) {
        if (spvb_has_trait(split, name->operands[0], SPVB_HAS_STORED_TYPE)) {
            spvb_unlink(module, name);
        }
    }
}
