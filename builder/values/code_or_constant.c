/* Chooses what an operation becomes: a constant if its operands are plain ones, an OpSpecConstantOp
 * if the host may set one and SPIR-V allows the operation there, and otherwise code. */
#include "analysis/effects.h"
#include "builder/values/values.h"

bool spvb_is_kernel(const spvb_module *module)
{
    const spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);

    return module->target->client == SPVB_CLIENT_OPENCL ||
           (model->opcode == SpvOpMemoryModel && model->operands[1] == SpvMemoryModelOpenCL) ||
           spvb_find_declaration(module, SpvOpCapability, SPVB_NO_ID,
                                 SPVB_WORDS(SpvCapabilityKernel));
}

bool spvb_can_specialize(const spvb_module *module, SpvOp opcode)
{
    unsigned flags = spvb_opcode_effects(opcode);

    return (flags & SPVB_SPECIALIZES) ||
           (opcode == SpvOpUConvert && module->version >= SPVB_SPIRV(1, 4)) ||
           ((flags & SPVB_SPECIALIZES_IN_KERNELS) && spvb_is_kernel(module));
}

static bool is_scalar_value(const spvb_module *module, spvb_id value)
{
    return spvb_is_scalar_shape(spvb_shape_of(module, spvb_value_type(module, value)));
}

spvb_words spvb_parts_at(spvb_module *module, spvb_words operands, uint32_t index, spvb_id *parts)
{
    for (size_t i = 0; i < operands.count; i++) {
        spvb_id whole = operands.data[i];
        parts[i] = is_scalar_value(module, whole) ? whole : spvb_part_of(module, whole, index);
    }
    return (spvb_words){parts, operands.count};
}

/* A vector or matrix gets one OpSpecConstantOp per scalar, because postprocess can split the code
 * and the composite constants of a type that the target lacks, but not an OpSpecConstantOp. */
spvb_id spvb_specialize(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    uint32_t count = spvb_part_count(module, type);
    uint32_t words[1 + SPVB_MOST_ELEMENTWISE_OPERANDS] = {opcode};
    spvb_short_list list;

    if (!count) {
        for (size_t i = 0; i < operands.count; i++) {
            words[1 + i] = operands.data[i];
        }
        spvb_id folded = spvb_try_fold(module, opcode, type, operands);
        return folded ? folded
                      : spvb_declare(module, SpvOpSpecConstantOp, type,
                                     (spvb_words){words, 1 + operands.count});
    }
    spvb_id *parts = spvb_scratch_ids(module, &list, count);
    for (uint32_t part = 0; parts && part < count; part++) {
        parts[part] = spvb_specialize(module, opcode, spvb_part_type(module, type, part),
                                      spvb_parts_at(module, operands, part, words));
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

spvb_id spvb_try_code(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    if (!module->cursor) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "no function is open, and %s must be code here",
                         spvb_opcode_name(opcode).text);
    }
    return spvb_code(module, opcode, type, operands);
}

/* SPVB_NO_ID if it has to be code. */
SPVB_OUT_OF_LINE static spvb_id of_constants(spvb_module *module, SpvOp opcode, spvb_id type,
                                             spvb_words operands)
{
    if (spvb_is_cooperative(module, type)) {
        return SPVB_NO_ID;
    }
    /* An integer is unknown only if it is undefined. What else the evaluator leaves open, as for a
     * kernel's subnormal floats, the driver can work out. */
    bool may_specialize = !spvb_are_plain_constants(module, operands) ||
                          (!module->cursor && !(spvb_shape_of(module, type).kind & SPVB_INTEGER));

    return may_specialize && spvb_can_specialize(module, opcode)
               ? spvb_specialize(module, opcode, type, operands)
               : spvb_fold(module, opcode, type, operands);
}

spvb_id spvb_elementwise(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_id constant = spvb_is_constant_expression(module, operands)
                           ? of_constants(module, opcode, type, operands)
                           : SPVB_NO_ID;

    return constant ? constant : spvb_try_code(module, opcode, type, operands);
}
