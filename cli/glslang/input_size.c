/* Nothing is preprocessed here: whatever looks like an #include counts. To count too much only
 * makes a refusal come later. */
#include "cli/glslang/input_size.h"

#include "platform/path.h"
#include "support/limits.h"
#include "support/map.h"

#include <string.h>

enum {
    /* Stands for a pipe, which can be read only once. */
    UNKNOWN_SIZE = 4 << 20,
    /* Each of several inputs may need tables of its own. */
    FURTHER_INPUT_SIZE = 16 << 10
};

typedef struct survey {
    spvb_arena *arena;
    /* Those of -I and of every file so far, since glslang looks in those of all includers. */
    spvb_string_array folders;
    spvb_string_array files;
    spvb_map seen;
} survey;

static bool is_new(survey *found, const char *path)
{
    uint64_t key = spvb_hash_bytes(path, strlen(path));

    return !spvb_map_get(&found->seen, key) && spvb_map_set(found->arena, &found->seen, key, 1);
}

static void add_folder(survey *found, const char *folder)
{
    if (is_new(found, folder)) {
        append_string(found->arena, &found->folders, folder);
    }
}

/* Returns whether the path leads to a regular file. */
static bool add_file(survey *found, const char *path)
{
    if (!spvb_file_is_regular(path)) {
        return false;
    }
    const char *resolved = spvb_file_resolve(found->arena, path);
    if (resolved && is_new(found, resolved)) {
        append_string(found->arena, &found->files, path);
        add_folder(found, spvb_path_folder(found->arena, path));
    }
    return true;
}

static void add_includes(survey *found, const char *folder, const char *text)
{
    spvb_arena *arena = found->arena;

    while ((text = strstr(text, "include")) != NULL) {
        text += strlen("include");
        text += strspn(text, " \t");
        if (*text != '"' && *text != '<') {
            continue;
        }
        size_t length = strcspn(++text, "\"<>\n");
        const char *name = spvb_path_with_slashes(arena, text, length);
        bool exists = add_file(found, spvb_path_join(arena, folder, name));
        for (uint32_t i = found->folders.count; i > 0 && !exists; i--) {
            exists = add_file(found, spvb_path_join(arena, found->folders.items[i - 1], name));
        }
    }
}

size_t estimate_input_size(spvb_arena *arena, const glslang_request *request)
{
    survey found = {.arena = arena};
    size_t size = request->reads_standard_input ? UNKNOWN_SIZE : 0;

    for (uint32_t i = 0; i < request->given.count; i++) {
        if (starts_with(request->given.items[i], "-I")) {
            add_folder(&found, request->given.items[i] + strlen("-I"));
        }
    }
    for (uint32_t i = 0; i < request->inputs.count; i++) {
        size += i ? FURTHER_INPUT_SIZE : 0;
        size += add_file(&found, request->inputs.items[i]) ? 0 : UNKNOWN_SIZE;
    }
    for (uint32_t i = 0; i < found.files.count && size < SPVB_LIMIT_FILE_SIZE; i++) {
        const char *path = found.files.items[i];
        spvb_text text = {0};

        spvb_file_read(arena, path, &text);
        size += text.count;
        add_includes(&found, spvb_path_folder(arena, path), spvb_text_string(&text));
    }
    return size;
}
