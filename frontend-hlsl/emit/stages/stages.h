/* Entry points. A SPIR-V entry point has no parameters, so each HLSL entry function is inlined into
 * a wrapper, which connects its parameters and result to stage variables: Input and Output
 * variables.
 *
 * 1. signature.c describes each parameter and result as a tree of stage_node, whose leaves are the
 *    stage variables. semantics.c decides which of those are built-ins.
 * 2. location_assignment.c gives the others their locations.
 * 3. wrapper.c inlines the function. variable_access.c emits the reads and writes, and
 *    stage_variables.c declares a variable at its first use, so an input that is never read is not
 *    in the module. */
#ifndef SPVB_HLSL_EMIT_STAGES_STAGES_H
#define SPVB_HLSL_EMIT_STAGES_STAGES_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

/* Where a value enters or leaves a stage: Direct3D's signature points, as bits. In the names, POINT
 * is a control point: HULL_POINT_IN is per control point, and HULL_IN is not. */
typedef enum stage_point {
    NOWHERE = 0,
    VERTEX_IN = 1 << 0,
    VERTEX_OUT = 1 << 1,
    HULL_IN = 1 << 2,
    HULL_POINT_IN = 1 << 3,
    HULL_POINT_OUT = 1 << 4,
    PATCH_IN = 1 << 5, /* Of the patch constant function. */
    PATCH_OUT = 1 << 6,
    DOMAIN_IN = 1 << 7,
    DOMAIN_POINT_IN = 1 << 8,
    DOMAIN_OUT = 1 << 9,
    GEOMETRY_IN = 1 << 10,
    GEOMETRY_VERTEX_IN = 1 << 11,
    GEOMETRY_OUT = 1 << 12,
    PIXEL_IN = 1 << 13,
    PIXEL_OUT = 1 << 14,
    COMPUTE_IN = 1 << 15,
    AMPLIFICATION_IN = 1 << 16,
    MESH_IN = 1 << 17,
    MESH_VERTEX_OUT = 1 << 18,
    MESH_PRIMITIVE_OUT = 1 << 19,
    /* An amplification shader's payload, as SPV_NV_mesh_shader has it. */
    TASK_OUT = 1 << 20,
    TASK_IN = 1 << 21,

    OUTPUTS = VERTEX_OUT | HULL_POINT_OUT | PATCH_OUT | DOMAIN_OUT | GEOMETRY_OUT | PIXEL_OUT |
              MESH_VERTEX_OUT | MESH_PRIMITIVE_OUT | TASK_OUT,
} stage_point;

enum {
    INTERPOLATED = HLSL_LINEAR | HLSL_CENTROID | HLSL_NOPERSPECTIVE | HLSL_SAMPLE,
    INTERPOLATION = INTERPOLATED | HLSL_NOINTERPOLATION,
};

typedef struct stage_semantic {
    const char *text; /* As written, with its index. NULL if there is none. */
    uint32_t name_length;
    uint32_t index;
    hlsl_span span;
} stage_semantic;

/* How a built-in holds its scalars. */
typedef enum builtin_form {
    AS_SCALAR,
    AS_VECTOR,
    AS_ARRAY,
} builtin_form;

typedef struct stage_builtin {
    SpvBuiltIn name;
    hlsl_scalar scalar;
    builtin_form form;
    uint32_t length;
} stage_builtin;

typedef struct stage_variable {
    const hlsl_variable *declaration;
    /* For one vertex or primitive: a numeric type, or an array of those or of structs. */
    const hlsl_type *type;
    stage_point point;
    /* Its own, those of the structs around it, and those that all its fields share. */
    uint32_t qualifiers;
    uint32_t vertices; /* If not 0, it is an array over so many vertices. */
    uint32_t stream;
    stage_semantic semantic;

    bool is_builtin;
    stage_builtin builtin;
    SpvExecutionMode mode;   /* What its semantic implies, or 0. */
    uint32_t first_scalar;   /* Its start in a built-in array that several variables share. */
    uint32_t payload_offset; /* In bytes, at TASK_IN and TASK_OUT. */

    bool is_target; /* SV_Target, whose index is its location. */
    uint32_t location;
    uint32_t component;

    /* A variable may get its locations as a whole, but be declared as several pieces: see
     * split_variables.c. */
    const struct stage_variable *whole;
    uint32_t location_in_whole;
    struct stage_variable *next_piece; /* Of a whole: its first piece. */

    spvb_place place; /* Once it is in the module. */
} stage_variable;

