/* Puts a new disassembly into the order of its golden, wherever order means nothing. Moving a
 * function in the source moves its code, and also its names, types and constants. */
#ifndef SPVB_CLI_GOLDEN_ARRANGEMENT_H
#define SPVB_CLI_GOLDEN_ARRANGEMENT_H

#include "cli/golden/listing.h"

listing arrange_functions(spvb_arena *arena, const listing *old, const listing *now);

/* All in front of the functions. The ids of `now` must have the names that they have in `old`. */
listing arrange_declarations(spvb_arena *arena, const listing *old, const listing *now);

/* If two branches add the same constant in different places, a merge of their goldens has both. */
listing drop_merged_repeats(spvb_arena *arena, const listing *old);

#endif
