/* SPIRV-Tools' optimizer, for -Oconfig. */
#include "frontend-glue/optimizer/optimizer.h"

#include "frontend-glue/spirv_tools.h"

#include <string.h>

/* The optimizer must have a consumer of messages, but gives it no way to find this glue. */
static void ignore_message(spv_message_level_t level, const char *source,
                           const spv_position_t *position, const char *message)
{
    (void)level;
    (void)source;
    (void)position;
    (void)message;
}

static void add_passes(spvb_glue *glue, spv_optimizer_t *optimizer, unsigned goals,
                       const char *list)
{
    const spvb_optimizer_library *library = &glue->optimizer;

    while (*list && glue->status == SPVB_OK) {
        size_t length = strcspn(list, ",");
        const char *flag = spvb_arena_copy_string(&glue->arena, list, length);

        if (flag &&
            !(goals & SPVB_OPTIMIZE_PRESERVE_INTERFACE
                  ? library->RegisterPassesFromFlagsWhilePreservingTheInterface(optimizer, &flag, 1)
                  : library->RegisterPassFromFlag(optimizer, flag))) {
            spvb_glue_fail(glue, SPVB_ERROR_OPTION, "SPIRV-Tools' optimizer has no pass '%s'",
                           flag);
        }
        list += length + (list[length] == ',');
    }
}

/* Empty if memory ran out. */
static spvb_words copy_words(spvb_arena *arena, spvb_words words)
{
    const uint32_t *copy = spvb_arena_copy(arena, words.data, words.count, sizeof *words.data);

    return (spvb_words){copy, copy ? words.count : 0};
}

/* `list` has flags of spirv-opt, with commas between them. */
static void run_passes(spvb_glue *glue, spv_target_env target, unsigned goals, const char *list,
                       spvb_words *words)
{
    const spvb_optimizer_library *library = &glue->optimizer;
    spv_optimizer_t *optimizer = library->Create(target);
    spv_optimizer_options options = library->OptionsCreate();
    spv_binary result = NULL;

    library->SetMessageConsumer(optimizer, ignore_message);
    library->OptionsSetRunValidator(options, false);
    library->OptionsSetPreserveBindings(options, goals & SPVB_OPTIMIZE_PRESERVE_BINDINGS);
    add_passes(glue, optimizer, goals, list);
    if (glue->status == SPVB_OK &&
        library->Run(optimizer, words->data, words->count, &result, options) == SPV_SUCCESS) {
        *words = copy_words(&glue->arena, (spvb_words){result->code, result->wordCount});
        glue->tools.BinaryDestroy(result);
    } else if (glue->status == SPVB_OK && spvb_glue_check(glue, target, *words)) {
        spvb_glue_fail(glue, SPVB_ERROR_REFUSED, "SPIRV-Tools' optimizer fails on this module");
    }
    library->OptionsDestroy(options);
    library->Destroy(optimizer);
}

void spvb_glue_run_spirv_opt(spvb_glue *glue, const char *target_env, const hlsl_plan *plan,
                             spvb_words *words)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    spvb_glue_announce(glue, "SPIRV-Tools' optimizer");
    /* Its passes need valid words. */
    if (spvb_glue_load_optimizer(glue) && spvb_glue_tools_target(glue, target_env, &target) &&
        spvb_glue_check(glue, target, *words)) {
        run_passes(glue, target, plan->goals, plan->passes, words);
    }
    spvb_glue_announce(glue, NULL);
}
