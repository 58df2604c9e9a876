/* Changes the OpString instructions of a finished module, and nothing else in it. */
#ifndef SPVB_CLI_MODULE_STRINGS_H
#define SPVB_CLI_MODULE_STRINGS_H

#include "cli/command.h"

/* Returns the new text, or NULL to keep the old. */
typedef const char *string_editor(spvb_arena *arena, const void *context, const char *text);

/* Returns the new words, in the arena, or the same if no string changes. */
spvb_words edit_strings(spvb_arena *arena, spvb_words words, string_editor *edit,
                        const void *context);

#endif
