/* An input of `spvb golden`, and the text that is stored for it. docs/command-line.md states the
 * format, which stays readable for good. */
#ifndef SPVB_CLI_GOLDEN_INPUT_H
#define SPVB_CLI_GOLDEN_INPUT_H

#include "cli/translation.h"

#define GOLDEN_FORMAT_KEY "; spvb golden format "
#define GOLDEN_FORMAT_LINE GOLDEN_FORMAT_KEY "1\n"

/* Whether a file is a shader or a module to translate, as against a header or something else. */
bool is_golden_input(spvb_arena *arena, const char *path);

/* Translates an input with the options in its comments, and gives the text to store. If the result
 * is one that must not be stored, such as an invalid module, returns false and gives the reason. */
bool make_golden(const invocation *call, spvb_worker *worker, const char *path, spvb_text *result);

/* Reads a text file, and leaves out a byte-order mark and the carriage returns of line ends. */
int read_checked_out_text(spvb_arena *arena, const char *path, spvb_text *text);

#endif
