/* Edits the text in place, since it can only get shorter. */
#include "platform/line_ends.h"

#include <string.h>

void spvb_unify_line_ends(spvb_text *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    char *end = text->items;

    if (!text->count) {
        return;
    }
    size_t skipped = strncmp(text->items, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    for (const char *next = text->items + skipped; *next; next++) {
        if (*next != '\r') {
            *end++ = *next;
        } else if (next[1] != '\n') {
            *end++ = '\n';
        }
    }
    *end = '\0';
    text->count = (uint32_t)(end - text->items);
}
