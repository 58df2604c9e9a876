#include "cli/translation.h"

#include "cli/supervise.h"
#include "flags/request.h"
#include "platform/path.h"

/* Unlike a compile, -P takes a file such as "sky.hlsli" for HLSL. */
static bool is_surely_glsl(const spvb_shader *shader)
{
    return spvb_glue_frontend_of(shader) == SPVB_FRONTEND_GLSLANG &&
           (shader->stage || spvb_glue_stage_of(shader->name) ||
            spvb_path_has_suffix(shader->name, ".glsl"));
}

spvb_shader describe_shader(const spvb_flag_values *options, const char *name)
{
    spvb_shader shader = spvb_shader_of_flags(options, name);

    if (options->only_preprocesses && !shader.language) {
        shader.language = is_surely_glsl(&shader) ? SPVB_LANGUAGE_GLSL : SPVB_LANGUAGE_HLSL;
    }
    return shader;
}

translation prepare_translation(const invocation *call, spvb_worker *worker, const char *name,
                                spvb_input_kind input)
{
    translation job = {.call = *call, .worker = worker, .request = call->options->request};

    job.shader = describe_shader(call->options, name);
    job.request.size = sizeof job.request;
    job.request.input = input;
    job.request.prefix_maps = call->options->prefix_maps.items;
    return job;
}

void say_about_input(translation *job, const char *severity, const char *text)
{
    spvb_text_print(job->call.arena, &job->messages, "%s: %s: %s\n", job->shader.name, severity,
                    text);
}

static void supervise_tool(void *user, const char *tool)
{
    const translation *job = user;

    supervise(&job->call, job->worker, job->shader.name, job->is_unwatched, tool);
}

/* Adds a note that names a flag, which the library's own messages cannot do. */
static void advise(translation *job)
{
    const spvb_compile_result *result = job->result;

    if (result->status == SPVB_ERROR_OPTION && job->request.input == SPVB_INPUT_SOURCE &&
        !job->shader.stage && !spvb_glue_stage_of(job->shader.name)) {
        say_about_input(job, "note", "give -S STAGE for GLSL, or -T PROFILE for HLSL");
    }
    if (result->status == SPVB_ERROR_UNAVAILABLE && result->step == SPVB_STEP_VALIDATE) {
        say_about_input(job, "note", "--no-validate writes the module without this check");
    }
}

spvb_status translate(translation *job)
{
    const spvb_flag_values *options = job->call.options;
    spvb_options module = spvb_options_of_flags(options);
    spvb_request request = job->request;

    request.shader = &job->shader;
    request.options = &module;
    request.on_tool = supervise_tool;
    request.tool_user = job;

    const spvb_compile_result *result = job->result = spvb_compile(job->call.glue, &request);
    if (result->status == SPVB_ERROR_MEMORY) {
        say_about_input(job, "error", "out of memory");
        return result->status;
    }
    spvb_text_append(job->call.arena, &job->messages, result->messages, strlen(result->messages));
    advise(job);
    if (options->report && result->step > SPVB_STEP_POSTPROCESS) {
        say_about_input(job, "note", "what postprocess changed:");
        spvb_text_print(job->call.arena, &job->messages, "%s", result->report);
    }
    return result->status;
}
