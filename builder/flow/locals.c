/* Setting and reading locals. ssa.h explains the search that a read makes. */
#include "builder/core/annotations.h"
#include "builder/debug/hooks.h"
#include "builder/flow/body.h"
#include "builder/places/places.h"
#include "builder/values/values.h"

#include <string.h>

static spvb_ssa_local *local_of(const spvb_module *module, uint32_t number)
{
    return &module->flow->locals.items[number - 1];
}

/* How many of a local's assignments are in `node` or before it. */
static uint32_t count_assignments(const spvb_ssa_local *local, uint32_t node)
{
    uint32_t low = 0;
    uint32_t high = local->assignments.count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (local->assignments.items[middle].node <= node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Step 2 of a read in `node`, which lies between the assignments in the nodes `previous` and
 * `next`. Returns the header of the innermost loop around `node` that starts after `previous`, and
 * that holds `next` or is still open. 0 if there is none. */
static uint32_t loop_between(const spvb_ssa *ssa, uint32_t node, uint32_t previous, uint32_t next)
{
    const spvb_node *nodes = ssa->nodes.items;
    bool may_come_round = next != UINT32_MAX || ssa->loop;
    uint32_t header = may_come_round ? nodes[node].loop : 0;

    while (header > previous && nodes[header].loop_end < next) {
        header = nodes[ssa->dominators.items[header].parent].loop;
    }
    return header > previous ? header : 0;
}

/* The phi of a local at the start of a node, which is added, without inputs, if need be. */
static spvb_id phi_at(spvb_module *module, spvb_ssa *ssa, uint32_t number, uint32_t node)
{
    const spvb_ssa_local *local = local_of(module, number);
    spvb_id id = spvb_map_get(&ssa->entry_values, spvb_key_pair(number, node));

    if (id) {
        return id;
    }
    module->flow->phi_inputs += ssa->nodes.items[node].edge_count;
    if (module->flow->phi_inputs > SPVB_LIMIT_PHI_INPUTS) {
        return spvb_fail(module, SPVB_ERROR_LIMIT,
                         "locals merge past the limit of %u values where paths meet",
                         SPVB_LIMIT_PHI_INPUTS);
    }
    id = spvb_add_phi(module, ssa->nodes.items[node].label, local->type, SPVB_NO_WORDS);
    if (id && SPVB_PUSH(&module->arena, &ssa->phis,
                        (spvb_phi){.id = id, .local = number, .node = node, .replaced_by = id})) {
        spvb_map_set(&module->arena, &ssa->phi_numbers, id, ssa->phis.count);
        spvb_map_set(&module->arena, &ssa->entry_values, spvb_key_pair(number, node), id);
    }
    return id;
}

/* One round of the search. Returns 0 if it has set `value`. Otherwise (step 5) it returns a node
 * with one way in, and the search goes on from that node's immediate dominator. */
static uint32_t look_back(spvb_module *module, spvb_ssa *ssa, uint32_t number, uint32_t node,
                          spvb_id *value)
{
    const spvb_ssa_local *local = local_of(module, number);
    uint32_t count = count_assignments(local, node);
    spvb_assignment last = count ? local->assignments.items[count - 1] : (spvb_assignment){0};
    uint32_t next =
        count < local->assignments.count ? local->assignments.items[count].node : UINT32_MAX;
    uint32_t header = loop_between(ssa, node, last.node, next);

    *value = header ? phi_at(module, ssa, number, header) : last.value;
    if (header || !count || last.node == node) {
        return 0;
    }
    uint32_t entry = spvb_dominator_after(&ssa->dominators, node, last.node);
    const spvb_node *block = &ssa->nodes.items[entry];
    if (ssa->dominators.items[entry].parent == last.node) {
        return 0;
    }
    /* A loop header is no join here: step 2 has found that its loop does not set the local. */
    bool is_join = block->edge_count > 1 && block->loop != entry;
    *value = is_join ? phi_at(module, ssa, number, entry)
                     : spvb_map_get(&ssa->entry_values, spvb_key_pair(number, entry));
    return is_join || *value ? 0 : entry;
}

spvb_id spvb_value_in_node(spvb_module *module, spvb_ssa *ssa, uint32_t local, uint32_t node)
{
    spvb_id value = SPVB_NO_ID;
    uint32_t first = look_back(module, ssa, local, node, &value);

    for (uint32_t entry = first; entry;) {
        entry = look_back(module, ssa, local, ssa->dominators.items[entry].parent, &value);
    }
    if (first) {
        spvb_map_set(&module->arena, &ssa->entry_values, spvb_key_pair(local, first), value);
    }
    return value;
}

static void assign(spvb_module *module, spvb_ssa *ssa, spvb_ssa_local *local, spvb_id value)
{
    if (local->assignments.count && SPVB_LAST(&local->assignments).node == ssa->node) {
        local->assignments.count--;
    }
    SPVB_PUSH(&module->arena, &local->assignments,
              (spvb_assignment){ssa->node, value, spvb_before(module, module->cursor)->next});
    ssa->has_assigned = true;
}

void spvb_give_variable(spvb_module *module, spvb_ssa_local *local)
{
    spvb_id pointer = spvb_pointer_type(module, SpvStorageClassFunction, local->type);

    local->variable =
        spvb_failed(module) ? SPVB_NO_ID : spvb_add_function_variable(module, pointer);
    spvb_add_name(module, spvb_allow_aliases(module, local->variable), SPVB_NO_MEMBER, local->name);
}

uint32_t spvb_ssa_create(spvb_module *module, const char *name, spvb_id type)
{
    spvb_body *body = spvb_require_body(module);

    if (!body || !spvb_start_graph(module, &body->ssa)) {
        return 0;
    }
    spvb_ssa_local local = {.function = body->function->result, .type = type};
    if (name) {
        local.name = spvb_arena_copy_string(&module->arena, name, strlen(name));
        local.description = spvb_debug_local(module, name, type);
    }
    if (body->has_labels) {
        spvb_give_variable(module, &local);
    } else if (!body->terminator) {
        /* Assigning "undefined" here ends every search, so a local that is declared in a loop's
         * body gets no phi in the loop's header. */
        assign(module, &body->ssa, &local, SPVB_NO_ID);
    }
    SPVB_PUSH(&module->arena, &module->flow->locals, local);
    return spvb_failed(module) ? 0 : module->flow->locals.count;
}

static spvb_body *body_of_local(spvb_module *module, uint32_t number)
{
    spvb_body *body = spvb_require_body(module);

    if (body && body->function->result != local_of(module, number)->function) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`place` is a local of another function");
        return NULL;
    }
    return body;
}

spvb_id spvb_ssa_get(spvb_module *module, uint32_t local)
{
    spvb_body *body = body_of_local(module, local);
    spvb_id type = local_of(module, local)->type;

    if (!body) {
        return SPVB_NO_ID;
    }
    if (body->has_labels) {
        return spvb_code(module, SpvOpLoad, type, SPVB_WORDS(local_of(module, local)->variable));
    }
    if (body->terminator) {
        return spvb_code(module, SpvOpUndef, type, SPVB_NO_WORDS);
    }
    spvb_id value = spvb_value_in_node(module, &body->ssa, local, body->ssa.node);
    if (!value) {
        return spvb_declare(module, SpvOpUndef, type, SPVB_NO_WORDS);
    }
    if (local_of(module, local)->is_non_uniform && spvb_map_get(&body->ssa.phi_numbers, value)) {
        spvb_mark_non_uniform(module, value);
    }
    spvb_keep_in_scope(module, body, value);
    return value;
}

void spvb_ssa_set(spvb_module *module, uint32_t local, spvb_id value)
{
    spvb_body *body = body_of_local(module, local);
    spvb_ssa_local *state = local_of(module, local);

    if (!body || body->terminator) {
        return;
    }
    if (body->has_labels) {
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(state->variable, value));
    } else {
        assign(module, &body->ssa, state, value);
    }
    state->is_non_uniform |= module->has_non_uniform_values && spvb_is_non_uniform(module, value);
    if (state->description) {
        spvb_debug_value(module, state->description, value);
    }
}
