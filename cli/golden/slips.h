/* Slips that keep a pattern from ever matching, so that a `forbid:` would guard nothing. */
#ifndef SPVB_CLI_GOLDEN_SLIPS_H
#define SPVB_CLI_GOLDEN_SLIPS_H

#include "cli/golden/pattern.h"

/* For a pattern of instructions. Returns NULL, or what is wrong. */
const char *find_slip(spvb_arena *arena, const line_pattern *pattern);

#endif
