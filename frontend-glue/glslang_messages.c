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

/* What glslang says as it unwinds from an error. After one, these are no news. */
static const char *const echoes[] = {
    "compilation terminated", " compilation errors.  No code generated.",
    ", HLSL parsing failed.", "missing #endif",
    "' : Expected",
};

static bool is_echo(const spvb_glue *glue, const char *line)
{
    for (size_t i = 0; glue->status != SPVB_OK && i < SPVB_COUNT_OF(echoes); i++) {
        if (strstr(line, echoes[i])) {
            return true;
        }
    }
    return false;
}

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

static void report_line(const spvb_compilation *compilation, char *line)
{
    spvb_glue *glue = compilation->glue;

    for (size_t i = 0; i < SPVB_COUNT_OF(severities); i++) {
        if (skip(&line, severities[i].prefix)) {
            report_message(compilation, &severities[i], line);
            return;
        }
    }
    if (glue->messages.count && line[strspn(line, " ")]) {
        spvb_text_print(&glue->arena, &glue->messages, "    %s\n", tidy(line));
    }
}

void spvb_glslang_report(const spvb_compilation *compilation, const char *log)
{
    while (log && *log) {
        size_t length = strcspn(log, "\n");
        char *line = spvb_arena_copy_string(&compilation->glue->arena, log, length);
        if (line && !is_echo(compilation->glue, line)) {
            report_line(compilation, line);
        }
        log += length + (log[length] == '\n');
    }
}
