/* What `spvb compile` and `spvb postprocess` share: many inputs, each to an output of its own. */
#ifndef SPVB_CLI_BATCH_BATCH_H
#define SPVB_CLI_BATCH_BATCH_H

#include "cli/batch/outputs.h"

/* Translates every operand, or those of every line of a list, whether or not the others fail.
 * Returns the highest exit status. */
int run_batch(const invocation *call, spvb_flag_user user, input_classifier *classify);

#endif
