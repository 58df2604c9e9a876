/* The emitter turns a checked program into calls of the builder's public API. It sees only programs
 * without errors, but itself reports what Vulkan cannot do. This header has what its folders ask of
 * one another:
 *
 *     bodies/           statements, expressions, variables and the types of values
 *     lvalues/          references: what can be loaded, stored and indexed
 *     calls/            functions, and how arguments are passed
 *     resources/        descriptors, their bindings, the layout of buffers, and resources as values
 *     intrinsics/       intrinsic functions
 *     methods/          the methods of textures and buffers
 *     stages/           entry points, with their inputs and outputs
 *     vulkan/           buffer pointers and inline SPIR-V
 *
 * Types map as in DXC. An HLSL matrix's row is a SPIR-V column. A vector or matrix with one element
 * is a scalar, and a matrix with one row or column is a vector.
 *
 * A storage unit is the integer member of a SPIR-V struct that adjacent bit-fields share. */
#ifndef SPVB_HLSL_EMIT_EMITTER_H
#define SPVB_HLSL_EMIT_EMITTER_H

#include "frontend-hlsl/check/program.h"

#include <spvb/spvb.h>

typedef SPVB_ARRAY(spvb_id) hlsl_ids;

/* An explicit offset that is valid only with `scalarBlockLayout`, which no flag asked for. */
typedef struct hlsl_misalignment {
    const char *message;
    hlsl_span field;
    hlsl_span buffer;
    spvb_id holder; /* The struct type that has the field. */
} hlsl_misalignment;

typedef SPVB_ARRAY(hlsl_misalignment) hlsl_misalignments;

typedef struct hlsl_emitter {
    hlsl_unit *unit;
    const hlsl_program *program;
    spvb_module *module;
    /* The entry point whose code is being emitted, or NULL for a library's exports. Code within a
     * function must ask spvb_hlsl_current_entry instead. */
    const hlsl_entry_point *entry_point;
    spvb_id wrapper;                  /* Its SPIR-V function, which takes the execution modes. */
    bool has_ordered_views;           /* Its code reaches a rasterizer-ordered view. */
    hlsl_span interlock_mode;         /* Where its code gives one, by inline SPIR-V. */
    bool reads_vertices;              /* Any live code of the program calls GetAttributeAtVertex. */
    hlsl_misalignments misalignments; /* Of the buffers that are in the module. */

    struct hlsl_body_state *bodies;
    struct hlsl_resource_state *resources;
    struct hlsl_stage_state *stages;
    struct hlsl_vulkan_state *vulkan;
    spvb_map ray_payloads; /* By storage class and type, the variable for such ray payloads. */
} hlsl_emitter;

/* Builds the program into an empty module, which is then ready for postprocess. Returns the
 * misaligned offsets: the caller decides whether they are errors. */
hlsl_misalignments spvb_hlsl_emit(hlsl_unit *unit, const hlsl_program *program,
                                  spvb_module *module);

/* An emitter whose module is thrown away. A type can be measured there without adding the
 * capabilities that declaring it would. */
hlsl_emitter *spvb_hlsl_scratch_emitter(const hlsl_emitter *emitter);

/* Types and values. */

/* A uint constant. */
static inline spvb_id spvb_hlsl_word(hlsl_emitter *emitter, uint32_t value)
{
    return spvb_constant_uint(emitter->module, spvb_type_uint(emitter->module, 32), value);
}

/* The type of a value: a plain type, which has no layout decorations. */
spvb_id spvb_hlsl_emit_type(hlsl_emitter *emitter, const hlsl_type *type);

/* Describes a field, or a variable in a cbuffer, as a member of a SPIR-V struct. */
spvb_member spvb_hlsl_emit_member(hlsl_emitter *emitter, const hlsl_variable *field);

/* The index of the SPIR-V member that holds a field. Bit-fields share members. */
uint32_t spvb_hlsl_member_of_field(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field);

/* False for a bit-field that shares its storage unit with the field before it. True for any other
 * part of a type. */
bool spvb_hlsl_starts_member(hlsl_emitter *emitter, const hlsl_type *type, uint32_t part);

