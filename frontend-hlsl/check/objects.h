/* HLSL's built-in classes, and their methods. */
#ifndef SPVB_HLSL_CHECK_OBJECTS_H
#define SPVB_HLSL_CHECK_OBJECTS_H

#include "frontend-hlsl/check/types.h"

#include <spirv/unified1/spirv.h>

typedef enum hlsl_object_kind {
    /* Resources: each is behind a descriptor. */
    HLSL_OBJECT_SAMPLER,
    HLSL_OBJECT_TEXTURE, /* Also a typed buffer and a subpass input. */
    HLSL_OBJECT_STRUCTURED_BUFFER,
    HLSL_OBJECT_BYTE_BUFFER,
    HLSL_OBJECT_CONSTANT_BUFFER,
    HLSL_OBJECT_TEXTURE_BUFFER,
    HLSL_OBJECT_ACCELERATION_STRUCTURE,

    /* InputPatch<T, N> and OutputPatch<T, N>. As a value, an array of N elements. */
    HLSL_OBJECT_INPUT_PATCH,
    HLSL_OBJECT_OUTPUT_PATCH,
    /* These have no value: an entry point has one of each that it names. */
    HLSL_OBJECT_POINT_STREAM,
    HLSL_OBJECT_LINE_STREAM,
    HLSL_OBJECT_TRIANGLE_STREAM,
} hlsl_object_kind;

/* Flags of an object. */
enum {
    HLSL_OBJECT_IS_WRITABLE = 1 << 0,
    HLSL_OBJECT_IS_ARRAYED = 1 << 1,
    HLSL_OBJECT_IS_MULTISAMPLED = 1 << 2,
    HLSL_OBJECT_IS_ORDERED = 1 << 3,  /* RasterizerOrdered... */
    HLSL_OBJECT_HAS_SAMPLER = 1 << 4, /* vk::SampledTexture... */
    HLSL_OBJECT_COMPARES = 1 << 5,    /* SamplerComparisonState */
    HLSL_OBJECT_APPENDS = 1 << 6,
    HLSL_OBJECT_CONSUMES = 1 << 7,
};

typedef struct hlsl_object {
    const char *name;
    hlsl_object_kind kind;
    uint32_t flags;
    SpvDim dimension; /* Of a texture. */
} hlsl_object;

static inline bool spvb_hlsl_is_resource(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_OBJECT &&
           type->object->kind <= HLSL_OBJECT_ACCELERATION_STRUCTURE;
}

#endif
