/* The calls by which the rest of the upper layer reports to the debug info. */
#ifndef SPVB_BUILDER_DEBUG_HOOKS_H
#define SPVB_BUILDER_DEBUG_HOOKS_H

#include "builder/core/module.h"

/* These note where a struct, block or variable is declared, if debug info is full. */
void spvb_debug_struct(spvb_module *module, spvb_id type);
void spvb_debug_variable(spvb_module *module, spvb_id variable, const char *name);

/* Describes a local, or returns SPVB_NO_ID unless debug info is full. */
spvb_id spvb_debug_local(spvb_module *module, const char *name, spvb_id type);

/* Call the rest only if module->debug is set. */

/* For the first the cursor is behind the function's first label, and for the second it is back
 * where it was before the function. */
void spvb_debug_function_begin(spvb_module *module, spvb_id function);
void spvb_debug_function_end(spvb_module *module);

/* Emits the current scope and line at the start of a block, since both end with each block. */
void spvb_debug_block(spvb_module *module);

/* Whether it is an OpLine, a DebugLine or a DebugScope, or an OpNoLine or DebugNoLine. */
bool spvb_is_line_or_scope(const spvb_module *module, const spvb_instruction *instruction);

/* Emits the DebugValue for an assignment to a local that spvb_debug_local described. */
void spvb_debug_value(spvb_module *module, spvb_id description, spvb_id value);

/* Writes the descriptions of all entities that have none yet. */
void spvb_finish_debug_info(spvb_module *module);

#endif
