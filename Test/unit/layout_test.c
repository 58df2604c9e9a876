/* Offsets and strides, against the examples of the specifications and against glslang. */
#include "harness/fixture.h"

#include <spvb/glue.h>
#include <string.h>

#define ASSERT_OFFSETS(structure, layout, ...)                                                     \
    assert_offsets(structure, layout, (const uint32_t[]){__VA_ARGS__},                             \
                   sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static void assert_offsets(spvb_id type, spvb_layout layout, const uint32_t *offsets, size_t count)
{
    spvb_id stored = spvb_type_in_layout(m, type, layout);

    assert_string_equal(spvb_error_message(m), "");
    assert_int_equal(spvb_operands(m, spvb_definition(m, type)).count, count);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(spvb_offset_of(m, type, layout, i), offsets[i]);
        assert_int_equal(decoration(m, stored, i, SpvDecorationOffset), offsets[i]);
    }
}

/* From the issues of ARB_uniform_buffer_object. */
static void the_example_of_std140(void **state)
{
    spvb_id f = STRUCT(of(i32), of(vector(boolean, 2)));
    spvb_id o = STRUCT(of(vector(u32, 3)), of(vector(f32, 2)), of(array(f32, 2)),
                       of(vector(f32, 2)), of(array(matrix(f32, 3, 3), 2)));
    spvb_id example = STRUCT(of(f32), of(vector(f32, 2)), of(vector(f32, 3)), of(f), of(f32),
                             of(array(f32, 2)), of(matrix(f32, 2, 3)), of(array(o, 2)));

    (void)state;
    ASSERT_OFFSETS(example, SPVB_LAYOUT_STD140, 0, 8, 16, 32, 48, 64, 96, 128);
    ASSERT_OFFSETS(f, SPVB_LAYOUT_STD140, 0, 8);
    ASSERT_OFFSETS(o, SPVB_LAYOUT_STD140, 0, 16, 32, 64, 80);
    assert_int_equal(spvb_offset_of(m, array(o, 2), SPVB_LAYOUT_STD140, 1), 304 - 128);
    assert_int_equal(spvb_size_of(m, example, SPVB_LAYOUT_STD140), 480);
    assert_int_equal(spvb_alignment_of(m, f, SPVB_LAYOUT_STD140), 16);
    assert_int_equal(spvb_alignment_of(m, f, SPVB_LAYOUT_STD430), 8);
}

/* From "Memory layout rules" in DXC's SPIR-V.rst. HLSL's rows are our columns. */
static void the_example_of_dxc(void **state)
{
    spvb_id t = STRUCT(of(f32), of(vector(f32, 3)), of(STRUCT(of(vector(f32, 3)))),
                       by_rows(matrix(f32, 2, 3)), of(matrix(f32, 2, 3)), of(array(i32, 3)),
                       of(array(vector(f32, 2), 2)));

    (void)state;
    ASSERT_OFFSETS(t, SPVB_LAYOUT_RELAXED_STD140, 0, 4, 16, 32, 80, 112, 160);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_DIRECTX_CONSTANT, 0, 4, 16, 32, 80, 112, 160);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_STD140, 0, 16, 32, 48, 96, 128, 176);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_SCALAR, 0, 4, 16, 28, 52, 76, 88);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_RELAXED_STD430, 0, 4, 16, 32, 64, 96, 112);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_DIRECTX_STRUCTURED, 0, 4, 16, 28, 52, 76, 88);
    ASSERT_OFFSETS(t, SPVB_LAYOUT_STD430, 0, 16, 32, 48, 80, 112, 128);
}

static void relaxed_vectors_do_not_straddle(void **state)
{
    spvb_id f16 = spvb_type_float(m, 16);
    spvb_id mixed = STRUCT(of(f16), of(vector(f16, 3)), of(vector(f32, 3)), of(vector(f32, 2)),
                           of(vector(spvb_type_float(m, 64), 3)));

    (void)state;
    ASSERT_OFFSETS(mixed, SPVB_LAYOUT_RELAXED_STD430, 0, 2, 16, 32, 64);
    ASSERT_OFFSETS(mixed, SPVB_LAYOUT_DIRECTX_CONSTANT, 0, 2, 16, 32, 48);
    ASSERT_OFFSETS(mixed, SPVB_LAYOUT_DIRECTX_STRUCTURED, 0, 2, 8, 20, 32);
}

