/* The optimizer's passes. optimize.c has their order. `goals` are the bits of <spvb/optimize.h>. */
#ifndef SPVB_OPTIMIZE_OPTIMIZE_H
#define SPVB_OPTIMIZE_OPTIMIZE_H

#include "postprocess/pass.h"

#include <spvb/optimize.h>

/* Rewrites the bodies of functions. Its goals are SPEED, SIZE and LEGALIZE, and at least one is
 * set. It keeps each OpFunction with its parameters, and leaves what is unused to the sweep. */
void spvb_optimize_functions(spvb_pass *pass, unsigned goals);

#endif
