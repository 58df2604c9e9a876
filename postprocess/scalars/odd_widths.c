/* Integer promotion: an integer of an odd width lives in the low bits of one of 32 or 64, its
 * *container*, whose other bits are always zero. So most operations need no change. The others
 * sign-extend an operand first, or mask their result:
 *
 *     %q = OpSDiv %i24 %a %b    =>    %x = (%a << 8) >> 8, with the sign
 *                                     %y = (%b << 8) >> 8
 *                                     %q = (%x / %y) & 0xffffff
 *
 * The types change first, in place. From then on a table says which width each value has, and since
 * every value keeps its id, the table stays right. */
#include "analysis/effects.h"
#include "postprocess/extensions.h"
#include "postprocess/scalars/steps.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

/* What is known of a type, and of the values that have it. */
typedef struct widths {
    uint8_t own;     /* The odd width of a scalar, or of a vector's lanes. Otherwise 0. */
    uint8_t held;    /* That of itself, or of a part at any depth. */
    uint8_t pointed; /* That which a pointer's pointee holds. */
} widths;

typedef struct promoter {
    spvb_pass *pass;
    spvb_module *module;
    widths *ids;
    uint32_t id_count;
} promoter;

/* Sets of arguments. */
enum {
    NONE = 0,
    FIRST = 1 << 0,
    SECOND = 1 << 1,
    ALL = 7,
};

typedef enum treatment {
    FITS,      /* The result has no bits above the width. */
    OVERFLOWS, /* It may have, so it is masked. */
    GIVES_PAIR,
} treatment;

/* A run of instructions of one set. */
typedef struct rule {
    spvb_kind set;
    uint16_t first;
    uint16_t last;
    uint8_t signed_arguments;
    treatment result;
} rule;

#define CORE(first, last) SPVB_KIND_OPCODE, SpvOp##first, SpvOp##last
#define GLSL(first, last) SPVB_SET_GLSL, GLSLstd450##first, GLSLstd450##last
#define OPENCL(first, last) SPVB_SET_OPENCL, OpenCLstd_##first, OpenCLstd_##last

/* The first row that fits decides, so an exception stands before its run. */
static const rule rules[] = {
    {CORE(ConvertSToF, ConvertSToF), FIRST, FITS},
    {CORE(SConvert, SConvert), FIRST, OVERFLOWS},
    {CORE(ConvertFToU, ConvertPtrToU), NONE, OVERFLOWS},
    {CORE(ConvertUToPtr, ConvertUToPtr), NONE, FITS},
    {CORE(Bitcast, Bitcast), NONE, FITS},
    {CORE(UDiv, UDiv), NONE, FITS},
    {CORE(UMod, UMod), NONE, FITS},
    {CORE(SDiv, SMod), ALL, OVERFLOWS},
    {CORE(SNegate, IMul), NONE, OVERFLOWS},
    {CORE(IAddCarry, UMulExtended), NONE, GIVES_PAIR},
    {CORE(SMulExtended, SMulExtended), SECOND, GIVES_PAIR},
    {CORE(SGreaterThan, SGreaterThan), ALL, FITS},
    {CORE(SGreaterThanEqual, SGreaterThanEqual), ALL, FITS},
    {CORE(SLessThan, SLessThan), ALL, FITS},
    {CORE(SLessThanEqual, SLessThanEqual), ALL, FITS},
    {CORE(IEqual, ULessThanEqual), NONE, FITS},
    {CORE(ShiftRightArithmetic, ShiftRightArithmetic), FIRST, OVERFLOWS},
    {CORE(ShiftLeftLogical, ShiftLeftLogical), NONE, OVERFLOWS},
    {CORE(ShiftRightLogical, BitwiseAnd), NONE, FITS},
    {CORE(Not, BitCount), NONE, OVERFLOWS},

    /* Only the first index of these may be negative. */
    {CORE(PtrAccessChain, PtrAccessChain), SECOND, FITS},
    {CORE(InBoundsPtrAccessChain, InBoundsPtrAccessChain), SECOND, FITS},
    {CORE(Variable, Variable), NONE, FITS},
    {CORE(Load, InBoundsAccessChain), NONE, FITS},
    {CORE(Function, FunctionCall), NONE, FITS},
    {CORE(ReturnValue, ReturnValue), NONE, FITS},
    {CORE(ExpectKHR, ExpectKHR), NONE, FITS},
    {CORE(PoisonKHR, PoisonKHR), NONE, FITS},

    {CORE(GroupNonUniformAllEqual, GroupNonUniformBroadcastFirst), NONE, FITS},
    {CORE(GroupNonUniformShuffle, GroupNonUniformIMul), NONE, OVERFLOWS},
    {CORE(GroupNonUniformUMin, GroupNonUniformUMin), NONE, OVERFLOWS},
    {CORE(GroupNonUniformUMax, GroupNonUniformUMax), NONE, FITS},
    {CORE(GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseXor), NONE, OVERFLOWS},
    {CORE(GroupNonUniformQuadBroadcast, GroupNonUniformQuadSwap), NONE, FITS},

    {GLSL(SAbs, SSign), ALL, OVERFLOWS},
    {GLSL(SMin, SMin), ALL, OVERFLOWS},
    {GLSL(SMax, SMax), ALL, OVERFLOWS},
    {GLSL(SClamp, SClamp), ALL, OVERFLOWS},
    {GLSL(UMin, UClamp), NONE, FITS},
    {GLSL(Ldexp, Ldexp), SECOND, FITS},
    {GLSL(FindILsb, FindUMsb), NONE, OVERFLOWS},

    {OPENCL(SAbs, SAbs_diff), ALL, OVERFLOWS},
    {OPENCL(SClamp, SClamp), ALL, OVERFLOWS},
    {OPENCL(SMax, SMax), ALL, OVERFLOWS},
    {OPENCL(SMin, SMin), ALL, OVERFLOWS},
    {OPENCL(UClamp, UClamp), NONE, FITS},
    {OPENCL(UMax, UMin), NONE, FITS},
    {OPENCL(Popcount, Popcount), NONE, FITS},
    {OPENCL(UAbs, UAbs_diff), NONE, FITS},
};

