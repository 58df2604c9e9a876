/* Compiles one input, and writes its outputs. */
#ifndef SPVB_CLI_BATCH_RESULTS_H
#define SPVB_CLI_BATCH_RESULTS_H

#include "cli/batch/outputs.h"

/* Writes all the outputs or none. Sends the worker the messages, and then a NUL and the input's
 * rule if there is a shared depfile. Returns the exit status of `spvb compile`. */
int translate_to_files(translation *job, const output_paths *outputs);

#endif
