/* The state of a function's body while it is built: the block that code goes to, and the open
 * constructs, which are ifs, short circuits, loops and switches. An arm of one is a then, an else,
 * a case, a loop's body or its continuing part, which is SPIR-V's continue construct.
 *
 * Dead code, such as what follows a return, is emitted behind the terminator of the last block, so
 * that its values can be checked and used. It is removed when the next block begins. A construct
 * that opens in dead code emits nothing. */
#ifndef SPVB_BUILDER_FLOW_BODY_H
#define SPVB_BUILDER_FLOW_BODY_H

#include "analysis/call_graph.h"
#include "builder/arguments/checks.h"
#include "builder/flow/functions.h"
#include "builder/flow/ssa.h"

#include <spvb/flow.h>

/* A block that is yet to begin, and the branches to it so far. */
typedef struct spvb_join {
    spvb_id label;
    SPVB_ARRAY(spvb_edge) edges;
} spvb_join;

typedef enum spvb_construct_kind {
    SPVB_IF = 1 << 0,
    SPVB_SHORT_CIRCUIT = 1 << 1,
    SPVB_LOOP = 1 << 2,
    SPVB_SWITCH = 1 << 3,
    SPVB_ANY_CONSTRUCT = SPVB_IF | SPVB_SHORT_CIRCUIT | SPVB_LOOP | SPVB_SWITCH,
} spvb_construct_kind;

typedef enum spvb_jump {
    SPVB_BREAK,
    SPVB_CONTINUE,
} spvb_jump;

typedef struct spvb_open_construct spvb_open_construct;

struct spvb_open_construct {
    spvb_construct_kind kind;
    uint32_t depth; /* From 1. */
    spvb_open_construct *outer;
    spvb_open_construct *spare; /* Memory to reuse for a construct inside this one. */
    /* The innermost loop, and the innermost loop or switch. Either may be this construct. */
    spvb_open_construct *loop;
    spvb_open_construct *breakable;
    /* The depth of the innermost loop that has reached its continuing part, or 0. */
    uint32_t continuing_depth;

    /* An edge from the header block. The value of a selection's is its condition. */
    spvb_edge header;
    spvb_instruction *merge_instruction; /* NULL in dead code. */
    spvb_instruction *branch;
    spvb_join merge;
    spvb_join continuing;
    spvb_id skippable_from; /* The first id that a continue may skip. */
    spvb_id arm;            /* The first block of the current arm. */
    spvb_id arm_start;      /* The first id that was made in it. */
    bool has_last_arm;      /* Whether it has its else, continuing part or default. */

    /* For multi-level jumps (see jumps.c): whether a break, or a continue, is on its way to this
     * construct, and the depth of the outermost target of the jumps that pass through its merge
     * block, or 0. */
    bool has_pending_jump[SPVB_CONTINUE + 1];
    uint32_t farthest_target;

    spvb_id selector_type;
    spvb_word_array targets; /* The operands of OpSwitch. */
    spvb_map cases;
};

typedef struct spvb_id_range {
    spvb_id first;
    spvb_id end;
} spvb_id_range;

typedef struct spvb_body spvb_body;

struct spvb_body {
    spvb_body *outer;
    spvb_body *spare;
    spvb_instruction *function;
    spvb_instruction *last_variable; /* Or the first OpLabel, if there is no variable. */
    spvb_instruction *end;           /* What follows the cursor. */
    /* A construct that opens in other code, such as a loaded function, gets a body of its own. This
     * is the block that it splits, or SPVB_NO_ID for a body from spvb_function_begin. */
    spvb_id split_block;

    spvb_id label;
    spvb_instruction *terminator; /* Of the last block, if the code that comes now is dead. */
    spvb_open_construct *construct;
    spvb_open_construct *spare_construct;
    /* The caller's labels that are made or branched to, and have no place yet. */
    uint32_t pending_label_count;
    bool has_labels; /* So its locals are variables. */
    uint32_t first_local;
    spvb_id discarder; /* See discards.c. */

    spvb_id first_id;
    SPVB_ARRAY(spvb_id_range) out_of_scope; /* In order. See value_scopes.c. */
    spvb_ssa ssa;
};

struct spvb_flow_state {
    spvb_body *body;
    spvb_body *spare_body;
    SPVB_ARRAY(spvb_ssa_local) locals;
    size_t phi_inputs;       /* Of all phis so far, needed or not. Counts against a limit. */
    spvb_map pending_labels; /* A label that is or was pending -> its function. */
    spvb_map kept_in_scope;  /* A value that outlives its arm -> its function. */

    spvb_call_graph calls; /* A node's facts are its spvb_stage_need bits. */

    /* The cursor at the last call of spvb_function_at_cursor, and the answer. */
    const spvb_instruction *cached_cursor;
    spvb_instruction *cached_function;
};

/* bodies.c */

/* The module's state, which is made if need be. */
struct spvb_flow_state *spvb_flow_of(spvb_module *module);

