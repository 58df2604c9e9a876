/* Builds implicit conversions and casts. overloads/conversion_ranking.c says which implicit ones
 * exist. */
#include "frontend-hlsl/check/expressions/expressions.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"
#include "support/attributes.h"

shape_change spvb_expr_shape_change(const hlsl_type *from, const hlsl_type *to)
{
    bool is_same_kind = from->kind == to->kind || from->kind == HLSL_TYPE_ENUM;

    if (from->leaf_count == 1 && to->leaf_count == 1) {
        return is_same_kind ? SHAPE_KEPT : SHAPE_REARRANGED;
    }
    if (from->leaf_count == 1 || to->leaf_count == 1) {
        return from->leaf_count == 1 ? SHAPE_SPLAT : SHAPE_TRUNCATED;
    }
    if (is_same_kind && (from->rows < to->rows || from->columns < to->columns)) {
        return SHAPE_UNFIT;
    }
    if (from->leaf_count == to->leaf_count) {
        return is_same_kind ? SHAPE_KEPT : SHAPE_REARRANGED;
    }
    bool can_be_cut =
        is_same_kind || (!spvb_hlsl_is_full_matrix(from) && !spvb_hlsl_is_full_matrix(to));
    return can_be_cut && from->leaf_count > to->leaf_count ? SHAPE_TRUNCATED : SHAPE_UNFIT;
}

/* Wraps a value in a conversion node and folds it, unless it has the type already. */
static hlsl_expression *change(hlsl_checker *checker, hlsl_expression_kind kind,
                               hlsl_expression *value, const hlsl_type *type)
{
    return value->type == type
               ? value
               : spvb_expr_fold(checker, spvb_expr_unary_node(checker, kind, type, value));
}

/* Converts a scalar constant directly, without nodes that would only be folded. Nearly every
 * literal comes this way, so it saves 1.4% of the instructions for the benchmark's 2,000-line
 * shader. */
static hlsl_expression *convert_constant(hlsl_checker *checker, const hlsl_expression *value,
                                         const hlsl_type *to)
{
    return spvb_hlsl_constant(
        checker, to, spvb_expr_convert_number(value->numbers[0], value->type->scalar, to->scalar),
        value->span);
}

hlsl_expression *spvb_expr_with_scalar(hlsl_checker *checker, hlsl_expression *value,
                                       hlsl_scalar scalar)
{
    const hlsl_type *type = spvb_hlsl_with_scalar(checker->types, value->type, scalar);

    if (value->type != type && spvb_hlsl_is_literal(value->type) && value->kind != HLSL_CONSTANT) {
        spvb_expr_retype(checker, value, scalar);
    }
    if (value->type != type && value->kind == HLSL_CONSTANT &&
        value->type->kind == HLSL_TYPE_SCALAR) {
        return convert_constant(checker, value, type);
    }
    return change(checker, HLSL_CONVERT, value, type);
}

/* Converts between numeric types or enums in three steps: truncate, convert the scalars, splat. In
 * that order, the fewest components are converted. */
static hlsl_expression *convert_numbers(hlsl_checker *checker, hlsl_expression *value,
                                        const hlsl_type *to)
{
    const hlsl_type *from = value->type;

    if (from->kind == HLSL_TYPE_SCALAR && to->kind == HLSL_TYPE_SCALAR) {
        return spvb_expr_with_scalar(checker, value, to->scalar);
    }
    if (from->kind == HLSL_TYPE_SCALAR && value->kind == HLSL_CONSTANT &&
        spvb_hlsl_is_numeric(to)) {
        return convert_constant(checker, value, to);
    }
    bool is_via_scalar = from->kind != to->kind && (from->leaf_count == 1 || to->leaf_count == 1);
    const hlsl_type *cut = spvb_hlsl_with_scalar(checker->types, to, from->scalar);

    if (is_via_scalar || from->leaf_count == 1) {
        cut = scalar_type(checker, from->scalar);
    }
    if (from->kind != HLSL_TYPE_ENUM) {
        bool is_corner = cut->kind == from->kind || cut->kind == HLSL_TYPE_SCALAR;
        value = change(checker, is_corner ? HLSL_TRUNCATE : HLSL_FLATTEN, value, cut);
    }
    value = spvb_expr_with_scalar(checker, value, to->scalar);
    return change(checker, to->kind == HLSL_TYPE_ENUM ? HLSL_CONVERT : HLSL_SPLAT, value, to);
}

