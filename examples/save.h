/* The last step of every example. */
#ifndef SPVB_EXAMPLES_SAVE_H
#define SPVB_EXAMPLES_SAVE_H

#include <spvb/spvb.h>
#include <stdio.h>
#include <stdlib.h>

/* Finishes the module, writes it to `path` and destroys it. Returns the program's exit status. */
static inline int save(spvb_module *m, const char *path)
{
    spvb_words words;
    int status = EXIT_FAILURE;

    if (spvb_finish(m, &words) != SPVB_OK) {
        fprintf(stderr, "error: %s\n", spvb_error_message(m));
    } else {
        FILE *file = fopen(path, "wb");
        size_t written = file ? fwrite(words.data, sizeof *words.data, words.count, file) : 0;

        if (file && fclose(file) == 0 && written == words.count) {
            status = EXIT_SUCCESS;
        } else {
            perror(path);
        }
    }
    spvb_module_destroy(m);
    return status;
}

#endif
