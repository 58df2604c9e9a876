/* Single lanes of vectors of any width: collecting them, and finding one at run time. */
#ifndef SPVB_POSTPROCESS_SPLIT_LANES_H
#define SPVB_POSTPROCESS_SPLIT_LANES_H

#include "postprocess/split/pieces.h"

typedef struct spvb_lane {
    spvb_id vector; /* Or a scalar. */
    uint32_t index;
} spvb_lane;

typedef SPVB_ARRAY(spvb_lane) spvb_lane_array;

spvb_lane spvb_lane_of(const spvb_split *split, spvb_id vector, uint32_t index);
void spvb_append_lanes(spvb_split *split, spvb_lane_array *lanes, spvb_id vector);

/* A vector of these lanes, with one shuffle per piece wherever one will do. */
spvb_id spvb_from_lanes(spvb_split *split, spvb_id type, const spvb_lane *lanes);

/* OpVectorExtractDynamic and OpVectorInsertDynamic, without memory or branches. */
spvb_id spvb_lane_at(spvb_split *split, spvb_id vector, spvb_id index);
spvb_id spvb_with_lane_at(spvb_split *split, spvb_id vector, spvb_id lane, spvb_id index);

#endif
