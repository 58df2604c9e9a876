/* Decides what a semantic means at each signature point: a built-in, a variable with a location, or
 * an error. */
#include "frontend-hlsl/emit/stages/stages.h"

#include "support/ascii.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTROL_POINTS = HULL_POINT_IN | HULL_POINT_OUT | DOMAIN_POINT_IN | GEOMETRY_VERTEX_IN,
    LAST_OUTPUTS = VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT,
    VERTICES = CONTROL_POINTS | LAST_OUTPUTS | MESH_VERTEX_OUT,
    PATCHES = PATCH_OUT | DOMAIN_IN,
    WORKGROUPS = COMPUTE_IN | AMPLIFICATION_IN | MESH_IN,
    PRIMITIVES = LAST_OUTPUTS | MESH_PRIMITIVE_OUT | PIXEL_IN,
    BETWEEN_VERTEX_AND_PIXEL = VERTEX_IN | HULL_IN | PATCH_IN | DOMAIN_IN | GEOMETRY_IN | PIXEL_IN,
    /* Where a semantic of the user's own can stand. */
    LOCATED = VERTEX_IN | VERTICES | PATCHES | PIXEL_IN | MESH_PRIMITIVE_OUT,
};

/* A name has a row for each built-in that it can be. It is that built-in at the points in
 * `builtin_at`, and an ordinary variable at those in `located_at`. */
typedef struct semantic_row {
    const char *name;
    uint32_t builtin_at;
    stage_builtin builtin;
    uint32_t located_at;
    SpvExecutionMode mode;
} semantic_row;

#define BOOL(name)                                                                                 \
    {                                                                                              \
        SpvBuiltIn##name, HLSL_BOOL, AS_SCALAR, 1                                                  \
    }
#define UINT(name)                                                                                 \
    {                                                                                              \
        SpvBuiltIn##name, HLSL_UINT, AS_SCALAR, 1                                                  \
    }
#define UINTS(name, form, length)                                                                  \
    {                                                                                              \
        SpvBuiltIn##name, HLSL_UINT, form, length                                                  \
    }
#define FLOAT(name)                                                                                \
    {                                                                                              \
        SpvBuiltIn##name, HLSL_FLOAT, AS_SCALAR, 1                                                 \
    }
#define FLOATS(name, form, length)                                                                 \
    {                                                                                              \
        SpvBuiltIn##name, HLSL_FLOAT, form, length                                                 \
    }

