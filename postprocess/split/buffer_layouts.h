/* Replacing a type (see split.h) must not move the bytes of a buffer. So values get a plain
 * type and the buffer a stored one, and a spvb_buffer_layout says how one maps to the other. For an
 * int matrix of 2 columns and 3 rows, RowMajor, MatrixStride 16:
 *
 *     plain:   an array of 2 columns of 3 lanes
 *     stored:  an array of 3 rows of 2 lanes, with ArrayStride 16 */
#ifndef SPVB_POSTPROCESS_SPLIT_BUFFER_LAYOUTS_H
#define SPVB_POSTPROCESS_SPLIT_BUFFER_LAYOUTS_H

#include "postprocess/split/split.h"

typedef enum spvb_stored_as {
    /* The parts of the value, each at its own index. */
    SPVB_STORED_AS_PARTS,
    /* A RowMajor matrix, as an array of its rows. */
    SPVB_STORED_AS_ROWS,
    /* A wide vector in a uniform buffer, as members of a struct. An array of its lanes would not
     * do, since there an array's stride is a multiple of 16. */
    SPVB_STORED_AS_PIECES,
    /* A matrix apart from the struct member that has its MatrixStride. */
    SPVB_STORED_AS_UNKNOWN,
} spvb_stored_as;

/* NULL stands for a type that is stored as it is. */
typedef struct spvb_buffer_layout {
    spvb_stored_as kind;
    spvb_id type; /* The plain one. */
    spvb_id stored;
    /* Whether it differs from `type` only in decorations, as OpCopyLogical asks. */
    bool matches_logically;

    const struct spvb_buffer_layout *element;
    const struct spvb_buffer_layout **members;

    /* For SPVB_STORED_AS_PIECES. The pieces of a member join its struct, since a nested struct
     * would be padded over the next member. With `first_member` 0 and `second_member` 2:
     *     {float6 v; int n;}  =>  {float4 v0; int n; float2 v1;} */
    bool is_in_parent;
    uint32_t piece_lanes;
    uint32_t first_member;
    uint32_t second_member;
} spvb_buffer_layout;

const spvb_buffer_layout *spvb_buffer_layout_in(spvb_split *split, SpvStorageClass storage,
                                                spvb_id type);

/* The layout that a pointer's type implies. For a pointer to a matrix only its access chain tells
 * the real one: see access_chains.h. */
const spvb_buffer_layout *spvb_pointee_layout(spvb_split *split, spvb_id pointer_type);

static inline const spvb_buffer_layout *spvb_layout_of_part(const spvb_buffer_layout *layout,
                                                            uint32_t index)
{
    return layout->members ? layout->members[index] : layout->element;
}

static inline uint32_t spvb_member_of_piece(const spvb_buffer_layout *layout, uint32_t piece)
{
    return piece ? layout->second_member + piece - 1 : layout->first_member;
}

spvb_id spvb_from_stored(spvb_split *split, const spvb_buffer_layout *layout, spvb_id stored);
spvb_id spvb_to_stored(spvb_split *split, const spvb_buffer_layout *layout, spvb_id value);

/* Points each pointer type into a buffer at its stored type, and takes the layout decorations off
 * the plain types. */
void spvb_point_at_stored_types(spvb_split *split);

#endif
