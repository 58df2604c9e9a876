/* <spvb/values.h>: which instructions each call chooses, and what it refuses. */
#include "harness/spirv.h"

#include <math.h>
#include <spvb/spvb.h>

/* A module with an open entry point, and the types that most tests need. */
typedef struct shader {
    spvb_module *m;
    spvb_id boolean;
    spvb_id i32;
    spvb_id u32;
    spvb_id f32;
} shader;

static shader without_function(const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = target_env;
    spvb_module *m = spvb_module_create(&options);
    shader s = {m, spvb_type_bool(m), spvb_type_int(m, 32), spvb_type_uint(m, 32),
                spvb_type_float(m, 32)};

    return s;
}

static shader begin(const char *target_env)
{
    shader s = without_function(target_env);

    spvb_entry_begin(s.m, SpvExecutionModelGLCompute, "main");
    return s;
}

static const char *end(shader s)
{
    spvb_function_end(s.m);
    return disassemble(finish_module(s.m));
}

static spvb_id unknown(shader s, spvb_id type)
{
    return spvb_op_copy_object(s.m, type, spvb_constant_null(s.m, type));
}

static spvb_id vector(shader s, spvb_id scalar, uint32_t lanes)
{
    return spvb_type_vector(s.m, scalar, lanes);
}

static spvb_id matrix(shader s, spvb_id scalar, uint32_t rows, uint32_t columns)
{
    return spvb_type_matrix(s.m, vector(s, scalar, rows), columns);
}

static SpvOp opcode_of(shader s, spvb_id value)
{
    return spvb_opcode(spvb_definition(s.m, value));
}

static void chooses_the_opcode_by_the_scalar(void **state)
{
    static const struct {
        spvb_id (*call)(spvb_module *, spvb_id, spvb_id);
        SpvOp opcodes[4];
    } rows[] = {
        {spvb_divide, {SpvOpSDiv, SpvOpUDiv, SpvOpFDiv}},
        {spvb_remainder, {SpvOpSRem, SpvOpUMod, SpvOpFRem}},
        {spvb_modulo, {SpvOpSMod, SpvOpUMod, SpvOpFMod}},
        {spvb_less, {SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan}},
        {spvb_not_equal,
         {SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual, SpvOpLogicalNotEqual}},
        {spvb_xor, {SpvOpBitwiseXor, SpvOpBitwiseXor, SpvOpNop, SpvOpLogicalNotEqual}},
        {spvb_shift_right, {SpvOpShiftRightArithmetic, SpvOpShiftRightLogical}},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(rows) * 4; i++) {
        shader s = begin("spv1.3");
        spvb_id value = unknown(s, (spvb_id[]){s.i32, s.u32, s.f32, s.boolean}[i % 4]);
        SpvOp expected = rows[i / 4].opcodes[i % 4];

        assert_int_equal(opcode_of(s, rows[i / 4].call(s.m, value, value)), expected);
        if (expected == SpvOpNop) {
            assert_module_fails(s.m, SPVB_ERROR_TYPE, "`a` is .*, but must be of integers");
        } else {
            end(s);
        }
    }
}

static void keeps_signed_remainders_from_vulkan(void **state)
{
    shader s = begin("vulkan1.3");
    spvb_id value = unknown(s, s.i32);

    (void)state;
    spvb_remainder(s.m, value, value);
    spvb_modulo(s.m, value, value);
    assert_line_count(end(s), "OpSRem|OpSMod", 0);
}

static void scales_floats_in_one_instruction(void **state)
{
    shader s = begin("vulkan1.0");
    spvb_id scale = unknown(s, s.f32);

    (void)state;
    spvb_multiply(s.m, scale, unknown(s, vector(s, s.f32, 3)));
    spvb_multiply(s.m, unknown(s, matrix(s, s.f32, 3, 2)), scale);
    const char *text = end(s);
    assert_line_count(text, "Op(Vector|Matrix)TimesScalar", 2);
    assert_line_count(text, "OpCompositeConstruct", 0);
}

static void takes_the_library_of_the_target(void **state)
{
    shader s = without_function("opencl2.0");

    (void)state;
    spvb_function_begin(s.m, spvb_function(s.m, "f", spvb_type_void(s.m), NULL, 0));
    spvb_minimum(s.m, unknown(s, s.u32), unknown(s, s.u32));
    spvb_absolute(s.m, unknown(s, s.f32));
    spvb_function_end(s.m);
    spvb_words words;
    assert_int_equal(spvb_serialize(s.m, &words), SPVB_OK);
    assert_line_count(disassemble(words), "OpenCL.std| u_min | fabs ", 3);
    spvb_module_destroy(s.m);
}

