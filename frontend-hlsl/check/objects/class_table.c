/* The table of built-in classes, and the checks of their template arguments. */
#include "frontend-hlsl/check/objects/method_table.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <stdlib.h>
#include <string.h>

enum {
    WRITABLE = HLSL_OBJECT_IS_WRITABLE,
    ORDERED = HLSL_OBJECT_IS_WRITABLE | HLSL_OBJECT_IS_ORDERED,
    ARRAYED = HLSL_OBJECT_IS_ARRAYED,
    MULTISAMPLED = HLSL_OBJECT_IS_MULTISAMPLED,
    COMBINED = HLSL_OBJECT_HAS_SAMPLER,

    TEXEL_BITS = 128,
};

/* Both are sorted by name. */
static const hlsl_object global_classes[] = {
    {"AppendStructuredBuffer", HLSL_OBJECT_STRUCTURED_BUFFER, WRITABLE | HLSL_OBJECT_APPENDS, 0},
    {"Buffer", HLSL_OBJECT_TEXTURE, 0, SpvDimBuffer},
    {"ByteAddressBuffer", HLSL_OBJECT_BYTE_BUFFER, 0, 0},
    {"ConstantBuffer", HLSL_OBJECT_CONSTANT_BUFFER, 0, 0},
    {"ConsumeStructuredBuffer", HLSL_OBJECT_STRUCTURED_BUFFER, WRITABLE | HLSL_OBJECT_CONSUMES, 0},
    {"InputPatch", HLSL_OBJECT_INPUT_PATCH, 0, 0},
    {"LineStream", HLSL_OBJECT_LINE_STREAM, 0, 0},
    {"OutputPatch", HLSL_OBJECT_OUTPUT_PATCH, 0, 0},
    {"PointStream", HLSL_OBJECT_POINT_STREAM, 0, 0},
    {"RWBuffer", HLSL_OBJECT_TEXTURE, WRITABLE, SpvDimBuffer},
    {"RWByteAddressBuffer", HLSL_OBJECT_BYTE_BUFFER, WRITABLE, 0},
    {"RWStructuredBuffer", HLSL_OBJECT_STRUCTURED_BUFFER, WRITABLE, 0},
    {"RWTexture1D", HLSL_OBJECT_TEXTURE, WRITABLE, SpvDim1D},
    {"RWTexture1DArray", HLSL_OBJECT_TEXTURE, WRITABLE | ARRAYED, SpvDim1D},
    {"RWTexture2D", HLSL_OBJECT_TEXTURE, WRITABLE, SpvDim2D},
    {"RWTexture2DArray", HLSL_OBJECT_TEXTURE, WRITABLE | ARRAYED, SpvDim2D},
    {"RWTexture2DMS", HLSL_OBJECT_TEXTURE, WRITABLE | MULTISAMPLED, SpvDim2D},
    {"RWTexture2DMSArray", HLSL_OBJECT_TEXTURE, WRITABLE | MULTISAMPLED | ARRAYED, SpvDim2D},
    {"RWTexture3D", HLSL_OBJECT_TEXTURE, WRITABLE, SpvDim3D},
    {"RasterizerOrderedBuffer", HLSL_OBJECT_TEXTURE, ORDERED, SpvDimBuffer},
    {"RasterizerOrderedByteAddressBuffer", HLSL_OBJECT_BYTE_BUFFER, ORDERED, 0},
    {"RasterizerOrderedStructuredBuffer", HLSL_OBJECT_STRUCTURED_BUFFER, ORDERED, 0},
    {"RasterizerOrderedTexture1D", HLSL_OBJECT_TEXTURE, ORDERED, SpvDim1D},
    {"RasterizerOrderedTexture1DArray", HLSL_OBJECT_TEXTURE, ORDERED | ARRAYED, SpvDim1D},
    {"RasterizerOrderedTexture2D", HLSL_OBJECT_TEXTURE, ORDERED, SpvDim2D},
    {"RasterizerOrderedTexture2DArray", HLSL_OBJECT_TEXTURE, ORDERED | ARRAYED, SpvDim2D},
    {"RasterizerOrderedTexture3D", HLSL_OBJECT_TEXTURE, ORDERED, SpvDim3D},
    {"RayQuery", HLSL_OBJECT_RAY_QUERY, 0, 0},
    {"RaytracingAccelerationStructure", HLSL_OBJECT_ACCELERATION_STRUCTURE, 0, 0},
    {"SamplerComparisonState", HLSL_OBJECT_SAMPLER, HLSL_OBJECT_COMPARES, 0},
    {"SamplerState", HLSL_OBJECT_SAMPLER, 0, 0},
    {"StructuredBuffer", HLSL_OBJECT_STRUCTURED_BUFFER, 0, 0},
    {"SubpassInput", HLSL_OBJECT_TEXTURE, 0, SpvDimSubpassData},
    {"SubpassInputMS", HLSL_OBJECT_TEXTURE, MULTISAMPLED, SpvDimSubpassData},
    {"Texture1D", HLSL_OBJECT_TEXTURE, 0, SpvDim1D},
    {"Texture1DArray", HLSL_OBJECT_TEXTURE, ARRAYED, SpvDim1D},
    {"Texture2D", HLSL_OBJECT_TEXTURE, 0, SpvDim2D},
    {"Texture2DArray", HLSL_OBJECT_TEXTURE, ARRAYED, SpvDim2D},
    {"Texture2DMS", HLSL_OBJECT_TEXTURE, MULTISAMPLED, SpvDim2D},
    {"Texture2DMSArray", HLSL_OBJECT_TEXTURE, MULTISAMPLED | ARRAYED, SpvDim2D},
    {"Texture3D", HLSL_OBJECT_TEXTURE, 0, SpvDim3D},
    {"TextureBuffer", HLSL_OBJECT_TEXTURE_BUFFER, 0, 0},
    {"TextureCube", HLSL_OBJECT_TEXTURE, 0, SpvDimCube},
    {"TextureCubeArray", HLSL_OBJECT_TEXTURE, ARRAYED, SpvDimCube},
    {"TriangleStream", HLSL_OBJECT_TRIANGLE_STREAM, 0, 0},
};

