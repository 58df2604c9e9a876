/* The public calls: runs the stages in order, and keeps what they made. */
#include "frontend-hlsl/driver.h"

#include "frontend-hlsl/diagnostics/messages.h"
#include "frontend-hlsl/emit/emitter.h"
#include "frontend-hlsl/flags.h"
#include "support/sized.h"

#include <string.h>

enum {
    /* About what the syntax tree, the typed tree and the emitter take together. */
    TREE_BYTES_PER_TOKEN = 176,
};

typedef enum goal {
    GOAL_TEXT,
    GOAL_MODULE,
    GOAL_WORDS,
} goal;

/* It lives in its unit's arena. */
struct spvb_hlsl_result {
    hlsl_unit unit;
    spvb_shader shader;
    spvb_options options;
    spvb_hlsl_layout_judge *needs_scalar_layout; /* May be NULL. */
    hlsl_messages messages;
    spvb_text rendered;

    /* What an error would be at this point of the compile. */
    spvb_status failure;
    bool is_out_of_memory;
    bool asks_for_passes;
    spvb_module *module;
    spvb_words words;
    spvb_text text;
};

static _Noreturn void run_out_of_memory(void *owner)
{
    spvb_hlsl_result *result = owner;

    result->is_out_of_memory = true;
    longjmp(result->unit.escape, 1);
}

/* The entries of both lists, in one that ends in NULL. */
static const char *const *with_extensions(hlsl_unit *unit, const char *const *others)
{
    const hlsl_strings *listed = &unit->options.extensions;
    hlsl_strings all = {0};

    for (uint32_t i = 0; i < listed->count; i++) {
        SPVB_PUSH(&unit->arena, &all,
                  strcmp(listed->items[i], "KHR") == 0 ? "SPV_KHR_*" : listed->items[i]);
    }
    /* To ask for this debug info is to ask for its extension. */
    if (unit->options.debug_level == SPVB_DEBUG_FULL) {
        SPVB_PUSH(&unit->arena, &all, "SPV_KHR_non_semantic_info");
    }
    for (; others && *others; others++) {
        SPVB_PUSH(&unit->arena, &all, *others);
    }
    SPVB_PUSH(&unit->arena, &all, NULL);
    return all.items;
}

static spvb_module *create_module(spvb_hlsl_result *result)
{
    hlsl_unit *unit = &result->unit;
    spvb_options options = result->options;

    options.target_env = unit->options.target_env;
    if (unit->options.extensions.count) {
        options.allow_extensions = with_extensions(unit, options.allow_extensions);
        options.only_extensions = with_extensions(unit, options.only_extensions);
    }
    return spvb_module_create(&options);
}

/* Where the target lacks something, the source says more to the user than the instruction does. */
static _Noreturn void report_module_error(hlsl_unit *unit, const spvb_module *module)
{
    const char *message = spvb_error_message(module);
    const char *need = spvb_error(module) == SPVB_ERROR_REFUSED ? strstr(message, " needs ") : NULL;
    const char *colon = spvb_error(module) == SPVB_ERROR_LIMIT ? strstr(message, ": ") : NULL;

    /* Nor does it matter which call or pass met a limit. */
    message = colon ? colon + strlen(": ") : message;
    spvb_hlsl_fatal(unit, spvb_hlsl_origin_of(unit, spvb_error_id(module)), "%s%s",
                    need ? "this" : "", need ? need : message);
}

/* Stops if a stage, the builder or postprocess has found an error. */
static void stop_after_error(spvb_hlsl_result *result)
{
    hlsl_unit *unit = &result->unit;
    spvb_module *module = result->module;

    if (unit->error_count) {
        longjmp(unit->escape, 1);
    }
    if (module && spvb_error(module) != SPVB_OK) {
        result->failure = spvb_error(module);
        if (result->failure == SPVB_ERROR_MEMORY) {
            run_out_of_memory(result);
        }
        report_module_error(unit, module);
    }
}

static void ask_for_passes(spvb_hlsl_result *result, const char *list)
{
    while (list && *list) {
        size_t length = strcspn(list, ",");
        spvb_op_source_extension(
            result->module,
            spvb_hlsl_format(&result->unit, SPVB_ASKS_FOR_PASS "%.*s", (int)length, list));
        result->asks_for_passes = true;
        list += length + (list[length] == ',');
    }
}

