/* spvb_optimize outside the bodies of functions: the sweep, stripping, and capabilities. */
#include "harness/spirv.h"
#include "unit/hlsl_shader.h"

#include <spvb/spvb.h>

static const char target[] = "vulkan1.2";

/* A pixel shader whose only live code writes `color`. Nothing calls `dead`. */
static const char *shader_with(const char *features, const char *decorations, const char *globals,
                               const char *dead_code)
{
    return format_text("OpCapability Shader\n%s\n"
                       "OpMemoryModel Logical GLSL450\n"
                       "OpEntryPoint Fragment %%main \"main\" %%color %%unwritten %%unread\n"
                       "OpExecutionMode %%main OriginUpperLeft\n"
                       "OpName %%dead \"dead\"\n"
                       "OpName %%unread \"unread\"\n"
                       "OpName %%unwritten \"unwritten\"\n"
                       "OpDecorate %%color Location 0\n"
                       "OpDecorate %%unwritten Location 1\n"
                       "OpDecorate %%unread Location 0\n%s\n"
                       "%%void = OpTypeVoid\n"
                       "%%action = OpTypeFunction %%void\n"
                       "%%float = OpTypeFloat 32\n"
                       "%%one = OpConstant %%float 1\n"
                       "%%in = OpTypePointer Input %%float\n"
                       "%%out = OpTypePointer Output %%float\n"
                       "%%color = OpVariable %%out Output\n"
                       "%%unwritten = OpVariable %%out Output\n"
                       "%%unread = OpVariable %%in Input\n%s\n"
                       "%%main = OpFunction %%void None %%action\n"
                       "%%start = OpLabel\n"
                       "OpStore %%color %%one\n"
                       "OpReturn\n"
                       "OpFunctionEnd\n"
                       "%%dead = OpFunction %%void None %%action\n"
                       "%%dead_start = OpLabel\n%s\n"
                       "OpReturn\n"
                       "OpFunctionEnd\n",
                       features, decorations, globals, dead_code);
}

static spvb_module *load(const char *text)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target;
    return load_text(text, &options);
}

static const char *optimized(spvb_module *module, unsigned goals)
{
    spvb_words words;

    spvb_optimize(module, goals);
    if (spvb_serialize(module, &words) != SPVB_OK) {
        fail_test("%s", spvb_error_message(module));
    }
    assert_valid(words, target);
    const char *text = disassemble(words);
    spvb_module_destroy(module);
    return text;
}

static const char *fast(const char *text)
{
    return optimized(load(text), SPVB_OPTIMIZE_SPEED);
}

static void what_nothing_uses_goes_unless_it_is_preserved(void **state)
{
    const char *source =
        shader_with("", "OpDecorate %sampler DescriptorSet 0\nOpDecorate %sampler Binding 3",
                    "%state = OpTypeSampler\n%bound = OpTypePointer UniformConstant %state\n"
                    "%sampler = OpVariable %bound UniformConstant",
                    "%loaded = OpLoad %state %sampler");
    const char *text = fast(source);

    (void)state;
    assert_line_count(text, "dead|unread|Sampler|Binding|Input", 0);
    assert_has_line(text, "^OpEntryPoint .*%unwritten");
    text = optimized(load(source), SPVB_OPTIMIZE_SIZE | SPVB_OPTIMIZE_PRESERVE_BINDINGS);
    assert_line_count(text, "Binding 3", 1);
    assert_line_count(text, "unread", 0);
    text = optimized(load(source), SPVB_OPTIMIZE_SIZE | SPVB_OPTIMIZE_PRESERVE_INTERFACE);
    assert_line_count(text, "Binding 3", 0);
    assert_has_line(text, "^OpEntryPoint .*%unread");
}

static void what_the_host_can_see_stays(void **state)
{
    const char *text = fast(shader_with(
        "OpCapability SampleRateShading", "OpDecorate %unread Sample\nOpDecorate %named SpecId 7",
        "%named = OpSpecConstant %float 2\n%unnamed = OpSpecConstant %float 3", ""));

    (void)state;
    assert_line_count(text, "OpSpecConstant", 1);
    assert_has_line(text, "SpecId 7");
    assert_has_line(text, "^OpEntryPoint .*%unread");
    assert_has_line(text, "OpCapability SampleRateShading");
}

static void a_capability_goes_only_if_removed_code_needed_it(void **state)
{
    const char *text = fast(shader_with(
        "OpCapability Float64\nOpCapability Int64\nOpCapability DemoteToHelperInvocation\n"
        "OpExtension \"SPV_EXT_demote_to_helper_invocation\"\n"
        "OpExtension \"SPV_KHR_shader_clock\"",
        "", "%double = OpTypeFloat 64",
        "%wide = OpFConvert %double %one\nOpDemoteToHelperInvocation"));

    (void)state;
    assert_line_count(text, "Float64|[Dd]emote", 0);
    assert_line_count(text, "OpCapability Int64|SPV_KHR_shader_clock", 2);
}

