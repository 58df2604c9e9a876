/* What would make an invalid module, though each operand looks right by itself. */
#include "harness/fixture.h"

static spvb_place variable_of(SpvStorageClass storage, spvb_id type)
{
    return spvb_variable(m, NULL, storage, type, SPVB_NO_ID);
}

static spvb_id pass_pointer_to(spvb_place place)
{
    spvb_id pointer = spvb_address(m, place);
    spvb_id type = spvb_type_of(m, pointer);
    spvb_id function = spvb_function(m, "callee", spvb_type_void(m), &type, 1);

    spvb_function_begin(m, function);
    spvb_function_end(m);
    return spvb_call(m, function, &pointer, 1);
}

static void assert_misuse(spvb_status status, const char *pattern)
{
    assert_error(status, pattern);
    begin_compute();
}

static spvb_id local_pointer(void)
{
    return spvb_address(m, variable_of(SpvStorageClassFunction, u32));
}

static void any_pointer_may_be_an_argument(void **state)
{
    (void)state;
    begin_compute();
    pass_pointer_to(variable_of(SpvStorageClassFunction, u32));
    pass_pointer_to(variable_of(SpvStorageClassWorkgroup, u32));
    pass_pointer_to(storage_of(u32, 0));
    pass_pointer_to(spvb_field(m, variable_of(SpvStorageClassWorkgroup, array(u32, 2)), 1));
    pass_pointer_to(spvb_field(m, variable_of(SpvStorageClassFunction, array(u32, 2)), 1));
    pass_pointer_to(spvb_builtin(m, SpvBuiltInLocalInvocationIndex));
    assert_line_count(disassemble(finish_entry()), "VariablePointers", 0);
}

static void pointers_to_locals_may_be_chosen_and_kept(void **state)
{
    (void)state;
    begin_compute();
    spvb_id chosen = spvb_select(m, spvb_undefined(m, boolean), local_pointer(), local_pointer());
    spvb_place alias = spvb_local(m, "alias", spvb_type_of(m, chosen));
    spvb_store(m, alias, chosen);
    spvb_if(m, spvb_undefined(m, boolean));
    spvb_store(m, alias, local_pointer());
    spvb_end_if(m);
    spvb_load(m, spvb_dereference(m, spvb_load(m, alias)));
    assert_line_count(disassemble(finish_entry()), "VariablePointers|Op(Phi|Select) %_ptr", 0);
}

static void some_types_have_no_values(void **state)
{
    (void)state;
    begin_compute();
    spvb_non_uniform(m, pass_pointer_to(variable_of(SpvStorageClassFunction, u32)));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_non_uniform: `value` is OpTypeVoid");
    spvb_temporary(m, pass_pointer_to(variable_of(SpvStorageClassFunction, u32)));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_temporary: `value` is OpTypeVoid");
    spvb_function(m, NULL, spvb_op_type_function(m, u32, NULL, 0), NULL, 0);
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_function: `result_type` is OpTypeFunction");
    spvb_function(m, NULL, u32, (spvb_id[]){u32, spvb_type_runtime_array(m, u32)}, 2);
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_function: `parameter_types\\[1]` .* runtime array");
    spvb_undefined(m, BLOCK(SPVB_LAYOUT_STD430, of(spvb_type_runtime_array(m, u32))));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_undefined: `type` .* without a runtime array");
    variable_of(SpvStorageClassPushConstant,
                BLOCK(SPVB_LAYOUT_STD430, of(spvb_type_runtime_array(m, u32))));
    assert_error(SPVB_ERROR_TYPE, "^spvb_variable: `type` .* without a runtime array");
}

static void an_image_s_channels_suit_its_format(void **state)
{
    (void)state;
    spvb_type_image(m, spvb_type_uint(m, 8), SpvDim2D, 0, SpvImageFormatUnknown);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_image: `scalar` is uint8");
    spvb_type_image(m, u32, SpvDim2D, SPVB_IMAGE_STORAGE, SpvImageFormatR8Snorm);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_image: `format`, R8Snorm, is not read as uint32");
    spvb_type_image(m, u32, SpvDim2D, SPVB_IMAGE_STORAGE, SpvImageFormatR64ui);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_image: `format`, R64ui, is not read as uint32");
    spvb_type_image(m, f32, SpvDimSubpassData, 0, SpvImageFormatRgba8);
    assert_error(SPVB_ERROR_USAGE, "^spvb_type_image: a subpass input has no `format`");
}

