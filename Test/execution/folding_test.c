/* An operation on constants gives what the device computes from the same operands at run time. */
#include "harness/fixture.h"
#include "harness/gpu.h"

#include <math.h>

enum {
    OPERANDS = 3,
    EDGES = 12,
    SETS = EDGES * EDGES * EDGES,

    /* Some of the edges of floats. */
    LARGEST = 7,
    SUBNORMAL = 9,
};

/* The types that an operation takes. */
enum {
    BOOLS = 1 << 0,
    SIGNED = 1 << 1,
    UINT32 = 1 << 2,
    OTHER_UNSIGNED = 1 << 3,
    HALF = 1 << 4,
    SINGLE = 1 << 5,
    DOUBLE = 1 << 6,
    INTEGERS = SIGNED | UINT32 | OTHER_UNSIGNED,
    SHORT_FLOATS = HALF | SINGLE,
    FLOATS = SHORT_FLOATS | DOUBLE,
    NUMBERS = INTEGERS | FLOATS,
};

typedef struct scalar_type {
    unsigned kind;
    uint32_t bits;
} scalar_type;

static const scalar_type scalar_types[] = {{BOOLS, 1},   {SIGNED, 8},          {SIGNED, 16},
                                           {SIGNED, 32}, {SIGNED, 64},         {OTHER_UNSIGNED, 8},
                                           {UINT32, 32}, {OTHER_UNSIGNED, 16}, {OTHER_UNSIGNED, 64},
                                           {HALF, 16},   {SINGLE, 32},         {DOUBLE, 64}};

typedef struct operation {
    const char *name;
    unsigned kinds;
    bool is_rough; /* The device may be some way off, or far off for extreme operands. */
    spvb_id (*unary)(spvb_module *, spvb_id);
    spvb_id (*binary)(spvb_module *, spvb_id, spvb_id);
    spvb_maths_function function;
    uint32_t count; /* Of the function's operands. */
    uint32_t lanes; /* If not 0, they are vectors. */
    const scalar_type *converts_to;
} operation;

#define UNARY(call, kinds)                                                                         \
    {                                                                                              \
#call, kinds, .unary = (call)                                                              \
    }
#define BINARY(call, kinds)                                                                        \
    {                                                                                              \
#call, kinds, .binary = (call)                                                             \
    }
#define EXACT(name, n, kinds)                                                                      \
    {                                                                                              \
#name, kinds, .function = SPVB_##name, .count = (n)                                        \
    }
#define ROUGH(name, n, kinds)                                                                      \
    {                                                                                              \
#name, kinds, true, .function = SPVB_##name, .count = (n)                                  \
    }
#define WHOLE(name, n, kinds, width)                                                               \
    {                                                                                              \
#name, kinds, (kinds) == FLOATS, .function = SPVB_##name, .count = (n), .lanes = (width)   \
    }