/* Without their "SV_". A length of 0 is the sum of all that share the built-in. */
static const semantic_row system_values[] = {
    {"Barycentrics", PIXEL_IN, FLOATS(BaryCoordKHR, AS_VECTOR, 3), 0, 0},
    {"ClipDistance", VERTICES | PIXEL_IN, FLOATS(ClipDistance, AS_ARRAY, 0), VERTEX_IN | PATCHES,
     0},
    {"Coverage", PIXEL_IN | PIXEL_OUT, UINTS(SampleMask, AS_ARRAY, 1), 0, 0},
    {"CullDistance", VERTICES | PIXEL_IN, FLOATS(CullDistance, AS_ARRAY, 0), VERTEX_IN | PATCHES,
     0},
    {"CullPrimitive", MESH_PRIMITIVE_OUT, BOOL(CullPrimitiveEXT), 0, 0},
    {"Depth", PIXEL_OUT, FLOAT(FragDepth), 0, 0},
    {"DepthGreaterEqual", PIXEL_OUT, FLOAT(FragDepth), 0, SpvExecutionModeDepthGreater},
    {"DepthLessEqual", PIXEL_OUT, FLOAT(FragDepth), 0, SpvExecutionModeDepthLess},
    {"DispatchThreadID", WORKGROUPS, UINTS(GlobalInvocationId, AS_VECTOR, 3), 0, 0},
    {"DomainLocation", DOMAIN_IN, FLOATS(TessCoord, AS_VECTOR, 3), 0, 0},
    {"GroupID", WORKGROUPS, UINTS(WorkgroupId, AS_VECTOR, 3), 0, 0},
    {"GroupIndex", WORKGROUPS, UINT(LocalInvocationIndex), 0, 0},
    {"GroupThreadID", WORKGROUPS, UINTS(LocalInvocationId, AS_VECTOR, 3), 0, 0},
    {"GSInstanceID", GEOMETRY_IN, UINT(InvocationId), 0, 0},
    {"InnerCoverage", PIXEL_IN, BOOL(FullyCoveredEXT), 0, 0},
    {"InsideTessFactor", PATCHES, FLOATS(TessLevelInner, AS_ARRAY, 2), 0, 0},
    {"InstanceID", VERTEX_IN, UINT(InstanceIndex), CONTROL_POINTS | LAST_OUTPUTS | PIXEL_IN, 0},
    {"IsFrontFace", PIXEL_IN, BOOL(FrontFacing), GEOMETRY_OUT, 0},
    {"OutputControlPointID", HULL_IN, UINT(InvocationId), 0, 0},
    {"Position", VERTICES, FLOATS(Position, AS_VECTOR, 4), VERTEX_IN | PATCHES, 0},
    {"Position", PIXEL_IN, FLOATS(FragCoord, AS_VECTOR, 4), 0, 0},
    {"PrimitiveID", (BETWEEN_VERTEX_AND_PIXEL & ~VERTEX_IN) | GEOMETRY_OUT | MESH_PRIMITIVE_OUT,
     UINT(PrimitiveId), 0, 0},
    {"RenderTargetArrayIndex", PRIMITIVES, UINT(Layer), VERTEX_IN | CONTROL_POINTS | PATCHES, 0},
    {"SampleIndex", PIXEL_IN, UINT(SampleId), 0, 0},
    {"ShadingRate", VERTEX_OUT | GEOMETRY_OUT | MESH_PRIMITIVE_OUT, UINT(PrimitiveShadingRateKHR),
     CONTROL_POINTS, 0},
    {"ShadingRate", PIXEL_IN, UINT(ShadingRateKHR), 0, 0},
    {"StartInstanceLocation", VERTEX_IN, UINT(BaseInstance), 0, 0},
    {"StartVertexLocation", VERTEX_IN, UINT(BaseVertex), 0, 0},
    {"StencilRef", PIXEL_OUT, UINT(FragStencilRefEXT), 0, 0},
    {"Target", NOWHERE, {0}, PIXEL_OUT, 0},
    {"TessFactor", PATCHES, FLOATS(TessLevelOuter, AS_ARRAY, 4), 0, 0},
    {"VertexID", VERTEX_IN, UINT(VertexIndex), 0, 0},
    {"ViewID", BETWEEN_VERTEX_AND_PIXEL | MESH_IN, UINT(ViewIndex), 0, 0},
    {"ViewportArrayIndex", PRIMITIVES, UINT(ViewportIndex), VERTEX_IN | CONTROL_POINTS | PATCHES,
     0},
    {NULL, 0, {0}, 0, 0},
};

/* What [[vk::builtin("...")]] can name. */
static const semantic_row vulkan_builtins[] = {
    {"BaseInstance", VERTEX_IN, UINT(BaseInstance), 0, 0},
    {"BaseVertex", VERTEX_IN, UINT(BaseVertex), 0, 0},
    {"DeviceIndex", BETWEEN_VERTEX_AND_PIXEL | WORKGROUPS, UINT(DeviceIndex), 0, 0},
    {"DrawIndex", VERTEX_IN | AMPLIFICATION_IN | MESH_IN, UINT(DrawIndex), 0, 0},
    {"HelperInvocation", PIXEL_IN, BOOL(HelperInvocation), 0, 0},
    {"PointSize", VERTICES, FLOAT(PointSize), PIXEL_IN, 0},
    {"ViewportMaskNV", MESH_PRIMITIVE_OUT, UINTS(ViewportMaskNV, AS_ARRAY, 1), 0, 0},
    {NULL, 0, {0}, 0, 0},
};

stage_semantic spvb_hlsl_semantic_of(const hlsl_variable *declaration)
{
    const hlsl_name *name = declaration->annotations.semantic;

    if (!name) {
        return (stage_semantic){.span = declaration->span};
    }
    uint32_t length = name->length;
    while (spvb_is_digit(name->text[length - 1])) {
        length--;
    }
    uint64_t index = strtoull(name->text + length, NULL, 10);
    return (stage_semantic){name->text, length, index < UINT32_MAX ? (uint32_t)index : UINT32_MAX,
                            declaration->annotations.semantic_span};
}

void spvb_hlsl_advance_semantic(hlsl_unit *unit, stage_semantic *semantic, uint32_t steps)
{
    semantic->index += steps;
    semantic->text = spvb_hlsl_format(unit, "%.*s%u", (int)semantic->name_length, semantic->text,
                                      semantic->index);
}

/* The row of that name for the point, or else any of that name, or else NULL. */
static const semantic_row *find_row(const semantic_row *row, const char *name, size_t length,
                                    stage_point point)
{
    const semantic_row *found = NULL;

    for (; row->name; row++) {
        if (spvb_equals_ignoring_case(row->name, name, length) &&
            (!found || (row->builtin_at & point))) {
            found = row;
        }
    }
    return found;
}

