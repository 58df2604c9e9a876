/* Runs the programs that the build made: spvb itself, and the examples. */
#ifndef SPVB_TEST_HARNESS_PROGRAM_H
#define SPVB_TEST_HARNESS_PROGRAM_H

#include "harness/test.h"

#define SPVB_PROGRAM SPVB_BINARY_DIR "/spvb"
#define SPVB_EXAMPLE(name) SPVB_BINARY_DIR "/examples/" name

typedef struct program_result {
    int status;
    /* Standard output and standard error, each with a NUL after it. */
    const char *output;
    size_t output_size;
    const char *errors;
} program_result;

/* `arguments` starts with the program's path and ends in NULL. `folder` is where it runs, or NULL.
 * A program that dies of a signal fails the test. */
program_result run_program(const char *const *arguments, const char *folder);

/* As run_program, and fails unless the status is 0. */
program_result run_program_well(const char *const *arguments, const char *folder);

/* A path in a folder of this process's own, which is deleted when it exits. */
const char *scratch_path(const char *name);

/* The words of a SPIR-V file. */
spvb_words read_words(const char *path);

/* Runs `spvb compile`, or `spvb postprocess` for a .spvasm, in the file's folder. `options` is
 * split as a shell would split it. Fails unless that succeeds, and so the words are valid. */
spvb_words compile_file(const char *path, const char *options);

/* compile_file on a scratch file with this name and text. */
spvb_words compile_text(const char *name, const char *text, const char *options);

#endif
