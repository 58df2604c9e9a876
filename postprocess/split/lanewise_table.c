/* Which instructions are lane-wise. The grammar does not say. */
#include "postprocess/split/lanewise.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

#define CORE(first, last) SPVB_KIND_OPCODE, SpvOp##first, SpvOp##last
#define GLSL(first, last) SPVB_SET_GLSL, GLSLstd450##first, GLSLstd450##last
#define OPENCL(first, last) SPVB_SET_OPENCL, OpenCLstd_##first, OpenCLstd_##last

enum {
    NONE = 0,
    FIRST = 1 << 0,
    SECOND = 1 << 1,
    THIRD = 1 << 2,
    FOURTH = 1 << 3,
    SET_AND_NUMBER = FIRST | SECOND,
};

/* The first row that fits decides, so an exception stands before its run. */
static const spvb_lanewise rows[] = {
    {CORE(ConvertFToU, QuantizeToF16), NONE, SPVB_YIELDS_LANES},
    {CORE(SatConvertSToU, SatConvertUToS), NONE, SPVB_YIELDS_LANES},
    {CORE(Bitcast, FMod), NONE, SPVB_YIELDS_LANES},
    {CORE(VectorTimesScalar, VectorTimesScalar), SECOND, SPVB_YIELDS_LANES},
    {CORE(IAddCarry, SMulExtended), NONE, SPVB_YIELDS_PAIR},
    {CORE(Any, Any), NONE, SPVB_YIELDS_ANY},
    {CORE(All, All), NONE, SPVB_YIELDS_ALL},
    {CORE(IsNan, Not), NONE, SPVB_YIELDS_LANES},
    {CORE(BitFieldInsert, BitFieldInsert), THIRD | FOURTH, SPVB_YIELDS_LANES},
    {CORE(BitFieldSExtract, BitFieldUExtract), SECOND | THIRD, SPVB_YIELDS_LANES},
    {CORE(BitReverse, FwidthCoarse), NONE, SPVB_YIELDS_LANES},
    {CORE(FmaKHR, FmaKHR), NONE, SPVB_YIELDS_LANES},
    {CORE(FreezeKHR, FreezeKHR), NONE, SPVB_YIELDS_LANES},
    {CORE(ExpectKHR, ExpectKHR), NONE, SPVB_YIELDS_LANES},
    {CORE(ArithmeticFenceEXT, ArithmeticFenceEXT), NONE, SPVB_YIELDS_LANES},
    {CORE(UCountLeadingZerosINTEL, UMul32x16INTEL), NONE, SPVB_YIELDS_LANES},
    {CORE(ConvertFToBF16INTEL, ConvertBF16ToFINTEL), NONE, SPVB_YIELDS_LANES},
    {CORE(BitwiseFunctionINTEL, BitwiseFunctionINTEL), FOURTH, SPVB_YIELDS_LANES},

    /* Scopes, group operations, invocations and cluster sizes are the same for every piece. */
    {CORE(GroupBroadcast, GroupBroadcast), FIRST | THIRD, SPVB_YIELDS_LANES},
    {CORE(GroupIAdd, GroupSMax), FIRST | SECOND, SPVB_YIELDS_LANES},
    {CORE(GroupIMulKHR, GroupLogicalXorKHR), FIRST | SECOND, SPVB_YIELDS_LANES},
    {CORE(GroupIAddNonUniformAMD, GroupSMaxNonUniformAMD), FIRST | SECOND, SPVB_YIELDS_LANES},
    {CORE(GroupNonUniformAllEqual, GroupNonUniformAllEqual), FIRST, SPVB_YIELDS_ALL},
    {CORE(GroupNonUniformBroadcast, GroupNonUniformBroadcastFirst), FIRST | THIRD,
     SPVB_YIELDS_LANES},
    {CORE(GroupNonUniformShuffle, GroupNonUniformShuffleDown), FIRST | THIRD, SPVB_YIELDS_LANES},
    {CORE(GroupNonUniformIAdd, GroupNonUniformLogicalXor), FIRST | SECOND | FOURTH,
     SPVB_YIELDS_LANES},
    {CORE(GroupNonUniformQuadBroadcast, GroupNonUniformQuadSwap), FIRST | THIRD, SPVB_YIELDS_LANES},
    {CORE(GroupNonUniformRotateKHR, GroupNonUniformRotateKHR), FIRST | THIRD | FOURTH,
     SPVB_YIELDS_LANES},
    {CORE(SubgroupFirstInvocationKHR, SubgroupFirstInvocationKHR), NONE, SPVB_YIELDS_LANES},
    {CORE(SubgroupReadInvocationKHR, SubgroupReadInvocationKHR), SECOND, SPVB_YIELDS_LANES},
    {CORE(SubgroupShuffleDownINTEL, SubgroupShuffleUpINTEL), THIRD, SPVB_YIELDS_LANES},
    {CORE(SubgroupShuffleINTEL, SubgroupShuffleXorINTEL), SECOND, SPVB_YIELDS_LANES},

    {GLSL(Round, InverseSqrt), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {GLSL(Modf, Modf), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {GLSL(ModfStruct, ModfStruct), SET_AND_NUMBER, SPVB_YIELDS_PAIR},
    {GLSL(Frexp, Frexp), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {GLSL(FrexpStruct, FrexpStruct), SET_AND_NUMBER, SPVB_YIELDS_PAIR},
    {GLSL(FMin, Ldexp), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {GLSL(FindILsb, FindUMsb), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {GLSL(NMin, NClamp), SET_AND_NUMBER, SPVB_YIELDS_LANES},

    {OPENCL(Fract, Frexp), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {OPENCL(Lgamma_r, Lgamma_r), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {OPENCL(Modf, Modf), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {OPENCL(Remquo, Remquo), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {OPENCL(Sincos, Sincos), SET_AND_NUMBER, SPVB_YIELDS_THROUGH_POINTER},
    {OPENCL(Acos, Sign), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {OPENCL(SAbs, UMul24), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {OPENCL(Bitselect, Select), SET_AND_NUMBER, SPVB_YIELDS_LANES},
    {OPENCL(UAbs, UMad_hi), SET_AND_NUMBER, SPVB_YIELDS_LANES},
};

const spvb_lanewise *spvb_find_lanewise(const spvb_operation *operation)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(rows); i++) {
        if (operation->number <= rows[i].last && operation->number >= rows[i].first &&
            operation->set == rows[i].set) {
            return &rows[i];
        }
    }
    return NULL;
}
