/* Where the files of glslang and SPIRV-Tools are. dependencies/ has a file for each kind of build.
 */
#ifndef SPVB_PLATFORM_DEPENDENCIES_H
#define SPVB_PLATFORM_DEPENDENCIES_H

#include "support/arena.h"

typedef enum spvb_dependency {
    SPVB_DEPENDENCY_GLSLANG,
    SPVB_DEPENDENCY_GLSLANG_LIMITS,
    SPVB_DEPENDENCY_GLSLANG_PROGRAM,
    SPVB_DEPENDENCY_TOOLS,
    SPVB_DEPENDENCY_OPTIMIZER
} spvb_dependency;

/* The path to load or run it by, or NULL if it cannot be found. PATH is never searched. */
const char *spvb_dependency_path(spvb_arena *arena, spvb_dependency dependency);

/* Says why a path is NULL. */
extern const char spvb_why_dependency_is_missing[];

/* What stands for "spv" in the names of SPIRV-Tools' functions. A private copy has its own. */
extern const char spvb_tools_prefix[];

#endif
