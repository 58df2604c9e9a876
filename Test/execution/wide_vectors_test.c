/* What the pass `wide-vectors` makes computes the right lanes, and leaves other bytes alone. */
#include "transfer.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LANES = 21,
    /* The distance between the operands of `compute`, in words. */
    OPERAND_WORDS = 32,
};

static const char *const targets[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2"};
static const char *const classes[] = {"StorageBuffer", "Uniform", "PushConstant"};

/* Both blocks have the vector at `start` and a scalar right behind its last lane. The output's
 * scalar is a lane that is found at run time. Its vector is twice the input's, but with the last
 * lane in the middle, and the input's scalar in lane 0. */
static void check_tight_member(unsigned lanes, scalar element, unsigned start, unsigned turn)
{
    const char *storage = classes[turn % 3];
    const char *vector = format_text("v%u%s", lanes, element.name);
    const char *name = element.name;
    unsigned end = start + lanes * element.size;
    snippet parts = {
        .annotations = format_text(
            "OpMemberDecorate %%in_block 0 Offset 0\nOpMemberDecorate %%in_block 1 Offset %u\n"
            "OpMemberDecorate %%in_block 2 Offset %u\nOpMemberDecorate %%out_block 0 Offset %u\n"
            "OpMemberDecorate %%out_block 1 Offset %u\n",
            start, end, start, end),
        .globals = format_text("%%in_block = OpTypeStruct %%int %%%s %%%s\n"
                               "%%out_block = OpTypeStruct %%%s %%%s\n",
                               vector, name, vector, name),
        .code = format_text(
            "%%block = OpLoad %%in_block %%in\n%%index = OpCompositeExtract %%int %%block 0\n"
            "%%a = OpCompositeExtract %%%s %%block 1\n%%next = OpCompositeExtract %%%s %%block 2\n"
            "%%b_at = OpAccessChain %%ptr_%s_%s %%in %%int_1\n%%b = OpLoad %%%s %%b_at\n"
            "%%lane_at = OpAccessChain %%ptr_%s_%s %%b_at %%index\n%%lane = OpLoad %%%s %%lane_at\n"
            "%%behind = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_1\n"
            "OpStore %%behind %%lane\n%%sum = %s %%%s %%a %%b\n"
            "%%last_at = OpAccessChain %%ptr_%s_%s %%in %%int_1 %%int_%u\n"
            "%%last = OpLoad %%%s %%last_at\n%%result = OpCompositeInsert %%%s %%last %%sum %u\n"
            "%%target = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0\n"
            "OpStore %%target %%result\n"
            "%%first = OpAccessChain %%ptr_StorageBuffer_%s %%target %%int_0\n"
            "OpStore %%first %%next\n",
            vector, name, storage, vector, vector, storage, name, name, name,
            element.is_float ? "OpFAdd" : "OpIAdd", vector, storage, name, lanes - 1, name, vector,
            lanes / 2, vector, name)};
    buffer input = {.ints = {(int)(turn * 5 % lanes)}};
    buffer expected = untouched_buffer();

    for (unsigned i = 0; i < lanes; i++) {
        put_number(&input, start + i * element.size, element, (int)i + 1);
        put_number(&expected, start + i * element.size, element,
                   (int)(i == lanes / 2 ? lanes : 2 * i + 2));
    }
    put_number(&input, end, element, 99);
    put_number(&expected, start, element, 99);
    put_number(&expected, end, element, input.ints[0] + 1);
    buffer output = transfer(parts, storage, targets[turn / 3 % 3], &input);
    assert_same_bytes(&output, &expected, format_text("%s in %s", vector, storage));
}

static void every_width_keeps_its_bytes_in_every_buffer(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 3 * MOST_LANES; turn++) {
        check_tight_member(turn / 3 + 1, scalar_in_turn(turn), 32, turn);
    }
}

static void a_vector_may_start_off_the_grid(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 3; turn++) {
        check_tight_member(9, scalar_in_turn(0), 4, turn);
    }
}

