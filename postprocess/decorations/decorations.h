/* The steps of the pass `decorations`. Each has a file of its name. */
#ifndef SPVB_POSTPROCESS_DECORATIONS_DECORATIONS_H
#define SPVB_POSTPROCESS_DECORATIONS_DECORATIONS_H

#include "postprocess/pass.h"

void spvb_align_physical_accesses(spvb_pass *pass);
void spvb_strip_forbidden_layouts(spvb_pass *pass);
void spvb_correct_interpolation(spvb_pass *pass);
void spvb_correct_debug_positions(spvb_pass *pass);

/* `marked` has the ids that are decorated NonUniform. */
void spvb_spread_non_uniform(spvb_pass *pass, spvb_words marked);

#endif
