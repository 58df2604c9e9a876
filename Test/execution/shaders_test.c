/* Runs every shader and .spvasm under Test/ that says what it computes, in comment lines:
 *
 *     // args: -T cs_6_0 --target-env vulkan1.1     the options for spvb
 *     // input: 1 -3 0x10 1.5f                      the storage buffer at set 0, binding 1
 *     // expect: 2 3.0f                             the one at binding 0, after one workgroup
 *
 * A .spvasm has `;` for `//`. Each line may repeat. Both buffers have 4 KiB and are zero otherwise.
 * Given a file or a folder, the program runs that in place of Test/. */
#include "harness/gpu.h"
#include "harness/inputs.h"
#include "harness/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_WORDS = 1024
};

static const float relative_tolerance = 1e-5F;
static const char blanks[] = " \t\r";

typedef union word {
    uint32_t bits;
    float number;
} word;

typedef struct word_list {
    word words[BUFFER_WORDS];
    bool is_float[BUFFER_WORDS];
    size_t count;
} word_list;

static void add_word(word_list *list, const char *text)
{
    bool is_hexadecimal = strpbrk(text, "xX") != NULL;
    bool is_float = !is_hexadecimal && text[strlen(text) - 1] == 'f';
    bool fits = true;
    char *end;

    assert_true(list->count < BUFFER_WORDS);
    if (is_float) {
        list->words[list->count].number = strtof(text, &end);
        end++;
    } else {
        long long value = strtoll(text, &end, is_hexadecimal ? 16 : 10);

        fits = value >= INT32_MIN && value <= UINT32_MAX;
        list->words[list->count].bits = (uint32_t)value;
    }
    if (!fits || end != text + strlen(text)) {
        fail_test("'%s' is not a word such as 7, -3, 0x10 or 1.5f", text);
    }
    list->is_float[list->count++] = is_float;
}

static word_list *parse_words(const char *text)
{
    word_list *list = SPVB_NEW(test_arena(), word_list, 1);

    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        size_t length = strcspn(text, blanks);

        add_word(list, spvb_arena_copy_string(test_arena(), text, length));
        text += length;
    }
    return list;
}

static bool is_close(float actual, float expected)
{
    if (!isfinite(actual) || !isfinite(expected)) {
        return actual == expected || (isnan(actual) && isnan(expected));
    }
    return fabsf(actual - expected) <= relative_tolerance * fmaxf(fabsf(actual), fabsf(expected));
}

static const char *spell(word value, bool is_float)
{
    return is_float ? format_text("%.9gf", value.number)
                    : format_text("%d (0x%x)", (int32_t)value.bits, value.bits);
}

static void run_shader(void **state)
{
    const char *path = *state;
    const word_list *input = parse_words(directive(path, "input:"));
    const word_list *expected = parse_words(directive(path, "expect:"));
    word actual[BUFFER_WORDS] = {0};
    size_t wrong = 0;

    if (expected->count == 0) {
        fail_test("%s expects nothing", path);
    }
    gpu_run(compile_file(path, directive(path, "args:")), actual, sizeof actual, input->words,
            sizeof input->words);
    for (size_t i = 0; i < expected->count; i++) {
        word wanted = expected->words[i];
        bool is_float = expected->is_float[i];

        if (is_float ? !is_close(actual[i].number, wanted.number) : actual[i].bits != wanted.bits) {
            print_error("word %zu is %s, not %s\n", i, spell(actual[i], is_float),
                        spell(wanted, is_float));
            wrong++;
        }
    }
    if (wrong) {
        fail_test("%s: %zu of %zu words are wrong", path, wrong, expected->count);
    }
}

static bool is_runnable(const char *path)
{
    return *directive(path, "expect:") || *directive(path, "input:");
}

int main(int argc, char **argv)
{
    return run_on_inputs(argc > 1 ? argv[1] : SPVB_SOURCE_DIR "/Test", is_runnable, run_shader);
}
