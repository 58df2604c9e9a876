#include "cli/batch/outputs.h"

#include "platform/path.h"
#include "support/map.h"

#include <stdlib.h>
#include <string.h>

/* A file that the run reads or writes. Two claims to one file are a collision. */
typedef struct claim {
    const char *resolved;
    /* The input that it is, or that it is made from. NULL if it is for the whole run. */
    const char *input;
    bool is_written;
} claim;

typedef struct planner {
    spvb_arena *arena;
    spvb_map claims;
    /* A cache for `resolve`, since most files are in the folder of the one before. */
    const char *last_folder;
    const char *last_folder_resolved;
} planner;

/* A file's canonical path, whether or not it exists yet. */
static const char *resolve(planner *plan, const char *path)
{
    const char *existing = spvb_file_resolve(plan->arena, path);

    if (existing) {
        return existing;
    }
    const char *folder = spvb_path_folder(plan->arena, path);
    if (!plan->last_folder || strcmp(folder, plan->last_folder) != 0) {
        const char *resolved = spvb_file_resolve(plan->arena, *folder ? folder : ".");
        plan->last_folder = folder;
        plan->last_folder_resolved = resolved ? resolved : folder;
    }
    return spvb_path_join(plan->arena, plan->last_folder_resolved, spvb_path_name(path));
}

/* Records a claim and returns NULL, or returns the earlier claim to the same file. */
static const claim *add_claim(planner *plan, const char *path, const char *input, bool is_written)
{
    claim wanted = {is_stream(path) ? path : spvb_file_fold_case(plan->arena, resolve(plan, path)),
                    input, is_written};
    uint64_t key = spvb_hash_bytes(wanted.resolved, strlen(wanted.resolved));

    for (const claim *earlier; (earlier = spvb_map_get_pointer(&plan->claims, key)); key++) {
        if (strcmp(wanted.resolved, earlier->resolved) == 0) {
            return earlier;
        }
    }
    spvb_map_set_pointer(plan->arena, &plan->claims, key,
                         spvb_arena_copy(plan->arena, &wanted, 1, sizeof wanted));
    return NULL;
}

static bool is_device(spvb_arena *arena, const char *path)
{
    return !is_stream(path) && spvb_file_resolve(arena, path) && !spvb_folder_exists(path) &&
           !spvb_file_is_regular(path);
}

static const char *check_output(planner *plan, const char *path, const char *input,
                                bool may_replace_input)
{
    const claim *earlier = path ? add_claim(plan, path, input, true) : NULL;

    if (path && !*path) {
        return "the name of an output is empty";
    }
    if (!earlier || is_device(plan->arena, path)) {
        return NULL;
    }
    if (!earlier->is_written && earlier->input == input) {
        return may_replace_input
                   ? NULL
                   : format_text(plan->arena, "the output '%s' would replace its own source", path);
    }
    if (!earlier->is_written) {
        return format_text(plan->arena, "the output '%s' would replace the input '%s'", path,
                           earlier->input);
    }
    if (input && earlier->input && strcmp(earlier->input, input) != 0) {
        return format_text(plan->arena, "'%s' and '%s' would both be written to '%s'",
                           earlier->input, input, path);
    }
    return format_text(plan->arena, "two outputs would both be written to '%s'", path);
}

/* A source keeps its suffix, so that sky.vert and sky.frag can share a folder. */
static const char *name_in_folder(spvb_arena *arena, const spvb_flag_values *options,
                                  const char *folder, const char *input)
{
    const char *name = is_stream(input) ? "stdin" : spvb_path_name(input);
    bool is_module = spvb_path_has_suffix(name, ".spv") || spvb_path_has_suffix(name, ".spvasm");
    size_t length = strlen(name) - (is_module ? strlen(spvb_path_suffix(name)) : 0);

    return spvb_path_join(
        arena, folder,
        format_text(arena, "%.*s.%s", (int)length, name, options->only_preprocesses ? "i" : "spv"));
}

/* Where the rules of all inputs go, or NULL. */
static const char *named_depfile(const spvb_flag_values *options)
{
    return !options->depfile && options->only_lists_sources ? "-" : options->depfile;
}

const char *shared_depfile(const spvb_flag_values *options)
{
    return options->operands.count > 1 ? named_depfile(options) : NULL;
}

