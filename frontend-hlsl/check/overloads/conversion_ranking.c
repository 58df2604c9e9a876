/* Which implicit conversions exist, and what each costs in overload resolution.
 *
 * As in DXC, the argument and the parameter are not compared with each other. Each is compared with
 * their common type, the one that a binary operator would bring them to, and the two costs are
 * added. For an `int` argument and a `min16uint` parameter the common type is `uint`: the argument
 * changes its sign, and the parameter loses width. A change of shape adds a third cost.
 * Test/cli/overload_ranks.txt has DXC's choice for every pair.
 *
 * DXC refuses a call whose best candidates cost the same. spvb breaks the tie by a second measure,
 * the *distance*: a near width beats a far one, and a near base a far one. */
#include "frontend-hlsl/check/expressions/expressions.h"

/* Each kind of cost is a 9-bit counter in one integer. So adding the costs of a call's arguments
 * counts each kind, and comparing two sums compares the counts from the worst kind down. */
#define STEP(rank) (UINT64_C(1) << 9 * (rank))
#define COST_OF_SPLAT STEP(0)
#define COST_OF_WIDENING STEP(1)
#define COST_OF_SIGNED_PARAMETER STEP(2)
#define COST_OF_SIGNED_ARGUMENT STEP(3)
#define COST_OF_LOSS STEP(4)
#define COST_OF_KIND STEP(5)
#define COST_OF_TRUNCATION STEP(6)

/* Distances are packed in the same way. Each step of precision or of inheritance also adds 1. */
#define DISTANCE_WIDER STEP(1)
#define DISTANCE_NARROWER STEP(2)
#define DISTANCE_OF_SIGN STEP(3)
#define DISTANCE_OF_FAMILY STEP(4)
#define DISTANCE_OF_STRUCTURE STEP(5)

/* How a scalar type differs from the common type. */
typedef enum scalar_change {
    CHANGES_NOTHING,
    CHANGES_WIDTH,
    CHANGES_SIGN,
    CHANGES_KIND
} scalar_change;

bool spvb_expr_keeps_structure(uint64_t cost)
{
    return cost < COST_OF_TRUNCATION;
}

/* Whether it is a minimum-precision type, such as min16float. */
static bool is_minimum(hlsl_scalar scalar)
{
    return (scalar >= HLSL_MIN12INT && scalar < HLSL_INT16) ||
           (scalar >= HLSL_MIN10FLOAT && scalar < HLSL_FLOAT16);
}

static scalar_change change_between(hlsl_scalar scalar, hlsl_scalar common)
{
    const hlsl_scalar_facts *from = spvb_hlsl_scalar_facts(scalar);
    const hlsl_scalar_facts *to = spvb_hlsl_scalar_facts(common);

    if (scalar == common) {
        return CHANGES_NOTHING;
    }
    if ((from->family == HLSL_FLOATING) != (to->family == HLSL_FLOATING) || scalar == HLSL_BOOL ||
        scalar == HLSL_PACKED_INT8 || scalar == HLSL_PACKED_UINT8) {
        return CHANGES_KIND;
    }
    if (spvb_hlsl_is_literal_scalar(scalar)) {
        return is_minimum(common) ? CHANGES_KIND : CHANGES_NOTHING;
    }
    if (from->family == HLSL_FLOATING) {
        return CHANGES_WIDTH;
    }
    if (is_minimum(scalar)) {
        return from->family == to->family && (is_minimum(common) || to->bits > 16) ? CHANGES_WIDTH
                                                                                   : CHANGES_KIND;
    }
    return from->bits == to->bits ? CHANGES_SIGN : CHANGES_WIDTH;
}

