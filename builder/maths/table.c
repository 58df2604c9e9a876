/* The instructions for each function of <spvb/maths.h>. */
#include "builder/maths/maths.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

#define GL(name) (SPVB_EXTENDED | GLSLstd450##name)
#define CL(name) (SPVB_EXTENDED | OpenCLstd_##name)
#define OP(name) (SPVB_CORE_OPCODE | SpvOp##name)
#define FORMULA SPVB_BY_FORMULA

/* clang-format off */
static const spvb_maths_row rows[] = {
    [SPVB_ABS] = {1, SPVB_ELEMENTWISE, {GL(FAbs), GL(SAbs), FORMULA}, {CL(Fabs), CL(SAbs), FORMULA}},
    [SPVB_SIGN] = {1, SPVB_ELEMENTWISE, {GL(FSign), GL(SSign), FORMULA}, {CL(Sign), FORMULA, FORMULA}},
    [SPVB_MIN] = {2, SPVB_ELEMENTWISE, {GL(FMin), GL(SMin), GL(UMin)}, {CL(Fmin), CL(SMin), CL(UMin)}},
    [SPVB_MAX] = {2, SPVB_ELEMENTWISE, {GL(FMax), GL(SMax), GL(UMax)}, {CL(Fmax), CL(SMax), CL(UMax)}},
    [SPVB_CLAMP] = {3, SPVB_ELEMENTWISE, {GL(FClamp), GL(SClamp), GL(UClamp)}, {CL(FClamp), CL(SClamp), CL(UClamp)}},
    [SPVB_MIN_NUMBER] = {2, SPVB_ELEMENTWISE, {GL(NMin), GL(SMin), GL(UMin)}, {CL(Fmin), CL(SMin), CL(UMin)}},
    [SPVB_MAX_NUMBER] = {2, SPVB_ELEMENTWISE, {GL(NMax), GL(SMax), GL(UMax)}, {CL(Fmax), CL(SMax), CL(UMax)}},
    [SPVB_CLAMP_NUMBER] = {3, SPVB_ELEMENTWISE, {GL(NClamp), GL(SClamp), GL(UClamp)}, {CL(FClamp), CL(SClamp), CL(UClamp)}},

    [SPVB_ROUND] = {1, SPVB_ELEMENTWISE, {GL(Round)}, {CL(Round)}},
    [SPVB_ROUND_EVEN] = {1, SPVB_ELEMENTWISE, {GL(RoundEven)}, {CL(Rint)}},
    [SPVB_TRUNC] = {1, SPVB_ELEMENTWISE, {GL(Trunc)}, {CL(Trunc)}},
    [SPVB_FLOOR] = {1, SPVB_ELEMENTWISE, {GL(Floor)}, {CL(Floor)}},
    [SPVB_CEIL] = {1, SPVB_ELEMENTWISE, {GL(Ceil)}, {CL(Ceil)}},
    [SPVB_FRACT] = {1, SPVB_ELEMENTWISE, {GL(Fract)}, {FORMULA}},
    [SPVB_SQRT] = {1, SPVB_ELEMENTWISE, {GL(Sqrt)}, {CL(Sqrt)}},
    [SPVB_INVERSE_SQRT] = {1, SPVB_ELEMENTWISE, {GL(InverseSqrt)}, {CL(Rsqrt)}},
    [SPVB_MIX] = {3, SPVB_ELEMENTWISE, {GL(FMix)}, {FORMULA}},
    [SPVB_STEP] = {2, SPVB_ELEMENTWISE, {GL(Step)}, {CL(Step)}},
    [SPVB_SMOOTH_STEP] = {3, SPVB_ELEMENTWISE, {GL(SmoothStep)}, {CL(Smoothstep)}},
    [SPVB_FMA] = {3, SPVB_ELEMENTWISE, {GL(Fma)}, {CL(Fma)}},
    [SPVB_LDEXP] = {2, SPVB_SCALING, {GL(Ldexp)}, {CL(Ldexp)}},
    [SPVB_MODF] = {1, SPVB_SPLITTING, {GL(ModfStruct)}, {FORMULA}},
    [SPVB_FREXP] = {1, SPVB_SPLITTING, {GL(FrexpStruct)}, {FORMULA}},
    [SPVB_IS_NAN] = {1, SPVB_TEST, {OP(IsNan)}, {OP(IsNan)}},
    [SPVB_IS_INF] = {1, SPVB_TEST, {OP(IsInf)}, {OP(IsInf)}},

    [SPVB_RADIANS] = {1, SPVB_TRANSCENDENTAL, {GL(Radians)}, {CL(Radians)}},
    [SPVB_DEGREES] = {1, SPVB_TRANSCENDENTAL, {GL(Degrees)}, {CL(Degrees)}},
    [SPVB_SIN] = {1, SPVB_TRANSCENDENTAL, {GL(Sin)}, {CL(Sin)}},
    [SPVB_COS] = {1, SPVB_TRANSCENDENTAL, {GL(Cos)}, {CL(Cos)}},
    [SPVB_TAN] = {1, SPVB_TRANSCENDENTAL, {GL(Tan)}, {CL(Tan)}},
    [SPVB_ASIN] = {1, SPVB_TRANSCENDENTAL, {GL(Asin)}, {CL(Asin)}},
    [SPVB_ACOS] = {1, SPVB_TRANSCENDENTAL, {GL(Acos)}, {CL(Acos)}},
    [SPVB_ATAN] = {1, SPVB_TRANSCENDENTAL, {GL(Atan)}, {CL(Atan)}},
    [SPVB_SINH] = {1, SPVB_TRANSCENDENTAL, {GL(Sinh)}, {CL(Sinh)}},
    [SPVB_COSH] = {1, SPVB_TRANSCENDENTAL, {GL(Cosh)}, {CL(Cosh)}},
    [SPVB_TANH] = {1, SPVB_TRANSCENDENTAL, {GL(Tanh)}, {CL(Tanh)}},
    [SPVB_ASINH] = {1, SPVB_TRANSCENDENTAL, {GL(Asinh)}, {CL(Asinh)}},
    [SPVB_ACOSH] = {1, SPVB_TRANSCENDENTAL, {GL(Acosh)}, {CL(Acosh)}},
    [SPVB_ATANH] = {1, SPVB_TRANSCENDENTAL, {GL(Atanh)}, {CL(Atanh)}},
    [SPVB_ATAN2] = {2, SPVB_TRANSCENDENTAL, {GL(Atan2)}, {CL(Atan2)}},
    [SPVB_POW] = {2, SPVB_TRANSCENDENTAL, {GL(Pow)}, {CL(Pow)}},
    [SPVB_EXP] = {1, SPVB_TRANSCENDENTAL, {GL(Exp)}, {CL(Exp)}},
    [SPVB_LOG] = {1, SPVB_TRANSCENDENTAL, {GL(Log)}, {CL(Log)}},
    [SPVB_EXP2] = {1, SPVB_TRANSCENDENTAL, {GL(Exp2)}, {CL(Exp2)}},
    [SPVB_LOG2] = {1, SPVB_TRANSCENDENTAL, {GL(Log2)}, {CL(Log2)}},

    [SPVB_LENGTH] = {1, SPVB_MEASURE, {GL(Length)}, {FORMULA}},
    [SPVB_DISTANCE] = {2, SPVB_MEASURE, {GL(Distance)}, {FORMULA}},
    [SPVB_CROSS] = {2, SPVB_OF_VECTORS, {GL(Cross)}, {CL(Cross)}},
    [SPVB_NORMALIZE] = {1, SPVB_OF_VECTORS, {GL(Normalize)}, {FORMULA}},
    [SPVB_FACE_FORWARD] = {3, SPVB_OF_VECTORS, {GL(FaceForward)}, {FORMULA}},
    [SPVB_REFLECT] = {2, SPVB_OF_VECTORS, {GL(Reflect)}, {FORMULA}},
    [SPVB_REFRACT] = {3, SPVB_OF_VECTORS, {GL(Refract)}, {FORMULA}},

    [SPVB_BIT_COUNT] = {1, SPVB_ELEMENTWISE, {0, OP(BitCount), OP(BitCount)}, {0, CL(Popcount), CL(Popcount)}},
    [SPVB_BIT_REVERSE] = {1, SPVB_ELEMENTWISE, {0, OP(BitReverse), OP(BitReverse)}, {0, FORMULA, FORMULA}},
    [SPVB_LOWEST_BIT] = {1, SPVB_ELEMENTWISE, {0, GL(FindILsb), GL(FindILsb)}, {0, FORMULA, FORMULA}},
    [SPVB_HIGHEST_BIT] = {1, SPVB_ELEMENTWISE, {0, GL(FindSMsb), GL(FindUMsb)}, {0, FORMULA, FORMULA}},
    [SPVB_EXTRACT_BITS] = {3, SPVB_BIT_FIELD, {0, OP(BitFieldSExtract), OP(BitFieldUExtract)}, {0, FORMULA, FORMULA}},
    [SPVB_INSERT_BITS] = {4, SPVB_BIT_FIELD, {0, OP(BitFieldInsert), OP(BitFieldInsert)}, {0, FORMULA, FORMULA}},

    [SPVB_DETERMINANT] = {1, SPVB_OF_SQUARE, {GL(Determinant)}, {0}},
    [SPVB_INVERSE] = {1, SPVB_OF_SQUARE, {GL(MatrixInverse)}, {0}},

    [SPVB_PACK_SNORM_4X8] = {1, SPVB_PACKING, {GL(PackSnorm4x8)}, {0}},
    [SPVB_PACK_UNORM_4X8] = {1, SPVB_PACKING, {GL(PackUnorm4x8)}, {0}},
    [SPVB_PACK_SNORM_2X16] = {1, SPVB_PACKING, {GL(PackSnorm2x16)}, {0}},
    [SPVB_PACK_UNORM_2X16] = {1, SPVB_PACKING, {GL(PackUnorm2x16)}, {0}},
    [SPVB_PACK_HALF_2X16] = {1, SPVB_PACKING, {GL(PackHalf2x16)}, {0}},
    [SPVB_PACK_DOUBLE_2X32] = {1, SPVB_PACKING, {0, 0, GL(PackDouble2x32)}, {0}},
    [SPVB_UNPACK_SNORM_4X8] = {1, SPVB_PACKING, {0, 0, GL(UnpackSnorm4x8)}, {0}},
    [SPVB_UNPACK_UNORM_4X8] = {1, SPVB_PACKING, {0, 0, GL(UnpackUnorm4x8)}, {0}},
    [SPVB_UNPACK_SNORM_2X16] = {1, SPVB_PACKING, {0, 0, GL(UnpackSnorm2x16)}, {0}},
    [SPVB_UNPACK_UNORM_2X16] = {1, SPVB_PACKING, {0, 0, GL(UnpackUnorm2x16)}, {0}},
    [SPVB_UNPACK_HALF_2X16] = {1, SPVB_PACKING, {0, 0, GL(UnpackHalf2x16)}, {0}},
    [SPVB_UNPACK_DOUBLE_2X32] = {1, SPVB_PACKING, {GL(UnpackDouble2x32)}, {0}},
    [SPVB_QUANTIZE_TO_HALF] = {1, SPVB_ELEMENTWISE, {OP(QuantizeToF16)}, {0}},

    [SPVB_DPDX] = {1, SPVB_DERIVATIVE, {OP(DPdx)}, {0}},
    [SPVB_DPDY] = {1, SPVB_DERIVATIVE, {OP(DPdy)}, {0}},
    [SPVB_FWIDTH] = {1, SPVB_DERIVATIVE, {OP(Fwidth)}, {0}},
    [SPVB_DPDX_FINE] = {1, SPVB_DERIVATIVE, {OP(DPdxFine)}, {0}},
    [SPVB_DPDY_FINE] = {1, SPVB_DERIVATIVE, {OP(DPdyFine)}, {0}},
    [SPVB_FWIDTH_FINE] = {1, SPVB_DERIVATIVE, {OP(FwidthFine)}, {0}},
    [SPVB_DPDX_COARSE] = {1, SPVB_DERIVATIVE, {OP(DPdxCoarse)}, {0}},
    [SPVB_DPDY_COARSE] = {1, SPVB_DERIVATIVE, {OP(DPdyCoarse)}, {0}},
    [SPVB_FWIDTH_COARSE] = {1, SPVB_DERIVATIVE, {OP(FwidthCoarse)}, {0}},

    [SPVB_INTERPOLATE_AT_CENTROID] = {1, SPVB_INTERPOLATION, {GL(InterpolateAtCentroid)}, {0}},
    [SPVB_INTERPOLATE_AT_SAMPLE] = {2, SPVB_INTERPOLATION, {GL(InterpolateAtSample)}, {0}},
    [SPVB_INTERPOLATE_AT_OFFSET] = {2, SPVB_INTERPOLATION, {GL(InterpolateAtOffset)}, {0}},
};
/* clang-format on */

const spvb_maths_row *spvb_maths_row_of(spvb_maths_function function)
{
    return (size_t)function < SPVB_COUNT_OF(rows) ? &rows[function] : NULL;
}