static void only_some_layouts_pad_an_end(void **state)
{
    spvb_id tails = STRUCT(of(STRUCT(of(spvb_type_float(m, 64)), of(f32))), of(f32),
                           of(array(vector(f32, 2), 2)), of(f32), of(matrix(f32, 2, 3)), of(f32));

    (void)state;
    ASSERT_OFFSETS(tails, SPVB_LAYOUT_RELAXED_STD140, 0, 16, 32, 64, 80, 112);
    ASSERT_OFFSETS(tails, SPVB_LAYOUT_DIRECTX_CONSTANT, 0, 12, 16, 40, 48, 76);
    ASSERT_OFFSETS(tails, SPVB_LAYOUT_DIRECTX_STRUCTURED, 0, 16, 20, 36, 40, 64);
    ASSERT_OFFSETS(tails, SPVB_LAYOUT_SCALAR, 0, 12, 16, 32, 36, 60);
}

static void thin_matrices_are_vectors(void **state)
{
    spvb_id thin = STRUCT(of(vector(f32, 1)), of(matrix(f32, 1, 1)), by_rows(matrix(f32, 2, 1)),
                          by_rows(matrix(f32, 1, 2)), of(f32));
    spvb_id stored = spvb_type_in_layout(m, thin, SPVB_LAYOUT_STD140);
    const spvb_id members[] = {f32, f32, vector(f32, 2), vector(f32, 2), f32};

    (void)state;
    ASSERT_OFFSETS(thin, SPVB_LAYOUT_STD140, 0, 4, 8, 16, 24);
    ASSERT_OFFSETS(thin, SPVB_LAYOUT_DIRECTX_CONSTANT, 0, 4, 8, 16, 36);
    assert_same_words(spvb_operands(m, spvb_definition(m, stored)), (spvb_words){members, 5});
}

static void wide_vectors_and_empty_structs(void **state)
{
    spvb_id empty = spvb_type_struct(m, NULL, NULL, 0);
    spvb_id odd = STRUCT(of(f32), of(empty), of(vector(f32, 9)), of(f32));

    (void)state;
    ASSERT_OFFSETS(odd, SPVB_LAYOUT_RELAXED_STD140, 0, 16, 16, 64);
    ASSERT_OFFSETS(odd, SPVB_LAYOUT_STD430, 0, 4, 16, 52);
    ASSERT_OFFSETS(odd, SPVB_LAYOUT_SCALAR, 0, 4, 4, 40);
    assert_int_equal(spvb_size_of(m, empty, SPVB_LAYOUT_STD140), 0);
}

static void given_offsets_need_not_rise(void **state)
{
    spvb_id shuffled = STRUCT(at(32, vector(f32, 2)), of(f32), at(0, vector(f32, 3)), of(f32));

    (void)state;
    ASSERT_OFFSETS(shuffled, SPVB_LAYOUT_STD140, 32, 40, 0, 12);
    assert_int_equal(spvb_size_of(m, shuffled, SPVB_LAYOUT_STD140), 48);
}

static void members_are_placed_one_by_one(void **state)
{
    const spvb_member members[] = {of(vector(f32, 2)), of(vector(f32, 3)),
                                   by_rows(matrix(f32, 2, 3)), at(4, f32)};
    const uint32_t offsets[] = {0, 16, 32, 4};
    const uint32_t ends[] = {8, 28, 72, 8};
    uint32_t end = 0;

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(members); i++) {
        assert_int_equal(spvb_lay_out_member(m, &members[i], SPVB_LAYOUT_DIRECTX_CONSTANT, &end),
                         offsets[i]);
        assert_int_equal(end, ends[i]);
    }
    spvb_lay_out_member(m, members, SPVB_LAYOUT_STD140, NULL);
    assert_error(SPVB_ERROR_USAGE, "^spvb_lay_out_member: .*NULL");
}