static void report_misplaced(hlsl_emitter *emitter, const stage_variable *variable, hlsl_span span,
                             const char *name)
{
    const char *role = variable->point & OUTPUTS ? "an output" : "an input";

    if (variable->point & (PATCH_IN | PATCH_OUT)) {
        spvb_hlsl_error(emitter->unit, span, "'%s' cannot be %s of a patch constant function", name,
                        role);
        return;
    }
    if (variable->vertices) {
        role = variable->point == MESH_PRIMITIVE_OUT ? "part of a primitive" : "part of a vertex";
    }
    spvb_hlsl_error(emitter->unit, span, "'%s' cannot be %s in this %s shader", name, role,
                    spvb_hlsl_stage_name(emitter->entry_point->stage));
    if (variable->point == PIXEL_OUT) {
        spvb_hlsl_note(emitter->unit, span, "a colour goes to SV_Target");
    }
}

static void report_unknown(hlsl_emitter *emitter, const semantic_row *row, hlsl_span span,
                           const char *prefix, const char *name)
{
    spvb_suggestion suggestion = {.misspelt = name};

    for (; row->name; row++) {
        spvb_offer(&suggestion, spvb_hlsl_format(emitter->unit, "%s%s", prefix, row->name));
    }
    spvb_hlsl_error(emitter->unit, span, "there is no %s '%s'%s",
                    *prefix ? "system value" : "built-in", name,
                    spvb_hlsl_did_you_mean(emitter->unit, &suggestion));
}

/* A system value converts to the type that it is declared with, and may be cut short. */
static bool fits_system_value(const stage_variable *variable, stage_builtin builtin)
{
    const hlsl_type *numbers = spvb_hlsl_innermost(variable->type);
    uint32_t count = variable->type->leaf_count;

    switch (builtin.name) {
    case SpvBuiltInClipDistance:
    case SpvBuiltInCullDistance:
        return spvb_hlsl_family(numbers) == HLSL_FLOATING && numbers->kind != HLSL_TYPE_MATRIX;
    case SpvBuiltInPosition:
        return spvb_hlsl_family(numbers) == HLSL_FLOATING && numbers->kind == HLSL_TYPE_VECTOR &&
               numbers->columns == builtin.length && count == builtin.length &&
               spvb_hlsl_scalar_facts(numbers->scalar)->bits == 32;
    case SpvBuiltInFullyCoveredEXT:
        return numbers->scalar == HLSL_UINT && count == 1;
    default:
        return count <= builtin.length;
    }
}

static bool fits_vulkan_builtin(const hlsl_type *type, stage_builtin builtin)
{
    const hlsl_type *numbers = spvb_hlsl_innermost(type);
    hlsl_scalar scalar = numbers->scalar == HLSL_INT ? HLSL_UINT : numbers->scalar;

    return scalar == builtin.scalar && type->leaf_count == builtin.length;
}

static void report_type(hlsl_emitter *emitter, const stage_variable *variable, const char *name,
                        stage_builtin builtin)
{
    hlsl_unit *unit = emitter->unit;
    hlsl_scalar scalar = builtin.name == SpvBuiltInFullyCoveredEXT ? HLSL_UINT : builtin.scalar;
    const char *shape = builtin.length ? "" : ", or a vector or an array of them";

    if (builtin.length > 1) {
        shape = spvb_hlsl_format(unit, builtin.form == AS_ARRAY ? "[%u]" : "%u", builtin.length);
    }
    spvb_hlsl_error(unit, variable->declaration->span, "'%s' is a %s%s, and cannot be '%s'", name,
                    spvb_hlsl_scalar_facts(scalar)->name, shape,
                    spvb_hlsl_type_name(unit, variable->type));
}

/* Reports a semantic that is used twice: variables of one point and stream must differ in `key`. */
static void claim(hlsl_emitter *emitter, stage_variable *variable, uint64_t key, const char *name)
{
    key = spvb_hash_add(spvb_hash_add(key, variable->point), variable->stream);
    const stage_variable *other = spvb_map_get_pointer(&emitter->stages->semantics, key);

    if (other) {
        spvb_hlsl_error(emitter->unit, variable->semantic.span, "the %s '%s' is used twice",
                        variable->point & OUTPUTS ? "output" : "input", name);
        spvb_hlsl_note(emitter->unit, other->semantic.span, "the first is here");
    }
    spvb_map_set_pointer(&emitter->unit->arena, &emitter->stages->semantics, key, variable);
}

