/* Where the results of each input go. */
#ifndef SPVB_CLI_BATCH_OUTPUTS_H
#define SPVB_CLI_BATCH_OUTPUTS_H

#include "cli/batch/lines.h"
#include "cli/translation.h"

typedef enum output_kind {
    /* It is written first, so that no output is ever newer than the list of its sources. */
    OUTPUT_DEPFILE,
    /* The module, or what -P makes. */
    OUTPUT_MAIN,
    OUTPUT_HEADER,
    OUTPUT_LISTING,
    OUTPUT_KIND_COUNT
} output_kind;

/* NULL for what is not asked for. */
typedef struct output_paths {
    const char *of[OUTPUT_KIND_COUNT];
} output_paths;

typedef spvb_input_kind input_classifier(const char *path);

static inline spvb_input_kind classify_source(const char *path)
{
    (void)path;
    return SPVB_INPUT_SOURCE;
}

/* Gives each line the paths for its operands. Refuses outputs that would replace an input or one
 * another. Returns an exit status. */
int plan_outputs(spvb_arena *arena, line_array *lines, input_classifier *classify);

/* The one file for the rules of several inputs, or NULL. */
const char *shared_depfile(const spvb_flag_values *options);

#endif
