/* One call for all that is done with an image. It chooses the opcode and the image operands from
 * the options that are set. */
#ifndef SPVB_IMAGES_H
#define SPVB_IMAGES_H

#include <spvb/module.h>

typedef enum spvb_image_operation {
    /* Four channels, or one float if it compares. Without `lod` or gradients it takes the level
     * from derivatives, which only some stages have. */
    SPVB_IMAGE_SAMPLE,
    SPVB_IMAGE_GATHER, /* One channel of each of four texels. */
    SPVB_IMAGE_FETCH,  /* Four channels of a sampled image, at integer coordinates. */
    SPVB_IMAGE_READ,   /* The same of a storage image or a subpass input. */
    SPVB_IMAGE_WRITE,  /* Returns SPVB_NO_ID. */
    /* Two floats: the level that would be sampled, and the level of detail before clamping. */
    SPVB_IMAGE_QUERY_LOD,
    /* These take no coordinate, and give unsigned integers. The size ends in the number of layers
     * if the image is arrayed. */
    SPVB_IMAGE_QUERY_SIZE,
    SPVB_IMAGE_QUERY_LEVELS,
    SPVB_IMAGE_QUERY_SAMPLES
} spvb_image_operation;

/* Start from SPVB_IMAGE_OPTIONS_INIT. An option that the operation cannot take is an error. */
typedef struct spvb_image_options {
    size_t size;
    spvb_id sampler; /* Unless the image is a sampled image already. */
    spvb_id texel;   /* What is written: one to four channels. */
    spvb_id depth_reference;
    spvb_id lod; /* Where a fetch or a size needs one, it is 0 unless given. */
    spvb_id bias;
    spvb_id gradient_x;
    spvb_id gradient_y;
    spvb_id minimum_lod;
    /* For a gather, it may also be a constant array of four. Elsewhere, one that is no constant
     * needs Vulkan's maintenance8 feature. */
    spvb_id offset;
    spvb_id sample;
    spvb_id channel;    /* Which one is gathered, as a constant. 0 unless given. */
    bool is_projective; /* The coordinate ends in a divisor. */
    spvb_id *residency; /* If not NULL, the access is sparse, and this gets its status code. */
} spvb_image_options;

/* clang-format off */
#define SPVB_IMAGE_OPTIONS_INIT {sizeof(spvb_image_options), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, NULL}
/* clang-format on */

/* `image` is a loaded image or sampled image. `options` may be NULL.
 *
 * `coordinate` has a number per axis, then the layer or the divisor, and no more. They are floats
 * where a sampler is used, and otherwise integers, of 32 bits as all numbers in the options are.
 * SPVB_IMAGE_QUERY_LOD takes no layer, and a subpass input no coordinate. A texel of a storage cube
 * is at x, y and 6 * layer + face. */
SPVB_API spvb_id spvb_image(spvb_module *module, spvb_image_operation operation, spvb_id image,
                            spvb_id coordinate, const spvb_image_options *options);

#endif
