/* Writes files so that each is whole or as it was: as drafts, which are then renamed. */
#include "platform/drafts.h"
#include "platform/path.h"

#include <errno.h>
#include <string.h>

typedef struct draft {
    /* NULL for a device or a pipe, which gets no draft. */
    const char *destination;
    const char *path;
} draft;

static int write_draft(spvb_arena *arena, spvb_file_contents contents, draft *next)
{
    const char *folder = spvb_path_folder(arena, next->destination);
    int error = EEXIST;

    /* Another thread, a killed run or one on another machine may have the same number. */
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        spvb_text path = {0};
        if (!spvb_text_print(arena, &path, "%s.spvb-%lu-%u", folder, spvb_draft_owner(), attempt)) {
            return ENOMEM;
        }
        contents.path = path.items;
        error = spvb_draft_write(arena, &contents);
    }
    next->path = contents.path;
    return error;
}

static int replace_files(spvb_arena *arena, const spvb_file_contents *files, draft *drafts,
                         size_t count, const char **failed)
{
    int error = 0;

    for (size_t i = 0; i < count && !error; i++) {
        *failed = files[i].path;
        error = drafts[i].destination ? write_draft(arena, files[i], &drafts[i]) : 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (drafts[i].path && !error) {
            *failed = files[i].path;
            error = spvb_draft_rename(arena, drafts[i].path, drafts[i].destination);
        }
        if (drafts[i].path && error) {
            spvb_draft_remove(arena, drafts[i].path);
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
    draft *drafts = SPVB_NEW(arena, draft, count);
    int error = drafts ? 0 : ENOMEM;

    *failed = files[0].path;
    /* A pipe may block for good, so it is written while a signal can still end the process. */
    for (size_t i = 0; i < count && !error; i++) {
        bool is_stream = strcmp(files[i].path, "-") == 0;
        *failed = files[i].path;
        drafts[i].destination = is_stream ? NULL : spvb_draft_destination(arena, files[i].path);
        error = drafts[i].destination ? 0 : spvb_write_in_place(arena, &files[i]);
    }
    if (!error) {
        error = spvb_drafts_begin() ? replace_files(arena, files, drafts, count, failed) : EINTR;
        spvb_drafts_end();
    }
    return error;
}

int spvb_file_write(spvb_arena *arena, const char *path, const void *bytes, size_t size)
{
    const char *failed = NULL;

    return spvb_file_write_all(arena, &(spvb_file_contents){path, bytes, size}, 1, &failed);
}
