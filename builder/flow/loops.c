/* Loops. The blocks come in this order: header, body, continuing part, merge. */
#include "builder/flow/body.h"

void spvb_loop(spvb_module *module)
{
    spvb_body *body = spvb_enter(module, __func__) ? spvb_begin_construct(module, SPVB_LOOP) : NULL;

    if (!body || body->terminator || !spvb_start_graph(module, &body->ssa)) {
        return;
    }
    spvb_open_construct *loop = body->construct;
    spvb_edge entry = spvb_edge_here(body, SPVB_NO_ID);
    spvb_id header = spvb_new_id(module);

    loop->continuing.label = spvb_new_id(module);
    loop->arm = spvb_new_id(module);
    spvb_end_block(module, body, SpvOpBranch, SPVB_WORDS(header));
    spvb_begin_block(module, body, header, &entry, 1);
    spvb_open_loop_node(module, &body->ssa);
    loop->header = spvb_edge_here(body, SPVB_NO_ID);
    loop->merge_instruction =
        spvb_code_as(module, SpvOpLoopMerge, SPVB_NO_ID, SPVB_NO_ID,
                     SPVB_WORDS(loop->merge.label, loop->continuing.label, SpvLoopControlMaskNone));
    spvb_end_block(module, body, SpvOpBranch, SPVB_WORDS(loop->arm));
    loop->branch = body->terminator;
    spvb_begin_block(module, body, loop->arm, &loop->header, 1);
}

/* If the loop's test is in the body's first block, merges that block into the header, so that the
 * header ends in the conditional branch. */
static void test_in_header(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *loop = body->construct;
    spvb_instruction *label = spvb_lookup(module, loop->arm);

    if (body->label != loop->arm || label->opcode != SpvOpLabel ||
        loop->merge_instruction->opcode != SpvOpLoopMerge || loop->branch->opcode != SpvOpBranch) {
        return;
    }
    spvb_move(module, loop->merge_instruction, loop->merge_instruction, module->cursor);
    module->cursor = loop->merge_instruction;
    spvb_unlink(module, loop->branch);
    spvb_unlink(module, label);
    body->label = loop->header.label;
}

void spvb_while(spvb_module *module, spvb_id condition)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_LOOP);

    if (!body || !spvb_check_condition(module, "condition", &condition) ||
        !spvb_check_jump(module, body, body->construct->depth) || body->terminator ||
        spvb_opcode_of(module, condition) == SpvOpConstantTrue) {
        return;
    }
    test_in_header(module, body);

    spvb_join *merge = &body->construct->merge;
    spvb_edge edge = spvb_edge_here(body, SPVB_NO_ID);
    spvb_id rest = spvb_new_id(module);
    SPVB_PUSH(&module->arena, &merge->edges, edge);
    spvb_end_block(module, body, SpvOpBranchConditional, SPVB_WORDS(condition, rest, merge->label));
    spvb_begin_block(module, body, rest, &edge, 1);
}

static void begin_continuing(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *loop = body->construct;

    loop->has_last_arm = true;
    loop->continuing_depth = loop->depth;
    if (!loop->merge_instruction) {
        return;
    }
    /* A continue may skip what the body computes after it. */
    if (loop->continuing.edges.count) {
        spvb_end_value_scope(module, body, loop->skippable_from);
    }
    spvb_branch(module, body, &loop->continuing, SPVB_NO_ID);
    if (loop->continuing.edges.count) {
        spvb_begin_block(module, body, loop->continuing.label, loop->continuing.edges.items,
                         loop->continuing.edges.count);
    }
}

void spvb_continuing(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_LOOP);

    if (body && body->construct->has_last_arm) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the loop has a continuing part already");
    } else if (body) {
        begin_continuing(module, body);
    }
}

/* Repeats the loop, if `condition` holds or is SPVB_NO_ID. */
static void add_back_edge(spvb_module *module, spvb_body *body, spvb_id condition)
{
    spvb_open_construct *loop = body->construct;
    spvb_edge edge = spvb_edge_here(body, SPVB_NO_ID);

    if (!loop->continuing.edges.count) {
        /* Even a loop that never repeats needs a back edge. Along it each local keeps the value
         * that it has in the header, so the edge causes no phi. */
        edge = (spvb_edge){loop->continuing.label, loop->header.node, SPVB_NO_ID};
        spvb_add_dead_block(module, body, edge.label, SpvOpBranch, SPVB_WORDS(loop->header.label));
    } else if (body->terminator) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the continuing part ends in %s",
                  spvb_opcode_name(body->terminator->opcode).text);
    } else if (condition) {
        SPVB_PUSH(&module->arena, &loop->merge.edges, edge);
        spvb_end_block(module, body, SpvOpBranchConditional,
                       SPVB_WORDS(condition, loop->header.label, loop->merge.label));
    } else {
        spvb_end_block(module, body, SpvOpBranch, SPVB_WORDS(loop->header.label));
    }
    spvb_close_loop_node(&body->ssa, edge);
}

static void end_loop(spvb_module *module, spvb_body *body, spvb_id *condition)
{
    if (!body->construct->has_last_arm) {
        begin_continuing(module, body);
    }
    if (spvb_failed(module) ||
        (condition && !spvb_check_condition(module, "condition", condition))) {
        return;
    }
    if (body->construct->merge_instruction) {
        add_back_edge(module, body, condition ? *condition : SPVB_NO_ID);
    }
    spvb_close_breakable(module, body);
}

void spvb_end_loop(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_LOOP);

    if (body) {
        end_loop(module, body, NULL);
    }
}

void spvb_end_loop_while(spvb_module *module, spvb_id condition)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_LOOP);

    if (body) {
        end_loop(module, body, &condition);
    }
}
