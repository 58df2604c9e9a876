/* What the parts of the emitter ask of one another. It sees only a program without errors, and
 * speaks only the builder's public API. What the target cannot do, it reports itself.
 *
 * Types map as DXC maps them. A row of a matrix is a SPIR-V column. A vector or matrix with one
 * element is a scalar, and a matrix with one row or column is a vector.
 *
 * A resource that is a value (in a local, a parameter, a struct or a result) is a pair of integers:
 * which descriptor, and which element of it. So it is copied like any other data. (If a program
 * makes acceleration structures from addresses, those have a third integer, to make room for one.)
 * code/origins.c works out which descriptors each value may name, and a function is emitted once
 * for each set of them that it is called with. Nearly always one is left, and is used directly.
 * Where there are several, the use is emitted once for each, in a switch. */
#ifndef SPVB_HLSL_EMIT_EMITTER_H
#define SPVB_HLSL_EMIT_EMITTER_H

#include "frontend-hlsl/check/program.h"

#include <spvb/spvb.h>

typedef SPVB_ARRAY(spvb_id) hlsl_ids;

/* An offset that the source gives, and that needs `scalarBlockLayout` though no flag asks for it.
 */
typedef struct hlsl_misalignment {
    const char *message; /* NULL if there is none. */
    hlsl_span field;
    hlsl_span buffer;
    bool relaxes_vectors; /* The flags allow what VK_KHR_relaxed_block_layout does. */
} hlsl_misalignment;

typedef struct hlsl_emitter {
    hlsl_unit *unit;
    const hlsl_program *program;
    spvb_module *module;
    /* The entry point whose code is being emitted. NULL for a library's exports. A function that
     * asks for it, to check a stage or to reach a stage variable, is emitted for each one anew. */
    const hlsl_entry_point *entry_point;
    spvb_id wrapper;                /* Its function in the module, which takes execution modes. */
    bool has_ordered_views;         /* Its code reaches a rasterizer-ordered view. */
    bool reads_vertices;            /* Any live code of the program calls GetAttributeAtVertex. */
    hlsl_misalignment misalignment; /* The first in a buffer that is in the module. */

    struct hlsl_body_state *bodies;
    struct hlsl_points_to_state *points_to;
    struct hlsl_resource_state *resources;
    struct hlsl_stage_state *stages;
    struct hlsl_vulkan_state *vulkan;
    spvb_map
        ray_payloads; /* A storage class and a type's number, to the variable for such payloads. */
} hlsl_emitter;

/* Builds the program into an empty module, which is then ready for postprocess. The caller
 * reports the misalignment, if it matters. */
hlsl_misalignment spvb_hlsl_emit(hlsl_unit *unit, const hlsl_program *program, spvb_module *module);

/* An emitter whose module is thrown away, so that measuring a type asks the device for nothing. */
hlsl_emitter *spvb_hlsl_scratch_emitter(const hlsl_emitter *emitter);

/* Types and values. */

static inline spvb_id spvb_hlsl_word(hlsl_emitter *emitter, uint32_t value)
{
    return spvb_constant_uint(emitter->module, spvb_type_uint(emitter->module, 32), value);
}

/* The plain type of a value. */
spvb_id spvb_hlsl_emit_type(hlsl_emitter *emitter, const hlsl_type *type);

/* A field, or a variable in a buffer, as a member with its plain type. */
spvb_member spvb_hlsl_emit_member(hlsl_emitter *emitter, const hlsl_variable *field);

/* The member of that type's struct that holds a field. Bit-fields share members. */
uint32_t spvb_hlsl_member_of_field(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field);

/* False for a bit-field that shares the member of the field before it, and true for any other part
 * of a type. Such a member is called a storage unit. */
bool spvb_hlsl_starts_member(hlsl_emitter *emitter, const hlsl_type *type, uint32_t part);

/* That of the field, or for a bit-field that of its storage unit. */
const hlsl_type *spvb_hlsl_member_type(hlsl_emitter *emitter, const hlsl_variable *field);

/* Whether `value` is an integer or a bool that is known now. If so, `bits` gets it. */
bool spvb_hlsl_known_bits(hlsl_emitter *emitter, spvb_id value, uint64_t *bits);

