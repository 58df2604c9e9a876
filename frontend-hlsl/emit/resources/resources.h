/* What the host provides: descriptors, their bindings, and the layout of what they hold. All of it
 * follows DXC's docs/SPIR-V.rst. There are three steps:
 *
 * 1. uniform_globals.c describes every uniform global as an hlsl_descriptor, and emits nothing.
 * 2. descriptors.c declares a descriptor's variable when code first uses it. So what is unused is
 *    not in the module, though it keeps its binding.
 * 3. bindings.c assigns the sets and bindings. That comes last, since a counter or a descriptor
 *    heap takes a binding only if code uses it.
 *
 * Buffer layouts are the builder's work. descriptors.c chooses one from the kind of buffer and the
 * flags, memory_types.c gives the type to lay out, explicit_offsets.c applies the offsets that the
 * source gives, and blocks.c makes the block. */
#ifndef SPVB_HLSL_EMIT_RESOURCES_H
#define SPVB_HLSL_EMIT_RESOURCES_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

#define HLSL_UNBOUNDED UINT32_MAX

/* How many bindings an array of this flat length spans. One that is unbounded, or no array, takes
 * 1. */
static inline uint32_t spvb_hlsl_bindings_for(uint32_t length)
{
    return length && length != HLSL_UNBOUNDED ? length : 1;
}

enum {
    HLSL_REGISTER_BYTES = 16,
    HLSL_COMPONENT_BYTES = 4,
};

/* The consecutive bindings of one declaration. */
typedef struct hlsl_binding_range {
    hlsl_binding at; /* The first. Unless it `is_given`, the binding is assigned last. */
    uint32_t count;  /* With one for each element of an array. */
    char letter;     /* Of the register that Direct3D would give it, or 0. */
} hlsl_binding_range;

typedef enum hlsl_descriptor_kind {
    HLSL_DESCRIBES_RESOURCE,
    HLSL_DESCRIBES_STRUCT,        /* A struct of resources. Only its `fields` have variables. */
    HLSL_DESCRIBES_MEMBERS,       /* A cbuffer, a tbuffer or $Globals. */
    HLSL_DESCRIBES_PUSHED_STRUCT, /* A plain struct with [[vk::push_constant]]. */
    HLSL_DESCRIBES_OPAQUE,        /* A variable of a type that inline SPIR-V spells out. */
    HLSL_DESCRIBES_COUNTER,
} hlsl_descriptor_kind;

struct hlsl_descriptor {
    hlsl_descriptor_kind kind;
    uint32_t number;
    const char *name; /* NULL for a base class. */
    hlsl_span span;
    const hlsl_type *type;            /* Without arrays. */
    const hlsl_variable *declaration; /* A global or a field, or NULL. */
    const hlsl_attribute *attributes;
    uint32_t qualifiers;
    uint32_t length; /* Of its flattened array, or 0. */

    hlsl_binding_range *range; /* NULL if it is not bound. */
    /* Of its binding, from its `parent`'s or else from its range's start. */
    uint32_t offset;
    hlsl_descriptor *parent;  /* The struct that it is a field of, or NULL. */
    hlsl_descriptor **fields; /* NULL for a field without resources. */
    hlsl_variables members;   /* Of HLSL_DESCRIBES_MEMBERS. */
    uint32_t piece_count;     /* How many variables it is split into, or 0. */
    hlsl_descriptor *whole;   /* What it is a piece of, or else itself. */
    uint32_t piece;           /* Its index among the pieces of `whole`. */

    hlsl_binding_range *counter_range;
    bool has_reserved_counter; /* `counter_range` is in the list of ranges. */
    hlsl_descriptor *counter;
    hlsl_descriptor *wide_view; /* See spvb_hlsl_companion_place. */

    SpvStorageClass storage;
    spvb_layout layout;
    bool is_buffer_block; /* A storage buffer in the form that ends with SPIR-V 1.3. */
    bool is_read_only;
    bool is_globals;
    spvb_place place; /* No place until it is declared. */
};

/* Where a uniform global is. A struct may have both resources and data, which is `member` of
 * `block`. */
