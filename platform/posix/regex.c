/* Searches lines with the C library's regcomp and regexec. */
#include "platform/regex.h"

#include <regex.h>
#include <string.h>

static const char *describe(spvb_arena *arena, int error, const regex_t *compiled)
{
    char words[128];

    regerror(error, compiled, words, sizeof words);
    const char *copy = spvb_arena_copy_string(arena, words, strlen(words));
    return copy ? copy : "out of memory";
}

const char *spvb_regex_search(spvb_arena *arena, const char *pattern, bool ignores_case,
                              const spvb_string_array *lines, spvb_string_array *matches)
{
    regex_t compiled;
    int error =
        regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB | (ignores_case ? REG_ICASE : 0));

    if (error) {
        return describe(arena, error, &compiled);
    }
    for (uint32_t i = 0; i < lines->count && !error; i++) {
        int status = regexec(&compiled, lines->items[i], 0, NULL, 0);
        if (status == 0 && !SPVB_PUSH(arena, matches, lines->items[i])) {
            status = REG_ESPACE;
        }
        error = status == REG_NOMATCH ? 0 : status;
    }
    const char *problem = error ? describe(arena, error, &compiled) : NULL;
    regfree(&compiled);
    return problem;
}