/* The field's type, or for a bit-field the type of its storage unit. */
const hlsl_type *spvb_hlsl_member_type(hlsl_emitter *emitter, const hlsl_variable *field);

/* Whether `value` is a constant integer or bool, and no specialization constant. Sets `bits` if
 * so. */
bool spvb_hlsl_known_bits(hlsl_emitter *emitter, spvb_id value, uint64_t *bits);

spvb_id spvb_hlsl_emit_value(hlsl_emitter *emitter, const hlsl_expression *expression);

/* Extracts a part of a value, and builds a value from all its parts. */
spvb_id spvb_hlsl_emit_part(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                            uint32_t index);
spvb_id spvb_hlsl_emit_whole(hlsl_emitter *emitter, const hlsl_type *type, const spvb_id *parts);
spvb_id spvb_hlsl_first_lanes(spvb_module *module, spvb_id vector, uint32_t count);

/* Returns the entry point, and marks the open function as depending on it. Each entry point gets
 * its own copy of such a function. */
const hlsl_entry_point *spvb_hlsl_current_entry(hlsl_emitter *emitter);

/* Sets the span that debug info gives the code that follows, and that the emitter reports an error
 * at if it has no expression at hand. Returns the previous one, for the caller to restore. */
hlsl_span spvb_hlsl_set_debug_span(hlsl_emitter *emitter, hlsl_span span);

/* References. An l-value evaluates to an hlsl_reference. Most are one of the builder's places.
 * Others have accessors: a bit-field, a matrix swizzle, a texel, or a descriptor. */

typedef struct hlsl_reference hlsl_reference;

/* Evaluates the indices, once. An expression that is no l-value gives a temporary. */
hlsl_reference *spvb_hlsl_emit_reference(hlsl_emitter *emitter, const hlsl_expression *expression);
hlsl_reference *spvb_hlsl_reference_to(hlsl_emitter *emitter, const hlsl_type *type,
                                       spvb_place place);

/* A field of a struct, given the place of the member that holds it, and a bit-field, given its
 * storage unit. */
hlsl_reference *spvb_hlsl_reference_to_field(hlsl_emitter *emitter, const hlsl_type *type,
                                             uint32_t field, spvb_place member);
hlsl_reference *spvb_hlsl_reference_to_bits(hlsl_emitter *emitter, const hlsl_type *type,
                                            uint32_t field, const hlsl_reference *unit);

/* A part of `whole`: the one at the run-time `index`, or if that is SPVB_NO_ID, number `field`. */
hlsl_reference *spvb_hlsl_step(hlsl_emitter *emitter, hlsl_reference *whole, uint32_t field,
                               spvb_id index);
hlsl_reference *spvb_hlsl_swizzle(hlsl_emitter *emitter, hlsl_reference *whole,
                                  const hlsl_expression *swizzle);

spvb_id spvb_hlsl_load(hlsl_emitter *emitter, const hlsl_reference *reference);
void spvb_hlsl_store(hlsl_emitter *emitter, const hlsl_reference *reference, spvb_id value);

/* The place that a reference stands for, for atomics. Reports an error if it has none. */
spvb_place spvb_hlsl_atomic_place(hlsl_emitter *emitter, const hlsl_reference *reference);

/* The operations of a reference that is no single place, such as the outputs of a mesh shader, or a
 * global struct that holds resources. `state` is the reference's own. `step` is spvb_hlsl_step. */
typedef struct hlsl_accessors {
    hlsl_reference *(*step)(hlsl_emitter *emitter, const void *state, uint32_t field,
                            spvb_id index);
    spvb_id (*load)(hlsl_emitter *emitter, const void *state);
    void (*store)(hlsl_emitter *emitter, const void *state, spvb_id value);
    spvb_place (*place)(hlsl_emitter *emitter, const void *state); /* For atomics, or NULL. */
} hlsl_accessors;

/* Without `load` or `store`, the whole is read or written part by part. Without `step`, a part is
 * read or written through the whole. */
hlsl_reference *spvb_hlsl_reference_through(hlsl_emitter *emitter, const hlsl_type *type,
                                            const hlsl_accessors *accessors, const void *state);

