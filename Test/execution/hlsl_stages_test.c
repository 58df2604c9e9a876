/* Draws 2 by 2 pixels with the shaders of Test/hlsl/stages/. Each file is a library of stages. */
#include "harness/gpu.h"
#include "harness/inputs.h"
#include "harness/program.h"

#include <spvb/edit.h>

enum {
    SIDE = 2,
    PIXEL_COUNT = SIDE * SIDE,
    MOST_LOCATIONS = 32,
};

static spvb_words compile(const char *name, const char *more_options)
{
    const char *path = format_text(SPVB_SOURCE_DIR "/Test/hlsl/stages/%s", name);

    return compile_file(path, format_text("%s %s", directive(path, "args:"), more_options));
}

static gpu_drawing one_triangle(spvb_words library)
{
    return (gpu_drawing){
        .vertex = {library, "vertex"}, .fragment = {library, "pixel"}, .vertex_count = 3};
}

static void assert_draws(gpu_drawing drawing, const float expected[PIXEL_COUNT][4])
{
    float pixels[PIXEL_COUNT][4] = {0};

    drawing.pixels = pixels;
    drawing.width = SIDE;
    drawing.height = SIDE;
    gpu_draw(&drawing);
    for (size_t pixel = 0; pixel < PIXEL_COUNT; pixel++) {
        for (size_t channel = 0; channel < 4; channel++) {
            assert_float_equal(pixels[pixel][channel], expected[pixel][channel], 1e-2);
        }
    }
}

static void every_type_reaches_the_pixel_shader(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{0.25F, 0.25F, 3113, -3},
                                            {0.75F, 0.25F, 7236, 3},
                                            {0.25F, 0.75F, 3113, -3},
                                            {0.75F, 0.75F, 7236, 3}};
    const float shades[] = {1.5F, 1.5F, 1.5F};
    gpu_drawing drawing = one_triangle(compile("varyings.hlsl", *state));

    drawing.vertices = shades;
    drawing.vertex_size = sizeof *shades;
    drawing.attributes = &(gpu_attribute){0, VK_FORMAT_R32_SFLOAT, 0};
    drawing.attribute_count = 1;
    assert_draws(drawing, expected);
}

static void distances_clip_and_flags_adjust_the_position(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{0}, {7, 9, 0.75F, 4}, {0}, {7, 9, 0.25F, 4}};

    assert_draws(one_triangle(compile("distances.hlsl", *state)), expected);
}

static void inputs_are_evaluated_at_an_offset(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{0.375F, 3.75F, 0.25F, 5},
                                            {0.875F, 8.75F, 0.25F, 5},
                                            {0.375F, 3.75F, 0.75F, 5},
                                            {0.875F, 8.75F, 0.75F, 5}};

    assert_draws(one_triangle(compile("interpolants.hlsl", *state)), expected);
}

static void arrays_of_structs_reach_the_pixel_shader(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{7.875F, 3.25F, 103, 0.25F},
                                            {18.375F, 3.25F, 1214, 15.75F},
                                            {7.875F, 9.25F, 103, 0.25F},
                                            {18.375F, 9.25F, 1214, 15.75F}};

    assert_draws(one_triangle(compile("struct_varyings.hlsl", *state)), expected);
}

/* Without ids or names, so that equal types of two modules are spelt alike. */
static const char *spell(spvb_module *module, spvb_id id)
{
    spvb_instruction *definition = spvb_definition(module, id);
    SpvOp opcode = spvb_opcode(definition);
    spvb_words operands = spvb_operands(module, definition);
    bool starts_with_id = opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix;
    const char *text = format_text("(op%u", opcode);

    for (size_t i = 0; i < operands.count; i++) {
        bool is_id =
            opcode == SpvOpTypeStruct || opcode == SpvOpTypeArray || (starts_with_id && !i);
        text = is_id ? format_text("%s %s", text, spell(module, operands.data[i]))
                     : format_text("%s %u", text, operands.data[i]);
    }
    return format_text("%s)", text);
}

