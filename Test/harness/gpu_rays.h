/* Ray tracing on lavapipe, in one fixed scene, for rays that go along z from z = 0. At y = 0:
 *
 *     x = 0   triangle 0, at z = 2     instance 0, whose id is 7 and whose hit group is 0.
 *     x = 1   triangle 1, at z = 3     It is moved by 1 along z, and is not opaque.
 *     x = 2   a box from z = 4 to 6    instance 1, whose id is 9 and whose hit group is 1
 *
 * Such a ray meets a triangle at the barycentrics (0.25, 0.5).
 *
 * Around y = 100 are two instances of a grid, in which triangle x of geometry y has the corners
 * (x, y), (x + 1, y) and (x, y + 1). It is at z = 0, but geometry 0 is at z = 2, so that a ray
 * enters the far instance's bounds first. Neither is opaque.
 *
 *     near    instance 2, whose id is 11 and whose hit group is 0
 *     far     instance 3, whose id is 13 and whose hit group is 5, which a pipeline lacks */
#ifndef SPVB_TEST_HARNESS_GPU_RAYS_H
#define SPVB_TEST_HARNESS_GPU_RAYS_H

#include "harness/gpu.h"

/* From the grid to the world. */
extern const float gpu_near_grid[3][4];
extern const float gpu_far_grid[3][4];

/* The scene's acceleration structure, which lasts as long as the program. */
gpu_resource gpu_scene(uint32_t set, uint32_t binding);

/* One module with these entry points. Hit group 0 has the first two after `miss`. */
typedef struct gpu_tracing {
    spvb_words words;
    const char *generate;
    const char *miss;
    const char *triangle_closest_hit;
    const char *triangle_any_hit;
    const char *box_closest_hit;
    const char *box_intersection;
    const char *callable;
    gpu_inputs inputs;
    uint32_t width;
} gpu_tracing;

void gpu_trace(const gpu_tracing *tracing);

#endif
