/* Guards the calls into glslang and SPIRV-Tools, which can crash or run away. */
#ifndef SPVB_CLI_SUPERVISE_H
#define SPVB_CLI_SUPERVISE_H

#include "cli/jobs.h"

/* Announces that `tool` is about to run on an input. It is a string literal such as "glslang", or
 * NULL when spvb's own code runs again. A tool runs under the cap on memory and processor time, and
 * is named in the message if it crashes or is stopped.
 *
 * `is_unwatched` says that this is the run's only input, and that no parent process would print
 * that message. `worker` may be NULL. */
void supervise(const invocation *call, spvb_worker *worker, const char *input_name,
               bool is_unwatched, const char *tool);

#endif
