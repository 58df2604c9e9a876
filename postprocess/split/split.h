/* Type legalization, as the passes `matrices` and `wide-vectors` share it: replace a type that
 * SPIR-V lacks everywhere, and split the instructions on it into legal pieces. A piece is a column
 * of a matrix, or up to four lanes of a vector.
 *
 *     %c = OpIAdd %v6int %a %b   =>   %c0 = OpIAdd %v4int %a0 %b0
 *                                     %c1 = OpIAdd %v2int %a1 %b1
 *                                     %c  = OpCompositeConstruct %v6int %c0 %c1
 *
 * A rewritten value is a construct of its pieces. A later split instruction takes %c0 and %c1
 * straight from it, and a sweep at the end removes the constructs that nobody used.
 *
 * A replaced type keeps its id and becomes an array, so phis, calls, variables and most paths into
 * composites need no change. That happens last: while code is rewritten, every type still reads as
 * the frontend wrote it.
 *
 *     split.c              the order of these steps, and the walk
 *     vector_widths.c      which widths of vector a module may keep
 *     pieces.c             taking values apart and putting them together
 *     lanes.c              collecting single lanes, and finding one at run time
 *     lanewise.c           one instruction per piece, for the rows of lanewise_table.c
 *     buffer_layouts.c     the stored types, which keep a buffer's bytes
 *     stored_values.c      converting values from and to those types
 *     access_chains.c      pointers into those types
 *     loads_and_stores.c   accesses through those pointers, with memory_operands.c
 *     debug_types.c        what debug info says of the types
 *     sweep.c              removing what is left unused */
#ifndef SPVB_POSTPROCESS_SPLIT_SPLIT_H
#define SPVB_POSTPROCESS_SPLIT_SPLIT_H

#include "analysis/constants.h"
#include "postprocess/operation.h"

enum {
    SPVB_PIECE_LANES = 4
};

/* The traits of an id: what is known of it, as bits. */
enum {
    /* Of a type. */
    SPVB_SPLIT = 1 << 0,    /* Instructions take its values piece by piece. */
    SPVB_REPLACED = 1 << 1, /* It becomes an array if it is split, else its only lane. */
    /* Of a type that is, or contains at any depth, the kind of type named. */
    SPVB_HOLDS_REPLACED = 1 << 2,
    SPVB_HOLDS_BOOL_MATRIX = 1 << 3,
    SPVB_HOLDS_WIDE_VECTOR = 1 << 4,
    /* Of a pointer type whose pointee holds a replaced type. */
    SPVB_POINTS_AT_REPLACED = 1 << 5,

    /* Of a construct that lists the pieces of a wide vector, not yet its lanes. */
    SPVB_IN_PIECES = 1 << 6,
    /* Of a pointer whose instruction was removed. See access_chains.h. */
    SPVB_ELIMINATED = 1 << 7,
    /* Of anything that the sweep removes if it has no user. */
    SPVB_REMOVABLE = 1 << 8,
    /* Of a struct or array type that has a separate stored type for buffers. */
    SPVB_HAS_STORED_TYPE = 1 << 9,
};

typedef struct spvb_split spvb_split;

/* Where the two passes differ. */
typedef struct spvb_split_rules {
    const char *noun; /* "matrix" or "vector", for messages. */
    /* The traits that a type has of its own, not through its parts. */
    unsigned (*classify)(spvb_split *split, const spvb_instruction *type);
    /* Rewrites an operation that takes or gives a split or replaced type. Returns the value to use
     * instead, which may be the operation's own result, or SPVB_NO_ID if it has no rule. */
    spvb_id (*rewrite)(spvb_split *split, const spvb_operation *operation);
    /* Whether debug info may go on describing a vector of this width. NULL means yes. */
    bool (*keeps_width)(const spvb_pass *pass, uint32_t lanes);
} spvb_split_rules;

struct spvb_split {
    spvb_pass *pass;
    spvb_module *module;
    const spvb_split_rules *rules;
    SPVB_ARRAY(uint16_t) traits;
    spvb_id first_new_id;

    spvb_instruction *current;
    bool is_constant;              /* Whether `current` stands among the globals. */
    spvb_instruction *first_label; /* Of its function. */

    /* A value and an index -> that part or piece, so that a block extracts each only once. An
     * entry older than `first_usable_id` was made in another block, which may not dominate this
     * one. */
    spvb_map extracted;
    spvb_id first_usable_id;
    spvb_word_array in_pieces; /* The values that have SPVB_IN_PIECES. */

    spvb_map pairs;       /* Two types -> a struct of them. */
    spvb_map temporaries; /* A function's first label and a type -> a variable. */
    SPVB_ARRAY(const struct spvb_buffer_layout *) layouts;
    spvb_map layout_numbers;      /* A type and its rules -> an index of `layouts` plus 1. */
    spvb_map eliminated_pointers; /* Each to its spvb_traced_pointer. */
    bool has_logical_copies;      /* Between a plain and a stored type. */
};

#define SPVB_SPLIT_NEW(split, type, count) SPVB_NEW(&(split)->pass->scratch, type, count)

/* Works out the traits of every type. */
spvb_split spvb_start_split(spvb_pass *pass, const spvb_split_rules *rules);

/* Refuses an Input or Output variable whose type has a trait, and says that it `holds` this. */
void spvb_refuse_stage_variables(spvb_split *split, unsigned trait, const char *holds);

/* Rewrites all code, then all types. */
void spvb_run_split(spvb_split *split);

static inline bool spvb_has_trait(const spvb_split *split, spvb_id id, unsigned traits)
{
    return id < split->traits.count && split->traits.items[id] & traits;
}

void spvb_add_traits(spvb_split *split, spvb_id id, unsigned traits);

/* Replaces the current instruction by `value`, unless that is its own result. */
void spvb_replace_current(spvb_split *split, spvb_id value);

/* Refuses the current instruction, and names what it does. */
_Noreturn void spvb_refuse_operation(spvb_split *split, const char *format, ...) SPVB_PRINTF(2, 3);
_Noreturn void spvb_refuse_shapes(spvb_split *split);

#endif
