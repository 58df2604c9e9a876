#include "cli/translation.h"

#include "cli/prefix_map.h"
#include "cli/supervise.h"
#include "platform/path.h"
#include "support/limits.h"

#include <errno.h>
#include <string.h>

static void say(translation *job, const char *text)
{
    spvb_text_append(job->call.arena, &job->messages, text, strlen(text));
}

void say_about_input(translation *job, const char *severity, const char *text)
{
    bool ends_line = *text && text[strlen(text) - 1] == '\n';

    spvb_text_print(job->call.arena, &job->messages, "%s: %s: %s%s", job->name, severity, text,
                    ends_line ? "" : "\n");
}

/* The glue's messages name their file, but for the one that it can give without memory. */
static void relay_glue(translation *job, spvb_status status)
{
    const char *messages = spvb_glue_messages(job->call.glue);

    if (status == SPVB_ERROR_MEMORY) {
        say_about_input(job, "error", messages);
    } else {
        say(job, messages);
    }
}

static void announce(const translation *job, const char *tool)
{
    supervise(&job->call, job->worker, job->name, job->is_unwatched, tool);
}

static const char *locate(const translation *job, const char *path)
{
    return spvb_path_join(job->call.arena, job->folder ? job->folder : "", path);
}

/* A file that is there but cannot be read must not let one in a later folder stand in for it. */
static bool read_include(void *user, const char *path, const char **text, size_t *size)
{
    translation *job = user;
    spvb_arena *arena = job->call.arena;
    spvb_text contents = {0};
    int error = spvb_file_read(arena, locate(job, path), &contents);

    /* What was read is then past the limit, which the frontend says at the #include. */
    if (error == EFBIG) {
        error = 0;
    }
    if (!error) {
        append_string(arena, &job->sources, format_text(arena, "%s", path));
    } else if (error != ENOENT && error != ENOTDIR && error != EISDIR) {
        say_about_input(job, "error",
                        format_text(arena, "cannot read '%s': %s", path, strerror(error)));
        job->has_unreadable_include = true;
    }
    *text = contents.items;
    *size = contents.count;
    return !error;
}

static const char *resolve_include(void *user, const char *path)
{
    const translation *job = user;

    return spvb_file_resolve(job->call.arena, locate(job, path));
}

static spvb_shader name_source(const command_options *options, const char *name)
{
    spvb_shader source = SPVB_SHADER_INIT;

    source.name = name;
    source.language = options->profile || options->only_preprocesses ? SPVB_LANGUAGE_HLSL
                                                                     : SPVB_LANGUAGE_INFERRED;
    source.stage = options->profile ? options->profile : options->stage;
    return source;
}

bool is_native(const command_options *options, const char *name)
{
    spvb_shader source = name_source(options, name);

    return options->frontend != SPVB_FRONTEND_GLSLANG &&
           spvb_glue_frontend_of(&source) == SPVB_FRONTEND_NATIVE;
}

static bool is_native_source(const translation *job)
{
    return job->kind == INPUT_SOURCE && is_native(job->call.options, job->name);
}

/* The user's flags come last, so that they win. */
static const char *const *list_hlsl_flags(translation *job)
{
    const spvb_string_array *given = &job->call.options->hlsl_flags;
    spvb_string_array flags = {0};

    if (job->colours_messages && is_native(job->call.options, job->name)) {
        append_string(job->call.arena, &flags, "-fcolor-diagnostics");
    }
    if (job->call.options->skips_validation && is_native(job->call.options, job->name)) {
        append_string(job->call.arena, &flags, "-Vd");
    }
    for (uint32_t i = 0; i < given->count; i++) {
        append_string(job->call.arena, &flags, given->items[i]);
    }
    return flags.items;
}

static spvb_shader describe_source(translation *job, const spvb_text *contents)
{
    const command_options *options = job->call.options;
    spvb_shader source = name_source(options, job->name);

    source.text = contents->items;
    source.text_size = contents->count;
    source.entry_point = options->entry_point;
    source.hlsl_version = (uint32_t)options->hlsl_version;
    source.debug_info = options->debug_info;
    source.defines = options->defines.items;
    source.include_folders = options->include_folders.items;
    source.read_include = read_include;
    source.include_user = job;
    source.resolve_include = resolve_include;
    source.hlsl_flags = list_hlsl_flags(job);
    return source;
}

static spvb_options describe_module(const command_options *options)
{
    spvb_options result = SPVB_OPTIONS_INIT;

    result.target_env = options->target_env;
    result.passes = options->passes;
    result.allow_extensions = options->allowed_extensions.items;
    result.deny_extensions = options->denied_extensions.items;
    return result;
}

static spvb_status make_module(translation *job, const spvb_shader *source)
{
    spvb_options options = describe_module(job->call.options);
    spvb_frontend frontend = (spvb_frontend)job->call.options->frontend;
    spvb_glue *glue = job->call.glue;
    spvb_status status = SPVB_OK;

    switch (job->kind) {
    case INPUT_BINARY:
        /* An error sticks to the module, and is reported with those of postprocess. */
        job->module = spvb_module_load(source->text, source->text_size, &options);
        return SPVB_OK;
    case INPUT_ASSEMBLY:
        announce(job, "SPIRV-Tools' assembler");
        status = spvb_glue_assemble(glue, source, &options, &job->module);
        break;
    case INPUT_SOURCE:
        if (!is_native_source(job)) {
            announce(job, "glslang");
        }
        status = spvb_glue_compile(glue, source, frontend, &options, &job->module);
        break;
    }
    announce(job, NULL);
    relay_glue(job, status);
    if (status == SPVB_ERROR_OPTION && job->kind == INPUT_SOURCE && !source->stage &&
        !spvb_glue_stage_of(source->name)) {
        say_about_input(job, "note", "give -S STAGE for GLSL, or -T PROFILE for HLSL");
    }
    return status;
}

