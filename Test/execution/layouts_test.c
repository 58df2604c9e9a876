/* Values keep their meaning from any layout to any other, and no store touches padding. */
#include "harness/fixture.h"
#include "harness/gpu.h"

#include <string.h>

enum {
    BUFFER_WORDS = 2048,
    LAYOUT_COUNT = SPVB_LAYOUT_DIRECTX_STRUCTURED + 1,
    PADDING = 0x55,
};

/* One has no OpCopyLogical, and one allows no layout in a function's variables. */
static const char *const targets[] = {"vulkan1.0", "vulkan1.3"};

static uint32_t operand_of(spvb_id id, size_t index)
{
    return spvb_operands(m, spvb_definition(m, id)).data[index];
}

/* Lists the word of each scalar of a stored type, from its decorations alone. `step` is how far
 * apart the columns are, and `lane_step` the lanes. */
static void list_words(spvb_word_array *words, spvb_id type, uint32_t offset, uint32_t step,
                       uint32_t lane_step)
{
    spvb_words parts = spvb_operands(m, spvb_definition(m, type));

    switch (spvb_opcode(spvb_definition(m, type))) {
    case SpvOpTypeStruct:
        for (uint32_t i = 0; i < parts.count; i++) {
            uint32_t stride = decoration(m, type, i, SpvDecorationMatrixStride);
            bool is_row_major = !decoration(m, type, i, SpvDecorationRowMajor);
            list_words(words, parts.data[i], offset + decoration(m, type, i, SpvDecorationOffset),
                       is_row_major ? 4 : stride, is_row_major ? stride : 4);
        }
        break;
    case SpvOpTypeArray:
        for (uint32_t i = 0; i < operand_of(parts.data[1], 0); i++) {
            uint32_t stride = decoration(m, type, SPVB_NO_MEMBER, SpvDecorationArrayStride);
            list_words(words, parts.data[0], offset + i * stride, step, lane_step);
        }
        break;
    case SpvOpTypeMatrix:
        for (uint32_t i = 0; i < parts.data[1]; i++) {
            list_words(words, parts.data[0], offset + i * step, 0, lane_step);
        }
        break;
    case SpvOpTypeVector:
        for (uint32_t i = 0; i < parts.data[1]; i++) {
            list_words(words, parts.data[0], offset + i * lane_step, 0, 0);
        }
        break;
    default:
        assert_uint_in_range(offset / 4, 0, BUFFER_WORDS - 1);
        SPVB_PUSH(test_arena(), words, offset / 4);
    }
}

typedef void copy_function(spvb_place to, spvb_place from);

static void copy_whole(spvb_place to, spvb_place from)
{
    spvb_place local = spvb_variable(m, NULL, SpvStorageClassFunction, spvb_place_type(m, from),
                                     spvb_load(m, from));

    spvb_store(m, to, spvb_load(m, local));
}

/* An index that the builder cannot know. */
static spvb_id hidden(uint32_t index)
{
    return spvb_add(m, spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex)), word(index));
}

static void copy_scalars(spvb_place to, spvb_place from)
{
    spvb_instruction *type = spvb_definition(m, spvb_place_type(m, from));
    spvb_words parts = spvb_operands(m, type);
    SpvOp opcode = spvb_opcode(type);

    if (opcode == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < parts.count; i++) {
            copy_scalars(spvb_field(m, to, i), spvb_field(m, from, i));
        }
    } else if (opcode == SpvOpTypeArray || opcode == SpvOpTypeMatrix || opcode == SpvOpTypeVector) {
        uint32_t count = opcode == SpvOpTypeArray ? operand_of(parts.data[1], 0) : parts.data[1];
        for (uint32_t i = 0; i < count; i++) {
            copy_scalars(i % 2 ? spvb_index(m, to, hidden(i)) : spvb_field(m, to, i),
                         i % 3 ? spvb_field(m, from, i) : spvb_index(m, from, hidden(i)));
        }
    } else {
        spvb_store(m, to, spvb_load(m, from));
    }
}

