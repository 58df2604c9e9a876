/* A round of the optimizer: walks a function once, in the order of execution, and builds a new one.
 *
 * It is abstract interpretation. Each old value is mapped to a new one, which may be a constant or
 * a value that exists already. Each slot has its current value. A branch on a constant walks only
 * one arm, a call walks the callee, and unrolling walks a loop's body again and again. So inlining,
 * promotion, folding and numbering all help one another within one walk, and no list of uses is
 * needed. What is made and never used is left to dead_code.c. */
#ifndef SPVB_OPTIMIZE_CODE_REBUILD_H
#define SPVB_OPTIMIZE_CODE_REBUILD_H

#include "analysis/dominator_tree.h"
#include "optimize/code/ir.h"

enum {
    /* From here on, a number in a slot is no value but a version of memory. */
    OPT_FIRST_VERSION = 1 << 30,
    /* So many operands are put together on the stack. */
    OPT_FEW_OPERANDS = 16,
};

/* An `if` with one arm that jumps to the exit of a block, as in `if (done) return;`. */
typedef struct opt_guard {
    opt_construct *construct;
    uint32_t leaving_arm;
} opt_guard;

/* The function that is being walked: the root, or an inlined call. */
typedef struct opt_frame {
    const opt_function *source;
    uint32_t base;      /* The first of its slots. */
    opt_label *returns; /* NULL for the root. */
    uint32_t result_slot;
    spvb_id inlined_at; /* The DebugInlinedAt of the call, if any. */
} opt_frame;

/* Where the next node goes. */
typedef struct opt_cursor {
    opt_node **link;
    opt_node **last_link; /* That which points to the last node. */
    uint32_t first_guard; /* Those before it are outside of the current region or block. */
} opt_cursor;

typedef struct rebuilder {
    optimizer *opt;
    spvb_module *module;
    opt_round round;
    opt_frame frame;

    opt_cursor cursor;
    bool is_reachable;
    opt_construct *innermost;
    SPVB_ARRAY(opt_guard) guards;
    uint32_t line;
    uint32_t scope;
    size_t steps; /* The nodes that were walked. */
    uint32_t unrolling_depth;

    /* numbering.c */
    spvb_dominator_tree dominators;
    spvb_word_array path; /* The dominators of the current block, by depth. */
    uint32_t block;
    spvb_map numbers;

    /* slots.c */
    opt_trie *state;
    uint32_t epoch;
    uint32_t height;
    opt_value next_version;
    opt_slot *slots;
    uint32_t slot_count;
    uint32_t stamp;
    spvb_word_array differing;

    spvb_map tables; /* A constant -> the read-only variable that holds it. */
} rebuilder;

/* An instruction that may or may not have to be made. */
typedef struct opt_expression {
    uint32_t opcode;
    spvb_id type;
    spvb_words operands;
    uint32_t value_mask;
    uint8_t effects;
    uint8_t marks;
    spvb_id original;
    opt_value version;
} opt_expression;

/* One whose operands are all values, and that has no effect. */
static inline opt_expression opt_pure(uint32_t opcode, spvb_id type, spvb_words operands)
{
    return (opt_expression){opcode, type, operands, .value_mask = UINT32_MAX};
}

/* Room for operands: `few`, which has OPT_FEW_OPERANDS words, if that is enough. */
static inline uint32_t *opt_room(const rebuilder *state, uint32_t *few, size_t count)
{
    return count <= OPT_FEW_OPERANDS ? few
                                     : spvb_arena_allocate(state->opt->arena, count, sizeof *few);
}

/* rebuild.c */

/* What an old value is at this point. */
opt_value spvb_opt_map(rebuilder *state, opt_value old);

/* Walks an old region to its end. If that is a jump to a label that is mapped to none, returns the
 * label, and the cursor is still reachable. Otherwise returns NULL. */
opt_label *spvb_opt_walk(rebuilder *state, const opt_region *region);
void spvb_opt_walk_node(rebuilder *state, opt_node *node);

/* A jump leaves the operands of its label's phis in slots, and the label takes them from there. */
void spvb_opt_pass_arguments(rebuilder *state, const opt_node *jump);
void spvb_opt_take_arguments(rebuilder *state, const opt_label *label);

/* numbering.c */

/* Starts a basic block, whose immediate dominator is `dominator`. */
void spvb_opt_enter_block(rebuilder *state, uint32_t dominator);
bool spvb_opt_is_available(const rebuilder *state, opt_value value);

/* A node in no region, and in the current block. */
opt_node *spvb_opt_make(rebuilder *state, const opt_expression *expression);
opt_node *spvb_opt_append(rebuilder *state, opt_node *node);

/* The value that is known for an expression here, or 0. */
opt_value spvb_opt_recall(const rebuilder *state, const opt_expression *expression);

/* Says what the expression is wherever `block` dominates. */
void spvb_opt_remember(rebuilder *state, const opt_expression *expression, opt_value value,
                       uint32_t block);

/* The known value, or else a new node. */
opt_value spvb_opt_number(rebuilder *state, const opt_expression *expression);

