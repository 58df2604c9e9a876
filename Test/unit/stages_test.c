/* Entry points, resources, inputs, outputs and built-ins. */
#include "builder/core/grammar.h"
#include "harness/fixture.h"

static void entry_points_get_the_modes_that_they_lack(void **state)
{
    (void)state;
    start_module("vulkan1.3");
    spvb_entry_begin(m, SpvExecutionModelFragment, "main");
    spvb_function_end(m);
    begin_compute();
    spvb_function_end(m);
    spvb_id sized = spvb_entry_begin(m, SpvExecutionModelGLCompute, "sized");
    spvb_local_size(m, sized, 2, 2, 2);
    spvb_local_size(m, sized, 8, 4, 2);
    spvb_function_end(m);
    spvb_id special = spvb_entry_begin(m, SpvExecutionModelGLCompute, "special");
    spvb_id width = spvb_spec_constant(m, 0, word(64));
    spvb_emit(m, SpvOpExecutionModeId, SPVB_NO_ID, SPVB_NO_ID,
              (uint32_t[]){special, SpvExecutionModeLocalSizeId, width, word(1), word(1)}, 5);

    const char *text = disassemble(finish_entry());
    assert_line_count(text, "^OpExecutionMode", 4);
    assert_has_line(text, "%main OriginUpperLeft$");
    assert_has_line(text, "%main_0 LocalSize 1 1 1$");
    assert_has_line(text, "%sized LocalSize 8 4 2$");
}

static void a_fragment_shader_gets_what_vulkan_requires(void **state)
{
    (void)state;
    spvb_entry_begin(m, SpvExecutionModelVertex, "main");
    spvb_load(m, spvb_input(m, u32, 0));
    spvb_function_end(m);
    spvb_entry_begin(m, SpvExecutionModelFragment, "main");
    spvb_load(m, spvb_input(m, STRUCT(of(f32), of(i32)), 0));
    spvb_load(m, spvb_input(m, spvb_type_float(m, 64), 2));
    spvb_store(m, spvb_output(m, u32, 0), word(1));
    spvb_store(m, spvb_builtin(m, SpvBuiltInFragDepth), spvb_load(m, spvb_input(m, f32, 3)));
    assert_int_equal(
        spvb_address(m, spvb_builtin(m, SpvBuiltInFragDepth)),
        spvb_address(m, spvb_builtin_as(m, SpvBuiltInFragDepth, SpvStorageClassOutput, f32)));

    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpDecorate .* Flat$", 2);
    assert_line_count(text, "%main_0 DepthReplacing$", 1);
}

static void the_open_entry_point_is_meant(void **state)
{
    (void)state;
    spvb_entry_begin(m, SpvExecutionModelFragment, "outer");
    spvb_entry_begin(m, SpvExecutionModelVertex, "inner");
    spvb_function_end(m);
    spvb_function_begin(m, spvb_function(m, NULL, spvb_type_void(m), NULL, 0));
    spvb_place coordinate = spvb_builtin(m, SpvBuiltInFragCoord);
    spvb_function_end(m);
    spvb_load(m, coordinate);
    assert_has_line(disassemble(finish_entry()), "Fragment %outer \"outer\" %gl_FragCoord$");
}

static void add_mode(spvb_id entry, SpvExecutionMode mode, size_t parameter_count)
{
    spvb_emit(m, SpvOpExecutionMode, SPVB_NO_ID, SPVB_NO_ID, (uint32_t[]){entry, mode, 1},
              2 + parameter_count);
}

static void begin_stage(SpvExecutionModel model)
{
    spvb_id entry = spvb_entry_begin(m, model, "main");

    if (model == SpvExecutionModelGeometry) {
        add_mode(entry, SpvExecutionModeInputPoints, 0);
    }
    if (model == SpvExecutionModelGeometry || model == SpvExecutionModelMeshEXT) {
        add_mode(entry, SpvExecutionModeOutputPoints, 0);
        add_mode(entry, SpvExecutionModeOutputVertices, 1);
    }
    if (model == SpvExecutionModelMeshEXT) {
        add_mode(entry, SpvExecutionModeOutputPrimitivesEXT, 1);
    }
}

static void use(spvb_place place)
{
    spvb_id pointer = spvb_type_of(m, spvb_address(m, place));

    if (spvb_operands(m, spvb_definition(m, pointer)).data[0] == SpvStorageClassOutput) {
        spvb_store(m, place, spvb_constant_null(m, spvb_place_type(m, place)));
    } else {
        spvb_load(m, place);
    }
}

