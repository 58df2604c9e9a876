/* What an instruction needs because of its operands' types or values. */
#include "postprocess/capabilities/needs.h"

#include <spirv/unified1/GLSL.std.450.h>

static void need_for_import(spvb_needs *needs, spvb_instruction *import)
{
    if (needs->module->version < SPVB_SPIRV(1, 6) &&
        spvb_set_is_non_semantic(spvb_grammar_set(spvb_string_at(import, 0)))) {
        spvb_require_extension(needs->pass, "SPV_KHR_non_semantic_info");
    }
}

static SpvCapability float_atomic_capability(SpvOp opcode, uint32_t bits)
{
    static const SpvCapability by_width[][3] = {
        {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
         SpvCapabilityAtomicFloat64MinMaxEXT},
        {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
         SpvCapabilityAtomicFloat64AddEXT},
    };

    return by_width[opcode == SpvOpAtomicFAddEXT][(bits > 16) + (bits > 32)];
}

static void need_for_atomic(spvb_needs *needs, spvb_instruction *atomic)
{
    const spvb_module *module = needs->module;
    SpvOp opcode = atomic->opcode;
    spvb_shape shape = spvb_shape_of(module, opcode == SpvOpAtomicStore
                                                 ? spvb_value_type(module, atomic->operands[3])
                                                 : atomic->type);

    if ((shape.kind & SPVB_INTEGER) && shape.bits == 64) {
        spvb_need(needs, atomic, SpvCapabilityInt64Atomics);
    } else if (shape.kind == SPVB_FLOAT && shape.lanes) {
        spvb_need(needs, atomic, SpvCapabilityAtomicFloat16VectorNV);
    } else if (opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
               opcode == SpvOpAtomicFMaxEXT) {
        spvb_need(needs, atomic, float_atomic_capability(opcode, shape.bits));
    }
}

/* A logical pointer that is chosen, computed or compared is a variable pointer (2.16.1). */
static void need_for_pointer(spvb_needs *needs, spvb_instruction *instruction)
{
    bool compares = instruction->opcode >= SpvOpPtrEqual && instruction->opcode <= SpvOpPtrDiff;
    spvb_id type =
        compares ? spvb_value_type(needs->module, instruction->operands[0]) : instruction->type;
    SpvStorageClass storage = spvb_storage_class(needs->module, type);

    if (needs->addressing_model == SpvAddressingModelPhysical32 ||
        needs->addressing_model == SpvAddressingModelPhysical64) {
        return;
    }
    if (storage == SpvStorageClassStorageBuffer) {
        spvb_need(needs, instruction, SpvCapabilityVariablePointersStorageBuffer);
    } else if (storage == SpvStorageClassWorkgroup) {
        spvb_need(needs, instruction, SpvCapabilityVariablePointers);
    }
}

static void need_for_dot_product(spvb_needs *needs, spvb_instruction *product)
{
    spvb_shape input =
        spvb_shape_of(needs->module, spvb_value_type(needs->module, product->operands[0]));

    if (!input.lanes) {
        spvb_need(needs, product, SpvCapabilityDotProductInput4x8BitPacked);
    } else if (input.lanes == 4 && input.bits == 8) {
        spvb_need_or_advise(needs, product, SpvCapabilityDotProductInput4x8Bit,
                            !spvb_was_given(needs, SpvCapabilityDotProductInputAll));
    } else {
        spvb_need(needs, product, SpvCapabilityDotProductInputAll);
    }
}

/* OpTypeFloat's optional second operand. SpvFPEncodingMax for an IEEE float, or for no float. */
static SpvFPEncoding encoding_of(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *scalar = spvb_lookup(module, type);

    return scalar->opcode == SpvOpTypeFloat && scalar->count > 1 ? scalar->operands[1]
                                                                 : SpvFPEncodingMax;
}

static void need_for_float_dot_product(spvb_needs *needs, spvb_instruction *product)
{
    if (encoding_of(needs->module, product->type) == SpvFPEncodingBFloat16KHR) {
        spvb_need(needs, product, SpvCapabilityBFloat16DotProductKHR);
    }
}

static void need_for_cooperative_matrix(spvb_needs *needs, spvb_instruction *matrix)
{
    SpvFPEncoding encoding = encoding_of(needs->module, matrix->operands[0]);

    if (encoding == SpvFPEncodingBFloat16KHR) {
        spvb_need(needs, matrix, SpvCapabilityBFloat16CooperativeMatrixKHR);
    } else if (encoding == SpvFPEncodingFloat8E4M3EXT || encoding == SpvFPEncodingFloat8E5M2EXT) {
        spvb_need(needs, matrix, SpvCapabilityFloat8CooperativeMatrixEXT);
    }
}

