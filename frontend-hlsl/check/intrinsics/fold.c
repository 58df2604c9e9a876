/* Constant folding of the intrinsics that shaders use where a constant is required, such as in an
 * array's length. */
#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"

#include <math.h>
#include <spvb/maths.h>
#include <string.h>

enum {
    MOST_OPERANDS = 3,
};

/* The minimum or the maximum. If one operand is a NaN, it is the other. */
static hlsl_number extreme(hlsl_family family, hlsl_number a, hlsl_number b, bool wants_greater)
{
    bool is_less = family == HLSL_SIGNED_INTEGER ? a.integer < b.integer : a.bits < b.bits;

    if (family == HLSL_FLOATING && (isnan(a.real) || isnan(b.real))) {
        return isnan(a.real) ? b : a;
    }
    is_less = family == HLSL_FLOATING ? a.real < b.real : is_less;
    return is_less == wants_greater ? b : a;
}

static hlsl_number absolute(hlsl_family family, hlsl_number number)
{
    if (family == HLSL_FLOATING) {
        number.bits &= UINT64_MAX >> 1;
    } else if (family == HLSL_SIGNED_INTEGER && number.integer < 0) {
        number.bits = 0 - number.bits;
    }
    return number;
}

static bool fold_maths(const hlsl_expression *call, const hlsl_number *x, hlsl_number *result)
{
    hlsl_family family = spvb_hlsl_family(call->type);

    switch (call->intrinsic->codes[0]) {
    case SPVB_ABS:
        *result = absolute(family, x[0]);
        return true;
    case SPVB_MIN_NUMBER:
    case SPVB_MAX_NUMBER:
        *result = extreme(family, x[0], x[1], call->intrinsic->codes[0] == SPVB_MAX_NUMBER);
        return true;
    case SPVB_CLAMP_NUMBER:
        *result = extreme(family, extreme(family, x[0], x[1], true), x[2], false);
        return true;
    default:
        return false;
    }
}

/* A NaN is left for run time, since its bits might not survive the way through a double. */
static bool fold_bitcast(const hlsl_expression *call, hlsl_number number, hlsl_number *result)
{
    uint32_t bits = (uint32_t)number.bits;
    float real = 0;

    if (spvb_hlsl_family(call->operands[0]->type) == HLSL_FLOATING) {
        real = (float)number.real;
        memcpy(&bits, &real, sizeof bits);
    }
    result->bits = bits;
    if (spvb_hlsl_family(call->type) == HLSL_FLOATING) {
        memcpy(&real, &bits, sizeof real);
        result->real = real;
    }
    return spvb_hlsl_scalar_facts(call->type->scalar)->bits == 32 && !isnan(real);
}

static bool fold_leaf(const hlsl_expression *call, const hlsl_number *x, hlsl_number *result)
{
    if (call->kind == HLSL_SELECT) {
        *result = x[0].bits ? x[1] : x[2];
        return true;
    }
    if (call->kind == HLSL_BINARY) {
        result->bits =
            call->operation == HLSL_BIT_AND ? x[0].bits & x[1].bits : x[0].bits | x[1].bits;
        return true;
    }
    if (call->intrinsic->kind == HLSL_INTRINSIC_BITCAST) {
        return fold_bitcast(call, x[0], result);
    }
    return call->intrinsic->kind == HLSL_INTRINSIC_MATHS && fold_maths(call, x, result);
}

hlsl_expression *spvb_hlsl_fold_intrinsic(hlsl_checker *checker, hlsl_expression *call)
{
    const hlsl_number *known[MOST_OPERANDS];
    uint32_t leaf_count = call->type->leaf_count;

    if (!spvb_hlsl_is_numeric(call->type) || call->operand_count > MOST_OPERANDS) {
        return call;
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        known[i] = spvb_hlsl_known_value(call->operands[i]);
        if (!known[i] || call->operands[i]->type->leaf_count != leaf_count) {
            return call;
        }
    }
    hlsl_number *results = SPVB_NEW(&checker->unit->arena, hlsl_number, leaf_count);
    for (uint32_t leaf = 0; leaf < leaf_count; leaf++) {
        hlsl_number operands[MOST_OPERANDS] = {0};
        for (uint32_t i = 0; i < call->operand_count; i++) {
            operands[i] = known[i][leaf];
        }
        if (!fold_leaf(call, operands, &results[leaf])) {
            return call;
        }
        results[leaf] = spvb_hlsl_round_to_scalar(call->type->scalar, results[leaf]);
    }
    hlsl_expression *constant =
        spvb_hlsl_expression(checker, HLSL_CONSTANT, call->type, call->span, 0);
    constant->numbers = results;
    checker->clamps_shifts = false;
    return constant;
}
