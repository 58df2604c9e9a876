/* The source map: the files that a unit has read, and the file, line and column of each span.
 *
 * Every token and tree node has a position, and hardly any is ever shown. So a span stores no file,
 * line or column, but one 32-bit number, its `start`: a *source offset* into an imaginary string
 * made of all the files end to end. Each *inclusion* (the main file, or one #include) takes the
 * next free range of offsets: one for each byte of its spliced text, and one for its end. A header
 * that is included twice takes two ranges, so an offset also tells which #include led there.
 *
 *     source offsets   inclusion
 *     0                none: "nowhere"
 *     1 to 101         main.hlsl, of 100 bytes
 *     102 to 142       a.h, of 40 bytes
 *     143 to 183       a.h again
 *
 * A position is worked out only when it is asked for, by four binary searches. For offset 150:
 * 1. The inclusions give byte 7 of the second a.h.
 * 2. The file's splices give the same byte in the text as it was written (see normalize.c).
 * 3. The file's line starts give the physical line, and what is left is the column.
 * 4. The inclusion's #line directives may give another path and line number. */
#ifndef SPVB_HLSL_SOURCE_MAP_H
#define SPVB_HLSL_SOURCE_MAP_H

#include "frontend-hlsl/diagnostics/warnings.h"

/* Where a backslash and the line end after it were taken out. */
typedef struct hlsl_splice {
    uint32_t offset;  /* In the spliced text, of the byte that followed them. */
    uint32_t removed; /* The bytes that this splice and all earlier ones took out. */
} hlsl_splice;

/* A path that was named, by an #include's search or a #line, and its text if it has been read. */
typedef struct hlsl_file {
    const char *path;
    uint32_t number; /* Counts the paths in the order in which they were first named. */
    /* NULL until the file is read. It has no byte-order mark, its lines end in "\n", and its only
     * NUL is the terminator. Messages quote this. */
    const char *text;
    /* `text` with its line splices taken out. The lexer reads this, and spans count its bytes. */
    const char *spliced;
    uint32_t spliced_size;
    SPVB_ARRAY(hlsl_splice) splices;
    spvb_word_array line_starts; /* Offsets in `text`. Filled in when a position is first needed. */

    /* The rest belongs to preprocess/includes.c. */
    bool is_missing;             /* The include callback did not find it. */
    bool has_pragma_once;        /* Set on the canonical file only. */
    hlsl_name *guard;            /* The macro of its include guard, or NULL. */
    struct hlsl_file *canonical; /* The same for all paths to one file. NULL until needed. */
} hlsl_file;

/* The physical line on which a span starts, for a message to quote. #line does not affect it. */
typedef struct hlsl_excerpt {
    const char *line;      /* It ends at "\n" or NUL. */
    const char *start;     /* The span's first byte, within `line`. */
    hlsl_span included_at; /* The #include that led to the file. Nowhere for the main file. */
} hlsl_excerpt;

/* Finds or creates the file of a path. Paths are compared byte for byte. Nothing is read. */
hlsl_file *spvb_hlsl_file(hlsl_unit *unit, const char *path);

/* normalize.c: gives the file a normalized copy of the bytes. An error is put at `included_at`. */
void spvb_hlsl_set_file_text(hlsl_unit *unit, hlsl_file *file, const char *bytes, size_t size,
                             hlsl_span included_at);

/* A fatal error if `size` more bytes would take the source past SPVB_LIMIT_FILE_SIZE. */
void spvb_hlsl_check_source_size(hlsl_unit *unit, size_t size, hlsl_span included_at);

/* How many of the file's splices are at or before this offset of its spliced text. */
uint32_t spvb_hlsl_splices_up_to(const hlsl_file *file, uint32_t offset);

/* Gives the file the next range of source offsets, and returns that of its first byte. */
uint32_t spvb_hlsl_begin_inclusion(hlsl_unit *unit, hlsl_file *file, hlsl_span included_at);

/* Records a #line whose own line ends at the source offset `end`: the next line counts as line
 * `line` of `file`. If `file` is NULL, the path stays as it was. */
void spvb_hlsl_add_line_directive(hlsl_unit *unit, uint32_t end, hlsl_file *file, uint32_t line);

/* Records that `rules` apply from the source offset `start` to the next change in that inclusion.
 * The checker warns long after the pragmas were read, so it has to look the rules up by span. */
void spvb_hlsl_set_warning_rules(hlsl_unit *unit, uint32_t start, const hlsl_warning_rule *rules);

/* The rules at a span. Where none were recorded, those of the flags. */
const hlsl_warning_rule *spvb_hlsl_warning_rules(const hlsl_unit *unit, hlsl_span span);

/* `span.start` must not be 0. */
hlsl_excerpt spvb_hlsl_excerpt(hlsl_unit *unit, hlsl_span span);

#endif
