/* The names and decorations of an id. spvb_find_decoration is in <spvb/edit.h>. */
#ifndef SPVB_BUILDER_CORE_ANNOTATIONS_H
#define SPVB_BUILDER_CORE_ANNOTATIONS_H

#include "builder/core/module.h"

/* Whether it names or decorates other ids. */
bool spvb_is_annotation(const spvb_instruction *instruction);
void spvb_register_annotation(spvb_module *module, spvb_instruction *annotation);

/* In these, `member` is the index of a struct's member, or SPVB_NO_MEMBER. */

/* The first operand of a decoration, or `otherwise` if it is absent. */
uint32_t spvb_decoration_value(const spvb_module *module, spvb_id id, uint32_t member,
                               SpvDecoration decoration, uint32_t otherwise);
bool spvb_has_decoration(const spvb_module *module, spvb_id id, uint32_t member,
                         SpvDecoration decoration);

/* For a decoration with at most one operand, a literal. `value` is ignored if it takes none. */
void spvb_add_decoration(spvb_module *module, spvb_id id, uint32_t member, SpvDecoration decoration,
                         uint32_t value);
void spvb_remove_decoration(spvb_module *module, spvb_id id, uint32_t member,
                            SpvDecoration decoration);

/* Gives `to` the decorations of `from` and of its members, but not the names. Returns whether any
 * of them is new to it. */
bool spvb_copy_decorations(spvb_module *module, spvb_id from, spvb_id to);

/* Removes the names and decorations of an id and of its members. */
void spvb_remove_annotations(spvb_module *module, spvb_id id);

/* For what has no name yet. Does nothing if `name` is NULL. */
void spvb_add_name(spvb_module *module, spvb_id id, uint32_t member, const char *name);

void spvb_remove_name(spvb_module *module, spvb_id id);

const char *spvb_find_name(const spvb_module *module, spvb_id id, uint32_t member);

#endif