spvb_id spvb_hlsl_emit_value(hlsl_emitter *emitter, const hlsl_expression *expression);

/* A lane, row, element or field of a value, and a value from all of those. */
spvb_id spvb_hlsl_emit_part(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                            uint32_t index);
spvb_id spvb_hlsl_emit_whole(hlsl_emitter *emitter, const hlsl_type *type, const spvb_id *parts);
spvb_id spvb_hlsl_first_lanes(spvb_module *module, spvb_id vector, uint32_t count);

/* The entry point, for code that depends on it. */
const hlsl_entry_point *spvb_hlsl_current_entry(hlsl_emitter *emitter);

/* The builder's source location, if there is debug info. Returns the one before. */
hlsl_span spvb_hlsl_emit_location(hlsl_emitter *emitter, hlsl_span span);

/* References: what an l-value evaluates to. Beyond a place, one may be a bit-field, some elements
 * of a matrix, a texel, or one of several of these that is chosen at run time. */

typedef struct hlsl_reference hlsl_reference;

/* Evaluates the indices, once. An expression that is no l-value gives a temporary. */
hlsl_reference *spvb_hlsl_emit_reference(hlsl_emitter *emitter, const hlsl_expression *expression);
hlsl_reference *spvb_hlsl_reference_to(hlsl_emitter *emitter, const hlsl_type *type,
                                       spvb_place place);

/* A field of a struct, given the member that holds it. */
hlsl_reference *spvb_hlsl_reference_to_field(hlsl_emitter *emitter, const hlsl_type *type,
                                             uint32_t field, spvb_place member);
hlsl_reference *spvb_hlsl_reference_to_bits(hlsl_emitter *emitter, const hlsl_type *type,
                                            uint32_t field, const hlsl_reference *unit);

/* A lane, row, element or field: number `field`, unless there is an `index`. */
hlsl_reference *spvb_hlsl_step(hlsl_emitter *emitter, hlsl_reference *whole, uint32_t field,
                               spvb_id index);
hlsl_reference *spvb_hlsl_swizzle(hlsl_emitter *emitter, hlsl_reference *whole,
                                  const hlsl_expression *swizzle);

spvb_id spvb_hlsl_load(hlsl_emitter *emitter, const hlsl_reference *reference);
void spvb_hlsl_store(hlsl_emitter *emitter, const hlsl_reference *reference, spvb_id value);

/* Calls `use` with the place in memory, or the texel, for an atomic. Returns what it returns. */
typedef spvb_id hlsl_place_user(hlsl_emitter *emitter, spvb_place place, void *state);
spvb_id spvb_hlsl_with_place(hlsl_emitter *emitter, const hlsl_reference *reference,
                             hlsl_place_user *use, void *state);

/* A reference to memory that is not laid out as its type is, such as the outputs of a mesh shader,
 * or a global struct that holds resources. `step` gives the reference to a part. It gets a constant
 * `field`, or else `index`. */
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

/* The one of several references of one type that a uint picks at run time. */
hlsl_reference *spvb_hlsl_reference_among(hlsl_emitter *emitter, hlsl_reference **options,
                                          uint32_t count, spvb_id index);

/* Stores the result for an HLSL_OUTPUT argument of an intrinsic or a method, converted. */
void spvb_hlsl_emit_output(hlsl_emitter *emitter, const hlsl_expression *output, spvb_id value);

/* Functions. */

/* `discard`, which `clip` needs too. */
void spvb_hlsl_emit_discard(hlsl_emitter *emitter, hlsl_span span);

/* Gives the static variables their first values. An entry point's wrapper starts with it. */
void spvb_hlsl_emit_initializers(hlsl_emitter *emitter);

/* Emits the body of an entry point's function, or of a patch constant function, for its wrapper.
 * Each parameter is copied from and to its reference as HLSL_IN and HLSL_OUT say, but one that is
 * `by_reference` stands for the reference itself. Returns the result. */
typedef struct hlsl_entry_argument {
    hlsl_reference *reference;
    bool by_reference;
} hlsl_entry_argument;

spvb_id spvb_hlsl_emit_entry_call(hlsl_emitter *emitter, const hlsl_function *function,
                                  const hlsl_entry_argument *arguments);

/* Walks. These append, in the order of the source. */

