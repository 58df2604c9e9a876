/* Loads, stores and atomics reach the right values, on every kind of place. */
#include "harness/fixture.h"
#include "harness/gpu.h"

#define ASSERT_OUTPUT(...)                                                                         \
    assert_output((const uint32_t[]){__VA_ARGS__},                                                 \
                  sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
static spvb_place output;
static spvb_place input;
static uint32_t output_count;

static spvb_id begin(void)
{
    output = storage_of(spvb_type_runtime_array(m, u32), 0);
    input = storage_of(spvb_type_runtime_array(m, u32), 1);
    output_count = 0;
    return begin_compute();
}

/* A number that the builder cannot know. */
static spvb_id hidden(uint32_t number)
{
    return spvb_load(m, spvb_field(m, input, number));
}

static void put(spvb_id value)
{
    spvb_store(m, spvb_field(m, output, output_count++), spvb_convert(m, u32, value));
}

static void put_parts(spvb_place place, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        put(spvb_load(m, spvb_field(m, place, i)));
    }
}

static void assert_output(const uint32_t *expected, size_t count)
{
    uint32_t actual[64] = {0};

    gpu_run(finish_entry(), actual, sizeof actual, numbers, sizeof numbers);
    assert_same_words((spvb_words){actual, count}, (spvb_words){expected, count});
}

/* A constant whose parts count up from `first`. */
static spvb_id counting(spvb_id type, uint32_t count, uint32_t first)
{
    spvb_id parts[8];

    for (uint32_t i = 0; i < count; i++) {
        parts[i] = word(first + i);
    }
    return spvb_construct(m, type, parts, count);
}

typedef enum home {
    IN_LOCAL,
    IN_FUNCTION,
    IN_WORKGROUP,
    HOME_COUNT
} home;

static spvb_place place_in(home where, spvb_id value)
{
    spvb_id type = spvb_type_of(m, value);
    SpvStorageClass storage =
        where == IN_FUNCTION ? SpvStorageClassFunction : SpvStorageClassWorkgroup;
    spvb_place place = where == IN_LOCAL ? spvb_local(m, NULL, type)
                                         : spvb_variable(m, NULL, storage, type, SPVB_NO_ID);

    spvb_store(m, place, value);
    return place;
}

static void swizzles_compose(void **state)
{
    (void)state;
    for (home where = 0; where < HOME_COUNT; where++) {
        begin();
        spvb_place v = place_in(where, counting(vector(u32, 4), 4, 10));
        spvb_place reversed = spvb_swizzle(m, v, "abgr");

        spvb_store(m, spvb_swizzle(m, reversed, "zx"), counting(vector(u32, 2), 2, 20));
        put_parts(v, 4);
        spvb_store(m, spvb_index(m, reversed, hidden(1)), word(30));
        put(spvb_load(m, spvb_index(m, spvb_swizzle(m, v, "zzx"), hidden(2))));
        spvb_store(m, spvb_swizzle(m, v, "yzwx"), spvb_load(m, v));
        put_parts(spvb_temporary(m, spvb_load(m, reversed)), 4);
        put(spvb_load(m, spvb_index(m, spvb_swizzle(m, spvb_field(m, v, 0), "xxx"), hidden(2))));
        ASSERT_OUTPUT(10, 20, 12, 21, 10, 30, 20, 10, 21, 21);
    }
}

static void wide_vectors_are_swizzled(void **state)
{
    (void)state;
    for (home where = 0; where < HOME_COUNT; where++) {
        begin();
        spvb_place v = place_in(where, counting(vector(u32, 7), 7, 10));

        spvb_store(m, spvb_swizzle(m, v, "s61"), spvb_load(m, spvb_swizzle(m, v, "s05")));
        spvb_store(m, spvb_index(m, spvb_swizzle(m, v, "s65432"), hidden(4)), word(9));
        put_parts(v, 7);
        ASSERT_OUTPUT(10, 15, 9, 13, 14, 15, 10);
    }
}

static void aggregates_are_indexed_at_run_time(void **state)
{
    (void)state;
    for (home where = 0; where < HOME_COUNT; where++) {
        begin();
        spvb_id row = array(vector(u32, 2), 3);
        spvb_id type = STRUCT(of(u32), of(array(row, 2)));
        spvb_place whole = place_in(where, spvb_constant_null(m, type));
        spvb_place rows = spvb_field(m, whole, 1);
        spvb_place cell = spvb_index(m, spvb_index(m, rows, hidden(1)), hidden(2));

        spvb_store(m, spvb_field(m, whole, 0), word(5));
        spvb_store(m, spvb_swizzle(m, cell, "yx"), counting(vector(u32, 2), 2, 6));
        spvb_store(m, spvb_index(m, spvb_field(m, spvb_field(m, rows, 0), 1), hidden(1)), word(8));
        put(spvb_load(m, spvb_field(m, whole, 0)));
        put_parts(spvb_field(m, spvb_field(m, rows, 1), 2), 2);
        put_parts(spvb_index(m, spvb_field(m, rows, 0), hidden(1)), 2);
        put(spvb_load(m, spvb_index(m, cell, hidden(0))));
        ASSERT_OUTPUT(5, 7, 6, 0, 8, 7);
    }
}