static spvb_status postprocess(translation *job, const spvb_shader *source)
{
    if (!is_native_source(job)) {
        spvb_postprocess(job->module);
    }
    spvb_status status = spvb_serialize(job->module, &job->words);

    if (status == SPVB_OK && job->call.options->report) {
        say_about_input(job, "note", "what postprocess changed:");
        say(job, spvb_report(job->module));
    } else if (status != SPVB_OK && job->kind == INPUT_ASSEMBLY) {
        spvb_glue_locate_error(job->call.glue, source, job->module);
        say(job, spvb_glue_messages(job->call.glue));
    } else if (status != SPVB_OK) {
        say_about_input(job, "error", spvb_error_message(job->module));
    }
    return status;
}

static spvb_status run_optimizer(const translation *job, const spvb_module *module,
                                 spvb_words *words)
{
    announce(job, "SPIRV-Tools' optimizer");
    spvb_status status = spvb_glue_optimize(job->call.glue, spvb_module_target(module),
                                            (unsigned)job->call.options->optimizer_goals, words);
    announce(job, NULL);
    return status;
}

/* Only line numbers tell where in a source the optimizer found a fault. So the source is compiled
 * again with those, and no other debug info. Returns whether the glue's message has a place now. */
static bool locate_refusal(translation *job, spvb_shader source)
{
    spvb_options options = describe_module(job->call.options);
    spvb_string_array flags = {0};
    spvb_module *module = NULL;
    spvb_words words = {0};

    for (const char *const *flag = source.hlsl_flags; flag && *flag; flag++) {
        if (!starts_with(*flag + 1, "fspv-debug")) {
            append_string(job->call.arena, &flags, *flag);
        }
    }
    source.hlsl_flags = flags.items;
    source.debug_info = true;
    spvb_glue_compile(job->call.glue, &source, SPVB_FRONTEND_NATIVE, &options, &module);
    bool is_located = spvb_serialize(module, &words) == SPVB_OK &&
                      run_optimizer(job, module, &words) == SPVB_ERROR_SOURCE;
    spvb_module_destroy(module);
    return is_located;
}

static spvb_status optimize(translation *job, const spvb_shader *source)
{
    spvb_status status = run_optimizer(job, job->module, &job->words);

    if (status == SPVB_OK) {
        return status;
    }
    const char *message = format_text(job->call.arena, "%s", spvb_glue_messages(job->call.glue));
    if (status == SPVB_ERROR_SOURCE ||
        (status == SPVB_ERROR_REFUSED && is_native_source(job) && locate_refusal(job, *source))) {
        say(job, spvb_glue_messages(job->call.glue));
    } else {
        say_about_input(job, "error", message);
    }
    return status;
}

static spvb_status validate(translation *job)
{
    announce(job, "SPIRV-Tools' validator");
    spvb_status status =
        spvb_glue_validate(job->call.glue, spvb_module_target(job->module), job->words);
    announce(job, NULL);
    if (status != SPVB_OK) {
        say_about_input(job, "error", spvb_glue_messages(job->call.glue));
    }
    if (status == SPVB_ERROR_UNAVAILABLE) {
        say_about_input(job, "note", "--no-validate writes the module without this check");
    }
    return status;
}

static spvb_status preprocess(translation *job, const spvb_shader *source)
{
    spvb_options options = describe_module(job->call.options);
    spvb_status status = spvb_glue_preprocess(job->call.glue, source, &options, &job->text);

    relay_glue(job, status);
    return status;
}

spvb_status translate(translation *job)
{
    const command_options *options = job->call.options;
    spvb_text contents = job->contents ? *job->contents : (spvb_text){0};
    int error = job->contents ? 0 : spvb_file_read(job->call.arena, job->path, &contents);

    if (error == EFBIG) {
        say_about_input(job, "error",
                        format_text(job->call.arena, "the file is larger than the limit of %d MiB",
                                    SPVB_LIMIT_FILE_SIZE >> 20));
        return SPVB_ERROR_LIMIT;
    }
    if (error) {
        say_about_input(job, "error",
                        format_text(job->call.arena, "cannot read it: %s", strerror(error)));
        return SPVB_ERROR_UNAVAILABLE;
    }
    spvb_shader source = describe_source(job, &contents);
    append_string(job->call.arena, &job->sources, job->name);
    bool needs_only_text = options->only_preprocesses ||
                           (options->only_lists_sources && is_native(options, job->name));
    spvb_status status = needs_only_text ? preprocess(job, &source) : make_module(job, &source);
    if (job->has_unreadable_include) {
        return SPVB_ERROR_SOURCE;
    }
    if (status != SPVB_OK || needs_only_text || options->only_lists_sources) {
        return status;
    }
    status = postprocess(job, &source);
    if (status == SPVB_OK && options->prefix_maps.count) {
        job->words =
            map_prefixes(job->call.arena, job->words, &options->prefix_maps, &job->sources);
    }
    if (status == SPVB_OK && job->optimizes) {
        status = optimize(job, &source);
    }
    return SPVB_GLUE && status == SPVB_OK && !options->skips_validation ? validate(job) : status;
}

void end_translation(translation *job)
{
    spvb_module_destroy(job->module);
    spvb_arena_release(job->call.arena);
}
