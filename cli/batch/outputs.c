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

static bool is_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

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
    bool is_file = !is_written || !is_stream(path);
    claim wanted = {is_file ? spvb_file_fold_case(plan->arena, resolve(plan, path)) : path, input,
                    is_written};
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

static int check_output(planner *plan, const char *path, const char *input, bool may_replace_input)
{
    const claim *earlier = path ? add_claim(plan, path, input, true) : NULL;

    if (path && !*path) {
        return complain(EXIT_USAGE, "the name of an output is empty");
    }
    if (!earlier || is_device(plan->arena, path)) {
        return EXIT_SUCCESS;
    }
    if (!earlier->is_written && earlier->input == input) {
        return may_replace_input
                   ? EXIT_SUCCESS
                   : complain(EXIT_USAGE, "the output '%s' would replace its own source", path);
    }
    if (!earlier->is_written) {
        return complain(EXIT_USAGE, "the output '%s' would replace the input '%s'", path,
                        earlier->input);
    }
    if (input && earlier->input && earlier->input != input) {
        return complain(EXIT_USAGE, "'%s' and '%s' would both be written to '%s'", earlier->input,
                        input, path);
    }
    return complain(EXIT_USAGE, "two outputs would both be written to '%s'", path);
}

static int check_outputs(const invocation *call, input_classifier *classify,
                         const output_paths *outputs)
{
    const spvb_flag_values *options = call->options;
    const char *const *inputs = options->operands.items;
    planner plan = {.arena = call->arena};

    for (uint32_t i = 0; i < options->operands.count; i++) {
        add_claim(&plan, inputs[i], inputs[i], false);
    }
    for (uint32_t i = 0; i < options->response_files.count; i++) {
        add_claim(&plan, options->response_files.items[i], options->response_files.items[i], false);
    }
    int status = check_output(&plan, options->message_file, NULL, false);
    status = status ? status : check_output(&plan, shared_depfile(options), NULL, false);
    for (uint32_t i = 0; i < options->operands.count && !status; i++) {
        for (int kind = 0; kind < OUTPUT_KIND_COUNT && !status; kind++) {
            status = check_output(&plan, outputs[i].of[kind], inputs[i],
                                  classify(inputs[i]) == SPVB_INPUT_BINARY);
        }
    }
    return status;
}

/* A source keeps its suffix, so that sky.vert and sky.frag can share a folder. */
static const char *name_in_folder(const invocation *call, const char *folder, const char *input)
{
    const char *name = spvb_path_name(input);
    bool is_module = spvb_path_has_suffix(name, ".spv") || spvb_path_has_suffix(name, ".spvasm");
    size_t length = strlen(name) - (is_module ? strlen(spvb_path_suffix(name)) : 0);

    return spvb_path_join(call->arena, folder,
                          format_text(call->arena, "%.*s.%s", (int)length, name,
                                      call->options->only_preprocesses ? "i" : "spv"));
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

static const char *own_depfile(const invocation *call, const char *input)
{
    const spvb_flag_values *options = call->options;

    if (named_depfile(options) || !options->writes_depfile) {
        return shared_depfile(options) ? NULL : named_depfile(options);
    }
    int length = (int)(strlen(input) - strlen(spvb_path_suffix(input)));
    return format_text(call->arena, "%.*s.d", length, input);
}

static int check_request(const spvb_flag_values *options, const char *output)
{
    const char *const named[] = {output, options->header, options->listing};
    bool has_output = options->only_lists_sources;
    bool has_file = options->only_lists_sources;

    for (size_t i = 0; i < SPVB_COUNT_OF(named); i++) {
        has_output |= named[i] && *named[i];
        has_file |= named[i] && !is_stream(named[i]);
    }
    if (!options->operands.count) {
        return complain(EXIT_USAGE, "no input is given");
    }
    if (!has_output) {
        return complain(EXIT_USAGE, "no output is given; name one with -o");
    }
    if (is_stream(output) && options->operands.count > 1) {
        return complain(EXIT_USAGE, "several inputs need a folder for -o, not standard output");
    }
    if (!has_file && (options->depfile || options->writes_depfile)) {
        return complain(EXIT_USAGE, "a depfile needs an output that is a file");
    }
    return EXIT_SUCCESS;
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
static bool names_folder(const invocation *call, const char *output)
{
    if (!*output || is_stream(output)) {
        return false;
    }
    return !*spvb_path_name(output) || spvb_folder_exists(output) ||
           (call->options->operands.count > 1 && !is_device(call->arena, output));
}

int plan_outputs(const invocation *call, input_classifier *classify, output_paths *outputs)
{
    const spvb_flag_values *options = call->options;
    const char *output = main_output(options);
    int status = check_request(options, output);

    if (status != EXIT_SUCCESS) {
        return status;
    }
    bool is_folder = output && names_folder(call, output);
    for (uint32_t i = 0; i < options->operands.count; i++) {
        const char *input = options->operands.items[i];
        outputs[i] = (output_paths){{
            [OUTPUT_DEPFILE] = own_depfile(call, input),
            [OUTPUT_MAIN] = is_folder ? name_in_folder(call, output, input) : output,
            [OUTPUT_HEADER] = options->header,
            [OUTPUT_LISTING] = options->listing,
        }};
    }
    status = check_outputs(call, classify, outputs);
    if (status != EXIT_SUCCESS || !is_folder || options->only_lists_sources) {
        return status;
    }
    int error = spvb_folder_create(call->arena, output);
    if (error) {
        return complain(EXIT_REFUSED, "cannot make the folder '%s': %s", output, strerror(error));
    }
    return EXIT_SUCCESS;
}
