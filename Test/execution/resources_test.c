/* Every kind of resource reaches a compiled shader, and what it writes comes back. */
#include "harness/gpu.h"
#include "harness/program.h"

static spvb_words glsl(const char *name, const char *body)
{
    return compile_text(name, format_text("#version 460\n%s", body), "--target-env vulkan1.3");
}

static void buffers_and_constants(void **state)
{
    spvb_words words =
        glsl("buffers.comp", "layout(set = 2, binding = 3) buffer Sums { uint sums[]; };\n"
                             "layout(set = 0, binding = 1) uniform Term { uint value; } terms[2];\n"
                             "layout(push_constant) uniform Push { uint pushed; };\n"
                             "layout(constant_id = 7) const uint special = 1;\n"
                             "void main() {\n"
                             "    uint i = gl_WorkGroupID.y;\n"
                             "    sums[i] += terms[i].value + pushed + special;\n"
                             "}\n");
    uint32_t sums[] = {1, 2};
    uint32_t terms[] = {10, 20};
    uint32_t pushed = 300;
    uint32_t special = 4000;
    gpu_constant constant = {7, &special, sizeof special};
    gpu_resource resources[] = {gpu_storage_buffer(2, 3, sums, sizeof sums),
                                gpu_uniform_buffer(0, 1, &terms[0], sizeof *terms),
                                gpu_uniform_buffer(0, 1, &terms[1], sizeof *terms)};

    (void)state;
    gpu_dispatch(&(gpu_compute){.shader.words = words,
                                .inputs = {GPU_RESOURCES(resources), .push_constants = &pushed,
                                           .push_constants_size = sizeof pushed,
                                           .constants = &constant, .constant_count = 1},
                                .groups = {1, 2}});
    assert_int_equal(sums[0], 4311);
    assert_int_equal(sums[1], 4322);
}

static void subgroups_and_wide_types(void **state)
{
    spvb_words words =
        glsl("features.comp", "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                              "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                              "layout(local_size_x = 16) in;\n"
                              "layout(binding = 0) buffer Output { uint64_t sums[]; };\n"
                              "void main() {\n"
                              "    uint i = gl_LocalInvocationIndex;\n"
                              "    sums[gl_SubgroupID] = uint64_t(subgroupAdd(i)) << 32;\n"
                              "}\n");
    uint64_t sums[2] = {0};

    (void)state;
    gpu_run(words, sums, sizeof sums, NULL, 0);
    assert_int_equal(sums[0] >> 32, 28);
    assert_int_equal(sums[1] >> 32, 92);
}

static void images_and_texel_buffers(void **state)
{
    spvb_words words =
        glsl("images.comp",
             "layout(binding = 0) uniform texture2D ramp;\n"
             "layout(binding = 1) uniform sampler blending;\n"
             "layout(binding = 2) uniform sampler2DArray stack;\n"
             "layout(binding = 3) uniform samplerBuffer table;\n"
             "layout(binding = 4, r32f) uniform image2D picture;\n"
             "layout(binding = 5, r32f) uniform imageBuffer strip;\n"
             "void main() {\n"
             "    imageStore(picture, ivec2(0, 0), textureLod(sampler2D(ramp, blending), "
             "vec2(0.5), 0));\n"
             "    imageStore(picture, ivec2(1, 0), textureLod(stack, vec3(0, 0, 1), 1));\n"
             "    imageStore(strip, 0, texelFetch(table, 1) + imageLoad(picture, ivec2(2, 0)));\n"
             "}\n");
    const VkFormat format = VK_FORMAT_R32_SFLOAT;
    const float ramp[] = {2, 4};
    const float stack[] = {10, 11, 12, 13, 14, 15};
    const float table[] = {100, 200};
    float picture[] = {0, 0, 7};
    float strip[] = {0};
    gpu_resource resources[] = {
        gpu_sampled_image(0, 0, format, 2, 1, ramp, sizeof ramp),
        gpu_sampler(0, 1, VK_FILTER_LINEAR),
        gpu_combined(gpu_sampled_image(0, 2, format, 2, 1, stack, sizeof stack), VK_FILTER_NEAREST),
        gpu_uniform_texel_buffer(0, 3, format, table, sizeof table),
        gpu_storage_image(0, 4, format, 3, 1, picture, sizeof picture),
        gpu_storage_texel_buffer(0, 5, format, strip, sizeof strip)};

    (void)state;
    resources[2].view = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    resources[2].layers = 2;
    resources[2].levels = 2;
    gpu_dispatch(&(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(picture, ((float[]){3, 15, 7}), sizeof picture);
    assert_float_equal(strip[0], 207, 0);
}

static void drawing(void **state)
{
    typedef struct vertex {
        float position[2];
        float shade;
    } vertex;
    /* One triangle that covers the left half. */
    const vertex vertices[] = {{{0, -1}, 5}, {{0, 3}, 5}, {{-4, -1}, 5}};
    const gpu_attribute attributes[] = {{0, VK_FORMAT_R32G32_SFLOAT, offsetof(vertex, position)},
                                        {3, VK_FORMAT_R32_SFLOAT, offsetof(vertex, shade)}};
    const float alpha = 9;
    gpu_resource resources[] = {gpu_uniform_buffer(0, 0, &alpha, sizeof alpha)};
    const float expected[4][4] = {{0.5F, 0.5F, 5, 9}, {0}, {0.5F, 1.5F, 5, 9}, {0}};
    float pixels[4][4] = {{1}, {1}, {1}, {1}};

    (void)state;
    gpu_draw(&(gpu_drawing){
        .vertex.words = glsl(
            "half.vert", "layout(location = 0) in vec2 position;\n"
                         "layout(location = 3) in float given;\n"
                         "layout(location = 0) flat out float shade;\n"
                         "void main() { gl_Position = vec4(position, 0, 1); shade = given; }\n"),
        .fragment.words =
            glsl("half.frag", "layout(binding = 0) uniform Alpha { float alpha; };\n"
                              "layout(location = 0) flat in float shade;\n"
                              "layout(location = 0) out vec4 color;\n"
                              "void main() { color = vec4(gl_FragCoord.xy, shade, alpha); }\n"),
        .inputs = {GPU_RESOURCES(resources)},
        .vertex_count = SPVB_COUNT_OF(vertices),
        .vertices = vertices,
        .vertex_size = sizeof *vertices,
        .attributes = attributes,
        .attribute_count = SPVB_COUNT_OF(attributes),
        .pixels = pixels,
        .width = 2,
        .height = 2});
    assert_memory_equal(pixels, expected, sizeof pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_and_constants),
        cmocka_unit_test(subgroups_and_wide_types),
        cmocka_unit_test(images_and_texel_buffers),
        cmocka_unit_test(drawing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