typedef SPVB_ARRAY(const hlsl_expression *) hlsl_expression_list;
typedef SPVB_ARRAY(const hlsl_statement *) hlsl_statement_list;

void spvb_hlsl_list_statements(hlsl_unit *unit, const hlsl_statement *first,
                               hlsl_statement_list *list);
void spvb_hlsl_list_expressions(hlsl_unit *unit, const hlsl_expression *root,
                                hlsl_expression_list *list);

/* Those of one statement, without the statements in it. */
void spvb_hlsl_list_expressions_in(hlsl_unit *unit, const hlsl_statement *statement,
                                   hlsl_expression_list *list);

/* Visits each expression that DXC generates code for, after its operands. One that `is_copied` goes
 * into a variable, a parameter or a result. */
typedef void hlsl_visitor(hlsl_emitter *emitter, const hlsl_expression *expression, bool is_copied);
void spvb_hlsl_walk_live_code(hlsl_emitter *emitter, hlsl_visitor *visit);

/* Intrinsics. */

spvb_id spvb_hlsl_emit_intrinsic(hlsl_emitter *emitter, const hlsl_expression *expression);

/* Reports a stage that has no derivatives, and gives one with workgroups the groups for them. */
void spvb_hlsl_require_derivatives(hlsl_emitter *emitter, hlsl_span span, const char *name);

/* Reports any other stage, which cannot use `name`. */
void spvb_hlsl_require_pixel_stage(hlsl_emitter *emitter, hlsl_span span, const char *name);

/* Resources. */

/* One binding: a resource, or an array of resources of any rank. */
typedef struct hlsl_descriptor hlsl_descriptor;

/* A resource whose descriptor is known. */
typedef struct hlsl_resource {
    hlsl_descriptor *descriptor;
    spvb_id index; /* Into the flattened array, or an address as a uint2, or SPVB_NO_ID. */
} hlsl_resource;

/* Gives every uniform global its set and binding. Its variable is made when code first uses it, or
 * at the end if the flags preserve it. */
void spvb_hlsl_describe_resources(hlsl_emitter *emitter);
void spvb_hlsl_finish_resources(hlsl_emitter *emitter);

/* A variable of HLSL_STORAGE_UNIFORM. */
hlsl_reference *spvb_hlsl_uniform_reference(hlsl_emitter *emitter, const hlsl_variable *variable);

/* An HLSL_ELEMENT or HLSL_CONTENTS of a resource. `operands` has the values of b and c. */
hlsl_reference *spvb_hlsl_resource_reference(hlsl_emitter *emitter, const hlsl_expression *access,
                                             hlsl_resource resource, const spvb_id *operands);

/* Stops at an expression that is only a step on the way to a texel or to a heap's resource. */
void spvb_hlsl_refuse_unfinished_access(hlsl_emitter *emitter, const hlsl_expression *access);

/* An HLSL_METHOD of a resource. Operand i is evaluated already, in `resources[i]` if it is a
 * resource and otherwise in `values[i]`. For an HLSL_OUTPUT, the method sets `values[i]`. */
spvb_id spvb_hlsl_emit_method(hlsl_emitter *emitter, const hlsl_expression *call,
                              const hlsl_resource *resources, spvb_id *values);

/* A resource, or with an array for `type` the resources from that flat index on. A global's
 * reference is one of these, or leads to them by steps that emit no code if their index is
 * constant. */
hlsl_reference *spvb_hlsl_reference_to_resource(hlsl_emitter *emitter, const hlsl_type *type,
                                                hlsl_resource resource);

/* The descriptor of the resources that an expression names, if it is a uniform global with any
 * fields and indices, or an HLSL_ELEMENT of a descriptor heap, which has the type of the resource
 * that is wanted. Otherwise NULL. For a struct, `fields` leads on to a resource in it. */
hlsl_descriptor *spvb_hlsl_descriptor_of(hlsl_emitter *emitter, const hlsl_expression *expression,
                                         const uint32_t *fields, uint32_t field_count);

/* What stands for every acceleration structure that is made from an address. It has no variable. */
hlsl_descriptor *spvb_hlsl_address_descriptor(hlsl_emitter *emitter, const hlsl_type *structure);
bool spvb_hlsl_descriptor_is_address(const hlsl_descriptor *descriptor);

