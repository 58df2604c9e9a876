/* Name lookup by the rules of C++: qualified, unqualified and argument-dependent, through bases and
 * `using namespace`.
 *
 * The hard part is two-phase lookup. In C++, a name in a template means what it meant where the
 * template is written, though the instance is made much later:
 *
 *     static const int n = 1;
 *     namespace app {
 *     template <class T> int f() { return n; }    1 for every T, since app::n comes later
 *     static const int n = 2;
 *     }
 *
 * A C++ compiler binds such names in a first pass over the template. spvb has no such pass.
 * Instead, scopes never forget a symbol, and every symbol, name and `using` has an `order`, which
 * is the index of its token. A lookup skips whatever has a greater order than the name, so it sees
 * the scopes as they were at that point, whenever it runs.
 *
 * Some lookups see more:
 * - The body of a method sees all members of its struct, as in C++.
 * - A call with dependent arguments also finds later functions by argument-dependent lookup. This
 *   is C++'s second phase: see call_function in expressions/check_calls.c.
 * - Where C++ would find nothing, name_resolution.c tries again with HLSL_SEES_ALL. */
#include "frontend-hlsl/check/declarations/declarations.h"

enum {
    /* A lookup that makes more visits than this charges the rest to SPVB_LIMIT_HLSL_REPEATS. */
    MANY_VISITS = 256,
    VISITS_PER_STEP = 16,
};

/* An order from which every member is seen, but no dependent base. */
#define SEES_ALL_MEMBERS (HLSL_SEES_ALL - 1)

typedef enum lookup_kind {
    ALL_NAMES,
    OUTSIDE_STRUCTS,
    TYPES
} lookup_kind;

typedef struct lookup {
    hlsl_checker *checker;
    const syntax_path *path;
    /* Unique to this lookup. It is stored in each scope that it visits. */
    uint32_t mark;
    uint32_t first_used; /* Where its own entries start in `shared->used`. */
    uint32_t visits;
    bool is_in_body; /* It has left a block, so the name is in a function's body. */
    bool is_outside; /* It has left the out-of-line definition of a member. */
} lookup;

static lookup start_lookup(hlsl_checker *checker, const syntax_path *path)
{
    hlsl_shared_state *shared = checker->shared;

    return (lookup){checker, path, ++shared->count, .first_used = shared->used.count};
}

static void count_visit(lookup *state)
{
    if (++state->visits > MANY_VISITS && state->visits % VISITS_PER_STEP == 0) {
        spvb_hlsl_repeat(state->checker->unit, 1, state->path->span,
                         "searches among many namespaces or bases");
    }
}

/* Marks a scope as visited. False if it was already. */
static bool is_new(const lookup *state, hlsl_scope *scope)
{
    bool was_searched = scope->search == state->mark;

    scope->search = state->mark;
    return !was_searched;
}

/* The scope's own symbol for the name, ignoring those declared after `order`. */
static const hlsl_symbol *find_as_of(lookup *state, hlsl_scope *scope, uint32_t order)
{
    const hlsl_symbol *symbol = spvb_hlsl_find_here(state->checker, scope, state->path->name);

    for (; symbol && symbol->order > order; symbol = symbol->same_name_before) {
        count_visit(state);
    }
    return symbol;
}

/* Whether both are the injected class names of instances of one template. As in C++, `B` is not
 * ambiguous in a struct with the bases `B<int>` and `B<float>`. */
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

/* Combines what two namespaces or bases gave, either of which may be NULL. Functions are merged
 * into one list of overloads. Any other two must be the same entity. */
static const hlsl_symbol *merge(lookup *state, const hlsl_symbol *first, const hlsl_symbol *second)
{
    hlsl_checker *checker = state->checker;

    if (!first || !second) {
        return first ? first : second;
    }
    if (spvb_hlsl_is_function(first) && spvb_hlsl_is_function(second)) {
        return spvb_hlsl_merge_overloads(checker, first, second, state->path->span);
    }
    if (!spvb_hlsl_mean_the_same(first, second)) {
        spvb_hlsl_error(checker->unit, state->path->span, "the name '%s' is ambiguous",
                        state->path->name->text);
        note_meaning(checker->unit, first);
        note_meaning(checker->unit, second);
    }
    return first;
}

