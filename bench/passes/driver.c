/* Times one pass on a binary. Prints the best time in nanoseconds, the most bytes that the module
 * held at once, and the pass's line of the report. */
#include "../measure.h"

#include <inttypes.h>
#include <spvb/module.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REPEATS = 3,
};

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s PASS TARGET_ENV INPUT\n", argv[0]);
        return EXIT_FAILURE;
    }
    size_t size = 0;
    char *input = read_file(argv[3], &size);
    meter memory = {0};
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *module = NULL;
    uint64_t best = UINT64_MAX;

    options.passes = argv[1];
    options.target_env = argv[2];
    options.allocator = &(spvb_allocator){meter_allocate, meter_release, &memory};
    for (int i = 0; i < REPEATS; i++) {
        spvb_module_destroy(module);
        module = spvb_module_load(input, size, &options);
        memory.peak = memory.held;
        uint64_t start = processor_nanoseconds();
        spvb_postprocess(module);
        uint64_t time = processor_nanoseconds() - start;
        best = time < best ? time : best;
    }
    bool has_failed = spvb_error(module) != SPVB_OK;
    fputs(spvb_error_message(module), stderr);
    printf("%" PRIu64 " %zu %s", best, memory.peak, spvb_report(module));
    spvb_module_destroy(module);
    free(input);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
