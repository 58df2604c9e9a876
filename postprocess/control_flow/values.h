/* Brings values to their uses after edges have been rerouted. See values.c. */
#ifndef SPVB_POSTPROCESS_CONTROL_FLOW_VALUES_H
#define SPVB_POSTPROCESS_CONTROL_FLOW_VALUES_H

#include "analysis/cfg.h"
#include "postprocess/pass.h"

/* A variable gets `value` at the end of the block `label`. */
typedef struct cf_write {
    spvb_id label;
    spvb_id value;
} cf_write;

/* `word`, an operand of `user`, is to be what a variable holds in the block `label`. For a phi that
 * is the block of the input. */
typedef struct cf_read {
    spvb_id label;
    spvb_instruction *user;
    uint32_t *word;
} cf_read;

/* A variable that need not exist in the output. */
typedef struct cf_variable {
    spvb_id type;
    SPVB_ARRAY(cf_write) writes;
    SPVB_ARRAY(cf_read) reads;
} cf_variable;

/* For a function that has been laid out. Blocks with labels from `first_new_label` on are new, and
 * the phis still name their old predecessors. */
void spvb_cf_repair_values(spvb_pass *pass, spvb_cfg *cfg, spvb_id first_new_label,
                           const cf_variable *selector);

/* Puts the cursor in front of a block's terminator, and of its merge instruction. */
void spvb_cf_move_to_end(spvb_module *module, const spvb_block *block);

/* A new Function variable that holds a `type`. It leaves the cursor alone. */
spvb_id spvb_cf_add_variable(const spvb_cfg *cfg, spvb_id type);

/* Refuses a phi whose inputs cannot go through memory or through further phis. */
void spvb_cf_require_movable(spvb_pass *pass, const spvb_instruction *phi);

/* The next phi of a block, behind its label or an earlier phi. NULL if there is none. */
spvb_instruction *spvb_cf_next_phi(const spvb_module *module, const spvb_instruction *after);

#endif
