/* The part of the pass `pointers` for atomics on Function and Private memory, which a shader may
 * not have. No other invocation can see that memory, so a load and a store do the same. */
#include "builder/values/values.h"
#include "postprocess/tracing/tracing.h"

/* The new value is `opcode` of the old one and the operand. A comparison picks the old one if it
 * holds. */
static const struct {
    uint16_t atomic;
    uint16_t opcode;
    bool is_comparison;
} updates[] = {
    {SpvOpAtomicIIncrement, SpvOpIAdd, false},
    {SpvOpAtomicIDecrement, SpvOpISub, false},
    {SpvOpAtomicIAdd, SpvOpIAdd, false},
    {SpvOpAtomicISub, SpvOpISub, false},
    {SpvOpAtomicSMin, SpvOpSLessThan, true},
    {SpvOpAtomicUMin, SpvOpULessThan, true},
    {SpvOpAtomicSMax, SpvOpSGreaterThan, true},
    {SpvOpAtomicUMax, SpvOpUGreaterThan, true},
    {SpvOpAtomicAnd, SpvOpBitwiseAnd, false},
    {SpvOpAtomicOr, SpvOpBitwiseOr, false},
    {SpvOpAtomicXor, SpvOpBitwiseXor, false},
    {SpvOpAtomicFAddEXT, SpvOpFAdd, false},
    {SpvOpAtomicFMinEXT, SpvOpFUnordLessThan, true},
    {SpvOpAtomicFMaxEXT, SpvOpFUnordGreaterThan, true},
};

enum {
    /* Places among an atomic's operands. */
    VALUE = 3,
    EXCHANGED_VALUE = 4,
    COMPARED_VALUE = 5
};

static spvb_id choose(spvb_module *module, spvb_id type, SpvOp comparison, spvb_words compared,
                      spvb_id if_true, spvb_id if_false)
{
    spvb_id holds = spvb_code(module, comparison, spvb_bool_type(module), compared);

    return spvb_code(module, SpvOpSelect, type, SPVB_WORDS(holds, if_true, if_false));
}

static spvb_id new_value(spvb_module *module, const spvb_instruction *atomic, spvb_id old)
{
    const uint32_t *operands = atomic->operands;
    spvb_id type = atomic->type;

    if (atomic->opcode == SpvOpAtomicCompareExchange) {
        return choose(module, type, SpvOpIEqual, SPVB_WORDS(old, operands[COMPARED_VALUE]),
                      operands[EXCHANGED_VALUE], old);
    }
    spvb_id value = atomic->count > VALUE ? operands[VALUE] : spvb_splat_bits(module, type, 1);
    for (size_t i = 0; i < SPVB_COUNT_OF(updates); i++) {
        if (updates[i].atomic == atomic->opcode) {
            return updates[i].is_comparison
                       ? choose(module, type, updates[i].opcode, SPVB_WORDS(old, value), old, value)
                       : spvb_code(module, updates[i].opcode, type, SPVB_WORDS(old, value));
        }
    }
    return value;
}

static void lower(void *state, spvb_instruction *atomic)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    spvb_id pointer = atomic->operands[0];
    SpvStorageClass storage = spvb_storage_class(module, spvb_value_type(module, pointer));

    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate) {
        return;
    }
    bool counts =
        atomic->opcode == SpvOpAtomicIIncrement || atomic->opcode == SpvOpAtomicIDecrement;
    if (counts && !spvb_shape_of(module, atomic->type).bits) {
        spvb_refuse(pass, atomic, "needs an integer as its result");
    }
    spvb_id old =
        atomic->type ? spvb_code(module, SpvOpLoad, atomic->type, SPVB_WORDS(pointer)) : SPVB_NO_ID;
    if (atomic->opcode != SpvOpAtomicLoad) {
        spvb_id value = new_value(module, atomic, old);
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(pointer, value));
    }
    if (old) {
        spvb_replace(module, atomic, old);
    } else {
        spvb_remove(module, atomic);
    }
    spvb_note_change(pass, "local atomics lowered");
}

void spvb_lower_local_atomics(spvb_pass *pass)
{
    uint32_t opcodes[SPVB_COUNT_OF(updates) + 4] = {
        SpvOpAtomicLoad, SpvOpAtomicStore, SpvOpAtomicExchange, SpvOpAtomicCompareExchange};

    for (size_t i = 0; i < SPVB_COUNT_OF(updates); i++) {
        opcodes[SPVB_COUNT_OF(opcodes) - 1 - i] = updates[i].atomic;
    }
    spvb_rewrite_each(pass, (spvb_words){opcodes, SPVB_COUNT_OF(opcodes)}, lower, pass);
}
