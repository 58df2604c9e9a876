/* spirv-val holds debug info to the bounds of the types that it describes: four lanes, four
 * columns. */
#ifndef SPVB_POSTPROCESS_SPLIT_DEBUG_TYPES_H
#define SPVB_POSTPROCESS_SPLIT_DEBUG_TYPES_H

#include "postprocess/split/split.h"

/* Makes a DebugTypeArray of each DebugTypeVector and DebugTypeMatrix that is past them. */
void spvb_replace_debug_types(spvb_split *split);

#endif
