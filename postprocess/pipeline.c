/* The table of the passes, in their order, and the loop that runs them and writes the report. */
#include "postprocess/pass.h"

#include "support/float_mode.h"

#include <string.h>

static const spvb_pass_row passes[] = {
    /* These let the rest compare types by id and trust the control flow. */
    {"types", spvb_pass_types},
    {"blocks", spvb_pass_blocks},

    /* This decorates arithmetic before the rest copy or split it. */
    {"precise", spvb_pass_precise},

    /* These may inline and branch, and leave the structure to control-flow. */
    {"spec-constants", spvb_pass_spec_constants},
    {"pointers", spvb_pass_pointers},
    {"resources", spvb_pass_resources},
    {"control-flow", spvb_pass_control_flow},

    /* Each of these leaves work for those after it: freeze makes nulls and selects of any type,
     * matrices makes vectors and selects, scalars makes conversions of bools, wide-vectors makes
     * selects, and aggregate-select may select sampled images. */
    {"freeze", spvb_pass_freeze},
    {"matrices", spvb_pass_matrices},
    {"scalars", spvb_pass_scalars},
    {"wide-vectors", spvb_pass_wide_vectors},
    {"aggregate-select", spvb_pass_aggregate_select},
    {"sampled-image", spvb_pass_sampled_image},

    /* These annotate accesses and interfaces, so they wait until all have their final form. */
    {"interface", spvb_pass_interface},
    {"interlocks", spvb_pass_interlocks},
    {"decorations", spvb_pass_decorations},
    {"memory-model", spvb_pass_memory_model},

    /* These only describe the finished code. */
    {"forward-refs", spvb_pass_forward_refs},
    {"capabilities", spvb_pass_capabilities},

    /* This is last, since the optimizer runs in front of it. */
    {"stages", spvb_pass_stages},
};

_Static_assert(SPVB_COUNT_OF(passes) < 32, "a set of passes is the bits of a word");

static const uint32_t all_passes = (UINT32_C(1) << SPVB_COUNT_OF(passes)) - 1;

#ifdef NDEBUG
static const bool checks_each_pass = false;
#else
static const bool checks_each_pass = true;
#endif

const char *spvb_pass_name(size_t index)
{
    return index < SPVB_COUNT_OF(passes) ? passes[index].name : NULL;
}

static uint32_t bit_of_pass(spvb_module *module, const char *name, size_t length)
{
    for (uint32_t i = 0; i < SPVB_COUNT_OF(passes); i++) {
        if (strlen(passes[i].name) == length && memcmp(passes[i].name, name, length) == 0) {
            return 1U << i;
        }
    }
    return spvb_fail(module, SPVB_ERROR_OPTION, "there is no pass '%.*s'", (int)length, name);
}

static uint32_t chosen_passes(spvb_module *module)
{
    uint32_t chosen = module->passes ? 0 : all_passes;

    for (const char *name = module->passes; name && *name; name += *name == ',') {
        size_t length = strcspn(name, ",");
        chosen |= bit_of_pass(module, name, length);
        name += length;
    }
    return chosen;
}

/* Most lines say "no change", and are appended without printf. Each printf in a line would add 4%
 * to postprocess on bench/hlsl/lighting.hlsl. */
static void report(spvb_module *module, const char *text, size_t length)
{
    spvb_text_append(&module->arena, &module->report, text, length);
}

static void report_changes(const spvb_pass *pass, const char *name)
{
    spvb_module *module = pass->module;
    char column[SPVB_PASS_NAME_SIZE];

    memset(column, ' ', sizeof column);
    memcpy(column, name, strlen(name)); // NOLINT(bugprone-not-null-terminated-result)
    report(module, column, sizeof column);
    if (!pass->changes.count) {
        report(module, " no change", strlen(" no change"));
    }
    for (uint32_t i = 0; i < pass->changes.count; i++) {
        const spvb_change *change = &pass->changes.items[i];
        spvb_text_print(&module->arena, &module->report, "%s %s: %u", i ? "," : "", change->what,
                        change->count);
    }
    report(module, "\n", 1);
}

