/* The memory operands of a load, store or copy, so that each piece of it can have them too. */
#ifndef SPVB_POSTPROCESS_SPLIT_MEMORY_OPERANDS_H
#define SPVB_POSTPROCESS_SPLIT_MEMORY_OPERANDS_H

#include "builder/core/module.h"

enum {
    SPVB_MASK_BITS = 32
};

typedef struct spvb_memory_operands {
    uint32_t mask;
    /* By the number of the bit that takes it. */
    uint32_t parameters[SPVB_MASK_BITS];
} spvb_memory_operands;

/* Takes one mask and its parameters off the front of `words`, which may be empty. */
spvb_memory_operands spvb_read_memory_operands(spvb_words *words);

/* OpCopyMemory has a mask for each side, or one for both. */
void spvb_read_copy_operands(spvb_words words, spvb_memory_operands *writing,
                             spvb_memory_operands *reading);

void spvb_limit_alignment(spvb_memory_operands *access, uint32_t bytes);

/* `operands`, then the memory operands. They last as those of spvb_pack do. */
spvb_words spvb_with_memory_operands(spvb_module *module, spvb_words operands,
                                     const spvb_memory_operands *access);

#endif
