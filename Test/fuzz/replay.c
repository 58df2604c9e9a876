/* Stands in for libFuzzer in an ordinary build: runs the target on each file that is named. */
#include "fuzz/target.h"
#include "harness/test.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        size_t size = 0;
        const char *bytes = read_file(arguments[i], &size);

        fprintf(stderr, "Running: %s\n", arguments[i]);
        /* A copy without the NUL, so that a read past the end shows. */
        LLVMFuzzerTestOneInput(spvb_arena_copy(test_arena(), bytes, size, 1), size);
    }
    return 0;
}
