/* SPIRV-Tools' optimizer, for -Oconfig and -fspv-use-vulkan-memory-model. */
#include "frontend-glue/optimizer/optimizer.h"

#include "frontend-glue/optimizer/traits.h"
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
    spv_optimizer_options options = glue->tools.OptimizerOptionsCreate();
    spv_binary result = NULL;

    library->SetMessageConsumer(optimizer, ignore_message);
    glue->tools.OptimizerOptionsSetRunValidator(options, false);
    glue->tools.OptimizerOptionsSetPreserveBindings(options,
                                                    goals & SPVB_OPTIMIZE_PRESERVE_BINDINGS);
    add_passes(glue, optimizer, goals, list);
    if (glue->status == SPVB_OK &&
        library->Run(optimizer, words->data, words->count, &result, options) == SPV_SUCCESS) {
        *words = copy_words(&glue->arena, (spvb_words){result->code, result->wordCount});
        glue->tools.BinaryDestroy(result);
    } else if (glue->status == SPVB_OK && spvb_glue_check(glue, target, *words)) {
        spvb_glue_fail(glue, SPVB_ERROR_REFUSED, "SPIRV-Tools' optimizer fails on this module");
    }
    glue->tools.OptimizerOptionsDestroy(options);
    library->Destroy(optimizer);
}

/* Returns the model that the words had. They must be the glue's own. */
static uint32_t swap_addressing_model(spvb_words words, uint32_t model)
{
    SPVB_EACH_IN_BINARY (words, instruction) {
        if (*instruction == spvb_binary_first_word(SpvOpMemoryModel, 3)) {
            uint32_t former = instruction[1];
            ((uint32_t *)instruction)[1] = model;
            return former;
        }
    }
    return model;
}

/* The upgrade makes the load of a coherent image visible, though only its texels are in memory. */
static spvb_words load_images_plainly(spvb_arena *arena, spvb_words words)
{
    spvb_patch patch = {.arena = arena, .source = words};
    spvb_map resources = {0};

    SPVB_EACH_IN_BINARY (words, instruction) {
        if (spvb_glue_declares_resource(&resources, instruction)) {
            spvb_map_set(arena, &resources, instruction[1], true);
        } else if (spvb_binary_opcode(instruction) == SpvOpLoad &&
                   spvb_map_get(&resources, instruction[1])) {
            const uint32_t plain[] = {spvb_binary_first_word(SpvOpLoad, 4), instruction[1],
                                      instruction[2], instruction[3]};
            spvb_patch_replace(&patch, instruction);
            spvb_patch_add(&patch, plain, SPVB_COUNT_OF(plain));
        }
    }
    return spvb_patch_finish(&patch);
}

/* The pass of SPIRV-Tools 2026.2 silently skips a module with physical addresses. */
static void upgrade_memory_model(spvb_glue *glue, spv_target_env target, spvb_words *words)
{
    *words = copy_words(&glue->arena, *words);
    uint32_t addressing = swap_addressing_model(*words, SpvAddressingModelLogical);

    run_passes(glue, target, 0, "--upgrade-memory-model", words);
    swap_addressing_model(*words, addressing);
    *words = load_images_plainly(&glue->arena, *words);
}

void spvb_glue_run_spirv_opt(spvb_glue *glue, const char *target_env, const hlsl_plan *plan,
                             spvb_words *words)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    spvb_glue_announce(glue, "SPIRV-Tools' optimizer");
    /* Its passes need valid words. But some words are valid only once the model is upgraded. */
    if (spvb_glue_tools_target(glue, target_env, &target) && spvb_glue_load_optimizer(glue) &&
        (plan->upgrades_memory_model || spvb_glue_check(glue, target, *words))) {
        if (plan->passes) {
            run_passes(glue, target, plan->goals, plan->passes, words);
        }
        if (plan->upgrades_memory_model && glue->status == SPVB_OK) {
            upgrade_memory_model(glue, target, words);
        }
    }
    spvb_glue_announce(glue, NULL);
}