static const char *own_depfile(spvb_arena *arena, const spvb_flag_values *options,
                               const char *input)
{
    if (named_depfile(options) || !options->writes_depfile) {
        return shared_depfile(options) ? NULL : named_depfile(options);
    }
    int length = (int)(strlen(input) - strlen(spvb_path_suffix(input)));
    return format_text(arena, "%.*s.d", length, input);
}

static const char *check_request(const spvb_flag_values *options, const char *output)
{
    const char *const named[] = {output, options->header, options->listing};
    bool has_output = options->only_lists_sources;
    bool has_file = options->only_lists_sources;

    for (size_t i = 0; i < SPVB_COUNT_OF(named); i++) {
        has_output |= named[i] && *named[i];
        has_file |= named[i] && !is_stream(named[i]);
    }
    if (!options->operands.count) {
        return "no input is given";
    }
    if (!has_output) {
        return "no output is given; name one with -o";
    }
    if (is_stream(output) && options->operands.count > 1) {
        return "several inputs need a folder for -o, not standard output";
    }
    if (!has_file && (options->depfile || options->writes_depfile)) {
        return "a depfile needs an output that is a file";
    }
    return NULL;
}

/* The rule of -M needs a target, so without -o it takes one in the current folder. */
static const char *main_output(const spvb_flag_values *options)
{
    if (options->only_lists_sources && !options->header && !options->listing &&
        (!options->output || is_stream(options->output))) {
        return "./";
    }
    return !options->output && options->only_preprocesses ? "-" : options->output;
}

/* With several inputs, -o names a folder, unless it is a device such as /dev/null. */
static bool names_folder(spvb_arena *arena, const spvb_flag_values *options, const char *output)
{
    if (!*output || is_stream(output)) {
        return false;
    }
    return !*spvb_path_name(output) || spvb_folder_exists(output) ||
           (options->operands.count > 1 && !is_device(arena, output));
}

static const char *name_outputs(spvb_arena *arena, command_line *line)
{
    const spvb_flag_values *options = &line->options;
    const char *output = main_output(options);
    const char *problem = check_request(options, output);

    line->output_folder = output && names_folder(arena, options, output) ? output : NULL;
    line->outputs = SPVB_NEW(arena, output_paths, options->operands.count);
    for (uint32_t i = 0; i < options->operands.count; i++) {
        const char *input = options->operands.items[i];
        line->outputs[i] = (output_paths){{
            [OUTPUT_DEPFILE] = own_depfile(arena, options, input),
            [OUTPUT_MAIN] =
                line->output_folder ? name_in_folder(arena, options, output, input) : output,
            [OUTPUT_HEADER] = options->header,
            [OUTPUT_LISTING] = options->listing,
        }};
    }
    return problem;
}

static void claim_inputs(planner *plan, const spvb_string_array *paths)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        if (!is_stream(paths->items[i])) {
            add_claim(plan, paths->items[i], paths->items[i], false);
        }
    }
}

static const char *claim_outputs(planner *plan, const command_line *line,
                                 input_classifier *classify)
{
    const spvb_flag_values *options = &line->options;
    const char *const *inputs = options->operands.items;
    const char *problem = check_output(plan, options->message_file, NULL, false);

    problem = problem ? problem : check_output(plan, shared_depfile(options), NULL, false);
    for (uint32_t i = 0; i < options->operands.count && !problem; i++) {
        for (int kind = 0; kind < OUTPUT_KIND_COUNT && !problem; kind++) {
            problem = check_output(plan, line->outputs[i].of[kind], inputs[i],
                                   classify(inputs[i]) == SPVB_INPUT_BINARY);
        }
    }
    return problem;
}

int plan_outputs(spvb_arena *arena, line_array *lines, input_classifier *classify)
{
    planner plan = {.arena = arena};

    for (uint32_t i = 0; i < lines->count; i++) {
        claim_inputs(&plan, &lines->items[i].options.operands);
        claim_inputs(&plan, &lines->items[i].options.response_files);
    }
    for (uint32_t i = 0; i < lines->count; i++) {
        const char *problem = name_outputs(arena, &lines->items[i]);

        if (problem || (problem = claim_outputs(&plan, &lines->items[i], classify)) != NULL) {
            return refuse_line(&lines->items[i], problem);
        }
    }
    return EXIT_SUCCESS;
}
