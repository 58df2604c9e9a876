#include "platform/path.h"

#include <string.h>
#include <strings.h>

const char *spvb_path_name(const char *path)
{
    const char *separator = strrchr(path, '/');

    return separator ? separator + 1 : path;
}

const char *spvb_path_suffix(const char *path)
{
    const char *dot = strrchr(spvb_path_name(path), '.');

    return dot ? dot : "";
}

bool spvb_path_has_suffix(const char *path, const char *suffix)
{
    return spvb_path_part_has_suffix(path, strlen(path), suffix);
}

bool spvb_path_part_has_suffix(const char *path, size_t length, const char *suffix)
{
    size_t size = strlen(suffix);

    return length >= size && strncasecmp(path + length - size, suffix, size) == 0;
}

const char *spvb_path_folder(spvb_arena *arena, const char *path)
{
    spvb_text folder = {0};

    spvb_text_append(arena, &folder, path, (size_t)(spvb_path_name(path) - path));
    return spvb_text_string(&folder);
}

const char *spvb_path_join(spvb_arena *arena, const char *folder, const char *path)
{
    spvb_text joined = {0};

    if (path[0] == '/') {
        folder = "";
    }
    spvb_text_print(arena, &joined, "%s%s%s", folder, *spvb_path_name(folder) ? "/" : "", path);
    return spvb_text_string(&joined);
}
