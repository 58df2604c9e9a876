/* A pointer's type does not always say which form it points at: a matrix has its layout from the
 * member above it, and a column of a RowMajor matrix has no address at all. Such a pointer is
 * dissolved. Its users are rewritten from a record of where its chain had come. */
#ifndef SPVB_POSTPROCESS_SPLIT_CHAINS_H
#define SPVB_POSTPROCESS_SPLIT_CHAINS_H

#include "postprocess/split/forms.h"

typedef struct spvb_location {
    spvb_id pointer; /* Points at `form->stored`, or at `type` if there is no form. */
    SpvStorageClass storage;
    spvb_id type;
    const spvb_form *form;
    /* A step into the form that no pointer can take: to a column, or to a lane at run time. */
    spvb_id index;
} spvb_location;

/* These take a pointer as the frontend wrote it, which may have been dissolved since. An untyped
 * one has no type behind it, and is taken to point at the `type` that its user names. */
spvb_id spvb_type_behind(spvb_split *split, spvb_id pointer);
spvb_location spvb_locate(spvb_split *split, spvb_id pointer, spvb_id type);

/* Pointers to an element of a column of SPVB_FORM_ROWS, and to a piece of SPVB_FORM_PIECES. */
spvb_id spvb_reach_row(spvb_split *split, const spvb_location *column, uint32_t row);
spvb_id spvb_reach_member(spvb_split *split, const spvb_location *pieces, uint32_t member);

/* Rewrites the current instruction if it derives one pointer from another. False otherwise. */
bool spvb_rewrite_chain(spvb_split *split, const spvb_operation *operation);

#endif
