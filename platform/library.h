/* Shared libraries that are loaded when a run turns out to need them. */
#ifndef SPVB_PLATFORM_LIBRARY_H
#define SPVB_PLATFORM_LIBRARY_H

#include "support/arena.h"

/* A function's name, and where in a struct of function pointers its address goes. */
typedef struct spvb_library_import {
    const char *name;
    size_t offset;
} spvb_library_import;

typedef struct spvb_library_imports {
    /* Goes in front of each name. */
    const char *prefix;
    const spvb_library_import *items;
    size_t count;
} spvb_library_imports;

/* Loads a library for the rest of the process, and fills `functions` from it. Returns NULL, or what
 * went wrong. */
const char *spvb_library_load(spvb_arena *arena, const char *path, spvb_library_imports imports,
                              void *functions);

/* The path, behind any links, of the program or shared library that this code is linked into. NULL
 * if the system does not tell. */
const char *spvb_own_file(spvb_arena *arena);

/* Each system's steps for library.c. The first gives NULL, and the system's reason, if it fails. */
void *spvb_library_open(spvb_arena *arena, const char *path, const char **problem);
void (*spvb_library_function(void *library, const char *name))(void);

#endif
