/* The shape of the code that functions and control flow give, and their misuse. */
#include "shader.h"

#include <string.h>

static void assert_outline(shader s, const char *expected)
{
    assert_string_equal(outline(end_shader(s)), expected);
}

static void assert_misuse(shader s, const char *pattern)
{
    assert_module_fails(s.m, SPVB_ERROR_USAGE, pattern);
}

static void an_empty_else_has_no_block(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_if(s.m, some_condition(s));
    keep(s, number(s, 1));
    spvb_else(s.m);
    spvb_end_if(s.m);
    assert_outline(s, "Label SelectionMerge BranchConditional Label Branch Label Return");
}

static void a_while_test_ends_the_header(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_loop(s.m);
    spvb_while(s.m, some_condition(s));
    spvb_while(s.m, some_condition(s));
    spvb_end_loop(s.m);
    assert_outline(s, "Label Branch Label LoopMerge BranchConditional Label BranchConditional "
                      "Label Branch Label Branch Label Return");
}

static void loops_may_never_repeat_or_never_end(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_loop(s.m);
    spvb_break(s.m);
    spvb_continuing(s.m);
    spvb_end_loop_while(s.m, some_condition(s));
    assert_true(spvb_is_reachable(s.m));
    spvb_loop(s.m);
    spvb_while(s.m, spvb_constant_bool(s.m, true));
    spvb_continuing(s.m);
    spvb_loop(s.m);
    spvb_end_loop(s.m);
    spvb_end_loop(s.m);
    assert_false(spvb_is_reachable(s.m));
    const char *text = end_shader(s);
    assert_line_count(text, "OpUnreachable", 1);
    assert_line_count(text, "OpBranchConditional|OpReturn", 0);
}

static void dead_code_is_left_out(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_if(s.m, some_condition(s));
    spvb_discard(s.m);
    spvb_else(s.m);
    spvb_return(s.m, SPVB_NO_ID);
    spvb_end_if(s.m);
    assert_false(spvb_is_reachable(s.m));

    spvb_id dead = spvb_add(s.m, some_number(s), number(s, 1));
    spvb_name(s.m, dead, "dead");
    spvb_loop(s.m);
    spvb_control_hint(s.m, SpvLoopControlUnrollMask, NULL, 0);
    spvb_and_then(s.m, some_condition(s));
    spvb_while(s.m, spvb_end_logic(s.m, some_condition(s)));
    spvb_switch(s.m, dead);
    spvb_case(s.m, 1);
    spvb_call(s.m, spvb_function(s.m, "missing", s.void_type, NULL, 0), NULL, 0);
    spvb_break_outer(s.m, 1);
    spvb_default(s.m);
    spvb_end_switch(s.m);
    spvb_end_loop(s.m);
    const char *text = end_shader(s);
    assert_string_equal(outline(text), "Label SelectionMerge BranchConditional Label Kill "
                                       "Label Return Label Unreachable");
    assert_line_count(text, "dead|missing", 0);
}

static void discard_suits_the_version(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.3", SPVB_DEBUG_NAMES);

    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_discard(s.m);
    assert_outline(s, "Label TerminateInvocation");
}

static void cases_share_blocks_and_are_cut_to_the_selector(void **state)
{
    (void)state;
    shader s = begin_shader();

    spvb_switch(s.m, spvb_convert(s.m, spvb_type_int(s.m, 64), some_number(s)));
    keep(s, number(s, 9));
    spvb_case(s.m, -1);
    spvb_default(s.m);
    spvb_case(s.m, INT64_C(0xffffffff));
    spvb_switch(s.m, spvb_convert(s.m, spvb_type_int(s.m, 16), some_number(s)));
    spvb_case(s.m, 0x1fffe);
    spvb_end_switch(s.m);
    spvb_case(s.m, INT64_C(1) << 40);
    spvb_switch(s.m, some_number(s));
    spvb_end_switch(s.m);
    spvb_end_switch(s.m);
    const char *text = end_shader(s);
    assert_has_line(text, "OpSwitch %[0-9]+ (%[0-9]+) -1 \\1 4294967295 \\1 1099511627776 %");
    assert_has_line(text, "OpSwitch %[0-9]+ %[0-9]+ -2 %");
    assert_line_count(text, "OpStore", 0);
}

