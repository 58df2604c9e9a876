/* The environment, and running another program in this one's place. */
#include "platform/process.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <stdlib.h>

const char *spvb_environment_value(spvb_arena *arena, const char *name)
{
    const wchar_t *wide_name = spvb_windows_widen(arena, name);
    DWORD size = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *value = size ? SPVB_NEW(arena, wchar_t, size) : NULL;
    DWORD length = value ? GetEnvironmentVariableW(wide_name, value, size) : 0;

    return length && length < size ? spvb_windows_narrow(arena, value) : NULL;
}

/* Windows has no exec, so the program is a child. It gets the command line as it was typed, which
 * needs no quoting. */
int spvb_process_become(spvb_arena *arena, const char *program, const char *const *arguments,
                        const char *hidden_variable)
{
    const wchar_t *name = spvb_windows_widen(arena, program);
    DWORD size = name ? SearchPathW(NULL, name, L".exe", 0, NULL, NULL) : 0;
    wchar_t *path = SPVB_NEW(arena, wchar_t, (size_t)size + 1);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child = {0};
    DWORD status = EXIT_FAILURE;

    (void)arguments;
    if (!path || !size || !SearchPathW(NULL, name, L".exe", size, path, NULL)) {
        return ENOENT;
    }
    SetEnvironmentVariableA(hidden_variable, NULL);
    if (!CreateProcessW(path, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        return spvb_windows_error();
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}
