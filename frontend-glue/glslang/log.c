/* Rewrites glslang's logs as spvb's messages. A line of a log looks like
 *
 *     ERROR: 0:7:17: 'subtotal' : undeclared identifier
 *
 * where the 0 stands for the main file. A file that a #line names is there by that name. */
#include "frontend-glue/glslang/job.h"

#include "support/limits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How a message starts. A line with none of these continues the message before it. */
static const struct prefix {
    const char *text;
    spvb_severity severity;
    const char *preface;
} prefixes[] = {
    {"ERROR: ", SPVB_SEVERITY_ERROR, ""},
    {"INTERNAL ERROR: ", SPVB_SEVERITY_ERROR, "glslang met a fault of its own: "},
    {"UNIMPLEMENTED: ", SPVB_SEVERITY_ERROR, "not implemented in glslang: "},
    {"WARNING: ", SPVB_SEVERITY_WARNING, ""},
    /* The code generator's. It goes on without what it lacks, which makes wrong code. */
    {"error: ", SPVB_SEVERITY_ERROR, ""},
    {"Missing functionality: ", SPVB_SEVERITY_ERROR, "not implemented in glslang: "},
    {"TBD functionality: ", SPVB_SEVERITY_WARNING, "not implemented in glslang: "},
    {"warning: ", SPVB_SEVERITY_WARNING, ""},
};

static bool skip(char **text, const char *prefix)
{
    bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;

    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static const spvb_source_file *file_named(const spvb_glslang_job *job, const char *name)
{
    if (strcmp(name, job->file->name) == 0 || !name[strspn(name, "0123456789")]) {
        return job->file;
    }
    for (uint32_t i = 0; i < job->includes.count; i++) {
        if (strcmp(name, job->includes.items[i]->name) == 0) {
            return job->includes.items[i];
        }
    }
    return NULL;
}

/* Cuts "NAME:LINE:COLUMN: " off the text, and returns the name. NULL if it has no position. */
static const char *take_position(char **text, spvb_file_position *position)
{
    for (char *colon = strchr(*text, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = colon;
        unsigned long line = isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : 0;
        unsigned long column = end > colon && *end == ':' ? strtoul(end + 1, &end, 10) : 0;
        if (end > colon && *end == ':') {
            const char *name = *text;
            *colon = '\0';
            *text = end + 1;
            position->line = line;
            position->column = column;
            return name;
        }
    }
    return NULL;
}

/* glslang pads its messages with blanks, and quotes a token even when it has none. */
static char *tidy(char *text)
{
    text += strspn(text, " ");
    skip(&text, "'' :");
    char *end = text;
    for (const char *next = text; *next; next++) {
        bool ends_token = *next == ' ' && next[1] == ':' && end > text && end[-1] == '\'';
        bool is_padding = *next == ' ' && (end == text || next[1] == ' ' || !next[1]);
        if (!ends_token && !is_padding) {
            *end++ = *next;
        }
    }
    *end = '\0';
    return text;
}

/* A second error in one line nearly always follows from the first. */
static bool follows_error(const spvb_glslang_job *job, const char *name,
                          spvb_file_position position)
{
    const spvb_glue_call *call = &job->glue->call;
    const spvb_diagnostic *last = call->diagnostics.count ? &SPVB_LAST(&call->diagnostics) : NULL;
    const spvb_source_file *file = name ? file_named(job, name) : NULL;

    return name && last && last->severity == SPVB_SEVERITY_ERROR && last->line == position.line &&
           strcmp(last->path, file ? file->name : name) == 0;
}

/* False if the message is hidden. */
static bool report_message(const spvb_glslang_job *job, const struct prefix *prefix, char *text)
{
    spvb_file_position position = {job->file, 0, 0};
    const char *name = take_position(&text, &position);
    spvb_source_file elsewhere = {.name = name};
    bool has_only_errors = job->flags.has_werror || job->flags.has_wx;
    spvb_severity severity = has_only_errors ? SPVB_SEVERITY_ERROR : prefix->severity;

    text = tidy(text);
    if (strstr(text, "stage: Entry point not found")) {
        /* For HLSL glslang only warns, and makes an empty shader. */
        spvb_glue_report(job->glue, position, SPVB_SEVERITY_ERROR, "there is no entry point '%s'",
                         job->entry_point);
    } else if (follows_error(job, name, position) ||
               (prefix->severity == SPVB_SEVERITY_WARNING && job->flags.hides_warnings)) {
        return false;
    } else if (name && strcmp(name, "-1") == 0) {
        position.line = 0;
        spvb_glue_report(job->glue, position, severity, "in a predefined macro: %s", text);
    } else {
        position.file = name ? file_named(job, name) : job->file;
        position.file = position.file ? position.file : &elsewhere;
        spvb_glue_report(job->glue, position, severity, "%s%s", prefix->preface, text);
    }
    return true;
}

static const struct prefix *take_prefix(char **line)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(prefixes); i++) {
        if (skip(line, prefixes[i].text)) {
            return &prefixes[i];
        }
    }
    return NULL;
}

/* Whether a line only says that glslang gives up, after an error. */
static bool is_epilogue(const char *line)
{
    return strstr(line, "compilation terminated") || strstr(line, " compilation errors. ") ||
           strstr(line, "parsing failed.");
}

static bool is_at_error_limit(const spvb_glslang_job *job)
{
    uint32_t limit = job->flags.glslang_error_limit;
    uint32_t count = 0;

    for (uint32_t i = 0; i < job->glue->call.diagnostics.count; i++) {
        count += job->glue->call.diagnostics.items[i].severity == SPVB_SEVERITY_ERROR;
    }
    return count >= (limit ? limit : SPVB_LIMIT_HLSL_ERRORS);
}

void spvb_glslang_report(const spvb_glslang_job *job, const char *log)
{
    spvb_glue *glue = job->glue;
    bool is_shown = true;

    while (log && *log) {
        size_t length = strcspn(log, "\n");
        char *line = spvb_arena_copy_string(&glue->arena, log, length);
        const struct prefix *prefix = line ? take_prefix(&line) : NULL;

        if (!line || (glue->status != SPVB_OK &&
                      (is_epilogue(line) || (prefix && is_at_error_limit(job))))) {
            return;
        }
        if (prefix) {
            is_shown = report_message(job, prefix, line);
        } else if (is_shown && line[strspn(line, " ")]) {
            spvb_glue_continue_message(glue, tidy(line));
        }
        log += length + (log[length] == '\n');
    }
}