static void only_a_jump_past_the_innermost_loop_needs_a_test(void **state)
{
    (void)state;
    for (uint32_t skipped = 0; skipped < 3; skipped++) {
        shader s = begin_shader();

        spvb_loop(s.m);
        spvb_loop(s.m);
        spvb_while(s.m, some_condition(s));
        spvb_switch(s.m, some_number(s));
        spvb_case(s.m, 0);
        spvb_continue(s.m);
        spvb_case(s.m, 1);
        spvb_break_outer(s.m, skipped);
        spvb_end_switch(s.m);
        spvb_end_loop(s.m);
        spvb_end_loop(s.m);
        assert_line_count(end_shader(s), "OpPhi", skipped == 2 ? 2 : 0);
    }
}

static void hints_reach_the_merge_instruction(void **state)
{
    (void)state;
    shader s = begin_shader();
    const uint32_t length = 4;

    spvb_loop(s.m);
    spvb_control_hint(s.m, SpvLoopControlDependencyLengthMask, &length, 1);
    spvb_while(s.m, some_condition(s));
    spvb_switch(s.m, some_number(s));
    spvb_control_hint(s.m, SpvSelectionControlDontFlattenMask, NULL, 0);
    spvb_end_switch(s.m);
    spvb_end_loop(s.m);
    spvb_loop(s.m);
    spvb_while(s.m, some_condition(s));
    spvb_control_hint(s.m, SpvLoopControlUnrollMask, NULL, 0);
    spvb_end_loop(s.m);
    const char *text = end_shader(s);
    assert_has_line(text, "OpLoopMerge .* DependencyLength 4$");
    assert_has_line(text, "OpSelectionMerge .* DontFlatten$");
    assert_has_line(text, "OpLoopMerge .* Unroll$");
}

static void a_function_is_built_inside_another(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id later = spvb_function(s.m, "later", s.uint_type, &s.uint_type, 1);
    spvb_id before = some_number(s);

    spvb_function(s.m, "unused", s.void_type, NULL, 0);
    spvb_if(s.m, some_condition(s));
    keep(s, spvb_call(s.m, later, &before, 1));
    spvb_return(s.m, SPVB_NO_ID);
    spvb_function_begin(s.m, later);
    assert_true(spvb_is_reachable(s.m));
    spvb_if(s.m, some_condition(s));
    spvb_return(s.m, spvb_parameter(s.m, 0));
    spvb_end_if(s.m);
    spvb_function_end(s.m);
    assert_false(spvb_is_reachable(s.m));
    spvb_end_if(s.m);
    keep(s, before);
    const char *text = end_shader(s);
    assert_line_count(text, "OpFunction ", 2);
    assert_line_count(text, "OpReturnValue", 2);
    assert_line_count(text, "OpUndef", 1);
}

static void the_lower_layer_may_branch_and_terminate(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_place local = spvb_local(s.m, NULL, s.uint_type);
    spvb_id arm = spvb_reserve_id(s.m);
    spvb_id merge = spvb_reserve_id(s.m);

    spvb_store(s.m, local, number(s, 1));
    spvb_if(s.m, some_condition(s));
    spvb_id condition = some_condition(s);
    spvb_op_selection_merge(s.m, merge, SpvSelectionControlMaskNone);
    spvb_op_branch_conditional(s.m, condition, arm, merge, NULL, 0);
    spvb_op_label(s.m, arm);
    spvb_op_kill(s.m);
    assert_false(spvb_is_reachable(s.m));
    spvb_op_label(s.m, SPVB_NO_ID);
    spvb_add(s.m, some_number(s), number(s, 1));
    spvb_op_label(s.m, merge);
    spvb_store(s.m, local, number(s, 2));
    spvb_end_if(s.m);
    keep(s, spvb_load(s.m, local));
    assert_outline(s, "Label Variable SelectionMerge BranchConditional Label SelectionMerge "
                      "BranchConditional Label Kill Label IAdd Branch Label Branch Label Return");
}