/* algebra.c */

/* Folds, simplifies or numbers an expression without effects. */
opt_value spvb_opt_compute(rebuilder *state, const opt_expression *expression);

/* composites.c */

opt_value spvb_opt_extract(rebuilder *state, opt_value whole, uint32_t index);
opt_value spvb_opt_construct(rebuilder *state, spvb_id type, spvb_words parts);
opt_value spvb_opt_insert(rebuilder *state, opt_value whole, opt_value part, spvb_words indices);
opt_value spvb_opt_copy_logically(rebuilder *state, spvb_id type, opt_value value);
opt_value spvb_opt_select_parts(rebuilder *state, const opt_expression *select);

/* The constant that a value is, also if it is made of constants part by part. Otherwise 0. */
spvb_id spvb_opt_as_constant(rebuilder *state, opt_value value);

/* vectors.c: these give 0 if they know nothing better than the instruction itself. */

opt_value spvb_opt_simplify_lane(rebuilder *state, opt_value *vector, uint32_t *index);
opt_value spvb_opt_simplify_vector(rebuilder *state, const opt_expression *expression);

/* slots.c */

/* 0 if the slot has no value yet. */
opt_value spvb_opt_get(const rebuilder *state, uint32_t slot);
void spvb_opt_set(rebuilder *state, uint32_t slot, opt_value value);
void spvb_opt_start_slots(rebuilder *state, uint32_t most);

/* Adds slots without values. Returns the first. */
uint32_t spvb_opt_push_slots(rebuilder *state, const opt_slot *slots, uint32_t count);

/* The values of all slots as they are now. Later changes leave it alone. */
opt_trie *spvb_opt_snapshot(rebuilder *state);
opt_value spvb_opt_get_from(const rebuilder *state, const opt_trie *snapshot, uint32_t slot);

/* Gives each slot what the jumps to a label agree on, or else a phi. */
void spvb_opt_merge_slots(rebuilder *state, opt_label *label);

static inline void opt_renew(rebuilder *state, uint32_t slot)
{
    spvb_opt_set(state, slot, state->next_version++);
}

/* memory.c */

/* These take the slots of a whole type apart, and put them together. */
opt_value spvb_opt_read_slots(rebuilder *state, uint32_t slot, spvb_id type);
void spvb_opt_write_slots(rebuilder *state, uint32_t slot, spvb_id type, opt_value value);

opt_value spvb_opt_point_at(rebuilder *state, uint32_t slot, spvb_id type);

opt_value spvb_opt_chain(rebuilder *state, const opt_expression *chain);
opt_value spvb_opt_load(rebuilder *state, opt_expression *load);
void spvb_opt_store(rebuilder *state, opt_expression *store);

/* Part `index` of what a load gives, loaded by itself. 0 if that is not possible. */
opt_value spvb_opt_narrow(rebuilder *state, opt_node *load, uint32_t index);

/* The slot that has the version of the memory behind a pointer, or its known value. */
uint32_t spvb_opt_memory_slot(const rebuilder *state, opt_value pointer);

/* control.c */

typedef struct opt_open_block {
    opt_construct *made;
    opt_node **start;
    uint32_t outer_first_guard;
} opt_open_block;

opt_open_block spvb_opt_open_block(rebuilder *state);
void spvb_opt_close_block(rebuilder *state, opt_open_block block);

/* Says that jumps to the exit of an old construct go to that of a new one. */
void spvb_opt_map_exit(const rebuilder *state, const opt_construct *old, const opt_construct *made);

/* The new construct for an old one. Its node is appended, and it is the innermost until closed. */
opt_construct *spvb_opt_open_construct(rebuilder *state, const opt_construct *old,
                                       opt_value selector);
void spvb_opt_close_construct(rebuilder *state, opt_construct *made);

/* Walks `old` into a region of the innermost construct. */
void spvb_opt_fill_region(rebuilder *state, opt_region *region, const opt_region *old);

/* Ends a region at a point that is never reached. */
void spvb_opt_end_path(rebuilder *state);

void spvb_opt_jump(rebuilder *state, opt_label *target);
opt_node *spvb_opt_new_edge(rebuilder *state, opt_label *target);

/* Goes on at a label, whose jumps are all there. */
void spvb_opt_place(rebuilder *state, opt_label *label);

void spvb_opt_walk_if(rebuilder *state, opt_construct *old);
void spvb_opt_walk_switch(rebuilder *state, opt_construct *old);

/* What a condition is known to be: 1 or 0, or -1 if it is not known. */
int spvb_opt_decide(rebuilder *state, opt_value condition);

/* selects.c: replaces an `if` whose exit has just been placed by selects, if its arms are small. */
void spvb_opt_flatten_if(rebuilder *state, opt_construct *made);

/* loops.c */

void spvb_opt_walk_loop(rebuilder *state, opt_construct *old);

/* Tells unrolling of an `if` that it has met, which may be a way out of its loop. */
void spvb_opt_note_test(rebuilder *state, opt_construct *test, bool is_decided);

#endif
