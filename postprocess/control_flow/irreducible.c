/* Gives each loop a single entry, by a dispatch variable.
 *
 * Let each block stand for all that it dominates, and look at the edges between blocks with the
 * same immediate dominator. A cycle among such siblings is an irreducible loop, and there are no
 * others. Kosaraju's algorithm finds their strongly connected components. Each gets a new header,
 * the dispatcher, which takes over the edges from outside and the edges that lead backward. Edges
 * that lead forward stay, so one trip around the loop does as much as it can:
 *
 *     if (p) goto b;                  next = p ? B : A;
 *     a: ...                          loop {
 *     b: ...                              if (next == A) { a: ... }
 *     if (q) goto a;                      b: ...
 *                                         if (!q) break;
 *                                         next = A;
 *                                     }
 *
 * The phis of the blocks behind a dispatcher become variables too. As phis of the dispatcher, each
 * would need an input for every edge to any of those blocks. */
#include "postprocess/control_flow/structure.h"
#include "postprocess/control_flow/values.h"

typedef struct component {
    bool is_cycle;
    spvb_id dispatcher;
    spvb_block_list entries; /* What the dispatcher leads to. */
} component;

typedef struct block_facts {
    uint32_t rank; /* In reverse postorder. */
    component *component;
    spvb_id selector; /* Its value of the dispatch variable, once it is an entry. */
    /* The last block whose edge to this one was diverted, and where that goes now. */
    const spvb_block *diverted_from;
    spvb_id diverted_to;
} block_facts;

typedef struct reducer {
    spvb_pass *pass;
    spvb_module *module;
    spvb_cfg *cfg;
    block_facts *facts;
    SPVB_ARRAY(component *) dispatched;
    spvb_id variable;
} reducer;

static block_facts *facts_of(const reducer *state, const spvb_block *block)
{
    return &state->facts[block - state->cfg->blocks.items];
}

/* What stands for the source of an edge among the siblings of its target. That is the target itself
 * for the back edge of a reducible loop, and NULL for an edge from the immediate dominator. */
static spvb_block *sibling_of(const spvb_cfg *cfg, const spvb_block *source,
                              const spvb_block *target)
{
    if (source == target->dominator) {
        return NULL;
    }
    return cfg->preorder
        .items[spvb_dominator_after(&cfg->dominators, source->node, target->dominator->node)];
}

static void collect_component(const reducer *state, spvb_block *root, spvb_block_list *pending)
{
    component *found = spvb_arena_object(state->cfg->arena, sizeof *found);

    facts_of(state, root)->component = found;
    SPVB_PUSH(state->cfg->arena, pending, root);
    while (pending->count) {
        const spvb_block *member = SPVB_POP(pending);

        for (uint32_t i = 0; i < member->predecessors.count; i++) {
            spvb_block *sibling = sibling_of(state->cfg, member->predecessors.items[i], member);
            if (sibling && !facts_of(state, sibling)->component) {
                facts_of(state, sibling)->component = found;
                found->is_cycle = true;
                SPVB_PUSH(state->cfg->arena, pending, sibling);
            }
        }
    }
}

static void find_components(const reducer *state)
{
    const spvb_block_list *postorder = &state->cfg->postorder;
    spvb_block_list pending = {0};

    for (uint32_t rank = 0; rank < postorder->count; rank++) {
        spvb_block *block = postorder->items[postorder->count - 1 - rank];

        facts_of(state, block)->rank = rank;
        if (!facts_of(state, block)->component) {
            collect_component(state, block, &pending);
        }
    }
}

static bool needs_dispatch(const reducer *state, const spvb_block *source, const spvb_block *target)
{
    const block_facts *to = facts_of(state, target);

    if (!to->component->is_cycle) {
        return false;
    }
    const spvb_block *sibling = sibling_of(state->cfg, source, target);
    return !sibling || facts_of(state, sibling)->component != to->component ||
           facts_of(state, sibling)->rank > to->rank;
}

static void demote_phis(const reducer *state, const spvb_block *block)
{
    spvb_module *module = state->module;

    for (spvb_instruction *phi = spvb_cf_next_phi(module, block->label); phi;
         phi = spvb_cf_next_phi(module, phi)) {
        spvb_cf_require_movable(state->pass, phi);
        spvb_id variable = spvb_cf_add_variable(state->cfg, phi->type);

        for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
            const spvb_block *parent = spvb_block_of(state->cfg, phi->operands[i + 1]);
            if (parent) {
                spvb_cf_move_to_end(module, parent);
                spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(variable, phi->operands[i]));
            }
        }
        phi = spvb_rewrite(module, phi, SpvOpLoad, phi->type, SPVB_WORDS(variable));
    }
}

