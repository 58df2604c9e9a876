/* Built-in variables, as the chapter of that name in the Vulkan specification describes them. */
#include "builder/core/annotations.h"
#include "builder/stages/stage_sets.h"
#include "builder/stages/stages.h"
#include "builder/values/values.h"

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
    {SpvBuiltInPosition, 0, SPVB_BEFORE_RASTER, FLOAT, .lanes = 4},
    {SpvBuiltInPointSize, 0, SPVB_BEFORE_RASTER, FLOAT},
    {SpvBuiltInVertexIndex, SPVB_VERTEX, 0, UINT},
    {SpvBuiltInInstanceIndex, SPVB_VERTEX, 0, UINT},
    {SpvBuiltInBaseVertex, SPVB_VERTEX, 0, UINT},
    {SpvBuiltInBaseInstance, SPVB_VERTEX, 0, UINT},
    {SpvBuiltInDrawIndex, SPVB_VERTEX | SPVB_TASK | SPVB_MESH, 0, UINT},
    {SpvBuiltInViewIndex, SPVB_GRAPHICS, 0, UINT},
    {SpvBuiltInDeviceIndex, SPVB_ALL_STAGES, 0, UINT},
    {SpvBuiltInPrimitiveId, SPVB_TESSELLATION | SPVB_GEOMETRY | SPVB_FRAGMENT | SPVB_HIT, 0, UINT,
     .flags = PER_PRIMITIVE},
    {SpvBuiltInInvocationId, SPVB_CONTROL | SPVB_GEOMETRY, 0, UINT},
    {SpvBuiltInLayer, SPVB_FRAGMENT, SPVB_BEFORE_RASTER, UINT, .flags = PER_PRIMITIVE},
    {SpvBuiltInViewportIndex, SPVB_FRAGMENT, SPVB_BEFORE_RASTER, UINT, .flags = PER_PRIMITIVE},
    {SpvBuiltInPrimitiveShadingRateKHR, 0, SPVB_VERTEX | SPVB_GEOMETRY, UINT,
     .flags = PER_PRIMITIVE},
    {SpvBuiltInCullPrimitiveEXT, 0, 0, BOOL, .flags = PER_PRIMITIVE},

    {SpvBuiltInTessLevelOuter, SPVB_EVALUATION, SPVB_CONTROL, FLOAT, .length = 4, .flags = PATCH},
    {SpvBuiltInTessLevelInner, SPVB_EVALUATION, SPVB_CONTROL, FLOAT, .length = 2, .flags = PATCH},
    {SpvBuiltInTessCoord, SPVB_EVALUATION, 0, FLOAT, .lanes = 3},
    {SpvBuiltInPatchVertices, SPVB_TESSELLATION, 0, UINT},

    {SpvBuiltInFragCoord, SPVB_FRAGMENT, 0, FLOAT, .lanes = 4},
    {SpvBuiltInPointCoord, SPVB_FRAGMENT, 0, FLOAT, .lanes = 2},
    {SpvBuiltInFrontFacing, SPVB_FRAGMENT, 0, BOOL},
    {SpvBuiltInSampleId, SPVB_FRAGMENT, 0, UINT},
    {SpvBuiltInSamplePosition, SPVB_FRAGMENT, 0, FLOAT, .lanes = 2},
    {SpvBuiltInSampleMask, SPVB_FRAGMENT, 0, UINT, .length = 1},
    {SpvBuiltInHelperInvocation, SPVB_FRAGMENT, 0, BOOL},
    {SpvBuiltInFullyCoveredEXT, SPVB_FRAGMENT, 0, BOOL},
    {SpvBuiltInShadingRateKHR, SPVB_FRAGMENT, 0, UINT},
    {SpvBuiltInFragSizeEXT, SPVB_FRAGMENT, 0, UINT, .lanes = 2},
    {SpvBuiltInFragInvocationCountEXT, SPVB_FRAGMENT, 0, UINT},
    {SpvBuiltInBaryCoordKHR, SPVB_FRAGMENT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInBaryCoordNoPerspKHR, SPVB_FRAGMENT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInFragDepth, 0, SPVB_FRAGMENT, FLOAT},
    {SpvBuiltInFragStencilRefEXT, 0, SPVB_FRAGMENT, UINT},

    {SpvBuiltInNumWorkgroups, SPVB_WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInWorkgroupId, SPVB_WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInLocalInvocationId, SPVB_WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInGlobalInvocationId, SPVB_WORKGROUPS, 0, UINT, .lanes = 3},
    {SpvBuiltInLocalInvocationIndex, SPVB_WORKGROUPS, 0, UINT},
    {SpvBuiltInNumSubgroups, SPVB_WORKGROUPS, 0, UINT},
    {SpvBuiltInSubgroupId, SPVB_WORKGROUPS, 0, UINT},
    {SpvBuiltInSubgroupSize, SPVB_ALL_STAGES, 0, UINT, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLocalInvocationId, SPVB_ALL_STAGES, 0, UINT, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupEqMask, SPVB_ALL_STAGES, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupGeMask, SPVB_ALL_STAGES, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupGtMask, SPVB_ALL_STAGES, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLeMask, SPVB_ALL_STAGES, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},
    {SpvBuiltInSubgroupLtMask, SPVB_ALL_STAGES, 0, UINT, .lanes = 4, .flags = CHANGES_IN_RAYS},

    {SpvBuiltInLaunchIdKHR, SPVB_RAYS, 0, UINT, .lanes = 3},
    {SpvBuiltInLaunchSizeKHR, SPVB_RAYS, 0, UINT, .lanes = 3},
    {SpvBuiltInWorldRayOriginKHR, SPVB_MISS | SPVB_HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInWorldRayDirectionKHR, SPVB_MISS | SPVB_HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInRayTminKHR, SPVB_MISS | SPVB_HIT, 0, FLOAT},
    {SpvBuiltInRayTmaxKHR, SPVB_MISS | SPVB_HIT, 0, FLOAT},
    {SpvBuiltInIncomingRayFlagsKHR, SPVB_MISS | SPVB_HIT, 0, UINT},
    {SpvBuiltInCullMaskKHR, SPVB_MISS | SPVB_HIT, 0, UINT},
    {SpvBuiltInObjectRayOriginKHR, SPVB_HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInObjectRayDirectionKHR, SPVB_HIT, 0, FLOAT, .lanes = 3},
    {SpvBuiltInObjectToWorldKHR, SPVB_HIT, 0, FLOAT, .lanes = 3, .columns = 4},
    {SpvBuiltInWorldToObjectKHR, SPVB_HIT, 0, FLOAT, .lanes = 3, .columns = 4},
    {SpvBuiltInInstanceId, SPVB_HIT, 0, UINT},
    {SpvBuiltInInstanceCustomIndexKHR, SPVB_HIT, 0, UINT},
    {SpvBuiltInRayGeometryIndexKHR, SPVB_HIT, 0, UINT},
    {SpvBuiltInHitKindKHR, SPVB_AFTER_HIT, 0, UINT},
};