static void stored_types_stand_for_plain_ones(void **state)
{
    spvb_id plain = STRUCT(of(array(boolean, 3)));
    spvb_id stored = spvb_type_in_layout(m, plain, SPVB_LAYOUT_STD140);
    spvb_id block = spvb_type_block_of(m, "Block", SPVB_LAYOUT_STD430, plain);

    (void)state;
    assert_int_not_equal(stored, plain);
    assert_int_equal(spvb_type_in_layout(m, stored, SPVB_LAYOUT_STD140), stored);
    assert_int_equal(array(stored, 2), array(plain, 2));
    assert_int_not_equal(array(block, 2), array(plain, 2));
    assert_int_equal(spvb_type_pointer(m, SpvStorageClassFunction, block),
                     spvb_type_pointer(m, SpvStorageClassFunction, plain));
    assert_int_equal(spvb_size_of(m, stored, SPVB_LAYOUT_STD430), 12);
    assert_int_equal(spvb_type_spec_array(m, f32, spvb_constant_int(m, i32, 3)), array(f32, 3));
}

static void runtime_and_specialized_lengths(void **state)
{
    spvb_id length = spvb_spec_constant(m, 0, spvb_constant_uint(m, u32, 5));
    spvb_member members[] = {of(spvb_type_spec_array(m, f32, length)),
                             of(spvb_type_runtime_array(m, vector(f32, 3)))};
    spvb_id block = spvb_type_block(m, NULL, SPVB_LAYOUT_STD430, members, 2);

    (void)state;
    assert_int_equal(spvb_offset_of(m, block, SPVB_LAYOUT_STD430, 1), 32);
    assert_int_equal(spvb_size_of(m, block, SPVB_LAYOUT_STD430), 32);
    assert_int_equal(spvb_offset_of(m, members[1].type, SPVB_LAYOUT_STD430, 100), 1600);
}

static void a_length_that_is_an_expression_counts_with_its_default(void **state)
{
    spvb_id five = spvb_spec_constant(m, 0, spvb_constant_uint(m, u32, 5));
    spvb_id length = spvb_add(m, five, spvb_constant_uint(m, u32, 2));
    spvb_id undefined = spvb_divide(m, five, spvb_constant_uint(m, u32, 0));

    (void)state;
    assert_int_equal(spvb_size_of(m, spvb_type_spec_array(m, f32, length), SPVB_LAYOUT_STD430), 28);
    spvb_size_of(m, spvb_type_spec_array(m, f32, undefined), SPVB_LAYOUT_STD430);
    assert_error(SPVB_ERROR_TYPE, "its length has no default");
}

static void a_padded_struct_keeps_its_offsets(void **state)
{
    spvb_id padded = STRUCT(of(u32), of(f32));

    (void)state;
    spvb_pad_struct(m, padded, MEMBERS(of(u32), of(u32), of(f32)));
    ASSERT_OFFSETS(padded, SPVB_LAYOUT_STD430, 0, 4);
    ASSERT_OFFSETS(STRUCT(of(padded), of(f32)), SPVB_LAYOUT_STD430, 0, 12);
    assert_int_equal(spvb_size_of(m, array(padded, 2), SPVB_LAYOUT_STD140), 32);
}

static void misuse_of_layouts(void **state)
{
    spvb_id empty = spvb_type_struct(m, NULL, NULL, 0);

    (void)state;
    spvb_pad_struct(m, empty, MEMBERS(of(empty)));
    assert_error(SPVB_ERROR_TYPE, "^spvb_pad_struct: .*older");
    spvb_id measured = STRUCT(of(u32));
    spvb_size_of(m, array(measured, 2), SPVB_LAYOUT_SCALAR);
    spvb_pad_struct(m, measured, MEMBERS(of(u32), of(u32)));
    assert_error(SPVB_ERROR_USAGE, "^spvb_pad_struct: .*laid out already");
    spvb_size_of(m, array(array(f32, 1 << 15), 1 << 15), SPVB_LAYOUT_STD430);
    assert_error(SPVB_ERROR_LIMIT, "^spvb_size_of: .*4 GiB");
    spvb_type_in_layout(m, STRUCT(at(UINT32_MAX - 3, f32)), SPVB_LAYOUT_SCALAR);
    assert_error(SPVB_ERROR_LIMIT, "^spvb_type_in_layout: .*4 GiB");
    spvb_type_block_of(m, NULL, SPVB_LAYOUT_STD140, STRUCT(at(16, f32), at(0, array(f32, 2))));
    assert_error(SPVB_ERROR_USAGE, "^spvb_type_block_of: member 0 .* overlaps member 1");
    spvb_type_block(m, NULL, SPVB_LAYOUT_SCALAR, (spvb_member[]){at(2, f32)}, 1);
    assert_error(SPVB_ERROR_USAGE, "^spvb_type_block: member 0 .* not a multiple of 4");
    spvb_type_block(m, NULL, SPVB_LAYOUT_STD430, (spvb_member[]){of(spvb_type_sampler(m))}, 1);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_block: `members` has no layout");
    spvb_size_of(m, f32, (spvb_layout)7);
    assert_error(SPVB_ERROR_USAGE, "`layout`, 7, is not a layout");
    spvb_offset_of(m, vector(f32, 2), SPVB_LAYOUT_STD430, 2);
    assert_error(SPVB_ERROR_USAGE, "`index` is 2, but float32x2 has 2 parts");
    spvb_type_pointer(m, SpvStorageClassPhysicalStorageBuffer, array(f32, 2));
    assert_error(SPVB_ERROR_TYPE, "`pointee` .* must be a stored type");
}