/* Searches a scope, and if that has nothing, its bases or used namespaces. A base is complete, so
 * all of its members are visible. */
static const hlsl_symbol *search(lookup *state, hlsl_scope *scope, uint32_t order)
{
    hlsl_checker *checker = state->checker;
    const hlsl_symbol *found = find_as_of(state, scope, order);
    bool merges = scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_STRUCT;

    if (found || !scope->used.count || !is_new(state, scope)) {
        return found;
    }
    /* As in C++, a member hides a template parameter of an out-of-line definition. */
    if (scope->lexical_parent && scope->parent->kind == SCOPE_STRUCT &&
        spvb_hlsl_find_here(checker, scope->parent, state->path->name)) {
        return NULL;
    }
    spvb_hlsl_descend(checker->unit, state->path->span);
    for (uint32_t i = 0; i < scope->used.count && (!found || merges); i++) {
        hlsl_use use = scope->used.items[i];

        count_visit(state);
        if (use.order <= order) {
            found = merge(
                state, found,
                search(state, use.scope, use.scope->kind == SCOPE_STRUCT ? HLSL_SEES_ALL : order));
        }
    }
    spvb_hlsl_ascend(checker->unit);
    return found;
}

const hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope,
                                         const syntax_path *path)
{
    lookup state = start_lookup(checker, path);

    return search(&state, scope, scope->kind == SCOPE_NAMESPACE ? path->order : HLSL_SEES_ALL);
}

const hlsl_symbol *spvb_hlsl_find_member(hlsl_checker *checker, const hlsl_type *owner,
                                         const syntax_path *path)
{
    spvb_hlsl_try_to_complete(checker, owner);
    return owner->members ? spvb_hlsl_find_within(checker, owner->members, path) : NULL;
}

