/* Removes what a split made or bypassed and nothing uses. The frontend's own dead code stays. */
#ifndef SPVB_POSTPROCESS_SPLIT_SWEEP_H
#define SPVB_POSTPROCESS_SPLIT_SWEEP_H

#include "postprocess/split/split.h"

/* The number of uses of each id. Refuses an eliminated pointer that still has a user. */
uint32_t *spvb_count_uses(spvb_split *split);

void spvb_sweep(spvb_split *split);

#endif
