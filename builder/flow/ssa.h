/* Locals in SSA form.
 *
 * Blocks are numbered in the order in which they begin, which is a topological order but for back
 * edges, and each local lists the blocks that set it. A read finds the last of those, and climbs
 * the dominator tree to the one block where paths with other values can come in. So a branch costs
 * nothing for a local that it does not touch, and a local nothing where it is not read.
 *
 * A read that ends at a join gets an empty OpPhi. The end of the function, where every loop is
 * known, fills in the phis, and removes those that are trivial or unused. */
#ifndef SPVB_BUILDER_FLOW_SSA_H
#define SPVB_BUILDER_FLOW_SSA_H

#include "analysis/dominator_tree.h"
#include "builder/core/module.h"

typedef struct spvb_edge {
    spvb_id label; /* Of the block that it leaves. */
    uint32_t node; /* The locals have the values that they have at the end of this one. */
    spvb_id value; /* What else it carries, if anything. */
} spvb_edge;

/* A block. Node 0 stands for all of those before the function's first local or loop. */
typedef struct spvb_node {
    spvb_id label;
    uint32_t first_edge;
    uint32_t edge_count;
    uint32_t loop;     /* The header of the innermost loop that holds it, or 0. */
    uint32_t loop_end; /* Of a header: its loop's last node, or UINT32_MAX while that is open. */
} spvb_node;

typedef struct spvb_assignment {
    uint32_t node;
    spvb_id value; /* SPVB_NO_ID is undefined. */
} spvb_assignment;

typedef struct spvb_ssa_local {
    spvb_id function;
    spvb_id type;
    const char *name;
    spvb_id description; /* Its DebugLocalVariable. */
    bool is_non_uniform;
    SPVB_ARRAY(spvb_assignment) assignments; /* The last in each node. */
} spvb_ssa_local;

typedef struct spvb_phi {
    spvb_id id;
    uint32_t local;
    uint32_t node;

    /* The rest belongs to phis.c. */
    spvb_id replaced_by; /* `id`, unless it is trivial. */
    uint32_t first_input;
    uint32_t agreed_inputs; /* How many of the inputs are known to be itself or `agreed_value`. */
    spvb_id agreed_value;
    uint32_t use; /* One of the ring of inputs that name it. */
    uint32_t use_count;
    bool is_needed;
} spvb_phi;

typedef struct spvb_phi_input {
    spvb_id value;
    uint32_t phi;
    uint32_t next_use;
} spvb_phi_input;

typedef struct spvb_ssa {
    uint32_t node;
    uint32_t loop;
    bool has_assigned; /* In this node. */
    SPVB_ARRAY(spvb_node) nodes;
    spvb_dominator_tree dominators; /* Numbered as `nodes`. */
    SPVB_ARRAY(spvb_edge) edges;
    spvb_map entry_values; /* A local and a node, to the value on entry. */

    SPVB_ARRAY(spvb_phi) phis;
    spvb_map phi_numbers; /* A phi's id, to its index plus 1. */
    SPVB_ARRAY(spvb_phi_input) inputs;
    spvb_word_array worklist;
} spvb_ssa;

/* nodes.c */

/* Makes the graph, if there is none yet, so that the current block has a node of its own. */
bool spvb_start_graph(spvb_module *module, spvb_ssa *ssa);

void spvb_add_node(spvb_module *module, spvb_ssa *ssa, spvb_id label, const spvb_edge *edges,
                   uint32_t count);

/* Makes the current node, which has one edge, the header of a loop. */
void spvb_open_loop_node(spvb_module *module, spvb_ssa *ssa);
void spvb_close_loop_node(spvb_ssa *ssa, spvb_edge back_edge);

/* locals.c */

/* A local's value at the end of a node, or SPVB_NO_ID if it is undefined. */
spvb_id spvb_value_in_node(spvb_module *module, spvb_ssa *ssa, uint32_t local, uint32_t node);

/* phis.c */

/* Adds an OpPhi to a block, which may be the one that the cursor is in. */
spvb_id spvb_add_phi(spvb_module *module, spvb_id label, spvb_id type, spvb_words operands);

/* Completes the phis of a function, and leaves `ssa` ready for the next. */
void spvb_finish_ssa(spvb_module *module, spvb_ssa *ssa, spvb_instruction *function);

#endif
