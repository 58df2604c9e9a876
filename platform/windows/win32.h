/* Between the program's UTF-8 and errno values, and Windows' UTF-16 and error codes. */
#ifndef SPVB_PLATFORM_WINDOWS_WIN32_H
#define SPVB_PLATFORM_WINDOWS_WIN32_H

#include "support/arena.h"

#include <windows.h>

/* NULL if memory ran out. */
char *spvb_windows_narrow(spvb_arena *arena, const wchar_t *text);

/* NULL after an error. */
wchar_t *spvb_windows_widen(spvb_arena *arena, const char *text);

/* The absolute path in the form that may be longer than MAX_PATH, which starts with \\?\, or that
 * of a device, such as \\.\NUL. NULL after an error. */
wchar_t *spvb_windows_path(spvb_arena *arena, const char *path);

/* These three take a result of spvb_windows_path, even if it is NULL. */
bool spvb_windows_is_device(const wchar_t *path);
bool spvb_windows_is_folder(const wchar_t *path);

/* Lets other programs save or delete the file meanwhile. With no access, it opens a folder too. */
HANDLE spvb_windows_open(const wchar_t *path, DWORD access, DWORD disposition);

/* The errno value that is nearest to the thread's last error. */
int spvb_windows_error(void);

#endif