static void temporaries_and_tables(void **state)
{
    (void)state;
    begin();
    spvb_id type = array(u32, 4);
    spvb_id table = counting(type, 4, 40);
    spvb_place first = spvb_temporary(m, spvb_insert(m, table, 0, hidden(7)));
    spvb_place second = spvb_temporary(m, spvb_insert(m, table, 0, hidden(6)));

    put(spvb_load(m, spvb_index(m, spvb_temporary(m, table), hidden(3))));
    put(spvb_load(m, spvb_index(m, first, hidden(0))));
    put(spvb_load(m, spvb_index(m, second, hidden(0))));
    put(spvb_load(m, spvb_index(m, first, hidden(0))));
    put(spvb_array_length(m, input));
    ASSERT_OUTPUT(43, 7, 6, 7, 8);
}

static void a_narrow_index_has_no_sign(void **state)
{
    (void)state;
    begin();
    spvb_place many = place_in(IN_FUNCTION, spvb_constant_null(m, array(u32, 256)));
    spvb_id index = spvb_convert(m, spvb_type_uint(m, 8), spvb_add(m, hidden(0), word(200)));

    spvb_store(m, spvb_index(m, many, index), word(1));
    put(spvb_load(m, spvb_field(m, many, 200)));
    ASSERT_OUTPUT(1);
}

static void an_initializer_runs_each_time(void **state)
{
    (void)state;
    begin();
    spvb_place sum = spvb_variable(m, NULL, SpvStorageClassPrivate, u32, word(100));

    spvb_loop(m);
    spvb_place term = spvb_variable(m, NULL, SpvStorageClassFunction, u32, word(1));
    spvb_store(m, term, spvb_add(m, spvb_load(m, term), word(2)));
    spvb_store(m, sum, spvb_add(m, spvb_load(m, sum), spvb_load(m, term)));
    spvb_end_loop_while(m, spvb_less(m, spvb_load(m, sum), word(107)));
    put(spvb_load(m, sum));
    ASSERT_OUTPUT(109);
}

/* Lanes of one subgroup run in step, so a store of the whole vector would undo the other's. */
static void invocations_share_a_vector(void **state)
{
    uint32_t actual[4] = {0};
    spvb_place shared = storage_of(vector(u32, 4), 0);

    (void)state;
    spvb_local_size(m, begin_compute(), 4, 1, 1);
    spvb_id index = spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex));
    spvb_store(m, spvb_index(m, spvb_swizzle(m, shared, "wzyx"), index), index);
    gpu_run(finish_entry(), actual, sizeof actual, NULL, 0);
    assert_memory_equal(actual, ((uint32_t[]){3, 2, 1, 0}), sizeof actual);
}

static void each_atomic_returns_what_was_there(void **state)
{
    (void)state;
    begin();
    spvb_place cell = place_in(IN_WORKGROUP, word(0));
    spvb_place negative = place_in(IN_WORKGROUP, spvb_constant_int(m, i32, -1));
    spvb_place real = place_in(IN_WORKGROUP, spvb_constant_float(m, f32, 9));
    const uint32_t operands[] = {[SPVB_ATOMIC_EXCHANGE] = 20, 7, 2, 12, 14, 7, 9, 5};

    spvb_atomic(m, SPVB_ATOMIC_STORE, cell, word(3));
    for (spvb_atomic_operation each = SPVB_ATOMIC_EXCHANGE; each <= SPVB_ATOMIC_XOR; each++) {
        put(spvb_atomic(m, each, cell, word(operands[each])));
    }
    put(spvb_atomic_compare_exchange(m, cell, word(1), word(2)));
    put(spvb_atomic_compare_exchange(m, cell, word(10), word(4)));
    put(spvb_atomic(m, SPVB_ATOMIC_LOAD, cell, SPVB_NO_ID));
    spvb_atomic(m, SPVB_ATOMIC_MAXIMUM, negative, spvb_constant_int(m, i32, 6));
    spvb_atomic(m, SPVB_ATOMIC_SUBTRACT, real, spvb_constant_float(m, f32, 2));
    put(spvb_load(m, negative));
    put(spvb_load(m, real));
    ASSERT_OUTPUT(3, 20, 27, 25, 12, 14, 6, 15, 10, 10, 4, 6, 7);
}