static void need_for_ray_flags(spvb_needs *needs, spvb_instruction *trace)
{
    spvb_id operand = trace->operands[trace->opcode == SpvOpTraceRayKHR ? 1 : 2];
    uint64_t flags = 0;

    spvb_constant_bits(needs->module, operand, &flags);
    if (flags & (SpvRayFlagsSkipTrianglesKHRMask | SpvRayFlagsSkipAABBsKHRMask)) {
        spvb_advise(needs, trace, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    }
    if (flags & SpvRayFlagsForceOpacityMicromap2StateEXTMask) {
        spvb_advise(needs, trace, SpvCapabilityRayTracingOpacityMicromapEXT);
    }
}

static void need_for_extended(spvb_needs *needs, spvb_instruction *extended)
{
    const spvb_module *module = needs->module;

    if (extended->operands[1] == GLSLstd450FrexpStruct &&
        spvb_set_of(module, extended) == SPVB_SET_GLSL &&
        spvb_shape_of(module, spvb_part_type(module, extended->type, 1)).bits == 16) {
        spvb_require_extension(needs->pass, "SPV_AMD_gpu_shader_int16");
    }
}

/* Later versions allow more of some old instructions, which matters when a version is lowered. */

static void need_for_decoration(spvb_needs *needs, spvb_instruction *decoration)
{
    const spvb_instruction *target = spvb_lookup(needs->module, decoration->operands[0]);

    if (decoration->operands[1] == SpvDecorationNonWritable && target->opcode == SpvOpVariable &&
        (target->operands[0] == SpvStorageClassFunction ||
         target->operands[0] == SpvStorageClassPrivate)) {
        spvb_need_version(needs, target, 4, "NonWritable on a Function or Private variable");
    }
}

/* Of the two extensions for buffer addresses, only the later one casts them from and to vectors. */
static void need_for_bitcast(spvb_needs *needs, spvb_instruction *cast)
{
    const spvb_module *module = needs->module;
    spvb_id source = spvb_value_type(module, cast->operands[0]);
    spvb_id pointer = spvb_is_pointer(module, source) ? source : cast->type;
    spvb_id other = pointer == source ? cast->type : source;

    if (module->version < SPVB_SPIRV(1, 5) &&
        spvb_storage_class(module, pointer) == SpvStorageClassPhysicalStorageBuffer &&
        spvb_opcode_of(module, other) == SpvOpTypeVector) {
        spvb_require_extension(needs->pass, "SPV_KHR_physical_storage_buffer");
    }
}

static void need_for_broadcast(spvb_needs *needs, spvb_instruction *broadcast)
{
    if (!spvb_opcode_has(spvb_opcode_of(needs->module, broadcast->operands[2]), SPVB_IS_CONSTANT)) {
        spvb_need_version(needs, broadcast, 5, "an invocation that is not a constant");
    }
}

static void need_for_copy(spvb_needs *needs, spvb_instruction *copy)
{
    uint32_t masks = 0;

    SPVB_EACH_OPERAND (needs->module, copy, operand) {
        masks += operand.kind == SPVB_KIND_MEMORY_ACCESS;
    }
    if (masks > 1) {
        spvb_need_version(needs, copy, 4, "a second set of memory operands");
    }
}

spvb_rule *spvb_rule_for_operands(const spvb_grammar_entry *opcode)
{
    switch (opcode->value) {
    case SpvOpExtInstImport:
        return need_for_import;
    case SpvOpExtInst:
        return need_for_extended;
    case SpvOpSelect:
    case SpvOpPhi:
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
    case SpvOpPtrAccessChain:
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpConstantNull:
        return need_for_pointer;
    case SpvOpSDot:
    case SpvOpUDot:
    case SpvOpSUDot:
    case SpvOpSDotAccSat:
    case SpvOpUDotAccSat:
    case SpvOpSUDotAccSat:
        return need_for_dot_product;
    case SpvOpDot:
        return need_for_float_dot_product;
    case SpvOpTypeCooperativeMatrixKHR:
        return need_for_cooperative_matrix;
    case SpvOpBitcast:
        return need_for_bitcast;
    case SpvOpTraceRayKHR:
    case SpvOpRayQueryInitializeKHR:
        return need_for_ray_flags;
    case SpvOpDecorate:
        return need_for_decoration;
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformQuadBroadcast:
        return need_for_broadcast;
    case SpvOpCopyMemory:
    case SpvOpCopyMemorySized:
        return need_for_copy;
    default:
        return opcode->group == SPVB_GROUP_ATOMIC ? need_for_atomic : NULL;
    }
}
