/* Completes the phis of a function's locals when the function ends. See ssa.h.
 *
 *   1. Each phi gets its inputs by a read of its local at the end of each predecessor. Such a
 *      read may add more phis.
 *   2. Trivial phis are replaced. A phi is trivial if its inputs are only itself and one other
 *      value, as in x1 = phi(x0, x1) for a loop that leaves x alone. Replacing one can make its
 *      users trivial, so this runs on a worklist.
 *   3. Mark and sweep: the phis that code reads, directly or through other phis, get their
 *      operands, and the rest are removed.
 *
 * Inputs and the worklist refer to a phi by its index in `ssa->phis`. */
#include "builder/core/annotations.h"
#include "builder/core/operands.h"
#include "builder/flow/body.h"

spvb_id spvb_add_phi(spvb_module *module, spvb_id label, spvb_id type, spvb_words operands)
{
    spvb_instruction *after = spvb_lookup(module, label);
    spvb_id id = spvb_new_id(module);

    if (after->opcode != SpvOpLabel) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "the block %%%u was removed", label);
    }
    spvb_instruction *phi = id ? spvb_link(module, after, SpvOpPhi, type, id, operands) : NULL;
    if (phi && module->cursor == after) {
        module->cursor = phi;
    }
    return phi ? id : SPVB_NO_ID;
}

/* NULL if the value is no phi of a local. Phis are listed in the order of their ids, so a test of
 * the range rules out many values without a look-up. */
static inline spvb_phi *phi_of(const spvb_ssa *ssa, spvb_id value)
{
    bool is_in_range = value >= ssa->phis.items[0].id && value <= SPVB_LAST(&ssa->phis).id;
    uint32_t number = is_in_range ? spvb_map_get(&ssa->phi_numbers, value) : 0;

    return number ? &ssa->phis.items[number - 1] : NULL;
}

static uint32_t input_count(const spvb_ssa *ssa, const spvb_phi *phi)
{
    return ssa->nodes.items[phi->node].edge_count;
}

static const spvb_edge *edge_of(const spvb_ssa *ssa, const spvb_phi *phi, uint32_t input)
{
    return &ssa->edges.items[ssa->nodes.items[phi->node].first_edge + input];
}

/* Follows trivial phis to the value that replaces them, with path compression as in union-find. */
static spvb_id resolve(const spvb_ssa *ssa, spvb_id value)
{
    spvb_id last = value;

    for (const spvb_phi *phi; (phi = phi_of(ssa, last)) && phi->replaced_by != last;) {
        last = phi->replaced_by;
    }
    while (value != last) {
        spvb_phi *phi = phi_of(ssa, value);
        value = phi->replaced_by;
        phi->replaced_by = last;
    }
    return last;
}

static void enqueue(spvb_module *module, spvb_ssa *ssa, const spvb_phi *phi)
{
    SPVB_PUSH(&module->arena, &ssa->worklist, (uint32_t)(phi - ssa->phis.items));
}

/* Splices a circular list of `count` inputs into the list of those that name a phi. */
static void add_uses(spvb_ssa *ssa, spvb_phi *phi, uint32_t use, uint32_t count)
{
    spvb_phi_input *inputs = ssa->inputs.items;

    if (phi->use_count) {
        uint32_t next = inputs[phi->use].next_use;
        inputs[phi->use].next_use = inputs[use].next_use;
        inputs[use].next_use = next;
    }
    phi->use = use;
    phi->use_count += count;
}

/* Step 1. The loop also reaches the phis that it adds. */
static void find_inputs(spvb_module *module, spvb_ssa *ssa)
{
    for (uint32_t index = 0; index < ssa->phis.count && !spvb_failed(module); index++) {
        ssa->phis.items[index].first_input = ssa->inputs.count;
        spvb_phi phi = ssa->phis.items[index];

        for (uint32_t i = 0; i < input_count(ssa, &phi); i++) {
            spvb_id found = spvb_value_in_node(module, ssa, phi.local, edge_of(ssa, &phi, i)->node);
            spvb_phi_input input = {spvb_resolve(module, found), index, ssa->inputs.count};
            uint32_t source = spvb_map_get(&ssa->phi_numbers, input.value);

            if (SPVB_PUSH(&module->arena, &ssa->inputs, input) && source) {
                add_uses(ssa, &ssa->phis.items[source - 1], input.next_use, 1);
            }
        }
    }
}

/* Whether all inputs are the phi itself or one other value. Inputs that agree once always will, so
 * a later call resumes at the input that disagreed. */
static bool is_trivial(const spvb_ssa *ssa, spvb_phi *phi)
{
    phi->agreed_value = phi->agreed_inputs ? resolve(ssa, phi->agreed_value) : phi->id;
    for (; phi->agreed_inputs < input_count(ssa, phi); phi->agreed_inputs++) {
        spvb_id value =
            resolve(ssa, ssa->inputs.items[phi->first_input + phi->agreed_inputs].value);

        if (phi->agreed_value == phi->id) {
            phi->agreed_value = value;
        } else if (value != phi->id && value != phi->agreed_value) {
            return false;
        }
    }
    return true;
}

