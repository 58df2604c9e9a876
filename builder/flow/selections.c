/* If and else, and the short circuits. */
#include "builder/flow/body.h"

/* Runs the arm that follows if `condition` is `when`, and otherwise goes to the merge block. */
static void open_selection(spvb_module *module, spvb_construct_kind kind, spvb_id condition,
                           bool when)
{
    spvb_body *body = spvb_begin_construct(module, kind);

    if (!body) {
        return;
    }
    spvb_open_construct *selection = body->construct;
    selection->header.value = condition;
    if (body->terminator) {
        return;
    }
    spvb_id arm = spvb_new_id(module);
    spvb_id merge = selection->merge.label;
    selection->merge_instruction = spvb_code_as(module, SpvOpSelectionMerge, SPVB_NO_ID, SPVB_NO_ID,
                                                SPVB_WORDS(merge, SpvSelectionControlMaskNone));
    spvb_end_block(module, body, SpvOpBranchConditional,
                   SPVB_WORDS(condition, when ? arm : merge, when ? merge : arm));
    selection->branch = body->terminator;
    spvb_begin_block(module, body, arm, &selection->header, 1);
}

void spvb_open_if(spvb_module *module, spvb_id condition)
{
    open_selection(module, SPVB_IF, condition, true);
}

void spvb_if(spvb_module *module, spvb_id condition)
{
    if (spvb_enter(module, __func__) && spvb_check_condition(module, "condition", &condition)) {
        spvb_open_if(module, condition);
    }
}

void spvb_else(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_IF);

    if (!body) {
        return;
    }
    spvb_open_construct *selection = body->construct;
    if (selection->has_last_arm) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the if has an else already");
        return;
    }
    selection->has_last_arm = true;
    if (selection->merge_instruction) {
        spvb_branch(module, body, &selection->merge, SPVB_NO_ID);
        spvb_end_arm(module, body);
        selection->arm = spvb_new_id(module);
        selection->branch->operands[2] = selection->arm;
        spvb_begin_block(module, body, selection->arm, &selection->header, 1);
    }
}

/* An else without code needs no block: the header branches to the merge block. The else may still
 * have set locals, so the edge keeps its node. Its label becomes dead code, which is removed. */
static void drop_else(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *selection = body->construct;
    spvb_edge edge = {selection->header.label, body->ssa.node, SPVB_NO_ID};

    body->terminator = spvb_before(module, spvb_lookup(module, selection->arm));
    selection->branch->operands[2] = selection->merge.label;
    SPVB_PUSH(&module->arena, &selection->merge.edges, edge);
}

void spvb_close_if(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *selection = body->construct;

    if (selection->merge_instruction && !selection->has_last_arm) {
        SPVB_PUSH(&module->arena, &selection->merge.edges, selection->header);
    } else if (spvb_is_empty_block(module, body, selection->arm)) {
        drop_else(module, body);
    }
    spvb_merge_construct(module, body);
}

void spvb_end_if(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_IF);

    if (body) {
        spvb_close_if(module, body);
        spvb_finish_construct(module, body);
    }
}

void spvb_and_then(spvb_module *module, spvb_id left)
{
    if (spvb_enter(module, __func__) && spvb_check_condition(module, "left", &left)) {
        open_selection(module, SPVB_SHORT_CIRCUIT, left, true);
    }
}

void spvb_or_else(spvb_module *module, spvb_id left)
{
    if (spvb_enter(module, __func__) && spvb_check_condition(module, "left", &left)) {
        open_selection(module, SPVB_SHORT_CIRCUIT, left, false);
    }
}

spvb_id spvb_end_logic(spvb_module *module, spvb_id right)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_SHORT_CIRCUIT);

    if (!body || !spvb_check_condition(module, "right", &right)) {
        return SPVB_NO_ID;
    }
    /* Where the right side is skipped, the left one is the result. */
    spvb_open_construct *logic = body->construct;
    spvb_id result = logic->header.value;
    spvb_id type = spvb_value_type(module, right);
    if (logic->merge_instruction) {
        SPVB_PUSH(&module->arena, &logic->merge.edges, logic->header);
        spvb_branch(module, body, &logic->merge, right);
    }
    spvb_merge_construct(module, body);
    if (logic->merge_instruction) {
        result = spvb_joined_value(module, &logic->merge, type);
    }
    spvb_finish_construct(module, body);
    return spvb_failed(module) ? SPVB_NO_ID : result;
}
