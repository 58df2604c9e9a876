/* What a name means in a place, by the rules of C++: through bases, `using namespace`, the scopes
 * around it, and the namespaces of a call's arguments. */
#include "frontend-hlsl/check/declare/declare.h"

enum {
    /* A look-up that visits more than so many scopes counts the others as repeated work. */
    MANY_SCOPES = 256,
    SCOPES_PER_STEP = 16,
};

typedef enum sought {
    ALL_NAMES,
    OUTSIDE_STRUCTS,
    TYPES
} sought;

typedef struct lookup {
    hlsl_checker *checker;
    hlsl_name *name;
    hlsl_span span;
    uint32_t mark;
    uint32_t first_used; /* In the declarer's `used`. */
    uint32_t visits;
    uint32_t horizon; /* Of the template that it looks out from, or 0. */
    bool is_outside;  /* It has left the definition of a member outside its struct. */
} lookup;

static lookup start_lookup(hlsl_checker *checker, hlsl_name *name, hlsl_span span)
{
    hlsl_declarer *declarer = checker->declarer;

    return (lookup){checker, name, span, ++declarer->count, .first_used = declarer->used.count};
}

static uint32_t horizon_of(const hlsl_scope *scope)
{
    while (scope && !scope->horizon) {
        scope = scope->parent;
    }
    return scope ? scope->horizon : 0;
}

static hlsl_scope *visit(lookup *state, hlsl_scope *scope)
{
    if (++state->visits > MANY_SCOPES && state->visits % SCOPES_PER_STEP == 0) {
        spvb_hlsl_repeat(state->checker->unit, 1, state->span,
                         "searches among many namespaces or bases");
    }
    return scope;
}

/* False if this look-up has been here. */
static bool is_new(const lookup *state, hlsl_scope *scope)
{
    bool was_searched = scope->search == state->mark;

    scope->search = state->mark;
    return !was_searched;
}

static bool is_too_late(const lookup *state, uint32_t position)
{
    return state->horizon && position > state->horizon;
}

static bool is_used_in_time(const lookup *state, const hlsl_scope *scope, const hlsl_scope *used)
{
    uint64_t key = spvb_key_pair(scope->number, used->number);

    return !state->horizon || scope->kind != SCOPE_NAMESPACE ||
           !is_too_late(state, spvb_map_get(&state->checker->declarer->uses, key));
}

/* As the bases `B<int>` and `B<float>` do, by the name that each has for itself. */
static bool name_one_template(const hlsl_symbol *a, const hlsl_symbol *b)
{
    const hlsl_instance *first = a->type.type->instance;
    const hlsl_instance *second = b->type.type->instance;

    return first && second && first->template == second->template &&
           first->template->name == a->name;
}

bool spvb_hlsl_mean_the_same(const hlsl_symbol *a, const hlsl_symbol *b)
{
    if (a->kind != b->kind) {
        return a->kind == HLSL_SYMBOL_ERROR || b->kind == HLSL_SYMBOL_ERROR;
    }
    switch (a->kind) {
    case HLSL_SYMBOL_VARIABLE:
        return a->variable == b->variable;
    case HLSL_SYMBOL_FIELD:
        return a->owner == b->owner;
    case HLSL_SYMBOL_CONSTANT:
        return a->constant == b->constant;
    case HLSL_SYMBOL_TYPE:
        return a->type.type == b->type.type || name_one_template(a, b);
    case HLSL_SYMBOL_TEMPLATE:
        return a->template == b->template;
    case HLSL_SYMBOL_NAMESPACE:
        return a->scope == b->scope;
    default:
        return true;
    }
}

static void note_meaning(hlsl_unit *unit, const hlsl_symbol *symbol)
{
    spvb_hlsl_note(unit, symbol->span, "it may mean %s",
                   symbol->span.start ? "this" : "the built-in one");
}

