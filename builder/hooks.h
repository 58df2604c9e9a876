/* What the parts of the upper layer ask of one another. Each records its own errors. */
#ifndef SPVB_BUILDER_UPPER_HOOKS_H
#define SPVB_BUILDER_UPPER_HOOKS_H

#include "builder/core/module.h"

/* Functions and locals. */

/* spvb_function, for arguments that are known to be right, and spvb_function_begin. */
spvb_id spvb_declare_function(spvb_module *module, const char *name, spvb_id result_type,
                              const spvb_id *parameter_types, size_t count);
void spvb_open_body(spvb_module *module, spvb_id function);

/* A new OpVariable at the top of the function that the cursor is in. */
spvb_id spvb_add_function_variable(spvb_module *module, spvb_id pointer_type);

/* Code that only some stages can run. Each entry point's calls are followed at the end. */
typedef enum spvb_stage_need {
    SPVB_NEEDS_FRAGMENTS = 1 << 0,
    SPVB_NEEDS_DERIVATIVES = 1 << 1,
} spvb_stage_need;

void spvb_note_stage_need(spvb_module *module, spvb_stage_need need);

/* Locals in SSA form, known by a number that is never 0. `name` may be NULL. */
uint32_t spvb_ssa_create(spvb_module *module, const char *name, spvb_id type);
spvb_id spvb_ssa_get(spvb_module *module, uint32_t local);
void spvb_ssa_set(spvb_module *module, uint32_t local, spvb_id value);

/* Debug info. These do nothing unless it is full. */

/* Notes where a struct or block is declared. */
void spvb_debug_struct(spvb_module *module, spvb_id type);
void spvb_debug_variable(spvb_module *module, spvb_id variable, const char *name);

/* The steps of spvb_finish_upper_layer. Each needs the state of its part to be there. */

void spvb_settle_debug_info(spvb_module *module);
void spvb_settle_functions(spvb_module *module);

/* Refuses inputs or outputs that overlap. */
void spvb_check_locations(spvb_module *module);

/* Gives each entry point from spvb_entry_begin the modes that it lacks. */
void spvb_complete_entry_points(spvb_module *module);

/* Non-uniform values. */

bool spvb_is_non_uniform(const spvb_module *module, spvb_id value);
void spvb_mark_non_uniform(spvb_module *module, spvb_id value);

#endif
