/* The pass `stages`, and the target's capabilities. A stage is refused just what the validator
 * refuses it, and the other rules each have a case. */
#include "execution/relaxed_text.h"

#include <spvb/optimize.h>

static const struct {
    const char *model;
    const char *modes;
} stages[] = {
    {"Vertex", ""},
    {"TessellationControl", "OpExecutionMode %main OutputVertices 3"},
    {"TessellationEvaluation", "OpExecutionMode %main Triangles"},
    {"Geometry", "OpExecutionMode %main InputPoints OpExecutionMode %main OutputPoints"},
    {"Fragment", "OpExecutionMode %main OriginUpperLeft"},
    {"GLCompute", "OpExecutionMode %main LocalSize 2 2 1"},
    {"GLCompute",
     "OpExecutionMode %main LocalSize 2 2 1 OpExecutionMode %main DerivativeGroupQuadsKHR"},
    {"TaskEXT", "OpExecutionMode %main LocalSize 1 1 1"},
    {"MeshEXT",
     "OpExecutionMode %main LocalSize 1 1 1 OpExecutionMode %main OutputPoints\n"
     "OpExecutionMode %main OutputVertices 1 OpExecutionMode %main OutputPrimitivesEXT 1"},
    {"RayGenerationKHR", ""},
    {"IntersectionKHR", ""},
    {"AnyHitKHR", ""},
    {"ClosestHitKHR", ""},
    {"MissKHR", ""},
    {"CallableKHR", ""},
};

#define IN_CLASS(storage)                                                                          \
    .globals = "%p = OpTypePointer " storage " %uint %v = OpVariable %p " storage,                 \
    .body = "%x = OpLoad %uint %v"
#define BUILT_IN(name, type)                                                                       \
    .annotations = "OpDecorate %v BuiltIn " name,                                                  \
    .globals = "%v3uint = OpTypeVector %uint 3 %p = OpTypePointer Input " type                     \
               " %v = OpVariable %p Input",                                                        \
    .body = "%x = OpLoad " type " %v"

static const relaxed uses[] = {
    {.body = "%x = OpDPdx %float %f0"},
    {.body = "%x = OpFwidthCoarse %float %f0"},
    {.annotations = "OpDecorate %v DescriptorSet 0 OpDecorate %v Binding 0",
     .globals = "%i = OpTypeImage %float 2D 0 0 0 1 Unknown %s = OpTypeSampledImage %i\n"
                "%p = OpTypePointer UniformConstant %s %v = OpVariable %p UniformConstant",
     .body = "%l = OpLoad %s %v %x = OpImageSampleImplicitLod %v4float %l %null2"},
    {.body = "OpEmitVertex"},
    {.body = "OpEndPrimitive"},
    {.body = "OpDemoteToHelperInvocation"},
    {.body = "%x = OpReportIntersectionKHR %bool %f0 %u0"},
    {.body = "OpSetMeshOutputsEXT %u1 %u1"},
    {.body = "OpControlBarrier %u2 %u3 %u0"},
    {.body = "OpControlBarrier %u3 %u3 %u0"},
    {.last_line = "OpKill"},
    {.last_line = "OpTerminateInvocation"},
    {.last_line = "OpIgnoreIntersectionKHR"},
    {.last_line = "OpTerminateRayKHR"},
    {.last_line = "OpEmitMeshTasksEXT %u1 %u1 %u1"},
    {.body = "%x = OpFunctionCall %void %f",
     .functions = "%f = OpFunction %void None %signature %l = OpLabel OpKill OpFunctionEnd"},
    {.functions = "%uncalled = OpFunction %void None %signature %l = OpLabel OpKill OpFunctionEnd"},
    {IN_CLASS("Workgroup")},
    {IN_CLASS("RayPayloadKHR")},
    {IN_CLASS("IncomingRayPayloadKHR")},
    {IN_CLASS("HitAttributeKHR")},
    {IN_CLASS("CallableDataKHR")},
    {IN_CLASS("IncomingCallableDataKHR")},
    {IN_CLASS("TaskPayloadWorkgroupEXT")},
    {BUILT_IN("FragCoord", "%v4float")},
    {BUILT_IN("VertexIndex", "%uint")},
    {BUILT_IN("GlobalInvocationId", "%v3uint")},
    {BUILT_IN("LaunchIdKHR", "%v3uint")},
    {BUILT_IN("HitKindKHR", "%uint")},
};

static spvb_module *load_with_passes(const relaxed *text, const char *passes)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words words = assemble_relaxed(text);

    options.target_env = text->target;
    options.passes = passes;
    return spvb_module_load(words.data, words.count * sizeof *words.data, &options);
}

static void check_verdict(const relaxed *text)
{
    spvb_module *unchecked = load_with_passes(text, "types,interface,decorations,capabilities");
    spvb_module *checked = load_with_passes(text, NULL);
    spvb_words words = {0};

    assert_int_equal(spvb_finish(unchecked, &words), SPVB_OK);
    const char *complaint = validation_error(words, text->target);
    if (spvb_postprocess(checked) != (complaint ? SPVB_ERROR_REFUSED : SPVB_OK)) {
        fail_test("%s\nthe validator: %s\npostprocess: %s", disassemble(words),
                  complaint ? complaint : "", spvb_error_message(checked));
    }
    spvb_module_destroy(unchecked);
    spvb_module_destroy(checked);
}

static void each_stage_is_refused_what_the_validator_refuses(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(stages); i++) {
        for (size_t j = 0; j < SPVB_COUNT_OF(uses); j++) {
            relaxed text = uses[j];

            text.target = "vulkan1.3";
            text.entry_points =
                format_text("OpEntryPoint %s %%main \"main\" %s", stages[i].model, stages[i].modes);
            check_verdict(&text);
        }
    }
}

