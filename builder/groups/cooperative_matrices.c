/* The type of a cooperative matrix, and its loads, stores and product. Its other operations are
 * those of builder/values/. */
#include "builder/places/places.h"
#include "builder/values/values.h"

#include <spvb/groups.h>

/* The operands of the type. */
enum {
    SCALAR,
    SCOPE,
    ROWS,
    COLUMNS,
    USE,
};

/* Equal numbers give one constant, so that types and their sizes can be compared by id. */
static spvb_id check_side(spvb_module *module, const char *parameter, spvb_id side)
{
    spvb_id type = spvb_check_value(module, parameter, &side);
    uint64_t length = 0;

    if (spvb_opcode_of(module, type) != SpvOpTypeInt || spvb_shape_of(module, type).bits != 32) {
        return spvb_fail_type(module, parameter, type, "a 32-bit integer");
    }
    if (spvb_when_known(module, side) == SPVB_KNOWN_WHEN_RUN) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`%s` is not a constant", parameter);
    }
    return spvb_constant_bits(module, side, &length) ? spvb_word_constant(module, (uint32_t)length)
                                                     : side;
}

spvb_id spvb_type_cooperative_matrix(spvb_module *module, spvb_id scalar, spvb_id rows,
                                     spvb_id columns, uint32_t use)
{
    uint32_t operands[USE + 1] = {scalar};

    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "scalar", scalar) ||
        !spvb_check_enumerant(module, "use", SPVB_KIND_COOPERATIVE_MATRIX_USE, use)) {
        return SPVB_NO_ID;
    }
    spvb_shape shape = spvb_shape_of(module, scalar);
    if (!(shape.kind & SPVB_NUMERIC) || shape.lanes) {
        return spvb_fail_type(module, "scalar", scalar, "an integer or a float");
    }
    operands[SCOPE] = spvb_word_constant(module, SpvScopeSubgroup);
    operands[ROWS] = check_side(module, "rows", rows);
    operands[COLUMNS] = check_side(module, "columns", columns);
    operands[USE] = spvb_word_constant(module, use);
    return spvb_failed(module) ? SPVB_NO_ID
                               : spvb_declare(module, SpvOpTypeCooperativeMatrixKHR, SPVB_NO_ID,
                                              (spvb_words){operands, USE + 1});
}

static bool check_cooperative(spvb_module *module, const char *parameter, spvb_id type)
{
    return spvb_is_cooperative(module, type) ||
           spvb_fail_type(module, parameter, type, "a cooperative matrix");
}

static bool check_memory(spvb_module *module, const spvb_step *first)
{
    spvb_shape shape = spvb_shape_of(module, first->stored);

    if (first->storage != SpvStorageClassStorageBuffer &&
        first->storage != SpvStorageClassWorkgroup &&
        first->storage != SpvStorageClassPhysicalStorageBuffer) {
        return spvb_fail(module, SPVB_ERROR_USAGE,
                         "`first` must be in a storage buffer or in workgroup memory");
    }
    return ((shape.kind & SPVB_NUMERIC) && !shape.columns) ||
           spvb_fail_type(module, "first", first->type, "a scalar or a vector of numbers");
}

/* `matrix` is SPVB_NO_ID for a load, and `type` for a store. */
static spvb_id load_or_store(spvb_module *module, spvb_id type, spvb_id matrix,
                             const spvb_step *first, spvb_id stride, uint32_t layout)
{
    spvb_id stride_type = spvb_check_value(module, "stride", &stride);
    uint32_t operands[6];
    size_t count = 0;

    if (spvb_opcode_of(module, stride_type) != SpvOpTypeInt) {
        return spvb_fail_type(module, "stride", stride_type, "an integer");
    }
    if (!spvb_check_enumerant(module, "layout", SPVB_KIND_COOPERATIVE_MATRIX_LAYOUT, layout) ||
        !check_memory(module, first) ||
        !(matrix ? spvb_check_writable : spvb_check_readable)(module, first)) {
        return SPVB_NO_ID;
    }
    operands[count++] = spvb_pointer_to(module, first);
    if (matrix) {
        operands[count++] = matrix;
    }
    operands[count++] = spvb_word_constant(module, layout);
    operands[count++] = stride;
    if (first->storage == SpvStorageClassPhysicalStorageBuffer) {
        operands[count++] = SpvMemoryAccessAlignedMask;
        operands[count++] = spvb_shape_of(module, first->stored).bits / 8;
    }
    return spvb_try_code(module,
                         matrix ? SpvOpCooperativeMatrixStoreKHR : SpvOpCooperativeMatrixLoadKHR,
                         type, (spvb_words){operands, count});
}

