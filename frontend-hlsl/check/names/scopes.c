/* The symbol table: what each scope itself declares. A scope keeps its symbols after it closes,
 * since a template that is written in it may be instantiated later.
 *
 * No scope has a hash table of its own. Each name points at its latest symbol, which is nearly
 * always the one that is meant. When another scope declares the same name, the symbol that was the
 * latest moves to one shared map, `shadowed`, keyed by its scope and its name:
 *
 *     float x;                  the name points at this x
 *     void f() { int x; }       and then at this one; the global x is in the map
 *
 * An unqualified lookup asks every enclosing scope, and most do not have the name. So each scope
 * has a 64-bit Bloom filter, with one bit for each name that it has in the map, and a clear bit
 * saves the probe. That saves 5% of the instructions that compiling the benchmark's 2,000-line
 * shader takes. */
#include "frontend-hlsl/check/builtins/builtins.h"
#include "frontend-hlsl/check/names/names.h"

hlsl_scope *spvb_hlsl_new_scope(hlsl_checker *checker, hlsl_scope_kind kind, hlsl_scope *parent)
{
    hlsl_scope *scope = HLSL_NEW(checker->unit, hlsl_scope);

    scope->kind = kind;
    scope->number = ++checker->shared->count;
    scope->parent = parent;
    scope->has_placeholders = parent && parent->has_placeholders;
    return scope;
}

static uint64_t key_of(const hlsl_scope *scope, const hlsl_name *name)
{
    return spvb_key_pair(scope->number, name->symbol->number);
}

hlsl_symbol *spvb_hlsl_enter(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol)
{
    hlsl_symbol *entered = HLSL_NEW(checker->unit, hlsl_symbol);
    hlsl_name *name = symbol.name;
    hlsl_symbol *shadowed = name->symbol;

    *entered = symbol;
    entered->home = scope;
    entered->order = checker->order;
    entered->is_dependent |= checker->is_dependent && scope->kind != SCOPE_NAMESPACE;
    entered->previous_in_scope = scope->latest;
    scope->latest = entered;
    entered->number = shadowed ? shadowed->number : ++checker->shared->count;
    name->symbol = entered;
    if (shadowed && shadowed->home != scope) {
        shadowed->home->shadowed_filter |= spvb_hlsl_filter_bit(shadowed);
        spvb_map_set_pointer(&checker->unit->arena, &checker->shared->shadowed,
                             key_of(shadowed->home, name), shadowed);
    }
    return entered;
}

hlsl_symbol *spvb_hlsl_find_shadowed(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name)
{
    hlsl_symbol *found =
        name->symbol && (scope->shadowed_filter & spvb_hlsl_filter_bit(name->symbol))
            ? spvb_map_get_pointer(&checker->shared->shadowed, key_of(scope, name))
            : NULL;

    if (found || !scope->is_lazy) {
        return found;
    }
    /* A built-in name is visible everywhere and depends on no template, wherever it is first
     * used. */
    hlsl_checker start = *checker;

    start.order = 0;
    start.is_dependent = false;
    return scope == checker->shared->standard ? spvb_hlsl_declare_standard(&start, name)
                                              : spvb_hlsl_declare_builtin(&start, scope, name);
}

hlsl_scope *spvb_hlsl_namespace_around(hlsl_scope *scope)
{
    while (scope && scope->kind != SCOPE_NAMESPACE) {
        scope = scope->parent;
    }
    return scope;
}

void spvb_hlsl_report_redefinition(hlsl_checker *checker, const hlsl_name *name, hlsl_span span,
                                   hlsl_span earlier)
{
    spvb_hlsl_error(checker->unit, span, "redefinition of '%s'", name->text);
    spvb_hlsl_note(checker->unit, earlier, "it is first defined here");
}

/* As in C++, a variable or a function may take the name of a struct. */
static bool may_hide(const hlsl_symbol *earlier, const hlsl_symbol *symbol)
{
    bool is_struct = earlier->kind == HLSL_SYMBOL_TYPE && earlier->type.type->name == earlier->name;

    return earlier->kind == HLSL_SYMBOL_ERROR || symbol->kind == HLSL_SYMBOL_ERROR ||
           earlier->may_be_redeclared || symbol->may_be_redeclared ||
           (is_struct && symbol->kind < HLSL_SYMBOL_TYPE);
}

hlsl_symbol *spvb_hlsl_declare(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol)
{
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, scope, symbol.name);

    if (earlier && !may_hide(earlier, &symbol)) {
        spvb_hlsl_report_redefinition(checker, symbol.name, symbol.span, earlier->span);
    }
    symbol.owner = scope->kind == SCOPE_STRUCT ? scope->type : NULL;
    symbol.same_name_before = earlier;
    symbol.hidden_type = earlier && earlier->kind == HLSL_SYMBOL_TYPE ? earlier : NULL;
    return spvb_hlsl_enter(checker, scope, symbol);
}

hlsl_scope *spvb_hlsl_declaring_scope(const hlsl_checker *checker)
{
    hlsl_scope *scope = checker->scope;

    while (scope->kind == SCOPE_TEMPLATE) {
        scope = scope->parent;
    }
    return scope;
}

hlsl_scope *spvb_hlsl_scope_of_member(hlsl_checker *checker, hlsl_scope *here, hlsl_scope *home)
{
    hlsl_scope *both = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, home);

    both->lexical_parent = here;
    for (; here->kind == SCOPE_TEMPLATE; here = here->parent) {
        SPVB_PUSH(&checker->unit->arena, &both->used, (hlsl_use){here, 0});
    }
    return both;
}
