/* One compilation: its memory, options, names and messages. Every stage sees this, and besides it
 * only the stages before its own: preprocess, syntax, check, emit.
 *
 * Running out of memory, like a fatal error, jumps back to the driver. So nothing checks for NULL,
 * and nothing is freed before the end. */
#ifndef SPVB_HLSL_UNIT_H
#define SPVB_HLSL_UNIT_H

#include "flags/hlsl_options.h"
#include "support/array.h"
#include "support/attributes.h"
#include "support/limits.h"
#include "support/map.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <setjmp.h>
#include <spvb/shader.h>

/* Some source text. `start` counts bytes through all the text that was read, and 0 is nowhere. */
typedef struct hlsl_span {
    uint32_t start;
    uint32_t length;
} hlsl_span;

/* An identifier. Equal ones are one object, on which each stage hangs what it knows of it. */
typedef struct hlsl_name {
    const char *text;
    uint32_t length;
    uint32_t hash;
    struct hlsl_name *next; /* In its bucket. */
    uint16_t keyword;       /* An hlsl_token_kind, or 0. */
    struct hlsl_macro *macro;
    struct syntax_binding *binding;
    struct hlsl_symbol *symbol;
} hlsl_name;

/* The table of names: see preprocess/name_table.c. */
typedef struct hlsl_names {
    hlsl_name **buckets;
    uint32_t mask; /* Of a hash, to give its bucket. */
    uint32_t count;
} hlsl_names;

typedef struct hlsl_unit {
    spvb_arena arena;
    jmp_buf escape;
    const spvb_shader *source;
    hlsl_options options;
    hlsl_names names;
    struct hlsl_files *files;
    uint32_t size_read;         /* The bytes of the source so far, with its includes in place. */
    hlsl_span recent_inclusion; /* The whole of the file in which spans were last joined. */
    struct hlsl_messages *messages;
    /* Code that is legal only after the optimizer's legalization, or nowhere. Emitting sets it. */
    hlsl_span needs_legalization;
    bool wants_legalization; /* Legalization may spare the module a device feature. */
    uint32_t error_count;
    uint32_t depth;
    /* Counts calls of spvb_hlsl_descend, as a measure of the size of the code that is checked. */
    uint32_t steps;
    uint32_t repeated_steps;
    bool *quiet_failure; /* If not NULL, an error only sets it, and nothing is said. */
} hlsl_unit;

#define HLSL_NEW(unit, type) ((type *)spvb_arena_object(&(unit)->arena, sizeof(type)))

hlsl_name *spvb_hlsl_intern(hlsl_unit *unit, const char *text, size_t length);
hlsl_name *spvb_hlsl_name(hlsl_unit *unit, const char *text);
const char *spvb_hlsl_format(hlsl_unit *unit, const char *format, ...) SPVB_PRINTF(2, 3);

/* All the text of the file that a span starts in. */
hlsl_span spvb_hlsl_inclusion_around(const hlsl_unit *unit, hlsl_span span);

/* From the start of one to the end of the other, or just `first` if they are in different files. */
static inline hlsl_span spvb_hlsl_join(hlsl_unit *unit, hlsl_span first, hlsl_span last)
{
    hlsl_span *file = &unit->recent_inclusion;
    uint32_t end = last.start + last.length;

    if (!first.start || last.start < first.start) {
        return first;
    }
    if (first.start - file->start > file->length) {
        *file = spvb_hlsl_inclusion_around(unit, first);
    }
    if (end - file->start <= file->length && end - first.start > first.length) {
        first.length = end - first.start;
    }
    return first;
}

/* Where a span starts, as #line has it. `file` numbers the distinct paths, with gaps; the main
 * file's is 0. A column counts bytes. Nowhere is line 0 and column 0 of the main file. */
typedef struct hlsl_position {
    uint32_t file;
    const char *path;
    const char *text; /* The whole file, or NULL if only a #line named it. */
    uint32_t line;
    uint32_t column;
} hlsl_position;

hlsl_position spvb_hlsl_position(hlsl_unit *unit, hlsl_span span);

