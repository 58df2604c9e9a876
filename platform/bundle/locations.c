/* Compiled once for the build tree, with the paths that configuration found, and once for an
 * installation that bundles the files, with paths that start at the bundle. */
#include "platform/locations.h"

#include "platform/library.h"
#include "platform/path.h"

static const char *const paths[] = {
    [SPVB_DEPENDENCY_GLSLANG] = SPVB_GLSLANG_PATH,
    [SPVB_DEPENDENCY_GLSLANG_LIMITS] = SPVB_GLSLANG_LIMITS_PATH,
    [SPVB_DEPENDENCY_GLSLANG_PROGRAM] = SPVB_GLSLANG_PROGRAM_PATH,
    [SPVB_DEPENDENCY_TOOLS] = SPVB_TOOLS_PATH,
    [SPVB_DEPENDENCY_OPTIMIZER] = SPVB_OPTIMIZER_PATH,
};

#ifdef SPVB_BUNDLE_MARKER

/* The loader finds a marker, whose name is ours alone, and all else is loaded by its full path.
 * So no other SPIRV-Tools on the search path is taken for ours. The spvb program has no search
 * path of its own, since that would slow down every start. */
const char *spvb_dependency_path(spvb_arena *arena, spvb_dependency dependency)
{
    static const char *const places[] = {
        "$ORIGIN/" SPVB_BUNDLE_FROM_PROGRAM "/" SPVB_BUNDLE_MARKER,
        SPVB_BUNDLE_MARKER,
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(places); i++) {
        const char *marker = spvb_library_find(places[i], "spvb_bundle_marker");
        if (marker) {
            return spvb_path_join(arena, spvb_path_folder(arena, marker), paths[dependency]);
        }
    }
    return NULL;
}

#else

const char *spvb_dependency_path(spvb_arena *arena, spvb_dependency dependency)
{
    (void)arena;
    return paths[dependency];
}

#endif
