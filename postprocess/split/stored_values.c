/* Converts whole values between their plain types and the stored types of buffers. */
#include "builder/core/annotations.h"
#include "postprocess/split/buffer_layouts.h"
#include "postprocess/split/lanes.h"

typedef spvb_id converter(spvb_split *split, const spvb_buffer_layout *layout, spvb_id value);

/* Mesa 22 crashes on an OpCopyLogical of a block that has no name, as after stripping. */
static bool is_block(const spvb_module *module, spvb_id type)
{
    return spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationBlock);
}

static spvb_id convert_parts(spvb_split *split, const spvb_buffer_layout *layout, spvb_id type,
                             spvb_id value, converter *convert)
{
    uint32_t count = spvb_part_count(split->module, layout->type);

    /* A matrix or vector is cheap to rebuild, and its parts are wanted anyway. */
    if (layout->matches_logically && split->module->version >= SPVB_SPIRV(1, 4) &&
        !spvb_has_trait(split, layout->type, SPVB_SPLIT) &&
        !is_block(split->module, layout->stored)) {
        split->has_logical_copies = true;
        return spvb_helper_code(split, SpvOpCopyLogical, type, SPVB_WORDS(value));
    }
    if (!count || count > SPVB_LIMIT_ELEMENTS) {
        spvb_refuse_operation(split,
                              "has to convert each %s in the array %%%u, whose length is %s; "
                              "copy it element by element",
                              split->rules->noun, layout->type, count ? "too great" : "not fixed");
    }
    spvb_id *parts = SPVB_SPLIT_NEW(split, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        const spvb_buffer_layout *part = spvb_layout_of_part(layout, i);
        bool is_in_parent = part && part->is_in_parent;
        parts[i] = convert(split, part, is_in_parent ? value : spvb_extract_part(split, value, i));
    }
    return spvb_from_parts(split, type, parts);
}

spvb_id spvb_from_stored(spvb_split *split, const spvb_buffer_layout *layout, spvb_id stored)
{
    if (!layout) {
        return stored;
    }
    if (layout->kind == SPVB_STORED_AS_ROWS) {
        return spvb_transposed(split, layout->type, stored);
    }
    if (layout->kind == SPVB_STORED_AS_PARTS) {
        return convert_parts(split, layout, layout->type, stored, spvb_from_stored);
    }
    spvb_lane_array lanes = {0};
    for (uint32_t i = 0; lanes.count < spvb_part_count(split->module, layout->type); i++) {
        spvb_append_lanes(split, &lanes,
                          spvb_extract_part(split, stored, spvb_member_of_piece(layout, i)));
    }
    return spvb_from_lanes(split, layout->type, lanes.items);
}

spvb_id spvb_to_stored(spvb_split *split, const spvb_buffer_layout *layout, spvb_id value)
{
    if (!layout) {
        return value;
    }
    if (layout->kind == SPVB_STORED_AS_ROWS) {
        return spvb_transposed(split, layout->stored, value);
    }
    if (layout->kind == SPVB_STORED_AS_PIECES) {
        spvb_refuse_operation(split, "writes a vector to a uniform buffer, which is read-only");
    }
    return convert_parts(split, layout, layout->stored, value, spvb_to_stored);
}
