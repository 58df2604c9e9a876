/* Collects errors and warnings, drops duplicates and those past the limits, and adds the notes
 * that say how the compiler got there: through which macro, template instances and includes. */
#include "frontend-hlsl/diagnostics/messages.h"

#include <string.h>

enum {
    /* A message gets at most this many notes on contexts, and as many on includes. */
    MAX_CHAIN_NOTES = 8,
    /* Duplicate errors are not shown, but each may have cost a search for a "did you mean". So
     * the compile also stops after this many, counting duplicates. */
    MAX_ERRORS_WITH_DUPLICATES = 10 * SPVB_LIMIT_HLSL_ERRORS,
};

static hlsl_message *insert(hlsl_unit *unit, uint32_t index, spvb_severity severity, hlsl_span span,
                            const char *text)
{
    hlsl_messages *messages = unit->messages;
    hlsl_position position = spvb_hlsl_position(unit, span);
    hlsl_message message = {{severity, position.path, position.line, position.column, text},
                            .length = span.length};

    if (span.start) {
        message.excerpt = spvb_hlsl_excerpt(unit, span);
    }
    SPVB_PUSH(&unit->arena, &messages->list, message);
    hlsl_message *slot = &messages->list.items[index];
    memmove(slot + 1, slot, (messages->list.count - 1 - index) * sizeof *slot);
    *slot = message;
    return slot;
}

static hlsl_message *append(hlsl_unit *unit, spvb_severity severity, hlsl_span span,
                            const char *text)
{
    return insert(unit, unit->messages->list.count, severity, span, text);
}

/* Adds "in expansion of macro" if the span is that of a macro invocation. */
static void note_macro(hlsl_unit *unit, hlsl_span span)
{
    for (uint32_t i = 0; i < unit->messages->expansion_sites.count; i++) {
        hlsl_expansion_site site = unit->messages->expansion_sites.items[i];
        if (site.span.start == span.start && site.span.length == span.length) {
            append(unit, SPVB_SEVERITY_NOTE, site.definition,
                   spvb_hlsl_format(unit, "in expansion of macro '%s'", site.name->text));
            return;
        }
    }
}

/* Notes the contexts from the inside out. A long chain loses its middle, and keeps the
 * outermost, which is in the user's own code. */
static void note_contexts(hlsl_unit *unit)
{
    const hlsl_messages *messages = unit->messages;

    for (uint32_t i = messages->contexts.count; i-- > 0;) {
        if (i == 0 || messages->contexts.count - i < MAX_CHAIN_NOTES) {
            const hlsl_context *context = &messages->contexts.items[i];
            append(unit, SPVB_SEVERITY_NOTE, context->span,
                   context->describe(unit, context->state));
        }
    }
}

/* Notes the chain of includes in the same way, unless the last message had the same chain. */
static void note_includes(hlsl_unit *unit, hlsl_span included_at)
{
    if (included_at.start == unit->messages->last_included_at) {
        return;
    }
    unit->messages->last_included_at = included_at.start;
    for (uint32_t count = 1; included_at.start; count++) {
        hlsl_span outer = spvb_hlsl_excerpt(unit, included_at).included_at;
        if (!outer.start || count < MAX_CHAIN_NOTES) {
            append(unit, SPVB_SEVERITY_NOTE, included_at, "included from here")->excerpt.line =
                NULL;
        }
        included_at = outer;
    }
}

/* Whether this text was already reported at this position, as happens when a template's body is
 * checked once for each instance. */
static bool is_duplicate(hlsl_unit *unit, hlsl_span span, const char *text)
{
    uint64_t key = spvb_hash_add(spvb_hash_bytes(text, strlen(text)), span.start);
    bool was_seen = spvb_map_get(&unit->messages->seen, key);

    spvb_map_set(&unit->arena, &unit->messages->seen, key, true);
    return was_seen;
}

static void report(hlsl_unit *unit, spvb_severity severity, hlsl_span span, const char *prefix,
                   const char *format, va_list arguments) SPVB_PRINTF(5, 0);

