/* Keeps the text of each file, and finds the file, line and column of a span. */
#include "frontend-hlsl/source/source_map.h"

#include <string.h>

/* A #line. */
typedef struct renumbering {
    uint32_t start;
    uint32_t shift; /* Added to the true line, modulo 2^32. */
    hlsl_file *file;
} renumbering;

typedef struct rule_change {
    uint32_t start;
    const hlsl_warning_rule *rules;
} rule_change;

/* One pass through a file. Each has a range of span starts to itself. */
typedef struct reading {
    uint32_t start;
    hlsl_file *file;
    hlsl_span included_at;
    SPVB_ARRAY(renumbering) renumberings;
    SPVB_ARRAY(rule_change) rule_changes;
} reading;

struct hlsl_files {
    spvb_map by_path;
    SPVB_ARRAY(reading) readings;
};

/* How many items open with a number that is at most `wanted`. They are sorted by that number. */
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

/* As in DXC, a line ends in CR, in LF, or in both in either order. Returns the size that is left.
 */
static size_t unify_line_ends(char *text, size_t size)
{
    char *end = text;

    if (!memchr(text, '\r', size)) {
        return size;
    }
    for (const char *next = text; *next; next++) {
        char character = *next;
        if (character == '\r' || character == '\n') {
            next += next[1] == (character == '\r' ? '\n' : '\r');
            character = '\n';
        }
        *end++ = character;
    }
    *end = '\0';
    return (size_t)(end - text);
}

/* As in DXC, blanks may come between the backslash and the end of the line. */
static void join_lines(hlsl_unit *unit, hlsl_file *file, size_t size)
{
    const char *rest = file->text;
    spvb_text joined = {0};

    for (const char *next = strchr(rest, '\\'); next; next = strchr(next + 1, '\\')) {
        const char *end = next + 1 + strspn(next + 1, " \t\f\v");
        if (*end == '\n') {
            (void)SPVB_RESERVE(&unit->arena, &joined, size);
            spvb_text_append(&unit->arena, &joined, rest, (size_t)(next - rest));
            rest = end + 1;
            SPVB_PUSH(&unit->arena, &file->splices,
                      (hlsl_splice){joined.count, (uint32_t)(rest - file->text) - joined.count});
        }
    }
    file->joined = file->text;
    file->joined_size = (uint32_t)size;
    if (file->splices.count) {
        spvb_text_append(&unit->arena, &joined, rest, strlen(rest));
        file->joined = joined.items;
        file->joined_size = joined.count;
    }
}

uint32_t spvb_hlsl_splices_up_to(const hlsl_file *file, uint32_t offset)
{
    return COUNT_UP_TO(file->splices, offset);
}

/* As in DXC, a stray NUL byte is a blank. False if the NULs are too many for that: the text opens
 * with the byte-order mark of a wider encoding, or more than one byte in eight is a NUL, not
 * counting those that pad its end. */
static bool blank_out_nuls(char *text, size_t size)
{
    size_t pending = 0;
    size_t count = 0;

    if (!memchr(text, '\0', size)) {
        return true;
    }
    for (size_t i = 0; i < size; i++) {
        if (text[i]) {
            count += pending;
            pending = 0;
        } else {
            text[i] = ' ';
            pending++;
        }
    }
    return (unsigned char)text[0] < 0xfe && count <= 1 + (size - pending) / 8;
}

static void check_size(hlsl_unit *unit, size_t size, hlsl_span included_at)
{
    if (size > SPVB_LIMIT_FILE_SIZE || unit->size_read + size > SPVB_LIMIT_FILE_SIZE) {
        spvb_hlsl_fatal(unit, included_at,
                        "with its includes the source is larger than the limit of %d MiB",
                        SPVB_LIMIT_FILE_SIZE >> 20);
    }
}

void spvb_hlsl_set_text(hlsl_unit *unit, hlsl_file *file, const char *bytes, size_t size,
                        hlsl_span included_at)
{
    static const char mark[] = "\xef\xbb\xbf";

    check_size(unit, size, included_at);
    if (size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0) {
        bytes += strlen(mark);
        size -= strlen(mark);
    }
    char *text = spvb_arena_copy_string(&unit->arena, bytes, size);
    if (!blank_out_nuls(text, size)) {
        file->text = file->joined = "";
        spvb_hlsl_fatal(unit, (hlsl_span){spvb_hlsl_begin_reading(unit, file, included_at), 0},
                        "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8");
    }
    file->text = text;
    join_lines(unit, file, unify_line_ends(text, size));
}