static void works_out_conversions_of_constants(void **state)
{
    shader s = begin("vulkan1.0");
    spvb_module *m = s.m;
    spvb_id i8 = spvb_type_int(m, 8);
    spvb_id u64 = spvb_type_uint(m, 64);
    spvb_id f16 = spvb_type_float(m, 16);
    /* Through a double, it would round down to a tie, and then down again. */
    const uint64_t above_tie = (UINT64_C(1) << 60) + (UINT64_C(1) << 36) + 1;
    const spvb_id pairs[][2] = {
        {spvb_constant_int(m, i8, -3), spvb_constant_uint(m, u64, UINT64_MAX - 2)},
        {spvb_constant_uint(m, u64, 0x1fd), spvb_constant_int(m, i8, -3)},
        {spvb_constant_uint(m, u64, above_tie), spvb_constant_float(m, s.f32, 0x1.000002p60)},
        {spvb_constant_float(m, s.f32, -2.75), spvb_constant_int(m, s.i32, -2)},
        {spvb_constant_float(m, f16, -0x1p-24), spvb_constant_float(m, s.f32, -0x1p-24)},
        {spvb_constant_float(m, f16, INFINITY), spvb_constant_float(m, s.f32, INFINITY)},
        {spvb_constant_float(m, f16, 1.5), spvb_constant_float(m, s.f32, 1.5)},
        {spvb_constant_float(m, s.f32, -0.0), spvb_constant_bool(m, false)},
        {spvb_constant_float(m, s.f32, NAN), spvb_constant_bool(m, true)},
        {spvb_constant_int(m, s.i32, 2), spvb_constant_bool(m, true)},
        {spvb_constant_bool(m, true), spvb_constant_float(m, matrix(s, f16, 2, 3), 1)},
        {spvb_constant_null(m, vector(s, s.i32, 3)), spvb_constant_float(m, vector(s, f16, 3), 0)},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(pairs); i++) {
        assert_int_equal(spvb_convert(m, spvb_type_of(m, pairs[i][1]), pairs[i][0]), pairs[i][1]);
    }
    assert_int_equal(spvb_bitcast(m, s.u32, spvb_constant_float(m, s.f32, 1)),
                     spvb_constant_uint(m, s.u32, 0x3f800000));
    end(s);
}

static void parts_of_constants_are_constants(void **state)
{
    shader s = begin("vulkan1.0");
    spvb_id one = spvb_constant_int(s.m, s.i32, 1);
    spvb_id twos = spvb_constant_int(s.m, vector(s, s.i32, 2), 2);
    spvb_id whole = spvb_construct(s.m, vector(s, s.i32, 3), (spvb_id[]){twos, one}, 2);

    (void)state;
    assert_int_equal(opcode_of(s, whole), SpvOpConstantComposite);
    assert_int_equal(spvb_extract(s.m, whole, 2), one);
    assert_int_equal(spvb_shuffle(s.m, whole, (uint32_t[]){1, 0}, 2), twos);
    assert_int_equal(spvb_extract(s.m, spvb_constant_null(s.m, vector(s, s.i32, 2)), 1),
                     spvb_constant_int(s.m, s.i32, 0));
    assert_int_equal(spvb_add(s.m, one, one), spvb_constant_int(s.m, s.i32, 2));
    end(s);
}

static void builds_constant_expressions_for_each_version(void **state)
{
    static const char *const targets[] = {"vulkan1.0", "vulkan1.2"};

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(targets); i++) {
        shader s = without_function(targets[i]);
        spvb_module *m = s.m;
        spvb_id size = spvb_spec_constant(m, 7, spvb_constant_uint(m, s.u32, 4));
        spvb_id lanes = spvb_convert(m, vector(s, s.i32, 9), size);
        spvb_id is_less = spvb_less(m, spvb_modulo(m, lanes, lanes), spvb_absolute(m, lanes));
        spvb_id wide = spvb_convert(m, spvb_type_int(m, 64), size);
        spvb_id chosen = spvb_select(m, spvb_any(m, is_less), wide, spvb_maximum(m, wide, wide));

        assert_true(spvb_is_constant(m, chosen));
        assert_true(spvb_is_constant(
            m, spvb_product(m, lanes, spvb_insert(m, lanes, 8, spvb_extract(m, lanes, 0)))));
        spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
        assert_true(spvb_is_constant(m, spvb_add(m, size, size)));
        assert_false(spvb_is_constant(m, spvb_convert(m, s.f32, size)));
        const char *text = end(s);
        assert_line_count(text, "SpecId 7", 1);
        assert_line_count(text, "OpSpecConstantOp .* UConvert", i);
    }
}

