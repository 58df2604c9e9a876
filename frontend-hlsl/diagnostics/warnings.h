/* What the -W flags and `#pragma dxc diagnostic` make of a warning. */
#ifndef SPVB_HLSL_WARNINGS_H
#define SPVB_HLSL_WARNINGS_H

#include "frontend-hlsl/unit.h"

typedef enum hlsl_treatment {
    HLSL_WARN,
    HLSL_IGNORE,
    HLSL_FAIL,
} hlsl_treatment;

/* What a rule does to a group. Bits. */
enum {
    HLSL_RULE_ENABLES = 1 << 0, /* -WGROUP */
    HLSL_RULE_HIDES = 1 << 1,   /* -Wno-GROUP */
    HLSL_RULE_FAILS = 1 << 2,   /* -Werror=GROUP */
    HLSL_RULE_DEMOTES = 1 << 3, /* Undoes an earlier HLSL_RULE_FAILS. */
    HLSL_RULE_EXEMPTS = 1 << 4, /* -WX does not count for it, until the group's next rule. */
};

/* One flag or pragma. They form a list from the last to the first. */
typedef struct hlsl_warning_rule {
    const char *group;
    uint32_t effects;
    const struct hlsl_warning_rule *before;
} hlsl_warning_rule;

/* The list with one more rule. */
const hlsl_warning_rule *spvb_hlsl_add_warning_rule(hlsl_unit *unit, const hlsl_warning_rule *rules,
                                                    const char *group, uint32_t effects);

/* `group` is "" for a warning that has none. */
hlsl_treatment spvb_hlsl_treatment_of(const hlsl_options *options, const hlsl_warning_rule *rules,
                                      const char *group);

#endif
