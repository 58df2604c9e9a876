/* POSIX extended regular expressions, over bytes. */
#ifndef SPVB_PLATFORM_REGEX_H
#define SPVB_PLATFORM_REGEX_H

#include "support/array.h"

/* Appends the lines in which the pattern is found to `matches`. Returns NULL, or what is wrong with
 * the pattern. The arena's handler must not return when memory runs out. */
const char *spvb_regex_search(spvb_arena *arena, const char *pattern, bool ignores_case,
                              const spvb_string_array *lines, spvb_string_array *matches);

#endif
