/* Evaluates an intrinsic's operands, and hands them to its recipe. An instruction may take whole
 * matrices, since postprocess splits it. */
#include "frontend-hlsl/emit/intrinsics/recipes.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

uint32_t spvb_hlsl_code_for(const intrinsic_call *call)
{
    hlsl_family family = spvb_hlsl_family(call->generic);

    if (family == HLSL_FLOATING) {
        return call->codes[0];
    }
    return call->codes[family == HLSL_SIGNED_INTEGER ? 1 : 2];
}

spvb_id spvb_hlsl_shaped(const intrinsic_call *call, hlsl_scalar scalar)
{
    hlsl_emitter *emitter = call->emitter;

    return spvb_hlsl_emit_type(
        emitter, spvb_hlsl_with_scalar(emitter->program->types, call->generic, scalar));
}

static bool is_output(const intrinsic_call *call, uint32_t index)
{
    return call->expression->operands[index]->kind == HLSL_OUTPUT;
}

/* The type of an operand, or past the last of the result, in the shape that is being worked on. */
static const hlsl_type *type_at(const intrinsic_call *call, uint32_t index)
{
    const hlsl_expression *expression = call->expression;
    const hlsl_type *whole =
        index < call->count ? expression->operands[index]->type : expression->type;

    return whole->kind == HLSL_TYPE_VOID
               ? whole
               : spvb_hlsl_with_scalar(call->emitter->program->types, call->generic, whole->scalar);
}

static spvb_id by_parts(intrinsic_call *call, intrinsic_recipe *recipe, hlsl_type_kind stop)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_id made[MOST_OPERANDS + 1][4];

    if (call->generic->kind <= stop) {
        return recipe(call);
    }
    for (uint32_t index = 0; index < spvb_hlsl_part_count(call->generic); index++) {
        intrinsic_call part = *call;
        part.generic = spvb_hlsl_part_type(emitter->program->types, call->generic, index);
        part.type = spvb_hlsl_emit_type(emitter, type_at(&part, call->count));
        for (uint32_t i = 0; i < call->count; i++) {
            part.values[i] = is_output(call, i) ? SPVB_NO_ID
                                                : spvb_hlsl_emit_part(emitter, type_at(call, i),
                                                                      call->values[i], index);
        }
        made[call->count][index] = by_parts(&part, recipe, stop);
        for (uint32_t i = 0; i < call->count; i++) {
            made[i][index] = part.values[i];
        }
    }
    for (uint32_t i = 0; i < call->count; i++) {
        call->values[i] = is_output(call, i)
                              ? spvb_hlsl_emit_whole(emitter, type_at(call, i), made[i])
                              : call->values[i];
    }
    const hlsl_type *result = type_at(call, call->count);
    return result->kind == HLSL_TYPE_VOID
               ? SPVB_NO_ID
               : spvb_hlsl_emit_whole(emitter, result, made[call->count]);
}

spvb_id spvb_hlsl_by_rows(intrinsic_call *call, intrinsic_recipe *recipe)
{
    return by_parts(call, recipe, HLSL_TYPE_VECTOR);
}

spvb_id spvb_hlsl_by_scalars(intrinsic_call *call, intrinsic_recipe *recipe)
{
    return by_parts(call, recipe, HLSL_TYPE_SCALAR);
}

static spvb_id emit_core(intrinsic_call *call)
{
    return spvb_emit(call->module, spvb_hlsl_code_for(call), call->type, SPVB_NO_ID, call->values,
                     call->count);
}

/* Direct3D's minimum and maximum pass over a NaN, which costs nothing if there is none. */
static uint32_t without_nans(uint32_t code)
{
    switch (code) {
    case GLSLstd450NMin:
        return GLSLstd450FMin;
    case GLSLstd450NMax:
        return GLSLstd450FMax;
    case GLSLstd450NClamp:
        return GLSLstd450FClamp;
    default:
        return code;
    }
}

