/* Files and folders. A function that returns an int gives 0, or an errno value for strerror. */
#ifndef SPVB_PLATFORM_FILES_H
#define SPVB_PLATFORM_FILES_H

#include "support/text.h"

/* Reads a whole file or pipe into an empty text. Past SPVB_LIMIT_FILE_SIZE, gives EFBIG. */
int spvb_file_read(spvb_arena *arena, const char *path, spvb_text *contents);

/* The same for standard input. */
int spvb_input_read(spvb_arena *arena, spvb_text *contents);

int spvb_file_remove(spvb_arena *arena, const char *path);

/* Makes the file appear whole or not at all, by renaming a new one over it. A device or a pipe is
 * written in place, and "-" is standard output. */
int spvb_file_write(spvb_arena *arena, const char *path, const void *bytes, size_t size);

typedef struct spvb_file_contents {
    const char *path;
    const void *bytes;
    size_t size;
} spvb_file_contents;

/* The same for files that belong together: none is replaced until all are written, and then they
 * are replaced in order. After an error, `failed` is the path that had it. */
int spvb_file_write_all(spvb_arena *arena, const spvb_file_contents *files, size_t count,
                        const char **failed);

/* Whether both paths lead to one regular file. */
bool spvb_file_is_same(const char *path, const char *other);

static inline bool spvb_file_is_regular(const char *path)
{
    return spvb_file_is_same(path, path);
}

/* The path that has no links, "." or "..", or NULL if there is no such file. */
const char *spvb_file_resolve(spvb_arena *arena, const char *path);

/* What to compare a path by: on Windows, one spelling for all that differ only in case. */
const char *spvb_file_fold_case(spvb_arena *arena, const char *path);

bool spvb_errors_go_to_terminal(void);
bool spvb_output_goes_to_terminal(void);

bool spvb_folder_exists(const char *path);

/* Makes a folder and those above it, unless they exist. */
int spvb_folder_create(spvb_arena *arena, const char *path);

/* Appends every file in and below a folder, relative to it, and sorts the array. Leaves out names
 * that begin with a dot, and does not follow links to folders. */
int spvb_folder_list(spvb_arena *arena, const char *folder, spvb_string_array *files);

typedef struct spvb_folder_entry {
    const char *name;
    /* False for a link to one. */
    bool is_folder;
} spvb_folder_entry;

typedef SPVB_ARRAY(spvb_folder_entry) spvb_folder_entries;

/* Each system's step for that: appends the entries of one folder whose names begin with no dot. */
int spvb_folder_read(spvb_arena *arena, const char *folder, spvb_folder_entries *entries);

#endif
