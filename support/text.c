/* Appending to a growable string. */
#include "support/text.h"

#include "support/ascii.h"

#include <stdio.h>
#include <string.h>

enum {
    /* A shorter text is formatted once, on the stack. A longer one is measured by that, and
     * formatted again. */
    USUAL_PRINT_SIZE = 128,
};

bool spvb_text_append(spvb_arena *arena, spvb_text *text, const char *characters, size_t length)
{
    if (!SPVB_RESERVE(arena, text, text->count + length + 1)) {
        return false;
    }
    if (length) {
        memcpy(text->items + text->count, characters, length);
    }
    text->count += (uint32_t)length;
    text->items[text->count] = '\0';
    return true;
}

bool spvb_text_print_list(spvb_arena *arena, spvb_text *text, const char *format, va_list arguments)
{
    char usual[USUAL_PRINT_SIZE];
    va_list measured;

    va_copy(measured, arguments);
    int length = vsnprintf(usual, sizeof usual, format, measured);
    va_end(measured);
    if (length >= 0 && length < USUAL_PRINT_SIZE) {
        return spvb_text_append(arena, text, usual, (size_t)length);
    }
    if (length < 0 || !SPVB_RESERVE(arena, text, text->count + (size_t)length + 1)) {
        return false;
    }
    vsnprintf(text->items + text->count, (size_t)length + 1, format, arguments);
    text->count += (uint32_t)length;
    return true;
}

bool spvb_text_print(spvb_arena *arena, spvb_text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    bool printed = spvb_text_print_list(arena, text, format, arguments);
    va_end(arguments);
    return printed;
}

bool spvb_equals_ignoring_case(const char *word, const char *text, size_t length)
{
    size_t at = 0;

    while (at < length && word[at] && spvb_to_lower(word[at]) == spvb_to_lower(text[at])) {
        at++;
    }
    return at == length && !word[at];
}
