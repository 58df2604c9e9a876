/* Built-in variables, as the chapter of that name in the Vulkan specification describes them. */
#include "builder/core/annotations.h"
#include "builder/stages/stages.h"

/* Sets of stages. */
enum {
    VERTEX = 1 << SpvExecutionModelVertex,
    CONTROL = 1 << SpvExecutionModelTessellationControl,
    EVALUATION = 1 << SpvExecutionModelTessellationEvaluation,
    GEOMETRY = 1 << SpvExecutionModelGeometry,
    FRAGMENT = 1 << SpvExecutionModelFragment,
    COMPUTE = 1 << SpvExecutionModelGLCompute,
    TASK = 1 << 6,
    MESH = 1 << 7,
    LAUNCH = 1 << 8, /* Ray generation and callable. */
    MISS = 1 << 9,
    INTERSECTION = 1 << 10,
    AFTER_HIT = 1 << 11, /* Any hit and closest hit. */

    HIT = INTERSECTION | AFTER_HIT,
    TESSELLATION = CONTROL | EVALUATION,
    BEFORE_RASTER = VERTEX | EVALUATION | GEOMETRY,
    GRAPHICS = VERTEX | TESSELLATION | GEOMETRY | FRAGMENT | MESH,
    WORKGROUPS = COMPUTE | TASK | MESH,
    RAYS = LAUNCH | MISS | HIT,
    ALL = GRAPHICS | WORKGROUPS | RAYS,
};

enum {
    PATCH = 1 << 0,
    PER_PRIMITIVE = 1 << 1, /* As a mesh shader's output. */
    CHANGES_IN_RAYS = 1 << 2,
};

typedef struct builtin_facts {
    SpvBuiltIn builtin;
    uint16_t input_of;
    uint16_t output_of; /* In a stage that has it both ways, spvb_builtin gives the input. */
    uint8_t kind;       /* SPVB_NOT_SCALAR if the shader chooses the type. */
    uint8_t lanes;
    uint8_t columns;
    uint8_t length;
    uint8_t flags;
} builtin_facts;

#define BOOL .kind = SPVB_BOOL
#define UINT .kind = SPVB_UNSIGNED
#define FLOAT .kind = SPVB_FLOAT