static void arrays_of_vectors_in_a_uniform_buffer_read_the_right_lanes(void **state)
{
    const snippet parts = {
        .annotations = "OpDecorate %three ArrayStride 32\nOpMemberDecorate %in_block 0 Offset 0\n"
                       "OpMemberDecorate %in_block 1 Offset 16\n"
                       "OpMemberDecorate %out_block 0 Offset 0\n"
                       "OpMemberDecorate %out_block 1 Offset 16\n",
        .globals = "%three = OpTypeArray %v7int %int_3\n%in_block = OpTypeStruct %int %three\n"
                   "%out_block = OpTypeStruct %int %three\n",
        .code = "%index_at = OpAccessChain %ptr_Uniform_int %in %int_0\n"
                "%index = OpLoad %int %index_at\n%far = OpIAdd %int %index %int_3\n"
                "%lane = OpAccessChain %ptr_Uniform_int %in %int_1 %index %far\n"
                "%first = OpAccessChain %ptr_StorageBuffer_int %out %int_0\n"
                "OpCopyMemory %first %lane\n"
                "%source = OpAccessChain %ptr_Uniform_three %in %int_1\n"
                "%target = OpAccessChain %ptr_StorageBuffer_three %out %int_1\n"
                "OpCopyMemory %target %source\n"};
    buffer input = {.ints = {2}};
    buffer expected = untouched_buffer();

    (void)state;
    for (int i = 0; i < 3 * 7; i++) {
        input.ints[4 + i / 7 * 8 + i % 7] = expected.ints[4 + i / 7 * 8 + i % 7] = 100 + i;
    }
    expected.ints[0] = 100 + 2 * 7 + 5;
    buffer output = transfer(parts, "Uniform", "vulkan1.2", &input);
    assert_same_bytes(&output, &expected, "the array");
}

/* Runs `parts.code`, which makes %result of %a, %b and %c. */
static buffer compute(const char *operand, const char *result, snippet parts, const buffer *input)
{
    spvb_text loads = {0};

    for (int i = 0; i < 3; i++) {
        spvb_text_print(test_arena(), &loads,
                        "%%at%d = OpAccessChain %%ptr_StorageBuffer_%s %%in %%int_%d\n"
                        "%%%c = OpLoad %%%s %%at%d\n",
                        i, operand, i, 'a' + i, operand, i);
    }
    parts.annotations = format_text(
        "%sOpMemberDecorate %%in_block 0 Offset 0\nOpMemberDecorate %%in_block 1 Offset %d\n"
        "OpMemberDecorate %%in_block 2 Offset %d\nOpMemberDecorate %%out_block 0 Offset 0\n",
        parts.annotations ? parts.annotations : "", 4 * OPERAND_WORDS, 8 * OPERAND_WORDS);
    parts.globals =
        format_text("%s%%in_block = OpTypeStruct %%%s %%%s %%%s\n%%out_block = OpTypeStruct %%%s\n",
                    parts.globals ? parts.globals : "", operand, operand, operand, result);
    parts.code = format_text("%s%s%%target = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0\n"
                             "OpStore %%target %%result\n",
                             loads.items, parts.code, result);
    return transfer(parts, "StorageBuffer", "vulkan1.2", input);
}

/* %a is 1, 2, 3, ..., %b is 101, 102, ... and %c is 201, 202, ... */
static buffer counting_input(void)
{
    buffer input = {0};

    for (int i = 0; i < 3 * OPERAND_WORDS; i++) {
        input.ints[i] = i / OPERAND_WORDS * 100 + i % OPERAND_WORDS + 1;
    }
    return input;
}

#define ASSERT_INTS(operand, result, parts, ...)                                                   \
    assert_ints(operand, result, parts, (const int[]){__VA_ARGS__},                                \
                sizeof((const int[]){__VA_ARGS__}))

static void assert_ints(const char *operand, const char *result, snippet parts, const int *lanes,
                        size_t size)
{
    buffer input = counting_input();
    buffer expected = untouched_buffer();
    buffer output = compute(operand, result, parts, &input);

    memcpy(&expected, lanes, size);
    assert_same_bytes(&output, &expected, parts.code);
}

