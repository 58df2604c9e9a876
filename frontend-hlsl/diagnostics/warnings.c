/* Decides whether a warning is shown, hidden or an error, as DXC decides. A rule for a group that
 * spvb has no warning in matches nothing, so every -W flag is accepted. */
#include "frontend-hlsl/diagnostics/warnings.h"

#include <string.h>

typedef struct warning_group {
    const char *name;
    /* The groups that hold it, directly or not. */
    const char *parents[3];
    bool is_off_by_default;
    /* -WX leaves it a warning: spvb raises it for some code that DXC accepts in silence, and a
     * build that passes with DXC must pass with spvb. */
    bool is_exempt_from_wx;
    /* Not even -Werror=GROUP makes it an error. In these cases DXC is silent, or warns from its
     * SPIR-V back end, whose warnings no flag turns into errors. */
    bool never_fails;
} warning_group;

/* A group that is not listed is on by default, and is part of no other. */
static const warning_group groups[] = {
    {"vk-emulated-features", .never_fails = true},
    {"vk-ignored-features", .never_fails = true},
    {"ignored-flags", .never_fails = true},
    {"skipped-directives", .never_fails = true},
    {"comment", .parents = {"comments", "most", "all"}, .is_off_by_default = true},
    {"conversion", .parents = {"non-gcc"}},
    {"ignored-attributes", .parents = {"attributes"}, .is_exempt_from_wx = true},
    {"ignored-pragmas", .parents = {"pragmas"}},
    {"return-type", .parents = {"most", "all"}},
    {"unknown-pragmas", .parents = {"pragmas", "most", "all"}, .is_off_by_default = true},
    {"unknown-attributes", .parents = {"attributes"}},
};

static warning_group find_group(const char *name)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(groups); i++) {
        if (strcmp(groups[i].name, name) == 0) {
            return groups[i];
        }
    }
    return (warning_group){.name = name};
}

static bool is_part_of(const warning_group *group, const char *name)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(group->parents) && group->parents[i]; i++) {
        if (strcmp(group->parents[i], name) == 0) {
            return true;
        }
    }
    return *name && strcmp(group->name, name) == 0;
}

/* The action that the rules give a group, before -WX and -no-warnings are applied. The rules are
 * read newest first. The first that hides or fails the group overrides all older ones, and can
 * itself be undone only by the newer ones, whose effects are gathered on the way. */
static hlsl_warning_action apply_rules(const warning_group *group, const hlsl_warning_rule *rule,
                                       bool *is_exempt_from_wx)
{
    bool is_on_by_default = !group->is_off_by_default;
    uint32_t later_effects = 0;

    for (; rule; rule = rule->before) {
        uint32_t effects = is_part_of(group, rule->group) ? rule->effects : 0;
        /* -Weverything changes only defaults, and -Werror=everything means nothing. */
        if (strcmp(rule->group, "everything") == 0) {
            is_on_by_default |= rule->effects & HLSL_RULE_ENABLES;
            effects = rule->effects & HLSL_RULE_HIDES;
        }
        *is_exempt_from_wx |= !later_effects && (effects & HLSL_RULE_EXEMPTS);
        if (effects & HLSL_RULE_FAILS) {
            return later_effects & HLSL_RULE_DEMOTES ? HLSL_WARN : HLSL_FAIL;
        }
        if (effects & HLSL_RULE_HIDES) {
            return later_effects & HLSL_RULE_ENABLES ? HLSL_WARN : HLSL_IGNORE;
        }
        later_effects |= effects;
    }
    return is_on_by_default || (later_effects & HLSL_RULE_ENABLES) ? HLSL_WARN : HLSL_IGNORE;
}

hlsl_warning_action spvb_hlsl_warning_action(const hlsl_options *options,
                                             const hlsl_warning_rule *rules, const char *group)
{
    warning_group found = find_group(group);
    bool is_exempt_from_wx = found.is_exempt_from_wx || found.never_fails;
    hlsl_warning_action action = apply_rules(&found, rules, &is_exempt_from_wx);

    if (action == HLSL_FAIL && !found.never_fails) {
        return HLSL_FAIL;
    }
    if (action == HLSL_IGNORE || options->hides_warnings) {
        return HLSL_IGNORE;
    }
    return (options->has_wx || options->has_werror) && !is_exempt_from_wx ? HLSL_FAIL : HLSL_WARN;
}
