#include "cli/golden_input.h"

#include "platform/path.h"

#include <string.h>

int read_checked_out_text(spvb_arena *arena, const char *path, spvb_text *text)
{
    int error = spvb_file_read(arena, path, text);
    uint32_t kept = 0;

    if (error) {
        return error;
    }
    for (uint32_t i = strncmp(text->items, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < text->count; i++) {
        if (text->items[i] != '\r') {
            text->items[kept++] = text->items[i];
        } else if (text->items[i + 1] != '\n') {
            text->items[kept++] = '\n';
        }
    }
    text->items[kept] = '\0';
    text->count = kept;
    return 0;
}

static bool is_assembly(const char *path)
{
    return spvb_path_has_suffix(path, ".spvasm");
}

/* Joins the values of every "args:" comment. False if there is none. */
static bool find_arguments(spvb_arena *arena, const char *path, spvb_text *arguments)
{
    const char *marker = is_assembly(path) ? ";" : "//";
    spvb_text text = {0};
    bool is_found = false;

    /* A file that cannot be read gets its message when it is translated. */
    read_checked_out_text(arena, path, &text);
    for (const char *line = spvb_text_string(&text); *line; line += strspn(line, " \t\n")) {
        const char *end = line + strcspn(line, "\n");
        if (strncmp(line, marker, strlen(marker)) == 0) {
            line += strlen(marker) + strspn(line + strlen(marker), " \t");
            if (strncmp(line, "args:", strlen("args:")) == 0) {
                line += strlen("args:");
                spvb_text_print(arena, arguments, " %.*s", (int)(end - line), line);
                is_found = true;
            }
        }
        line = end;
    }
    return is_found;
}

bool is_golden_input(spvb_arena *arena, const char *path)
{
    spvb_text arguments = {0};

    if (is_assembly(path) || spvb_glue_stage_of(path)) {
        return true;
    }
    return (spvb_path_has_suffix(path, ".glsl") || spvb_path_has_suffix(path, ".hlsl")) &&
           find_arguments(arena, path, &arguments);
}

/* Splits at blanks. Either kind of quote holds blanks together. False if one is left open. */
static bool split_words(spvb_arena *arena, const char *text, spvb_string_array *words)
{
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        spvb_text word = {0};
        while (*text && *text != ' ' && *text != '\t') {
            bool is_quote = *text == '"' || *text == '\'';
            const char *last = is_quote ? strchr(text + 1, *text) : text;
            if (!last) {
                return false;
            }
            spvb_text_append(arena, &word, text + is_quote,
                             is_quote ? (size_t)(last - text) - 1 : 1);
            text = last + 1;
        }
        append_string(arena, words, spvb_text_string(&word));
    }
    return true;
}

/* Returns NULL, or what is wrong with the comment. */
static const char *read_options(spvb_arena *arena, const char *path, command_options *options)
{
    command_id id = is_assembly(path) ? COMMAND_POSTPROCESS : COMMAND_COMPILE;
    spvb_string_array words = {0};
    spvb_text arguments = {0};

    find_arguments(arena, path, &arguments);
    if (!split_words(arena, spvb_text_string(&arguments), &words)) {
        return "a quote is not closed";
    }
    const char *problem = words.count ? parse_options(arena, id, words.items, options) : NULL;
    if (!problem && (options->operands.count || options->output || options->help ||
                     options->listing || options->only_preprocesses)) {
        return "it may name no other input, no output, no -P and no --help";
    }
    return problem;
}

/* Whether a status says that the input is at fault, which is a result like any other. */
static bool is_refusal(spvb_status status)
{
    switch (status) {
    case SPVB_ERROR_TYPE:
    case SPVB_ERROR_UNDEFINED:
    case SPVB_ERROR_LIMIT:
    case SPVB_ERROR_BINARY:
    case SPVB_ERROR_REFUSED:
    case SPVB_ERROR_SOURCE:
        return true;
    default:
        return false;
    }
}

static void write_as_comments(spvb_arena *arena, const char *lines, spvb_text *result)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        spvb_text_print(arena, result, "; %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static bool describe_result(translation *job, spvb_text *result)
{
    spvb_arena *arena = job->call.arena;
    spvb_status status = translate(job);
    const char *assembly = "";

    if (status != SPVB_OK && !is_refusal(status)) {
        *result = job->messages;
        return false;
    }
    if (status == SPVB_OK && spvb_glue_disassemble(job->call.glue, job->words, &assembly)) {
        spvb_text_print(arena, result, "%s", spvb_glue_messages(job->call.glue));
        return false;
    }
    spvb_text_print(arena, result, GOLDEN_FORMAT_LINE "; result: %s\n",
                    status == SPVB_OK ? "valid" : "refused");
    write_as_comments(arena, spvb_text_string(&job->messages), result);
    spvb_text_append(arena, result, assembly, strlen(assembly));
    return true;
}

bool make_golden(const invocation *call, spvb_worker *worker, const char *path, spvb_text *result)
{
    command_options options = {0};
    const char *problem = read_options(call->arena, path, &options);
    /* It runs as if in its own folder, so that no result holds the path to there. */
    translation job = {
        .call = {call->arena, call->glue, &options},
        .worker = worker,
        .kind = is_assembly(path) ? INPUT_ASSEMBLY : INPUT_SOURCE,
        .name = spvb_path_name(path),
        .path = path,
        .folder = spvb_path_folder(call->arena, path),
        .optimizes = !is_assembly(path),
    };

    if (problem) {
        spvb_text_print(call->arena, result, "%s: error: in 'args:', %s\n", job.name, problem);
        return false;
    }
    /* A refusal may be tested with --no-validate, but no module is stored unchecked. */
    options.skips_validation = false;
    bool is_storable = describe_result(&job, result);
    spvb_module_destroy(job.module);
    return is_storable;
}
