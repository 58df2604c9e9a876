/* Declaring functions, and opening and closing their bodies. A function that has no body yet stands
 * in the module as a declaration, so that it can be named, decorated and called. */
#include "builder/core/annotations.h"
#include "builder/debug/hooks.h"
#include "builder/flow/body.h"
#include "builder/places/places.h"
#include "builder/types/types.h"

static bool check_result_type(spvb_module *module, spvb_id type)
{
    return spvb_check_type(module, "result_type", type) &&
           (spvb_opcode_of(module, type) == SpvOpTypeVoid ||
            spvb_check_value_type(module, "result_type", type));
}

bool spvb_check_parameter_types(spvb_module *module, const spvb_id *parameter_types, size_t count)
{
    if (!spvb_check_list(module, "parameter_types", parameter_types, count)) {
        return false;
    }
    if (count > SPVB_LIMIT_PARAMETERS) {
        return spvb_fail(module, SPVB_ERROR_LIMIT, "%zu parameters are past the limit of %u", count,
                         SPVB_LIMIT_PARAMETERS);
    }
    for (size_t i = 0; i < count; i++) {
        spvb_short_text name = spvb_item_name("parameter_types", i);

        if (!spvb_check_type(module, name.text, parameter_types[i]) ||
            !spvb_check_value_type(module, name.text, parameter_types[i])) {
            return false;
        }
    }
    return true;
}

spvb_id spvb_declare_function(spvb_module *module, const char *name, spvb_id result_type,
                              const spvb_id *parameter_types, size_t count)
{
    const spvb_part parts[] = {{&result_type, 1, NULL}, {parameter_types, count, NULL}};
    spvb_id type = spvb_declare(module, SpvOpTypeFunction, SPVB_NO_ID, spvb_pack(module, parts, 2));
    spvb_id id = spvb_new_id(module);
    spvb_instruction *last =
        spvb_link(module, spvb_section_end(module, SPVB_SECTION_FUNCTIONS), SpvOpFunction,
                  result_type, id, SPVB_WORDS(SpvFunctionControlMaskNone, type));

    for (size_t i = 0; last && i < count; i++) {
        last = spvb_link(module, last, SpvOpFunctionParameter, parameter_types[i],
                         spvb_new_id(module), SPVB_NO_WORDS);
        if (last) {
            spvb_allow_aliases(module, last->result);
        }
    }
    if (last) {
        spvb_link(module, last, SpvOpFunctionEnd, SPVB_NO_ID, SPVB_NO_ID, SPVB_NO_WORDS);
    }
    spvb_add_name(module, id, SPVB_NO_MEMBER, name);
    spvb_function_node(module, id);
    return spvb_failed(module) ? SPVB_NO_ID : id;
}

spvb_id spvb_function(spvb_module *module, const char *name, spvb_id result_type,
                      const spvb_id *parameter_types, size_t count)
{
    if (!spvb_enter(module, __func__) || !check_result_type(module, result_type) ||
        !spvb_check_parameter_types(module, parameter_types, count)) {
        return SPVB_NO_ID;
    }
    return spvb_declare_function(module, name, result_type, parameter_types, count);
}

void spvb_open_body(spvb_module *module, spvb_id function)
{
    spvb_instruction *start = spvb_failed(module) ? NULL : spvb_check_function(module, function);

    if (!start) {
        return;
    }
    spvb_instruction *end = spvb_after_parameters(module, start);
    if (end->opcode != SpvOpFunctionEnd) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`function`, %s, has a body already",
                  spvb_describe(module, start).text);
        return;
    }
    /* Definitions follow all declarations (2.4). */
    if (end != spvb_section_end(module, SPVB_SECTION_FUNCTIONS)) {
        spvb_move(module, start, end, spvb_section_end(module, SPVB_SECTION_FUNCTIONS));
    }
    SPVB_PUSH(&module->arena, &module->open_functions,
              (spvb_open_function){function, module->cursor});
    module->cursor = spvb_before(module, end);

    spvb_body *body = spvb_function_node(module, function) ? spvb_push_body(module, start) : NULL;
    if (body) {
        body->label = spvb_new_id(module);
        body->last_variable =
            spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, body->label, SPVB_NO_WORDS);
    }
    if (module->debug && !spvb_failed(module)) {
        spvb_debug_function_begin(module, function);
    }
}

void spvb_function_begin(spvb_module *module, spvb_id function)
{
    if (spvb_enter(module, __func__)) {
        spvb_open_body(module, function);
    }
}

static void return_at_end(spvb_module *module, spvb_body *body)
{
    spvb_id type = body->function->type;

    if (body->terminator) {
        spvb_remove_dead_code(module, body);
    } else if (spvb_opcode_of(module, type) == SpvOpTypeVoid) {
        spvb_end_block(module, body, SpvOpReturn, SPVB_NO_WORDS);
    } else {
        spvb_end_block(module, body, SpvOpReturnValue,
                       SPVB_WORDS(spvb_declare(module, SpvOpUndef, type, SPVB_NO_WORDS)));
    }
}

void spvb_function_end(spvb_module *module)
{
    spvb_body *body = spvb_enter(module, __func__) ? spvb_require_body(module) : NULL;

    if (!body) {
        return;
    }
    if (body->construct) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s is still open",
                  spvb_construct_name(body->construct));
        return;
    }
    if (!module->open_functions.count ||
        SPVB_LAST(&module->open_functions).id != body->function->result) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the cursor is not in the function that opened last");
        return;
    }
    return_at_end(module, body);
    spvb_pop_body(module);

    spvb_instruction *cursor = SPVB_POP(&module->open_functions).outer_cursor;
    while (cursor && !spvb_is_linked(module, cursor)) {
        cursor = spvb_before(module, cursor);
    }
    module->cursor = cursor;
    if (module->debug && !spvb_failed(module)) {
        spvb_debug_function_end(module);
    }
}

spvb_id spvb_find_parameter(spvb_module *module, size_t index)
{
    spvb_instruction *function = spvb_function_at_cursor(module);
    size_t count = 0;

    if (!function) {
        return SPVB_NO_ID;
    }
    SPVB_EACH_BETWEEN (module, function, spvb_after_parameters(module, function), each) {
        if (each->opcode == SpvOpFunctionParameter && count++ == index) {
            return each->result;
        }
    }
    return spvb_fail(module, SPVB_ERROR_USAGE, "`index` is %zu, but %s has %zu parameters", index,
                     spvb_describe(module, function).text, count);
}

spvb_id spvb_parameter(spvb_module *module, size_t index)
{
    return spvb_enter(module, __func__) ? spvb_find_parameter(module, index) : SPVB_NO_ID;
}
