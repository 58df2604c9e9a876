/* The points-to analysis, which finds the candidates of each reference.
 *
 * It is inclusion-based, as Andersen's is: each instruction says that some set includes others, and
 * is evaluated again whenever one that it read has grown. It is:
 * - flow-insensitive: a variable may hold whatever is stored in it anywhere;
 * - field-sensitive: each member has its own slot, though the elements of an array share one;
 * - context-sensitive: a function is *specialized* for each combination of its arguments' sets.
 *   So f(a) and f(b) each get code without a branch, and f(&a[i]) and f(&a[j]) share theirs. Past
 *   a budget, all further calls share one specialization, whose sets are the unions.
 *
 * A parameter stays a parameter if its argument is legal and it does not escape. It is then a root,
 * like a variable. Any other root has to be visible wherever it is used, so a local that reaches
 * another function *moves* to the Private class. That is sound since a shader has no recursion. */
#ifndef SPVB_POSTPROCESS_TRACING_POINTS_TO_H
#define SPVB_POSTPROCESS_TRACING_POINTS_TO_H

#include "postprocess/tracing/paths.h"

typedef struct spvb_candidate {
    const spvb_path *path;
    uint32_t slot;
    spvb_id index_source;
} spvb_candidate;

/* Sorted by slot, and then by tag. It never changes. */
typedef struct spvb_candidates {
    const spvb_candidate *items;
    uint32_t count;
} spvb_candidates;

typedef struct spvb_fact spvb_fact;
typedef struct spvb_specialization spvb_specialization;

typedef struct spvb_reader {
    spvb_fact *fact;
    struct spvb_reader *next;
} spvb_reader;

/* A set that grows, and those who have read it since it last did. */
typedef struct spvb_cell {
    spvb_candidates set;
    spvb_reader *readers;
} spvb_cell;

/* What a variable holds, or a parameter that stays. */
typedef struct spvb_memory {
    spvb_cell stored;
    spvb_cell passed; /* What the caller's variable holds. */
} spvb_memory;

/* What is known of one node in one specialization. */
struct spvb_fact {
    spvb_node *node;
    spvb_specialization *owner;
    spvb_cell value;
    spvb_memory *memory;
    spvb_specialization *callee;
    spvb_fact *next_queued;
    bool is_queued;
    bool is_traced; /* Its instruction will go, and each use will build it anew. */

    /* For the rewriting. */
    spvb_id id; /* Its result, in the specialization's copy of the function. */
    struct spvb_choice *choice;
};

/* What a call hands to one parameter. */
typedef struct spvb_argument {
    spvb_candidates set; /* Its own, or if it stays, what it points at. */
    bool stays;
} spvb_argument;

struct spvb_specialization {
    spvb_routine *routine;
    const spvb_argument *arguments; /* One for each parameter that has a node. */
    bool is_shared;                 /* Its arguments' sets are no part of its key. */
    spvb_fact *facts;               /* One for each node. */
    uint32_t evaluated;             /* How many have had their first turn. */
    spvb_cell result;
    spvb_instruction *function; /* Set once it is known to be called. */
};

typedef struct spvb_solver {
    spvb_tracer *tracer;
    spvb_specialization *globals;
    /* Those that need no call. The rewriting appends all that they lead to. */
    SPVB_ARRAY(spvb_specialization *) live;
    spvb_map specializations;
    spvb_map moves; /* A local's id -> its `movable`. */
    SPVB_ARRAY(spvb_node *) moved;
    uint32_t handle_words; /* The most that any handle has to hold, besides its tag. */

    spvb_fact *current;
    SPVB_ARRAY(spvb_specialization *) unfinished;
    spvb_fact *first_queued;
    spvb_fact *last_queued;
    SPVB_ARRAY(spvb_candidate) gathered;
    SPVB_ARRAY(spvb_argument) arguments;
    uint64_t copied_words;
    uint64_t work;
} spvb_solver;

void spvb_solve_points_to(spvb_solver *solver);

/* NULL for an id that has no active node. Refuses one of another function. */
spvb_fact *spvb_fact_of(const spvb_solver *solver, const spvb_specialization *specialization,
                        spvb_id id);

spvb_fact *spvb_fact_in(const spvb_solver *solver, const spvb_specialization *specialization,
                        const spvb_node *node);

/* cells.c: the sets, and the queue. A new set is gathered piece by piece, and then joined into a
 * cell or kept as it is. */

/* The current fact will be evaluated again when the cell grows. */
spvb_candidates spvb_read_cell(spvb_solver *solver, spvb_cell *cell);
void spvb_wake_readers(spvb_solver *solver, spvb_cell *cell);

void spvb_gather_one(spvb_solver *solver, spvb_reference reference, uint32_t slot);

/* Gathers `count` slots of a set from `first` on, as the slots from `to` on. */
void spvb_gather_slots(spvb_solver *solver, spvb_candidates set, uint32_t first, uint32_t count,
                       uint32_t to);

/* Gathers a set that has come by way of a value. See spvb_index_via. */
void spvb_gather_via(spvb_solver *solver, spvb_candidates set, spvb_id via);

spvb_candidates spvb_take_gathered(spvb_solver *solver);
bool spvb_are_same_sets(spvb_candidates a, spvb_candidates b);
void spvb_join(spvb_solver *solver, spvb_cell *cell, spvb_candidates set);

/* points_to.c, for calls.c. */

/* spvb_join for a cell of `holder`, which moves any other function's locals among the roots. */
void spvb_hand_over(spvb_solver *solver, const spvb_routine *holder, spvb_cell *cell,
                    spvb_candidates set);

/* These gather what a root holds, and add what was gathered to it. */
void spvb_gather_memory(spvb_solver *solver, spvb_node *root, uint32_t first, uint32_t count);
void spvb_store_gathered(spvb_solver *solver, spvb_node *root);

spvb_memory *spvb_memory_of(spvb_solver *solver, spvb_fact *fact);

/* calls.c */

spvb_specialization *spvb_new_specialization(spvb_solver *solver, spvb_routine *routine);
void spvb_add_roots(spvb_solver *solver);
void spvb_evaluate_call(spvb_solver *solver, spvb_fact *call);

static inline spvb_reference spvb_reference_of(spvb_candidate candidate)
{
    return (spvb_reference){candidate.path, NULL, candidate.index_source, candidate.path->tag};
}

#endif
