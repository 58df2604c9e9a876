/* HLSL's built-in classes, such as Texture2D, and their methods. A value of one is an *object*. */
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
    /* Copies of a RayQuery share its state, so it points at a global as a resource does. That
     * global is a Private variable: the declared one, or a hidden one that a local is initialized
     * with. */
    HLSL_OBJECT_RAY_QUERY,
    HLSL_OBJECT_ACCELERATION_STRUCTURE,

    /* InputPatch<T, N> and OutputPatch<T, N>. As a value, an array of N elements. */
    HLSL_OBJECT_INPUT_PATCH,
    HLSL_OBJECT_OUTPUT_PATCH,
    /* These have no value: an entry point has one of each that it names. */
    HLSL_OBJECT_POINT_STREAM,
    HLSL_OBJECT_LINE_STREAM,
    HLSL_OBJECT_TRIANGLE_STREAM,

    /* ResourceDescriptorHeap and SamplerDescriptorHeap, which are uniform variables. */
    HLSL_OBJECT_RESOURCE_HEAP,
    HLSL_OBJECT_SAMPLER_HEAP,
    /* The type of `heap[i]`, until it is converted to a resource. */
    HLSL_OBJECT_HEAP_ENTRY,
    /* `.mips` or `.sample` of a texture, until it has both its indices. */
    HLSL_OBJECT_SLICES,

    /* From here on they are plain data, and do not count for `has_objects`. See check/vulkan/. */
    HLSL_OBJECT_BUFFER_POINTER,
    HLSL_OBJECT_SPIRV_TYPE,
    HLSL_OBJECT_OPAQUE_TYPE,
    HLSL_OBJECT_NUMBERED_TYPE, /* vk::ext_type<N> */
    HLSL_OBJECT_RESULT_ID,
    /* vk::integral_constant and vk::Literal, which pass values to a vk::SpirvType. */
    HLSL_OBJECT_INTEGRAL_CONSTANT,
    HLSL_OBJECT_LITERAL,
} hlsl_object_kind;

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

enum {
    HLSL_MAX_CONTROL_POINTS = 32,
};

typedef struct hlsl_object {
    const char *name;
    hlsl_object_kind kind;
    uint32_t flags;
    SpvDim dimension; /* Of a texture. */
} hlsl_object;

/* `scope` is "" or "vk". NULL if it has no such class. */
const hlsl_object *spvb_hlsl_find_object(const char *scope, const hlsl_name *name);

typedef enum hlsl_method_kind {
    /* Of textures. `code` is a gather's channel, or 1 for the unclamped level of detail. */
    HLSL_METHOD_SAMPLE,
    HLSL_METHOD_SAMPLE_LEVEL_ZERO,
    HLSL_METHOD_GATHER,
    HLSL_METHOD_LOAD_TEXEL,
    HLSL_METHOD_LEVEL_OF_DETAIL,
    HLSL_METHOD_TEXTURE_SIZE,
    HLSL_METHOD_SAMPLE_POSITION,

    /* Of structured buffers. */
    HLSL_METHOD_LOAD_ELEMENT,
    HLSL_METHOD_APPEND,
    HLSL_METHOD_CONSUME,
    HLSL_METHOD_INCREMENT,
    HLSL_METHOD_DECREMENT,
    HLSL_METHOD_BUFFER_SIZE, /* Also of byte buffers. */

    /* Of byte buffers. `code` is the number of words, or 0 for any type, or an atomic's opcode. */
    HLSL_METHOD_LOAD_BYTES,
    HLSL_METHOD_STORE_BYTES,
    HLSL_METHOD_ATOMIC,

    /* Of streams. Operand 1 is the vertex. */
    HLSL_METHOD_EMIT_VERTEX,
    HLSL_METHOD_RESTART_STRIP,
} hlsl_method_kind;

/* A signature is a letter for the result, a colon, and a letter for each parameter:
 *
 *     s  a sampler            S  a comparing sampler     z  either
 *     c  a float coordinate   C  without its layer       r  the depth to compare with
 *     i  an integer one       I  with the level last     n  the sample
 *     b  a bias               l  a level of detail       m  the least such level
 *     x  a gradient           y  the other               o  an offset in texels
 *     u  a uint               f  a float                 p  a float2
 *     e  the element          g  four of its channels    v  void
 *     t  the method's T       T  the same, as an output  R  the status, an output
 *     d  a size, an output    D  one for each axis, and for the layers
 *
 * Arguments after a `|` may be left out from the end. A texture with its own sampler takes none,
 * and a cube takes no offset. The method of a checked call has no `|` or `D`, and exactly one
 * letter for each operand: there, the first letter stands for the object, and the colon is gone. */
typedef struct hlsl_method {
    const char *name;
    uint32_t classes; /* The set of classes that have it: see objects/method_table.c. */
    const char *signature;
    hlsl_method_kind kind;
    uint32_t code;
} hlsl_method;

/* How many numbers an offset or a gradient of a texture has, and a coordinate with its layer. */
static inline uint32_t spvb_hlsl_axis_count(const hlsl_object *texture)
{
    switch (texture->dimension) {
    case SpvDim1D:
    case SpvDimBuffer:
        return 1;
    case SpvDim3D:
    case SpvDimCube:
        return 3;
    default:
        return 2;
    }
}

static inline uint32_t spvb_hlsl_coordinate_count(const hlsl_object *texture)
{
    return spvb_hlsl_axis_count(texture) + ((texture->flags & HLSL_OBJECT_IS_ARRAYED) != 0);
}

/* How many sizes GetDimensions gives: the sides, and the number of layers. A cube has the two sides
 * of a face. */
static inline uint32_t spvb_hlsl_size_count(const hlsl_object *texture)
{
    return spvb_hlsl_coordinate_count(texture) - (texture->dimension == SpvDimCube);
}

static inline bool spvb_hlsl_is_object(const hlsl_type *type, hlsl_object_kind kind)
{
    return type->kind == HLSL_TYPE_OBJECT && type->object->kind == kind;
}

static inline bool spvb_hlsl_is_pointer(const hlsl_type *type)
{
    return spvb_hlsl_is_object(type, HLSL_OBJECT_BUFFER_POINTER);
}

/* 0 if the source gives none. */
static inline uint32_t spvb_hlsl_pointer_alignment(const hlsl_type *pointer)
{
    return (uint32_t)pointer->arguments.items[1].value;
}

static inline bool spvb_hlsl_is_vulkan_type(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_OBJECT && type->object->kind >= HLSL_OBJECT_BUFFER_POINTER;
}

/* A type of inline SPIR-V that has no size, so that a global of it is a descriptor. */
static inline bool spvb_hlsl_is_opaque(const hlsl_type *type)
{
    return spvb_hlsl_is_object(type, HLSL_OBJECT_OPAQUE_TYPE) ||
           spvb_hlsl_is_object(type, HLSL_OBJECT_NUMBERED_TYPE);
}

static inline bool spvb_hlsl_is_resource(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_OBJECT &&
           type->object->kind <= HLSL_OBJECT_ACCELERATION_STRUCTURE;
}

#endif
