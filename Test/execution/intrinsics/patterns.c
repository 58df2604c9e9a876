/* Calls whose result lavapipe cannot show: it lacks the feature, or gives the same result for the
 * wrong instruction. And those that are refused. */
#include "execution/intrinsics/probes.h"

#include <spirv/unified1/spirv.h>

typedef struct pattern {
    const char *code;
    const char *line; /* A regular expression for exactly one line of the module or the errors. */
} pattern;

static const char declarations[] =
    "RWStructuredBuffer<S> Out; Texture2D Plane; SamplerState Point; SamplerComparisonState Less;\n"
    "[[vk::input_attachment_index(0)]] SubpassInput Input;\n"
    "[[vk::input_attachment_index(1)]] SubpassInputMS Samples;\n"
    "struct Base { uint first; };\n"
    "struct Other { float first; };\n";

static const char in_compute[] = "[shader(\"compute\")] [numthreads(4, 1, 1)] void main()";
static const char in_pixel[] =
    "[shader(\"pixel\")] void main(float f : F, nointerpolation float flat : G)";

static const scalar_type float_type = {"float", HLSL_FLOATING, 32};

static const char *source_with(const scalar_type *type, const char *entry_point, const char *code)
{
    return format_text("#define S %s\n%s%s\n{ S a = Out[0]; uint status; %s; }\n",
                       type->name,
                       declarations,
                       entry_point,
                       code);
}

static void assert_emits(const scalar_type *type, const char *entry_point, pattern row)
{
    spvb_words words = compile_library(source_with(type, entry_point, row.code), type);

    assert_line_count(disassemble(words), row.line, 1);
}

/* Direct3D's minimum and maximum pass over a NaN, and it rounds a half to even. */
static const pattern exact_arithmetic[] = {
    {"Out[0] = clamp(a, 1, 2)", " NClamp "},
    {"Out[0] = max(a, 1)", " NMax "},
    {"Out[0] = min(a, 1)", " NMin "},
    {"Out[0] = round(a)", " RoundEven "},
    {"Out[0] = saturate(a)", " NClamp "},
    {"Out[0] = fma(a, a, a)", " Fma "},
    {"Out[0] = mad(a, a, a)", "NoContraction"},
};

static const pattern of_pixels[] = {
    {"Out[0] = ddx(f)", "OpDPdx "},
    {"Out[0] = ddx_coarse(f)", "OpDPdxCoarse "},
    {"Out[0] = ddx_fine(f)", "OpDPdxFine "},
    {"Out[0] = ddy(f)", "OpDPdy "},
    {"Out[0] = ddy_coarse(f)", "OpDPdyCoarse "},
    {"Out[0] = ddy_fine(f)", "OpDPdyFine "},
    {"Out[0] = fwidth(f)", "OpFwidth "},
    {"Out[0] = EvaluateAttributeAtSample(f, 3)", "InterpolateAtSample %in_var_F %u?int_3$"},
    {"Out[0] = EvaluateAttributeCentroid(f)", "InterpolateAtCentroid %in_var_F$"},
    {"Out[0] = GetAttributeAtVertex(flat, 2)", "OpAccessChain .* %in_var_G %u?int_2$"},
    {"Out[0] = Input.SubpassLoad().x", "OpImageRead %v4float %[0-9]+ %[0-9]+( None)?$"},
    {"Out[0] = Samples.SubpassLoad(3).x", "OpImageRead .* Sample %int_3$"},
    /* lavapipe crashes on a sparse fetch from an image that is not sparse. */
    {"Out[0] = Plane.Load(0, 0, status).x", "OpImageSparseFetch"},
    {"Out[0] = Plane.Sample(Point, f, 0, 0, status).x", "OpImageSparseSampleImplicitLod"},
    {"Plane.Load(0, 0, status); Out[0] = CheckAccessFullyMapped(status)",
     "OpImageSparseTexelsResident"},
};

static const pattern of_any_stage[] = {
    {"Out[0] = Out[NonUniformResourceIndex((uint)a)]", "OpCapability ShaderNonUniform$"},
    {"printf(\"%f\", a)", "OpExtInst %void %[0-9]+ (1|DebugPrintf) %[0-9]+ %[0-9]+$"},
    {"Out[0] = vk::ReadClock(vk::SubgroupScope)", "OpReadClockKHR %ulong %uint_3$"},
    {"vk::ext_execution_mode(4461, 32)", "OpExecutionMode %main SignedZeroInfNanPreserve 32$"},
    {"vk::ext_execution_mode_id(38, 4, 1, 1)", "OpExecutionModeId %main LocalSizeId %u?int_4 "},
};

