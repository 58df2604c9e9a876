/* Stored types: how a plain type is declared in a buffer.
 *
 * The problem: SPIR-V makes a layout part of a type, by Offset, ArrayStride and MatrixStride
 * decorations. A source language has one struct that may live in two buffers with different
 * layouts, and in a local with none. And a buffer cannot hold a bool.
 *
 * So values have plain types, without layout, and each pair of a plain type and a layout gets a
 * stored type of its own, which is declared recursively and memoized:
 *
 *     plain                          stored in std140
 *     struct { bool on;              struct { uint on;        Offset 0
 *              float w[2];                    float w[2];     Offset 16, ArrayStride 16
 *              float3x1 axis; }               float3 axis; }  Offset 48
 *
 * layout.c computes the numbers, and places/layout_conversion.c converts values at each load and
 * store. A map leads back from each stored type to its plain one. */
#include "builder/core/annotations.h"
#include "builder/debug/hooks.h"
#include "builder/types/layout.h"

static const struct {
    uint32_t flag;
    SpvDecoration decoration;
} access_decorations[] = {
    {SPVB_MEMBER_READ_ONLY, SpvDecorationNonWritable},
    {SPVB_MEMBER_WRITE_ONLY, SpvDecorationNonReadable},
    {SPVB_MEMBER_COHERENT, SpvDecorationCoherent},
};

/* All that decides how a plain type is stored. */
typedef struct storage_form {
    spvb_layout layout;
    bool is_row_major;
    bool shares_last_register; /* Other data starts in the 16 bytes that it ends in. */
} storage_form;

static spvb_id stored_type(spvb_module *module, spvb_id type, storage_form how);

/* A new struct with the names and the members of another. */
static spvb_id copy_struct(spvb_module *module, spvb_id original, const char *name)
{
    uint32_t count = spvb_part_count(module, original);
    spvb_member *members = SPVB_NEW(&module->arena, spvb_member, count + 1);

    for (uint32_t i = 0; members && i < count; i++) {
        members[i] = spvb_given_member(module, original, i);
        members[i].name = spvb_find_name(module, original, i);
    }
    return members ? spvb_declare_struct(module, name, members, count) : SPVB_NO_ID;
}

/* Changes a member's type in a struct that nothing uses yet. The member's type may be newer than
 * the struct, so the struct moves to the end of the globals. */
static void set_member_type(spvb_module *module, spvb_id type, uint32_t index, spvb_id member_type)
{
    spvb_instruction *definition = spvb_lookup(module, type);
    spvb_instruction *last = spvb_section_end(module, SPVB_SECTION_GLOBALS);

    if (!spvb_failed(module)) {
        definition->operands[index] = member_type;
        if (last != definition) {
            spvb_move(module, definition, definition, last);
        }
    }
}

static void note_layout(spvb_module *module, spvb_id stored, spvb_layout layout)
{
    spvb_map_set(&module->arena, &module->types->layouts, stored, 1U + layout);
}

static spvb_id declare_array(spvb_module *module, spvb_id element, spvb_id length, uint32_t stride)
{
    spvb_id array =
        length ? spvb_declare(module, SpvOpTypeArray, SPVB_NO_ID, SPVB_WORDS(element, length))
               : spvb_declare(module, SpvOpTypeRuntimeArray, SPVB_NO_ID, SPVB_WORDS(element));

    spvb_add_decoration(module, array, SPVB_NO_MEMBER, SpvDecorationArrayStride, stride);
    return array;
}

/* The stored type of a scalar, vector or matrix. A bool becomes a uint, and a vector of one lane a
 * scalar. A matrix of one row or column becomes a vector, or an array if the layout leaves gaps
 * between its elements. Postprocess would make arrays of all these, which some layouts cannot pack
 * as tightly. */
static spvb_id stored_shape(spvb_module *module, spvb_id type, storage_form how)
{
    spvb_shape shape = spvb_shape_of(module, type);
    uint32_t stride = spvb_measure(module, type, how.layout, how.is_row_major).stride;
    uint32_t length = 0;

    if (shape.kind == SPVB_BOOL) {
        shape.scalar = spvb_word_type(module);
    }
    if (shape.lanes == 1 || shape.columns == 1) {
        uint32_t count = shape.lanes * (shape.columns ? shape.columns : 1);
        length = stride ? count : 0;
        shape = (spvb_shape){.scalar = shape.scalar, .lanes = !stride && count > 1 ? count : 0};
    } else if (how.shares_last_register && !how.is_row_major) {
        /* Direct3D packs the next member into the register of the last column. The validator takes
         * that for an overlap with a matrix, but not with an array, so store an array of
         * columns. */
        length = shape.columns;
        shape.columns = 0;
    }
    type = spvb_shape_type(module, shape);
    return length ? declare_array(module, type, spvb_word_constant(module, length), stride) : type;
}