/* Leaves in the module what spvb_glue_optimize has to know. */
static void instruct_optimizer(spvb_hlsl_result *result)
{
    const hlsl_unit *unit = &result->unit;

    if (unit->needs_legalization.start) {
        spvb_op_source_extension(result->module, SPVB_NEEDS_LEGALIZATION);
    } else if (unit->wants_legalization) {
        spvb_op_source_extension(result->module, SPVB_WANTS_LEGALIZATION);
    }
    if (unit->options.preserves_bindings) {
        spvb_op_source_extension(result->module, SPVB_PRESERVES_BINDINGS);
    }
    if (unit->options.preserves_interface) {
        spvb_op_source_extension(result->module, SPVB_PRESERVES_INTERFACE);
    }
    ask_for_passes(result, unit->options.optimizer_passes);
    if (unit->options.reduces_loads) {
        ask_for_passes(result,
                       "--ssa-rewrite,--reduce-load-size=1.1,--eliminate-dead-code-aggressive");
    }
    if (unit->options.has_vulkan_memory_model) {
        spvb_op_source_extension(result->module, SPVB_WANTS_VULKAN_MEMORY_MODEL);
        result->asks_for_passes = true;
    }
}

/* DXC leaves this to the validator, which sees the module after the optimizer. */
static void report_misalignment(spvb_hlsl_result *result, hlsl_misalignment found)
{
    hlsl_unit *unit = &result->unit;

    if (!found.message || unit->options.skips_validation ||
        (result->needs_scalar_layout &&
         !result->needs_scalar_layout(result->module, found.relaxes_vectors))) {
        return;
    }
    spvb_hlsl_error(unit, found.field, "%s", found.message);
    spvb_hlsl_note(unit, found.buffer,
                   "this layout needs the device feature scalarBlockLayout; ask for it with "
                   "-fvk-use-dx-layout or -fvk-use-scalar-layout");
    stop_after_error(result);
}

static void build(spvb_hlsl_result *result)
{
    hlsl_unit *unit = &result->unit;

    hlsl_tokens tokens = spvb_hlsl_preprocess_to_tokens(unit);
    stop_after_error(result);
    spvb_arena_expect(&unit->arena, (size_t)tokens.count * TREE_BYTES_PER_TOKEN);
    const syntax_declaration *declarations =
        spvb_hlsl_parse(unit, tokens.items, spvb_hlsl_builtin_meaning);
    spvb_arena_discard(&unit->arena, tokens.items, tokens.capacity * sizeof *tokens.items);
    stop_after_error(result);
    const hlsl_program *program = spvb_hlsl_check(unit, declarations);
    stop_after_error(result);

    result->module = create_module(result);
    if (!result->module) {
        run_out_of_memory(result);
    }
    hlsl_misalignment misalignment = spvb_hlsl_emit(unit, program, result->module);
    instruct_optimizer(result);
    if (unit->options.debug_parts & HLSL_DEBUG_TOOL &&
        unit->options.spirv_version >= HLSL_SPIRV_1_1) {
        spvb_op_module_processed(result->module,
                                 spvb_hlsl_format(unit, "spvb %d.%d.%d", SPVB_VERSION_MAJOR,
                                                  SPVB_VERSION_MINOR, SPVB_VERSION_PATCH));
    }
    stop_after_error(result);
    spvb_postprocess(result->module);
    stop_after_error(result);
    report_misalignment(result, misalignment);
}

static void serialize(spvb_hlsl_result *result)
{
    if (result->unit.needs_legalization.start) {
        result->failure = SPVB_ERROR_UNAVAILABLE;
        spvb_hlsl_fatal(&result->unit, result->unit.needs_legalization,
                        "this is legal only after SPIRV-Tools' legalization, which spvb::hlsl "
                        "lacks; compile with spvb::glue");
    }
    if (result->asks_for_passes) {
        result->failure = SPVB_ERROR_UNAVAILABLE;
        spvb_hlsl_fatal(&result->unit, (hlsl_span){0},
                        "-Oconfig, -fspv-reduce-load-size and -fspv-use-vulkan-memory-model need "
                        "SPIRV-Tools' optimizer, which spvb::hlsl lacks; compile with spvb::glue");
    }
    spvb_serialize(result->module, &result->words);
    stop_after_error(result);
}

