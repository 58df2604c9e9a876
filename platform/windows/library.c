/* Loads DLLs. */
#include "platform/library.h"

#include "platform/files.h"
#include "platform/windows/win32.h"

enum {
    LONGEST_PATH = 32768
};

/* The DLLs that it needs in turn are looked for beside it first. */
void *spvb_library_open(spvb_arena *arena, const char *path, const char **problem)
{
    const wchar_t *wide = spvb_windows_path(arena, path);
    HMODULE library = wide ? LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    spvb_text reason = {0};

    if (!library &&
        spvb_text_print(arena, &reason, "%s: Windows error %lu", path, GetLastError())) {
        *problem = reason.items;
    }
    return library;
}

void (*spvb_library_function(void *library, const char *name))(void)
{
    return (void (*)(void))GetProcAddress(library, name);
}

const char *spvb_own_file(spvb_arena *arena)
{
    static const wchar_t landmark[] = L"";
    const DWORD by_address =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    wchar_t *wide = spvb_arena_allocate(arena, LONGEST_PATH, sizeof *wide);
    HMODULE self = NULL;
    bool is_known = wide && GetModuleHandleExW(by_address, landmark, &self) &&
                    GetModuleFileNameW(self, wide, LONGEST_PATH);

    return is_known ? spvb_windows_narrow(arena, wide) : NULL;
}
