/* Expands OpDot of wide vectors into a sum over pieces, and the geometric functions of GLSL.std.450
 * into the formulas that define them. */
#include "postprocess/split/lanewise.h"
#include "postprocess/split/pieces.h"
#include "postprocess/wide_vectors/rewrites.h"

#include <spirv/unified1/GLSL.std.450.h>

typedef struct formula {
    spvb_split *split;
    spvb_id set;
    spvb_id vector_type;
    spvb_id scalar_type;
    const spvb_id *arguments;
} formula;

static spvb_id number(const formula *job, double value)
{
    uint32_t bits = spvb_shape_of(job->split->module, job->scalar_type).bits;

    return spvb_scalar_constant(job->split->module, job->scalar_type, spvb_float_bits(value, bits));
}

static spvb_id on_scalars(const formula *job, SpvOp opcode, spvb_id left, spvb_id right)
{
    return spvb_piece_code(job->split, opcode, job->scalar_type, SPVB_WORDS(left, right));
}

static spvb_id on_vectors(const formula *job, SpvOp opcode, spvb_id left, spvb_id right)
{
    return spvb_by_pieces(job->split, opcode, job->vector_type, SPVB_WORDS(left, right));
}

static spvb_id call(const formula *job, enum GLSLstd450 function, spvb_id scalar)
{
    return spvb_piece_code(job->split, SpvOpExtInst, job->scalar_type,
                           SPVB_WORDS(job->set, function, scalar));
}

static spvb_id dot(const formula *job, spvb_id left, spvb_id right)
{
    spvb_split *split = job->split;
    spvb_id sum = SPVB_NO_ID;

    for (uint32_t i = 0; i < spvb_piece_count(split, job->vector_type); i++) {
        bool is_single = spvb_is_one_lane(split, spvb_piece_type(split, job->vector_type, i));
        spvb_id left_piece = spvb_piece_of(split, left, i);
        spvb_id right_piece = spvb_piece_of(split, right, i);
        spvb_id term = on_scalars(job, is_single ? SpvOpFMul : SpvOpDot, left_piece, right_piece);
        sum = sum ? on_scalars(job, SpvOpFAdd, sum, term) : term;
    }
    return sum;
}

static spvb_id if_negative(const formula *job, spvb_id scalar, spvb_id then, spvb_id otherwise)
{
    spvb_id zero = number(job, 0);
    spvb_id is_negative = spvb_piece_code(job->split, SpvOpFOrdLessThan,
                                          spvb_mask_type(job->split, 1), SPVB_WORDS(scalar, zero));

    return spvb_by_pieces(job->split, SpvOpSelect, job->vector_type,
                          SPVB_WORDS(is_negative, then, otherwise));
}

static spvb_id dot_product(const formula *job)
{
    return dot(job, job->arguments[0], job->arguments[1]);
}

static spvb_id length(const formula *job)
{
    return call(job, GLSLstd450Sqrt, dot(job, job->arguments[0], job->arguments[0]));
}

static spvb_id distance(const formula *job)
{
    spvb_id difference = on_vectors(job, SpvOpFSub, job->arguments[0], job->arguments[1]);

    return call(job, GLSLstd450Sqrt, dot(job, difference, difference));
}

static spvb_id normalize(const formula *job)
{
    spvb_id vector = job->arguments[0];
    spvb_id factor = call(job, GLSLstd450InverseSqrt, dot(job, vector, vector));

    return on_vectors(job, SpvOpVectorTimesScalar, vector, factor);
}

/* dot(Nref, I) < 0 ? N : -N */
static spvb_id face_forward(const formula *job)
{
    spvb_id normal = job->arguments[0];
    spvb_id facing = dot(job, job->arguments[2], job->arguments[1]);
    spvb_id turned = spvb_by_pieces(job->split, SpvOpFNegate, job->vector_type, SPVB_WORDS(normal));

    return if_negative(job, facing, normal, turned);
}

/* I - 2 * dot(N, I) * N */
static spvb_id reflect(const formula *job)
{
    spvb_id incident = job->arguments[0];
    spvb_id normal = job->arguments[1];
    spvb_id cosine = dot(job, normal, incident);
    spvb_id twice = on_scalars(job, SpvOpFAdd, cosine, cosine);

    return on_vectors(job, SpvOpFSub, incident,
                      on_vectors(job, SpvOpVectorTimesScalar, normal, twice));
}

