/* The optimizer inlines every call, and a few functions that each call the next twice would keep
 * it busy for days. */
#ifndef SPVB_GLUE_OPTIMIZER_INLINING_H
#define SPVB_GLUE_OPTIMIZER_INLINING_H

#include "frontend-glue/context.h"

/* Fails, and returns false, if inlining would grow an entry point past the limit. */
bool spvb_glue_check_inlining(spvb_glue *glue, spvb_words words);

#endif