/* The validator knows the type and the direction of each. */
static void every_usual_builtin_is_valid(void **state)
{
    static const SpvExecutionModel models[] = {
        SpvExecutionModelVertex,          SpvExecutionModelTessellationControl,
        SpvExecutionModelGeometry,        SpvExecutionModelTessellationEvaluation,
        SpvExecutionModelFragment,        SpvExecutionModelGLCompute,
        SpvExecutionModelTaskEXT,         SpvExecutionModelMeshEXT,
        SpvExecutionModelMissKHR,         SpvExecutionModelRayGenerationKHR,
        SpvExecutionModelIntersectionKHR, SpvExecutionModelAnyHitKHR,
        SpvExecutionModelClosestHitKHR,   SpvExecutionModelCallableKHR};
    size_t count = 0;

    (void)state;
    for (size_t model = 0; model < SPVB_COUNT_OF(models); model++) {
        for (uint32_t builtin = 0; builtin <= UINT16_MAX; builtin++) {
            if (!spvb_grammar_find(SPVB_KIND_BUILT_IN, builtin)) {
                continue;
            }
            start_module(builtin % 2 ? "vulkan1.3" : "vulkan1.1spv1.4");
            begin_stage(models[model]);
            spvb_place place = spvb_builtin(m, builtin);
            if (!place.handle) {
                assert_error(SPVB_ERROR_USAGE, "has no usual type|WorkgroupSize, needs spvb_local");
                continue;
            }
            use(place);
            if (models[model] == SpvExecutionModelTaskEXT) {
                spvb_op_emit_mesh_tasks_ext(m, word(1), word(1), word(1), SPVB_NO_ID);
            }
            finish_entry();
            count++;
        }
    }
    assert_uint_in_range(count, 200, 400);
}

static void chosen_builtins(void **state)
{
    (void)state;
    begin_stage(SpvExecutionModelGeometry);
    use(spvb_builtin_as(m, SpvBuiltInPosition, SpvStorageClassInput, array(vector(f32, 4), 1)));
    use(spvb_builtin_as(m, SpvBuiltInClipDistance, SpvStorageClassOutput, array(f32, 2)));
    use(spvb_builtin(m, SpvBuiltInPosition));
    use(spvb_builtin(m, SpvBuiltInPointSize));

    const char *text = disassemble(finish_entry());
    assert_line_count(text, "BuiltIn Position$", 2);
    assert_line_count(text, "OpCapability (ClipDistance|GeometryPointSize)$", 2);
}

static const char *storage_buffer_in(SpvStorageClass storage)
{
    spvb_id block = BLOCK(SPVB_LAYOUT_STD430, of(spvb_type_runtime_array(m, u32)));

    if (storage == SpvStorageClassUniform) {
        spvb_decorate(m, block, SpvDecorationBufferBlock, 0);
    }
    spvb_place words = spvb_field(m, spvb_resource(m, storage, block, 1, 2), 0);
    begin_compute();
    spvb_atomic(m, SPVB_ATOMIC_ADD, spvb_field(m, words, 0), spvb_array_length(m, words));
    return disassemble(finish_entry());
}

static void both_forms_of_storage_buffer(void **state)
{
    (void)state;
    start_module("vulkan1.0");
    const char *text = storage_buffer_in(SpvStorageClassStorageBuffer);
    assert_line_count(text, "SPV_KHR_storage_buffer_storage_class", 1);
    assert_line_count(text, " (DescriptorSet 1|Binding 2|Block)$", 3);
    text = storage_buffer_in(SpvStorageClassUniform);
    assert_line_count(text, "OpExtension| Block$", 0);
}

static void misuse_of_entry_points(void **state)
{
    (void)state;
    spvb_entry_begin(m, SpvExecutionModelVertex, NULL);
    assert_error(SPVB_ERROR_USAGE, "^spvb_entry_begin: `name` is NULL");
    spvb_entry_begin(m, (SpvExecutionModel)99, "main");
    assert_error(SPVB_ERROR_USAGE, "^spvb_entry_begin: `model`, 99");
    begin_compute();
    begin_compute();
    assert_error(SPVB_ERROR_USAGE, "^spvb_entry_begin: `name`, \"main\", is taken");
    spvb_local_size(m, begin_compute(), 1, 0, 1);
    assert_error(SPVB_ERROR_USAGE, "^spvb_local_size: .* at least 1");
    spvb_local_size(m, spvb_entry_begin(m, SpvExecutionModelVertex, "main"), 1, 1, 1);
    assert_error(SPVB_ERROR_USAGE, "^spvb_local_size: `entry` is of a stage without workgroups");
    spvb_local_size(m, f32, 1, 1, 1);
    assert_error(SPVB_ERROR_USAGE, "^spvb_local_size: `entry`, %[0-9]+, is not");
}

