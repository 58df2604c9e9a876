/* Applies and checks the offsets that a source gives: `packoffset`, `register(c2)` and
 * [[vk::offset]]. */
#include "frontend-hlsl/emit/resources/resources.h"

#include <stdlib.h>

typedef struct member_extent {
    const hlsl_variable *variable;
    uint32_t index;
    uint32_t start;
    uint32_t end;
} member_extent;

/* A base class has no name but that of its type. */
static const char *name_of(const member_extent *member)
{
    return (member->variable->name ? member->variable->name : member->variable->type->name)->text;
}

static int compare_extents(const void *left, const void *right)
{
    const member_extent *a = left;
    const member_extent *b = right;
    uint64_t first = spvb_key_pair(a->start, a->index);
    uint64_t second = spvb_key_pair(b->start, b->index);

    return (first > second) - (first < second);
}

/* The `packoffset` of a cbuffer's member, or the `register(c2)` of one of $Globals. */
static const hlsl_register *given_register(const hlsl_variable *member)
{
    const hlsl_register *given = member->annotations.registers;

    if (member->buffer || member->storage == HLSL_STORAGE_FIELD) {
        return member->annotations.packoffset;
    }
    while (given && given->letter != 'c') {
        given = given->next;
    }
    return given;
}

bool spvb_hlsl_has_given_offset(const hlsl_variable *member)
{
    return given_register(member) ||
           spvb_hlsl_find_attribute(member->attributes, HLSL_ATTRIBUTE_OFFSET);
}

static bool has_given_offsets(const hlsl_descriptor *block)
{
    for (uint32_t i = 0; i < block->members.count; i++) {
        if (spvb_hlsl_has_given_offset(block->members.items[i])) {
            return true;
        }
    }
    return false;
}

static uint32_t offset_of(hlsl_unit *unit, const hlsl_register *given)
{
    if (given->number >= UINT32_MAX / HLSL_REGISTER_BYTES) {
        spvb_hlsl_fatal(unit, given->span, "this offset is past the limit of 4 GiB");
    }
    return given->number * HLSL_REGISTER_BYTES + given->component * HLSL_COMPONENT_BYTES;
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
            members[i].offset = offset_of(emitter->unit, given);
        }
    }
    return members;
}

/* Gives every member its offset. In a cbuffer, a member without an explicit offset follows the
 * member before it. In $Globals, all such members follow the highest explicit one. */
static member_extent *lay_out_members(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                      spvb_member *members)
{
    member_extent *extents = SPVB_NEW(&emitter->unit->arena, member_extent, block->members.count);
    bool is_globals = block->is_globals;
    uint32_t end = 0;

    for (uint32_t i = 0; is_globals && i < block->members.count; i++) {
        uint32_t own_end = 0;
        if (members[i].flags & SPVB_MEMBER_AT_OFFSET) {
            spvb_lay_out_member(emitter->module, &members[i], block->layout, &own_end);
        }
        end = own_end > end ? own_end : end;
    }
    for (uint32_t i = 0; i < block->members.count; i++) {
        uint32_t own_end = end;
        uint32_t start = spvb_lay_out_member(emitter->module, &members[i], block->layout, &own_end);
        end = is_globals && (members[i].flags & SPVB_MEMBER_AT_OFFSET) ? end : own_end;
        members[i].flags |= SPVB_MEMBER_AT_OFFSET;
        members[i].offset = start;
        extents[i] = (member_extent){block->members.items[i], i, start, own_end};
    }
    return extents;
}

spvb_member *spvb_hlsl_block_members(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    spvb_member *members = list_members(emitter, block);

    if (has_given_offsets(block)) {
        lay_out_members(emitter, block, members);
    }
    return members;
}

static void check_members(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    spvb_member *members = list_members(emitter, block);
    member_extent *extents = lay_out_members(emitter, block, members);
    const member_extent *before = NULL;

    qsort(extents, block->members.count, sizeof *extents, compare_extents);
    for (uint32_t i = 0; i < block->members.count && spvb_error(emitter->module) == SPVB_OK; i++) {
        const member_extent *member = &extents[i];
        uint32_t alignment =
            spvb_alignment_of(emitter->module, members[member->index].type, SPVB_LAYOUT_SCALAR);
        if (alignment && member->start % alignment) {
            spvb_hlsl_error(emitter->unit, member->variable->span,
                            "'%s' is at byte %u, which is not a multiple of %u", name_of(member),
                            member->start, alignment);
        } else if (before && member->start < before->end) {
            spvb_hlsl_error(emitter->unit, member->variable->span,
                            "'%s', at byte %u, overlaps '%s', which takes bytes %u to %u",
                            name_of(member), member->start, name_of(before), before->start,
                            before->end - 1);
        } else {
            before = member;
        }
    }
}

static hlsl_emitter *scratch_of(hlsl_emitter *emitter)
{
    hlsl_resource_state *state = emitter->resources;

    if (!state->scratch) {
        state->scratch = spvb_hlsl_scratch_emitter(emitter);
        state->scratch->resources = HLSL_NEW(emitter->unit, hlsl_resource_state);
    }
    return state->scratch;
}

void spvb_hlsl_check_offsets(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    uint32_t errors = emitter->unit->error_count;

    for (uint32_t i = 0; i < block->members.count; i++) {
        spvb_hlsl_check_struct_offsets(emitter, block->members.items[i]->type, block->layout);
    }
    if (emitter->unit->error_count == errors && has_given_offsets(block)) {
        check_members(scratch_of(emitter), block);
    }
}

void spvb_hlsl_check_struct_offsets(hlsl_emitter *emitter, const hlsl_type *type,
                                    spvb_layout layout)
{
    spvb_arena *arena = &emitter->unit->arena;

    type = spvb_hlsl_innermost(type);
    uint64_t key = spvb_key_pair(type->number, layout);
    hlsl_contents contents = spvb_hlsl_contents_of(emitter, type, 0);
    if (!contents.has_offsets || spvb_map_get(&emitter->resources->checked_structs, key)) {
        return;
    }
    hlsl_descriptor block = {.span = type->span, .layout = layout};
    for (uint32_t i = 0; i < type->fields.count; i++) {
        if (contents.members[i] == block.members.count) {
            SPVB_PUSH(arena, &block.members, type->fields.items[i]);
        }
    }
    spvb_map_set(arena, &emitter->resources->checked_structs, key, true);
    spvb_hlsl_check_offsets(emitter, &block);
}
