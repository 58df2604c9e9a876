/* Gives the ids of a new result the names that they have in its golden. One more instruction
 * renumbers all that follow it; with the old names back, a diff shows only the instruction. */
#ifndef SPVB_CLI_GOLDEN_RENAMING_H
#define SPVB_CLI_GOLDEN_RENAMING_H

#include "cli/golden/listing.h"

/* The text of `now` with its ids renamed. Whatever `old` is, nothing else about it changes. */
spvb_text inherit_names(spvb_arena *arena, const listing *old, const listing *now);

#endif
