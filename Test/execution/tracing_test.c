/* The passes `resources` and `pointers`. Images that went through a struct, a call or a phi give
 * the right pixels, and what cannot be traced is refused. Test/property has random pointers. */
#include "execution/relaxed_text.h"
#include "harness/gpu.h"
#include "harness/program.h"

enum {
    SIDE = 2,
    IMAGES = 4, /* %day, %night, and the two of %array. */
};

/* Each image has two levels. Its texels are ten times its number, plus 1 plus their level. %uv
 * steps by two texels from pixel to pixel, so only right derivatives give level 1. %left holds in
 * one column of the quad. */
static const relaxed frame = {
    .entry_points = "OpEntryPoint Fragment %main \"main\"",
    .annotations = "OpDecorate %position BuiltIn FragCoord OpDecorate %colour Location 0\n"
                   "OpDecorate %day DescriptorSet 0 OpDecorate %day Binding 0\n"
                   "OpDecorate %night DescriptorSet 0 OpDecorate %night Binding 1\n"
                   "OpDecorate %array DescriptorSet 0 OpDecorate %array Binding 2\n"
                   "OpDecorate %filter DescriptorSet 0 OpDecorate %filter Binding 3",
    .globals =
        "%f1 = OpConstant %float 1 %image = OpTypeImage %float 2D 0 0 0 1 Unknown\n"
        "%sampler = OpTypeSampler %both = OpTypeSampledImage %image %two = OpTypeArray %image %u2\n"
        "%Material = OpTypeStruct %float %image %sampler\n"
        "%to_image = OpTypePointer UniformConstant %image\n"
        "%to_two = OpTypePointer UniformConstant %two\n"
        "%to_sampler = OpTypePointer UniformConstant %sampler\n"
        "%to_material = OpTypePointer Private %Material %to_member = OpTypePointer Private %image\n"
        "%to_in = OpTypePointer Input %v4float %to_out = OpTypePointer Output %v4float\n"
        "%day = OpVariable %to_image UniformConstant %night = OpVariable %to_image "
        "UniformConstant\n"
        "%array = OpVariable %to_two UniformConstant\n"
        "%filter = OpVariable %to_sampler UniformConstant\n"
        "%material = OpVariable %to_material Private\n"
        "%position = OpVariable %to_in Input %colour = OpVariable %to_out Output\n"
        "%of_choose = OpTypeFunction %image %bool %image %image\n"
        "%of_shade = OpTypeFunction %v4float %Material %v2float",
    .functions =
        "%choose = OpFunction %image None %of_choose %which = OpFunctionParameter %bool\n"
        "%first = OpFunctionParameter %image %second = OpFunctionParameter %image %c = OpLabel\n"
        "%chosen = OpSelect %image %which %first %second OpReturnValue %chosen OpFunctionEnd\n"
        "%shade = OpFunction %v4float None %of_shade %m = OpFunctionParameter %Material\n"
        "%at = OpFunctionParameter %v2float %l = OpLabel %mi = OpCompositeExtract %image %m 1\n"
        "%ms = OpCompositeExtract %sampler %m 2 %mb = OpSampledImage %both %mi %ms\n"
        "%shaded = OpImageSampleImplicitLod %v4float %mb %at OpReturnValue %shaded OpFunctionEnd",
};

static const char prologue[] =
    "%xyzw = OpLoad %v4float %position %uv = OpVectorShuffle %v2float %xyzw %xyzw 0 1\n"
    "%x = OpCompositeExtract %float %uv 0 %left = OpFOrdLessThan %bool %x %f1\n"
    "%d = OpLoad %image %day %n = OpLoad %image %night %s = OpLoad %sampler %filter\n"
    "%column = OpConvertFToU %uint %x\n";

#define SAMPLE(image, operands)                                                                    \
    "%b = OpSampledImage %both " image                                                             \
    " %s %texel = OpImageSampleImplicitLod %v4float %b %uv " operands

static spvb_words shader_with(const char *body)
{
    relaxed text = frame;

    text.body = format_text("%s %s OpStore %%colour %%texel", prologue, body);
    return repair(&text);
}

static void assert_columns(spvb_words fragment, float left, float right)
{
    static const char cover[] = "#version 450\nvoid main() { gl_Position = vec4("
                                "gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1); }";
    float texels[IMAGES][5];
    gpu_resource resources[IMAGES + 1] = {[IMAGES] = gpu_sampler(0, 3, VK_FILTER_NEAREST)};
    float pixels[SIDE * SIDE][4];

    for (uint32_t i = 0; i < IMAGES; i++) {
        for (uint32_t texel = 0; texel < 5; texel++) {
            texels[i][texel] = (float)(10 * i + 1 + (texel == 4));
        }
        resources[i] = gpu_sampled_image(0, i < 2 ? i : 2, VK_FORMAT_R32_SFLOAT, 2, 2, texels[i],
                                         sizeof texels[i]);
        resources[i].levels = 2;
    }
    gpu_draw(&(gpu_drawing){.vertex.words = compile_text("cover.vert", cover, ""),
                            .fragment.words = fragment,
                            .inputs = {GPU_RESOURCES(resources)},
                            .vertex_count = 3,
                            .pixels = pixels,
                            .width = SIDE,
                            .height = SIDE});
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        assert_float_equal(pixels[i][0], (i % SIDE ? right : left), 0);
    }
}

static void an_image_goes_through_a_struct_and_a_variable(void **state)
{
    spvb_words words = shader_with(
        "%made = OpCompositeConstruct %Material %f0 %n %s OpStore %material %made\n"
        "%member = OpAccessChain %to_member %material %u1 %got = OpLoad %image %member\n" SAMPLE(
            "%got", ""));

    (void)state;
    assert_line_count(disassemble(words), "OpImageSample|OpSwitch", 1);
    assert_columns(words, 12, 12);
}

