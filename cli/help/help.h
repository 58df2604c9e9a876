/* What the program says of itself: --help, the manual and shell completion. */
#ifndef SPVB_CLI_HELP_HELP_H
#define SPVB_CLI_HELP_HELP_H

#include "cli/options/table.h"

#define HLSL_FLAGS_HEADING "DXC's flags for HLSL, which may also start with /:"

/* A row of the option table, or one of the HLSL frontend's flags. */
typedef struct listed_option {
    const char *name;
    /* A word for each value, or "". */
    const char *values;
    const char *help;
    /* Whether the value has to follow the name with no space. */
    bool is_joined;
    bool is_hlsl_flag;
    unsigned value_is;
    const option_choice *choices;
} listed_option;

typedef SPVB_ARRAY(listed_option) option_list;

typedef struct command_list {
    const command *const *items;
    size_t count;
} command_list;

/* help.c */

option_list list_options(spvb_arena *arena, command_id id);

/* The option with its values, as in "-I DIR". */
const char *option_synopsis(spvb_arena *arena, const listed_option *option);

void print_options(spvb_arena *arena, command_id id);

/* manual.c */

void print_manual(spvb_arena *arena, command_list commands);

/* completion.c. Returns the exit status. `shell` may be NULL. */

int print_completion(spvb_arena *arena, command_list commands, const char *shell);

#endif
