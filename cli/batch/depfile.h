/* Rules that tell a build what an output was made from, as Make, Ninja and CMake all read them. */
#ifndef SPVB_CLI_BATCH_DEPFILE_H
#define SPVB_CLI_BATCH_DEPFILE_H

#include "platform/files.h"

typedef struct dependency_rule {
    spvb_string_array targets;
    /* The input, and then its includes. */
    spvb_string_array sources;
    /* Adds an empty rule for each include, so that Make goes on when one is deleted. */
    bool has_empty_rules;
} dependency_rule;

/* Appends the rule. Returns NULL, or a path that the format cannot hold. */
const char *print_dependency_rule(spvb_arena *arena, spvb_text *text, const dependency_rule *rule);

#endif
