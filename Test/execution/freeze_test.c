/* The freeze pass. Its goldens are in freeze/. */
#include "relaxed_text.h"

#include <math.h>
#include <string.h>

static const char extension[] = "SPV_KHR_poison_freeze";

static void every_entry_point_gets_the_mode_once(void **state)
{
    (void)state;
    const char *out = repaired_text(&(relaxed){
        .target = "spv1.3",
        .header = "OpCapability Shader OpCapability PoisonFreezeKHR",
        .entry_points = "OpEntryPoint GLCompute %main \"a\" OpEntryPoint GLCompute %main \"b\"\n"
                        "OpEntryPoint GLCompute %other \"c\"\n"
                        "OpExecutionMode %other ArithmeticPoisonKHR\n"
                        "OpExecutionMode %other ArithmeticPoisonKHR",
        .globals = "%global = OpPoisonKHR %uint",
        .body = "%p = OpPoisonKHR %uint %f = OpFreezeKHR %uint %global",
        .functions =
            "%other = OpFunction %void None %signature %l = OpLabel OpReturn OpFunctionEnd"});

    assert_line_count(out, "ArithmeticPoisonKHR", 2);
    assert_line_count(out, extension, 1);
    assert_line_count(out, "OpUndef", 1);
    assert_line_count(out, "OpPoisonKHR|OpFreezeKHR", 2);
}

static void allowing_the_extension_declares_it_only_if_it_is_used(void **state)
{
    (void)state;
    assert_unchanged(&(relaxed){.allow = extension});
    assert_line_count(
        repaired_text(
            &(relaxed){.target = "spv1.3", .allow = extension, .body = "%p = OpPoisonKHR %uint"}),
        "PoisonFreezeKHR|poison_freeze|ArithmeticPoisonKHR", 3);
}

static void a_freeze_on_a_back_edge_is_its_operand(void **state)
{
    (void)state;
    const relaxed text = {
        .has_buffers = true,
        .annotations = "OpName %frozen \"frozen\" OpDecorate %frozen RelaxedPrecision",
        .body = "%start = OpPoisonKHR %uint OpBranch %loop %loop = OpLabel\n"
                "%i = OpPhi %uint %start %entry %frozen %loop %next = OpIAdd %uint %i %u3\n"
                "%frozen = OpFreezeKHR %uint %next %go = OpULessThan %bool %frozen %a\n"
                "OpLoopMerge %done %loop None OpBranchConditional %go %loop %done\n"
                "%done = OpLabel OpStore %result %frozen"};

    assert_line_count(repaired_text(&text), "Freeze|Poison|frozen|Relaxed", 0);
    assert_int_equal(result_of(repair(&text), 10, 0), 12);
}

static void only_an_undef_that_reaches_a_freeze_becomes_zero(void **state)
{
    (void)state;
    const relaxed text = {
        .has_buffers = true,
        .globals = "%lane = OpUndef %uint %partly = OpConstantComposite %v2uint %lane %u3",
        .body = "%stays = OpUndef %float %x = OpUndef %v2uint %y = OpUndef %uint\n"
                "%inserted = OpCompositeInsert %v2uint %a %x 1\n"
                "%built = OpCompositeConstruct %v2uint %y %y\n"
                "%picked = OpSelect %v2uint %true %inserted %built OpBranch %next\n"
                "%next = OpLabel %phi = OpPhi %v2uint %picked %entry\n"
                "%mixed = OpVectorShuffle %v2uint %phi %partly 0xFFFFFFFF 1\n"
                "%copy = OpCopyObject %v2uint %mixed %f = OpFreezeKHR %v2uint %copy\n"
                "%low = OpCompositeExtract %uint %f 0 %high = OpCompositeExtract %uint %f 1\n"
                "%sum = OpIAdd %uint %low %high OpStore %result %sum"};
    const char *out = repaired_text(&text);

    assert_line_count(out, "OpUndef", 1);
    assert_has_line(out, "OpUndef %float");
    assert_line_count(out, "4294967295", 0);
    assert_int_equal(result_of(repair(&text), 7, 0), 7);
}