static const hlsl_object vulkan_classes[] = {
    {"BufferPointer", HLSL_OBJECT_BUFFER_POINTER, 0, 0},
    {"Literal", HLSL_OBJECT_LITERAL, 0, 0},
    {"SampledTexture1D", HLSL_OBJECT_TEXTURE, COMBINED, SpvDim1D},
    {"SampledTexture1DArray", HLSL_OBJECT_TEXTURE, COMBINED | ARRAYED, SpvDim1D},
    {"SampledTexture2D", HLSL_OBJECT_TEXTURE, COMBINED, SpvDim2D},
    {"SampledTexture2DArray", HLSL_OBJECT_TEXTURE, COMBINED | ARRAYED, SpvDim2D},
    {"SampledTexture2DMS", HLSL_OBJECT_TEXTURE, COMBINED | MULTISAMPLED, SpvDim2D},
    {"SampledTexture2DMSArray", HLSL_OBJECT_TEXTURE, COMBINED | MULTISAMPLED | ARRAYED, SpvDim2D},
    {"SampledTexture3D", HLSL_OBJECT_TEXTURE, COMBINED, SpvDim3D},
    {"SampledTextureCUBE", HLSL_OBJECT_TEXTURE, COMBINED, SpvDimCube},
    {"SampledTextureCUBEArray", HLSL_OBJECT_TEXTURE, COMBINED | ARRAYED, SpvDimCube},
    {"SpirvOpaqueType", HLSL_OBJECT_OPAQUE_TYPE, 0, 0},
    {"SpirvType", HLSL_OBJECT_SPIRV_TYPE, 0, 0},
    {"ext_result_id", HLSL_OBJECT_RESULT_ID, 0, 0},
    {"ext_type", HLSL_OBJECT_NUMBERED_TYPE, 0, 0},
    {"integral_constant", HLSL_OBJECT_INTEGRAL_CONSTANT, 0, 0},
};

static int compare_class(const void *name, const void *row)
{
    return strcmp(name, ((const hlsl_object *)row)->name);
}

const hlsl_object *spvb_hlsl_find_object(const char *scope, const hlsl_name *name)
{
    const char *text = strcmp(name->text, "sampler") == 0 ? "SamplerState" : name->text;

    if (!*scope && (*text < 'A' || *text > 'Z')) {
        return NULL;
    }
    return bsearch(text, *scope ? vulkan_classes : global_classes,
                   *scope ? SPVB_COUNT_OF(vulkan_classes) : SPVB_COUNT_OF(global_classes),
                   sizeof(hlsl_object), compare_class);
}

void spvb_hlsl_offer_objects(spvb_suggestion *suggestion)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(global_classes); i++) {
        spvb_offer(suggestion, global_classes[i].name);
    }
}

static bool is_patch(const hlsl_object *object)
{
    return object->kind == HLSL_OBJECT_INPUT_PATCH || object->kind == HLSL_OBJECT_OUTPUT_PATCH;
}

/* How many template parameters a class has. The first is the element type, and the second a number
 * of control points or of samples. */
static uint32_t parameter_count(const hlsl_object *object)
{
    switch (object->kind) {
    case HLSL_OBJECT_SAMPLER:
    case HLSL_OBJECT_BYTE_BUFFER:
    case HLSL_OBJECT_ACCELERATION_STRUCTURE:
        return 0;
    case HLSL_OBJECT_TEXTURE:
        return (object->flags & MULTISAMPLED) && object->dimension == SpvDim2D ? 2 : 1;
    default:
        return is_patch(object) ? 2 : 1;
    }
}

