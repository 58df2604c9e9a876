/* Which implicit conversions there are and what each costs, and the type that two operands meet in.
 */
#include "frontend-hlsl/check/express/express.h"

/* The costs of a call's arguments are summed, and one step outweighs many of all cheaper kinds. */
#define STEP(rank) (UINT64_C(1) << 7 * (rank))
#define COST_OF_DETAIL STEP(0) /* Decides between conversions that are otherwise alike. */
#define COST_OF_SPLAT STEP(1)
#define COST_OF_WIDENING STEP(2)
#define COST_OF_NARROWING STEP(3)
#define COST_OF_SIGN STEP(4)
#define COST_OF_FAMILY STEP(5)
#define COST_OF_STRUCTURE STEP(6)
#define COST_OF_TRUNCATION STEP(7)

bool spvb_express_keeps_structure(uint64_t cost)
{
    return cost < COST_OF_STRUCTURE;
}

/* Orders the scalars of a family by what they can hold. */
static unsigned precision_of(hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    if (scalar == HLSL_MIN12INT || scalar == HLSL_MIN10FLOAT) {
        return 1;
    }
    if (facts->is_relaxed || facts->bits == 16) {
        return 2;
    }
    return scalar == HLSL_HALF ? 3 : 3 + facts->bits / 32U;
}

static uint64_t scalar_cost(hlsl_scalar from, hlsl_scalar to)
{
    hlsl_family source = spvb_hlsl_scalar_facts(from)->family;
    hlsl_family target = spvb_hlsl_scalar_facts(to)->family;
    unsigned had = precision_of(from);
    unsigned has = precision_of(to);
    uint64_t resizing = has < had ? COST_OF_NARROWING + (had - has) * COST_OF_DETAIL : 0;

    resizing += has > had ? COST_OF_WIDENING + (has - had) * COST_OF_DETAIL : 0;
    if (source == target) {
        return resizing || from == to || spvb_hlsl_is_literal_scalar(from) ? resizing
                                                                           : COST_OF_DETAIL;
    }
    if ((source & HLSL_INTEGER) && (target & HLSL_INTEGER)) {
        return COST_OF_SIGN + resizing;
    }
    if (source == HLSL_BOOLEAN) {
        return COST_OF_FAMILY + resizing + (to == HLSL_INT ? 0 : COST_OF_DETAIL);
    }
    return COST_OF_FAMILY + (target == HLSL_BOOLEAN ? COST_OF_SIGN : resizing);
}

static uint64_t numeric_cost(const hlsl_type *from, const hlsl_type *to)
{
    static const uint64_t shape_costs[] = {
        [SHAPE_KEPT] = 0,
        [SHAPE_REARRANGED] = COST_OF_DETAIL,
        [SHAPE_SPLAT] = COST_OF_SPLAT,
        [SHAPE_TRUNCATED] = COST_OF_TRUNCATION,
    };
    shape_change shape = spvb_express_shape_change(from, to);

    if (shape == SHAPE_UNFIT) {
        return HLSL_NO_CONVERSION;
    }
    return shape_costs[shape] + scalar_cost(from->scalar, to->scalar) +
           (from->kind == HLSL_TYPE_ENUM ? COST_OF_WIDENING : 0);
}

/* Arrays of the same leaves convert, and before HLSL 2021 so do structs. */
static bool is_alike(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to)
{
    bool has_struct = spvb_hlsl_innermost(from)->kind == HLSL_TYPE_STRUCT ||
                      spvb_hlsl_innermost(to)->kind == HLSL_TYPE_STRUCT;

    if (from->leaf_count != to->leaf_count || !to->leaf_count ||
        (has_struct && checker->unit->options.version >= 2021)) {
        return false;
    }
    leaf_cursor leaves = spvb_express_first_leaf(checker, to);
    return spvb_express_leaves_fit(&leaves, from, true);
}

static uint64_t aggregate_cost(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to)
{
    int distance = spvb_express_base_distance(from, to);

    if (distance > 0) {
        return COST_OF_FAMILY + (uint64_t)distance * COST_OF_DETAIL;
    }
    if (spvb_hlsl_is_unbounded(to) && from->element == to->element) {
        return COST_OF_DETAIL;
    }
    return is_alike(checker, from, to) ? COST_OF_STRUCTURE : HLSL_NO_CONVERSION;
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
    return has_object && spvb_hlsl_object_converts(from, to) ? COST_OF_STRUCTURE
                                                             : HLSL_NO_CONVERSION;
}

/* hlsl_scalar lists the scalars so that the later of two is the one that they meet in. */
static hlsl_scalar common_scalar(hlsl_scalar a, hlsl_scalar b)
{
    hlsl_scalar later = a > b ? a : b;

    if (a != b && later == HLSL_LITERAL_INT) {
        return HLSL_INT;
    }
    return later == HLSL_PACKED_INT8 || later == HLSL_PACKED_UINT8 ? HLSL_UINT : later;
}

static const hlsl_type *common_shape(const hlsl_type *a, const hlsl_type *b)
{
    if (a->leaf_count == 1 || b->leaf_count == 1) {
        bool is_second = b->leaf_count > 1 || (a->leaf_count == 1 && a->kind == HLSL_TYPE_SCALAR);
        return is_second ? b : a;
    }
    if (spvb_express_shape_change(b, a) != SHAPE_UNFIT) {
        return a;
    }
    return spvb_express_shape_change(a, b) != SHAPE_UNFIT ? b : NULL;
}

const hlsl_type *spvb_hlsl_common_type(hlsl_checker *checker, const hlsl_type *a,
                                       const hlsl_type *b)
{
    const hlsl_type *shape = common_shape(a, b);

    return shape ? spvb_hlsl_with_scalar(checker->types, shape, common_scalar(a->scalar, b->scalar))
                 : NULL;
}