static void a_type_without_a_null_stays_undefined(void **state)
{
    (void)state;
    const char *out =
        repaired_text(&(relaxed){.model = "PhysicalStorageBuffer64 GLSL450",
                                 .globals = "%address = OpTypePointer PhysicalStorageBuffer %uint",
                                 .body = "%p = OpPoisonKHR %address %f = OpFreezeKHR %address %p"});

    assert_line_count(out, "OpUndef", 1);
}

static void freezes_of_each_other_end(void **state)
{
    (void)state;
    const char *out =
        repaired_text(&(relaxed){.body = "OpReturn %dead = OpLabel\n"
                                         "%f = OpFreezeKHR %uint %g %g = OpFreezeKHR %uint %f"});

    assert_line_count(out, "Freeze", 0);
}

static void a_long_chain_of_values_is_followed(void **state)
{
    (void)state;
    const relaxed text = {.body = format_text("%%v0 = OpUndef %%uint\n%s"
                                              "%%f = OpFreezeKHR %%uint %%v200000",
                                              numbered("%v# = OpCopyObject %uint %v@", 200000))};
    spvb_module *module = load_relaxed(&text, assemble_relaxed(&text));

    assert_int_equal(spvb_postprocess(module), SPVB_OK);
    assert_has_line(spvb_report(module), "values made zero: 1,");
    spvb_module_destroy(module);
}

/* Code that computes %r, lowered from a module that relies on poison. */
static spvb_words guarded(const char *globals, const char *body)
{
    return repair(&(relaxed){.has_buffers = true,
                             .target = "vulkan1.2",
                             .deny = extension,
                             .header = "OpCapability Shader OpCapability PoisonFreezeKHR\n"
                                       "OpExtension \"SPV_KHR_poison_freeze\"",
                             .annotations = "OpExecutionMode %main ArithmeticPoisonKHR",
                             .globals = globals,
                             .body = format_text("%s\nOpStore %%result %%r", body)});
}

static void a_division_that_would_trap_divides_by_one(void **state)
{
    (void)state;
    const uint32_t smallest = 0x80000000;
    const struct {
        const char *opcode;
        uint32_t a, b, expected;
    } cases[] = {
        {"OpUDiv", 7, 0, 7},
        {"OpUDiv", smallest, -1, 0},
        {"OpUDiv", 7, 2, 3},
        {"OpUMod", 7, 0, 0},
        {"OpUMod", smallest, -1, smallest},
        {"OpSDiv", -7, 0, -7},
        {"OpSDiv", 7, -1, -7},
        {"OpSDiv", smallest, -1, smallest},
        {"OpSDiv", smallest, 2, 0xc0000000},
        {"OpSRem", 7, 0, 0},
        {"OpSRem", smallest, -1, 0},
        {"OpSMod", 7, 0, 0},
        {"OpSMod", 7, 4, 3},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        spvb_words words = guarded(NULL, format_text("%%r = %s %%uint %%a %%b", cases[i].opcode));
        assert_int_equal(result_of(words, cases[i].a, cases[i].b), cases[i].expected);
    }
}

static void wide_vectors_and_matrices_are_guarded_lane_by_lane(void **state)
{
    (void)state;
    spvb_words wide = guarded("%v5 = OpTypeVector %uint 5",
                              "%x = OpCompositeConstruct %v5 %a %a %a %a %a\n"
                              "%y = OpCompositeConstruct %v5 %u0 %u1 %u1 %u1 %b\n"
                              "%q = OpSDiv %v5 %x %y %r = OpCompositeExtract %uint %q 4");
    spvb_words matrix = guarded("%m = OpTypeMatrix %v2uint 2",
                                "%c = OpCompositeConstruct %v2uint %a %a\n"
                                "%x = OpCompositeConstruct %m %c %c\n"
                                "%q = OpUDiv %m %x %b %r = OpCompositeExtract %uint %q 1 1");

    assert_int_equal(result_of(wide, 12, 0), 12);
    assert_int_equal(result_of(wide, 12, 4), 3);
    assert_int_equal(result_of(matrix, 12, 0), 12);
    assert_int_equal(result_of(matrix, 12, 4), 3);
}

