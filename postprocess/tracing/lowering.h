/* The rewriting, once the points-to analysis is over. See tracing.h.
 *
 * Each specialization that is called gets a function, and one walk of that. An instruction that
 * makes a traced reference leaves a spvb_choice behind and goes. One that uses such a reference
 * builds it anew.
 *
 *     copies.c        a function for each specialization, and a variable for each moved local
 *     choices.c       choices to integers and back
 *     handles.c       the same for handles, and the types that hold them
 *     lowering.c      the walk
 *     signatures.c    parameters and calls
 *     comparisons.c   OpPtrEqual and OpPtrDiff
 *     uses.c          all other users, and the branch over their alternatives
 *     accesses.c      one use of one alternative
 *     gradients.c     derivatives that must stay out of that branch */
#ifndef SPVB_POSTPROCESS_TRACING_LOWERING_H
#define SPVB_POSTPROCESS_TRACING_LOWERING_H

#include "postprocess/tracing/points_to.h"

/* A reference at run time: it is the alternative whose label equals the value `selector`. One with
 * no alternative is undefined. */
typedef struct spvb_choice {
    spvb_reference *alternatives;
    uint32_t count;
    spvb_id selector; /* Needed only for two or more. */
    bool diverges;    /* The selector may differ within a quad. */
} spvb_choice;

/* A reference as integers: its tag, then its words. One that its candidates imply is SPVB_NO_ID. */
typedef struct spvb_encoding {
    spvb_id *values;
    uint32_t count;
} spvb_encoding;

/* How a block of the input ends, now that branches may have split it. */
typedef struct spvb_block_end {
    spvb_id label;
    spvb_instruction *terminator;
} spvb_block_end;

typedef struct spvb_tracing {
    spvb_solver *solver;
    spvb_tracer *tracer;
    spvb_pass *pass;
    spvb_module *module;
    spvb_arena *arena;
    spvb_map lowered_types;
    spvb_id handle_type;

    /* Of the function at hand. */
    spvb_specialization *current;
    spvb_map block_ends; /* By the label of the input. */
    spvb_block_end *end;
    spvb_instruction *first_split; /* The first merge instruction added to this block, or NULL. */
    bool has_splits;
    SPVB_ARRAY(struct spvb_open_phi) open_phis;
} spvb_tracing;

void spvb_lower_references(spvb_solver *solver);

static inline spvb_fact *spvb_current_fact(const spvb_tracing *job, spvb_id id)
{
    return spvb_fact_of(job->solver, job->current, id);
}

static inline bool spvb_is_traced(const spvb_tracing *job, spvb_id id)
{
    const spvb_fact *fact = spvb_current_fact(job, id);

    return fact && fact->is_traced;
}

/* copies.c */

/* Also lists the specializations that are called in `live`, and removes the functions that have
 * none. */
void spvb_copy_functions(spvb_tracing *job);
void spvb_move_locals(spvb_tracing *job);

/* choices.c */

spvb_choice spvb_new_choice(spvb_tracing *job, uint32_t room);

/* The choice of a reference that the walk has passed. */
spvb_choice spvb_choice_of(const spvb_tracing *job, spvb_id reference);
void spvb_set_choice(spvb_tracing *job, spvb_fact *fact, spvb_choice choice);

/* The condition that the choice is one of its alternatives. SPVB_NO_ID if it has no other. */
spvb_id spvb_is_alternative(spvb_tracing *job, spvb_choice choice, uint32_t which);

/* The value for the alternative that is chosen. SPVB_NO_ID among `values` stands for any. */
spvb_id spvb_pick(spvb_tracing *job, spvb_choice choice, const spvb_id *values);

/* An encoding for `set`, with `placeholder` for each value that it needs. */
spvb_encoding spvb_encoding_for(spvb_tracing *job, spvb_candidates set, spvb_id placeholder);

/* Replaces each value that `encoding` has by that of the choice. */
void spvb_encode(spvb_tracing *job, spvb_choice choice, spvb_encoding encoding);
spvb_choice spvb_decode(spvb_tracing *job, spvb_candidates set, spvb_encoding encoding);

/* The result of an instruction of the role SPVB_DERIVES. */
spvb_choice spvb_derive_choice(spvb_tracing *job, const spvb_instruction *derivation);

/* handles.c */

/* The type with a handle in place of each reference. */
spvb_id spvb_lowered_type(spvb_tracing *job, spvb_id type);

/* The same for the type of a value that is not traced, so that a pointer stays one. */
spvb_id spvb_kept_type(spvb_tracing *job, spvb_id type);

spvb_id spvb_make_handle(spvb_tracing *job, spvb_choice choice);

/* The handle of a value that is a reference. Any other value is returned as it is. */
spvb_id spvb_as_data(spvb_tracing *job, spvb_id value);

/* Gives the fact the choice that a handle holds. */
void spvb_open_handle(spvb_tracing *job, spvb_fact *fact, spvb_id handle);

/* signatures.c */

void spvb_lower_signature(spvb_tracing *job);
void spvb_lower_call(spvb_tracing *job, spvb_instruction *call, const spvb_fact *fact);

/* comparisons.c */

void spvb_lower_comparison(spvb_tracing *job, spvb_instruction *comparison);

/* uses.c */

/* Replaces a user of traced references. Its result keeps its id. */
void spvb_lower_use(spvb_tracing *job, spvb_instruction *user);

/* accesses.c */

/* Emits a copy of `user`, and returns its result. `references` has the alternative for each
 * operand that is traced, and no path for any other. */
spvb_id spvb_emit_use(spvb_tracing *job, spvb_instruction *user, const spvb_reference *references);

/* gradients.c */

bool spvb_takes_derivatives(SpvOp opcode);

/* Replaces a sample with an implicit level of detail by one with gradients, and returns that. */
spvb_instruction *spvb_make_gradients_explicit(spvb_tracing *job, spvb_instruction *sample);

#endif
