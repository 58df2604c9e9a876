/* Resolves a path such as `a::b<T>::c` to a symbol: looks up each name in turn, instantiates the
 * templates on the way, and reports a name that is missing, with a suggestion. */
#include "frontend-hlsl/check/builtins/builtins.h"
#include "frontend-hlsl/check/templates/templates.h"

#include <string.h>

static void offer_scope(const hlsl_scope *scope, spvb_suggestion *suggestion, bool wants_type)
{
    for (const hlsl_symbol *symbol = scope->latest; symbol; symbol = symbol->previous_in_scope) {
        if (!wants_type || spvb_hlsl_names_type(symbol)) {
            spvb_offer(suggestion, symbol->name->text);
        }
    }
}

static void offer_all(const hlsl_scope *scope, spvb_suggestion *suggestion, bool wants_type)
{
    offer_scope(scope, suggestion, wants_type);
    for (uint32_t i = 0; i < scope->used.count; i++) {
        offer_scope(scope->used.items[i].scope, suggestion, wants_type);
    }
}

static void report_undeclared(hlsl_checker *checker, const syntax_path *path, hlsl_wanted wanted)
{
    static const char nouns[][20] = {
        [WANTS_NAME] = "name", [WANTS_TYPE] = "type", [WANTS_SCOPE] = "namespace or type"};
    bool wants_type = wanted != WANTS_NAME;
    spvb_suggestion suggestion = {.misspelt = path->name->text};

    if (wanted == WANTS_SCOPE && strcmp(path->name->text, "dx") == 0) {
        spvb_hlsl_not_implemented(checker->unit, path->span,
                                  "the namespace 'dx' of Shader Model 6.9");
        return;
    }
    /* Skip the costly search for a suggestion, since SFINAE may come here at every call. */
    if (checker->unit->quiet_failure) {
        *checker->unit->quiet_failure = true;
        return;
    }
    for (const hlsl_scope *scope = checker->scope; scope; scope = scope->parent) {
        offer_all(scope, &suggestion, wants_type);
    }
    spvb_hlsl_offer_builtins(&suggestion);
    spvb_hlsl_offer_objects(&suggestion);
    if (!wants_type) {
        spvb_hlsl_offer_intrinsics(&suggestion);
    }
    spvb_hlsl_error(checker->unit, path->span, "unknown %s '%s'%s", nouns[wanted], path->name->text,
                    spvb_hlsl_did_you_mean(checker->unit, &suggestion));
}

static void report_missing_member(hlsl_checker *checker, const syntax_path *path,
                                  const hlsl_scope *scope)
{
    spvb_suggestion suggestion = {.misspelt = path->name->text};
    const char *owner = "::";

    if (checker->unit->quiet_failure) {
        *checker->unit->quiet_failure = true;
        return;
    }

    if (scope->type) {
        owner = spvb_hlsl_type_name(checker->unit, scope->type);
    } else if (path->qualifier) {
        owner = path->qualifier->name->text;
    }
    offer_all(scope, &suggestion, false);
    spvb_hlsl_error(checker->unit, path->span, "'%s' has no member '%s'%s", owner, path->name->text,
                    spvb_hlsl_did_you_mean(checker->unit, &suggestion));
}

static const hlsl_symbol *resolve_qualifier(hlsl_checker *checker, const syntax_path *qualifier)
{
    if (qualifier->type) {
        hlsl_symbol *named = HLSL_NEW(checker->unit, hlsl_symbol);

        named->kind = HLSL_SYMBOL_TYPE;
        named->type = spvb_hlsl_resolve_type(checker, qualifier->type);
        return named;
    }
    spvb_hlsl_descend(checker->unit, qualifier->span);
    const hlsl_symbol *symbol = spvb_hlsl_resolve_as(checker, qualifier, WANTS_SCOPE);

    spvb_hlsl_ascend(checker->unit);
    return symbol;
}

