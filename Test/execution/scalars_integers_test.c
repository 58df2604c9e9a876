/* The pass `scalars` on bools and on integers of every kind of width: each operation at its edge
 * values, against C. */
#include "operation_table.h"

#include <inttypes.h>

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

enum {
    EDGES = 9,
    SETS = EDGES * EDGES
};

static uint64_t low_bits(uint64_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static wide as_signed(uint64_t value, uint64_t width)
{
    value &= low_bits(width);
    return width && value >> (width - 1) ? (wide)value - ((wide)1 << width) : (wide)value;
}

static wide clamp(wide value, wide least, wide most)
{
    return value < least ? least : value > most ? most : value;
}

static uint64_t reverse(uint64_t value, uint32_t width)
{
    uint64_t reversed = 0;

    for (uint32_t i = 0; i < width; i++) {
        reversed = reversed << 1 | (value >> i & 1);
    }
    return reversed;
}

static int highest_bit(uint64_t value)
{
    return value ? 63 - __builtin_clzll(value) : -1;
}

/* %d divides %a without overflow, %e is below the width, and so is %e + %f at most. With an `s` in
 * front they are signed. N(x) is x cut to the width. */
#define OPERATIONS(X)                                                                              \
    X("OpIAdd %T %a %b", N(a + b))                                                                 \
    X("OpISub %T %a %b", N(a - b))                                                                 \
    X("OpIMul %T %a %b", N(a *b))                                                                  \
    X("OpSNegate %T %a", N(-sa))                                                                   \
    X("OpUDiv %T %a %d", a / d)                                                                    \
    X("OpUMod %T %a %d", a % d)                                                                    \
    X("OpSDiv %T %a %d", N(sa / sd))                                                               \
    X("OpSRem %T %a %d", N(sa % sd))                                                               \
    X("OpSMod %T %a %d", N((sa % sd + sd) % sd))                                                   \
    X("OpBitwiseAnd %T %a %b", (a & b))                                                            \
    X("OpBitwiseOr %T %a %b", a | b)                                                               \
    X("OpBitwiseXor %T %a %b", a ^ b)                                                              \
    X("OpNot %T %a", N(~a))                                                                        \
    X("OpShiftLeftLogical %T %a %e", N(a << e))                                                    \
    X("OpShiftRightLogical %T %a %e", a >> e)                                                      \
    X("OpShiftRightArithmetic %T %a %e", N(sa >> e))                                               \
    X("OpIEqual %B %a %b", a == b)                                                                 \
    X("OpINotEqual %B %a %b", a != b)                                                              \
    X("OpULessThan %B %a %b", a < b)                                                               \
    X("OpULessThanEqual %B %a %b", a <= b)                                                         \
    X("OpUGreaterThan %B %a %b", a > b)                                                            \
    X("OpUGreaterThanEqual %B %a %b", a >= b)                                                      \
    X("OpSLessThan %B %a %b", sa < sb)                                                             \
    X("OpSLessThanEqual %B %a %b", sa <= sb)                                                       \
    X("OpSGreaterThan %B %a %b", sa > sb)                                                          \
    X("OpSGreaterThanEqual %B %a %b", sa >= sb)                                                    \
    X("OpSLessThan %T %a %b", sa < sb)                                                             \
    X("OpIAdd %T %a %b|OpULessThan %B $ %a", N(a + b) < a)                                         \
    X("OpSelect %T %a %b %c", a ? b : c)                                                           \
    X("OpLogicalAnd %B %a %b", a &&b)                                                              \
    X("OpLogicalNot %T %a", !a)                                                                    \
    X("OpSConvert %L %a", sa)                                                                      \
    X("OpSConvert %W %a", (uint32_t)sa)                                                            \
    X("OpUConvert %W %a", (uint32_t)a)                                                             \
    X("OpUConvert %W %a|OpSConvert %T $", N((int32_t)a))                                           \
    X("OpUConvert %B %a|OpSConvert %T $", N(-(a & 1)))                                             \
    X("OpConvertSToF %F %a|OpFOrdLessThan %B $ %zero", sa < 0)                                     \
    X("OpConvertUToF %F %e|OpConvertFToU %T $", e)                                                 \
    X("OpConvertUToF %F %e|OpFNegate %F $|OpConvertFToS %T $", N(-e))                              \
    X("OpBitCount %T %a", __builtin_popcountll(a))                                                 \
    X("OpBitCount %W %a", __builtin_popcountll(a))                                                 \
    X("OpBitReverse %T %a", reverse(a, width))                                                     \
    X("OpBitFieldUExtract %T %a %e0 %f0", a >> e & low_bits(f))                                    \
    X("OpBitFieldSExtract %T %a %e0 %f0", N(as_signed(a >> e, f)))                                 \
    X("OpBitFieldInsert %T %a %b %e0 %f0", (a & ~(low_bits(f) << e)) | (b & low_bits(f)) << e)     \
    X("OpExtInst %T %glsl FindUMsb %a", N(highest_bit(a)))                                         \
    X("OpExtInst %T %glsl FindSMsb %a", N(highest_bit((uint64_t)(sa < 0 ? ~sa : sa))))             \
    X("OpExtInst %T %glsl SAbs %a", N(sa < 0 ? -sa : sa))                                          \
    X("OpExtInst %T %glsl SSign %a", N(clamp(sa, -1, 1)))                                          \
    X("OpExtInst %T %glsl SMin %a %b", sa < sb ? a : b)                                            \
    X("OpExtInst %T %glsl UMax %a %b", a > b ? a : b)                                              \
    X("OpSatConvertSToU %W %a", clamp(sa, 0, UINT32_MAX))                                          \
    X("OpSatConvertUToS %W %a", clamp(a, 0, INT32_MAX))                                            \
    X("OpExtInst %T %opencl s_abs %a", N(sa < 0 ? -sa : sa))                                       \
    X("OpExtInst %T %opencl u_abs %a", a)                                                          \
    X("OpExtInst %T %opencl s_abs_diff %a %b", N(sa < sb ? sb - sa : sa - sb))                     \
    X("OpExtInst %T %opencl u_abs_diff %a %b", a < b ? b - a : a - b)                              \
    X("OpExtInst %T %opencl s_add_sat %a %b", N(clamp(sa + sb, ~most, most)))                      \
    X("OpExtInst %T %opencl u_add_sat %a %b", clamp((wide)a + b, 0, all))                          \
    X("OpExtInst %T %opencl s_sub_sat %a %b", N(clamp(sa - sb, ~most, most)))                      \
    X("OpExtInst %T %opencl u_sub_sat %a %b", a < b ? 0 : a - b)                                   \
    X("OpExtInst %T %opencl s_hadd %a %b", N((sa + sb) >> 1))                                      \
    X("OpExtInst %T %opencl u_hadd %a %b", ((wide)a + b) >> 1)                                     \
    X("OpExtInst %T %opencl s_rhadd %a %b", N((sa + sb + 1) >> 1))                                 \
    X("OpExtInst %T %opencl u_rhadd %a %b", ((wide)a + b + 1) >> 1)                                \
    X("OpExtInst %T %opencl s_max %a %b", sa > sb ? a : b)                                         \
    X("OpExtInst %T %opencl u_max %a %b", a > b ? a : b)                                           \
    X("OpExtInst %T %opencl s_min %a %b", sa < sb ? a : b)                                         \
    X("OpExtInst %T %opencl u_min %a %b", a < b ? a : b)                                           \
    X("OpExtInst %T %opencl s_min %b %c|OpExtInst %T %opencl s_clamp %a $ %c",                     \
      N(clamp(sa, sb < sc ? sb : sc, sc)))                                                         \
    X("OpExtInst %T %opencl u_min %b %c|OpExtInst %T %opencl u_clamp %a $ %c",                     \
      clamp(a, b < c ? b : c, c))                                                                  \
    X("OpExtInst %T %opencl s_mul_hi %a %b", N(sa *sb >> width))                                   \
    X("OpExtInst %T %opencl u_mul_hi %a %b", N(product >> width))                                  \
    X("OpExtInst %T %opencl s_mad_hi %a %b %c", N((sa * sb >> width) + sc))                        \
    X("OpExtInst %T %opencl u_mad_hi %a %b %c", N((product >> width) + c))                         \
    X("OpExtInst %T %opencl s_mad_sat %a %b %c", N(clamp(sa *sb + sc, ~most, most)))               \
    X("OpExtInst %T %opencl u_mad_sat %a %b %c", product + c > all ? all : product + c)            \
    X("OpExtInst %T %opencl u_mad24 %e %f %c", N(e *f + c))                                        \
    X("OpExtInst %T %opencl clz %a", (int)width - 1 - highest_bit(a))                              \
    X("OpExtInst %T %opencl ctz %a", a ? (uint32_t)__builtin_ctzll(a) : width)                     \
    X("OpExtInst %T %opencl popcount %a", __builtin_popcountll(a))                                 \
    X("OpExtInst %T %opencl rotate %a %b",                                                         \
      N((unsigned_wide)a << b % width | (unsigned_wide)a >> (width - b % width)))                  \
    X("OpExtInst %T %opencl bitselect %a %b %c", (a & ~c) | (b & c))                               \
    X("OpExtInst %T %opencl select %a %b %c", (lanes ? sc < 0 : c != 0) ? b : a)

#define TEXT(text, value) text,
static const char *const operations[] = {OPERATIONS(TEXT)};

// NOLINTNEXTLINE(readability-function-*): a table.
static void evaluate(uint32_t width, uint32_t lanes, const uint64_t *operands, uint64_t *results)
{
    const uint64_t all = low_bits(width);
    const wide most = all >> 1;
    const uint64_t a = operands[0];
    const uint64_t b = operands[1];
    const uint64_t c = operands[2];
    const uint64_t d = operands[3];
    const uint64_t e = operands[4];
    const uint64_t f = operands[5];
    const wide sa = as_signed(a, width);
    const wide sb = as_signed(b, width);
    const wide sc = as_signed(c, width);
    const wide sd = as_signed(d, width);
    const unsigned_wide product = (unsigned_wide)a * b;

#define N(value) ((uint64_t)(value)&all)
#define VALUE(text, value) *results++ = (uint64_t)(value);
    OPERATIONS(VALUE) // NOLINT(clang-analyzer-core.DivideZero): no divisor is 0.
}

static void choose_operands(uint32_t width, size_t set, uint64_t *operands)
{
    const uint64_t all = low_bits(width);
    const uint64_t sign = all - (all >> 1);
    const uint64_t edges[EDGES] = {
        0, 1, 3, all, all - 1, sign, sign - 1, 0x9e3779b97f4a7c15, 0x0000000100000000};
    uint64_t a = edges[set / EDGES] & all;
    uint64_t b = edges[set % EDGES] & all;
    uint64_t offset = set % 3 ? set * 7 % width : set % 2 * (width - 1);

    operands[0] = a;
    operands[1] = b;
    operands[2] = edges[(set / EDGES * 2 + set) % EDGES] & all;
    operands[3] = !b || (a == sign && b == all) ? 1 : b;
    operands[4] = offset;
    operands[5] = set % 4 ? set * 5 % (width - offset + 1) : width - offset;
}

static void check(uint32_t width, operation_table table)
{
    table_operands operands[SETS];
    uint64_t expected[SPVB_COUNT_OF(operations)];
    size_t wrong = 0;

    for (size_t set = 0; set < SETS; set++) {
        choose_operands(width, set, operands[set]);
    }
    table.scalar = table.scalar ? table.scalar : format_text("OpTypeInt %u 0", width);
    table.globals = "%zero = OpConstantNull %F";
    table.operations = operations;
    table.operation_count = SPVB_COUNT_OF(operations);
    const uint64_t *actual = run_table(&table, operands[0], SETS);

    for (size_t set = 0; set < SETS; set++) {
        const uint64_t *in = operands[set];
        evaluate(width, table.lanes, in, expected);
        for (size_t i = 0; i < SPVB_COUNT_OF(operations); i++, actual++) {
            if (*actual != expected[i] && wrong++ < 20) {
                print_error("%s, %s of %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64
                            " %" PRIx64 " is %" PRIx64 ", not %" PRIx64 "\n",
                            table.scalar, operations[i], in[0], in[1], in[2], in[3], in[4], in[5],
                            *actual, expected[i]);
            }
        }
    }
    assert_int_equal(wrong, 0);
}

static void a_bool_is_an_integer_of_one_bit(void **state)
{
    (void)state;
    check(1, (operation_table){.scalar = "OpTypeBool"});
    check(1, (operation_table){.scalar = "OpTypeBool", .lanes = 5, .optimizes = true});
    check(1, (operation_table){.target = "vulkan1.0"});
}

static void odd_widths_wrap_and_have_their_own_sign(void **state)
{
    (void)state;
    check(3, (operation_table){.target = "vulkan1.3"});
    check(24, (operation_table){.scalar = "OpTypeInt 24 1"});
    check(31, (operation_table){.lanes = 2, .optimizes = true});
    check(33, (operation_table){.target = "vulkan1.2"});
    check(63, (operation_table){.optimizes = true});
}

static void usual_widths_get_what_only_words_or_kernels_have(void **state)
{
    (void)state;
    check(8, (operation_table){0});
    check(16, (operation_table){.lanes = 3});
    check(32, (operation_table){0});
    check(64, (operation_table){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bool_is_an_integer_of_one_bit),
        cmocka_unit_test(odd_widths_wrap_and_have_their_own_sign),
        cmocka_unit_test(usual_widths_get_what_only_words_or_kernels_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
