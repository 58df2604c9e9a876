/* Emits an operation as code, or as an OpSpecConstantOp if its operands are constants and SPIR-V
 * allows it there. */
#include "analysis/effects.h"
#include "builder/values/values.h"

enum {
    MOST_OPERANDS = 3
};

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

/* A vector or matrix gets one OpSpecConstantOp per scalar, because postprocess can split the code
 * and the composite constants of a type that the target lacks, but not an OpSpecConstantOp. */
spvb_id spvb_specialize(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    uint32_t count = spvb_part_count(module, type);
    uint32_t words[1 + MOST_OPERANDS] = {opcode};
    spvb_short_list list;

    if (!count) {
        for (size_t i = 0; i < operands.count; i++) {
            words[1 + i] = operands.data[i];
        }
        return spvb_declare(module, SpvOpSpecConstantOp, type,
                            (spvb_words){words, 1 + operands.count});
    }
    spvb_id *parts = spvb_scratch_ids(module, &list, count);
    for (uint32_t part = 0; parts && part < count; part++) {
        for (size_t i = 0; i < operands.count; i++) {
            spvb_id whole = operands.data[i];
            words[i] = is_scalar_value(module, whole) ? whole : spvb_part_of(module, whole, part);
        }
        parts[part] = spvb_specialize(module, opcode, spvb_part_type(module, type, part),
                                      (spvb_words){words, operands.count});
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

spvb_id spvb_elementwise(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    if (spvb_is_constant_expression(module, operands) && spvb_can_specialize(module, opcode)) {
        return spvb_specialize(module, opcode, type, operands);
    }
    return spvb_try_code(module, opcode, type, operands);
}
