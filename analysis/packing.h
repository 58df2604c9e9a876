/* The operations on vectors that are packed into a scalar, with the first lane in the lowest bits.
 * Each fills in the lanes of `result`, whose shape is set and whose lanes are zero. It is false if
 * the result is not known, or if the shapes do not fit. */
#ifndef SPVB_ANALYSIS_PACKING_H
#define SPVB_ANALYSIS_PACKING_H

#include "analysis/constants.h"

bool spvb_bitcast_lanes(const spvb_constant *source, spvb_constant *result);

/* `number` is that of a Pack or an Unpack instruction of GLSL.std.450. */
bool spvb_pack_lanes(uint32_t number, const spvb_constant *source, spvb_constant *result);
bool spvb_unpack_lanes(uint32_t number, const spvb_constant *source, spvb_constant *result);

/* OpSDot to OpSUDotAccSat. A scalar factor is four packed bytes. */
bool spvb_integer_dot(SpvOp opcode, const spvb_constant *operands, spvb_constant *result);

#endif
