/* One call of spvb_image, on its way from the checks to the instruction. */
#ifndef SPVB_BUILDER_IMAGES_ACCESS_H
#define SPVB_BUILDER_IMAGES_ACCESS_H

#include "builder/values/values.h"

#include <spvb/images.h>

/* What an image type allows, as bits. */
typedef enum spvb_image_trait {
    SPVB_TRAIT_FILTERED = 1 << 0, /* A sampler can read it. */
    SPVB_TRAIT_GATHERED = 1 << 1,
    SPVB_TRAIT_FETCHED = 1 << 2,
    SPVB_TRAIT_READ = 1 << 3,
    SPVB_TRAIT_WRITTEN = 1 << 4,
    SPVB_TRAIT_SIZE = 1 << 5,
    SPVB_TRAIT_LEVELS = 1 << 6,
    SPVB_TRAIT_SAMPLES = 1 << 7,
    SPVB_TRAIT_OFFSET = 1 << 8,
    SPVB_TRAIT_PROJECTED = 1 << 9,
    SPVB_TRAIT_COMPARED = 1 << 10,
    SPVB_TRAIT_SPARSE = 1 << 11,
} spvb_image_trait;

typedef struct spvb_image_access {
    spvb_image_operation operation;
    spvb_id image;
    spvb_id coordinate;
    spvb_image_options options;

    spvb_id type; /* The OpTypeImage. */
    bool has_own_sampler;
    spvb_id scalar;
    SpvDim dimension;
    bool is_arrayed;
    bool has_format;
    uint32_t traits;
    uint32_t axes; /* How many coordinates it has, without the layer. 3 for a cube. */
} spvb_image_access;

/* Checks the first four fields, and fills in the rest. */
bool spvb_check_image_access(spvb_module *module, spvb_image_access *access);

#endif
