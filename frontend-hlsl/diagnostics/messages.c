/* Collects errors, warnings and notes: each once, and not more than a person would read. */
#include "frontend-hlsl/diagnostics/messages.h"

#include <string.h>

enum {
    /* Of the notes on templates, and of those on includes, after one message. */
    LONGEST_CHAIN = 8,
    /* An error that is not shown again has still cost its search for a suggestion. */
    MOST_WITH_REPEATS = 10 * SPVB_LIMIT_HLSL_ERRORS,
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
    hlsl_message *place = &messages->list.items[index];
    memmove(place + 1, place, (messages->list.count - 1 - index) * sizeof *place);
    *place = message;
    return place;
}

static hlsl_message *append(hlsl_unit *unit, spvb_severity severity, hlsl_span span,
                            const char *text)
{
    return insert(unit, unit->messages->list.count, severity, span, text);
}

static void note_macro(hlsl_unit *unit, hlsl_span span)
{
    for (uint32_t i = 0; i < unit->messages->macro_uses.count; i++) {
        hlsl_use_of_macro use = unit->messages->macro_uses.items[i];
        if (use.span.start == span.start && use.span.length == span.length) {
            append(unit, SPVB_SEVERITY_NOTE, use.definition,
                   spvb_hlsl_format(unit, "in expansion of macro '%s'", use.name->text));
            return;
        }
    }
}

/* The innermost ones, and the outermost, which is where the user's own code asked. */
static void note_contexts(hlsl_unit *unit)
{
    const hlsl_messages *messages = unit->messages;

    for (uint32_t i = messages->contexts.count; i-- > 0;) {
        if (i == 0 || messages->contexts.count - i < LONGEST_CHAIN) {
            const hlsl_context *context = &messages->contexts.items[i];
            append(unit, SPVB_SEVERITY_NOTE, context->span,
                   context->describe(unit, context->state));
        }
    }
}

static void note_includes(hlsl_unit *unit, hlsl_span included_at)
{
    if (included_at.start == unit->messages->last_included_at) {
        return;
    }
    unit->messages->last_included_at = included_at.start;
    for (uint32_t count = 1; included_at.start; count++) {
        hlsl_span outer = spvb_hlsl_excerpt(unit, included_at).included_at;
        if (!outer.start || count < LONGEST_CHAIN) {
            append(unit, SPVB_SEVERITY_NOTE, included_at, "included from here")->excerpt.line =
                NULL;
        }
        included_at = outer;
    }
}

/* A template's body is checked once for each instance, and would say the same each time. */
static bool is_repeat(hlsl_unit *unit, hlsl_span span, const char *text)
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
    if (is_repeat(unit, span, text.items)) {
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
        unit->error_count > MOST_WITH_REPEATS) {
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

/* A warning never decides whether a template fits, whatever the flags make of it. */
static void warn(hlsl_unit *unit, const char *group, hlsl_span span, const char *format,
                 va_list arguments)
{
    hlsl_treatment treatment =
        unit->quiet_failure
            ? HLSL_IGNORE
            : spvb_hlsl_treatment_of(&unit->options, spvb_hlsl_warning_rules(unit, span), group);

    unit->messages->note_index = 0;
    if (treatment != HLSL_IGNORE) {
        report(unit, treatment == HLSL_FAIL ? SPVB_SEVERITY_ERROR : SPVB_SEVERITY_WARNING, span, "",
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
