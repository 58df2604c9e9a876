/* Loads shared libraries with dlopen. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): POSIX 2008 has no dladdr. */
#define _GNU_SOURCE
#include "platform/library.h"

#include "platform/files.h"

#include <dlfcn.h>

#ifdef __GLIBC__
#include <link.h>
#endif

void *spvb_library_open(spvb_arena *arena, const char *path, const char **problem)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    const char *reason = library ? NULL : dlerror();
    const char *copy = reason ? spvb_arena_copy_string(arena, reason, strlen(reason)) : NULL;

    *problem = copy ? copy : *problem;
    return library;
}

void (*spvb_library_function(void *library, const char *name))(void)
{
    void *address = dlsym(library, name);
    void (*function)(void) = NULL;

    memcpy((void *)&function, (const void *)&address, sizeof function);
    return function;
}

const char *spvb_own_file(spvb_arena *arena)
{
    static const char landmark[] = "/proc/self/exe";
    Dl_info facts;

#ifdef __GLIBC__
    /* Of a program, glibc's dladdr gives only the name that it was started by. */
    struct link_map *self = NULL;
    if (dladdr1(landmark, &facts, (void **)&self, RTLD_DL_LINKMAP) && !*self->l_name) {
        return spvb_file_resolve(arena, landmark);
    }
#endif
    return dladdr(landmark, &facts) ? spvb_file_resolve(arena, facts.dli_fname) : NULL;
}
