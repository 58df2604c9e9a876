/* Warning rules: how the -W flags and `#pragma dxc diagnostic` hide warnings or make them
 * errors. */
#ifndef SPVB_HLSL_WARNINGS_H
#define SPVB_HLSL_WARNINGS_H

#include "frontend-hlsl/unit.h"

typedef enum hlsl_warning_action {
    HLSL_WARN,
    HLSL_IGNORE,
    HLSL_FAIL,
} hlsl_warning_action;

/* The effects that a rule can have on its group of warnings, as bits. */
enum {
    HLSL_RULE_ENABLES = 1 << 0, /* -WGROUP */
    HLSL_RULE_HIDES = 1 << 1,   /* -Wno-GROUP */
    HLSL_RULE_FAILS = 1 << 2,   /* -Werror=GROUP */
    HLSL_RULE_DEMOTES = 1 << 3, /* -Wno-error=GROUP: undoes an earlier HLSL_RULE_FAILS. */
    HLSL_RULE_EXEMPTS = 1 << 4, /* -WX leaves the group a warning, until the group's next rule. */
};

/* One flag or pragma. Rules form an immutable list, newest first, so one pointer captures the
 * whole state at a position, for `push` and for the source map. */
typedef struct hlsl_warning_rule {
    const char *group;
    uint32_t effects;
    const struct hlsl_warning_rule *before;
} hlsl_warning_rule;

/* Returns a list that is `rules` and then the new rule. `rules` itself stays as it is. */
const hlsl_warning_rule *spvb_hlsl_add_warning_rule(hlsl_unit *unit, const hlsl_warning_rule *rules,
                                                    const char *group, uint32_t effects);

/* What becomes of a warning of `group` under these rules. `group` is "" if it has none. */
hlsl_warning_action spvb_hlsl_warning_action(const hlsl_options *options,
                                             const hlsl_warning_rule *rules, const char *group);

#endif