static builtin_facts facts_of(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(facts); i++) {
        if (facts[i].builtin == builtin) {
            return facts[i];
        }
    }
    return (builtin_facts){.builtin = builtin};
}

unsigned spvb_stages_of_built_in(SpvBuiltIn built_in)
{
    builtin_facts known = facts_of(built_in);

    return known.input_of | known.output_of;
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
    return ((known.flags & CHANGES_IN_RAYS) && (spvb_stage_bit(model) & SPVB_RAYS)) ||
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
    if (builtin == SpvBuiltInPointSize && (stage & (SPVB_GEOMETRY | SPVB_TESSELLATION))) {
        return stage == SPVB_GEOMETRY ? SpvCapabilityGeometryPointSize
                                      : SpvCapabilityTessellationPointSize;
    }
    return SpvCapabilityMax;
}

static spvb_place add_builtin(spvb_module *module, spvb_entry entry, builtin_facts known,
                              SpvStorageClass storage, spvb_id type)
{
    spvb_place place = spvb_add_stage_variable(module, entry, storage, type);
    spvb_id variable = spvb_variable_of(module, place);
    SpvCapability capability = capability_of_use(known.builtin, spvb_stage_bit(entry.model));

    spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationBuiltIn, known.builtin);
    if (known.flags & PATCH) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationPatch, 0);
    }
    if ((known.flags & PER_PRIMITIVE) && spvb_stage_bit(entry.model) == SPVB_MESH) {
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

/* The type of a kernel's built-in, as OpenCL's environment states it, or SPVB_NO_ID. */
static spvb_id type_in_kernel(spvb_module *module, SpvBuiltIn builtin)
{
    bool is_of_three =
        (builtin >= SpvBuiltInNumWorkgroups && builtin <= SpvBuiltInGlobalInvocationId) ||
        (builtin >= SpvBuiltInGlobalSize && builtin <= SpvBuiltInGlobalOffset);

    if (is_of_three || builtin == SpvBuiltInLocalInvocationIndex ||
        builtin == SpvBuiltInGlobalLinearId) {
        return spvb_shape_type(
            module, (spvb_shape){.scalar = spvb_size_type(module), .lanes = is_of_three ? 3 : 0});
    }
    return builtin == SpvBuiltInWorkDim || (builtin >= SpvBuiltInSubgroupSize &&
                                            builtin <= SpvBuiltInSubgroupLocalInvocationId)
               ? spvb_word_type(module)
               : SPVB_NO_ID;
}

spvb_place spvb_builtin(spvb_module *module, SpvBuiltIn builtin)
{
    spvb_entry entry = spvb_enter_stage(module, __func__);
    builtin_facts known = facts_of(builtin);
    unsigned stage = spvb_stage_bit(entry.model);

    if (!entry.function || !spvb_check_enumerant(module, "builtin", SPVB_KIND_BUILT_IN, builtin)) {
        return SPVB_NO_PLACE;
    }
    if (builtin == SpvBuiltInWorkgroupSize && (stage & SPVB_WORKGROUPS)) {
        return spvb_read_local_size(module, entry.function);
    }
    spvb_id in_kernel =
        entry.model == SpvExecutionModelKernel ? type_in_kernel(module, builtin) : SPVB_NO_ID;
    if (in_kernel) {
        return find_builtin(module, entry, known, SpvStorageClassInput, in_kernel);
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