/* The element at a run-time uint `index`, of an array whose elements are separate references. */
hlsl_reference *spvb_hlsl_reference_among(hlsl_emitter *emitter, hlsl_reference **options,
                                          uint32_t count, spvb_id index);

/* Stores the result for an HLSL_OUTPUT argument of an intrinsic or a method, converted. */
void spvb_hlsl_emit_output(hlsl_emitter *emitter, const hlsl_expression *output, spvb_id value);

/* Functions. */

/* `discard`, which `clip` needs too. */
void spvb_hlsl_emit_discard(hlsl_emitter *emitter, hlsl_span span);

/* Runs the initializers of static globals. An entry point's wrapper starts with this. */
void spvb_hlsl_emit_initializers(hlsl_emitter *emitter);

/* Inlines an entry function or a patch constant function into the wrapper, and returns its result.
 * A parameter is copied in from its reference and out to it as HLSL_IN and HLSL_OUT say, unless it
 * is `by_reference`. */
typedef struct hlsl_entry_argument {
    hlsl_reference *reference;
    bool by_reference;
} hlsl_entry_argument;

spvb_id spvb_hlsl_emit_entry_call(hlsl_emitter *emitter, const hlsl_function *function,
                                  const hlsl_entry_argument *arguments);

/* Listing a body's statements and expressions. These append to `list`: statements in source order,
 * expressions breadth first. */

typedef SPVB_ARRAY(const hlsl_expression *) hlsl_expression_list;
typedef SPVB_ARRAY(const hlsl_statement *) hlsl_statement_list;

void spvb_hlsl_list_statements(hlsl_unit *unit, const hlsl_statement *first,
                               hlsl_statement_list *list);
void spvb_hlsl_list_expressions(hlsl_unit *unit, const hlsl_expression *root,
                                hlsl_expression_list *list);

/* The expressions of one statement, without those of its nested statements. */
void spvb_hlsl_list_expressions_in(hlsl_unit *unit, const hlsl_statement *statement,
                                   hlsl_expression_list *list);

/* Visits each expression that DXC would generate code for, after its operands. `is_copied` says
 * that its value goes into a variable, a parameter or a result. */
typedef void hlsl_visitor(hlsl_emitter *emitter, const hlsl_expression *expression, bool is_copied);
void spvb_hlsl_walk_live_code(hlsl_emitter *emitter, hlsl_visitor *visit);

/* Intrinsics. */

spvb_id spvb_hlsl_emit_intrinsic(hlsl_emitter *emitter, const hlsl_expression *expression);

/* Reports an error if the stage has no derivatives. In a stage with workgroups, it declares the
 * execution mode that provides them. */
void spvb_hlsl_require_derivatives(hlsl_emitter *emitter, hlsl_span span, const char *name);

/* Reports an error about `name` unless this is a pixel shader. */
void spvb_hlsl_require_pixel_stage(hlsl_emitter *emitter, hlsl_span span, const char *name);

/* Resources. */

/* What the host binds: a resource, an array of resources of any rank, or a cbuffer. */
typedef struct hlsl_descriptor hlsl_descriptor;

/* A resource that is evaluated: a descriptor that the code names, or else a value. */
typedef struct hlsl_resource {
    hlsl_descriptor *descriptor;
    const hlsl_type *type; /* Of `value`: a resource, or an unbounded array of them. */
    spvb_id value;
    spvb_id index; /* Into the flattened array, if either is one. */
} hlsl_resource;

hlsl_resource spvb_hlsl_emit_resource(hlsl_emitter *emitter, const hlsl_expression *expression);

/* The type of a value that is a resource, or an unbounded array of them. */
spvb_id spvb_hlsl_resource_value_type(hlsl_emitter *emitter, const hlsl_type *type);

/* The first describes every uniform global, before any code is emitted. A variable is declared only
 * when code first uses it. The second, after all code, assigns the sets and bindings. */
void spvb_hlsl_describe_resources(hlsl_emitter *emitter);
void spvb_hlsl_finish_resources(hlsl_emitter *emitter);

/* A variable of HLSL_STORAGE_UNIFORM. */
hlsl_reference *spvb_hlsl_uniform_reference(hlsl_emitter *emitter, const hlsl_variable *variable);

