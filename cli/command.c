#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>

int complain(int status, const char *format, ...)
{
    va_list arguments;

    fputs("spvb: error: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\n", stderr);
    return status;
}

static void end_for_want_of_memory(void *owner)
{
    (void)owner;
    exit(complain(EXIT_REFUSED, "out of memory"));
}

spvb_arena make_arena(void)
{
    return (spvb_arena){.on_exhausted = end_for_want_of_memory};
}

const char *format_text(spvb_arena *arena, const char *format, ...)
{
    spvb_text text = {0};
    va_list arguments;

    va_start(arguments, format);
    spvb_text_print_list(arena, &text, format, arguments);
    va_end(arguments);
    return spvb_text_string(&text);
}

bool has_string(const spvb_string_array *list, const char *string)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

const char *escape_characters(spvb_arena *arena, const char *text, const char *special,
                              const char *escape)
{
    spvb_text escaped = {0};

    for (; *text; text++) {
        spvb_text_print(arena, &escaped, "%s%c", strchr(special, *text) ? escape : "", *text);
    }
    return spvb_text_string(&escaped);
}