spvb_id spvb_hlsl_extended(const intrinsic_call *call, uint32_t code, const spvb_id *operands,
                           uint32_t count)
{
    spvb_module *module = call->module;
    bool narrows =
        code >= GLSLstd450Radians && code <= GLSLstd450Log2 && bits_of(call->generic) == 64;
    spvb_id type = narrows ? spvb_hlsl_shaped(call, HLSL_FLOAT) : call->type;
    spvb_id values[MOST_OPERANDS];

    for (uint32_t i = 0; i < count; i++) {
        values[i] = narrows ? spvb_convert(module, type, operands[i]) : operands[i];
    }
    spvb_id result = spvb_emit_extended(module, "GLSL.std.450", code, type,
                                        &(spvb_part){values, count, NULL}, 1);
    return narrows ? spvb_convert(module, call->type, result) : result;
}

static spvb_id emit_glsl(intrinsic_call *call)
{
    uint32_t code = spvb_hlsl_code_for(call);

    if (!code) {
        return call->values[0];
    }
    code = call->emitter->unit->options.has_finite_math ? without_nans(code) : code;
    return spvb_hlsl_extended(call, code, call->values, call->count);
}

static spvb_id emit_all_or_any(intrinsic_call *call)
{
    return (call->codes[0] == SpvOpAll ? spvb_all : spvb_any)(call->module, call->values[0]);
}

static intrinsic_recipe *const recipes[HLSL_RECIPE_COUNT] = {
    [HLSL_RECIPE_CORE] = emit_core,
    [HLSL_RECIPE_GLSL] = emit_glsl,
    [HLSL_RECIPE_ALL_OR_ANY] = emit_all_or_any,
    [HLSL_RECIPE_COLOR_TO_BYTES] = spvb_hlsl_color_to_bytes,
    [HLSL_RECIPE_DETERMINANT] = spvb_hlsl_determinant,
    [HLSL_RECIPE_DISTANCE_VECTOR] = spvb_hlsl_distance_vector,
    [HLSL_RECIPE_DOT] = spvb_hlsl_dot,
    [HLSL_RECIPE_DOT2_ADD] = spvb_hlsl_dot2_add,
    [HLSL_RECIPE_FREXP] = spvb_hlsl_frexp,
    [HLSL_RECIPE_IS_FINITE] = spvb_hlsl_is_finite,
    [HLSL_RECIPE_IS_NORMAL] = spvb_hlsl_is_normal,
    [HLSL_RECIPE_LDEXP] = spvb_hlsl_ldexp,
    [HLSL_RECIPE_LIT] = spvb_hlsl_lit,
    [HLSL_RECIPE_LOG10] = spvb_hlsl_log10,
    [HLSL_RECIPE_MAD] = spvb_hlsl_mad,
    [HLSL_RECIPE_MODF] = spvb_hlsl_modf,
    [HLSL_RECIPE_MUL] = spvb_hlsl_mul,
    [HLSL_RECIPE_RECIPROCAL] = spvb_hlsl_reciprocal,
    [HLSL_RECIPE_SATURATE] = spvb_hlsl_saturate,
    [HLSL_RECIPE_SIGN] = spvb_hlsl_sign,
    [HLSL_RECIPE_SINCOS] = spvb_hlsl_sincos,
    [HLSL_RECIPE_TRANSPOSE] = spvb_hlsl_transpose,
    [HLSL_RECIPE_ADD_UINT64] = spvb_hlsl_add_uint64,
    [HLSL_RECIPE_BITCAST] = spvb_hlsl_bitcast,
    [HLSL_RECIPE_COUNT_BITS] = spvb_hlsl_count_bits,
    [HLSL_RECIPE_DOT4_ADD] = spvb_hlsl_dot4_add,
    [HLSL_RECIPE_FIRST_BIT_HIGH] = spvb_hlsl_first_bit_high,
    [HLSL_RECIPE_FIRST_BIT_LOW] = spvb_hlsl_first_bit_low,
    [HLSL_RECIPE_FROM_HALF_BITS] = spvb_hlsl_from_half_bits,
    [HLSL_RECIPE_JOIN_DOUBLE] = spvb_hlsl_join_double,
    [HLSL_RECIPE_MASKED_SAD] = spvb_hlsl_masked_sad,
    [HLSL_RECIPE_PACK] = spvb_hlsl_pack,
    [HLSL_RECIPE_REVERSE_BITS] = spvb_hlsl_reverse_bits,
    [HLSL_RECIPE_SPLIT_DOUBLE] = spvb_hlsl_split_double,
    [HLSL_RECIPE_TO_HALF_BITS] = spvb_hlsl_to_half_bits,
    [HLSL_RECIPE_UNPACK] = spvb_hlsl_unpack,
    [HLSL_RECIPE_ATOMIC] = spvb_hlsl_atomic,
    [HLSL_RECIPE_COMPARE_EXCHANGE] = spvb_hlsl_atomic,
    [HLSL_RECIPE_BARRIER] = spvb_hlsl_barrier,
    [HLSL_RECIPE_FLAGGED_BARRIER] = spvb_hlsl_flagged_barrier,
    [HLSL_RECIPE_CLIP] = spvb_hlsl_clip,
    [HLSL_RECIPE_CLOCK] = spvb_hlsl_clock,
    [HLSL_RECIPE_DERIVATIVE] = spvb_hlsl_derivative,
    [HLSL_RECIPE_IS_HELPER] = spvb_hlsl_is_helper,
    [HLSL_RECIPE_NON_UNIFORM] = spvb_hlsl_non_uniform,
    [HLSL_RECIPE_PRINT] = spvb_hlsl_print,
    [HLSL_RECIPE_WAVE] = spvb_hlsl_wave,
    [HLSL_RECIPE_WAVE_ALL_EQUAL] = spvb_hlsl_wave_all_equal,
    [HLSL_RECIPE_WAVE_BUILTIN] = spvb_hlsl_wave_builtin,
    [HLSL_RECIPE_WAVE_COUNT_BITS] = spvb_hlsl_wave_count_bits,
    [HLSL_RECIPE_WAVE_MATCH] = spvb_hlsl_wave_match,
    [HLSL_RECIPE_WAVE_PREFIX] = spvb_hlsl_wave_prefix,
    [HLSL_RECIPE_WAVE_REDUCE] = spvb_hlsl_wave_reduce,
    [HLSL_RECIPE_QUAD_READ] = spvb_hlsl_quad_read,
    [HLSL_RECIPE_QUAD_SWAP] = spvb_hlsl_quad_swap,
    [HLSL_RECIPE_QUAD_VOTE] = spvb_hlsl_quad_vote,
};

