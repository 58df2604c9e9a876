/* The checks that other tests lean on tell right from wrong. */
#include "harness/spirv.h"

static const char *compute_shader(const char *body)
{
    return format_text("OpCapability Shader\n"
                       "OpMemoryModel Logical GLSL450\n"
                       "OpEntryPoint GLCompute %%main \"main\"\n"
                       "OpExecutionMode %%main LocalSize 1 1 1\n"
                       "%%void = OpTypeVoid\n"
                       "%%int = OpTypeInt 32 1\n"
                       "%%one = OpConstant %%int 1\n"
                       "%%signature = OpTypeFunction %%void\n"
                       "%%main = OpFunction %%void None %%signature\n"
                       "%%entry = OpLabel\n"
                       "%s\n"
                       "OpReturn\n"
                       "OpFunctionEnd\n",
                       body);
}

static void lines_are_matched_one_by_one(void **state)
{
    (void)state;
    assert_int_equal(count_lines("ab ab\nb\n\nab", "^ab"), 2);
    assert_int_equal(count_lines("a\nb\n", "a.b"), 0);
    assert_int_equal(count_lines("", ".*"), 0);
}

static void a_valid_module_comes_back(void **state)
{
    const char *text = compute_shader("%two = OpIAdd %int %one %one");
    spvb_words words = postprocess_text(text, "vulkan1.1");

    (void)state;
    assert_same_words(words, assemble(text, "vulkan1.1"));
    assert_line_count(disassemble(words), "^%[0-9]+ = OpIAdd %int %int_1 %int_1$", 1);
}

static void the_validator_sees_types_and_targets(void **state)
{
    spvb_words mistyped = assemble(compute_shader("%two = OpFAdd %int %one %one"), "vulkan1.1");
    spvb_words recent = assemble(compute_shader(""), "vulkan1.3");

    (void)state;
    assert_non_null(validation_error(mistyped, "vulkan1.1"));
    assert_non_null(validation_error(recent, "vulkan1.1"));
    assert_null(validation_error(recent, "vulkan1.3"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_matched_one_by_one),
        cmocka_unit_test(a_valid_module_comes_back),
        cmocka_unit_test(the_validator_sees_types_and_targets),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
