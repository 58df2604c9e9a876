/* The text that a unit has read, and the way from a span back to a file and a line. */
#ifndef SPVB_HLSL_FILES_H
#define SPVB_HLSL_FILES_H

#include "frontend-hlsl/diagnostics/warnings.h"

/* Where a backslash joined two lines. */
typedef struct hlsl_splice {
    uint32_t offset;  /* In the joined text. */
    uint32_t removed; /* The bytes that this one and all before it took out. */
} hlsl_splice;

typedef struct hlsl_file {
    const char *path;
    uint32_t number;
    /* With no byte-order mark, "\n" at the ends of lines, and a NUL only after it. NULL if it is
     * unread. */
    const char *text;
    /* The same without its line splices. Spans count in this. */
    const char *joined;
    uint32_t joined_size;
    SPVB_ARRAY(hlsl_splice) splices;
    spvb_word_array line_starts; /* Found when a position is first asked for. */

    /* What the preprocessor has learnt. */
    bool is_missing;
    bool is_read_once;
    hlsl_name *guard; /* While this is defined, the file holds nothing. */
    struct hlsl_file *canonical;
} hlsl_file;

/* A place as the file has it, whatever #line says. */
typedef struct hlsl_excerpt {
    const char *line;  /* Up to "\n" or NUL. */
    const char *start; /* Within `line`. */
    hlsl_span included_at;
} hlsl_excerpt;

/* Equal paths give one object. */
hlsl_file *spvb_hlsl_file(hlsl_unit *unit, const char *path);

/* Copies a file's bytes, however an editor saved them. */
void spvb_hlsl_set_text(hlsl_unit *unit, hlsl_file *file, const char *bytes, size_t size,
                        hlsl_span included_at);

/* How many of the file's splices are at or before this offset of its joined text. */
uint32_t spvb_hlsl_splices_up_to(const hlsl_file *file, uint32_t offset);

/* Starts one pass through a file. Returns the `start` of a span at its first byte. */
uint32_t spvb_hlsl_begin_reading(hlsl_unit *unit, hlsl_file *file, hlsl_span included_at);

/* Makes the line after the one that holds `end` line `line` of `file`. NULL keeps the file. */
void spvb_hlsl_renumber(hlsl_unit *unit, uint32_t end, hlsl_file *file, uint32_t line);

/* The rules hold from `start` on, in that pass through its file. Elsewhere the flags' rules do. */
void spvb_hlsl_set_warning_rules(hlsl_unit *unit, uint32_t start, const hlsl_warning_rule *rules);
const hlsl_warning_rule *spvb_hlsl_warning_rules(const hlsl_unit *unit, hlsl_span span);

/* The span must be somewhere. */
hlsl_excerpt spvb_hlsl_excerpt(hlsl_unit *unit, hlsl_span span);

#define HLSL_NOT_UTF8 UINT32_MAX

/* Steps over one character and gives its code, or over one byte and gives HLSL_NOT_UTF8. */
uint32_t spvb_hlsl_decode(const char **text);

#endif
