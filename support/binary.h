/* Reading and patching a serialized module without loading it, for code that runs after
 * postprocess. */
#ifndef SPVB_SUPPORT_BINARY_H
#define SPVB_SUPPORT_BINARY_H

#include "support/array.h"

#include <spirv/unified1/spirv.h>

enum {
    SPVB_VERSION_WORD = 1,
    SPVB_GENERATOR_WORD = 2,
    SPVB_BOUND_WORD = 3,
    SPVB_SCHEMA_WORD = 4,
    SPVB_HEADER_WORDS = 5
};

static inline uint32_t spvb_binary_opcode(const uint32_t *instruction)
{
    return *instruction & SpvOpCodeMask;
}

/* In words, with the first. */
static inline uint32_t spvb_binary_size(const uint32_t *instruction)
{
    return *instruction >> SpvWordCountShift;
}

static inline uint32_t spvb_binary_first_word(uint32_t opcode, size_t size)
{
    return (uint32_t)size << SpvWordCountShift | opcode;
}

/* The instruction after `last`, or for NULL the first. NULL at the end of the words, and at an
 * instruction that is empty or runs past them. */
static inline const uint32_t *spvb_binary_next(spvb_words words, const uint32_t *last)
{
    size_t at = last ? (size_t)(last - words.data) + spvb_binary_size(last) : SPVB_HEADER_WORDS;
    uint32_t size = at < words.count ? spvb_binary_size(words.data + at) : 0;

    return size && size <= words.count - at ? words.data + at : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the name of a variable takes none. */
#define SPVB_EACH_IN_BINARY(words, instruction)                                                    \
    for (const uint32_t *instruction = spvb_binary_next(words, NULL); instruction;                 \
         instruction = spvb_binary_next(words, instruction))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The string that starts at an instruction's word `start`. "" if memory ran out. */
const char *spvb_binary_string(spvb_arena *arena, const uint32_t *instruction, uint32_t start);

/* Changes to a module, made from its front to its back. Nothing is copied until the first. Set
 * `arena` and `source`, and zero the rest. */
typedef struct spvb_patch {
    spvb_arena *arena;
    spvb_words source;
    /* How many words of the source have been copied to the result, or skipped. */
    size_t passed;
    spvb_word_array result;
    bool has_failed;
} spvb_patch;

/* Copies the source up to one of its instructions. What is added next replaces that one. */
void spvb_patch_replace(spvb_patch *patch, const uint32_t *instruction);

void spvb_patch_add(spvb_patch *patch, const uint32_t *words, size_t count);

/* The patched words, or the source itself if nothing changed or memory ran out. */
spvb_words spvb_patch_finish(spvb_patch *patch);

#endif
