/* Follows the samples that have a variable texel offset through the optimizer.
 *
 * Inlining and unrolling give an instruction's copies new ids, but they copy its decorations. So
 * each such sample is tagged with a decoration that holds its first id. */
#ifndef SPVB_GLUE_OPTIMIZER_OFFSETS_H
#define SPVB_GLUE_OPTIMIZER_OFFSETS_H

#include "frontend-glue/context.h"

/* The first sample whose offset is not a constant, or SPVB_NO_ID. */
spvb_id spvb_glue_find_variable_offset(spvb_words words);

spvb_words spvb_glue_tag_samples(spvb_arena *arena, spvb_words words);
spvb_words spvb_glue_untag_samples(spvb_arena *arena, spvb_words words);

/* The id that a sample had when it was tagged. */
spvb_id spvb_glue_tag_of(spvb_words words, spvb_id sample);

#endif
