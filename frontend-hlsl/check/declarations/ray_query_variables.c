/* Initializes variables that hold a RayQuery. Each query in a local or a static gets a hidden
 * global for its state: see HLSL_OBJECT_RAY_QUERY. HLSL has no recursion, so one global serves
 * every call of the function. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/objects.h"

/* A value in which each query is a new one, and all else is zero. */
static hlsl_expression *fresh_value(hlsl_checker *checker, const hlsl_variable *variable,
                                    const hlsl_type *type)
{
    if (!type->has_ray_queries) {
        hlsl_expression *zero = spvb_hlsl_expression(checker, HLSL_SPLAT, type, variable->span, 1);
        zero->operands[0] =
            spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, HLSL_INT),
                               (hlsl_number){0}, variable->span);
        return zero;
    }
    if (spvb_hlsl_innermost(type)->kind == HLSL_TYPE_OBJECT) {
        return spvb_hlsl_add_uniform(checker, variable, (hlsl_qualified){type, 0});
    }
    hlsl_expression *value = spvb_hlsl_expression(checker, HLSL_FLATTEN, type, variable->span,
                                                  spvb_hlsl_part_count(type));
    for (uint32_t i = 0; i < value->operand_count; i++) {
        value->operands[i] =
            fresh_value(checker, variable, spvb_hlsl_part_type(checker->types, type, i));
    }
    return value;
}

void spvb_hlsl_initialize_ray_queries(hlsl_checker *checker, hlsl_variable *variable)
{
    bool is_struct = spvb_hlsl_innermost(variable->type)->kind == HLSL_TYPE_STRUCT;

    if (is_struct && variable->storage == HLSL_STORAGE_UNIFORM) {
        spvb_hlsl_error(checker->unit, variable->span,
                        "a global struct with a RayQuery must be 'static'");
    } else if (is_struct && variable->type->part_total > SPVB_LIMIT_HLSL_FLAT_PARTS) {
        spvb_hlsl_error(checker->unit, variable->span,
                        "this holds a RayQuery, and is past the limit of %u parts",
                        SPVB_LIMIT_HLSL_FLAT_PARTS);
    } else if (variable->storage != HLSL_STORAGE_UNIFORM) {
        variable->initializer = fresh_value(checker, variable, variable->type);
    }
}
