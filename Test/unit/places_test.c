/* The code that places turn into, and their misuse. */
#include "harness/fixture.h"

static spvb_id unknown_index(void)
{
    return spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex));
}

static spvb_place variable_of(spvb_id type)
{
    return spvb_variable(m, NULL, SpvStorageClassFunction, type, SPVB_NO_ID);
}

static void an_access_takes_one_chain(void **state)
{
    spvb_place outer = storage_of(array(STRUCT(of(f32), of(matrix(f32, 2, 2))), 4), 0);

    (void)state;
    begin_compute();
    spvb_place inner = spvb_field(m, spvb_index(m, outer, unknown_index()), 1);
    spvb_field(m, inner, 0);
    spvb_load(m, spvb_swizzle(m, spvb_field(m, inner, 1), "y"));
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpAccessChain", 1);
    assert_has_line(text, "OpAccessChain .* %uint_0 %[0-9]+ %uint_1 %uint_1 %uint_1$");
}

static void a_swizzle_writes_no_other_lane_of_shared_memory(void **state)
{
    spvb_id zeros = spvb_constant_null(m, vector(f32, 2));

    (void)state;
    begin_compute();
    spvb_store(m, spvb_swizzle(m, storage_of(vector(f32, 4), 0), "wy"), zeros);
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpStore .* %float_0$", 2);
    assert_line_count(text, "OpLoad", 0);
}

static void a_local_needs_no_memory(void **state)
{
    spvb_id type = STRUCT(of(array(vector(u32, 4), 2)));

    (void)state;
    begin_compute();
    spvb_place lanes = spvb_field(m, spvb_field(m, spvb_local(m, NULL, type), 0), 1);
    spvb_store(m, spvb_index(m, lanes, unknown_index()), word(1));
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpVariable .* Function", 0);
    assert_line_count(text, "OpComposite(Extract|Insert) .* 0 1$", 2);
}

static void a_constant_table_is_stored_once(void **state)
{
    spvb_id table = spvb_construct(m, array(u32, 2), (spvb_id[]){word(4), word(5)}, 2);

    (void)state;
    begin_compute();
    spvb_load(m, spvb_index(m, spvb_temporary(m, table), unknown_index()));
    spvb_load(m, spvb_index(m, spvb_temporary(m, table), unknown_index()));
    assert_int_equal(spvb_load(m, spvb_field(m, spvb_temporary(m, table), 1)), word(5));
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpVariable .* Private %[0-9]+$", 1);
    assert_line_count(text, "OpStore", 0);
}

static spvb_words round_trip(spvb_id type)
{
    spvb_place stored = storage_of(type, 0);

    begin_compute();
    spvb_store(m, stored, spvb_load(m, stored));
    return finish_entry();
}

static void conversions_use_copy_logical(void **state)
{
    (void)state;
    start_module("vulkan1.2");
    const char *text = disassemble(round_trip(STRUCT(of(array(f32, 1000)), of(u32))));
    assert_line_count(text, "OpCopyLogical", 2);
    assert_line_count(text, "OpComposite|OpFunctionCall", 0);
}

static spvb_id doubling(spvb_id type, int count)
{
    for (int i = 0; i < count; i++) {
        type = STRUCT(of(type), of(type));
    }
    return type;
}

static void conversions_do_not_grow_with_size(void **state)
{
    static const char *const targets[] = {"vulkan1.0", "vulkan1.1spv1.4", "vulkan1.3"};

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(targets); i++) {
        start_module(targets[i]);
        assert_uint_in_range(round_trip(array(boolean, 100000)).count, 1, 600);
        assert_uint_in_range(round_trip(doubling(boolean, 12)).count, 1, 3000);
        spvb_id length = spvb_spec_constant(m, 0, spvb_constant_int(m, i32, 2));
        assert_uint_in_range(round_trip(spvb_type_spec_array(m, boolean, length)).count, 1, 600);
    }
}