typedef struct hlsl_uniform {
    hlsl_descriptor *resources;
    hlsl_descriptor *block;
    uint32_t member;
    spvb_id spec_constant;
} hlsl_uniform;

typedef enum hlsl_heap {
    HLSL_RESOURCE_HEAP,
    HLSL_SAMPLER_HEAP,
    HLSL_COUNTER_HEAP,
    HLSL_HEAP_COUNT,
} hlsl_heap;

typedef struct hlsl_resource_state {
    SPVB_ARRAY(hlsl_descriptor *) descriptors;
    SPVB_ARRAY(hlsl_binding_range *) ranges; /* In the order in which they get a binding. */
    hlsl_binding_range heaps[HLSL_HEAP_COUNT];
    bool is_heap_used[HLSL_HEAP_COUNT];
    bool arrays_take_ranges; /* An array takes a binding for each element, split or not. */
    hlsl_descriptor *globals;
    const hlsl_descriptor *push_constants;
    /* For checking offsets without declaring a block that is unused. */
    hlsl_emitter *scratch;

    spvb_map uniforms;        /* A variable's number -> its hlsl_uniform. */
    spvb_map pieces;          /* A descriptor's number and a piece -> that piece. */
    spvb_map heap_views;      /* A heap and a type's number -> the descriptor. */
    spvb_map contents;        /* A struct's number -> its hlsl_contents. */
    spvb_map memory_types;    /* A struct's number and whether it is in registers -> its type. */
    spvb_map blocks;          /* An object type's number and how it is stored -> its block. */
    spvb_map checked_structs; /* The numbers of those whose offsets are checked, with the layout. */
    spvb_map aligned_types;   /* Stored types whose alignment is checked, with their offset. */
} hlsl_resource_state;

/* An operand of one of the module's types: a member, an element, or with 1 what is pointed at. */
static inline spvb_id spvb_hlsl_part_of_type(spvb_module *module, spvb_id type, uint32_t index)
{
    return spvb_operands(module, spvb_definition(module, type)).data[index];
}

/* descriptors.c */

hlsl_descriptor *spvb_hlsl_new_descriptor(hlsl_emitter *emitter, hlsl_descriptor description);

/* Sets its storage class and layout. `letter` is that of its register in Direct3D. */
void spvb_hlsl_choose_storage(hlsl_emitter *emitter, hlsl_descriptor *descriptor, char letter);
char spvb_hlsl_register_letter(const hlsl_type *resource);

/* The total number of elements of an array of any rank, or HLSL_UNBOUNDED. 0 for another type. */
uint32_t spvb_hlsl_flat_length(const hlsl_type *type);

/* What a global of this type would be, with no attribute or qualifier. It is not in the list. */
hlsl_descriptor spvb_hlsl_usual_descriptor(hlsl_emitter *emitter, const hlsl_type *resource,
                                           hlsl_span span);

/* The type of its variable, or of an element of that. */
spvb_id spvb_hlsl_type_of_one(hlsl_emitter *emitter, const hlsl_descriptor *descriptor);

/* Returns its variable, and declares that on the first call. */
spvb_place spvb_hlsl_declare_descriptor(hlsl_emitter *emitter, hlsl_descriptor *descriptor);
const char *spvb_hlsl_concatenate(hlsl_emitter *emitter, const char *first, const char *second);

/* counters.c */

bool spvb_hlsl_may_have_counter(const hlsl_type *type);
void spvb_hlsl_reserve_counter(hlsl_emitter *emitter, hlsl_descriptor *buffer);
hlsl_descriptor *spvb_hlsl_counter_of(hlsl_emitter *emitter, hlsl_descriptor *buffer);

/* uniform_access.c */

const hlsl_type *spvb_hlsl_wide_view_type(hlsl_emitter *emitter);
hlsl_descriptor *spvb_hlsl_wide_view_of(hlsl_emitter *emitter, hlsl_descriptor *bytes);

/* counter_order.c */

/* Adds the binding ranges of the counters and heaps that the program uses, once all code is
 * emitted. */
void spvb_hlsl_reserve_bindings(hlsl_emitter *emitter);

/* split_resources.c */

