/* Decides whether a function is structured already, by the rules of 2.11. spirv-val also lets a
 * branch without a merge instruction choose a block that another branch has chosen. Drivers do not.
 *
 * The specification defines constructs by dominance. This needs no dominators: it visits the blocks
 * in the order of structured source, and each hands its construct on to its successors. A header
 * opens a construct, and claims its merge block, its continue target and its cases beforehand. An
 * edge to a claimed block must be one of the allowed exits, and all edges to any other block must
 * come from one construct. */
#include "postprocess/control_flow/structure.h"

typedef enum construct_kind {
    FUNCTION,
    SELECTION,
    SWITCH,
    CASE,
    LOOP,
    CONTINUE,
} construct_kind;

typedef struct construct construct;

struct construct {
    construct_kind kind;
    spvb_block *header; /* Of a case or a continue construct, its first block. */
    uint32_t depth;
    /* The innermost loop, and the innermost loop or switch. Either may be this construct. */
    construct *loop;
    construct *breakable;
    bool is_continuing;      /* It is in the continue construct of `loop`. */
    bool must_reach_latch;   /* It is in that of any loop, so it cannot leave the function. */
    const spvb_block *latch; /* Of a loop: the block with its back edge. */
    const construct *falls_into;
    bool is_fallen_into;
};

typedef struct block_facts {
    construct *construct; /* The innermost one that holds it, not counting one that it heads. */
    const construct *merges;
    bool is_named_as_merge;
    bool is_continue_target;
    bool is_claimed;
    bool is_visited;
} block_facts;

typedef struct verifier {
    spvb_cfg *cfg;
    block_facts *facts;
    SPVB_ARRAY(const construct *) loops_and_switches;
} verifier;

static block_facts *facts_of(const verifier *state, const spvb_block *block)
{
    return &state->facts[block - state->cfg->blocks.items];
}

static construct *open_construct(verifier *state, const construct *outer, construct_kind kind,
                                 spvb_block *header)
{
    construct *made = spvb_arena_object(state->cfg->arena, sizeof *made);

    *made = (construct){.kind = kind,
                        .header = header,
                        .depth = outer->depth + (kind != CASE && kind != CONTINUE),
                        .loop = kind == LOOP ? made : outer->loop,
                        .breakable = kind == LOOP || kind == SWITCH ? made : outer->breakable,
                        .is_continuing = kind == CONTINUE || (kind != LOOP && outer->is_continuing),
                        .must_reach_latch = kind == CONTINUE || outer->must_reach_latch};
    if (made->breakable == made) {
        SPVB_PUSH(state->cfg->arena, &state->loops_and_switches, made);
    }
    return made;
}

static bool claim(const verifier *state, const spvb_block *block, construct *owner)
{
    block_facts *facts = facts_of(state, block);
    bool is_free = !facts->construct;

    facts->construct = owner;
    facts->is_claimed = true;
    return is_free;
}

static bool may_break(const construct *from, const spvb_block *block, const construct *left)
{
    if (left == from->loop) {
        return !from->is_continuing || left->latch == block;
    }
    return left == from || left == from->breakable;
}

/* A case may fall into one other, and be fallen into by one. */
static bool may_fall_through(construct *from, construct *into)
{
    if (from->kind != CASE || from->breakable != into->breakable) {
        return false;
    }
    bool is_allowed = from->falls_into ? from->falls_into == into : !into->is_fallen_into;
    from->falls_into = into;
    into->is_fallen_into = true;
    return is_allowed;
}

static bool is_edge_allowed(const verifier *state, construct *from, const spvb_block *block,
                            const spvb_block *target)
{
    block_facts *facts = facts_of(state, target);
    construct *into = facts->construct;
    bool is_latch = from->loop && from->loop->latch == block;

    if (is_latch) {
        return target == from->loop->header || facts->merges == from->loop;
    }
    if (facts->is_visited) {
        return false;
    }
    if (facts->merges) {
        return may_break(from, block, facts->merges);
    }
    if (into && into->header == target) {
        return into->kind == CASE ? may_fall_through(from, into)
                                  : into->loop == from->loop && !from->is_continuing;
    }
    facts->construct = from;
    return !into || into == from;
}

