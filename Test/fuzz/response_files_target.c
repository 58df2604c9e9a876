/* The splitting of a response file into arguments, by the rules of both systems. */
#include "cli/options/response.h"
#include "fuzz/target.h"

#include <string.h>

/* Each word in double quotes, as POSIX's rules take it. */
static spvb_text quote(spvb_arena *arena, spvb_string_array words)
{
    spvb_text text = {0};

    for (uint32_t i = 0; i < words.count; i++) {
        spvb_text_append(arena, &text, "\"", 1);
        for (const char *next = words.items[i]; *next; next++) {
            spvb_text_append(arena, &text, "\\", *next == '"' || *next == '\\');
            spvb_text_append(arena, &text, next, 1);
        }
        spvb_text_append(arena, &text, "\" ", 2);
    }
    return text;
}

static void try_rules(spvb_arena *arena, const char *bytes, size_t size, quoting rules)
{
    spvb_string_array words = {0};
    spvb_string_array again = {0};
    response_error error = split_response_text(arena, bytes, size, rules, &words);

    if (error.message) {
        require(error.line >= 1 && error.line <= size, "an error has a line", error.message);
        return;
    }
    spvb_text quoted = quote(arena, words);
    error = split_response_text(arena, quoted.items, quoted.count, QUOTING_POSIX, &again);
    bool are_same = !error.message && again.count == words.count;
    for (uint32_t i = 0; are_same && i < words.count; i++) {
        are_same = strcmp(words.items[i], again.items[i]) == 0;
    }
    require(are_same, "quoted words come back as they were", spvb_text_string(&quoted));
}

void try_input(spvb_arena *arena, const char *bytes, size_t size)
{
    try_rules(arena, bytes, size, QUOTING_POSIX);
    try_rules(arena, bytes, size, QUOTING_WINDOWS);
}
