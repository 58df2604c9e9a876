/* The module that both builders make. docs/performance.md describes it. */
#ifndef SPVB_BENCH_WORKLOAD_H
#define SPVB_BENCH_WORKLOAD_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    UNITS_PER_FUNCTION = 50,
    VARIABLES_PER_FUNCTION = 4
};

typedef struct workload {
    uint32_t function_count;
    uint32_t distinct_constants;
    uint64_t constants_requested;
    /* Gets the words, unless it is NULL. */
    FILE *output;
} workload;

static inline float next_constant(workload *work)
{
    return (float)(work->constants_requested++ * 7919 % work->distinct_constants) + 0.5F;
}

/* Creates, builds, postprocesses, serializes and destroys the module. Returns its word count. */
size_t build_module(workload *work);

#ifdef __cplusplus
}
#endif

#endif
