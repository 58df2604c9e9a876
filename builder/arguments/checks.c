/* The common checks of arguments, and the names of types and list items in their messages. */
#include "builder/arguments/checks.h"

#include <stdio.h>
#include <string.h>

static spvb_id fail_not_a(spvb_module *module, const char *parameter, spvb_id id, const char *what)
{
    if (!spvb_is_defined(module, id)) {
        return spvb_fail(module, SPVB_ERROR_UNDEFINED, "`%s`, %%%u, is not defined", parameter, id);
    }
    return spvb_fail(module, SPVB_ERROR_TYPE, "`%s` is %s, which is not a %s", parameter,
                     spvb_describe(module, spvb_lookup(module, id)).text, what);
}

spvb_id spvb_check_replaced_value(spvb_module *module, const char *parameter, spvb_id *value)
{
    *value = spvb_resolve(module, *value);
    const spvb_instruction *definition = spvb_lookup(module, *value);

    if (definition->type && definition->opcode != SpvOpFunction) {
        return spvb_check_value(module, parameter, value);
    }
    return fail_not_a(module, parameter, *value, "value");
}

bool spvb_check_value_of(spvb_module *module, const char *parameter, spvb_id *value, spvb_id type)
{
    spvb_id actual = spvb_check_value(module, parameter, value);

    if (actual && actual != type) {
        return spvb_fail_type(module, parameter, actual, spvb_type_name(module, type).text);
    }
    return actual != SPVB_NO_ID;
}

bool spvb_check_type(spvb_module *module, const char *parameter, spvb_id type)
{
    return spvb_opcode_has(spvb_opcode_of(module, type), SPVB_IS_TYPE) ||
           fail_not_a(module, parameter, type, "type");
}

bool spvb_check_list(spvb_module *module, const char *parameter, const void *items, size_t count)
{
    if (count && !items) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`%s` is NULL", parameter);
    }
    return count < SPVB_LIMIT_INSTRUCTION_WORDS ||
           spvb_fail(module, SPVB_ERROR_LIMIT, "`%s` has %zu items, more than an instruction holds",
                     parameter, count);
}

bool spvb_check_enumerant(spvb_module *module, const char *parameter, spvb_kind kind,
                          uint32_t value)
{
    return spvb_grammar_find(kind, value) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`%s`, %u, is no %s", parameter, value,
                     spvb_kind_name(kind));
}

bool spvb_check_part(spvb_module *module, const char *parameter, spvb_id type, uint32_t index)
{
    uint32_t count = spvb_part_count(module, type);
    bool is_struct = spvb_opcode_of(module, type) == SpvOpTypeStruct;

    if (!is_struct && !spvb_part_type(module, type, 0)) {
        return spvb_fail_type(module, parameter, type, "a vector, a matrix, a struct or an array");
    }
    return index < count || (!count && !is_struct) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`index` is %u, but %s has %u parts", index,
                     spvb_type_name(module, type).text, count);
}

spvb_id spvb_fail_type(spvb_module *module, const char *parameter, spvb_id type, const char *wanted)
{
    return spvb_fail(module, SPVB_ERROR_TYPE, "`%s` is %s, but must be %s", parameter,
                     spvb_type_name(module, type).text, wanted);
}

/* Checks that pass need the name too. With snprintf, bench/hlsl/lighting.hlsl would take 2.6% more
 * instructions to compile. */
spvb_short_text spvb_item_name(const char *list, size_t index)
{
    spvb_short_text name;
    size_t length = strlen(list);
    size_t scale = 1;

    memcpy(name.text, list, length);
    name.text[length++] = '[';
    while (index / scale >= 10) {
        scale *= 10;
    }
    for (; scale; scale /= 10) {
        name.text[length++] = (char)('0' + index / scale % 10);
    }
    memcpy(name.text + length, "]", sizeof "]");
    return name;
}

spvb_short_text spvb_type_name(const spvb_module *module, spvb_id type)
{
    static const char kinds[][8] = {[SPVB_BOOL] = "bool",
                                    [SPVB_SIGNED] = "int",
                                    [SPVB_UNSIGNED] = "uint",
                                    [SPVB_FLOAT] = "float"};
    spvb_shape shape = spvb_shape_of(module, type);
    spvb_short_text name;

    if (!shape.kind) {
        return spvb_describe(module, spvb_lookup(module, type));
    }
    /* A precision of 0 prints nothing for 0. */
    snprintf(name.text, sizeof name.text, "%s%.0u%s%.0u%s%.0u", kinds[shape.kind], shape.bits,
             shape.lanes ? "x" : "", shape.lanes, shape.columns ? "x" : "", shape.columns);
    return name;
}
