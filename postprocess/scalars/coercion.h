/* Conversions of a value to the type that its user needs, between bools and integers. */
#ifndef SPVB_POSTPROCESS_SCALARS_COERCION_H
#define SPVB_POSTPROCESS_SCALARS_COERCION_H

#include "postprocess/scalars/steps.h"

/* How two types differ. The difference of aggregates is the greatest of their parts'. */
typedef enum spvb_difference {
    SPVB_SAME_TYPE,
    SPVB_SAME_LEAVES, /* Aggregates that OpCopyLogical converts. */
    SPVB_BOOLS_FOR_INTEGERS,
    SPVB_UNRELATED, /* Or too large to convert part by part. */
} spvb_difference;

spvb_difference spvb_compare_types(const spvb_module *module, spvb_id first, spvb_id second);

/* `value` as a `type` that is not unrelated to its own. True is 1, and what is not 0 is true. */
spvb_id spvb_coerce(spvb_lowering *lowering, spvb_id value, spvb_id type);

/* Integers of `type` from bools, where true is 1, or -1 if `is_signed`. */
spvb_id spvb_extend_bools(spvb_lowering *lowering, spvb_id value, spvb_id type, bool is_signed);

#endif
