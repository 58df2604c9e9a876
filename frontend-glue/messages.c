/* The status and the diagnostics of a call. Each diagnostic is kept both as data and as text. */
#include "frontend-glue/context.h"

#include <string.h>

enum {
    /* A longer line is generated code, and would bury the message. */
    LONGEST_QUOTED_LINE = 240
};

const char *spvb_glue_messages(const spvb_glue *glue)
{
    if (spvb_glue_status(glue) == SPVB_ERROR_MEMORY) {
        return "out of memory\n";
    }
    return spvb_text_string(&glue->messages);
}

void spvb_glue_set_status(spvb_glue *glue, spvb_status status)
{
    if (glue->status == SPVB_OK) {
        glue->status = status;
    }
}

spvb_diagnostic spvb_glue_copy_diagnostic(spvb_arena *arena, const spvb_diagnostic *diagnostic)
{
    spvb_diagnostic copy = *diagnostic;

    copy.path = spvb_glue_copy_string(arena, diagnostic->path);
    copy.message = spvb_glue_copy_string(arena, diagnostic->message);
    return copy;
}

/* Records a diagnostic, and appends "PATH:LINE:COLUMN: SEVERITY: TEXT", or without a file TEXT. */
SPVB_PRINTF(3, 0)
static void add_diagnostic(spvb_glue *glue, spvb_diagnostic diagnostic, const char *format,
                           va_list arguments)
{
    static const char *const severities[] = {[SPVB_SEVERITY_ERROR] = "error",
                                             [SPVB_SEVERITY_WARNING] = "warning",
                                             [SPVB_SEVERITY_NOTE] = "note"};
    spvb_arena *arena = &glue->arena;
    spvb_text message = {0};

    spvb_text_print_list(arena, &message, format, arguments);
    diagnostic.message = spvb_text_string(&message);
    if (*diagnostic.path || glue->call.subject) {
        spvb_text_print(arena, &glue->messages, "%s:", diagnostic.path);
        if (diagnostic.line) {
            spvb_text_print(arena, &glue->messages, "%u:", diagnostic.line);
        }
        if (diagnostic.column) {
            spvb_text_print(arena, &glue->messages, "%u:", diagnostic.column);
        }
        spvb_text_print(arena, &glue->messages, " %s: ", severities[diagnostic.severity]);
    }
    spvb_text_print(arena, &glue->messages, "%s\n", diagnostic.message);
    diagnostic.path = spvb_glue_copy_string(arena, diagnostic.path);
    SPVB_PUSH(arena, &glue->call.diagnostics, diagnostic);
}

bool spvb_glue_fail(spvb_glue *glue, spvb_status status, const char *format, ...)
{
    const char *path = glue->call.subject ? glue->call.subject : "";
    va_list arguments;

    spvb_glue_set_status(glue, status);
    va_start(arguments, format);
    add_diagnostic(glue, (spvb_diagnostic){SPVB_SEVERITY_ERROR, .path = path}, format, arguments);
    va_end(arguments);
    return false;
}

static void quote_line(spvb_glue *glue, spvb_file_position position)
{
    const char *line = spvb_glue_find_line(position.file, position.line);
    size_t length = line ? strcspn(line, "\n") : 0;

    if (!length || length > LONGEST_QUOTED_LINE || position.column > length + 1) {
        return;
    }
    if (strstr(position.file->text.items, "#line")) {
        return; /* A #line may have renumbered the lines. */
    }
    spvb_text_print(&glue->arena, &glue->messages, "%.*s\n", (int)length, line);
    for (size_t i = 0; i + 1 < position.column; i++) {
        if (!spvb_glue_continues_character(line[i])) {
            spvb_text_append(&glue->arena, &glue->messages, line[i] == '\t' ? "\t" : " ", 1);
        }
    }
    spvb_text_append(&glue->arena, &glue->messages, "^\n", 2);
}

void spvb_glue_report(spvb_glue *glue, spvb_file_position position, spvb_severity severity,
                      const char *format, ...)
{
    spvb_diagnostic diagnostic = {severity, position.file->name, (uint32_t)position.line,
                                  .column = position.line ? (uint32_t)position.column : 0};
    va_list arguments;

    if (severity == SPVB_SEVERITY_ERROR) {
        spvb_glue_set_status(glue, SPVB_ERROR_SOURCE);
    }
    va_start(arguments, format);
    add_diagnostic(glue, diagnostic, format, arguments);
    va_end(arguments);
    if (diagnostic.column) {
        quote_line(glue, position);
    }
}

void spvb_glue_continue_message(spvb_glue *glue, const char *line)
{
    spvb_text longer = {0};

    if (glue->call.diagnostics.count) {
        spvb_diagnostic *last = &SPVB_LAST(&glue->call.diagnostics);
        spvb_text_print(&glue->arena, &longer, "%s\n%s", last->message, line);
        last->message = spvb_text_string(&longer);
        spvb_text_print(&glue->arena, &glue->messages, "    %s\n", line);
    }
}
