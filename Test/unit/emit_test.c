/* The lower layer of the builder, and editing. */
#include "builder/core/query.h"
#include "harness/spirv.h"

#include <spvb/spvb.h>
#include <string.h>

/* A compute shader whose entry point is open. */
typedef struct shader {
    spvb_module *m;
    spvb_id void_type;
    spvb_id signature;
    spvb_id uint_type;
    spvb_id entry;
} shader;

static shader begin_shader(void)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = "vulkan1.1";
    shader s = {.m = spvb_module_create(&options)};

    s.void_type = spvb_op_type_void(s.m);
    s.signature = spvb_op_type_function(s.m, s.void_type, NULL, 0);
    s.entry = spvb_op_function(s.m, s.void_type, SPVB_NO_ID, 0, s.signature);
    spvb_op_label(s.m, SPVB_NO_ID);
    s.uint_type = spvb_op_type_int(s.m, 32, 0);
    return s;
}

/* Declares last what comes first in the module. */
static spvb_module *end_shader(const shader *s)
{
    spvb_op_return(s->m);
    spvb_op_function_end(s->m);
    spvb_op_execution_mode_with(s->m, s->entry, SpvExecutionModeLocalSize,
                                (const uint32_t[]){1, 1, 1}, 3);
    spvb_op_entry_point(s->m, SpvExecutionModelGLCompute, s->entry, "main", NULL, 0);
    spvb_op_capability(s->m, SpvCapabilityShader);
    return s->m;
}

static const char *finish_shader(const shader *s)
{
    return disassemble(finish_module(end_shader(s)));
}

static spvb_id number(const shader *s, uint32_t value)
{
    return spvb_op_constant(s->m, s->uint_type, &value, 1);
}

static void equal_declarations_are_shared(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id sum = spvb_op_i_add(s.m, s.uint_type, number(&s, 7), number(&s, 7));

    assert_int_equal(spvb_op_type_int(s.m, 32, 0), s.uint_type);
    assert_int_not_equal(spvb_op_type_int(s.m, 32, 1), s.uint_type);
    assert_int_not_equal(spvb_op_type_struct(s.m, &s.uint_type, 1),
                         spvb_op_type_struct(s.m, &s.uint_type, 1));
    assert_int_not_equal(spvb_op_spec_constant(s.m, s.uint_type, (const uint32_t[]){1}, 1),
                         spvb_op_spec_constant(s.m, s.uint_type, (const uint32_t[]){1}, 1));
    spvb_op_decorate(s.m, sum, SpvDecorationRelaxedPrecision);
    spvb_op_decorate(s.m, sum, SpvDecorationRelaxedPrecision);
    const char *text = finish_shader(&s);
    assert_line_count(text, "OpConstant %uint 7", 1);
    assert_line_count(text, "RelaxedPrecision", 1);
    assert_line_count(text, "OpMemoryModel Logical GLSL450", 1);
}

static void a_function_is_built_inside_another(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id inner = spvb_reserve_id(s.m);

    spvb_op_name(s.m, spvb_op_function_call(s.m, s.void_type, inner, NULL, 0), "before");
    spvb_op_function(s.m, s.void_type, inner, 0, s.signature);
    spvb_op_label(s.m, SPVB_NO_ID);
    spvb_op_return(s.m);
    spvb_op_function_end(s.m);
    spvb_op_name(s.m, spvb_op_function_call(s.m, s.void_type, inner, NULL, 0), "after");
    const char *text = finish_shader(&s);
    assert_true(strstr(text, "%before =") < strstr(text, "%after ="));
    assert_true(strstr(text, "%after =") < strstr(text, "OpFunctionEnd"));
}

static void a_function_without_blocks_comes_first(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id imported = spvb_op_function(s.m, s.void_type, SPVB_NO_ID, 0, s.signature);

    spvb_op_function_end(s.m);
    end_shader(&s);
    const spvb_instruction *before = spvb_previous(s.m, spvb_definition(s.m, imported));
    assert_int_equal(spvb_opcode(before), SpvOpTypeInt);
    spvb_module_destroy(s.m);
}

static void an_earlier_block_can_be_continued(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_instruction *first_block = spvb_cursor(s.m);
    spvb_id second = spvb_op_label(s.m, SPVB_NO_ID);
    spvb_instruction *second_block = spvb_cursor(s.m);

    spvb_cursor_after(s.m, first_block);
    spvb_op_branch(s.m, second);
    spvb_cursor_after(s.m, second_block);
    assert_line_count(finish_shader(&s), "OpLabel", 2);
}