static const operation operations[] = {
    BINARY(spvb_add, NUMBERS),
    BINARY(spvb_subtract, NUMBERS),
    BINARY(spvb_multiply, NUMBERS),
    BINARY(spvb_divide, INTEGERS),
    BINARY(spvb_remainder, INTEGERS),
    BINARY(spvb_modulo, INTEGERS),
    {"spvb_divide", FLOATS, true, .binary = spvb_divide},
    {"spvb_remainder", FLOATS, true, .binary = spvb_remainder},
    {"spvb_modulo", FLOATS, true, .binary = spvb_modulo},
    {"spvb_product", FLOATS, true, .binary = spvb_product, .lanes = 2},
    {"spvb_product", INTEGERS, .binary = spvb_product, .lanes = 2},
    UNARY(spvb_negate, NUMBERS),
    UNARY(spvb_absolute, NUMBERS),
    BINARY(spvb_minimum, NUMBERS),
    BINARY(spvb_maximum, NUMBERS),
    BINARY(spvb_equal, NUMBERS | BOOLS),
    BINARY(spvb_not_equal, NUMBERS | BOOLS),
    BINARY(spvb_less, NUMBERS),
    BINARY(spvb_less_equal, NUMBERS),
    BINARY(spvb_greater, NUMBERS),
    BINARY(spvb_greater_equal, NUMBERS),
    BINARY(spvb_and, INTEGERS | BOOLS),
    BINARY(spvb_or, INTEGERS | BOOLS),
    BINARY(spvb_xor, INTEGERS | BOOLS),
    UNARY(spvb_not, INTEGERS | BOOLS),
    BINARY(spvb_shift_left, INTEGERS),
    BINARY(spvb_shift_right, INTEGERS),
    {"spvb_any", BOOLS, .unary = spvb_any, .lanes = 3},
    {"spvb_all", BOOLS, .unary = spvb_all, .lanes = 3},
    EXACT(ABS, 1, NUMBERS),
    EXACT(SIGN, 1, NUMBERS),
    EXACT(MIN, 2, NUMBERS),
    EXACT(MAX, 2, NUMBERS),
    EXACT(CLAMP, 3, NUMBERS),
    EXACT(MIN_NUMBER, 2, NUMBERS),
    EXACT(MAX_NUMBER, 2, NUMBERS),
    EXACT(CLAMP_NUMBER, 3, NUMBERS),
    EXACT(ROUND, 1, FLOATS),
    EXACT(ROUND_EVEN, 1, FLOATS),
    EXACT(TRUNC, 1, FLOATS),
    EXACT(FLOOR, 1, FLOATS),
    EXACT(CEIL, 1, FLOATS),
    ROUGH(FRACT, 1, FLOATS),
    ROUGH(SQRT, 1, FLOATS),
    ROUGH(INVERSE_SQRT, 1, FLOATS),
    ROUGH(MIX, 3, FLOATS),
    EXACT(STEP, 2, FLOATS),
    ROUGH(SMOOTH_STEP, 3, FLOATS),
    ROUGH(FMA, 3, FLOATS),
    ROUGH(LDEXP, 2, FLOATS),
    EXACT(IS_NAN, 1, FLOATS),
    EXACT(IS_INF, 1, FLOATS),
    ROUGH(RADIANS, 1, SHORT_FLOATS),
    ROUGH(DEGREES, 1, SHORT_FLOATS),
    ROUGH(SIN, 1, SHORT_FLOATS),
    ROUGH(COS, 1, SHORT_FLOATS),
    ROUGH(TAN, 1, SHORT_FLOATS),
    ROUGH(ASIN, 1, SHORT_FLOATS),
    ROUGH(ACOS, 1, SHORT_FLOATS),
    ROUGH(ATAN, 1, SHORT_FLOATS),
    ROUGH(SINH, 1, SHORT_FLOATS),
    ROUGH(COSH, 1, SHORT_FLOATS),
    ROUGH(TANH, 1, SHORT_FLOATS),
    ROUGH(ASINH, 1, SHORT_FLOATS),
    ROUGH(ACOSH, 1, SHORT_FLOATS),
    ROUGH(ATANH, 1, SHORT_FLOATS),
    ROUGH(ATAN2, 2, SHORT_FLOATS),
    ROUGH(POW, 2, SHORT_FLOATS),
    ROUGH(EXP, 1, SHORT_FLOATS),
    ROUGH(LOG, 1, SHORT_FLOATS),
    ROUGH(EXP2, 1, SHORT_FLOATS),
    ROUGH(LOG2, 1, SHORT_FLOATS),
    WHOLE(LENGTH, 1, FLOATS, 3),
    WHOLE(DISTANCE, 2, FLOATS, 2),
    WHOLE(CROSS, 2, FLOATS, 3),
    WHOLE(NORMALIZE, 1, FLOATS, 3),
    WHOLE(FACE_FORWARD, 3, FLOATS, 2),
    WHOLE(REFLECT, 2, FLOATS, 2),
    WHOLE(REFRACT, 3, FLOATS, 2),
    EXACT(BIT_COUNT, 1, INTEGERS),
    EXACT(BIT_REVERSE, 1, INTEGERS),
    EXACT(LOWEST_BIT, 1, INTEGERS),
    EXACT(HIGHEST_BIT, 1, INTEGERS),
    EXACT(EXTRACT_BITS, 3, INTEGERS),
    EXACT(INSERT_BITS, 4, INTEGERS),
    WHOLE(PACK_SNORM_4X8, 1, SINGLE, 4),
    WHOLE(PACK_UNORM_4X8, 1, SINGLE, 4),
    WHOLE(PACK_SNORM_2X16, 1, SINGLE, 2),
    WHOLE(PACK_UNORM_2X16, 1, SINGLE, 2),
    WHOLE(PACK_HALF_2X16, 1, SINGLE, 2),
    WHOLE(PACK_DOUBLE_2X32, 1, UINT32, 2),
    ROUGH(UNPACK_SNORM_4X8, 1, UINT32),
    ROUGH(UNPACK_UNORM_4X8, 1, UINT32),
    ROUGH(UNPACK_SNORM_2X16, 1, UINT32),
    ROUGH(UNPACK_UNORM_2X16, 1, UINT32),
    EXACT(UNPACK_HALF_2X16, 1, UINT32),
    EXACT(UNPACK_DOUBLE_2X32, 1, DOUBLE),
    EXACT(QUANTIZE_TO_HALF, 1, SINGLE),
};

