/* Changes the OpString instructions of a finished module, and nothing else in it. */
#ifndef SPVB_SUPPORT_MODULE_STRINGS_H
#define SPVB_SUPPORT_MODULE_STRINGS_H

#include "support/array.h"

/* Returns the new text, or NULL to keep the old. */
typedef const char *spvb_string_editor(spvb_arena *arena, const void *context, const char *text);

/* Returns the new words, in the arena, or the same if no string changes. */
spvb_words spvb_edit_strings(spvb_arena *arena, spvb_words words, spvb_string_editor *edit,
                             const void *context);

#endif