/* The validator demands neither of the two, and the first implies the second. */
static void an_implied_capability_outlives_the_one_that_implied_it(void **state)
{
    const char *source = shader_with(
        "OpCapability ImageCubeArray", "OpDecorate %sky DescriptorSet 0\nOpDecorate %sky Binding 0",
        "%stored = OpTypeImage %float Cube 0 1 0 2 R32f\n"
        "%sampled = OpTypeImage %float Cube 0 1 0 1 Unknown\n"
        "%bound = OpTypePointer UniformConstant %sampled\n%sky = OpVariable %bound UniformConstant",
        "");
    const char *text =
        optimized(load(source), SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_PRESERVE_BINDINGS);

    (void)state;
    assert_line_count(text, "OpCapability ImageCubeArray", 0);
    assert_has_line(text, "OpCapability SampledCubeArray");
}

static spvb_module *compiled_with_debug_info(const char *source)
{
    spvb_shader shader = hlsl_shader(source, NULL);

    shader.hlsl_flags =
        (const char *const[]){"-fspv-debug=vulkan-with-source", "-fspv-target-env=vulkan1.2", NULL};
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    spvb_words words = spvb_hlsl_words(result);
    assert_string_equal(spvb_hlsl_messages(result), "");
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
    spvb_hlsl_destroy(result);
    return module;
}

static void stripping_leaves_debug_printf(void **state)
{
    const char *source = "RWBuffer<uint> Out;\n"
                         "[numthreads(1, 1, 1)] void main() { uint x = Out[0]; %s }";
    const char *text = optimized(
        compiled_with_debug_info(format_text(source, "printf(\"x=%u\", x);")), SPVB_OPTIMIZE_STRIP);

    (void)state;
    assert_line_count(text, "OpName|OpSource|OpLine|DebugInfo", 0);
    assert_line_count(text, "OpString|OpExtInst |SPV_KHR_non_semantic_info", 3);
    assert_has_line(text, "OpString \"x=%u\"");
    text = optimized(compiled_with_debug_info(format_text(source, "")), SPVB_OPTIMIZE_STRIP);
    assert_line_count(text, "OpString|OpExtInst|OpExtension", 0);
    assert_has_line(text, "OpImageRead");
}

static void debug_info_keeps_no_variable(void **state)
{
    const char *text = optimized(
        compiled_with_debug_info("RWBuffer<uint> Out; Buffer<uint> In;\n"
                                 "uint pick(bool reads) { return reads ? In[0] : 1; }\n"
                                 "[numthreads(1, 1, 1)] void main() { Out[0] = pick(false); }"),
        SPVB_OPTIMIZE_SPEED);

    (void)state;
    assert_line_count(text, "OpVariable", 1);
    assert_line_count(text, "= OpFunction ", 1);
    assert_has_line(text, "DebugInfoNone");
}

static void postprocess_runs_once_and_again_after_a_change(void **state)
{
    spvb_module *module = load(shader_with("", "", "", ""));

    (void)state;
    spvb_postprocess(module);
    spvb_optimize(module, SPVB_OPTIMIZE_SPEED);
    assert_line_count(spvb_report(module), "^(types|sweep) ", 2);
    spvb_optimize(module, SPVB_OPTIMIZE_SPEED);
    assert_line_count(spvb_report(module), "^sweep ", 2);
    spvb_type_float(module, 64);
    assert_int_equal(spvb_optimize(module, SPVB_OPTIMIZE_NOTHING), SPVB_OK);
    assert_line_count(spvb_report(module), "^sweep ", 0);
    assert_has_line(spvb_report(module), "capabilities added: 1");
    assert_int_equal(spvb_optimize(module, 64), SPVB_ERROR_OPTION);
    spvb_module_destroy(module);
    assert_int_equal(spvb_optimize(NULL, SPVB_OPTIMIZE_SPEED), SPVB_ERROR_MEMORY);
}

static void invalid_code_is_left_as_it_is(void **state)
{
    static const char *const cases[][2] = {
        {"OpStore %color %pair", "since they are not valid"},
        {"%x = OpLoad %Pair %unread", "since they are not valid"},
        {"%x = OpAccessChain %in %unread %one", "since they are not valid"},
        {"%x = OpCompositeExtract %float %pair 2", "since they are not valid"},
        {"%x = OpCompositeExtract %float %short 0", "since they are not valid"},
        {"%x = OpCompositeConstruct %Pair %one", "since they are not valid"},
        {"%x = OpFunctionCall %void %dead %one", "since they are not valid"},
        {"%x = OpCopyObject %float %start", "for an id outside of its function"},
    };
    const char *globals = "%Pair = OpTypeStruct %float %float\n"
                          "%pair = OpConstantComposite %Pair %one %one\n"
                          "%short = OpConstantComposite %Pair %one";

    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        spvb_module *module = load(shader_with("OpCapability Linkage",
                                               "OpDecorate %dead LinkageAttributes \"dead\" Export",
                                               globals, cases[i][0]));

        assert_int_equal(spvb_optimize(module, SPVB_OPTIMIZE_SPEED), SPVB_OK);
        assert_has_line(spvb_report(module), cases[i][1]);
        spvb_module_destroy(module);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_nothing_uses_goes_unless_it_is_preserved),
        cmocka_unit_test(what_the_host_can_see_stays),
        cmocka_unit_test(a_capability_goes_only_if_removed_code_needed_it),
        cmocka_unit_test(an_implied_capability_outlives_the_one_that_implied_it),
        cmocka_unit_test(stripping_leaves_debug_printf),
        cmocka_unit_test(debug_info_keeps_no_variable),
        cmocka_unit_test(postprocess_runs_once_and_again_after_a_change),
        cmocka_unit_test(invalid_code_is_left_as_it_is),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
