/* The functions that shading languages have built in, through one call:
 *
 *     spvb_maths(m, SPVB_CLAMP, (spvb_id[]){colour, zero, one}, 3)
 *
 * It chooses the instruction for floats, signed or unsigned integers, from GLSL.std.450, from the
 * core, or in a kernel from OpenCL.std. Unless a function says otherwise, its operands and result
 * have one type, and it works element by element as the operations of <spvb/values.h> do: on any
 * vector or matrix, with a scalar standing for one, and on constants too. Each means what it means
 * in GLSL.std.450, so a result outside its domain is undefined. */
#ifndef SPVB_MATHS_H
#define SPVB_MATHS_H

#include <spvb/module.h>

typedef enum spvb_maths_function {
    /* Of integers or floats. The forms with NUMBER ignore an operand that is NaN. */
    SPVB_ABS,
    SPVB_SIGN,
    SPVB_MIN,
    SPVB_MAX,
    SPVB_CLAMP, /* x, low, high */
    SPVB_MIN_NUMBER,
    SPVB_MAX_NUMBER,
    SPVB_CLAMP_NUMBER,

    /* Of floats. */
    SPVB_ROUND,
    SPVB_ROUND_EVEN,
    SPVB_TRUNC,
    SPVB_FLOOR,
    SPVB_CEIL,
    SPVB_FRACT,
    SPVB_SQRT,
    SPVB_INVERSE_SQRT,
    SPVB_MIX,         /* x, y, weight of y */
    SPVB_STEP,        /* edge, x */
    SPVB_SMOOTH_STEP, /* low, high, x */
    SPVB_FMA,
    SPVB_LDEXP,  /* x, and an exponent of integers */
    SPVB_MODF,   /* Gives a struct of the fraction and the whole number. It does not fold. */
    SPVB_FREXP,  /* The same of the significand and the exponent, which has 32-bit integers. */
    SPVB_IS_NAN, /* These two give bools. */
    SPVB_IS_INF,

    /* Of floats, which in a shader have 16 or 32 bits. */
    SPVB_RADIANS,
    SPVB_DEGREES,
    SPVB_SIN,
    SPVB_COS,
    SPVB_TAN,
    SPVB_ASIN,
    SPVB_ACOS,
    SPVB_ATAN,
    SPVB_SINH,
    SPVB_COSH,
    SPVB_TANH,
    SPVB_ASINH,
    SPVB_ACOSH,
    SPVB_ATANH,
    SPVB_ATAN2, /* y, x */
    SPVB_POW,
    SPVB_EXP,
    SPVB_LOG,
    SPVB_EXP2,
    SPVB_LOG2,

    /* Of whole scalars or vectors of floats. The first two give a scalar. */
    SPVB_LENGTH,
    SPVB_DISTANCE,
    SPVB_CROSS,
    SPVB_NORMALIZE,
    SPVB_FACE_FORWARD, /* normal, incident, reference */
    SPVB_REFLECT,      /* incident, normal */
    SPVB_REFRACT,      /* incident, normal, and the ratio of indices, a scalar */

    /* Of integers of any width. A search that finds no bit gives all ones. The highest bit of a
     * negative number is its highest 0. An offset and a count are scalars of any integer type. */
    SPVB_BIT_COUNT,
    SPVB_BIT_REVERSE,
    SPVB_LOWEST_BIT,
    SPVB_HIGHEST_BIT,
    SPVB_EXTRACT_BITS, /* base, offset, count. A signed field keeps its sign. */
    SPVB_INSERT_BITS,  /* base, field, offset, count */

    /* A kernel has none of the rest. */

    /* Of a square matrix of floats, with 2 to 4 columns. They do not fold. */
    SPVB_DETERMINANT,
    SPVB_INVERSE,

    /* Between a vector of 32-bit floats and one 32-bit unsigned integer. The last of each six is
     * between two such integers and a double. */
    SPVB_PACK_SNORM_4X8,
    SPVB_PACK_UNORM_4X8,
    SPVB_PACK_SNORM_2X16,
    SPVB_PACK_UNORM_2X16,
    SPVB_PACK_HALF_2X16,
    SPVB_PACK_DOUBLE_2X32,
    SPVB_UNPACK_SNORM_4X8,
    SPVB_UNPACK_UNORM_4X8,
    SPVB_UNPACK_SNORM_2X16,
    SPVB_UNPACK_UNORM_2X16,
    SPVB_UNPACK_HALF_2X16,
    SPVB_UNPACK_DOUBLE_2X32,
    SPVB_QUANTIZE_TO_HALF, /* Of 32-bit floats. */

    /* Of floats of any width, computed in 32 bits. */
    SPVB_DPDX,
    SPVB_DPDY,
    SPVB_FWIDTH,
    SPVB_DPDX_FINE,
    SPVB_DPDY_FINE,
    SPVB_FWIDTH_FINE,
    SPVB_DPDX_COARSE,
    SPVB_DPDY_COARSE,
    SPVB_FWIDTH_COARSE,

    /* The first operand is the spvb_address of a fragment's input of 32-bit floats. */
    SPVB_INTERPOLATE_AT_CENTROID,
    SPVB_INTERPOLATE_AT_SAMPLE, /* and a 32-bit integer */
    SPVB_INTERPOLATE_AT_OFFSET  /* and two 32-bit floats */
} spvb_maths_function;

SPVB_API spvb_id spvb_maths(spvb_module *module, spvb_maths_function function,
                            const spvb_id *operands, size_t count);

#endif