static const builtin_facts facts[] = {
    {SpvBuiltInPosition, 0, BEFORE_RASTER, FLOAT, .lanes = 4},
    {SpvBuiltInPointSize, 0, BEFORE_RASTER, FLOAT},
    {SpvBuiltInVertexIndex, VERTEX, 0, UINT},
    {SpvBuiltInInstanceIndex, VERTEX, 0, UINT},
    {SpvBuiltInBaseVertex, VERTEX, 0, UINT},
    {SpvBuiltInBaseInstance, VERTEX, 0, UINT},
    {SpvBuiltInDrawIndex, VERTEX | TASK | MESH, 0, UINT},
    {SpvBuiltInViewIndex, GRAPHICS, 0, UINT},
    {SpvBuiltInDeviceIndex, ALL, 0, UINT},
    {SpvBuiltInPrimitiveId, TESSELLATION | GEOMETRY | FRAGMENT | HIT, 0, UINT,
     .flags = PER_PRIMITIVE},
    {SpvBuiltInInvocationId, CONTROL | GEOMETRY, 0, UINT},
    {SpvBuiltInLayer, FRAGMENT, BEFORE_RASTER, UINT, .flags = PER_PRIMITIVE},
    {SpvBuiltInViewportIndex, FRAGMENT, BEFORE_RASTER, UINT, .flags = PER_PRIMITIVE},
    {SpvBuiltInPrimitiveShadingRateKHR, 0, VERTEX | GEOMETRY, UINT, .flags = PER_PRIMITIVE},
    {SpvBuiltInCullPrimitiveEXT, 0, 0, BOOL, .flags = PER_PRIMITIVE},

    {SpvBuiltInTessLevelOuter, EVALUATION, CONTROL, FLOAT, .length = 4, .flags = PATCH},
    {SpvBuiltInTessLevelInner, EVALUATION, CONTROL, FLOAT, .length = 2, .flags = PATCH},
    {SpvBuiltInTessCoord, EVALUATION, 0, FLOAT, .lanes = 3},
    {SpvBuiltInPatchVertices, TESSELLATION, 0, UINT},

    {SpvBuiltInFragCoord, FRAGMENT, 0, FLOAT, .lanes = 4},
    {SpvBuiltInPointCoord, FRAGMENT, 0, FLOAT, .lanes = 2},
    {SpvBuiltInFrontFacing, FRAGMENT, 0, BOOL},
    {SpvBuiltInSampleId, FRAGMENT, 0, UINT},
    {SpvBuiltInSamplePosition, FRAGMENT, 0, FLOAT, .lanes = 2},
    {SpvBuiltInSampleMask, FRAGMENT, 0, UINT, .length = 1},
    {SpvBuiltInHelperInvocation, FRAGMENT, 0, BOOL},
    {SpvBuiltInFullyCoveredEXT, FRAGMENT, 0, BOOL},
    {SpvBuiltInShadingRateKHR, FRAGMENT, 0, UINT},
    {SpvBuiltInFragSizeEXT, FRAGMENT, 0, UINT, .lanes = 2},
    {SpvBuiltInFragInvocationCountEXT, FRAGMENT, 0, UINT},
    {SpvBuiltInBaryCoordKHR, FRAGMENT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInBaryCoordNoPerspKHR, FRAGMENT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInFragDepth, 0, FRAGMENT, FLOAT},
    {SpvBuiltInFragStencilRefEXT, 0, FRAGMENT, UINT},

    {SpvBuiltInNumWorkgroups, WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInWorkgroupId, WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInLocalInvocationId, WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInGlobalInvocationId, WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInLocalInvocationIndex, WORKGROUPS, 0, UINT},
    {SpvBuiltInNumSubgroups, WORKGROUPS, 0, UINT},
    {SpvBuiltInSubgroupId, WORKGROUPS, 0, UINT},
    {SpvBuiltInSubgroupSize, ALL, 0, UINT, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLocalInvocationId, ALL, 0, UINT, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupEqMask, ALL, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupGeMask, ALL, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupGtMask, ALL, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLeMask, ALL, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLtMask, ALL, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},

    {SpvBuiltInLaunchIdKHR, RAYS, 0, UINT, .lanes = 3},
    {SpvBuiltInLaunchSizeKHR, RAYS, 0, UINT, .lanes = 3},
    {SpvBuiltInWorldRayOriginKHR, MISS | HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInWorldRayDirectionKHR, MISS | HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInRayTminKHR, MISS | HIT, 0, FLOAT},
    {SpvBuiltInRayTmaxKHR, MISS | HIT, 0, FLOAT},
    {SpvBuiltInIncomingRayFlagsKHR, MISS | HIT, 0, UINT},
    {SpvBuiltInCullMaskKHR, MISS | HIT, 0, UINT},
    {SpvBuiltInObjectRayOriginKHR, HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInObjectRayDirectionKHR, HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInObjectToWorldKHR, HIT, 0, FLOAT, .lanes = 3, .columns = 4},
    {SpvBuiltInWorldToObjectKHR, HIT, 0, FLOAT, .lanes = 3, .columns = 4},
    {SpvBuiltInInstanceId, HIT, 0, UINT},
    {SpvBuiltInInstanceCustomIndexKHR, HIT, 0, UINT},
    {SpvBuiltInRayGeometryIndexKHR, HIT, 0, UINT},
    {SpvBuiltInHitKindKHR, AFTER_HIT, 0, UINT},
};

static unsigned stage_of(SpvExecutionModel model)
{
    switch (model) {
    case SpvExecutionModelTaskEXT:
    case SpvExecutionModelTaskNV:
        return TASK;
    case SpvExecutionModelMeshEXT:
    case SpvExecutionModelMeshNV:
        return MESH;
    case SpvExecutionModelRayGenerationKHR:
    case SpvExecutionModelCallableKHR:
        return LAUNCH;
    case SpvExecutionModelMissKHR:
        return MISS;
    case SpvExecutionModelIntersectionKHR:
        return INTERSECTION;
    case SpvExecutionModelAnyHitKHR:
    case SpvExecutionModelClosestHitKHR:
        return AFTER_HIT;
    default:
        return model <= SpvExecutionModelGLCompute ? 1U << model : 0;
    }
}

static builtin_facts facts_of(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(facts); i++) {
        if (facts[i].builtin == builtin) {
            return facts[i];
        }
    }
    return (builtin_facts){.builtin = builtin};
}

static spvb_id usual_type(spvb_module *module, builtin_facts known)
{
    spvb_shape shape = {.lanes = known.lanes, .columns = known.columns};

    if (known.kind == SPVB_BOOL) {
        shape.scalar = spvb_bool_type(module);
    } else if (known.kind == SPVB_FLOAT) {
        shape.scalar = spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(32));
    } else {
        shape.scalar = spvb_word_type(module);
    }
    spvb_id type = spvb_shape_type(module, shape);
    return known.length ? spvb_array_type(module, type, spvb_word_constant(module, known.length))
                        : type;
}

/* Whether the built-in needs Volatile, because its value can change while the shader runs. */
static bool is_volatile(const spvb_module *module, SpvExecutionModel model, builtin_facts known)
{
    return ((known.flags & CHANGES_IN_RAYS) && (stage_of(model) & RAYS)) ||
           (known.builtin == SpvBuiltInRayTmaxKHR && model == SpvExecutionModelIntersectionKHR) ||
           (known.builtin == SpvBuiltInHelperInvocation && module->version >= SPVB_SPIRV(1, 6));
}

