#include "frontend-glue/optimizer/optimizer.h"

#include "frontend-glue/optimizer/inlining.h"
#include "frontend-glue/optimizer/offsets.h"
#include "frontend-glue/optimizer/traits.h"
#include "frontend-glue/optimizer/workarounds.h"
#include "frontend-glue/spirv_tools.h"

#include <string.h>

/* The goals of one run: the public ones, and more. Here LEGALIZE means that it is certain to run.
 */
enum {
    FOLDING_GOALS = SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_SIZE,
    LEGALIZE = SPVB_OPTIMIZE_LEGALIZE,
    PRESERVE_BINDINGS = LEGALIZE << 1,
    PRESERVE_INTERFACE = LEGALIZE << 2,
    NAMED_PASSES = LEGALIZE << 3,
    /* Those that inline calls and fold constants. */
    FOLDERS = LEGALIZE | FOLDING_GOALS,
    MOST_FOLDING_ROUNDS = 4
};

/* In the order in which they run, as spirv-opt spells them. */
static const struct recipe {
    unsigned goal;
    const char *flag;
} recipes[] = {
    /* When one of two equal constants dies, the folder forgets both, and can crash. */
    {FOLDERS | NAMED_PASSES, "--unify-const"},
    {LEGALIZE, "--legalize-hlsl"},
    {SPVB_OPTIMIZE_SPEED, "-O"},
    {SPVB_OPTIMIZE_SIZE, "-Os"},
    {SPVB_OPTIMIZE_STRIP, "--strip-debug"},
};

/* The optimizer must have a consumer of messages, but gives it no way to find this glue. */
static void ignore_message(spv_message_level_t level, const char *source,
                           const spv_position_t *position, const char *message)
{
    (void)level;
    (void)source;
    (void)position;
    (void)message;
}

static bool add_passes(spvb_glue *glue, spv_optimizer_t *optimizer, unsigned goals,
                       const char *flag)
{
    const spvb_optimizer_library *library = &glue->optimizer;
    bool is_known =
        goals & PRESERVE_INTERFACE
            ? library->RegisterPassesFromFlagsWhilePreservingTheInterface(optimizer, &flag, 1)
            : library->RegisterPassFromFlag(optimizer, flag);

    if (!is_known) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "SPIRV-Tools' optimizer has no pass '%s'", flag);
    }
    return is_known;
}

static spv_binary run_recipes(spvb_glue *glue, spv_target_env target, unsigned goals,
                              spvb_string_array passes, spvb_words words)
{
    const spvb_optimizer_library *library = &glue->optimizer;
    spv_optimizer_t *optimizer = library->Create(target);
    spv_optimizer_options options = glue->tools.OptimizerOptionsCreate();
    spv_binary result = NULL;
    bool is_ready = true;

    library->SetMessageConsumer(optimizer, ignore_message);
    glue->tools.OptimizerOptionsSetRunValidator(options, false);
    glue->tools.OptimizerOptionsSetPreserveBindings(options, goals & PRESERVE_BINDINGS);
    for (size_t i = 0; i < SPVB_COUNT_OF(recipes); i++) {
        if (is_ready && (goals & recipes[i].goal)) {
            is_ready = add_passes(glue, optimizer, goals, recipes[i].flag);
        }
    }
    for (uint32_t i = 0; is_ready && i < passes.count; i++) {
        is_ready = add_passes(glue, optimizer, goals, passes.items[i]);
    }
    if (!is_ready || library->Run(optimizer, words.data, words.count, &result, options)) {
        result = NULL;
    }
    glue->tools.OptimizerOptionsDestroy(options);
    library->Destroy(optimizer);
    return result;
}

