/* The steps of the pass `scalars`, in their order. Each may leave work for those after it.
 *
 * An *odd* width is one that is not 8, 16, 32 or 64 bits, and a *narrow* one is 8 or 16. */
#ifndef SPVB_POSTPROCESS_SCALARS_STEPS_H
#define SPVB_POSTPROCESS_SCALARS_STEPS_H

#include "builder/values/values.h"
#include "postprocess/operation.h"

/* missing_operations.c: what only a kernel has, and then the bit operations that take 32 bits. */
void spvb_lower_kernel_operations(spvb_pass *pass);
void spvb_lower_bit_operations(spvb_pass *pass);

/* bitcasts.c: bitcasts of bools and of odd widths. */
void spvb_lower_bitcasts(spvb_pass *pass);

/* bools.c: a bool where an integer is needed, and the reverse. */
void spvb_repair_bools(spvb_pass *pass);

/* odd_widths.c */
void spvb_promote_odd_widths(spvb_pass *pass);

/* narrow_constants.c */
void spvb_widen_narrow_constants(spvb_pass *pass);

/* Whether it is an integer of an odd width that the module cannot keep. */
bool spvb_is_odd(const spvb_pass *pass, spvb_shape shape);

/* spvb_shape_of, but an OpTypeVectorIdEXT of known length counts as a vector. */
spvb_shape spvb_lanes_shape(const spvb_module *module, spvb_id type);

static inline spvb_shape spvb_value_shape(const spvb_module *module, spvb_id value)
{
    return spvb_lanes_shape(module, spvb_value_type(module, value));
}

/* The integers of any width that have the lanes of `shape`. */
spvb_id spvb_integers_like(spvb_module *module, spvb_shape shape, uint32_t bits, bool is_signed);

void spvb_drop_signedness(spvb_pass *pass);

#endif
