/* Finds the instructions that the target lacks, and hands each to its formula in library.c. */
#include "postprocess/scalars/formula.h"
#include "postprocess/scalars/terms.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>
#include <spvb/values.h>
#include <stdio.h>
#include <string.h>

static const char *name_of(const spvb_lowering *lowering)
{
    const spvb_grammar_entry *entry =
        spvb_grammar_find(lowering->operation.set, lowering->operation.number);

    return entry ? spvb_grammar_name(entry) : "";
}

static const char *without_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

/* OpenCL's cross product of four lanes ignores the last, and gives it 0. */
static spvb_id cross_of_four(spvb_lowering *lowering, spvb_shape shape)
{
    static const uint32_t first_three[] = {0, 1, 2};
    spvb_module *module = lowering->module;
    spvb_id set = spvb_import(module, SPVB_SET_GLSL);
    spvb_id a = spvb_shuffle(module, lowering->arguments[0], first_three, 3);
    spvb_id b = spvb_shuffle(module, lowering->arguments[1], first_three, 3);
    spvb_id product = spvb_code(module, SpvOpExtInst, spvb_value_type(module, a),
                                SPVB_WORDS(set, GLSLstd450Cross, a, b));
    const spvb_id parts[] = {product, spvb_scalar_constant(module, shape.scalar, 0)};

    return spvb_construct(module, lowering->operation.type, parts, SPVB_COUNT_OF(parts));
}

/* shuffle(x, mask) and shuffle2(x, y, mask), which read only the low bits of each index. */
static spvb_id shuffle(spvb_lowering *lowering, spvb_shape shape)
{
    spvb_module *module = lowering->module;
    uint32_t sources = lowering->operation.number == OpenCLstd_Shuffle ? 1 : 2;
    spvb_id source = lowering->arguments[0];
    spvb_id mask = lowering->arguments[sources];
    uint32_t width = spvb_value_shape(module, source).lanes;

    if (!width || !shape.lanes || shape.lanes > SPVB_CONSTANT_LANES) {
        spvb_refuse_types(lowering);
    }
    spvb_id all = spvb_construct(
        module, spvb_shape_type(module, (spvb_shape){shape.scalar, .lanes = sources * width}),
        lowering->arguments, sources);
    spvb_id low_bits =
        spvb_constant_uint(module, spvb_value_type(module, mask), sources * width - 1);
    spvb_id indices = spvb_and(module, mask, low_bits);
    spvb_id lanes[SPVB_CONSTANT_LANES];

    for (uint32_t i = 0; i < shape.lanes; i++) {
        spvb_id index = spvb_extract(module, indices, i);
        lanes[i] =
            spvb_code(module, SpvOpVectorExtractDynamic, shape.scalar, SPVB_WORDS(all, index));
    }
    return spvb_construct(module, lowering->operation.type, lanes, shape.lanes);
}

static void lower_opencl(void *state, spvb_instruction *instruction)
{
    spvb_pass *pass = state;

    if (spvb_set_of(pass->module, instruction) != SPVB_SET_OPENCL) {
        return;
    }
    spvb_lowering lowering = spvb_start_lowering(pass, instruction);
    spvb_shape shape = spvb_shape_of(pass->module, instruction->type);
    uint32_t number = lowering.operation.number;
    const char *name = name_of(&lowering);

    if (number == OpenCLstd_Prefetch) {
        spvb_remove(pass->module, instruction);
    } else if (number == OpenCLstd_Cross && shape.lanes == 4) {
        spvb_finish_lowering(&lowering, cross_of_four(&lowering, shape), "operations lowered");
    } else if (number == OpenCLstd_Shuffle || number == OpenCLstd_Shuffle2) {
        spvb_finish_lowering(&lowering, shuffle(&lowering, shape), "operations lowered");
    } else if (number == OpenCLstd_Select && shape.lanes) {
        spvb_apply_formula(&lowering, "select_lanes");
    } else {
        name = without_prefix(without_prefix(without_prefix(name, "half_"), "native_"), "fast_");
        spvb_apply_formula(&lowering, name);
    }
}

static void lower_core(void *state, spvb_instruction *instruction)
{
    spvb_lowering lowering = spvb_start_lowering(state, instruction);

    spvb_apply_formula(&lowering, name_of(&lowering));
}

/* A conversion to an integer drops the fraction, so any other rounding comes before it. */
static void round_operand(spvb_pass *pass, spvb_instruction *conversion, uint32_t mode)
{
    static const uint8_t roundings[] = {
        [SpvFPRoundingModeRTE] = GLSLstd450RoundEven,
        [SpvFPRoundingModeRTZ] = GLSLstd450Trunc,
        [SpvFPRoundingModeRTP] = GLSLstd450Ceil,
        [SpvFPRoundingModeRTN] = GLSLstd450Floor,
    };
    spvb_module *module = pass->module;
    spvb_id value = conversion->operands[0];
    spvb_id set = spvb_import(module, SPVB_SET_GLSL);

    conversion->operands[0] = spvb_code(module, SpvOpExtInst, spvb_value_type(module, value),
                                        SPVB_WORDS(set, roundings[mode], value));
    spvb_remove_decoration(module, conversion->result, SPVB_NO_MEMBER, SpvDecorationFPRoundingMode);
    spvb_note_change(pass, "roundings made code");
}

