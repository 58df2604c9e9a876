/* Variables, loads, stores and their chains, where they meet a replaced type. */
#ifndef SPVB_POSTPROCESS_SPLIT_LOADS_AND_STORES_H
#define SPVB_POSTPROCESS_SPLIT_LOADS_AND_STORES_H

#include "postprocess/split/split.h"

/* Rewrites the current instruction. False if it is not one of these. */
bool spvb_rewrite_access(spvb_split *split, const spvb_operation *operation);

/* Takes a pointer as the frontend wrote it, which may have been eliminated since. */
void spvb_store_through(spvb_split *split, spvb_id pointer, spvb_id value);

#endif
