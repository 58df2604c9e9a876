/* SSA construction for locals, done while the code is built.
 *
 * The problem: a frontend sets and reads a local as if it were a variable, but an id is assigned
 * only once. Each read must become the id of the assignment that reaches it, or an OpPhi where
 * paths with different assignments meet.
 *
 * The technique is that of Braun et al., "Simple and Efficient Construction of Static Single
 * Assignment Form": a read searches backwards for its assignment, and phis are made on demand.
 * Their search goes block by block. This one skips along the dominator tree, so a branch costs
 * nothing for a local that it does not set, and a local costs nothing where it is not read.
 *
 * Blocks ("nodes") are numbered as they begin, so every edge but a back edge leads to a higher
 * number. Each local lists the nodes that set it. A read in node N goes so (locals.c):
 *
 *   1. Find A, the last node up to N that sets the local.
 *   2. If N is in a loop that starts after A, and that sets the local later on or is still open,
 *      a value may arrive by the back edge. The answer is a phi in that loop's header.
 *   3. Otherwise let D be the first dominator of N after A. Nothing sets the local from D to N.
 *      If A is N, or is D's immediate dominator, the answer is A's value.
 *   4. Otherwise, if paths meet at D, the answer is a phi in D.
 *   5. Otherwise D has one way in, which bypasses A. Search again from D's predecessor.
 *
 * For example:
 *
 *     1:  x = a; if (c)
 *     2:      x = b;
 *     3:  else use(x);     A is 2 and D is 3, which bypasses 2. The search from 1 finds a.
 *     4:  use(x);          A is 2 and D is 4, where paths meet. So x is phi(b, a).
 *
 * A new phi is empty, since a back edge may not exist yet. When the function ends, phis.c finds the
 * inputs of each, and removes those that are trivial or unused. */
#ifndef SPVB_BUILDER_FLOW_SSA_H
#define SPVB_BUILDER_FLOW_SSA_H

#include "analysis/dominator_tree.h"
#include "builder/core/module.h"

typedef struct spvb_edge {
    spvb_id label; /* Of the block that it leaves. */
    uint32_t node; /* The node at whose end the locals are read for this edge. */
    spvb_id value; /* What else it carries: a short circuit's result, or a jump's selector. */
} spvb_edge;

/* A block of the control flow graph. The graph starts only with the function's first local or loop,
 * and node 0 stands for all blocks before that. */
typedef struct spvb_node {
    spvb_id label;
    uint32_t first_edge;
    uint32_t edge_count;
    uint32_t loop;     /* The header of the innermost loop that holds it, or 0. */
    uint32_t loop_end; /* Of a header: its loop's last node, or UINT32_MAX while that is open. */
} spvb_node;

typedef struct spvb_assignment {
    uint32_t node;
    spvb_id value;   /* SPVB_NO_ID is undefined. */
    spvb_slot after; /* The cursor at the time, for labels.c. */
} spvb_assignment;

typedef struct spvb_ssa_local {
    spvb_id function;
    spvb_id type;
    const char *name;
    spvb_id description; /* Its DebugLocalVariable. */
    spvb_id variable;    /* Once its function has labels. See labels.c. */
    bool is_non_uniform;
    SPVB_ARRAY(spvb_assignment) assignments; /* The last of each node, in the nodes' order. */
} spvb_ssa_local;

typedef struct spvb_phi {
    spvb_id id;
    uint32_t local;
    uint32_t node;

    /* The rest belongs to phis.c. */
    spvb_id replaced_by; /* `id` itself, unless the phi has proved trivial. */
    uint32_t first_input;
    uint32_t agreed_inputs; /* How many of the inputs are known to be itself or `agreed_value`. */
    spvb_id agreed_value;
    uint32_t use; /* One link of the circular list of the inputs that name this phi. */
    uint32_t use_count;
    bool is_needed;
} spvb_phi;

typedef struct spvb_phi_input {
    spvb_id value;
    uint32_t phi;
    uint32_t next_use;
} spvb_phi_input;

/* The state of one function. */
typedef struct spvb_ssa {
    uint32_t node;
    uint32_t loop;
    bool has_assigned; /* Whether the current node sets any local. */
    SPVB_ARRAY(spvb_node) nodes;
    spvb_dominator_tree dominators; /* Numbered as `nodes`. */
    SPVB_ARRAY(spvb_edge) edges;
    spvb_map entry_values; /* A local and a node -> the value on entry. */

    SPVB_ARRAY(spvb_phi) phis;
    spvb_map phi_numbers; /* A phi's id -> its index plus 1. */
    SPVB_ARRAY(spvb_phi_input) inputs;
    spvb_word_array worklist;
} spvb_ssa;

/* nodes.c */

/* Makes the graph, if there is none yet, so that the current block has a node of its own. */
bool spvb_start_graph(spvb_module *module, spvb_ssa *ssa);

void spvb_add_node(spvb_module *module, spvb_ssa *ssa, spvb_id label, const spvb_edge *edges,
                   uint32_t count);

/* Makes the current node, which has one edge so far, the header of a loop. */
void spvb_open_loop_node(spvb_module *module, spvb_ssa *ssa);
void spvb_close_loop_node(spvb_ssa *ssa, spvb_edge back_edge);

/* locals.c */

/* A local's value at the end of a node, or SPVB_NO_ID if it is undefined. */
spvb_id spvb_value_in_node(spvb_module *module, spvb_ssa *ssa, uint32_t local, uint32_t node);

void spvb_give_variable(spvb_module *module, spvb_ssa_local *local);

/* phis.c */

/* Adds an OpPhi to a block, which may be the one that the cursor is in. */
spvb_id spvb_add_phi(spvb_module *module, spvb_id label, spvb_id type, spvb_words operands);

/* Completes the phis of a function, and leaves `ssa` ready for the next. */
void spvb_finish_ssa(spvb_module *module, spvb_ssa *ssa, spvb_instruction *function);

#endif