static void a_mesh_task_terminator_ends_its_arm(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.3", SPVB_DEBUG_NAMES);

    spvb_entry_begin(s.m, SpvExecutionModelTaskEXT, "main");
    spvb_op_emit_mesh_tasks_ext(s.m, number(s, 1), number(s, 1), number(s, 1), SPVB_NO_ID);
    spvb_add(s.m, some_number(s), number(s, 1));
    assert_outline(s, "Label EmitMeshTasksEXT");
}

static shader load_with_cursor_before(SpvOp opcode)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = "vulkan1.1";
    shader s = {.m = load_text("OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
                               "OpEntryPoint Fragment %main \"main\"\n"
                               "OpExecutionMode %main OriginUpperLeft\n"
                               "%void = OpTypeVoid\n%type = OpTypeFunction %void\n"
                               "%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n"
                               "%main = OpFunction %void None %type\n%entry = OpLabel\n"
                               "%sum = OpIAdd %uint %one %one\nOpBranch %header\n"
                               "%header = OpLabel\n%phi = OpPhi %uint %sum %entry %next %header\n"
                               "%next = OpIMul %uint %phi %phi\n"
                               "OpLoopMerge %merge %header None\nOpBranch %header\n"
                               "%merge = OpLabel\nOpUnreachable\nOpFunctionEnd\n",
                               &options)};
    s.uint_type = spvb_type_uint(s.m, 32);
    s.memory = spvb_variable(s.m, NULL, SpvStorageClassPrivate, s.uint_type, SPVB_NO_ID);
    spvb_instruction *each = spvb_first(s.m);
    while (spvb_opcode(each) != opcode) {
        each = spvb_next(s.m, each);
    }
    spvb_cursor_before(s.m, each);
    return s;
}

static void constructs_split_a_loaded_block(void **state)
{
    (void)state;
    shader s = load_with_cursor_before(SpvOpIAdd);
    spvb_id early = some_number(s);

    spvb_place variable = spvb_variable(s.m, NULL, SpvStorageClassFunction, s.uint_type, early);
    spvb_loop(s.m);
    spvb_while(s.m, some_condition(s));
    spvb_store(s.m, variable, early);
    spvb_end_loop(s.m);
    spvb_if(s.m, some_condition(s));
    spvb_discard(s.m);
    spvb_else(s.m);
    spvb_return(s.m, SPVB_NO_ID);
    spvb_end_if(s.m);
    assert_non_null(strstr(outline(disassemble(finish_module(s.m))),
                           "Kill Label Return Label IAdd Branch Label Phi"));

    s = load_with_cursor_before(SpvOpIMul);
    spvb_if(s.m, some_condition(s));
    assert_misuse(s, "^spvb_if: the cursor is in the header of a loop");

    s = load_with_cursor_before(SpvOpIAdd);
    spvb_if(s.m, some_condition(s));
    assert_misuse(s, "an if in OpFunction .* is still open");

    s = load_with_cursor_before(SpvOpIAdd);
    spvb_local(s.m, NULL, s.uint_type);
    assert_misuse(s, "^spvb_local: .*spvb_function_begin");
}

/* A call for each letter. */
static void play(shader s, const char *script)
{
    static void (*const calls[])(spvb_module *) = {
        ['e'] = spvb_else,       ['I'] = spvb_end_if,   ['l'] = spvb_loop,
        ['n'] = spvb_continuing, ['L'] = spvb_end_loop, ['d'] = spvb_default,
        ['S'] = spvb_end_switch, ['b'] = spvb_break,    ['c'] = spvb_continue,
        ['k'] = spvb_discard,    ['K'] = spvb_op_kill,  ['F'] = spvb_function_end};

    for (; *script; script++) {
        if (*script == 'i' || *script == 'w') {
            (*script == 'i' ? spvb_if : spvb_while)(s.m, spvb_constant_bool(s.m, false));
        } else if (*script == 's') {
            spvb_switch(s.m, number(s, 0));
        } else if (*script == '0' || *script == '1') {
            spvb_case(s.m, (int64_t)(*script - '0') << 32);
        } else if (*script == 'B') {
            spvb_break_outer(s.m, 1);
        } else {
            calls[(unsigned char)*script](s.m);
        }
    }
}