static void non_uniform_marks_a_copy(void **state)
{
    shader s = begin("vulkan1.2");
    spvb_id plain = unknown(s, s.i32);
    spvb_id marked = spvb_non_uniform(s.m, plain);

    (void)state;
    assert_true(spvb_find_decoration(s.m, marked, SPVB_NO_MEMBER, SpvDecorationNonUniform, NULL));
    assert_false(spvb_find_decoration(s.m, plain, SPVB_NO_MEMBER, SpvDecorationNonUniform, NULL));
    assert_int_equal(spvb_non_uniform(s.m, marked), marked);
    end(s);
}

/* `call` may use the shader `s`, its module `m` and the operands `x`. */
#define ASSERT_MISUSE(call, status, pattern)                                                       \
    do {                                                                                           \
        shader s = begin("vulkan1.0");                                                             \
        spvb_module *m = s.m;                                                                      \
        const operands x = make_operands(s);                                                       \
        (void)x;                                                                                   \
        call;                                                                                      \
        assert_module_fails(m, SPVB_ERROR_##status, pattern);                                      \
    } while (0)

typedef struct operands {
    spvb_id i;
    spvb_id f;
    spvb_id b2;
    spvb_id f3;
    spvb_id f23;
    spvb_id array;
} operands;

static operands make_operands(shader s)
{
    return (operands){unknown(s, s.i32),
                      unknown(s, s.f32),
                      unknown(s, vector(s, s.boolean, 2)),
                      unknown(s, vector(s, s.f32, 3)),
                      unknown(s, matrix(s, s.f32, 2, 3)),
                      unknown(s, spvb_type_array(s.m, s.f32, 2))};
}

static void refuses_operands_that_do_not_fit(void **state)
{
    (void)state;
    ASSERT_MISUSE(spvb_add(m, x.i, x.f), TYPE, "^spvb_add: `b` is float32, but `a` is int32$");
    ASSERT_MISUSE(spvb_multiply(m, x.f23, x.f3), TYPE, "spvb_multiply: `b` is float32x3,");
    ASSERT_MISUSE(spvb_less(m, x.array, x.array), TYPE, "spvb_less: `a` is OpTypeArray");
    ASSERT_MISUSE(spvb_less(m, x.i, 9999), UNDEFINED, "spvb_less: `b`, %9999, is not defined");
    ASSERT_MISUSE(spvb_negate(m, s.f32), TYPE, "spvb_negate: `a` is OpTypeFloat .* not a value");
    ASSERT_MISUSE(spvb_shift_left(m, x.i, x.f), TYPE, "spvb_shift_left: `count` is float32");
    ASSERT_MISUSE(spvb_any(m, x.f3), TYPE, "spvb_any: `a` is float32x3, but must be of bools");
    ASSERT_MISUSE(spvb_product(m, x.f3, x.f23), TYPE, "spvb_product: `b` .* of 3 float32");
    ASSERT_MISUSE(spvb_product(m, x.f, x.f3), TYPE, "spvb_product: `a` is float32,");
    ASSERT_MISUSE(spvb_transpose(m, x.f3), TYPE, "spvb_transpose: `matrix` is float32x3");
    ASSERT_MISUSE(spvb_select(m, x.i, x.f, x.f), TYPE, "spvb_select: `condition` is int32");
    ASSERT_MISUSE(spvb_select(m, x.b2, x.f3, x.f3), TYPE, "`if_true` .* must be float32x2");
    ASSERT_MISUSE(spvb_select(m, x.b2, x.f, x.i), TYPE, "`if_false` is int32");
    ASSERT_MISUSE(spvb_select(m, x.b2, x.array, x.array), TYPE, "`if_true` is OpTypeArray");
    ASSERT_MISUSE(spvb_convert(m, s.i32, x.f3), TYPE, "spvb_convert: `value` is float32x3");
    ASSERT_MISUSE(spvb_convert(m, x.i, x.f), TYPE, "spvb_convert: `type` .* not a type");
    ASSERT_MISUSE(spvb_bitcast(m, s.i32, x.f3), TYPE, "spvb_bitcast: `value` is float32x3");
    ASSERT_MISUSE(spvb_bitcast(m, s.boolean, x.b2), TYPE, "spvb_bitcast: `value` is boolx2");
}

static void refuses_parts_that_do_not_fit(void **state)
{
    (void)state;
    ASSERT_MISUSE(spvb_construct(m, vector(s, s.f32, 3), (spvb_id[]){x.f3, x.f}, 2), TYPE,
                  "spvb_construct: `parts` fill 4 of the 3 parts of float32x3");
    ASSERT_MISUSE(spvb_construct(m, vector(s, s.f32, 2), (spvb_id[]){x.f, x.i}, 2), TYPE,
                  "`parts\\[1\\]` is int32, but must be float32");
    ASSERT_MISUSE(spvb_construct(m, vector(s, s.f32, 2), NULL, 2), USAGE, "`parts` is NULL");
    ASSERT_MISUSE(spvb_construct(m, s.f32, &x.f, 1), TYPE, "spvb_construct: `type` is float32");
    ASSERT_MISUSE(spvb_extract(m, x.f3, 3), USAGE, "spvb_extract: `index` is 3");
    ASSERT_MISUSE(spvb_extract(m, x.f, 0), TYPE, "spvb_extract: `whole` is float32");
    ASSERT_MISUSE(spvb_insert(m, x.f23, 0, x.f3), TYPE, "`part` .* must be float32x2");
    ASSERT_MISUSE(spvb_shuffle(m, x.f3, (uint32_t[]){0, 3}, 2), USAGE, "`lanes\\[1\\]` is 3");
    ASSERT_MISUSE(spvb_shuffle(m, x.f3, NULL, 0), USAGE, "spvb_shuffle: `lanes` is empty");
    ASSERT_MISUSE(spvb_shuffle(m, x.f23, (uint32_t[]){0}, 1), TYPE, "`vector` is float32x2x3");
}

static void refuses_constants_and_decorations_that_cannot_be(void **state)
{
    (void)state;
    ASSERT_MISUSE(spvb_constant_float(m, s.i32, 1), TYPE, "spvb_constant_float: `type` is int32");
    ASSERT_MISUSE(spvb_constant_int(m, 0, 1), UNDEFINED, "spvb_constant_int: `type`, %0,");
    ASSERT_MISUSE(spvb_constant_null(m, spvb_type_array(m, spvb_type_sampler(m), 2)), TYPE,
                  "spvb_constant_null: `type` is OpTypeArray");
    ASSERT_MISUSE(spvb_undefined(m, spvb_type_void(m)), TYPE, "spvb_undefined: `type`");
    ASSERT_MISUSE(spvb_spec_constant(m, 0, x.i), TYPE, "spvb_spec_constant: `fallback`");
    ASSERT_MISUSE(spvb_decorate(m, 0, SpvDecorationFlat, 0), UNDEFINED, "spvb_decorate: `id`");
    ASSERT_MISUSE(spvb_decorate(m, x.f, SpvDecorationUserSemantic, 0), USAGE,
                  "`decoration`, UserSemantic, takes more");

    shader s = without_function("vulkan1.0");
    spvb_negate(s.m, spvb_undefined(s.m, s.f32));
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "spvb_negate: no function is open, and OpFNegate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chooses_the_opcode_by_the_scalar),
        cmocka_unit_test(keeps_signed_remainders_from_vulkan),
        cmocka_unit_test(scales_floats_in_one_instruction),
        cmocka_unit_test(takes_the_library_of_the_target),
        cmocka_unit_test(works_out_conversions_of_constants),
        cmocka_unit_test(parts_of_constants_are_constants),
        cmocka_unit_test(builds_constant_expressions_for_each_version),
        cmocka_unit_test(non_uniform_marks_a_copy),
        cmocka_unit_test(refuses_operands_that_do_not_fit),
        cmocka_unit_test(refuses_parts_that_do_not_fit),
        cmocka_unit_test(refuses_constants_and_decorations_that_cannot_be),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
