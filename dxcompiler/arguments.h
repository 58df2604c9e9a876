/* IDxcCompilerArgs: a list of arguments that owns its strings. */
#ifndef SPVB_DXCOMPILER_ARGUMENTS_H
#define SPVB_DXCOMPILER_ARGUMENTS_H

#include "dxcompiler/object.h"

typedef struct dxc_words {
    const wchar_t *const *items;
    uint32_t count;
} dxc_words;

/* A command line in the parts that IDxcCompiler and BuildArguments take. A string may be NULL. */
typedef struct dxc_line_parts {
    const wchar_t *source_name;
    const wchar_t *entry_point;
    const wchar_t *profile;
    dxc_words words;
    const dxc_define *defines;
    uint32_t define_count;
} dxc_line_parts;

/* An empty list, or NULL if memory ran out. */
dxc_unknown *dxc_arguments_create(void);

dxc_status dxc_arguments_build(const dxc_line_parts *parts, dxc_unknown **arguments);

/* These two are for a list of ours. */
dxc_status dxc_arguments_add(dxc_unknown *arguments, dxc_words words);
dxc_words dxc_arguments_words(dxc_unknown *arguments);

/* Whether neither the list nor a word of it is NULL. */
bool dxc_are_words(dxc_words words);

#endif
