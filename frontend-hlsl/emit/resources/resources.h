/* What the host provides: descriptors, their bindings, and the layout of what they hold.
 *
 * survey.c describes every uniform global at the start, and emits nothing. A variable is declared
 * when code first uses it. Its binding is settled last, since a counter or a heap takes one only if
 * the code names it. All of it follows DXC's docs/SPIR-V.rst. */
#ifndef SPVB_HLSL_EMIT_RESOURCES_H
#define SPVB_HLSL_EMIT_RESOURCES_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

/* In place of the length of an array. */
#define HLSL_UNBOUNDED UINT32_MAX

static inline uint32_t spvb_hlsl_bindings_for(uint32_t length)
{
    return length && length != HLSL_UNBOUNDED ? length : 1;
}

enum {
    HLSL_REGISTER_BYTES = 16,
    HLSL_COMPONENT_BYTES = 4,
};

/* The bindings of one declaration, which follow one another. */
typedef struct hlsl_binding_range {
    hlsl_binding at; /* Until it `is_given`, only its set is known. */
    uint32_t count;  /* With one for each element of an array. */
    char letter;     /* Of the register that Direct3D would give it, or 0. */
} hlsl_binding_range;

typedef enum hlsl_descriptor_kind {
    HLSL_DESCRIBES_RESOURCE,
    HLSL_DESCRIBES_STRUCT,  /* That holds resources. Only its `fields` have variables. */
    HLSL_DESCRIBES_MEMBERS, /* A cbuffer, a tbuffer or $Globals. */
    HLSL_DESCRIBES_PUSHED_STRUCT,
    HLSL_DESCRIBES_OPAQUE, /* A variable of a type that inline SPIR-V spells out. */
    HLSL_DESCRIBES_COUNTER,
    HLSL_DESCRIBES_ADDRESS,
} hlsl_descriptor_kind;

struct hlsl_descriptor {
    hlsl_descriptor_kind kind;
    uint32_t number;
    const char *name; /* NULL for a base. */
    hlsl_span span;
    const hlsl_type *type;            /* Without arrays. */
    const hlsl_variable *declaration; /* A global or a field, or NULL. */
    const hlsl_attribute *attributes;
    uint32_t qualifiers;
    uint32_t length; /* Of its flattened array, or 0. */

    hlsl_binding_range *range; /* NULL if it is not bound. */
    uint32_t offset;           /* Of its binding: from that of its `parent`, or else of its slot. */
    hlsl_descriptor *parent;
    hlsl_descriptor **fields; /* NULL for a field without resources. */
    hlsl_variables members;
    uint32_t piece_count;   /* How many variables it is split into, or 0. */
    hlsl_descriptor *whole; /* That it is a piece of, or else itself. */
    uint32_t piece;
    hlsl_binding_range *counter_range;
    bool has_reserved_counter; /* That slot has its turn among the others. */
    hlsl_descriptor *counter;
    hlsl_descriptor *wide_view; /* Of a byte buffer. */

    SpvStorageClass storage;
    spvb_layout layout;
    bool is_buffer_block; /* A storage buffer in the form that ends with SPIR-V 1.3. */
    bool is_read_only;
    bool is_globals;
    spvb_id one_type; /* Of the variable, or of an element of it. */
    spvb_place place; /* No place until it is declared. */
};

/* Where the parts of a uniform global are. */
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
    hlsl_descriptor *addresses;
    const hlsl_descriptor *push_constants;
    hlsl_emitter *scratch; /* Where offsets are checked, since a block may never be used. */

    spvb_map uniforms;        /* A variable's number, to its hlsl_uniform. */
    spvb_map pieces;          /* A descriptor's number and a piece, to that piece. */
    spvb_map heap_views;      /* A heap and a type's number, to the descriptor. */
    spvb_map contents;        /* A struct's number, to its hlsl_contents. */
    spvb_map memory_types;    /* A struct's number and whether it is in registers, to its type. */
    spvb_map blocks;          /* An object type's number and how it is stored, to its block. */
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

/* The elements of an array of any rank, HLSL_UNBOUNDED, or 0 for another type. */
uint32_t spvb_hlsl_flat_length(const hlsl_type *type);

/* The image, sampler or acceleration structure that a resource's type stands for. */
spvb_id spvb_hlsl_resource_type(hlsl_emitter *emitter, const hlsl_type *resource, hlsl_span span);

