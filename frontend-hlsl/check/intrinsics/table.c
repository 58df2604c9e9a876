/* The intrinsics. See check/intrinsics.h for the columns. */
#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/places.h>
#include <string.h>

enum {
    EVERY_WIDTH = HLSL_TAKES_16_BITS | HLSL_TAKES_32_BITS | HLSL_TAKES_64_BITS,
    /* As in DXC, most intrinsics of floats convert a double to a float. */
    FLOAT_VECTORS = HLSL_FLOATING | HLSL_TAKES_16_BITS | HLSL_TAKES_32_BITS,
    FLOATS = FLOAT_VECTORS | HLSL_TAKES_MATRICES,
    REALS = FLOATS | EVERY_WIDTH,
    NUMBER_VECTORS = HLSL_FLOATING | HLSL_INTEGER | EVERY_WIDTH,
    NUMBERS = NUMBER_VECTORS | HLSL_TAKES_MATRICES,
    INTEGERS = NUMBERS & ~HLSL_FLOATING,
    BITS = INTEGERS | HLSL_TAKES_MIN16_AS_INT,
    ANY = NUMBERS | HLSL_BOOLEAN,
    WORDS = (NUMBERS & ~EVERY_WIDTH) | HLSL_TAKES_32_BITS,
    HALF_WORDS = (NUMBERS & ~EVERY_WIDTH) | HLSL_TAKES_16_BITS | HLSL_TAKES_ONLY_THESE,
    ATOMS = HLSL_INTEGER | HLSL_TAKES_32_BITS | HLSL_TAKES_64_BITS | HLSL_TAKES_ONLY_THESE,

    GROUP_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    ALL_MEMORY = GROUP_MEMORY | DEVICE_MEMORY,

    ON_HITS = HLSL_IN_ANY_HIT | HLSL_IN_CLOSEST_HIT,
    ON_OBJECTS = ON_HITS | HLSL_IN_INTERSECTION,
    ON_RAYS = ON_OBJECTS | HLSL_IN_MISS,
    TRACERS = HLSL_IN_GENERATION | HLSL_IN_CLOSEST_HIT | HLSL_IN_MISS,
    CALLERS = TRACERS | HLSL_IN_CALLABLE,
    RAY_STAGES = ON_RAYS | CALLERS,
};

#define GROUP(operation) SpvOpGroupNonUniform##operation
#define QUERY(operation) SpvOpRayQuery##operation##KHR
#define HIT(property) SpvOpRayQueryGetIntersection##property##KHR

