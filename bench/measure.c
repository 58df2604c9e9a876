#define _POSIX_C_SOURCE 200809L

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

uint64_t processor_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void *meter_allocate(void *user, size_t size)
{
    meter *memory = user;
    block_header *block = malloc(sizeof *block + size);

    if (!block) {
        return NULL;
    }
    block->size = size;
    memory->held += size;
    memory->peak = memory->held > memory->peak ? memory->held : memory->peak;
    return block + 1;
}

void meter_release(void *user, void *piece)
{
    block_header *block = (block_header *)piece - 1;

    ((meter *)user)->held -= block->size;
    free(block);
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    char *bytes = file && stat(path, &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;

    if (!bytes) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    *size = fread(bytes, 1, (size_t)status.st_size, file);
    bytes[*size] = '\0';
    fclose(file);
    return bytes;
}

uint32_t positive_number(const char *text)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);

    if (*end || number == 0 || number > UINT32_MAX) {
        fprintf(stderr, "'%s' is not a positive number\n", text);
        exit(EXIT_FAILURE);
    }
    return (uint32_t)number;
}
