#include "cli/prefix_map.h"

#include "cli/command.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    /* The opcode and the result come before the text of an OpString. */
    STRING_START = 2
};

/* The frontends write the paths of includes with slashes, however their folders were given. */
static char *with_slashes(spvb_arena *arena, const char *path, size_t length)
{
    char *copy = spvb_arena_copy_string(arena, path, length);

    for (char *next = strchr(copy, '\\'); next; next = strchr(next, '\\')) {
        *next = '/';
    }
    return copy;
}

/* NULL if no map applies. */
static const char *map_path(spvb_arena *arena, const spvb_string_array *maps, const char *given)
{
    const char *path = with_slashes(arena, given, strlen(given));

    for (uint32_t i = maps->count; i-- > 0;) {
        const char *map = maps->items[i];
        size_t length = (size_t)(strrchr(map, '=') - map);
        if (strncmp(path, with_slashes(arena, map, length), length) == 0) {
            return format_text(arena, "%s%s", map + length + 1, path + length);
        }
    }
    return NULL;
}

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

static bool is_among(const spvb_string_array *paths, const char *text)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

spvb_words map_prefixes(spvb_arena *arena, spvb_words words, const spvb_string_array *maps,
                        const spvb_string_array *paths)
{
    spvb_word_array result = {0};

    for (size_t at = 0, size = 0; at < words.count; at += size) {
        const uint32_t *instruction = words.data + at;
        const char *mapped = NULL;
        size = at ? *instruction >> SpvWordCountShift : HEADER_WORDS;
        if (at && (*instruction & SpvOpCodeMask) == SpvOpString) {
            const char *text = read_string(arena, instruction + STRING_START, size - STRING_START);
            mapped = map_path(arena, maps, text);
            mapped = mapped && is_among(paths, text) ? mapped : NULL;
        }
        if (mapped) {
            append_string_instruction(arena, &result, instruction[1], mapped);
        }
        for (size_t i = 0; !mapped && i < size; i++) {
            SPVB_PUSH(arena, &result, instruction[i]);
        }
    }
    return (spvb_words){result.items, result.count};
}