static void misuse_of_types(void **state)
{
    (void)state;
    spvb_type_float(m, 8);
    assert_error(SPVB_ERROR_USAGE, "^spvb_type_float: `bits` is 8, but must be 16, 32 or 64");
    vector(vector(f32, 2), 2);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_vector: `scalar` is float32x2");
    spvb_type_matrix(m, f32, 2);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_matrix: `column` is float32");
    array(f32, 0);
    assert_error(SPVB_ERROR_USAGE, "^spvb_type_array: `length` is 0");
    array(spvb_type_void(m), 2);
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_array: `element` is OpTypeVoid");
    array(spvb_type_runtime_array(m, f32), 2);
    assert_error(SPVB_ERROR_TYPE, "`element` .* without a runtime array");
    STRUCT(of(spvb_type_runtime_array(m, f32)), of(f32));
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_struct: `members.0.` .*runtime array");
    STRUCT(of(999));
    assert_error(SPVB_ERROR_UNDEFINED, "`members.0.`, %999, is not defined");
    spvb_type_sampled_image(
        m, spvb_type_image(m, f32, SpvDim2D, SPVB_IMAGE_STORAGE, SpvImageFormatR32f));
    assert_error(SPVB_ERROR_TYPE, "^spvb_type_sampled_image: `image`");
}

/* A type both in GLSL and in the builder. */
typedef struct twin {
    const char *name;
    const char *brackets;
    spvb_id type;
} twin;

static uint32_t seed;
static const char *declarations;

static uint32_t pick(uint32_t count)
{
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) % count;
}

static twin random_shape(void)
{
    const char *const names[] = {"float16_t", "float", "double", "uint8_t", "int64_t", "bool"};
    const char *const prefixes[] = {"f16", "", "d", "u8", "i64", "b"};
    const spvb_id scalars[] = {spvb_type_float(m, 16), f32,
                               spvb_type_float(m, 64), spvb_type_uint(m, 8),
                               spvb_type_int(m, 64),   boolean};
    uint32_t which = pick(6);
    uint32_t lanes = 1 + pick(4);
    uint32_t columns = which < 3 && pick(2) ? 2 + pick(3) : 0;

    if (lanes == 1) {
        return (twin){names[which], "", scalars[which]};
    }
    if (!columns) {
        return (twin){format_text("%svec%u", prefixes[which], lanes), "",
                      vector(scalars[which], lanes)};
    }
    return (twin){format_text("%smat%ux%u", prefixes[which], columns, lanes), "",
                  matrix(scalars[which], columns, lanes)};
}

/* GLSL gives one matrix order to all that a struct holds. */
static twin random_struct(uint32_t depth, uint32_t flags)
{
    spvb_member members[5];
    uint32_t count = 1 + pick(5);
    const char *body = "";

    for (uint32_t i = 0; i < count; i++) {
        twin part = depth && !pick(3) ? random_struct(depth - 1, flags) : random_shape();
        while (!pick(4)) {
            uint32_t length = 1 + pick(3);
            part = (twin){part.name, format_text("[%u]%s", length, part.brackets),
                          array(part.type, length)};
        }
        members[i] = (spvb_member){.type = part.type, .flags = flags};
        body = format_text("%s %s m%u%s;", body, part.name, i, part.brackets);
    }
    spvb_id type = spvb_type_struct(m, NULL, members, count);
    declarations = format_text("%sstruct S%u {%s };\n", declarations, type, body);
    return (twin){format_text("S%u", type), "", type};
}

