/* Writes files atomically: each goes to a temporary file in its destination's folder, which is then
 * renamed. So a reader, or a build that was interrupted, finds the old contents or the new. */
#include "platform/path.h"
#include "platform/temporary_files.h"

#include <errno.h>
#include <string.h>

typedef struct replacement {
    /* NULL for a device or a pipe, which is written in place. */
    const char *destination;
    const char *temporary;
} replacement;

static int write_temporary(spvb_arena *arena, spvb_file_contents contents, replacement *next)
{
    const char *folder = spvb_path_folder(arena, next->destination);
    int error = EEXIST;

    /* Another thread, a killed run or one on another machine may have the same number. */
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        spvb_text path = {0};
        if (!spvb_text_print(arena, &path, "%s.spvb-%lu-%u", folder, spvb_temporary_id(),
                             attempt)) {
            return ENOMEM;
        }
        contents.path = path.items;
        error = spvb_temporary_write(arena, &contents);
    }
    next->temporary = contents.path;
    return error;
}

static int replace_files(spvb_arena *arena, const spvb_file_contents *files,
                         replacement *replacements, size_t count, const char **failed)
{
    int error = 0;

    for (size_t i = 0; i < count && !error; i++) {
        *failed = files[i].path;
        error =
            replacements[i].destination ? write_temporary(arena, files[i], &replacements[i]) : 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (replacements[i].temporary && !error) {
            *failed = files[i].path;
            error = spvb_temporary_rename(arena, replacements[i].temporary,
                                          replacements[i].destination);
        }
        if (replacements[i].temporary && error) {
            spvb_temporary_remove(arena, replacements[i].temporary);
        }
    }
    return error;
}

int spvb_file_write_all(spvb_arena *arena, const spvb_file_contents *files, size_t count,
                        const char **failed)
{
    if (!count) {
        return 0;
    }
    replacement *replacements = SPVB_NEW(arena, replacement, count);
    int error = replacements ? 0 : ENOMEM;

    *failed = files[0].path;
    /* A pipe may block for good, so it is written while a signal can still end the process. */
    for (size_t i = 0; i < count && !error; i++) {
        bool is_stream = strcmp(files[i].path, "-") == 0;
        *failed = files[i].path;
        replacements[i].destination =
            is_stream ? NULL : spvb_replaceable_path(arena, files[i].path);
        error = replacements[i].destination ? 0 : spvb_write_in_place(arena, &files[i]);
    }
    if (!error) {
        error =
            spvb_signals_defer() ? replace_files(arena, files, replacements, count, failed) : EINTR;
        spvb_signals_resume();
    }
    return error;
}

int spvb_file_write(spvb_arena *arena, const char *path, const void *bytes, size_t size)
{
    const char *failed = NULL;

    return spvb_file_write_all(arena, &(spvb_file_contents){path, bytes, size}, 1, &failed);
}
