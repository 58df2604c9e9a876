#include "cli/batch/results.h"

#include "cli/batch/c_header.h"
#include "cli/batch/depfile.h"
#include "platform/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first file is the input itself. */
static const char *const *includes_of(const translation *job)
{
    const char *const *files = job->result->files;

    return *files ? files + 1 : files;
}

/* False, with an error, if `output` would overwrite an include. plan_outputs cannot know that. */
static bool replaces_no_include(translation *job, const char *output)
{
    const char *const *include = includes_of(job);
    bool exists = output && !is_stream(output) && *include && spvb_file_is_regular(output);

    for (; exists && *include; include++) {
        if (spvb_file_is_same(output, *include)) {
            say_about_input(job, "error",
                            format_text(job->call.arena,
                                        "the output '%s' would replace one of its includes",
                                        output));
            return false;
        }
    }
    return true;
}

static bool check_includes(translation *job, const output_paths *outputs)
{
    bool is_safe = replaces_no_include(job, job->call.options->message_file) &&
                   replaces_no_include(job, shared_depfile(job->call.options));

    for (int kind = 0; is_safe && kind < OUTPUT_KIND_COUNT; kind++) {
        is_safe = replaces_no_include(job, outputs->of[kind]);
    }
    return is_safe;
}

static bool make_rule(translation *job, const output_paths *outputs, spvb_text *text)
{
    spvb_arena *arena = job->call.arena;
    dependency_rule rule = {.has_empty_rules = job->call.options->adds_empty_rules};

    for (const char *const *file = job->result->files; *file; file++) {
        if (file != job->result->files || !job->shader.text) {
            spvb_append_string(arena, &rule.sources, *file);
        }
    }
    for (int kind = OUTPUT_MAIN; kind < OUTPUT_KIND_COUNT; kind++) {
        if (outputs->of[kind] && !is_stream(outputs->of[kind])) {
            spvb_append_string(arena, &rule.targets, outputs->of[kind]);
        }
    }
    const char *bad_path = print_dependency_rule(arena, text, &rule);
    if (bad_path) {
        say_about_input(job, "error",
                        format_text(arena,
                                    "a depfile cannot hold the path '%s': Make would misread it",
                                    bad_path));
    } else if (strchr(spvb_text_string(text), '=')) {
        /* No refusal, since CI systems check out into folders like "label=linux". */
        say_about_input(job, "warning",
                        "a path in the depfile has '=', which Ninja reads but Make does not");
    }
    return !bad_path;
}

static spvb_file_contents make_header(const translation *job)
{
    const spvb_flag_values *options = job->call.options;
    const char *entry_point = options->shader.entry_point ? options->shader.entry_point : "main";
    spvb_arena *arena = job->call.arena;
    spvb_text text = {0};

    print_c_header(arena, &text,
                   options->array_name ? options->array_name
                                       : default_array_name(arena, entry_point),
                   job->result->words);
    return (spvb_file_contents){.bytes = text.items, .size = text.count};
}

/* DXC writes a binary under any name. */
static bool asks_for_assembly(const translation *job, const output_paths *outputs)
{
    const char *output = outputs->of[OUTPUT_MAIN];

    return output && spvb_path_has_suffix(output, ".spvasm") && !job->call.alias;
}

/* Fills in all but the depfile. */
static void make_contents(const translation *job, const output_paths *outputs,
                          spvb_file_contents *contents)
{
    const spvb_compile_result *result = job->result;
    spvb_file_contents module = {.bytes = result->words.data,
                                 .size = result->words.count * sizeof *result->words.data};
    spvb_file_contents text = {.bytes = result->text, .size = strlen(result->text)};

    contents[OUTPUT_MAIN] =
        job->call.options->only_preprocesses || asks_for_assembly(job, outputs) ? text : module;
    contents[OUTPUT_LISTING] = text;
    if (outputs->of[OUTPUT_HEADER]) {
        contents[OUTPUT_HEADER] = make_header(job);
    }
}

/* -H, in DXC's format, which some build tools parse. The number only counts the files. */
static void list_includes(translation *job)
{
    const char *const *includes = includes_of(job);

    for (unsigned i = 0; includes[i]; i++) {
        printf("; Opening file [%s], stack top [%u]\n", includes[i], i);
    }
    fflush(stdout);
}

static bool write_results(translation *job, const output_paths *outputs, spvb_text *rule)
{
    const spvb_flag_values *options = job->call.options;
    bool has_rule = outputs->of[OUTPUT_DEPFILE] || shared_depfile(options);
    spvb_file_contents files[OUTPUT_KIND_COUNT] = {0};
    size_t count = 0;
    const char *failed = NULL;

    if (has_rule && !make_rule(job, outputs, rule)) {
        return false;
    }
    make_contents(job, outputs, files);
    files[OUTPUT_DEPFILE] = (spvb_file_contents){.bytes = rule->items, .size = rule->count};
    for (int kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        if (outputs->of[kind] && (kind == OUTPUT_DEPFILE || !options->only_lists_sources)) {
            files[kind].path = outputs->of[kind];
            files[count++] = files[kind];
        }
    }
    int error = spvb_file_write_all(job->call.arena, files, count, &failed);
    if (error) {
        spvb_text_print(job->call.arena, &job->messages, "spvb: error: cannot write '%s': %s\n",
                        failed, strerror(error));
    }
    return !error;
}

static spvb_output_kind choose_output(const translation *job, const output_paths *outputs)
{
    const spvb_flag_values *options = job->call.options;

    if (options->only_lists_sources) {
        return SPVB_OUTPUT_FILES;
    }
    if (options->only_preprocesses) {
        return SPVB_OUTPUT_PREPROCESSED;
    }
    return options->listing || asks_for_assembly(job, outputs) ? SPVB_OUTPUT_LISTING
                                                               : SPVB_OUTPUT_WORDS;
}

int translate_to_files(translation *job, const output_paths *outputs)
{
    const spvb_flag_values *options = job->call.options;
    spvb_text rule = {0};
    int result = EXIT_REFUSED;

    job->request.output = choose_output(job, outputs);
    job->request.colours_messages =
        !options->message_file && spvb_errors_go_to_terminal() && !getenv("NO_COLOR");
    spvb_status status = translate(job);
    if (options->lists_includes) {
        list_includes(job);
    }
    if (!check_includes(job, outputs) || status == SPVB_ERROR_OPTION) {
        result = EXIT_USAGE;
    } else if (status == SPVB_OK && write_results(job, outputs, &rule)) {
        result = EXIT_SUCCESS;
    }
    if (job->origin && job->messages.count) {
        spvb_text_print(job->call.arena, &job->messages, "%s: note: in this line of the list\n",
                        job->origin);
    }
    spvb_worker_send(job->worker, job->messages.items, job->messages.count);
    if (shared_depfile(options)) {
        spvb_worker_send(job->worker, "", 1);
        spvb_worker_send(job->worker, rule.items, rule.count);
    }
    return result;
}