/* NULL if the class can hold this element. Otherwise what it can hold, for the message. */
static const char *element_fault(const hlsl_object *object, const hlsl_type *element)
{
    switch (object->kind) {
    case HLSL_OBJECT_TEXTURE:
        if (element->kind != HLSL_TYPE_SCALAR && element->kind != HLSL_TYPE_VECTOR) {
            return "a scalar or a vector";
        }
        return spvb_hlsl_scalar_facts(element->scalar)->bits * element->leaf_count > TEXEL_BITS
                   ? "at most 16 bytes"
                   : NULL;
    case HLSL_OBJECT_CONSTANT_BUFFER:
    case HLSL_OBJECT_TEXTURE_BUFFER:
        return element->kind == HLSL_TYPE_STRUCT ? NULL : "a struct";
    default:
        element = spvb_hlsl_innermost(element);
        return element->kind == HLSL_TYPE_VOID || element->kind == HLSL_TYPE_STRING ||
                       spvb_hlsl_is_resource(element)
                   ? "data"
                   : NULL;
    }
}

static bool check_element(hlsl_checker *checker, const hlsl_object *object,
                          const hlsl_argument *argument, hlsl_span span)
{
    const hlsl_type *element = argument->of.type;

    if (element->kind == HLSL_TYPE_ERROR) {
        return false;
    }
    if (argument->is_value) {
        spvb_hlsl_error(checker->unit, span, "the first argument of '%s' must be a type",
                        object->name);
        return false;
    }
    const char *fault = element_fault(object, element);
    if (fault) {
        spvb_hlsl_error(checker->unit, span, "'%s' holds %s, not '%s'", object->name, fault,
                        spvb_hlsl_type_name(checker->unit, element));
        return false;
    }
    return spvb_hlsl_require_complete(checker, element, span);
}

static bool check_count(hlsl_checker *checker, const hlsl_object *object,
                        const hlsl_argument *argument, hlsl_span span)
{
    if (argument->of.type->kind == HLSL_TYPE_ERROR) {
        return false;
    }
    if (!argument->is_value) {
        spvb_hlsl_error(checker->unit, span, "the second argument of '%s' must be a number",
                        object->name);
        return false;
    }
    if (is_patch(object) && (argument->value < 1 || argument->value > HLSL_MAX_CONTROL_POINTS)) {
        spvb_hlsl_error(checker->unit, span, "a patch has 1 to %u control points",
                        HLSL_MAX_CONTROL_POINTS);
        return false;
    }
    return true;
}

/* The first argument is the flags that each of its rays has. The second allows opacity micromaps,
 * which in Vulkan every query does. */
static const hlsl_type *instantiate_query(hlsl_checker *checker, const hlsl_object *object,
                                          hlsl_arguments arguments, hlsl_span span)
{
    if (arguments.count < 1 || arguments.count > 2 || !arguments.items[0].is_value ||
        !arguments.items[arguments.count - 1].is_value) {
        spvb_hlsl_error(checker->unit, span,
                        "'RayQuery' takes ray flags, as in RayQuery<RAY_FLAG_NONE>");
        return spvb_hlsl_error_type(checker->types);
    }
    arguments.count -= arguments.count == 2 && arguments.items[1].value == 0;
    return spvb_hlsl_object_type(checker->types, object, NULL, arguments);
}

const hlsl_type *spvb_hlsl_instantiate_object(hlsl_checker *checker, const hlsl_object *object,
                                              hlsl_arguments arguments, hlsl_span span)
{
    hlsl_types *types = checker->types;
    uint32_t most = parameter_count(object);
    uint32_t least = object->kind == HLSL_OBJECT_TEXTURE ? 0 : most;

    if (object->kind == HLSL_OBJECT_RAY_QUERY) {
        return instantiate_query(checker, object, arguments, span);
    }

    if (object->kind >= HLSL_OBJECT_BUFFER_POINTER) {
        return spvb_hlsl_instantiate_vulkan_type(checker, object, arguments, span);
    }
    if (arguments.count < least || arguments.count > most) {
        spvb_hlsl_error(checker->unit, span, "'%s' takes %s%u template argument%s, not %u",
                        object->name, least < most ? "at most " : "", most, most == 1 ? "" : "s",
                        arguments.count);
        return spvb_hlsl_error_type(types);
    }
    if (most == 0) {
        return spvb_hlsl_object_type(types, object, NULL, arguments);
    }
    if ((arguments.count > 0 && !check_element(checker, object, &arguments.items[0], span)) ||
        (arguments.count > 1 && !check_count(checker, object, &arguments.items[1], span))) {
        return spvb_hlsl_error_type(types);
    }

    /* Spellings that mean the same give one type: `unorm` changes nothing, nor a count of 0. */
    hlsl_argument plain[2] = {{.of.type = spvb_hlsl_vector_type(types, HLSL_FLOAT, 4)},
                              {.is_value = true}};

    plain[1].of.type = spvb_hlsl_scalar_type(types, HLSL_INT);
    if (arguments.count > 0) {
        plain[0].of = arguments.items[0].of;
        plain[0].of.qualifiers &= HLSL_MAJORNESS;
    }
    plain[1].value = arguments.count > 1 ? arguments.items[1].value : 0;
    return spvb_hlsl_object_type(types, object, plain[0].of.type,
                                 (hlsl_arguments){plain, plain[1].value ? 2 : 1, 2});
}
