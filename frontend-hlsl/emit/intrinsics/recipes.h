/* The recipes of check/intrinsics.h, and what they work with. */
#ifndef SPVB_HLSL_EMIT_RECIPES_H
#define SPVB_HLSL_EMIT_RECIPES_H

#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/emitter.h"

enum {
    MOST_OPERANDS = 4,
};

/* A call whose plain operands are evaluated. */
typedef struct intrinsic_call {
    hlsl_emitter *emitter;
    spvb_module *module;
    const hlsl_expression *expression;
    const uint16_t *codes;
    spvb_id type;             /* Of the result. */
    const hlsl_type *generic; /* Of the first operand, or of the result if there is none. */
    uint32_t count;
    /* An output's is set by the recipe, and stored after it. A reference has none. */
    spvb_id values[MOST_OPERANDS];
    const hlsl_reference *reference;
} intrinsic_call;

typedef spvb_id intrinsic_recipe(intrinsic_call *call);

/* The one of three `codes` that is for the first operand's family. */
uint32_t spvb_hlsl_code_for(const intrinsic_call *call);

/* The first operand's shape with another scalar. */
spvb_id spvb_hlsl_shaped(const intrinsic_call *call, hlsl_scalar scalar);

/* An instruction of GLSL.std.450 with the call's type. Where literals have become doubles, those
 * that take none compute in floats. */
spvb_id spvb_hlsl_extended(const intrinsic_call *call, uint32_t code, const spvb_id *operands,
                           uint32_t count);

/* Emits for each row of a matrix, or for each scalar, and puts the results and outputs together. */
spvb_id spvb_hlsl_by_rows(intrinsic_call *call, intrinsic_recipe *recipe);
spvb_id spvb_hlsl_by_scalars(intrinsic_call *call, intrinsic_recipe *recipe);

static inline bool spvb_hlsl_has_workgroups(hlsl_stage stage)
{
    return stage == HLSL_STAGE_COMPUTE || stage == HLSL_STAGE_AMPLIFICATION ||
           stage == HLSL_STAGE_MESH;
}

/* A library's export may yet be called from any stage. */
static inline hlsl_stage spvb_hlsl_current_stage(hlsl_emitter *emitter, hlsl_stage otherwise)
{
    const hlsl_entry_point *entry = spvb_hlsl_current_entry(emitter);

    return entry ? entry->stage : otherwise;
}

/* Reports that the entry point's stage cannot use `name`. */
void spvb_hlsl_refuse_stage(hlsl_emitter *emitter, hlsl_span span, const char *name);

static inline spvb_id word(const intrinsic_call *call, uint32_t value)
{
    return spvb_hlsl_word(call->emitter, value);
}

/* A constant with the type of a value. */
static inline spvb_id real_like(const intrinsic_call *call, spvb_id example, double value)
{
    return spvb_constant_float(call->module, spvb_type_of(call->module, example), value);
}

static inline uint32_t bits_of(const hlsl_type *type)
{
    return spvb_hlsl_scalar_facts(type->scalar)->bits;
}

/* `first` and `second` follow the scope, unless they are SPVB_NO_ID. */
static inline spvb_id in_subgroup(const intrinsic_call *call, SpvOp opcode, spvb_id type,
                                  spvb_id first, spvb_id second)
{
    const uint32_t operands[] = {word(call, SpvScopeSubgroup), first, second};

    return spvb_emit(call->module, opcode, type, SPVB_NO_ID, operands, 1 + !!first + !!second);
}

intrinsic_recipe spvb_hlsl_color_to_bytes, spvb_hlsl_determinant, spvb_hlsl_distance_vector,
    spvb_hlsl_dot, spvb_hlsl_dot2_add, spvb_hlsl_frexp, spvb_hlsl_is_finite, spvb_hlsl_is_normal,
    spvb_hlsl_ldexp, spvb_hlsl_lit, spvb_hlsl_log10, spvb_hlsl_mad, spvb_hlsl_modf, spvb_hlsl_mul,
    spvb_hlsl_reciprocal, spvb_hlsl_saturate, spvb_hlsl_sign, spvb_hlsl_sincos, spvb_hlsl_transpose;

intrinsic_recipe spvb_hlsl_add_uint64, spvb_hlsl_bitcast, spvb_hlsl_count_bits, spvb_hlsl_dot4_add,
    spvb_hlsl_first_bit_high, spvb_hlsl_first_bit_low, spvb_hlsl_from_half_bits,
    spvb_hlsl_join_double, spvb_hlsl_masked_sad, spvb_hlsl_pack, spvb_hlsl_reverse_bits,
    spvb_hlsl_split_double, spvb_hlsl_to_half_bits, spvb_hlsl_unpack;

intrinsic_recipe spvb_hlsl_atomic, spvb_hlsl_barrier, spvb_hlsl_flagged_barrier, spvb_hlsl_clip,
    spvb_hlsl_clock, spvb_hlsl_is_helper, spvb_hlsl_non_uniform, spvb_hlsl_print;

intrinsic_recipe spvb_hlsl_wave, spvb_hlsl_wave_all_equal, spvb_hlsl_wave_builtin,
    spvb_hlsl_wave_count_bits, spvb_hlsl_wave_match, spvb_hlsl_wave_prefix, spvb_hlsl_wave_reduce;

intrinsic_recipe spvb_hlsl_derivative, spvb_hlsl_quad_read, spvb_hlsl_quad_swap,
    spvb_hlsl_quad_vote;

spvb_id spvb_hlsl_emit_ray_intrinsic(hlsl_emitter *emitter, const hlsl_expression *expression);

#endif