static void evaluate_operands(intrinsic_call *call)
{
    const char *signature = call->expression->intrinsic->signature;
    uint32_t first = 0;

    if (strchr(signature, ':')[1] == '&') {
        call->reference =
            spvb_hlsl_emit_reference(call->emitter, call->expression->operands[first++]);
    }
    for (uint32_t i = first; i < call->count; i++) {
        if (!is_output(call, i)) {
            call->values[i] = spvb_hlsl_emit_value(call->emitter, call->expression->operands[i]);
        }
    }
}

spvb_id spvb_hlsl_emit_intrinsic(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    const hlsl_intrinsic *row = expression->intrinsic;

    if (row->recipe == HLSL_RECIPE_EXECUTION_MODE) {
        return spvb_hlsl_emit_execution_mode(emitter, expression);
    }
    if (row->recipe == HLSL_RECIPE_STAGE) {
        return spvb_hlsl_emit_stage_intrinsic(emitter, expression);
    }
    if (row->recipe >= HLSL_RECIPE_RAY_CALL && row->recipe <= HLSL_RECIPE_RAY_VALUE) {
        return spvb_hlsl_emit_ray_intrinsic(emitter, expression);
    }
    if (row->recipe >= HLSL_RECIPE_WAVE && emitter->unit->options.spirv_version < HLSL_SPIRV_1_3) {
        spvb_hlsl_error(emitter->unit, expression->span,
                        "'%s' needs Vulkan 1.1; add -fspv-target-env=vulkan1.1", row->name);
    }
    intrinsic_call call = {
        .emitter = emitter,
        .module = emitter->module,
        .expression = expression,
        .codes = row->codes,
        .type = spvb_hlsl_emit_type(emitter, expression->type),
        .generic = expression->operand_count ? expression->operands[0]->type : expression->type,
        /* One with any number of operands evaluates them itself. */
        .count = strchr(row->signature, '*') ? 0 : expression->operand_count,
    };
    evaluate_operands(&call);
    spvb_id result = recipes[row->recipe](&call);
    for (uint32_t i = 0; i < call.count; i++) {
        if (is_output(&call, i)) {
            spvb_hlsl_emit_output(emitter, expression->operands[i], call.values[i]);
        }
    }
    return result;
}
