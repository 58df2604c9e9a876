/* The shaders that the examples build give the right values and pixels. */
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include <math.h>

static spvb_words words_of(const char *example)
{
    const char *path = scratch_path("example.spv");

    run_program_well((const char *[]){example, path, NULL}, NULL);
    spvb_words words = read_words(path);
    assert_valid(words, "vulkan1.0");
    return words;
}

static void matrices_are_compared_element_by_element(void **state)
{
    const float operands[2][16] = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, NAN, 15, 16},
                                   {1, 2, 0, 4, 0, 0, 0, 8, 9, 0, 0, 0, -0.0F, NAN, 15, 0}};
    const int32_t expected[16] = {1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 0};
    int32_t equal[16] = {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, equal, sizeof equal),
                                gpu_uniform_buffer(0, 1, operands, sizeof operands)};

    (void)state;
    gpu_dispatch(&(gpu_compute){.shader.words = words_of(SPVB_EXAMPLE("compare_matrices")),
                                .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(equal, expected, sizeof expected);
}

/* A quarter turn at half size, so the four texels land on the middle four of 16 pixels. */
static void a_texture_is_turned_and_tinted(void **state)
{
    const float texels[4][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 0}};
    const float draw[] = {0, 0.5F, -0.5F, 0, 0.5F, 0.25F, 2, 1};
    const float vertices[6][4] = {{-1, -1, 0, 0}, {1, -1, 1, 0}, {-1, 1, 0, 1},
                                  {-1, 1, 0, 1},  {1, -1, 1, 0}, {1, 1, 1, 1}};
    const float expected[16][4] = {[5] = {0, 0, 2, 1},
                                   [6] = {0.5F, 0, 0, 1},
                                   [9] = {0.5F, 0.25F, 2, 0},
                                   [10] = {0, 0.25F, 0, 1}};
    const gpu_attribute attributes[] = {{0, VK_FORMAT_R32G32_SFLOAT, 0},
                                        {1, VK_FORMAT_R32G32_SFLOAT, 8}};
    gpu_resource resources[] = {
        gpu_sampled_image(0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 2, 2, texels, sizeof texels),
        gpu_sampler(0, 1, VK_FILTER_NEAREST)};
    spvb_words words = words_of(SPVB_EXAMPLE("textured"));
    float pixels[16][4];

    (void)state;
    gpu_draw(&(gpu_drawing){.vertex = {words, "place"},
                            .fragment = {words, "paint"},
                            .inputs = {GPU_RESOURCES(resources), .push_constants = draw,
                                       .push_constants_size = sizeof draw},
                            .vertex_count = 6,
                            .vertices = vertices,
                            .vertex_size = sizeof *vertices,
                            .attributes = attributes,
                            .attribute_count = 2,
                            .pixels = pixels,
                            .width = 4,
                            .height = 4});
    assert_memory_equal(pixels, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_compared_element_by_element),
        cmocka_unit_test(a_texture_is_turned_and_tinted),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
