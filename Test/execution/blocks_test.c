/* The blocks pass. Its goldens are in module/. */
#include "relaxed_text.h"

#include "support/map.h"

#include <spvb/edit.h>

static void dead_code_goes_with_its_names_and_phi_inputs(void **state)
{
    (void)state;
    const relaxed text = {
        .has_buffers = true,
        .annotations = "%file = OpString \"f\" OpName %dead \"dead\"",
        .body = "%c = OpIEqual %bool %a %u0 OpSelectionMerge %join None\n"
                "OpBranchConditional %c %leave %stay\n"
                "%leave = OpLabel OpStore %result %u3 OpReturn\n"
                "OpLine %file 7 1 %dead = OpIAdd %uint %a %a OpBranch %join\n"
                "%stay = OpLabel OpBranch %join\n"
                "%join = OpLabel %v = OpPhi %uint %dead %leave %b %stay OpStore %result %v"};
    const char *out = repaired_text(&text);

    assert_line_count(out, "dead|OpIAdd", 0);
    assert_line_count(out, "OpLine", 1);
    assert_has_line(out, "OpPhi %uint %[0-9]+ %[0-9]+$");
    assert_int_equal(result_of(repair(&text), 0, 9), 3);
    assert_int_equal(result_of(repair(&text), 1, 9), 9);
}

static void a_repeated_branch_leaves_one_phi_input(void **state)
{
    (void)state;
    const relaxed text = {.has_buffers = true,
                          .body = "OpBranch %next OpBranch %next %next = OpLabel\n"
                                  "%v = OpPhi %uint %a %entry %b %entry OpStore %result %v"};

    assert_int_equal(result_of(repair(&text), 4, 5), 4);
}

static void unreachable_code_may_use_what_was_dropped(void **state)
{
    (void)state;
    const char *out = repaired_text(&(relaxed){
        .has_buffers = true,
        .body = "OpReturn %sum = OpIAdd %uint %a %b %v = OpVariable %local Function %u1\n"
                "%unused = OpVariable %local Function\n"
                "%p = OpAccessChain %to_word %output %u1 OpBranch %next\n"
                "%next = OpLabel %phi = OpPhi %uint %a %entry\n"
                "%both = OpIMul %uint %sum %phi OpStore %v %both OpStore %p %both"});

    assert_line_count(out, "OpVariable .* Function$", 1);
    assert_line_count(out, "OpStore", 1);
    assert_line_count(out, "OpPhi", 0);
}

static void reachable_code_may_not(void **state)
{
    (void)state;
    const relaxed text = {.body = "OpBranch %next %x = OpIAdd %uint %u1 %u1\n"
                                  "%next = OpLabel %y = OpIAdd %uint %x %x"};

    assert_module_fails(load_relaxed(&text, assemble_relaxed(&text)), SPVB_ERROR_UNDEFINED,
                        "is not defined");
}

static void an_open_continue_target_branches_to_its_header(void **state)
{
    (void)state;
    const relaxed text = {.has_buffers = true,
                          .body = "OpBranch %loop %loop = OpLabel\n"
                                  "%i = OpPhi %uint %a %entry %j = OpPhi %uint %b %entry\n"
                                  "OpLoopMerge %done %again None OpBranch %done\n"
                                  "%again = OpLabel %stray = OpLabel\n"
                                  "%done = OpLabel %sum = OpIAdd %uint %i %j OpStore %result %sum"};
    const char *out = repaired_text(&text);

    assert_line_count(out, "OpPhi %uint( %[0-9]+){4}$", 2);
    assert_line_count(out, "OpUndef", 1);
    assert_line_count(out, "OpUnreachable", 1);
    assert_int_equal(result_of(repair(&text), 4, 5), 9);
}

static void a_reachable_open_block_is_refused(void **state)
{
    (void)state;
    assert_relaxed_refused(&(relaxed){.last_line = ""}, "OpLabel %[0-9]+ .*no terminator");
    assert_relaxed_refused(&(relaxed){.body = "%next = OpLabel"}, "no terminator");
}

