/* SPIRV-Tools' optimizer. It costs more than all the rest, so it runs only when asked for, or when
 * a module made from HLSL is not legal without it. */
#include "frontend-glue/optimizer/inlining.h"
#include "frontend-glue/optimizer/offsets.h"
#include "frontend-glue/optimizer/workarounds.h"
#include "frontend-glue/traits.h"

enum {
    FOLDING_GOALS = SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_SIZE,
    PUBLIC_GOALS = FOLDING_GOALS | SPVB_OPTIMIZE_STRIP,
    LEGALIZE = PUBLIC_GOALS + 1,
    PRESERVE_BINDINGS = LEGALIZE << 1,
    PRESERVE_INTERFACE = LEGALIZE << 2,
    NAMED_PASSES = LEGALIZE << 3,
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
        glue->tools.BinaryDestroy(glue->optimized);
        glue->optimized = result;
        *words = changes_code ? spvb_glue_mend(glue, &worn)
                              : (spvb_words){result->code, result->wordCount};
    } else if (glue->status == SPVB_OK && spvb_glue_check(glue, target, *words)) {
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
 * more. Returns whether all offsets are constants. */
static bool fold_offsets(spvb_glue *glue, spv_target_env target, unsigned goals, spvb_words *words)
{
    goals &= LEGALIZE | PRESERVE_BINDINGS | PRESERVE_INTERFACE;
    for (int round = 0; glue->status == SPVB_OK; round++) {
        bool is_legal = spvb_glue_is_legal(glue, target, *words);
        if (is_legal || round == MOST_FOLDING_ROUNDS) {
            return is_legal;
        }
        transform(glue, target, goals, (spvb_string_array){0}, words);
    }
    return false;
}

static void run_optimizer(spvb_glue *glue, spv_target_env target, unsigned goals,
                          const spvb_module_traits *traits, spvb_words *words)
{
    bool has_offsets_to_fold = traits->wants_legalization || traits->needs_legalization;

    goals |= traits->preserves_bindings ? PRESERVE_BINDINGS : 0;
    goals |= traits->preserves_interface ? PRESERVE_INTERFACE : 0;
    transform(glue, target, goals, traits->passes, words);
    fold_disguised(glue, target, goals, words);
    if (traits->wants_vulkan_model && glue->status == SPVB_OK) {
        upgrade_memory_model(glue, target, words);
    }
    if (has_offsets_to_fold && !fold_offsets(glue, target, goals, words) &&
        traits->needs_legalization && glue->status == SPVB_OK &&
        spvb_glue_check(glue, target, *words)) {
        spvb_glue_refuse_offset(glue, *words);
    }
}

static void optimize(spvb_glue *glue, const char *target_env, unsigned goals, spvb_words *words)
{
    spvb_module_traits traits = spvb_glue_find_traits(glue, *words);
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    goals |= traits.wants_legalization || traits.needs_legalization ? LEGALIZE : 0;
    goals |= traits.passes.count || traits.wants_vulkan_model ? NAMED_PASSES : 0;
    if ((!goals && !traits.is_foreign_hlsl) || !spvb_glue_tools_target(glue, target_env, &target)) {
        return;
    }
    if (traits.is_foreign_hlsl) {
        /* Legalization also folds texel offsets, so that the module needs no device feature. */
        if (traits.has_resource_variables || !spvb_glue_is_legal(glue, target, *words)) {
            goals |= LEGALIZE;
        }
    } else if (goals != SPVB_OPTIMIZE_STRIP && !(goals & LEGALIZE) && !traits.wants_vulkan_model &&
               !spvb_glue_check(glue, target, *words)) {
        return; /* The optimizer could make valid words of these, but not right ones. */
    }
    if ((goals & FOLDERS) && !spvb_glue_check_inlining(glue, *words)) {
        return;
    }
    if (goals && spvb_glue_load_optimizer(glue)) {
        run_optimizer(glue, target, goals, &traits, words);
    }
}

spvb_status spvb_glue_optimize(spvb_glue *glue, const char *target_env, unsigned goals,
                               spvb_words *words)
{
    if (!spvb_glue_begin(glue)) {
        return SPVB_ERROR_MEMORY;
    }
    if (goals > PUBLIC_GOALS) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown goals for the optimizer: %#x", goals);
    } else if (spvb_glue_target(glue, target_env)) {
        optimize(glue, target_env, goals, words);
    }
    return glue->status;
}
