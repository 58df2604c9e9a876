/* Combines the instructions that only move lanes: extracts, inserts, shuffles and constructs.
 *
 * Each lane of the result is traced back to a scalar, or to a lane of a vector that was computed.
 * The shortest instruction for those lanes is then made: none for a vector that exists, a constant,
 * one shuffle, or one construct. */
#include "optimize/code/rebuild.h"

enum {
    MOST_LANES = 16,
    MOST_STEPS = 16,
};

/* In place of a lane's index: the value is the scalar itself. */
#define SCALAR UINT32_MAX

/* A `value` of 0 is undefined. */
typedef struct lane {
    opt_value value;
    uint32_t index;
} lane;

static uint32_t width_of(const rebuilder *state, opt_value value)
{
    const spvb_instruction *type = spvb_lookup(state->module, opt_type_of(state->opt, value));

    return type->opcode == SpvOpTypeVector ? type->operands[1] : 0;
}

/* Lane `index` of the vectors and scalars laid end to end. */
static lane lane_among(const rebuilder *state, spvb_words values, uint32_t index)
{
    for (size_t i = 0; i < values.count; i++) {
        opt_value value = opt_resolve(state->opt, values.data[i]);
        uint32_t width = width_of(state, value);
        if (index < (width ? width : 1)) {
            return (lane){value, width ? index : SCALAR};
        }
        index -= width ? width : 1;
    }
    return (lane){0};
}

/* Where one of these instructions takes a lane from. False for any other. */
static bool step_back(const rebuilder *state, uint32_t opcode, spvb_words operands, lane *at)
{
    const uint32_t *words = operands.data;

    if (opcode == SpvOpCompositeConstruct) {
        *at = lane_among(state, operands, at->index);
    } else if (opcode == SpvOpVectorShuffle && at->index + 2 < operands.count) {
        *at = lane_among(state, (spvb_words){words, 2}, words[2 + at->index]);
    } else if (opcode == SpvOpCompositeInsert) {
        bool is_inserted = words[2] == at->index;
        *at =
            (lane){opt_resolve(state->opt, words[!is_inserted]), is_inserted ? SCALAR : at->index};
    } else {
        return false;
    }
    return true;
}

static lane trace(rebuilder *state, lane at)
{
    for (uint32_t step = 0; at.value && at.index != SCALAR && step < MOST_STEPS; step++) {
        const opt_node *node = opt_node_of(state->opt, at.value);
        if (!node || (node->marks & OPT_DECORATED) ||
            !step_back(state, node->opcode, (spvb_words){node->operands, node->count}, &at)) {
            break;
        }
    }
    return at.value && !opt_is_undefined(state->opt, at.value) ? at : (lane){0};
}

opt_value spvb_opt_simplify_lane(rebuilder *state, opt_value *vector, uint32_t *index)
{
    lane found = trace(state, (lane){*vector, *index});

    if (!found.value) {
        return spvb_opt_undefined(
            state->opt, spvb_part_type(state->module, opt_type_of(state->opt, *vector), 0));
    }
    if (found.index == SCALAR) {
        return found.value;
    }
    *vector = found.value;
    *index = found.index;
    return 0;
}

typedef struct lanes {
    spvb_id type;
    uint32_t count;
    /* As a lane of a vector where there is one, and as a scalar where that exists already. */
    lane of[MOST_LANES];
    opt_value scalars[MOST_LANES];
    bool has_constants;
} lanes;

static void set_lane(rebuilder *state, lanes *all, uint32_t index, lane found)
{
    optimizer *opt = state->opt;

    if (found.value && found.index != SCALAR && opt_is_constant(opt, found.value)) {
        found = (lane){spvb_opt_extract(state, found.value, found.index), SCALAR};
    }
    const opt_node *scalar =
        found.index == SCALAR ? opt_match(opt, found.value, SpvOpCompositeExtract) : NULL;
    all->scalars[index] = found.index == SCALAR ? found.value : 0;
    all->has_constants |= opt_is_constant(opt, all->scalars[index]);
    all->of[index] = scalar && scalar->whole && width_of(state, scalar->whole)
                         ? (lane){opt_resolve(opt, scalar->whole), scalar->index}
                         : found;
}

