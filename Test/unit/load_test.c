/* Loading binaries: the same words come back, and a damaged binary is refused. */
#include "harness/spirv.h"

#include <spvb/spvb.h>
#include <string.h>

/* Literals that equal no id, in every place where a walk could take them for one. */
static const char sample[] =
    "OpCapability Shader\n"
    "OpCapability Int64\n"
    "%cl = OpExtInstImport \"OpenCL.DebugInfo.100\"\n"
    "OpMemoryModel Logical GLSL450\n"
    "OpEntryPoint GLCompute %main \"main\"\n"
    "OpExecutionMode %main LocalSize 1000 1 1\n"
    "%file = OpString \"a name of several words\"\n"
    "OpName %main \"main\"\n"
    "%void = OpTypeVoid\n"
    "%signature = OpTypeFunction %void\n"
    "%long = OpTypeInt 64 0\n"
    "%pair = OpTypeVector %long 2\n"
    "%pointer = OpTypePointer Function %long\n"
    "%big = OpConstant %long 0x7777777777777777\n"
    "%both = OpSpecConstantComposite %pair %big %big\n"
    "%mixed = OpSpecConstantOp %pair VectorShuffle %both %both 0xffffffff 0\n"
    "%source = OpExtInst %void %cl DebugSource %file\n"
    "%unit = OpExtInst %void %cl DebugCompilationUnit 9999 4 %source HLSL\n"
    "%main = OpFunction %void None %signature\n"
    "%entry = OpLabel\n"
    "%variable = OpVariable %pointer Function\n"
    "%value = OpLoad %long %variable Volatile|Aligned 4096\n"
    "OpSelectionMerge %end None\n"
    "OpSwitch %value %end 0x5555555566666666 %case 7777 %end\n"
    "%case = OpLabel\n"
    "%call = OpFunctionCall %void %callee\n"
    "OpBranch %end\n"
    "%end = OpLabel\n"
    "OpReturn\n"
    "OpFunctionEnd\n"
    "%callee = OpFunction %void None %signature\n"
    "%start = OpLabel\n"
    "OpReturn\n"
    "OpFunctionEnd\n";

static spvb_module *load(spvb_words words)
{
    return spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
}

static uint32_t *copy_of(spvb_words words)
{
    return spvb_arena_copy(test_arena(), words.data, words.count, sizeof *words.data);
}

static void assert_loads_as(spvb_words input, spvb_words expected)
{
    spvb_module *module = load(input);
    spvb_words output;

    spvb_serialize(module, &output);
    assert_string_equal(spvb_error_message(module), "");
    assert_same_words(output, expected);
    spvb_module_destroy(module);
}

static size_t offset_of(spvb_words words, SpvOp opcode)
{
    size_t offset = 5;

    while ((words.data[offset] & SpvOpCodeMask) != opcode) {
        offset += words.data[offset] >> SpvWordCountShift;
    }
    return offset;
}

static spvb_words with_inserted(spvb_words words, size_t offset, const uint32_t *inserted)
{
    size_t length = inserted[0] >> SpvWordCountShift;
    uint32_t *result = SPVB_NEW(test_arena(), uint32_t, words.count + length);

    memcpy(result, words.data, offset * sizeof *result);
    memcpy(result + offset, inserted, length * sizeof *result);
    memcpy(result + offset + length, words.data + offset, (words.count - offset) * sizeof *result);
    return (spvb_words){result, words.count + length};
}

static void assert_damage_is_refused(size_t offset, uint32_t word, spvb_status status,
                                     const char *pattern)
{
    spvb_words words = assemble(sample, "spv1.3");
    uint32_t *damaged = copy_of(words);

    damaged[offset] = word;
    assert_module_fails(load((spvb_words){damaged, words.count}), status, pattern);
}

static void either_byte_order_gives_the_same_words(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    uint32_t *swapped = copy_of(words);

    for (size_t i = 0; i < words.count; i++) {
        swapped[i] = __builtin_bswap32(swapped[i]);
    }
    assert_loads_as(words, words);
    assert_loads_as((spvb_words){swapped, words.count}, words);
}

