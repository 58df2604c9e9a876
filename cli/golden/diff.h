/* The lines in which two texts differ. */
#ifndef SPVB_CLI_GOLDEN_DIFF_H
#define SPVB_CLI_GOLDEN_DIFF_H

#include "support/array.h"

/* A text as a hash for each line. */
typedef SPVB_ARRAY(uint64_t) key_array;

typedef struct line_range {
    uint32_t start;
    uint32_t end;
} line_range;

/* Lines of the old text, and those that replace them. One of the two may be empty. */
typedef struct edit {
    line_range old;
    line_range now;
} edit;

typedef SPVB_ARRAY(edit) edit_array;

/* As few lines as there can be, unless more than a thousand differ. */
edit_array find_edits(spvb_arena *arena, key_array old, key_array now);

#endif