/* The validator's own time doubles with each level, so this one is not validated. */
static void doubling_types_take_linear_time(void **state)
{
    spvb_place stored = storage_of(
        STRUCT(of(doubling(boolean, 29)), of(doubling(spvb_type_struct(m, NULL, NULL, 0), 200))),
        0);
    spvb_words words;

    (void)state;
    begin_compute();
    spvb_store(m, stored, spvb_load(m, stored));
    spvb_function_end(m);
    assert_int_equal(spvb_finish(m, &words), SPVB_OK);
    assert_uint_in_range(words.count, 1, 40000);
}

static void non_uniform_reaches_the_access(void **state)
{
    spvb_id image = spvb_type_image(m, u32, SpvDimBuffer, SPVB_IMAGE_STORAGE, SpvImageFormatR32ui);
    spvb_id block = BLOCK(SPVB_LAYOUT_STD140, of(u32));
    spvb_place images = spvb_resource(m, SpvStorageClassUniformConstant, array(image, 4), 0, 0);
    spvb_place buffers = spvb_resource(m, SpvStorageClassUniform, array(block, 4), 0, 1);

    (void)state;
    begin_compute();
    spvb_id index = spvb_non_uniform(m, unknown_index());
    spvb_place texel = spvb_texel(m, spvb_index(m, images, index), word(0), SPVB_NO_ID);
    spvb_atomic(m, SPVB_ATOMIC_OR, texel, word(1));
    spvb_load(m, spvb_field(m, spvb_index(m, buffers, unknown_index()), 0));

    /* The index, the image's pointer and the texel's. */
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpDecorate .* NonUniform", 3);
    assert_line_count(text, "OpCapability .*Indexing", 2);
    assert_has_line(text, "OpCapability StorageTexelBufferArrayNonUniformIndexing");
    assert_has_line(text, "OpCapability UniformBufferArrayDynamicIndexing");
}

static void a_struct_can_point_at_its_kind(void **state)
{
    const SpvStorageClass physical = SpvStorageClassPhysicalStorageBuffer;
    spvb_id link = spvb_reserve_id(m);

    (void)state;
    spvb_op_type_forward_pointer(m, link, physical);
    spvb_id node = BLOCK(SPVB_LAYOUT_STD430, of(u32), of(link));
    spvb_emit(m, SpvOpTypePointer, SPVB_NO_ID, link, (uint32_t[]){physical, node}, 2);
    assert_int_equal(spvb_type_pointer(m, physical, node), link);

    begin_compute();
    spvb_place first = spvb_dereference(m, spvb_load(m, storage_of(link, 0)));
    spvb_place second = spvb_dereference(m, spvb_load(m, spvb_field(m, first, 1)));
    spvb_store(m, spvb_field(m, second, 0), word(1));
    const char *text = disassemble(finish_entry());
    assert_line_count(text, "OpLoad .* Aligned 8$", 1);
    assert_line_count(text, "OpStore .* Aligned 4$", 1);
}

static spvb_instruction *first_with(SpvOp opcode)
{
    spvb_instruction *each = spvb_first(m);

    while (each && spvb_opcode(each) != opcode) {
        each = spvb_next(m, each);
    }
    return each;
}

static void a_loaded_module_has_places(void **state)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    (void)state;
    start_module("vulkan1.3");
    storage_of(STRUCT(of(array(u32, 3)), of(f32)), 0);
    begin_compute();
    spvb_words words = finish_entry();

    options.target_env = "vulkan1.3";
    adopt_module(spvb_module_load(words.data, words.count * sizeof *words.data, &options));
    spvb_place buffer = spvb_dereference(m, spvb_result(first_with(SpvOpVariable)));
    spvb_place stored = spvb_field(m, buffer, 0);
    spvb_cursor_before(m, first_with(SpvOpReturn));
    spvb_place copy = variable_of(spvb_place_type(m, stored));
    spvb_store(m, copy, spvb_load(m, stored));
    spvb_store(m, spvb_index(m, spvb_field(m, copy, 0), unknown_index()), word(1));
    spvb_store(m, stored, spvb_load(m, copy));

    assert_int_equal(spvb_finish(m, &words), SPVB_OK);
    assert_valid(words, "vulkan1.3");
    assert_line_count(disassemble(words), "OpCopyLogical", 2);
}

