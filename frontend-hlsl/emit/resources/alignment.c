/* Finds an explicit offset that Vulkan allows only with `scalarBlockLayout` (see "Offset and Stride
 * Assignment" in its specification). An offset on a struct can be at fault too, by making a vector
 * inside straddle 16 bytes. driver.c decides whether that is an error. */
#include "frontend-hlsl/emit/resources/resources.h"

/* The members of a struct or a block that starts at byte `start` of a buffer. */
typedef struct stored_members {
    hlsl_variables fields;
    const uint32_t *members; /* For each field. NULL if each is a member of its own. */
    spvb_id type;
    uint32_t start;
    bool is_start_given; /* The source gives the offset of the struct, or of one around it. */
} stored_members;

static void check_members(hlsl_emitter *emitter, stored_members stored, spvb_layout layout);

/* From Vulkan 1.1 on, every device relaxes the alignment of vectors. */
static bool relaxes_vectors(const hlsl_options *options)
{
    return options->layout_rules != HLSL_LAYOUT_OPENGL || options->spirv_version >= HLSL_SPIRV_1_3;
}

static uint32_t decoration_of(spvb_module *module, spvb_id id, uint32_t member,
                              SpvDecoration decoration)
{
    spvb_words operands = {0};

    return spvb_find_decoration(module, id, member, decoration, &operands) ? operands.data[0] : 0;
}

/* What is wrong with a field at that offset, or NULL. */
static const char *find_fault(hlsl_emitter *emitter, const hlsl_variable *field, uint32_t offset,
                              spvb_layout layout)
{
    const hlsl_type *type = field->type;

    if (spvb_hlsl_family(type) && !spvb_hlsl_is_full_matrix(type) &&
        relaxes_vectors(&emitter->unit->options)) {
        uint32_t size = spvb_hlsl_scalar_facts(type->scalar)->bits / 8U * type->leaf_count;
        uint32_t within = offset % HLSL_REGISTER_BYTES;
        return within && within + size > HLSL_REGISTER_BYTES
                   ? "so it straddles a multiple of 16 bytes"
                   : NULL;
    }
    /* Finds the alignment by laying the member out after one byte: it then starts at its
     * alignment. */
    spvb_member member = spvb_hlsl_memory_member(emitter, field, layout);
    uint32_t end = 1;
    member.flags &= ~(uint32_t)SPVB_MEMBER_AT_OFFSET;
    uint32_t alignment = spvb_lay_out_member(emitter->module, &member, layout, &end);
    return alignment && offset % alignment
               ? spvb_hlsl_format(emitter->unit, "but must be aligned to %u bytes", alignment)
               : NULL;
}

static void check_field(hlsl_emitter *emitter, const hlsl_variable *field, spvb_id holder,
                        uint32_t offset, spvb_layout layout)
{
    const char *fault = find_fault(emitter, field, offset, layout);
    const hlsl_name *name = field->name ? field->name : field->type->name;

    if (fault) {
        hlsl_misalignment found = {spvb_hlsl_format(emitter->unit,
                                                    "'%s' is at offset %u of its buffer, %s",
                                                    name ? name->text : "", offset, fault),
                                   field->span, .holder = holder};
        SPVB_PUSH(&emitter->unit->arena, &emitter->misalignments, found);
    }
}

static bool has_failed(const hlsl_emitter *emitter)
{
    return spvb_error(emitter->module) != SPVB_OK;
}

/* Checks the structs within `type`. The caller need not set the `fields` and `members` of `stored`.
 * The offsets of an array's elements repeat modulo 16, so 16 elements are enough. */
static void check_parts(hlsl_emitter *emitter, const hlsl_type *type, stored_members stored,
                        spvb_layout layout)
{
    spvb_module *module = emitter->module;
    spvb_map *checked = &emitter->resources->aligned_types;
    uint64_t key =
        spvb_key_pair(stored.type, stored.start % HLSL_REGISTER_BYTES * 2 + stored.is_start_given);

    if (spvb_hlsl_innermost(type)->kind != HLSL_TYPE_STRUCT || has_failed(emitter) ||
        spvb_map_get(checked, key)) {
        return;
    }
    spvb_map_set(&emitter->unit->arena, checked, key, true);
    if (type->kind == HLSL_TYPE_STRUCT) {
        stored.fields = type->fields;
        stored.members = spvb_hlsl_contents_of(emitter, type, 0).members;
        check_members(emitter, stored, layout);
        return;
    }
    uint32_t stride = decoration_of(module, stored.type, SPVB_NO_MEMBER, SpvDecorationArrayStride);
    stored.type = spvb_hlsl_part_of_type(module, stored.type, 0);
    for (uint32_t i = 0; i < type->length && i < HLSL_REGISTER_BYTES; i++, stored.start += stride) {
        check_parts(emitter, type->element, stored, layout);
    }
}

static void check_members(hlsl_emitter *emitter, stored_members stored, spvb_layout layout)
{
    spvb_module *module = emitter->module;

    for (uint32_t i = 0; i < stored.fields.count && !has_failed(emitter); i++) {
        const hlsl_variable *field = stored.fields.items[i];
        uint32_t member = stored.members ? stored.members[i] : i;
        if (!spvb_hlsl_contents_of(emitter, field->type, 0).has_data) {
            continue;
        }
        stored_members inner = {
            .type = spvb_hlsl_part_of_type(module, stored.type, member),
            .start = stored.start + decoration_of(module, stored.type, member, SpvDecorationOffset),
            .is_start_given = stored.is_start_given || spvb_hlsl_has_given_offset(field)};
        if (inner.is_start_given) {
            check_field(emitter, field, stored.type, inner.start, layout);
        }
        check_parts(emitter, field->type, inner, layout);
    }
}

static bool is_scalar_layout(spvb_layout layout)
{
    return layout == SPVB_LAYOUT_DIRECTX_CONSTANT || layout == SPVB_LAYOUT_DIRECTX_STRUCTURED;
}

/* Says in which buffer the misalignments from `first` on are. */
static void name_buffer(hlsl_emitter *emitter, uint32_t first, hlsl_span buffer)
{
    for (uint32_t i = first; i < emitter->misalignments.count; i++) {
        emitter->misalignments.items[i].buffer = buffer;
    }
}

void spvb_hlsl_check_member_alignment(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                      spvb_id stored)
{
    if (!is_scalar_layout(block->layout) && !has_failed(emitter)) {
        uint32_t first = emitter->misalignments.count;
        check_members(emitter, (stored_members){.fields = block->members, .type = stored},
                      block->layout);
        name_buffer(emitter, first, block->span);
    }
}

void spvb_hlsl_check_alignment(hlsl_emitter *emitter, const hlsl_type *type, spvb_id stored,
                               spvb_layout layout, hlsl_span span)
{
    if (!is_scalar_layout(layout) && !has_failed(emitter)) {
        uint32_t first = emitter->misalignments.count;
        check_parts(emitter, type, (stored_members){.type = stored}, layout);
        name_buffer(emitter, first, span);
    }
}
