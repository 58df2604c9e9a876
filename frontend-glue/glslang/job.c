/* Chooses the stage, target and entry point that glslang is to compile a shader for. */
#include "frontend-glue/glslang/job.h"

#include "flags/flags.h"
#include "platform/path.h"

#include <ctype.h>
#include <string.h>

#if SPVB_GLUE
#define IN_GLSLANG(stage) GLSLANG_STAGE_##stage
#else
#define IN_GLSLANG(stage) 0
#endif

static const spvb_stage stages[] = {
    {"vert", "vs", IN_GLSLANG(VERTEX)},         {"tesc", "hs", IN_GLSLANG(TESSCONTROL)},
    {"tese", "ds", IN_GLSLANG(TESSEVALUATION)}, {"geom", "gs", IN_GLSLANG(GEOMETRY)},
    {"frag", "ps", IN_GLSLANG(FRAGMENT)},       {"comp", "cs", IN_GLSLANG(COMPUTE)},
    {"task", "as", IN_GLSLANG(TASK)},           {"mesh", "ms", IN_GLSLANG(MESH)},
    {"rgen", NULL, IN_GLSLANG(RAYGEN)},         {"rint", NULL, IN_GLSLANG(INTERSECT)},
    {"rahit", NULL, IN_GLSLANG(ANYHIT)},        {"rchit", NULL, IN_GLSLANG(CLOSESTHIT)},
    {"rmiss", NULL, IN_GLSLANG(MISS)},          {"rcall", NULL, IN_GLSLANG(CALLABLE)},
};

const char *spvb_glue_stage_of(const char *name)
{
    size_t end = strlen(name);

    if (spvb_path_has_suffix(name, ".glsl") || spvb_path_has_suffix(name, ".hlsl")) {
        end -= strlen(".glsl");
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(stages); i++) {
        size_t length = strlen(stages[i].name);
        if (end > length && name[end - length - 1] == '.' &&
            spvb_path_part_has_suffix(name, end, stages[i].name)) {
            return stages[i].name;
        }
    }
    return NULL;
}

/* A profile is a stage's letters and a shader model, as in "cs_6_0". */
static bool is_profile_of(const spvb_stage *stage, const char *text)
{
    return stage->profile && strlen(text) >= strlen("cs_6_0") &&
           strncmp(text, stage->profile, 2) == 0 && text[2] == '_' &&
           isdigit((unsigned char)text[3]) && text[4] == '_' &&
           text[5 + strspn(text + 5, "0123456789")] == '\0';
}

static bool choose_stage(spvb_glslang_job *job)
{
    const spvb_shader *shader = job->shader;
    const char *wanted = shader->stage ? shader->stage : spvb_glue_stage_of(shader->name);

    if (!wanted) {
        return spvb_glue_fail(job->glue, SPVB_ERROR_OPTION,
                              "no stage is given, and the file's name does not tell it");
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(stages); i++) {
        if (is_profile_of(&stages[i], wanted) || strcmp(wanted, stages[i].name) == 0) {
            job->stage = &stages[i];
            return true;
        }
    }
    return spvb_glue_fail(job->glue, SPVB_ERROR_OPTION,
                          "'%s' is neither a stage such as 'frag' nor the profile of one stage, "
                          "such as 'ps_6_0'",
                          wanted);
}

/* Each flag that glslang obeys is one word. */
static bool read_flags(spvb_glslang_job *job)
{
    spvb_flag_values values = {.shader = *job->shader};
    spvb_flag_parser parser = {
        .arena = &job->glue->arena, .user = SPVB_FOR_LIBRARY, .values = &values};
    const char *joined = NULL;

    for (const char *const *word = job->shader->hlsl_flags; word && *word; word++) {
        const spvb_flag *flag = spvb_find_flag(*word, SPVB_FOR_LIBRARY, &joined);
        if (!flag || !(flag->users & SPVB_ALSO_GLSLANG)) {
            return spvb_glue_fail(job->glue, SPVB_ERROR_OPTION,
                                  "%s is a flag of the native frontend for HLSL", *word);
        }
    }
    const char *problem = spvb_parse_flags(&parser, job->shader->hlsl_flags);
    job->flags = values.hlsl;
    job->has_debug_info = values.shader.debug_info || values.hlsl.debug_parts;
    return !problem || spvb_glue_fail(job->glue, SPVB_ERROR_OPTION, "%s", problem);
}

spvb_module *spvb_glslang_run(spvb_glue *glue, const spvb_shader *shader,
                              const spvb_options *options, bool is_hlsl, const char **preprocessed)
{
    spvb_glslang_job job = {.glue = glue,
                            .shader = shader,
                            .is_hlsl = is_hlsl,
                            .preprocessed = preprocessed,
                            .options = *options};

    if (!read_flags(&job)) {
        return NULL;
    }
    job.file = spvb_glue_decode(glue, shader->name, shader->text, shader->text_size);
    if (!job.file || !choose_stage(&job)) {
        return NULL;
    }
    job.entry_point = shader->entry_point ? shader->entry_point : "main";
    job.options.target_env =
        spvb_glue_target(glue, options->target_env ? options->target_env : "vulkan1.0");
    return job.options.target_env ? spvb_glslang_compile(&job) : NULL;
}
