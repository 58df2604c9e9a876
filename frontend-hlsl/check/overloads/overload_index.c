/* An index over a long list of overloads, by the type of each parameter. Without it, N calls of a
 * function with an overload for each of N types take quadratic time: the "overloads for enums",
 * "arrays" and "bases" of Test/limits/depth_test.py would pass the limit on repeated work.
 *
 * Only an argument that is not numeric narrows the list. It converts to its own type, to its bases,
 * or from an enum to a number, so those are the keys to look up. Any other conversion changes its
 * structure. That has the highest cost, so it matters only if no candidate from the index does
 * better. */
#include "frontend-hlsl/check/expressions/expressions.h"

typedef struct overload_index {
    const hlsl_symbol *first; /* Of the list that it covers. */
    /* A parameter_key -> the hlsl_symbols that have such a parameter. */
    spvb_map by_parameter;
    hlsl_symbols others; /* Those that may take any type. */
} overload_index;

/* All numeric types share one key. A NULL `type` gives that key too. */
static uint64_t parameter_key(uint32_t argument, const hlsl_type *type)
{
    return spvb_key_pair(argument, !type || spvb_hlsl_is_numeric(type) ? 0 : type->number + 1);
}

/* Whether an overload cannot be indexed: a template, an intrinsic, or a function with a parameter
 * that takes arguments of other types. An `out` struct does, since it converts to its bases on the
 * way out. */
static bool may_take_any_type(const hlsl_symbol *symbol)
{
    if (symbol->kind != HLSL_SYMBOL_FUNCTION) {
        return true;
    }
    for (uint32_t i = 0; i < symbol->function->parameters.count; i++) {
        const hlsl_variable *parameter = symbol->function->parameters.items[i];
        bool only_gives = !(parameter->qualifiers & HLSL_IN);
        const hlsl_type *type = parameter->type;
        if (type->kind == HLSL_TYPE_ERROR || spvb_hlsl_is_unbounded(type) ||
            (only_gives && (type->base_count || !type->is_complete || type->element))) {
            return true;
        }
    }
    return false;
}

static void enter(hlsl_unit *unit, overload_index *index, const hlsl_symbol *symbol)
{
    if (may_take_any_type(symbol)) {
        SPVB_PUSH(&unit->arena, &index->others, symbol);
        return;
    }
    const hlsl_function *function = symbol->function;
    for (uint32_t i = function->has_this; i < function->parameters.count; i++) {
        uint64_t key = parameter_key(i - function->has_this, function->parameters.items[i]->type);
        hlsl_symbols *by_parameter = spvb_map_get_pointer(&index->by_parameter, key);
        if (!by_parameter) {
            by_parameter = HLSL_NEW(unit, hlsl_symbols);
            spvb_map_set_pointer(&unit->arena, &index->by_parameter, key, by_parameter);
        }
        SPVB_PUSH(&unit->arena, by_parameter, symbol);
    }
}

/* The index for a list. Overloads are added at the front, so the index of the list's tail is
 * extended. NULL if that index has already been extended for another list. */
static const overload_index *index_of(hlsl_checker *checker, const hlsl_symbol *first)
{
    const hlsl_symbol *rest = first;
    overload_index *index = NULL;

    while (rest && !(index = spvb_map_get_pointer(checker->overload_indices, (uintptr_t)rest))) {
        rest = rest->overload;
    }
    index = index ? index : HLSL_NEW(checker->unit, overload_index);
    if (index->first != rest) {
        return NULL;
    }
    for (const hlsl_symbol *each = first; each != rest; each = each->overload) {
        enter(checker->unit, index, each);
    }
    index->first = first;
    spvb_map_set_pointer(&checker->unit->arena, checker->overload_indices, (uintptr_t)first, index);
    return index;
}

static void add_candidates(hlsl_unit *unit, const overload_index *index, uint32_t argument,
                           const hlsl_type *type, overload_candidates *candidates)
{
    const hlsl_symbols *by_parameter =
        spvb_map_get_pointer(&index->by_parameter, parameter_key(argument, type));

    if (by_parameter) {
        SPVB_PUSH(&unit->arena, &candidates->groups, *by_parameter);
        candidates->count += by_parameter->count;
    }
    for (uint32_t i = 0; type && i < type->base_count; i++) {
        add_candidates(unit, index, argument, type->fields.items[i]->type, candidates);
    }
    if (type && type->kind == HLSL_TYPE_ENUM) {
        add_candidates(unit, index, argument, NULL, candidates);
    }
}

bool spvb_expr_narrow_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                hlsl_expressions values, overload_candidates *candidates)
{
    hlsl_unit *unit = checker->unit;
    const overload_index *index = NULL;

    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_type *type = values.items[i]->type;
        bool is_first = !index;
        if (spvb_hlsl_is_numeric(type) || type->kind == HLSL_TYPE_ERROR) {
            continue;
        }
        if (is_first && !(index = index_of(checker, first))) {
            return false;
        }
        overload_candidates found = {
            .are_all = type->kind == HLSL_TYPE_ENUM ||
                       (type->kind == HLSL_TYPE_STRUCT && unit->options.version >= 2021)};
        add_candidates(unit, index, i, type, &found);
        if (is_first || found.count < candidates->count) {
            *candidates = found;
        }
    }
    if (index) {
        SPVB_PUSH(&unit->arena, &candidates->groups, index->others);
    }
    return index != NULL;
}