/* A parameter or a part of one. A leaf has a `variable`, and a struct or an array of structs has
 * `parts`. A variable that is split has both. */
typedef struct stage_node {
    const hlsl_type *type;
    stage_variable *variable;
    struct stage_node *parts; /* For a bit-field, the node of its whole storage unit. */
    uint32_t vertices;
    bool has_struct_array;

    /* Set only for a node below a leaf, such as one lane of a variable: it is part `index` of
     * `outer`. */
    const struct stage_node *outer;
    uint32_t index;
} stage_node;

typedef struct stage_parameter {
    const stage_node *input;
    const stage_node *output;
    spvb_place place; /* The variable of a payload, hit attributes or a stream. */
    bool is_direct;   /* The function works on the variables themselves, not on a copy. */
} stage_parameter;

/* The inputs and outputs of one function. To "describe" a value is to make its stage_node. */
typedef struct stage_signature {
    const hlsl_function *function;
    stage_parameter *parameters;
    const stage_node *result;
} stage_signature;

typedef SPVB_ARRAY(const stage_node *) stage_sources;
typedef SPVB_ARRAY(stage_variable *) stage_variables;

/* Of the entry point that is being emitted. */
typedef struct hlsl_stage_state {
    stage_variables variables;
    spvb_map semantics; /* To find one that is used twice. */
    stage_signature entry;
    stage_signature patch_constants;
    uint32_t stream_count;
    bool has_nv_mesh;
    uint32_t mesh_outputs[2]; /* How many vertices and primitives are declared. */
    stage_parameter task_payload;
    const hlsl_type *task_payload_type;
    const hlsl_variable *shared_payload; /* A groupshared variable that is the payload itself. */

    /* For parameter_tracing.c. A function's number -> the list of its calls. */
    spvb_map calls;
    spvb_map sources; /* A traced parameter's number -> its stage_sources. */
} hlsl_stage_state;

/* Whether vk::ext_decorate makes it a built-in, or gives it a location. */
static inline bool spvb_hlsl_is_decorated_by_hand(const stage_variable *variable)
{
    const hlsl_attribute *attributes = variable->declaration->attributes;

    return spvb_hlsl_find_decoration(attributes, SpvDecorationLocation) ||
           spvb_hlsl_find_decoration(attributes, SpvDecorationBuiltIn);
}

/* Merges a declaration's qualifiers with those `around` it. For interpolation, the innermost
 * declaration that has any decides. */
static inline uint32_t spvb_hlsl_inherit_qualifiers(uint32_t around,
                                                    const hlsl_variable *declaration)
{
    uint32_t overridden = declaration->qualifiers & INTERPOLATION ? INTERPOLATION : 0;

    return (around & ~overridden) | declaration->qualifiers;
}

/* Whether it is an array with an element for each vertex of the triangle. DXC declares every
 * `nointerpolation` input so, once GetAttributeAtVertex reads any. */
static inline bool spvb_hlsl_is_per_vertex(const hlsl_emitter *emitter,
                                           const stage_variable *variable)
{
    return emitter->reads_vertices && variable->point == PIXEL_IN && !variable->is_builtin &&
           (variable->qualifiers & HLSL_NOINTERPOLATION);
}

/* semantics.c */

stage_semantic spvb_hlsl_semantic_of(const hlsl_variable *declaration);

/* Adds to its index, as from TEXCOORD1 to TEXCOORD2. */
void spvb_hlsl_advance_semantic(hlsl_unit *unit, stage_semantic *semantic, uint32_t steps);

/* Decides from its semantic and attributes whether it is a built-in, and reports a misuse. */
void spvb_hlsl_classify_variable(hlsl_emitter *emitter, stage_variable *variable);

/* signature.c */

/* If `vertices` is not 0, the value is an array of so many of `type`. */
const stage_node *spvb_hlsl_describe_value(hlsl_emitter *emitter, const hlsl_variable *declaration,
                                           const hlsl_type *type, stage_point point,
                                           uint32_t vertices);

/* split_variables.c */

/* Splits a node's variable into pieces, if it cannot be declared as one. */
void spvb_hlsl_split_stage_variable(hlsl_emitter *emitter, stage_node *node);

