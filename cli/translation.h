/* One input's way from a file to finished words. Every subcommand takes it. */
#ifndef SPVB_CLI_TRANSLATION_H
#define SPVB_CLI_TRANSLATION_H

#include "cli/options.h"
#include "platform/worker.h"

typedef enum input_kind {
    INPUT_SOURCE,
    INPUT_ASSEMBLY,
    INPUT_BINARY
} input_kind;

typedef struct translation {
    /* Its arena is the translation's own. */
    invocation call;
    /* NULL unless this runs in a child process. */
    spvb_worker *worker;
    input_kind kind;
    /* What messages call the input, and where it is. */
    const char *name;
    const char *path;
    /* Where the paths of includes start. NULL is the current folder. */
    const char *folder;
    /* Whether HLSL is legalized, and the optimizer's goals count. */
    bool optimizes;
    bool colours_messages;

    /* The results, which last until end_translation. */
    spvb_text messages;
    spvb_module *module;
    spvb_words words;
    const char *text; /* In place of the last two, for -P. */
} translation;

/* Whether spvb's own frontend reads the source of this name. */
bool is_native(const command_options *options, const char *name);

/* Reads, postprocesses, optimizes and validates. */
spvb_status translate(translation *job);

/* Translates, writes the results unless that failed, and prints the messages. `output` may be NULL
 * if there is a listing. Returns the exit status of `spvb compile`. */
int translate_to_file(translation *job, const char *output);

/* Frees the module and the arena. */
void end_translation(translation *job);

/* Runs jobs in a child process. Returns EXIT_REFUSED, with a message, if that fails as a whole. */
int run_isolated(const spvb_jobs *jobs, int *results);

/* As in "glslang crashed on this file (Segmentation fault)". */
const char *describe_crash(spvb_arena *arena, const spvb_crash *crash);

/* Prints that as an error. Returns EXIT_REFUSED, or the crash's own status if spvb is at fault. */
int report_crash(spvb_arena *arena, const char *name, const spvb_crash *crash);

#endif
