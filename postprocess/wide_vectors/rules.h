/* The parts of the pass `wide-vectors`. */
#ifndef SPVB_POSTPROCESS_WIDE_VECTORS_RULES_H
#define SPVB_POSTPROCESS_WIDE_VECTORS_RULES_H

#include "postprocess/split/split.h"

/* Turns conversions from and to bool into selects and compares, at every width. */
void spvb_repair_bool_conversions(spvb_pass *pass);

/* Each returns the value to use instead, or SPVB_NO_ID if the operation is not one of its own. */
spvb_id spvb_move_lanes(spvb_split *split, const spvb_operation *operation);
spvb_id spvb_expand_geometry(spvb_split *split, const spvb_operation *operation);

#endif
