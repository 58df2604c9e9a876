/* Reads a subcommand's arguments through the flag table, and checks that they go together. */
#ifndef SPVB_CLI_OPTIONS_OPTIONS_H
#define SPVB_CLI_OPTIONS_OPTIONS_H

#include "cli/command.h"

/* Reads a list of arguments that ends in NULL. Returns NULL, or what is wrong with them. */
const char *parse_options(spvb_arena *arena, spvb_flag_user user, const char *const *arguments,
                          spvb_flag_values *options);

/* Returns NULL, or why they do not go together. */
const char *check_options(spvb_arena *arena, const spvb_flag_values *options);

/* Whether any of them says what to write, or where. */
bool chooses_outputs(const spvb_flag_values *options);

#endif