static void a_float_out_of_range_converts_to_zero(void **state)
{
    (void)state;
    const struct {
        const char *from, *conversion, *to;
        float value;
        uint32_t expected;
    } cases[] = {
        {"float", "S", "int", NAN, 0},
        {"float", "S", "int", 0x1p31F, 0},
        {"float", "S", "int", 0x1.fffffep30F, 0x7fffff80},
        {"float", "S", "int", -0x1p31F, 0x80000000},
        {"float", "S", "int", -0x1.000002p31F, 0},
        {"float", "U", "uint", -1, 0},
        {"float", "U", "uint", 0x1.fffffep31F, 0xffffff00},
        {"float", "U", "uint", 0x1p32F, 0},
        {"float", "U", "uint", INFINITY, 0},
        {"float", "S", "short", -32768.5F, -32768},
        {"float", "S", "short", -32769, 0},
        {"float", "S", "short", 32767.5F, 32767},
        {"float", "S", "short", 32768, 0},
        {"double", "S", "int", -0x1p31F, 0x80000000},
        {"double", "S", "int", 3e9F, 0},
        {"half", "S", "int", -INFINITY, 0},
        {"half", "S", "int", -65504, -65504},
        {"half", "S", "short", -32768, -32768},
        {"half", "S", "short", 40000, 0},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        uint32_t bits = 0;
        spvb_words words =
            guarded("%short = OpTypeInt 16 1 %half = OpTypeFloat 16 %double = OpTypeFloat 64",
                    format_text("%%x = OpBitcast %%float %%a %%y = %s %%%s %%x\n"
                                "%%z = OpConvertFTo%s %%%s %%y %%r = %s %%uint %%z",
                                strcmp(cases[i].from, "float") ? "OpFConvert" : "OpCopyObject",
                                cases[i].from, cases[i].conversion, cases[i].to,
                                strcmp(cases[i].to, "short") ? "OpBitcast" : "OpSConvert"));
        memcpy(&bits, &cases[i].value, sizeof bits);
        assert_int_equal(result_of(words, bits, 0), cases[i].expected);
    }
}

static void without_the_mode_nothing_is_guarded(void **state)
{
    (void)state;
    assert_unchanged(&(relaxed){.target = "vulkan1.2",
                                .deny = extension,
                                .annotations = "OpDecorate %s NoSignedWrap",
                                .body = "%s = OpIAdd %uint %u1 %u1 %q = OpSDiv %uint %s %s"});
}

static void what_cannot_be_guarded_is_refused(void **state)
{
    (void)state;
    assert_relaxed_refused(
        &(relaxed){.annotations = "OpExecutionMode %main ArithmeticPoisonKHR",
                   .globals = "%m = OpTypeCooperativeMatrixKHR %uint %u3 %u2 %u2 %u0",
                   .body = "%x = OpUndef %m %q = OpUDiv %m %x %x"},
        "OpUDiv .*cannot be guarded");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_entry_point_gets_the_mode_once),
        cmocka_unit_test(allowing_the_extension_declares_it_only_if_it_is_used),
        cmocka_unit_test(a_freeze_on_a_back_edge_is_its_operand),
        cmocka_unit_test(only_an_undef_that_reaches_a_freeze_becomes_zero),
        cmocka_unit_test(a_type_without_a_null_stays_undefined),
        cmocka_unit_test(freezes_of_each_other_end),
        cmocka_unit_test(a_long_chain_of_values_is_followed),
        cmocka_unit_test(a_division_that_would_trap_divides_by_one),
        cmocka_unit_test(wide_vectors_and_matrices_are_guarded_lane_by_lane),
        cmocka_unit_test(a_float_out_of_range_converts_to_zero),
        cmocka_unit_test(without_the_mode_nothing_is_guarded),
        cmocka_unit_test(what_cannot_be_guarded_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