static void calls_out_of_place_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"e", "^spvb_else: it belongs in an if, and none is open"},
        {"iee", "^spvb_else: the if has an else already"},
        {"ilI", "^spvb_end_if: .*innermost open construct is a loop"},
        {"liw", "^spvb_while: it belongs in a loop, but .* an if"},
        {"ib", "^spvb_break: no loop or switch"},
        {"s0c", "^spvb_continue: no loop is"},
        {"lB", "^spvb_break_outer: `skipped`, 1,"},
        {"lnn", "^spvb_continuing: .*already"},
        {"lnb", "^spvb_break: nothing may jump out"},
        {"lnw", "^spvb_while: nothing may jump out"},
        {"lnlB", "^spvb_break_outer: nothing may jump out"},
        {"lnK", "^OpKill: nothing may jump out"},
        {"sdd", "^spvb_default: .*already"},
        {"s01", "^spvb_case: `value`, 4294967296, is a case of this switch already"},
        {"ks00", "^spvb_case: .*already"},
        {"s0i1", "^spvb_case: it belongs in a switch"},
        {"sF", "^spvb_function_end: a switch is still open"},
        {"FF", "^spvb_function_end: no function is open"},
        {"Fl", "^spvb_loop: no function is open"},
        {"", "\"main\" is still open"},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        shader s = begin_shader();
        play(s, cases[i][0]);
        assert_misuse(s, cases[i][1]);
    }
}

static void bad_operands_are_named(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_if(s.m, number(s, 1));
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^spvb_if: `condition` is uint32, but must be bool");

    s = begin_shader();
    spvb_switch(s.m, some_condition(s));
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^spvb_switch: `selector` is bool");

    s = begin_shader();
    spvb_return(s.m, number(s, 1));
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^spvb_return: `value` is given, .*returns nothing");

    s = begin_shader();
    spvb_id wrong = some_condition(s);
    spvb_call(s.m, spvb_function(s.m, NULL, s.void_type, &s.uint_type, 1), &wrong, 1);
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^spvb_call: `arguments\\[0\\]` is bool");

    s = begin_shader();
    spvb_call(s.m, spvb_function(s.m, NULL, s.void_type, &s.uint_type, 1), NULL, 0);
    assert_misuse(s, "^spvb_call: `count` is 0");

    s = begin_shader();
    spvb_call(s.m, 999, NULL, 0);
    assert_module_fails(s.m, SPVB_ERROR_UNDEFINED, "^spvb_call: `function`, %999,");

    s = begin_shader();
    spvb_parameter(s.m, 0);
    assert_misuse(s, "^spvb_parameter: `index` is 0");

    s = begin_shader();
    spvb_loop(s.m);
    spvb_control_hint(s.m, SpvLoopControlDependencyLengthMask, NULL, 0);
    assert_misuse(s, "^spvb_control_hint: `count` is 0");
}

static void the_call_graph_is_checked(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_call(s.m, spvb_function(s.m, "absent", s.void_type, NULL, 0), NULL, 0);
    spvb_function_end(s.m);
    assert_module_fails(s.m, SPVB_ERROR_UNDEFINED, "\"absent\" is called, but has no body");

    s = create_shader("vulkan1.1", SPVB_DEBUG_NAMES);
    const spvb_id functions[] = {spvb_function(s.m, "even", s.void_type, NULL, 0),
                                 spvb_function(s.m, "odd", s.void_type, NULL, 0)};
    for (size_t i = 0; i < 2; i++) {
        spvb_function_begin(s.m, functions[i]);
        spvb_call(s.m, functions[1 - i], NULL, 0);
        spvb_function_end(s.m);
    }
    assert_misuse(s, "\"even\" is recursive");
}

