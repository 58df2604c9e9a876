/* The optimizer's passes. optimize.c has their order. `goals` are the bits of <spvb/optimize.h>. */
#ifndef SPVB_OPTIMIZE_OPTIMIZE_H
#define SPVB_OPTIMIZE_OPTIMIZE_H

#include "postprocess/pass.h"

#include <spvb/optimize.h>

enum {
    SPVB_CODE_GOALS = SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_SIZE | SPVB_OPTIMIZE_LEGALIZE,
};

void spvb_strip(spvb_pass *pass);

/* Rewrites the bodies of functions. Its goals are SPEED, SIZE and LEGALIZE, and at least one is
 * set. It keeps each OpFunction with its parameters, and leaves what is unused to the sweep. */
void spvb_optimize_functions(spvb_pass *pass, unsigned goals);

/* Without one of SPVB_CODE_GOALS, all functions and variables stay. */
void spvb_sweep_module(spvb_pass *pass, unsigned goals);

/* What the code used before the optimizer, in the module's arena. See trim.c. */
typedef struct spvb_used_features {
    spvb_word_array capabilities;
    spvb_string_array extensions;
} spvb_used_features;

void spvb_survey_features(spvb_pass *pass, spvb_used_features *before);
void spvb_trim_features(spvb_pass *pass, const spvb_used_features *before);

/* Whether the ids of each function's body are used only there. */
bool spvb_are_ids_local(spvb_pass *pass);

#endif
