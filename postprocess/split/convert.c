/* Converts whole values from and to the forms in which buffers hold them. */
#include "builder/core/annotations.h"
#include "postprocess/split/forms.h"
#include "postprocess/split/lanes.h"

typedef spvb_id converter(spvb_split *split, const spvb_form *form, spvb_id value);

/* Mesa 22 crashes on an OpCopyLogical of a block that has no name, as after stripping. */
static bool is_block(const spvb_module *module, spvb_id type)
{
    return spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationBlock);
}

static spvb_id convert_parts(spvb_split *split, const spvb_form *form, spvb_id type, spvb_id value,
                             converter *convert)
{
    uint32_t count = spvb_part_count(split->module, form->type);

    /* A matrix or vector is cheap to rebuild, and its parts are wanted anyway. */
    if (form->matches_logically && split->module->version >= SPVB_SPIRV(1, 4) &&
        !spvb_has_trait(split, form->type, SPVB_CUT) && !is_block(split->module, form->stored)) {
        split->has_logical_copies = true;
        return spvb_arrange(split, SpvOpCopyLogical, type, SPVB_WORDS(value));
    }
    if (!count || count > SPVB_LIMIT_ELEMENTS) {
        spvb_refuse_operation(split,
                              "has to convert each %s in the array %%%u, whose length is %s; "
                              "copy it element by element",
                              split->rules->noun, form->type, count ? "too great" : "not fixed");
    }
    spvb_id *parts = SPVB_SPLIT_NEW(split, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        const spvb_form *part = spvb_form_of_part(form, i);
        bool is_in_parent = part && part->is_in_parent;
        parts[i] = convert(split, part, is_in_parent ? value : spvb_cut_out(split, value, i));
    }
    return spvb_from_parts(split, type, parts);
}

spvb_id spvb_from_form(spvb_split *split, const spvb_form *form, spvb_id stored)
{
    if (!form) {
        return stored;
    }
    if (form->kind == SPVB_FORM_ROWS) {
        return spvb_transposed(split, form->type, stored);
    }
    if (form->kind == SPVB_FORM_PARTS) {
        return convert_parts(split, form, form->type, stored, spvb_from_form);
    }
    spvb_lane_array lanes = {0};
    for (uint32_t i = 0; lanes.count < spvb_part_count(split->module, form->type); i++) {
        spvb_append_lanes(split, &lanes,
                          spvb_cut_out(split, stored, spvb_member_of_piece(form, i)));
    }
    return spvb_from_lanes(split, form->type, lanes.items);
}

spvb_id spvb_to_form(spvb_split *split, const spvb_form *form, spvb_id value)
{
    if (!form) {
        return value;
    }
    if (form->kind == SPVB_FORM_ROWS) {
        return spvb_transposed(split, form->stored, value);
    }
    if (form->kind == SPVB_FORM_PIECES) {
        spvb_refuse_operation(split, "writes a vector to a uniform buffer, which is read-only");
    }
    return convert_parts(split, form, form->stored, value, spvb_to_form);
}
