/* Where the files of glslang and SPIRV-Tools are. Only a build with the glue has this. */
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

/* The message for when spvb_dependency_path gives NULL. */
#define SPVB_BUNDLE_IS_LOST                                                                        \
    "cannot find spvb's folder of glslang and SPIRV-Tools (lib/spvb in an installation): it is "   \
    "neither in its place beside the program nor on the library search path"

/* The path to load or run it by. PATH is never searched. NULL if an installation's bundle, the
 * folder lib/spvb, cannot be found. */
const char *spvb_dependency_path(spvb_arena *arena, spvb_dependency dependency);

#endif
