/* What the pass `matrices` makes computes the right values, and leaves all other bytes alone. */
#include "transfer.h"

enum {
    MOST_LINES = 6,
    /* Where a test's matrix starts. The run-time indices come before it. */
    START = 32,
};

static const char *const targets[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2"};
static const scalar int_type = {"int", 4, false};
static const scalar float_type = {"float", 4, true};

typedef struct matrix {
    scalar element;
    unsigned columns;
    unsigned rows;
    bool is_row_major;
} matrix;

static const char *column_name(matrix shape)
{
    return format_text("v%u%s", shape.rows, shape.element.name);
}

static const char *name_of(matrix shape)
{
    return format_text("mat%u%s", shape.columns, column_name(shape));
}

/* With padding behind most lines, and fit for a uniform buffer. */
static unsigned stride_of(matrix shape)
{
    unsigned line = (shape.is_row_major ? shape.columns : shape.rows) * shape.element.size;

    return (line + 31) / 32 * 32;
}

static unsigned offset_in(matrix shape, unsigned column, unsigned row)
{
    return shape.is_row_major ? row * stride_of(shape) + column * shape.element.size
                              : column * stride_of(shape) + row * shape.element.size;
}

static int element_at(unsigned column, unsigned row)
{
    return (int)(10 * column + row + 1);
}

static void put_matrix(buffer *target, unsigned offset, matrix shape, int added)
{
    for (unsigned column = 0; column < shape.columns; column++) {
        for (unsigned row = 0; row < shape.rows; row++) {
            put_number(target, offset + offset_in(shape, column, row), shape.element,
                       element_at(column, row) + added);
        }
    }
}

static const char *layout_of(const char *block, unsigned member, unsigned offset, matrix shape)
{
    return format_text("OpMemberDecorate %s %u Offset %u\nOpMemberDecorate %s %u MatrixStride %u\n"
                       "OpMemberDecorate %s %u %s\n",
                       block, member, offset, block, member, stride_of(shape), block, member,
                       shape.is_row_major ? "RowMajor" : "ColMajor");
}

/* Both blocks have a matrix as member 0. %in has a column's and a row's index too. */
static snippet one_matrix_each(matrix from, matrix to, const char *code)
{
    return (snippet){.annotations = format_text("%s%sOpMemberDecorate %%in_block 1 Offset 0\n"
                                                "OpMemberDecorate %%in_block 2 Offset 4\n",
                                                layout_of("%in_block", 0, START, from),
                                                layout_of("%out_block", 0, START, to)),
                     .globals = format_text("%%in_block = OpTypeStruct %%%s %%int %%int\n"
                                            "%%out_block = OpTypeStruct %%%s\n",
                                            name_of(from), name_of(to)),
                     .code = code};
}

static const char *storage_in_turn(unsigned turn, matrix shape)
{
    static const char *const classes[] = {"StorageBuffer", "Uniform", "PushConstant"};

    return classes[turn % (stride_of(shape) == 32 ? 3 : 2)];
}

/* Calls `check` on every shape, under each layout of input and output. */
static void for_all_shapes(void (*check)(matrix from, matrix to, unsigned turn))
{
    for (unsigned turn = 0; turn < MOST_LINES * MOST_LINES * 2; turn++) {
        unsigned shape = turn / 2;
        matrix from = {scalar_in_turn(turn), shape / MOST_LINES + 1, shape % MOST_LINES + 1,
                       turn % 2};
        matrix to = from;
        to.is_row_major = turn / 5 % 2;
        check(from, to, turn);
    }
}

static void check_whole(matrix from, matrix to, unsigned turn)
{
    const char *storage = storage_in_turn(turn, from);
    const char *type = name_of(from);
    const char *code = format_text("%%source = OpAccessChain %%ptr_%s_%s %%in %%int_0\n"
                                   "%%value = OpLoad %%%s %%source\n"
                                   "%%sum = %s %%%s %%value %%%s_3\n"
                                   "%%target = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0\n"
                                   "OpStore %%target %%sum\n",
                                   storage, type, type, from.element.is_float ? "OpFAdd" : "OpIAdd",
                                   type, from.element.name, type);
    buffer input = {0};
    buffer expected = untouched_buffer();

    put_matrix(&input, START, from, 0);
    put_matrix(&expected, START, to, 3);
    buffer output =
        transfer(one_matrix_each(from, to, code), storage, targets[turn / 3 % 3], &input);
    assert_same_bytes(&output, &expected, type);
}

static void every_shape_is_loaded_and_stored_whole(void **state)
{
    (void)state;
    for_all_shapes(check_whole);
}

/* Copies the last column to the first, and then its last element over the first element. */
static void check_chains(matrix from, matrix to, unsigned turn)
{
    const char *storage = storage_in_turn(turn, from);
    const char *column = column_name(from);
    const char *element = from.element.name;
    const char *code = format_text(
        "%%c_at = OpAccessChain %%ptr_%s_int %%in %%int_1\n%%c = OpLoad %%int %%c_at\n"
        "%%r_at = OpAccessChain %%ptr_%s_int %%in %%int_2\n%%r = OpLoad %%int %%r_at\n"
        "%%zero = OpISub %%int %%c %%c\n"
        "%%whole = OpInBoundsAccessChain %%ptr_%s_%s %%in %%int_0\n"
        "%%source = OpAccessChain %%ptr_%s_%s %%whole %%c\n"
        "%%target = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0 %%zero\n"
        "%%copy = OpCopyObject %%ptr_StorageBuffer_%s %%target\n"
        "OpCopyMemory %%copy %%source\n"
        "%%last_at = OpAccessChain %%ptr_%s_%s %%source %%r\n%%last = OpLoad %%%s %%last_at\n"
        "%%first = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0 %%zero %%int_0\n"
        "OpStore %%first %%last\n",
        storage, storage, storage, name_of(from), storage, column, column, column, storage, element,
        element, element);
    buffer input = {.ints = {(int)from.columns - 1, (int)from.rows - 1}};
    buffer expected = untouched_buffer();

    put_matrix(&input, START, from, 0);
    for (unsigned row = 0; row < from.rows; row++) {
        put_number(&expected, START + offset_in(to, 0, row), to.element,
                   element_at(from.columns - 1, row ? row : from.rows - 1));
    }
    buffer output =
        transfer(one_matrix_each(from, to, code), storage, targets[turn / 3 % 3], &input);
    assert_same_bytes(&output, &expected, name_of(from));
}

static void chains_reach_columns_and_elements_at_run_time(void **state)
{
    (void)state;
    for_all_shapes(check_chains);
}

/* One array type lies under two layouts, in a struct that passes through a local variable. */
static void check_nested(matrix first, const char *storage, const char *target_env)
{
    enum {
        ARRAY_STRIDE = 192,
        SECOND = 2 * ARRAY_STRIDE
    };
    matrix second = first;
    second.is_row_major = !first.is_row_major;
    const char *type = name_of(first);
    snippet parts = {
        .annotations = format_text("OpDecorate %%two ArrayStride %u\n%s%s"
                                   "OpMemberDecorate %%in_block 0 Offset 0\n"
                                   "OpMemberDecorate %%out_block 0 Offset 0\n",
                                   ARRAY_STRIDE, layout_of("%both", 0, 0, first),
                                   layout_of("%both", 1, SECOND, second)),
        .globals =
            format_text("%%two = OpTypeArray %%%s %%int_2\n%%both = OpTypeStruct %%two %%two\n"
                        "%%in_block = OpTypeStruct %%both\n"
                        "%%out_block = OpTypeStruct %%both\n",
                        type),
        .code = format_text("%%local = OpVariable %%ptr_Function_both Function\n"
                            "%%block = OpLoad %%in_block %%in\n"
                            "%%a = OpCompositeExtract %%two %%block 0 0\n"
                            "%%b_at = OpAccessChain %%ptr_%s_two %%in %%int_0 %%int_1\n"
                            "%%b = OpLoad %%two %%b_at\n"
                            "%%swapped = OpCompositeConstruct %%both %%b %%a\n"
                            "OpStore %%local %%swapped\n"
                            "%%target = OpAccessChain %%ptr_StorageBuffer_both %%out %%int_0\n"
                            "OpCopyMemory %%target %%local\n",
                            storage)};
    buffer input = {0};
    buffer expected = untouched_buffer();

    for (int i = 0; i < 2; i++) {
        put_matrix(&input, i * ARRAY_STRIDE, first, 100 * i);
        put_matrix(&input, SECOND + i * ARRAY_STRIDE, second, 200 + 100 * i);
        put_matrix(&expected, i * ARRAY_STRIDE, first, 200 + 100 * i);
        put_matrix(&expected, SECOND + i * ARRAY_STRIDE, second, 100 * i);
    }
    buffer output = transfer(parts, storage, target_env, &input);
    assert_same_bytes(&output, &expected, type);
}

static void arrays_and_structs_are_converted_whole(void **state)
{
    const matrix shapes[] = {{int_type, 3, 2, true},
                             {float_type, 1, 4, false},
                             {float_type, 3, 1, true},
                             {int_type, 5, 6, false}};

    (void)state;
    for (unsigned i = 0; i < SPVB_COUNT_OF(shapes) * SPVB_COUNT_OF(targets); i++) {
        check_nested(shapes[i / 3], i % 2 ? "Uniform" : "StorageBuffer", targets[i % 3]);
    }
}

static int product_at(matrix shape, unsigned column, unsigned row)
{
    int sum = 0;

    for (unsigned i = 0; i < shape.columns; i++) {
        sum += element_at(i, row) * element_at(i, column);
    }
    return sum;
}

/* With v the first column of m, and w = v * m: 2 * m * transpose(m) + outer(m * w, v). */
static void check_products(matrix shape)
{
    matrix square = {shape.element, shape.rows, shape.rows, false};
    matrix turned = {shape.element, shape.rows, shape.columns, false};
    const char *result = name_of(square);
    const char *code = format_text(
        "%%source = OpAccessChain %%ptr_StorageBuffer_%s %%in %%int_0\n%%m = OpLoad %%%s %%source\n"
        "%%t = OpTranspose %%%s %%m\n%%p = OpMatrixTimesMatrix %%%s %%m %%t\n"
        "%%twice = OpMatrixTimesScalar %%%s %%p %%%s_2\n%%v = OpCompositeExtract %%%s %%m 0\n"
        "%%w = OpVectorTimesMatrix %%%s %%v %%m\n%%u = OpMatrixTimesVector %%%s %%m %%w\n"
        "%%outer = OpOuterProduct %%%s %%u %%v\n%%sum = %s %%%s %%twice %%outer\n"
        "%%target = OpAccessChain %%ptr_StorageBuffer_%s %%out %%int_0\nOpStore %%target %%sum\n",
        name_of(shape), name_of(shape), name_of(turned), result, result, shape.element.name,
        column_name(shape), column_name(turned), column_name(shape), result,
        shape.element.is_float ? "OpFAdd" : "OpIAdd", result, result);
    buffer input = {0};
    buffer expected = untouched_buffer();

    put_matrix(&input, START, shape, 0);
    for (unsigned row = 0; row < shape.rows; row++) {
        int u = 0;
        for (unsigned i = 0; i < shape.rows; i++) {
            u += product_at(shape, i, row) * element_at(0, i);
        }
        for (unsigned column = 0; column < shape.rows; column++) {
            put_number(&expected, START + offset_in(square, column, row), shape.element,
                       2 * product_at(shape, column, row) + u * element_at(0, column));
        }
    }
    buffer output =
        transfer(one_matrix_each(shape, square, code), "StorageBuffer", "vulkan1.1", &input);
    assert_same_bytes(&output, &expected, name_of(shape));
}

static void products_keep_their_meaning(void **state)
{
    const unsigned sizes[][2] = {{1, 1}, {1, 3}, {4, 1}, {3, 2}, {4, 4}, {5, 2}, {2, 6}, {5, 5}};

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(sizes); i++) {
        check_products((matrix){int_type, sizes[i][0], sizes[i][1], false});
        check_products((matrix){float_type, sizes[i][0], sizes[i][1], true});
    }
}

