/* Splits a lane-wise instruction: checks the shapes, emits it once per piece, joins the results. */
#include "postprocess/split/lanewise.h"

#include "postprocess/split/access_chains.h"
#include "postprocess/split/loads_and_stores.h"
#include "postprocess/split/pieces.h"

#include <spirv/unified1/OpenCL.std.h>

enum {
    MOST_OPERANDS = 8
};

typedef struct splitting {
    spvb_split *split;
    const spvb_operation *operation;
    const spvb_lanewise *row;
    /* The type whose pieces are iterated, and that of the second result if there is one. */
    spvb_id split_type;
    spvb_id second;
} splitting;

static spvb_id type_of(const splitting *job, size_t operand)
{
    return spvb_value_type(job->split->module, job->operation->operands.data[operand]);
}

static size_t last_operand(const splitting *job)
{
    return job->operation->operands.count - 1;
}

static bool has_lanes(const splitting *job, size_t operand)
{
    if (job->operation->opcode == SpvOpSelect && operand == 0) {
        return !spvb_is_one_lane(job->split, type_of(job, 0));
    }
    if (job->row->yield == SPVB_YIELDS_THROUGH_POINTER && operand == last_operand(job)) {
        return false;
    }
    return !(job->row->whole_operands >> operand & 1);
}

static void find_result_types(splitting *job)
{
    const spvb_module *module = job->split->module;

    job->split_type = job->operation->type;
    if (job->row->yield == SPVB_YIELDS_PAIR) {
        job->split_type = spvb_part_type(module, job->operation->type, 0);
        job->second = spvb_part_type(module, job->operation->type, 1);
    } else if (job->row->yield == SPVB_YIELDS_THROUGH_POINTER) {
        job->second =
            spvb_traced_pointee(job->split, job->operation->operands.data[last_operand(job)]);
    } else if (job->row->yield != SPVB_YIELDS_LANES) {
        job->split_type = type_of(job, last_operand(job));
    }
}

static bool fits(const splitting *job, spvb_id type)
{
    spvb_shape model = spvb_shape_of(job->split->module, job->split_type);
    spvb_shape shape = spvb_shape_of(job->split->module, type);

    if (!shape.kind || shape.columns != model.columns) {
        return false;
    }
    if (job->operation->opcode == SpvOpBitcast && model.columns) {
        return spvb_lane_count(shape) * shape.bits == spvb_lane_count(model) * model.bits;
    }
    return spvb_lane_count(shape) == spvb_lane_count(model);
}

static bool has_fitting_shapes(const splitting *job)
{
    const spvb_operation *operation = job->operation;

    if (operation->operands.count > MOST_OPERANDS) {
        return false;
    }
    for (size_t i = 0; i < operation->operands.count; i++) {
        if (has_lanes(job, i) && !fits(job, type_of(job, i)) &&
            !spvb_is_one_lane(job->split, type_of(job, i))) {
            return false;
        }
    }
    switch (job->row->yield) {
    case SPVB_YIELDS_LANES:
        return true;
    case SPVB_YIELDS_PAIR:
        return spvb_part_count(job->split->module, operation->type) == 2 && fits(job, job->second);
    case SPVB_YIELDS_THROUGH_POINTER:
        return fits(job, job->second);
    default:
        return spvb_is_one_lane(job->split, operation->type);
    }
}

/* A whole matrix can be frozen, and chosen by a scalar. */
static bool can_stay_whole(const splitting *job)
{
    const spvb_operation *operation = job->operation;

    if (!(operation->traits & (SPVB_SPLIT | SPVB_REPLACED))) {
        return job->row->yield != SPVB_YIELDS_THROUGH_POINTER;
    }
    if (spvb_opcode_of(job->split->module, operation->type) == SpvOpTypeVector) {
        return false;
    }
    return operation->opcode == SpvOpFreezeKHR ||
           (operation->opcode == SpvOpSelect && !has_lanes(job, 0) &&
            type_of(job, 1) == operation->type && type_of(job, 2) == operation->type);
}

static spvb_id piece_of_operand(const splitting *job, size_t operand, spvb_id piece_type,
                                uint32_t piece)
{
    spvb_split *split = job->split;
    spvb_id value = job->operation->operands.data[operand];

    if (!has_lanes(job, operand)) {
        return value;
    }
    if (!spvb_is_one_lane(split, type_of(job, operand))) {
        return spvb_piece_of(split, value, piece);
    }
    spvb_shape splat = spvb_shape_of(split->module, piece_type);
    splat.scalar = spvb_shape_of_value(split, value).scalar;
    splat.lanes = spvb_is_one_lane(split, piece_type) ? 0 : splat.lanes;
    return spvb_splat_piece(split, spvb_shape_type(split->module, splat), value);
}

/* For a piece of one lane. A few instructions refuse scalars, or read them differently. */
static spvb_id compute_scalar(const splitting *job, spvb_id type, uint32_t *operands)
{
    spvb_split *split = job->split;
    const spvb_operation *operation = job->operation;
    SpvOp opcode = operation->opcode;

    if (opcode == SpvOpAny || opcode == SpvOpAll) {
        return operands[0];
    }
    if (operation->set == SPVB_SET_OPENCL && operation->number == OpenCLstd_Select) {
        /* OpenCL's select tests the top bit of a vector's lane, but any bit of a scalar. */
        spvb_id *condition = &operands[last_operand(job)];
        spvb_shape shape = spvb_shape_of_value(split, *condition);
        spvb_id shift = spvb_scalar_constant(split->module, shape.scalar, shape.bits - 1);
        *condition = spvb_helper_code(split, SpvOpShiftRightLogical, shape.scalar,
                                      SPVB_WORDS(*condition, shift));
    }
    return spvb_piece_code(split, opcode == SpvOpVectorTimesScalar ? SpvOpFMul : opcode, type,
                           (spvb_words){operands, operation->operands.count});
}

