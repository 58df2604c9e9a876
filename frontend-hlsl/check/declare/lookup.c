/* What a name means in a place, by the rules of C++: through bases, `using namespace`, the scopes
 * around it, and the namespaces of a call's arguments. */
#include "frontend-hlsl/check/declare/declare.h"

/* Functions of two namespaces overload one another. Of anything else, the first counts. */
static hlsl_symbol *joined(hlsl_checker *checker, hlsl_symbol *first, hlsl_symbol *second)
{
    if (!spvb_hlsl_is_function(first) || !spvb_hlsl_is_function(second)) {
        return first ? first : second;
    }
    for (const hlsl_symbol *each = second; each; each = each->overload) {
        hlsl_symbol *copy = spvb_arena_copy(&checker->unit->arena, each, 1, sizeof *each);
        copy->overload = first;
        first = copy;
    }
    return first;
}

static hlsl_symbol *search(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name, uint32_t mark)
{
    hlsl_symbol *found = spvb_hlsl_find_here(checker, scope, name);

    if (found || !scope->used.count || scope->search == mark) {
        return found;
    }
    scope->search = mark;
    spvb_hlsl_descend(checker->unit, (hlsl_span){0});
    for (uint32_t i = 0; i < scope->used.count && (!found || scope->kind == SCOPE_NAMESPACE); i++) {
        found = joined(checker, found, search(checker, scope->used.items[i], name, mark));
    }
    spvb_hlsl_ascend(checker->unit);
    return found;
}

hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name)
{
    return scope->used.count ? search(checker, scope, name, ++checker->declarer->count)
                             : spvb_hlsl_find_here(checker, scope, name);
}

/* A look-up of a name without a qualifier, on its way outwards. */
typedef struct lookup {
    hlsl_checker *checker;
    hlsl_name *name;
    uint32_t mark;
    uint32_t first_used; /* In the declarer's `used`. */
} lookup;

static void note_used(const lookup *state, const hlsl_scope *scope)
{
    for (uint32_t i = 0; i < scope->used.count; i++) {
        hlsl_scope *used = scope->used.items[i];
        if (used->search != state->mark) {
            used->search = state->mark;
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
static hlsl_symbol *find_with_used(const lookup *state, hlsl_scope *scope)
{
    hlsl_checker *checker = state->checker;
    const hlsl_declarer *declarer = checker->declarer;
    uint32_t next = declarer->used.count;

    if (scope->kind == SCOPE_STRUCT || scope->kind == SCOPE_TEMPLATE) {
        return spvb_hlsl_find_within(checker, scope, state->name);
    }
    note_used(state, scope);
    for (; next < declarer->used.count; next++) {
        note_used(state, declarer->used.items[next]);
    }
    hlsl_symbol *found = spvb_hlsl_find_here(checker, scope, state->name);
    for (uint32_t i = state->first_used; i < declarer->used.count; i++) {
        hlsl_scope *used = declarer->used.items[i];
        if (used != scope && encloses(scope, used)) {
            found = joined(checker, found, spvb_hlsl_find_here(checker, used, state->name));
        }
    }
    return found;
}

/* The symbol without its later overloads, or NULL if all of them are later. */
static const hlsl_symbol *declared_by(hlsl_checker *checker, const hlsl_symbol *latest,
                                      uint32_t horizon)
{
    const hlsl_symbol *each = latest;
    hlsl_symbol *earlier = NULL;
    bool has_own = false;

    while (horizon && each && each->position <= horizon) {
        each = each->overload;
    }
    if (!horizon || !each) {
        return latest;
    }
    for (each = latest; each; each = each->overload) {
        if (each->position <= horizon) {
            hlsl_symbol *copy = spvb_arena_copy(&checker->unit->arena, each, 1, sizeof *each);
            copy->overload = earlier;
            earlier = copy;
            has_own |= each->position != 0;
        }
    }
    return has_own ? earlier : NULL;
}

/* A template is checked late, but means what was declared before it wherever there is any. A base
 * that depends on its parameters counts as later. */
static const hlsl_symbol *find_outwards(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name,
                                        bool sees_members)
{
    hlsl_declarer *declarer = checker->declarer;
    lookup state = {checker, name, ++declarer->count, declarer->used.count};
    const hlsl_symbol *found = NULL;
    const hlsl_symbol *too_late = NULL;
    uint32_t horizon = 0;

    for (; scope && !found; scope = scope->parent) {
        const hlsl_symbol *latest =
            sees_members || scope->kind != SCOPE_STRUCT ? find_with_used(&state, scope) : NULL;
        bool is_of_unknown_base = latest && scope->has_dependent_base && latest->home != scope;
        found = is_of_unknown_base ? NULL : declared_by(checker, latest, horizon);
        too_late = too_late ? too_late : latest;
        horizon = horizon ? horizon : scope->horizon;
    }
    declarer->used.count = state.first_used;
    return found ? found : too_late;
}

const hlsl_symbol *spvb_hlsl_find(hlsl_checker *checker, hlsl_name *name)
{
    hlsl_scope *scope = checker->scope;

    for (; scope && spvb_hlsl_is_plain_scope(scope); scope = scope->parent) {
        const hlsl_symbol *found = spvb_hlsl_find_here(checker, scope, name);
        if (found) {
            return found;
        }
    }
    return find_outwards(checker, scope, name, true);
}

const hlsl_symbol *spvb_hlsl_find_outside_structs(hlsl_checker *checker, hlsl_name *name)
{
    return find_outwards(checker, checker->scope, name, false);
}

const hlsl_symbol *spvb_hlsl_find_member(hlsl_checker *checker, const hlsl_type *owner,
                                         hlsl_name *name)
{
    spvb_hlsl_try_to_complete(checker, owner);
    return owner->members ? spvb_hlsl_find_within(checker, owner->members, name) : NULL;
}

const hlsl_symbol *spvb_hlsl_find_beside(hlsl_checker *checker, const hlsl_type *type,
                                         hlsl_name *name)
{
    hlsl_scope *scope = spvb_hlsl_namespace_around(type->members);

    /* To a template, vectors, matrices and resources are global structs, as they are in DXC. */
    if (!scope && checker->declarer->instance && type->kind != HLSL_TYPE_SCALAR) {
        scope = checker->declarer->global;
    }
    return scope ? spvb_hlsl_find_here(checker, scope, name) : NULL;
}
