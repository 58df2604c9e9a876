/* From a path to what it means. */
#include "frontend-hlsl/check/declare/declare.h"

#include <string.h>

static void offer_scope(const hlsl_scope *scope, hlsl_suggestion *suggestion, bool wants_type)
{
    for (const hlsl_symbol *symbol = scope->latest; symbol; symbol = symbol->earlier) {
        if (!wants_type || spvb_hlsl_names_type(symbol)) {
            spvb_hlsl_offer(suggestion, symbol->name->text);
        }
    }
}

static void offer_all(const hlsl_scope *scope, hlsl_suggestion *suggestion, bool wants_type)
{
    offer_scope(scope, suggestion, wants_type);
    for (uint32_t i = 0; i < scope->used.count; i++) {
        offer_scope(scope->used.items[i], suggestion, wants_type);
    }
}

static void report_undeclared(hlsl_checker *checker, const syntax_path *path, hlsl_wanted wanted)
{
    static const char nouns[][20] = {
        [WANTS_NAME] = "name", [WANTS_TYPE] = "type", [WANTS_SCOPE] = "namespace or type"};
    bool wants_type = wanted != WANTS_NAME;
    hlsl_suggestion suggestion = {.misspelt = path->name->text};

    if (wanted == WANTS_SCOPE && strcmp(path->name->text, "dx") == 0) {
        spvb_hlsl_not_implemented(checker->unit, path->span,
                                  "the namespace 'dx' of Shader Model 6.9");
        return;
    }
    /* Nobody reads a quiet error, and there may be one at every call. */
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
    hlsl_suggestion suggestion = {.misspelt = path->name->text};
    const char *owner = "::";

    if (scope->type) {
        owner = spvb_hlsl_type_name(checker->unit, scope->type);
    } else if (path->qualifier) {
        owner = path->qualifier->name->text;
    }
    offer_all(scope, &suggestion, false);
    spvb_hlsl_error(checker->unit, path->span, "'%s' has no member '%s'%s", owner, path->name->text,
                    spvb_hlsl_did_you_mean(checker->unit, &suggestion));
}

static const hlsl_symbol *find_qualified(hlsl_checker *checker, const syntax_path *path)
{
    hlsl_declarer *declarer = checker->declarer;
    hlsl_scope *scope =
        path->is_rooted ? declarer->global : spvb_hlsl_resolve_scope(checker, path->qualifier);
    const hlsl_symbol *found =
        scope ? spvb_hlsl_find_in_view(checker, scope, path->name, path->span) : NULL;

    if (!found && path->is_rooted) {
        found = spvb_hlsl_find_here(checker, declarer->builtin, path->name);
    }
    if (!found && scope) {
        found = spvb_hlsl_find_within(checker, scope, path->name, path->span);
    }
    if (!found && scope &&
        !(scope == declarer->vulkan && spvb_hlsl_explain_absence(checker, path))) {
        report_missing_member(checker, path, scope);
    }
    return found ? found : &declarer->error;
}

/* A struct that is declared in a function has methods that cannot see the function's locals. */
static bool is_out_of_reach(const hlsl_checker *checker, const hlsl_symbol *symbol)
{
    const hlsl_variable *variable = symbol->kind == HLSL_SYMBOL_VARIABLE ? symbol->variable : NULL;

    return variable && variable->storage <= HLSL_STORAGE_PARAMETER && checker->function &&
           variable->function != checker->function && !checker->is_unevaluated;
}

const hlsl_symbol *spvb_hlsl_resolve_name(hlsl_checker *checker, const syntax_path *path,
                                          hlsl_wanted wanted)
{
    if (path->qualifier || path->is_rooted) {
        return find_qualified(checker, path);
    }
    const hlsl_symbol *found = wanted == WANTS_NAME
                                   ? spvb_hlsl_find(checker, path->name, path->span)
                                   : spvb_hlsl_find_type(checker, path->name, path->span);

    checker->has_named_parameter |= found && found->home->kind == SCOPE_TEMPLATE;
    if (!found && !spvb_hlsl_explain_absence(checker, path)) {
        report_undeclared(checker, path, wanted);
    } else if (found && is_out_of_reach(checker, found)) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' is a local of another function",
                        path->name->text);
        found = NULL;
    }
    return found ? found : &checker->declarer->error;
}

static const hlsl_symbol *apply_arguments(hlsl_checker *checker, const hlsl_symbol *symbol,
                                          const syntax_path *path)
{
    hlsl_template *template = symbol->kind == HLSL_SYMBOL_TEMPLATE ? symbol->template : NULL;

    /* Within a struct template, its name is the instance, and with arguments the template again. */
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
        return &checker->declarer->error;
    }
    if (path->has_arguments && !spvb_hlsl_is_function(symbol) &&
        symbol->kind != HLSL_SYMBOL_ERROR) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' is not a template", path->name->text);
        return &checker->declarer->error;
    }
    return symbol;
}

const hlsl_symbol *spvb_hlsl_resolve_as(hlsl_checker *checker, const syntax_path *path,
                                        hlsl_wanted wanted)
{
    bool is_one_name = !path->qualifier && !path->is_rooted && !path->has_arguments;
    const hlsl_symbol *evident = is_one_name ? spvb_hlsl_find_evident(checker, path->name) : NULL;

    if (evident && (evident->kind == HLSL_SYMBOL_TYPE ||
                    (evident->kind == HLSL_SYMBOL_VARIABLE && wanted == WANTS_NAME &&
                     !is_out_of_reach(checker, evident)))) {
        return evident;
    }
    return apply_arguments(checker, spvb_hlsl_resolve_name(checker, path, wanted), path);
}

const hlsl_symbol *spvb_hlsl_resolve(hlsl_checker *checker, const syntax_path *path)
{
    return spvb_hlsl_resolve_as(checker, path, WANTS_NAME);
}

hlsl_scope *spvb_hlsl_resolve_scope(hlsl_checker *checker, const syntax_path *qualifier)
{
    spvb_hlsl_descend(checker->unit, qualifier->span);
    const hlsl_symbol *symbol = spvb_hlsl_resolve_as(checker, qualifier, WANTS_SCOPE);
    const hlsl_type *type = symbol->kind == HLSL_SYMBOL_TYPE ? symbol->type.type : NULL;
    spvb_hlsl_ascend(checker->unit);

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

/* The `Base` of `object.Base::member` is looked for in the object's struct, and then around us. */
const hlsl_symbol *spvb_hlsl_resolve_member(hlsl_checker *checker, const hlsl_type *owner,
                                            const syntax_path *path)
{
    if (!owner->members && !spvb_hlsl_require_complete(checker, owner, path->span)) {
        return &checker->declarer->error;
    }
    hlsl_scope *scope = owner->members;
    if (path->qualifier) {
        hlsl_scope *outside = checker->scope;
        checker->scope = spvb_hlsl_new_scope(checker, SCOPE_BLOCK, outside);
        SPVB_PUSH(&checker->unit->arena, &checker->scope->used, owner->members);
        scope = spvb_hlsl_resolve_scope(checker, path->qualifier);
        checker->scope = outside;
    }
    const hlsl_symbol *found =
        scope ? spvb_hlsl_find_within(checker, scope, path->name, path->span) : NULL;
    if (scope && !found) {
        report_missing_member(checker, path, scope);
    }
    return found ? apply_arguments(checker, found, path) : &checker->declarer->error;
}
