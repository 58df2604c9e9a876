#include "cli/prefix_map.h"

#include "cli/module_strings.h"
#include "platform/path.h"

typedef struct mapping {
    const spvb_string_array *maps;
    const spvb_string_array *paths;
} mapping;

/* The frontends write the paths of includes with slashes, however their folders were given. */
static const char *map_path(spvb_arena *arena, const void *context, const char *given)
{
    const mapping *wanted = context;
    const char *path = spvb_path_with_slashes(arena, given, strlen(given));

    for (uint32_t i = wanted->maps->count; i-- > 0;) {
        const char *map = wanted->maps->items[i];
        size_t length = (size_t)(strrchr(map, '=') - map);
        if (starts_with(path, spvb_path_with_slashes(arena, map, length)) &&
            has_string(wanted->paths, given)) {
            return format_text(arena, "%s%s", map + length + 1, path + length);
        }
    }
    return NULL;
}

spvb_words map_prefixes(spvb_arena *arena, spvb_words words, const spvb_string_array *maps,
                        const spvb_string_array *paths)
{
    return edit_strings(arena, words, map_path, &(mapping){maps, paths});
}
