/* A cap on what glslang and SPIRV-Tools take, since they have no limits of their own. POSIX only.
 */
#ifndef SPVB_PLATFORM_CAP_H
#define SPVB_PLATFORM_CAP_H

#include <stdbool.h>
#include <stddef.h>

enum {
    /* The status of a process that was stopped. */
    SPVB_EXIT_PAST_CAP = 113,
    /* How often a process is looked at, in milliseconds. */
    SPVB_CAP_PERIOD = 20
};

typedef struct spvb_cap {
    /* In bytes. The more input there is, the more it may take. */
    size_t input_size;
    /* Inlining and unrolling make much of little, so the optimizer may take more. */
    bool is_for_optimizer;
} spvb_cap;

/* What a run under a cap has taken. */
typedef struct spvb_meter {
    spvb_cap cap;
    /* The processor time of earlier runs in the same process. */
    size_t earlier_milliseconds;
    /* The most memory so far, and when that was reached. Both start as 0. */
    size_t peak_mib;
    size_t peak_milliseconds;
} spvb_meter;

/* Takes a reading of processor time and memory. Returns whether the run has to be stopped. */
bool spvb_meter_read(volatile spvb_meter *meter, size_t milliseconds, size_t mib);

/* Puts this process, which must have one thread, under a cap. Past it, the process prints the
 * words, which must last, and fails; without words it exits with SPVB_EXIT_PAST_CAP. */
void spvb_cap_set(spvb_cap cap, const char *last_words);

/* Counts more input. Neither this nor the next does anything while no cap is set. */
void spvb_cap_raise(size_t input_size);
void spvb_cap_lift(void);

#endif
