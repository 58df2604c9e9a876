/* The comments in which an input says how it is tested: `// KEY: VALUE`, or `// KEY(SETS): VALUE`
 * for only some of its option sets. Nothing here reads a file. */
#ifndef SPVB_CLI_GOLDEN_DIRECTIVES_H
#define SPVB_CLI_GOLDEN_DIRECTIVES_H

#include "cli/golden/pattern.h"

typedef enum directive_key {
    KEY_ARGS,
    KEY_REQUIRE,
    KEY_FORBID,
    KEY_COUNT,
    KEY_AT_MOST,
    KEY_REJECT,
    KEY_GOLDEN,
    KEY_INPUT,
    KEY_EXPECT,
    KEY_NONE
} directive_key;

extern const char *const directive_keys[KEY_NONE];

typedef struct directive {
    directive_key key;
    unsigned line;
    const char *value;
    /* The option sets that it is for. None stands for all. */
    spvb_string_array sets;
    /* Of `args`. */
    spvb_string_array words;
    /* Of those with a pattern: how many lines must match what. */
    line_pattern pattern;
    uint32_t fewest;
    uint32_t most;
} directive;

typedef struct directives {
    SPVB_ARRAY(directive) all;
    /* The names of the option sets. If none is named, there is one, whose name is "". */
    spvb_string_array sets;
    bool is_skipped;
    /* The first thing that is wrong, or NULL. */
    const char *problem;
    unsigned problem_line;
} directives;

/* For a test that comes from a list, or is a binary. */
extern const directives no_directives;

/* The text has line feeds for line ends. The result does not point into it. */
void read_directives(spvb_arena *arena, const char *text, bool is_assembly, directives *found);

bool applies_to(const directive *given, const char *set);

/* Whether a directive with this key applies to the set. */
bool has_directive(const directives *found, directive_key key, const char *set);

/* Whether `golden: MODE` applies to the set. */
bool has_golden_mode(const directives *found, const char *set, const char *mode);

#endif
