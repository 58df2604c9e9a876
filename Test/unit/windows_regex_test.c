/* The regular expressions of the build for Windows agree with the C library's. */
#include "harness/test.h"
#include "platform/regex.h"

const char *windows_regex_search(spvb_arena *arena, const char *pattern, bool ignores_case,
                                 const spvb_string_array *lines, spvb_string_array *matches);

static const char *const atoms[] = {
    "a", "b", "A", ".", "[ab]", "[^a]", "[]a]", "[a-c]", "\\.", "[[:digit:]_]", "[a-]", " "};
static const char *const repeats[] = {"", "", "", "*", "+", "?", "{2}", "{1,}", "{0,2}", "{9}"};
static const char *const anchors[] = {"^", "$", "\\b"};

static uint32_t below(uint64_t *state, size_t bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*state >> 33) % bound);
}

#define ANY(state, choices) ((choices)[below(state, SPVB_COUNT_OF(choices))])

/* glibc misplaces anchors that are inside a repeated group, so only the outermost level has any. */
static void make_pattern(spvb_arena *arena, uint64_t *state, unsigned depth, spvb_text *pattern)
{
    for (uint32_t left = 1 + below(state, 3); left > 0; left--) {
        uint32_t kind = below(state, 8);

        if (kind == 0 && depth == 0) {
            spvb_text_print(arena, pattern, "%s", ANY(state, anchors));
            continue;
        }
        if (kind == 1 && depth < 2) {
            spvb_text_print(arena, pattern, "(");
            make_pattern(arena, state, depth + 1, pattern);
            spvb_text_print(arena, pattern, ")");
        } else {
            spvb_text_print(arena, pattern, "%s", ANY(state, atoms));
        }
        const char *repeat = ANY(state, repeats);
        spvb_text_print(arena, pattern, "%s%s", repeat, left > 1 && !below(state, 5) ? "|" : "");
    }
}

static spvb_string_array make_lines(spvb_arena *arena, uint64_t *state)
{
    static const char characters[] = {'a', 'a', 'b', 'B', 'c', '1', '.', ' ', ']', '-'};
    spvb_string_array lines = {0};

    while (lines.count < 40) {
        char *line = SPVB_NEW(arena, char, 12);
        for (uint32_t length = below(state, 12); length > 0; length--) {
            line[length - 1] = ANY(state, characters);
        }
        spvb_append_string(arena, &lines, line);
    }
    return lines;
}

static void random_patterns_find_the_same_lines(void **unused)
{
    uint64_t state = 1;
    size_t found = 0;

    (void)unused;
    for (int round = 0; round < 2000; round++) {
        spvb_arena arena = {0};
        spvb_text pattern = {0};
        spvb_string_array lines = make_lines(&arena, &state);
        spvb_string_array expected = {0};
        spvb_string_array matches = {0};

        make_pattern(&arena, &state, 0, &pattern);
        assert_null(spvb_regex_search(&arena, pattern.items, round % 2, &lines, &expected));
        assert_null(windows_regex_search(&arena, pattern.items, round % 2, &lines, &matches));
        if (matches.count != expected.count ||
            (matches.count && memcmp((const void *)matches.items, (const void *)expected.items,
                                     matches.count * sizeof *matches.items) != 0)) {
            fail_msg("'%s' finds other lines", pattern.items);
        }
        found += matches.count;
        spvb_arena_release(&arena);
    }
    assert_uint_in_range(found, 2000 * 40 / 4, 2000 * 40 * 3 / 4);
}

static void wrong_patterns_are_refused(void **unused)
{
    static const char *const patterns[] = {"(a", "[a", "[[:word:]]", "[b-a]", "a{3,2}", "(a)\\1"};
    spvb_arena arena = {0};
    spvb_string_array none = {0};

    (void)unused;
    for (size_t i = 0; i < SPVB_COUNT_OF(patterns); i++) {
        assert_non_null(windows_regex_search(&arena, patterns[i], false, &none, &none));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_patterns_find_the_same_lines),
        cmocka_unit_test(wrong_patterns_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
