/* Lists the tests of a run, gives each the path of its golden, and adds the goldens that have no
 * input. */
#include "cli/golden/suite.h"

#include "cli/golden/inputs.h"
#include "cli/golden/listed.h"
#include "cli/golden/selection.h"
#include "platform/path.h"
#include "support/map.h"

#include <stdlib.h>

static int compare_names(const void *first, const void *second)
{
    const golden_test *one = first;
    const golden_test *other = second;
    int order = strcmp(one->name, other->name);

    return order ? order : strcmp(one->path, other->path);
}

static int list_folder(spvb_arena *arena, const char *folder, spvb_string_array *files)
{
    int error = spvb_folder_list(arena, folder, files);

    return error ? complain(EXIT_REFUSED, "cannot list '%s': %s", folder, strerror(error))
                 : EXIT_SUCCESS;
}

static void refuse_case_collision(spvb_arena *arena, golden_test *test, const golden_test *other)
{
    test->verdict = VERDICT_FAILED;
    test->explanation = format_text(
        arena, "its golden would share a file with that of '%s' where case does not count",
        other->name);
}

/* Maps the name of each test that has a golden, in any case, to the test. */
static spvb_map claim_goldens(spvb_arena *arena, test_array *tests)
{
    spvb_map owners = {0};

    for (uint32_t i = 0; i < tests->count; i++) {
        golden_test *test = &tests->items[i];
        uint64_t key = caseless_key(test->name, strlen(test->name));
        golden_test *other = spvb_map_get_pointer(&owners, key);

        if (!test->golden_path && test->verdict != VERDICT_FAILED) {
            continue;
        }
        if (other && other->golden_path && test->golden_path) {
            refuse_case_collision(arena, test, other);
            refuse_case_collision(arena, other, test);
        }
        spvb_map_set_pointer(arena, &owners, key, test);
    }
    return owners;
}

/* Whether a golden belongs to a test. An input that has already failed keeps all its goldens, since
 * its option sets are not known. */
static bool is_owned(const spvb_map *owners, const char *name)
{
    const golden_test *test = spvb_map_get_pointer(owners, caseless_key(name, strlen(name)));
    const golden_test *input = spvb_map_get_pointer(owners, caseless_key(name, input_length(name)));

    return (test && (test->verdict == VERDICT_FAILED || strcmp(test->name, name) == 0)) ||
           (input && !input->set);
}

static int add_leftovers(spvb_arena *arena, const char *folder, test_array *tests)
{
    spvb_map owners = claim_goldens(arena, tests);
    spvb_string_array files = {0};
    test_array leftovers = {0};
    int status = spvb_folder_exists(folder) ? list_folder(arena, folder, &files) : EXIT_SUCCESS;

    for (uint32_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (strcmp(spvb_path_suffix(file), GOLDEN_SUFFIX) != 0) {
            continue;
        }
        const char *name =
            spvb_arena_copy_string(arena, file, strlen(file) - strlen(GOLDEN_SUFFIX));
        const char *path = spvb_path_join(arena, folder, file);
        if (!is_owned(&owners, name)) {
            SPVB_PUSH(arena, &leftovers,
                      (golden_test){.name = name, .path = path, .golden_path = path});
        }
    }
    for (uint32_t i = 0; i < leftovers.count; i++) {
        SPVB_PUSH(arena, tests, leftovers.items[i]);
    }
    return status;
}

static bool has_input(const test_array *tests)
{
    for (uint32_t i = 0; i < tests->count; i++) {
        if (tests->items[i].verdict != VERDICT_SKIPPED) {
            return true;
        }
    }
    return false;
}

static int find_in_folder(const invocation *call, const char *root, test_array *tests)
{
    spvb_string_array files = {0};
    spvb_string_array sources = {0};
    bool takes_binaries = call->options->guards_binaries;

    if (list_folder(call->arena, root, &files) != EXIT_SUCCESS) {
        return EXIT_REFUSED;
    }
    for (uint32_t i = 0; i < files.count; i++) {
        if (!starts_with(format_text(call->arena, "%s/", files.items[i]), GOLDEN_FOLDER "/")) {
            spvb_append_string(call->arena, &sources, files.items[i]);
        }
    }
    (takes_binaries ? find_binaries : find_inputs)(call->arena, root, &sources, tests);
    if (has_input(tests)) {
        return EXIT_SUCCESS;
    }
    return takes_binaries
               ? complain(EXIT_REFUSED, "there is no .spv under '%s'", root)
               : complain(EXIT_REFUSED,
                          "there is no shader or .spvasm under '%s'; a .hlsl or .glsl is one if it "
                          "has a line like '// args: -T ps_6_0', and --binaries takes .spv files",
                          root);
}

int find_tests(const invocation *call, const char *root, test_array *tests)
{
    spvb_arena *arena = call->arena;
    const char *results = call->options->results ? call->options->results
                                                 : spvb_path_join(arena, root, GOLDEN_FOLDER);
    int status = root ? find_in_folder(call, root, tests) : find_listed_tests(call, tests);

    if (!status && !tests->count) {
        return complain(EXIT_REFUSED, "the list '%s' is empty", call->options->list);
    }
    for (uint32_t i = 0; i < tests->count; i++) {
        golden_test *test = &tests->items[i];
        if (test->has_golden) {
            test->golden_path =
                spvb_path_join(arena, results, format_text(arena, "%s" GOLDEN_SUFFIX, test->name));
        }
    }
    status = status ? status : add_leftovers(arena, results, tests);
    if (status) {
        return status;
    }
    qsort(tests->items, tests->count, sizeof *tests->items, compare_names);
    return select_tests(call, tests);
}