int spvb_expr_base_distance(const hlsl_type *type, const hlsl_type *base)
{
    for (uint32_t i = 0; type != base && i < type->base_count; i++) {
        int distance = spvb_expr_base_distance(type->fields.items[i]->type, base);
        if (distance >= 0) {
            return distance + 1;
        }
    }
    return type == base ? 0 : -1;
}

/* The index of the first direct base, from `first` on, that is or derives from `base`. If there is
 * none, the number of bases. */
static uint32_t base_leading_to(const hlsl_type *type, const hlsl_type *base, uint32_t first)
{
    while (first < type->base_count &&
           spvb_expr_base_distance(type->fields.items[first]->type, base) < 0) {
        first++;
    }
    return first;
}

hlsl_expression *spvb_expr_to_base(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_type *base)
{
    while (value->type != base) {
        uint32_t field = base_leading_to(value->type, base, 0);
        if (base->leaf_count &&
            base_leading_to(value->type, base, field + 1) < value->type->base_count) {
            spvb_hlsl_error(checker->unit, value->span,
                            "'%s' has the base '%s' more than once; cast to a base between them",
                            type_name(checker, value->type), type_name(checker, base));
        }
        value = spvb_expr_field(checker, value, field, value->span);
    }
    return value;
}

static bool involves_object(const hlsl_type *from, const hlsl_type *to)
{
    return from->kind == HLSL_TYPE_OBJECT || to->kind == HLSL_TYPE_OBJECT;
}

/* A variable whose value is known gives a constant. */
static inline hlsl_expression *value_of(hlsl_checker *checker, hlsl_expression *value)
{
    const hlsl_number *known = value->is_lvalue ? spvb_hlsl_known_value(value) : NULL;

    return known ? spvb_expr_constant_node(checker, value->type, known, value->span) : value;
}

static bool have_same_field_types(const hlsl_type *a, const hlsl_type *b)
{
    bool are_same = a->kind == HLSL_TYPE_STRUCT && a->fields.count == b->fields.count;

    for (uint32_t i = 0; are_same && i < a->fields.count; i++) {
        are_same = a->fields.items[i]->type == b->fields.items[i]->type;
    }
    return are_same;
}

/* DXC casts an array, or a struct to one with fields of the same types, as it fills a list: each
 * bit-field takes a value. In any other cast, the storage units of bit-fields move whole. */
static hlsl_expression *restructure(hlsl_checker *checker, hlsl_expression *value,
                                    const hlsl_type *to)
{
    hlsl_expression *node = spvb_expr_unary_node(checker, HLSL_FLATTEN, to, value);

    node->moves_storage_units =
        value->type->kind != HLSL_TYPE_ARRAY && !have_same_field_types(value->type, to);
    return spvb_expr_fold(checker, node);
}

/* Builds a conversion that is known to exist. */
static hlsl_expression *apply(hlsl_checker *checker, hlsl_expression *value, const hlsl_type *to)
{
    const hlsl_type *from = value->type;

    if (from == to) {
        return value_of(checker, value);
    }
    if (involves_object(from, to) && spvb_hlsl_object_converts(from, to)) {
        return spvb_hlsl_convert_object(checker, value, to);
    }
    if (spvb_hlsl_family(from) && spvb_hlsl_family(to)) {
        return convert_numbers(checker, value, to);
    }
    if (spvb_expr_base_distance(from, to) > 0) {
        return spvb_expr_to_base(checker, value, to);
    }
    if (spvb_hlsl_is_unbounded(to)) {
        return value;
    }
    if (!spvb_hlsl_family(from) || from->leaf_count > 1) {
        return restructure(checker, spvb_hlsl_concretize_literal(checker, value), to);
    }
    /* A scalar fills an aggregate. A literal is splatted before it gets a type, so that each leaf
     * is converted from its full precision. */
    value = convert_numbers(checker, value, scalar_type(checker, from->scalar));
    hlsl_expression *filled = change(checker, HLSL_SPLAT, value, to);
    if (filled->kind == HLSL_SPLAT) {
        filled->operands[0] = spvb_hlsl_concretize_literal(checker, value);
    }
    return filled;
}