static void assert_read_only(spvb_place place, const char *reason)
{
    spvb_store(m, place, word(0));
    assert_error(SPVB_ERROR_USAGE,
                 format_text("^spvb_store: `place` cannot be written: %s", reason));
    begin_compute();
}

static spvb_place member_with(SpvStorageClass storage, uint32_t flags)
{
    spvb_id block = BLOCK(SPVB_LAYOUT_STD140, {.type = array(u32, 2), .flags = flags});
    spvb_place variable = spvb_variable(m, NULL, storage, block, SPVB_NO_ID);

    return spvb_field(m, spvb_field(m, variable, 0), 1);
}

static void some_places_cannot_be_written(void **state)
{
    (void)state;
    begin_compute();
    assert_read_only(spvb_builtin(m, SpvBuiltInLocalInvocationIndex), "its storage class");
    assert_read_only(member_with(SpvStorageClassPushConstant, 0), "its storage class");
    assert_read_only(member_with(SpvStorageClassUniform, 0), "it is in a uniform buffer");
    assert_read_only(member_with(SpvStorageClassStorageBuffer, SPVB_MEMBER_READ_ONLY),
                     "it is declared read-only");
    assert_read_only(spvb_temporary(m, word(1)), "it is a temporary");
    spvb_load(m, member_with(SpvStorageClassStorageBuffer, SPVB_MEMBER_WRITE_ONLY));
    assert_error(SPVB_ERROR_USAGE, "^spvb_load: `place` cannot be read");
}

static void assert_misuse(spvb_status status, const char *pattern)
{
    assert_error(status, pattern);
    begin_compute();
}

