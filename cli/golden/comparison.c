#include "cli/golden/comparison.h"

#include "cli/golden/arrangement.h"
#include "cli/golden/hunks.h"
#include "cli/golden/interface.h"
#include "cli/golden/renaming.h"
#include "cli/supervise.h"
#include "platform/line_ends.h"

#include <spvb/edit.h>

static spvb_text lay_out(spvb_arena *arena, const listing *text)
{
    return write_listing(arena, text, text->names.items);
}

static void remove_names(spvb_module *module)
{
    for (spvb_instruction *each = spvb_first(module); each; each = spvb_next(module, each)) {
        if (spvb_opcode(each) == SpvOpName || spvb_opcode(each) == SpvOpMemberName) {
            spvb_remove(module, each);
        }
    }
}

/* Ids that are numbered from 1 keep the assembler's tables small. */
static spvb_module *assemble(const test_run *run, const listing *text)
{
    spvb_arena *arena = run->call->arena;
    text_slice *numbers = SPVB_NEW(arena, text_slice, text->names.count);
    spvb_shader shader = SPVB_SHADER_INIT;
    spvb_module *module = NULL;

    for (uint32_t id = 1; id < text->names.count; id++) {
        numbers[id].start = format_text(arena, "%u", id);
        numbers[id].length = strlen(numbers[id].start);
    }
    spvb_text numbered = write_listing(arena, text, numbers);
    shader.name = run->test->name;
    shader.text = spvb_text_string(&numbered);
    shader.text_size = numbered.count;
    spvb_glue_assemble(run->call->glue, &shader, NULL, &module);
    return module;
}

static listing with_disassembly(spvb_arena *arena, const listing *text, const char *disassembly)
{
    spvb_text whole = {0};

    for (uint32_t i = 0; i < text->lines.count; i++) {
        text_slice line = text->lines.items[i].text;
        if (*line.start == ';' && !starts_with(line.start, "; Version:")) {
            spvb_text_print(arena, &whole, "%.*s\n", (int)line.length, line.start);
        }
    }
    spvb_text_append(arena, &whole, disassembly, strlen(disassembly));
    spvb_unify_line_ends(&whole);
    return read_listing(arena, whole.items);
}

/* The text as this SPIRV-Tools writes its module. Releases differ in that, as when an extension
 * goes from EXT to KHR. A text that is no module comes back as it is. */
static listing respell(const test_run *run, const listing *text)
{
    const char *disassembly = NULL;
    spvb_words words = {0};

    supervise(run->call, run->worker, run->test->name, false, "SPIRV-Tools' assembler");
    spvb_module *module = text->references.count ? assemble(run, text) : NULL;
    if (module && run->call->options->ignores_names) {
        remove_names(module);
    }
    bool is_module = module && spvb_serialize(module, &words) == SPVB_OK &&
                     spvb_glue_disassemble(run->call->glue, words, &disassembly) == SPVB_OK;
    supervise(run->call, run->worker, run->test->name, false, NULL);
    spvb_module_destroy(module);
    return is_module ? with_disassembly(run->call->arena, text, disassembly) : *text;
}

/* `now`, with the names and the order of `old` as far as it can have them. */
static listing align_with(spvb_arena *arena, const listing *old, const listing *now)
{
    listing arranged = arrange_functions(arena, old, now);
    spvb_text renamed = inherit_names(arena, old, &arranged);

    arranged = read_listing(arena, spvb_text_string(&renamed));
    return arrange_declarations(arena, old, &arranged);
}

static bool agree_once_aligned(spvb_arena *arena, const listing *old, const listing *now)
{
    if (listings_agree(old, now)) {
        return true;
    }
    /* Aligning changes neither number. */
    if (old->lines.count != now->lines.count || old->references.count != now->references.count) {
        return false;
    }
    listing aligned = align_with(arena, old, now);
    return listings_agree(old, &aligned);
}

static bool guards_interface(const test_run *run)
{
    return run->call->options->guards_interface ||
           has_golden_mode(run->test->given, run->test->set, "interface");
}

/* What a host would notice, and the sizes. */
static spvb_text summarize(const test_run *run, const listing *old, const listing *now)
{
    spvb_arena *arena = run->call->arena;
    module_interface was = read_interface(arena, old);
    module_interface is = read_interface(arena, now);
    test_figures *figures = &run->test->figures;
    spvb_text text = {0};

    if (!was.facts.count || !is.facts.count) {
        figures->changes_interface = was.facts.count != is.facts.count;
        return text;
    }
    figures->changes_interface = print_interface_changes(arena, &text, &was, &is, false);
    figures->instructions_before = was.instruction_count;
    figures->instructions_after = is.instruction_count;
    spvb_text_print(arena, &text, INSTRUCTIONS_HEADING "%u -> %u\n", was.instruction_count,
                    is.instruction_count);
    return text;
}

/* Without their names, two bindings or two members that change places look as they did. */
static void add_swaps(const test_run *run, const listing *old, const listing *now,
                      spvb_text *summary)
{
    spvb_arena *arena = run->call->arena;
    module_interface was = read_interface(arena, old);
    module_interface is = read_interface(arena, now);
    spvb_text text = {0};

    if (print_interface_changes(arena, &text, &was, &is, true)) {
        run->test->figures.changes_interface = true;
        spvb_text_append(arena, &text, spvb_text_string(summary), summary->count);
        *summary = text;
    }
}

static change explain(const test_run *run, const listing *old, const listing *now,
                      spvb_text details)
{
    spvb_arena *arena = run->call->arena;
    listing aligned = align_with(arena, old, now);
    spvb_text before = lay_out(arena, old);
    change found = {.updated_golden = lay_out(arena, &aligned)};

    if (!guards_interface(run)) {
        print_hunks(arena, &details, spvb_text_string(&before),
                    spvb_text_string(&found.updated_golden));
    }
    found.explanation =
        format_text(arena, "the %s has changed\n%s", guards_interface(run) ? "interface" : "result",
                    spvb_text_string(&details));
    return found;
}

change compare_results(const test_run *run, const char *stored, const char *result)
{
    spvb_arena *arena = run->call->arena;
    const spvb_flag_values *options = run->call->options;
    listing as_stored = read_listing(arena, stored);
    listing now = read_listing(arena, result);

    if (listings_agree(&as_stored, &now)) {
        return (change){0};
    }
    listing old = drop_merged_repeats(arena, &as_stored);
    listing old_respelt = respell(run, &old);
    listing now_respelt = options->ignores_names ? respell(run, &now) : now;
    if (!guards_interface(run) && (agree_once_aligned(arena, &old_respelt, &now_respelt) ||
                                   agree_once_aligned(arena, &old, &now))) {
        return (change){0};
    }
    spvb_text summary = summarize(run, &old_respelt, &now_respelt);
    if (options->ignores_names && !run->test->figures.changes_interface) {
        add_swaps(run, &old, &now, &summary);
    }
    if (guards_interface(run) && !run->test->figures.changes_interface) {
        return (change){0};
    }
    return options->ignores_names && !options->update
               ? explain(run, &old_respelt, &now_respelt, summary)
               : explain(run, &old, &now, summary);
}
