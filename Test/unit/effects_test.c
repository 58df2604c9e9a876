/* The table of effects: samples of each rule, and what must hold for all of the grammar. */
#include "analysis/effects.h"
#include "builder/core/instructions.h"
#include "harness/test.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/spvb.h>

enum {
    READS = SPVB_READS_MEMORY | SPVB_MAY_TRAP,
    WRITES = SPVB_WRITES_MEMORY | SPVB_MAY_TRAP,
};

static void each_kind_of_opcode_has_its_effects(void **state)
{
    static const struct {
        uint32_t opcode;
        unsigned flags;
    } cases[] = {
        {SpvOpIAdd, SPVB_SPECIALIZES},
        {SpvOpFAdd, SPVB_SPECIALIZES_IN_KERNELS},
        {SpvOpFOrdEqual, 0},
        {SpvOpTranspose, 0},
        {SpvOpSDiv, SPVB_MAY_TRAP | SPVB_SPECIALIZES},
        {SpvOpCompositeInsert, SPVB_FORWARDS_BITS | SPVB_SPECIALIZES},
        {SpvOpPhi, SPVB_FORWARDS_BITS | SPVB_IS_IMMOVABLE},
        {SpvOpReturnValue, SPVB_IS_IMMOVABLE},
        {SpvOpLoad, READS},
        {SpvOpImageFetch, READS},
        {SpvOpImageSampleImplicitLod, READS | SPVB_IS_CONVERGENT},
        {SpvOpStore, WRITES},
        {SpvOpImageWrite, WRITES},
        {SpvOpAtomicLoad, READS | WRITES},
        {SpvOpDPdx, SPVB_IS_CONVERGENT},
        {SpvOpGroupNonUniformIAdd, SPVB_IS_CONVERGENT},
        {SpvOpControlBarrier, SPVB_ALL_EFFECTS},
        {SpvOpFunctionCall, SPVB_ALL_EFFECTS},
        {SpvOpKill, SPVB_ALL_EFFECTS},
        {SpvOpDemoteToHelperInvocation, SPVB_ALL_EFFECTS},
        {SpvOpReadClockKHR, SPVB_ALL_EFFECTS},
        {SpvOpRayQueryProceedKHR, SPVB_ALL_EFFECTS},
        {SPVB_OPCODE_BOUND, SPVB_ALL_EFFECTS},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        if (spvb_opcode_effects(cases[i].opcode) != cases[i].flags) {
            fail_test("%s has %#x", spvb_opcode_name(cases[i].opcode).text,
                      spvb_opcode_effects(cases[i].opcode));
        }
    }
}

/* Code without a result is there for its effect, and a scope means other invocations. */
static void nothing_is_pure_that_the_grammar_shows_not_to_be(void **state)
{
    uint32_t pure_count = 0;

    (void)state;
    for (uint32_t opcode = SpvOpNop + 1; opcode < SPVB_OPCODE_BOUND; opcode++) {
        const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

        if ((spvb_opcode_effects(opcode) & SPVB_ALL_EFFECTS) ||
            entry->section == SPVB_SECTION_GLOBALS) {
            continue;
        }
        bool has_scope = false;
        for (const uint8_t *kind = spvb_grammar_operands(entry); *kind != SPVB_KIND_END; kind++) {
            has_scope |= *kind == SPVB_KIND_SCOPE_ID;
        }
        if (has_scope || !(entry->flags & SPVB_HAS_RESULT)) {
            fail_test("%s is pure", spvb_grammar_name(entry));
        }
        pure_count++;
    }
    assert_true(pure_count > 100);
}

static unsigned effects_of_new(spvb_module *m, SpvOp opcode, spvb_id type, spvb_words operands)
{
    return spvb_effects_of(m, spvb_lookup(m, spvb_declare(m, opcode, type, operands)));
}

static void an_instruction_is_judged_by_what_it_wraps(void **state)
{
    spvb_module *m = spvb_module_create(NULL);
    spvb_id type = spvb_type_float(m, 32);
    spvb_id x = spvb_constant_float(m, type, 1);
    spvb_id glsl = spvb_import(m, SPVB_SET_GLSL);
    spvb_id opencl = spvb_import(m, SPVB_SET_OPENCL);
    spvb_id matrix =
        spvb_declare(m, SpvOpTypeCooperativeMatrixKHR, SPVB_NO_ID, SPVB_WORDS(type, x, x, x, x));

    (void)state;
    assert_int_equal(effects_of_new(m, SpvOpExtInst, type, SPVB_WORDS(glsl, GLSLstd450Sqrt, x)), 0);
    assert_int_equal(effects_of_new(m, SpvOpExtInst, type, SPVB_WORDS(glsl, GLSLstd450Modf, x, x)),
                     WRITES);
    assert_int_equal(effects_of_new(m, SpvOpExtInst, type, SPVB_WORDS(glsl, 999)),
                     SPVB_ALL_EFFECTS);
    assert_int_equal(effects_of_new(m, SpvOpExtInst, type, SPVB_WORDS(opencl, GLSLstd450Sqrt, x)),
                     SPVB_ALL_EFFECTS);
    assert_true(effects_of_new(m, SpvOpSpecConstantOp, type, SPVB_WORDS(SpvOpSelect, x, x, x)) &
                SPVB_FORWARDS_BITS);
    assert_true(effects_of_new(m, SpvOpSpecConstantOp, matrix, SPVB_WORDS(SpvOpFNegate, x)) &
                SPVB_IS_CONVERGENT);
    spvb_module_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_opcode_has_its_effects),
        cmocka_unit_test(nothing_is_pure_that_the_grammar_shows_not_to_be),
        cmocka_unit_test(an_instruction_is_judged_by_what_it_wraps),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
