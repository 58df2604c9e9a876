/* Times build_module, whichever builder it is linked with.
 *
 * Prints the word count, the best time in nanoseconds and the peak memory in KiB. With an output
 * file, the time includes writing it. */
#include "../measure.h"
#include "workload.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* getrusage would count the memory of the parent, from before exec. */
static unsigned long peak_kibibytes(void)
{
    static const char key[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    unsigned long peak = 0;
    char line[256];

    if (!status) {
        perror("/proc/self/status");
        exit(EXIT_FAILURE);
    }
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, key, strlen(key)) == 0) {
            peak = strtoul(line + strlen(key), NULL, 10);
        }
    }
    fclose(status);
    return peak;
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 5) {
        fprintf(stderr, "usage: %s FUNCTIONS CONSTANTS REPEATS [OUTPUT]\n", argv[0]);
        return EXIT_FAILURE;
    }
    workload start = {positive_number(argv[1]), positive_number(argv[2]), 0, NULL};
    uint64_t best = UINT64_MAX;
    size_t words = 0;

    if (argc == 5) {
        start.output = fopen(argv[4], "wb");
        if (!start.output) {
            perror(argv[4]);
            return EXIT_FAILURE;
        }
    }
    for (uint32_t left = positive_number(argv[3]); left > 0; left--) {
        workload work = start;
        uint64_t before = processor_nanoseconds();

        words = build_module(&work);
        uint64_t taken = processor_nanoseconds() - before;
        best = taken < best ? taken : best;
    }
    printf("%zu %" PRIu64 " %lu\n", words, best, peak_kibibytes());
    return start.output && fclose(start.output) != 0;
}
