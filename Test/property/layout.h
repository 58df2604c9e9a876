/* Where a buffer's scalars are. It follows <spvb/types.h> and the layouts' own specifications, and
 * asks the builder nothing. */
#ifndef SPVB_TEST_PROPERTY_LAYOUT_H
#define SPVB_TEST_PROPERTY_LAYOUT_H

#include "property/program.h"

typedef struct buffer_map {
    uint32_t size;
    uint32_t *member_offsets;
    uint32_t **cell_offsets; /* By member, then by cell. */
} buffer_map;

buffer_map map_buffer(const buffer_node *buffer);

#endif
