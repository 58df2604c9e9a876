/* Sets of stages, as bits. */
#ifndef SPVB_BUILDER_STAGES_STAGE_SETS_H
#define SPVB_BUILDER_STAGES_STAGE_SETS_H

#include <spirv/unified1/spirv.h>

enum {
    SPVB_VERTEX = 1 << SpvExecutionModelVertex,
    SPVB_CONTROL = 1 << SpvExecutionModelTessellationControl,
    SPVB_EVALUATION = 1 << SpvExecutionModelTessellationEvaluation,
    SPVB_GEOMETRY = 1 << SpvExecutionModelGeometry,
    SPVB_FRAGMENT = 1 << SpvExecutionModelFragment,
    SPVB_COMPUTE = 1 << SpvExecutionModelGLCompute,
    SPVB_TASK = 1 << 6,
    SPVB_MESH = 1 << 7,
    SPVB_GENERATION = 1 << 8,
    SPVB_CALLABLE = 1 << 9,
    SPVB_MISS = 1 << 10,
    SPVB_INTERSECTION = 1 << 11,
    SPVB_ANY_HIT = 1 << 12,
    SPVB_CLOSEST_HIT = 1 << 13,

    SPVB_AFTER_HIT = SPVB_ANY_HIT | SPVB_CLOSEST_HIT,
    SPVB_HIT = SPVB_INTERSECTION | SPVB_AFTER_HIT,
    SPVB_TESSELLATION = SPVB_CONTROL | SPVB_EVALUATION,
    SPVB_BEFORE_RASTER = SPVB_VERTEX | SPVB_EVALUATION | SPVB_GEOMETRY,
    SPVB_GRAPHICS = SPVB_BEFORE_RASTER | SPVB_CONTROL | SPVB_FRAGMENT | SPVB_MESH,
    SPVB_WORKGROUPS = SPVB_COMPUTE | SPVB_TASK | SPVB_MESH,
    SPVB_RAYS = SPVB_GENERATION | SPVB_CALLABLE | SPVB_MISS | SPVB_HIT,
    SPVB_ALL_STAGES = SPVB_GRAPHICS | SPVB_WORKGROUPS | SPVB_RAYS,
};

/* 0 for a kernel, and for a stage that is newer than spvb. */
static inline unsigned spvb_stage_bit(SpvExecutionModel model)
{
    switch (model) {
    case SpvExecutionModelTaskEXT:
    case SpvExecutionModelTaskNV:
        return SPVB_TASK;
    case SpvExecutionModelMeshEXT:
    case SpvExecutionModelMeshNV:
        return SPVB_MESH;
    case SpvExecutionModelRayGenerationKHR:
        return SPVB_GENERATION;
    case SpvExecutionModelCallableKHR:
        return SPVB_CALLABLE;
    case SpvExecutionModelMissKHR:
        return SPVB_MISS;
    case SpvExecutionModelIntersectionKHR:
        return SPVB_INTERSECTION;
    case SpvExecutionModelAnyHitKHR:
        return SPVB_ANY_HIT;
    case SpvExecutionModelClosestHitKHR:
        return SPVB_CLOSEST_HIT;
    default:
        return model <= SpvExecutionModelGLCompute ? 1U << model : 0;
    }
}

/* The stages that have a built-in as an input or an output, as far as spvb_builtin knows. */
unsigned spvb_stages_of_built_in(SpvBuiltIn built_in);

#endif
