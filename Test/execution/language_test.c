/* What a frontend leaves to the upper layer: maths, subgroups, labels, and questions about types.
 */
#include "harness/fixture.h"
#include "harness/gpu.h"

enum {
    MOST_RESULTS = 32,
    LANES = GPU_SUBGROUP_SIZE,
    WATCHED = 5, /* The invocation whose results are checked. */
};

#define MATHS(function, ...)                                                                       \
    spvb_maths(m, function, (spvb_id[]){__VA_ARGS__},                                              \
               sizeof((spvb_id[]){__VA_ARGS__}) / sizeof(spvb_id))

static spvb_place results;
static int32_t expected[MOST_RESULTS];
static uint32_t result_count;
static spvb_id lane; /* As an int, and unknown to the builder. */

static void begin(void)
{
    spvb_local_size(m, begin_compute(), LANES, 1, 1);
    lane = spvb_convert(m, i32, spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex)));
    results = spvb_index(m, storage_of(array(array(i32, MOST_RESULTS), LANES), 0), lane);
    result_count = 0;
}

static spvb_id integer(int32_t value)
{
    return spvb_constant_int(m, i32, value);
}

static void expect(spvb_id value, int32_t number)
{
    spvb_store(m, spvb_field(m, results, result_count), spvb_convert(m, i32, value));
    expected[result_count++] = number;
}

static void run(void)
{
    int32_t actual[LANES][MOST_RESULTS] = {0};

    gpu_run(finish_entry(), actual, sizeof actual, NULL, 0);
    for (uint32_t i = 0; i < result_count; i++) {
        if (actual[WATCHED][i] != expected[i]) {
            fail_test("result %u is %d, and should be %d", i, actual[WATCHED][i], expected[i]);
        }
    }
}

static spvb_id last_scalar(spvb_id value)
{
    for (uint32_t length; (length = spvb_length_of(m, spvb_type_of(m, value)));) {
        value = spvb_extract(m, value, length - 1);
    }
    return value;
}

static void maths_suits_its_operands(void **state)
{
    (void)state;
    begin();
    spvb_id negative = spvb_negate(m, lane);
    spvb_id real = spvb_convert(m, f32, lane);
    spvb_id wide = spvb_convert(m, vector(f32, 7), real);
    spvb_id zero = spvb_constant_float(m, f32, 0);
    spvb_id two = spvb_constant_float(m, f32, 2);
    spvb_id square = spvb_construct(m, matrix(f32, 2, 2), (spvb_id[]){real, zero, real, two}, 4);

    expect(MATHS(SPVB_MIN, negative, lane), -5);
    expect(MATHS(SPVB_MIN, spvb_bitcast(m, u32, negative), word(9)), 9);
    expect(last_scalar(MATHS(SPVB_CLAMP, wide, zero, two)), 2);
    expect(last_scalar(MATHS(SPVB_MIX, two, wide, two)), 8);
    expect(last_scalar(MATHS(SPVB_MAX, square, real)), 5);
    expect(MATHS(SPVB_DETERMINANT, square), 10);
    expect(MATHS(SPVB_DISTANCE, real, two), 3);
    expect(spvb_extract(m, MATHS(SPVB_FREXP, real), 1), 3);
    expect(MATHS(SPVB_BIT_COUNT, spvb_convert(m, spvb_type_int(m, 64), negative)), 63);
    expect(MATHS(SPVB_HIGHEST_BIT, spvb_convert(m, spvb_type_int(m, 8), negative)), 2);
    expect(MATHS(SPVB_EXTRACT_BITS, lane, word(0), word(3)), -3);
    run();
}

static void maths_names_its_misuse(void **state)
{
    (void)state;
    MATHS(SPVB_SQRT, word(4));
    assert_error(SPVB_ERROR_TYPE, "^spvb_maths: .*uint32");
    MATHS(SPVB_MIN, word(4));
    assert_error(SPVB_ERROR_USAGE, "^spvb_maths: .*2");
    start_module("opencl3.0");
    spvb_kernel_begin(m, "main", &f32, 1);
    MATHS(SPVB_DPDX, spvb_parameter(m, 0));
    assert_error(SPVB_ERROR_USAGE, "^spvb_maths: .*is only for shaders");
}

