/* Finds the methods of a built-in class, and expands their signatures for it. */
#ifndef SPVB_HLSL_CHECK_METHOD_TABLE_H
#define SPVB_HLSL_CHECK_METHOD_TABLE_H

#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/objects.h"

enum {
    LONGEST_SIGNATURE = 12,
};

/* A row's signature for one class: the result, then a letter for each parameter. */
typedef struct overload {
    const hlsl_method *row;
    char letters[LONGEST_SIGNATURE];
    /* The range of the number of arguments. */
    uint32_t least;
    uint32_t most;
} overload;

/* It ends in a row without a name. Test/execution/intrinsics/ needs a test for every row. */
extern const hlsl_method spvb_hlsl_methods[];

overload spvb_hlsl_expand_signature(const hlsl_object *object, const hlsl_method *row);

/* The first overload of a name that this class has, and the next one. NULL if there is none. */
const hlsl_method *spvb_hlsl_find_method(const hlsl_object *object, const char *name);
const hlsl_method *spvb_hlsl_next_method(const hlsl_object *object, const hlsl_method *method);

/* Says that the object's type has no such member, with a suggestion. */
hlsl_expression *spvb_hlsl_report_no_member(hlsl_checker *checker, const hlsl_type *type,
                                            const hlsl_name *name, hlsl_span span);

/* A scalar for one lane, and otherwise a vector. */
static inline const hlsl_type *spvb_hlsl_lanes_type(hlsl_types *types, hlsl_scalar scalar,
                                                    uint32_t lanes)
{
    return lanes == 1 ? spvb_hlsl_scalar_type(types, scalar)
                      : spvb_hlsl_vector_type(types, scalar, lanes);
}

#endif
