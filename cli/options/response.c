#include "cli/options/response.h"

#include "cli/options/options.h"
#include "support/limits.h"

#include <string.h>

typedef struct expansion {
    spvb_arena *arena;
    spvb_string_array arguments;
    spvb_string_array *files;
    size_t bytes;
} expansion;

static const char *read_words(expansion *state, const char *path, spvb_string_array *words)
{
    spvb_arena *arena = state->arena;
    spvb_text text = {0};

    spvb_append_string(arena, state->files, path);
    if (state->files->count > SPVB_LIMIT_RESPONSE_FILES) {
        return format_text(arena,
                           "with '%s' there are more response files than the limit of %d (does one "
                           "name itself?)",
                           path, SPVB_LIMIT_RESPONSE_FILES);
    }
    int error = spvb_file_read(arena, path, &text);
    if (error) {
        return format_text(arena, "cannot read the response file '%s': %s", path, strerror(error));
    }
    state->bytes += text.count;
    if (state->bytes > SPVB_LIMIT_RESPONSE_BYTES) {
        return format_text(arena,
                           "with '%s' the response files are larger than the limit of %d MiB", path,
                           SPVB_LIMIT_RESPONSE_BYTES >> 20);
    }
    response_error fault =
        split_response_text(arena, text.items, text.count, SYSTEM_QUOTING, words);
    return fault.message ? format_text(arena, "%s:%u: %s", path, fault.line, fault.message) : NULL;
}

static const char *expand(expansion *state, const char *argument)
{
    spvb_string_array words = {0};

    if (argument[0] != '@') {
        spvb_append_string(state->arena, &state->arguments, argument);
        return NULL;
    }
    const char *problem = read_words(state, argument + 1, &words);
    for (uint32_t i = 0; i < words.count && !problem; i++) {
        problem = expand(state, words.items[i]);
    }
    return problem;
}

const char *expand_response_files(spvb_arena *arena, const char *const **arguments,
                                  spvb_string_array *files)
{
    static const char *const none[] = {NULL};
    expansion state = {.arena = arena, .files = files};
    const char *problem = NULL;

    for (const char *const *next = *arguments; *next && !problem; next++) {
        problem = expand(&state, *next);
    }
    *arguments = state.arguments.count ? state.arguments.items : none;
    return problem;
}