/* The members of what a qualifier names. NULL after an error. */
static hlsl_scope *members_of(hlsl_checker *checker, const hlsl_symbol *symbol,
                              const syntax_path *qualifier)
{
    const hlsl_type *type = symbol->kind == HLSL_SYMBOL_TYPE ? symbol->type.type : NULL;

    if (symbol->kind == HLSL_SYMBOL_NAMESPACE) {
        return symbol->scope;
    }
    if (type && type->name) {
        /* A struct that is being defined has the members that it has so far. */
        bool is_usable =
            type->members || spvb_hlsl_require_complete(checker, type, qualifier->span);
        return is_usable ? type->members : NULL;
    }
    if (symbol->kind != HLSL_SYMBOL_ERROR && !(type && type->kind == HLSL_TYPE_ERROR)) {
        spvb_hlsl_error(checker->unit, qualifier->span, "'%s' is not a namespace, struct or enum",
                        qualifier->name->text);
    }
    return NULL;
}

/* Qualified lookup. If nothing precedes the name, later declarations are accepted too, unlike in
 * C++. Only code that is checked late, such as a template, can find any. */
static const hlsl_symbol *find_in_scope(hlsl_checker *checker, hlsl_scope *scope,
                                        const syntax_path *path)
{
    hlsl_shared_state *shared = checker->shared;
    const hlsl_symbol *found = spvb_hlsl_find_within(checker, scope, path);
    syntax_path later = spvb_hlsl_seeing_all(path);

    if (!found && path->is_rooted) {
        found = spvb_hlsl_find_here(checker, shared->builtin, path->name);
    }
    found = found ? found : spvb_hlsl_find_within(checker, scope, &later);
    if (!found && !(scope == shared->vulkan && spvb_hlsl_report_unavailable(checker, path))) {
        report_missing_member(checker, path, scope);
    }
    return found ? found : &shared->error;
}

static const hlsl_symbol *find_qualified(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *owner = resolve_qualifier(checker, path->qualifier);

    if (owner->kind == HLSL_SYMBOL_TYPE && spvb_hlsl_is_dependent(owner->type.type)) {
        return spvb_hlsl_dependent_symbol(checker, &(hlsl_type){.form = HLSL_FORM_MEMBER,
                                                                .element = owner->type.type,
                                                                .name = path->name});
    }
    hlsl_scope *scope = members_of(checker, owner, path->qualifier);

    return scope ? find_in_scope(checker, scope, path) : &checker->shared->error;
}

/* Unqualified lookup. Later declarations and dependent bases are the last resort, unlike in C++. */
static const hlsl_symbol *find_unqualified(hlsl_checker *checker, const syntax_path *path,
                                           hlsl_wanted wanted)
{
    const hlsl_symbol *found =
        wanted == WANTS_NAME ? spvb_hlsl_find(checker, path) : spvb_hlsl_find_type(checker, path);
    syntax_path later = spvb_hlsl_seeing_all(path);

    if (!found && wanted != WANTS_NAME) {
        found = spvb_hlsl_find_type(checker, &later);
    }
    return found ? found : spvb_hlsl_find(checker, &later);
}

/* A method of a local struct cannot use the locals of the enclosing function, except for
 * constants. */
static bool is_local_of_other_function(const hlsl_checker *checker, const hlsl_symbol *symbol)
{
    hlsl_variable *variable = symbol->kind == HLSL_SYMBOL_VARIABLE ? symbol->variable : NULL;

    return variable && variable->storage <= HLSL_STORAGE_PARAMETER &&
           variable->function != checker->function && !checker->is_unevaluated &&
           !spvb_hlsl_known_value(&(hlsl_expression){HLSL_VARIABLE, .variable = variable});
}

const hlsl_symbol *spvb_hlsl_resolve_name(hlsl_checker *checker, const syntax_path *path,
                                          hlsl_wanted wanted)
{
    if (path->qualifier) {
        return find_qualified(checker, path);
    }
    if (path->is_rooted) {
        return find_in_scope(checker, checker->shared->global, path);
    }
    const hlsl_symbol *found = find_unqualified(checker, path, wanted);

    if (!found && !spvb_hlsl_report_unavailable(checker, path)) {
        report_undeclared(checker, path, wanted);
    } else if (found && is_local_of_other_function(checker, found)) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' is a local of another function",
                        path->name->text);
        found = NULL;
    }
    return found ? found : &checker->shared->error;
}

