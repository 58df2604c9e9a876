/* The steps of the pass `spec-constants`. spec_constants.c has their order. */
#ifndef SPVB_POSTPROCESS_SPEC_CONSTANTS_STEPS_H
#define SPVB_POSTPROCESS_SPEC_CONSTANTS_STEPS_H

#include "postprocess/operation.h"

/* By id, whether it is declared among the globals. Each step leaves it out of date. */
const bool *spvb_find_globals(spvb_pass *pass);

/* Whether `id` is a value that a function computes. */
static inline bool spvb_is_local(const spvb_module *module, const bool *is_global, spvb_id id)
{
    const spvb_instruction *definition = spvb_lookup(module, id);

    return definition->type && definition->opcode != SpvOpFunction && !is_global[id];
}

/* hoisting.c: makes constants of code that depends only on constants, and is used where it is not
 * available. It may give an OpSpecConstantOp any opcode. */
void spvb_hoist_constant_code(spvb_pass *pass);

/* opcodes.c */

/* Whether the module's OpSpecConstantOp has this one's opcode, or a later pass sees to it. */
bool spvb_has_legal_opcode(const spvb_pass *pass, const spvb_instruction *constant);

/* Rewrites an OpSpecConstantOp from the opcodes that the module has, if that can be done. */
void spvb_expand_constant(spvb_pass *pass, spvb_instruction *constant);

/* sinking.c: makes code of each constant that still has an illegal opcode, or code as an operand.
 */
void spvb_sink_illegal_constants(spvb_pass *pass);

enum {
    /* An array that a specialization constant indexes becomes a select for each element. */
    SPVB_MOST_SELECTED_PARTS = 1024
};

#endif
