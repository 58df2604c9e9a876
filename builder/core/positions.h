/* Where in the frontend's source each instruction comes from. See positions.c. */
#ifndef SPVB_BUILDER_CORE_POSITIONS_H
#define SPVB_BUILDER_CORE_POSITIONS_H

#include "builder/core/module.h"

/* spvb_set_position, for a path that lasts as long as the module. */
void spvb_record_position(spvb_module *module, spvb_position position);

/* A copy of a path that lasts as long as the module. Equal paths share one. */
const char *spvb_intern_path(spvb_module *module, const char *path);

/* The text of an OpString, or the path of a DebugSource. NULL for any other id. */
const char *spvb_source_path(const spvb_module *module, spvb_id source);

/* For a pass: puts the cursor in front of an instruction. What is made from now on has the position
 * of that instruction, and so has any error. NULL ends this, and clears the cursor. */
void spvb_work_on(spvb_module *module, const spvb_instruction *instruction);

/* Says where the error that is about to be recorded is: at `instruction`, or if that is NULL at
 * what a pass works on. Only the first call counts. */
void spvb_locate_error(spvb_module *module, const spvb_instruction *instruction);

#endif
