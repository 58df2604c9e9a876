/* Helpers for text that is read line by line. */
#ifndef SPVB_CLI_GOLDEN_TEXT_H
#define SPVB_CLI_GOLDEN_TEXT_H

#include "cli/options/options.h"

#define BLANKS " \t\r"

static inline const char *skip_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

/* The start of the next line, or the end of the text. */
static inline const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

size_t trimmed_length(const char *text, size_t length);

/* Reads a file and unifies its line ends. Returns 0, EILSEQ if it holds a NUL, or another errno
 * value. */
int read_text(spvb_arena *arena, const char *path, spvb_text *text);

const char *describe_read_error(spvb_arena *arena, int error);

/* Appends each line after a prefix. */
void append_lines(spvb_arena *arena, spvb_text *text, const char *prefix, const char *lines);

#endif
