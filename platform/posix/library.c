/* Loads shared libraries with dlopen. */
#include "platform/library.h"

#include <dlfcn.h>
#include <string.h>

const char *spvb_library_load(const char *path, const spvb_library_import *imports, size_t count,
                              void *functions)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);

    if (!library) {
        return dlerror();
    }
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, imports[i].name);
        if (!address) {
            return dlerror();
        }
        memcpy((char *)functions + imports[i].offset, (const void *)&address, sizeof address);
    }
    return NULL;
}
