/* Calls, and the checks that have to wait for the whole call graph. */
#include "builder/core/annotations.h"
#include "builder/flow/body.h"

spvb_call_node *spvb_function_node(spvb_module *module, spvb_id function)
{
    struct spvb_flow_state *flow = spvb_flow_of(module);

    if (!flow) {
        return NULL;
    }
    flow->calls.arena = &module->arena;
    return spvb_call_node_of(&flow->calls, function);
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
    spvb_call_node *callee = spvb_function_node(module, function);
    spvb_call_node *caller = body ? spvb_function_node(module, body->function->result) : NULL;
    if (callee) {
        spvb_add_call(&module->flow->calls, caller, callee);
    }
}

void spvb_note_stage_need(spvb_module *module, spvb_stage_need need)
{
    const spvb_body *body = spvb_current_body(module);
    spvb_call_node *node =
        body && !body->terminator ? spvb_function_node(module, body->function->result) : NULL;

    if (node) {
        node->facts |= need;
    }
}

static bool check_argument(spvb_module *module, size_t index, spvb_id *argument, spvb_id type)
{
    spvb_id actual = spvb_check_value(module, "arguments", argument);

    if (!actual || actual == type) {
        return actual != SPVB_NO_ID;
    }
    return spvb_fail_type(module, spvb_item_name("arguments", index).text, actual,
                          spvb_type_name(module, type).text);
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

/* A function without a body stays if it has LinkageAttributes. Otherwise it is an error if it is
 * called, and is removed if not. */
static void finish_declaration(spvb_module *module, const spvb_call_node *node)
{
    spvb_instruction *function = spvb_lookup(module, node->id);

    if (function->opcode != SpvOpFunction) {
        return;
    }
    spvb_instruction *end = spvb_after_parameters(module, function);
    if (end->opcode != SpvOpFunctionEnd) {
        return;
    }
    if (spvb_has_decoration(module, node->id, SPVB_NO_MEMBER, SpvDecorationLinkageAttributes)) {
        spvb_move(module, function, end, spvb_marker(module, SPVB_SECTION_FUNCTIONS));
    } else if (node->is_used) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "%s is called, but has no body",
                  spvb_describe(module, function).text);
    } else {
        const char *activity = module->activity;
        spvb_remove(module, function);
        module->activity = activity;
    }
}

/* Refuses recursion below `root`, and hands each callee's stage needs to its callers. */
static void follow_calls(spvb_module *module, spvb_call_node *root)
{
    spvb_call_graph *calls = &module->flow->calls;

    calls->order.count = 0;
    spvb_order_callees_first(calls, root);
    for (uint32_t i = 0; i < calls->order.count; i++) {
        spvb_call_node *caller = calls->order.items[i];

        if (caller->is_recursive && spvb_is_defined(module, caller->id)) {
            spvb_fail(module, SPVB_ERROR_USAGE, "%s is recursive, which %s does not allow",
                      spvb_describe(module, spvb_lookup(module, caller->id)).text,
                      module->target->name);
        }
        for (uint32_t j = 0; j < caller->edges.count; j++) {
            caller->facts |= caller->edges.items[j]->facts;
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
    const spvb_call_node *node = spvb_find_call_node(&module->flow->calls, function);
    uint32_t needs = node ? node->facts : 0;
    const char *fault = NULL;

    if (node && node->is_used) {
        fault = "spvb_call cannot call it";
    } else if (needs & SPVB_NEEDS_FRAGMENTS && model != SpvExecutionModelFragment) {
        fault = "reaches spvb_discard, which only a fragment shader may";
    } else if (needs & SPVB_NEEDS_DERIVATIVES && !may_have_derivatives(model)) {
        fault = "reaches spvb_image without `lod` or gradients, but its stage has no derivatives";
    }
    if (fault) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s is an entry point, and %s",
                  spvb_describe(module, spvb_lookup(module, function)).text, fault);
    }
}

void spvb_finish_functions(spvb_module *module)
{
    struct spvb_flow_state *flow = module->flow;

    if (flow->body) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s in %s is still open",
                  flow->body->construct ? spvb_construct_name(flow->body->construct) : "the body",
                  spvb_describe(module, flow->body->function).text);
    }
    for (uint32_t i = 0; i < flow->calls.nodes.count && !spvb_failed(module); i++) {
        finish_declaration(module, flow->calls.nodes.items[i]);
        if (module->target->client != SPVB_CLIENT_NONE) {
            follow_calls(module, flow->calls.nodes.items[i]);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, each) {
        if (each->opcode == SpvOpEntryPoint) {
            check_entry_point(module, each->operands[0], each->operands[1]);
        }
    }
    flow->calls.nodes.count = 0;
    spvb_map_clear(&module->arena, &flow->calls.nodes_by_id);
}