static void instructions_are_the_right_ones(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(exact_arithmetic); i++) {
        assert_emits(&float_type, in_compute, exact_arithmetic[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(of_pixels); i++) {
        assert_emits(&float_type, in_pixel, of_pixels[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(of_any_stage); i++) {
        assert_emits(&float_type, in_compute, of_any_stage[i]);
    }
}

static void barriers_have_their_scopes(void **state)
{
    (void)state;
    enum {
        GROUP = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask,
        DEVICE = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
                 SpvMemorySemanticsImageMemoryMask,
    };
    static const struct barrier {
        const char *code;
        bool synchronizes;
        SpvScope scope;
        unsigned semantics;
    } barriers[] = {
        {"AllMemoryBarrier()", false, SpvScopeDevice, GROUP | DEVICE},
        {"AllMemoryBarrierWithGroupSync()", true, SpvScopeDevice, GROUP | DEVICE},
        {"DeviceMemoryBarrier()", false, SpvScopeDevice, DEVICE},
        {"DeviceMemoryBarrierWithGroupSync()", true, SpvScopeDevice, DEVICE},
        {"GroupMemoryBarrier()", false, SpvScopeWorkgroup, GROUP},
        {"GroupMemoryBarrierWithGroupSync()", true, SpvScopeWorkgroup, GROUP},
        {"Barrier(UAV_MEMORY, DEVICE_SCOPE)", false, SpvScopeDevice, DEVICE},
        {"Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE)", true, SpvScopeWorkgroup, GROUP},
    };

    for (const struct barrier *row = barriers; row < barriers + SPVB_COUNT_OF(barriers); row++) {
        const char *line =
            format_text("%s %%uint_%u %%uint_%u$",
                        row->synchronizes ? "OpControlBarrier %uint_2" : "OpMemoryBarrier",
                        row->scope,
                        row->semantics);
        assert_emits(&float_type, in_compute, (pattern){row->code, line});
    }
}

static void assert_partitioned(const scalar_type *type, const char *name, const char *opcode)
{
    assert_emits(type,
                 in_compute,
                 (pattern){format_text("Out[0] = WaveMultiPrefix%s(a, (uint4)Out[1])", name),
                           format_text("OpGroupNonUniform%s %%%s %%uint_3 PartitionedExclusiveScan",
                                       opcode,
                                       type->name)});
}

static void waves_are_partitioned(void **state)
{
    (void)state;
    const scalar_type types[] = {
        float_type, {"int", HLSL_SIGNED_INTEGER, 32}, {"uint", HLSL_UNSIGNED_INTEGER, 32}};

    for (const scalar_type *type = types; type < types + SPVB_COUNT_OF(types); type++) {
        bool is_float = type->family == HLSL_FLOATING;
        assert_emits(
            type, in_compute, (pattern){"Out[0] = WaveMatch(a).x", "OpGroupNonUniformPartition"});
        assert_partitioned(type, "Product", is_float ? "FMul" : "IMul");
        assert_partitioned(type, "Sum", is_float ? "FAdd" : "IAdd");
        if (!is_float) {
            assert_partitioned(type, "BitAnd", "BitwiseAnd");
            assert_partitioned(type, "BitOr", "BitwiseOr");
            assert_partitioned(type, "BitXor", "BitwiseXor");
        }
    }
}

#define FOUR_OFFSETS "(Less, 0, 0, 0, 0, 0, 0)"

static const pattern refusals[] = {
    {"abort()", "Vulkan has nothing like"},
    {"GetRenderTargetSampleCount()", "Vulkan has nothing like"},
    {"GetRenderTargetSamplePosition(0)", "Vulkan has nothing like"},
    {"Plane.GatherCmpAlpha(Less, 0, 0)", "only the red channel"},
    {"Plane.GatherCmpAlpha" FOUR_OFFSETS, "only the red channel"},
    {"Plane.GatherCmpBlue(Less, 0, 0)", "only the red channel"},
    {"Plane.GatherCmpBlue" FOUR_OFFSETS, "only the red channel"},
    {"Plane.GatherCmpGreen(Less, 0, 0)", "only the red channel"},
    {"Plane.GatherCmpGreen" FOUR_OFFSETS, "only the red channel"},
    {"vk::static_pointer_cast<Other>(vk::BufferPointer<Base>(0))", "base"},
    {"GetRemainingRecursionLevels()", "not implemented"},
    {"InterlockedCompareExchangeFloatBitwise(Out[0], 1, 2, a)", "not implemented"},
    {"InterlockedCompareStoreFloatBitwise(Out[0], 1, 2)", "not implemented"},
    {"Process2DQuadTessFactorsAvg()", "not implemented"},
    {"Process2DQuadTessFactorsMax()", "not implemented"},
    {"Process2DQuadTessFactorsMin()", "not implemented"},
    {"ProcessIsolineTessFactors()", "not implemented"},
    {"ProcessQuadTessFactorsAvg()", "not implemented"},
    {"ProcessQuadTessFactorsMax()", "not implemented"},
    {"ProcessQuadTessFactorsMin()", "not implemented"},
    {"ProcessTriTessFactorsAvg()", "not implemented"},
    {"ProcessTriTessFactorsMax()", "not implemented"},
    {"ProcessTriTessFactorsMin()", "not implemented"},
};

static void what_cannot_be_done_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(refusals); i++) {
        const char *source = source_with(&float_type, in_pixel, refusals[i].code);
        note_calls(source, NULL);
        assert_line_count(messages_of(source), format_text("error: .*%s", refusals[i].line), 1);
    }
}

int test_patterns(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_are_the_right_ones),
        cmocka_unit_test(barriers_have_their_scopes),
        cmocka_unit_test(waves_are_partitioned),
        cmocka_unit_test(what_cannot_be_done_is_refused),
    };

    return cmocka_run_group_tests_name("patterns", tests, NULL, NULL);
}