/* Notes the block as its loop's latch if it has the back edge. False if it may not. */
static bool find_back_edge(construct *from, const spvb_block *block)
{
    for (uint32_t i = 0; from->loop && i < block->successors.count; i++) {
        if (block->successors.items[i] == from->loop->header) {
            bool is_first = !from->loop->latch;
            from->loop->latch = block;
            return is_first && from->kind == CONTINUE;
        }
    }
    return true;
}

static bool check_edges(const verifier *state, construct *from, const spvb_block *block)
{
    uint32_t new_targets = 0;

    if (!find_back_edge(from, block) || (!block->successors.count && from->must_reach_latch)) {
        return false;
    }
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const spvb_block *target = block->successors.items[i];

        if (!is_edge_allowed(state, from, block, target)) {
            return false;
        }
        new_targets +=
            !facts_of(state, target)->is_claimed && (!i || target != block->successors.items[0]);
    }
    /* Only a selection may branch to two blocks that no header has claimed. */
    return new_targets < 2 || (block->merge && !block->continue_target);
}

static bool open_cases(verifier *state, const construct *selection, const spvb_block *header)
{
    for (uint32_t i = 0; i < header->successors.count; i++) {
        spvb_block *target = header->successors.items[i];
        const construct *known = facts_of(state, target)->construct;
        bool is_known_case = known && known->header == target && known->breakable == selection;

        if (target != header->merge && !is_known_case &&
            !claim(state, target, open_construct(state, selection, CASE, target))) {
            return false;
        }
    }
    return true;
}

static bool check_loop_header(verifier *state, construct *loop, spvb_block *header)
{
    construct *continuing = open_construct(state, loop, CONTINUE, header->continue_target);

    if (header->continue_target == header) {
        facts_of(state, header)->is_claimed = true;
        return check_edges(state, continuing, header) && loop->latch;
    }
    return claim(state, header->continue_target, continuing) && check_edges(state, loop, header);
}

static bool check_block(verifier *state, spvb_block *block)
{
    construct *outer = facts_of(state, block)->construct;
    bool is_switch = block->terminator->opcode == SpvOpSwitch;

    facts_of(state, block)->is_visited = true;
    if (!outer || outer->depth > SPVB_LIMIT_CONTROL_FLOW_DEPTH) {
        return false;
    }
    if (!block->merge) {
        return !is_switch && check_edges(state, outer, block);
    }
    construct_kind kind = is_switch ? SWITCH : SELECTION;
    construct *opened = open_construct(state, outer, block->continue_target ? LOOP : kind, block);

    facts_of(state, block->merge)->merges = opened;
    if (!claim(state, block->merge, outer)) {
        return false;
    }
    if (block->continue_target) {
        return check_loop_header(state, opened, block);
    }
    return is_switch ? open_cases(state, opened, block) : check_edges(state, opened, block);
}

/* The block of the case that a target of a switch falls into, or NULL. */
static const spvb_block *fallen_into(const verifier *state, const spvb_block *header,
                                     const spvb_block *target)
{
    const construct *into =
        target == header->merge ? NULL : facts_of(state, target)->construct->falls_into;

    return into ? into->header : NULL;
}

/* A case must be listed right before the one that it falls into. The default has no place in that
 * list, unless it shares its block with a case. */
static bool are_cases_in_order(const verifier *state, const spvb_block *header)
{
    spvb_block *const *targets = header->successors.items;
    uint32_t count = header->successors.count;
    bool is_default_listed = false;

    for (uint32_t i = 1; i < count; i++) {
        is_default_listed |= targets[i] == targets[0];
    }
    for (uint32_t i = 1; i < count; i++) {
        const spvb_block *listed = i + 1 < count ? targets[i + 1] : NULL;
        const spvb_block *due = fallen_into(state, header, targets[i]);

        if (due == targets[0] && !is_default_listed) {
            due = fallen_into(state, header, due);
        }
        if (due && listed != due && listed != targets[i]) {
            return false;
        }
    }
    return true;
}

