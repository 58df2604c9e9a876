/* Writing, renaming and removing files, with Win32 calls. */
#include "platform/temporary_files.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <string.h>

enum {
    LARGEST_WRITE = 1 << 24,
    RENAME_ATTEMPTS = 20,
    RENAME_PAUSE_MILLISECONDS = 50
};

static int write_all(HANDLE file, const char *bytes, size_t size)
{
    while (size) {
        DWORD count = size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE;
        if (!WriteFile(file, bytes, count, &count, NULL)) {
            return spvb_windows_error();
        }
        bytes += count;
        size -= count;
    }
    return 0;
}

static int open_and_write(const wchar_t *path, DWORD disposition, const void *bytes, size_t size)
{
    HANDLE file = spvb_windows_open(path, GENERIC_WRITE, disposition);

    if (file == INVALID_HANDLE_VALUE) {
        return spvb_windows_error();
    }
    int error = write_all(file, bytes, size);
    if (!CloseHandle(file) && !error) {
        error = spvb_windows_error();
    }
    return error;
}

/* A file cannot be replaced while it is open, and virus scanners open each new one for a moment. */
static int rename_with_retries(const wchar_t *from, const wchar_t *to)
{
    for (int attempt = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING); attempt++) {
        int error = spvb_windows_error();
        if (error != EACCES || attempt == RENAME_ATTEMPTS) {
            return error;
        }
        Sleep(RENAME_PAUSE_MILLISECONDS);
    }
    return 0;
}

const char *spvb_replaceable_path(spvb_arena *arena, const char *path)
{
    const wchar_t *wide = spvb_windows_path(arena, path);

    if (!wide || spvb_windows_is_device(wide) || spvb_windows_is_folder(wide)) {
        return NULL;
    }
    const char *behind_links = spvb_file_resolve(arena, path);
    return behind_links ? behind_links : path;
}

int spvb_write_in_place(spvb_arena *arena, const spvb_file_contents *contents)
{
    if (strcmp(contents->path, "-") == 0) {
        return write_all(GetStdHandle(STD_OUTPUT_HANDLE), contents->bytes, contents->size);
    }
    const wchar_t *wide = spvb_windows_path(arena, contents->path);
    return spvb_windows_is_folder(wide)
               ? EISDIR
               : open_and_write(wide, OPEN_EXISTING, contents->bytes, contents->size);
}

int spvb_temporary_write(spvb_arena *arena, const spvb_file_contents *contents)
{
    return open_and_write(spvb_windows_path(arena, contents->path), CREATE_NEW, contents->bytes,
                          contents->size);
}

int spvb_temporary_rename(spvb_arena *arena, const char *temporary, const char *destination)
{
    const wchar_t *from = spvb_windows_path(arena, temporary);
    const wchar_t *to = spvb_windows_path(arena, destination);

    return from && to ? rename_with_retries(from, to) : spvb_windows_error();
}

void spvb_temporary_remove(spvb_arena *arena, const char *temporary)
{
    const wchar_t *wide = spvb_windows_path(arena, temporary);

    if (wide) {
        DeleteFileW(wide);
    }
}

unsigned long spvb_temporary_id(void)
{
    return GetCurrentThreadId();
}