hlsl_descriptor *spvb_hlsl_piece(hlsl_emitter *emitter, hlsl_descriptor *whole, uint32_t piece);

/* Whether a descriptor is split, and only at run time does the index tell which piece the resource
 * is in. The second call then computes that piece's number, and the third gives the resource if it
 * is `piece`. */
bool spvb_hlsl_is_in_unknown_piece(hlsl_emitter *emitter, hlsl_resource resource);
spvb_id spvb_hlsl_piece_selector(hlsl_emitter *emitter, hlsl_resource resource);
hlsl_resource spvb_hlsl_piece_of(hlsl_emitter *emitter, hlsl_resource resource, uint32_t piece);

/* Replaces a split descriptor by the piece that the resource is in. The index must be a constant,
 * unless there is only one piece. */
hlsl_resource spvb_hlsl_resolve_piece(hlsl_emitter *emitter, hlsl_resource resource);

/* `outer` * `length` + `inner`, where either may be SPVB_NO_ID. Constants give a constant. */
spvb_id spvb_hlsl_flat_index(hlsl_emitter *emitter, spvb_id outer, uint32_t length, spvb_id inner);

/* bindings.c */

/* Appends a declaration's range, at the binding that its attributes, its register or the flags ask
 * for. */
hlsl_binding_range *spvb_hlsl_add_binding_range(hlsl_emitter *emitter,
                                                const hlsl_descriptor *descriptor,
                                                const hlsl_register *registers,
                                                hlsl_binding_range range);
void spvb_hlsl_assign_bindings(hlsl_emitter *emitter);

/* memory_types.c */

typedef struct hlsl_contents {
    uint32_t bindings; /* One for each resource, and for each unbounded array of them. */
    bool has_data;
    bool has_offsets; /* A field in it has [[vk::offset]]. */
    /* It has a matrix of one row or column, whose elements Direct3D puts in a register each. */
    bool has_spread_matrix;
    const uint32_t *members; /* Of a struct: the member in memory for each field that has data. */
} hlsl_contents;

hlsl_contents spvb_hlsl_contents_of(hlsl_emitter *emitter, const hlsl_type *type,
                                    uint32_t qualifiers);

/* Whether its type in a buffer differs from the type of its values. */
bool spvb_hlsl_is_reshaped(hlsl_contents contents, spvb_layout layout);
spvb_id spvb_hlsl_memory_type(hlsl_emitter *emitter, const hlsl_type *type, uint32_t qualifiers,
                              spvb_layout layout);
spvb_member spvb_hlsl_memory_member(hlsl_emitter *emitter, const hlsl_variable *variable,
                                    spvb_layout layout);

/* explicit_offsets.c */

bool spvb_hlsl_has_given_offset(const hlsl_variable *member);
spvb_member *spvb_hlsl_block_members(hlsl_emitter *emitter, const hlsl_descriptor *block);

/* These report members that overlap or are misaligned, at any depth. */
void spvb_hlsl_check_offsets(hlsl_emitter *emitter, const hlsl_descriptor *block);
void spvb_hlsl_check_struct_offsets(hlsl_emitter *emitter, const hlsl_type *type,
                                    spvb_layout layout);

/* alignment.c */

/* These add to the emitter's `misalignments` those in a block of `members`, or in a
 * type. `stored` is the SPIR-V type with its layout. */
void spvb_hlsl_check_member_alignment(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                      spvb_id stored);
void spvb_hlsl_check_alignment(hlsl_emitter *emitter, const hlsl_type *type, spvb_id stored,
                               spvb_layout layout, hlsl_span span);

/* blocks.c and images.c */

spvb_id spvb_hlsl_block_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor);
spvb_id spvb_hlsl_image_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor);
void spvb_hlsl_check_image_format(hlsl_emitter *emitter, const hlsl_variable *variable);

/* declaration_checks.c */

/* Whether a global of any storage is declared as Vulkan allows. Reports why not. */
bool spvb_hlsl_check_global(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_check_bound(hlsl_emitter *emitter, const hlsl_descriptor *descriptor,
                           const hlsl_register *registers, char letter);
void spvb_hlsl_check_combined_samplers(hlsl_emitter *emitter);

#endif