/* A mask goes through a call, a phi and shared memory, and is then widened and reduced. */
static void bool_matrices_stand_anywhere(void **state)
{
    const matrix shape = {int_type, 3, 2, false};
    snippet parts = one_matrix_each(
        shape, shape,
        "%source = OpAccessChain %ptr_StorageBuffer_mat3v2int %in %int_0\n"
        "%m = OpLoad %mat3v2int %source\n"
        "%large = OpSGreaterThan %mat3v2bool %m %int_11\n"
        "%some = OpAny %bool %large\n%every = OpAll %bool %large\n"
        "%mixed = OpLogicalNotEqual %bool %some %every\n"
        "OpSelectionMerge %join None\nOpBranchConditional %mixed %then %join\n"
        "%then = OpLabel\n%small = OpFunctionCall %mat3v2bool %invert %large\nOpBranch %join\n"
        "%join = OpLabel\n%mask = OpPhi %mat3v2bool %small %then %none %entry\n"
        "OpStore %shared %mask\n"
        "%corner = OpAccessChain %ptr_Workgroup_bool %shared %int_2 %int_1\n"
        "OpStore %corner %some\n%changed = OpLoad %mat3v2bool %shared\n"
        "%wide = OpSConvert %mat3v2int %changed\n"
        "%target = OpAccessChain %ptr_StorageBuffer_mat3v2int %out %int_0\nOpStore %target "
        "%wide\n");
    buffer input = {0};
    buffer expected = untouched_buffer();

    (void)state;
    parts.globals = format_text("%s%s", parts.globals,
                                "%none = OpConstantNull %mat3v2bool\n"
                                "%shared = OpVariable %ptr_Workgroup_mat3v2bool Workgroup\n"
                                "%inverter = OpTypeFunction %mat3v2bool %mat3v2bool\n");
    parts.functions = "%invert = OpFunction %mat3v2bool None %inverter\n"
                      "%given = OpFunctionParameter %mat3v2bool\n%start = OpLabel\n"
                      "%not = OpLogicalNot %mat3v2bool %given\nOpReturnValue %not\nOpFunctionEnd\n";
    put_matrix(&input, START, shape, 0);
    for (unsigned i = 0; i < 6; i++) {
        put_number(&expected, START + offset_in(shape, i / 2, i % 2), int_type,
                   i < 3 || i == 5 ? -1 : 0);
    }
    buffer output = transfer(parts, "StorageBuffer", "vulkan1.2", &input);
    assert_same_bytes(&output, &expected, "the mask");
}