static void an_image_goes_through_calls(void **state)
{
    (void)state;
    assert_columns(shader_with("%got = OpFunctionCall %image %choose %left %n %d\n"
                               "%made = OpCompositeConstruct %Material %f0 %got %s\n"
                               "%texel = OpFunctionCall %v4float %shade %made %uv"),
                   12, 2);
}

static void a_phi_that_splits_a_quad_keeps_the_derivatives(void **state)
{
    spvb_words words = shader_with("OpBranchConditional %left %then %end %then = OpLabel\n"
                                   "OpBranch %end %end = OpLabel\n"
                                   "%got = OpPhi %image %d %then %n %entry\n" SAMPLE("%got", ""));

    (void)state;
    assert_line_count(disassemble(words), "OpSwitch", 0);
    assert_columns(words, 2, 12);
}

static void a_choice_within_one_array_is_a_choice_of_the_index(void **state)
{
    spvb_words words = shader_with(
        "%p0 = OpAccessChain %to_image %array %u0 %p1 = OpAccessChain %to_image %array %u1\n"
        "%i0 = OpLoad %image %p0 %i1 = OpLoad %image %p1\n"
        "%got = OpSelect %image %left %i1 %i0\n" SAMPLE("%got", ""));
    const char *text = disassemble(words);

    (void)state;
    assert_line_count(text, "OpImageSample", 1);
    assert_has_line(text, "SampledImageArrayNonUniformIndexing");
    assert_columns(words, 32, 22);
}

static void a_choice_of_arrays_samples_with_gradients(void **state)
{
    static const char choice[] =
        "%p = OpAccessChain %to_image %array %column %i = OpLoad %image %p\n"
        "%got = OpSelect %image %left %d %i %minus = OpFNegate %float %f1\n";
    spvb_words words = shader_with(format_text("%s%s", choice, SAMPLE("%got", "")));

    (void)state;
    assert_line_count(disassemble(words), "OpImageSampleExplicitLod.*Grad", 2);
    assert_columns(words, 2, 32);
    assert_columns(shader_with(format_text("%s%s", choice, SAMPLE("%got", "Bias %minus"))), 1, 31);
}

static void a_whole_array_of_images_is_a_value(void **state)
{
    (void)state;
    assert_columns(
        shader_with("%all = OpLoad %two %array %last = OpCompositeExtract %image %all 1\n"
                    "%got = OpSelect %image %left %last %d\n" SAMPLE("%got", "")),
        32, 2);
}

static void a_pointer_walks_an_array_and_is_subtracted(void **state)
{
    const relaxed text = {
        .target = "vulkan1.2",
        .globals = "%row = OpTypeArray %uint %u3 %grid = OpTypeArray %row %u3\n"
                   "%to_grid = OpTypePointer Function %grid",
        .body = "%v = OpVariable %to_grid Function %start = OpAccessChain %local %v %u0 %u1\n"
                "%p = OpInBoundsPtrAccessChain %local %start %a OpStore %p %b\n"
                "%q = OpAccessChain %local %v %u2 %u0 %read = OpLoad %uint %q\n"
                "%steps = OpPtrDiff %uint %q %start %sum = OpIAdd %uint %read %steps\n"
                "OpStore %result %sum",
        .has_buffers = true};

    (void)state;
    assert_int_equal(result_of(repair(&text), 5, 100), 105);
}

static void declared_variable_pointers_stay(void **state)
{
    (void)state;
    assert_unchanged(&(relaxed){.header = "OpCapability Shader OpCapability VariablePointers",
                                .globals =
                                    "%p = OpTypePointer Workgroup %uint\n"
                                    "%v = OpVariable %p Workgroup %w = OpVariable %p Workgroup",
                                .body = "%q = OpSelect %p %true %v %w OpStore %q %u1"});
}

static void what_cannot_be_traced_is_refused(void **state)
{
    static const struct {
        const char *body;
        const char *pattern;
    } cases[] = {
        {"%p = OpConvertUToPtr %local %u1 OpStore %p %u1", "OpConvertUToPtr.*pointer.*traced"},
        {"%i = OpConvertPtrToU %uint %v", "OpConvertPtrToU.*pointer.*traced"},
        {"%p = OpBitcast %to_vector %v %x = OpLoad %v4float %p",
         "OpLoad.*takes a pointer to uint32"},
        {"%m = OpAccessChain %local %s %u0 %p = OpPtrAccessChain %local %m %u1",
         "steps a pointer to a member"},
        {"OpCopyMemorySized %v %v %u2", "does not copy the whole"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        const relaxed text = {
            .globals = "%to_vector = OpTypePointer Function %v4float\n"
                       "%pair = OpTypeStruct %uint %uint %to_pair = OpTypePointer Function %pair",
            .body = format_text(
                "%%v = OpVariable %%local Function %%s = OpVariable %%to_pair Function %s",
                cases[i].body)};
        assert_relaxed_refused(&text, cases[i].pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_goes_through_a_struct_and_a_variable),
        cmocka_unit_test(an_image_goes_through_calls),
        cmocka_unit_test(a_phi_that_splits_a_quad_keeps_the_derivatives),
        cmocka_unit_test(a_choice_within_one_array_is_a_choice_of_the_index),
        cmocka_unit_test(a_choice_of_arrays_samples_with_gradients),
        cmocka_unit_test(a_whole_array_of_images_is_a_value),
        cmocka_unit_test(a_pointer_walks_an_array_and_is_subtracted),
        cmocka_unit_test(declared_variable_pointers_stay),
        cmocka_unit_test(what_cannot_be_traced_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
