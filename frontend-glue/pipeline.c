/* The order of a compile's steps. A module goes through them once, from the first to the last. */
#include "frontend-glue/compilation.h"

#include "frontend-glue/prefix_map.h"
#include "support/float_mode.h"
#include "support/sized.h"

#include <string.h>

static void check_module(spvb_compilation *compilation)
{
    if (spvb_error(compilation->module) == SPVB_OK) {
        compilation->report = spvb_report(compilation->module);
    } else {
        spvb_compilation_report_module_error(compilation);
    }
}

static void check_postprocessed(spvb_compilation *compilation)
{
    check_module(compilation);
    if (compilation->glue->status == SPVB_OK) {
        spvb_compilation_refuse_misalignment(compilation);
    }
}

/* The optimizer postprocesses by itself, and checks the stages only once dead code is gone. Any
 * input that is vetted in front of it is postprocessed here all the same. */
static void postprocess(spvb_compilation *compilation)
{
    const spvb_request *request = &compilation->values.request;
    unsigned goals =
        compilation->plan.goals | (request->optimization & ~(unsigned)SPVB_OPTIMIZE_LEGALIZE);

    compilation->optimizer_postprocesses =
        compilation->last_step >= SPVB_STEP_OPTIMIZE && request->input == SPVB_INPUT_SOURCE &&
        !compilation->is_glslang_hlsl && spvb_hlsl_asks_for_optimizer(goals);
    if (!compilation->optimizer_postprocesses) {
        spvb_postprocess(compilation->module);
        check_postprocessed(compilation);
    }
}

static void serialize(spvb_compilation *compilation)
{
    spvb_serialize(compilation->module, &compilation->words);
    check_module(compilation);
}

static bool validates(const spvb_compilation *compilation)
{
    return !compilation->values.request.skips_validation &&
           spvb_glue_has_validator(compilation->glue);
}

/* A source is validated once, after the optimizer. A binary or assembly may hold anything, so it is
 * validated before it too. */
static void choose_goals(spvb_compilation *compilation)
{
    const spvb_request *request = &compilation->values.request;
    bool is_source = request->input == SPVB_INPUT_SOURCE;
    unsigned goals = request->optimization;

    if (!compilation->is_glslang_hlsl && (is_source || !spvb_hlsl_asks_for_optimizer(goals))) {
        compilation->plan.goals |= goals & ~(unsigned)SPVB_OPTIMIZE_LEGALIZE;
        return;
    }
    serialize(compilation);
    if (compilation->glue->status == SPVB_OK) {
        compilation->plan.goals =
            spvb_glue_vet(compilation->glue, spvb_module_target(compilation->module),
                          compilation->words, goals, !is_source && validates(compilation));
    }
}

static void optimize(spvb_compilation *compilation)
{
    spvb_module *module = compilation->module;

    if (!spvb_hlsl_asks_for_optimizer(compilation->plan.goals)) {
        return;
    }
    spvb_optimize(module, compilation->plan.goals);
    (compilation->optimizer_postprocesses ? check_postprocessed : check_module)(compilation);
    spvb_id sample =
        compilation->plan.needs_constant_offsets ? spvb_hlsl_find_variable_offset(module) : 0;
    if (sample) {
        spvb_compilation_report(compilation, SPVB_ERROR_SOURCE, spvb_position_of(module, sample),
                                HLSL_VARIABLE_OFFSET_ERROR);
    }
}

/* Leaves the frontend's memory to the tools, since no later error needs the source. */
static void release_frontend(spvb_compilation *compilation)
{
    spvb_hlsl_destroy(compilation->hlsl);
    compilation->hlsl = NULL;
}

static void map_prefixes(spvb_compilation *compilation)
{
    const char *const *maps = compilation->values.request.prefix_maps;

    if (maps && *maps) {
        compilation->words = spvb_glue_map_prefixes(&compilation->glue->arena, compilation->words,
                                                    maps, &compilation->files);
    }
}

static void run_spirv_opt(spvb_compilation *compilation)
{
    if (compilation->plan.passes) {
        spvb_glue_run_spirv_opt(compilation->glue, spvb_module_target(compilation->module),
                                &compilation->plan, &compilation->words);
    }
}

static void validate(spvb_compilation *compilation)
{
    if (validates(compilation)) {
        spvb_glue_run_validator(compilation->glue, spvb_module_target(compilation->module),
                                compilation->words);
    }
}

static void disassemble(spvb_compilation *compilation)
{
    compilation->text = spvb_glue_run_disassembler(compilation->glue, compilation->words);
}

