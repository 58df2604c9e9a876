#include "cli/golden/inputs.h"

#include "platform/path.h"
#include "support/map.h"

#include <ctype.h>

/* A file with one of these may be a shader or a header. */
static const char *const source_suffixes[] = {".hlsl", ".glsl", ".fx", ".usf", NULL};
static const char *const header_suffixes[] = {".hlsli", ".glsli", ".fxh", ".ush",
                                              ".h",     ".inc",   NULL};
static const char *const entry_point_signs[] = {" main(",    " main (",   "[numthreads", "[shader(",
                                                "SV_Target", "SV_TARGET", "#version",    NULL};

typedef struct input_search {
    spvb_arena *arena;
    const char *root;
    const spvb_string_array *files;
    test_array *tests;
    /* The names, without folders, that any file includes. Filled when first needed. */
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

static void note_includes(input_search *search, const char *text)
{
    for (; *text; text = next_line(text)) {
        const char *at = skip_blanks(text);
        if (*at != '#' || !starts_with(skip_blanks(at + 1), "include")) {
            continue;
        }
        at += strcspn(at, "\"<\n");
        at += *at == '"' || *at == '<';
        const char *end = at + strcspn(at, "\">\n");
        const char *name = end;
        while (name > at && name[-1] != '/' && name[-1] != '\\') {
            name--;
        }
        spvb_map_set(search->arena, &search->included, caseless_key(name, (size_t)(end - name)), 1);
    }
}

static bool is_included(input_search *search, const char *file)
{
    const char *name = spvb_path_name(file);

    for (uint32_t i = 0; !search->knows_includes && i < search->files->count; i++) {
        const char *other = search->files->items[i];
        if (spvb_glue_stage_of(other) || has_any_suffix(other, source_suffixes) ||
            has_any_suffix(other, header_suffixes)) {
            spvb_arena scratch = make_arena();
            spvb_text text = {0};
            read_text(&scratch, spvb_path_join(&scratch, search->root, other), &text);
            note_includes(search, spvb_text_string(&text));
            spvb_arena_release(&scratch);
        }
    }
    search->knows_includes = true;
    return spvb_map_get(&search->included, caseless_key(name, strlen(name)));
}

static void settle(input_search *search, golden_test test, verdict ruling, const char *account)
{
    test.verdict = ruling;
    test.account = account;
    SPVB_PUSH(search->arena, search->tests, test);
}

static void add_sets(input_search *search, const golden_test *input)
{
    spvb_arena *arena = search->arena;

    for (uint32_t i = 0; i < input->given->sets.count; i++) {
        golden_test test = *input;

        test.set = input->given->sets.items[i];
        test.name = format_text(arena, "%s%s%s", input->name, *test.set ? "@" : "", test.set);
        if (!has_directive(test.given, KEY_GOLDEN, test.set)) {
            test.golden_path =
                spvb_path_join(arena, search->root,
                               format_text(arena, GOLDEN_FOLDER "%s" GOLDEN_SUFFIX, test.name));
        }
        SPVB_PUSH(arena, search->tests, test);
    }
}

static bool has_arguments(const directives *given)
{
    return *given->sets.items[0] || has_directive(given, KEY_ARGS, "");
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
    if (given->is_skipped || (!is_surely_input && is_included(search, input.name))) {
        /* It is no input, and nobody takes it for one. */
    } else if (error) {
        settle(search, input, VERDICT_FAILED,
               format_text(arena, "it %s", describe_read_error(arena, error)));
    } else if (given->problem) {
        settle(search, input, VERDICT_FAILED,
               format_text(arena, "line %u: %s", given->problem_line, given->problem));
    } else if (is_surely_input || given->all.count) {
        add_sets(search, &input);
    } else if (has_any(spvb_text_string(&text), entry_point_signs)) {
        settle(search, input, VERDICT_FAILED,
               "it looks like a shader, but gives no stage; add a line like '// args: -T ps_6_0' "
               "or '// args: -S frag', or else '// golden: skip'");
    } else {
        settle(search, input, VERDICT_SKIPPED, "it has no 'args:', and nothing here includes it");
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
            settle(&search, input, VERDICT_SKIPPED, "a link to a folder is not followed");
        }
    }
}