static spvb_id type_of(scalar_type type)
{
    if (type.kind == BOOLS) {
        return boolean;
    }
    return (type.kind & FLOATS    ? spvb_type_float
            : type.kind == SIGNED ? spvb_type_int
                                  : spvb_type_uint)(m, type.bits);
}

static spvb_id edge(scalar_type type, uint32_t index)
{
    int exponent = type.bits == 16 ? 15 : type.bits == 32 ? 127 : 1023;
    int digits = type.bits == 16 ? 10 : type.bits == 32 ? 23 : 52;
    uint64_t top = UINT64_C(1) << (type.bits - 1);
    const double floats[EDGES] = {0,
                                  1,
                                  -1,
                                  0.375,
                                  -2.5,
                                  3.25,
                                  -0.0,
                                  ldexp(2 - ldexp(1, -digits), exponent),
                                  ldexp(-1, 1 - exponent),
                                  ldexp(1, -exponent - 1),
                                  -INFINITY,
                                  NAN};
    const uint64_t integers[EDGES] = {
        0,         1,   2,       5,       UINT64_MAX,        UINT64_MAX - 6, type.bits - 1,
        type.bits, top, top - 1, top + 1, 0x3c5a96e1b7d2480f};

    return type.kind & FLOATS ? spvb_constant_float(m, type_of(type), floats[index])
                              : spvb_constant_uint(m, type_of(type), integers[index]);
}

static uint32_t edge_index(uint32_t set, uint32_t operand)
{
    return (operand == 0 ? set : operand == 1 ? set / EDGES : set / EDGES / EDGES) % EDGES;
}

static spvb_id make_operand(const operation *op, const spvb_id *scalars, uint32_t index)
{
    spvb_id lanes[4] = {0};

    if (op->function == SPVB_LDEXP && index == 1) {
        return spvb_convert(m, i32, scalars[1]);
    }
    if (!op->lanes || (op->function == SPVB_REFRACT && index == 2)) {
        return scalars[index % OPERANDS];
    }
    for (uint32_t i = 0; i < op->lanes; i++) {
        lanes[i] = scalars[(index + i) % OPERANDS];
    }
    return spvb_construct(m, vector(spvb_type_of(m, *scalars), op->lanes), lanes, op->lanes);
}

