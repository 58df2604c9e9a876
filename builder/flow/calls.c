/* Calls, and the checks that have to wait for the whole call graph. */
#include "builder/core/annotations.h"
#include "builder/flow/body.h"

enum {
    UNVISITED,
    ON_PATH,
    VISITED,
};

uint32_t spvb_function_number(spvb_module *module, spvb_id function)
{
    struct spvb_flow_state *flow = spvb_flow_of(module);
    uint32_t number = flow ? spvb_map_get(&flow->function_numbers, function) : 0;

    if (flow && !number &&
        SPVB_PUSH(&module->arena, &flow->functions, (spvb_function_record){.id = function})) {
        number = flow->functions.count;
        spvb_map_set(&module->arena, &flow->function_numbers, function, number);
    }
    return number;
}

spvb_instruction *spvb_after_parameters(const spvb_module *module, spvb_instruction *function)
{
    while (function->opcode != SpvOpLabel && function->opcode != SpvOpFunctionEnd) {
        function = spvb_after(module, function);
    }
    return function;
}

spvb_instruction *spvb_check_function(spvb_module *module, spvb_id function)
{
    spvb_instruction *definition = spvb_lookup(module, function);

    if (!spvb_is_defined(module, function)) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "`function`, %%%u, is not defined", function);
    } else if (definition->opcode != SpvOpFunction ||
               spvb_opcode_of(module, definition->operands[1]) != SpvOpTypeFunction) {
        spvb_fail(module, SPVB_ERROR_TYPE, "`function` is %s, which is not a function",
                  spvb_describe(module, definition).text);
    }
    return spvb_failed(module) ? NULL : definition;
}

static void note_call(spvb_module *module, spvb_id function)
{
    const spvb_body *body = spvb_current_body(module);

    if (body && body->terminator) {
        return;
    }
    uint32_t callee = spvb_function_number(module, function);
    uint32_t caller = body ? spvb_function_number(module, body->function->result) : 0;
    struct spvb_flow_state *flow = module->flow;
    if (callee) {
        flow->functions.items[callee - 1].is_called = true;
    }
    if (callee && caller) {
        uint32_t *last = &flow->functions.items[caller - 1].last_call;
        SPVB_PUSH(&module->arena, &flow->calls, (spvb_call_record){callee - 1, *last});
        *last = flow->calls.count;
    }
}

void spvb_note_stage_need(spvb_module *module, spvb_stage_need need)
{
    const spvb_body *body = spvb_current_body(module);
    uint32_t number =
        body && !body->terminator ? spvb_function_number(module, body->function->result) : 0;

    if (number) {
        module->flow->functions.items[number - 1].stage_needs |= need;
    }
}

static bool check_argument(spvb_module *module, size_t index, spvb_id *argument, spvb_id type)
{
    spvb_id actual = spvb_check_value(module, "arguments", argument);

    if (!actual || (actual == type && !spvb_is_pointer(module, type))) {
        return actual != SPVB_NO_ID;
    }
    spvb_short_text name = spvb_item_name("arguments", index);
    return actual == type
               ? spvb_check_pointer_argument(module, name.text, *argument)
               : spvb_fail_type(module, name.text, actual, spvb_type_name(module, type).text);
}

spvb_id spvb_call(spvb_module *module, spvb_id function, const spvb_id *arguments, size_t count)
{
    const spvb_instruction *callee =
        spvb_enter(module, __func__) ? spvb_check_function(module, function) : NULL;

    if (!callee || !spvb_check_list(module, "arguments", arguments, count)) {
        return SPVB_NO_ID;
    }
    const spvb_instruction *signature = spvb_lookup(module, callee->operands[1]);
    if (count != signature->count - 1U) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`count` is %zu, but %s has %u parameters",
                         count, spvb_describe(module, callee).text, signature->count - 1U);
    }
    const spvb_part parts[] = {{&function, 1, NULL}, {arguments, count, NULL}};
    spvb_words operands = spvb_pack(module, parts, 2);
    for (size_t i = 1; i < operands.count; i++) {
        if (!check_argument(module, i - 1, &module->packed.items[i], signature->operands[i])) {
            return SPVB_NO_ID;
        }
    }
    note_call(module, function);
    return spvb_failed(module) ? SPVB_NO_ID
                               : spvb_code(module, SpvOpFunctionCall, callee->type, operands);
}

