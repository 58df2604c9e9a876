/* How the benchmarks' programs measure time and memory, and read their input. */
#ifndef SPVB_BENCH_MEASURE_H
#define SPVB_BENCH_MEASURE_H

#include <stddef.h>
#include <stdint.h>

/* Processor time counts page faults, and leaves out the time that other programs take. */
uint64_t processor_nanoseconds(void);

/* The two functions of an allocator whose `user` is a meter. */
typedef struct meter {
    size_t held;
    size_t peak;
} meter;

void *meter_allocate(void *user, size_t size);
void meter_release(void *user, void *piece);

/* These exit if they cannot do it. The caller frees the file's bytes, which a NUL follows. */
char *read_file(const char *path, size_t *size);
uint32_t positive_number(const char *text);

#endif