static const rule *find_rule(const spvb_operation *operation)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(rules); i++) {
        if (operation->number <= rules[i].last && operation->number >= rules[i].first &&
            operation->set == rules[i].set) {
            return &rules[i];
        }
    }
    return NULL;
}

static widths widths_of(const promoter *state, spvb_id id)
{
    return id < state->id_count ? state->ids[id] : (widths){0};
}

static uint32_t container_bits(uint32_t width)
{
    return width < 32 ? 32 : 64;
}

static uint64_t mask_of(uint32_t width)
{
    return (UINT64_C(1) << width) - 1;
}

static _Noreturn void refuse(const promoter *state, const spvb_instruction *instruction,
                             uint32_t width, const char *circumstance)
{
    spvb_refuse(state->pass, instruction,
                "%shas an integer with a width of %u bits%s; convert it to 8, 16, 32 or 64 bits",
                spvb_wrapped_name(state->module, instruction).text, width, circumstance);
}

static widths measure_type(const promoter *state, spvb_instruction *type)
{
    widths found = {0};

    SPVB_EACH_ID (state->module, type, part) {
        if (!spvb_value_type(state->module, *part.word) && !found.held) {
            found.held = widths_of(state, *part.word).held;
        }
    }
    switch (type->opcode) {
    case SpvOpTypeInt:
        if (spvb_is_odd(state->pass, spvb_shape_of(state->module, type->result))) {
            found.own = found.held = (uint8_t)type->operands[0];
        }
        return found;
    case SpvOpTypeVector:
    case SpvOpTypeVectorIdEXT:
        return widths_of(state, type->operands[0]);
    case SpvOpTypePointer:
        return (widths){.pointed = found.held};
    case SpvOpTypeFunction:
        return (widths){0};
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeStruct:
        return found;
    default:
        if (found.held) {
            refuse(state, type, found.held, "");
        }
        return found;
    }
}

/* Whether only this module's code sees the memory, so that its layout is free to change. */
static bool is_internal(const spvb_module *module, spvb_id pointer_type)
{
    SpvStorageClass storage = spvb_storage_class(module, pointer_type);

    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           (storage == SpvStorageClassWorkgroup &&
            !spvb_has_decoration(module, spvb_pointee(module, pointer_type), SPVB_NO_MEMBER,
                                 SpvDecorationBlock));
}

static void check_memory(const promoter *state, const spvb_instruction *each)
{
    const spvb_module *module = state->module;
    uint32_t width = widths_of(state, each->type).pointed;
    spvb_id pointer_type = each->type;

    if (each->opcode == SpvOpLoad || each->opcode == SpvOpStore) {
        width = widths_of(state, each->opcode == SpvOpLoad ? each->type : each->operands[1]).held;
        pointer_type = spvb_value_type(module, each->operands[0]);
    }
    if (width && !is_internal(module, pointer_type)) {
        refuse(state, each, width, " in memory that has a layout");
    }
    if (each->opcode == SpvOpBitcast) {
        width = width ? width : widths_of(state, each->operands[0]).pointed;
        if (width) {
            refuse(state, each, width, " behind a pointer that it casts");
        }
    }
}

