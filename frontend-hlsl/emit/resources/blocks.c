/* The blocks of buffers, and the offsets that a source gives their members. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct placed_member {
    const hlsl_variable *variable;
    uint32_t index;
    uint32_t start;
    uint32_t end;
} placed_member;

static int compare_placed(const void *left, const void *right)
{
    const placed_member *a = left;
    const placed_member *b = right;
    uint64_t first = spvb_key_pair(a->start, a->index);
    uint64_t second = spvb_key_pair(b->start, b->index);

    return (first > second) - (first < second);
}

/* The `packoffset` of a cbuffer's member, or the `register(c2)` of one of $Globals. */
static const hlsl_register *given_register(const hlsl_variable *member)
{
    const hlsl_register *given = member->annotations.registers;

    if (member->buffer) {
        return member->annotations.packoffset;
    }
    while (given && given->letter != 'c') {
        given = given->next;
    }
    return given;
}

static bool has_given_offsets(const hlsl_descriptor *block)
{
    for (uint32_t i = 0; i < block->members.count; i++) {
        const hlsl_variable *member = block->members.items[i];
        if (given_register(member) ||
            spvb_hlsl_find_attribute(member->attributes, HLSL_ATTRIBUTE_OFFSET)) {
            return true;
        }
    }
    return false;
}

static spvb_member *list_members(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    spvb_member *members = SPVB_NEW(&emitter->unit->arena, spvb_member, block->members.count);

    for (uint32_t i = 0; i < block->members.count; i++) {
        const hlsl_register *given = given_register(block->members.items[i]);
        members[i] = spvb_hlsl_memory_member(emitter, block->members.items[i], block->layout);
        members[i].flags |= block->is_read_only ? SPVB_MEMBER_READ_ONLY : 0;
        if (given && !(members[i].flags & SPVB_MEMBER_AT_OFFSET)) {
            members[i].flags |= SPVB_MEMBER_AT_OFFSET;
            members[i].offset =
                given->number * HLSL_REGISTER_BYTES + given->component * HLSL_COMPONENT_BYTES;
        }
    }
    return members;
}

/* Gives every member its offset. In a cbuffer, one that has none follows the member before it. In
 * $Globals, those follow the highest that has one. */
static placed_member *place_members(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                    spvb_member *members)
{
    placed_member *placed = SPVB_NEW(&emitter->unit->arena, placed_member, block->members.count);
    bool is_globals = block == emitter->resources->globals;
    uint32_t end = 0;

    for (uint32_t i = 0; is_globals && i < block->members.count; i++) {
        uint32_t own_end = 0;
        if (members[i].flags & SPVB_MEMBER_AT_OFFSET) {
            spvb_place_member(emitter->module, &members[i], block->layout, &own_end);
        }
        end = own_end > end ? own_end : end;
    }
    for (uint32_t i = 0; i < block->members.count; i++) {
        uint32_t own_end = end;
        uint32_t start = spvb_place_member(emitter->module, &members[i], block->layout, &own_end);
        end = is_globals && (members[i].flags & SPVB_MEMBER_AT_OFFSET) ? end : own_end;
        members[i].flags |= SPVB_MEMBER_AT_OFFSET;
        members[i].offset = start;
        placed[i] = (placed_member){block->members.items[i], i, start, own_end};
    }
    return placed;
}

void spvb_hlsl_check_offsets(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    if (!has_given_offsets(block)) {
        return;
    }
    spvb_hlsl_note_origin(emitter->unit, emitter->module, block->span);
    placed_member *placed = place_members(emitter, block, list_members(emitter, block));
    qsort(placed, block->members.count, sizeof *placed, compare_placed);
    placed_member furthest = placed[0];
    for (uint32_t i = 1; i < block->members.count; i++) {
        if (placed[i].start < furthest.end) {
            spvb_hlsl_error(emitter->unit, placed[i].variable->span,
                            "'%s', at byte %u, overlaps '%s', which takes bytes %u to %u",
                            placed[i].variable->name->text, placed[i].start,
                            furthest.variable->name->text, furthest.start, furthest.end - 1);
        } else {
            furthest = placed[i];
        }
    }
}

static spvb_id block_of_members(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    spvb_member *members = list_members(emitter, block);

    if (has_given_offsets(block)) {
        place_members(emitter, block, members);
    }
    spvb_id type =
        spvb_type_block(emitter->module, spvb_hlsl_concatenate(emitter, "type.", block->name),
                        block->layout, members, block->members.count);
    for (uint32_t i = 0; i < block->members.count; i++) {
        const hlsl_variable *member = block->members.items[i];
        spvb_hlsl_apply_member_attributes(emitter, member->attributes, type, i);
        spvb_hlsl_check_extents(emitter, member->type, member->span);
    }
    return type;
}

