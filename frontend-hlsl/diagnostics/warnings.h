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

/* What becomes of a warning of `group` under these rules. `group` is "" if it has none. */
hlsl_warning_action spvb_hlsl_warning_action(const hlsl_options *options,
                                             const hlsl_warning_rule *rules, const char *group);

#endif
