/* The command lines of a run: its own, or those of its --list. */
#ifndef SPVB_CLI_BATCH_LINES_H
#define SPVB_CLI_BATCH_LINES_H

#include "cli/command.h"

typedef struct command_line {
    spvb_flag_values options;
    /* "FILE:LINE" in a list, or else NULL. */
    const char *origin;
    /* One for each operand, from plan_outputs. */
    struct output_paths *outputs;
    /* The folder that -o names, or NULL if it names a file. */
    const char *output_folder;
} command_line;

typedef SPVB_ARRAY(command_line) line_array;

/* The lines of a list have the flags of `user`. Returns an exit status. */
int read_command_lines(const invocation *call, spvb_flag_user user, line_array *lines);

/* Prints what is wrong with a line, and returns EXIT_USAGE. */
int refuse_line(const command_line *line, const char *problem);

#endif
