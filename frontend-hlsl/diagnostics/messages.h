/* The list of a unit's errors, warnings and notes. unit.h declares the calls that add to it. */
#ifndef SPVB_HLSL_MESSAGES_H
#define SPVB_HLSL_MESSAGES_H

#include "frontend-hlsl/source/source_map.h"

#include <spvb/hlsl.h>

typedef struct hlsl_message {
    spvb_diagnostic diagnostic;
    hlsl_excerpt excerpt; /* Its `line` is NULL if no source is to be quoted. */
    uint32_t length;      /* Of the span, to underline. */
} hlsl_message;

/* What the compiler is in the middle of, such as a template's instantiation. Each message gets a
 * note for it. `describe` makes that note's text, and is called only then. */
typedef struct hlsl_context {
    hlsl_span span;
    hlsl_describer *describe;
    const void *state;
} hlsl_context;

/* A macro invocation that is written in the source, not produced by another macro. The tokens of
 * the macro's body all get its span, so a message with exactly this span arose inside the macro. */
typedef struct hlsl_expansion_site {
    hlsl_span span;
    hlsl_span definition;
    const hlsl_name *name;
} hlsl_expansion_site;

/* A zeroed one is empty. */
typedef struct hlsl_messages {
    SPVB_ARRAY(hlsl_message) list;
    SPVB_ARRAY(hlsl_context) contexts;
    SPVB_ARRAY(hlsl_expansion_site) expansion_sites;
    spvb_map seen; /* A set: the hashes of the messages' texts and positions. */
    /* Where in `list` spvb_hlsl_note inserts: after the last message and its own notes, but
     * before the automatic ones on macros, contexts and includes. 0 if that message was
     * suppressed, and its notes are to be too. */
    uint32_t note_index;
    uint32_t counts[SPVB_SEVERITY_NOTE]; /* Of errors and of warnings, by severity. */
    uint32_t last_included_at; /* Of the last message, so as not to repeat its include chain. */
} hlsl_messages;

/* render.c: appends the message as a terminal shows it. */
void spvb_hlsl_render(spvb_arena *arena, spvb_text *text, const hlsl_message *message,
                      const hlsl_options *options);

#endif
