/* Times build_module, whichever builder it is linked with.
 *
 * Prints the word count, the best time in nanoseconds and the peak memory in KiB. With an output
 * file, the time includes writing it. */
#define _POSIX_C_SOURCE 200809L

#include "workload.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Processor time counts page faults, and leaves out the time that other programs take. */
static uint64_t nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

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

static uint32_t positive_number(const char *text)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);

    if (*end || number == 0 || number > UINT32_MAX) {
        fprintf(stderr, "'%s' is not a positive number\n", text);
        exit(EXIT_FAILURE);
    }
    return (uint32_t)number;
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
        uint64_t before = nanoseconds();

        words = build_module(&work);
        uint64_t taken = nanoseconds() - before;
        best = taken < best ? taken : best;
    }
    printf("%zu %" PRIu64 " %lu\n", words, best, peak_kibibytes());
    return start.output && fclose(start.output) != 0;
}
