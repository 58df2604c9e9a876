/* A change between two disassemblies, as a reviewer reads it. */
#ifndef SPVB_CLI_GOLDEN_HUNKS_H
#define SPVB_CLI_GOLDEN_HUNKS_H

#include "cli/golden/text.h"

/* Appends the hunks of a unified diff. The heading of each names its function. */
void print_hunks(spvb_arena *arena, spvb_text *text, const char *old, const char *now);

#endif