static uint64_t numeric_cost(const hlsl_type *from, const hlsl_type *to)
{
    static const uint64_t argument_costs[] = {0, COST_OF_WIDENING, COST_OF_SIGNED_ARGUMENT,
                                              COST_OF_KIND};
    static const uint64_t parameter_costs[] = {0, COST_OF_LOSS, COST_OF_SIGNED_PARAMETER,
                                               COST_OF_LOSS};
    static const uint64_t shape_costs[] = {
        [SHAPE_SPLAT] = COST_OF_SPLAT, [SHAPE_TRUNCATED] = COST_OF_TRUNCATION};
    shape_change shape = spvb_expr_shape_change(from, to);

    if (shape == SHAPE_UNFIT) {
        return HLSL_NO_CONVERSION;
    }
    hlsl_scalar common = spvb_expr_common_scalar(from, to);
    scalar_change change =
        from->kind == HLSL_TYPE_ENUM ? CHANGES_KIND : change_between(from->scalar, common);

    return shape_costs[shape] + argument_costs[change] +
           parameter_costs[change_between(to->scalar, common)];
}

/* Arrays of the same leaves convert, and before HLSL 2021 so do structs. */
static bool has_same_leaves(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to)
{
    bool has_struct = spvb_hlsl_innermost(from)->kind == HLSL_TYPE_STRUCT ||
                      spvb_hlsl_innermost(to)->kind == HLSL_TYPE_STRUCT;

    if (from->leaf_count != to->leaf_count || !to->leaf_count ||
        (has_struct && checker->unit->options.version >= 2021)) {
        return false;
    }
    leaf_cursor leaves = spvb_expr_first_leaf(checker, to);
    return spvb_expr_leaves_fit(&leaves, from, true);
}

static uint64_t aggregate_cost(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to)
{
    if (spvb_expr_base_distance(from, to) > 0 ||
        (spvb_hlsl_is_unbounded(to) && from->element == to->element)) {
        return 0;
    }
    return has_same_leaves(checker, from, to) ? COST_OF_TRUNCATION : HLSL_NO_CONVERSION;
}

uint64_t spvb_hlsl_conversion_cost(hlsl_checker *checker, const hlsl_type *from,
                                   const hlsl_type *to)
{
    if (from == to || from->kind == HLSL_TYPE_ERROR || to->kind == HLSL_TYPE_ERROR) {
        return 0;
    }
    if (is_arithmetic(from) && spvb_hlsl_is_numeric(to)) {
        return numeric_cost(from, to);
    }
    if (is_aggregate(from) && is_aggregate(to)) {
        return aggregate_cost(checker, from, to);
    }
    bool has_object = from->kind == HLSL_TYPE_OBJECT || to->kind == HLSL_TYPE_OBJECT;
    return has_object && spvb_hlsl_object_converts(from, to) ? COST_OF_TRUNCATION
                                                             : HLSL_NO_CONVERSION;
}

/* Orders the scalars of a family by what they can hold. */
static int precision_of(hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    if (facts->is_relaxed || facts->bits == 16) {
        return scalar == HLSL_MIN12INT || scalar == HLSL_MIN10FLOAT ? 1 : 2;
    }
    return scalar == HLSL_HALF ? 3 : 3 + facts->bits / 32;
}

uint64_t spvb_expr_distance(const hlsl_type *from, const hlsl_type *to)
{
    if (from == to || !is_arithmetic(from) || !spvb_hlsl_is_numeric(to)) {
        int steps = spvb_expr_base_distance(from, to);

        return steps < 0 ? DISTANCE_OF_STRUCTURE
                         : DISTANCE_OF_FAMILY * (steps > 0) + (uint64_t)steps;
    }
    hlsl_family source = spvb_hlsl_family(from);
    hlsl_family target = spvb_hlsl_family(to);
    int growth = precision_of(to->scalar) - precision_of(from->scalar);
    uint64_t distance = spvb_expr_shape_change(from, to) == SHAPE_REARRANGED;

    if (source != target) {
        distance += (source & HLSL_INTEGER) && (target & HLSL_INTEGER) ? DISTANCE_OF_SIGN
                                                                       : DISTANCE_OF_FAMILY;
        distance += target == HLSL_BOOLEAN ? DISTANCE_OF_SIGN
                                           : source == HLSL_BOOLEAN && to->scalar != HLSL_INT;
    }
    return distance + (growth < 0 ? DISTANCE_NARROWER + (uint64_t)-growth
                                  : DISTANCE_WIDER * (growth > 0) + (uint64_t)growth);
}
