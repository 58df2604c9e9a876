/* Locals get the phis that they need, and no others. execution/flow_test.c checks their values. */
#include "shader.h"

enum {
    MANY = 10000
};

static spvb_place local_with(shader s, spvb_id value)
{
    spvb_place local = spvb_local(s.m, "x", spvb_type_of(s.m, value));

    spvb_store(s.m, local, value);
    return local;
}

static void begin_while(shader s)
{
    spvb_loop(s.m);
    spvb_while(s.m, some_condition(s));
}

static void set_if(shader s, spvb_place local, spvb_id value)
{
    spvb_if(s.m, some_condition(s));
    spvb_store(s.m, local, value);
    spvb_end_if(s.m);
}

static void only_different_values_that_are_read_meet_in_a_phi(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place different = local_with(s, number(s, 1));
    spvb_place same = local_with(s, number(s, 3));
    spvb_place unread = local_with(s, number(s, 4));

    spvb_if(s.m, some_condition(s));
    spvb_store(s.m, same, number(s, 3));
    spvb_store(s.m, unread, number(s, 5));
    spvb_else(s.m);
    spvb_store(s.m, different, number(s, 2));
    spvb_end_if(s.m);
    local_with(s, spvb_load(s.m, unread));
    keep(s, spvb_load(s.m, same));
    keep(s, spvb_load(s.m, different));
    const char *text = end_shader(s);
    assert_string_equal(outline(text),
                        "Label SelectionMerge BranchConditional Label Branch Label Phi Return");
    assert_has_line(text, "OpPhi %uint %uint_1 %[0-9]+ %uint_2 %");
    assert_has_line(text, "OpStore .* %uint_3");
}

static void a_case_that_only_sets_a_local_keeps_its_block(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place local = local_with(s, number(s, 1));

    spvb_switch(s.m, some_number(s));
    spvb_case(s.m, 0);
    spvb_store(s.m, local, number(s, 2));
    spvb_case(s.m, 1);
    keep(s, spvb_load(s.m, local));
    spvb_end_switch(s.m);
    assert_has_line(end_shader(s), "OpPhi %uint %uint_1 %[0-9]+ %uint_2 %");
}

static void nested_loops_leave_no_trivial_phi(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place a = local_with(s, number(s, 1));
    spvb_place b = local_with(s, number(s, 1));

    for (int i = 0; i < 4; i++) {
        begin_while(s);
        set_if(s, a, spvb_load(s.m, a));
    }
    spvb_id early = spvb_load(s.m, b);
    for (int i = 0; i < 4; i++) {
        keep(s, spvb_load(s.m, a));
        keep(s, i ? spvb_load(s.m, b) : early);
        spvb_end_loop(s.m);
    }
    const char *text = end_shader(s);
    assert_line_count(text, "OpPhi", 0);
    assert_line_count(text, "OpStore .* %uint_1$", 8);
}

static void a_local_of_a_loop_carries_nothing_round_it(void **state)
{
    (void)state;
    shader s = begin_shader();

    begin_while(s);
    spvb_place pair = spvb_local(s.m, NULL, spvb_type_vector(s.m, s.uint_type, 2));
    spvb_store(s.m, spvb_field(s.m, pair, 0), some_number(s));
    keep(s, spvb_load(s.m, spvb_field(s.m, pair, 0)));
    spvb_end_loop(s.m);
    assert_line_count(end_shader(s), "OpPhi", 0);
}

static void a_path_that_sets_nothing_brings_an_undefined_value(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_if(s.m, some_condition(s));
    spvb_place local = local_with(s, some_number(s));
    spvb_end_if(s.m);
    keep(s, spvb_load(s.m, local));
    const char *text = end_shader(s);
    assert_line_count(text, "OpPhi", 1);
    assert_line_count(text, "OpUndef", 1);
}

