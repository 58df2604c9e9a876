/* Reads a request's input and includes, from the file system or through the caller's callback, and
 * lists what was read. */
#include "frontend-glue/compilation.h"

#include "platform/files.h"
#include "platform/path.h"
#include "support/limits.h"

#include <errno.h>
#include <string.h>

static const char *in_folder(const spvb_compilation *compilation, const char *path)
{
    const char *folder = compilation->values.request.folder;

    return folder ? spvb_path_join(&compilation->glue->arena, folder, path) : path;
}

/* An unreadable file is an error, or the search would go on and find another of its name. */
static bool read_from_disk(const spvb_compilation *compilation, const char *path, const char **text,
                           size_t *size)
{
    spvb_glue *glue = compilation->glue;
    spvb_text contents = {0};
    int error = spvb_file_read(&glue->arena, in_folder(compilation, path), &contents);

    *text = contents.items;
    *size = contents.count;
    /* A file that is too large counts as read: the frontend reports its size at the #include. */
    if (!error || error == EFBIG) {
        return true;
    }
    if (error != ENOENT && error != ENOTDIR && error != EISDIR) {
        spvb_glue_fail(glue, SPVB_ERROR_SOURCE, "cannot read '%s': %s", path, strerror(error));
    }
    return false;
}

static bool read_include(void *user, const char *path, const char **text, size_t *size)
{
    spvb_compilation *compilation = user;
    const spvb_shader *given = &compilation->given;
    spvb_arena *arena = &compilation->glue->arena;
    bool exists = given->read_include ? given->read_include(given->include_user, path, text, size)
                                      : read_from_disk(compilation, path, text, size);

    if (exists) {
        SPVB_PUSH(arena, &compilation->files, spvb_glue_copy_string(arena, path));
    }
    return exists;
}

static const char *resolve_include(void *user, const char *path)
{
    const spvb_compilation *compilation = user;
    const spvb_shader *given = &compilation->given;

    return given->read_include
               ? given->resolve_include(given->include_user, path)
               : spvb_file_resolve(&compilation->glue->arena, in_folder(compilation, path));
}

void spvb_compilation_watch_includes(spvb_compilation *compilation)
{
    spvb_shader *shader = &compilation->values.shader;

    compilation->given = *shader;
    if (!shader->read_include || shader->resolve_include) {
        shader->resolve_include = resolve_include;
    }
    shader->read_include = read_include;
    shader->include_user = compilation;
}

void spvb_compilation_read_input(spvb_compilation *compilation)
{
    spvb_glue *glue = compilation->glue;
    spvb_shader *shader = &compilation->values.shader;
    spvb_text contents = {0};

    SPVB_PUSH(&glue->arena, &compilation->files, shader->name);
    if (shader->text) {
        return;
    }
    int error = spvb_file_read(&glue->arena, in_folder(compilation, shader->name), &contents);
    if (error == EFBIG) {
        spvb_glue_fail(glue, SPVB_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                       SPVB_LIMIT_FILE_SIZE >> 20);
    } else if (error) {
        spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "cannot read it: %s", strerror(error));
    }
    shader->text = contents.items;
    shader->text_size = contents.count;
}
