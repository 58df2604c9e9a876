/* What `wide-vectors` does for the instructions that do not work lane by lane. */
#ifndef SPVB_POSTPROCESS_WIDE_VECTORS_REWRITES_H
#define SPVB_POSTPROCESS_WIDE_VECTORS_REWRITES_H

#include "postprocess/split/split.h"

/* Turns conversions from and to bool into selects and compares, of scalars too. */
void spvb_lower_bool_conversions(spvb_pass *pass);

/* The first is for shuffles, inserts and the like, the second for OpDot, Length and the like. Each
 * returns the value to use instead, or SPVB_NO_ID for any other operation. */
spvb_id spvb_split_cross_lane(spvb_split *split, const spvb_operation *operation);
spvb_id spvb_expand_geometry(spvb_split *split, const spvb_operation *operation);

#endif
