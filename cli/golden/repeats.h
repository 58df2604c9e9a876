/* An edit of a shared header makes the same change in many shaders. A report shows it once. */
#ifndef SPVB_CLI_GOLDEN_REPEATS_H
#define SPVB_CLI_GOLDEN_REPEATS_H

#include "cli/golden/test.h"
#include "support/map.h"

/* The test's explanation without the parts that `shown` has. With `will_be_shown`, the others are
 * added to that map, which is in the arena `lasting`. */
const char *omit_repeats(spvb_arena *scratch, spvb_arena *lasting, spvb_map *shown,
                         const golden_test *test, bool will_be_shown);

#endif
