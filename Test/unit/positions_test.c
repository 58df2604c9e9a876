/* Source positions, and the position and reason of an error. */
#include "shader.h"

#include <string.h>

static void move_to(shader s, uint32_t line)
{
    spvb_set_position(s.m, (spvb_position){.path = "a.toy", .line = line, .column = 2});
}

static void assert_at(spvb_position position, const char *path, uint32_t line, uint32_t column)
{
    assert_string_equal(position.path ? position.path : "(none)", path ? path : "(none)");
    assert_int_equal(position.line, line);
    assert_int_equal(position.column, column);
}

static spvb_place private_variable(shader s, spvb_id type)
{
    return spvb_variable(s.m, NULL, SpvStorageClassPrivate, type, SPVB_NO_ID);
}

/* A fragment shader with its `main` open, which gets all passes. */
static shader begin_for(const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = target_env;
    shader s = {.m = spvb_module_create(&options)};

    s.uint_type = spvb_type_uint(s.m, 32);
    s.memory = private_variable(s, s.uint_type);
    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    return s;
}

static void refuse(shader s)
{
    move_to(s, 99);
    spvb_function_end(s.m);
    assert_int_equal(spvb_postprocess(s.m), SPVB_ERROR_REFUSED);
}

static void an_id_keeps_the_position_that_it_was_made_at(void **state)
{
    char path[] = "a.toy";
    shader s = begin_shader();
    spvb_id early = some_number(s);

    (void)state;
    spvb_set_position(s.m, (spvb_position){path, 3, 4, 50, 6});
    spvb_id first = some_number(s);
    path[0] = 'b';
    spvb_set_position(s.m, (spvb_position){.path = path, .line = 7});
    spvb_id second = some_number(s);
    move_to(s, 8);
    move_to(s, 9);

    assert_at(spvb_position_of(s.m, early), NULL, 0, 0);
    assert_at(spvb_position_of(s.m, first), "a.toy", 3, 4);
    assert_int_equal(spvb_position_of(s.m, first).offset, 50);
    assert_int_equal(spvb_position_of(s.m, first).length, 6);
    assert_at(spvb_position_of(s.m, second), "b.toy", 7, 0);
    assert_at(spvb_position_of(s.m, SPVB_NO_ID), "a.toy", 9, 2);
    assert_ptr_equal(spvb_position_of(s.m, SPVB_NO_ID).path, spvb_position_of(s.m, first).path);
    assert_at(spvb_position_of(s.m, second + 1000), NULL, 0, 0);
    assert_at(spvb_error_position(s.m), NULL, 0, 0);
    assert_string_equal(spvb_error_reason(s.m), "");
    assert_null(strstr(end_shader(s), "toy"));
}

static void a_misuse_is_at_the_current_position(void **state)
{
    shader s = begin_shader();

    (void)state;
    move_to(s, 3);
    spvb_id value = some_number(s);
    move_to(s, 4);
    spvb_name(s.m, 999, "nothing");
    move_to(s, 5);
    assert_at(spvb_error_position(s.m), "a.toy", 4, 2);
    assert_at(spvb_position_of(s.m, value), "a.toy", 3, 2);
    assert_string_equal(spvb_error_reason(s.m), spvb_error_message(s.m) + strlen("spvb_name: "));
    spvb_module_destroy(s.m);

    spvb_set_position(NULL, (spvb_position){.line = 1});
    assert_at(spvb_error_position(NULL), NULL, 0, 0);
    assert_at(spvb_position_of(NULL, 1), NULL, 0, 0);
    assert_string_equal(spvb_error_reason(NULL), "out of memory");
}

static void a_refusal_is_at_its_instruction(void **state)
{
    shader s = begin_for("vulkan1.0");

    (void)state;
    move_to(s, 3);
    spvb_id subgroup = number(s, SpvScopeSubgroup);
    spvb_id boolean = spvb_type_bool(s.m);
    move_to(s, 4);
    spvb_id elected = spvb_op_group_non_uniform_elect(s.m, boolean, subgroup);
    refuse(s);
    assert_at(spvb_error_position(s.m), "a.toy", 4, 2);
    assert_int_equal(spvb_error_id(s.m), elected);
    assert_string_equal(spvb_error_reason(s.m),
                        "this needs SPIR-V 1.3 for GroupNonUniform, but the module is SPIR-V 1.0");
    spvb_module_destroy(s.m);
}

static void an_instruction_without_a_result_has_a_position(void **state)
{
    shader s = begin_for("vulkan1.0");
    spvb_id pointer = spvb_address(s.m, s.memory);

    (void)state;
    move_to(s, 3);
    spvb_id value = some_number(s);
    move_to(s, 4);
    spvb_op_store_with(s.m, pointer, value, SpvMemoryAccessNonPrivatePointerMask, NULL, 0);
    move_to(s, 5);
    keep(s, value);
    refuse(s);
    assert_at(spvb_error_position(s.m), "a.toy", 4, 2);
    spvb_module_destroy(s.m);
}

