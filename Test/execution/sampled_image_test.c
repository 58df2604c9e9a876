/* What the sampled-image pass makes samples the right texel. Its goldens are in sampled-image/. */
#include "harness/gpu.h"
#include "harness/spirv.h"

/* Stores the right-hand texel of `%chosen`, which the body makes from `%first` and `%second`. */
static const char *shader_with(const char *decorations, const char *body)
{
    return format_text(
        "OpCapability Shader\nOpCapability ShaderNonUniform\n"
        "OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint GLCompute %%main \"main\" %%out %%texture %%other %%sampler\n"
        "OpExecutionMode %%main LocalSize 1 1 1\n"
        "OpDecorate %%block Block\nOpMemberDecorate %%block 0 Offset 0\n"
        "OpDecorate %%out DescriptorSet 0\nOpDecorate %%out Binding 0\n"
        "OpDecorate %%texture DescriptorSet 0\nOpDecorate %%texture Binding 1\n"
        "OpDecorate %%other DescriptorSet 0\nOpDecorate %%other Binding 2\n"
        "OpDecorate %%sampler DescriptorSet 0\nOpDecorate %%sampler Binding 3\n%s"
        "%%void = OpTypeVoid\n%%signature = OpTypeFunction %%void\n%%bool = OpTypeBool\n"
        "%%float = OpTypeFloat 32\n%%v2 = OpTypeVector %%float 2\n%%v4 = OpTypeVector %%float 4\n"
        "%%image = OpTypeImage %%float 2D 0 0 0 1 Unknown\n%%filter = OpTypeSampler\n"
        "%%combined = OpTypeSampledImage %%image\n%%block = OpTypeStruct %%float\n"
        "%%to_block = OpTypePointer StorageBuffer %%block\n"
        "%%to_image = OpTypePointer UniformConstant %%image\n"
        "%%to_filter = OpTypePointer UniformConstant %%filter\n"
        "%%out = OpVariable %%to_block StorageBuffer\n"
        "%%texture = OpVariable %%to_image UniformConstant\n"
        "%%other = OpVariable %%to_image UniformConstant\n"
        "%%sampler = OpVariable %%to_filter UniformConstant\n"
        "%%true = OpConstantTrue %%bool\n%%false = OpConstantFalse %%bool\n"
        "%%zero = OpConstant %%float 0\n%%most = OpConstant %%float 0.75\n"
        "%%right = OpConstantComposite %%v2 %%most %%zero\n"
        "%%main = OpFunction %%void None %%signature\n%%entry = OpLabel\n"
        "%%t = OpLoad %%image %%texture\n%%u = OpLoad %%image %%other\n"
        "%%s = OpLoad %%filter %%sampler\n"
        "%%first = OpSampledImage %%combined %%t %%s\n"
        "%%second = OpSampledImage %%combined %%u %%s\n%s"
        "%%texel = OpImageSampleExplicitLod %%v4 %%chosen %%right Lod %%zero\n"
        "%%red = OpCompositeExtract %%float %%texel 0\n"
        "%%whole = OpCompositeConstruct %%block %%red\n"
        "OpStore %%out %%whole\nOpReturn\nOpFunctionEnd\n",
        decorations, body);
}

static float run(spvb_words words)
{
    const float first[] = {1, 2};
    const float second[] = {3, 4};
    float red = 0;
    gpu_resource resources[] = {
        gpu_storage_buffer(0, 0, &red, sizeof red),
        gpu_sampled_image(0, 1, VK_FORMAT_R32_SFLOAT, 2, 1, first, sizeof first),
        gpu_sampled_image(0, 2, VK_FORMAT_R32_SFLOAT, 2, 1, second, sizeof second),
        gpu_sampler(0, 3, VK_FILTER_NEAREST),
    };

    gpu_dispatch(&(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(resources)}});
    return red;
}

static void a_copy_in_another_block_samples_its_own_texture(void **state)
{
    (void)state;
    const char *body =
        "OpBranch %next\n%next = OpLabel\n%chosen = OpCopyObject %combined %second\n";
    spvb_words words = postprocess_text(shader_with("", body), "vulkan1.2");

    assert_float_equal(run(words), 4, 0);
    /* The first never had a user, and the second lost its last. */
    assert_line_count(disassemble(words), "= OpSampledImage", 2);
    assert_line_count(disassemble(words), "OpCopyObject", 0);
}

static void a_phi_that_feeds_itself_is_looked_through(void **state)
{
    (void)state;
    const char *body = "OpBranch %header\n%header = OpLabel\n"
                       "%carried = OpPhi %combined %first %entry %chosen %header\n"
                       "%chosen = OpSelect %combined %true %carried %first\n"
                       "OpLoopMerge %done %header None\n"
                       "OpBranchConditional %false %header %done\n%done = OpLabel\n";
    spvb_words words =
        postprocess_text(shader_with("OpDecorate %carried NonUniform\n", body), "vulkan1.2");

    assert_float_equal(run(words), 2, 0);
    assert_line_count(disassemble(words), "OpPhi|OpSelect", 0);
    assert_line_count(disassemble(words), "OpDecorate .* NonUniform", 1);
}

static void copies_within_one_block_stay(void **state)
{
    (void)state;
    const char *text = shader_with("", "%middle = OpCopyObject %combined %first\n"
                                       "%chosen = OpCopyObject %combined %middle\n");

    assert_same_words(postprocess_text(text, "vulkan1.2"), assemble(text, "vulkan1.2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_in_another_block_samples_its_own_texture),
        cmocka_unit_test(a_phi_that_feeds_itself_is_looked_through),
        cmocka_unit_test(copies_within_one_block_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
