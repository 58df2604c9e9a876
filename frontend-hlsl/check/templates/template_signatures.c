/* Computes the signatures of patterns, compares them, and matches a partial specialization against
 * arguments. templates.h says what a signature is. */
#include "frontend-hlsl/check/templates/templates.h"

static hlsl_arguments placeholders_for(hlsl_checker *checker, const hlsl_pattern *pattern)
{
    uint32_t count = spvb_hlsl_count_declarations(pattern->parameters);
    hlsl_arguments all = {SPVB_NEW(&checker->unit->arena, hlsl_argument, count), count, count};

    for (uint32_t i = 0; i < count; i++) {
        all.items[i].of.type = spvb_hlsl_dependent_type(
            checker->types, &(hlsl_type){.form = HLSL_FORM_PLACEHOLDER, .length = i});
    }
    return all;
}

/* Of the qualifiers, only `out` tells two functions apart. */
static void add_type(hlsl_checker *checker, hlsl_arguments *signature, const syntax_type *syntax)
{
    hlsl_argument part = {
        .of = {spvb_hlsl_resolve_type(checker, syntax).type, syntax->qualifiers & HLSL_OUT}};

    SPVB_PUSH(&checker->unit->arena, signature, part);
}

/* Declares a function's parameter, since a later one may say `decltype(a)`. If its type is
 * dependent, it is declared as that type, which stands for the value in a dependent expression. */
static void name_parameter(hlsl_checker *checker, const syntax_declaration *syntax,
                           const hlsl_type *type)
{
    if (!syntax->path) {
        return;
    }
    hlsl_symbol symbol = {HLSL_SYMBOL_TYPE, syntax->path->name, syntax->span, .type = {type, 0}};

    if (!spvb_hlsl_is_dependent(type)) {
        symbol.kind = HLSL_SYMBOL_VARIABLE;
        symbol.variable = spvb_hlsl_new_variable(checker, symbol.name, symbol.span,
                                                 (hlsl_qualified){type, 0}, HLSL_STORAGE_PARAMETER);
    }
    spvb_hlsl_enter(checker, checker->scope, symbol);
}

static hlsl_arguments function_signature(hlsl_checker *checker, const hlsl_pattern *pattern)
{
    hlsl_scope *outside = checker->scope;
    hlsl_arguments signature = {0};

    checker->scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, outside);

    for (const syntax_declaration *each = pattern->syntax->members; each; each = each->next) {
        add_type(checker, &signature, each->type);
        name_parameter(checker, each, SPVB_LAST(&signature).of.type);
    }
    checker->scope = outside;
    add_type(checker, &signature, pattern->syntax->type);
    for (const syntax_declaration *each = pattern->parameters; each; each = each->next) {
        if (each->kind == SYNTAX_VARIABLE) {
            add_type(checker, &signature, each->type);
        }
    }
    return signature;
}

/* The arguments of the `specialized` path, completed with the primary template's defaults. If they
 * do not fit the primary template, they stay as written and `has_failed` is set. */
static hlsl_arguments specialized_arguments(hlsl_checker *checker, const hlsl_pattern *pattern,
                                            bool *has_failed)
{
    const syntax_path *path = pattern->specialized;
    hlsl_arguments stated = spvb_hlsl_check_arguments(checker, path->arguments);

    if (!spvb_hlsl_bind_arguments(checker, pattern->primary->declaration, &stated, path->span)) {
        *has_failed = true;
    }
    return stated;
}

/* The result is cached unless it had an error, since a struct that it needs may be complete the
 * next time. */
hlsl_arguments spvb_hlsl_signature(hlsl_checker *checker, hlsl_pattern *pattern)
{
    if (pattern->has_signature) {
        return pattern->signature;
    }
    bool has_failed = false;
    hlsl_arguments signature = placeholders_for(checker, pattern);
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, pattern->scope, NULL, &has_failed);

    checker->scope = spvb_hlsl_bind_arguments(checker, pattern, &signature, pattern->syntax->span);
    if (pattern->specialized) {
        signature = specialized_arguments(checker, pattern, &has_failed);
    } else if (pattern->syntax->kind == SYNTAX_FUNCTION) {
        signature = function_signature(checker, pattern);
    }
    spvb_hlsl_restore_context(checker, &saved);
    pattern->signature = signature;
    pattern->has_signature = !has_failed;
    return signature;
}

static bool have_same_kinds(const syntax_declaration *first, const syntax_declaration *second)
{
    while (first && second && first->kind == second->kind &&
           !first->templates == !second->templates) {
        first = first->next;
        second = second->next;
    }
    return !first && !second;
}

bool spvb_hlsl_same_signature(hlsl_checker *checker, hlsl_pattern *first, hlsl_pattern *second)
{
    if (!have_same_kinds(first->parameters, second->parameters)) {
        return false;
    }
    hlsl_arguments signature = spvb_hlsl_signature(checker, first);

    return spvb_hlsl_same_arguments(signature, spvb_hlsl_signature(checker, second));
}

/* Deduces, and then verifies. Unification skips non-deduced contexts such as `typename T::type`. So
 * the deduced arguments are substituted into the pattern, which must then give exactly
 * `arguments`. */
hlsl_scope *spvb_hlsl_match_pattern(hlsl_checker *checker, hlsl_pattern *pattern,
                                    hlsl_arguments arguments)
{
    hlsl_span span = pattern->specialized->span;
    hlsl_arguments signature = spvb_hlsl_signature(checker, pattern);
    hlsl_unifier unifier = spvb_hlsl_start_unifier(checker, pattern, (hlsl_arguments){0}, span);
    bool has_failed = false;

    for (uint32_t i = 0; i < signature.count && i < arguments.count; i++) {
        if (!spvb_hlsl_unify(&unifier, signature.items[i], arguments.items[i])) {
            return NULL;
        }
    }
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, pattern->scope, NULL, &has_failed);
    hlsl_scope *scope = spvb_hlsl_bind_arguments(checker, pattern, &unifier.found, span);

    if (scope) {
        checker->scope = scope;
        hlsl_arguments stated = specialized_arguments(checker, pattern, &has_failed);

        has_failed |= !spvb_hlsl_same_arguments(stated, arguments);
    }
    spvb_hlsl_restore_context(checker, &saved);
    return has_failed ? NULL : scope;
}