static void note_used(lookup *state, const hlsl_scope *scope)
{
    for (uint32_t i = 0; i < scope->used.count; i++) {
        hlsl_use use = scope->used.items[i];

        count_visit(state);
        if (use.order <= state->path->order && is_new(state, use.scope)) {
            SPVB_PUSH(&state->checker->unit->arena, &state->checker->shared->used, use.scope);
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

/* Searches a block or a namespace. As in C++, the names of a used namespace count as declared in
 * the nearest scope that encloses both it and the directive. So directives are collected,
 * transitively, on the way out, and each applies once such a scope is reached. */
static const hlsl_symbol *find_with_used(lookup *state, hlsl_scope *scope)
{
    const hlsl_shared_state *shared = state->checker->shared;
    uint32_t order = state->path->order;
    uint32_t next = shared->used.count;

    note_used(state, scope);
    for (; next < shared->used.count; next++) {
        note_used(state, shared->used.items[next]);
    }
    const hlsl_symbol *found = find_as_of(state, scope, order);

    for (uint32_t i = state->first_used; i < shared->used.count; i++) {
        hlsl_scope *used = shared->used.items[i];

        count_visit(state);
        if (used != scope && encloses(scope, used)) {
            found = merge(state, found, find_as_of(state, used, order));
        }
    }
    return found;
}

/* One step of unqualified lookup: searches one of the scopes around the name. */
static const hlsl_symbol *find_around(lookup *state, hlsl_scope *scope, lookup_kind kind)
{
    uint32_t order = state->path->order;

    switch (scope->kind) {
    case SCOPE_STRUCT:
        order = state->is_in_body && order != HLSL_SEES_ALL ? SEES_ALL_MEMBERS : order;
        return kind == OUTSIDE_STRUCTS ? NULL : search(state, scope, order);
    case SCOPE_TEMPLATE:
        return search(state, scope, order);
    default:
        return find_with_used(state, scope);
    }
}

/* The next scope to search. An out-of-line member has its own names for the template parameters of
 * its struct, so the struct's names for them are skipped. */
static hlsl_scope *step_outwards(lookup *state, const hlsl_scope *scope)
{
    hlsl_scope *outer = scope->parent;

    state->is_in_body |= scope->kind == SCOPE_BLOCK;
    state->is_outside |= scope->lexical_parent != NULL;
    while (state->is_outside && outer && outer->kind == SCOPE_TEMPLATE) {
        outer = outer->parent;
    }
    return outer;
}

static const hlsl_symbol *find_outwards(hlsl_checker *checker, const syntax_path *path,
                                        lookup_kind kind)
{
    lookup state = start_lookup(checker, path);
    const hlsl_symbol *found = NULL;

    for (hlsl_scope *scope = checker->scope; scope && !found;
         scope = step_outwards(&state, scope)) {
        found = find_around(&state, scope, kind);
        found = found && kind == TYPES && !spvb_hlsl_names_type(found) ? found->hidden_type : found;
    }
    checker->shared->used.count = state.first_used;
    checker->is_dependent |= found && found->is_dependent;
    return found;
}

const hlsl_symbol *spvb_hlsl_find(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *direct = spvb_hlsl_find_directly(checker, path);

    if (!direct) {
        return find_outwards(checker, path, ALL_NAMES);
    }
    checker->is_dependent |= direct->is_dependent;
    return direct;
}

const hlsl_symbol *spvb_hlsl_find_type(hlsl_checker *checker, const syntax_path *path)
{
    return find_outwards(checker, path, TYPES);
}

const hlsl_symbol *spvb_hlsl_find_outside_structs(hlsl_checker *checker, const syntax_path *path)
{
    return find_outwards(checker, path, OUTSIDE_STRUCTS);
}

static hlsl_scope *namespace_of(const hlsl_checker *checker, const hlsl_type *type)
{
    const hlsl_template *template = type->instance ? type->instance->template : type->template;

    if (template && template->home) {
        return spvb_hlsl_namespace_around(template->home);
    }
    if (type->members || type->deferred) {
        return spvb_hlsl_namespace_around(type->members ? type->members : type->deferred->scope);
    }
    /* Vectors, matrices and resources are global structs, as they are in DXC. */
    return type->kind != HLSL_TYPE_SCALAR ? checker->shared->global : NULL;
}

/* Adds to `found` the functions in the namespaces that are associated with a type. */
static const hlsl_symbol *merge_associated(lookup *state, const hlsl_symbol *found,
                                           const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    hlsl_scope *scope = namespace_of(state->checker, type);

    count_visit(state);
    if (type->members && !is_new(state, type->members)) {
        return found;
    }
    if (scope && is_new(state, scope)) {
        const hlsl_symbol *more = find_as_of(state, scope, state->path->order);

        found = spvb_hlsl_is_function(more) ? merge(state, found, more) : found;
    }
    spvb_hlsl_descend(state->checker->unit, state->path->span);
    for (uint32_t i = 0; i < type->base_count; i++) {
        found = merge_associated(state, found, type->fields.items[i]->type);
    }
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        const hlsl_argument *argument = &type->arguments.items[i];

        found = argument->is_value ? found : merge_associated(state, found, argument->of.type);
    }
    spvb_hlsl_ascend(state->checker->unit);
    return found;
}

const hlsl_symbol *spvb_hlsl_find_associated(hlsl_checker *checker, const hlsl_type *type,
                                             const syntax_path *path)
{
    lookup state = start_lookup(checker, path);

    /* A numeric type has no bases or template arguments to walk. Skipping the walk saves 0.4% of
     * the instructions for the benchmark's 2,000-line shader. */
    if (spvb_hlsl_is_numeric(type)) {
        const hlsl_symbol *found = type->kind == HLSL_TYPE_SCALAR
                                       ? NULL
                                       : find_as_of(&state, checker->shared->global, path->order);

        return spvb_hlsl_is_function(found) ? found : NULL;
    }

    return merge_associated(&state, NULL, type);
}