static void misuse_of_steps(void **state)
{
    (void)state;
    begin_compute();
    spvb_load(m, (spvb_place){0});
    assert_misuse(SPVB_ERROR_UNDEFINED, "^spvb_load: `place` is no place");
    spvb_field(m, variable_of(f32), 0);
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_field: `place` is float32, but must be a vector");
    spvb_index(m, variable_of(array(f32, 2)), word(2));
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_index: `index` is 2, but .* has 2 parts");
    spvb_index(m, variable_of(array(f32, 2)), spvb_constant_int(m, i32, -1));
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_index: `index` is -1");
    spvb_index(m, variable_of(array(f32, 2)), spvb_constant_float(m, f32, 0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_index: `index` is float32, but must be an integer");
    spvb_index(m, variable_of(STRUCT(of(f32))), unknown_index());
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_index: `place` is OpTypeStruct");
    spvb_swizzle(m, variable_of(vector(f32, 2)), "xz");
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_swizzle: `lanes` has 'z', but float32x2");
    spvb_swizzle(m, variable_of(vector(f32, 2)), "xg");
    assert_misuse(SPVB_ERROR_USAGE, "\"xg\", is not a swizzle");
    spvb_swizzle(m, variable_of(vector(f32, 2)), "");
    assert_misuse(SPVB_ERROR_USAGE, "\"\", is not a swizzle");
    spvb_swizzle(m, variable_of(vector(f32, 2)), NULL);
    assert_misuse(SPVB_ERROR_USAGE, "`lanes` is NULL");
    spvb_texel(m, variable_of(f32), word(0), SPVB_NO_ID);
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_texel: `image` is float32");
    spvb_dereference_aligned(
        m, spvb_address(m, spvb_variable(m, NULL, SpvStorageClassPrivate, u32, SPVB_NO_ID)), 12);
    assert_misuse(SPVB_ERROR_USAGE, "`alignment`, 12, is not a power of two");
    spvb_dereference(m, word(0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_dereference: `pointer` is uint32");
}

static void misuse_of_accesses(void **state)
{
    (void)state;
    begin_compute();
    spvb_store(m, variable_of(f32), word(0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_store: `value` is uint32, but must be float32");
    spvb_store(m, storage_of(boolean, 0), word(0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_store: `value` is uint32, but must be bool");
    spvb_store(m, spvb_swizzle(m, variable_of(f32), "xx"), spvb_constant_null(m, vector(f32, 2)));
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_store: `place` has lane 0 twice");
    spvb_load(m, storage_of(spvb_type_runtime_array(m, f32), 0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_load: `place` is OpTypeRuntimeArray");
    spvb_address(m, spvb_local(m, NULL, f32));
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_address: `place` has no address");
    spvb_array_length(m, storage_of(array(f32, 2), 0));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_array_length: `array` is OpTypeArray");
    spvb_atomic(m, SPVB_ATOMIC_ADD, variable_of(u32), word(1));
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_atomic: `place` must be in a buffer");
    spvb_atomic(m, SPVB_ATOMIC_XOR, storage_of(f32, 0), word(1));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_atomic: `place` is float32, but must be an integer");
    spvb_atomic_compare_exchange(m, storage_of(i32, 0), word(1), word(1));
    assert_misuse(SPVB_ERROR_TYPE, "^spvb_atomic_compare_exchange: `expected` is uint32");
}

static void misuse_of_variables(void **state)
{
    (void)state;
    variable_of(f32);
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_variable: no function is open");
    spvb_variable(m, NULL, SpvStorageClassPrivate, u32, unknown_index());
    assert_misuse(SPVB_ERROR_USAGE, "`initializer` of a global is not a constant");
    spvb_variable(m, NULL, SpvStorageClassWorkgroup, u32, word(1));
    assert_misuse(SPVB_ERROR_USAGE, "`initializer` of a Workgroup variable");
    spvb_variable(m, NULL, SpvStorageClassPushConstant, STRUCT(of(u32)), SPVB_NO_ID);
    assert_misuse(SPVB_ERROR_TYPE, "`type` is OpTypeStruct .* must be a block");

    spvb_place outer = variable_of(f32);
    spvb_function_begin(m, spvb_function(m, NULL, f32, NULL, 0));
    spvb_load(m, outer);
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_load: `place` belongs to another function");

    spvb_if(m, spvb_equal(m, unknown_index(), word(0)));
    spvb_place element = spvb_index(m, variable_of(array(f32, 2)), unknown_index());
    spvb_end_if(m);
    spvb_load(m, element);
    assert_misuse(SPVB_ERROR_USAGE, "^spvb_load: `place`, OpLoad .* has ended");
}

static void a_member_restricts_access_to_the_whole(void **state)
{
    (void)state;
    begin_compute();
    spvb_id pair = STRUCT(of(u32), {.type = u32, .flags = SPVB_MEMBER_READ_ONLY});
    spvb_place pairs = storage_of(array(pair, 2), 0);
    spvb_store(m, spvb_field(m, spvb_field(m, pairs, 0), 0), word(1));
    spvb_id value = spvb_load(m, pairs);
    spvb_store(m, spvb_variable(m, NULL, SpvStorageClassFunction, array(pair, 2), 0), value);
    assert_int_equal(spvb_error(m), SPVB_OK);
    spvb_store(m, pairs, value);
    assert_error(SPVB_ERROR_USAGE, "^spvb_store: `place` cannot be written: .* read-only");

    begin_compute();
    spvb_load(m, storage_of(STRUCT(of(u32), {.type = u32, .flags = SPVB_MEMBER_WRITE_ONLY}), 0));
    assert_error(SPVB_ERROR_USAGE, "^spvb_load: `place` cannot be read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_access_takes_one_chain),
        FIXTURE_TEST(a_swizzle_writes_no_other_lane_of_shared_memory),
        FIXTURE_TEST(a_local_needs_no_memory),
        FIXTURE_TEST(a_constant_table_is_stored_once),
        FIXTURE_TEST(conversions_use_copy_logical),
        FIXTURE_TEST(conversions_do_not_grow_with_size),
        FIXTURE_TEST(doubling_types_take_linear_time),
        FIXTURE_TEST(non_uniform_reaches_the_access),
        FIXTURE_TEST(a_struct_can_point_at_its_kind),
        FIXTURE_TEST(a_loaded_module_has_places),
        FIXTURE_TEST(some_places_cannot_be_written),
        FIXTURE_TEST(misuse_of_steps),
        FIXTURE_TEST(misuse_of_accesses),
        FIXTURE_TEST(misuse_of_variables),
        FIXTURE_TEST(a_member_restricts_access_to_the_whole),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
