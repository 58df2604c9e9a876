/* What postprocess/pass.h promises to a pass that uses the builder's upper layer. */
#include "harness/snippet.h"
#include "postprocess/pass.h"
#include "shader.h"

static void run_one(spvb_module *module, void (*run)(spvb_pass *pass))
{
    spvb_run_passes(module, &(spvb_pass_row){"trial", run}, 1, NULL);
}

/* The division is in a function that is not the last one built, and a phi names its block. */
static spvb_module *built_module(spvb_debug_level level)
{
    shader s = create_shader("vulkan1.1", level);
    spvb_id helper = spvb_function(s.m, "helper", s.void_type, NULL, 0);

    spvb_function_begin(s.m, helper);
    spvb_place local = spvb_local(s.m, "local", s.uint_type);
    spvb_store(s.m, local, number(s, 1));
    spvb_if(s.m, some_condition(s));
    spvb_id dividend = spvb_non_uniform(s.m, some_number(s));
    spvb_store(s.m, local, spvb_divide(s.m, dividend, some_number(s)));
    spvb_end_if(s.m);
    keep(s, spvb_load(s.m, local));
    spvb_function_end(s.m);
    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_call(s.m, helper, NULL, 0);
    spvb_function_end(s.m);
    return s.m;
}

/* A new function with a loop and a local, called from a branch and kept in a new variable. */
static void count_down(void *state, spvb_instruction *division)
{
    spvb_module *m = state;
    spvb_id type = division->type;
    spvb_id one = spvb_constant_uint(m, type, 1);
    spvb_id function = spvb_function(m, "count_down", type, &type, 1);

    spvb_function_begin(m, function);
    spvb_place rest = spvb_local(m, "rest", type);
    spvb_store(m, rest, spvb_parameter(m, 0));
    spvb_loop(m);
    spvb_while(m, spvb_greater(m, spvb_load(m, rest), one));
    spvb_store(m, rest, spvb_subtract(m, spvb_load(m, rest), one));
    spvb_end_loop(m);
    spvb_return(m, spvb_load(m, rest));
    spvb_function_end(m);

    spvb_place result = spvb_variable(m, "result", SpvStorageClassFunction, type, SPVB_NO_ID);
    spvb_store(m, result, one);
    spvb_if(m, spvb_greater(m, division->operands[0], one));
    spvb_store(m, result, spvb_call(m, function, division->operands, 1));
    spvb_end_if(m);
    spvb_replace(m, division, spvb_load(m, result));
}

static void replace_divisions(spvb_pass *pass)
{
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpUDiv), count_down, pass->module);
}

static void a_pass_builds_the_same_code_in_a_built_and_in_a_loaded_module(void **state)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *built = built_module(SPVB_DEBUG_FULL);
    spvb_words words;

    (void)state;
    options.target_env = "vulkan1.1";
    assert_int_equal(spvb_finish(built, &words), SPVB_OK);
    spvb_module *loaded = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    run_one(built, replace_divisions);
    run_one(loaded, replace_divisions);
    assert_non_null(built->debug);
    words = finish_module(built);
    assert_same_words(finish_module(loaded), words);
    assert_line_count(disassemble(words), "OpUDiv", 0);
    assert_line_count(disassemble(words), "OpLoopMerge", 1);
    assert_line_count(disassemble(words), "OpSelectionMerge", 2);
}

static void add_a_bool(void *module, spvb_instruction *division)
{
    spvb_add(module, division->operands[0], spvb_constant_bool(module, true));
    fail_test("the error returned to the pass");
}

static void misuse_a_call(spvb_pass *pass)
{
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpUDiv), add_a_bool, pass->module);
}

static void an_error_of_a_public_call_ends_the_pass(void **state)
{
    spvb_module *module = built_module(SPVB_DEBUG_LINES);

    (void)state;
    run_one(module, misuse_a_call);
    assert_int_equal(spvb_lookup(module, spvb_error_id(module))->opcode, SpvOpUDiv);
    assert_module_fails(module, SPVB_ERROR_TYPE, "^trial: `b` is bool");
}

static void open_an_if(void *module, spvb_instruction *division)
{
    (void)division;
    spvb_if(module, spvb_constant_bool(module, true));
}

static void leave_an_if_open(spvb_pass *pass)
{
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpUDiv), open_an_if, pass->module);
}

static void a_pass_must_close_what_it_opens(void **state)
{
    spvb_module *module = built_module(SPVB_DEBUG_LINES);

    (void)state;
    run_one(module, leave_an_if_open);
    assert_int_equal(spvb_error(module), SPVB_ERROR_USAGE);
    assert_module_fails(module, SPVB_ERROR_USAGE, "^trial: .*if .* is still open");
}

/* The upper layer makes the guard of a specialization constant a specialization constant. */
static void freeze_guards_divisors_of_every_shape(void **state)
{
    const char *const denied[] = {"SPV_KHR_poison_freeze", NULL};
    spvb_options options = SPVB_OPTIONS_INIT;
    snippet parts = {.entry_point =
                         "OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n"
                         "OpExecutionMode %main LocalSize 1 1 1\n"
                         "OpExecutionMode %main ArithmeticPoisonKHR\n",
                     .globals = "%chosen = OpSpecConstant %uint 0\n%m = OpUndef %mat2v3int\n"
                                "%v = OpUndef %v9uint\n%i = OpUndef %int\n",
                     .code = "%a = OpUDiv %uint %uint_7 %chosen\n%b = OpSDiv %mat2v3int %m %i\n"
                             "%c = OpUMod %v9uint %v %v\n"};

    (void)state;
    options.target_env = "vulkan1.1";
    options.deny_extensions = denied;
    const char *text = disassemble(postprocess_text_with(snippet_text(parts), &options));
    assert_line_count(text, "OpSpecConstantOp %uint Select", 1);
    assert_line_count(text, "OpSelect %v3int", 2);
    assert_line_count(text, "OpSelect %(v4)?uint", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_builds_the_same_code_in_a_built_and_in_a_loaded_module),
        cmocka_unit_test(an_error_of_a_public_call_ends_the_pass),
        cmocka_unit_test(a_pass_must_close_what_it_opens),
        cmocka_unit_test(freeze_guards_divisors_of_every_shape),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
