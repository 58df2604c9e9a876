/* Rewrites glslang's logs as spvb's messages. A line of a log looks like
 *
 *     ERROR: 0:7:17: 'subtotal' : undeclared identifier
 *
 * where the 0 stands for the main file. A file that a #line names is there by that name. */
#include "frontend-glue/compile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A line with none of these goes on from the one before it. */
static const struct severity {
    const char *prefix;
    bool is_error;
    const char *preface;
} severities[] = {
    {"ERROR: ", true, ""},
    {"INTERNAL ERROR: ", true, "glslang met a fault of its own: "},
    {"UNIMPLEMENTED: ", true, "not implemented in glslang: "},
    {"WARNING: ", false, ""},
    /* The code generator's. It goes on without what it lacks, which makes wrong code. */
    {"error: ", true, ""},
    {"Missing functionality: ", true, "not implemented in glslang: "},
    {"TBD functionality: ", false, "not implemented in glslang: "},
    {"warning: ", false, ""},
};

static bool skip(char **text, const char *prefix)
{
    bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;

    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static const spvb_source_file *file_named(const spvb_compilation *compilation, const char *name)
{
    if (strcmp(name, compilation->file->name) == 0 || !name[strspn(name, "0123456789")]) {
        return compilation->file;
    }
    for (uint32_t i = 0; i < compilation->includes.count; i++) {
        if (strcmp(name, compilation->includes.items[i]->name) == 0) {
            return compilation->includes.items[i];
        }
    }
    return NULL;
}

/* Cuts "NAME:LINE:COLUMN: " off the text, and returns the name. NULL if it has no place. */
static const char *take_place(char **text, spvb_source_place *place)
{
    for (char *colon = strchr(*text, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = colon;
        unsigned long line = isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : 0;
        unsigned long column = end > colon && *end == ':' ? strtoul(end + 1, &end, 10) : 0;
        if (end > colon && *end == ':') {
            const char *name = *text;
            *colon = '\0';
            *text = end + 1;
            place->line = line;
            place->column = column;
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

static void report_message(const spvb_compilation *compilation, const struct severity *severity,
                           char *text)
{
    bool is_error = severity->is_error;
    spvb_source_place place = {compilation->file, 0, 0};
    const char *name = take_place(&text, &place);
    spvb_source_file elsewhere = {.name = name};

    text = tidy(text);
    if (strstr(text, "stage: Entry point not found")) {
        /* For HLSL glslang only warns, and makes an empty shader. */
        spvb_glue_report(compilation->glue, place, true, "there is no entry point '%s'",
                         compilation->entry_point);
    } else if (name && strcmp(name, "-1") == 0) {
        place.line = 0;
        spvb_glue_report(compilation->glue, place, is_error, "in a predefined macro: %s", text);
    } else {
        place.file = name ? file_named(compilation, name) : compilation->file;
        place.file = place.file ? place.file : &elsewhere;
        spvb_glue_report(compilation->glue, place, is_error, "%s%s", severity->preface, text);
    }
}

static const struct severity *take_severity(char **line)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(severities); i++) {
        if (skip(line, severities[i].prefix)) {
            return &severities[i];
        }
    }
    return NULL;
}

/* glslang gives up at its first error. What it says as it unwinds is only that error's echo. */
void spvb_glslang_report(const spvb_compilation *compilation, const char *log)
{
    spvb_glue *glue = compilation->glue;

    while (log && *log) {
        size_t length = strcspn(log, "\n");
        char *line = spvb_arena_copy_string(&glue->arena, log, length);
        const struct severity *severity = line ? take_severity(&line) : NULL;

        if (!line || (glue->status != SPVB_OK && (severity || strstr(line, "parsing failed.")))) {
            return;
        }
        if (severity) {
            report_message(compilation, severity, line);
        } else if (glue->messages.count && line[strspn(line, " ")]) {
            spvb_text_print(&glue->arena, &glue->messages, "    %s\n", tidy(line));
        }
        log += length + (log[length] == '\n');
    }
}