static snippet code(const char *text)
{
    return (snippet){.code = text};
}

static float dot(const float *left, const float *right, unsigned lanes)
{
    float sum = 0;

    for (unsigned i = 0; i < lanes; i++) {
        sum += left[i] * right[i];
    }
    return sum;
}

static void assert_floats(const char *call, unsigned lanes, unsigned result_lanes,
                          const buffer *input, const float *expected)
{
    const char *vector = format_text("v%ufloat", lanes);
    const char *result = result_lanes == lanes ? vector : "float";
    buffer output =
        compute(vector, result,
                code(format_text("%%result = OpExtInst %%%s %%glsl %s\n", result, call)), input);

    for (unsigned i = 0; i < result_lanes; i++) {
        if (!(fabsf(output.floats[i] - expected[i]) < 1e-4F)) {
            fail_test("%s of %s: lane %u is %g, not %g", call, vector, i, output.floats[i],
                      expected[i]);
        }
    }
}

static void check_geometry(unsigned lanes, float direction)
{
    buffer input = {0};
    float *incident = input.floats;
    float *normal = incident + OPERAND_WORDS;
    float *reference = normal + OPERAND_WORDS;
    float results[4][MOST_LANES];
    float gap[MOST_LANES];

    for (unsigned i = 0; i < lanes; i++) {
        incident[i] = 0.02F * (float)(i + 1);
        normal[i] = 0.25F - 0.04F * (float)i;
        /* Only the last lane decides which way it faces. */
        reference[i] = i + 1 == lanes ? 30 * direction : -direction;
        gap[i] = incident[i] - normal[i];
    }
    float cosine = dot(normal, incident, lanes);
    for (unsigned i = 0; i < lanes; i++) {
        results[0][i] = incident[i] - 2 * cosine * normal[i];
        results[1][i] = 0;
        results[2][i] = -direction * normal[i];
        results[3][i] = incident[i] / sqrtf(dot(incident, incident, lanes));
    }
    float distance = sqrtf(dot(gap, gap, lanes));
    assert_floats("Reflect %a %b", lanes, lanes, &input, results[0]);
    /* At this eta nothing gets through. */
    assert_floats("Refract %a %b %float_2", lanes, lanes, &input, results[1]);
    assert_floats("FaceForward %b %a %c", lanes, lanes, &input, results[2]);
    assert_floats("Normalize %a", lanes, lanes, &input, results[3]);
    assert_floats("Distance %a %b", lanes, 1, &input, &distance);
}

static void geometry_spans_all_lanes(void **state)
{
    (void)state;
    check_geometry(1, 1);
    check_geometry(5, -1);
    check_geometry(7, 1);
    check_geometry(16, -1);
}

static void refract_bends_by_eta(void **state)
{
    const float eta = 0.75F;
    const float incident[9] = {0.1F, -0.2F, 0.3F, 0.4F, -0.1F, 0.2F, 0.5F, -0.3F, 0.55F};
    const float normal[9] = {-0.3F, 0.1F, -0.2F, 0.1F, 0.4F, -0.5F, -0.3F, 0.2F, -0.55F};
    float cosine = dot(normal, incident, 9);
    float k = 1 - eta * eta * (1 - cosine * cosine);
    float expected[9];
    buffer input = {0};

    (void)state;
    for (unsigned i = 0; i < 9; i++) {
        input.floats[i] = incident[i];
        input.floats[OPERAND_WORDS + i] = normal[i];
        expected[i] = eta * incident[i] - (eta * cosine + sqrtf(k)) * normal[i];
    }
    input.floats[2 * OPERAND_WORDS] = eta;
    buffer output = compute("v9float", "v9float",
                            code("%eta = OpCompositeExtract %float %c 0\n"
                                 "%result = OpExtInst %v9float %glsl Refract %a %b %eta\n"),
                            &input);
    for (unsigned i = 0; i < 9; i++) {
        assert_float_equal(output.floats[i], expected[i], 1e-5F);
    }
}

