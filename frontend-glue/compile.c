/* Settles a source's language, stage and target, and hands it to a frontend. */
#include "frontend-glue/compile.h"

#include "platform/path.h"
#include "support/sized.h"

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

static bool is_hlsl(const spvb_shader *shader)
{
    if (shader->language != SPVB_LANGUAGE_INFERRED) {
        return shader->language == SPVB_LANGUAGE_HLSL;
    }
    bool has_profile = shader->stage && strchr(shader->stage, '_');
    return has_profile || spvb_path_has_suffix(shader->name, ".hlsl");
}

static bool settle_stage(spvb_compilation *compilation)
{
    const spvb_shader *shader = compilation->source;
    const char *wanted = shader->stage ? shader->stage : spvb_glue_stage_of(shader->name);

    if (!wanted) {
        return spvb_glue_fail(compilation->glue, SPVB_ERROR_OPTION,
                              "no stage is given, and the file's name does not tell it");
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(stages); i++) {
        if (is_profile_of(&stages[i], wanted) || strcmp(wanted, stages[i].name) == 0) {
            compilation->stage = &stages[i];
            return true;
        }
    }
    return spvb_glue_fail(compilation->glue, SPVB_ERROR_OPTION,
                          "'%s' is neither a stage such as 'frag' nor the profile of one stage, "
                          "such as 'ps_6_0'",
                          wanted);
}

static bool settle_target(spvb_compilation *compilation, const spvb_options *options)
{
    if (options && options->size != sizeof *options) {
        return spvb_glue_fail(compilation->glue, SPVB_ERROR_USAGE,
                              "the options must start as SPVB_OPTIONS_INIT");
    }
    compilation->options = options ? *options : (spvb_options)SPVB_OPTIONS_INIT;
    const char *target = compilation->options.target_env;
    compilation->options.target_env =
        spvb_glue_target(compilation->glue, target ? target : "vulkan1.0");
    return compilation->options.target_env != NULL;
}

static spvb_module *run_glslang(spvb_glue *glue, const spvb_shader *shader,
                                const spvb_options *options)
{
    spvb_compilation compilation = {.glue = glue, .source = shader, .is_hlsl = is_hlsl(shader)};

    if (shader->hlsl_flags && *shader->hlsl_flags) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "%s is a flag of the native frontend for HLSL",
                       *shader->hlsl_flags);
        return NULL;
    }
    compilation.file = spvb_glue_decode(glue, shader->name, shader->text, shader->text_size);
    if (!compilation.file || !settle_stage(&compilation) || !settle_target(&compilation, options)) {
        return NULL;
    }
    compilation.entry_point = shader->entry_point ? shader->entry_point : "main";
    spvb_module *module = spvb_glslang_compile(&compilation);
    if (glue->status == SPVB_OK && spvb_error(module) != SPVB_OK) {
        spvb_glue_fail(glue, spvb_error(module), "%s", spvb_error_message(module));
    }
    return module;
}

spvb_frontend spvb_glue_frontend_of(const spvb_shader *shader)
{
    return is_hlsl(shader) ? SPVB_FRONTEND_NATIVE : SPVB_FRONTEND_GLSLANG;
}

static spvb_status compile(spvb_glue *glue, const spvb_shader *shader, spvb_frontend frontend,
                           const spvb_options *options, spvb_module **module)
{
    *module = NULL;
    if (!spvb_glue_begin_shader(glue, shader)) {
        return spvb_glue_status(glue);
    }
    frontend = frontend == SPVB_FRONTEND_DEFAULT ? spvb_glue_frontend_of(shader) : frontend;
    if (frontend == SPVB_FRONTEND_GLSLANG) {
        *module = run_glslang(glue, shader, options);
    } else if (frontend != SPVB_FRONTEND_NATIVE) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown frontend %d", (int)frontend);
    } else if (is_hlsl(shader)) {
        *module = spvb_native_compile(glue, shader, options);
    } else {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "the frontend 'native' reads only HLSL");
    }
    return spvb_glue_hand_over(glue, module);
}

spvb_status spvb_glue_compile(spvb_glue *glue, const spvb_shader *shader, spvb_frontend frontend,
                              const spvb_options *options, spvb_module **module)
{
    spvb_shader whole;
    spvb_options whole_options;

    return compile(glue, spvb_widen(&whole, sizeof whole, shader), frontend,
                   spvb_widen(&whole_options, sizeof whole_options, options), module);
}