static void measure(promoter *state)
{
    SPVB_EACH_IN_MODULE (state->module, each) {
        if (each->result) {
            state->ids[each->result] = spvb_opcode_has(each->opcode, SPVB_IS_TYPE)
                                           ? measure_type(state, each)
                                           : widths_of(state, each->type);
        }
        check_memory(state, each);
    }
}

static void replace_types(const promoter *state)
{
    spvb_module *module = state->module;

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, type) {
        if (type->opcode == SpvOpTypeInt && widths_of(state, type->result).own) {
            spvb_rewrite(module, type, SpvOpTypeInt, SPVB_NO_ID,
                         SPVB_WORDS(container_bits(type->operands[0]), false));
            spvb_note_change(state->pass, "types promoted");
        }
    }
    spvb_forget_upper_layer(module);
    spvb_pass_types(state->pass);
    spvb_apply_edits(module);
}

/* `value`, in an operation with the same number in every lane. */
static spvb_id with_number(spvb_lowering *lowering, SpvOp opcode, spvb_id value, uint64_t number)
{
    spvb_module *module = lowering->module;
    spvb_id type = spvb_value_type(module, value);
    spvb_shape shape = spvb_lanes_shape(module, type);

    if (!(shape.kind & SPVB_INTEGER)) {
        spvb_refuse(lowering->pass, spvb_lookup(module, value),
                    "is used as an integer, and is none");
    }
    spvb_id scalar = spvb_scalar_constant(module, shape.scalar, number);
    return spvb_lowered_code(lowering, opcode, type,
                             SPVB_WORDS(value, spvb_splat(module, type, scalar)));
}

static spvb_id sign_extend(spvb_lowering *lowering, spvb_id value, uint32_t width)
{
    uint32_t spare = container_bits(width) - width;
    uint64_t bits = 0;

    if (spvb_constant_bits(lowering->module, value, &bits)) {
        bits = spvb_cut_to_width(bits, (spvb_shape){.kind = SPVB_SIGNED, .bits = width});
        return spvb_scalar_constant(lowering->module, spvb_value_type(lowering->module, value),
                                    bits);
    }
    value = with_number(lowering, SpvOpShiftLeftLogical, value, spare);
    return with_number(lowering, SpvOpShiftRightArithmetic, value, spare);
}

/* With its operands at the top of their containers, a sum carries as it should. So does the high
 * half of a product, with one factor there. */
static spvb_id compute_pair(spvb_lowering *lowering, uint32_t width)
{
    spvb_id type = lowering->operation.type;
    spvb_id half_type = spvb_value_type(lowering->module, lowering->arguments[0]);
    uint32_t spare = container_bits(width) - width;
    uint32_t shifted = lowering->operation.opcode <= SpvOpISubBorrow ? 2 : 1;

    for (uint32_t i = 0; i < shifted; i++) {
        lowering->arguments[i] =
            with_number(lowering, SpvOpShiftLeftLogical, lowering->arguments[i], spare);
    }
    spvb_id pair = spvb_repeat_operation(lowering, type);
    spvb_id low =
        spvb_lowered_code(lowering, SpvOpCompositeExtract, half_type, SPVB_WORDS(pair, 0));
    spvb_id high =
        spvb_lowered_code(lowering, SpvOpCompositeExtract, half_type, SPVB_WORDS(pair, 1));

    low = with_number(lowering, SpvOpShiftRightLogical, low, spare);
    high = with_number(lowering, SpvOpBitwiseAnd, high, mask_of(width));
    return spvb_lowered_code(lowering, SpvOpCompositeConstruct, type, SPVB_WORDS(low, high));
}

static void apply_rule(const promoter *state, spvb_instruction *instruction, const rule *row)
{
    static const char change[] = "operations promoted";
    spvb_lowering lowering = spvb_start_lowering(state->pass, instruction);
    widths result = widths_of(state, instruction->result);

    for (uint32_t i = 0; i < lowering.argument_count && row->signed_arguments >> i; i++) {
        uint32_t width = widths_of(state, lowering.arguments[i]).own;
        if (width && row->signed_arguments >> i & 1) {
            lowering.arguments[i] = sign_extend(&lowering, lowering.arguments[i], width);
        }
    }
    if (row->result == GIVES_PAIR && result.held) {
        spvb_finish_lowering(&lowering, compute_pair(&lowering, result.held), change);
    } else if (row->result == OVERFLOWS && result.own) {
        spvb_id full = spvb_repeat_operation(&lowering, instruction->type);
        spvb_finish_lowering(
            &lowering, with_number(&lowering, SpvOpBitwiseAnd, full, mask_of(result.own)), change);
    }
}