/* The lower lane holds the low bits, so in a buffer a cast changes no byte. */
static void bitcasts_between_all_lane_sizes_keep_the_bytes(void **state)
{
    static const char *const names[] = {"uchar", "short", "uint", "long"};
    static const unsigned sizes[] = {8, 40};
    buffer input;

    (void)state;
    for (unsigned i = 0; i < TRANSFER_BYTES; i++) {
        input.bytes[i] = (unsigned char)(i * 37 + 11);
    }
    for (unsigned turn = 0; turn < 4 * 4 * 2; turn++) {
        unsigned size = sizes[turn / 16];
        const char *from = format_text("v%u%s", size >> turn % 4, names[turn % 4]);
        const char *to = format_text("v%u%s", size >> turn / 4 % 4, names[turn / 4 % 4]);
        const char *cast = format_text("%%result = OpBitcast %%%s %%a\n", to);
        buffer expected = untouched_buffer();
        buffer output = compute(from, to, code(cast), &input);
        memcpy(&expected, &input, size);
        assert_same_bytes(&output, &expected, format_text("%s to %s", from, to));
    }
}

static void every_lane_is_found_at_run_time(void **state)
{
    const snippet parts = code("%wide = OpCompositeExtract %int %c 0\n"
                               "%index = OpSConvert %char %wide\n"
                               "%lane = OpVectorExtractDynamic %int %b %index\n"
                               "%result = OpVectorInsertDynamic %v11int %a %lane %wide\n");

    (void)state;
    for (int lane = 0; lane < 11; lane++) {
        buffer input = counting_input();
        buffer expected = untouched_buffer();
        input.ints[2 * OPERAND_WORDS] = lane;
        memcpy(&expected, &input, 11 * sizeof(int));
        expected.ints[lane] += 100;
        buffer output = compute("v11int", "v11int", parts, &input);
        assert_same_bytes(&output, &expected, format_text("lane %d", lane));
    }
}

static void lanes_cross_pieces(void **state)
{
    (void)state;
    ASSERT_INTS("v9int", "v7int",
                code("%sum = OpIAdd %v9int %a %b\n"
                     "%result = OpVectorShuffle %v7int %sum %c 3 4 8 9 0 7 17\n"),
                108, 110, 118, 201, 102, 116, 209);
    ASSERT_INTS("v1int", "v6int",
                code("%pair = OpVectorShuffle %v2int %a %b 1 0\n"
                     "%result = OpCompositeConstruct %v6int %c %pair %pair %int_7\n"),
                201, 101, 1, 101, 1, 7);
    ASSERT_INTS("v5int", "v1int",
                code("%one = OpVectorShuffle %v1int %a %b 9\n"
                     "%lane = OpVectorExtractDynamic %int %one %int_0\n"
                     "%made = OpCompositeConstruct %v1int %lane\n"
                     "%same = OpIEqual %v1bool %made %one\n%all = OpAll %bool %same\n"
                     "%again = OpCompositeExtract %int %made 0\n"
                     "%chosen = OpSelect %int %all %again %int_0\n"
                     "%result = OpCompositeInsert %v1int %chosen %one 0\n"),
                105);
}

static void scalar_operands_go_to_every_piece(void **state)
{
    (void)state;
    ASSERT_INTS("v5int", "v5int",
                code("%field = OpBitFieldInsert %v5int %b %a %int_8 %int_2\n"
                     "%result = OpBitFieldUExtract %v5int %field %int_2 %int_8\n"),
                89, 153, 217, 26, 90);
    ASSERT_INTS("v6int", "v6int",
                code("%last = OpCompositeExtract %int %a 5\n%is = OpIEqual %bool %last %int_6\n"
                     "%result = OpSelect %v6int %is %b %c\n"),
                101, 102, 103, 104, 105, 106);
}