static void descriptors_are_indexed_non_uniformly(void **state)
{
    uint32_t counts[2][2] = {{10, 20}, {30, 40}};
    uint64_t sums[2] = {0};
    gpu_resource resources[] = {
        gpu_storage_image(0, 0, VK_FORMAT_R32_UINT, 2, 1, counts[0], sizeof counts[0]),
        gpu_storage_image(0, 0, VK_FORMAT_R32_UINT, 2, 1, counts[1], sizeof counts[1]),
        gpu_storage_buffer(0, 1, &sums[0], sizeof *sums),
        gpu_storage_buffer(0, 1, &sums[1], sizeof *sums)};
    spvb_id u64 = spvb_type_uint(m, 64);
    spvb_id image = spvb_type_image(m, u32, SpvDim2D, SPVB_IMAGE_STORAGE, SpvImageFormatR32ui);
    spvb_id block = BLOCK(SPVB_LAYOUT_STD430, of(u64));
    spvb_place images = spvb_resource(m, SpvStorageClassUniformConstant, array(image, 2), 0, 0);
    spvb_place buffers =
        spvb_resource(m, SpvStorageClassStorageBuffer, spvb_type_runtime_array(m, block), 0, 1);

    (void)state;
    spvb_local_size(m, begin_compute(), 5, 1, 1);
    spvb_id index = spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex));
    spvb_id which = spvb_non_uniform(m, spvb_and(m, index, word(1)));
    spvb_id coordinate = spvb_construct(m, vector(u32, 2), (spvb_id[]){word(1), word(0)}, 2);
    spvb_atomic(m, SPVB_ATOMIC_ADD,
                spvb_texel(m, spvb_index(m, images, which), coordinate, SPVB_NO_ID), word(1));
    spvb_atomic(m, SPVB_ATOMIC_ADD, spvb_field(m, spvb_index(m, buffers, which), 0),
                spvb_constant_uint(m, u64, UINT64_C(1) << 32));
    gpu_dispatch(
        &(gpu_compute){.shader.words = finish_entry(), .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(counts, ((uint32_t[]){10, 23, 30, 42}), sizeof counts);
    assert_int_equal(sums[0], UINT64_C(3) << 32);
    assert_int_equal(sums[1], UINT64_C(2) << 32);
}

static void addresses_are_followed(void **state)
{
    const SpvStorageClass physical = SpvStorageClassPhysicalStorageBuffer;
    uint32_t data[6] = {5, 0, 1, 2, 3, 4};
    uint64_t address = 0;
    gpu_resource buffer = gpu_storage_buffer(0, 0, data, sizeof data);
    spvb_id node = STRUCT(of(boolean), of(u32), of(array(vector(u32, 2), 2)));
    spvb_id pointer =
        spvb_type_pointer(m, physical, spvb_type_in_layout(m, node, SPVB_LAYOUT_STD430));
    spvb_id holder = STRUCT(of(pointer));
    spvb_place pushed = spvb_variable(m, NULL, SpvStorageClassPushConstant,
                                      BLOCK(SPVB_LAYOUT_STD430, of(holder)), SPVB_NO_ID);

    (void)state;
    begin_compute();
    spvb_place copy = place_in(IN_FUNCTION, spvb_load(m, spvb_field(m, pushed, 0)));
    spvb_place kept = place_in(IN_FUNCTION, spvb_load(m, spvb_field(m, copy, 0)));
    spvb_place target = spvb_dereference(m, spvb_load(m, kept));
    spvb_place pairs = spvb_field(m, target, 2);
    spvb_store(m, target, spvb_insert(m, spvb_load(m, target), 1, word(9)));
    spvb_store(m, spvb_swizzle(m, spvb_field(m, pairs, 1), "yx"),
               spvb_load(m, spvb_field(m, pairs, 0)));
    spvb_atomic(m, SPVB_ATOMIC_ADD, spvb_field(m, target, 1), word(10));

    buffer.address = &address;
    gpu_dispatch(&(gpu_compute){.shader.words = finish_entry(),
                                .inputs = {.resources = &buffer,
                                           .resource_count = 1,
                                           .push_constants = &address,
                                           .push_constants_size = sizeof address}});
    assert_memory_equal(data, ((uint32_t[]){1, 19, 1, 2, 2, 1}), sizeof data);
}

static void a_parameter_is_dereferenced(void **state)
{
    spvb_id pair = vector(u32, 2);
    spvb_id pointer = spvb_type_pointer(m, SpvStorageClassFunction, pair);
    spvb_id swap = spvb_function(m, NULL, spvb_type_void(m), &pointer, 1);

    (void)state;
    spvb_function_begin(m, swap);
    spvb_place argument = spvb_dereference(m, spvb_parameter(m, 0));
    spvb_store(m, argument, spvb_load(m, spvb_swizzle(m, argument, "yx")));
    spvb_function_end(m);

    begin();
    spvb_place variable = place_in(IN_FUNCTION, counting(pair, 2, 1));
    spvb_call(m, swap, (spvb_id[]){spvb_address(m, variable)}, 1);
    put_parts(variable, 2);
    ASSERT_OUTPUT(2, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(swizzles_compose),
        FIXTURE_TEST(wide_vectors_are_swizzled),
        FIXTURE_TEST(aggregates_are_indexed_at_run_time),
        FIXTURE_TEST(temporaries_and_tables),
        FIXTURE_TEST(a_narrow_index_has_no_sign),
        FIXTURE_TEST(an_initializer_runs_each_time),
        FIXTURE_TEST(invocations_share_a_vector),
        FIXTURE_TEST(each_atomic_returns_what_was_there),
        FIXTURE_TEST(descriptors_are_indexed_non_uniformly),
        FIXTURE_TEST(addresses_are_followed),
        FIXTURE_TEST(a_parameter_is_dereferenced),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
