/* Tells the inputs in a folder from headers and other files. */
#ifndef SPVB_CLI_GOLDEN_INPUTS_H
#define SPVB_CLI_GOLDEN_INPUTS_H

#include "cli/golden/test.h"

bool is_assembly(const char *path);

/* Appends a test for each option set of each input among the files. A file that may be meant as an
 * input, and is none, gets a test that is already failed or skipped. */
void find_inputs(spvb_arena *arena, const char *root, const spvb_string_array *files,
                 test_array *tests);

/* Appends a test for each .spv among the files. */
void find_binaries(spvb_arena *arena, const char *root, const spvb_string_array *files,
                   test_array *tests);

/* A key for a spvb_map that is the same for names that differ only in case. */
uint64_t caseless_key(const char *name, size_t length);

#endif