uint32_t spvb_hlsl_begin_reading(hlsl_unit *unit, hlsl_file *file, hlsl_span included_at)
{
    struct hlsl_files *files = unit->files;

    check_size(unit, file->joined_size, included_at);
    /* The end of each file is a place too, and 0 is none. */
    uint32_t start = 1 + unit->size_read + files->readings.count;
    SPVB_PUSH(&unit->arena, &files->readings,
              (reading){.start = start, .file = file, .included_at = included_at});
    unit->size_read += file->joined_size;
    return start;
}

static reading *reading_at(const hlsl_unit *unit, uint32_t start)
{
    return &unit->files->readings.items[COUNT_UP_TO(unit->files->readings, start) - 1];
}

hlsl_span spvb_hlsl_reading_around(const hlsl_unit *unit, hlsl_span span)
{
    const reading *pass = reading_at(unit, span.start);

    return (hlsl_span){pass->start, pass->file->joined_size};
}

/* The true line and column of a place. */
static hlsl_position locate(hlsl_unit *unit, const reading *pass, uint32_t start)
{
    hlsl_file *file = pass->file;
    uint32_t offset = start - pass->start;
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

void spvb_hlsl_renumber(hlsl_unit *unit, uint32_t end, hlsl_file *file, uint32_t line)
{
    reading *pass = reading_at(unit, end);
    uint32_t shift = line - (locate(unit, pass, end).line + 1);

    if (!file) {
        file = pass->renumberings.count ? SPVB_LAST(&pass->renumberings).file : pass->file;
    }
    SPVB_PUSH(&unit->arena, &pass->renumberings, (renumbering){end + 1, shift, file});
}

hlsl_position spvb_hlsl_position(hlsl_unit *unit, hlsl_span span)
{
    if (!span.start) {
        const hlsl_file *file = spvb_hlsl_file(unit, unit->source->name);
        return (hlsl_position){file->number, file->path, file->text, 0, 0};
    }
    const reading *pass = reading_at(unit, span.start);
    hlsl_position position = locate(unit, pass, span.start);
    uint32_t count = COUNT_UP_TO(pass->renumberings, span.start);

    if (count) {
        const renumbering *last = &pass->renumberings.items[count - 1];
        position.file = last->file->number;
        position.path = last->file->path;
        position.text = last->file->text;
        position.line += last->shift;
    }
    return position;
}

void spvb_hlsl_set_warning_rules(hlsl_unit *unit, uint32_t start, const hlsl_warning_rule *rules)
{
    reading *pass = reading_at(unit, start);

    /* The changes stay sorted. */
    if (pass->rule_changes.count && SPVB_LAST(&pass->rule_changes).start > start) {
        start = SPVB_LAST(&pass->rule_changes).start;
    }
    if (rules != unit->options.warning_rules || pass->rule_changes.count) {
        SPVB_PUSH(&unit->arena, &pass->rule_changes, (rule_change){start, rules});
    }
}

const hlsl_warning_rule *spvb_hlsl_warning_rules(const hlsl_unit *unit, hlsl_span span)
{
    const reading *pass = span.start ? reading_at(unit, span.start) : NULL;
    uint32_t count = pass ? COUNT_UP_TO(pass->rule_changes, span.start) : 0;

    return count ? pass->rule_changes.items[count - 1].rules : unit->options.warning_rules;
}

hlsl_excerpt spvb_hlsl_excerpt(hlsl_unit *unit, hlsl_span span)
{
    const reading *pass = reading_at(unit, span.start);
    hlsl_position position = locate(unit, pass, span.start);
    const char *line = position.text + pass->file->line_starts.items[position.line - 1];

    return (hlsl_excerpt){line, line + position.column - 1, pass->included_at};
}

uint32_t spvb_hlsl_decode(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    uint32_t length = 1 + (bytes[0] >= 0xc2) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & 0x7fu >> length;

    if (length == 1) {
        return bytes[0] < 0x80 ? bytes[0] : HLSL_NOT_UTF8;
    }
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return HLSL_NOT_UTF8;
        }
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *text += length - 1;
    return code;
}
