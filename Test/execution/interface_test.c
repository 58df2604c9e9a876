/* The interface pass. Its goldens are in module/. */
#include "relaxed_text.h"

static relaxed two_entry_points(const char *target, const char *listed)
{
    return (relaxed){
        .target = target,
        .entry_points = format_text("OpEntryPoint GLCompute %%main \"main\" %s\n"
                                    "OpEntryPoint GLCompute %%other \"other\"\n"
                                    "OpExecutionMode %%main LocalSize 1 1 1\n"
                                    "OpExecutionMode %%other LocalSize 1 1 1",
                                    listed),
        .annotations = "OpName %index \"index\" OpName %mine \"mine\" OpName %yours \"yours\"\n"
                       "OpName %spare \"spare\" OpDecorate %index BuiltIn LocalInvocationIndex",
        .globals = "%to_input = OpTypePointer Input %uint %private = OpTypePointer Private %uint\n"
                   "%index = OpVariable %to_input Input %mine = OpVariable %private Private\n"
                   "%yours = OpVariable %private Private %spare = OpVariable %private Private",
        .body = "%temporary = OpVariable %local Function OpStore %mine %u1\n"
                "%c1 = OpFunctionCall %void %leaf %c2 = OpFunctionCall %void %leaf",
        .functions = "%leaf = OpFunction %void None %signature %l1 = OpLabel\n"
                     "%x = OpLoad %uint %index OpReturn OpFunctionEnd\n"
                     "%other = OpFunction %void None %signature %l2 = OpLabel\n"
                     "OpStore %yours %u1 OpReturn OpFunctionEnd"};
}

static void before_1_4_only_stage_variables_are_listed(void **state)
{
    (void)state;
    relaxed text = two_entry_points("vulkan1.1", "%mine %index %index %temporary");
    const char *out = repaired_text(&text);

    assert_has_line(out, "\"main\" %index$");
    assert_has_line(out, "\"other\"$");
}

static void from_1_4_each_lists_all_of_its_own_call_tree(void **state)
{
    (void)state;
    relaxed text = two_entry_points("vulkan1.2", "");
    const char *out = repaired_text(&text);

    assert_has_line(out, "\"main\" %mine %index$");
    assert_has_line(out, "\"other\" %yours$");
}

static void what_is_legally_listed_stays_in_its_place(void **state)
{
    (void)state;
    relaxed text = two_entry_points("vulkan1.2", "%spare %index %spare");

    assert_has_line(repaired_text(&text), "\"main\" %spare %index %mine$");
}

static void a_lowered_binary_loses_what_its_new_version_forbids(void **state)
{
    (void)state;
    relaxed text = two_entry_points("vulkan1.3", "");
    spvb_words words = repair(&text);

    text.target = "vulkan1.0";
    assert_has_line(disassemble(finish_module(load_relaxed(&text, words))), "\"main\" %index$");
}

static void a_literal_is_no_use(void **state)
{
    (void)state;
    relaxed text = {.target = "vulkan1.2",
                    .globals = "%private = OpTypePointer Private %uint\n"
                               "%spare = OpVariable %private Private %n = OpConstant %uint 99\n"
                               "%array = OpTypeArray %uint %n %zeros = OpConstantNull %array",
                    .body = numbered("%e# = OpCompositeExtract %uint %zeros #", 98)};

    assert_unchanged(&text);
}

static void entry_points_that_share_a_deep_tree_list_their_part_of_it(void **state)
{
    (void)state;
    enum {
        DEPTH = 100
    };
    const char *out = repaired_text(&(relaxed){
        .target = "vulkan1.2",
        .entry_points = format_text("%s%s", numbered("OpEntryPoint GLCompute %g# \"g#\"", DEPTH),
                                    numbered("OpExecutionMode %g# LocalSize 1 1 1", DEPTH)),
        .globals = format_text("%%private = OpTypePointer Private %%uint\n%s",
                               numbered("%v# = OpVariable %private Private", DEPTH)),
        .functions = format_text(
            "%%h0 = OpFunction %%void None %%signature %%l0 = OpLabel OpReturn OpFunctionEnd\n%s",
            numbered("%h# = OpFunction %void None %signature %l# = OpLabel OpStore %v# %u1\n"
                     "%c# = OpFunctionCall %void %h@ OpReturn OpFunctionEnd\n"
                     "%g# = OpFunction %void None %signature %m# = OpLabel\n"
                     "%d# = OpFunctionCall %void %h# OpReturn OpFunctionEnd",
                     DEPTH))});

    for (uint32_t i = 1; i <= DEPTH; i += 11) {
        assert_has_line(out, format_text("\"g%u\"( %%[0-9]+){%u}$", i, i));
    }
}

static void recursion_ends(void **state)
{
    (void)state;
    const relaxed text = {
        .target = "spv1.4",
        .globals = "%private = OpTypePointer Private %uint %v = OpVariable %private Private",
        .body = "%c = OpFunctionCall %void %again",
        .functions = "%again = OpFunction %void None %signature %l = OpLabel OpStore %v %u1\n"
                     "%d = OpFunctionCall %void %again OpReturn OpFunctionEnd"};

    assert_has_line(repaired_text(&text), "\"main\" %[0-9]+$");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(before_1_4_only_stage_variables_are_listed),
        cmocka_unit_test(from_1_4_each_lists_all_of_its_own_call_tree),
        cmocka_unit_test(what_is_legally_listed_stays_in_its_place),
        cmocka_unit_test(a_lowered_binary_loses_what_its_new_version_forbids),
        cmocka_unit_test(a_literal_is_no_use),
        cmocka_unit_test(entry_points_that_share_a_deep_tree_list_their_part_of_it),
        cmocka_unit_test(recursion_ends),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
