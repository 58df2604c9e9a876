/* How Windows quotes a response file, which the program on any other system never gets to. */
#include "cli/options/response.h"
#include "harness/spirv.h"

#include <string.h>

static void words_are_split_as_by_the_c_runtime(void **state)
{
    static const struct {
        const char *text;
        /* Each ends in "|". */
        const char *words;
    } cases[] = {
        {"\"a b c\" d\r\ne", "a b c|d|e|"},
        {"\\\\server\\share\\a.hlsl", "\\\\server\\share\\a.hlsl|"},
        {"O'Brien's 'a b'", "O'Brien's|'a|b'|"},
        {"lib\\ -Fo out\\", "lib\\|-Fo|out\\|"},
        {"-DNAME=\\\"text\\\" b", "-DNAME=\"text\"|b|"},
        {"\"my lib\\\\\" b", "my lib\\|b|"},
        {"a\\\\\\\"b \"\" c", "a\\\"b||c|"},
    };
    spvb_arena arena = {0};

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        spvb_string_array words = {0};
        spvb_text joined = {0};

        assert_null(
            split_response_text(&arena, text, strlen(text), QUOTING_WINDOWS, &words).message);
        for (uint32_t j = 0; j < words.count; j++) {
            spvb_text_print(&arena, &joined, "%s|", words.items[j]);
        }
        assert_string_equal(spvb_text_string(&joined), cases[i].words);
    }
    spvb_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(words_are_split_as_by_the_c_runtime)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
