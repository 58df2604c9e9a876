/* Expands each product column by column. M * v is the sum of the columns of M, each scaled by one
 * lane of v, and A * B is A times each column of B. */
#include "postprocess/matrices/products.h"

#include "postprocess/split/pieces.h"

typedef struct product {
    spvb_split *split;
    spvb_id type;
    spvb_shape result;
    spvb_id left_value;
    spvb_shape left;
    spvb_id right_value;
    spvb_shape right;
} product;

static void require(const product *job, bool fits)
{
    if (!fits) {
        spvb_refuse_shapes(job->split);
    }
}

/* Integers may differ in sign, as they may for OpIMul. */
static bool can_multiply(spvb_shape operand, spvb_shape result)
{
    return operand.kind & SPVB_NUMERIC && operand.bits == result.bits &&
           (operand.kind == SPVB_FLOAT) == (result.kind == SPVB_FLOAT);
}

static spvb_id add(const product *job, spvb_id type, spvb_id sum, spvb_id term)
{
    SpvOp opcode = job->result.kind == SPVB_FLOAT ? SpvOpFAdd : SpvOpIAdd;

    return sum ? spvb_piece_code(job->split, opcode, type, SPVB_WORDS(sum, term)) : term;
}

static spvb_id scale(const product *job, spvb_id type, spvb_id column, spvb_id factor)
{
    spvb_split *split = job->split;
    spvb_shape shape = spvb_shape_of(split->module, type);

    if (shape.kind == SPVB_FLOAT) {
        return spvb_piece_code(split, shape.lanes ? SpvOpVectorTimesScalar : SpvOpFMul, type,
                               SPVB_WORDS(column, factor));
    }
    shape.scalar = spvb_value_type(split->module, factor);
    spvb_id factors = spvb_splat_piece(split, spvb_shape_type(split->module, shape), factor);
    return spvb_piece_code(split, SpvOpIMul, type, SPVB_WORDS(column, factors));
}

/* The left operand, a matrix, times a vector. */
static spvb_id matrix_times_vector(const product *job, spvb_id type, spvb_id weights)
{
    spvb_id sum = SPVB_NO_ID;

    for (uint32_t i = 0; i < job->left.columns; i++) {
        spvb_id column = spvb_extract_part(job->split, job->left_value, i);
        spvb_id weight = spvb_extract_part(job->split, weights, i);
        sum = add(job, type, sum, scale(job, type, column, weight));
    }
    return sum;
}

/* The left operand, a vector, times a column. */
static spvb_id dot(const product *job, spvb_id column)
{
    spvb_split *split = job->split;
    spvb_shape shape = {.scalar = job->result.scalar, .lanes = job->left.lanes};
    spvb_id sum = SPVB_NO_ID;

    if (job->result.kind == SPVB_FLOAT) {
        return spvb_piece_code(split, shape.lanes ? SpvOpDot : SpvOpFMul, shape.scalar,
                               SPVB_WORDS(job->left_value, column));
    }
    spvb_id terms = spvb_piece_code(split, SpvOpIMul, spvb_shape_type(split->module, shape),
                                    SPVB_WORDS(job->left_value, column));
    for (uint32_t i = 0; i < spvb_lane_count(shape); i++) {
        sum = add(job, shape.scalar, sum, spvb_extract_part(split, terms, i));
    }
    return sum;
}

static bool shapes_fit(const product *job, SpvOp opcode)
{
    spvb_shape left = job->left;
    spvb_shape right = job->right;
    spvb_shape result = job->result;

    switch (opcode) {
    case SpvOpMatrixTimesScalar:
        return left.columns && !right.lanes && !right.columns && result.lanes == left.lanes &&
               result.columns == left.columns;
    case SpvOpVectorTimesMatrix:
        return !left.columns && left.lanes == right.lanes && !result.columns &&
               spvb_lane_count(result) == right.columns;
    case SpvOpOuterProduct:
        return !left.columns && !right.columns && result.lanes == left.lanes &&
               result.columns == spvb_lane_count(right);
    default:
        return left.columns == spvb_lane_count(right) && result.lanes == left.lanes &&
               result.columns == right.columns &&
               (right.columns != 0) == (opcode == SpvOpMatrixTimesMatrix);
    }
}

/* A column of the result, or for OpVectorTimesMatrix a lane. */
static spvb_id compute_part(const product *job, SpvOp opcode, uint32_t index)
{
    spvb_id type = spvb_part_type(job->split->module, job->type, index);
    spvb_id right = spvb_extract_part(job->split, job->right_value, index);

    switch (opcode) {
    case SpvOpMatrixTimesScalar:
        return scale(job, type, spvb_extract_part(job->split, job->left_value, index), right);
    case SpvOpVectorTimesMatrix:
        return dot(job, right);
    case SpvOpOuterProduct:
        return scale(job, type, job->left_value, right);
    default:
        return matrix_times_vector(job, type, right);
    }
}

static spvb_id multiply(product *job, SpvOp opcode, spvb_id right)
{
    job->right_value = right;
    job->right = spvb_shape_of_value(job->split, right);
    require(job, can_multiply(job->left, job->result) && can_multiply(job->right, job->result) &&
                     shapes_fit(job, opcode));
    if (opcode == SpvOpMatrixTimesVector) {
        return matrix_times_vector(job, job->type, right);
    }
    uint32_t count = job->result.columns ? job->result.columns : spvb_lane_count(job->result);
    spvb_id *parts = SPVB_SPLIT_NEW(job->split, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        parts[i] = compute_part(job, opcode, i);
    }
    return spvb_from_parts(job->split, job->type, parts);
}

spvb_id spvb_expand_product(spvb_split *split, const spvb_operation *operation)
{
    SpvOp opcode = operation->opcode;

    if (opcode != SpvOpTranspose &&
        (opcode < SpvOpMatrixTimesScalar || opcode > SpvOpOuterProduct)) {
        return SPVB_NO_ID;
    }
    product job = {.split = split,
                   .type = operation->type,
                   .result = spvb_shape_of(split->module, operation->type),
                   .left_value = operation->operands.data[0],
                   .left = spvb_shape_of_value(split, operation->operands.data[0])};

    if (opcode != SpvOpTranspose) {
        return multiply(&job, opcode, operation->operands.data[1]);
    }
    require(&job, job.result.scalar == job.left.scalar &&
                      job.result.columns == spvb_lane_count(job.left) &&
                      job.left.columns == spvb_lane_count(job.result));
    return spvb_transposed(split, job.type, job.left_value);
}
