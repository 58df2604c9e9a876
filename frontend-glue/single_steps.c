/* The calls of <spvb/glue.h> that run one step each, for a caller who works on the module between
 * them. */
#include "frontend-glue/compilation.h"

#include "frontend-glue/optimizer/traits.h"

#include <string.h>

/* spvb_glue_optimize gets only words, but must obey the flags that they were compiled with. So the
 * glue keeps each HLSL module's plan under the hash of its words. */
static void remember_plan(spvb_glue *glue, spvb_words words, hlsl_plan plan)
{
    static const hlsl_plan plain = {0};
    spvb_arena *arena = &glue->plan_arena;
    uint64_t key = spvb_hash_words(0, words);

    glue->last_plan = &plain;
    if (plan.goals || plan.passes) {
        plan.passes = plan.passes ? spvb_glue_copy_string(arena, plan.passes) : NULL;
        glue->last_plan = spvb_arena_copy(arena, &plan, 1, sizeof plan);
    }
    spvb_map_set_pointer(arena, &glue->plans, key, (void *)glue->last_plan);
}

static spvb_module *load_words(spvb_words words, const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_env;
    return spvb_module_load(words.data, words.count * sizeof *words.data, &options);
}

/* Words of spvb's HLSL that have no plan were edited, most likely after the last compile. */
static hlsl_plan recall_plan(spvb_glue *glue, spvb_words words)
{
    const hlsl_plan *plan = spvb_map_get_pointer(&glue->plans, spvb_hash_words(0, words));

    if (plan || !spvb_glue_find_traits(glue, words).is_own_hlsl) {
        return plan ? *plan : (hlsl_plan){0};
    }
    hlsl_plan likely = glue->last_plan ? *glue->last_plan : (hlsl_plan){0};
    spvb_module *module = load_words(words, NULL);
    likely.goals |= spvb_hlsl_find_variable_offset(module) ? SPVB_OPTIMIZE_LEGALIZE : 0;
    spvb_module_destroy(module);
    return likely;
}

/* Ends a call that makes a module, which the caller gets unless there is an error. */
static spvb_status hand_over(spvb_compilation *compilation, spvb_module **module)
{
    spvb_status status = spvb_glue_status(compilation->glue);

    *module = NULL;
    if (status == SPVB_OK) {
        *module = compilation->module;
        compilation->module = NULL;
    }
    spvb_compilation_end(compilation);
    return status;
}

static bool run_frontend(spvb_compilation *compilation, spvb_glue *glue, spvb_request request)
{
    request.size = sizeof request;
    if (spvb_compilation_begin(compilation, glue, &request)) {
        spvb_compilation_run(compilation, SPVB_STEP_FRONTEND, SPVB_STEP_FRONTEND);
    }
    return spvb_glue_status(glue) == SPVB_OK;
}

spvb_status spvb_glue_compile(spvb_glue *glue, const spvb_shader *shader, spvb_frontend frontend,
                              const spvb_options *options, spvb_module **module)
{
    spvb_request request = {.shader = shader, .options = options, .frontend = frontend};
    spvb_compilation compilation;

    if (run_frontend(&compilation, glue, request) && compilation.hlsl) {
        if (compilation.values.request.optimization) {
            spvb_glue_fail(glue, SPVB_ERROR_OPTION,
                           "-O1, -O2 and -O3 are for spvb_compile: use spvb_glue_optimize");
        }
        spvb_compilation_run(&compilation, SPVB_STEP_POSTPROCESS, SPVB_STEP_POSTPROCESS);
        if (glue->status == SPVB_OK &&
            spvb_serialize(compilation.module, &compilation.words) == SPVB_OK) {
            remember_plan(glue, compilation.words, compilation.plan);
        }
    }
    return hand_over(&compilation, module);
}

spvb_status spvb_glue_assemble(spvb_glue *glue, const spvb_shader *shader,
                               const spvb_options *options, spvb_module **module)
{
    spvb_request request = {.shader = shader, .options = options, .input = SPVB_INPUT_ASSEMBLY};
    spvb_compilation compilation;

    run_frontend(&compilation, glue, request);
    return hand_over(&compilation, module);
}

static const char *keep_text(spvb_arena *arena, const char *text)
{
    spvb_arena_release(arena);
    return spvb_glue_copy_string(arena, text);
}