static void subgroups_exchange_and_combine(void **state)
{
    (void)state;
    begin();
    spvb_id odd = spvb_convert(m, boolean, spvb_and(m, lane, integer(1)));
    spvb_id centred = spvb_subtract(m, lane, integer(3));
    spvb_id square = spvb_convert(m, matrix(f32, 2, 2), lane);

    expect(spvb_subgroup(m, SPVB_SUBGROUP_ELECT, SPVB_NO_ID, SPVB_NO_ID), 0);
    expect(spvb_subgroup(m, SPVB_SUBGROUP_ALL, odd, SPVB_NO_ID), 0);
    expect(spvb_extract(m, spvb_subgroup(m, SPVB_SUBGROUP_BALLOT, odd, SPVB_NO_ID), 0), 0xaa);
    expect(spvb_subgroup(m, SPVB_SUBGROUP_ALL_EQUAL, square, SPVB_NO_ID), 0);
    expect(last_scalar(spvb_subgroup(m, SPVB_SUBGROUP_SHUFFLE_XOR, square, integer(3))), 6);
    expect(spvb_subgroup(m, SPVB_SUBGROUP_SHUFFLE_UP, lane, integer(2)), 3);
    expect(spvb_subgroup(m, SPVB_SUBGROUP_SHUFFLE_DOWN, lane, integer(2)), 7);
    expect(spvb_subgroup(m, SPVB_QUAD_SWAP_Y, lane, SPVB_NO_ID), 7);
    expect(spvb_subgroup_combine(m, SPVB_COMBINE_MINIMUM, SpvGroupOperationReduce, centred, 0), -3);
    expect(spvb_subgroup_combine(m, SPVB_COMBINE_MINIMUM, SpvGroupOperationReduce,
                                 spvb_bitcast(m, u32, centred), 0),
           0);
    expect(
        spvb_subgroup_combine(m, SPVB_COMBINE_ADD, SpvGroupOperationClusteredReduce, lane, word(4)),
        22);
    expect(spvb_subgroup_combine(m, SPVB_COMBINE_XOR, SpvGroupOperationInclusiveScan, odd, 0), 1);
    expect(spvb_subgroup_combine(m, SPVB_COMBINE_COUNT, SpvGroupOperationExclusiveScan, odd, 0), 2);
    run();
}

static void aggregates_are_compared(void **state)
{
    (void)state;
    begin();
    spvb_id pair = array(i32, 2);
    spvb_id type = STRUCT(of(pair), of(f32));
    spvb_id one = spvb_constant_float(m, f32, 1);
    spvb_id fives = spvb_construct(m, pair, (spvb_id[]){integer(5), integer(5)}, 2);
    spvb_id lanes = spvb_construct(m, pair, (spvb_id[]){lane, lane}, 2);
    spvb_id whole = spvb_construct(m, type, (spvb_id[]){lanes, one}, 2);

    expect(spvb_equal(m, lanes, fives), 1);
    expect(spvb_not_equal(m, whole, spvb_insert(m, whole, 0, fives)), 0);
    expect(spvb_equal(m, whole, spvb_insert(m, whole, 1, spvb_negate(m, one))), 0);
    run();
}

/* count = 1; if (lane > 3) { count = 2; goto inside; }
 * while (count < 20) { count *= 3; inside: count += 1; } */
static void a_jump_may_lead_into_a_loop(void **state)
{
    (void)state;
    begin();
    spvb_place count = spvb_local(m, "count", i32);
    spvb_id inside = spvb_label(m);
    spvb_id one = integer(1);
    spvb_id three = integer(3);
    spvb_id end = integer(20);

    spvb_store(m, count, one);
    spvb_if(m, spvb_greater(m, lane, three));
    spvb_store(m, count, integer(2));
    spvb_goto(m, inside);
    spvb_end_if(m);
    spvb_loop(m);
    spvb_while(m, spvb_less(m, spvb_load(m, count), end));
    spvb_store(m, count, spvb_multiply(m, spvb_load(m, count), three));
    spvb_label_here(m, inside);
    spvb_store(m, count, spvb_add(m, spvb_load(m, count), one));
    spvb_end_loop(m);
    expect(spvb_load(m, count), 31);
    run();
}

