/* Tells a mistyped directive from prose, so that a check is not lost without a word. */
#ifndef SPVB_CLI_GOLDEN_LOOKALIKES_H
#define SPVB_CLI_GOLDEN_LOOKALIKES_H

#include "cli/golden/text.h"

/* For a line that is no directive: NULL, or why it seems to be meant for one. `is_opening` says
 * that no code comes before it. */
const char *find_lookalike(spvb_arena *arena, const char *line, const char *marker,
                           bool is_opening);

/* Whether the rest of the line has a word like "OpLoad". */
bool names_an_opcode(const char *text);

#endif
