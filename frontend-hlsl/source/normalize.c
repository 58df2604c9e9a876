/* Turns a file's bytes into the text that the lexer reads: C's translation phases 1 and 2 (C11
 * 5.1.1.2). The byte-order mark goes, NULs become spaces, every line ends in "\n", and lines are
 * spliced.
 *
 * Line splicing: a backslash at the end of a line joins it to the next, even in the middle of a
 * token. A lexer that allowed for that at every character would be slow and intricate. So the
 * splices are taken out beforehand, in a second copy of the text, and each is recorded so that
 * the source map can find the original line and column:
 *
 *     text      flo\<newline>at x;
 *     spliced   float x;
 *     splices   {.offset = 3, .removed = 2}
 *
 * The `x` is at offset 6 of the spliced text. The last splice at or before 6 has removed 2
 * bytes, so it is at offset 8 of the text: line 2, column 4. A file without splices needs no
 * copy. */
#include "frontend-hlsl/source/source_map.h"

#include <string.h>

/* Replaces each NUL with a space, as DXC does. Returns false if the file looks like UTF-16,
 * UTF-32 or binary data: it has NULs, and either starts with 0xFE or 0xFF (a wide byte-order
 * mark) or is more than an eighth NULs. NULs that pad its end do not count. */
static bool replace_nuls(char *text, size_t size)
{
    size_t trailing = 0;
    size_t count = 0;

    /* Skipping the loop saves 2.5% of the instructions on the benchmark's 250-line shader. */
    if (!memchr(text, '\0', size)) {
        return true;
    }
    for (size_t i = 0; i < size; i++) {
        if (text[i]) {
            count += trailing;
            trailing = 0;
        } else {
            text[i] = ' ';
            trailing++;
        }
    }
    return (unsigned char)text[0] < 0xfe && count <= 1 + (size - trailing) / 8;
}

/* Rewrites each line end as "\n", in place, and returns the new size. As in DXC, a line ends in
 * CR, LF, CR LF or LF CR. */
static size_t unify_line_ends(char *text, size_t size)
{
    char *end = text;

    /* Skipping the loop saves 3.5% of the instructions on the benchmark's 250-line shader. */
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

/* Fills in `spliced` and `splices`. As in DXC, spaces may follow the backslash. */
static void splice_lines(hlsl_unit *unit, hlsl_file *file, size_t size)
{
    const char *rest = file->text;
    spvb_text spliced = {0};

    for (const char *next = strchr(rest, '\\'); next; next = strchr(next + 1, '\\')) {
        const char *end = next + 1 + strspn(next + 1, " \t\f\v");
        if (*end == '\n') {
            (void)SPVB_RESERVE(&unit->arena, &spliced, size);
            spvb_text_append(&unit->arena, &spliced, rest, (size_t)(next - rest));
            rest = end + 1;
            SPVB_PUSH(&unit->arena, &file->splices,
                      (hlsl_splice){spliced.count, (uint32_t)(rest - file->text) - spliced.count});
        }
    }
    file->spliced = file->text;
    file->spliced_size = (uint32_t)size;
    if (file->splices.count) {
        spvb_text_append(&unit->arena, &spliced, rest, strlen(rest));
        file->spliced = spliced.items;
        file->spliced_size = spliced.count;
    }
}

void spvb_hlsl_set_file_text(hlsl_unit *unit, hlsl_file *file, const char *bytes, size_t size,
                             hlsl_span included_at)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";

    spvb_hlsl_check_source_size(unit, size, included_at);
    if (size >= strlen(byte_order_mark) &&
        memcmp(bytes, byte_order_mark, strlen(byte_order_mark)) == 0) {
        bytes += strlen(byte_order_mark);
        size -= strlen(byte_order_mark);
    }
    char *text = spvb_arena_copy_string(&unit->arena, bytes, size);
    if (!replace_nuls(text, size)) {
        /* Include it as an empty file, so that the error has a position in it. */
        file->text = file->spliced = "";
        spvb_hlsl_fatal(unit, (hlsl_span){spvb_hlsl_begin_inclusion(unit, file, included_at), 0},
                        "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8");
    }
    file->text = text;
    splice_lines(unit, file, unify_line_ends(text, size));
}