/* Sorted by name, capitals first. */
/* clang-format off */
const hlsl_intrinsic spvb_hlsl_global_intrinsics[] = {
    {"AcceptHitAndEndSearch", "v:", 0, HLSL_RECIPE_RAY_CALL, {SpvOpTerminateRayKHR, HLSL_IN_ANY_HIT}},
    {"AddUint64", "U:UU", NUMBER_VECTORS, HLSL_RECIPE_ADD_UINT64, {0}},
    {"AllMemoryBarrier", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeDevice, ALL_MEMORY}},
    {"AllMemoryBarrierWithGroupSync", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeDevice, ALL_MEMORY, true}},
    {"Barrier", "v:?u", 0, HLSL_RECIPE_FLAGGED_BARRIER, {0}},
    {"CallShader", "v:u&?", 0, HLSL_RECIPE_RAY_CALL, {SpvOpExecuteCallableKHR, CALLERS}},
    {"CheckAccessFullyMapped", "b:u", 0, HLSL_RECIPE_CORE, {0, 0, SpvOpImageSparseTexelsResident}},
    {"D3DCOLORtoUBYTE4", "i4:f4", 0, HLSL_RECIPE_COLOR_TO_BYTES, {0}},
    {"DeviceMemoryBarrier", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeDevice, DEVICE_MEMORY}},
    {"DeviceMemoryBarrierWithGroupSync", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeDevice, DEVICE_MEMORY, true}},
    {"DispatchMesh", "v:uuu&?", 0, HLSL_RECIPE_STAGE, {HLSL_DISPATCH_MESH}},
    {"DispatchRaysDimensions", "u3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInLaunchSizeKHR, RAY_STAGES}},
    {"DispatchRaysIndex", "u3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInLaunchIdKHR, RAY_STAGES}},
    {"EvaluateAttributeAtSample", "T:&Tu", ANY, HLSL_RECIPE_STAGE, {HLSL_EVALUATE_AT_SAMPLE}},
    {"EvaluateAttributeCentroid", "T:&T", ANY, HLSL_RECIPE_STAGE, {HLSL_EVALUATE_AT_CENTROID}},
    {"EvaluateAttributeSnapped", "T:&Ti2", ANY, HLSL_RECIPE_STAGE, {HLSL_EVALUATE_SNAPPED}},
    {"GeometryIndex", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInRayGeometryIndexKHR, ON_OBJECTS}},
    {"GetAttributeAtVertex", "T:&Tu", ANY, HLSL_RECIPE_STAGE, {HLSL_ATTRIBUTE_AT_VERTEX}},
    {"GetRemainingRecursionLevels", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"GetRenderTargetSampleCount", "v:*", 0, HLSL_RECIPE_NOT_IN_VULKAN, {0}},
    {"GetRenderTargetSamplePosition", "v:*", 0, HLSL_RECIPE_NOT_IN_VULKAN, {0}},
    {"GroupMemoryBarrier", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeWorkgroup, GROUP_MEMORY}},
    {"GroupMemoryBarrierWithGroupSync", "v:", 0, HLSL_RECIPE_BARRIER, {SpvScopeWorkgroup, GROUP_MEMORY, true}},
    {"HitKind", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInHitKindKHR, ON_HITS}},
    {"IgnoreHit", "v:", 0, HLSL_RECIPE_RAY_CALL, {SpvOpIgnoreIntersectionKHR, HLSL_IN_ANY_HIT}},
    {"InstanceID", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInInstanceCustomIndexKHR, ON_OBJECTS}},
    {"InstanceIndex", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInInstanceId, ON_OBJECTS}},
    {"InterlockedAdd", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_ADD}},
    {"InterlockedAdd", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_ADD}},
    {"InterlockedAnd", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_AND}},
    {"InterlockedAnd", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_AND}},
    {"InterlockedCompareExchange", "v:&SSS>S", ATOMS, HLSL_RECIPE_COMPARE_EXCHANGE, {0}},
    {"InterlockedCompareExchangeFloatBitwise", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"InterlockedCompareStore", "v:&SSS", ATOMS, HLSL_RECIPE_COMPARE_EXCHANGE, {0}},
    {"InterlockedCompareStoreFloatBitwise", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"InterlockedExchange", "v:&SS>S", ATOMS | HLSL_FLOATING, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_EXCHANGE}},
    {"InterlockedMax", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_MAXIMUM}},
    {"InterlockedMax", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_MAXIMUM}},
    {"InterlockedMin", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_MINIMUM}},
    {"InterlockedMin", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_MINIMUM}},
    {"InterlockedOr", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_OR}},
    {"InterlockedOr", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_OR}},
    {"InterlockedXor", "v:&SS", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_XOR}},
    {"InterlockedXor", "v:&SS>S", ATOMS, HLSL_RECIPE_ATOMIC, {SPVB_ATOMIC_XOR}},
    {"IsHelperLane", "b:", 0, HLSL_RECIPE_IS_HELPER, {0}},
    {"NonUniformResourceIndex", "T:T", ANY, HLSL_RECIPE_NON_UNIFORM, {0}},
    {"ObjectRayDirection", "f3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInObjectRayDirectionKHR, ON_OBJECTS}},
    {"ObjectRayOrigin", "f3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInObjectRayOriginKHR, ON_OBJECTS}},
    {"ObjectToWorld", "f34:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInObjectToWorldKHR, ON_OBJECTS, HLSL_TRANSPOSED}},
    {"ObjectToWorld3x4", "f34:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInObjectToWorldKHR, ON_OBJECTS, HLSL_TRANSPOSED}},
    {"ObjectToWorld4x3", "f43:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInObjectToWorldKHR, ON_OBJECTS}},
    {"PrimitiveIndex", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInPrimitiveId, ON_OBJECTS}},
    {"Process2DQuadTessFactorsAvg", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"Process2DQuadTessFactorsMax", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"Process2DQuadTessFactorsMin", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessIsolineTessFactors", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessQuadTessFactorsAvg", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessQuadTessFactorsMax", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessQuadTessFactorsMin", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessTriTessFactorsAvg", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessTriTessFactorsMax", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"ProcessTriTessFactorsMin", "v:*", 0, HLSL_RECIPE_MISSING, {0}},
    {"QuadAll", "b:b", 0, HLSL_RECIPE_QUAD_VOTE, {SpvOpLogicalAnd, GROUP(QuadAllKHR)}},
    {"QuadAny", "b:b", 0, HLSL_RECIPE_QUAD_VOTE, {SpvOpLogicalOr, GROUP(QuadAnyKHR)}},
    {"QuadReadAcrossDiagonal", "T:T", NUMBERS, HLSL_RECIPE_QUAD_SWAP, {2}},
    {"QuadReadAcrossX", "T:T", NUMBERS, HLSL_RECIPE_QUAD_SWAP, {0}},
    {"QuadReadAcrossY", "T:T", NUMBERS, HLSL_RECIPE_QUAD_SWAP, {1}},
    {"QuadReadLaneAt", "T:Tu", NUMBERS, HLSL_RECIPE_QUAD_READ, {0}},
    {"RayFlags", "u:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInIncomingRayFlagsKHR, ON_RAYS}},
    {"RayTCurrent", "f:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInRayTmaxKHR, ON_RAYS}},
    {"RayTMin", "f:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInRayTminKHR, ON_RAYS}},
    {"ReportHit", "b:fu?", 0, HLSL_RECIPE_RAY_CALL, {SpvOpReportIntersectionKHR, HLSL_IN_INTERSECTION}},
    {"SetMeshOutputCounts", "v:uu", 0, HLSL_RECIPE_STAGE, {HLSL_SET_MESH_OUTPUT_COUNTS}},
    {"TraceRay", "v:auuuuur&?", 0, HLSL_RECIPE_RAY_CALL, {SpvOpTraceRayKHR, TRACERS}},
    {"WaveActiveAllEqual", "B:T", ANY, HLSL_RECIPE_WAVE_ALL_EQUAL, {0}},
    {"WaveActiveAllTrue", "b:b", 0, HLSL_RECIPE_WAVE, {GROUP(All)}},
    {"WaveActiveAnyTrue", "b:b", 0, HLSL_RECIPE_WAVE, {GROUP(Any)}},
    {"WaveActiveBallot", "u4:b", 0, HLSL_RECIPE_WAVE, {GROUP(Ballot)}},
    {"WaveActiveBitAnd", "T:T", INTEGERS, HLSL_RECIPE_WAVE_REDUCE, {0, GROUP(BitwiseAnd), GROUP(BitwiseAnd)}},
    {"WaveActiveBitOr", "T:T", INTEGERS, HLSL_RECIPE_WAVE_REDUCE, {0, GROUP(BitwiseOr), GROUP(BitwiseOr)}},
    {"WaveActiveBitXor", "T:T", INTEGERS, HLSL_RECIPE_WAVE_REDUCE, {0, GROUP(BitwiseXor), GROUP(BitwiseXor)}},
    {"WaveActiveCountBits", "u:b", 0, HLSL_RECIPE_WAVE_COUNT_BITS, {SpvGroupOperationReduce}},
    {"WaveActiveMax", "T:T", NUMBERS, HLSL_RECIPE_WAVE_REDUCE, {GROUP(FMax), GROUP(SMax), GROUP(UMax)}},
    {"WaveActiveMin", "T:T", NUMBERS, HLSL_RECIPE_WAVE_REDUCE, {GROUP(FMin), GROUP(SMin), GROUP(UMin)}},
    {"WaveActiveProduct", "T:T", NUMBERS, HLSL_RECIPE_WAVE_REDUCE, {GROUP(FMul), GROUP(IMul), GROUP(IMul)}},
    {"WaveActiveSum", "T:T", NUMBERS, HLSL_RECIPE_WAVE_REDUCE, {GROUP(FAdd), GROUP(IAdd), GROUP(IAdd)}},
    {"WaveGetLaneCount", "u:", 0, HLSL_RECIPE_WAVE_BUILTIN, {SpvBuiltInSubgroupSize}},
    {"WaveGetLaneIndex", "u:", 0, HLSL_RECIPE_WAVE_BUILTIN, {SpvBuiltInSubgroupLocalInvocationId}},
    {"WaveIsFirstLane", "b:", 0, HLSL_RECIPE_WAVE, {GROUP(Elect)}},
    {"WaveMatch", "u4:T", ANY, HLSL_RECIPE_WAVE_MATCH, {0}},
    {"WaveMultiPrefixBitAnd", "T:Tu4", BITS, HLSL_RECIPE_WAVE_PREFIX, {0, GROUP(BitwiseAnd), GROUP(BitwiseAnd)}},
    {"WaveMultiPrefixBitOr", "T:Tu4", BITS, HLSL_RECIPE_WAVE_PREFIX, {0, GROUP(BitwiseOr), GROUP(BitwiseOr)}},
    {"WaveMultiPrefixBitXor", "T:Tu4", BITS, HLSL_RECIPE_WAVE_PREFIX, {0, GROUP(BitwiseXor), GROUP(BitwiseXor)}},
    {"WaveMultiPrefixCountBits", "u:bu4", 0, HLSL_RECIPE_WAVE_COUNT_BITS, {SpvGroupOperationExclusiveScan}},
    {"WaveMultiPrefixProduct", "T:Tu4", NUMBERS, HLSL_RECIPE_WAVE_PREFIX, {GROUP(FMul), GROUP(IMul), GROUP(IMul)}},
    {"WaveMultiPrefixSum", "T:Tu4", NUMBERS, HLSL_RECIPE_WAVE_PREFIX, {GROUP(FAdd), GROUP(IAdd), GROUP(IAdd)}},
    {"WavePrefixCountBits", "u:b", 0, HLSL_RECIPE_WAVE_COUNT_BITS, {SpvGroupOperationExclusiveScan}},
    {"WavePrefixProduct", "T:T", NUMBERS, HLSL_RECIPE_WAVE_PREFIX, {GROUP(FMul), GROUP(IMul), GROUP(IMul)}},
    {"WavePrefixSum", "T:T", NUMBERS, HLSL_RECIPE_WAVE_PREFIX, {GROUP(FAdd), GROUP(IAdd), GROUP(IAdd)}},
    {"WaveReadLaneAt", "T:Tu", ANY, HLSL_RECIPE_WAVE, {GROUP(Shuffle)}},
    {"WaveReadLaneFirst", "T:T", ANY, HLSL_RECIPE_WAVE, {GROUP(BroadcastFirst)}},
    {"WorldRayDirection", "f3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInWorldRayDirectionKHR, ON_RAYS}},
    {"WorldRayOrigin", "f3:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInWorldRayOriginKHR, ON_RAYS}},
    {"WorldToObject", "f34:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInWorldToObjectKHR, ON_OBJECTS, HLSL_TRANSPOSED}},
    {"WorldToObject3x4", "f34:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInWorldToObjectKHR, ON_OBJECTS, HLSL_TRANSPOSED}},
    {"WorldToObject4x3", "f43:", 0, HLSL_RECIPE_RAY_VALUE, {SpvBuiltInWorldToObjectKHR, ON_OBJECTS}},
    {"abort", "v:*", 0, HLSL_RECIPE_NOT_IN_VULKAN, {0}},
    {"abs", "T:T", NUMBERS, HLSL_RECIPE_GLSL, {GLSLstd450FAbs, GLSLstd450SAbs}},
    {"acos", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Acos}},
    {"all", "b:B", ANY, HLSL_RECIPE_ALL_OR_ANY, {SpvOpAll}},
    {"and", "B:BB", ANY, HLSL_RECIPE_OPERATOR, {HLSL_BIT_AND}},
    {"any", "b:B", ANY, HLSL_RECIPE_ALL_OR_ANY, {SpvOpAny}},
    {"asdouble", "D:UU", ANY, HLSL_RECIPE_JOIN_DOUBLE, {0}},
    {"asfloat", "F:T", WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"asfloat16", "H:T", HALF_WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"asin", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Asin}},
    {"asint", "I:T", WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"asint16", "K:T", HALF_WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"asuint", "U:T", WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"asuint", "v:D>U>U", ANY, HLSL_RECIPE_SPLIT_DOUBLE, {0}},
    {"asuint16", "W:T", HALF_WORDS, HLSL_RECIPE_BITCAST, {0}},
    {"atan", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Atan}},
    {"atan2", "T:TT", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Atan2}},
    {"ceil", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Ceil}},
    {"clamp", "T:TTT", NUMBERS, HLSL_RECIPE_GLSL, {GLSLstd450NClamp, GLSLstd450SClamp, GLSLstd450UClamp}},
    {"clip", "v:T", FLOATS, HLSL_RECIPE_CLIP, {0}},
    {"cos", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Cos}},
    {"cosh", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Cosh}},
    {"countbits", "U:T", INTEGERS, HLSL_RECIPE_COUNT_BITS, {0}},
    {"cross", "T3:T3T3", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Cross}},
    {"ddx", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdx}},
    {"ddx_coarse", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdxCoarse}},
    {"ddx_fine", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdxFine}},
    {"ddy", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdy}},
    {"ddy_coarse", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdyCoarse}},
    {"ddy_fine", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpDPdyFine}},
    {"degrees", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Degrees}},
    {"determinant", "S:T", FLOATS, HLSL_RECIPE_DETERMINANT, {0}},
    {"distance", "S:TT", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Distance}},
    {"dot", "S:TT", NUMBER_VECTORS, HLSL_RECIPE_DOT, {0}},
    {"dot2add", "f:h2h2f", 0, HLSL_RECIPE_DOT2_ADD, {0}},
    {"dot4add_i8packed", "i:uui", 0, HLSL_RECIPE_DOT4_ADD, {0}},
    {"dot4add_u8packed", "u:uuu", 0, HLSL_RECIPE_DOT4_ADD, {0}},
    {"dst", "T4:T4T4", NUMBER_VECTORS, HLSL_RECIPE_DISTANCE_VECTOR, {0}},
    {"exp", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Exp}},
    {"exp2", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Exp2}},
    {"f16tof32", "F:U", ANY, HLSL_RECIPE_FROM_HALF_BITS, {0}},
    {"f32tof16", "U:F", ANY, HLSL_RECIPE_TO_HALF_BITS, {0}},
    {"faceforward", "T:TTT", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450FaceForward}},
    {"firstbithigh", "U:T", BITS, HLSL_RECIPE_FIRST_BIT_HIGH, {0}},
    {"firstbitlow", "U:T", INTEGERS, HLSL_RECIPE_FIRST_BIT_LOW, {0}},
    {"floor", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Floor}},
    {"fma", "T:TTT", REALS, HLSL_RECIPE_GLSL, {GLSLstd450Fma}},
    {"fmod", "T:TT", FLOATS, HLSL_RECIPE_CORE, {SpvOpFRem}},
    {"frac", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Fract}},
    {"frexp", "T:T>T", FLOATS, HLSL_RECIPE_FREXP, {0}},
    {"fwidth", "T:T", FLOATS, HLSL_RECIPE_DERIVATIVE, {SpvOpFwidth}},
    {"isfinite", "B:T", FLOATS, HLSL_RECIPE_IS_FINITE, {0}},
    {"isinf", "B:T", FLOATS, HLSL_RECIPE_CORE, {SpvOpIsInf}},
    {"isnan", "B:T", FLOATS, HLSL_RECIPE_CORE, {SpvOpIsNan}},
    {"isnormal", "B:T", FLOATS, HLSL_RECIPE_IS_NORMAL, {0}},
    {"ldexp", "T:TT", FLOATS, HLSL_RECIPE_LDEXP, {0}},
    {"length", "S:T", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Length}},
    {"lerp", "T:TTT", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450FMix}},
    {"lit", "T4:SSS", FLOATS, HLSL_RECIPE_LIT, {0}},
    {"log", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Log}},
    {"log10", "T:T", FLOATS, HLSL_RECIPE_LOG10, {0}},
    {"log2", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Log2}},
    {"mad", "T:TTT", NUMBERS, HLSL_RECIPE_MAD, {0}},
    {"max", "T:TT", NUMBERS, HLSL_RECIPE_GLSL, {GLSLstd450NMax, GLSLstd450SMax, GLSLstd450UMax}},
    {"min", "T:TT", NUMBERS, HLSL_RECIPE_GLSL, {GLSLstd450NMin, GLSLstd450SMin, GLSLstd450UMin}},
    {"modf", "T:T>T", FLOATS, HLSL_RECIPE_MODF, {0}},
    {"msad4", "u4:uu2u4", 0, HLSL_RECIPE_MASKED_SAD, {0}},
    {"mul", "T:TT", NUMBERS, HLSL_RECIPE_MUL, {0}},
    {"normalize", "T:T", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Normalize}},
    {"or", "B:BB", ANY, HLSL_RECIPE_OPERATOR, {HLSL_BIT_OR}},
    {"pack_clamp_s8", "m:T4", INTEGERS, HLSL_RECIPE_PACK, {true}},
    {"pack_clamp_u8", "p:T4", INTEGERS, HLSL_RECIPE_PACK, {true}},
    {"pack_s8", "m:T4", INTEGERS, HLSL_RECIPE_PACK, {0}},
    {"pack_u8", "p:T4", INTEGERS, HLSL_RECIPE_PACK, {0}},
    {"pow", "T:TT", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Pow}},
    {"printf", "v:s*", 0, HLSL_RECIPE_PRINT, {0}},
    {"radians", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Radians}},
    {"rcp", "T:T", REALS, HLSL_RECIPE_RECIPROCAL, {0}},
    {"reflect", "T:TT", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Reflect}},
    {"refract", "T:TTS", FLOAT_VECTORS, HLSL_RECIPE_GLSL, {GLSLstd450Refract}},
    {"reversebits", "T:T", BITS, HLSL_RECIPE_REVERSE_BITS, {0}},
    {"round", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450RoundEven}},
    {"rsqrt", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450InverseSqrt}},
    {"saturate", "T:T", REALS, HLSL_RECIPE_SATURATE, {0}},
    {"select", "T:BTT", ANY, HLSL_RECIPE_SELECT, {0}},
    {"sign", "I:T", NUMBERS, HLSL_RECIPE_SIGN, {0}},
    {"sin", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Sin}},
    {"sincos", "v:T>T>T", FLOATS, HLSL_RECIPE_SINCOS, {0}},
    {"sinh", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Sinh}},
    {"smoothstep", "T:TTT", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450SmoothStep}},
    {"sqrt", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Sqrt}},
    {"step", "T:TT", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Step}},
    {"tan", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Tan}},
    {"tanh", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Tanh}},
    {"transpose", "T:T", ANY, HLSL_RECIPE_TRANSPOSE, {0}},
    {"trunc", "T:T", FLOATS, HLSL_RECIPE_GLSL, {GLSLstd450Trunc}},
    {"unpack_s8s16", "k4:m", 0, HLSL_RECIPE_UNPACK, {0}},
    {"unpack_s8s32", "i4:m", 0, HLSL_RECIPE_UNPACK, {0}},
    {"unpack_u8u16", "w4:p", 0, HLSL_RECIPE_UNPACK, {0}},
    {"unpack_u8u32", "u4:p", 0, HLSL_RECIPE_UNPACK, {0}},
    {0},
};