static void assert_same_layout(spvb_id ours, spvb_module *peer, spvb_id theirs)
{
    static const SpvDecoration compared[] = {SpvDecorationOffset, SpvDecorationMatrixStride};
    spvb_instruction *definition = spvb_definition(m, ours);
    spvb_words our_parts = spvb_operands(m, definition);
    spvb_words their_parts = spvb_operands(peer, spvb_definition(peer, theirs));

    assert_int_equal(spvb_opcode(definition), spvb_opcode(spvb_definition(peer, theirs)));
    assert_int_equal(decoration(m, ours, SPVB_NO_MEMBER, SpvDecorationArrayStride),
                     decoration(peer, theirs, SPVB_NO_MEMBER, SpvDecorationArrayStride));
    if (spvb_opcode(definition) == SpvOpTypeArray) {
        assert_same_layout(our_parts.data[0], peer, their_parts.data[0]);
    }
    for (uint32_t i = 0; spvb_opcode(definition) == SpvOpTypeStruct && i < our_parts.count; i++) {
        for (size_t d = 0; d < SPVB_COUNT_OF(compared); d++) {
            assert_int_equal(decoration(m, ours, i, compared[d]),
                             decoration(peer, theirs, i, compared[d]));
        }
        assert_same_layout(our_parts.data[i], peer, their_parts.data[i]);
    }
}

static spvb_id first_block(spvb_module *module)
{
    spvb_instruction *each = spvb_first(module);

    while (each && decoration(module, spvb_result(each), SPVB_NO_MEMBER, SpvDecorationBlock)) {
        each = spvb_next(module, each);
    }
    assert_non_null(each);
    return spvb_result(each);
}

static void compare_with_glslang(spvb_glue *glue, spvb_layout layout, const char *qualifier)
{
    uint32_t flags = pick(2) ? SPVB_MEMBER_ROW_MAJOR : 0;
    spvb_shader shader = SPVB_SHADER_INIT;
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *peer = NULL;

    declarations = "";
    twin whole = random_struct(2, flags);
    shader.name = "layout.comp";
    shader.text = format_text("#version 460\n"
                              "#extension GL_EXT_scalar_block_layout : require\n"
                              "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                              "%slayout(binding = 0, %s%s) buffer B { %s all; float last; };\n"
                              "void main() { last = 1; }\n",
                              declarations, qualifier, flags ? ", row_major" : "", whole.name);
    shader.text_size = strlen(shader.text);
    options.target_env = "vulkan1.2";
    if (spvb_glue_compile(glue, &shader, SPVB_FRONTEND_GLSLANG, &options, &peer) != SPVB_OK) {
        fail_test("%s%s", shader.text, spvb_glue_messages(glue));
    }
    spvb_id block = spvb_type_block(m, NULL, layout, (spvb_member[]){of(whole.type), of(f32)}, 2);
    assert_same_layout(block, peer, first_block(peer));
    spvb_module_destroy(peer);
}

static void random_structs_agree_with_glslang(void **state)
{
    spvb_glue *glue = spvb_glue_create();

    (void)state;
    for (int round = 0; round < 100; round++) {
        compare_with_glslang(glue, SPVB_LAYOUT_STD140, "std140");
        compare_with_glslang(glue, SPVB_LAYOUT_STD430, "std430");
        compare_with_glslang(glue, SPVB_LAYOUT_SCALAR, "scalar");
    }
    spvb_glue_destroy(glue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_example_of_std140),
        FIXTURE_TEST(the_example_of_dxc),
        FIXTURE_TEST(relaxed_vectors_do_not_straddle),
        FIXTURE_TEST(only_some_layouts_pad_an_end),
        FIXTURE_TEST(thin_matrices_are_vectors),
        FIXTURE_TEST(wide_vectors_and_empty_structs),
        FIXTURE_TEST(given_offsets_need_not_rise),
        FIXTURE_TEST(members_are_placed_one_by_one),
        FIXTURE_TEST(stored_types_stand_for_plain_ones),
        FIXTURE_TEST(runtime_and_specialized_lengths),
        FIXTURE_TEST(a_length_that_is_an_expression_counts_with_its_default),
        FIXTURE_TEST(a_padded_struct_keeps_its_offsets),
        FIXTURE_TEST(misuse_of_layouts),
        FIXTURE_TEST(misuse_of_types),
        FIXTURE_TEST(random_structs_agree_with_glslang),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
