/* Checks constructors and initializer lists. HLSL flattens both, so braces and shapes do not
 * matter, only the sequence of leaves: `float4 v = {{1}, float2(2, 3), 4};`. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/expressions/expressions.h"
#include "frontend-hlsl/check/objects.h"

static void gather(hlsl_checker *checker, const syntax_expression *list, hlsl_expressions *values)
{
    spvb_hlsl_descend(checker->unit, list->span);
    for (const syntax_expression *each = list->right; each; each = each->next) {
        if (each->kind == SYNTAX_LIST) {
            gather(checker, each, values);
        } else {
            hlsl_expression *value = spvb_hlsl_check_expression(checker, each);
            SPVB_PUSH(&checker->unit->arena, values, value);
        }
    }
    spvb_hlsl_ascend(checker->unit);
}

/* Prepares a value for the leaves at the cursor: converts it if they are objects, and gives a
 * literal its type. */
static hlsl_expression *adapt(hlsl_checker *checker, hlsl_expression *value, const leaf_cursor *to)
{
    if (to->leaf && to->leaf->kind == HLSL_TYPE_OBJECT && !is_aggregate(value->type)) {
        return spvb_hlsl_convert(checker, value, to->leaf);
    }
    if (to->leaf && spvb_hlsl_is_literal(value->type) && spvb_hlsl_family(to->leaf) &&
        to->run >= value->type->leaf_count) {
        return spvb_expr_with_scalar(checker, value, to->leaf->scalar);
    }
    return spvb_hlsl_concretize_literal(checker, spvb_hlsl_contents(checker, value));
}

/* Adapts each value to the leaves that it fills, and counts them. False after an error. */
static bool adapt_values(hlsl_checker *checker, const hlsl_type *type, hlsl_expressions values,
                         uint64_t *count)
{
    leaf_cursor to = spvb_expr_first_leaf(checker, type);

    for (uint32_t i = 0; i < values.count; i++) {
        hlsl_expression *value = values.items[i] = adapt(checker, values.items[i], &to);
        if (is_error(value)) {
            return false;
        }
        if (value->type->kind == HLSL_TYPE_VOID || !spvb_expr_leaves_fit(&to, value->type, false)) {
            spvb_hlsl_error(checker->unit, value->span, "cannot convert '%s' to '%s'",
                            type_name(checker, value->type),
                            type_name(checker, to.leaf ? to.leaf : type));
            return false;
        }
        *count += value->type->leaf_count;
    }
    return true;
}

static hlsl_expression *flatten(hlsl_checker *checker, const hlsl_type *type,
                                hlsl_expressions values, hlsl_span span)
{
    uint64_t count = 0;

    if (type->kind == HLSL_TYPE_ERROR || !adapt_values(checker, type, values, &count)) {
        return spvb_hlsl_error_expression(checker, span);
    }
    if (count != type->leaf_count) {
        return REFUSE(checker, span, "too %s values for '%s': it takes %u, not %llu",
                      count < type->leaf_count ? "few" : "many", type_name(checker, type),
                      type->leaf_count, (unsigned long long)count);
    }
    if (values.count == 1 && values.items[0]->type == type) {
        return spvb_hlsl_cast(checker, values.items[0], type, span);
    }
    hlsl_expression *node = spvb_hlsl_expression(checker, HLSL_FLATTEN, type, span, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        node->operands[i] = values.items[i];
    }
    return spvb_expr_fold(checker, node);
}

/* The array that is long enough for the values. If they do not fill it, `flatten` says so. */
static const hlsl_type *array_for(hlsl_checker *checker, const hlsl_type *element,
                                  hlsl_expressions values, hlsl_span span)
{
    uint64_t count = 0;

    for (uint32_t i = 0; i < values.count; i++) {
        hlsl_expression *value = values.items[i];
        count +=
            (element->has_objects ? value : spvb_hlsl_contents(checker, value))->type->leaf_count;
    }
    if (!count || !element->leaf_count) {
        return REFUSE(checker, span, "this list is empty, so it gives the array no length")->type;
    }
    uint64_t length = (count + element->leaf_count - 1) / element->leaf_count;
    return spvb_hlsl_array_type(checker->types, element,
                                length > UINT32_MAX ? UINT32_MAX : (uint32_t)length, span);
}

hlsl_expression *spvb_hlsl_check_initializer(hlsl_checker *checker, const syntax_expression *syntax,
                                             const hlsl_type *type)
{
    hlsl_expressions values = {0};

    if (syntax->kind != SYNTAX_LIST) {
        return spvb_hlsl_convert(checker, spvb_hlsl_check_expression(checker, syntax), type);
    }
    gather(checker, syntax, &values);
    if (spvb_hlsl_is_unbounded(type)) {
        type = array_for(checker, type->element, values, syntax->span);
    }
    return flatten(checker, type, values, syntax->span);
}

/* `RayQuery<flags>()` is a new query, like a local without an initializer. */
static hlsl_expression *new_query(hlsl_checker *checker, const hlsl_type *type, hlsl_span span)
{
    hlsl_variable local = {.name = spvb_hlsl_name(checker->unit, "query"),
                           .span = span,
                           .type = type,
                           .storage = HLSL_STORAGE_LOCAL};

    spvb_hlsl_initialize_ray_queries(checker, &local);
    return local.initializer;
}

/* DXC refuses `float4(0)`, but generic code needs `T(0)` for any T. */
hlsl_expression *spvb_expr_construct(hlsl_checker *checker, const hlsl_type *type,
                                     hlsl_expressions values, hlsl_span span)
{
    bool is_composite = type->kind == HLSL_TYPE_VECTOR || type->kind == HLSL_TYPE_MATRIX;

    if (!spvb_hlsl_require_complete(checker, type, span)) {
        return spvb_hlsl_error_expression(checker, span);
    }
    if (!values.count && spvb_hlsl_is_object(type, HLSL_OBJECT_RAY_QUERY)) {
        return new_query(checker, type, span);
    }
    /* A struct whose only leaf is a pointer or a resource is filled as by a list, since no cast
     * does that. */
    if (values.count == 1 && is_aggregate(type) && type->leaf_count == 1 &&
        values.items[0]->type->kind == HLSL_TYPE_OBJECT) {
        return flatten(checker, type, values, span);
    }
    if (values.count == 1 && (!is_composite || values.items[0]->type->leaf_count == 1)) {
        return spvb_hlsl_cast(checker, values.items[0], type, span);
    }
    if (!values.count && spvb_hlsl_family(type)) {
        return spvb_hlsl_constant(checker, type, (hlsl_number){0}, span);
    }
    if (!spvb_hlsl_is_numeric(type) && type->kind != HLSL_TYPE_ERROR) {
        return REFUSE(checker, span, "'%s' has no constructor%s", type_name(checker, type),
                      is_aggregate(type) ? "; initialize a variable with a list in braces" : "");
    }
    return flatten(checker, type, values, span);
}
