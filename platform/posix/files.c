/* Reading files and listing folders, with POSIX calls. */
#include "platform/files.h"

#include "platform/path.h"
#include "support/limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_STEP = 16384,
    /* Once so much is read, the buffer grows to the file's size in one step, to save copying. */
    LARGE_FILE = 16 << 20
};

static size_t most_bytes_in(int file)
{
    struct stat facts;
    bool is_known = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode);

    return is_known && facts.st_size < SPVB_LIMIT_FILE_SIZE ? (size_t)facts.st_size
                                                            : SPVB_LIMIT_FILE_SIZE;
}

static int read_all(spvb_arena *arena, int file, spvb_text *contents)
{
    while (contents->count <= SPVB_LIMIT_FILE_SIZE) {
        size_t room = contents->count < LARGE_FILE ? 0 : most_bytes_in(file);
        room = room > contents->count ? room : contents->count;
        if (!SPVB_RESERVE(arena, contents, room + READ_STEP)) {
            return ENOMEM;
        }
        char *end = contents->items + contents->count;
        ssize_t count = read(file, end, contents->capacity - contents->count - 1);
        if (count <= 0) {
            *end = '\0';
            return count ? errno : 0;
        }
        contents->count += (uint32_t)count;
    }
    return EFBIG;
}

int spvb_file_read(spvb_arena *arena, const char *path, spvb_text *contents)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);

    if (file < 0) {
        return errno;
    }
    int error = read_all(arena, file, contents);
    close(file);
    return error;
}

int spvb_input_read(spvb_arena *arena, spvb_text *contents)
{
    return read_all(arena, STDIN_FILENO, contents);
}

int spvb_file_remove(spvb_arena *arena, const char *path)
{
    (void)arena;
    return unlink(path) == 0 ? 0 : errno;
}

bool spvb_file_is_same(const char *path, const char *other)
{
    struct stat first;
    struct stat second;

    return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

const char *spvb_file_resolve(spvb_arena *arena, const char *path)
{
    char resolved[PATH_MAX];

    return realpath(path, resolved) ? spvb_arena_copy_string(arena, resolved, strlen(resolved))
                                    : NULL;
}

const char *spvb_file_fold_case(spvb_arena *arena, const char *path)
{
    (void)arena;
    return path;
}

bool spvb_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool spvb_output_goes_to_terminal(void)
{
    return isatty(STDOUT_FILENO);
}

bool spvb_folder_exists(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int spvb_folder_create(spvb_arena *arena, const char *path)
{
    spvb_text above = {0};

    while (*path) {
        size_t length = 1 + strcspn(path + 1, "/");
        if (!spvb_text_append(arena, &above, path, length)) {
            return ENOMEM;
        }
        int error = mkdir(above.items, 0777) == 0 ? 0 : errno;
        if (error && !spvb_folder_exists(above.items)) {
            return error == EEXIST ? ENOTDIR : error;
        }
        path += length;
    }
    return 0;
}

static int add_entry(spvb_arena *arena, const char *folder, const char *name,
                     spvb_folder_entries *entries)
{
    struct stat status;

    if (lstat(spvb_path_join(arena, folder, name), &status) != 0) {
        return errno == ENOENT ? 0 : errno; /* Another process may have just removed it. */
    }
    spvb_folder_entry entry = {spvb_arena_copy_string(arena, name, strlen(name)),
                               S_ISDIR(status.st_mode)};
    return entry.name && SPVB_PUSH(arena, entries, entry) ? 0 : ENOMEM;
}

int spvb_folder_read(spvb_arena *arena, const char *folder, spvb_folder_entries *entries)
{
    DIR *stream = opendir(folder);
    int error = 0;

    if (!stream) {
        return errno;
    }
    for (struct dirent *entry = readdir(stream); entry && !error; entry = readdir(stream)) {
        if (entry->d_name[0] != '.') {
            error = add_entry(arena, folder, entry->d_name, entries);
        }
    }
    closedir(stream);
    return error;
}
