/* Every option of every subcommand. The parser, --help, the manual and completion all read this. */
#ifndef SPVB_CLI_OPTIONS_TABLE_H
#define SPVB_CLI_OPTIONS_TABLE_H

#include "cli/command.h"

typedef enum option_kind {
    /* Takes no value, and sets an int to a constant. */
    OPTION_SWITCH,
    /* Sets a string. The last one counts. */
    OPTION_TEXT,
    /* The same, but an empty one counts as none, as in DXC. */
    OPTION_OPTIONAL_TEXT,
    OPTION_LIST,
    /* Sets an int that is not negative. */
    OPTION_NUMBER,
    /* Sets an int to the number of a named choice. */
    OPTION_CHOICE
} option_kind;

/* What the value of a text or a list names. Bits. */
enum {
    VALUE_FILE = 1,
    VALUE_FOLDER = 2
};

typedef struct option_choice {
    const char *name;
    int number;
} option_choice;

/* A value is the next argument, or is joined on: after one dash directly or by blanks ("-Ilib",
 * "-I lib"), and after two by "=". A name that ends in "=" has only the joined form. */
typedef struct option_row {
    const char *name;
    /* NULL if it takes no value. */
    const char *value_name;
    /* Bits of command_id. */
    unsigned commands;
    /* NULL for a row that is not listed. */
    const char *help;
    option_kind kind;
    unsigned value_is;
    int constant;
    /* An offset in command_options. */
    size_t field;
    /* The last has no name. */
    const option_choice *choices;
} option_row;

/* In the order of --help. The last has no name. The HLSL frontend's flags are not among them: see
 * spvb_hlsl_flag_at. */
extern const option_row option_table[];

#endif
