#include "platform/files.h"

#include "platform/drafts.h"
#include "platform/path.h"
#include "platform/windows/system.h"
#include "support/limits.h"

#include <errno.h>
#include <string.h>

enum {
    READ_STEP = 16384,
    LARGEST_WRITE = 1 << 24,
    RENAME_ATTEMPTS = 20,
    RENAME_PAUSE_MILLISECONDS = 50
};

/* Keeps no other program from saving or deleting the file meanwhile. With no access, it opens a
 * folder too. */
static HANDLE open_file(const wchar_t *path, DWORD access, DWORD disposition)
{
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    DWORD flags = access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS;

    return path ? CreateFileW(path, access, sharing, NULL, disposition, flags, NULL)
                : INVALID_HANDLE_VALUE;
}

static bool is_folder(const wchar_t *path)
{
    DWORD attributes = path ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;

    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static int read_all(spvb_arena *arena, HANDLE file, spvb_text *contents)
{
    while (contents->count <= SPVB_LIMIT_FILE_SIZE) {
        if (!SPVB_RESERVE(arena, contents, contents->count + READ_STEP)) {
            return ENOMEM;
        }
        char *end = contents->items + contents->count;
        DWORD count = 0;
        bool has_read = ReadFile(file, end, contents->capacity - contents->count - 1, &count, NULL);
        if (!has_read || !count) {
            /* That error is how a pipe ends. */
            *end = '\0';
            return has_read || GetLastError() == ERROR_BROKEN_PIPE ? 0 : spvb_windows_error();
        }
        contents->count += count;
    }
    return EFBIG;
}

int spvb_file_read(spvb_arena *arena, const char *path, spvb_text *contents)
{
    const wchar_t *wide = spvb_windows_path(arena, path);
    HANDLE file = open_file(wide, GENERIC_READ, OPEN_EXISTING);

    if (file == INVALID_HANDLE_VALUE) {
        int error = spvb_windows_error();
        return error == EACCES && is_folder(wide) ? EISDIR : error;
    }
    int error = read_all(arena, file, contents);
    CloseHandle(file);
    return error;
}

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
    HANDLE file = open_file(path, GENERIC_WRITE, disposition);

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
static int rename_patiently(const wchar_t *from, const wchar_t *to)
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

const char *spvb_draft_destination(spvb_arena *arena, const char *path)
{
    const wchar_t *wide = spvb_windows_path(arena, path);

    if (!wide || spvb_windows_is_device(wide) || is_folder(wide)) {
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
    return is_folder(wide) ? EISDIR
                           : open_and_write(wide, OPEN_EXISTING, contents->bytes, contents->size);
}

int spvb_draft_write(spvb_arena *arena, const spvb_file_contents *contents)
{
    return open_and_write(spvb_windows_path(arena, contents->path), CREATE_NEW, contents->bytes,
                          contents->size);
}

int spvb_draft_rename(spvb_arena *arena, const char *draft, const char *destination)
{
    const wchar_t *from = spvb_windows_path(arena, draft);
    const wchar_t *to = spvb_windows_path(arena, destination);

    return from && to ? rename_patiently(from, to) : spvb_windows_error();
}

void spvb_draft_remove(spvb_arena *arena, const char *draft)
{
    const wchar_t *wide = spvb_windows_path(arena, draft);

    if (wide) {
        DeleteFileW(wide);
    }
}

unsigned long spvb_draft_owner(void)
{
    return GetCurrentThreadId();
}

/* Ctrl-C is not put off here, so it can leave a draft. */
bool spvb_drafts_begin(void)
{
    return true;
}

void spvb_drafts_end(void)
{
}

/* To open a pipe just to ask about it would use up its one connection. */
static HANDLE open_to_ask(spvb_arena *arena, const char *path)
{
    const wchar_t *wide = spvb_windows_path(arena, path);

    return open_file(wide && !spvb_windows_is_device(wide) ? wide : NULL, 0, OPEN_EXISTING);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    spvb_arena arena = {0};
    HANDLE file = open_to_ask(&arena, path);

    spvb_arena_release(&arena);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_known = GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return is_known && !(identity->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool spvb_file_is_same(const char *path, const char *other)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;

    return identify(path, &first) && identify(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* The result has each name in the case that is on the disk. */
const char *spvb_file_resolve(spvb_arena *arena, const char *path)
{
    HANDLE file = open_to_ask(arena, path);

    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED);
    wchar_t *resolved = SPVB_NEW(arena, wchar_t, size + 1);
    DWORD length =
        resolved ? GetFinalPathNameByHandleW(file, resolved, size + 1, FILE_NAME_NORMALIZED) : 0;
    CloseHandle(file);
    return length && length <= size ? spvb_windows_narrow(arena, resolved) : NULL;
}

/* A console shows colours only once it is told to, and one that cannot is no terminal to us. */
static bool is_terminal(DWORD stream)
{
    HANDLE console = GetStdHandle(stream);
    DWORD mode = 0;

    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool spvb_errors_go_to_terminal(void)
{
    return is_terminal(STD_ERROR_HANDLE);
}

bool spvb_folder_exists(const char *path)
{
    spvb_arena arena = {0};
    const wchar_t *wide = spvb_windows_path(&arena, path);
    bool exists = wide && !spvb_windows_is_device(wide) && is_folder(wide);

    spvb_arena_release(&arena);
    return exists;
}

int spvb_folder_create(spvb_arena *arena, const char *path)
{
    wchar_t *wide = spvb_windows_path(arena, path);

    if (!wide) {
        return spvb_windows_error();
    }
    /* Only the last step tells: the first ones name a drive or a server, which cannot be made. */
    for (wchar_t *end = wcschr(wide, L'\\'); end && end[1]; end = wcschr(end + 1, L'\\')) {
        *end = L'\0';
        CreateDirectoryW(wide, NULL);
        *end = L'\\';
    }
    int error = CreateDirectoryW(wide, NULL) ? 0 : spvb_windows_error();
    if (!error || is_folder(wide)) {
        return 0;
    }
    return error == EEXIST ? ENOTDIR : error;
}