/* An HLSL_ELEMENT or HLSL_CONTENTS of a resource, or an HLSL_ELEMENT of a descriptor heap. */
hlsl_reference *spvb_hlsl_emit_resource_access(hlsl_emitter *emitter,
                                               const hlsl_expression *access);

/* Reports a fatal error for what cannot be used on its own, such as `t.mips[0]` or an entry of a
 * descriptor heap that has no type yet. */
void spvb_hlsl_refuse_unfinished_access(hlsl_emitter *emitter, const hlsl_expression *access);

/* An HLSL_METHOD of a resource. */
spvb_id spvb_hlsl_emit_method(hlsl_emitter *emitter, const hlsl_expression *call);

/* A reference to a resource, or if `type` is an array, to the resources from that flat index on.
 * Indexing it with a constant emits no code. */
hlsl_reference *spvb_hlsl_reference_to_resource(hlsl_emitter *emitter, const hlsl_type *type,
                                                hlsl_resource resource);

/* The descriptor that an expression names directly: a uniform global with any fields and indices,
 * or an element of a descriptor heap. NULL for anything else. */
hlsl_descriptor *spvb_hlsl_descriptor_of(hlsl_emitter *emitter, const hlsl_expression *expression);

/* Whether a texture is [[vk::combinedImageSampler]], so that its place holds a sampled image, and
 * whether this is the sampler in it. */
bool spvb_hlsl_is_combined(hlsl_resource texture);
bool spvb_hlsl_is_combined_with(hlsl_resource texture, hlsl_resource sampler);

/* The place of a resource's image, sampler, acceleration structure or block. The block of a
 * structured or byte buffer has one member, a runtime array. That of a ConstantBuffer<T> has T's
 * members. */
spvb_place spvb_hlsl_resource_place(hlsl_emitter *emitter, hlsl_resource resource);

/* The block of a structured buffer's counter, or that of a byte buffer as an array of 64-bit words,
 * which is a second variable at the same binding. */
spvb_place spvb_hlsl_companion_place(hlsl_emitter *emitter, hlsl_resource resource);

/* Element `index` of a structured buffer, or with SPVB_NO_ID what a ConstantBuffer<T> holds. */
hlsl_reference *spvb_hlsl_buffer_reference(hlsl_emitter *emitter, hlsl_resource resource,
                                           spvb_id index);

/* The bytes from one element of a structured buffer to the next, as a uint. */
spvb_id spvb_hlsl_buffer_stride(hlsl_emitter *emitter, hlsl_resource resource);

/* The layout of structured buffers, and the scalar that an image's channels have for an element
 * type. */
spvb_layout spvb_hlsl_structured_layout(const hlsl_emitter *emitter);
hlsl_scalar spvb_hlsl_channel_of(const hlsl_type *element);

/* Once an entry point's code is emitted: refuses an interlock mode beside an ordered view. */
void spvb_hlsl_check_interlock_mode(hlsl_emitter *emitter);

/* Stages. */

bool spvb_hlsl_names_extension(const hlsl_unit *unit, const char *extension);

/* Sets `reads_vertices`. */
void spvb_hlsl_find_vertex_reads(hlsl_emitter *emitter);

/* The wrapper of an entry point, with its stage variables and execution modes. */
void spvb_hlsl_emit_entry_point(hlsl_emitter *emitter, const hlsl_entry_point *entry_point);

/* The place of the pixel shader's input that an expression stands for, or no place. */
spvb_place spvb_hlsl_interpolant_place(hlsl_emitter *emitter, const hlsl_expression *input);

/* Returns whether the callee needs the very input or stream that is passed, and so must be inlined.
 * If so, records which ones this call passes. */
bool spvb_hlsl_pass_stage_variables(hlsl_emitter *emitter, const hlsl_expression *call);

/* Workgroup, unless the variable is the payload of an amplification shader. */
SpvStorageClass spvb_hlsl_groupshared_storage(const hlsl_emitter *emitter,
                                              const hlsl_variable *variable);

/* An HLSL_METHOD of a geometry shader's stream. */
spvb_id spvb_hlsl_emit_stream_method(hlsl_emitter *emitter, const hlsl_expression *call);

#endif
