/* What every test program includes: cmocka, and memory and files that need no cleaning up.
 *
 * SPVB_SOURCE_DIR is the project's root and SPVB_BINARY_DIR the build folder, as string literals.
 * A function of the harness that cannot do its job fails the running test and does not return.
 * The harness, like cmocka's assertions, is for the main thread only. */
#ifndef SPVB_TEST_HARNESS_TEST_H
#define SPVB_TEST_HARNESS_TEST_H

#include "support/text.h"

#include <cmocka.h>

/* Fails the running test. */
_Noreturn void fail_test(const char *format, ...) SPVB_PRINTF(1, 2);

/* Holds all that the harness returns. Running out of memory fails the test. */
spvb_arena *test_arena(void);

/* Frees the arena. Only a test that goes through thousands of modules needs to. */
void release_test_memory(void);

const char *format_text(const char *format, ...) SPVB_PRINTF(1, 2);

/* A file's bytes, with a NUL after them. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);

/* How many lines of `text` match a POSIX extended regular expression. */
size_t count_lines(const char *text, const char *pattern);

/* Fails, and shows `text`, unless exactly `expected` lines match. */
void assert_line_count(const char *text, const char *pattern, size_t expected);

/* Fails, and shows `text`, unless some line matches. */
void assert_has_line(const char *text, const char *pattern);

#endif