/* location_assignment.c */

uint32_t spvb_hlsl_location_count(hlsl_emitter *emitter, const hlsl_type *type);
void spvb_hlsl_assign_locations(hlsl_emitter *emitter);

/* stage_variables.c */

spvb_place spvb_hlsl_stage_place(hlsl_emitter *emitter, stage_variable *variable);

/* The SPIR-V type of a stage variable that is no built-in. Bools become uints, and a matrix of
 * integers an array. */
spvb_id spvb_hlsl_stage_type(hlsl_emitter *emitter, const hlsl_type *type);

/* False for numbers that are always flat: all but floats of up to 32 bits. */
bool spvb_hlsl_can_interpolate(const hlsl_type *type);

/* Declares the variables that matter to the pipeline even if no code uses them. */
void spvb_hlsl_keep_interface(hlsl_emitter *emitter);

/* variable_access.c */

/* A reference to a node. If that has `vertices`, it is to the value for `vertex`, or with
 * SPVB_NO_ID to the array of all. */
hlsl_reference *spvb_hlsl_node_reference(hlsl_emitter *emitter, const stage_node *node,
                                         spvb_id vertex);

/* execution_modes.c */

void spvb_hlsl_set_mode(hlsl_emitter *emitter, SpvExecutionMode mode);
void spvb_hlsl_set_mode_to(hlsl_emitter *emitter, SpvExecutionMode mode, uint32_t value);

/* The entry function's attribute, or NULL after an error that shows `example`. */
const hlsl_attribute *spvb_hlsl_required_attribute(hlsl_emitter *emitter, hlsl_attribute_kind kind,
                                                   const char *example);

/* The execution modes that follow from attributes alone. */
void spvb_hlsl_emit_modes(hlsl_emitter *emitter);

/* 1 for points, 2 for lines, 3 for triangles, or 0 after an error. */
uint32_t spvb_hlsl_mesh_topology(hlsl_emitter *emitter);

/* wrapper.c */

/* NULL for an `out` parameter. */
const stage_node *spvb_hlsl_describe_input(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                           stage_point point);

/* Describes the result, and then the `out` parameters that are not direct: DXC's order. */
void spvb_hlsl_describe_outputs(hlsl_emitter *emitter, stage_signature *signature,
                                stage_point point, uint32_t vertices);

stage_signature spvb_hlsl_new_signature(hlsl_emitter *emitter, const hlsl_function *function);

/* Calls the function, and writes its outputs: for `vertex`, if they have `vertices`. */
void spvb_hlsl_call_signature(hlsl_emitter *emitter, const stage_signature *signature,
                              spvb_id vertex);

/* What some stages have besides plain inputs and outputs. */

void spvb_hlsl_describe_hull(hlsl_emitter *emitter);
void spvb_hlsl_call_hull(hlsl_emitter *emitter);
void spvb_hlsl_describe_domain(hlsl_emitter *emitter);
void spvb_hlsl_describe_geometry(hlsl_emitter *emitter);
void spvb_hlsl_describe_mesh(hlsl_emitter *emitter);
void spvb_hlsl_describe_ray_stage(hlsl_emitter *emitter);

/* interpolants.c, geometry.c and mesh.c */

/* These scan the code before it is emitted, for calls that decide how a variable is declared or
 * passed. */
void spvb_hlsl_find_interpolants(hlsl_emitter *emitter);
void spvb_hlsl_find_streams(hlsl_emitter *emitter);
void spvb_hlsl_find_task_payload(hlsl_emitter *emitter);

/* parameter_tracing.c */

/* Part `index` of a node, even of a leaf. */
const stage_node *spvb_hlsl_node_part(hlsl_emitter *emitter, const stage_node *node,
                                      uint32_t index);

/* Returns the calls of stage intrinsics and of streams' methods that the entry point can reach. It
 * also records the call graph for spvb_hlsl_trace_to_parameters. */
hlsl_expression_list spvb_hlsl_list_stage_calls(hlsl_emitter *emitter);

/* The nodes that an expression may stand for, through calls and unmodified copies. Tracing an
 * expression before the body is emitted makes the functions on its way be inlined, so that during
 * emission there is at most one. */
stage_sources spvb_hlsl_trace_to_parameters(hlsl_emitter *emitter,
                                            const hlsl_expression *expression);

#endif
