/* One input under one option set, and what comes of it. */
#ifndef SPVB_CLI_GOLDEN_TEST_H
#define SPVB_CLI_GOLDEN_TEST_H

#include "cli/golden/directives.h"
#include "platform/device.h"
#include "platform/worker.h"

#define GOLDEN_FOLDER "baseResults"
#define GOLDEN_SUFFIX ".out"

typedef enum verdict {
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_SKIPPED,
    VERDICT_ADDED,
    VERDICT_UPDATED,
    VERDICT_REMOVED,
    VERDICT_COUNT
} verdict;

/* Starts the one line of an explanation that is different for each test with the same change. */
#define INSTRUCTIONS_HEADING " instructions: "

typedef struct test_figures {
    double seconds;
    /* Both are 0 unless a module has changed. */
    uint32_t instructions_before;
    uint32_t instructions_after;
    /* Each a bool. Words leave no padding, so a worker can send the struct as it is. */
    uint32_t changes_interface;
    uint32_t was_not_run;
} test_figures;

typedef struct golden_test {
    /* The input's path from the root, with "@SET" if the set has a name. Or a list's output. */
    const char *name;
    const char *path;
    /* NULL for a golden that has lost its input. */
    const directives *given;
    const char *set;
    /* Those of its line in a list, or else NULL. */
    const spvb_flag_values *options;
    bool is_binary;
    bool has_golden;
    /* NULL if there is to be none. */
    const char *golden_path;

    verdict verdict;
    /* For a failure or a skip, a line that says why. Details may follow it: the lines of a unified
     * diff, and others that start with a blank. */
    const char *explanation;
    test_figures figures;
} golden_test;

typedef SPVB_ARRAY(golden_test) test_array;

/* A test on its worker. */
typedef struct test_run {
    const invocation *call;
    spvb_worker *worker;
    /* The worker's, which is NULL until a test opens it. */
    spvb_device **device;
    golden_test *test;
} test_run;

#endif
