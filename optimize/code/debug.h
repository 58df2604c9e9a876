/* Debug info in the optimizer. It follows the code, and never changes what is done to that.
 *
 * A line and a scope are properties of each node. An inlined node's scope gets a DebugInlinedAt.
 * The DebugDeclare of a variable that is promoted becomes a DebugValue at each store to it. */
#ifndef SPVB_OPTIMIZE_CODE_DEBUG_H
#define SPVB_OPTIMIZE_CODE_DEBUG_H

#include "optimize/code/rebuild.h"

/* Indices in the optimizer's tables, counted from 1. */
typedef struct opt_debug_position {
    uint32_t line;
    uint32_t scope;
} opt_debug_position;

/* For read.c. The second gives a node, or NULL for an instruction that only moves the position. */
bool spvb_opt_is_debug_info(const spvb_module *module, const spvb_instruction *instruction);
opt_node *spvb_opt_read_debug_info(optimizer *opt, const spvb_instruction *instruction,
                                   opt_debug_position *position);

/* For analyze.c: drops a node whose value escapes to it, since that would take a slot. */
void spvb_opt_analyze_debug_info(const optimizer *opt, opt_node *node);

/* For a round. The first gives the DebugInlinedAt of a call, or SPVB_NO_ID. */
spvb_id spvb_opt_describe_call(optimizer *opt, uint32_t line, uint32_t scope);
uint32_t spvb_opt_inline_scope(optimizer *opt, uint32_t scope, spvb_id inlined_at);
void spvb_opt_walk_debug_info(rebuilder *state, const opt_node *node);
void spvb_opt_describe_slot(rebuilder *state, uint32_t slot);

/* Gives the new values of the variables that were in `differing` where paths last met. */
void spvb_opt_describe_merge(rebuilder *state);

/* Makes a DebugValue say that its variable's value is not known, for when the value is dead or the
 * assignment no longer has a branch of its own. False if the node is to be dropped instead. */
bool spvb_opt_undefine_value(optimizer *opt, opt_node *node);

/* For write.c: emits what moves the position from `written` to that of the node. */
void spvb_opt_write_position(optimizer *opt, opt_debug_position *written, const opt_node *node);

#endif