/* As DXC has it in the name of a block: "S", "uint", "v4float" or "mat2v3float". */
static const char *element_name(hlsl_emitter *emitter, const hlsl_type *type)
{
    const char rows[] = {'m', 'a', 't', (char)('0' + type->rows), 0};
    const char columns[] = {'v', (char)('0' + type->columns), 0};

    if (!spvb_hlsl_is_numeric(type)) {
        const char *name = type->name ? type->name->text : "";
        return isalpha((unsigned char)*name) || *name == '_' ? name : "";
    }
    const char *name = spvb_hlsl_scalar_facts(type->scalar)->name;
    name = type->kind == HLSL_TYPE_SCALAR ? name : spvb_hlsl_concatenate(emitter, columns, name);
    return type->kind == HLSL_TYPE_MATRIX ? spvb_hlsl_concatenate(emitter, rows, name) : name;
}

static const char *block_name(hlsl_emitter *emitter, const hlsl_descriptor *buffer,
                              const hlsl_type *element)
{
    const char *kind = "PushConstant";

    if (buffer->storage == SpvStorageClassShaderRecordBufferKHR) {
        kind = "ShaderRecordBufferKHR";
    } else if (buffer->storage != SpvStorageClassPushConstant) {
        kind = buffer->type->object->name;
    }
    const char *name = spvb_hlsl_concatenate(emitter, "type.", kind);
    return element ? spvb_hlsl_concatenate(emitter, spvb_hlsl_concatenate(emitter, name, "."),
                                           element_name(emitter, element))
                   : name;
}

static spvb_id block_of_struct(hlsl_emitter *emitter, const hlsl_descriptor *buffer,
                               const hlsl_type *type)
{
    spvb_module *module = emitter->module;
    spvb_id block = spvb_type_block_of(module, block_name(emitter, buffer, type), buffer->layout,
                                       spvb_hlsl_memory_type(emitter, type, 0, buffer->layout));
    size_t count = block ? spvb_operands(module, spvb_definition(module, block)).count : 0;

    for (uint32_t i = 0; buffer->is_read_only && i < count; i++) {
        spvb_op_member_decorate(module, block, i, SpvDecorationNonWritable);
    }
    return block;
}

static spvb_id block_of_array(hlsl_emitter *emitter, const hlsl_descriptor *buffer)
{
    spvb_module *module = emitter->module;
    bool is_bytes = buffer->type->object->kind == HLSL_OBJECT_BYTE_BUFFER;
    const hlsl_type *element = is_bytes ? NULL : buffer->type->element;
    spvb_member array = {
        .type = spvb_type_runtime_array(module, element ? spvb_hlsl_emit_type(emitter, element)
                                                        : spvb_type_uint(module, 32)),
        .flags = (buffer->is_read_only ? SPVB_MEMBER_READ_ONLY : 0) |
                 (buffer->qualifiers & HLSL_COLUMN_MAJOR ? SPVB_MEMBER_ROW_MAJOR : 0)};

    return spvb_type_block(module, block_name(emitter, buffer, element), buffer->layout, &array, 1);
}

static spvb_id new_block(hlsl_emitter *emitter, const hlsl_descriptor *buffer)
{
    if (buffer->kind == HLSL_DESCRIBES_MEMBERS) {
        return block_of_members(emitter, buffer);
    }
    if (buffer->kind == HLSL_DESCRIBES_PUSHED_STRUCT) {
        return block_of_struct(emitter, buffer, buffer->type);
    }
    if (buffer->kind == HLSL_DESCRIBES_COUNTER) {
        spvb_member counter = {.name = "counter", .type = spvb_type_int(emitter->module, 32)};
        return spvb_type_block(emitter->module, "type.ACSBuffer.counter", buffer->layout, &counter,
                               1);
    }
    hlsl_object_kind kind = buffer->type->object->kind;
    return kind == HLSL_OBJECT_CONSTANT_BUFFER || kind == HLSL_OBJECT_TEXTURE_BUFFER
               ? block_of_struct(emitter, buffer, buffer->type->element)
               : block_of_array(emitter, buffer);
}

spvb_id spvb_hlsl_block_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    /* Bound buffers of one type share a block, and so do all counters, which have no type. */
    bool is_shared = descriptor->slot && descriptor->kind != HLSL_DESCRIBES_MEMBERS;
    uint64_t key = spvb_key_pair(descriptor->type ? descriptor->type->number + 1 : 0,
                                 descriptor->qualifiers & HLSL_COLUMN_MAJOR);
    spvb_id block = is_shared ? spvb_map_get(&emitter->resources->blocks, key) : SPVB_NO_ID;

    if (block) {
        return block;
    }
    block = new_block(emitter, descriptor);
    if (descriptor->type) {
        spvb_hlsl_check_extents(
            emitter, descriptor->type->element ? descriptor->type->element : descriptor->type,
            descriptor->span);
    }
    if (descriptor->is_buffer_block) {
        spvb_decorate(emitter->module, block, SpvDecorationBufferBlock, 0);
    }
    if (is_shared) {
        spvb_map_set(&emitter->unit->arena, &emitter->resources->blocks, key, block);
    }
    return block;
}
