/* What the subcommands share. Memory that runs out ends the program, so no caller checks for it. */
#ifndef SPVB_CLI_COMMAND_H
#define SPVB_CLI_COMMAND_H

#include "flags/flags.h"
#include "platform/files.h"

#include <string.h>

enum {
    EXIT_REFUSED = 1,
    EXIT_USAGE = 2
};

/* One run of the program. */
typedef struct invocation {
    spvb_arena *arena;
    spvb_glue *glue;
    const spvb_flag_values *options;
    /* The path that spvb was started by, if its name is that of another tool. */
    const char *alias;
} invocation;

typedef struct command {
    spvb_flag_user id;
    const char *name;
    const char *operands;
    const char *summary;
    /* The paragraph that opens its --help. */
    const char *details;
    /* Returns the exit status. */
    int (*run)(const invocation *call);
} command;

extern const command compile_command;
extern const command postprocess_command;
extern const command glslang_command;
extern const command golden_command;

spvb_arena make_arena(void);

const char *format_text(spvb_arena *arena, const char *format, ...) SPVB_PRINTF(2, 3);

/* Answers --version, and returns the exit status. */
int print_versions(spvb_glue *glue);

bool has_string(const spvb_string_array *list, const char *string);

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether the path is "-", which stands for standard input or output. It may be NULL. */
static inline bool is_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* What messages call standard input. */
#define STANDARD_INPUT_NAME "<stdin>"

static inline int read_file_or_input(spvb_arena *arena, const char *path, spvb_text *contents)
{
    return is_stream(path) ? spvb_input_read(arena, contents)
                           : spvb_file_read(arena, path, contents);
}

/* Gives the text with `escape` in front of each character that is among `special`. */
const char *escape_characters(spvb_arena *arena, const char *text, const char *special,
                              const char *escape);

/* Prints "spvb: error: ..." and returns `status`. */
int complain(int status, const char *format, ...) SPVB_PRINTF(2, 3);

#endif
