/* The aggregate-select pass. Its goldens are in aggregate-select/. */
#include "relaxed_text.h"

/* Chooses, by %a, between arrays that hold 3 and %b at their end. */
static relaxed array_select(const char *length, uint32_t last)
{
    return (relaxed){
        .has_buffers = true,
        .globals = format_text("%%length = %s %%array = OpTypeArray %%uint %%length\n"
                               "%%to_array = OpTypePointer Function %%array\n"
                               "%%last = OpConstant %%uint %u",
                               length, last),
        .body = "%v = OpVariable %to_array Function %p = OpAccessChain %local %v %last\n"
                "OpStore %p %u3 %x = OpLoad %array %v OpStore %p %b %y = OpLoad %array %v\n"
                "%c = OpINotEqual %bool %a %u0\n"
                "%once = OpSelect %array %c %x %y %twice = OpSelect %array %c %once %y\n"
                "OpStore %v %twice %r = OpLoad %uint %p OpStore %result %r"};
}

static void assert_chooses(relaxed text, size_t selects)
{
    spvb_words words = repair(&text);

    assert_line_count(disassemble(words), "OpSelect %", selects);
    assert_int_equal(result_of(words, 1, 8), 3);
    assert_int_equal(result_of(words, 0, 8), 8);
}

static void sixteen_leaves_are_selected_one_by_one(void **state)
{
    (void)state;
    assert_chooses(array_select("OpConstant %uint 16", 15), 32);
}

static void more_are_chosen_whole_through_one_variable(void **state)
{
    (void)state;
    relaxed text = array_select("OpConstant %uint 17", 16);

    assert_chooses(text, 2);
    assert_line_count(repaired_text(&text), "OpVariable .* Function", 2);
    assert_chooses(array_select("OpConstant %uint 300", 299), 2);
}

static void so_is_an_array_whose_length_can_be_specialized(void **state)
{
    (void)state;
    assert_chooses(array_select("OpSpecConstant %uint 2", 1), 2);
}

static void only_the_pieces_get_the_decorations(void **state)
{
    (void)state;
    const char *out = repaired_text(&(relaxed){
        .annotations = "OpName %s \"s\" OpDecorate %s RelaxedPrecision",
        .globals = "%empty = OpTypeStruct %mixed = OpTypeStruct %v2float %empty %float %v2uint\n"
                   "%zero = OpConstantNull %mixed",
        .body = "%s = OpSelect %mixed %true %zero %zero"});

    assert_line_count(out, "OpSelect", 3);
    assert_line_count(out, "RelaxedPrecision", 3);
    assert_line_count(out, "OpCompositeConstruct %v2bool", 1);
    assert_line_count(out, "OpName", 0);
}

static void types_that_double_cost_no_more_than_their_declarations(void **state)
{
    (void)state;
    const char *const seeds[] = {"", "%uint"};

    for (size_t i = 0; i < SPVB_COUNT_OF(seeds); i++) {
        const relaxed text = {.globals = format_text("%%s0 = OpTypeStruct %s\n%s", seeds[i],
                                                     numbered("%s# = OpTypeStruct %s@ %s@", 100)),
                              .body = "%x = OpUndef %s100 %y = OpSelect %s100 %true %x %x"};
        spvb_module *module = load_relaxed(&text, assemble_relaxed(&text));
        spvb_words words;

        /* spirv-val would visit every leaf. */
        assert_int_equal(spvb_finish(module, &words), SPVB_OK);
        assert_true(words.count < 1000);
        spvb_module_destroy(module);
    }
}

static relaxed constant_select(const char *length)
{
    return (relaxed){
        .has_buffers = true,
        .globals = format_text(
            "%%c = OpSpecConstantFalse %%bool %%n = %s %%array = OpTypeArray %%uint %%n\n"
            "%%pair = OpTypeStruct %%v2uint %%array %%none = OpConstantNull %%array\n"
            "%%v = OpConstantComposite %%v2uint %%u2 %%u3 %%x = OpConstantNull %%pair\n"
            "%%y = OpConstantComposite %%pair %%v %%none\n"
            "%%w = OpSpecConstantOp %%v2uint Select %%c %%v %%v\n"
            "%%s = OpSpecConstantOp %%pair Select %%c %%x %%y",
            length),
        .body = "%r = OpCompositeExtract %uint %s 0 1 OpStore %result %r"};
}

static void specialization_constants_stay_constants(void **state)
{
    (void)state;
    relaxed text = constant_select("OpConstant %uint 20");

    assert_int_equal(result_of(repair(&text), 0, 0), 3);
    text = constant_select("OpSpecConstant %uint 2");
    assert_relaxed_refused(&text, "needs SPIR-V 1.4 for an OpSelect");
    text = constant_select("OpConstant %uint 4000000000");
    assert_relaxed_refused(&text, "needs SPIR-V 1.4 for an OpSelect");
}

static void from_1_4_nothing_is_lowered_unless_the_version_is(void **state)
{
    (void)state;
    relaxed text = {.target = "vulkan1.2",
                    .globals = "%matrix = OpTypeMatrix %v2float 3 %m = OpConstantNull %matrix",
                    .body = "%s = OpSelect %matrix %true %m %m"};
    spvb_words words = assemble_relaxed(&text);

    assert_unchanged(&text);
    text.target = "vulkan1.1";
    assert_line_count(disassemble(finish_module(load_relaxed(&text, words))), "OpSelect %v2", 3);
}

static void a_vector_condition_on_an_aggregate_is_refused_at_every_version(void **state)
{
    (void)state;
    relaxed text = {.globals = "%v2bool = OpTypeVector %bool 2 %c = OpConstantNull %v2bool\n"
                               "%array = OpTypeArray %uint %u2 %x = OpConstantNull %array",
                    .body = "%s = OpSelect %array %c %x %x"};

    assert_relaxed_refused(&text, "OpSelect .*must be a scalar");
    text.target = "vulkan1.3";
    assert_relaxed_refused(&text, "OpSelect .*must be a scalar");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_leaves_are_selected_one_by_one),
        cmocka_unit_test(more_are_chosen_whole_through_one_variable),
        cmocka_unit_test(so_is_an_array_whose_length_can_be_specialized),
        cmocka_unit_test(only_the_pieces_get_the_decorations),
        cmocka_unit_test(types_that_double_cost_no_more_than_their_declarations),
        cmocka_unit_test(specialization_constants_stay_constants),
        cmocka_unit_test(from_1_4_nothing_is_lowered_unless_the_version_is),
        cmocka_unit_test(a_vector_condition_on_an_aggregate_is_refused_at_every_version),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