static void bytes_need_not_be_aligned(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    char *bytes = SPVB_NEW(test_arena(), char, words.count * 4 + 1);
    spvb_module *module =
        spvb_module_load(memcpy(bytes + 1, words.data, words.count * 4), words.count * 4, NULL);

    assert_int_equal(spvb_error(module), SPVB_OK);
    spvb_module_destroy(module);
}

static void a_binary_cut_anywhere_is_refused(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");

    for (size_t size = 0; size < words.count * sizeof *words.data; size++) {
        spvb_module *module = spvb_module_load(words.data, size, NULL);
        assert_int_not_equal(spvb_error(module), SPVB_OK);
        assert_has_line(spvb_error_message(module), "^word [0-9]+: ");
        spvb_module_destroy(module);
    }
}

static void a_corrupt_header_is_refused(void **state)
{
    (void)state;
    assert_damage_is_refused(0, 0x07230204, SPVB_ERROR_BINARY, "^word 0: .*magic");
    assert_damage_is_refused(1, 0x00020000, SPVB_ERROR_BINARY, "^word 1: .*version");
    assert_damage_is_refused(1, 0x00010301, SPVB_ERROR_BINARY, "^word 1: .*version");
    assert_damage_is_refused(3, 0, SPVB_ERROR_BINARY, "^word 3: .*bound");
    assert_damage_is_refused(3, 4194304, SPVB_ERROR_LIMIT, "^word 3: .*4194303");
    assert_damage_is_refused(3, 5, SPVB_ERROR_BINARY, "the id bound is 5");
    assert_damage_is_refused(4, 1, SPVB_ERROR_BINARY, "^word 4: ");
}

static void the_greatest_id_bound_is_kept(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    uint32_t *sparse = copy_of(words);

    sparse[3] = 4194303;
    words.data = sparse;
    assert_loads_as(words, words);
}

static void a_corrupt_instruction_is_refused_with_its_offset(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    size_t branch = offset_of(words, SpvOpBranch);
    size_t label = offset_of(words, SpvOpLabel);
    size_t name = offset_of(words, SpvOpName);

    assert_damage_is_refused(branch, SpvOpBranch, SPVB_ERROR_BINARY,
                             format_text("^word %zu: .*no words", branch));
    assert_damage_is_refused(branch + 1, 9999, SPVB_ERROR_UNDEFINED,
                             format_text("^word %zu: %%9999 is not defined", branch));
    assert_damage_is_refused(branch, 2 << 16 | SpvOpStore, SPVB_ERROR_BINARY,
                             "OpStore is too short");
    assert_damage_is_refused(label + 1, 1, SPVB_ERROR_BINARY, "%1 is defined twice");
    assert_damage_is_refused(name + 3, 0x41414141, SPVB_ERROR_BINARY, "OpName is too short");
}

static void no_damaged_word_crashes(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    const uint32_t replacements[] = {0, 1, 2, 5, 9, 14, 0x10000, 0x20000 | SpvOpLabel, UINT32_MAX};
    size_t refused = 0;

    for (size_t offset = 0; offset < words.count; offset++) {
        for (size_t i = 0; i < SPVB_COUNT_OF(replacements); i++) {
            uint32_t *damaged = copy_of(words);
            damaged[offset] = replacements[i];
            spvb_module *module = load((spvb_words){damaged, words.count});
            spvb_status status = spvb_postprocess(module);
            assert_int_not_equal(status, SPVB_ERROR_INTERNAL);
            refused += status != SPVB_OK;
            spvb_module_destroy(module);
        }
    }
    assert_true(refused > words.count);
}