/* A ConstantBuffer<T> is taken for its T, unless an object is wanted. */
static hlsl_expression *contents_for(hlsl_checker *checker, hlsl_expression *value,
                                     const hlsl_type *to)
{
    return to->kind == HLSL_TYPE_OBJECT ? value : spvb_hlsl_contents(checker, value);
}

static bool can_cast(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to)
{
    if (spvb_hlsl_converts(checker, from, to)) {
        return true;
    }
    if (spvb_hlsl_family(from) && spvb_hlsl_family(to)) {
        return spvb_expr_shape_change(from, to) != SHAPE_UNFIT;
    }
    if ((!is_aggregate(from) && !spvb_hlsl_family(from)) ||
        (!is_aggregate(to) && !spvb_hlsl_family(to)) || spvb_hlsl_is_unbounded(to)) {
        return false;
    }
    if (!is_aggregate(from) && from->leaf_count == 1) {
        return true;
    }
    leaf_cursor leaves = spvb_expr_first_leaf(checker, to);
    return from->leaf_count >= to->leaf_count && spvb_expr_leaves_fit(&leaves, from, false);
}

SPVB_OUT_OF_LINE static hlsl_expression *
convert_or_refuse(hlsl_checker *checker, hlsl_expression *value, const hlsl_type *type)
{
    value = contents_for(checker, value, type);
    const hlsl_type *from = value->type;
    if (!spvb_hlsl_converts(checker, from, type)) {
        return REFUSE(checker, value->span, "cannot convert '%s' to '%s'%s",
                      type_name(checker, from), type_name(checker, type),
                      can_cast(checker, from, type) ? " without a cast" : "");
    }
    if (spvb_hlsl_is_numeric(from) && from->leaf_count > type->leaf_count) {
        spvb_hlsl_group_warning(checker->unit, "conversion", value->span,
                                "implicit truncation of '%s' to '%s'", type_name(checker, from),
                                type_name(checker, type));
    }
    return apply(checker, value, type);
}

hlsl_expression *spvb_hlsl_convert(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_type *type)
{
    if (is_error(value) || type->kind == HLSL_TYPE_ERROR) {
        return spvb_hlsl_error_expression(checker, value->span);
    }
    if (value->type == type) {
        return value_of(checker, value);
    }
    /* A scalar converts to any numeric type. Not ranking that conversion saves 0.3% of the
     * instructions for the benchmark's 2,000-line shader. */
    if (value->type->kind == HLSL_TYPE_SCALAR && spvb_hlsl_is_numeric(type)) {
        return convert_numbers(checker, value, type);
    }
    return convert_or_refuse(checker, value, type);
}

hlsl_expression *spvb_hlsl_cast(hlsl_checker *checker, hlsl_expression *value,
                                const hlsl_type *type, hlsl_span span)
{
    if (is_error(value) || type->kind == HLSL_TYPE_ERROR) {
        return spvb_hlsl_error_expression(checker, span);
    }
    if (type->kind == HLSL_TYPE_VOID) {
        return spvb_expr_unary_node(checker, HLSL_CONVERT, type,
                                    spvb_hlsl_concretize_literal(checker, value));
    }
    value = contents_for(checker, value, type);
    hlsl_expression *address = spvb_hlsl_cast_pointer(checker, value, type, span);
    if (address) {
        return address;
    }
    if (!can_cast(checker, value->type, type)) {
        return REFUSE(checker, span, "cannot cast '%s' to '%s'", type_name(checker, value->type),
                      type_name(checker, type));
    }
    value = apply(checker, value, type);
    value->span = span;
    return value;
}
