/* Stands in for libFuzzer in an ordinary build: runs the target on each file that is named. */
#include "fuzz/target.h"
#include "platform/files.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        spvb_arena arena = {0};
        spvb_text text = {0};

        fprintf(stderr, "Running: %s\n", arguments[i]);
        require(spvb_file_read(&arena, arguments[i], &text) == 0, "a seed can be read", "");
        /* A copy without the NUL, so that a read past the end shows. */
        LLVMFuzzerTestOneInput(spvb_arena_copy(&arena, text.items, text.count, 1), text.count);
        spvb_arena_release(&arena);
    }
    return 0;
}