/* The body whose code ends at the cursor, or NULL. */
static inline spvb_body *spvb_current_body(const spvb_module *module)
{
    spvb_body *body = module->flow ? module->flow->body : NULL;

    return body && module->cursor && spvb_after(module, module->cursor) == body->end ? body : NULL;
}

/* The current body, which must be one that spvb_function_begin opened. */
spvb_body *spvb_require_body(spvb_module *module);

spvb_instruction *spvb_function_at_cursor(spvb_module *module);

spvb_body *spvb_push_body(spvb_module *module, spvb_instruction *function);
void spvb_pop_body(spvb_module *module);

/* Push and pop a body around a construct in the middle of a block that other code made. */
spvb_body *spvb_split_block(spvb_module *module);
void spvb_end_split(spvb_module *module, spvb_body *body);

/* blocks.c */

/* An edge from the current block. */
static inline spvb_edge spvb_edge_here(const spvb_body *body, spvb_id value)
{
    return (spvb_edge){body->label, body->ssa.node, value};
}

void spvb_begin_block(spvb_module *module, spvb_body *body, spvb_id label, const spvb_edge *edges,
                      uint32_t count);

/* A block that a merge instruction names, and that nothing branches to. */
void spvb_add_dead_block(spvb_module *module, spvb_body *body, spvb_id label, SpvOp terminator,
                         spvb_words operands);

/* These end the current block. They do nothing in dead code. */
void spvb_end_block(spvb_module *module, spvb_body *body, SpvOp terminator, spvb_words operands);
void spvb_branch(spvb_module *module, spvb_body *body, spvb_join *target, spvb_id value);

/* Merges the values that the edges carry into a join that has just begun. That takes an OpPhi
 * unless they are all the same. */
spvb_id spvb_joined_value(spvb_module *module, const spvb_join *join, spvb_id type);

/* Whether the current block is `label`, is live and holds no code. */
bool spvb_is_empty_block(const spvb_module *module, const spvb_body *body, spvb_id label);

void spvb_remove_dead_code(spvb_module *module, spvb_body *body);

/* constructs.c */

/* Opens a construct, in the current body or else in a split block. */
spvb_body *spvb_begin_construct(spvb_module *module, spvb_construct_kind kind);

/* spvb_enter for a call whose innermost open construct must be one of `kinds`. */
spvb_body *spvb_enter_construct(spvb_module *module, const char *call, unsigned kinds);

/* Closing a construct takes both. The first ends the current arm and begins the merge block, and
 * the construct can be read until another opens. The second ends any spvb_split_block. */
void spvb_merge_construct(spvb_module *module, spvb_body *body);
void spvb_finish_construct(spvb_module *module, spvb_body *body);

/* Gives other operands to the merge instruction or the branch of the innermost construct. */
void spvb_rewrite_header(spvb_module *module, spvb_body *body, spvb_instruction **instruction,
                         spvb_words operands);

const char *spvb_construct_name(const spvb_open_construct *construct);

bool spvb_check_condition(spvb_module *module, const char *parameter, spvb_id *condition);

/* selections.c and jumps.c */

void spvb_open_if(spvb_module *module, spvb_id condition);
void spvb_close_if(spvb_module *module, spvb_body *body);

/* Whether a jump may lead to the construct at `depth`, or with 0 out of the function. */
bool spvb_check_jump(spvb_module *module, const spvb_body *body, uint32_t depth);

/* spvb_merge_construct and spvb_finish_construct for a loop or switch. In between, it dispatches
 * the multi-level jumps that only pass through the merge block. */
void spvb_close_breakable(spvb_module *module, spvb_body *body);

/* labels.c */

void spvb_put_locals_in_memory(spvb_module *module, spvb_body *body);

/* Makes a block of the dead code at the cursor, since a label may yet lead into what follows. */
void spvb_revive_dead_code(spvb_module *module, spvb_body *body);

/* discards.c */

void spvb_discard_by_call(spvb_module *module, spvb_body *body);

/* value_scopes.c */

/* Puts the values that were made since the id `first` out of scope. */
void spvb_end_value_scope(spvb_module *module, spvb_body *body, spvb_id first);

/* The same for the current arm of the innermost construct. The next arm starts here. */
void spvb_end_arm(spvb_module *module, spvb_body *body);

/* Keeps a value in scope that is known to dominate the cursor. */
void spvb_keep_in_scope(spvb_module *module, const spvb_body *body, spvb_id value);

/* functions.c and calls.c */

spvb_id spvb_find_parameter(spvb_module *module, size_t index);

/* A function's node in the call graph, or NULL if memory ran out. */
spvb_call_node *spvb_function_node(spvb_module *module, spvb_id function);

/* The first OpLabel of a function, or else its OpFunctionEnd. */
spvb_instruction *spvb_after_parameters(const spvb_module *module, spvb_instruction *function);

/* The OpFunction of an id, or NULL after an error. */
spvb_instruction *spvb_check_function(spvb_module *module, spvb_id function);

#endif