static void report(hlsl_unit *unit, spvb_severity severity, hlsl_span span, const char *prefix,
                   const char *format, va_list arguments)
{
    hlsl_messages *messages = unit->messages;
    bool is_error = severity == SPVB_SEVERITY_ERROR;
    uint32_t limit = is_error ? SPVB_LIMIT_HLSL_ERRORS : SPVB_LIMIT_HLSL_WARNINGS;
    spvb_text text = {0};

    messages->note_index = 0;
    if (unit->quiet_failure) {
        *unit->quiet_failure |= is_error;
        return;
    }
    unit->error_count += is_error;
    if (messages->counts[severity] > limit) {
        return;
    }
    spvb_text_append(&unit->arena, &text, prefix, strlen(prefix));
    spvb_text_print_list(&unit->arena, &text, format, arguments);
    if (is_duplicate(unit, span, text.items)) {
        return;
    }
    if (++messages->counts[severity] > limit) {
        append(unit, SPVB_SEVERITY_NOTE, (hlsl_span){0},
               is_error ? "there are more errors, which are not shown"
                        : "there are more warnings, which are not shown");
        return;
    }
    hlsl_span included_at = append(unit, severity, span, text.items)->excerpt.included_at;
    messages->note_index = messages->list.count;
    note_macro(unit, span);
    note_contexts(unit);
    note_includes(unit, included_at);
}

static void stop_after_too_many(hlsl_unit *unit)
{
    if (unit->messages->counts[SPVB_SEVERITY_ERROR] > SPVB_LIMIT_HLSL_ERRORS ||
        unit->error_count > MAX_ERRORS_WITH_DUPLICATES) {
        longjmp(unit->escape, 1);
    }
}

void spvb_hlsl_error(hlsl_unit *unit, hlsl_span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(unit, SPVB_SEVERITY_ERROR, span, "", format, arguments);
    va_end(arguments);
    stop_after_too_many(unit);
}

void spvb_hlsl_not_implemented(hlsl_unit *unit, hlsl_span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(unit, SPVB_SEVERITY_ERROR, span, "not implemented: ", format, arguments);
    va_end(arguments);
    stop_after_too_many(unit);
}

void spvb_hlsl_fatal(hlsl_unit *unit, hlsl_span span, const char *format, ...)
{
    va_list arguments;

    unit->quiet_failure = NULL;
    va_start(arguments, format);
    report(unit, SPVB_SEVERITY_ERROR, span, "", format, arguments);
    va_end(arguments);
    longjmp(unit->escape, 1);
}

static void warn(hlsl_unit *unit, const char *group, hlsl_span span, const char *format,
                 va_list arguments) SPVB_PRINTF(4, 0);

/* While the checker only tries whether code is valid (`quiet_failure`, as for SFINAE), warnings
 * are ignored. Otherwise -WX could change which template is chosen. */
static void warn(hlsl_unit *unit, const char *group, hlsl_span span, const char *format,
                 va_list arguments)
{
    hlsl_warning_action action =
        unit->quiet_failure
            ? HLSL_IGNORE
            : spvb_hlsl_warning_action(&unit->options, spvb_hlsl_warning_rules(unit, span), group);

    unit->messages->note_index = 0;
    if (action != HLSL_IGNORE) {
        report(unit, action == HLSL_FAIL ? SPVB_SEVERITY_ERROR : SPVB_SEVERITY_WARNING, span, "",
               format, arguments);
    }
}

void spvb_hlsl_warning(hlsl_unit *unit, hlsl_span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    warn(unit, "", span, format, arguments);
    va_end(arguments);
    stop_after_too_many(unit);
}

void spvb_hlsl_group_warning(hlsl_unit *unit, const char *group, hlsl_span span, const char *format,
                             ...)
{
    va_list arguments;

    va_start(arguments, format);
    warn(unit, group, span, format, arguments);
    va_end(arguments);
    stop_after_too_many(unit);
}

void spvb_hlsl_note(hlsl_unit *unit, hlsl_span span, const char *format, ...)
{
    spvb_text text = {0};
    va_list arguments;

    if (!unit->messages->note_index) {
        return;
    }
    va_start(arguments, format);
    spvb_text_print_list(&unit->arena, &text, format, arguments);
    va_end(arguments);
    hlsl_message *note = insert(unit, unit->messages->note_index++, SPVB_SEVERITY_NOTE, span,
                                spvb_text_string(&text));
    /* The line need not be shown twice in a row. */
    if (note->excerpt.start == note[-1].excerpt.start) {
        note->excerpt.line = NULL;
    }
}

void spvb_hlsl_push_context(hlsl_unit *unit, hlsl_span span, hlsl_describer *describe,
                            const void *state)
{
    SPVB_PUSH(&unit->arena, &unit->messages->contexts, (hlsl_context){span, describe, state});
}

void spvb_hlsl_pop_context(hlsl_unit *unit)
{
    unit->messages->contexts.count--;
}

const char *spvb_hlsl_format(hlsl_unit *unit, const char *format, ...)
{
    spvb_text text = {0};
    va_list arguments;

    va_start(arguments, format);
    spvb_text_print_list(&unit->arena, &text, format, arguments);
    va_end(arguments);
    return spvb_text_string(&text);
}
