/* Debug info has the same bounds as the types that it describes: four lanes and four columns. */
#ifndef SPVB_POSTPROCESS_SPLIT_DEBUG_H
#define SPVB_POSTPROCESS_SPLIT_DEBUG_H

#include "postprocess/split/split.h"

/* Makes a DebugTypeArray of each DebugTypeVector and DebugTypeMatrix that is past them. */
void spvb_replace_debug_types(spvb_split *split);

#endif
