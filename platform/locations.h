/* Where the files of glslang and SPIRV-Tools are. Only a build with the glue has this. */
#ifndef SPVB_PLATFORM_LOCATIONS_H
#define SPVB_PLATFORM_LOCATIONS_H

#include "support/arena.h"

typedef enum spvb_dependency {
    SPVB_DEPENDENCY_GLSLANG,
    SPVB_DEPENDENCY_GLSLANG_LIMITS,
    SPVB_DEPENDENCY_GLSLANG_PROGRAM,
    SPVB_DEPENDENCY_TOOLS,
    SPVB_DEPENDENCY_OPTIMIZER
} spvb_dependency;

/* Why there is no path. */
#define SPVB_BUNDLE_IS_LOST                                                                        \
    "cannot find spvb's folder of glslang and SPIRV-Tools (lib/spvb in an installation): it is "   \
    "neither in its place beside the program nor on the library search path"

/* Never a search of PATH. NULL if an installation has lost its bundle. */
const char *spvb_dependency_path(spvb_arena *arena, spvb_dependency dependency);

#endif
