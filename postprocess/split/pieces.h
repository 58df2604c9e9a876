/* Taking values apart and putting them together, at the cursor. Nothing is extracted from a value
 * whose parts are known. Among the globals, these make constants instead of code. */
#ifndef SPVB_POSTPROCESS_SPLIT_PIECES_H
#define SPVB_POSTPROCESS_SPLIT_PIECES_H

#include "postprocess/split/split.h"

static inline spvb_words spvb_words_from(spvb_words words, size_t first)
{
    return (spvb_words){words.data + first, words.count - first};
}

static inline spvb_shape spvb_shape_of_value(const spvb_split *split, spvb_id value)
{
    return spvb_shape_of(split->module, spvb_value_type(split->module, value));
}

/* Whether a type is a scalar, or a vector of one lane that is about to become one. */
bool spvb_is_one_lane(const spvb_split *split, spvb_id type);

/* Whether a type is a vector that is split. */
bool spvb_is_wide(const spvb_split *split, spvb_id type);

/* A vector type, or the scalar itself for one lane. */
spvb_id spvb_lanes_type(spvb_split *split, spvb_id scalar, uint32_t lanes);
spvb_id spvb_mask_type(spvb_split *split, uint32_t lanes);

/* Emits an instruction around the pieces, such as an extract. It gets no decorations. */
spvb_id spvb_helper_code(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands);

/* Emits a piece of the current instruction, with that instruction's decorations. */
spvb_id spvb_piece_code(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands);

/* A scalar is its own only part. */
spvb_id spvb_extract_part(spvb_split *split, spvb_id value, uint32_t index);
spvb_id spvb_from_parts(spvb_split *split, spvb_id type, const spvb_id *parts);
spvb_id spvb_splat_piece(spvb_split *split, spvb_id type, spvb_id scalar);

/* `type` and `value` are each a matrix or an array of vectors. */
spvb_id spvb_transposed(spvb_split *split, spvb_id type, spvb_id value);

/* A value of a type that is not split is its own only piece. */
uint32_t spvb_piece_count(const spvb_split *split, spvb_id type);
spvb_id spvb_piece_type(spvb_split *split, spvb_id type, uint32_t index);
spvb_id spvb_piece_of(spvb_split *split, spvb_id value, uint32_t index);
spvb_id spvb_from_pieces(spvb_split *split, spvb_id type, const spvb_id *pieces);

/* Turns each wide vector that is in pieces, and is used whole, into a construct of its lanes. */
void spvb_flatten_pieces(spvb_split *split, const uint32_t *use_counts);

#endif
