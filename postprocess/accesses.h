/* The instructions that read or write memory or texels, and their masks of optional operands. */
#ifndef SPVB_POSTPROCESS_ACCESSES_H
#define SPVB_POSTPROCESS_ACCESSES_H

#include "postprocess/pass.h"

/* The first operand of each is the pointer or the image. */
typedef struct spvb_access_form {
    uint16_t opcode;
    uint8_t mask_index;
    bool writes;
    bool is_of_image; /* Its mask is of image operands, not of memory operands. */
} spvb_access_form;

/* NULL for any other opcode, with atomics and OpCopyMemory. */
const spvb_access_form *spvb_access_form_of(SpvOp opcode);

static inline uint32_t spvb_mask_at(const spvb_instruction *access, uint32_t index)
{
    return index < access->count ? access->operands[index] : 0;
}

/* Adds bits to the mask of an access. Of those that are new, at most one may take a parameter.
 * Returns the instruction that takes the place of `access`. */
spvb_instruction *spvb_add_to_mask(spvb_pass *pass, spvb_instruction *access, uint32_t bits,
                                   uint32_t parameter);

/* Replaces an OpCopyMemory by a load and a store behind it, where a walk meets them next. Each can
 * then have operands that the other's storage class forbids. False for untyped pointers. */
bool spvb_split_copy(spvb_pass *pass, spvb_instruction *copy);

#endif