static void locals_work_among_blocks_of_the_lower_layer(void **state)
{
    (void)state;
    begin();
    spvb_place local = spvb_local(m, "local", i32);
    spvb_id arm = spvb_reserve_id(m);
    spvb_id rest = spvb_reserve_id(m);

    spvb_store(m, local, integer(1));
    spvb_loop(m);
    spvb_op_branch_conditional(m, spvb_equal(m, lane, integer(WATCHED)), arm, rest, NULL, 0);
    spvb_op_label(m, arm);
    spvb_break(m);
    spvb_op_label(m, rest);
    spvb_store(m, local, integer(2));
    spvb_break(m);
    spvb_end_loop(m);
    spvb_id value = spvb_load(m, local);
    expect(value, 1);
    expect(spvb_subgroup_combine(m, SPVB_COMBINE_ADD, SpvGroupOperationReduce, value, 0), 15);
    run();
}

static void labels_name_their_misuse(void **state)
{
    (void)state;
    begin_compute();
    spvb_goto(m, spvb_label(m));
    spvb_function_end(m);
    spvb_postprocess(m);
    assert_error(SPVB_ERROR_UNDEFINED, "OpBranch");
    begin_compute();
    spvb_id label = spvb_label(m);
    spvb_label_here(m, label);
    spvb_label_here(m, label);
    assert_error(SPVB_ERROR_USAGE, "has its place already");
}

static void a_struct_may_end_in_a_runtime_array(void **state)
{
    (void)state;
    for (int is_std140 = 0; is_std140 < 2; is_std140++) {
        int32_t input[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        int32_t output[2] = {0};
        spvb_id type = STRUCT(of(i32), of(spvb_type_runtime_array(m, i32)));
        spvb_id block = spvb_type_block_of(
            m, "Input", is_std140 ? SPVB_LAYOUT_STD140 : SPVB_LAYOUT_STD430, type);
        spvb_place tail =
            spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, 1), 1);
        spvb_place pair = storage_of(array(i32, 2), 0);

        begin_compute();
        spvb_id second = spvb_load(m, spvb_field(m, tail, 1));
        spvb_id length = spvb_convert(m, i32, spvb_array_length(m, tail));
        spvb_store(m, spvb_field(m, pair, 0), second);
        spvb_store(m, spvb_field(m, pair, 1), length);
        gpu_run(finish_entry(), output, sizeof output, input, sizeof input);
        assert_int_equal(output[0], is_std140 ? 8 : 2);
        assert_int_equal(output[1], is_std140 ? 3 : 15);
    }
}

static void constants_and_types_can_be_read(void **state)
{
    (void)state;
    spvb_id two = integer(2);
    spvb_id fives = spvb_type_spec_array(m, f32, spvb_add(m, two, integer(3)));
    spvb_id shorts = matrix(spvb_type_int(m, 16), 2, 3);
    spvb_id type = STRUCT(of(fives), {.name = "second", .type = shorts});
    int64_t whole = 0;
    double real = 0;

    assert_int_equal(spvb_size_of(m, fives, SPVB_LAYOUT_STD430), 20);
    assert_true(spvb_read_float(m, spvb_negate(m, spvb_constant_float(m, f32, 1.5)), &real));
    assert_true(real == -1.5);
    assert_true(spvb_read_int(m, spvb_negate(m, two), &whole) && whole == -2);
    assert_false(spvb_read_int(m, spvb_spec_constant(m, 0, two), &whole));
    assert_int_equal(spvb_kind_of(m, shorts), SpvOpTypeMatrix);
    assert_int_equal(spvb_width_of(m, shorts), 16);
    assert_true(spvb_is_signed(m, shorts) && !spvb_is_signed(m, u32));
    assert_int_equal(spvb_length_of(m, spvb_element_of(m, shorts)), 3);
    assert_int_equal(spvb_length_of(m, type), 2);
    assert_string_equal(spvb_member_of(m, type, 1).name, "second");
    assert_int_equal(spvb_member_of(m, type, 0).type, array(f32, 5));
    assert_int_equal(spvb_scalar_of(m, type), SPVB_NO_ID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(maths_suits_its_operands),
        FIXTURE_TEST(maths_names_its_misuse),
        FIXTURE_TEST(subgroups_exchange_and_combine),
        FIXTURE_TEST(aggregates_are_compared),
        FIXTURE_TEST(a_jump_may_lead_into_a_loop),
        FIXTURE_TEST(locals_work_among_blocks_of_the_lower_layer),
        FIXTURE_TEST(labels_name_their_misuse),
        FIXTURE_TEST(a_struct_may_end_in_a_runtime_array),
        FIXTURE_TEST(constants_and_types_can_be_read),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
