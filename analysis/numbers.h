/* Conversions between the bits of SPIR-V's scalars and C's numbers. Floats are IEEE's, of 16, 32 or
 * 64 bits, and are rounded to nearest, ties to even. */
#ifndef SPVB_ANALYSIS_NUMBERS_H
#define SPVB_ANALYSIS_NUMBERS_H

#include "builder/core/query.h"

/* The lanes of a vector or a column, where a scalar has one. */
static inline uint32_t spvb_lane_count(spvb_shape shape)
{
    return shape.lanes ? shape.lanes : 1;
}

/* Whether the shape's OpTypeFloat has the optional second operand, an encoding other than IEEE's,
 * such as that of a bfloat16. */
static inline bool spvb_has_encoding(const spvb_module *module, spvb_shape shape)
{
    return shape.kind == SPVB_FLOAT && spvb_lookup(module, shape.scalar)->count > 1;
}

uint64_t spvb_float_bits(double value, uint32_t width);
double spvb_float_value(uint64_t bits, uint32_t width);

/* Bits, so that a set of them is a mask. */
typedef enum spvb_float_class {
    SPVB_FLOAT_ZERO = 1 << 0,
    SPVB_FLOAT_SUBNORMAL = 1 << 1,
    SPVB_FLOAT_NORMAL = 1 << 2,
    SPVB_FLOAT_INFINITE = 1 << 3,
    SPVB_FLOAT_NAN = 1 << 4,
} spvb_float_class;

spvb_float_class spvb_classify_float(uint64_t bits, uint32_t width);

/* Whether all devices keep these bits. One may flush a subnormal to zero, and give any NaN. */
static inline bool spvb_is_portable_float(uint64_t bits, uint32_t width)
{
    return !(spvb_classify_float(bits, width) & (SPVB_FLOAT_SUBNORMAL | SPVB_FLOAT_NAN));
}

/* Converts as a cast does in C. `bits` are sign-extended if `from` is signed, and an integer result
 * is yet to be cut to its width. A float that no 64-bit integer holds gives 0. */
uint64_t spvb_convert_number(spvb_shape to, spvb_shape from, uint64_t bits);

#endif