static void a_branch_to_what_is_no_block_is_refused(void **state)
{
    (void)state;
    assert_relaxed_refused(&(relaxed){.body = "OpBranch %u1 %next = OpLabel"}, "no block");
}

static void a_legal_order_stays_however_odd(void **state)
{
    (void)state;
    /* The merge block precedes both arms, but follows its dominator. */
    assert_unchanged(
        &(relaxed){.header = "OpCapability Shader OpExtension \"SPV_KHR_non_semantic_info\"\n"
                             "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"",
                   .annotations = "%file = OpString \"f\"",
                   .body = "OpLine %file 1 1 %v = OpVariable %local Function %u1\n"
                           "OpSelectionMerge %join None OpBranchConditional %true %left %right\n"
                           "OpLine %file 2 1 %join = OpLabel OpReturn\n"
                           "%between = OpExtInst %void %debug DebugNoScope\n"
                           "%dead = OpLabel %x = OpLoad %uint %v OpUnreachable\n"
                           "%right = OpLabel OpBranch %join %left = OpLabel",
                   .last_line = "OpBranch %join"});
}

static void an_illegal_order_becomes_that_of_the_source(void **state)
{
    (void)state;
    const relaxed text = {.has_buffers = true,
                          .body =
                              "OpBranch %head\n"
                              "%after = OpLabel OpStore %result %v OpReturn\n"
                              "%dead2 = OpLabel %z = OpIAdd %uint %y %v OpUnreachable\n"
                              "%dead1 = OpLabel %y = OpIAdd %uint %v %v OpBranch %dead2\n"
                              "%join = OpLabel %v = OpPhi %uint %u1 %head %w %two OpBranch %after\n"
                              "%two = OpLabel %w = OpPhi %uint %u2 %head %b %one OpBranch %join\n"
                              "%one = OpLabel OpBranch %two\n"
                              "%head = OpLabel OpSelectionMerge %join None",
                          .last_line = "OpSwitch %a %join 1 %one 2 %two"};
    spvb_words words = repair(&text);

    assert_int_equal(result_of(words, 0, 9), 1);
    assert_int_equal(result_of(words, 1, 9), 9);
    assert_int_equal(result_of(words, 2, 9), 2);
}

static void an_unreachable_block_follows_the_values_it_uses(void **state)
{
    (void)state;
    repair(&(relaxed){.body = "OpBranch %live %dead = OpLabel %y = OpIAdd %uint %x %x OpReturn\n"
                              "%live = OpLabel %x = OpIAdd %uint %u1 %u1"});
}

static void a_late_initializer_runs_each_time_and_clear_of_phis_and_merges(void **state)
{
    (void)state;
    const relaxed text = {
        .has_buffers = true,
        .target = "vulkan1.2",
        .annotations = "OpDecorate %w NonWritable",
        .body = "OpBranch %loop %loop = OpLabel\n"
                "%v = OpVariable %local Function %u3 %i = OpPhi %uint %u0 %entry %next %loop\n"
                "%old = OpLoad %uint %v %new = OpIAdd %uint %old %i OpStore %v %new\n"
                "%next = OpIAdd %uint %i %u1 %go = OpULessThan %bool %next %a\n"
                "OpLoopMerge %done %loop None %w = OpVariable %local Function %u2\n"
                "OpBranchConditional %go %loop %done\n"
                "%done = OpLabel %two = OpLoad %uint %w %all = OpIMul %uint %new %two\n"
                "OpStore %result %all"};

    assert_line_count(repaired_text(&text), "NonWritable", 0);
    assert_int_equal(result_of(repair(&text), 5, 0), (3 + 4) * 2);
}

static void a_variable_behind_debug_info_keeps_its_initializer(void **state)
{
    (void)state;
    const char *out = repaired_text(&(relaxed){
        .header = "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"",
        .body = "%x = OpExtInst %void %debug DebugNoLine %v = OpVariable %local Function %u1"});

    assert_has_line(out, "OpVariable .* Function %uint_1");
    assert_line_count(out, "OpStore", 0);
}