/* What a name means if two namespaces, or two bases, may have it. */
static const hlsl_symbol *join(lookup *state, const hlsl_symbol *first, const hlsl_symbol *second)
{
    hlsl_checker *checker = state->checker;

    if (!first || !second) {
        return first ? first : second;
    }
    if (spvb_hlsl_is_function(first) && spvb_hlsl_is_function(second)) {
        return spvb_hlsl_join_overloads(checker, first, second, state->span);
    }
    /* A template is checked late, when there may be rivals that it cannot see. */
    if (is_too_late(state, first->position)) {
        return second;
    }
    if (is_too_late(state, second->position)) {
        return first;
    }
    if (!spvb_hlsl_mean_the_same(first, second)) {
        spvb_hlsl_error(checker->unit, state->span, "the name '%s' is ambiguous",
                        state->name->text);
        note_meaning(checker->unit, first);
        note_meaning(checker->unit, second);
    }
    return first;
}

static const hlsl_symbol *search(lookup *state, hlsl_scope *scope)
{
    hlsl_checker *checker = state->checker;
    const hlsl_symbol *latest = spvb_hlsl_find_here(checker, scope, state->name);
    const hlsl_symbol *found = spvb_hlsl_declared_by(checker, latest, state->horizon, state->span);
    bool joins = scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_STRUCT;

    if (found || !scope->used.count || !is_new(state, scope)) {
        return found;
    }
    /* A member hides what the definition of another calls the struct's parameters. */
    if (scope->defines_member && spvb_hlsl_find_here(checker, scope->parent, state->name)) {
        return NULL;
    }
    spvb_hlsl_descend(checker->unit, state->span);
    for (uint32_t i = 0; i < scope->used.count && (!found || joins); i++) {
        hlsl_scope *used = visit(state, scope->used.items[i]);
        if (is_used_in_time(state, scope, used)) {
            found = join(state, found, search(state, used));
        }
    }
    spvb_hlsl_ascend(checker->unit);
    return found;
}

const hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name,
                                         hlsl_span span)
{
    if (!scope->used.count) {
        return spvb_hlsl_find_here(checker, scope, name);
    }
    lookup state = start_lookup(checker, name, span);
    return search(&state, scope);
}

const hlsl_symbol *spvb_hlsl_find_in_view(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name,
                                          hlsl_span span)
{
    lookup state = start_lookup(checker, name, span);

    state.horizon = horizon_of(checker->scope);
    return search(&state, scope);
}

static void note_used(lookup *state, const hlsl_scope *scope)
{
    for (uint32_t i = 0; i < scope->used.count; i++) {
        hlsl_scope *used = visit(state, scope->used.items[i]);
        if (is_used_in_time(state, scope, used) && is_new(state, used)) {
            SPVB_PUSH(&state->checker->unit->arena, &state->checker->declarer->used, used);
        }
    }
}

static bool encloses(const hlsl_scope *outer, const hlsl_scope *inner)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner || !outer->parent;
}

/* What `using namespace` brings counts as declared in the nearest scope that encloses both. */
static const hlsl_symbol *find_with_used(lookup *state, hlsl_scope *scope)
{
    hlsl_checker *checker = state->checker;
    const hlsl_declarer *declarer = checker->declarer;
    uint32_t next = declarer->used.count;

    if (scope->kind == SCOPE_STRUCT || scope->kind == SCOPE_TEMPLATE) {
        return spvb_hlsl_find_within(checker, scope, state->name, state->span);
    }
    note_used(state, scope);
    for (; next < declarer->used.count; next++) {
        note_used(state, declarer->used.items[next]);
    }
    const hlsl_symbol *found = spvb_hlsl_find_here(checker, scope, state->name);
    for (uint32_t i = state->first_used; i < declarer->used.count; i++) {
        hlsl_scope *used = visit(state, declarer->used.items[i]);
        if (used != scope && encloses(scope, used)) {
            found = join(state, found, spvb_hlsl_find_here(checker, used, state->name));
        }
    }
    return found;
}

/* A member that is defined outside its struct has its own names for the struct's parameters. */
static hlsl_scope *step_outwards(lookup *state, const hlsl_scope *scope)
{
    hlsl_scope *outer = scope->parent;

    state->is_outside |= scope->defines_member;
    while (state->is_outside && outer && outer->kind == SCOPE_TEMPLATE) {
        outer = outer->parent;
    }
    return outer;
}