static void replace_trivial(spvb_module *module, spvb_ssa *ssa, spvb_phi *phi)
{
    phi->replaced_by = phi->agreed_value == phi->id ? SPVB_NO_ID : phi->agreed_value;
    spvb_phi *replacement = phi_of(ssa, phi->replaced_by);

    /* This can only make trivial the replacement, or a phi that names both it and `phi`. Either
     * list of uses has all of the latter, so take the shorter (union by size): a long chain of
     * trivial phis would otherwise take quadratic time. */
    const spvb_phi *rarer =
        replacement && replacement->use_count < phi->use_count ? replacement : phi;
    for (uint32_t i = 0, use = rarer->use; i < rarer->use_count; i++) {
        enqueue(module, ssa, &ssa->phis.items[ssa->inputs.items[use].phi]);
        use = ssa->inputs.items[use].next_use;
    }
    if (replacement && phi->use_count) {
        enqueue(module, ssa, replacement);
        add_uses(ssa, replacement, phi->use, phi->use_count);
    }
}

static void replace_trivial_phis(spvb_module *module, spvb_ssa *ssa)
{
    for (uint32_t i = 0; i < ssa->phis.count; i++) {
        enqueue(module, ssa, &ssa->phis.items[i]);
    }
    while (ssa->worklist.count) {
        spvb_phi *phi = &ssa->phis.items[SPVB_POP(&ssa->worklist)];
        if (phi->replaced_by == phi->id && is_trivial(ssa, phi)) {
            replace_trivial(module, ssa, phi);
        }
    }
}

/* The id to write for a value of the local that `of` belongs to: OpUndef if it is undefined. If
 * `is_read` and the value is a phi, marks that phi as needed. */
static spvb_id use_value(spvb_module *module, spvb_ssa *ssa, const spvb_phi *of, spvb_id value,
                         bool is_read)
{
    value = resolve(ssa, value);
    spvb_phi *phi = phi_of(ssa, value);

    if (phi && is_read && !phi->is_needed) {
        phi->is_needed = true;
        enqueue(module, ssa, phi);
    }
    return value ? value
                 : spvb_declare(module, SpvOpUndef, module->flow->locals.items[of->local - 1].type,
                                SPVB_NO_WORDS);
}

/* A conservative test that needs no grammar, since it takes literals for ids too. It saves 0.7% of
 * the instructions for bench/hlsl/lighting.hlsl. */
static bool may_name_phi(const spvb_ssa *ssa, const spvb_instruction *user)
{
    for (uint32_t i = 0; i < user->count; i++) {
        if (phi_of(ssa, user->operands[i])) {
            return true;
        }
    }
    return false;
}

static void update_uses_by(spvb_module *module, spvb_ssa *ssa, spvb_instruction *user)
{
    /* Debug info keeps no phi alive: spvb_apply_edits drops a DebugValue whose phi is gone. */
    bool is_read = !module->debug || spvb_set_of(module, user) != SPVB_SET_SHADER_DEBUG;

    SPVB_EACH_ID (module, user, operand) {
        const spvb_phi *phi = phi_of(ssa, *operand.word);
        if (phi) {
            *operand.word = use_value(module, ssa, phi, phi->id, is_read);
            module->has_pending_edits |= !is_read;
        }
    }
}

static void update_uses(spvb_module *module, spvb_ssa *ssa, spvb_instruction *function)
{
    SPVB_EACH_IN_FUNCTION (module, function, each) {
        if (module->replacements.count) {
            spvb_apply_replacements(module, each);
        }
        if (may_name_phi(ssa, each)) {
            update_uses_by(module, ssa, each);
        }
    }
}

static void write_inputs(spvb_module *module, spvb_ssa *ssa, const spvb_phi *phi)
{
    spvb_instruction *empty = spvb_lookup(module, phi->id);
    spvb_word_array *operands = &module->packed;

    operands->count = 0;
    for (uint32_t i = 0; i < input_count(ssa, phi); i++) {
        spvb_id value = ssa->inputs.items[phi->first_input + i].value;

        value = use_value(module, ssa, phi, value, true);
        SPVB_PUSH(&module->arena, operands, value);
        SPVB_PUSH(&module->arena, operands, edge_of(ssa, phi, i)->label);
    }
    if (empty->opcode == SpvOpPhi) {
        spvb_rewrite(module, empty, SpvOpPhi, empty->type, SPVB_WORDS_OF(*operands));
    }
}

static void complete_phis(spvb_module *module, spvb_ssa *ssa, spvb_instruction *function)
{
    find_inputs(module, ssa);
    if (spvb_failed(module)) {
        return;
    }
    replace_trivial_phis(module, ssa);
    update_uses(module, ssa, function);
    while (ssa->worklist.count) {
        write_inputs(module, ssa, &ssa->phis.items[SPVB_POP(&ssa->worklist)]);
    }
    for (uint32_t i = 0; i < ssa->phis.count; i++) {
        const spvb_phi *phi = &ssa->phis.items[i];
        if (!phi->is_needed && spvb_is_defined(module, phi->id)) {
            spvb_remove_annotations(module, phi->id);
            spvb_unlink(module, spvb_lookup(module, phi->id));
        }
    }
}

void spvb_finish_ssa(spvb_module *module, spvb_ssa *ssa, spvb_instruction *function)
{
    if (ssa->phis.count && !spvb_failed(module)) {
        complete_phis(module, ssa, function);
    }
    ssa->node = 0;
    ssa->has_assigned = false;
    ssa->nodes.count = 0;
    ssa->edges.count = 0;
    ssa->phis.count = 0;
    ssa->inputs.count = 0;
    spvb_map_clear(&module->arena, &ssa->entry_values);
    spvb_map_clear(&module->arena, &ssa->phi_numbers);
}
