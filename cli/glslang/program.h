/* Running glslang's own program. */
#ifndef SPVB_CLI_GLSLANG_PROGRAM_H
#define SPVB_CLI_GLSLANG_PROGRAM_H

#include "cli/glslang/request.h"

/* What glslang wrote in place of files. */
typedef struct glslang_results {
    const char *modules;
    const char *depfile;
    /* All its arguments, as it was given them. */
    spvb_string_array arguments;
} glslang_results;

/* Runs glslang, passes on what it prints, and returns its exit status. It writes no file if the
 * request generates code. */
int run_glslang(const invocation *call, const glslang_request *request, glslang_results *results);

#endif
