#include "cli/batch.h"

#include "platform/path.h"
#include "support/map.h"

#include <stdlib.h>
#include <string.h>

typedef struct batch {
    const invocation *call;
    input_classifier *classify;
    spvb_string_array inputs;
    const char **outputs;
    /* The highest so far. */
    int status;
} batch;

/* A source keeps its suffix, so that sky.vert and sky.frag can share a folder. */
static const char *name_in_folder(const batch *work, const char *input)
{
    const char *name = spvb_path_name(input);
    bool is_module = spvb_path_has_suffix(name, ".spv") || spvb_path_has_suffix(name, ".spvasm");
    size_t length = strlen(name) - (is_module ? strlen(spvb_path_suffix(name)) : 0);
    spvb_arena *arena = work->call->arena;

    return spvb_path_join(arena, work->call->options->output,
                          format_text(arena, "%.*s.%s", (int)length, name,
                                      work->call->options->only_preprocesses ? "i" : "spv"));
}

static int check_outputs(const batch *work)
{
    spvb_map earlier = {0};

    for (uint32_t i = 0; i < work->inputs.count; i++) {
        const char *input = work->inputs.items[i];
        const char *output = work->outputs[i];
        uint64_t key = spvb_hash_bytes(output, strlen(output));

        if (work->classify(input) != INPUT_BINARY && spvb_file_is_same(input, output)) {
            return complain(EXIT_USAGE, "the output '%s' would replace its own source", output);
        }
        for (uint32_t found; (found = spvb_map_get(&earlier, key)) != 0; key++) {
            if (strcmp(output, work->outputs[found - 1]) == 0) {
                return complain(EXIT_USAGE, "'%s' and '%s' would both be written to '%s'",
                                work->inputs.items[found - 1], input, output);
            }
        }
        spvb_map_set(work->call->arena, &earlier, key, i + 1);
    }
    return EXIT_SUCCESS;
}

static int plan_outputs(batch *work)
{
    const command_options *options = work->call->options;
    const char *output = !options->output && options->only_preprocesses ? "-" : options->output;

    if (!work->inputs.count) {
        return complain(EXIT_USAGE, "no input is given");
    }
    if (options->listing && spvb_file_is_same(work->inputs.items[0], options->listing)) {
        return complain(EXIT_USAGE, "the listing '%s' would replace its own source",
                        options->listing);
    }
    if (options->listing && !output) {
        return EXIT_SUCCESS;
    }
    if (!output || !*output) {
        return complain(EXIT_USAGE, "no output is given; name one with -o");
    }
    bool is_stream = strcmp(output, "-") == 0;
    if (is_stream && work->inputs.count > 1) {
        return complain(EXIT_USAGE, "several inputs need a folder for -o, not standard output");
    }
    bool is_folder = !is_stream && (work->inputs.count > 1 || !*spvb_path_name(output) ||
                                    spvb_folder_exists(output));
    for (uint32_t i = 0; i < work->inputs.count; i++) {
        work->outputs[i] = is_folder ? name_in_folder(work, work->inputs.items[i]) : output;
    }
    int status = check_outputs(work);
    int error = is_folder && !status ? spvb_folder_create(work->call->arena, output) : 0;
    if (error) {
        return complain(EXIT_REFUSED, "cannot make the folder '%s': %s", output, strerror(error));
    }
    return status;
}

static int run_job(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const batch *work = context;
    const char *input = work->inputs.items[index];
    translation job = {.call = *call, .worker = worker, .name = input, .path = input};

    job.kind = work->classify(input);
    job.optimizes = job.kind == INPUT_SOURCE;
    int status = translate_to_file(&job, work->outputs[index]);
    end_translation(&job);
    return status;
}

static void deliver(void *context, size_t index, const spvb_outcome *outcome)
{
    batch *work = context;
    int status = report_outcome(work->call->arena, work->inputs.items[index], outcome);

    work->status = status > work->status ? status : work->status;
}

/* A child process is worth its cost only around the libraries that are known to crash: glslang,
 * the optimizer, and the validator on a module that another program made. */
static bool needs_isolation(const batch *work)
{
    const command_options *options = work->call->options;

    if (work->classify(work->inputs.items[0]) != INPUT_SOURCE) {
        return !options->skips_validation;
    }
    for (uint32_t i = 0; i < work->inputs.count; i++) {
        if (!is_native(options, work->inputs.items[i])) {
            return true;
        }
    }
    return options->optimizer_goals != SPVB_OPTIMIZE_NOTHING;
}

int run_batch(const invocation *call, input_classifier *classify)
{
    batch work = {.call = call, .classify = classify, .inputs = call->options->operands};

    work.outputs = SPVB_NEW(call->arena, const char *, work.inputs.count);
    int status = plan_outputs(&work);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    job_list jobs = {work.inputs.count, needs_isolation(&work), run_job, deliver, &work};
    status = run_jobs(call, &jobs);
    return status > work.status ? status : work.status;
}