static void transform(spvb_glue *glue, spv_target_env target, unsigned goals,
                      spvb_string_array passes, spvb_words *words)
{
    spvb_arena *arena = &glue->arena;
    bool changes_code = passes.count || (goals & FOLDERS);
    spvb_disguises worn = {0};
    spvb_words given =
        changes_code ? spvb_glue_disguise(arena, spvb_glue_spell_out_zeros(arena, *words), &worn)
                     : *words;
    spv_binary result =
        glue->status == SPVB_OK ? run_recipes(glue, target, goals, passes, given) : NULL;

    if (result) {
        spvb_words made = {result->code, result->wordCount};
        *words = changes_code ? spvb_glue_mend(arena, &worn, result->code, result->wordCount)
                              : spvb_glue_copy_words(arena, made);
        glue->tools.BinaryDestroy(result);
    } else if (glue->status == SPVB_OK &&
               spvb_glue_check(glue, target, spvb_glue_untag_samples(arena, *words))) {
        spvb_glue_fail(glue, SPVB_ERROR_REFUSED, "SPIRV-Tools' optimizer fails on this module");
    }
}

/* What was disguised, and has constant operands now, can be folded safely in a second run. */
static void fold_disguised(spvb_glue *glue, spv_target_env target, unsigned goals,
                           spvb_words *words)
{
    if (glue->status == SPVB_OK && (goals & FOLDING_GOALS) &&
        spvb_glue_has_safe_folds(&glue->arena, *words)) {
        transform(glue, target, goals & ~LEGALIZE, (spvb_string_array){0}, words);
    }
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

/* The pass of SPIRV-Tools 2026.2 silently skips a module with physical addresses. The words are
 * the glue's own, since the optimizer has run before. */
static void upgrade_memory_model(spvb_glue *glue, spv_target_env target, spvb_words *words)
{
    const char *pass = "--upgrade-memory-model";
    uint32_t addressing = swap_addressing_model(*words, SpvAddressingModelLogical);

    transform(glue, target, 0, (spvb_string_array){.items = &pass, .count = 1}, words);
    swap_addressing_model(*words, addressing);
}

/* A round of legalization unrolls last, so each table that a texel offset is looked up in takes one
 * more. Returns a sample whose offset is still variable, or SPVB_NO_ID. */
static spvb_id fold_offsets(spvb_glue *glue, spv_target_env target, unsigned goals,
                            spvb_words *words)
{
    goals &= LEGALIZE | PRESERVE_BINDINGS | PRESERVE_INTERFACE;
    for (int round = 0; glue->status == SPVB_OK; round++) {
        spvb_id sample = spvb_glue_find_variable_offset(*words);
        if (!sample || round == MOST_FOLDING_ROUNDS) {
            return sample;
        }
        transform(glue, target, goals, (spvb_string_array){0}, words);
    }
    return SPVB_NO_ID;
}

static void add_flags(spvb_arena *arena, spvb_string_array *passes, const char *list)
{
    while (list && *list) {
        size_t length = strcspn(list, ",");
        const char *flag = spvb_arena_copy_string(arena, list, length);
        SPVB_PUSH(arena, passes, flag ? flag : "");
        list += length + (list[length] == ',');
    }
}

static spvb_string_array list_passes(spvb_arena *arena, const spvb_optimizer_plan *plan)
{
    spvb_string_array passes = {0};

    add_flags(arena, &passes, plan->passes);
    if (plan->reduces_loads) {
        add_flags(arena, &passes,
                  "--ssa-rewrite,--reduce-load-size=1.1,--eliminate-dead-code-aggressive");
    }
    return passes;
}

static spvb_id run_plan(spvb_glue *glue, spv_target_env target, unsigned goals,
                        const spvb_optimizer_plan *plan, spvb_words *words)
{
    spvb_arena *arena = &glue->arena;
    bool may_refuse = plan->legalization == HLSL_LEGALIZATION_NEEDED;

    goals |= plan->preserves_bindings ? PRESERVE_BINDINGS : 0;
    goals |= plan->preserves_interface ? PRESERVE_INTERFACE : 0;
    *words = may_refuse ? spvb_glue_tag_samples(arena, *words) : *words;
    transform(glue, target, goals, list_passes(arena, plan), words);
    fold_disguised(glue, target, goals, words);
    if (plan->upgrades_memory_model && glue->status == SPVB_OK) {
        upgrade_memory_model(glue, target, words);
    }
    spvb_id sample = plan->legalization ? fold_offsets(glue, target, goals, words) : SPVB_NO_ID;
    if (!may_refuse) {
        return SPVB_NO_ID;
    }
    sample = sample ? spvb_glue_tag_of(*words, sample) : SPVB_NO_ID;
    *words = spvb_glue_untag_samples(arena, *words);
    return sample;
}

/* The goals that the plan has whatever the words are. */
static unsigned goals_of(const spvb_optimizer_plan *plan)
{
    bool names_passes =
        (plan->passes && *plan->passes) || plan->reduces_loads || plan->upgrades_memory_model;

    return (plan->goals & ~LEGALIZE) | (plan->legalization ? LEGALIZE : 0) |
           (names_passes ? NAMED_PASSES : 0);
}

static spvb_id optimize(spvb_glue *glue, spv_target_env target, const spvb_optimizer_plan *plan,
                        spvb_module_traits traits, spvb_words *words)
{
    unsigned goals = goals_of(plan);

    if (traits.is_foreign_hlsl) {
        /* Another tool's HLSL does not say whether it needs legalization. That also folds texel
         * offsets, so that the module needs no device feature. */
        if (traits.has_resource_variables ||
            !spvb_glue_is_valid(glue, target, *words, SPVB_ANY_LAYOUT)) {
            goals |= LEGALIZE;
        }
    } else if (goals != SPVB_OPTIMIZE_STRIP && !(goals & LEGALIZE) &&
               !plan->upgrades_memory_model && !spvb_glue_check(glue, target, *words)) {
        return SPVB_NO_ID; /* The optimizer could make valid words of these, but not right ones. */
    }
    if (!goals || ((goals & FOLDERS) && !spvb_glue_check_inlining(glue, *words)) ||
        !spvb_glue_load_optimizer(glue)) {
        return SPVB_NO_ID;
    }
    return run_plan(glue, target, goals, plan, words);
}

spvb_id spvb_glue_run_optimizer(spvb_glue *glue, const char *target_env,
                                const spvb_optimizer_plan *plan, spvb_words *words)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    if (!spvb_glue_has_work(plan)) {
        return SPVB_NO_ID;
    }
    spvb_module_traits traits = spvb_glue_find_traits(glue, *words);
    if (!goals_of(plan) && !traits.is_foreign_hlsl) {
        return SPVB_NO_ID;
    }
    spvb_glue_announce(glue, "SPIRV-Tools' optimizer");
    spvb_id sample = spvb_glue_tools_target(glue, target_env, &target)
                         ? optimize(glue, target, plan, traits, words)
                         : SPVB_NO_ID;
    spvb_glue_announce(glue, NULL);
    return sample;
}

/* The trial has a glue of its own, which takes any error with it. */
bool spvb_glue_needs_scalar_layout(const spvb_glue *glue, const char *target_env,
                                   spvb_optimizer_plan plan, spvb_words words, bool relaxes_vectors)
{
    spvb_glue *trial = spvb_glue_create();
    unsigned features = SPVB_VARIABLE_TEXEL_OFFSETS | (relaxes_vectors ? SPVB_RELAXED_LAYOUT : 0);
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;
    bool is_valid = false;

    plan.goals = SPVB_OPTIMIZE_SPEED;
    if (trial && spvb_glue_tools_target(trial, target_env, &target)) {
        spvb_glue_announce(glue, "SPIRV-Tools' optimizer");
        optimize(trial, target, &plan, (spvb_module_traits){0}, &words);
        is_valid = trial->status == SPVB_OK && spvb_glue_is_valid(trial, target, words, features);
        spvb_glue_announce(glue, NULL);
    }
    spvb_glue_destroy(trial);
    return !is_valid;
}