/* spirv-val judges the order. Only a kernel may branch without structure. */
static void random_graphs_are_reordered_exactly_if_they_are_invalid(void **state)
{
    (void)state;
    enum {
        GRAPHS = 300,
        BLOCKS = 9
    };
    uint64_t random = 1;
    uint32_t reordered = 0;

    for (uint32_t graph = 0; graph < GRAPHS; graph++) {
        const char *text = "OpCapability Addresses OpCapability Kernel\n"
                           "OpMemoryModel Physical64 OpenCL OpEntryPoint Kernel %main \"main\"\n"
                           "%void = OpTypeVoid %signature = OpTypeFunction %void\n"
                           "%bool = OpTypeBool %c = OpConstantTrue %bool\n"
                           "%main = OpFunction %void None %signature\n";
        for (uint32_t block = 0; block < BLOCKS; block++) {
            random = spvb_hash_add(random, block);
            uint32_t any = 1 + (uint32_t)(random >> 8) % (BLOCKS - 1);
            uint32_t near = 1 + (block + (uint32_t)(random >> 40) % 2) % (BLOCKS - 1);
            text = format_text("%s%%b%u = OpLabel OpBranchConditional %%c %%b%u %%b%u\n", text,
                               block, any, near);
        }
        text = format_text("%sOpFunctionEnd", text);
        spvb_words input = assemble(text, "spv1.2");
        spvb_words output = postprocess_text(text, "spv1.2");
        if (validation_error(input, "spv1.2")) {
            reordered++;
        } else {
            assert_same_words(output, input);
        }
    }
    assert_true(reordered > GRAPHS / 10 && reordered < GRAPHS - GRAPHS / 10);
}

static void a_long_chain_in_reverse_is_ordered(void **state)
{
    (void)state;
    enum {
        LENGTH = 200000
    };
    const relaxed text = {.body = format_text("OpBranch %%b%u %%b0 = OpLabel OpReturn\n%s", LENGTH,
                                              numbered("%b# = OpLabel OpBranch %b@", LENGTH)),
                          .last_line = ""};
    spvb_module *module = load_relaxed(&text, assemble_relaxed(&text));
    uint32_t in_order = 0;

    /* spirv-val takes quadratic time over such a chain. */
    assert_int_equal(spvb_postprocess(module), SPVB_OK);
    for (spvb_instruction *each = spvb_first(module); each; each = spvb_next(module, each)) {
        in_order += spvb_opcode(each) == SpvOpBranch &&
                    spvb_operands(module, each).data[0] == spvb_result(spvb_next(module, each));
    }
    spvb_module_destroy(module);
    assert_int_equal(in_order, LENGTH + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dead_code_goes_with_its_names_and_phi_inputs),
        cmocka_unit_test(a_repeated_branch_leaves_one_phi_input),
        cmocka_unit_test(unreachable_code_may_use_what_was_dropped),
        cmocka_unit_test(reachable_code_may_not),
        cmocka_unit_test(an_open_continue_target_branches_to_its_header),
        cmocka_unit_test(a_reachable_open_block_is_refused),
        cmocka_unit_test(a_branch_to_what_is_no_block_is_refused),
        cmocka_unit_test(a_legal_order_stays_however_odd),
        cmocka_unit_test(an_illegal_order_becomes_that_of_the_source),
        cmocka_unit_test(an_unreachable_block_follows_the_values_it_uses),
        cmocka_unit_test(a_late_initializer_runs_each_time_and_clear_of_phis_and_merges),
        cmocka_unit_test(a_variable_behind_debug_info_keeps_its_initializer),
        cmocka_unit_test(random_graphs_are_reordered_exactly_if_they_are_invalid),
        cmocka_unit_test(a_long_chain_in_reverse_is_ordered),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
