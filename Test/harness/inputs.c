#include "harness/inputs.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char input_names[] = "\\.(spvasm|(vert|tesc|tese|geom|frag|comp|mesh|task|"
                                  "rgen|rint|rahit|rchit|rmiss|rcall)(\\.[gh]lsl)?)$";

/* nftw passes nothing to its callback. */
static SPVB_ARRAY(char *) paths;

const char *directive(const char *path, const char *key)
{
    const char *marker = count_lines(path, "\\.spvasm$") ? ";" : "//";
    const char *line = read_file(path, NULL);
    spvb_text values = {0};

    line += strspn(line, "\xef\xbb\xbf");
    for (; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (strncmp(line, marker, strlen(marker)) != 0) {
            continue;
        }
        const char *rest = line + strlen(marker);
        rest += strspn(rest, " ");
        if (strncmp(rest, key, strlen(key)) == 0) {
            rest += strlen(key);
            spvb_text_print(test_arena(), &values, " %.*s", (int)strcspn(rest, "\r\n"), rest);
        }
    }
    return spvb_text_string(&values);
}

/* As for `spvb golden`, a source that gives neither its stage nor its options is only included.
 * Option sets are for `spvb golden` alone. */
static bool is_input(const char *path)
{
    if (count_lines(path, "\\.[gh]lsl$") && *directive(path, "args(")) {
        return false;
    }
    return count_lines(path, input_names) ||
           (count_lines(path, "\\.[gh]lsl$") && *directive(path, "args:"));
}

static int add_if_input(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)place;
    if (kind == FTW_F && is_input(path)) {
        char *copy = spvb_arena_copy_string(test_arena(), path, strlen(path));
        SPVB_PUSH(test_arena(), &paths, copy);
    }
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct CMUnitTest *)left)->name,
                  ((const struct CMUnitTest *)right)->name);
}

int run_on_inputs(const char *root, bool (*is_wanted)(const char *path), CMUnitTestFunction test)
{
    SPVB_ARRAY(struct CMUnitTest) tests = {0};

    if (nftw(root, add_if_input, 8, 0) != 0) {
        fprintf(stderr, "cannot read %s: %s\n", root, strerror(errno));
        return EXIT_FAILURE;
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        char *path = paths.items[i];
        if (is_wanted(path)) {
            SPVB_PUSH(test_arena(), &tests,
                      (struct CMUnitTest){.name = path, .test_func = test, .initial_state = path});
        }
    }
    if (tests.count == 0) {
        fprintf(stderr, "no input under %s is one for this test\n", root);
        return EXIT_FAILURE;
    }
    qsort(tests.items, tests.count, sizeof *tests.items, compare_names);
    return _cmocka_run_group_tests("inputs", tests.items, tests.count, NULL, NULL) != 0;
}
