/* Access paths, and how each instruction extends one.
 *
 * A path leads from a variable to a part of it, and perhaps on to the resource that is loaded from
 * there. It has members, but no indices: those are values, which travel beside it as its *words*.
 *
 *     lights[i].shadows[j]      ROOT lights <- ELEMENT <- MEMBER 2 <- ELEMENT       words: i, j
 *
 * Paths are interned, and a module has finitely many, since each follows the structure of a type.
 *
 * A cast does not change a path. It only gives a *view* of it, and each instruction that follows is
 * replayed on the real type: spvb_fit finds the part that the declared type can stand for. */
#ifndef SPVB_POSTPROCESS_TRACING_PATHS_H
#define SPVB_POSTPROCESS_TRACING_PATHS_H

#include "postprocess/tracing/tracing.h"

typedef enum spvb_path_kind {
    SPVB_PATH_NULL,
    SPVB_PATH_ROOT, /* A variable, or a parameter that stays one. */
    SPVB_PATH_MEMBER,
    SPVB_PATH_ELEMENT,  /* Or a column, or a lane. */
    SPVB_PATH_OFFSET,   /* A root that is stepped, as an array of one. Only a compare sees that. */
    SPVB_PATH_TEXEL,    /* Its words are the lanes of the coordinate, and the sample. */
    SPVB_PATH_LOADED,   /* The resource in a descriptor. */
    SPVB_PATH_COMBINED, /* An OpSampledImage. The sampler's words follow the image's. */
    SPVB_PATH_IMAGE,    /* The image of a combined image sampler. */
    SPVB_PATH_ADDRESS,  /* An acceleration structure. Its words are the halves of its address. */
} spvb_path_kind;

typedef struct spvb_path {
    spvb_path_kind kind;
    uint32_t tag; /* Its number, which is 0 for the null path. */
    const struct spvb_path *parent;
    const struct spvb_path *sampler;
    spvb_node *root;
    uint32_t member; /* Its index, or for a texel the type of the coordinate. */
    spvb_id type;    /* What a pointer points at, or the type of a resource. */
    uint32_t word_count;
    uint32_t slot; /* Of the first reference in it, among those that its root holds. */
    bool is_pointer;
    bool has_descriptor_index; /* Its first word picks from an array of descriptors. */
} spvb_path;

/* Where the index into an array of descriptors comes from: a constant, which then need not be
 * passed around, the id of any other value, or this. */
#define SPVB_DIVERGES UINT32_MAX

/* One thing that a reference may be. */
typedef struct spvb_reference {
    const spvb_path *path;
    const spvb_id *words; /* Integers of any type. NULL during the analysis. */
    spvb_id index_source; /* SPVB_NO_ID unless the path has a descriptor index. */
    uint32_t label;       /* See spvb_choice. */
} spvb_reference;

/* How a value of a declared type relates to the memory behind it. */
typedef enum spvb_view {
    SPVB_NO_VIEW,
    SPVB_SAME_BITS,   /* Some numbers have another type, or references are among them. */
    SPVB_SAME_VALUES, /* At most the layout differs. */
} spvb_view;

spvb_view spvb_view_of(spvb_tracer *tracer, spvb_id real, spvb_id declared);

/* The references in a type are numbered as *slots*. All elements of an array share theirs. */
uint32_t spvb_slot_count(spvb_tracer *tracer, spvb_id type);
uint32_t spvb_first_slot(spvb_tracer *tracer, spvb_id aggregate, uint32_t part);

const spvb_path *spvb_null_path(spvb_tracer *tracer);
const spvb_path *spvb_root_path(spvb_tracer *tracer, spvb_node *root);

/* A step into a struct takes a member, and any other takes an index. */
spvb_reference spvb_step_into(spvb_tracer *tracer, spvb_reference whole, uint32_t member,
                              spvb_id index);
spvb_reference spvb_load_descriptor(spvb_tracer *tracer, spvb_reference pointer);

/* The reference to what has the address of `pointer` and can be viewed as `type`: itself, its first
 * part, or the struct that it is the first member of. Refuses `user` if there is none. */
spvb_reference spvb_fit(spvb_tracer *tracer, const spvb_instruction *user, spvb_reference pointer,
                        spvb_id type);

/* The image of a sampled image. An image is its own. */
spvb_reference spvb_image_in(spvb_tracer *tracer, const spvb_instruction *user,
                             spvb_reference resource);

/* The result of an instruction of the role SPVB_DERIVES, for one candidate of its first operand.
 * `sampler` is one of the second operand, for an OpSampledImage. */
spvb_reference spvb_derive_reference(spvb_tracer *tracer, const spvb_instruction *derivation,
                                     spvb_reference source, spvb_reference sampler);

/* Pointer arithmetic: see arithmetic.c. */
spvb_reference spvb_advance(spvb_tracer *tracer, const spvb_instruction *step,
                            spvb_reference pointer);
spvb_reference spvb_with_offset(spvb_tracer *tracer, spvb_reference root);

/* The same address, with an offset if it is a root, and each index within its row. */
spvb_reference spvb_normal_form(spvb_tracer *tracer, spvb_reference pointer);

/* How far the pointer is from the start of its array, in steps of the operands of an OpPtrDiff. */
spvb_id spvb_position_in_steps(spvb_tracer *tracer, const spvb_instruction *diff,
                               spvb_reference pointer);

/* An index as a 32-bit unsigned integer. */
spvb_id spvb_as_word(spvb_module *module, spvb_id index);

static inline bool spvb_is_fixed_index(const spvb_module *module, spvb_id index_source)
{
    return spvb_opcode_has(spvb_opcode_of(module, index_source), SPVB_IS_CONSTANT);
}

/* The index source of a reference that has come by way of the value `via`. */
static inline spvb_id spvb_index_via(const spvb_module *module, spvb_id index_source, spvb_id via)
{
    if (!index_source || index_source == SPVB_DIVERGES ||
        spvb_is_fixed_index(module, index_source)) {
        return index_source;
    }
    return via;
}

/* The same if that value is only marked NonUniform, or not. */
static inline spvb_id spvb_index_marked_by(const spvb_module *module, spvb_id index_source,
                                           spvb_id value)
{
    return index_source &&
                   spvb_has_decoration(module, value, SPVB_NO_MEMBER, SpvDecorationNonUniform)
               ? spvb_index_via(module, index_source, SPVB_DIVERGES)
               : index_source;
}

#endif
