#include "cli/golden/text.h"

#include <errno.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

size_t trimmed_length(const char *text, size_t length)
{
    while (length && strchr(BLANKS, text[length - 1])) {
        length--;
    }
    return length;
}

void normalize_text(spvb_text *text)
{
    const char *from = spvb_text_string(text);
    uint32_t kept = 0;

    if (!text->count) {
        return;
    }
    for (from += starts_with(from, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0; *from; from++) {
        if (*from != '\r') {
            text->items[kept++] = *from;
        } else if (from[1] != '\n') {
            text->items[kept++] = '\n';
        }
    }
    text->items[kept] = '\0';
    text->count = kept;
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
    normalize_text(text);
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
