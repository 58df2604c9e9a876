/* What the rest of the upper layer needs of functions and their locals. Each call records its own
 * errors. */
#ifndef SPVB_BUILDER_FLOW_FUNCTIONS_H
#define SPVB_BUILDER_FLOW_FUNCTIONS_H

#include "builder/core/module.h"

/* spvb_function and spvb_function_begin, inside another public call. The first checks nothing. */
spvb_id spvb_declare_function(spvb_module *module, const char *name, spvb_id result_type,
                              const spvb_id *parameter_types, size_t count);
void spvb_open_body(spvb_module *module, spvb_id function);

bool spvb_check_parameter_types(spvb_module *module, const spvb_id *parameter_types, size_t count);

/* A new OpVariable at the top of the function that the cursor is in. */
spvb_id spvb_add_function_variable(spvb_module *module, spvb_id pointer_type);

/* Whether a branch, or a return, may keep the code at the cursor from running. */
bool spvb_may_be_skipped(const spvb_module *module);

typedef enum spvb_stage_need {
    SPVB_NEEDS_FRAGMENTS = 1 << 0,
    SPVB_NEEDS_DERIVATIVES = 1 << 1,
} spvb_stage_need;

/* Notes that only some stages can run the code at the cursor. spvb_finish_functions checks that
 * against each entry point that reaches it. */
void spvb_note_stage_need(spvb_module *module, spvb_stage_need need);

/* Locals in SSA form, known by a number that is never 0. `name` may be NULL. */
uint32_t spvb_ssa_create(spvb_module *module, const char *name, spvb_id type);
spvb_id spvb_ssa_get(spvb_module *module, uint32_t local);
void spvb_ssa_set(spvb_module *module, uint32_t local, spvb_id value);

/* Drops unused functions that have no body, and checks the call graph. Needs module->flow. */
void spvb_finish_functions(spvb_module *module);

#endif