/* The matrix is legal, and Modf writes its second result to a column that has no address. */
static void modf_takes_matrices_and_scattered_columns(void **state)
{
    const matrix from = {float_type, 2, 2, false};
    const matrix to = {float_type, 5, 2, true};
    const char *code = "%local = OpVariable %ptr_Function_mat2v2float Function\n"
                       "%source = OpAccessChain %ptr_StorageBuffer_mat2v2float %in %int_0\n"
                       "%m = OpLoad %mat2v2float %source\n"
                       "%halved = OpFDiv %mat2v2float %m %float_2\n"
                       "%rest = OpExtInst %mat2v2float %glsl Modf %halved %local\n"
                       "%whole = OpLoad %mat2v2float %local\n"
                       "%back = OpExtInst %mat2v2float %glsl Fma %whole %float_2 %rest\n"
                       "%column = OpCompositeExtract %v2float %back 1\n"
                       "%target = OpAccessChain %ptr_StorageBuffer_v2float %out %int_0 %int_3\n"
                       "%unused = OpExtInst %v2float %glsl Modf %column %target\n";
    buffer input = {0};
    buffer expected = untouched_buffer();

    (void)state;
    put_matrix(&input, START, from, 0);
    put_number(&expected, START + offset_in(to, 3, 0), float_type, 10);
    put_number(&expected, START + offset_in(to, 3, 1), float_type, 12);
    buffer output = transfer(one_matrix_each(from, to, code), "StorageBuffer", "vulkan1.1", &input);
    assert_same_bytes(&output, &expected, "the whole parts");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_loaded_and_stored_whole),
        cmocka_unit_test(chains_reach_columns_and_elements_at_run_time),
        cmocka_unit_test(arrays_and_structs_are_converted_whole),
        cmocka_unit_test(products_keep_their_meaning),
        cmocka_unit_test(bool_matrices_stand_anywhere),
        cmocka_unit_test(modf_takes_matrices_and_scattered_columns),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
