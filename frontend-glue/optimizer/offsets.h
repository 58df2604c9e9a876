/* The error for a texel offset that is not a constant. */
#ifndef SPVB_GLUE_OPTIMIZER_OFFSETS_H
#define SPVB_GLUE_OPTIMIZER_OFFSETS_H

#include "frontend-glue/context.h"

/* The words must be valid but for that. */
void spvb_glue_refuse_offset(spvb_glue *glue, spvb_words words);

#endif
