/* One input's call of spvb_compile: the request that the flags stand for, and its result. */
#ifndef SPVB_CLI_TRANSLATION_H
#define SPVB_CLI_TRANSLATION_H

#include "cli/jobs.h"

typedef struct translation {
    /* Its arena is the translation's own. */
    invocation call;
    spvb_worker *worker;
    /* It is the run's only one, and no parent process would report its crash. */
    bool is_unwatched;
    /* The line of a list that it comes from, or NULL. */
    const char *origin;
    /* A subcommand may change these before it calls translate. */
    spvb_request request;
    spvb_shader shader;

    /* The caller destroys it. */
    const spvb_compile_result *result;
    /* The result's, and then the program's own. */
    spvb_text messages;
} translation;

/* The shader that the flags make of a file's name. It has no text yet. */
spvb_shader describe_shader(const spvb_flag_values *options, const char *name);

translation prepare_translation(const invocation *call, spvb_worker *worker, const char *name,
                                spvb_input_kind input);

spvb_status translate(translation *job);

/* Adds "NAME: SEVERITY: TEXT" to the messages. */
void say_about_input(translation *job, const char *severity, const char *text);

#endif
