/* What the program says of itself: --help, the manual and shell completion. */
#ifndef SPVB_CLI_HELP_HELP_H
#define SPVB_CLI_HELP_HELP_H

#include "cli/command.h"

#define HLSL_FLAGS_HEADING "DXC's flags for HLSL, which may also start with /:"

typedef SPVB_ARRAY(const spvb_flag *) option_list;

typedef struct command_list {
    const command *const *items;
    size_t count;
} command_list;

/* help.c */

/* The flags of a subcommand that have a line of help. */
option_list list_options(spvb_arena *arena, spvb_flag_user user);

/* Whether the option's value has to follow its name with no space. */
bool is_joined(const spvb_flag *option);

/* Whether the heading of the HLSL frontend's flags goes in front of this item. */
bool starts_hlsl_flags(option_list list, uint32_t index);

/* The option with its values, as in "-I DIR". */
const char *option_synopsis(spvb_arena *arena, const spvb_flag *option);

void print_options(spvb_arena *arena, spvb_flag_user id);

/* manual.c */

void print_manual(spvb_arena *arena, command_list commands);

/* completion.c. Returns the exit status. `shell` may be NULL. */

int print_completion(spvb_arena *arena, command_list commands, const char *shell);

#endif