static void store_member(spvb_module *module, spvb_id type, uint32_t index, storage_form whole,
                         spvb_member_layout laid_out)
{
    spvb_member member = spvb_given_member(module, type, index);
    storage_form how = {whole.layout, member.flags & SPVB_MEMBER_ROW_MAJOR,
                        laid_out.shares_last_register ||
                            (laid_out.is_last && whole.shares_last_register)};
    spvb_id stored = stored_type(module, member.type, how);

    set_member_type(module, type, index, stored);
    spvb_add_decoration(module, type, index, SpvDecorationOffset, laid_out.offset);
    if (spvb_opcode_of(module, spvb_innermost_element(module, stored)) == SpvOpTypeMatrix) {
        spvb_id matrix = spvb_innermost_element(module, member.type);
        spvb_add_decoration(module, type, index, SpvDecorationMatrixStride,
                            spvb_measure(module, matrix, how.layout, how.is_row_major).stride);
        spvb_add_decoration(module, type, index,
                            how.is_row_major ? SpvDecorationRowMajor : SpvDecorationColMajor, 0);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(access_decorations); i++) {
        if (member.flags & access_decorations[i].flag) {
            spvb_add_decoration(module, type, index, access_decorations[i].decoration, 0);
        }
    }
}

/* Turns a new plain struct into a stored one. */
static spvb_id store_members(spvb_module *module, spvb_id type, const spvb_struct_layout *laid_out,
                             storage_form how)
{
    note_layout(module, type, how.layout);
    for (uint32_t i = 0; !spvb_failed(module) && i < spvb_part_count(module, type); i++) {
        store_member(module, type, i, how, laid_out->members[i]);
    }
    return spvb_failed(module) ? SPVB_NO_ID : type;
}

static spvb_id finish_block(spvb_module *module, spvb_id block)
{
    spvb_add_decoration(module, block, SPVB_NO_MEMBER, SpvDecorationBlock, 0);
    if (!spvb_failed(module)) {
        spvb_debug_struct(module, block);
    }
    return spvb_failed(module) ? SPVB_NO_ID : block;
}

static spvb_id stored_struct(spvb_module *module, spvb_id type, const char *name, storage_form how)
{
    const spvb_struct_layout *laid_out = spvb_lay_out_struct(module, type, how.layout);
    spvb_id copy = laid_out ? copy_struct(module, type, name) : SPVB_NO_ID;

    if (!copy) {
        return SPVB_NO_ID;
    }
    spvb_copy_decorations(module, type, copy);
    return store_members(module, copy, laid_out, how);
}

static spvb_id declare_stored(spvb_module *module, spvb_id type, storage_form how)
{
    if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        spvb_id copy =
            stored_struct(module, type, spvb_find_name(module, type, SPVB_NO_MEMBER), how);
        return spvb_is_unsized_struct(module, copy) ? finish_block(module, copy) : copy;
    }
    if (spvb_is_array(module, type)) {
        spvb_id element = stored_type(module, spvb_part_type(module, type, 0), how);
        spvb_id array =
            declare_array(module, element, spvb_length_id(module, type),
                          spvb_measure(module, type, how.layout, how.is_row_major).stride);
        note_layout(module, array, how.layout);
        return array;
    }
    return spvb_shape_of(module, type).kind ? stored_shape(module, type, how) : type;
}

static spvb_id stored_type(spvb_module *module, spvb_id type, storage_form how)
{
    spvb_type_state *types = spvb_types(module);

    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    /* Clear the flags that do not affect this type, so that equal stored types get one key. */
    how.is_row_major &=
        spvb_opcode_of(module, spvb_innermost_element(module, type)) == SpvOpTypeMatrix;
    how.shares_last_register &=
        how.layout == SPVB_LAYOUT_DIRECTX_CONSTANT && spvb_holds(module, type, SPVB_HOLDS_MATRIX);
    uint64_t key = spvb_key_pair(type, 4 * (uint32_t)how.layout + 2U * how.shares_last_register +
                                           how.is_row_major);
    spvb_id stored = spvb_map_get(&types->stored, key);
    if (!spvb_is_defined(module, stored)) {
        stored = declare_stored(module, type, how);
        spvb_map_set(&module->arena, &types->stored, key, stored);
        spvb_map_set(&module->arena, &types->plain, stored, type);
    }
    return spvb_failed(module) ? SPVB_NO_ID : stored;
}

/* The plain type of the parameter `type`, which may be or end in a runtime array. */
static spvb_id storable_type(spvb_module *module, spvb_id type)
{
    spvb_id plain = spvb_plain_type(module, type);
    bool is_array = spvb_opcode_of(module, plain) == SpvOpTypeRuntimeArray;
    bool fits =
        spvb_is_unsized_struct(module, plain) ||
        spvb_check_value_type(module, "type", is_array ? spvb_part_type(module, plain, 0) : plain);

    return fits ? plain : SPVB_NO_ID;
}

