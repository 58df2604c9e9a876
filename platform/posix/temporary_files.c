/* Writing, renaming and removing files, with POSIX calls. */
#include "platform/temporary_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_bytes(int file, const spvb_file_contents *contents)
{
    for (size_t done = 0; done < contents->size;) {
        ssize_t count = write(file, (const char *)contents->bytes + done, contents->size - done);
        if (count < 0) {
            return errno;
        }
        done += (size_t)count;
    }
    return 0;
}

static int open_and_write(const spvb_file_contents *contents, int flags)
{
    int file = open(contents->path, O_WRONLY | O_CLOEXEC | flags, 0666);

    if (file < 0) {
        return errno;
    }
    int error = write_bytes(file, contents);
    return close(file) != 0 && !error ? errno : error;
}

/* The standard stream that the path stands for, or -1. If /dev/stderr leads to a build's log, that
 * must be added to and not replaced. */
static int stream_of(const char *path)
{
    static const struct {
        const char *path;
        int stream;
    } names[] = {
        {"-", STDOUT_FILENO},         {"/dev/stdout", STDOUT_FILENO},
        {"/dev/fd/1", STDOUT_FILENO}, {"/dev/stderr", STDERR_FILENO},
        {"/dev/fd/2", STDERR_FILENO},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(names); i++) {
        if (strcmp(path, names[i].path) == 0) {
            return names[i].stream;
        }
    }
    return -1;
}

const char *spvb_replaceable_path(spvb_arena *arena, const char *path)
{
    struct stat status;

    if (stream_of(path) >= 0) {
        return NULL;
    }
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode) || stat(path, &status) != 0) {
        return path;
    }
    return S_ISREG(status.st_mode) ? spvb_file_resolve(arena, path) : NULL;
}

int spvb_write_in_place(spvb_arena *arena, const spvb_file_contents *contents)
{
    int stream = stream_of(contents->path);

    (void)arena;
    return stream >= 0 ? write_bytes(stream, contents) : open_and_write(contents, 0);
}

int spvb_temporary_write(spvb_arena *arena, const spvb_file_contents *contents)
{
    (void)arena;
    return open_and_write(contents, O_CREAT | O_EXCL);
}

int spvb_temporary_rename(spvb_arena *arena, const char *temporary, const char *destination)
{
    (void)arena;
    return rename(temporary, destination) == 0 ? 0 : errno;
}

void spvb_temporary_remove(spvb_arena *arena, const char *temporary)
{
    (void)arena;
    unlink(temporary);
}

unsigned long spvb_temporary_id(void)
{
    return (unsigned long)getpid();
}
