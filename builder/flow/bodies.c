/* The stack of open function bodies, the function that the cursor is in, and splitting a finished
 * block so that a construct can open in its middle. */
#include "builder/core/operands.h"
#include "builder/flow/body.h"

struct spvb_flow_state *spvb_flow_of(spvb_module *module)
{
    if (!module->flow) {
        module->flow = SPVB_NEW(&module->arena, struct spvb_flow_state, 1);
    }
    return module->flow;
}

spvb_body *spvb_require_body(spvb_module *module)
{
    spvb_body *body = spvb_current_body(module);

    if (body && !body->split_block) {
        return body;
    }
    spvb_fail(module, SPVB_ERROR_USAGE,
              module->cursor
                  ? "the cursor is not at the end of a function that spvb_function_begin opened"
                  : "no function is open");
    return NULL;
}

spvb_instruction *spvb_function_at_cursor(spvb_module *module)
{
    const spvb_body *body = spvb_current_body(module);
    struct spvb_flow_state *flow = spvb_flow_of(module);
    spvb_instruction *each = module->cursor;

    if (body || !flow) {
        return body ? body->function : NULL;
    }
    /* Walk back to the OpFunction. A pass moves its cursor forward, so the walk soon meets the
     * cursor of the last call, and the pass stays linear. */
    while (each && each != flow->cached_cursor && each->opcode != SpvOpFunction) {
        bool is_outside = each == spvb_marker(module, SPVB_SECTION_FUNCTIONS) ||
                          each == spvb_marker(module, SPVB_SECTION_GLOBALS);
        each = is_outside ? NULL : spvb_before(module, each);
    }
    if (!each) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no function is open");
        return NULL;
    }
    if (each != flow->cached_cursor) {
        flow->cached_function = each;
    }
    flow->cached_cursor = module->cursor;
    return flow->cached_function;
}

spvb_body *spvb_push_body(spvb_module *module, spvb_instruction *function)
{
    struct spvb_flow_state *flow = module->flow;
    spvb_body **spare = flow->body ? &flow->body->spare : &flow->spare_body;

    if (!*spare) {
        *spare = SPVB_NEW(&module->arena, spvb_body, 1);
    }
    spvb_body *body = *spare;
    if (body) {
        *body = (spvb_body){.outer = flow->body,
                            .spare = body->spare,
                            .function = function,
                            .end = spvb_after(module, module->cursor),
                            .spare_construct = body->spare_construct,
                            .first_local = flow->locals.count,
                            .first_id = module->definitions.count,
                            .out_of_scope = body->out_of_scope,
                            .ssa = body->ssa};
        body->out_of_scope.count = 0;
        flow->body = body;
        module->first_id_in_scope = body->first_id;
    }
    return body;
}

void spvb_pop_body(spvb_module *module)
{
    spvb_body *body = module->flow->body;

    spvb_finish_ssa(module, &body->ssa, body->function);
    module->flow->body = body->outer;
    module->first_id_in_scope = 0;
    if (body->outer) {
        spvb_end_value_scope(module, body->outer, body->first_id);
    }
}

static bool bounds_block(const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpLabel || instruction->opcode == SpvOpFunction ||
           instruction->opcode == SpvOpFunctionEnd ||
           spvb_opcode_has(instruction->opcode, SPVB_IS_TERMINATOR);
}

/* What keeps the block from being split at the cursor, or NULL. */
static const char *find_obstacle(const spvb_module *module, const spvb_instruction *function,
                                 const spvb_instruction *start)
{
    for (const spvb_body *body = module->flow->body; body; body = body->outer) {
        if (body->function == function) {
            return "in the middle of code that is still being built";
        }
    }
    if (start->opcode != SpvOpLabel) {
        return "in no block";
    }
    if (module->cursor->opcode == SpvOpSelectionMerge || module->cursor->opcode == SpvOpLoopMerge) {
        return "between a merge instruction and its branch";
    }
    for (const spvb_instruction *each = spvb_after(module, module->cursor); !bounds_block(each);
         each = spvb_after(module, each)) {
        if (each->opcode == SpvOpPhi || each->opcode == SpvOpLoopMerge) {
            return each->opcode == SpvOpPhi ? "before an OpPhi" : "in the header of a loop";
        }
    }
    return NULL;
}

spvb_body *spvb_split_block(spvb_module *module)
{
    spvb_instruction *function = spvb_function_at_cursor(module);
    const spvb_instruction *start = module->cursor;

    if (!function) {
        return NULL;
    }
    while (!bounds_block(start)) {
        start = spvb_before(module, start);
    }
    const char *obstacle = find_obstacle(module, function, start);
    if (obstacle) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the cursor is %s", obstacle);
        return NULL;
    }
    spvb_body *body = spvb_push_body(module, function);
    if (body) {
        body->split_block = start->result;
        body->label = start->result;
    }
    return body;
}

static void rename_predecessor(const spvb_module *module, const spvb_instruction *label,
                               spvb_id old, spvb_id renamed)
{
    for (spvb_instruction *each = spvb_after(module, label);
         each->opcode == SpvOpPhi || each->opcode == SpvOpLine || each->opcode == SpvOpNoLine ||
         spvb_is_debug_or_non_semantic(module, each);
         each = spvb_after(module, each)) {
        for (uint32_t i = 1; each->opcode == SpvOpPhi && i < each->count; i += 2) {
            each->operands[i] = each->operands[i] == old ? renamed : each->operands[i];
        }
    }
}

void spvb_end_split(spvb_module *module, spvb_body *body)
{
    spvb_instruction *last = body->end;

    /* The rest of the split block becomes the end of the merge block, even if that is unreachable.
     * Its successors' phis must then name the merge block. */
    if (body->terminator && body->terminator->opcode == SpvOpUnreachable) {
        spvb_unlink(module, body->terminator);
    }
    while (!bounds_block(last)) {
        last = spvb_after(module, last);
    }
    SPVB_EACH_ID (module, last, target) {
        const spvb_instruction *label = spvb_lookup(module, spvb_resolve(module, *target.word));
        if (label->opcode == SpvOpLabel) {
            rename_predecessor(module, label, body->split_block, body->label);
        }
    }
    spvb_pop_body(module);
}

spvb_id spvb_add_function_variable(spvb_module *module, spvb_id pointer_type)
{
    spvb_body *body = spvb_current_body(module);
    spvb_instruction *after = body ? body->last_variable : NULL;

    if (!after || after->opcode == SpvOpNop) {
        spvb_instruction *function = spvb_function_at_cursor(module);
        if (!function) {
            return SPVB_NO_ID;
        }
        after = spvb_after_parameters(module, function);
    }
    if (after->opcode == SpvOpFunctionEnd) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "the function has no block yet");
    }
    spvb_id id = spvb_new_id(module);
    spvb_instruction *variable = spvb_link(module, after, SpvOpVariable, pointer_type, id,
                                           SPVB_WORDS(SpvStorageClassFunction));
    if (variable && module->cursor == after) {
        module->cursor = variable;
    }
    if (body) {
        body->last_variable = variable;
    }
    return variable ? id : SPVB_NO_ID;
}
