/* Decides whether a warning is shown, hidden or an error, as DXC decides. A rule for a group that
 * spvb has no warning in matches nothing, so every -W flag is accepted. */
#include "frontend-hlsl/diagnostics/warnings.h"

#include <string.h>

typedef struct warning_group {
    const char *name;
    /* The groups that hold it, directly or not. */
    const char *parents[3];
    bool is_off_by_default;
    /* -WX leaves it a warning, since DXC says nothing of some code that it is about. */
    bool is_exempt;
    /* So does -Werror=GROUP. DXC has no such group: it says nothing, or only its SPIR-V back end
     * does, which no flag makes fail. */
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
    {"ignored-attributes", .parents = {"attributes"}, .is_exempt = true},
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

/* What the rules leave of a group before -WX and -no-warnings count. It reads them from the last to
 * the first, and stops at one that hides or fails, since that overrides all before it. */
static hlsl_treatment apply_rules(const warning_group *group, const hlsl_warning_rule *rule,
                                  bool *is_exempt)
{
    bool is_on_by_default = !group->is_off_by_default;
    uint32_t later = 0;

    for (; rule; rule = rule->before) {
        uint32_t effects = is_part_of(group, rule->group) ? rule->effects : 0;
        /* -Weverything changes only defaults, and -Werror=everything means nothing. */
        if (strcmp(rule->group, "everything") == 0) {
            is_on_by_default |= rule->effects & HLSL_RULE_ENABLES;
            effects = rule->effects & HLSL_RULE_HIDES;
        }
        *is_exempt |= !later && (effects & HLSL_RULE_EXEMPTS);
        if (effects & HLSL_RULE_FAILS) {
            return later & HLSL_RULE_DEMOTES ? HLSL_WARN : HLSL_FAIL;
        }
        if (effects & HLSL_RULE_HIDES) {
            return later & HLSL_RULE_ENABLES ? HLSL_WARN : HLSL_IGNORE;
        }
        later |= effects;
    }
    return is_on_by_default || (later & HLSL_RULE_ENABLES) ? HLSL_WARN : HLSL_IGNORE;
}

hlsl_treatment spvb_hlsl_treatment_of(const hlsl_options *options, const hlsl_warning_rule *rules,
                                      const char *group)
{
    warning_group found = find_group(group);
    bool is_exempt = found.is_exempt || found.never_fails;
    hlsl_treatment treatment = apply_rules(&found, rules, &is_exempt);

    if (treatment == HLSL_FAIL && !found.never_fails) {
        return HLSL_FAIL;
    }
    if (treatment == HLSL_IGNORE || options->hides_warnings) {
        return HLSL_IGNORE;
    }
    return (options->has_wx || options->has_werror) && !is_exempt ? HLSL_FAIL : HLSL_WARN;
}

const hlsl_warning_rule *spvb_hlsl_add_warning_rule(hlsl_unit *unit, const hlsl_warning_rule *rules,
                                                    const char *group, uint32_t effects)
{
    hlsl_warning_rule *rule = HLSL_NEW(unit, hlsl_warning_rule);

    *rule = (hlsl_warning_rule){group, effects, rules};
    return rule;
}