/* A line for each location at which a variable of that class starts, with its type. */
static const char *interface_of(spvb_words words, SpvStorageClass storage)
{
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
    const char *types[MOST_LOCATIONS] = {0};
    const char *text = "";

    for (spvb_instruction *i = spvb_first(module); i; i = spvb_next(module, i)) {
        spvb_words location;
        if (spvb_opcode(i) == SpvOpVariable && spvb_operands(module, i).data[0] == storage &&
            spvb_find_decoration(module, spvb_result(i), SPVB_NO_MEMBER, SpvDecorationLocation,
                                 &location)) {
            spvb_instruction *pointer =
                spvb_definition(module, spvb_type_of(module, spvb_result(i)));
            assert_true(location.data[0] < MOST_LOCATIONS);
            types[location.data[0]] = spell(module, spvb_operands(module, pointer).data[1]);
        }
    }
    spvb_module_destroy(module);
    for (size_t i = 0; i < MOST_LOCATIONS; i++) {
        text = types[i] ? format_text("%s%zu: %s\n", text, i, types[i]) : text;
    }
    return text;
}

/* Vulkan asks for one type on both sides, though lavapipe needs only the locations. */
static void both_stages_declare_the_same_variables(void **state)
{
    spvb_words vertex = compile(*state, "-T vs_6_5 -E vertex");
    spvb_words pixel = compile(*state, "-T ps_6_5 -E pixel -fspv-preserve-interface");
    const char *outputs = interface_of(vertex, SpvStorageClassOutput);

    assert_string_not_equal(outputs, "");
    assert_string_equal(outputs, interface_of(pixel, SpvStorageClassInput));
}

static void a_geometry_shader_appends_strips(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{1, 2, 0, 7}, {1, 3, 1, 8}, {1, 2, 0, 7}, {1, 3, 1, 8}};
    spvb_words library = compile("geometry.hlsl", *state);
    gpu_drawing drawing = one_triangle(library);

    drawing.geometry = (gpu_shader){library, "geometry"};
    assert_draws(drawing, expected);
}

static void patch_constants_see_every_control_point(void **state)
{
    const float expected[PIXEL_COUNT][4] = {
        {0.25F, 45, 6, 60}, {0.75F, 45, 6, 60}, {0.25F, 45, 6, 60}, {0.75F, 45, 6, 60}};
    spvb_words library = compile("tessellation.hlsl", *state);
    gpu_drawing drawing = one_triangle(library);

    drawing.control = (gpu_shader){library, "hull"};
    drawing.evaluation = (gpu_shader){library, "domain"};
    assert_draws(drawing, expected);
}

static void meshes_get_their_payload(void **state)
{
    const float expected[PIXEL_COUNT][4] = {{0.25F, 0.75F, 10, 20},
                                            {0.75F, 0.75F, 11, 21},
                                            {0.25F, 0.25F, 10, 20},
                                            {0.75F, 0.25F, 11, 21}};
    spvb_words library = compile("mesh.hlsl", *state);
    gpu_drawing drawing = {.task = {library, "amplification"},
                           .mesh = {library, "mesh"},
                           .fragment = {library, "pixel"}};

    assert_draws(drawing, expected);
    /* Compiled alone, the groupshared variable is the payload itself. */
    drawing.task.words = compile("mesh.hlsl", "-T as_6_5 -E amplification");
    assert_draws(drawing, expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_type_reaches_the_pixel_shader, ""),
        cmocka_unit_test_prestate(every_type_reaches_the_pixel_shader, "-fvk-stage-io-order=alpha"),
        cmocka_unit_test_prestate(distances_clip_and_flags_adjust_the_position, ""),
        cmocka_unit_test_prestate(inputs_are_evaluated_at_an_offset, ""),
        cmocka_unit_test_prestate(arrays_of_structs_reach_the_pixel_shader, ""),
        cmocka_unit_test_prestate(arrays_of_structs_reach_the_pixel_shader, "-O3"),
        cmocka_unit_test_prestate(both_stages_declare_the_same_variables, "struct_varyings.hlsl"),
        cmocka_unit_test_prestate(both_stages_declare_the_same_variables, "varyings.hlsl"),
        cmocka_unit_test_prestate(a_geometry_shader_appends_strips, ""),
        cmocka_unit_test_prestate(patch_constants_see_every_control_point, ""),
        cmocka_unit_test_prestate(patch_constants_see_every_control_point, "-pack-optimized"),
        cmocka_unit_test_prestate(patch_constants_see_every_control_point, "-O3"),
        cmocka_unit_test_prestate(meshes_get_their_payload, ""),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
