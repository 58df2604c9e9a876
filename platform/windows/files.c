/* Reading files, and creating and reading folders, with Win32 calls. */
#include "platform/files.h"

#include "platform/path.h"
#include "platform/windows/win32.h"
#include "support/limits.h"

#include <errno.h>
#include <wchar.h>

enum {
    READ_STEP = 16384
};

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
            /* A pipe ends with ERROR_BROKEN_PIPE. */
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
    HANDLE file = spvb_windows_open(wide, GENERIC_READ, OPEN_EXISTING);

    if (file == INVALID_HANDLE_VALUE) {
        int error = spvb_windows_error();
        return error == EACCES && spvb_windows_is_folder(wide) ? EISDIR : error;
    }
    int error = read_all(arena, file, contents);
    CloseHandle(file);
    return error;
}

int spvb_input_read(spvb_arena *arena, spvb_text *contents)
{
    return read_all(arena, GetStdHandle(STD_INPUT_HANDLE), contents);
}

int spvb_file_remove(spvb_arena *arena, const char *path)
{
    const wchar_t *wide = spvb_windows_path(arena, path);

    return wide && DeleteFileW(wide) ? 0 : spvb_windows_error();
}

/* To open a pipe just to ask about it would use up its one connection. */
static HANDLE open_to_ask(const wchar_t *path)
{
    return spvb_windows_open(spvb_windows_is_device(path) ? NULL : path, 0, OPEN_EXISTING);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    spvb_arena arena = {0};
    HANDLE file = open_to_ask(spvb_windows_path(&arena, path));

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
    const wchar_t *wide = spvb_windows_path(arena, path);
    HANDLE file = open_to_ask(wide);

    if (file == INVALID_HANDLE_VALUE) {
        return spvb_windows_is_device(wide) ? spvb_windows_narrow(arena, wide) : NULL;
    }
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED);
    wchar_t *resolved = SPVB_NEW(arena, wchar_t, size + 1);
    DWORD length =
        resolved ? GetFinalPathNameByHandleW(file, resolved, size + 1, FILE_NAME_NORMALIZED) : 0;
    CloseHandle(file);
    return length && length <= size ? spvb_windows_narrow(arena, resolved) : NULL;
}

const char *spvb_file_fold_case(spvb_arena *arena, const char *path)
{
    wchar_t *wide = spvb_windows_path(arena, path);
    int size = wide ? (int)wcslen(wide) + 1 : 0;
    bool is_folded =
        wide && LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, size, wide, size);
    const char *folded = is_folded ? spvb_windows_narrow(arena, wide) : NULL;

    return folded ? folded : path;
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

bool spvb_output_goes_to_terminal(void)
{
    return is_terminal(STD_OUTPUT_HANDLE);
}

bool spvb_folder_exists(const char *path)
{
    spvb_arena arena = {0};
    bool exists = spvb_windows_is_folder(spvb_windows_path(&arena, path));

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
    if (!error || spvb_windows_is_folder(wide)) {
        return 0;
    }
    return error == EEXIST ? ENOTDIR : error;
}

static int add_entry(spvb_arena *arena, const WIN32_FIND_DATAW *found, spvb_folder_entries *entries)
{
    bool is_link = (found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   IsReparseTagNameSurrogate(found->dwReserved0);
    spvb_folder_entry entry = {spvb_windows_narrow(arena, found->cFileName),
                               (found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) && !is_link};

    return entry.name && SPVB_PUSH(arena, entries, entry) ? 0 : ENOMEM;
}

int spvb_folder_read(spvb_arena *arena, const char *folder, spvb_folder_entries *entries)
{
    const wchar_t *pattern = spvb_windows_path(arena, spvb_path_join(arena, folder, "*"));
    WIN32_FIND_DATAW found;
    HANDLE search = pattern ? FindFirstFileW(pattern, &found) : INVALID_HANDLE_VALUE;
    int error = 0;

    if (search == INVALID_HANDLE_VALUE) {
        return spvb_windows_error();
    }
    do {
        error = found.cFileName[0] == L'.' ? 0 : add_entry(arena, &found, entries);
    } while (!error && FindNextFileW(search, &found));
    FindClose(search);
    return error;
}
