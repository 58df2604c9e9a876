/* Maps a span to its file, line and column. source_map.h explains how. */
#include "frontend-hlsl/source/source_map.h"

#include <string.h>

/* Each of the next three structs opens with the source offset from which it applies, so that
 * count_up_to can search an array of them. */

typedef struct line_directive {
    uint32_t start;
    uint32_t line_delta; /* Added to the physical line number, modulo 2^32. */
    hlsl_file *file;
} line_directive;

/* A `#pragma dxc diagnostic`, or the rules that an #include carries into or out of a file. */
typedef struct rule_change {
    uint32_t start;
    const hlsl_warning_rule *rules;
} rule_change;

/* One #include of a file, or the main file. It owns a range of source offsets. */
typedef struct inclusion {
    uint32_t start;
    hlsl_file *file;
    hlsl_span included_at;
    SPVB_ARRAY(line_directive) line_directives;
    SPVB_ARRAY(rule_change) rule_changes;
} inclusion;

struct hlsl_files {
    spvb_map by_path;
    SPVB_ARRAY(inclusion) inclusions;
};

/* Binary search (upper bound). The items are sorted by the uint32_t that each opens with.
 * Returns how many of those numbers are at most `wanted`. */
static uint32_t count_up_to(const void *items, uint32_t count, size_t item_size, uint32_t wanted)
{
    uint32_t low = 0;

    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * item_size) <= wanted) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

#define COUNT_UP_TO(array, wanted)                                                                 \
    count_up_to((array).items, (array).count, sizeof *(array).items, (wanted))

hlsl_file *spvb_hlsl_file(hlsl_unit *unit, const char *path)
{
    if (!unit->files) {
        unit->files = HLSL_NEW(unit, struct hlsl_files);
    }
    spvb_map *by_path = &unit->files->by_path;
    size_t length = strlen(path);
    uint64_t key = spvb_hash_bytes(path, length);
    hlsl_file *file = NULL;

    for (; (file = spvb_map_get_pointer(by_path, key)); key++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    file = HLSL_NEW(unit, hlsl_file);
    file->path = spvb_arena_copy_string(&unit->arena, path, length);
    file->number = by_path->count;
    spvb_map_set_pointer(&unit->arena, by_path, key, file);
    return file;
}

uint32_t spvb_hlsl_splices_up_to(const hlsl_file *file, uint32_t offset)
{
    return COUNT_UP_TO(file->splices, offset);
}

void spvb_hlsl_check_source_size(hlsl_unit *unit, size_t size, hlsl_span included_at)
{
    if (size > SPVB_LIMIT_FILE_SIZE || unit->size_read + size > SPVB_LIMIT_FILE_SIZE) {
        spvb_hlsl_fatal(unit, included_at,
                        "with its includes the source is larger than the limit of %d MiB",
                        SPVB_LIMIT_FILE_SIZE >> 20);
    }
}

uint32_t spvb_hlsl_begin_inclusion(hlsl_unit *unit, hlsl_file *file, hlsl_span included_at)
{
    struct hlsl_files *files = unit->files;

    spvb_hlsl_check_source_size(unit, file->spliced_size, included_at);
    /* Offset 0 means "nowhere". Each earlier inclusion takes one offset more than its size, so
     * that a message can point at the end of its file. */
    uint32_t start = 1 + unit->size_read + files->inclusions.count;
    SPVB_PUSH(&unit->arena, &files->inclusions,
              (inclusion){.start = start, .file = file, .included_at = included_at});
    unit->size_read += file->spliced_size;
    return start;
}

static inclusion *inclusion_at(const hlsl_unit *unit, uint32_t start)
{
    return &unit->files->inclusions.items[COUNT_UP_TO(unit->files->inclusions, start) - 1];
}

hlsl_span spvb_hlsl_inclusion_around(const hlsl_unit *unit, hlsl_span span)
{
    const inclusion *included = inclusion_at(unit, span.start);

    return (hlsl_span){included->start, included->file->spliced_size};
}

/* The line and column that an editor shows for a source offset, ignoring #line. */
static hlsl_position physical_position(hlsl_unit *unit, const inclusion *included, uint32_t start)
{
    hlsl_file *file = included->file;
    uint32_t offset = start - included->start;
    uint32_t splice_count = spvb_hlsl_splices_up_to(file, offset);

    if (!file->line_starts.count) {
        SPVB_PUSH(&unit->arena, &file->line_starts, 0);
        for (const char *end = strchr(file->text, '\n'); end; end = strchr(end + 1, '\n')) {
            SPVB_PUSH(&unit->arena, &file->line_starts, (uint32_t)(end + 1 - file->text));
        }
    }
    offset += splice_count ? file->splices.items[splice_count - 1].removed : 0;
    uint32_t line = COUNT_UP_TO(file->line_starts, offset);
    uint32_t column = 1 + offset - file->line_starts.items[line - 1];
    return (hlsl_position){file->number, file->path, file->text, line, column};
}

void spvb_hlsl_add_line_directive(hlsl_unit *unit, uint32_t end, hlsl_file *file, uint32_t line)
{
    inclusion *included = inclusion_at(unit, end);
    uint32_t line_delta = line - (physical_position(unit, included, end).line + 1);

    if (!file) {
        file = included->line_directives.count ? SPVB_LAST(&included->line_directives).file
                                               : included->file;
    }
    SPVB_PUSH(&unit->arena, &included->line_directives,
              (line_directive){end + 1, line_delta, file});
}

hlsl_position spvb_hlsl_position(hlsl_unit *unit, hlsl_span span)
{
    if (!span.start) {
        const hlsl_file *file = spvb_hlsl_file(unit, unit->source->name);
        return (hlsl_position){file->number, file->path, file->text, 0, 0};
    }
    const inclusion *included = inclusion_at(unit, span.start);
    hlsl_position position = physical_position(unit, included, span.start);
    uint32_t count = COUNT_UP_TO(included->line_directives, span.start);

    if (count) {
        const line_directive *last = &included->line_directives.items[count - 1];
        position.file = last->file->number;
        position.path = last->file->path;
        position.text = last->file->text;
        position.line += last->line_delta;
    }
    return position;
}

void spvb_hlsl_set_warning_rules(hlsl_unit *unit, uint32_t start, const hlsl_warning_rule *rules)
{
    inclusion *included = inclusion_at(unit, start);

    /* Keep the array sorted: the span of a _Pragma from a macro may start before the last
     * change. */
    if (included->rule_changes.count && SPVB_LAST(&included->rule_changes).start > start) {
        start = SPVB_LAST(&included->rule_changes).start;
    }
    if (rules != unit->options.warning_rules || included->rule_changes.count) {
        SPVB_PUSH(&unit->arena, &included->rule_changes, (rule_change){start, rules});
    }
}

const hlsl_warning_rule *spvb_hlsl_warning_rules(const hlsl_unit *unit, hlsl_span span)
{
    const inclusion *included = span.start ? inclusion_at(unit, span.start) : NULL;
    uint32_t count = included ? COUNT_UP_TO(included->rule_changes, span.start) : 0;

    return count ? included->rule_changes.items[count - 1].rules : unit->options.warning_rules;
}

hlsl_excerpt spvb_hlsl_excerpt(hlsl_unit *unit, hlsl_span span)
{
    const inclusion *included = inclusion_at(unit, span.start);
    hlsl_position position = physical_position(unit, included, span.start);
    const char *line = position.text + included->file->line_starts.items[position.line - 1];

    return (hlsl_excerpt){line, line + position.column - 1, included->included_at};
}