static void extended_instructions_import_their_set(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id low = spvb_op_glsl_u_min(s.m, s.uint_type, number(&s, 1), number(&s, 2));
    spvb_id high = spvb_op_glsl_u_max(s.m, s.uint_type, low, number(&s, 2));

    spvb_op_extension(s.m, "SPV_KHR_non_semantic_info");
    spvb_op_debug_printf(s.m, spvb_op_string(s.m, "%u"), &high, 1);
    spvb_op_debug_info_none(s.m);
    const char *text = finish_shader(&s);
    assert_line_count(text, "OpExtInstImport", 3);
    assert_line_count(text, "OpExtInst %uint .* UM(in|ax) ", 2);
    assert_true(strstr(text, "DebugInfoNone") < strstr(text, "OpFunction "));
}

static void a_placeholder_takes_its_name_to_its_replacement(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id later = spvb_reserve_id(s.m);
    spvb_id pair = spvb_op_type_vector(s.m, s.uint_type, 2);

    spvb_op_name(s.m, later, "later");
    spvb_op_constant_composite(s.m, pair, (const spvb_id[]){later, later}, 2);
    spvb_replace_uses(s.m, later, number(&s, 5));
    assert_has_line(finish_shader(&s), "OpConstantComposite %v2uint %later %later");
}

static void a_user_writes_a_pass(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id value = number(&s, 100);

    for (uint32_t i = 0; i < 3; i++) {
        value = spvb_op_i_sub(s.m, s.uint_type, value, number(&s, i));
        spvb_op_name(s.m, value, "difference");
    }
    spvb_op_not(s.m, s.uint_type, value);
    end_shader(&s);
    for (spvb_instruction *i = spvb_first(s.m); i; i = spvb_next(s.m, i)) {
        if (spvb_opcode(i) == SpvOpISub) {
            spvb_words operands = spvb_operands(s.m, i);
            assert_true(spvb_operand_is_id(s.m, i, 1));
            assert_int_equal(spvb_type_of(s.m, operands.data[0]), s.uint_type);
            spvb_cursor_before(s.m, i);
            spvb_id negated = spvb_op_s_negate(s.m, s.uint_type, operands.data[1]);
            spvb_replace(s.m, i, spvb_op_i_add(s.m, s.uint_type, operands.data[0], negated));
        }
    }
    const char *text = disassemble(finish_module(s.m));
    assert_line_count(text, "OpISub|OpName", 0);
    assert_line_count(text, "OpIAdd", 3);
}

static void a_replacement_may_use_what_it_replaces(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id old = spvb_op_not(s.m, s.uint_type, number(&s, 1));
    spvb_id wrapped = spvb_op_s_negate(s.m, s.uint_type, old);

    spvb_op_bit_count(s.m, s.uint_type, old);
    spvb_op_name(s.m, old, "old");
    spvb_op_name(s.m, wrapped, "wrapped");
    spvb_replace_uses(s.m, old, wrapped);
    const char *text = finish_shader(&s);
    assert_has_line(text, "%wrapped = OpSNegate %uint %old");
    assert_has_line(text, "OpBitCount %uint %wrapped");
}

static void removing_a_value_that_is_used_is_an_error(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id value = spvb_op_not(s.m, s.uint_type, number(&s, 1));

    spvb_op_not(s.m, s.uint_type, value);
    spvb_remove(s.m, spvb_definition(s.m, value));
    assert_null(spvb_definition(s.m, value));
    assert_module_fails(end_shader(&s), SPVB_ERROR_UNDEFINED, "is not defined, but OpNot");
}

static void removing_a_function_removes_its_body(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id unused = spvb_op_function(s.m, s.void_type, SPVB_NO_ID, 0, s.signature);

    spvb_op_name(s.m, spvb_op_label(s.m, SPVB_NO_ID), "inside");
    spvb_op_return(s.m);
    spvb_op_function_end(s.m);
    spvb_remove(s.m, spvb_definition(s.m, unused));
    assert_line_count(finish_shader(&s), "OpLabel|OpName", 1);
}

static void decorations_are_found_through_groups(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id group = spvb_reserve_id(s.m);
    spvb_id values[] = {spvb_op_not(s.m, s.uint_type, number(&s, 1)),
                        spvb_op_not(s.m, s.uint_type, number(&s, 2))};
    spvb_id record = spvb_op_type_struct(s.m, (const spvb_id[]){s.uint_type, s.uint_type}, 2);
    spvb_words offset;

    spvb_op_decorate(s.m, group, SpvDecorationRelaxedPrecision);
    spvb_emit(s.m, SpvOpDecorationGroup, SPVB_NO_ID, group, NULL, 0);
    spvb_op_group_decorate(s.m, group, values, 2);
    spvb_op_member_decorate_with(s.m, record, 1, SpvDecorationOffset, (const uint32_t[]){12}, 1);
    assert_true(spvb_find_decoration(s.m, record, 1, SpvDecorationOffset, &offset));
    assert_int_equal(offset.data[0], 12);
    assert_false(spvb_find_decoration(s.m, record, 0, SpvDecorationOffset, NULL));
    spvb_remove(s.m, spvb_definition(s.m, values[0]));
    assert_true(
        spvb_find_decoration(s.m, values[1], SPVB_NO_MEMBER, SpvDecorationRelaxedPrecision, NULL));
    assert_line_count(finish_shader(&s), "OpNot", 1);
}