static void instructions_with_two_results_are_split(void **state)
{
    (void)state;
    ASSERT_INTS("v5uint", "v5uint",
                ((snippet){.globals = "%pair = OpTypeStruct %v5uint %v5uint\n",
                           .code = "%both = OpISubBorrow %pair %a %uint_5\n"
                                   "%copy = OpCopyObject %pair %both\n"
                                   "%difference = OpCompositeExtract %v5uint %copy 0\n"
                                   "%borrow = OpCompositeExtract %v5uint %both 1\n"
                                   "%result = OpIAdd %v5uint %difference %borrow\n"}),
                -3, -2, -1, 0, 0);
    ASSERT_INTS("v5int", "v5int",
                ((snippet){.globals = "%pair = OpTypeStruct %v5float %v5int\n"
                                      "%kept = OpVariable %ptr_Private_v5int Private\n",
                           .code = "%x = OpConvertSToF %v5float %a\n"
                                   "%both = OpExtInst %pair %glsl FrexpStruct %x\n"
                                   "%first = OpCompositeExtract %v5int %both 1\n"
                                   "%unused = OpExtInst %v5float %glsl Frexp %x %kept\n"
                                   "%second = OpLoad %v5int %kept\n"
                                   "%result = OpIMul %v5int %first %second\n"}),
                1, 4, 4, 9, 9);
}

static void subgroup_operations_are_split(void **state)
{
    (void)state;
    ASSERT_INTS(
        "v5int", "v5int",
        ((snippet){.entry_point = "OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint GLCompute %main \"main\"\n"
                                  "OpExecutionMode %main LocalSize 3 1 1\n",
                   .code = "%sum = OpGroupNonUniformIAdd %v5int %uint_3 Reduce %a\n"
                           "%sent = OpGroupNonUniformBroadcast %v5int %uint_3 %sum %uint_1\n"
                           "%same = OpGroupNonUniformAllEqual %bool %uint_3 %sent\n"
                           "%result = OpSelect %v5int %same %sent %b\n"}),
        3, 6, 9, 12, 15);
}

static void specialization_constants_are_split(void **state)
{
    (void)state;
    ASSERT_INTS(
        "v5int", "v5int",
        ((snippet){.annotations = "OpDecorate %seven SpecId 0\n",
                   .globals =
                       "%seven = OpSpecConstant %int 7\n%null = OpConstantNull %v5int\n"
                       "%list = OpSpecConstantComposite %v5int %int_1 %seven %int_2 %int_4 %seven\n"
                       "%square = OpSpecConstantOp %v5int IMul %list %list\n"
                       "%turned = OpSpecConstantOp %v5int VectorShuffle %square %null 4 3 5 1 0\n"
                       "%odd = OpSpecConstantOp %v5bool UConvert %turned\n"
                       "%minus = OpSpecConstantOp %v5int SConvert %odd\n"
                       "%less = OpSpecConstantOp %v5int IAdd %turned %minus\n"
                       "%lane = OpSpecConstantOp %int CompositeExtract %square 2\n"
                       "%final = OpSpecConstantOp %v5int CompositeInsert %lane %less 2\n"
                       "%kept = OpVariable %ptr_Private_v5int Private %final\n",
                   .code = "%loaded = OpLoad %v5int %kept\n%result = OpIAdd %v5int %loaded %a\n"}),
        49, 18, 7, 52, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_keeps_its_bytes_in_every_buffer),
        cmocka_unit_test(a_vector_may_start_off_the_grid),
        cmocka_unit_test(arrays_of_vectors_in_a_uniform_buffer_read_the_right_lanes),
        cmocka_unit_test(geometry_spans_all_lanes),
        cmocka_unit_test(refract_bends_by_eta),
        cmocka_unit_test(bitcasts_between_all_lane_sizes_keep_the_bytes),
        cmocka_unit_test(every_lane_is_found_at_run_time),
        cmocka_unit_test(lanes_cross_pieces),
        cmocka_unit_test(scalar_operands_go_to_every_piece),
        cmocka_unit_test(instructions_with_two_results_are_split),
        cmocka_unit_test(subgroup_operations_are_split),
        cmocka_unit_test(specialization_constants_are_split),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
