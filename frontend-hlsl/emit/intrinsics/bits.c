/* Intrinsics that count, find, pack and reinterpret bits. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

typedef struct halves {
    spvb_id low;
    spvb_id high;
} halves;

static spvb_id words_type(const intrinsic_call *call, uint32_t count)
{
    return spvb_type_vector(call->module, spvb_type_uint(call->module, 32), count);
}

static halves split(const intrinsic_call *call, spvb_id scalar)
{
    spvb_id pair = spvb_bitcast(call->module, words_type(call, 2), scalar);
    spvb_id low = spvb_extract(call->module, pair, 0);

    return (halves){low, spvb_extract(call->module, pair, 1)};
}

static spvb_id join(const intrinsic_call *call, spvb_id low, spvb_id high)
{
    spvb_id pair =
        spvb_construct(call->module, words_type(call, 2), (const spvb_id[]){low, high}, 2);

    return spvb_bitcast(call->module, call->type, pair);
}

/* `codes` has a function that counts or finds bits. Its result is read as signed, so that "none"
 * stays all ones in 32 bits. */
spvb_id spvb_hlsl_search_bits(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id found = spvb_maths(module, call->codes[0], call->values, 1);

    if (bits_of(call->generic) == 16) {
        found = spvb_convert(module, spvb_hlsl_shape_with(call, HLSL_INT16), found);
    }
    return spvb_convert(module, call->type, found);
}

spvb_id spvb_hlsl_bitcast(intrinsic_call *call)
{
    return spvb_bitcast(call->module, call->type, call->values[0]);
}

static spvb_id join_one_double(intrinsic_call *call)
{
    return join(call, call->values[0], call->values[1]);
}

spvb_id spvb_hlsl_join_double(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, join_one_double);
}

static spvb_id split_one_double(intrinsic_call *call)
{
    halves value = split(call, call->values[0]);

    call->values[1] = value.low;
    call->values[2] = value.high;
    return SPVB_NO_ID;
}

spvb_id spvb_hlsl_split_double(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, split_one_double);
}

static spvb_id from_one_half(intrinsic_call *call)
{
    return spvb_extract(call->module,
                        spvb_maths(call->module, SPVB_UNPACK_HALF_2X16, call->values, 1), 0);
}

spvb_id spvb_hlsl_from_half_bits(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, from_one_half);
}

static spvb_id to_one_half(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id lanes[] = {call->values[0], float_like(call, call->values[0], 0)};
    spvb_id pair =
        spvb_construct(module, spvb_type_vector(module, spvb_type_float(module, 32), 2), lanes, 2);

    return spvb_maths(module, SPVB_PACK_HALF_2X16, &pair, 1);
}

spvb_id spvb_hlsl_to_half_bits(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, to_one_half);
}

/* AddUint64. Each pair of lanes is the low and the high word of one number. */
spvb_id spvb_hlsl_add_uint64(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id sums = spvb_add(module, call->values[0], call->values[1]);
    spvb_id carries = spvb_convert(module, call->type, spvb_less(module, sums, call->values[0]));
    spvb_id moved[4];

    for (uint32_t lane = 0; lane < call->generic->columns; lane++) {
        moved[lane] = lane % 2 ? spvb_extract(module, carries, lane - 1) : word(call, 0);
    }
    return spvb_add(module, sums,
                    spvb_construct(module, call->type, moved, call->generic->columns));
}

/* The uint4 (first, first + step, first + 2 * step, first + 3 * step). */
static spvb_id four_words(const intrinsic_call *call, uint32_t first, uint32_t step)
{
    spvb_id lanes[4];

    for (uint32_t lane = 0; lane < 4; lane++) {
        lanes[lane] = word(call, first + lane * step);
    }
    return spvb_construct(call->module, words_type(call, 4), lanes, 4);
}

/* The four bytes of a word, lowest first, as 32-bit lanes. No 8-bit type is needed. */
static spvb_id bytes_of(const intrinsic_call *call, spvb_id packed, bool is_signed)
{
    spvb_module *module = call->module;
    spvb_id scalar = is_signed ? spvb_type_int(module, 32) : spvb_type_uint(module, 32);
    spvb_id spread = spvb_convert(module, spvb_type_vector(module, scalar, 4), packed);
    spvb_id on_top = spvb_shift_left(module, spread, four_words(call, 24, -8U));

    return spvb_shift_right(module, on_top, word(call, 24));
}

static bool gives_signed(const intrinsic_call *call)
{
    return spvb_hlsl_family(call->expression->type) == HLSL_SIGNED_INTEGER;
}

spvb_id spvb_hlsl_unpack(intrinsic_call *call)
{
    return spvb_convert(call->module, call->type,
                        bytes_of(call, call->values[0], gives_signed(call)));
}

spvb_id spvb_hlsl_dot4_add(intrinsic_call *call)
{
    spvb_id a = bytes_of(call, call->values[0], gives_signed(call));
    spvb_id b = bytes_of(call, call->values[1], gives_signed(call));

    return spvb_add(call->module, spvb_product(call->module, a, b), call->values[2]);
}

static spvb_id sum_of_lanes(const intrinsic_call *call, spvb_id vector)
{
    spvb_id sum = spvb_extract(call->module, vector, 0);

    for (uint32_t lane = 1; lane < 4; lane++) {
        sum = spvb_add(call->module, sum, spvb_extract(call->module, vector, lane));
    }
    return sum;
}

/* `codes` says whether it clamps. */
spvb_id spvb_hlsl_pack(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id type = spvb_hlsl_shape_with(call, HLSL_INT);
    spvb_id lanes = spvb_convert(module, type, call->values[0]);
    int64_t lowest = call->expression->type->scalar == HLSL_PACKED_INT8 ? INT8_MIN : 0;

    if (call->codes[0]) {
        spvb_id low = spvb_constant_int(module, type, lowest);
        spvb_id high = spvb_constant_int(module, type, lowest + UINT8_MAX);
        lanes = spvb_maths(module, SPVB_CLAMP, (const spvb_id[]){lanes, low, high}, 3);
    }
    lanes = spvb_convert(module, words_type(call, 4), lanes);
    lanes = spvb_and(module, lanes, word(call, UINT8_MAX));
    return sum_of_lanes(call, spvb_shift_left(module, lanes, four_words(call, 0, 8)));
}

/* msad4, the masked sum of absolute differences. Lane i compares the reference's four bytes with
 * the source's from byte i on, and skips those where the reference is 0. */
spvb_id spvb_hlsl_masked_sad(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id reference = bytes_of(call, call->values[0], false);
    spvb_id counts = spvb_not_equal(module, reference, word(call, 0));
    spvb_id source[2];
    spvb_id sums[4];

    for (uint32_t i = 0; i < 2; i++) {
        source[i] = bytes_of(call, spvb_extract(module, call->values[1], i), false);
    }
    for (uint32_t i = 0; i < 4; i++) {
        spvb_id window = spvb_op_vector_shuffle(module, call->type, source[0], source[1],
                                                (const uint32_t[]){i, i + 1, i + 2, i + 3}, 4);
        spvb_id greater = spvb_maximum(module, reference, window);
        spvb_id distance = spvb_subtract(module, greater, spvb_minimum(module, reference, window));
        sums[i] = sum_of_lanes(
            call, spvb_select(module, counts, distance, spvb_constant_null(module, call->type)));
    }
    return spvb_add(module, spvb_construct(module, call->type, sums, 4), call->values[2]);
}
