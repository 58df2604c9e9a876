/* Intrinsics that count, find, pack and reinterpret bits. Vulkan's bit instructions take only 32
 * bits, so a 16-bit operand is widened, and a 64-bit one is taken as two halves. */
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

/* The first operand as 32-bit words, with zeros above a narrower one. */
static spvb_id as_words(const intrinsic_call *call)
{
    spvb_id value = call->values[0];

    if (bits_of(call->generic) == 16) {
        value = spvb_convert(call->module, spvb_hlsl_shape_with(call, HLSL_UINT16), value);
    }
    return spvb_convert(call->module, spvb_hlsl_shape_with(call, HLSL_UINT), value);
}

static spvb_id by_width(intrinsic_call *call, intrinsic_function *narrow, intrinsic_function *wide)
{
    return bits_of(call->generic) == 64 ? spvb_hlsl_by_scalars(call, wide)
                                        : spvb_hlsl_by_rows(call, narrow);
}

static spvb_id count_narrow(intrinsic_call *call)
{
    return spvb_op_bit_count(call->module, call->type, as_words(call));
}

static spvb_id count_wide(intrinsic_call *call)
{
    halves value = split(call, call->values[0]);
    spvb_id low = spvb_op_bit_count(call->module, call->type, value.low);

    return spvb_add(call->module, low, spvb_op_bit_count(call->module, call->type, value.high));
}

spvb_id spvb_hlsl_count_bits(intrinsic_call *call)
{
    return by_width(call, count_narrow, count_wide);
}

static spvb_id lowest_narrow(intrinsic_call *call)
{
    return spvb_op_glsl_find_i_lsb(call->module, call->type, as_words(call));
}

/* FindILsb gives all ones if no bit is set. Adding 32 to the high half's result by an `or` leaves
 * that alone, so the unsigned minimum of the two is the answer. */
static spvb_id lowest_wide(intrinsic_call *call)
{
    spvb_module *module = call->module;
    halves value = split(call, call->values[0]);
    spvb_id low = spvb_op_glsl_find_i_lsb(module, call->type, value.low);
    spvb_id high = spvb_op_glsl_find_i_lsb(module, call->type, value.high);

    return spvb_minimum(module, low, spvb_or(module, high, word(call, 32)));
}

spvb_id spvb_hlsl_first_bit_low(intrinsic_call *call)
{
    return by_width(call, lowest_narrow, lowest_wide);
}

/* For a negative number, `firstbithigh` finds the highest bit that is clear. */
static spvb_id highest_narrow(intrinsic_call *call)
{
    spvb_id value = spvb_convert(call->module, call->type, call->values[0]);

    return (spvb_hlsl_family(call->generic) == HLSL_SIGNED_INTEGER
                ? spvb_op_glsl_find_s_msb
                : spvb_op_glsl_find_u_msb)(call->module, call->type, value);
}

static spvb_id highest_wide(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id whole = call->values[0];

    if (spvb_hlsl_family(call->generic) == HLSL_SIGNED_INTEGER) {
        whole = spvb_xor(module, whole, spvb_shift_right(module, whole, word(call, 63)));
    }
    halves value = split(call, whole);
    spvb_id low = spvb_op_glsl_find_u_msb(module, call->type, value.low);
    spvb_id high = spvb_op_glsl_find_u_msb(module, call->type, value.high);
    high = spvb_or(module, high, word(call, 32));
    return spvb_op_glsl_s_max(module, call->type, low, high);
}

spvb_id spvb_hlsl_first_bit_high(intrinsic_call *call)
{
    return by_width(call, highest_narrow, highest_wide);
}

static spvb_id reverse_narrow(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id words = as_words(call);
    spvb_id reversed = spvb_op_bit_reverse(module, spvb_type_of(module, words), words);

    if (bits_of(call->generic) == 16) {
        reversed = spvb_shift_right(module, reversed, word(call, 16));
    }
    return spvb_convert(module, call->type, reversed);
}

static spvb_id reverse_wide(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id pair = spvb_bitcast(module, words_type(call, 2), call->values[0]);
    spvb_id reversed = spvb_op_bit_reverse(module, words_type(call, 2), pair);

    return spvb_bitcast(module, call->type,
                        spvb_shuffle(module, reversed, (const uint32_t[]){1, 0}, 2));
}

spvb_id spvb_hlsl_reverse_bits(intrinsic_call *call)
{
    return by_width(call, reverse_narrow, reverse_wide);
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
    spvb_module *module = call->module;

    return spvb_extract(module,
                        spvb_op_glsl_unpack_half2x16(
                            module, spvb_type_vector(module, call->type, 2), call->values[0]),
                        0);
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

    return spvb_op_glsl_pack_half2x16(module, call->type, pair);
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
        lanes = spvb_op_glsl_s_clamp(module, type, lanes, low,
                                     spvb_constant_int(module, type, lowest + UINT8_MAX));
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
