/* Response files: "@FILE" on a command line stands for the arguments in FILE. */
#ifndef SPVB_CLI_OPTIONS_RESPONSE_H
#define SPVB_CLI_OPTIONS_RESPONSE_H

#include "platform/files.h"

/* Build tools quote a response file as their system's command line is quoted. */
typedef enum quoting {
    /* Either quote holds blanks together. A backslash escapes what is special to a shell, and
     * otherwise stays, so that most Windows paths come through. */
    QUOTING_POSIX,
    /* Only the double quote is special, and backslashes only before one. */
    QUOTING_WINDOWS
} quoting;

#ifdef _WIN32
#define SYSTEM_QUOTING QUOTING_WINDOWS
#else
#define SYSTEM_QUOTING QUOTING_POSIX
#endif

typedef struct response_error {
    /* NULL if there is no error. */
    const char *message;
    unsigned line;
} response_error;

/* Appends the arguments in a response file's text, which need not end in NUL. Here and below, the
 * arena's handler must not return when memory runs out. */
response_error split_response_text(spvb_arena *arena, const char *text, size_t size, quoting rules,
                                   spvb_string_array *words);

typedef struct response_line {
    unsigned number;
    spvb_string_array words;
} response_line;

typedef SPVB_ARRAY(response_line) response_lines;

/* The same, for each line that has arguments. A backslash at its end joins the next one to it. */
response_error split_response_lines(spvb_arena *arena, const char *text, size_t size, quoting rules,
                                    response_lines *lines);

/* Replaces a list that ends in NULL by one without response files, and appends their paths to
 * `files`. Returns NULL, or what is wrong. */
const char *expand_response_files(spvb_arena *arena, const char *const **arguments,
                                  spvb_string_array *files);

#endif