static void a_type_cannot_be_edited_to_hold_itself(void **state)
{
    (void)state;
    spvb_id inner = array(u32, 2);
    spvb_id outer = STRUCT(of(f32), of(inner));

    spvb_set_operand(m, spvb_definition(m, inner), 0, STRUCT(of(array(f32, 3))));
    assert_int_equal(spvb_error(m), SPVB_OK);
    spvb_set_operand(m, spvb_definition(m, inner), 0, outer);
    spvb_size_of(m, outer, SPVB_LAYOUT_STD430);
    assert_error(SPVB_ERROR_TYPE, "^spvb_set_operand: `word` makes OpTypeArray .* contain itself");
}

static void no_code_follows_a_global_variable(void **state)
{
    (void)state;
    spvb_id global = spvb_address(m, variable_of(SpvStorageClassPrivate, u32));

    spvb_cursor_after(m, spvb_definition(m, global));
    assert_error(SPVB_ERROR_USAGE, "^spvb_cursor_after: the cursor would not be in a function");
}

static void an_entry_point_reaches_only_what_its_stage_has(void **state)
{
    (void)state;
    spvb_id entry = begin_compute();
    spvb_id functions[] = {spvb_function(m, NULL, spvb_type_void(m), NULL, 0),
                           spvb_function(m, NULL, spvb_type_void(m), NULL, 0)};

    spvb_call(m, functions[0], NULL, 0);
    spvb_function_end(m);
    spvb_function_begin(m, functions[0]);
    spvb_call(m, functions[1], NULL, 0);
    spvb_function_end(m);
    spvb_function_begin(m, functions[1]);
    spvb_discard(m);
    spvb_function_end(m);
    spvb_postprocess(m);
    assert_error(SPVB_ERROR_USAGE, format_text("%%%u \"main\" .* reaches spvb_discard", entry));

    spvb_entry_begin(m, SpvExecutionModelVertex, "main");
    spvb_id type =
        spvb_type_sampled_image(m, spvb_type_image(m, f32, SpvDim1D, 0, SpvImageFormatUnknown));
    spvb_image(m, SPVB_IMAGE_SAMPLE, spvb_undefined(m, type), spvb_undefined(m, f32), NULL);
    spvb_function_end(m);
    spvb_postprocess(m);
    assert_error(SPVB_ERROR_USAGE, "reaches spvb_image .* no derivatives");

    entry = begin_compute();
    spvb_function_end(m);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "other");
    spvb_call(m, entry, NULL, 0);
    spvb_function_end(m);
    spvb_postprocess(m);
    assert_error(SPVB_ERROR_USAGE, "\"main\" is an entry point, and spvb_call cannot call it");
}

static void samplers_may_be_merged_in_a_local(void **state)
{
    (void)state;
    begin_compute();
    spvb_id type = spvb_type_sampler(m);
    spvb_place held = spvb_local(m, "held", type);

    spvb_store(m, held, spvb_load(m, spvb_resource(m, SpvStorageClassUniformConstant, type, 0, 0)));
    spvb_loop(m);
    spvb_while(m, spvb_undefined(m, boolean));
    spvb_op_copy_object(m, type, spvb_load(m, held));
    spvb_store(m, held, spvb_load(m, spvb_resource(m, SpvStorageClassUniformConstant, type, 0, 1)));
    spvb_end_loop(m);
    assert_line_count(disassemble(finish_entry()), "OpPhi %uint ", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_pointer_may_be_an_argument),
        FIXTURE_TEST(samplers_may_be_merged_in_a_local),
        FIXTURE_TEST(pointers_to_locals_may_be_chosen_and_kept),
        FIXTURE_TEST(some_types_have_no_values),
        FIXTURE_TEST(an_image_s_channels_suit_its_format),
        FIXTURE_TEST(a_type_cannot_be_edited_to_hold_itself),
        FIXTURE_TEST(no_code_follows_a_global_variable),
        FIXTURE_TEST(an_entry_point_reaches_only_what_its_stage_has),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