/* Counts descriptors from 1. */
uint32_t spvb_hlsl_descriptor_number(const hlsl_descriptor *descriptor);

/* Whether its resources have an index. */
bool spvb_hlsl_descriptor_is_array(const hlsl_descriptor *descriptor);

/* Whether a device that can bind it can also index it at run time. That holds for an unbounded
 * array of storage buffers, as part of Vulkan's `descriptorIndexing`. */
bool spvb_hlsl_implies_dynamic_indexing(const hlsl_descriptor *descriptor);

/* An array of structs with resources, or with -fspv-flatten-resource-arrays any array of resources,
 * is split into variables. This gives the number of the variable that a resource is in, or
 * SPVB_NO_ID if that is known already. Code then switches on it, and uses piece i in case i. */
spvb_id spvb_hlsl_piece_selector(hlsl_emitter *emitter, hlsl_resource resource, uint32_t *count);
hlsl_resource spvb_hlsl_piece_of(hlsl_emitter *emitter, hlsl_resource resource, uint32_t piece);

/* Whether a texture is [[vk::combinedImageSampler]], so that its place holds a sampled image, and
 * whether this is the sampler in it. */
bool spvb_hlsl_is_combined(hlsl_resource texture);
bool spvb_hlsl_is_combined_with(hlsl_resource texture, hlsl_resource sampler);

/* The image, sampler or acceleration structure of a resource, or its block. That of a structured or
 * byte buffer has one member, a runtime array. That of a ConstantBuffer<T> has T's members. */
spvb_place spvb_hlsl_resource_place(hlsl_emitter *emitter, hlsl_resource resource);

/* The block of a byte buffer as one of 64-bit words, which is a second variable at its binding. */
spvb_place spvb_hlsl_wide_view_place(hlsl_emitter *emitter, hlsl_resource resource);

/* The int that counts a structured buffer's elements. `span` is the call that needs it. */
spvb_place spvb_hlsl_counter_place(hlsl_emitter *emitter, hlsl_resource resource, hlsl_span span);

/* Element `index` of a structured buffer, or with SPVB_NO_ID what a ConstantBuffer<T> holds. */
hlsl_reference *spvb_hlsl_buffer_reference(hlsl_emitter *emitter, hlsl_resource resource,
                                           spvb_id index);

/* The bytes from one element of a structured buffer to the next. */
uint32_t spvb_hlsl_buffer_stride(hlsl_emitter *emitter, hlsl_resource resource);

/* The layout of structured buffers, and the scalar that an image holds an element's lanes as. */
spvb_layout spvb_hlsl_structured_layout(const hlsl_emitter *emitter);
hlsl_scalar spvb_hlsl_channel_of(const hlsl_type *element);

/* Gives the entry point its critical section if it needs one, once all its code is emitted. */
void spvb_hlsl_finish_interlocks(hlsl_emitter *emitter);

/* Stages. */

/* Whether -fspv-extension names it. */
bool spvb_hlsl_names_extension(const hlsl_unit *unit, const char *extension);

/* Sets `reads_vertices`. */
void spvb_hlsl_find_vertex_reads(hlsl_emitter *emitter);

/* The wrapper of an entry point, with its stage variables and execution modes. */
void spvb_hlsl_emit_entry_point(hlsl_emitter *emitter, const hlsl_entry_point *entry_point);

/* The variable of the pixel shader's input that an expression stands for, or no place. */
spvb_place spvb_hlsl_interpolant_place(hlsl_emitter *emitter, const hlsl_expression *input);

/* Notes which inputs and streams a call passes on, if the function needs to know. If it does, it
 * must be emitted in place of the call. */
bool spvb_hlsl_pass_stage_variables(hlsl_emitter *emitter, const hlsl_expression *call);

/* Workgroup, unless the variable is the payload of an amplification shader. */
SpvStorageClass spvb_hlsl_groupshared_storage(const hlsl_emitter *emitter,
                                              const hlsl_variable *variable);

/* An HLSL_METHOD of a geometry shader's stream. */
spvb_id spvb_hlsl_emit_stream_method(hlsl_emitter *emitter, const hlsl_expression *call);

#endif