/* k = 1 - eta * eta * (1 - dot(N, I) * dot(N, I))
 * k < 0 ? 0 : eta * I - (eta * dot(N, I) + sqrt(k)) * N */
static spvb_id refract(const formula *job)
{
    spvb_id incident = job->arguments[0];
    spvb_id normal = job->arguments[1];
    spvb_id eta = job->arguments[2];

    if (spvb_shape_of_value(job->split, eta).scalar != job->scalar_type) {
        eta = spvb_piece_code(job->split, SpvOpFConvert, job->scalar_type, SPVB_WORDS(eta));
    }
    spvb_id one = number(job, 1);
    spvb_id cosine = dot(job, normal, incident);
    spvb_id sine2 = on_scalars(job, SpvOpFSub, one, on_scalars(job, SpvOpFMul, cosine, cosine));
    spvb_id eta2 = on_scalars(job, SpvOpFMul, eta, eta);
    spvb_id k = on_scalars(job, SpvOpFSub, one, on_scalars(job, SpvOpFMul, eta2, sine2));
    spvb_id root = call(job, GLSLstd450Sqrt, k);
    spvb_id depth = on_scalars(job, SpvOpFAdd, on_scalars(job, SpvOpFMul, eta, cosine), root);
    spvb_id along = on_vectors(job, SpvOpVectorTimesScalar, incident, eta);
    spvb_id across = on_vectors(job, SpvOpVectorTimesScalar, normal, depth);
    spvb_id refracted = on_vectors(job, SpvOpFSub, along, across);

    return if_negative(job, k, number(job, 0), refracted);
}

typedef struct formula_row {
    spvb_kind set;
    uint32_t number;
    uint32_t vector_count;
    bool gives_scalar;
    spvb_id (*write)(const formula *job);
} formula_row;

static const formula_row rows[] = {
    {SPVB_KIND_OPCODE, SpvOpDot, 2, true, dot_product},
    {SPVB_SET_GLSL, GLSLstd450Length, 1, true, length},
    {SPVB_SET_GLSL, GLSLstd450Distance, 2, true, distance},
    {SPVB_SET_GLSL, GLSLstd450Normalize, 1, false, normalize},
    {SPVB_SET_GLSL, GLSLstd450FaceForward, 3, false, face_forward},
    {SPVB_SET_GLSL, GLSLstd450Reflect, 2, false, reflect},
    {SPVB_SET_GLSL, GLSLstd450Refract, 2, false, refract},
};

static bool has_shape(spvb_shape shape, spvb_id scalar, uint32_t width)
{
    return shape.kind == SPVB_FLOAT && shape.scalar == scalar && !shape.columns &&
           spvb_lane_count(shape) == width;
}

static spvb_id expand(spvb_split *split, const spvb_operation *operation, const formula_row *row)
{
    const spvb_id *arguments = operation->operands.data + (row->set == SPVB_SET_GLSL ? 2 : 0);
    spvb_shape shape = spvb_shape_of_value(split, arguments[0]);
    bool fits = has_shape(spvb_shape_of(split->module, operation->type), shape.scalar,
                          row->gives_scalar ? 1 : spvb_lane_count(shape));

    for (uint32_t i = 0; i < row->vector_count; i++) {
        fits &= has_shape(spvb_shape_of_value(split, arguments[i]), shape.scalar,
                          spvb_lane_count(shape));
    }
    if (!fits) {
        spvb_refuse_shapes(split);
    }
    return row->write(&(formula){split, operation->operands.data[0],
                                 spvb_value_type(split->module, arguments[0]), shape.scalar,
                                 arguments});
}

spvb_id spvb_expand_geometry(spvb_split *split, const spvb_operation *operation)
{
    /* Unlike OpDot, the functions take a single lane as it is. */
    if (operation->set == SPVB_SET_GLSL && !(operation->traits & SPVB_SPLIT)) {
        return SPVB_NO_ID;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(rows); i++) {
        if (rows[i].set == operation->set && rows[i].number == operation->number) {
            return expand(split, operation, &rows[i]);
        }
    }
    return SPVB_NO_ID;
}