static void make_builtin(hlsl_emitter *emitter, stage_variable *variable, const semantic_row *row,
                         const char *name)
{
    const hlsl_attribute *location =
        spvb_hlsl_find_attribute(variable->declaration->attributes, HLSL_ATTRIBUTE_LOCATION);

    variable->is_builtin = true;
    variable->builtin = row->builtin;
    variable->mode = row->mode;
    if (row->builtin.name == SpvBuiltInBaryCoordKHR &&
        (variable->qualifiers & HLSL_NOPERSPECTIVE)) {
        variable->builtin.name = SpvBuiltInBaryCoordNoPerspKHR;
    }
    if (location &&
        spvb_hlsl_find_attribute(variable->declaration->attributes, HLSL_ATTRIBUTE_BUILTIN)) {
        spvb_hlsl_error(emitter->unit, location->span, "the built-in '%s' cannot have a location",
                        name);
    }
    claim(emitter, variable,
          spvb_key_pair(variable->builtin.name, row->builtin.length ? 0 : variable->semantic.index),
          name);
}

static void classify_by_attribute(hlsl_emitter *emitter, stage_variable *variable,
                                  const hlsl_attribute *attribute)
{
    const char *name = spvb_hlsl_attribute_string(attribute, 0);
    const semantic_row *row = find_row(vulkan_builtins, name, strlen(name), variable->point);

    if (!row) {
        report_unknown(emitter, vulkan_builtins, attribute->span, "", name);
    } else if (!((row->builtin_at | row->located_at) & variable->point)) {
        report_misplaced(emitter, variable, attribute->span, name);
    } else if (!fits_vulkan_builtin(variable->type, row->builtin)) {
        report_type(emitter, variable, name, row->builtin);
    } else {
        make_builtin(emitter, variable, row, name);
    }
}

static void classify_system_value(hlsl_emitter *emitter, stage_variable *variable)
{
    stage_semantic semantic = variable->semantic;
    size_t prefix = strlen("SV_");
    const semantic_row *row = find_row(system_values, semantic.text + prefix,
                                       semantic.name_length - prefix, variable->point);

    if (!row) {
        report_unknown(emitter, system_values, semantic.span, "SV_", semantic.text);
    } else if (row->located_at & variable->point) {
        variable->is_target = variable->point == PIXEL_OUT;
        claim(emitter, variable,
              spvb_hash_add(spvb_hash_bytes(row->name, strlen(row->name)), semantic.index),
              semantic.text);
    } else if (!(row->builtin_at & variable->point)) {
        report_misplaced(emitter, variable, semantic.span, semantic.text);
    } else if (!fits_system_value(variable, row->builtin)) {
        report_type(emitter, variable, semantic.text, row->builtin);
    } else {
        make_builtin(emitter, variable, row, semantic.text);
    }
}

static void report_missing(hlsl_emitter *emitter, const stage_variable *variable)
{
    const hlsl_variable *declaration = variable->declaration;
    const char *example = variable->point == PIXEL_OUT ? "SV_Target" : "TEXCOORD0";

    if (variable->qualifiers & HLSL_UNIFORM) {
        spvb_hlsl_not_implemented(emitter->unit, declaration->span,
                                  "a uniform parameter such as this; use a global");
        return;
    }
    if (variable->point & WORKGROUPS) {
        example = "SV_DispatchThreadID";
    }
    spvb_hlsl_error(emitter->unit, declaration->span, "%s'%s' needs a semantic, such as ': %s'",
                    declaration->storage == HLSL_STORAGE_RESULT ? "the result of " : "",
                    declaration->name ? declaration->name->text : "", example);
}

void spvb_hlsl_classify_variable(hlsl_emitter *emitter, stage_variable *variable)
{
    const hlsl_attribute *builtin =
        spvb_hlsl_find_attribute(variable->declaration->attributes, HLSL_ATTRIBUTE_BUILTIN);
    const char *text = variable->semantic.text;

    if (builtin) {
        classify_by_attribute(emitter, variable, builtin);
    } else if (!text) {
        report_missing(emitter, variable);
    } else if (spvb_equals_ignoring_case("SV_", text, strlen("SV_"))) {
        classify_system_value(emitter, variable);
    } else if (variable->point & LOCATED) {
        claim(emitter, variable, spvb_hash_bytes(text, strlen(text)), text);
    } else {
        report_misplaced(emitter, variable, variable->semantic.span, text);
    }
}
