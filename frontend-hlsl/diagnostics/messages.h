/* The messages of a unit, as the driver reads them out. unit.h has the calls that make them. */
#ifndef SPVB_HLSL_MESSAGES_H
#define SPVB_HLSL_MESSAGES_H

#include "frontend-hlsl/source/source_map.h"

#include <spvb/hlsl.h>

typedef struct hlsl_message {
    spvb_diagnostic diagnostic;
    hlsl_excerpt excerpt; /* Its `line` is NULL if there is none to show. */
    uint32_t length;
} hlsl_message;

typedef struct hlsl_context {
    hlsl_span span;
    hlsl_describer *describe;
    const void *state;
} hlsl_context;

/* One that stands in the source. The tokens of the macro's body have its span. */
typedef struct hlsl_use_of_macro {
    hlsl_span span;
    hlsl_span definition;
    const hlsl_name *name;
} hlsl_use_of_macro;

/* A zeroed one is empty. */
typedef struct hlsl_messages {
    SPVB_ARRAY(hlsl_message) list;
    SPVB_ARRAY(hlsl_context) contexts;
    SPVB_ARRAY(hlsl_use_of_macro) macro_uses;
    spvb_map seen;
    /* Where the next note goes, which is before those on contexts and includes. 0 drops it. */
    uint32_t note_index;
    uint32_t counts[SPVB_SEVERITY_NOTE];
    uint32_t last_included_at;
} hlsl_messages;

/* render.c: appends the message as a terminal shows it. */
void spvb_hlsl_render(spvb_arena *arena, spvb_text *text, const hlsl_message *message,
                      const hlsl_options *options);

#endif