/* The capability that using the built-in takes, or SpvCapabilityMax. Postprocess does not add
 * these, since a module may declare such a built-in and never use it. */
static SpvCapability capability_of_use(SpvBuiltIn builtin, unsigned stage)
{
    if (builtin == SpvBuiltInClipDistance) {
        return SpvCapabilityClipDistance;
    }
    if (builtin == SpvBuiltInCullDistance) {
        return SpvCapabilityCullDistance;
    }
    if (builtin == SpvBuiltInPointSize && (stage & (GEOMETRY | TESSELLATION))) {
        return stage == GEOMETRY ? SpvCapabilityGeometryPointSize
                                 : SpvCapabilityTessellationPointSize;
    }
    return SpvCapabilityMax;
}

static spvb_place add_builtin(spvb_module *module, spvb_entry entry, builtin_facts known,
                              SpvStorageClass storage, spvb_id type)
{
    spvb_place place = spvb_add_stage_variable(module, entry, storage, type);
    spvb_id variable = spvb_variable_of(module, place);
    SpvCapability capability = capability_of_use(known.builtin, stage_of(entry.model));

    spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationBuiltIn, known.builtin);
    if (known.flags & PATCH) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationPatch, 0);
    }
    if ((known.flags & PER_PRIMITIVE) && stage_of(entry.model) == MESH) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationPerPrimitiveEXT, 0);
    }
    if (is_volatile(module, entry.model, known)) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationVolatile, 0);
    }
    if (capability != SpvCapabilityMax) {
        spvb_declare(module, SpvOpCapability, SPVB_NO_ID, SPVB_WORDS(capability));
    }
    return place;
}

static spvb_place find_builtin(spvb_module *module, spvb_entry entry, builtin_facts known,
                               SpvStorageClass storage, spvb_id type)
{
    uint64_t key = spvb_key_pair((uint32_t)entry.model << 16 | known.builtin,
                                 spvb_pointer_type(module, storage, type));
    spvb_place place = {spvb_map_get(&module->stages->builtins, key)};

    if (!place.handle && !spvb_failed(module)) {
        place = add_builtin(module, entry, known, storage, type);
        spvb_map_set(&module->arena, &module->stages->builtins, key, place.handle);
    }
    if (known.builtin == SpvBuiltInFragDepth || known.builtin == SpvBuiltInFragStencilRefEXT) {
        spvb_declare(module, SpvOpExecutionMode, SPVB_NO_ID,
                     SPVB_WORDS(entry.function, known.builtin == SpvBuiltInFragDepth
                                                    ? SpvExecutionModeDepthReplacing
                                                    : SpvExecutionModeStencilRefReplacingEXT));
    }
    return spvb_failed(module) ? SPVB_NO_PLACE : place;
}

static const char *name_of(spvb_kind kind, uint32_t value)
{
    const spvb_grammar_entry *entry = spvb_grammar_find(kind, value);

    return entry ? spvb_grammar_name(entry) : "newer";
}

spvb_place spvb_builtin(spvb_module *module, SpvBuiltIn builtin)
{
    spvb_entry entry = spvb_enter_stage(module, __func__);
    builtin_facts known = facts_of(builtin);
    unsigned stage = stage_of(entry.model);

    if (!entry.function || !spvb_check_enumerant(module, "builtin", SPVB_KIND_BUILT_IN, builtin)) {
        return SPVB_NO_PLACE;
    }
    if (!((known.input_of | known.output_of) & stage)) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "`builtin`, %s, has no usual type in a %s shader; see spvb_builtin_as",
                  name_of(SPVB_KIND_BUILT_IN, builtin),
                  name_of(SPVB_KIND_EXECUTION_MODEL, entry.model));
        return SPVB_NO_PLACE;
    }
    return find_builtin(module, entry, known,
                        known.input_of & stage ? SpvStorageClassInput : SpvStorageClassOutput,
                        usual_type(module, known));
}

spvb_place spvb_builtin_as(spvb_module *module, SpvBuiltIn builtin, SpvStorageClass storage,
                           spvb_id type)
{
    spvb_entry entry = spvb_enter_stage(module, __func__);

    if (!entry.function || !spvb_check_enumerant(module, "builtin", SPVB_KIND_BUILT_IN, builtin) ||
        !spvb_check_value_type(module, "type", type)) {
        return SPVB_NO_PLACE;
    }
    if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`storage` must be Input or Output");
        return SPVB_NO_PLACE;
    }
    return find_builtin(module, entry, facts_of(builtin), storage, spvb_plain_type(module, type));
}
