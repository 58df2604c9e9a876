/* Lists a tree of folders, one folder at a time. */
#include "platform/files.h"

#include "platform/path.h"

#include <errno.h>
#include <stdlib.h>

static int compare_strings(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

int spvb_folder_list(spvb_arena *arena, const char *folder, spvb_string_array *files)
{
    spvb_string_array unread = {0};
    int error = SPVB_PUSH(arena, &unread, "") ? 0 : ENOMEM;

    while (!error && unread.count) {
        const char *relative = SPVB_POP(&unread);
        spvb_folder_entries entries = {0};

        error = spvb_folder_read(arena, spvb_path_join(arena, folder, relative), &entries);
        for (uint32_t i = 0; i < entries.count && !error; i++) {
            const char *path = spvb_path_join(arena, relative, entries.items[i].name);
            spvb_string_array *kind = entries.items[i].is_folder ? &unread : files;
            error = SPVB_PUSH(arena, kind, path) ? 0 : ENOMEM;
        }
    }
    if (files->count) {
        qsort((void *)files->items, files->count, sizeof *files->items, compare_strings);
    }
    return error;
}