static void a_phi_of_a_non_uniform_value_is_non_uniform(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place local = local_with(s, number(s, 0));

    set_if(s, local, spvb_non_uniform(s.m, some_number(s)));
    assert_true(spvb_find_decoration(s.m, spvb_load(s.m, local), SPVB_NO_MEMBER,
                                     SpvDecorationNonUniform, NULL));
    assert_line_count(end_shader(s), "OpDecorate .* NonUniform", 1);
}

static void misuse_is_named(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place local = local_with(s, number(s, 1));

    spvb_function_begin(s.m, spvb_function(s.m, NULL, s.void_type, NULL, 0));
    spvb_load(s.m, local);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^spvb_load: `place` .* another function");
}

/* Too large for the validator. Ids are counted, since a phi takes one even if it is removed. */
static void assert_phi_count(shader s, size_t expected)
{
    size_t count = 0;

    spvb_function_end(s.m);
    assert_string_equal(spvb_error_message(s.m), "");
    for (spvb_instruction *each = spvb_first(s.m); each; each = spvb_next(s.m, each)) {
        count += spvb_opcode(each) == SpvOpPhi;
    }
    assert_int_equal(count, expected);
    assert_true(spvb_id_bound(s.m) < 12 * MANY);
    spvb_module_destroy(s.m);
}

static spvb_place *many_locals(shader s)
{
    spvb_place *locals = SPVB_NEW(test_arena(), spvb_place, MANY);

    for (size_t i = 0; i < MANY; i++) {
        locals[i] = local_with(s, number(s, 0));
    }
    return locals;
}

static void keep_all(shader s, const spvb_place *locals)
{
    for (size_t i = 0; i < MANY; i++) {
        keep(s, spvb_load(s.m, locals[i]));
    }
}

static void many_locals_pass_many_ifs(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place *locals = many_locals(s);

    for (size_t i = 0; i < MANY; i++) {
        set_if(s, locals[i], number(s, 1));
    }
    keep_all(s, locals);
    assert_phi_count(s, MANY);
}

static void many_locals_pass_many_breaks(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_loop(s.m);
    spvb_place *locals = many_locals(s);
    for (size_t i = 0; i < MANY; i++) {
        spvb_while(s.m, some_condition(s));
        local_with(s, some_number(s));
    }
    spvb_end_loop(s.m);
    keep_all(s, locals);
    assert_phi_count(s, 0);
}

static void many_locals_are_read_deep_in_loops(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place *locals = many_locals(s);

    for (size_t i = 0; i < 1000; i++) {
        begin_while(s);
    }
    keep_all(s, locals);
    for (size_t i = 0; i < 1000; i++) {
        spvb_end_loop(s.m);
    }
    assert_phi_count(s, 0);
}

static void long_chains_of_phis_take_no_stack(void **state)
{
    (void)state;
    for (uint32_t value = 0; value < 2; value++) {
        shader s = begin_shader();
        spvb_place local = local_with(s, number(s, 0));

        for (size_t i = 0; i < MANY; i++) {
            set_if(s, local, number(s, value));
        }
        keep(s, spvb_load(s.m, local));
        assert_phi_count(s, value ? MANY : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_different_values_that_are_read_meet_in_a_phi),
        cmocka_unit_test(a_case_that_only_sets_a_local_keeps_its_block),
        cmocka_unit_test(nested_loops_leave_no_trivial_phi),
        cmocka_unit_test(a_local_of_a_loop_carries_nothing_round_it),
        cmocka_unit_test(a_path_that_sets_nothing_brings_an_undefined_value),
        cmocka_unit_test(a_phi_of_a_non_uniform_value_is_non_uniform),
        cmocka_unit_test(misuse_is_named),
        cmocka_unit_test(many_locals_pass_many_ifs),
        cmocka_unit_test(many_locals_pass_many_breaks),
        cmocka_unit_test(many_locals_are_read_deep_in_loops),
        cmocka_unit_test(long_chains_of_phis_take_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