/* Its variable, which is declared if need be. */
spvb_place spvb_hlsl_declare_descriptor(hlsl_emitter *emitter, hlsl_descriptor *descriptor);
spvb_place spvb_hlsl_descriptor_element(hlsl_emitter *emitter, hlsl_descriptor *descriptor,
                                        spvb_id index);
const char *spvb_hlsl_concatenate(hlsl_emitter *emitter, const char *first, const char *second);

/* counters.c */

bool spvb_hlsl_may_have_counter(const hlsl_type *type);
void spvb_hlsl_reserve_counter(hlsl_emitter *emitter, hlsl_descriptor *buffer);
hlsl_descriptor *spvb_hlsl_counter_of(hlsl_emitter *emitter, hlsl_descriptor *buffer);

/* reservations.c */

/* Gives the counters and the heaps that the program needs their turns, once all code is emitted. */
void spvb_hlsl_reserve_bindings(hlsl_emitter *emitter);

/* pieces.c */

hlsl_descriptor *spvb_hlsl_piece(hlsl_emitter *emitter, hlsl_descriptor *whole, uint32_t piece);

/* The same resource, with a descriptor that is one variable. */
hlsl_resource spvb_hlsl_resolve_piece(hlsl_emitter *emitter, hlsl_resource resource);

/* `outer` * `length` + `inner`, where either may be SPVB_NO_ID. Constants give a constant. */
spvb_id spvb_hlsl_flat_index(hlsl_emitter *emitter, spvb_id outer, uint32_t length, spvb_id inner);

/* bindings.c */

/* Reads where a declaration asks to be bound. */
hlsl_binding_range *spvb_hlsl_add_binding_range(hlsl_emitter *emitter,
                                                const hlsl_descriptor *descriptor,
                                                const hlsl_register *registers,
                                                hlsl_binding_range range);
void spvb_hlsl_assign_bindings(hlsl_emitter *emitter);

/* contents.c */

typedef struct hlsl_contents {
    uint32_t bindings; /* One for each resource, and for each unbounded array of them. */
    bool has_data;
    bool has_offsets; /* A field in it has [[vk::offset]]. */
    /* A matrix of one row or column whose elements Direct3D puts in a register each. */
    bool has_spread_matrix;
    const uint32_t *members; /* Of a struct: the member in memory for each field that has data. */
} hlsl_contents;

hlsl_contents spvb_hlsl_contents_of(hlsl_emitter *emitter, const hlsl_type *type,
                                    uint32_t qualifiers);

/* Whether its type in memory is other than that of its values. */
bool spvb_hlsl_is_reshaped(hlsl_contents contents, spvb_layout layout);
spvb_id spvb_hlsl_memory_type(hlsl_emitter *emitter, const hlsl_type *type, uint32_t qualifiers,
                              spvb_layout layout);
spvb_member spvb_hlsl_memory_member(hlsl_emitter *emitter, const hlsl_variable *variable,
                                    spvb_layout layout);

/* offsets.c */

bool spvb_hlsl_has_given_offset(const hlsl_variable *member);
spvb_member *spvb_hlsl_block_members(hlsl_emitter *emitter, const hlsl_descriptor *block);

/* These report members that overlap or are misaligned, at any depth. */
void spvb_hlsl_check_offsets(hlsl_emitter *emitter, const hlsl_descriptor *block);
void spvb_hlsl_check_struct_offsets(hlsl_emitter *emitter, const hlsl_type *type,
                                    spvb_layout layout);

/* alignment.c */

/* These note the emitter's `misalignment`, unless it has one: in a block of `members`, or in a
 * type. `stored` is the module's type for it. */
void spvb_hlsl_check_member_alignment(hlsl_emitter *emitter, const hlsl_descriptor *block,
                                      spvb_id stored);
void spvb_hlsl_check_alignment(hlsl_emitter *emitter, const hlsl_type *type, spvb_id stored,
                               spvb_layout layout, hlsl_span span);

/* blocks.c and images.c */

spvb_id spvb_hlsl_block_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor);
spvb_id spvb_hlsl_image_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor);
void spvb_hlsl_check_image_format(hlsl_emitter *emitter, const hlsl_variable *variable);

/* checks.c */

/* Whether a global of any storage is declared as Vulkan allows. Reports why not. */
bool spvb_hlsl_check_global(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_check_bound(hlsl_emitter *emitter, const hlsl_descriptor *descriptor,
                           const hlsl_register *registers, char letter);
void spvb_hlsl_check_combined_samplers(hlsl_emitter *emitter);

#endif
