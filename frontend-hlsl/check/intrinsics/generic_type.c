/* Deduces the generic type T of a call of an intrinsic, as DXC does.
 *
 * The shape and the scalar are deduced apart. The shape is the smallest among the arguments, where
 * a scalar fits any. The scalar is their common type, moved to the nearest that the intrinsic
 * takes. So T is float2 for `max(int3, float2)`, and float for `sin(int)`. */
#include "frontend-hlsl/check/intrinsics/matching.h"

#include "support/ascii.h"

#include <string.h>

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The common shape, as a type of ints, or NULL if there is none. Unlike with an operator, a vector
 * or a matrix of one element is not splatted: it truncates another of its kind. */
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

/* The shape that the intrinsic takes in place of this one, or NULL. */
static const hlsl_type *nearest_shape(const intrinsic_match *match, const hlsl_type *shape)
{
    hlsl_types *types = match->checker->types;
    bool is_scalar = shape->kind == HLSL_TYPE_SCALAR;
    uint32_t side = smaller(shape->rows, shape->columns);

    switch (match->row->kind) {
    case HLSL_INTRINSIC_DETERMINANT:
        return shape->kind == HLSL_TYPE_MATRIX ? spvb_hlsl_matrix_type(types, HLSL_INT, side, side)
                                               : shape;
    case HLSL_INTRINSIC_TRANSPOSE:
        return is_scalar ? spvb_hlsl_matrix_type(types, HLSL_INT, 1, 1) : shape;
    case HLSL_INTRINSIC_HALF_BITS:
        if (shape->rows == 1) {
            return shape->leaf_count == 1
                       ? spvb_hlsl_scalar_type(types, HLSL_INT)
                       : spvb_hlsl_vector_type(types, HLSL_INT, shape->leaf_count);
        }
        return shape;
    default:
        break;
    }
    if (!(match->row->takes & HLSL_TAKES_MATRICES) &&
        (is_scalar ? match->result.letter == 'T' : shape->kind == HLSL_TYPE_MATRIX)) {
        return side > 1 ? NULL : spvb_hlsl_vector_type(types, HLSL_INT, shape->leaf_count);
    }
    return shape;
}

static bool takes_scalar(unsigned takes, hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    return (takes & facts->family) && (takes & HLSL_TAKES_16_BITS << facts->bits / 32);
}

/* The scalar for arguments that are all literals. Where it can, the result stays a literal, and so
 * takes the type of whatever it is later combined with. */
static hlsl_scalar scalar_for_literal(const intrinsic_match *match, hlsl_scalar literal)
{
    unsigned takes = match->row->takes;
    bool gives_generic = match->result.letter == 'T' || match->result.letter == 'S';

    if (gives_generic && (takes & spvb_hlsl_scalar_facts(literal)->family) &&
        !strpbrk(match->row->signature, ">&")) {
        return literal;
    }
    if (!(takes & HLSL_TAKES_32_BITS)) {
        return match->checker->unit->options.has_16bit_types ? HLSL_FLOAT16 : HLSL_HALF;
    }
    if (literal == HLSL_LITERAL_FLOAT || !(takes & HLSL_INTEGER)) {
        return takes & HLSL_FLOATING ? HLSL_FLOAT : HLSL_INT;
    }
    hlsl_scalar widest = spvb_hlsl_scalar_for_literals(match->call->values);
    return takes_scalar(takes, widest) ? widest : HLSL_INT;
}

/* The scalar that the intrinsic takes in place of this one. HLSL_SCALAR_COUNT if there is none. */
static hlsl_scalar nearest_scalar(const intrinsic_match *match, hlsl_scalar scalar)
{
    unsigned takes = match->row->takes;

    if (spvb_hlsl_is_literal_scalar(scalar)) {
        return scalar_for_literal(match, scalar);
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
    if (match->row->kind == HLSL_INTRINSIC_BITCAST && family != HLSL_FLOATING) {
        return family == HLSL_UNSIGNED_INTEGER ? HLSL_UINT : HLSL_INT;
    }
    return takes & HLSL_FLOATING ? HLSL_FLOAT : HLSL_INT;
}

/* The arguments for T and S decide the scalar, and those for any capital but S the shape. An
 * argument that is passed by reference cannot be converted, so those after it have no say. */
bool spvb_hlsl_deduce_generic(intrinsic_match *match)
{
    hlsl_checker *checker = match->checker;
    const hlsl_type *scalar = NULL;
    const hlsl_type *shape = spvb_hlsl_scalar_type(checker->types, HLSL_INT);

    for (uint32_t i = 0; i < match->call->values.count && shape; i++) {
        const signature_term *term = parameter_for(match, i);
        const hlsl_type *type = match->call->values.items[i]->type;
        if (!spvb_is_upper(term->letter)) {
            continue;
        }
        if (!spvb_hlsl_family(type)) {
            return false;
        }
        if (term->letter == 'T' || term->letter == 'S') {
            const hlsl_type *own = spvb_hlsl_scalar_type(checker->types, type->scalar);
            scalar = scalar ? spvb_hlsl_common_type(checker, scalar, own) : own;
        }
        if (term->letter != 'S' && !term->lanes && match->row->kind != HLSL_INTRINSIC_MUL) {
            shape =
                join_shapes(checker, shape, spvb_hlsl_with_scalar(checker->types, type, HLSL_INT));
        }
        if (term->is_reference) {
            break;
        }
    }
    hlsl_scalar element = scalar ? nearest_scalar(match, scalar->scalar) : HLSL_INT;
    shape = shape ? nearest_shape(match, shape) : NULL;
    if (!shape || element == HLSL_SCALAR_COUNT) {
        return false;
    }
    match->generic = spvb_hlsl_with_scalar(checker->types, shape, element);
    return true;
}
