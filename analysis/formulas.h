/* The float operations that SPIR-V defines by a formula or as a mathematical function: most of
 * GLSL.std.450, OpDot, OpFRem and OpFMod.
 *
 * Operands are floats of `width` bits, as doubles, and are not subnormal. A result is yet to be
 * rounded to that width. A NaN means that it is not known. */
#ifndef SPVB_ANALYSIS_FORMULAS_H
#define SPVB_ANALYSIS_FORMULAS_H

#include "analysis/constants.h"

/* One lane of a lane-wise instruction of GLSL.std.450. Operands that it does not have are 0. */
double spvb_glsl_lane(uint32_t number, double x, double y, double z, uint32_t width);

double spvb_float_remainder(double x, double y, bool has_sign_of_y, uint32_t width);

typedef struct spvb_float_vectors {
    uint32_t width;
    uint32_t lanes; /* Of the first operand. */
    double operands[3][SPVB_CONSTANT_LANES];
} spvb_float_vectors;

/* One lane of OpDot, or of an instruction of GLSL.std.450 from Length to Refract. Their numbers do
 * not collide. */
double spvb_geometric_lane(uint32_t number, const spvb_float_vectors *vectors, uint32_t lane);

#endif
