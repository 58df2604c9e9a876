/* spvb glslang: runs glslang's own program, and postprocesses what it writes.
 *
 * glslang writes to a temporary file, with -Od. What it would have asked of SPIRV-Tools is done
 * here after postprocess, because the optimizer crashes on some of what postprocess repairs. */
#include "cli/translation.h"

#include "frontend-glue/locations.h"
#include "platform/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLSLANG_EXIT_USAGE = 1,
    GLSLANG_EXIT_ERROR = 2
};

/* What glslang's arguments ask for. */
typedef struct request {
    invocation call;
    command_options options;
    /* The arguments that are left for glslang. */
    spvb_string_array arguments;

    const char *first_source;
    bool has_several_stages;
    const char *unsupported;

    bool generates;
    bool only_preprocesses;
    bool disables_optimizer;
    bool disassembles;
    bool is_library;
    /* The values of --target-env. The first is "opengl" for -G too. */
    const char *client;
    const char *spirv;

    const char *temporary;
    int status;
} request;

static bool is(const char *argument, const char *flag)
{
    return strcmp(argument, flag) == 0;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Takes a flag whose work has to wait until after postprocess. */
static bool take_over(request *wish, const char *flag)
{
    int *goals = &wish->options.optimizer_goals;

    if (is(flag, "-O")) {
        *goals |= SPVB_OPTIMIZE_SPEED;
    } else if (is(flag, "-Os")) {
        *goals |= SPVB_OPTIMIZE_SIZE;
    } else if (is(flag, "-g0")) {
        *goals |= SPVB_OPTIMIZE_STRIP;
    } else if (is(flag, "--spirv-dis")) {
        wish->disassembles = true;
    } else if (is(flag, "--spirv-val")) {
        wish->options.skips_validation = false;
    } else {
        return false;
    }
    return true;
}

static void note_environment(request *wish, const char *value)
{
    if (starts_with(value, "spirv")) {
        wish->spirv = format_text(wish->call.arena, "spv%s", value + strlen("spirv"));
    } else if (!is(value, "vulkan100")) {
        wish->client = value;
    }
    wish->generates |= !starts_with(value, "spirv");
}

static void note_source(request *wish, const char *name)
{
    const char *stage = spvb_glue_stage_of(name);
    const char *first = wish->first_source ? spvb_glue_stage_of(wish->first_source) : NULL;

    wish->has_several_stages |= stage && first && !is(stage, first);
    if (!wish->first_source &&
        (stage || spvb_path_has_suffix(name, ".glsl") || spvb_path_has_suffix(name, ".hlsl"))) {
        wish->first_source = name;
    }
}

/* Notes what an argument that stays with glslang means for us. `next` may be NULL. */
static void note_argument(request *wish, const char *argument, const char *next)
{
    if (next && (is(argument, "--target-env") || is(argument, "--client"))) {
        note_environment(wish, next);
    } else if (next && is(argument, "-S")) {
        wish->options.stage = next;
    } else if (starts_with(argument, "-G")) {
        note_environment(wish, "opengl");
    } else if (is(argument, "-x") || is(argument, "--vn") || is(argument, "--variable-name") ||
               is(argument, "--depfile")) {
        wish->unsupported = argument;
    } else if (argument[0] != '-') {
        note_source(wish, argument);
    }
    wish->generates |= starts_with(argument, "-V") || is(argument, "-H");
    wish->only_preprocesses |= is(argument, "-E");
    wish->disables_optimizer |= is(argument, "-Od");
    wish->is_library |= is(argument, "--no-link");
}

static void read_arguments(request *wish, const char *const *arguments)
{
    for (; arguments && *arguments; arguments++) {
        if (is(arguments[0], "-o") && arguments[1]) {
            wish->options.output = *++arguments;
        } else if (!take_over(wish, arguments[0])) {
            note_argument(wish, arguments[0], arguments[1]);
            append_string(wish->call.arena, &wish->arguments, arguments[0]);
        }
    }
}

/* glslang pairs any client with any SPIR-V version, and the validator does not. So this is the
 * first target from the client on that takes the version, or NULL for the version alone. */
static const char *choose_target(const request *wish)
{
    static const char *const vulkans[] = {"vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4",
                                          "vulkan1.2", "vulkan1.3", "vulkan1.4"};
    uint32_t version = wish->spirv ? spvb_target_version(wish->spirv) : 0;

    if (wish->is_library) {
        return NULL;
    }
    if (starts_with(wish->client, "opengl")) {
        return version > spvb_target_version("opengl4.5") ? NULL : "opengl4.5";
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(vulkans); i++) {
        if (strcmp(vulkans[i], wish->client) >= 0 && spvb_target_version(vulkans[i]) >= version) {
            return vulkans[i];
        }
    }
    return NULL;
}

static const char *source_name(const request *wish)
{
    return wish->first_source ? wish->first_source : "glslang's input";
}

static int run_glslang(const request *wish, spvb_string_array arguments)
{
    spvb_string_array line = {0};
    spvb_crash crash = {.culprit = "glslang"};
    const char *program = spvb_dependency_path(wish->call.arena, SPVB_DEPENDENCY_GLSLANG_PROGRAM);

    if (!program) {
        return complain(GLSLANG_EXIT_ERROR, SPVB_BUNDLE_IS_LOST);
    }
    append_string(wish->call.arena, &line, program);
    for (uint32_t i = 0; i < arguments.count; i++) {
        append_string(wish->call.arena, &line, arguments.items[i]);
    }
    int error = spvb_process_run(line.items, &crash.ending);
    if (error) {
        return complain(GLSLANG_EXIT_ERROR, "cannot run '%s': %s", line.items[0], strerror(error));
    }
    if (crash.ending.crash) {
        report_outcome(wish->call.arena, source_name(wish), &(spvb_outcome){.crash = &crash});
        return GLSLANG_EXIT_ERROR;
    }
    return crash.ending.status;
}

static int print_disassembly(const translation *job)
{
    const char *text = NULL;

    if (spvb_glue_disassemble(job->call.glue, job->words, &text) != SPVB_OK) {
        fprintf(stderr, "%s: error: %s", job->name, spvb_glue_messages(job->call.glue));
        return EXIT_REFUSED;
    }
    fputs(text, stdout);
    return EXIT_SUCCESS;
}

static int finish_module(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const request *wish = context;
    translation job = {
        .call = {call->arena, call->glue, &wish->options},
        .worker = worker,
        .kind = INPUT_BINARY,
        .name = source_name(wish),
        .path = wish->temporary,
        .optimizes = !wish->disables_optimizer || wish->options.optimizer_goals,
    };
    int status = translate_to_file(&job, wish->options.output);

    (void)index;
    if (status == EXIT_SUCCESS && wish->disassembles) {
        status = print_disassembly(&job);
    }
    end_translation(&job);
    return status == EXIT_SUCCESS ? EXIT_SUCCESS : GLSLANG_EXIT_ERROR;
}

static void deliver(void *context, size_t index, const spvb_outcome *outcome)
{
    request *wish = context;
    int status = report_outcome(wish->call.arena, source_name(wish), outcome);

    (void)index;
    wish->status = status == EXIT_REFUSED ? GLSLANG_EXIT_ERROR : status;
}

static int generate(request *wish)
{
    spvb_arena *arena = wish->call.arena;
    job_list jobs = {1, true, finish_module, deliver, wish};
    int error = spvb_file_create_temporary(arena, &wish->temporary);

    if (error) {
        return complain(GLSLANG_EXIT_ERROR, "cannot make a temporary file: %s", strerror(error));
    }
    append_string(arena, &wish->arguments, "-Od");
    append_string(arena, &wish->arguments, "-o");
    append_string(arena, &wish->arguments, wish->temporary);
    int status = run_glslang(wish, wish->arguments);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    return run_jobs(&wish->call, &jobs) == EXIT_SUCCESS ? wish->status : GLSLANG_EXIT_ERROR;
}

/* glslang's name for its output when there is no -o, or NULL if it would write several. */
static const char *default_output(const request *wish)
{
    const char *stage = wish->options.stage;

    if (!stage && wish->first_source && !wish->has_several_stages) {
        stage = spvb_glue_stage_of(wish->first_source);
    }
    return stage ? format_text(wish->call.arena, "%s.spv", stage) : NULL;
}

static int run(const invocation *call)
{
    request wish = {.call = *call, .options = *call->options, .client = "vulkan1.0"};

    read_arguments(&wish, call->options->operands.items);
    /* With no shader, glslang has at most its usage or its version to print. */
    bool has_shader = wish.first_source || wish.options.stage;
    if (!wish.generates || !has_shader || wish.only_preprocesses) {
        return run_glslang(&wish, call->options->operands);
    }
    if (wish.unsupported) {
        return complain(GLSLANG_EXIT_USAGE, "glslang's %s is not supported", wish.unsupported);
    }
    if (!wish.options.output && (wish.options.output = default_output(&wish)) == NULL) {
        return complain(GLSLANG_EXIT_USAGE, "without -o, the shaders must be of one known stage");
    }
    if (wish.disables_optimizer) {
        wish.options.optimizer_goals &= SPVB_OPTIMIZE_STRIP;
    }
    wish.options.target_env = choose_target(&wish);
    return generate(&wish);
}

const command glslang_command = {
    .id = COMMAND_GLSLANG,
    .name = "glslang",
    .operands = "ARGS...",
    .summary = "run glslang, and postprocess the SPIR-V that it writes",
    .details =
        "Runs glslang with its own arguments, which 'spvb glslang -h' lists. The module is\n"
        "postprocessed before it is optimized, and validated before it is written. The exit\n"
        "statuses are glslang's: 1 for usage, 2 for an error. These options are spvb's:\n",
    .run = run,
};
