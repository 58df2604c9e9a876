/* Sizes, alignments and offsets of plain types in a layout. layout.c has the rules. */
#ifndef SPVB_BUILDER_TYPES_LAYOUT_H
#define SPVB_BUILDER_TYPES_LAYOUT_H

#include "builder/types/types.h"

/* The room that a type takes, in bytes. After an error it is that of an empty struct. */
typedef struct spvb_extent {
    uint32_t size;
    uint32_t alignment;
    /* Of an array, or of a matrix unless it is stored as one vector. Otherwise 0. */
    uint32_t stride;
} spvb_extent;

typedef struct spvb_member_layout {
    uint32_t offset;
    bool is_last;              /* Whether it has the highest offset. */
    bool shares_last_register; /* The next member starts in the 16 bytes that this one ends in. */
} spvb_member_layout;

typedef struct spvb_struct_layout {
    spvb_extent extent;
    spvb_member_layout members[];
} spvb_struct_layout;

spvb_extent spvb_measure(spvb_module *module, spvb_id type, spvb_layout layout, bool is_row_major);

/* The stride of an array of this type. */
uint32_t spvb_array_stride(spvb_module *module, spvb_id element, spvb_layout layout,
                           bool is_row_major);

/* Of a struct or block. NULL after an error. */
const spvb_struct_layout *spvb_lay_out_struct(spvb_module *module, spvb_id type,
                                              spvb_layout layout);

/* Records an error unless `layout` is one, and `type` can be in it. */
bool spvb_check_layout(spvb_module *module, const char *parameter, spvb_id type,
                       spvb_layout layout);

#endif
