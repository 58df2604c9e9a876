/* Dominator-based value numbering: an expression that has been computed in a block that dominates
 * the current one is not computed again. The same table holds other facts that last as far as a
 * block dominates, such as what a store has left in memory, or that a condition is true. */
#include "optimize/code/rebuild.h"

/* Nodes of the tree are only ever added, so the path needs mending only up to where the new block's
 * dominators meet the last one's. */
void spvb_opt_enter_block(rebuilder *state, uint32_t dominator)
{
    spvb_arena *arena = state->opt->arena;
    uint32_t valid = state->path.count;

    state->block = state->dominators.count;
    spvb_add_dominator_node(arena, &state->dominators, dominator);
    const spvb_dominator_node *nodes = state->dominators.items;
    (void)SPVB_RESERVE(arena, &state->path, nodes[state->block].depth + 1);
    state->path.count = nodes[state->block].depth + 1;
    for (uint32_t each = state->block;; each = nodes[each].parent) {
        uint32_t depth = nodes[each].depth;
        if (depth < valid && state->path.items[depth] == each) {
            break;
        }
        state->path.items[depth] = each;
        if (!each) {
            break;
        }
    }
}

static bool dominates(const rebuilder *state, uint32_t block)
{
    uint32_t depth = state->dominators.items[block].depth;

    return depth < state->path.count && state->path.items[depth] == block;
}

bool spvb_opt_is_available(const rebuilder *state, opt_value value)
{
    const opt_node *node = opt_node_of(state->opt, value);

    return !node || dominates(state, node->block);
}

opt_node *spvb_opt_make(rebuilder *state, const opt_expression *expression)
{
    spvb_words operands = expression->operands;
    opt_node *node =
        spvb_opt_new_node(state->opt, expression->opcode, expression->type, operands.count);

    for (size_t i = 0; i < operands.count; i++) {
        node->operands[i] = operands.data[i];
    }
    node->value_mask = expression->value_mask;
    node->effects = expression->effects;
    node->marks = expression->marks;
    node->original = expression->original;
    node->version = expression->version;
    node->block = state->block;
    return node;
}

opt_node *spvb_opt_append(rebuilder *state, opt_node *node)
{
    node->line = state->line;
    node->scope = state->scope;
    state->cursor.last_link = state->cursor.link;
    *state->cursor.link = node;
    state->cursor.link = &node->next;
    return node;
}

static uint64_t hash_of(const opt_expression *expression)
{
    uint64_t head = spvb_key_pair(expression->opcode << 8 | expression->marks, expression->type);

    return spvb_hash_words(spvb_hash_add(head, (uint64_t)expression->version << 24),
                           expression->operands);
}

static bool is_key_of(const opt_node *key, const opt_expression *expression)
{
    spvb_words operands = expression->operands;

    return key->opcode == expression->opcode && key->type == expression->type &&
           key->marks == expression->marks && key->version == expression->version &&
           key->count == operands.count &&
           (!operands.count ||
            memcmp(key->operands, operands.data, operands.count * sizeof(uint32_t)) == 0);
}

/* Each hash has only its latest entry. One that is overwritten was out of reach, or else the hashes
 * collide, which costs no more than a missed chance. */
opt_value spvb_opt_recall(const rebuilder *state, const opt_expression *expression)
{
    const opt_node *key = spvb_map_get_pointer(&state->numbers, hash_of(expression));

    return key && dominates(state, key->block) && is_key_of(key, expression)
               ? opt_resolve(state->opt, key->self)
               : 0;
}

/* Unless the value is that very expression, a node in no region stands for it. */
void spvb_opt_remember(rebuilder *state, const opt_expression *expression, opt_value value,
                       uint32_t block)
{
    opt_node *key = opt_node_of(state->opt, value);

    if (!key || key->block != block || !is_key_of(key, expression)) {
        key = spvb_opt_make(state, expression);
        key->replacement = value;
        key->block = block;
    }
    spvb_map_set_pointer(state->opt->arena, &state->numbers, hash_of(expression), key);
}

opt_value spvb_opt_number(rebuilder *state, const opt_expression *expression)
{
    /* To reuse a value that is only for storage might take a phi, which the module may not have. */
    if ((expression->marks & OPT_DECORATED) ||
        opt_global_of(state->opt, expression->type)->is_storage_only) {
        return spvb_opt_append(state, spvb_opt_make(state, expression))->self;
    }
    opt_value known = spvb_opt_recall(state, expression);
    if (known) {
        return known;
    }
    opt_node *node = spvb_opt_append(state, spvb_opt_make(state, expression));
    spvb_map_set_pointer(state->opt->arena, &state->numbers, hash_of(expression), node);
    return node->self;
}
