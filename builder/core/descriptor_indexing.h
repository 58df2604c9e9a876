/* What Vulkan asks of a module that indexes an array of descriptors. The grammar does not say. */
#ifndef SPVB_BUILDER_CORE_DESCRIPTOR_INDEXING_H
#define SPVB_BUILDER_CORE_DESCRIPTOR_INDEXING_H

#include "builder/core/module.h"

/* The capabilities for an index that is not constant, and for one that is not uniform either. */
typedef struct spvb_indexing {
    SpvCapability dynamic;
    SpvCapability non_uniform;
} spvb_indexing;

/* For an array of `element`. All zero unless that is a descriptor which has such capabilities. */
spvb_indexing spvb_indexing_of(const spvb_module *module, SpvStorageClass storage, spvb_id element);

#endif