static const hlsl_symbol *find_sought(lookup *state, hlsl_scope *scope, sought kind)
{
    bool is_passed = kind == OUTSIDE_STRUCTS && scope->kind == SCOPE_STRUCT;
    const hlsl_symbol *found = is_passed ? NULL : find_with_used(state, scope);

    return found && kind == TYPES && !spvb_hlsl_names_type(found) ? found->hidden_type : found;
}

/* A template is checked late, but means what was declared before it wherever there is any. A base
 * that depends on its parameters counts as later. */
static const hlsl_symbol *find_outwards(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name,
                                        hlsl_span span, sought kind)
{
    lookup state = start_lookup(checker, name, span);
    const hlsl_symbol *found = NULL;
    const hlsl_symbol *too_late = NULL;

    state.horizon = horizon_of(scope);
    for (; scope && !found; scope = step_outwards(&state, scope)) {
        const hlsl_symbol *latest = find_sought(&state, scope, kind);
        found = latest && scope->known_bases && latest->home != scope
                    ? spvb_hlsl_find_within(checker, scope->known_bases, name, span)
                    : spvb_hlsl_declared_by(checker, latest, state.horizon, span);
        too_late = too_late ? too_late : latest;
    }
    checker->declarer->used.count = state.first_used;
    return found ? found : too_late;
}

const hlsl_symbol *spvb_hlsl_find(hlsl_checker *checker, hlsl_name *name, hlsl_span span)
{
    hlsl_scope *scope = checker->scope;

    for (; scope && spvb_hlsl_is_plain_scope(scope); scope = scope->parent) {
        const hlsl_symbol *found = spvb_hlsl_find_here(checker, scope, name);
        if (found) {
            return found;
        }
    }
    return find_outwards(checker, scope, name, span, ALL_NAMES);
}

const hlsl_symbol *spvb_hlsl_find_type(hlsl_checker *checker, hlsl_name *name, hlsl_span span)
{
    const hlsl_symbol *type = find_outwards(checker, checker->scope, name, span, TYPES);

    return type ? type : spvb_hlsl_find(checker, name, span);
}

const hlsl_symbol *spvb_hlsl_find_outside_structs(hlsl_checker *checker, hlsl_name *name,
                                                  hlsl_span span)
{
    return find_outwards(checker, checker->scope, name, span, OUTSIDE_STRUCTS);
}

const hlsl_symbol *spvb_hlsl_find_member(hlsl_checker *checker, const hlsl_type *owner,
                                         hlsl_name *name, hlsl_span span)
{
    spvb_hlsl_try_to_complete(checker, owner);
    return owner->members ? spvb_hlsl_find_within(checker, owner->members, name, span) : NULL;
}

static hlsl_scope *namespace_of(const hlsl_checker *checker, const hlsl_type *type)
{
    if (type->instance || type->members) {
        return spvb_hlsl_namespace_around(
            type->members ? type->members : type->instance->template->declaration.scope);
    }
    /* To a template, vectors, matrices and resources are global structs, as they are in DXC. */
    return checker->declarer->instance && type->kind != HLSL_TYPE_SCALAR ? checker->declarer->global
                                                                         : NULL;
}

static const hlsl_symbol *join_beside(lookup *state, const hlsl_symbol *found,
                                      const hlsl_type *type)
{
    hlsl_scope *scope = visit(state, namespace_of(state->checker, type));

    if (type->members && !is_new(state, type->members)) {
        return found;
    }
    if (scope && is_new(state, scope)) {
        const hlsl_symbol *more = spvb_hlsl_find_here(state->checker, scope, state->name);
        found = spvb_hlsl_is_function(more) ? join(state, found, more) : found;
    }
    spvb_hlsl_descend(state->checker->unit, state->span);
    for (uint32_t i = 0; i < type->base_count; i++) {
        found = join_beside(state, found, type->fields.items[i]->type);
    }
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        found = join_beside(state, found, type->arguments.items[i].of.type);
    }
    spvb_hlsl_ascend(state->checker->unit);
    return found;
}

const hlsl_symbol *spvb_hlsl_find_beside(hlsl_checker *checker, const hlsl_type *type,
                                         hlsl_name *name, hlsl_span span)
{
    if (spvb_hlsl_is_numeric(type) && !checker->declarer->instance) {
        return NULL;
    }
    lookup state = start_lookup(checker, name, span);
    return join_beside(&state, NULL, type);
}
