/* Adds functions to the overloads of their name, and keeps a hash table of them by scope, name and
 * parameter types. The table finds the earlier declaration of a function, and the exact match for a
 * call with many overloads.
 *
 * An exact match does not always win. `f(1u)` is ambiguous between `f(uint)` and `f(uint, uint =
 * 0)`. So the hashes of the calls that may tie are kept in the set `possible_ties`, and those calls
 * take the full search. */
#include "frontend-hlsl/check/declarations/declarations.h"

static bool is_const_method(const hlsl_function *function)
{
    return function->has_this && (function->parameters.items[0]->qualifiers & HLSL_CONST);
}

bool spvb_hlsl_same_parameters(const hlsl_function *a, const hlsl_function *b)
{
    if (spvb_hlsl_declared_count(a) != spvb_hlsl_declared_count(b) ||
        is_const_method(a) != is_const_method(b)) {
        return false;
    }
    for (uint32_t i = 0; i < spvb_hlsl_declared_count(a); i++) {
        const hlsl_variable *first = spvb_hlsl_declared_parameter(a, i);
        const hlsl_variable *second = spvb_hlsl_declared_parameter(b, i);
        if (first->type != second->type || ((first->qualifiers ^ second->qualifiers) & HLSL_OUT)) {
            return false;
        }
    }
    return true;
}

/* The hash of a signature is that of its name, extended by each type in turn. */
static uint64_t hash_name(const hlsl_scope *scope, const hlsl_name *name)
{
    return spvb_hash_add(scope->number, (uintptr_t)name);
}

static uint64_t extend_hash(uint64_t hash, const hlsl_type *type)
{
    return spvb_hash_add(hash, type->number);
}

static uint64_t hash_signature(const hlsl_scope *scope, const hlsl_function *function)
{
    uint64_t hash = hash_name(scope, function->name);

    for (uint32_t i = 0; i < spvb_hlsl_declared_count(function); i++) {
        hash = extend_hash(hash, spvb_hlsl_declared_parameter(function, i)->type);
    }
    return hash;
}

const hlsl_symbol *spvb_hlsl_find_signature(hlsl_checker *checker, const hlsl_scope *scope,
                                            const hlsl_function *function, uint64_t *key)
{
    const hlsl_symbol *found = NULL;

    *key = hash_signature(scope, function);
    for (; (found = spvb_map_get_pointer(&checker->shared->signatures, *key)); ++*key) {
        if (found->home == scope && found->name == function->name &&
            spvb_hlsl_same_parameters(found->function, function)) {
            break;
        }
    }
    return found;
}

/* A function may tie if the call leaves out its default arguments, if it has an `out` parameter, or
 * if it is imported, since this scope may have another just like it. */
void spvb_hlsl_note_possible_ties(hlsl_checker *checker, const hlsl_scope *scope,
                                  const hlsl_function *function, bool is_imported)
{
    spvb_map *ties = &checker->shared->possible_ties;
    uint64_t hash = hash_name(scope, function->name);
    bool gives = false;

    for (uint32_t i = 0; i < spvb_hlsl_declared_count(function); i++) {
        const hlsl_variable *parameter = spvb_hlsl_declared_parameter(function, i);
        if (function->source->parameters[i].default_argument.syntax) {
            spvb_map_set(&checker->unit->arena, ties, hash, true);
        }
        gives |= (parameter->qualifiers & HLSL_OUT) != 0;
        hash = extend_hash(hash, parameter->type);
    }
    if (gives || is_imported) {
        spvb_map_set(&checker->unit->arena, ties, hash, true);
    }
}

static bool takes_exactly(const hlsl_function *function, hlsl_expressions values)
{
    bool is_exact = spvb_hlsl_declared_count(function) == values.count;

    for (uint32_t i = 0; is_exact && i < values.count; i++) {
        const hlsl_variable *parameter = spvb_hlsl_declared_parameter(function, i);
        is_exact = parameter->type == values.items[i]->type && !(parameter->qualifiers & HLSL_OUT);
    }
    return is_exact;
}

hlsl_function *spvb_hlsl_exact_overload(hlsl_checker *checker, const hlsl_symbol *symbol,
                                        hlsl_expressions values)
{
    uint64_t key = hash_name(symbol->home, symbol->name);
    const hlsl_symbol *found = NULL;

    for (uint32_t i = 0; i < values.count; i++) {
        key = extend_hash(key, values.items[i]->type);
    }
    if (spvb_map_get(&checker->shared->possible_ties, key)) {
        return NULL;
    }
    for (; (found = spvb_map_get_pointer(&checker->shared->signatures, key)); key++) {
        if (found->home == symbol->home && found->name == symbol->name &&
            found->order <= symbol->order && takes_exactly(found->function, values)) {
            return found->function;
        }
    }
    return NULL;
}

hlsl_symbol *spvb_hlsl_add_overload(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol)
{
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, scope, symbol.name);

    symbol.same_name_before = earlier;
    /* A user's function does not hide the intrinsic of its name. */
    if (!earlier && scope->kind != SCOPE_STRUCT && spvb_hlsl_find_intrinsic("", symbol.name)) {
        earlier = spvb_hlsl_find_here(checker, checker->shared->builtin, symbol.name);
    }
    symbol.overload = spvb_hlsl_is_function(earlier) ? earlier : NULL;
    if (!symbol.overload) {
        return spvb_hlsl_declare(checker, scope, symbol);
    }
    symbol.owner = scope->kind == SCOPE_STRUCT ? scope->type : NULL;
    symbol.hidden_type = earlier->hidden_type;
    return spvb_hlsl_enter(checker, scope, symbol);
}