/* Gives a float's bits, or else the driver would merge this conversion with the next. */
static spvb_id convert(scalar_type type, spvb_id value)
{
    spvb_id result = spvb_convert(m, type_of(type), value);

    return type.kind & FLOATS ? spvb_bitcast(m, spvb_type_uint(m, type.bits), result) : result;
}

/* The result's last lane. */
static spvb_id apply(const operation *op, const spvb_id *scalars)
{
    spvb_id operands[4] = {0};
    uint32_t count = op->count ? op->count : op->binary ? 2 : 1;

    for (uint32_t i = 0; i < count; i++) {
        operands[i] = make_operand(op, scalars, i);
    }
    spvb_id result = op->converts_to ? convert(*op->converts_to, operands[0])
                     : op->unary     ? op->unary(m, operands[0])
                     : op->binary    ? op->binary(m, operands[0], operands[1])
                                     : spvb_maths(m, op->function, operands, count);
    uint32_t lanes = spvb_length_of(m, spvb_type_of(m, result));

    if (!result) {
        fail_test("%s: %s", op->name, spvb_error_message(m));
    }
    return lanes ? spvb_extract(m, result, lanes - 1) : result;
}

static bool is_float(spvb_id type)
{
    return spvb_kind_of(m, type) == SpvOpTypeFloat;
}

/* Any scalar travels through a buffer as a double or as a 64-bit integer. */
typedef union cell {
    double real;
    int64_t integer;
} cell;

static bool read_cell(spvb_id value, cell *read)
{
    return spvb_read_float(m, value, &read->real) || spvb_read_int(m, value, &read->integer);
}

static spvb_id load_cell(spvb_place place, scalar_type type)
{
    spvb_id bits = spvb_load(m, place);
    spvb_id value = type.kind & FLOATS ? spvb_bitcast(m, spvb_type_float(m, 64), bits) : bits;

    return spvb_convert(m, type_of(type), value);
}

static void store_cell(spvb_place place, spvb_id value)
{
    spvb_id i64 = spvb_type_int(m, 64);
    spvb_id wide = is_float(spvb_type_of(m, value)) ? spvb_type_float(m, 64) : i64;

    spvb_store(m, place, spvb_bitcast(m, i64, spvb_convert(m, wide, value)));
}

static spvb_place row_of(uint32_t binding, uint32_t length, spvb_id set)
{
    spvb_id row = array(spvb_type_int(m, 64), length);

    return spvb_index(m, storage_of(spvb_type_runtime_array(m, row), binding), set);
}

static const cell *run_on_device(scalar_type type, const operation *chosen, uint32_t count)
{
    static cell inputs[SETS][OPERANDS];
    cell *results = SPVB_NEW(test_arena(), cell, (size_t)SETS * count);
    spvb_id scalars[OPERANDS];

    for (uint32_t i = 0; i < SETS * OPERANDS; i++) {
        read_cell(edge(type, edge_index(i / OPERANDS, i % OPERANDS)),
                  &inputs[i / OPERANDS][i % OPERANDS]);
    }
    begin_compute();
    spvb_id set = spvb_load(m, spvb_field(m, spvb_builtin(m, SpvBuiltInWorkgroupId), 0));
    spvb_place output = row_of(0, count, set);
    spvb_place input = row_of(1, OPERANDS, set);
    for (uint32_t i = 0; i < OPERANDS; i++) {
        scalars[i] = load_cell(spvb_field(m, input, i), type);
    }
    for (uint32_t i = 0; i < count; i++) {
        spvb_id result = apply(&chosen[i], scalars);
        store_cell(spvb_field(m, output, i), result);
    }
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, results, sizeof *results * SETS * count),
                                gpu_storage_buffer(0, 1, inputs, sizeof inputs)};
    gpu_dispatch(&(gpu_compute){
        .shader.words = finish_entry(), .inputs = {GPU_RESOURCES(resources)}, .groups = {SETS}});
    return results;
}