static void what_is_newer_than_the_grammar_is_carried_through(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    uint32_t type = words.data[3];
    const uint32_t new_capability[] = {2 << 16 | SpvOpCapability, 60000};
    const uint32_t new_decoration[] = {4 << 16 | SpvOpDecorate, type, 60000, 123456};
    const uint32_t new_type[] = {3 << 16 | 60001, type, 123456};
    const uint32_t its_use[] = {3 << 16 | SpvOpUndef, type, type + 1};
    const uint32_t longer_nop[] = {2 << 16 | SpvOpNoLine, 123456};

    words = with_inserted(words, offset_of(words, SpvOpBranch), longer_nop);
    words = with_inserted(words, offset_of(words, SpvOpFunction), new_type);
    words = with_inserted(words, offset_of(words, SpvOpFunction), its_use);
    words = with_inserted(words, offset_of(words, SpvOpTypeVoid), new_decoration);
    words = with_inserted(words, 5, new_capability);
    ((uint32_t *)words.data)[3] += 2;
    assert_loads_as(words, words);

    spvb_module *module = load(words);
    spvb_words finished;
    assert_int_equal(spvb_finish(module, &finished), SPVB_OK);
    assert_same_words(finished, words);
    spvb_module_destroy(module);
}

static void an_id_that_an_unknown_opcode_may_use_is_not_replaced(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    spvb_id value = words.data[offset_of(words, SpvOpLoad) + 2];
    spvb_id constant = words.data[offset_of(words, SpvOpConstant) + 2];
    const uint32_t unknown[] = {2 << 16 | 60001, value};
    spvb_module *module = load(with_inserted(words, offset_of(words, SpvOpBranch), unknown));

    spvb_replace_uses(module, value, constant);
    assert_module_fails(module, SPVB_ERROR_REFUSED, "opcode 60001");
}

static void a_type_that_contains_itself_is_refused(void **state)
{
    (void)state;
    const char *text = "OpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
                       "%a = OpTypeStruct %b\n%b = OpTypeStruct %a\n";

    assert_module_fails(load(assemble(text, "spv1.3")), SPVB_ERROR_TYPE, "in terms of itself");
}

static spvb_module *load_nested_types(unsigned depth)
{
    spvb_text text = {0};

    spvb_text_print(test_arena(), &text, "OpCapability Linkage\nOpMemoryModel Logical GLSL450\n");
    /* Outermost first, so that the depth shows only once they are in order. */
    for (unsigned i = depth; i > 1; i--) {
        spvb_text_print(test_arena(), &text, "%%t%u = OpTypeStruct %%t%u\n", i, i - 1);
    }
    spvb_text_print(test_arena(), &text, "%%t1 = OpTypeBool\n");
    return load(assemble(text.items, "spv1.3"));
}

static void types_nest_up_to_the_limit(void **state)
{
    (void)state;
    spvb_module *module = load_nested_types(512);

    assert_int_equal(spvb_postprocess(module), SPVB_OK);
    spvb_module_destroy(module);
    assert_module_fails(load_nested_types(513), SPVB_ERROR_LIMIT, "limit of 512");
}

static void a_version_is_lowered_but_never_raised(void **state)
{
    (void)state;
    spvb_words words = assemble(sample, "spv1.3");
    const struct {
        const char *target_env;
        uint32_t version;
    } cases[] = {{NULL, 0x10300}, {"spv1.1", 0x10100}, {"universal1.5", 0x10300}};

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        spvb_options options = SPVB_OPTIONS_INIT;
        options.target_env = cases[i].target_env;
        spvb_module *module = spvb_module_load(words.data, words.count * 4, &options);
        spvb_words finished;
        assert_int_equal(spvb_finish(module, &finished), SPVB_OK);
        assert_int_equal(finished.data[1], cases[i].version);
        spvb_module_destroy(module);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_byte_order_gives_the_same_words),
        cmocka_unit_test(bytes_need_not_be_aligned),
        cmocka_unit_test(a_binary_cut_anywhere_is_refused),
        cmocka_unit_test(a_corrupt_header_is_refused),
        cmocka_unit_test(the_greatest_id_bound_is_kept),
        cmocka_unit_test(a_corrupt_instruction_is_refused_with_its_offset),
        cmocka_unit_test(no_damaged_word_crashes),
        cmocka_unit_test(what_is_newer_than_the_grammar_is_carried_through),
        cmocka_unit_test(an_id_that_an_unknown_opcode_may_use_is_not_replaced),
        cmocka_unit_test(a_type_that_contains_itself_is_refused),
        cmocka_unit_test(types_nest_up_to_the_limit),
        cmocka_unit_test(a_version_is_lowered_but_never_raised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
