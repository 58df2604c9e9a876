/* The value of every slot at the current point, and the phis where paths meet.
 *
 * The values are in a persistent trie: a jump keeps the root, and a later change copies only the
 * path to its slot. Where jumps meet, subtrees that are the same object are skipped. So a branch
 * costs as much as it changes, however many slots there are. */
#include "optimize/code/rebuild.h"

enum {
    LEAF_BITS = 4,
    BRANCH_BITS = 3,
    LEAF_SIZE = 1 << LEAF_BITS,
    BRANCH_SIZE = 1 << BRANCH_BITS,
};

/* NULL stands for one that is all zero. */
struct opt_trie {
    union {
        opt_trie *children[BRANCH_SIZE];
        opt_value values[LEAF_SIZE];
    };
    uint32_t epoch; /* If it is the current one, no snapshot has this node, and it may change. */
};

static const opt_trie empty;

static uint32_t shift_at(uint32_t height)
{
    return LEAF_BITS + (height - 1) * BRANCH_BITS;
}

void spvb_opt_start_slots(rebuilder *state, uint32_t most)
{
    state->slots = spvb_arena_allocate(state->opt->arena, most, sizeof(opt_slot));
    state->next_version = OPT_FIRST_VERSION;
    while ((uint64_t)LEAF_SIZE << state->height * BRANCH_BITS < most) {
        state->height++;
    }
}

opt_value spvb_opt_get_from(const rebuilder *state, const opt_trie *snapshot, uint32_t slot)
{
    for (uint32_t height = state->height; snapshot && height; height--) {
        snapshot = snapshot->children[slot >> shift_at(height) & (BRANCH_SIZE - 1)];
    }
    opt_value value = snapshot ? snapshot->values[slot % LEAF_SIZE] : 0;
    return value < OPT_FIRST_VERSION ? opt_resolve(state->opt, value) : value;
}

opt_value spvb_opt_get(const rebuilder *state, uint32_t slot)
{
    return spvb_opt_get_from(state, state->state, slot);
}

void spvb_opt_set(rebuilder *state, uint32_t slot, opt_value value)
{
    opt_trie **link = &state->state;

    if (spvb_opt_get(state, slot) == value) {
        return;
    }
    for (uint32_t height = state->height;; height--) {
        if (!*link || (*link)->epoch != state->epoch) {
            opt_trie *copy = spvb_arena_allocate(state->opt->arena, 1, sizeof *copy);
            *copy = *link ? **link : empty;
            copy->epoch = state->epoch;
            *link = copy;
        }
        if (!height) {
            break;
        }
        link = &(*link)->children[slot >> shift_at(height) & (BRANCH_SIZE - 1)];
    }
    (*link)->values[slot % LEAF_SIZE] = value;
}

uint32_t spvb_opt_push_slots(rebuilder *state, const opt_slot *slots, uint32_t count)
{
    uint32_t first = state->slot_count;

    for (uint32_t i = 0; i < count; i++) {
        state->slots[first + i] = slots ? slots[i] : (opt_slot){0};
        spvb_opt_set(state, first + i, 0);
    }
    state->slot_count += count;
    return first;
}

opt_trie *spvb_opt_snapshot(rebuilder *state)
{
    state->epoch++;
    return state->state;
}

static void list_differences(rebuilder *state, const opt_trie *one, const opt_trie *other,
                             uint32_t height, uint32_t first, uint32_t end)
{
    if (one == other || first >= end) {
        return;
    }
    one = one ? one : &empty;
    other = other ? other : &empty;
    for (uint32_t i = 0; height && i < BRANCH_SIZE; i++) {
        list_differences(state, one->children[i], other->children[i], height - 1,
                         first + (i << shift_at(height)), end);
    }
    for (uint32_t i = 0; !height && i < LEAF_SIZE && first + i < end; i++) {
        if (one->values[i] != other->values[i] && state->slots[first + i].stamp != state->stamp) {
            state->slots[first + i].stamp = state->stamp;
            SPVB_PUSH(state->opt->arena, &state->differing, first + i);
        }
    }
}

/* A path on which a slot has no value may give it any, so that of the others if it is in reach. */
static opt_value merge_values(rebuilder *state, opt_label *label, uint32_t *values)
{
    optimizer *opt = state->opt;
    opt_value common = 0;
    bool differ = false;
    bool has_gap = false;

    for (uint32_t i = 0; i < label->jumps.count; i++) {
        differ |= values[i] && common && values[i] != common;
        has_gap |= !values[i];
        common = values[i] ? values[i] : common;
    }
    if (!differ && (!has_gap || spvb_opt_is_available(state, common))) {
        return common;
    }
    spvb_id type = opt_type_of(opt, common);
    for (uint32_t i = 0; i < label->jumps.count; i++) {
        values[i] = values[i] ? values[i] : spvb_opt_undefined(opt, type);
    }
    opt_expression phi = opt_pure(SpvOpPhi, type, (spvb_words){values, label->jumps.count});
    phi.version = state->block;
    opt_value known = spvb_opt_recall(state, &phi);
    if (known) {
        return known;
    }
    opt_node *made = spvb_opt_make(state, &phi);
    made->construct = label->owner;
    made->next = label->phis;
    label->phis = made;
    spvb_opt_remember(state, &phi, made->self, state->block);
    return made->self;
}

static bool is_dead_at(const rebuilder *state, const opt_label *label, uint32_t slot)
{
    const opt_slot *first = &state->slots[slot] - state->slots[slot].from_first;

    return slot >= label->frame_base && first->last_use < label->time &&
           (!first->last_loop || first->last_loop->end_time <= label->time);
}

void spvb_opt_merge_slots(rebuilder *state, opt_label *label)
{
    opt_node *const *jumps = label->jumps.items;
    uint32_t few[OPT_FEW_OPERANDS];
    uint32_t *values = opt_room(state, few, label->jumps.count);

    state->state = jumps[0]->state;
    state->stamp++;
    state->differing.count = 0;
    for (uint32_t i = 1; i < label->jumps.count; i++) {
        list_differences(state, jumps[i - 1]->state, jumps[i]->state, state->height, 0,
                         label->slot_count);
    }
    for (uint32_t i = 0; i < state->differing.count; i++) {
        uint32_t slot = state->differing.items[i];
        if (slot == OPT_MEMORY_SLOT || state->slots[slot].is_pinned) {
            opt_renew(state, slot);
            continue;
        }
        if (is_dead_at(state, label, slot)) {
            spvb_opt_set(state, slot, 0);
            continue;
        }
        for (uint32_t j = 0; j < label->jumps.count; j++) {
            values[j] = spvb_opt_get_from(state, jumps[j]->state, slot);
        }
        spvb_opt_set(state, slot, merge_values(state, label, values));
    }
}