static void lower_decorated_conversion(void *state, spvb_instruction *conversion)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    uint32_t mode = spvb_decoration_value(module, conversion->result, SPVB_NO_MEMBER,
                                          SpvDecorationFPRoundingMode, SpvFPRoundingModeMax);

    if (conversion->opcode <= SpvOpConvertFToS && mode <= SpvFPRoundingModeRTN) {
        round_operand(pass, conversion, mode);
    }
    if (spvb_has_decoration(module, conversion->result, SPVB_NO_MEMBER,
                            SpvDecorationSaturatedConversion)) {
        lower_core(pass, conversion);
    }
}

static bool has_decorated_conversion(const spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, each) {
        if (each->opcode == SpvOpDecorate &&
            (each->operands[1] == SpvDecorationSaturatedConversion ||
             each->operands[1] == SpvDecorationFPRoundingMode)) {
            return true;
        }
    }
    return false;
}

void spvb_lower_kernel_operations(spvb_pass *pass)
{
    spvb_module *module = pass->module;

    if (!spvb_is_for_graphics(module) && spvb_is_kernel(module)) {
        /* SPIR-V 1.6 has dropped it, for kernels too. */
        if (module->version >= SPVB_SPIRV(1, 6)) {
            spvb_rewrite_each(pass, SPVB_WORDS(SpvOpLessOrGreater), lower_core, pass);
        }
        return;
    }
    spvb_rewrite_each(pass,
                      SPVB_WORDS(SpvOpIsFinite, SpvOpIsNormal, SpvOpSignBitSet, SpvOpLessOrGreater,
                                 SpvOpOrdered, SpvOpUnordered, SpvOpSatConvertSToU,
                                 SpvOpSatConvertUToS),
                      lower_core, pass);
    if (has_decorated_conversion(module)) {
        spvb_rewrite_each(
            pass, SPVB_WORDS(SpvOpConvertFToU, SpvOpConvertFToS, SpvOpUConvert, SpvOpSConvert),
            lower_decorated_conversion, pass);
    }
    bool has_lowered = false;
    SPVB_EACH (module, SPVB_SECTION_IMPORTS, import) {
        if (spvb_map_get(&module->sets, import->result) != SPVB_SET_OPENCL) {
            continue;
        }
        if (!has_lowered) {
            spvb_rewrite_each(pass, SPVB_WORDS(SpvOpExtInst), lower_opencl, pass);
            has_lowered = true;
        }
        spvb_remove(module, import);
        spvb_note_change(pass, "imports removed");
    }
}

/* Only Vulkan limits the core instructions to 32 bits. GLSL.std.450 limits its own. */
static void lower_bit_operation(spvb_pass *pass, spvb_instruction *instruction)
{
    spvb_module *module = pass->module;
    bool is_extended = instruction->opcode == SpvOpExtInst;
    spvb_id base = spvb_resolve(module, instruction->operands[is_extended ? 2 : 0]);
    spvb_shape shape = spvb_value_shape(module, base);
    bool is_limited = is_extended || module->target->client == SPVB_CLIENT_VULKAN;

    if (shape.kind != SPVB_BOOL && !spvb_is_odd(pass, shape) &&
        !(is_limited && (shape.kind & SPVB_INTEGER) && shape.bits != 32)) {
        return;
    }
    spvb_lowering lowering = spvb_start_lowering(pass, instruction);
    spvb_short_text name;

    snprintf(name.text, sizeof name.text, "long_%s", name_of(&lowering));
    bool is_long = shape.bits > 32 && spvb_find_formula(name.text, strlen(name.text));
    spvb_apply_formula(&lowering, is_long ? name.text : name_of(&lowering));
}

static bool finds_highest_bit(const spvb_module *module, const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpExtInst &&
           (instruction->operands[1] == GLSLstd450FindSMsb ||
            instruction->operands[1] == GLSLstd450FindUMsb) &&
           spvb_set_of(module, instruction) == SPVB_SET_GLSL;
}

void spvb_lower_bit_operations(spvb_pass *pass)
{
    if (!spvb_has_seen_any(pass->module, SpvOpBitFieldInsert, SpvOpBitCount) &&
        !spvb_has_seen(pass->module, SpvOpExtInst)) {
        return;
    }
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        if ((each->opcode >= SpvOpBitFieldInsert && each->opcode <= SpvOpBitCount) ||
            finds_highest_bit(pass->module, each)) {
            lower_bit_operation(pass, each);
        }
    }
}
