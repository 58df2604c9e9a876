/* Writes an operation that OpSpecConstantOp lacks with those that it has. The upper layer knows
 * most of the ways: OpAll is a chain of OpLogicalAnd, OpUConvert is OpSConvert and a mask, and a
 * bitcast between integers adds 0. */
#include "builder/values/values.h"
#include "postprocess/extensions.h"
#include "postprocess/spec_constants/steps.h"

#include <spvb/values.h>

static spvb_shape shape_of_value(const spvb_module *module, spvb_id value)
{
    return spvb_shape_of(module, spvb_value_type(module, value));
}

/* `scalars` and `wide-vectors` turn these into what every OpSpecConstantOp has. */
static bool is_lowered_later(const spvb_module *module, const spvb_operation *operation)
{
    if (operation->opcode < SpvOpConvertSToF || operation->opcode > SpvOpUConvert) {
        return false;
    }
    return shape_of_value(module, operation->operands.data[0]).kind == SPVB_BOOL ||
           spvb_shape_of(module, operation->type).kind == SPVB_BOOL;
}

bool spvb_has_legal_opcode(const spvb_pass *pass, const spvb_instruction *constant)
{
    const spvb_module *module = pass->module;
    spvb_operation operation = spvb_operation_of(module, constant);
    SpvOp opcode = operation.opcode;

    return spvb_can_specialize(module, opcode) || !spvb_grammar_opcode(opcode) ||
           opcode == SpvOpCooperativeMatrixLengthKHR || opcode == SpvOpCooperativeMatrixLengthNV ||
           (spvb_is_pointer(module, operation.type) && spvb_is_kernel(module)) ||
           (opcode == SpvOpUConvert && spvb_declares_extension(pass, "SPV_AMD_gpu_shader_int16")) ||
           is_lowered_later(module, &operation);
}

static spvb_id zero_extend(spvb_module *module, spvb_id type, spvb_id value)
{
    spvb_shape from = shape_of_value(module, value);

    from.scalar = spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(from.bits, 0));
    return spvb_convert(module, type, spvb_bitcast(module, spvb_shape_type(module, from), value));
}

/* A part of a vector, a matrix or an array. An index out of range gives the first. */
static spvb_id part_at(spvb_lowering *lowering, spvb_id whole, spvb_id index)
{
    spvb_module *module = lowering->module;
    uint32_t count = spvb_part_count(module, spvb_value_type(module, whole));
    uint64_t known = 0;

    if (spvb_constant_bits(module, index, &known)) {
        return spvb_extract(module, whole, known < count ? (uint32_t)known : 0);
    }
    spvb_id chosen = spvb_extract(module, whole, 0);
    for (uint32_t i = 1; i < count && i < SPVB_MOST_SELECTED_PARTS; i++) {
        spvb_id number = spvb_constant_uint(module, spvb_value_type(module, index), i);
        spvb_id is_chosen = spvb_equal(module, index, number);
        spvb_id part = spvb_extract(module, whole, i);
        chosen = spvb_lowered_code(lowering, SpvOpSelect, lowering->operation.type,
                                   SPVB_WORDS(is_chosen, part, chosen));
    }
    return chosen;
}

static bool is_between_integers(const spvb_lowering *lowering)
{
    spvb_shape to = spvb_shape_of(lowering->module, lowering->operation.type);
    spvb_shape from = shape_of_value(lowering->module, lowering->arguments[0]);

    return (to.kind & SPVB_INTEGER) && (from.kind & SPVB_INTEGER) && spvb_is_same_shape(to, from) &&
           to.bits <= 64 && from.bits <= 64;
}

static bool has_few_parts(const spvb_module *module, spvb_id value)
{
    uint32_t count = spvb_part_count(module, spvb_value_type(module, value));

    return count && count <= SPVB_MOST_SELECTED_PARTS;
}

/* SPVB_NO_ID if there is no way. */
static spvb_id expand(spvb_lowering *lowering)
{
    spvb_module *module = lowering->module;
    spvb_id type = lowering->operation.type;
    spvb_id first = lowering->arguments[0];

    switch (lowering->operation.opcode) {
    case SpvOpAny:
        return spvb_any(module, first);
    case SpvOpAll:
        return spvb_all(module, first);
    case SpvOpUConvert:
        return is_between_integers(lowering) ? zero_extend(module, type, first) : SPVB_NO_ID;
    case SpvOpBitcast:
        return is_between_integers(lowering) ? spvb_bitcast(module, type, first) : SPVB_NO_ID;
    case SpvOpCopyObject:
        return first;
    case SpvOpCompositeConstruct:
        return spvb_construct(module, type, lowering->arguments, lowering->argument_count);
    case SpvOpVectorExtractDynamic:
        return has_few_parts(module, first) ? part_at(lowering, first, lowering->arguments[1])
                                            : SPVB_NO_ID;
    default:
        return SPVB_NO_ID;
    }
}

void spvb_expand_constant(spvb_pass *pass, spvb_instruction *constant)
{
    spvb_lowering lowering = spvb_start_lowering(pass, constant);
    spvb_words arguments = {lowering.arguments, lowering.argument_count};

    if (!arguments.count || spvb_when_all_known(pass->module, arguments) == SPVB_KNOWN_WHEN_RUN) {
        return;
    }
    spvb_id value = expand(&lowering);
    if (value) {
        spvb_finish_lowering(&lowering, value, "operations rewritten");
    }
}