/* A vector of the constant lanes, with zeros for the others. */
static spvb_id gather_constants(rebuilder *state, const lanes *all)
{
    uint32_t parts[MOST_LANES];

    for (uint32_t i = 0; i < all->count; i++) {
        parts[i] = opt_is_constant(state->opt, all->scalars[i])
                       ? all->scalars[i]
                       : spvb_scalar_constant(state->module,
                                              spvb_part_type(state->module, all->type, 0), 0);
    }
    return spvb_declare(state->module, SpvOpConstantComposite, all->type,
                        (spvb_words){parts, all->count});
}

/* 0 if the lanes come from more than two vectors, of which the constants are one. */
static opt_value as_shuffle(rebuilder *state, const lanes *all)
{
    uint32_t operands[2 + MOST_LANES] = {0};
    bool is_in_order = !all->has_constants;

    for (uint32_t i = 0; i < all->count; i++) {
        lane at = all->of[i];
        if (!at.value || opt_is_constant(state->opt, at.value)) {
            continue;
        }
        uint32_t side = operands[0] && operands[0] != at.value;
        if (at.index == SCALAR ||
            (side && (all->has_constants || (operands[1] && operands[1] != at.value)))) {
            return 0;
        }
        operands[side] = at.value;
        operands[2 + i] = at.index + (side ? width_of(state, operands[0]) : 0);
        is_in_order = is_in_order && !side && at.index == i;
    }
    if (!operands[0]) {
        return all->has_constants ? gather_constants(state, all)
                                  : spvb_opt_undefined(state->opt, all->type);
    }
    if (is_in_order && opt_type_of(state->opt, operands[0]) == all->type) {
        return operands[0];
    }
    for (uint32_t i = 0; i < all->count; i++) {
        operands[2 + i] = opt_is_constant(state->opt, all->scalars[i])
                              ? width_of(state, operands[0]) + i
                              : operands[2 + i];
    }
    operands[1] = all->has_constants ? gather_constants(state, all) : operands[operands[1] != 0];
    opt_expression shuffle = {
        SpvOpVectorShuffle, all->type, {operands, 2 + all->count}, .value_mask = 3};
    return spvb_opt_number(state, &shuffle);
}

/* The width of the vector whose lanes all follow from `first` on, or 0. */
static uint32_t whole_vector_at(const rebuilder *state, const lanes *all, uint32_t first)
{
    lane start = all->of[first];
    uint32_t width = start.value && start.index == 0 ? width_of(state, start.value) : 0;

    for (uint32_t i = 1; i < width; i++) {
        if (first + i >= all->count || all->of[first + i].value != start.value ||
            all->of[first + i].index != i) {
            return 0;
        }
    }
    return width;
}

/* 0 if a lane would have to be extracted first. */
static opt_value as_construct(rebuilder *state, const lanes *all)
{
    uint32_t parts[MOST_LANES];
    uint32_t count = 0;

    for (uint32_t i = 0; i < all->count;) {
        uint32_t width = whole_vector_at(state, all, i);
        if (!width && all->of[i].value && !all->scalars[i]) {
            return 0;
        }
        opt_value part = width ? all->of[i].value : all->scalars[i];
        parts[count++] =
            part ? part
                 : spvb_opt_undefined(state->opt, spvb_part_type(state->module, all->type, 0));
        i += width ? width : 1;
    }
    opt_expression construct =
        opt_pure(SpvOpCompositeConstruct, all->type, (spvb_words){parts, count});
    return spvb_opt_number(state, &construct);
}

opt_value spvb_opt_simplify_vector(rebuilder *state, const opt_expression *expression)
{
    lanes all = {expression->type, .count = spvb_part_count(state->module, expression->type)};

    if (all.count > MOST_LANES || opt_global_of(state->opt, all.type)->is_storage_only) {
        return 0;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        lane at = {.index = i};
        step_back(state, expression->opcode, expression->operands, &at);
        set_lane(state, &all, i, trace(state, at));
    }
    opt_value made = as_shuffle(state, &all);
    return made ? made : as_construct(state, &all);
}
