/* The system's `diff`, run on two texts. Only a build with the glue has it. */
#ifndef SPVB_PLATFORM_DIFF_H
#define SPVB_PLATFORM_DIFF_H

#include "support/text.h"

/* Gives the hunks of a unified diff, without the header that names the files. Returns NULL, or why
 * there are none. */
const char *spvb_diff(spvb_arena *arena, const spvb_text *old, const spvb_text *now,
                      unsigned context_lines, const char **hunks);

#endif
