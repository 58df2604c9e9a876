/* Narrows a long list of overloads to those that a call's structs can be passed to, so that a
 * function with an overload for each of many structs is not searched in full at every call.
 *
 * From HLSL 2021 on, a struct without bases converts to no other type. */
#include "frontend-hlsl/check/express/express.h"

typedef struct overload_index {
    const hlsl_symbol *first; /* Of the list that it covers. */
    spvb_map takers;          /* A position and a struct's number, to hlsl_symbols. */
    hlsl_symbols others;      /* Those that may take any struct. */
} overload_index;

/* What comes out of an `out` parameter may be converted to a base. */
static bool may_take_any_struct(const hlsl_symbol *symbol)
{
    if (symbol->kind != HLSL_SYMBOL_FUNCTION) {
        return true;
    }
    for (uint32_t i = 0; i < symbol->function->parameters.count; i++) {
        const hlsl_variable *parameter = symbol->function->parameters.items[i];
        bool only_gives = !(parameter->qualifiers & HLSL_IN);
        const hlsl_type *type = parameter->type;
        if (type->kind == HLSL_TYPE_ERROR ||
            (only_gives && (type->base_count || !type->is_complete || type->element))) {
            return true;
        }
    }
    return false;
}

static void enter(hlsl_unit *unit, overload_index *index, const hlsl_symbol *symbol)
{
    if (may_take_any_struct(symbol)) {
        SPVB_PUSH(&unit->arena, &index->others, symbol);
        return;
    }
    const hlsl_function *function = symbol->function;
    for (uint32_t i = function->has_this; i < function->parameters.count; i++) {
        const hlsl_type *type = function->parameters.items[i]->type;
        if (type->kind != HLSL_TYPE_STRUCT) {
            continue;
        }
        uint64_t key = spvb_key_pair(i - function->has_this, type->number);
        hlsl_symbols *takers = spvb_map_get_pointer(&index->takers, key);
        if (!takers) {
            takers = HLSL_NEW(unit, hlsl_symbols);
            spvb_map_set_pointer(&unit->arena, &index->takers, key, takers);
        }
        SPVB_PUSH(&unit->arena, takers, symbol);
    }
}

/* A list grows at its front, so the index of its rest is extended. NULL if that one has gone on to
 * cover overloads that this list lacks. */
static const overload_index *index_of(hlsl_checker *checker, const hlsl_symbol *first)
{
    const hlsl_symbol *rest = first;
    overload_index *index = NULL;

    while (rest && !(index = spvb_map_get_pointer(&checker->overload_indices, (uintptr_t)rest))) {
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
    spvb_map_set_pointer(&checker->unit->arena, &checker->overload_indices, (uintptr_t)first,
                         index);
    return index;
}

bool spvb_express_narrow(hlsl_checker *checker, const hlsl_symbol *first, hlsl_expressions values,
                         overload_candidates *candidates)
{
    const overload_index *index = NULL;

    for (uint32_t i = 0; i < values.count && checker->unit->options.version >= 2021; i++) {
        const hlsl_type *type = values.items[i]->type;
        bool is_first = !index;
        if (type->kind != HLSL_TYPE_STRUCT || type->base_count) {
            continue;
        }
        if (is_first && !(index = index_of(checker, first))) {
            return false;
        }
        const hlsl_symbols *found =
            spvb_map_get_pointer(&index->takers, spvb_key_pair(i, type->number));
        hlsl_symbols takers = found ? *found : (hlsl_symbols){0};
        if (is_first || takers.count < candidates->takers.count) {
            *candidates = (overload_candidates){takers, index->others};
        }
    }
    return index != NULL;
}