/* `pointer`, unless it is SPVB_NO_ID, takes the place of the last operand. */
static spvb_id compute_piece(const splitting *job, spvb_id type, uint32_t piece, spvb_id pointer)
{
    spvb_words whole = job->operation->operands;
    spvb_id piece_type = spvb_piece_type(job->split, job->split_type, piece);
    uint32_t operands[MOST_OPERANDS] = {0};

    for (size_t i = 0; i < whole.count; i++) {
        operands[i] = piece_of_operand(job, i, piece_type, piece);
    }
    if (pointer) {
        operands[last_operand(job)] = pointer;
    }
    if (spvb_is_one_lane(job->split, piece_type)) {
        return compute_scalar(job, type, operands);
    }
    return spvb_piece_code(job->split, job->operation->opcode, type,
                           (spvb_words){operands, whole.count});
}

static spvb_id reduce(const splitting *job)
{
    spvb_id type = job->operation->type;
    SpvOp combine = job->row->yield == SPVB_YIELDS_ANY ? SpvOpLogicalOr : SpvOpLogicalAnd;
    spvb_id result = compute_piece(job, type, 0, SPVB_NO_ID);

    for (uint32_t i = 1; i < spvb_piece_count(job->split, job->split_type); i++) {
        spvb_id next = compute_piece(job, type, i, SPVB_NO_ID);
        result = spvb_piece_code(job->split, combine, type, SPVB_WORDS(result, next));
    }
    return result;
}

static spvb_id pair_type(spvb_split *split, spvb_id first, spvb_id second)
{
    uint64_t key = spvb_key_pair(first, second);
    spvb_id pair = spvb_map_get(&split->pairs, key);

    if (!pair) {
        pair = spvb_declare(split->module, SpvOpTypeStruct, SPVB_NO_ID, SPVB_WORDS(first, second));
        spvb_map_set(&split->pass->scratch, &split->pairs, key, pair);
    }
    return pair;
}

static spvb_id temporary(spvb_split *split, spvb_id type)
{
    spvb_module *module = split->module;

    if (!split->first_label) {
        spvb_refuse_operation(split, "writes through a pointer outside any block");
    }
    uint64_t key = spvb_key_pair(split->first_label->result, type);
    spvb_id variable = spvb_map_get(&split->temporaries, key);
    if (variable) {
        return variable;
    }
    spvb_id pointer = spvb_pointer_type(module, SpvStorageClassFunction, type);
    variable = spvb_new_id(module);
    spvb_instruction *made =
        spvb_insert_instruction(module, split->first_label, SpvOpVariable, pointer, variable,
                                SPVB_WORDS(SpvStorageClassFunction));
    if (module->cursor == split->first_label) {
        module->cursor = made;
    }
    spvb_map_set(&split->pass->scratch, &split->temporaries, key, variable);
    return variable;
}

static spvb_id compute_two_results(const splitting *job)
{
    spvb_split *split = job->split;
    uint32_t count = spvb_piece_count(split, job->split_type);
    spvb_id *firsts = SPVB_SPLIT_NEW(split, spvb_id, count);
    spvb_id *seconds = SPVB_SPLIT_NEW(split, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        spvb_id first = spvb_piece_type(split, job->split_type, i);
        spvb_id second = spvb_piece_type(split, job->second, i);
        if (job->row->yield == SPVB_YIELDS_PAIR) {
            spvb_id pair = compute_piece(job, pair_type(split, first, second), i, SPVB_NO_ID);
            firsts[i] = spvb_extract_part(split, pair, 0);
            seconds[i] = spvb_extract_part(split, pair, 1);
        } else {
            spvb_id variable = temporary(split, second);
            firsts[i] = compute_piece(job, first, i, variable);
            seconds[i] = spvb_helper_code(split, SpvOpLoad, second, SPVB_WORDS(variable));
        }
    }
    spvb_id results[2];
    results[0] = spvb_from_pieces(split, job->split_type, firsts);
    results[1] = spvb_from_pieces(split, job->second, seconds);
    if (job->row->yield == SPVB_YIELDS_PAIR) {
        return spvb_from_parts(split, job->operation->type, results);
    }
    spvb_store_through(split, job->operation->operands.data[last_operand(job)], results[1]);
    return results[0];
}

static spvb_id compute_lanes(const splitting *job)
{
    uint32_t count = spvb_piece_count(job->split, job->split_type);
    spvb_id *pieces = SPVB_SPLIT_NEW(job->split, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        pieces[i] =
            compute_piece(job, spvb_piece_type(job->split, job->split_type, i), i, SPVB_NO_ID);
    }
    return spvb_from_pieces(job->split, job->split_type, pieces);
}

spvb_id spvb_split_lanewise(spvb_split *split, const spvb_operation *operation)
{
    splitting job = {.split = split, .operation = operation, .row = spvb_find_lanewise(operation)};

    if (!job.row || can_stay_whole(&job)) {
        return SPVB_NO_ID;
    }
    find_result_types(&job);
    if (!spvb_shape_of(split->module, job.split_type).kind || !has_fitting_shapes(&job)) {
        spvb_refuse_shapes(split);
    }
    if (job.row->yield == SPVB_YIELDS_LANES) {
        return compute_lanes(&job);
    }
    return job.second ? compute_two_results(&job) : reduce(&job);
}

spvb_id spvb_by_pieces(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands)
{
    return spvb_split_lanewise(
        split, &(spvb_operation){opcode, type, operands, SPVB_KIND_OPCODE, opcode, SPVB_SPLIT});
}
