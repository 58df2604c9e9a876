/* What a command line of glslang's asks for. It is read as glslang reads it, but not checked:
 * glslang gets all of it, and says what is wrong in its own words. */
#ifndef SPVB_CLI_GLSLANG_REQUEST_H
#define SPVB_CLI_GLSLANG_REQUEST_H

#include "cli/command.h"

enum {
    GLSLANG_EXIT_USAGE = 1,
    GLSLANG_EXIT_ERROR = 2
};

/* The pipes that glslang is given in place of the user's files. */
#define MODULE_DESCRIPTOR 100
#define MODULE_PATH "/dev/fd/100"
#define DEPFILE_DESCRIPTOR 101
#define DEPFILE_PATH "/dev/fd/101"

/* A module that glslang is going to write. */
typedef struct glslang_output {
    /* The first of its sources, for messages. */
    const char *source;
    const char *path;
} glslang_output;

typedef struct glslang_request {
    /* The user's arguments. */
    spvb_string_array given;
    /* The same, changed so that glslang writes unoptimized hexadecimal text to the pipes. */
    spvb_string_array diverted;

    /* The shaders and .conf files among them. */
    spvb_string_array inputs;
    bool reads_standard_input;
    /* -m: glslang compiles them over and over, to look for leaks. */
    bool is_leak_test;
    /* A second run, whose messages the user has seen. They are passed on only if it fails. */
    bool is_repeat;

    /* False if glslang only checks or preprocesses. The members below are then unused. */
    bool generates;
    /* In the order in which glslang writes them. With -o they all have one path. */
    SPVB_ARRAY(glslang_output) outputs;
    const char *depfile;
    bool wants_text;

    /* What glslang would have asked of SPIRV-Tools. */
    int optimizer_goals;
    bool disables_optimizer;
    bool disassembles;
    bool validates;
    /* NULL stands for the module's own version. */
    const char *target_env;
} glslang_request;

glslang_request read_glslang_arguments(spvb_arena *arena, spvb_string_array arguments);

#endif
