/* Values and texels on lavapipe, where the property tests do not go: fractions, NaN, constants
 * that the host sets, and images. */
#include "harness/gpu.h"
#include "harness/spirv.h"

#include <math.h>
#include <spvb/spvb.h>

enum {
    MOST_RESULTS = 32
};

/* A compute shader that writes a list of floats, and what they should be. */
typedef struct shader {
    spvb_module *m;
    spvb_id f32;
    spvb_id i32;
    spvb_place results;
    float expected[MOST_RESULTS];
    uint32_t count;
} shader;

static shader begin(const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = target_env;
    spvb_module *m = spvb_module_create(&options);
    shader s = {.m = m, .f32 = spvb_type_float(m, 32), .i32 = spvb_type_int(m, 32)};
    spvb_member member = {.type = spvb_type_array(m, s.f32, MOST_RESULTS)};
    spvb_id block = spvb_type_block(m, "Results", SPVB_LAYOUT_STD430, &member, 1);

    s.results = spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, 0), 0);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    return s;
}

static void expect(shader *s, spvb_id value, float expected)
{
    spvb_store(s->m, spvb_field(s->m, s->results, s->count), spvb_convert(s->m, s->f32, value));
    s->expected[s->count++] = expected;
}

/* The first of `resources` is left for the results. */
static void run(shader *s, gpu_resource *resources, gpu_inputs inputs)
{
    float results[MOST_RESULTS] = {0};

    spvb_function_end(s->m);
    resources[0] = gpu_storage_buffer(0, 0, results, sizeof results);
    gpu_dispatch(&(gpu_compute){.shader.words = finish_module(s->m), .inputs = inputs});
    for (uint32_t i = 0; i < s->count; i++) {
        if (results[i] != s->expected[i]) {
            fail_test("result %u is %g, and should be %g", i, results[i], s->expected[i]);
        }
    }
}

static void floats_behave_as_in_c(void **state)
{
    const float inputs[] = {-7.5F, 2, NAN};
    gpu_resource resources[] = {{0}, gpu_uniform_buffer(0, 1, inputs, sizeof inputs)};
    shader s = begin("vulkan1.1");
    spvb_module *m = s.m;
    spvb_member member = {.type = spvb_type_vector(m, s.f32, 3)};
    spvb_id block = spvb_type_block(m, "Inputs", SPVB_LAYOUT_STD140, &member, 1);
    spvb_id all =
        spvb_load(m, spvb_field(m, spvb_resource(m, SpvStorageClassUniform, block, 0, 1), 0));
    spvb_id a = spvb_extract(m, all, 0);
    spvb_id b = spvb_extract(m, all, 1);
    spvb_id nan = spvb_extract(m, all, 2);

    (void)state;
    expect(&s, spvb_divide(m, a, b), -3.75F);
    expect(&s, spvb_remainder(m, a, b), -1.5F);
    expect(&s, spvb_modulo(m, a, b), 0.5F);
    expect(&s, spvb_convert(m, s.i32, a), -7);
    expect(&s, spvb_bitcast(m, s.i32, b), 0x1p30F);
    expect(&s, spvb_not_equal(m, nan, b), 1);
    expect(&s, spvb_equal(m, nan, b), 0);
    expect(&s, spvb_greater_equal(m, nan, b), 0);
    expect(&s, spvb_convert(m, spvb_type_bool(m), nan), 1);
    run(&s, resources, (gpu_inputs){GPU_RESOURCES(resources)});
}

static void expressions_follow_what_the_host_sets(void **state)
{
    const int32_t value = -7;
    const gpu_constant constant = {3, &value, sizeof value};
    gpu_resource resources[1];
    shader s = begin("vulkan1.0");
    spvb_module *m = s.m;
    spvb_id set = spvb_spec_constant(m, 3, spvb_constant_int(m, s.i32, 100));
    spvb_id three = spvb_constant_int(m, s.i32, 3);
    spvb_id lanes = spvb_add(m, set, spvb_constant_int(m, spvb_type_vector(m, s.i32, 5), 1));
    spvb_id byte = spvb_convert(m, spvb_type_uint(m, 8), set);

    (void)state;
    expect(&s, spvb_remainder(m, set, three), -1);
    expect(&s, spvb_modulo(m, set, three), 2);
    expect(&s, spvb_absolute(m, set), 7);
    expect(&s, spvb_minimum(m, three, set), -7);
    expect(&s, spvb_product(m, lanes, lanes), 180);
    expect(&s, spvb_all(m, spvb_less(m, lanes, three)), 1);
    expect(&s, spvb_convert(m, s.i32, byte), 249);
    run(&s, resources,
        (gpu_inputs){GPU_RESOURCES(resources), .constants = &constant, .constant_count = 1});
}