static void run(spvb_hlsl_result *result, goal wanted)
{
    hlsl_unit *unit = &result->unit;
    spvb_shader *shader = &result->shader;

    result->failure = SPVB_ERROR_USAGE;
    if (!shader->name || (!shader->text && shader->text_size) || !result->options.size) {
        shader->name = shader->name ? shader->name : "spvb";
        spvb_hlsl_fatal(unit, (hlsl_span){0},
                        "start from SPVB_SHADER_INIT and SPVB_OPTIONS_INIT, and give the shader a "
                        "name and a text");
    }
    result->failure = SPVB_ERROR_OPTION;
    spvb_hlsl_read_options(unit, result->options.target_env, wanted != GOAL_TEXT);
    result->failure = SPVB_ERROR_SOURCE;
    if (wanted == GOAL_TEXT) {
        result->text = spvb_hlsl_preprocess_to_text(unit);
        return;
    }
    build(result);
    if (wanted == GOAL_WORDS) {
        serialize(result);
    }
}

static void render_messages(spvb_hlsl_result *result)
{
    for (uint32_t i = 0; i < result->messages.list.count; i++) {
        spvb_hlsl_render(&result->unit.arena, &result->rendered, &result->messages.list.items[i],
                         &result->unit.options);
    }
}

static void run_and_render(spvb_hlsl_result *result, goal wanted)
{
    /* A fatal error comes back here, and so does a lack of memory while rendering. */
    if (setjmp(result->unit.escape) == 0) {
        run(result, wanted);
    }
    if (!result->is_out_of_memory) {
        render_messages(result);
    }
}

static spvb_hlsl_result *start(const spvb_shader *shader, const spvb_options *options, goal wanted,
                               spvb_hlsl_layout_judge *needs_scalar_layout)
{
    spvb_options known = SPVB_OPTIONS_INIT;

    if (options) {
        spvb_widen(&known, sizeof known, options);
    }
    spvb_arena arena = {.allocator = known.allocator ? *known.allocator : (spvb_allocator){0}};
    spvb_hlsl_result *result = SPVB_NEW(&arena, spvb_hlsl_result, 1);
    if (!result) {
        return NULL;
    }
    result->options = known;
    result->needs_scalar_layout = needs_scalar_layout;
    spvb_widen(&result->shader, sizeof result->shader, shader);
    result->unit.arena = arena;
    result->unit.arena.on_exhausted = run_out_of_memory;
    result->unit.arena.owner = result;
    result->unit.source = &result->shader;
    result->unit.messages = &result->messages;
    run_and_render(result, wanted);
    return result;
}

spvb_hlsl_result *spvb_hlsl_compile(const spvb_shader *shader, const spvb_options *options)
{
    return start(shader, options, GOAL_WORDS, NULL);
}

spvb_hlsl_result *spvb_hlsl_preprocess(const spvb_shader *shader, const spvb_options *options)
{
    return start(shader, options, GOAL_TEXT, NULL);
}

spvb_hlsl_result *spvb_hlsl_build(const spvb_shader *shader, const spvb_options *options,
                                  spvb_hlsl_layout_judge *needs_scalar_layout, spvb_module **module)
{
    spvb_hlsl_result *result = start(shader, options, GOAL_MODULE, needs_scalar_layout);

    *module = NULL;
    if (spvb_hlsl_status(result) == SPVB_OK) {
        *module = result->module;
        result->module = NULL;
    }
    return result;
}

void spvb_hlsl_destroy(spvb_hlsl_result *result)
{
    if (result) {
        spvb_arena arena = result->unit.arena;
        spvb_module_destroy(result->module);
        spvb_arena_release(&arena);
    }
}

spvb_status spvb_hlsl_status(const spvb_hlsl_result *result)
{
    if (!result || result->is_out_of_memory) {
        return SPVB_ERROR_MEMORY;
    }
    return result->unit.error_count ? result->failure : SPVB_OK;
}

spvb_words spvb_hlsl_words(const spvb_hlsl_result *result)
{
    return spvb_hlsl_status(result) == SPVB_OK ? result->words : (spvb_words){0};
}

const char *spvb_hlsl_text(const spvb_hlsl_result *result)
{
    return spvb_hlsl_status(result) == SPVB_OK ? spvb_text_string(&result->text) : "";
}

const spvb_diagnostic *spvb_hlsl_diagnostic(const spvb_hlsl_result *result, size_t index)
{
    static const spvb_diagnostic no_memory = {SPVB_SEVERITY_ERROR, "", 0, 0, "out of memory"};

    if (spvb_hlsl_status(result) == SPVB_ERROR_MEMORY) {
        return index == 0 ? &no_memory : NULL;
    }
    return index < result->messages.list.count ? &result->messages.list.items[index].diagnostic
                                               : NULL;
}

const char *spvb_hlsl_messages(const spvb_hlsl_result *result)
{
    return spvb_hlsl_status(result) == SPVB_ERROR_MEMORY ? "error: out of memory\n"
                                                         : spvb_text_string(&result->rendered);
}
