/* Both slashes separate folders on Windows, where a path may also start with a drive. */
#include "platform/path.h"

#include "support/ascii.h"

#include <string.h>

#ifdef _WIN32
static const bool is_windows = true;
#else
static const bool is_windows = false;
#endif

static bool is_separator(char character)
{
    return character == '/' || (is_windows && character == '\\');
}

static size_t drive_length_of(const char *path)
{
    return is_windows && spvb_is_letter(path[0]) && path[1] == ':' ? strlen("C:") : 0;
}

const char *spvb_path_name(const char *path)
{
    const char *start = path + drive_length_of(path);
    const char *name = start + strlen(start);

    while (name > start && !is_separator(name[-1])) {
        name--;
    }
    return name;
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

    return length >= size && spvb_equals_ignoring_case(suffix, path + length - size, size);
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

    if (is_separator(path[0]) || drive_length_of(path)) {
        folder = "";
    }
    spvb_text_print(arena, &joined, "%s%s%s", folder, *spvb_path_name(folder) ? "/" : "", path);
    return spvb_text_string(&joined);
}

const char *spvb_path_with_slashes(spvb_arena *arena, const char *path, size_t length)
{
    char *copy = spvb_arena_copy_string(arena, path, length);

    for (char *next = copy; next && (next = strchr(next, '\\')) != NULL;) {
        *next = '/';
    }
    return copy;
}
