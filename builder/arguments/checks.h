/* Checks of the arguments of a public call. Each names the parameter when it records an error, and
 * then returns false or SPVB_NO_ID. */
#ifndef SPVB_BUILDER_ARGUMENTS_CHECKS_H
#define SPVB_BUILDER_ARGUMENTS_CHECKS_H

#include "builder/core/instructions.h"
#include "builder/core/query.h"

/* The slow path of spvb_check_value, for an id that has been replaced or is no value. */
spvb_id spvb_check_replaced_value(spvb_module *module, const char *parameter, spvb_id *value);

/* Checks that a value older than module->first_id_in_scope can be used at the cursor. */
bool spvb_check_value_scope(spvb_module *module, const char *parameter, spvb_id value);

/* Returns the type of a value. The caller may hold an id that has been replaced, so `value` is
 * updated to its replacement. */
static inline spvb_id spvb_check_value(spvb_module *module, const char *parameter, spvb_id *value)
{
    const spvb_instruction *definition = spvb_lookup(module, *value);

    if (definition->type && definition->opcode != SpvOpFunction) {
        bool is_in_scope = *value >= module->first_id_in_scope ||
                           definition->opcode == SpvOpConstant ||
                           spvb_check_value_scope(module, parameter, *value);
        return is_in_scope ? definition->type : SPVB_NO_ID;
    }
    return spvb_check_replaced_value(module, parameter, value);
}

/* The same for a value that must have one type. */
bool spvb_check_value_of(spvb_module *module, const char *parameter, spvb_id *value, spvb_id type);

bool spvb_check_type(spvb_module *module, const char *parameter, spvb_id type);

/* Checks that a list is not NULL unless it is empty, and fits in an instruction. */
bool spvb_check_list(spvb_module *module, const char *parameter, const void *items, size_t count);

bool spvb_check_enumerant(spvb_module *module, const char *parameter, spvb_kind kind,
                          uint32_t value);

/* Checks that `type`, the type of `parameter`, has a part at `index`, as far as can be known. */
bool spvb_check_part(spvb_module *module, const char *parameter, spvb_id type, uint32_t index);

/* Records SPVB_ERROR_TYPE: "`a` is float32x3, but must be " and then `wanted`. */
SPVB_COLD spvb_id spvb_fail_type(spvb_module *module, const char *parameter, spvb_id type,
                                 const char *wanted);

/* An item of a list for a message, such as `parts[2]`. */
spvb_short_text spvb_item_name(const char *list, size_t index);

/* A type for a message, such as `uint32x4` or `OpTypeStruct %7 "Light"`. */
spvb_short_text spvb_type_name(const spvb_module *module, spvb_id type);

#endif
