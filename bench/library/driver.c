/* Times `compile` in a warm process, whichever compiler it is linked with.
 *
 * Prints the best time in nanoseconds, and the most bytes held if the compiler can tell. */
#include "compiler.h"

#include <inttypes.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 4) {
        fprintf(stderr, "usage: %s SHADER REPEATS OUTPUT [FLAG...]\n", argv[0]);
        return EXIT_FAILURE;
    }
    size_t size = 0;
    char *text = read_file(argv[1], &size);
    FILE *output = fopen(argv[3], "wb");
    const char *const *flags = (const char *const *)argv + 4;
    uint64_t best = UINT64_MAX;
    meter memory = {0};

    if (!output) {
        perror(argv[3]);
        exit(EXIT_FAILURE);
    }
    compile(&(job){argv[1], text, size, flags, output, &memory});
    for (uint32_t left = positive_number(argv[2]); left > 0; left--) {
        uint64_t before = processor_nanoseconds();

        compile(&(job){argv[1], text, size, flags, NULL, NULL});
        uint64_t taken = processor_nanoseconds() - before;
        best = taken < best ? taken : best;
    }
    printf("%" PRIu64 " %zu\n", best, memory.peak);
    free(text);
    return fclose(output) != 0;
}