/* The fields of spvb_module that belong to the upper layer. */
typedef struct upper_layer {
    struct spvb_type_state *types;
    struct spvb_place_state *places;
    struct spvb_stage_state *stages;
    struct spvb_flow_state *flow;
    struct spvb_debug_state *debug;
    bool has_non_uniform_values;
} upper_layer;

/* Gives the module another state of the upper layer, and returns the one that it had. */
static upper_layer swap_upper_layer(spvb_module *module, upper_layer next)
{
    upper_layer old = {module->types, module->places, module->stages,
                       module->flow,  module->debug,  module->has_non_uniform_values};

    module->types = next.types;
    module->places = next.places;
    module->stages = next.stages;
    module->flow = next.flow;
    module->debug = next.debug;
    module->has_non_uniform_values = next.has_non_uniform_values;
    return old;
}

void spvb_forget_upper_layer(spvb_module *module)
{
    swap_upper_layer(module, (upper_layer){0});
}

static void run_pass(spvb_pass *pass, const spvb_pass_row *row)
{
    spvb_module *module = pass->module;

    module->activity = row->name;
    row->run(pass);
    spvb_work_on(module, NULL);
    spvb_apply_edits(module);
    /* What the upper layer has cached may be wrong once the next pass has edited the module. */
    spvb_forget_upper_layer(module);
    if (checks_each_pass) {
        spvb_check_consistency(module);
    }
    report_changes(pass, row->name);
    spvb_arena_release(&pass->scratch);
    *pass = (spvb_pass){module, pass->scratch, .input_words = pass->input_words,
                        .context = pass->context};
}

/* The frontend's state goes to `saved` once the work that it has put off is done. */
static void run_chosen(spvb_pass *pass, const spvb_pass_row *row, uint32_t chosen,
                       upper_layer *saved)
{
    spvb_apply_edits(pass->module);
    pass->input_words = pass->module->free_slot;
    *saved = swap_upper_layer(pass->module, (upper_layer){0});
    for (; chosen; chosen >>= 1, row++) {
        if (chosen & 1) {
            run_pass(pass, row);
        }
    }
}

/* setjmp has a function of its own, since a jump leaves that function's variables undefined. */
static void run_or_escape(spvb_pass *pass, const spvb_pass_row *rows, uint32_t chosen,
                          upper_layer *saved)
{
    jmp_buf escape;

    pass->module->escape = &escape;
    if (setjmp(escape) == 0) {
        run_chosen(pass, rows, chosen, saved);
    }
    pass->module->escape = NULL;
}

void spvb_run_passes(spvb_module *module, const spvb_pass_row *rows, uint32_t chosen, void *context)
{
    spvb_pass pass = {
        .module = module, .scratch = spvb_arena_like(&module->arena), .context = context};
    upper_layer saved = {0};

    uint64_t float_mode = spvb_swap_float_mode(SPVB_IEEE_FLOAT_MODE);
    run_or_escape(&pass, rows, chosen, &saved);
    spvb_swap_float_mode(float_mode);
    swap_upper_layer(module, saved);
    spvb_arena_release(&pass.scratch);
}

static void postprocess(spvb_module *module, uint32_t chosen)
{
    /* A version is never raised. */
    if (module->has_chosen_target && module->version > module->target->version) {
        module->version = module->target->version;
    }
    module->report.count = 0;
    module->traced_end = 0;
    spvb_run_passes(module, passes, chosen, NULL);
    module->postprocessed_end = chosen == all_passes ? module->free_slot : 0;
}

spvb_status spvb_postprocess(spvb_module *module)
{
    uint32_t chosen = spvb_enter(module, NULL) ? chosen_passes(module) : 0;

    if (!spvb_failed(module)) {
        postprocess(module, chosen);
    }
    return spvb_error(module);
}

bool spvb_ensure_postprocessed(spvb_module *module, bool leaves_stages)
{
    if (spvb_enter(module, NULL) &&
        (module->postprocessed_end != module->free_slot || module->has_pending_edits)) {
        postprocess(module, leaves_stages ? all_passes >> 1 : all_passes);
    }
    return !spvb_failed(module);
}

const char *spvb_report(const spvb_module *module)
{
    return module ? spvb_text_string(&module->report) : "";
}

spvb_status spvb_finish(spvb_module *module, spvb_words *words)
{
    spvb_postprocess(module);
    return spvb_serialize(module, words);
}