static const struct {
    spvb_step step;
    void (*run)(spvb_compilation *compilation);
} pipeline[] = {
    {SPVB_STEP_READ, spvb_compilation_read_input},
    {SPVB_STEP_FRONTEND, spvb_compilation_run_frontend},
    {SPVB_STEP_POSTPROCESS, postprocess},
    {SPVB_STEP_OPTIMIZE, choose_goals},
    {SPVB_STEP_OPTIMIZE, optimize},
    {SPVB_STEP_OPTIMIZE, serialize},
    {SPVB_STEP_OPTIMIZE, release_frontend},
    {SPVB_STEP_OPTIMIZE, map_prefixes},
    {SPVB_STEP_OPTIMIZE, run_spirv_opt},
    {SPVB_STEP_VALIDATE, validate},
    {SPVB_STEP_DISASSEMBLE, disassemble},
};

static const spvb_step last_steps[] = {
    [SPVB_OUTPUT_WORDS] = SPVB_STEP_VALIDATE,
    [SPVB_OUTPUT_LISTING] = SPVB_STEP_DISASSEMBLE,
    [SPVB_OUTPUT_PREPROCESSED] = SPVB_STEP_FRONTEND,
    [SPVB_OUTPUT_FILES] = SPVB_STEP_FRONTEND,
};

void spvb_compilation_run(spvb_compilation *compilation, spvb_step first, spvb_step last)
{
    uint64_t float_mode = spvb_swap_float_mode(SPVB_IEEE_FLOAT_MODE);

    compilation->last_step = last;
    for (size_t i = 0; i < SPVB_COUNT_OF(pipeline) && compilation->glue->status == SPVB_OK; i++) {
        spvb_step step = pipeline[i].step;
        if (step >= first && step <= last &&
            step <= last_steps[compilation->values.request.output]) {
            compilation->step = step;
            pipeline[i].run(compilation);
        }
    }
    if (compilation->step > SPVB_STEP_FRONTEND) {
        spvb_compilation_blame_glslang(compilation);
    }
    spvb_swap_float_mode(float_mode);
}

static bool check_request(spvb_glue *glue, const spvb_request *request)
{
    if ((unsigned)request->input > SPVB_INPUT_BINARY ||
        (unsigned)request->output >= SPVB_COUNT_OF(last_steps)) {
        return spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown kind of input or output");
    }
    if (request->input != SPVB_INPUT_SOURCE && request->output == SPVB_OUTPUT_PREPROCESSED) {
        return spvb_glue_fail(glue, SPVB_ERROR_OPTION, "only a source can be preprocessed");
    }
    for (const char *const *map = request->prefix_maps; map && *map; map++) {
        if (!strchr(*map, '=')) {
            return spvb_glue_fail(glue, SPVB_ERROR_OPTION, "a prefix map is OLD=NEW, not '%s'",
                                  *map);
        }
    }
    return spvb_glue_check_goals(glue, request->optimization);
}

bool spvb_compilation_begin(spvb_compilation *compilation, spvb_glue *glue,
                            const spvb_request *request)
{
    spvb_flag_values *values = &compilation->values;

    *compilation = (spvb_compilation){.glue = glue, .values.module = SPVB_OPTIONS_INIT};
    if (!spvb_glue_begin(glue)) {
        return false;
    }
    spvb_widen(&values->request, sizeof values->request, request);
    spvb_widen(&values->shader, sizeof values->shader, values->request.shader);
    if (values->request.options) {
        spvb_widen(&values->module, sizeof values->module, values->request.options);
    }
    if (!values->request.size || !values->shader.size || !values->module.size) {
        return spvb_glue_fail(
            glue, SPVB_ERROR_USAGE,
            "start from SPVB_REQUEST_INIT, SPVB_SHADER_INIT and SPVB_OPTIONS_INIT");
    }
    if (!values->shader.name || (!values->shader.text && values->shader.text_size)) {
        return spvb_glue_fail(glue, SPVB_ERROR_USAGE, "the source needs a name and a text");
    }
    glue->call.subject = values->shader.name;
    glue->call.on_tool = values->request.on_tool;
    glue->call.tool_user = values->request.tool_user;
    glue->call.validator_is_optional = values->request.validator_is_optional || !SPVB_GLUE;
    spvb_compilation_watch_includes(compilation);
    return check_request(glue, &values->request);
}

void spvb_compilation_end(spvb_compilation *compilation)
{
    spvb_hlsl_destroy(compilation->hlsl);
    spvb_module_destroy(compilation->module);
}
