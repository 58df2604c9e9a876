/* Runs the frontend's four stages in order, and keeps what they made. A fatal error, or a lack of
 * memory, jumps back to `attempt`. */
#include "frontend-hlsl/driver.h"

#include "frontend-hlsl/diagnostics/messages.h"
#include "frontend-hlsl/emit/emitter.h"
#include "frontend-hlsl/options.h"
#include "support/float_mode.h"
#include "support/sized.h"

#include <string.h>

enum {
    /* About what the syntax tree, the typed tree and the emitter take together. */
    TREE_BYTES_PER_TOKEN = 176,
};

/* It lives in its unit's arena. */
struct spvb_hlsl_result {
    hlsl_unit unit;
    spvb_flag_values values;
    hlsl_messages messages;
    spvb_text rendered;

    /* What an error would be at this point of the compile. */
    spvb_status failure;
    bool is_out_of_memory;
    spvb_module *module;
    hlsl_misalignments misalignments;
    spvb_words words;
    spvb_text text;

    /* What spvb_hlsl_report is to say. */
    spvb_position position;
    const char *message;
    const hlsl_misalignment *misalignment;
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
    const spvb_string_array *listed = &unit->options.extensions;
    spvb_string_array all = {0};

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
    spvb_options options = result->values.module;

    options.target_env = unit->options.target_env;
    options.preserve_bindings |= unit->options.preserves_bindings;
    if (unit->options.extensions.count) {
        options.allow_extensions = with_extensions(unit, options.allow_extensions);
        options.only_extensions = with_extensions(unit, options.only_extensions);
    }
    return spvb_module_create(&options);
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
        spvb_hlsl_fatal(unit, spvb_hlsl_span_at(spvb_error_position(module)), "%s",
                        spvb_error_reason(module));
    }
}

static void build_module(spvb_hlsl_result *result)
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
    result->misalignments = spvb_hlsl_emit(unit, program, result->module);
    if (unit->options.debug_parts & HLSL_DEBUG_TOOL &&
        unit->options.spirv_version >= HLSL_SPIRV_1_1) {
        spvb_op_module_processed(result->module,
                                 spvb_hlsl_format(unit, "spvb %d.%d.%d", SPVB_VERSION_MAJOR,
                                                  SPVB_VERSION_MINOR, SPVB_VERSION_PATCH));
    }
    stop_after_error(result);
}

static void run_stages(spvb_hlsl_result *result)
{
    hlsl_unit *unit = &result->unit;
    spvb_shader *shader = &result->values.shader;
    spvb_output_kind output = result->values.request.output;

    result->failure = SPVB_ERROR_USAGE;
    if (!shader->name || (!shader->text && shader->text_size) || !result->values.module.size) {
        shader->name = shader->name ? shader->name : "spvb";
        spvb_hlsl_fatal(unit, (hlsl_span){0},
                        "start from SPVB_SHADER_INIT and SPVB_OPTIONS_INIT, and give the shader a "
                        "name and a text");
    }
    result->failure = SPVB_ERROR_OPTION;
    spvb_hlsl_read_options(unit, &result->values);
    result->failure = SPVB_ERROR_SOURCE;
    if (output == SPVB_OUTPUT_PREPROCESSED || output == SPVB_OUTPUT_FILES) {
        result->text = spvb_hlsl_preprocess_to_text(unit);
    } else {
        build_module(result);
    }
}

static hlsl_plan plan_of(const spvb_hlsl_result *result)
{
    const hlsl_unit *unit = &result->unit;
    const hlsl_options *options = &unit->options;
    const char *passes = options->optimizer_passes;
    hlsl_plan plan = {.needs_constant_offsets = unit->needs_legalization.start != 0,
                      .passes = passes && *passes ? passes : NULL};

    if (plan.needs_constant_offsets || unit->wants_legalization) {
        plan.goals |= SPVB_OPTIMIZE_LEGALIZE;
    }
    if (options->reduces_loads && !(result->values.request.optimization & SPVB_OPTIMIZE_SIZE)) {
        plan.goals |= SPVB_OPTIMIZE_SPEED;
    }
    plan.goals |= options->preserves_bindings ? SPVB_OPTIMIZE_PRESERVE_BINDINGS : 0;
    plan.goals |= options->preserves_interface ? SPVB_OPTIMIZE_PRESERVE_INTERFACE : 0;
    return plan;
}

/* The first misaligned field whose struct outlives the optimizer, or NULL. The trial is on a copy,
 * since the module itself may have to stay unoptimized. */
static const hlsl_misalignment *find_live_misalignment(const spvb_hlsl_result *result,
                                                       spvb_module *module)
{
    const hlsl_misalignments *all = &result->misalignments;
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words words = {0};
    const hlsl_misalignment *found = NULL;

    if (!all->count || result->values.request.skips_validation) {
        return NULL;
    }
    options.allocator = result->values.module.allocator;
    options.target_env = spvb_module_target(module);
    spvb_serialize(module, &words);
    spvb_module *copy = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    bool has_failed = spvb_optimize(copy, plan_of(result).goals | SPVB_OPTIMIZE_SPEED) != SPVB_OK;
    for (uint32_t i = 0; !found && i < all->count; i++) {
        found = has_failed || spvb_definition(copy, all->items[i].holder) ? &all->items[i] : NULL;
    }
    spvb_module_destroy(copy);
    return found;
}

static void report_misalignment(spvb_hlsl_result *result)
{
    const hlsl_misalignment *found = result->misalignment;

    spvb_hlsl_error(&result->unit, found->field, "%s", found->message);
    spvb_hlsl_note(&result->unit, found->buffer,
                   "this layout needs the device feature scalarBlockLayout; ask for it with "
                   "-fvk-use-dx-layout or -fvk-use-scalar-layout");
}