/* Makes the block an entry of its component, if it is none yet. */
static const block_facts *entry_facts(reducer *state, spvb_block *block)
{
    block_facts *facts = facts_of(state, block);
    component *loop = facts->component;

    if (!state->variable) {
        state->variable = spvb_cf_add_variable(state->cfg, spvb_word_type(state->module));
    }
    if (!loop->dispatcher) {
        loop->dispatcher = spvb_new_id(state->module);
        SPVB_PUSH(state->cfg->arena, &state->dispatched, loop);
    }
    if (!facts->selector) {
        facts->selector = spvb_word_constant(state->module, loop->entries.count);
        SPVB_PUSH(state->cfg->arena, &loop->entries, block);
        demote_phis(state, block);
    }
    return facts;
}

/* The first diverted edge of a block sets the variable in that block. Any further one overwrites it
 * in a block of its own. Returns the label to branch to. */
static spvb_id divert(reducer *state, const spvb_block *source, spvb_block *target, bool is_first)
{
    spvb_module *module = state->module;
    const block_facts *entry = entry_facts(state, target);
    spvb_id label = is_first ? entry->component->dispatcher : spvb_new_id(module);

    if (is_first) {
        spvb_cf_move_to_end(module, source);
    } else {
        module->cursor = source->terminator;
        spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
    }
    spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(state->variable, entry->selector));
    if (!is_first) {
        spvb_code(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(entry->component->dispatcher));
    }
    return label;
}

static void divert_edges(reducer *state, const spvb_block *source)
{
    bool is_first = true;

    if (!source->successors.count) {
        return;
    }
    SPVB_EACH_ID (state->module, source->terminator, operand) {
        spvb_block *target = spvb_block_of(state->cfg, *operand.word);
        bool is_target = operand.index > 0 || source->terminator->opcode == SpvOpBranch;

        if (!is_target || !needs_dispatch(state, source, target)) {
            continue;
        }
        block_facts *facts = facts_of(state, target);
        if (facts->diverted_from != source) {
            facts->diverted_from = source;
            facts->diverted_to = divert(state, source, target, is_first);
            is_first = false;
        }
        *operand.word = facts->diverted_to;
    }
}

/* A chain of tests, since a switch has a limit on its cases. */
static void add_dispatcher(const reducer *state, const component *loop)
{
    spvb_module *module = state->module;
    spvb_id bool_type = spvb_bool_type(module);
    spvb_id label = loop->dispatcher;
    spvb_id next = SPVB_NO_ID;

    module->cursor = SPVB_LAST(&state->cfg->blocks).terminator;
    for (uint32_t i = 0; i + 1 < loop->entries.count; i++) {
        const spvb_block *entry = loop->entries.items[i];

        spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
        if (!next) {
            next =
                spvb_code(module, SpvOpLoad, spvb_word_type(module), SPVB_WORDS(state->variable));
        }
        spvb_id is_next = spvb_code(module, SpvOpIEqual, bool_type,
                                    SPVB_WORDS(next, facts_of(state, entry)->selector));
        label = i + 2 < loop->entries.count ? spvb_new_id(module)
                                            : SPVB_LAST(&loop->entries)->label->result;
        spvb_code(module, SpvOpBranchConditional, SPVB_NO_ID,
                  SPVB_WORDS(is_next, entry->label->result, label));
    }
    spvb_note_change(state->pass, "irreducible loops dispatched");
}

void spvb_cf_make_reducible(spvb_pass *pass, spvb_cfg *cfg)
{
    reducer state = {.pass = pass,
                     .module = pass->module,
                     .cfg = cfg,
                     .facts = SPVB_NEW(cfg->arena, block_facts, cfg->blocks.count)};

    find_components(&state);
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        divert_edges(&state, &cfg->blocks.items[i]);
    }
    for (uint32_t i = 0; i < state.dispatched.count; i++) {
        add_dispatcher(&state, state.dispatched.items[i]);
    }
    if (state.dispatched.count) {
        spvb_read_cfg(cfg, cfg->function);
        spvb_find_dominators(cfg);
    }
}