static void mask_literal(uint32_t *words, uint32_t length, uint32_t width)
{
    for (uint32_t i = 0; i < length && i < 2; i++) {
        words[i] &= (uint32_t)(mask_of(width) >> 32 * i);
    }
}

/* The host sets a whole container, so the constant that it sets is masked by another. */
static void mask_spec_constant(const promoter *state, spvb_instruction *constant, uint32_t width)
{
    spvb_module *module = state->module;
    spvb_lowering lowering = spvb_start_lowering(state->pass, constant);
    spvb_id set = spvb_declare(module, SpvOpSpecConstant, constant->type, spvb_words_of(constant));

    spvb_copy_decorations(module, constant->result, set);
    spvb_remove_decoration(module, constant->result, SPVB_NO_MEMBER, SpvDecorationSpecId);
    spvb_finish_lowering(&lowering, with_number(&lowering, SpvOpBitwiseAnd, set, mask_of(width)),
                         "operations promoted");
}

/* An undefined value might have bits above its width, so it becomes 0. */
static void promote_constant(const promoter *state, spvb_instruction *constant, uint32_t width,
                             bool is_global)
{
    spvb_module *module = state->module;
    SpvOp opcode = constant->opcode;
    spvb_id type = constant->type;

    if (opcode == SpvOpUndef && is_global) {
        spvb_rewrite(module, constant, SpvOpConstantNull, type, SPVB_NO_WORDS);
    } else if (opcode == SpvOpUndef) {
        spvb_id zero = spvb_declare(module, SpvOpConstantNull, type, SPVB_NO_WORDS);
        spvb_rewrite(module, constant, SpvOpCopyObject, type, SPVB_WORDS(zero));
    } else if (opcode == SpvOpConstant) {
        mask_literal(constant->operands, constant->count, width);
        spvb_register(module, constant);
    } else if (opcode == SpvOpSpecConstant) {
        mask_spec_constant(state, constant, width);
    } else if (opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse) {
        spvb_rewrite(module, constant, SpvOpConstant, type,
                     SPVB_WORDS(opcode == SpvOpConstantTrue));
    } else if (opcode == SpvOpSpecConstantTrue || opcode == SpvOpSpecConstantFalse) {
        spvb_words value = SPVB_WORDS(opcode == SpvOpSpecConstantTrue);
        mask_spec_constant(state, spvb_rewrite(module, constant, SpvOpSpecConstant, type, value),
                           width);
    }
}

static void mask_cases(const promoter *state, spvb_instruction *branch, uint32_t width)
{
    SPVB_EACH_OPERAND (state->module, branch, each) {
        if (each.kind == SPVB_KIND_CASE) {
            mask_literal(each.word, each.length, width);
        }
    }
}

/* The odd width of an instruction's result, or of any operand. */
static uint32_t width_in_use(const promoter *state, spvb_instruction *instruction)
{
    uint32_t width = widths_of(state, instruction->result).held;

    SPVB_EACH_ID (state->module, instruction, operand) {
        width = width ? width : widths_of(state, *operand.word).held;
    }
    return width;
}

static void promote(const promoter *state, spvb_instruction *instruction, bool is_global)
{
    spvb_operation operation = spvb_operation_of(state->module, instruction);
    uint32_t width = width_in_use(state, instruction);
    const rule *row = width ? find_rule(&operation) : NULL;

    if (!width || (spvb_opcode_effects(operation.opcode) & SPVB_FORWARDS_BITS) ||
        spvb_set_is_debug_or_non_semantic(operation.set)) {
        return;
    }
    if (operation.opcode == SpvOpSwitch) {
        mask_cases(state, instruction, width);
    } else if (row) {
        apply_rule(state, instruction, row);
    } else if (operation.opcode == SpvOpUndef ||
               spvb_opcode_has(operation.opcode, SPVB_IS_CONSTANT)) {
        promote_constant(state, instruction, width, is_global);
    } else {
        refuse(state, instruction, width, "");
    }
}

void spvb_promote_odd_widths(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    promoter state = {pass, module, SPVB_ID_TABLE(pass, widths), module->definitions.count};

    measure(&state);
    replace_types(&state);
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->type && each->result < state.id_count) {
            promote(&state, each, true);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
        promote(&state, each, false);
    }
    spvb_drop_capability(pass, SpvCapabilityArbitraryPrecisionIntegersINTEL);
    spvb_drop_extension(pass, "SPV_INTEL_arbitrary_precision_integers");
    spvb_drop_extension(pass, "SPV_ALTERA_arbitrary_precision_integers");
    if (spvb_is_for_graphics(module)) {
        spvb_drop_capability(pass, SpvCapabilityInt4TypeINTEL);
        spvb_drop_extension(pass, "SPV_INTEL_int4");
    }
}