spvb_id spvb_cooperative_load(spvb_module *module, spvb_id type, spvb_place first, spvb_id stride,
                              uint32_t layout)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "first", first);

    return step && spvb_check_type(module, "type", type) && check_cooperative(module, "type", type)
               ? load_or_store(module, type, SPVB_NO_ID, step, stride, layout)
               : SPVB_NO_ID;
}

void spvb_cooperative_store(spvb_module *module, spvb_id matrix, spvb_place first, spvb_id stride,
                            uint32_t layout)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "first", first);

    if (step && check_cooperative(module, "matrix", spvb_check_value(module, "matrix", &matrix))) {
        load_or_store(module, SPVB_NO_ID, matrix, step, stride, layout);
    }
}

/* The operands of a factor's type, or NULL. A size that is specialized fits any other. */
static const uint32_t *check_factor(spvb_module *module, const char *parameter, spvb_id *matrix,
                                    uint32_t use)
{
    static const char uses[][40] = {"a cooperative matrix of use A",
                                    "a cooperative matrix of use B", "an accumulator"};
    spvb_id type = spvb_check_value(module, parameter, matrix);
    const uint32_t *fields = spvb_lookup(module, type)->operands;
    uint64_t given = 0;

    if (spvb_is_cooperative(module, type) && spvb_constant_bits(module, fields[USE], &given) &&
        given == use) {
        return fields;
    }
    spvb_fail_type(module, parameter, type, uses[use]);
    return NULL;
}

static bool may_be_equal(const spvb_module *module, spvb_id a, spvb_id b)
{
    uint64_t first = 0;
    uint64_t second = 0;

    return !spvb_constant_bits(module, a, &first) || !spvb_constant_bits(module, b, &second) ||
           first == second;
}

static uint32_t if_signed(const spvb_module *module, const uint32_t *fields, uint32_t mask)
{
    return spvb_shape_of(module, fields[SCALAR]).kind == SPVB_SIGNED ? mask : 0;
}

spvb_id spvb_cooperative_product(spvb_module *module, spvb_id a, spvb_id b, spvb_id c)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    const uint32_t *left = check_factor(module, "a", &a, SpvCooperativeMatrixUseMatrixAKHR);
    const uint32_t *right = check_factor(module, "b", &b, SpvCooperativeMatrixUseMatrixBKHR);
    const uint32_t *sum =
        check_factor(module, "c", &c, SpvCooperativeMatrixUseMatrixAccumulatorKHR);

    if (!left || !right || !sum) {
        return SPVB_NO_ID;
    }
    if (!may_be_equal(module, left[COLUMNS], right[ROWS]) ||
        !may_be_equal(module, left[ROWS], sum[ROWS]) ||
        !may_be_equal(module, right[COLUMNS], sum[COLUMNS])) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`a`, `b` and `c` must be m by k, k by n and m by n");
    }
    uint32_t signs =
        if_signed(module, left, SpvCooperativeMatrixOperandsMatrixASignedComponentsKHRMask) |
        if_signed(module, right, SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHRMask) |
        if_signed(module, sum,
                  SpvCooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                      SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask);
    const uint32_t operands[] = {a, b, c, signs};

    return spvb_try_code(module, SpvOpCooperativeMatrixMulAddKHR, spvb_value_type(module, c),
                         (spvb_words){operands, signs ? 4 : 3});
}
