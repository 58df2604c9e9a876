/* Shared libraries that are loaded when a run turns out to need them. */
#ifndef SPVB_PLATFORM_LIBRARY_H
#define SPVB_PLATFORM_LIBRARY_H

#include <stddef.h>

/* A function's name, and where in a struct of function pointers its address goes. */
typedef struct spvb_library_import {
    const char *name;
    size_t offset;
} spvb_library_import;

/* Loads a library for the rest of the process, and fills `functions` from it. Returns NULL, or the
 * system's error message, which lasts until the thread's next call. */
const char *spvb_library_load(const char *path, const spvb_library_import *imports, size_t count,
                              void *functions);

#endif