/* A function without a body is imported, or else an error if it is called, or else left out. */
static void settle_declaration(spvb_module *module, const spvb_function_record *record)
{
    spvb_instruction *function = spvb_lookup(module, record->id);

    if (function->opcode != SpvOpFunction) {
        return;
    }
    spvb_instruction *end = spvb_after_parameters(module, function);
    if (end->opcode != SpvOpFunctionEnd) {
        return;
    }
    if (spvb_has_decoration(module, record->id, SPVB_NO_MEMBER, SpvDecorationLinkageAttributes)) {
        spvb_move(module, function, end, spvb_marker(module, SPVB_SECTION_FUNCTIONS));
    } else if (record->is_called) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "%s is called, but has no body",
                  spvb_describe(module, function).text);
    } else {
        const char *activity = module->activity;
        spvb_remove(module, function);
        module->activity = activity;
    }
}

/* A depth-first search from one function, which uses up the lists of calls. It refuses recursion,
 * and hands each callee's needs to its caller. */
static void follow_calls(spvb_module *module, spvb_word_array *path, uint32_t root)
{
    struct spvb_flow_state *flow = module->flow;

    SPVB_PUSH(&module->arena, path, root);
    while (path->count && !spvb_failed(module)) {
        spvb_function_record *caller = &flow->functions.items[SPVB_LAST(path)];

        caller->visit = caller->last_call ? ON_PATH : VISITED;
        if (!caller->last_call) {
            path->count--;
            if (path->count) {
                flow->functions.items[SPVB_LAST(path)].stage_needs |= caller->stage_needs;
            }
            continue;
        }
        spvb_call_record call = flow->calls.items[caller->last_call - 1];
        const spvb_function_record *callee = &flow->functions.items[call.callee];
        caller->last_call = call.previous;
        caller->stage_needs |= callee->stage_needs;
        if (callee->visit == ON_PATH && spvb_is_defined(module, callee->id)) {
            spvb_fail(module, SPVB_ERROR_USAGE, "%s is recursive, which %s does not allow",
                      spvb_describe(module, spvb_lookup(module, callee->id)).text,
                      module->target->name);
        } else if (callee->visit == UNVISITED) {
            SPVB_PUSH(&module->arena, path, call.callee);
        }
    }
}

static bool may_have_derivatives(SpvExecutionModel model)
{
    return model == SpvExecutionModelFragment || model == SpvExecutionModelGLCompute ||
           model == SpvExecutionModelTaskEXT || model == SpvExecutionModelMeshEXT ||
           model == SpvExecutionModelTaskNV || model == SpvExecutionModelMeshNV;
}

static void check_entry_point(spvb_module *module, SpvExecutionModel model, spvb_id function)
{
    uint32_t number = spvb_map_get(&module->flow->function_numbers, function);
    spvb_function_record record =
        number ? module->flow->functions.items[number - 1] : (spvb_function_record){0};
    const char *fault = NULL;

    if (record.is_called) {
        fault = "spvb_call cannot call it";
    } else if (record.stage_needs & SPVB_NEEDS_FRAGMENTS && model != SpvExecutionModelFragment) {
        fault = "reaches spvb_discard, which only a fragment shader may";
    } else if (record.stage_needs & SPVB_NEEDS_DERIVATIVES && !may_have_derivatives(model)) {
        fault = "reaches spvb_image without `lod` or gradients, but its stage has no derivatives";
    }
    if (fault) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s is an entry point, and %s",
                  spvb_describe(module, spvb_lookup(module, function)).text, fault);
    }
}

void spvb_settle_functions(spvb_module *module)
{
    struct spvb_flow_state *flow = module->flow;
    spvb_word_array path = {0};

    if (flow->body) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s in %s is still open",
                  flow->body->construct ? spvb_construct_name(flow->body->construct) : "the body",
                  spvb_describe(module, flow->body->function).text);
    }
    for (uint32_t i = 0; i < flow->functions.count && !spvb_failed(module); i++) {
        settle_declaration(module, &flow->functions.items[i]);
        if (module->target->client != SPVB_CLIENT_NONE) {
            follow_calls(module, &path, i);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, each) {
        if (each->opcode == SpvOpEntryPoint) {
            check_entry_point(module, each->operands[0], each->operands[1]);
        }
    }
    flow->functions.count = 0;
    flow->calls.count = 0;
    spvb_map_clear(&module->arena, &flow->function_numbers);
}
