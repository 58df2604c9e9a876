/* Normalizes a file's byte-order mark and line ends, and finds positions in its text. */
#include "frontend-glue/context.h"
#include "platform/line_ends.h"
#include "support/limits.h"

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
        spvb_glue_report(glue, (spvb_file_position){.file = file, .line = 1}, SPVB_SEVERITY_ERROR,
                         "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8");
        return NULL;
    }
    spvb_unify_line_ends(&file->text);
    return file;
}

spvb_file_position spvb_glue_position_of(const spvb_source_file *file, const char *character)
{
    spvb_file_position position = {file, 1, 1};

    for (const char *next = file->text.items; next < character; next++) {
        position.line += *next == '\n';
        position.column = *next == '\n' ? 1 : position.column + 1;
    }
    return position;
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