static void a_value_out_of_reach_is_refused(void **state)
{
    (void)state;
    shader s = begin_shader();
    play(s, "i");
    spvb_id value = some_number(s);
    play(s, "e");
    keep(s, value);
    assert_misuse(s, "^spvb_store: `value`, OpLoad .* has ended");

    s = begin_shader();
    play(s, "s0");
    value = some_number(s);
    play(s, "d");
    spvb_negate(s.m, value);
    assert_misuse(s, "^spvb_negate: `a`, .* has ended");

    s = begin_shader();
    play(s, "i");
    value = some_number(s);
    play(s, "I");
    spvb_construct(s.m, spvb_type_vector(s.m, s.uint_type, 2), (spvb_id[]){value, value}, 2);
    assert_misuse(s, "^spvb_construct: `parts`, .* has ended");

    s = begin_shader();
    value = spvb_reserve_id(s.m);
    play(s, "i");
    spvb_replace_uses(s.m, value, some_number(s));
    play(s, "I");
    keep(s, value);
    assert_misuse(s, "^spvb_store: `value`, OpLoad .* has ended");

    s = begin_shader();
    play(s, "licI");
    value = some_condition(s);
    spvb_end_loop_while(s.m, value);
    assert_misuse(s, "^spvb_end_loop_while: `condition`, ");

    s = begin_shader();
    value = some_number(s);
    spvb_function_begin(s.m, spvb_function(s.m, NULL, s.void_type, NULL, 0));
    keep(s, value);
    assert_misuse(s, "^spvb_store: `value`, .* another function");
}

static void what_an_arm_makes_elsewhere_outlives_it(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_instruction *top = spvb_cursor(s.m);

    play(s, "i");
    spvb_id constant = spvb_constant_null(s.m, s.uint_type);
    spvb_id address = spvb_address(
        s.m, spvb_variable(s.m, NULL, SpvStorageClassFunction, s.uint_type, number(s, 1)));
    spvb_instruction *here = spvb_cursor(s.m);
    spvb_cursor_after(s.m, spvb_next(s.m, top));
    spvb_id hoisted = some_number(s);
    spvb_cursor_after(s.m, here);
    play(s, "I");
    spvb_store(s.m, spvb_dereference(s.m, address), spvb_add(s.m, hoisted, constant));
    assert_line_count(end_shader(s), "OpIAdd", 1);
}

static void nesting_stops_at_the_universal_limit(void **state)
{
    (void)state;
    shader s = begin_shader();

    for (int i = 0; i < 1023; i++) {
        play(s, "ie");
    }
    assert_int_equal(spvb_error(s.m), SPVB_OK);
    play(s, "i");
    assert_module_fails(s.m, SPVB_ERROR_LIMIT, "^spvb_if: .*1023");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_else_has_no_block),
        cmocka_unit_test(a_while_test_ends_the_header),
        cmocka_unit_test(loops_may_never_repeat_or_never_end),
        cmocka_unit_test(dead_code_is_left_out),
        cmocka_unit_test(discard_suits_the_version),
        cmocka_unit_test(cases_share_blocks_and_are_cut_to_the_selector),
        cmocka_unit_test(only_a_jump_past_the_innermost_loop_needs_a_test),
        cmocka_unit_test(hints_reach_the_merge_instruction),
        cmocka_unit_test(a_function_is_built_inside_another),
        cmocka_unit_test(the_lower_layer_may_branch_and_terminate),
        cmocka_unit_test(a_mesh_task_terminator_ends_its_arm),
        cmocka_unit_test(constructs_split_a_loaded_block),
        cmocka_unit_test(calls_out_of_place_are_named),
        cmocka_unit_test(bad_operands_are_named),
        cmocka_unit_test(the_call_graph_is_checked),
        cmocka_unit_test(a_value_out_of_reach_is_refused),
        cmocka_unit_test(what_an_arm_makes_elsewhere_outlives_it),
        cmocka_unit_test(nesting_stops_at_the_universal_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