static void what_a_pass_makes_has_the_position_of_its_original(void **state)
{
    shader s = begin_for("vulkan1.0");
    spvb_id pair = spvb_type_array(s.m, s.uint_type, 2);
    spvb_id zeros = spvb_constant_null(s.m, pair);
    spvb_id wide = spvb_type_vector(s.m, s.uint_type, 8);
    spvb_id lanes = spvb_load(s.m, private_variable(s, wide));
    spvb_id values = spvb_load(s.m, private_variable(s, pair));
    spvb_id condition = some_condition(s);
    uint32_t made[3] = {0};

    (void)state;
    move_to(s, 1);
    keep(s, spvb_extract(s.m, spvb_select(s.m, condition, values, zeros), 1));
    move_to(s, 2);
    keep(s, spvb_extract(s.m, spvb_add(s.m, lanes, lanes), 7));
    move_to(s, 99);
    spvb_function_end(s.m);
    spvb_id first_of_passes = spvb_id_bound(s.m);
    assert_int_equal(spvb_postprocess(s.m), SPVB_OK);

    for (spvb_instruction *each = spvb_first(s.m); each; each = spvb_next(s.m, each)) {
        uint32_t line = spvb_opcode(each) == SpvOpSelect ? 1
                        : spvb_opcode(each) == SpvOpIAdd ? 2
                                                         : 0;
        if (line && spvb_result(each) >= first_of_passes) {
            assert_at(spvb_position_of(s.m, spvb_result(each)), "a.toy", line, 2);
            made[line]++;
        }
    }
    assert_true(made[1] && made[2]);
    assert_at(spvb_position_of(s.m, SPVB_NO_ID), "a.toy", 99, 2);
    spvb_module_destroy(s.m);
}

/* At every level, and from the OpLine or DebugLine once the module is loaded again. */
static void a_debug_location_is_a_position(void **state)
{
    (void)state;
    for (spvb_debug_level level = SPVB_DEBUG_NAMES; level <= SPVB_DEBUG_FULL; level++) {
        shader s = create_shader("vulkan1.0", level);
        spvb_id source = spvb_debug_source(s.m, "b.toy", NULL);
        spvb_words words;

        spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
        spvb_set_position(s.m, (spvb_position){.offset = 20, .length = 5});
        spvb_debug_location(s.m, source, 6, 7);
        spvb_id subgroup = number(s, SpvScopeSubgroup);
        spvb_id elected = spvb_op_group_non_uniform_elect(s.m, spvb_type_bool(s.m), subgroup);
        spvb_debug_location(s.m, source, 0, 0);
        spvb_id unlocated = some_number(s);
        spvb_function_end(s.m);
        assert_at(spvb_position_of(s.m, elected), "b.toy", 6, 7);
        assert_int_equal(spvb_position_of(s.m, elected).offset, 20);
        assert_at(spvb_position_of(s.m, unlocated), NULL, 0, 0);

        assert_int_equal(spvb_serialize(s.m, &words), SPVB_OK);
        spvb_module *loaded = spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
        assert_int_equal(spvb_postprocess(loaded), SPVB_ERROR_REFUSED);
        if (level == SPVB_DEBUG_NAMES) {
            assert_at(spvb_error_position(loaded), NULL, 0, 0);
        } else {
            assert_at(spvb_error_position(loaded), "b.toy", 6, 7);
        }
        assert_at(spvb_position_of(loaded, unlocated), NULL, 0, 0);
        spvb_module_destroy(loaded);
        spvb_module_destroy(s.m);
    }
}

static void sources_without_ids_cannot_be_told_apart(void **state)
{
    shader s = begin_shader();

    (void)state;
    spvb_debug_source(s.m, "a.toy", NULL);
    spvb_debug_location(s.m, spvb_debug_source(s.m, "b.toy", NULL), 6, 7);
    assert_at(spvb_position_of(s.m, SPVB_NO_ID), NULL, 6, 7);
    spvb_module_destroy(s.m);
}

static void the_reason_of_a_bad_binary_has_no_word_offset(void **state)
{
    spvb_module *m = spvb_module_load("none", 4, NULL);

    (void)state;
    assert_string_equal(spvb_error_reason(m), "this is not SPIR-V: it lacks the magic number");
    assert_module_fails(m, SPVB_ERROR_BINARY, "^word 0: this is not SPIR-V");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_keeps_the_position_that_it_was_made_at),
        cmocka_unit_test(a_misuse_is_at_the_current_position),
        cmocka_unit_test(a_refusal_is_at_its_instruction),
        cmocka_unit_test(an_instruction_without_a_result_has_a_position),
        cmocka_unit_test(what_a_pass_makes_has_the_position_of_its_original),
        cmocka_unit_test(a_debug_location_is_a_position),
        cmocka_unit_test(sources_without_ids_cannot_be_told_apart),
        cmocka_unit_test(the_reason_of_a_bad_binary_has_no_word_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
