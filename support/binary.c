/* Strings and patches of a serialized module. */
#include "support/binary.h"

#include <string.h>

const char *spvb_binary_string(spvb_arena *arena, const uint32_t *instruction, uint32_t start)
{
    uint32_t size = spvb_binary_size(instruction);
    size_t length = size > start ? (size - start) * sizeof *instruction : 0;
    char *text = SPVB_NEW(arena, char, length + 1);

    for (size_t i = 0; text && i < length; i++) {
        text[i] = (char)(instruction[start + i / 4] >> i % 4 * 8);
    }
    return text ? text : "";
}

void spvb_patch_add(spvb_patch *patch, const uint32_t *words, size_t count)
{
    spvb_word_array *result = &patch->result;

    if (!SPVB_RESERVE(patch->arena, result, result->count + count)) {
        patch->has_failed = true;
    } else if (count) {
        memcpy(result->items + result->count, words, count * sizeof *words);
        result->count += (uint32_t)count;
    }
}

static void copy_up_to(spvb_patch *patch, const uint32_t *instruction)
{
    const uint32_t *rest = patch->source.data + patch->passed;

    spvb_patch_add(patch, rest, (size_t)(instruction - rest));
    patch->passed = (size_t)(instruction - patch->source.data);
}

void spvb_patch_replace(spvb_patch *patch, const uint32_t *instruction)
{
    copy_up_to(patch, instruction);
    patch->passed += spvb_binary_size(instruction);
}

spvb_words spvb_patch_finish(spvb_patch *patch)
{
    if (patch->passed) {
        copy_up_to(patch, patch->source.data + patch->source.count);
    }
    if (!patch->passed || patch->has_failed) {
        return patch->source;
    }
    return (spvb_words){patch->result.items, patch->result.count};
}