static spvb_id pair(const shader *s, spvb_id scalar, double x, double y)
{
    const spvb_id lanes[] = {spvb_convert(s->m, scalar, spvb_constant_float(s->m, s->f32, x)),
                             spvb_convert(s->m, scalar, spvb_constant_float(s->m, s->f32, y))};

    return spvb_construct(s->m, spvb_type_vector(s->m, scalar, 2), lanes, 2);
}

static spvb_id load_resource(spvb_module *m, spvb_id type, uint32_t binding)
{
    return spvb_load(m, spvb_resource(m, SpvStorageClassUniformConstant, type, 0, binding));
}

static void expect_first(shader *s, spvb_id texel, float expected)
{
    expect(s, spvb_extract(s->m, texel, 0), expected);
}

static void images_give_the_right_texels(void **state)
{
    /* Levels of 4x2 and 2x1. */
    const float texels[] = {1, 2, 3, 4, 5, 6, 7, 8, 20, 30};
    float stored[] = {40, 50};
    gpu_resource resources[] = {
        {0},
        gpu_sampled_image(0, 1, VK_FORMAT_R32_SFLOAT, 4, 2, texels, sizeof texels),
        gpu_sampler(0, 2, VK_FILTER_NEAREST),
        gpu_storage_image(0, 3, VK_FORMAT_R32_SFLOAT, 2, 1, stored, sizeof stored)};
    shader s = begin("vulkan1.1");
    spvb_module *m = s.m;
    spvb_id image =
        load_resource(m, spvb_type_image(m, s.f32, SpvDim2D, 0, SpvImageFormatUnknown), 1);
    spvb_id storage = load_resource(
        m, spvb_type_image(m, s.f32, SpvDim2D, SPVB_IMAGE_STORAGE, SpvImageFormatR32f), 3);
    spvb_id corner = pair(&s, s.f32, 0.125, 0.25);
    spvb_image_options sampling = SPVB_IMAGE_OPTIONS_INIT;
    spvb_image_options plain = SPVB_IMAGE_OPTIONS_INIT;

    (void)state;
    resources[1].levels = 2;
    sampling.sampler = load_resource(m, spvb_type_sampler(m), 2);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_GATHER, image, pair(&s, s.f32, 0.5, 0.5), &sampling),
                 6);
    sampling.lod = spvb_constant_float(m, s.f32, 1);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_SAMPLE, image, corner, &sampling), 20);
    sampling.lod = SPVB_NO_ID;
    sampling.gradient_x = pair(&s, s.f32, 0.25, 0);
    sampling.gradient_y = pair(&s, s.f32, 0, 0.5);
    sampling.offset = pair(&s, s.i32, 2, 1);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_SAMPLE, image, corner, &sampling), 7);

    expect_first(&s, spvb_image(m, SPVB_IMAGE_FETCH, image, pair(&s, s.i32, 3, 0), NULL), 4);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_QUERY_SIZE, image, SPVB_NO_ID, NULL), 4);
    expect(&s, spvb_image(m, SPVB_IMAGE_QUERY_LEVELS, image, SPVB_NO_ID, NULL), 2);
    plain.lod = spvb_constant_int(m, s.i32, 1);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_FETCH, image, pair(&s, s.i32, 1, 0), &plain), 30);
    expect_first(&s, spvb_image(m, SPVB_IMAGE_QUERY_SIZE, image, SPVB_NO_ID, &plain), 2);

    expect_first(&s, spvb_image(m, SPVB_IMAGE_READ, storage, pair(&s, s.i32, 0, 0), NULL), 40);
    plain.lod = SPVB_NO_ID;
    plain.texel = spvb_constant_float(m, s.f32, 9);
    spvb_image(m, SPVB_IMAGE_WRITE, storage, pair(&s, s.i32, 1, 0), &plain);
    run(&s, resources, (gpu_inputs){GPU_RESOURCES(resources)});
    assert_true(stored[0] == 40 && stored[1] == 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_behave_as_in_c),
        cmocka_unit_test(expressions_follow_what_the_host_sets),
        cmocka_unit_test(images_give_the_right_texels),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
