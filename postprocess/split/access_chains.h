/* Access chains into stored types.
 *
 * Some pointers cannot exist after the split. A matrix has its stride from the member above it, so
 * its pointer's type does not say which stored type it points at. A column of a RowMajor matrix has
 * no address at all. Such a pointer is eliminated: its instruction is removed, a
 * spvb_traced_pointer records how far the chain had come, and each user goes on from there. */
#ifndef SPVB_POSTPROCESS_SPLIT_ACCESS_CHAINS_H
#define SPVB_POSTPROCESS_SPLIT_ACCESS_CHAINS_H

#include "postprocess/split/buffer_layouts.h"

typedef struct spvb_traced_pointer {
    spvb_id pointer; /* Points at `layout->stored`, or at `type` if there is no layout. */
    SpvStorageClass storage;
    spvb_id type;
    const spvb_buffer_layout *layout;
    /* A last index that no pointer can express, or SPVB_NO_ID: a column of a RowMajor matrix, or a
     * lane of a vector in pieces that is chosen at run time. */
    spvb_id index;
} spvb_traced_pointer;

/* These take a pointer as the frontend wrote it, which may have been eliminated since. An untyped
 * one has no pointee, and is taken to point at the `type` that its user names. */
spvb_id spvb_traced_pointee(spvb_split *split, spvb_id pointer);
spvb_traced_pointer spvb_trace_pointer(spvb_split *split, spvb_id pointer, spvb_id type);

/* Pointers to an element of a column of SPVB_STORED_AS_ROWS, and to a piece of
 * SPVB_STORED_AS_PIECES. */
spvb_id spvb_pointer_to_row(spvb_split *split, const spvb_traced_pointer *column, uint32_t row);
spvb_id spvb_pointer_to_member(spvb_split *split, const spvb_traced_pointer *pieces,
                               uint32_t member);

/* Rewrites the current instruction if it derives one pointer from another. False otherwise. */
bool spvb_rewrite_chain(spvb_split *split, const spvb_operation *operation);

#endif
