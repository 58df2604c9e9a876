/* A compiler that is called as a library. */
#ifndef SPVB_BENCH_COMPILER_H
#define SPVB_BENCH_COMPILER_H

#include "../measure.h"

#include <stdio.h>

/* A pixel shader in HLSL. */
typedef struct job {
    const char *path;
    const char *text;
    size_t size;
    const char *const *flags; /* DXC's, ended by NULL. Only spvb takes them. */
    /* These two are set only in the first compile of a process, which is not timed. */
    FILE *output;
    meter *memory;
} job;

/* Makes the words and frees all that it took. Exits after an error. */
void compile(const job *shader);

#endif
