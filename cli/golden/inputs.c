/* A .hlsl or .glsl file may be a shader or a header. It is taken for a shader if it has `args:` or
 * its name gives a stage, and for a header if another file includes it. */
#include "cli/golden/inputs.h"

#include "platform/path.h"
#include "support/map.h"

#include <ctype.h>

/* A file with one of these may be a shader or a header. */
static const char *const source_suffixes[] = {".hlsl", ".glsl", ".fx",  ".usf", ".compute",
                                              ".vs",   ".fs",   ".ps",  ".gs",  ".vsh",
                                              ".fsh",  ".psh",  ".gsh", NULL};
static const char *const header_suffixes[] = {".hlsli", ".glsli", ".fxh", ".ush",
                                              ".h",     ".inc",   NULL};
static const char *const entry_point_signs[] = {" main(",    " main (",   "[numthreads", "[shader(",
                                                "SV_Target", "SV_TARGET", "#version",    NULL};

typedef struct input_search {
    spvb_arena *arena;
    const char *root;
    const spvb_string_array *files;
    test_array *tests;
    /* What any file includes: the real path of one that is beside it, and else the name without
     * folders. Filled when first needed. */
    spvb_map included;
    bool knows_includes;
} input_search;

bool is_assembly(const char *path)
{
    return spvb_path_has_suffix(path, ".spvasm");
}

static bool has_any_suffix(const char *path, const char *const *suffixes)
{
    while (*suffixes && !spvb_path_has_suffix(path, *suffixes)) {
        suffixes++;
    }
    return *suffixes;
}

static bool has_any(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts)) {
        parts++;
    }
    return *parts;
}

uint64_t caseless_key(const char *name, size_t length)
{
    uint64_t key = 0;

    for (size_t i = 0; i < length; i++) {
        key = spvb_hash_add(key, (uint64_t)tolower((unsigned char)name[i]));
    }
    return key;
}

static uint64_t key_of(const char *name)
{
    return caseless_key(name, strlen(name));
}

/* The include paths are not known here, so an include that is not beside its includer stands for
 * every file of its name. But not for the includer: blur.hlsl may well include lib/blur.hlsl. */
static void note_include(input_search *search, spvb_arena *scratch, const char *includer,
                         const char *spelling)
{
    const char *beside = spvb_file_resolve(
        scratch, spvb_path_join(scratch, spvb_path_folder(scratch, includer), spelling));
    uint64_t name = key_of(spvb_path_name(spelling));

    if (beside && !spvb_file_is_same(beside, includer)) {
        spvb_map_set(search->arena, &search->included, key_of(beside), 1);
    } else if (name != key_of(spvb_path_name(includer))) {
        spvb_map_set(search->arena, &search->included, name, 1);
    }
}

static void note_includes(input_search *search, const char *file)
{
    spvb_arena scratch = make_arena();
    const char *path = spvb_path_join(&scratch, search->root, file);
    spvb_text text = {0};

    read_text(&scratch, path, &text);
    for (const char *line = spvb_text_string(&text); *line; line = next_line(line)) {
        const char *at = skip_blanks(line);
        if (*at == '#' && starts_with(skip_blanks(at + 1), "include")) {
            at += strcspn(at, "\"<\n");
            at += *at == '"' || *at == '<';
            note_include(search, &scratch, path,
                         spvb_path_with_slashes(&scratch, at, strcspn(at, "\">\n")));
        }
    }
    spvb_arena_release(&scratch);
}

static bool is_included(input_search *search, const char *path)
{
    const char *real_path = spvb_file_resolve(search->arena, path);

    for (uint32_t i = 0; !search->knows_includes && i < search->files->count; i++) {
        const char *other = search->files->items[i];
        if (spvb_glue_stage_of(other) || has_any_suffix(other, source_suffixes) ||
            has_any_suffix(other, header_suffixes)) {
            note_includes(search, other);
        }
    }
    search->knows_includes = true;
    return spvb_map_get(&search->included, key_of(spvb_path_name(path))) ||
           (real_path && spvb_map_get(&search->included, key_of(real_path)));
}

