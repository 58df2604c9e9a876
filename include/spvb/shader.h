/* A shader's text, what any frontend must know to compile it, and what one says about it. */
#ifndef SPVB_SHADER_H
#define SPVB_SHADER_H

#include <spvb/base.h>

typedef enum spvb_language {
    /* HLSL if the stage is a profile or the name ends in ".hlsl". Otherwise GLSL. */
    SPVB_LANGUAGE_INFERRED = 0,
    SPVB_LANGUAGE_GLSL,
    SPVB_LANGUAGE_HLSL
} spvb_language;

/* Gives the bytes of the file at `path`, or returns false if there is none. They must last until
 * the next call, or until the compile returns. */
typedef bool spvb_read_function(void *user, const char *path, const char **text, size_t *size);

/* Gives the one spelling that all paths to a file share, as realpath does, or NULL if it cannot
 * tell. It must last until the next call, or until the compile returns. */
typedef const char *spvb_resolve_function(void *user, const char *path);

/* Start from SPVB_SHADER_INIT, then set what you need. Nothing in it is kept after a call. */
typedef struct spvb_shader {
    /* sizeof(spvb_shader), so that the struct can grow. */
    size_t size;
    /* The path that messages and debug info name. Includes are looked for beside it. */
    const char *name;
    /* UTF-8, with or without a byte-order mark, with any line ends. It need not end in NUL. */
    const char *text;
    size_t text_size;

    spvb_language language;
    /* A stage ("vert", "comp", "rgen", ...) or an HLSL profile ("vs_6_0", "cs_6_6", ...). NULL
     * takes it from a name such as "blur.comp" or "sky.frag.hlsl". */
    const char *stage;
    /* NULL means "main". GLSL always starts at main(), which gets this name in the module. */
    const char *entry_point;
    /* The year of HLSL, such as 2018. 0 means 2021, or for glslang 2018. 2029 is 202x. */
    uint32_t hlsl_version;
    /* Whether the module gets the source text and line numbers. */
    bool debug_info;

    /* "NAME=VALUE", or "NAME" for the value 1. NULL, or a list that ends in NULL. */
    const char *const *defines;
    /* Searched in order. An #include "..." looks beside the file that has it first. NULL, or a
     * list that ends in NULL. */
    const char *const *include_folders;
    /* Is asked for each path at which an include may be. To the glue NULL means the file
     * system, and to spvb_hlsl_compile that there are no files. */
    spvb_read_function *read_include;
    /* Lets HLSL's `#pragma once` see through links. If it is NULL, "." and ".." are taken out of
     * each path before it is read, and the rest tells files apart. */
    spvb_resolve_function *resolve_include;
    /* What those two get as `user`. */
    void *include_user;

    /* DXC's flags for HLSL, a word in each string, as in {"-Zpr", "-fvk-t-shift", "8", "0", NULL}.
     * They win over the fields above and the target. GLSL takes -Werror, -w, -ferror-limit=, -gV
     * and -gVS. NULL, or a list that ends in NULL. */
    const char *const *hlsl_flags;
} spvb_shader;

/* clang-format off */
#define SPVB_SHADER_INIT {sizeof(spvb_shader), NULL, NULL, 0, SPVB_LANGUAGE_INFERRED, NULL, NULL, \
                          0, false, NULL, NULL, NULL, NULL, NULL, NULL}
/* clang-format on */

typedef enum spvb_severity {
    SPVB_SEVERITY_ERROR,
    SPVB_SEVERITY_WARNING,
    /* Says more about the error or warning before it. */
    SPVB_SEVERITY_NOTE
} spvb_severity;

/* Later releases may add fields at the end. */
typedef struct spvb_diagnostic {
    spvb_severity severity;
    const char *path;
    /* As #line has them, from 1. A column counts bytes. Both are 0 where they are not known. */
    uint32_t line;
    uint32_t column;
    const char *message;
} spvb_diagnostic;

#endif
