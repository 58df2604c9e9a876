#include "frontend-glue/prefix_map.h"

#include "platform/path.h"
#include "support/module_strings.h"
#include "support/text.h"

#include <string.h>

typedef struct mapping {
    const char *const *maps;
    const spvb_string_array *paths;
} mapping;

static bool is_among(const spvb_string_array *paths, const char *string)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

/* The frontends write the paths of includes with slashes, however their folders were given. */
static const char *map_path(spvb_arena *arena, const void *context, const char *string)
{
    const mapping *wanted = context;
    spvb_text mapped = {0};

    if (!is_among(wanted->paths, string)) {
        return NULL;
    }
    const char *path = spvb_path_with_slashes(arena, string, strlen(string));
    bool has_match = false;
    for (const char *const *map = wanted->maps; path && *map; map++) {
        size_t length = (size_t)(strrchr(*map, '=') - *map);
        const char *old = spvb_path_with_slashes(arena, *map, length);
        if (old && strncmp(path, old, length) == 0) {
            mapped.count = 0;
            has_match = spvb_text_print(arena, &mapped, "%s%s", *map + length + 1, path + length);
        }
    }
    return has_match ? spvb_text_string(&mapped) : NULL;
}

spvb_words spvb_glue_map_prefixes(spvb_arena *arena, spvb_words words, const char *const *maps,
                                  const spvb_string_array *paths)
{
    return spvb_edit_strings(arena, words, map_path, &(mapping){maps, paths});
}
