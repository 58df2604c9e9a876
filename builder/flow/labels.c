/* The caller's own labels and jumps, whether from these calls or from the lower layer.
 *
 * Any later jump may lead to such a label, so the locals cannot be kept in SSA form as the code is
 * built. At a function's first one they become variables, also in the code so far: each assignment
 * gets a store, and each phi becomes a load. The optimizer promotes them again. */
#include "builder/core/annotations.h"
#include "builder/core/operands.h"
#include "builder/debug/hooks.h"
#include "builder/flow/body.h"

/* The last of the phis and variables that follow `after`, or else `after`. */
static spvb_instruction *end_of_head(const spvb_module *module, spvb_instruction *after)
{
    for (spvb_instruction *next;
         (next = spvb_after(module, after))->opcode == SpvOpPhi || next->opcode == SpvOpVariable;) {
        after = next;
    }
    return after;
}

static void insert(spvb_module *module, spvb_instruction *after, SpvOp opcode, spvb_id type,
                   spvb_id result, spvb_words operands)
{
    spvb_instruction *made = spvb_link(module, after, opcode, type, result, operands);

    if (made && module->cursor == after) {
        module->cursor = made;
    }
}

static void store_assignments(spvb_module *module, spvb_ssa_local *local)
{
    spvb_give_variable(module, local);
    for (uint32_t i = 0; i < local->assignments.count && !spvb_failed(module); i++) {
        spvb_assignment assignment = local->assignments.items[i];
        spvb_instruction *after = spvb_at(module, assignment.after);

        while (!spvb_is_linked(module, after)) {
            after = spvb_before(module, after);
        }
        if (assignment.value) {
            insert(module, end_of_head(module, after), SpvOpStore, SPVB_NO_ID, SPVB_NO_ID,
                   SPVB_WORDS(local->variable, assignment.value));
        }
    }
}

static void load_phi(spvb_module *module, const spvb_phi *phi)
{
    const spvb_ssa_local *local = &module->flow->locals.items[phi->local - 1];
    spvb_instruction *empty = spvb_lookup(module, phi->id);

    if (empty->opcode == SpvOpPhi) {
        spvb_instruction *after = end_of_head(module, empty);

        insert(module, after, SpvOpLoad, local->type, phi->id, SPVB_WORDS(local->variable));
        spvb_unlink(module, empty);
    }
}

void spvb_put_locals_in_memory(spvb_module *module, spvb_body *body)
{
    if (body->has_labels || body->split_block) {
        return;
    }
    body->has_labels = true;
    for (uint32_t i = body->first_local; i < module->flow->locals.count; i++) {
        spvb_ssa_local *local = &module->flow->locals.items[i];
        if (local->function == body->function->result) {
            store_assignments(module, local);
        }
    }
    for (uint32_t i = 0; i < body->ssa.phis.count && !spvb_failed(module); i++) {
        load_phi(module, &body->ssa.phis.items[i]);
    }
    body->ssa.phis.count = 0;
}

void spvb_revive_dead_code(spvb_module *module, spvb_body *body)
{
    spvb_instruction *terminator = body->terminator;

    spvb_put_locals_in_memory(module, body);
    module->has_raw_control_flow = true;
    body->label = spvb_new_id(module);
    body->terminator = NULL;
    insert(module, terminator, SpvOpLabel, SPVB_NO_ID, body->label, SPVB_NO_WORDS);
}

spvb_id spvb_label(spvb_module *module)
{
    spvb_body *body = spvb_enter(module, __func__) ? spvb_require_body(module) : NULL;
    spvb_id label = body ? spvb_new_id(module) : SPVB_NO_ID;

    if (label) {
        spvb_map_set(&module->arena, &module->flow->pending_labels, label, body->function->result);
        body->pending_label_count++;
    }
    return spvb_failed(module) ? SPVB_NO_ID : label;
}

static spvb_body *enter_with_label(spvb_module *module, const char *call, spvb_id label)
{
    spvb_body *body = spvb_enter(module, call) ? spvb_require_body(module) : NULL;

    if (body && spvb_map_get(&module->flow->pending_labels, label) != body->function->result) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "`label`, %%%u, is not from spvb_label in this function", label);
    } else if (body && body->construct && body->construct->kind == SPVB_SHORT_CIRCUIT) {
        spvb_fail(module, SPVB_ERROR_USAGE, "a short circuit is open");
    }
    return spvb_failed(module) ? NULL : body;
}

/* Emits as the lower layer does. */
static void emit(spvb_module *module, SpvOp opcode, spvb_id result, spvb_words operands)
{
    spvb_instruction *made = spvb_code_as(module, opcode, SPVB_NO_ID, result, operands);

    module->has_raw_control_flow = true;
    module->has_pending_edits = true;
    if (made) {
        spvb_track_lower_layer_code(module, made);
    }
}

void spvb_goto(spvb_module *module, spvb_id label)
{
    if (enter_with_label(module, __func__, label)) {
        emit(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(label));
    }
}

void spvb_goto_if(spvb_module *module, spvb_id condition, spvb_id label)
{
    const spvb_body *body = enter_with_label(module, __func__, label);

    if (!body || !spvb_check_condition(module, "condition", &condition) || body->terminator) {
        return;
    }
    spvb_id rest = spvb_new_id(module);
    emit(module, SpvOpBranchConditional, SPVB_NO_ID, SPVB_WORDS(condition, label, rest));
    emit(module, SpvOpLabel, rest, SPVB_NO_WORDS);
}

void spvb_label_here(spvb_module *module, spvb_id label)
{
    const spvb_body *body = enter_with_label(module, __func__, label);

    if (body && spvb_is_defined(module, label)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`label`, %%%u, has its place already", label);
    } else if (body) {
        emit(module, SpvOpLabel, label, SPVB_NO_WORDS);
    }
}
