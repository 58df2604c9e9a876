/* The patterns of directives: POSIX extended regular expressions, with Perl's \d, \s, \w and (?i).
 */
#ifndef SPVB_CLI_GOLDEN_PATTERN_H
#define SPVB_CLI_GOLDEN_PATTERN_H

#include "cli/golden/text.h"

typedef struct line_pattern {
    /* As regcomp reads it. */
    const char *expression;
    bool ignores_case;
} line_pattern;

/* Returns NULL, or what is wrong. It refuses what regcomp would read in another way than Perl, and
 * leaves other faults for regcomp to find. */
const char *translate_pattern(spvb_arena *arena, const char *text, line_pattern *pattern);

#endif
