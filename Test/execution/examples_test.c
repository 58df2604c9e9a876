/* The shaders that the examples build give the right values and pixels. */
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include <math.h>

static spvb_words words_of(const char *example, const char *target_env)
{
    const char *path = scratch_path("example.spv");

    run_program_well((const char *[]){example, path, NULL}, NULL);
    spvb_words words = read_words(path);
    assert_valid(words, target_env);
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
    gpu_dispatch(
        &(gpu_compute){.shader.words = words_of(SPVB_EXAMPLE("compare_matrices"), "vulkan1.0"),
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
    spvb_words words = words_of(SPVB_EXAMPLE("textured"), "vulkan1.0");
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

/* Of an integer up to 7. */
static uint16_t half_of(uint32_t value)
{
    static const uint16_t halves[] = {0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700};

    return halves[value];
}

static void matrices_are_multiplied_tile_by_tile(void **state)
{
    enum {
        TILE = 8,
        SIZE = 3 * TILE
    };
    const uint32_t sizes[] = {GPU_SUBGROUP_SIZE, TILE, SIZE};
    const gpu_constant constants[] = {{0, &sizes[0], 4}, {1, &sizes[1], 4}};
    uint16_t factors[2][SIZE * SIZE];
    float product[SIZE * SIZE] = {0};
    float expected[SIZE * SIZE] = {0};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, factors[0], sizeof *factors),
                                gpu_storage_buffer(0, 1, factors[1], sizeof *factors),
                                gpu_storage_buffer(0, 2, product, sizeof product)};

    (void)state;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        factors[0][i] = half_of(i % 7);
        factors[1][i] = half_of(i * i % 5);
        for (uint32_t k = 0; k < SIZE; k++) {
            uint32_t right = k * SIZE + i % SIZE;
            expected[i] += (float)((i - i % SIZE + k) % 7 * (right * right % 5));
        }
    }
    gpu_dispatch(&(gpu_compute){
        .shader.words = words_of(SPVB_EXAMPLE("matrix_product"), "vulkan1.3"),
        .inputs = {GPU_RESOURCES(resources), &sizes[2], 4, constants, SPVB_COUNT_OF(constants)},
        .groups = {SIZE / TILE, SIZE / TILE}});
    assert_memory_equal(product, expected, sizeof expected);
}

static void a_list_is_linked_and_walked(void **state)
{
    struct {
        uint64_t next;
        int32_t value;
    } nodes[] = {{7, 4}, {7, 1}, {7, 9}, {7, 0}, {7, 5}, {7, 8}};
    uint64_t address = 0;
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, nodes, sizeof nodes)};

    (void)state;
    resources[0].address = &address;
    gpu_dispatch(&(gpu_compute){.shader.words = words_of(SPVB_EXAMPLE("linked_list"), "vulkan1.2"),
                                .inputs = {GPU_RESOURCES(resources), &address, sizeof address}});
    assert_int_equal(nodes[0].value, 5091);
    assert_uint_equal(nodes[0].next, address + 4 * sizeof *nodes);
    assert_uint_equal(nodes[1].next, 0);
    assert_uint_equal(nodes[5].next, 7);
}

static void a_loop_with_two_entries_gives_its_sums(void **state)
{
    const char *path = scratch_path("sums.spv");
    int32_t data[] = {0, 1, 2, 7, 10, 100};
    const int32_t expected[] = {0, 1, 3, 28, 55, 5050};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, data, sizeof data)};

    (void)state;
    run_program_well(
        (const char *[]){SPVB_EXAMPLE("jumps"), SPVB_SOURCE_DIR "/examples/sums.jumps", path, NULL},
        NULL);
    spvb_words words = read_words(path);
    assert_valid(words, "vulkan1.0");
    gpu_dispatch(&(gpu_compute){.shader.words = words,
                                .inputs = {GPU_RESOURCES(resources)},
                                .groups = {SPVB_COUNT_OF(data)}});
    assert_memory_equal(data, expected, sizeof data);
}

/* .ci/kernel.py runs it. */
static void the_kernel_is_valid(void **state)
{
    (void)state;
    const char *text = disassemble(words_of(SPVB_EXAMPLE("kernel"), "opencl3.0"));

    assert_line_count(text, "OpTypeInt [0-9]+ 1|OpTypeMatrix|GLSL|OpCapability Shader", 0);
    assert_line_count(text, "OpSDiv| s_clamp ", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_compared_element_by_element),
        cmocka_unit_test(a_texture_is_turned_and_tinted),
        cmocka_unit_test(matrices_are_multiplied_tile_by_tile),
        cmocka_unit_test(a_list_is_linked_and_walked),
        cmocka_unit_test(a_loop_with_two_entries_gives_its_sums),
        cmocka_unit_test(the_kernel_is_valid),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