/* The first `bool_count` scalars of the type are its bools. */
static void check_copy(spvb_id type, uint32_t bool_count, spvb_layout from, spvb_layout to,
                       copy_function *copy)
{
    uint32_t input[BUFFER_WORDS] = {0};
    uint32_t output[BUFFER_WORDS];
    uint32_t expected[BUFFER_WORDS];
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, output, sizeof output),
                                gpu_uniform_buffer(0, 1, input, sizeof input)};
    spvb_id source = spvb_type_block_of(m, NULL, from, type);
    spvb_id target = spvb_type_block_of(m, NULL, to, type);
    spvb_word_array sources = {0};
    spvb_word_array places = {0};

    list_words(&sources, source, 0, 0, 4);
    list_words(&places, target, 0, 0, 4);
    assert_int_equal(sources.count, places.count);
    memset(output, PADDING, sizeof output);
    memcpy(expected, output, sizeof output);
    for (uint32_t i = 0; i < sources.count && i < places.count; i++) {
        uint32_t value = i < bool_count ? i % 3 : 0x40000000 + i;
        input[sources.items[i]] = value;
        expected[places.items[i]] = i < bool_count ? value != 0 : value;
    }
    begin_compute();
    copy(spvb_resource(m, SpvStorageClassStorageBuffer, target, 0, 0),
         spvb_resource(m, SpvStorageClassUniform, source, 0, 1));
    gpu_dispatch(
        &(gpu_compute){.shader.words = finish_entry(), .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(output, expected, sizeof output);
}

static void check_layouts(spvb_id (*make_type)(void), uint32_t bool_count, copy_function *copy)
{
    for (size_t target = 0; target < SPVB_COUNT_OF(targets); target++) {
        start_module(targets[target]);
        for (spvb_layout from = 0; (int)from < LAYOUT_COUNT; from++) {
            check_copy(make_type(), bool_count, from, (from + 1 + target) % LAYOUT_COUNT, copy);
        }
    }
}

static spvb_id ordinary_type(void)
{
    spvb_id inner = STRUCT(of(vector(f32, 3)), of(array(u32, 2)));

    return STRUCT(of(f32), of(vector(u32, 3)), by_rows(array(matrix(f32, 2, 3), 2)), of(inner),
                  of(f32), of(matrix(f32, 3, 2)), of(array(inner, 2)), by_rows(matrix(f32, 2, 2)),
                  of(f32), of(matrix(f32, 2, 3)), of(f32),
                  of(STRUCT(of(array(matrix(f32, 2, 2), 2)))), of(f32));
}

static spvb_id odd_type(void)
{
    return STRUCT(of(boolean), of(vector(boolean, 3)), by_rows(matrix(boolean, 2, 2)),
                  of(matrix(boolean, 1, 2)), of(vector(f32, 1)), of(matrix(f32, 3, 1)),
                  by_rows(matrix(f32, 1, 3)), of(matrix(u32, 1, 1)), by_rows(matrix(u32, 3, 2)),
                  of(spvb_type_struct(m, NULL, NULL, 0)), of(vector(f32, 7)), of(f32),
                  by_rows(array(matrix(f32, 2, 1), 2)));
}

static spvb_id long_type(void)
{
    return STRUCT(of(array(boolean, 50)), of(array(STRUCT(of(f32), of(array(u32, 45))), 2)),
                  by_rows(array(matrix(u32, 2, 2), 41)));
}

static void whole_values(void **state)
{
    (void)state;
    check_layouts(ordinary_type, 0, copy_whole);
    check_layouts(odd_type, 10, copy_whole);
}

static void single_scalars(void **state)
{
    (void)state;
    check_layouts(ordinary_type, 0, copy_scalars);
    check_layouts(odd_type, 10, copy_scalars);
}

static void long_arrays(void **state)
{
    (void)state;
    for (size_t target = 0; target < SPVB_COUNT_OF(targets); target++) {
        start_module(targets[target]);
        check_copy(long_type(), 50, SPVB_LAYOUT_STD140, SPVB_LAYOUT_STD430, copy_whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(whole_values),
        FIXTURE_TEST(single_scalars),
        FIXTURE_TEST(long_arrays),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