const hlsl_symbol *spvb_hlsl_apply_arguments(hlsl_checker *checker, const hlsl_symbol *symbol,
                                             const syntax_path *path)
{
    hlsl_template *template = symbol->kind == HLSL_SYMBOL_TEMPLATE ? symbol->template : NULL;

    if (symbol->kind == HLSL_SYMBOL_TYPE && path->has_arguments &&
        spvb_hlsl_is_dependent(symbol->type.type)) {
        return spvb_hlsl_dependent_symbol(
            checker,
            &(hlsl_type){.form = HLSL_FORM_INSTANCE,
                         .element = symbol->type.type,
                         .arguments = spvb_hlsl_check_arguments(checker, path->arguments)});
    }
    /* Inside a struct template, its bare name means the current instance. With arguments it means
     * the template again. */
    if (symbol->kind == HLSL_SYMBOL_TYPE && path->has_arguments && symbol->type.type->instance &&
        symbol->type.type->name == symbol->name) {
        template = symbol->type.type->instance->template;
    }
    if (template && (path->has_arguments || template->kind != TEMPLATE_DECLARED)) {
        return spvb_hlsl_instantiate(
            checker, template, spvb_hlsl_check_arguments(checker, path->arguments), path->span);
    }
    if (template) {
        spvb_hlsl_error(checker->unit, path->span, "the template '%s' needs arguments",
                        path->name->text);
        return &checker->shared->error;
    }
    if (path->has_arguments && !spvb_hlsl_is_function(symbol) &&
        symbol->kind != HLSL_SYMBOL_ERROR) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' is not a template", path->name->text);
        return &checker->shared->error;
    }
    return symbol;
}

const hlsl_symbol *spvb_hlsl_resolve_as(hlsl_checker *checker, const syntax_path *path,
                                        hlsl_wanted wanted)
{
    bool is_one_name = !path->qualifier && !path->is_rooted && !path->has_arguments;
    const hlsl_symbol *direct = is_one_name ? spvb_hlsl_find_directly(checker, path) : NULL;

    /* The fast path for a plain type or variable. It saves 1.5% of the instructions for the
     * benchmark's 2,000-line shader. */
    if (direct && (direct->kind == HLSL_SYMBOL_TYPE ||
                   (direct->kind == HLSL_SYMBOL_VARIABLE && wanted == WANTS_NAME &&
                    !is_local_of_other_function(checker, direct)))) {
        checker->is_dependent |= direct->is_dependent;
        return direct;
    }
    return spvb_hlsl_apply_arguments(checker, spvb_hlsl_resolve_name(checker, path, wanted), path);
}

const hlsl_symbol *spvb_hlsl_resolve(hlsl_checker *checker, const syntax_path *path)
{
    return spvb_hlsl_resolve_as(checker, path, WANTS_NAME);
}

hlsl_scope *spvb_hlsl_resolve_scope(hlsl_checker *checker, const syntax_path *qualifier)
{
    return members_of(checker, resolve_qualifier(checker, qualifier), qualifier);
}

/* The `Base` of `object.Base::member` is looked up in the object's struct first, and then in the
 * current scope. */
const hlsl_symbol *spvb_hlsl_resolve_member(hlsl_checker *checker, const hlsl_type *owner,
                                            const syntax_path *path)
{
    if (!owner->members && !spvb_hlsl_require_complete(checker, owner, path->span)) {
        return &checker->shared->error;
    }
    hlsl_scope *scope = owner->members;
    if (path->qualifier) {
        hlsl_scope *outside = checker->scope;
        checker->scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, outside);
        SPVB_PUSH(&checker->unit->arena, &checker->scope->used, (hlsl_use){owner->members, 0});
        scope = spvb_hlsl_resolve_scope(checker, path->qualifier);
        checker->scope = outside;
    }
    const hlsl_symbol *found = scope ? spvb_hlsl_find_within(checker, scope, path) : NULL;
    if (scope && !found) {
        report_missing_member(checker, path, scope);
    }
    return found ? spvb_hlsl_apply_arguments(checker, found, path) : &checker->shared->error;
}