/* Where a sample has its image operands, or 0 for another opcode. */
static size_t image_operands_index(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod:
        return 2;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod:
        return 3;
    default:
        return 0;
    }
}

spvb_id spvb_hlsl_find_variable_offset(spvb_module *module)
{
    for (spvb_instruction *each = spvb_first(module); each; each = spvb_next(module, each)) {
        size_t index = image_operands_index(spvb_opcode(each));
        spvb_words operands = index ? spvb_operands(module, each) : (spvb_words){0};

        if (index < operands.count && (operands.data[index] & SpvImageOperandsOffsetMask)) {
            return spvb_result(each);
        }
    }
    return SPVB_NO_ID;
}

static void postprocess_and_optimize(spvb_hlsl_result *result)
{
    hlsl_plan plan = plan_of(result);
    unsigned goals = plan.goals | result->values.request.optimization;
    spvb_module *module = result->module;

    if (plan.passes) {
        result->failure = SPVB_ERROR_UNAVAILABLE;
        spvb_hlsl_fatal(&result->unit, (hlsl_span){0},
                        "-Oconfig needs SPIRV-Tools' optimizer, which spvb::hlsl lacks; compile "
                        "with spvb::glue");
    }
    if (spvb_hlsl_asks_for_optimizer(goals)) {
        spvb_optimize(module, goals);
    } else {
        spvb_postprocess(module);
    }
    spvb_id sample = plan.needs_constant_offsets ? spvb_hlsl_find_variable_offset(module) : 0;
    if (sample) {
        spvb_hlsl_fatal(&result->unit, spvb_hlsl_span_at(spvb_position_of(module, sample)),
                        HLSL_VARIABLE_OFFSET_ERROR);
    }
}

/* spvb_hlsl_compile has no later steps to leave anything to. */
static void compile_to_words(spvb_hlsl_result *result)
{
    run_stages(result);
    postprocess_and_optimize(result);
    stop_after_error(result);
    result->misalignment = find_live_misalignment(result, result->module);
    if (result->misalignment) {
        report_misalignment(result);
        return;
    }
    spvb_serialize(result->module, &result->words);
    stop_after_error(result);
}

/* Runs `action`, which may end in a jump, and renders the messages that it adds. */
static void attempt(spvb_hlsl_result *result, void (*action)(spvb_hlsl_result *result))
{
    const uint32_t first = result->messages.list.count;

    /* A lack of memory while rendering comes back here too. */
    if (setjmp(result->unit.escape) == 0) {
        action(result);
    }
    for (uint32_t i = first; !result->is_out_of_memory && i < result->messages.list.count; i++) {
        spvb_hlsl_render(&result->unit.arena, &result->rendered, &result->messages.list.items[i],
                         &result->unit.options);
    }
}

static spvb_hlsl_result *start(const spvb_flag_values *values,
                               void (*action)(spvb_hlsl_result *result))
{
    const spvb_allocator *allocator = values->module.allocator;
    spvb_arena arena = {.allocator = allocator ? *allocator : (spvb_allocator){0}};
    spvb_hlsl_result *result = SPVB_NEW(&arena, spvb_hlsl_result, 1);

    if (!result) {
        return NULL;
    }
    result->values = *values;
    result->unit.arena = arena;
    result->unit.arena.on_exhausted = run_out_of_memory;
    result->unit.arena.owner = result;
    result->unit.source = &result->values.shader;
    result->unit.messages = &result->messages;
    uint64_t float_mode = spvb_swap_float_mode(SPVB_IEEE_FLOAT_MODE);
    attempt(result, action);
    spvb_swap_float_mode(float_mode);
    return result;
}

static spvb_flag_values values_of(const spvb_shader *shader, const spvb_options *options,
                                  spvb_output_kind output)
{
    spvb_flag_values values = {.request.output = output, .module = SPVB_OPTIONS_INIT};

    spvb_widen(&values.shader, sizeof values.shader, shader);
    if (options) {
        spvb_widen(&values.module, sizeof values.module, options);
    }
    return values;
}

spvb_hlsl_result *spvb_hlsl_compile(const spvb_shader *shader, const spvb_options *options)
{
    spvb_flag_values values = values_of(shader, options, SPVB_OUTPUT_WORDS);

    return start(&values, compile_to_words);
}

spvb_hlsl_result *spvb_hlsl_preprocess(const spvb_shader *shader, const spvb_options *options)
{
    spvb_flag_values values = values_of(shader, options, SPVB_OUTPUT_PREPROCESSED);

    return start(&values, run_stages);
}

spvb_hlsl_result *spvb_hlsl_build(spvb_flag_values *values, spvb_module **module, hlsl_plan *plan)
{
    spvb_hlsl_result *result = start(values, run_stages);

    *module = NULL;
    if (spvb_hlsl_status(result) == SPVB_OK) {
        *values = result->values;
        *module = result->module;
        *plan = plan_of(result);
        result->module = NULL;
    }
    return result;
}

static void report_given_error(spvb_hlsl_result *result)
{
    spvb_hlsl_error(&result->unit, spvb_hlsl_span_at(result->position), "%s", result->message);
}

void spvb_hlsl_report(spvb_hlsl_result *result, spvb_status status, spvb_position position,
                      const char *message)
{
    result->failure = status;
    result->position = position;
    result->message = message;
    attempt(result, report_given_error);
}

void spvb_hlsl_refuse_misalignment(spvb_hlsl_result *result, spvb_module *module)
{
    result->misalignment = find_live_misalignment(result, module);
    if (result->misalignment) {
        attempt(result, report_misalignment);
    }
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