static void misuse_of_variables(void **state)
{
    (void)state;
    spvb_input(m, f32, 0);
    assert_error(SPVB_ERROR_USAGE, "^spvb_input: no entry point");
    begin_compute();
    spvb_output(m, f32, 0);
    assert_error(SPVB_ERROR_USAGE, "^spvb_output: .* only built-in");
    begin_compute();
    spvb_builtin(m, SpvBuiltInFragCoord);
    assert_error(SPVB_ERROR_USAGE, "^spvb_builtin: `builtin`, FragCoord, .* GLCompute shader");
    begin_stage(SpvExecutionModelVertex);
    spvb_output(m, vector(boolean, 2), 0);
    assert_error(SPVB_ERROR_TYPE, "^spvb_output: `type` is boolx2");
    spvb_resource(m, SpvStorageClassUniform, STRUCT(of(f32)), 0, 0);
    assert_error(SPVB_ERROR_TYPE, "^spvb_resource: `type` .* must be a block");
    spvb_resource(m, SpvStorageClassUniformConstant, f32, 0, 0);
    assert_error(SPVB_ERROR_TYPE, "^spvb_resource: `type` is float32, but must be an image");
    spvb_resource(m, SpvStorageClassPrivate, f32, 0, 0);
    assert_error(SPVB_ERROR_USAGE, "^spvb_resource: `storage` must be");
    spvb_resource(m, SpvStorageClassUniform,
                  BLOCK(SPVB_LAYOUT_STD140, of(spvb_type_runtime_array(m, f32))), 0, 0);
    assert_error(SPVB_ERROR_TYPE, "^spvb_resource: `type` has a runtime array");
    spvb_resource(m, SpvStorageClassUniformConstant, array(array(spvb_type_sampler(m), 2), 2), 0,
                  0);
    assert_error(SPVB_ERROR_TYPE, "^spvb_resource: `type` is an array of arrays");
}

static void locations_may_not_overlap(void **state)
{
    (void)state;
    spvb_id types[3];

    for (size_t i = 0; i < SPVB_COUNT_OF(types); i++) {
        types[0] = matrix(f32, 4, 2);
        types[1] = array(vector(spvb_type_float(m, 64), 3), 2);
        types[2] = STRUCT(of(array(f32, 3)), of(u32));
        begin_stage(SpvExecutionModelVertex);
        spvb_output(m, f32, 5);
        spvb_output(m, f32, 4);
        spvb_output(m, types[i], 1);
        spvb_function_end(m);
        spvb_postprocess(m);
        assert_error(SPVB_ERROR_USAGE, "^spvb_output: `location`, 4, is taken by .* starts at 1");
    }
}

static void locations_may_be_set_apart(void **state)
{
    (void)state;
    begin_stage(SpvExecutionModelGeometry);
    spvb_load(m, spvb_input(m, array(f32, 3), 0));
    spvb_load(m, spvb_input(m, array(f32, 3), 1));
    spvb_load(m, spvb_output(m, f32, 0));
    spvb_function_end(m);

    begin_stage(SpvExecutionModelFragment);
    spvb_place places[] = {spvb_input(m, f32, 0), spvb_input(m, f32, 0), spvb_output(m, f32, 0),
                           spvb_output(m, f32, 0)};
    spvb_decorate(m, spvb_address(m, places[1]), SpvDecorationComponent, 1);
    spvb_decorate(m, spvb_address(m, places[3]), SpvDecorationIndex, 1);
    for (size_t i = 0; i < SPVB_COUNT_OF(places); i++) {
        spvb_load(m, places[i]);
    }
    assert_line_count(disassemble(finish_entry()), " Location 0$", 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(entry_points_get_the_modes_that_they_lack),
        FIXTURE_TEST(a_fragment_shader_gets_what_vulkan_requires),
        FIXTURE_TEST(the_open_entry_point_is_meant),
        FIXTURE_TEST(every_usual_builtin_is_valid),
        FIXTURE_TEST(chosen_builtins),
        FIXTURE_TEST(both_forms_of_storage_buffer),
        FIXTURE_TEST(misuse_of_entry_points),
        FIXTURE_TEST(misuse_of_variables),
        FIXTURE_TEST(locations_may_not_overlap),
        FIXTURE_TEST(locations_may_be_set_apart),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
