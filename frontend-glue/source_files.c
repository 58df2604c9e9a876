/* Turns the bytes of a file, however an editor saved them, into one kind of text. */
#include "frontend-glue/context.h"
#include "platform/files.h"
#include "platform/line_ends.h"
#include "support/limits.h"

#include <errno.h>
#include <string.h>

const spvb_source_file *spvb_glue_decode(spvb_glue *glue, const char *name, const char *bytes,
                                         size_t size)
{
    spvb_source_file *file = SPVB_NEW(&glue->arena, spvb_source_file, 1);

    if (size > SPVB_LIMIT_FILE_SIZE) {
        spvb_glue_fail(glue, SPVB_ERROR_LIMIT, "'%s' is larger than the limit of %d MiB", name,
                       SPVB_LIMIT_FILE_SIZE >> 20);
        return NULL;
    }
    if (!file || !spvb_text_append(&glue->arena, &file->text, size ? bytes : "", size)) {
        return NULL;
    }
    file->name = name;
    if (strlen(file->text.items) != file->text.count) {
        spvb_glue_report(glue, (spvb_source_place){.file = file, .line = 1}, true,
                         "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8");
        return NULL;
    }
    spvb_unify_line_ends(&file->text);
    return file;
}

bool spvb_glue_read_include(spvb_glue *glue, const char *path, spvb_text *contents)
{
    int error = spvb_file_read(&glue->arena, path, contents);

    /* What was read is then past the limit, which the frontend says at the #include. */
    if (error == EFBIG) {
        return true;
    }
    if (error && error != ENOENT && error != ENOTDIR && error != EISDIR) {
        spvb_glue_fail(glue, SPVB_ERROR_SOURCE, "cannot read '%s': %s", path, strerror(error));
    }
    return !error;
}

bool spvb_glue_begin_shader(spvb_glue *glue, const spvb_shader *source)
{
    if (!spvb_glue_begin(glue)) {
        return false;
    }
    if (!source || source->size != sizeof *source) {
        return spvb_glue_fail(glue, SPVB_ERROR_USAGE, "the source must start as SPVB_SHADER_INIT");
    }
    if (!source->name || (!source->text && source->text_size)) {
        return spvb_glue_fail(glue, SPVB_ERROR_USAGE, "the source needs a name and a text");
    }
    glue->subject = source->name;
    return true;
}

const spvb_source_file *spvb_glue_begin_source(spvb_glue *glue, const spvb_shader *source)
{
    return spvb_glue_begin_shader(glue, source)
               ? spvb_glue_decode(glue, source->name, source->text, source->text_size)
               : NULL;
}

spvb_source_place spvb_glue_place_of(const spvb_source_file *file, const char *character)
{
    spvb_source_place place = {file, 1, 1};

    for (const char *next = file->text.items; next < character; next++) {
        place.line += *next == '\n';
        place.column = *next == '\n' ? 1 : place.column + 1;
    }
    return place;
}

const char *spvb_glue_find_line(const spvb_source_file *file, unsigned long line)
{
    const char *start = file->text.items;

    for (; start && line > 1; line--) {
        const char *end = strchr(start, '\n');
        start = end ? end + 1 : NULL;
    }
    return start;
}
