/* Converts paths, text and error codes for the other files of this folder. */
#include "platform/windows/win32.h"

#include "support/array.h"

#include <errno.h>
#include <wchar.h>

static const struct {
    DWORD code;
    int error;
} errors[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},
    {ERROR_BAD_PATHNAME, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_SHARING_VIOLATION, EACCES},
    {ERROR_LOCK_VIOLATION, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
};

int spvb_windows_error(void)
{
    DWORD code = GetLastError();

    for (size_t i = 0; i < SPVB_COUNT_OF(errors); i++) {
        if (errors[i].code == code) {
            return errors[i].error;
        }
    }
    return EIO;
}

char *spvb_windows_narrow(spvb_arena *arena, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = SPVB_NEW(arena, char, (size_t)size);

    return narrow && WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL) ? narrow
                                                                                         : NULL;
}

static wchar_t *make_room(spvb_arena *arena, size_t length)
{
    wchar_t *room = SPVB_NEW(arena, wchar_t, length);

    if (!room) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return room;
}

wchar_t *spvb_windows_widen(spvb_arena *arena, const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = size ? make_room(arena, (size_t)size) : NULL;

    return wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size) ? wide : NULL;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* There must be room in front of the text. */
static wchar_t *prepend(const wchar_t *start, wchar_t *text)
{
    return wmemcpy(text - wcslen(start), start, wcslen(start));
}

bool spvb_windows_is_device(const wchar_t *path)
{
    return path && starts_with(path, L"\\\\.\\");
}

/* Windows takes a path of the long form as it is, so "/", "." and ".." have to go first. */
wchar_t *spvb_windows_path(spvb_arena *arena, const char *path)
{
    static const wchar_t local[] = L"\\\\?\\";
    static const wchar_t remote[] = L"\\\\?\\UNC";
    const wchar_t *wide = spvb_windows_widen(arena, path);
    DWORD size = wide ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    wchar_t *room = size ? make_room(arena, SPVB_COUNT_OF(remote) + size) : NULL;

    if (!room) {
        return NULL;
    }
    wchar_t *full = room + SPVB_COUNT_OF(remote);
    if (!GetFullPathNameW(wide, size, full, NULL)) {
        return NULL;
    }
    if (spvb_windows_is_device(full) || starts_with(full, local)) {
        return full;
    }
    return starts_with(full, L"\\\\") ? prepend(remote, full + 1) : prepend(local, full);
}

HANDLE spvb_windows_open(const wchar_t *path, DWORD access, DWORD disposition)
{
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    DWORD flags = access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS;

    return path ? CreateFileW(path, access, sharing, NULL, disposition, flags, NULL)
                : INVALID_HANDLE_VALUE;
}

bool spvb_windows_is_folder(const wchar_t *path)
{
    bool is_on_disk = path && !spvb_windows_is_device(path);
    DWORD attributes = is_on_disk ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;

    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}
