#include "cli/module_strings.h"

#include <spirv/unified1/spirv.h>

enum {
    HEADER_WORDS = 5,
    /* The opcode and the result come before the text of an OpString. */
    STRING_START = 2
};

static const char *read_string(spvb_arena *arena, const uint32_t *words, size_t count)
{
    char *text = SPVB_NEW(arena, char, count * 4 + 1);

    for (size_t i = 0; i < count * 4; i++) {
        text[i] = (char)(words[i / 4] >> i % 4 * 8);
    }
    return text;
}

static void append_string_instruction(spvb_arena *arena, spvb_word_array *words, uint32_t id,
                                      const char *text)
{
    size_t length = strlen(text);
    uint32_t word = 0;

    SPVB_PUSH(arena, words,
              (uint32_t)(STRING_START + length / 4 + 1) << SpvWordCountShift | SpvOpString);
    SPVB_PUSH(arena, words, id);
    for (size_t i = 0; i <= length; i++) {
        word |= (uint32_t)(unsigned char)text[i] << i % 4 * 8;
        if (i % 4 == 3 || i == length) {
            SPVB_PUSH(arena, words, word);
            word = 0;
        }
    }
}

spvb_words edit_strings(spvb_arena *arena, spvb_words words, string_editor *edit,
                        const void *context)
{
    spvb_word_array result = {0};

    for (size_t at = 0, size = 0; at < words.count; at += size) {
        const uint32_t *instruction = words.data + at;
        const char *text = NULL;

        size = at ? *instruction >> SpvWordCountShift : HEADER_WORDS;
        if (!size || size > words.count - at) {
            return words;
        }
        if (at && (*instruction & SpvOpCodeMask) == SpvOpString && size > STRING_START) {
            text = edit(arena, context,
                        read_string(arena, instruction + STRING_START, size - STRING_START));
        }
        if (text) {
            append_string_instruction(arena, &result, instruction[1], text);
        }
        for (size_t i = 0; !text && i < size; i++) {
            SPVB_PUSH(arena, &result, instruction[i]);
        }
    }
    return (spvb_words){result.items, result.count};
}
