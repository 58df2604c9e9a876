/* The type T of a call of an intrinsic, as DXC chooses it. */
#include "frontend-hlsl/check/intrinsics/fitting.h"

#include "support/ascii.h"

#include <string.h>

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* Unlike with an operator, a vector or a matrix of one element cuts another of its kind. Shapes
 * have ints. NULL if the two do not meet. */
static const hlsl_type *join_shapes(hlsl_checker *checker, const hlsl_type *a, const hlsl_type *b)
{
    if (a == b || b->kind == HLSL_TYPE_SCALAR) {
        return a;
    }
    if (a->kind != b->kind) {
        return a->kind == HLSL_TYPE_SCALAR ? b : spvb_hlsl_common_type(checker, a, b);
    }
    uint32_t columns = smaller(a->columns, b->columns);
    return a->kind == HLSL_TYPE_MATRIX
               ? spvb_hlsl_matrix_type(checker->types, HLSL_INT, smaller(a->rows, b->rows), columns)
               : spvb_hlsl_vector_type(checker->types, HLSL_INT, columns);
}

/* NULL if the intrinsic cannot take what the arguments have. */
static const hlsl_type *nearest_shape(const fitting *fit, const hlsl_type *shape)
{
    hlsl_types *types = fit->checker->types;
    bool is_scalar = shape->kind == HLSL_TYPE_SCALAR;
    uint32_t side = smaller(shape->rows, shape->columns);

    switch (fit->row->recipe) {
    case HLSL_RECIPE_DETERMINANT:
        return shape->kind == HLSL_TYPE_MATRIX ? spvb_hlsl_matrix_type(types, HLSL_INT, side, side)
                                               : shape;
    case HLSL_RECIPE_TRANSPOSE:
        return is_scalar ? spvb_hlsl_matrix_type(types, HLSL_INT, 1, 1) : shape;
    case HLSL_RECIPE_FROM_HALF_BITS:
    case HLSL_RECIPE_TO_HALF_BITS:
        if (shape->rows == 1) {
            return shape->leaf_count == 1
                       ? spvb_hlsl_scalar_type(types, HLSL_INT)
                       : spvb_hlsl_vector_type(types, HLSL_INT, shape->leaf_count);
        }
        return shape;
    default:
        break;
    }
    if (!(fit->row->takes & HLSL_TAKES_MATRICES) &&
        (is_scalar ? fit->result.letter == 'T' : shape->kind == HLSL_TYPE_MATRIX)) {
        return side > 1 ? NULL : spvb_hlsl_vector_type(types, HLSL_INT, shape->leaf_count);
    }
    return shape;
}

static bool takes_scalar(unsigned takes, hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    return (takes & facts->family) && (takes & HLSL_TAKES_16_BITS << facts->bits / 32);
}

/* A result that is computed from literals alone is one too, and takes the type of what it meets. */
static hlsl_scalar scalar_for_literal(const fitting *fit, hlsl_scalar literal)
{
    unsigned takes = fit->row->takes;
    bool gives_generic = fit->result.letter == 'T' || fit->result.letter == 'S';

    if (gives_generic && (takes & spvb_hlsl_scalar_facts(literal)->family) &&
        !strpbrk(fit->row->signature, ">&")) {
        return literal;
    }
    if (!(takes & HLSL_TAKES_32_BITS)) {
        return fit->checker->unit->options.has_16bit_types ? HLSL_FLOAT16 : HLSL_HALF;
    }
    if (literal == HLSL_LITERAL_FLOAT || !(takes & HLSL_INTEGER)) {
        return takes & HLSL_FLOATING ? HLSL_FLOAT : HLSL_INT;
    }
    hlsl_scalar widest = spvb_hlsl_scalar_for_literals(fit->call->values);
    return takes_scalar(takes, widest) ? widest : HLSL_INT;
}

/* The scalar that the intrinsic takes in place of this one. HLSL_SCALAR_COUNT if there is none. */
static hlsl_scalar nearest_scalar(const fitting *fit, hlsl_scalar scalar)
{
    unsigned takes = fit->row->takes;

    if (spvb_hlsl_is_literal_scalar(scalar)) {
        return scalar_for_literal(fit, scalar);
    }
    if ((takes & HLSL_TAKES_MIN16_AS_INT) &&
        (scalar == HLSL_MIN16INT || scalar == HLSL_MIN16UINT)) {
        return HLSL_INT;
    }
    if (takes_scalar(takes, scalar)) {
        return scalar;
    }
    if (takes & HLSL_TAKES_ONLY_THESE) {
        return HLSL_SCALAR_COUNT;
    }
    hlsl_family family = spvb_hlsl_scalar_facts(scalar)->family;
    /* A bit cast keeps the bits of a bool or of a short integer. */
    if (fit->row->recipe == HLSL_RECIPE_BITCAST && family != HLSL_FLOATING) {
        return family == HLSL_UNSIGNED_INTEGER ? HLSL_UINT : HLSL_INT;
    }
    return takes & HLSL_FLOATING ? HLSL_FLOAT : HLSL_INT;
}

/* The arguments for T and S give the scalar, and those for any capital but S the shape. An argument
 * that is passed itself cannot be converted, so it alone decides. */
bool spvb_hlsl_find_generic(fitting *fit)
{
    hlsl_checker *checker = fit->checker;
    const hlsl_type *scalar = NULL;
    const hlsl_type *shape = spvb_hlsl_scalar_type(checker->types, HLSL_INT);

    for (uint32_t i = 0; i < fit->call->values.count && shape; i++) {
        const slot *place = slot_for(fit, i);
        const hlsl_type *type = fit->call->values.items[i]->type;
        if (!spvb_is_upper(place->letter)) {
            continue;
        }
        if (!spvb_hlsl_family(type)) {
            return false;
        }
        if (place->letter == 'T' || place->letter == 'S') {
            const hlsl_type *own = spvb_hlsl_scalar_type(checker->types, type->scalar);
            scalar = scalar ? spvb_hlsl_common_type(checker, scalar, own) : own;
        }
        if (place->letter != 'S' && !place->lanes && fit->row->recipe != HLSL_RECIPE_MUL) {
            shape =
                join_shapes(checker, shape, spvb_hlsl_with_scalar(checker->types, type, HLSL_INT));
        }
        if (place->is_reference) {
            break;
        }
    }
    hlsl_scalar element = scalar ? nearest_scalar(fit, scalar->scalar) : HLSL_INT;
    shape = shape ? nearest_shape(fit, shape) : NULL;
    if (!shape || element == HLSL_SCALAR_COUNT) {
        return false;
    }
    fit->generic = spvb_hlsl_with_scalar(checker->types, shape, element);
    return true;
}
