/* The passes, in their order. */
#include "postprocess/pass.h"

#include <string.h>

enum {
    NAME_WIDTH = 17, /* In the report: the longest name and a space. */
};

typedef struct pass_row {
    char name[NAME_WIDTH];
    void (*run)(spvb_pass *pass);
} pass_row;

static const pass_row passes[] = {
    /* These let the rest compare types by id and trust the control flow. */
    {"types", spvb_pass_types},
    {"blocks", spvb_pass_blocks},

    /* Each of these leaves work for those after it: freeze makes nulls and selects of any type,
     * matrices makes vectors and selects, wide-vectors makes selects, and aggregate-select may
     * select sampled images. */
    {"freeze", spvb_pass_freeze},
    {"matrices", spvb_pass_matrices},
    {"wide-vectors", spvb_pass_wide_vectors},
    {"aggregate-select", spvb_pass_aggregate_select},
    {"sampled-image", spvb_pass_sampled_image},

    /* These only describe the finished code. */
    {"interface", spvb_pass_interface},
    {"forward-refs", spvb_pass_forward_refs},
    {"capabilities", spvb_pass_capabilities},
};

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
    uint32_t chosen = module->passes ? 0 : UINT32_MAX;

    for (const char *name = module->passes; name && *name; name += *name == ',') {
        size_t length = strcspn(name, ",");
        chosen |= bit_of_pass(module, name, length);
        name += length;
    }
    return chosen;
}

/* Most lines say "no change", and printf would take longer over that than their passes did. */
static void report(spvb_module *module, const char *text, size_t length)
{
    spvb_text_append(&module->arena, &module->report, text, length);
}

static void report_changes(const spvb_pass *pass, const char *name)
{
    spvb_module *module = pass->module;
    char column[NAME_WIDTH];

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

static void run_pass(spvb_pass *pass, const pass_row *row)
{
    spvb_module *module = pass->module;

    module->activity = row->name;
    row->run(pass);
    spvb_work_on(module, NULL);
    if (module->has_pending_edits) {
        spvb_apply_edits(module);
    }
    if (checks_each_pass) {
        spvb_check_consistency(module);
    }
    report_changes(pass, row->name);
    spvb_arena_release(&pass->scratch);
    *pass = (spvb_pass){module, pass->scratch, .given_words = pass->given_words};
}

static void run_passes(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    uint32_t chosen = chosen_passes(module);

    /* A version is never raised. */
    if (module->has_chosen_target && module->version > module->target->version) {
        module->version = module->target->version;
    }
    module->report.count = 0;
    spvb_apply_edits(module);
    for (uint32_t i = 0; i < SPVB_COUNT_OF(passes); i++) {
        if (chosen >> i & 1) {
            run_pass(pass, &passes[i]);
        }
    }
}

static void run_or_escape(spvb_pass *pass)
{
    jmp_buf escape;

    pass->module->escape = &escape;
    if (setjmp(escape) == 0) {
        run_passes(pass);
    }
    pass->module->escape = NULL;
}

spvb_status spvb_postprocess(spvb_module *module)
{
    if (spvb_enter(module, NULL)) {
        spvb_pass pass = {.module = module,
                          .scratch = spvb_arena_like(&module->arena),
                          .given_words = module->free_slot};
        run_or_escape(&pass);
        spvb_arena_release(&pass.scratch);
    }
    return spvb_error(module);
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