static void add_decided(input_search *search, golden_test test, verdict decided,
                        const char *explanation)
{
    test.verdict = decided;
    test.explanation = explanation;
    SPVB_PUSH(search->arena, search->tests, test);
}

static void add_sets(input_search *search, const golden_test *input)
{
    spvb_arena *arena = search->arena;

    for (uint32_t i = 0; i < input->given->sets.count; i++) {
        golden_test test = *input;

        test.set = input->given->sets.items[i];
        test.name = format_text(arena, "%s%s%s", input->name, *test.set ? "@" : "", test.set);
        test.has_golden = !has_golden_mode(test.given, test.set, "none");
        SPVB_PUSH(arena, search->tests, test);
    }
}

static bool has_arguments(const directives *given)
{
    return *given->sets.items[0] || has_directive(given, KEY_ARGS, "");
}

/* Without `expect:`, a comment like "input: 0..1" is more likely prose. */
static bool has_any_directive(const directives *given)
{
    for (uint32_t i = 0; i < given->all.count; i++) {
        if (given->all.items[i].key != KEY_INPUT) {
            return true;
        }
    }
    return false;
}

static void add_source(input_search *search, golden_test input, bool is_surely_input)
{
    spvb_arena *arena = search->arena;
    spvb_arena scratch = make_arena();
    directives *given = SPVB_NEW(arena, directives, 1);
    spvb_text text = {0};
    int error = read_text(&scratch, input.path, &text);

    read_directives(arena, spvb_text_string(&text), is_assembly(input.path), given);
    input.given = given;
    is_surely_input |= has_arguments(given);
    if (given->is_skipped || (!is_surely_input && is_included(search, input.path))) {
        /* A header, or a file with `golden: skip`: not worth a line in the report. */
    } else if (error) {
        add_decided(search, input, VERDICT_FAILED,
                    format_text(arena, "it %s", describe_read_error(arena, error)));
    } else if (given->problem) {
        add_decided(search, input, VERDICT_FAILED,
                    format_text(arena, "line %u: %s", given->problem_line, given->problem));
    } else if (is_surely_input || has_any_directive(given)) {
        add_sets(search, &input);
    } else if (has_any(spvb_text_string(&text), entry_point_signs)) {
        add_decided(
            search, input, VERDICT_FAILED,
            "it looks like a shader, but gives no stage; add a line like '// args: -T ps_6_0' "
            "or '// args: -S frag', or else '// golden: skip'");
    } else {
        add_decided(search, input, VERDICT_SKIPPED,
                    "it has no 'args:', and nothing here includes it");
    }
    spvb_arena_release(&scratch);
}

void find_inputs(spvb_arena *arena, const char *root, const spvb_string_array *files,
                 test_array *tests)
{
    input_search search = {.arena = arena, .root = root, .files = files, .tests = tests};

    for (uint32_t i = 0; i < files->count; i++) {
        const char *name = files->items[i];
        golden_test input = {.name = name, .path = spvb_path_join(arena, root, name)};
        bool is_surely_input = is_assembly(name) || spvb_glue_stage_of(name);

        if (is_surely_input || has_any_suffix(name, source_suffixes)) {
            add_source(&search, input, is_surely_input);
        } else if (spvb_folder_exists(input.path)) {
            add_decided(&search, input, VERDICT_SKIPPED, "a link to a folder is not followed");
        }
    }
}

void find_binaries(spvb_arena *arena, const char *root, const spvb_string_array *files,
                   test_array *tests)
{
    for (uint32_t i = 0; i < files->count; i++) {
        if (spvb_path_has_suffix(files->items[i], ".spv")) {
            SPVB_PUSH(arena, tests,
                      (golden_test){.name = files->items[i],
                                    .path = spvb_path_join(arena, root, files->items[i]),
                                    .given = &no_directives,
                                    .set = "",
                                    .is_binary = true,
                                    .has_golden = true});
        }
    }
}
