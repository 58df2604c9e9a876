/* Reading a text file, and copying its lines. */
#include "cli/golden/text.h"

#include "platform/line_ends.h"

#include <errno.h>

size_t trimmed_length(const char *text, size_t length)
{
    while (length && strchr(BLANKS, text[length - 1])) {
        length--;
    }
    return length;
}

int read_text(spvb_arena *arena, const char *path, spvb_text *text)
{
    int error = spvb_file_read(arena, path, text);

    if (!error && strlen(spvb_text_string(text)) != text->count) {
        error = EILSEQ;
    }
    if (error) {
        text->count = 0;
    }
    spvb_unify_line_ends(text);
    return error;
}

const char *describe_read_error(spvb_arena *arena, int error)
{
    return error == EILSEQ ? "holds a NUL byte, as UTF-16 does; save it as UTF-8"
                           : format_text(arena, "cannot be read: %s", strerror(error));
}

void append_lines(spvb_arena *arena, spvb_text *text, const char *prefix, const char *lines)
{
    for (; *lines; lines = next_line(lines)) {
        uint32_t start = text->count;
        spvb_text_print(arena, text, "%s%.*s", prefix, (int)strcspn(lines, "\n"), lines);
        text->count = start + (uint32_t)trimmed_length(text->items + start, text->count - start);
        spvb_text_append(arena, text, "\n", 1);
    }
}
