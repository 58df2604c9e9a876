/* One input's way from a file to finished words. Every subcommand takes it. */
#ifndef SPVB_CLI_TRANSLATION_H
#define SPVB_CLI_TRANSLATION_H

#include "cli/jobs.h"

typedef enum input_kind {
    INPUT_SOURCE,
    INPUT_ASSEMBLY,
    INPUT_BINARY
} input_kind;

typedef struct translation {
    /* Its arena is the translation's own. */
    invocation call;
    spvb_worker *worker;
    input_kind kind;
    /* What messages call the input, and where it is. */
    const char *name;
    const char *path;
    /* In place of the path, for an input that is in memory already. */
    const spvb_text *contents;
    /* Where the paths of includes start. NULL is the current folder. */
    const char *folder;
    /* Whether HLSL is legalized, and the optimizer's goals count. */
    bool optimizes;
    bool colours_messages;
    /* It is the run's only one, and no parent process would report its crash. */
    bool is_unwatched;

    /* The results, which last until end_translation. */
    spvb_text messages;
    /* The name, and then each include that was read. */
    spvb_string_array sources;
    bool has_unreadable_include;
    spvb_module *module;
    spvb_words words;
    const char *text; /* In place of the last two, for -P. */
} translation;

/* Whether spvb's own frontend reads the source of this name. */
bool is_native(const command_options *options, const char *name);

/* Reads, postprocesses, optimizes and validates. */
spvb_status translate(translation *job);

/* Adds "NAME: SEVERITY: TEXT" to the messages. */
void say_about_input(translation *job, const char *severity, const char *text);

/* Frees the module and the arena. */
void end_translation(translation *job);

#endif
