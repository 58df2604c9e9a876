/* Relaxed atomics on a place. */
#include "builder/places/places.h"
#include "builder/values/values.h"

/* By the kind of scalar. OpNop where there is none. A float is subtracted by adding. */
static const struct {
    uint16_t of_unsigned;
    uint16_t of_signed;
    uint16_t of_float;
} opcodes[] = {
    [SPVB_ATOMIC_LOAD] = {SpvOpAtomicLoad, SpvOpAtomicLoad, SpvOpAtomicLoad},
    [SPVB_ATOMIC_STORE] = {SpvOpAtomicStore, SpvOpAtomicStore, SpvOpAtomicStore},
    [SPVB_ATOMIC_EXCHANGE] = {SpvOpAtomicExchange, SpvOpAtomicExchange, SpvOpAtomicExchange},
    [SPVB_ATOMIC_ADD] = {SpvOpAtomicIAdd, SpvOpAtomicIAdd, SpvOpAtomicFAddEXT},
    [SPVB_ATOMIC_SUBTRACT] = {SpvOpAtomicISub, SpvOpAtomicISub, SpvOpAtomicFAddEXT},
    [SPVB_ATOMIC_MINIMUM] = {SpvOpAtomicUMin, SpvOpAtomicSMin, SpvOpAtomicFMinEXT},
    [SPVB_ATOMIC_MAXIMUM] = {SpvOpAtomicUMax, SpvOpAtomicSMax, SpvOpAtomicFMaxEXT},
    [SPVB_ATOMIC_AND] = {SpvOpAtomicAnd, SpvOpAtomicAnd, SpvOpNop},
    [SPVB_ATOMIC_OR] = {SpvOpAtomicOr, SpvOpAtomicOr, SpvOpNop},
    [SPVB_ATOMIC_XOR] = {SpvOpAtomicXor, SpvOpAtomicXor, SpvOpNop},
};

static bool has_vulkan_memory_model(const spvb_module *module)
{
    const spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);

    return model->opcode == SpvOpMemoryModel && model->operands[1] == SpvMemoryModelVulkan;
}

/* The scope of all invocations that can see such memory, or SpvScopeMax if it has no atomics. */
static SpvScope scope_of(const spvb_module *module, SpvStorageClass storage)
{
    switch (storage) {
    case SpvStorageClassWorkgroup:
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        return SpvScopeWorkgroup;
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassImage:
    case SpvStorageClassCrossWorkgroup:
    case SpvStorageClassGeneric:
        /* What the older memory models call Device, Vulkan's calls QueueFamily. */
        return has_vulkan_memory_model(module) ? SpvScopeQueueFamily : SpvScopeDevice;
    default:
        return SpvScopeMax;
    }
}

/* Checks that atomics work on the place, and returns the constant for its scope. */
static spvb_id check_atomic_place(spvb_module *module, const spvb_step *step, bool may_be_float)
{
    spvb_shape shape = spvb_shape_of(module, step->type);
    SpvScope scope = scope_of(module, step->storage);
    bool fits = shape.kind == SPVB_FLOAT ? may_be_float : shape.bits >= 32;

    if (shape.lanes || !fits) {
        return spvb_fail_type(module, "place", step->type,
                              may_be_float ? "a float, or an integer of 32 or 64 bits"
                                           : "an integer of 32 or 64 bits");
    }
    if (scope == SpvScopeMax) {
        return spvb_fail(module, SPVB_ERROR_USAGE,
                         "`place` must be in a buffer, an image or a workgroup's memory");
    }
    return spvb_word_constant(module, scope);
}

static SpvOp choose_opcode(spvb_atomic_operation operation, spvb_scalar_kind kind)
{
    if (kind == SPVB_FLOAT) {
        return opcodes[operation].of_float;
    }
    return kind == SPVB_SIGNED ? opcodes[operation].of_signed : opcodes[operation].of_unsigned;
}

static bool check_operands(spvb_module *module, spvb_atomic_operation operation,
                           const spvb_step *step, spvb_id *value)
{
    if (operation == SPVB_ATOMIC_LOAD) {
        return *value ? spvb_fail(module, SPVB_ERROR_USAGE, "a load takes no `value`")
                      : spvb_check_readable(module, step);
    }
    return spvb_check_writable(module, step) &&
           spvb_check_value_of(module, "value", value, step->type);
}

spvb_id spvb_atomic(spvb_module *module, spvb_atomic_operation operation, spvb_place place,
                    spvb_id value)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);

    if (!step) {
        return SPVB_NO_ID;
    }
    if ((size_t)operation >= SPVB_COUNT_OF(opcodes)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`operation`, %d, is unknown", (int)operation);
    }
    spvb_id scope = check_atomic_place(module, step, opcodes[operation].of_float != SpvOpNop);
    if (!scope || !check_operands(module, operation, step, &value)) {
        return SPVB_NO_ID;
    }
    SpvOp opcode = choose_opcode(operation, spvb_shape_of(module, step->type).kind);
    if (opcode == SpvOpAtomicFAddEXT && operation == SPVB_ATOMIC_SUBTRACT) {
        value = spvb_try_code(module, SpvOpFNegate, step->type, SPVB_WORDS(value));
    }
    spvb_id pointer = spvb_pointer_to(module, step);
    const uint32_t operands[] = {pointer, scope,
                                 spvb_word_constant(module, SpvMemorySemanticsMaskNone), value};

    return spvb_try_code(module, opcode, operation == SPVB_ATOMIC_STORE ? SPVB_NO_ID : step->type,
                         (spvb_words){operands, value ? 4 : 3});
}

spvb_id spvb_atomic_compare_exchange(spvb_module *module, spvb_place place, spvb_id expected,
                                     spvb_id value)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);
    spvb_id scope = step ? check_atomic_place(module, step, false) : SPVB_NO_ID;

    if (!scope || !spvb_check_value_of(module, "expected", &expected, step->type) ||
        !check_operands(module, SPVB_ATOMIC_EXCHANGE, step, &value)) {
        return SPVB_NO_ID;
    }
    spvb_id pointer = spvb_pointer_to(module, step);
    spvb_id relaxed = spvb_word_constant(module, SpvMemorySemanticsMaskNone);

    return spvb_try_code(module, SpvOpAtomicCompareExchange, step->type,
                         SPVB_WORDS(pointer, scope, relaxed, relaxed, value, expected));
}
