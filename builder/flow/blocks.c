/* Beginning and ending blocks, removing the dead code between them, and keeping track of the blocks
 * that the caller makes with the lower layer. */
#include "builder/core/annotations.h"
#include "builder/core/operands.h"
#include "builder/debug/hooks.h"
#include "builder/flow/body.h"

void spvb_remove_dead_code(spvb_module *module, spvb_body *body)
{
    if (!body->terminator || module->cursor == body->terminator) {
        return;
    }
    if (!spvb_is_linked(module, body->terminator)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the terminator of the last block was removed");
        return;
    }
    while (module->cursor != body->terminator) {
        if (module->cursor->result) {
            spvb_remove_annotations(module, module->cursor->result);
        }
        spvb_unlink(module, module->cursor);
    }
}

void spvb_begin_block(spvb_module *module, spvb_body *body, spvb_id label, const spvb_edge *edges,
                      uint32_t count)
{
    spvb_remove_dead_code(module, body);
    spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
    body->label = label;
    body->terminator = NULL;
    if (body->ssa.nodes.count) {
        spvb_add_node(module, &body->ssa, label, edges, count);
    }
    if (module->debug) {
        spvb_debug_block(module);
    }
}

void spvb_add_dead_block(spvb_module *module, spvb_body *body, spvb_id label, SpvOp terminator,
                         spvb_words operands)
{
    spvb_remove_dead_code(module, body);
    spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
    body->label = label;
    body->terminator = spvb_code_as(module, terminator, SPVB_NO_ID, SPVB_NO_ID, operands);
}

void spvb_end_block(spvb_module *module, spvb_body *body, SpvOp terminator, spvb_words operands)
{
    if (!body->terminator) {
        body->terminator = spvb_code_as(module, terminator, SPVB_NO_ID, SPVB_NO_ID, operands);
    }
}

void spvb_branch(spvb_module *module, spvb_body *body, spvb_join *target, spvb_id value)
{
    if (!body->terminator) {
        SPVB_PUSH(&module->arena, &target->edges, spvb_edge_here(body, value));
        spvb_end_block(module, body, SpvOpBranch, SPVB_WORDS(target->label));
    }
}

spvb_id spvb_joined_value(spvb_module *module, const spvb_join *join, spvb_id type)
{
    const spvb_edge *edges = join->edges.items;
    spvb_word_array *operands = &module->packed;
    bool is_trivial = true;

    operands->count = 0;
    for (uint32_t i = 0; i < join->edges.count; i++) {
        is_trivial &= edges[i].value == edges[0].value;
        SPVB_PUSH(&module->arena, operands, edges[i].value);
        SPVB_PUSH(&module->arena, operands, edges[i].label);
    }
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    return is_trivial ? edges[0].value
                      : spvb_add_phi(module, join->label, type, SPVB_WORDS_OF(*operands));
}

bool spvb_is_empty_block(const spvb_module *module, const spvb_body *body, spvb_id label)
{
    const spvb_instruction *last = module->cursor;

    while (module->debug && spvb_is_line_or_scope(module, last)) {
        last = spvb_before(module, last);
    }
    return !body->terminator && last->opcode == SpvOpLabel && last->result == label;
}

bool spvb_may_be_skipped(const spvb_module *module)
{
    const spvb_body *body = spvb_current_body(module);

    /* A function's first id is that of its first block. */
    return body ? body->terminator || body->label != body->first_id : module->cursor != NULL;
}

bool spvb_is_reachable(spvb_module *module)
{
    if (!spvb_enter(module, __func__) || !module->cursor) {
        return false;
    }
    const spvb_body *body = spvb_current_body(module);
    return body ? !body->terminator : !spvb_opcode_has(module->cursor->opcode, SPVB_IS_TERMINATOR);
}

/* Notes the targets of a lower-layer branch or merge instruction that are not defined yet. */
static void note_pending_labels(spvb_module *module, spvb_body *body, spvb_instruction *instruction)
{
    spvb_map *pending = &module->flow->pending_labels;

    SPVB_EACH_ID (module, instruction, target) {
        if (!module->definitions.items[*target.word] && !spvb_map_get(pending, *target.word)) {
            spvb_map_set(&module->arena, pending, *target.word, body->function->result);
            body->pending_label_count++;
        }
    }
}

/* A block of the lower layer is live if live code has named it, or if no dead code is in front of
 * it, since a later branch may. Any other is more dead code. Live code runs on into it. */
static void track_label(spvb_module *module, spvb_body *body, spvb_instruction *label)
{
    bool is_pending = spvb_map_get(&module->flow->pending_labels, label->result);
    bool is_in_dead_construct = body->construct && !body->construct->merge_instruction;

    if (!is_pending && (is_in_dead_construct || spvb_before(module, label) != body->terminator)) {
        return;
    }
    if (is_in_dead_construct) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s is open, and no branch may lead into it",
                  spvb_construct_name(body->construct));
        return;
    }
    module->cursor = spvb_before(module, label);
    if (!body->terminator) {
        spvb_code_as(module, SpvOpBranch, SPVB_NO_ID, SPVB_NO_ID, SPVB_WORDS(label->result));
    }
    spvb_remove_dead_code(module, body);
    module->cursor = label;
    body->label = label->result;
    body->terminator = NULL;
    body->pending_label_count -= is_pending;
    spvb_put_locals_in_memory(module, body);
    if (module->debug) {
        spvb_debug_block(module);
    }
}

/* With debug info a block starts with its scope and line, but a phi must come before those. */
static void hoist_phi(spvb_module *module, spvb_instruction *phi)
{
    spvb_instruction *last = spvb_before(module, phi);
    spvb_instruction *after = last;

    while (spvb_is_line_or_scope(module, after)) {
        after = spvb_before(module, after);
    }
    if (after != last) {
        spvb_move(module, phi, phi, after);
        module->cursor = last;
    }
}

void spvb_track_lower_layer_code(spvb_module *module, spvb_instruction *instruction)
{
    spvb_body *body = spvb_current_body(module);
    SpvOp opcode = instruction->opcode;

    if (!body) {
        return;
    }
    if (opcode == SpvOpLabel) {
        track_label(module, body, instruction);
    } else if (body->terminator) {
        return;
    } else if (opcode == SpvOpPhi && module->debug) {
        hoist_phi(module, instruction);
    } else if (opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge) {
        note_pending_labels(module, body, instruction);
    } else if (spvb_opcode_has(opcode, SPVB_IS_TERMINATOR)) {
        note_pending_labels(module, body, instruction);
        body->terminator = instruction;
        if (opcode == SpvOpBranch || opcode == SpvOpBranchConditional || opcode == SpvOpSwitch) {
            spvb_put_locals_in_memory(module, body);
        } else {
            spvb_check_jump(module, body, 0);
        }
    }
}
