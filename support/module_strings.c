#include "support/module_strings.h"

#include "support/binary.h"

#include <string.h>

enum {
    /* The opcode and the result come before the text of an OpString. */
    STRING_START = 2
};

static void add_string(spvb_patch *patch, uint32_t id, const char *text)
{
    size_t length = strlen(text);
    size_t size = STRING_START + length / 4 + 1;
    uint32_t *instruction = SPVB_NEW(patch->arena, uint32_t, size);

    if (!instruction) {
        patch->has_failed = true;
        return;
    }
    instruction[0] = spvb_binary_first_word(SpvOpString, size);
    instruction[1] = id;
    for (size_t i = 0; i < length; i++) {
        instruction[STRING_START + i / 4] |= (uint32_t)(unsigned char)text[i] << i % 4 * 8;
    }
    spvb_patch_add(patch, instruction, size);
}

spvb_words spvb_edit_strings(spvb_arena *arena, spvb_words words, spvb_string_editor *edit,
                             const void *context)
{
    spvb_patch patch = {.arena = arena, .source = words};

    SPVB_EACH_IN_BINARY (words, instruction) {
        bool is_string = spvb_binary_opcode(instruction) == SpvOpString &&
                         spvb_binary_size(instruction) > STRING_START;
        const char *text =
            is_string ? edit(arena, context, spvb_binary_string(arena, instruction, STRING_START))
                      : NULL;

        if (text) {
            spvb_patch_replace(&patch, instruction);
            add_string(&patch, instruction[1], text);
        }
    }
    return spvb_patch_finish(&patch);
}
