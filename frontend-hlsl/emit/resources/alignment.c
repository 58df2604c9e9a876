/* Holds a buffer's members to the alignment that Vulkan asks for without `scalarBlockLayout`
 * ("Offset and Stride Assignment" in its specification). An offset that the source gives can break
 * it, and so can a packed vector whose struct does not start on 16 bytes. */
#include "frontend-hlsl/emit/layout_rules.h"
#include "frontend-hlsl/emit/resources/resources.h"

/* The members of a struct or a block, as it is stored from byte `start` of a buffer on. */
typedef struct stored_members {
    hlsl_variables fields;
    const uint32_t *members; /* For each field. NULL if each is a member of its own. */
    spvb_id type;
    uint32_t start;
} stored_members;

static bool is_aligned(hlsl_emitter *emitter, stored_members stored, spvb_layout layout);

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

static bool is_vector_aligned(hlsl_emitter *emitter, const hlsl_variable *field, uint32_t offset)
{
    uint32_t size =
        spvb_hlsl_scalar_facts(field->type->scalar)->bits / 8U * field->type->leaf_count;
    uint32_t within = offset % HLSL_REGISTER_BYTES;

    if (!within || within + size <= HLSL_REGISTER_BYTES) {
        return true;
    }
    spvb_hlsl_error(emitter->unit, field->span,
                    "'%s' is at offset %u of its buffer, so it straddles a multiple of 16 bytes",
                    field->name->text, offset);
    return false;
}

static bool is_field_aligned(hlsl_emitter *emitter, const hlsl_variable *field, uint32_t offset,
                             spvb_layout layout)
{
    const hlsl_type *type = field->type;

    if (spvb_hlsl_family(type) && !spvb_hlsl_is_full_matrix(type) &&
        relaxes_vectors(&emitter->unit->options)) {
        return is_vector_aligned(emitter, field, offset);
    }
    /* Behind a member of one byte, a member starts at its alignment. */
    spvb_member member = spvb_hlsl_memory_member(emitter, field, layout);
    uint32_t end = 1;
    member.flags &= ~(uint32_t)SPVB_MEMBER_AT_OFFSET;
    uint32_t alignment = spvb_lay_out_member(emitter->module, &member, layout, &end);
    if (!alignment || offset % alignment == 0) {
        return true;
    }
    spvb_hlsl_error(emitter->unit, field->span,
                    "'%s' is at offset %u of its buffer, but must be aligned to %u bytes",
                    (field->name ? field->name : type->name)->text, offset, alignment);
    return false;
}

static bool are_parts_aligned(hlsl_emitter *emitter, const hlsl_type *type, spvb_id stored,
                              uint32_t start, spvb_layout layout)
{
    spvb_module *module = emitter->module;
    spvb_map *checked = &emitter->resources->aligned_types;
    uint64_t key = spvb_key_pair(stored, start % HLSL_REGISTER_BYTES);

    if (spvb_hlsl_innermost(type)->kind != HLSL_TYPE_STRUCT || spvb_error(module) != SPVB_OK ||
        spvb_map_get(checked, key)) {
        return true;
    }
    spvb_map_set(&emitter->unit->arena, checked, key, true);
    if (type->kind == HLSL_TYPE_STRUCT) {
        const uint32_t *members = spvb_hlsl_contents_of(emitter, type, 0).members;
        return is_aligned(emitter, (stored_members){type->fields, members, stored, start}, layout);
    }
    uint32_t stride = decoration_of(module, stored, SPVB_NO_MEMBER, SpvDecorationArrayStride);
    bool are_all = true;
    for (uint32_t i = 0; are_all && i < type->length && i < HLSL_REGISTER_BYTES; i++) {
        are_all =
            are_parts_aligned(emitter, type->element, spvb_hlsl_part_of_type(module, stored, 0),
                              start + i * stride, layout);
    }
    return are_all;
}

static bool is_aligned(hlsl_emitter *emitter, stored_members stored, spvb_layout layout)
{
    spvb_module *module = emitter->module;

    for (uint32_t i = 0; i < stored.fields.count && spvb_error(module) == SPVB_OK; i++) {
        const hlsl_variable *field = stored.fields.items[i];
        uint32_t member = stored.members ? stored.members[i] : i;
        if (!spvb_hlsl_contents_of(emitter, field->type, 0).has_data) {
            continue;
        }
        emitter->resources->has_given_offsets |= spvb_hlsl_has_given_offset(field);
        uint32_t offset =
            stored.start + decoration_of(module, stored.type, member, SpvDecorationOffset);
        if (!is_field_aligned(emitter, field, offset, layout) ||
            !are_parts_aligned(emitter, field->type,
                               spvb_hlsl_part_of_type(module, stored.type, member), offset,
                               layout)) {
            return false;
        }
    }
    return true;
}

static bool is_scalar_layout(spvb_layout layout)
{
    return layout == SPVB_LAYOUT_DIRECTX_CONSTANT || layout == SPVB_LAYOUT_DIRECTX_STRUCTURED;
}

static void suggest_flag(hlsl_emitter *emitter, hlsl_span span)
{
    spvb_hlsl_note(emitter->unit, span,
                   "this layout needs the device feature scalarBlockLayout; ask for it with "
                   "-fvk-use-dx-layout or -fvk-use-scalar-layout");
}

void spvb_hlsl_check_member_alignment(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                      spvb_id stored)
{
    if (!is_scalar_layout(block->layout) &&
        !is_aligned(emitter, (stored_members){block->members, NULL, stored, 0}, block->layout)) {
        suggest_flag(emitter, block->span);
    }
}

void spvb_hlsl_check_alignment(hlsl_emitter *emitter, const hlsl_type *type, spvb_id stored,
                               spvb_layout layout, hlsl_span span)
{
    if (!is_scalar_layout(layout) && !are_parts_aligned(emitter, type, stored, 0, layout)) {
        suggest_flag(emitter, span);
    }
}

void spvb_hlsl_state_layout_rules(hlsl_emitter *emitter)
{
    if (emitter->resources->has_given_offsets) {
        spvb_op_source_extension(emitter->module, relaxes_vectors(&emitter->unit->options)
                                                      ? SPVB_HAS_RELAXED_LAYOUT
                                                      : SPVB_HAS_STANDARD_LAYOUT);
    }
}