spvb_id spvb_type_in_layout(spvb_module *module, spvb_id type, spvb_layout layout)
{
    if (!spvb_enter(module, __func__) || !spvb_check_layout(module, "type", type, layout)) {
        return SPVB_NO_ID;
    }
    type = storable_type(module, type);
    return type ? stored_type(module, type, (storage_form){.layout = layout}) : SPVB_NO_ID;
}

spvb_id spvb_type_block(spvb_module *module, const char *name, spvb_layout layout,
                        const spvb_member *members, size_t count)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_member *copy = spvb_copy_members(module, members, count, true);
    spvb_id block = copy ? spvb_declare_struct(module, name, copy, (uint32_t)count) : SPVB_NO_ID;
    if (!block || !spvb_check_layout(module, "members", block, layout)) {
        return SPVB_NO_ID;
    }
    /* The check has cached the block's contents, but its members are about to change types. */
    spvb_map_set(&module->arena, &module->types->contents, block, 0);
    const spvb_struct_layout *laid_out = spvb_lay_out_struct(module, block, layout);

    return laid_out ? finish_block(module, store_members(module, block, laid_out,
                                                         (storage_form){.layout = layout}))
                    : SPVB_NO_ID;
}

spvb_id spvb_type_block_of(spvb_module *module, const char *name, spvb_layout layout, spvb_id type)
{
    if (!spvb_enter(module, __func__) || !spvb_check_layout(module, "type", type, layout)) {
        return SPVB_NO_ID;
    }
    if (spvb_opcode_of(module, type) != SpvOpTypeStruct) {
        return spvb_fail_type(module, "type", type, "a struct");
    }
    type = storable_type(module, type);
    if (!type) {
        return SPVB_NO_ID;
    }
    spvb_id block = stored_struct(module, type, name, (storage_form){.layout = layout});
    spvb_map_set(&module->arena, &module->types->plain, block, type);
    return finish_block(module, block);
}

static spvb_id declare_without_layout(spvb_module *module, spvb_id type)
{
    if (spvb_is_array(module, type)) {
        spvb_id element = spvb_part_type(module, type, 0);
        spvb_id bare = spvb_type_without_layout(module, element);
        bool has_stride =
            spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride);
        return has_stride || bare != element
                   ? spvb_array_type(module, bare, spvb_length_id(module, type))
                   : type;
    }
    if (!spvb_has_decoration(module, type, 0, SpvDecorationOffset)) {
        return type;
    }
    uint32_t count = spvb_part_count(module, type);
    spvb_member *members = SPVB_NEW(&module->arena, spvb_member, count);
    for (uint32_t i = 0; members && i < count; i++) {
        members[i].type = spvb_type_without_layout(module, spvb_part_type(module, type, i));
        members[i].name = spvb_find_name(module, type, i);
    }
    const char *name = spvb_find_name(module, type, SPVB_NO_MEMBER);
    return members ? spvb_declare_struct(module, name, members, count) : SPVB_NO_ID;
}

spvb_id spvb_type_without_layout(spvb_module *module, spvb_id type)
{
    if (!spvb_is_aggregate(module, type)) {
        return type;
    }
    spvb_type_state *types = spvb_types(module);
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_id bare = spvb_map_get(&types->without_layout, type);
    if (!spvb_is_defined(module, bare)) {
        bare = declare_without_layout(module, type);
        spvb_map_set(&module->arena, &types->without_layout, type, bare);
    }
    return spvb_failed(module) ? SPVB_NO_ID : bare;
}

spvb_id spvb_plain_type(spvb_module *module, spvb_id type)
{
    if (!spvb_is_aggregate(module, type)) {
        return type;
    }
    spvb_type_state *types = spvb_types(module);
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_id plain = spvb_map_get(&types->plain, type);
    if (spvb_is_defined(module, plain)) {
        return plain;
    }
    if (spvb_holds(module, type, SPVB_HOLDS_RUNTIME_ARRAY)) {
        return type;
    }
    /* Few blocks are ever loaded whole, so a block's plain type is declared only here, on demand. A
     * type from the lower layer or from a binary has no plain one on record, and just loses its
     * layout. */
    bool is_our_block = spvb_map_get_pointer(&types->members, type) &&
                        spvb_has_decoration(module, type, 0, SpvDecorationOffset);
    plain = is_our_block ? copy_struct(module, type, spvb_find_name(module, type, SPVB_NO_MEMBER))
                         : spvb_type_without_layout(module, type);
    spvb_map_set(&module->arena, &types->plain, type, plain);
    return spvb_failed(module) ? SPVB_NO_ID : plain;
}