static void an_edited_decoration_leaves_its_old_member(void **state)
{
    (void)state;
    shader s = begin_shader();
    spvb_id pair = spvb_op_type_struct(s.m, (const spvb_id[]){s.uint_type, s.uint_type}, 2);

    spvb_op_member_decorate(s.m, pair, 0, SpvDecorationRelaxedPrecision);
    for (spvb_instruction *each = spvb_first(s.m); each; each = spvb_next(s.m, each)) {
        if (spvb_opcode(each) == SpvOpMemberDecorate) {
            spvb_set_operand(s.m, each, 1, 1);
        }
    }
    assert_true(spvb_find_decoration(s.m, pair, 1, SpvDecorationRelaxedPrecision, NULL));
    assert_false(spvb_find_decoration(s.m, pair, 0, SpvDecorationRelaxedPrecision, NULL));
    assert_has_line(finish_shader(&s), "OpMemberDecorate .* 1 RelaxedPrecision");
}

static void the_first_error_sticks(void **state)
{
    (void)state;
    shader s = begin_shader();

    assert_int_equal(spvb_op_i_add(s.m, s.uint_type, number(&s, 1), 999), SPVB_NO_ID);
    assert_int_equal(spvb_op_type_bool(s.m), SPVB_NO_ID);
    assert_null(spvb_first(s.m));
    assert_module_fails(s.m, SPVB_ERROR_UNDEFINED, "^OpIAdd: operand 1, %999, is not defined$");
    assert_int_equal(spvb_op_type_bool(NULL), SPVB_NO_ID);
    assert_module_fails(NULL, SPVB_ERROR_MEMORY, "out of memory");
}

static void misuse_is_named(void **state)
{
    (void)state;
    shader s = begin_shader();
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "OpFunction %[0-9]+ is still open");

    s = begin_shader();
    spvb_op_branch(s.m, spvb_reserve_id(s.m));
    assert_module_fails(end_shader(&s), SPVB_ERROR_UNDEFINED, "is not defined, but OpBranch");

    s = begin_shader();
    spvb_op_not(s.m, number(&s, 1), number(&s, 1));
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^OpNot: the result type");

    s = begin_shader();
    spvb_op_decorate(s.m, s.entry, SpvDecorationBinding);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^OpDecorate: operand 2 is missing");

    s = begin_shader();
    spvb_op_constant(s.m, spvb_op_type_int(s.m, 64, 0), (const uint32_t[]){1}, 1);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "64 bits takes 2 words");

    s = begin_shader();
    spvb_op_return(end_shader(&s));
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^OpReturn: no function is open");

    s = begin_shader();
    spvb_op_string(s.m, memset(SPVB_NEW(test_arena(), char, 300001), 'x', 300000));
    assert_module_fails(s.m, SPVB_ERROR_LIMIT, "65535");
}

static void bad_options_are_named(void **state)
{
    (void)state;
    spvb_options options = SPVB_OPTIONS_INIT;

    options.passes = "forward-refs,folding";
    assert_module_fails(spvb_module_create(&options), SPVB_ERROR_OPTION, "no pass 'folding'");
    options.target_env = "vulkan9";
    assert_module_fails(spvb_module_create(&options), SPVB_ERROR_OPTION, "'vulkan9'");
    assert_string_equal(spvb_target_name("vulkan1.1spirv1.4"), "vulkan1.1spv1.4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_declarations_are_shared),
        cmocka_unit_test(a_function_is_built_inside_another),
        cmocka_unit_test(a_function_without_blocks_comes_first),
        cmocka_unit_test(an_earlier_block_can_be_continued),
        cmocka_unit_test(extended_instructions_import_their_set),
        cmocka_unit_test(a_placeholder_takes_its_name_to_its_replacement),
        cmocka_unit_test(a_user_writes_a_pass),
        cmocka_unit_test(a_replacement_may_use_what_it_replaces),
        cmocka_unit_test(removing_a_value_that_is_used_is_an_error),
        cmocka_unit_test(removing_a_function_removes_its_body),
        cmocka_unit_test(decorations_are_found_through_groups),
        cmocka_unit_test(an_edited_decoration_leaves_its_old_member),
        cmocka_unit_test(the_first_error_sticks),
        cmocka_unit_test(misuse_is_named),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