static void a_mode_with_one_choice_is_added(void **state)
{
    const char *text = repaired_text(
        &(relaxed){.entry_points = "OpEntryPoint Fragment %main \"main\"",
                   .annotations = "OpDecorate %depth BuiltIn FragDepth",
                   .globals = "%p = OpTypePointer Output %float %depth = OpVariable %p Output",
                   .body = "OpStore %depth %f0"});

    (void)state;
    assert_has_line(text, "OriginUpperLeft");
    assert_has_line(text, "DepthReplacing");
}

#define BOUND "OpDecorate %v DescriptorSet 0 OpDecorate %v Binding 0 "
#define BLOCK BOUND "OpDecorate %s Block OpMemberDecorate %s 0 Offset 0 "
#define BUFFER_OF(member)                                                                          \
    "%s = OpTypeStruct " member " %p = OpTypePointer Uniform %s %v = OpVariable %p Uniform"
#define VERTEX "OpEntryPoint Vertex %main \"main\""

static void what_only_the_frontend_knows_is_refused(void **state)
{
    static const struct {
        relaxed text;
        const char *pattern;
    } cases[] = {
        {{.entry_points = "OpEntryPoint GLCompute %main \"main\""}, "give it LocalSize"},
        {{.entry_points = "OpEntryPoint Geometry %main \"main\" OpExecutionMode %main Triangles"},
         "give it OutputPoints"},
        {{.entry_points =
              "OpEntryPoint Fragment %main \"main\" OpExecutionMode %main OriginLowerLeft"},
         "OriginLowerLeft, which Vulkan lacks"},
        {{.entry_points = "OpEntryPoint Vertex %f \"f\"",
          .globals = "%of_f = OpTypeFunction %uint",
          .functions = "%f = OpFunction %uint None %of_f %l = OpLabel OpReturnValue %u0\n"
                       "OpFunctionEnd"},
         "no parameter or result"},
        {{.entry_points = VERTEX, IN_CLASS("Input")}, "needs a Location"},
        {{.entry_points = VERTEX,
          .annotations = "OpDecorate %v Location 0",
          .globals = "%p = OpTypePointer Output %bool %v = OpVariable %p Output",
          .body = "OpStore %v %true"},
         "is a bool"},
        {{.entry_points = VERTEX,
          .annotations = "OpDecorate %v Location 0",
          .globals = "%p = OpTypePointer Input %uint %v = OpVariable %p Input",
          .body = "OpStore %v %u0"},
         "class Input, which is read-only"},
        {{.annotations = BLOCK,
          .globals = BUFFER_OF("%uint") " %q = OpTypePointer Uniform %uint",
          .body = "%m = OpAccessChain %q %v %u0 OpStore %m %u0"},
         "class Uniform, which is read-only"},
        {{.annotations = "OpDecorate %s Block OpMemberDecorate %s 0 Offset 0",
          .globals = BUFFER_OF("%uint"),
          .body = "%x = OpLoad %s %v"},
         "needs a DescriptorSet and a Binding"},
        {{.annotations = BOUND, .globals = BUFFER_OF("%uint")}, "decorated Block"},
        {{.annotations = BLOCK, .globals = BUFFER_OF("%uint %uint")}, "needs an Offset"},
        {{.annotations = BLOCK, .globals = BUFFER_OF("%bool")}, "has a bool in it"},
        {{.annotations = BLOCK, .globals = "%a = OpTypeArray %uint %u2 " BUFFER_OF("%a")},
         "needs an ArrayStride"},
        {{.annotations = BLOCK, .globals = "%m = OpTypeMatrix %v4float 2 " BUFFER_OF("%m")},
         "needs a MatrixStride"},
        {{IN_CLASS("CrossWorkgroup")}, "class CrossWorkgroup, which Vulkan lacks"},
        {{IN_CLASS("UniformConstant")}, "Private for a table of constants"},
        {{.globals = "%p = OpTypePointer Workgroup %uint %v = OpVariable %p Workgroup %u1"},
         "has an initializer"},
        {{.globals = "%event = OpTypeEvent"}, "OpTypeEvent .*Kernel, which vulkan1.1 does not"},
        {{.model = "Physical64 GLSL450"}, "OpMemoryModel .*Addresses"},
        {{.globals = "%i = OpTypeImage %float Rect 0 0 0 1 Unknown"}, "SampledRect"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        assert_relaxed_refused(&cases[i].text, cases[i].pattern);
    }
}

static void a_kernels_capability_that_nothing_needs_goes(void **state)
{
    const relaxed text = {.header =
                              "OpCapability Shader OpCapability Kernel OpCapability Addresses"};

    (void)state;
    assert_line_count(repaired_text(&text), "OpCapability", 1);
}

static void the_optimizer_may_remove_what_a_stage_lacks(void **state)
{
    const relaxed text = {.body =
                              "OpSelectionMerge %end None OpBranchConditional %false %dead %end\n"
                              "%dead = OpLabel OpKill %end = OpLabel"};
    spvb_module *module = load_relaxed(&text, assemble_relaxed(&text));

    (void)state;
    assert_relaxed_refused(&text, "OpKill is not allowed in a GLCompute shader");
    assert_int_equal(spvb_optimize(module, SPVB_OPTIMIZE_SPEED), SPVB_OK);
    assert_line_count(disassemble(finish_module(module)), "OpKill", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_is_refused_what_the_validator_refuses),
        cmocka_unit_test(a_mode_with_one_choice_is_added),
        cmocka_unit_test(what_only_the_frontend_knows_is_refused),
        cmocka_unit_test(a_kernels_capability_that_nothing_needs_goes),
        cmocka_unit_test(the_optimizer_may_remove_what_a_stage_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