static bool agree(const operation *op, spvb_id type, cell folded, cell computed)
{
    if (!is_float(type)) {
        return folded.integer == computed.integer;
    }
    double tolerance = !op->is_rough ? 0 : spvb_width_of(m, type) == 16 ? 0x1p-5 : 0x1p-11;

    return folded.real == computed.real || (isnan(folded.real) && isnan(computed.real)) ||
           fabs(folded.real - computed.real) <= tolerance * fmax(1, fabs(folded.real));
}

static bool fits_integer(scalar_type type, double value)
{
    bool is_signed = type.kind == SIGNED;
    double end = ldexp(1, (int)type.bits - is_signed);

    return trunc(value) >= (is_signed ? -end : 0) && value < end;
}

/* Whether Vulkan leaves the result open, though the builder gives a constant. A device may flush
 * what is subnormal, and the steps of a rough operation may overflow. */
static bool is_up_to_device(scalar_type type, const operation *op, uint32_t set, cell computed)
{
    double first = 0;

    if (!spvb_read_float(m, edge(type, edge_index(set, 0)), &first)) {
        return false;
    }
    if (op->converts_to) {
        return edge_index(set, 0) == SUBNORMAL ||
               (op->converts_to->kind & INTEGERS && !fits_integer(*op->converts_to, first));
    }
    bool has_largest = false;
    for (uint32_t i = 0; i < OPERANDS; i++) {
        has_largest |= edge_index(set, i) == LARGEST;
    }
    return (op->function == SPVB_LDEXP && edge_index(set, 1) >= LARGEST) ||
           (op->is_rough && has_largest && !isfinite(computed.real));
}

/* Whether the operation folded. */
static bool compare_set(scalar_type type, const operation *op, uint32_t set, cell computed)
{
    spvb_id scalars[OPERANDS];
    cell folded = {0};

    for (uint32_t i = 0; i < OPERANDS; i++) {
        scalars[i] = edge(type, edge_index(set, i));
    }
    spvb_id result = apply(op, scalars);
    bool has_folded = read_cell(result, &folded);

    if (has_folded && !agree(op, spvb_type_of(m, result), folded, computed) &&
        !is_up_to_device(type, op, set, computed)) {
        fail_test("%s of kind %u and %u bits, edges %u %u %u: %g (%lld) folded, %g (%lld) computed",
                  op->name, type.kind, type.bits, edge_index(set, 0), edge_index(set, 1),
                  edge_index(set, 2), folded.real, (long long)folded.integer, computed.real,
                  (long long)computed.integer);
    }
    return has_folded;
}

static uint32_t choose_operations(scalar_type type, operation *chosen)
{
    uint32_t count = 0;

    for (size_t i = 0; i < SPVB_COUNT_OF(operations); i++) {
        chosen[count] = operations[i];
        count += (operations[i].kinds & type.kind) != 0;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(scalar_types); i++) {
        chosen[count++] = (operation){"spvb_convert", .converts_to = &scalar_types[i]};
    }
    return count;
}

static void folded_and_computed_results_agree(void **state)
{
    operation chosen[SPVB_COUNT_OF(operations) + SPVB_COUNT_OF(scalar_types)];

    (void)state;
    for (const scalar_type *type = scalar_types; type < scalar_types + SPVB_COUNT_OF(scalar_types);
         type++) {
        uint32_t count = choose_operations(*type, chosen);
        const cell *results = run_on_device(*type, chosen, count);

        for (uint32_t i = 0; i < count; i++) {
            uint32_t folded = 0;

            begin_compute();
            for (uint32_t set = 0; set < SETS; set++) {
                folded += compare_set(*type, &chosen[i], set, results[set * count + i]);
            }
            if (folded < SETS / 50) {
                fail_test("%s of %u bits folds only %u times", chosen[i].name, type->bits, folded);
            }
            start_module("vulkan1.1");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(folded_and_computed_results_agree)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
