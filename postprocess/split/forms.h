/* Buffers keep their bytes. A value always has a plain type, and a buffer holds it in a *form*:
 * a type of its own, with the strides and offsets of one layout. */
#ifndef SPVB_POSTPROCESS_SPLIT_FORMS_H
#define SPVB_POSTPROCESS_SPLIT_FORMS_H

#include "postprocess/split/split.h"

typedef enum spvb_form_kind {
    /* The parts of the value, each at its own index. */
    SPVB_FORM_PARTS,
    /* A RowMajor matrix, as an array of its rows. */
    SPVB_FORM_ROWS,
    /* A wide vector in a uniform buffer, which takes no tight array: pieces in a struct. */
    SPVB_FORM_PIECES,
    /* A matrix that was reached without passing the member that states its layout. */
    SPVB_FORM_UNKNOWN,
} spvb_form_kind;

/* Where a form is NULL, the buffer holds the value's own type. */
typedef struct spvb_form {
    spvb_form_kind kind;
    spvb_id type;
    spvb_id stored;
    /* Whether it differs from `type` only in decorations, as OpCopyLogical asks. */
    bool matches_logically;

    const struct spvb_form *element;
    const struct spvb_form **members;

    /* Pieces of a member lie in the struct that had the member, since a struct of their own would
     * be padded over the next one. The first piece takes its place, and the rest come last. */
    bool is_in_parent;
    uint32_t piece_lanes;
    uint32_t first_member;
    uint32_t second_member;
} spvb_form;

const spvb_form *spvb_form_in(spvb_split *split, SpvStorageClass storage, spvb_id type);

/* The form that a pointer's type implies. The path to the pointer may have led to another. */
const spvb_form *spvb_form_behind(spvb_split *split, spvb_id pointer_type);

static inline const spvb_form *spvb_form_of_part(const spvb_form *form, uint32_t index)
{
    return form->members ? form->members[index] : form->element;
}

static inline uint32_t spvb_member_of_piece(const spvb_form *form, uint32_t piece)
{
    return piece ? form->second_member + piece - 1 : form->first_member;
}

/* Conversions of a whole value from and to `form->stored`. */
spvb_id spvb_from_form(spvb_split *split, const spvb_form *form, spvb_id stored);
spvb_id spvb_to_form(spvb_split *split, const spvb_form *form, spvb_id value);

/* Points each pointer type at its form, and takes off the plain types what belongs to forms. */
void spvb_point_at_forms(spvb_split *split);

#endif