spvb_status spvb_glue_preprocess(spvb_glue *glue, const spvb_shader *shader,
                                 const spvb_options *options, const char **text)
{
    spvb_request request = {
        .shader = shader, .options = options, .output = SPVB_OUTPUT_PREPROCESSED};
    spvb_compilation compilation;

    *text = run_frontend(&compilation, glue, request)
                ? keep_text(&glue->preprocessed, compilation.text)
                : "";
    spvb_compilation_end(&compilation);
    return spvb_glue_status(glue);
}

spvb_status spvb_glue_locate_error(spvb_glue *glue, const spvb_shader *assembly,
                                   const spvb_module *module)
{
    spvb_request request = {sizeof request, .shader = assembly};
    spvb_compilation compilation;
    const spvb_shader *shader = &compilation.values.shader;

    if (spvb_compilation_begin(&compilation, glue, &request) && spvb_error(module) != SPVB_OK) {
        const spvb_source_file *file =
            spvb_glue_decode(glue, shader->name, shader->text, shader->text_size);
        if (file) {
            spvb_glue_report_in_assembly(glue, file, module);
        }
    }
    spvb_compilation_end(&compilation);
    return spvb_glue_status(glue);
}

/* Without the frontend, only the words' own OpLine tells where the sample is. */
static void refuse_offset(spvb_glue *glue, spvb_words words, spvb_id sample)
{
    spvb_module *module = load_words(words, NULL);
    spvb_position position = spvb_position_of(module, sample);
    spvb_source_file file = {.name = position.path};

    if (position.path) {
        spvb_glue_report(glue, (spvb_file_position){&file, position.line, position.column},
                         SPVB_SEVERITY_ERROR, HLSL_VARIABLE_OFFSET_ERROR);
    } else {
        spvb_glue_fail(glue, SPVB_ERROR_REFUSED, HLSL_VARIABLE_OFFSET_ERROR);
    }
    spvb_module_destroy(module);
}

/* Points `words` at those of the module. */
static void optimize_loaded(spvb_glue *glue, spvb_module *module, const hlsl_plan *plan,
                            spvb_words *words)
{
    spvb_optimize(module, plan->goals);
    if (spvb_serialize(module, words) != SPVB_OK) {
        spvb_glue_fail(glue, spvb_error(module), "%s", spvb_error_message(module));
        return;
    }
    spvb_id sample = plan->needs_constant_offsets ? spvb_hlsl_find_variable_offset(module) : 0;
    if (sample) {
        refuse_offset(glue, *words, sample);
    }
}

spvb_status spvb_glue_optimize(spvb_glue *glue, const char *target_env, unsigned goals,
                               spvb_words *words)
{
    if (!spvb_glue_begin(glue) || !spvb_glue_check_goals(glue, goals) ||
        !spvb_glue_target(glue, target_env)) {
        return spvb_glue_status(glue);
    }
    hlsl_plan plan = recall_plan(glue, *words);
    spvb_words result = *words;
    spvb_module *module = NULL;

    plan.goals |= spvb_glue_vet(glue, target_env, *words, goals | SPVB_OPTIMIZE_LEGALIZE, true);
    if (glue->status == SPVB_OK && spvb_hlsl_asks_for_optimizer(plan.goals)) {
        module = load_words(*words, target_env);
        optimize_loaded(glue, module, &plan, &result);
    }
    if (glue->status == SPVB_OK && plan.passes) {
        spvb_glue_run_spirv_opt(glue, target_env, &plan, &result);
    }
    if (glue->status == SPVB_OK && result.data != words->data) {
        spvb_arena_release(&glue->optimized);
        result.data =
            spvb_arena_copy(&glue->optimized, result.data, result.count, sizeof(uint32_t));
        *words = result.data ? result : (spvb_words){0};
    }
    spvb_module_destroy(module);
    return glue->status;
}

spvb_status spvb_glue_validate(spvb_glue *glue, const char *target_env, spvb_words words)
{
    if (spvb_glue_begin(glue)) {
        spvb_glue_run_validator(glue, target_env, words);
    }
    return spvb_glue_status(glue);
}

spvb_status spvb_glue_disassemble(spvb_glue *glue, spvb_words words, const char **text)
{
    *text = spvb_glue_begin(glue)
                ? keep_text(&glue->disassembly, spvb_glue_run_disassembler(glue, words))
                : "";
    return spvb_glue_status(glue);
}