/* The rules that hold for a merge instruction even in dead code. */
static bool is_merge_well_formed(const verifier *state, const spvb_block *block)
{
    SpvOp branch = block->terminator->opcode;
    SpvOp other_branch = block->continue_target ? SpvOpBranch : SpvOpSwitch;
    block_facts *merge = facts_of(state, block->merge);
    bool is_shared = merge->is_named_as_merge;

    merge->is_named_as_merge = true;
    if (block->continue_target) {
        facts_of(state, block->continue_target)->is_continue_target = true;
    }
    return !is_shared && (branch == SpvOpBranchConditional || branch == other_branch) &&
           (!block->continue_target ||
            (block->merge != block && block->merge != block->continue_target));
}

/* The search takes the branches of a block last to first, and spirv-val first to last. That matters
 * to which edges of dead code are back edges. */
static void reverse_successors(spvb_cfg *cfg)
{
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        spvb_block_list *list = &cfg->blocks.items[i].successors;

        for (uint32_t low = 0; low < list->count / 2; low++) {
            spvb_block *swapped = list->items[low];
            list->items[low] = list->items[list->count - 1 - low];
            list->items[list->count - 1 - low] = swapped;
        }
    }
}

/* Returns how many blocks of the postorder are live. Dead code follows them. */
static uint32_t search_all(const verifier *state)
{
    spvb_cfg *cfg = state->cfg;
    spvb_block *blocks = cfg->blocks.items;

    reverse_successors(cfg);
    spvb_start_search(cfg);
    spvb_search_from(cfg, blocks, true);
    uint32_t live_count = cfg->postorder.count;
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        const block_facts *facts = &state->facts[i];
        if (!blocks[i].predecessors.count && !facts->is_named_as_merge &&
            !facts->is_continue_target) {
            spvb_search_from(cfg, &blocks[i], true);
        }
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        spvb_search_from(cfg, &blocks[i], true);
    }
    reverse_successors(cfg);
    return live_count;
}

/* In dead code it is enough that each back edge leads to a loop header, and that no loop has its
 * continue target among the live blocks. */
static bool check_dead_code(const verifier *state, uint32_t live_count)
{
    const spvb_block_list *postorder = &state->cfg->postorder;

    for (uint32_t i = live_count; i < postorder->count; i++) {
        const spvb_block *block = postorder->items[i];

        if (block->continue_target && facts_of(state, block->continue_target)->construct) {
            return false;
        }
        for (uint32_t j = 0; j < block->successors.count; j++) {
            const spvb_block *target = block->successors.items[j];
            if (!facts_of(state, target)->is_visited && !target->continue_target) {
                return false;
            }
        }
        facts_of(state, block)->is_visited = true;
    }
    return true;
}

/* Under maximal reconvergence, paths may join only where a header says so. */
static bool are_joins_declared(const verifier *state)
{
    const spvb_cfg *cfg = state->cfg;
    bool *is_declared = SPVB_NEW(cfg->arena, bool, cfg->blocks.count);

    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        const spvb_block *block = &cfg->blocks.items[i];

        if (block->continue_target) {
            is_declared[i] = is_declared[block->continue_target - cfg->blocks.items] = true;
        }
        for (uint32_t j = 0; j < block->predecessors.count; j++) {
            is_declared[i] |= block->predecessors.items[j]->terminator->opcode == SpvOpSwitch;
        }
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        if (cfg->blocks.items[i].predecessors.count > 1 && !is_declared[i] &&
            !state->facts[i].is_named_as_merge) {
            return false;
        }
    }
    return true;
}

bool spvb_cf_is_structured(spvb_cfg *cfg, bool reconverges_maximally)
{
    verifier state = {.cfg = cfg, .facts = SPVB_NEW(cfg->arena, block_facts, cfg->blocks.count)};
    construct function = {.kind = FUNCTION};

    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        if (cfg->blocks.items[i].merge && !is_merge_well_formed(&state, &cfg->blocks.items[i])) {
            return false;
        }
    }
    uint32_t live_count = search_all(&state);
    state.facts[0].construct = &function;
    for (uint32_t i = live_count; i-- > 0;) {
        if (!check_block(&state, cfg->postorder.items[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < state.loops_and_switches.count; i++) {
        const construct *each = state.loops_and_switches.items[i];
        if (each->kind == LOOP ? !each->latch : !are_cases_in_order(&state, each->header)) {
            return false;
        }
    }
    return check_dead_code(&state, live_count) &&
           (!reconverges_maximally || are_joins_declared(&state));
}