/* Messages. A note belongs to the error or warning before it. */
SPVB_COLD void spvb_hlsl_error(hlsl_unit *unit, hlsl_span span, const char *format, ...)
    SPVB_PRINTF(3, 4);
SPVB_COLD void spvb_hlsl_note(hlsl_unit *unit, hlsl_span span, const char *format, ...)
    SPVB_PRINTF(3, 4);

/* A warning without a group. */
SPVB_COLD void spvb_hlsl_warning(hlsl_unit *unit, hlsl_span span, const char *format, ...)
    SPVB_PRINTF(3, 4);

/* A warning that the -W flags and `#pragma dxc diagnostic` know by DXC's name for its group. Raise
 * it only where DXC does, since -WX makes it an error. warnings.c lists the groups that are off by
 * default or part of another. */
SPVB_COLD void spvb_hlsl_group_warning(hlsl_unit *unit, const char *group, hlsl_span span,
                                       const char *format, ...) SPVB_PRINTF(4, 5);

/* An error for valid HLSL that spvb lacks: "not implemented: " and what it is. */
SPVB_COLD void spvb_hlsl_not_implemented(hlsl_unit *unit, hlsl_span span, const char *format, ...)
    SPVB_PRINTF(3, 4);

/* An error after which nothing useful can follow, such as a missing include or a passed limit. */
SPVB_COLD _Noreturn void spvb_hlsl_fatal(hlsl_unit *unit, hlsl_span span, const char *format, ...)
    SPVB_PRINTF(3, 4);

/* While one is pushed, each error ends in a note: "in the instantiation of 'f<int>'". */
typedef const char *hlsl_describer(hlsl_unit *unit, const void *state);
void spvb_hlsl_push_context(hlsl_unit *unit, hlsl_span span, hlsl_describer *describe,
                            const void *state);
void spvb_hlsl_pop_context(hlsl_unit *unit);

/* The module keeps spans as its positions, so that an error of the builder or of a pass is shown in
 * the source. Lines and columns are counted only then. */
static inline hlsl_span spvb_hlsl_span_at(spvb_position position)
{
    return (hlsl_span){position.offset, position.length};
}

/* Says that what is built from now on comes from this span, unless it is nowhere. */
static inline void spvb_hlsl_set_span(spvb_module *module, hlsl_span span)
{
    if (span.start) {
        spvb_set_position(module, (spvb_position){.offset = span.start, .length = span.length});
    }
}

static inline hlsl_span spvb_hlsl_current_span(const spvb_module *module)
{
    return spvb_hlsl_span_at(spvb_position_of(module, SPVB_NO_ID));
}

/* The end of a message: "; did you mean 'x'?", or nothing. */
static inline const char *spvb_hlsl_did_you_mean(hlsl_unit *unit, const spvb_suggestion *suggestion)
{
    return suggestion->best ? spvb_hlsl_format(unit, "; did you mean '%s'?", suggestion->best) : "";
}

/* Every recursion that input can drive goes between these two, so that the stack is bounded. */
static inline void spvb_hlsl_descend(hlsl_unit *unit, hlsl_span span)
{
    unit->steps++;
    if (++unit->depth > SPVB_LIMIT_HLSL_NESTING) {
        spvb_hlsl_fatal(unit, span, "this nests past the limit of %u levels",
                        SPVB_LIMIT_HLSL_NESTING);
    }
}

static inline void spvb_hlsl_ascend(hlsl_unit *unit)
{
    unit->depth--;
}

/* Charges steps to SPVB_LIMIT_HLSL_REPEATS. Whatever copies code calls this, since copies of copies
 * grow exponentially. */
static inline void spvb_hlsl_repeat(hlsl_unit *unit, uint32_t steps, hlsl_span span,
                                    const char *what)
{
    unit->repeated_steps += steps;
    if (unit->repeated_steps > SPVB_LIMIT_HLSL_REPEATS) {
        spvb_hlsl_fatal(unit, span, "%s expand the shader past the limit of %u expressions", what,
                        SPVB_LIMIT_HLSL_REPEATS);
    }
}

#endif