/* The query itself is the first parameter. */
const hlsl_intrinsic spvb_hlsl_ray_query_methods[] = {
    {"Abort", "v:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(Terminate), HLSL_NO_HIT}},
    {"CandidateGeometryIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(GeometryIndex), HLSL_CANDIDATE}},
    {"CandidateInstanceContributionToHitGroupIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceShaderBindingTableRecordOffset), HLSL_CANDIDATE}},
    {"CandidateInstanceID", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceCustomIndex), HLSL_CANDIDATE}},
    {"CandidateInstanceIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceId), HLSL_CANDIDATE}},
    {"CandidateObjectRayDirection", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectRayDirection), HLSL_CANDIDATE}},
    {"CandidateObjectRayOrigin", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectRayOrigin), HLSL_CANDIDATE}},
    {"CandidateObjectToWorld3x4", "f34:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectToWorld), HLSL_CANDIDATE, HLSL_TRANSPOSED}},
    {"CandidateObjectToWorld4x3", "f43:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectToWorld), HLSL_CANDIDATE}},
    {"CandidatePrimitiveIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(PrimitiveIndex), HLSL_CANDIDATE}},
    {"CandidateProceduralPrimitiveNonOpaque", "b:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(CandidateAABBOpaque), HLSL_NO_HIT, HLSL_NEGATED}},
    {"CandidateTriangleBarycentrics", "f2:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(Barycentrics), HLSL_CANDIDATE}},
    {"CandidateTriangleFrontFace", "b:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(FrontFace), HLSL_CANDIDATE}},
    {"CandidateTriangleRayT", "f:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(T), HLSL_CANDIDATE}},
    {"CandidateType", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(Type), HLSL_CANDIDATE}},
    {"CandidateWorldToObject3x4", "f34:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(WorldToObject), HLSL_CANDIDATE, HLSL_TRANSPOSED}},
    {"CandidateWorldToObject4x3", "f43:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(WorldToObject), HLSL_CANDIDATE}},
    {"CommitNonOpaqueTriangleHit", "v:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(ConfirmIntersection), HLSL_NO_HIT}},
    {"CommitProceduralPrimitiveHit", "v:?f", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(GenerateIntersection), HLSL_NO_HIT}},
    {"CommittedGeometryIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(GeometryIndex), HLSL_COMMITTED}},
    {"CommittedInstanceContributionToHitGroupIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceShaderBindingTableRecordOffset), HLSL_COMMITTED}},
    {"CommittedInstanceID", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceCustomIndex), HLSL_COMMITTED}},
    {"CommittedInstanceIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(InstanceId), HLSL_COMMITTED}},
    {"CommittedObjectRayDirection", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectRayDirection), HLSL_COMMITTED}},
    {"CommittedObjectRayOrigin", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectRayOrigin), HLSL_COMMITTED}},
    {"CommittedObjectToWorld3x4", "f34:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectToWorld), HLSL_COMMITTED, HLSL_TRANSPOSED}},
    {"CommittedObjectToWorld4x3", "f43:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(ObjectToWorld), HLSL_COMMITTED}},
    {"CommittedPrimitiveIndex", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(PrimitiveIndex), HLSL_COMMITTED}},
    {"CommittedRayT", "f:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(T), HLSL_COMMITTED}},
    {"CommittedStatus", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(Type), HLSL_COMMITTED}},
    {"CommittedTriangleBarycentrics", "f2:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(Barycentrics), HLSL_COMMITTED}},
    {"CommittedTriangleFrontFace", "b:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(FrontFace), HLSL_COMMITTED}},
    {"CommittedWorldToObject3x4", "f34:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(WorldToObject), HLSL_COMMITTED, HLSL_TRANSPOSED}},
    {"CommittedWorldToObject4x3", "f43:?", 0, HLSL_RECIPE_RAY_QUERY, {HIT(WorldToObject), HLSL_COMMITTED}},
    {"Proceed", "b:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(Proceed), HLSL_NO_HIT}},
    {"RayFlags", "u:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(GetRayFlags), HLSL_NO_HIT}},
    {"RayTMin", "f:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(GetRayTMin), HLSL_NO_HIT}},
    {"TraceRayInline", "v:?auur", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(Initialize), HLSL_NO_HIT}},
    {"WorldRayDirection", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(GetWorldRayDirection), HLSL_NO_HIT}},
    {"WorldRayOrigin", "f3:?", 0, HLSL_RECIPE_RAY_QUERY, {QUERY(GetWorldRayOrigin), HLSL_NO_HIT}},
    {0},
};
/* clang-format on */

const hlsl_intrinsic spvb_hlsl_vulkan_intrinsics[] = {
    {"RawBufferLoad", "<:q*", 0, HLSL_RECIPE_RAW_ACCESS, {false}},
    {"RawBufferStore", "v:q<*", 0, HLSL_RECIPE_RAW_ACCESS, {true}},
    {"ReadClock", "q:u", 0, HLSL_RECIPE_CLOCK, {0}},
    {"ext_execution_mode", "v:u*", 0, HLSL_RECIPE_EXECUTION_MODE, {SpvOpExecutionMode}},
    {"ext_execution_mode_id", "v:u*", 0, HLSL_RECIPE_EXECUTION_MODE, {SpvOpExecutionModeId}},
    {"reinterpret_pointer_cast", "<:?", 0, HLSL_RECIPE_POINTER_CAST, {false}},
    {"static_pointer_cast", "<:?", 0, HLSL_RECIPE_POINTER_CAST, {true}},
    {0},
};

/* Not bsearch, which need not find the first of several rows with one name. */
static const hlsl_intrinsic *find_row(const hlsl_intrinsic *first, size_t count,
                                      const hlsl_name *name)
{
    while (count > 0) {
        size_t half = count / 2;
        int order = first[half].name[0] - name->text[0];
        bool is_before = order ? order < 0 : strcmp(first[half].name, name->text) < 0;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first->name && strcmp(first->name, name->text) == 0 ? first : NULL;
}

const hlsl_intrinsic *spvb_hlsl_find_intrinsic(const char *scope, const hlsl_name *name)
{
    return *scope ? find_row(spvb_hlsl_vulkan_intrinsics,
                             SPVB_COUNT_OF(spvb_hlsl_vulkan_intrinsics) - 1, name)
                  : find_row(spvb_hlsl_global_intrinsics,
                             SPVB_COUNT_OF(spvb_hlsl_global_intrinsics) - 1, name);
}

const hlsl_intrinsic *spvb_hlsl_find_ray_query_method(const hlsl_name *name)
{
    return find_row(spvb_hlsl_ray_query_methods, SPVB_COUNT_OF(spvb_hlsl_ray_query_methods) - 1,
                    name);
}

const hlsl_intrinsic *spvb_hlsl_next_overload(const hlsl_intrinsic *intrinsic)
{
    return intrinsic[1].name && strcmp(intrinsic[1].name, intrinsic->name) == 0 ? intrinsic + 1
                                                                                : NULL;
}

bool spvb_hlsl_is_template_intrinsic(const hlsl_intrinsic *intrinsic)
{
    return strchr(intrinsic->signature, '<') != NULL;
}

void spvb_hlsl_offer_intrinsics(hlsl_suggestion *suggestion)
{
    for (const hlsl_intrinsic *row = spvb_hlsl_global_intrinsics; row->name; row++) {
        spvb_hlsl_offer(suggestion, row->name);
    }
}
