/* Partial ordering: chooses the most specialized of several function templates or partial
 * specializations that all fit.
 *
 * Pattern A *covers* B if A matches B's signature, with B's placeholders treated as unique, unknown
 * types. A then matches everything that B does. B is the more specialized if A covers B and B does
 * not cover A:
 *
 *     template <class T> void f(T x);               #0              A
 *     template <class T> void f(vector<T, 2> x);    vector<#0, 2>   B
 *
 * A covers B, with `vector<#0, 2>` for its T. B does not cover A, since `#0` is no vector. So a
 * float2 goes to B. Among specializations, the one that all others cover is taken, and it is an
 * error if there is none. */
#include "frontend-hlsl/check/templates/templates.h"

enum {
    /* A search among more than this many is charged to SPVB_LIMIT_HLSL_REPEATS. */
    MANY_SPECIALIZATIONS = 16,
    /* What it costs to try one, in the steps of spvb_hlsl_repeat. */
    STEPS_PER_MATCH = 2,
};

/* Whether `wide` covers `narrow` in the first `count` parameters. Every placeholder in those must
 * be deduced. */
static bool function_covers(hlsl_checker *checker, hlsl_pattern *wide, hlsl_pattern *narrow,
                            uint32_t count)
{
    hlsl_arguments wanted = spvb_hlsl_signature(checker, wide);
    hlsl_arguments actual = spvb_hlsl_signature(checker, narrow);
    hlsl_unifier unifier =
        spvb_hlsl_start_unifier(checker, wide, (hlsl_arguments){0}, wide->syntax->span);
    uint64_t missing = 0;

    for (uint32_t i = 0; i < count && i < wanted.count && i < actual.count; i++) {
        if (!spvb_hlsl_unify(&unifier, wanted.items[i], actual.items[i])) {
            return false;
        }
        missing |= wanted.items[i].of.type->placeholders;
    }
    for (uint32_t i = 0; i < unifier.found.count; i++) {
        missing &= unifier.found.items[i].of.type ? ~spvb_hlsl_placeholder_bit(i) : UINT64_MAX;
    }
    return !missing;
}

bool spvb_hlsl_is_more_specialized(hlsl_checker *checker, const hlsl_template *first,
                                   const hlsl_template *second, uint32_t count)
{
    return function_covers(checker, second->declaration, first->declaration, count) &&
           !function_covers(checker, first->declaration, second->declaration, count);
}

static bool covers(hlsl_checker *checker, hlsl_pattern *wide, hlsl_pattern *narrow)
{
    return spvb_hlsl_match_pattern(checker, wide, spvb_hlsl_signature(checker, narrow)) != NULL;
}

static void report_ambiguity(hlsl_checker *checker, const hlsl_instance *instance,
                             hlsl_patterns fitting)
{
    for (uint32_t i = 0; i < fitting.count; i++) {
        if (fitting.items[i] != instance->pattern &&
            !covers(checker, fitting.items[i], instance->pattern)) {
            spvb_hlsl_error(checker->unit, instance->requested_at,
                            "two specializations of '%s' fit equally",
                            instance->template->name->text);
            spvb_hlsl_note(checker->unit, instance->pattern->syntax->span, "this one");
            spvb_hlsl_note(checker->unit, fitting.items[i]->syntax->span, "and this one");
            return;
        }
    }
}

/* Sets the instance's `pattern`, and returns the scope that binds it. NULL if none fits. */
static hlsl_scope *choose_specialization(hlsl_checker *checker, hlsl_instance *instance)
{
    const hlsl_patterns *all = &instance->template->specializations;
    hlsl_patterns fitting = {0};
    hlsl_scope *chosen = NULL;

    if (all->count > MANY_SPECIALIZATIONS) {
        spvb_hlsl_repeat(checker->unit, all->count * STEPS_PER_MATCH, instance->requested_at,
                         "searches among many specializations");
    }
    for (uint32_t i = 0; i < all->count; i++) {
        hlsl_pattern *each = all->items[i];
        hlsl_scope *scope = spvb_hlsl_match_pattern(checker, each, instance->arguments);

        if (!scope) {
            continue;
        }
        SPVB_PUSH(&checker->unit->arena, &fitting, each);
        if (!chosen || covers(checker, instance->pattern, each)) {
            instance->pattern = each;
            chosen = scope;
        }
    }
    report_ambiguity(checker, instance, fitting);
    return chosen;
}

hlsl_deferred spvb_hlsl_choose_definition(hlsl_checker *checker, hlsl_instance *instance)
{
    const hlsl_template *template = instance->template;
    hlsl_scope *scope = choose_specialization(checker, instance);

    if (scope && instance->pattern->syntax->path->qualifier) {
        scope = spvb_hlsl_scope_of_member(checker, scope, template->home);
    } else if (!scope && template->definition) {
        instance->pattern = template->definition;
        scope = spvb_hlsl_bind_arguments(checker, instance->pattern, &instance->arguments,
                                         instance->requested_at);
    }
    if (!scope || !spvb_hlsl_is_definition(instance->pattern->syntax)) {
        return (hlsl_deferred){0};
    }
    return (hlsl_deferred){instance->pattern->syntax, scope, instance, NULL};
}
