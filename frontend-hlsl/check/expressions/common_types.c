/* Finds the common type of two operands: DXC's version of C's usual arithmetic conversions. */
#include "frontend-hlsl/check/expressions/expressions.h"

/* Unless both operands are enums, an enum has the lowest rank, that of a bool, whatever its
 * underlying type. */
static hlsl_scalar operand_scalar(const hlsl_type *type, const hlsl_type *other)
{
    return type->kind == HLSL_TYPE_ENUM && other->kind != HLSL_TYPE_ENUM ? HLSL_BOOL : type->scalar;
}

/* hlsl_scalar is in the order of rank, so the later of the two wins, with these exceptions. */
hlsl_scalar spvb_expr_common_scalar(const hlsl_type *a, const hlsl_type *b)
{
    hlsl_scalar first = operand_scalar(a, b);
    hlsl_scalar second = operand_scalar(b, a);
    hlsl_scalar earlier = first < second ? first : second;
    hlsl_scalar later = first < second ? second : first;

    if (first == second) {
        return first == HLSL_BOOL && (a->kind == HLSL_TYPE_ENUM) != (b->kind == HLSL_TYPE_ENUM)
                   ? HLSL_INT
                   : first;
    }
    switch (later) {
    case HLSL_LITERAL_INT:
        return HLSL_INT;
    case HLSL_PACKED_INT8:
    case HLSL_PACKED_UINT8:
        return HLSL_UINT;
    case HLSL_LITERAL_FLOAT:
        return earlier == HLSL_LITERAL_INT ? later : HLSL_FLOAT;
    case HLSL_HALF:
        return earlier <= HLSL_LITERAL_INT || earlier == HLSL_LITERAL_FLOAT ? later : HLSL_FLOAT;
    default:
        /* Unlike in C, even a narrower unsigned operand makes the result unsigned. */
        return spvb_hlsl_scalar_facts(earlier)->family == HLSL_UNSIGNED_INTEGER
                   ? spvb_hlsl_unsigned_scalar(later)
                   : later;
    }
}

static const hlsl_type *common_shape(const hlsl_type *a, const hlsl_type *b)
{
    if (a->leaf_count == 1 || b->leaf_count == 1) {
        return b->leaf_count > 1 ? b : a;
    }
    if (spvb_expr_shape_change(b, a) != SHAPE_UNFIT) {
        return a;
    }
    return spvb_expr_shape_change(a, b) != SHAPE_UNFIT ? b : NULL;
}

const hlsl_type *spvb_hlsl_common_type(hlsl_checker *checker, const hlsl_type *a,
                                       const hlsl_type *b)
{
    const hlsl_type *shape = common_shape(a, b);

    return shape ? spvb_hlsl_with_scalar(checker->types, shape, spvb_expr_common_scalar(a, b))
                 : NULL;
}
