/* Times one pass on a binary. Prints the best time in nanoseconds, the most bytes that the module
 * held at once, and the pass's line of the report. */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <spvb/module.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    REPEATS = 3,
    LARGEST_INPUT = 1 << 28,
};

typedef struct meter {
    size_t held;
    size_t peak;
} meter;

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t size)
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

static void release(void *user, void *piece)
{
    block_header *block = (block_header *)piece - 1;

    ((meter *)user)->held -= block->size;
    free(block);
}

static uint64_t nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

int main(int argc, char **argv)
{
    static char input[LARGEST_INPUT];
    FILE *file = argc == 4 ? fopen(argv[3], "rb") : NULL;

    if (!file) {
        fprintf(stderr, "usage: %s PASS TARGET_ENV INPUT\n", argv[0]);
        return EXIT_FAILURE;
    }
    size_t size = fread(input, 1, sizeof input, file);
    meter memory = {0};
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *module = NULL;
    uint64_t best = UINT64_MAX;

    fclose(file);
    options.passes = argv[1];
    options.target_env = argv[2];
    options.allocator = &(spvb_allocator){allocate, release, &memory};
    for (int i = 0; i < REPEATS; i++) {
        spvb_module_destroy(module);
        module = spvb_module_load(input, size, &options);
        memory.peak = memory.held;
        uint64_t start = nanoseconds();
        spvb_postprocess(module);
        uint64_t time = nanoseconds() - start;
        best = time < best ? time : best;
    }
    bool has_failed = spvb_error(module) != SPVB_OK;
    fputs(spvb_error_message(module), stderr);
    printf("%" PRIu64 " %zu %s", best, memory.peak, spvb_report(module));
    spvb_module_destroy(module);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
