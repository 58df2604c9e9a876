#include "cli/golden/behaviour.h"

#include "cli/golden/interface.h"
#include "cli/supervise.h"

#include <math.h>
#include <stdlib.h>

enum {
    BUFFER_WORDS = 1024
};

static const float relative_tolerance = 1e-5F;

typedef union word {
    uint32_t bits;
    float number;
} word;

typedef struct word_list {
    word words[BUFFER_WORDS];
    bool is_float[BUFFER_WORDS];
    uint32_t count;
} word_list;

static bool add_word(word_list *list, const char *text, size_t length)
{
    bool is_hexadecimal = strcspn(text, "xX") < length;
    bool is_float = !is_hexadecimal && strcspn(text, ".fn") < length;
    word *made = &list->words[list->count];
    char *end = NULL;

    list->is_float[list->count++] = is_float;
    if (is_float) {
        made->number = strtof(text, &end);
        return end > text && end + (*end == 'f') == text + length;
    }
    long long value = strtoll(text, &end, is_hexadecimal ? 16 : 10);
    made->bits = (uint32_t)value;
    return end == text + length && value >= INT32_MIN && value <= UINT32_MAX;
}

static const char *add_words(spvb_arena *arena, const directive *given, word_list *list)
{
    const char *text = given->value;

    for (size_t length; *text && !starts_with(text, "//") && *text != ';';
         text = skip_blanks(text + length)) {
        length = strcspn(text, BLANKS);
        if (list->count == BUFFER_WORDS) {
            return format_text(arena, "line %u: a buffer has only %d words", given->line,
                               BUFFER_WORDS);
        }
        if (!add_word(list, text, length)) {
            return format_text(arena, "line %u: '%.*s' is not a word such as 7, -3, 0x10 or 1.5f",
                               given->line, (int)length, text);
        }
    }
    return NULL;
}

static const char *read_words(const test_run *run, directive_key key, word_list *list)
{
    const directives *found = run->test->given;
    const char *problem = NULL;

    for (uint32_t i = 0; i < found->all.count && !problem; i++) {
        if (found->all.items[i].key == key && applies_to(&found->all.items[i], run->test->set)) {
            problem = add_words(run->call->arena, &found->all.items[i], list);
        }
    }
    return problem;
}

static float magnitude(float number)
{
    return number < 0 ? -number : number;
}

static bool is_close(float actual, float expected)
{
    if (!isfinite(actual) || !isfinite(expected)) {
        return actual == expected || (isnan(actual) && isnan(expected));
    }
    float error = magnitude(actual - expected);
    return error <= relative_tolerance * magnitude(actual) ||
           error <= relative_tolerance * magnitude(expected);
}

static const char *spell(spvb_arena *arena, word value, bool is_float)
{
    return is_float ? format_text(arena, "%.9gf", value.number)
                    : format_text(arena, "%d (0x%x)", (int32_t)value.bits, value.bits);
}

static const char *compare_words(spvb_arena *arena, const word *actual, const word_list *expected)
{
    spvb_text details = {0};

    for (uint32_t i = 0; i < expected->count; i++) {
        word wanted = expected->words[i];
        bool is_float = expected->is_float[i];

        if (is_float ? !is_close(actual[i].number, wanted.number) : actual[i].bits != wanted.bits) {
            spvb_text_print(arena, &details, " word %u is %s, not %s\n", i,
                            spell(arena, actual[i], is_float), spell(arena, wanted, is_float));
        }
    }
    return details.count
               ? format_text(arena, "it does not compute what 'expect:' says\n%s", details.items)
               : NULL;
}

static const char *dispatch(const test_run *run, const spvb_dispatch *work)
{
    spvb_arena *arena = run->call->arena;

    supervise(run->call, run->worker, run->test->name, false, "the Vulkan driver");
    const char *problem = *run->device ? NULL : spvb_device_open(arena, run->device);
    if (problem) {
        problem = format_text(
            arena, "'expect:' needs a Vulkan device, but %s; --no-run leaves such checks out",
            problem);
    } else if ((problem = spvb_device_dispatch(arena, *run->device, work)) != NULL) {
        problem = format_text(arena, "it cannot be run: %s", problem);
    }
    supervise(run->call, run->worker, run->test->name, false, NULL);
    return problem;
}

static const char *check_runnable(spvb_arena *arena, const module_interface *interface)
{
    if (!interface->compute_entry_point) {
        return "'expect:' needs a compute shader";
    }
    return interface->other_resource ? format_text(arena,
                                                   "'expect:' supplies only the storage buffers at "
                                                   "bindings 0 and 1 of set 0, and not '%s'",
                                                   interface->other_resource)
                                     : NULL;
}

const char *check_behaviour(const test_run *run, spvb_words words, const char *assembly)
{
    spvb_arena *arena = run->call->arena;
    listing text = read_listing(arena, assembly);
    module_interface interface = read_interface(arena, &text);
    word_list *input = SPVB_NEW(arena, word_list, 1);
    word_list *expected = SPVB_NEW(arena, word_list, 1);
    word *actual = SPVB_NEW(arena, word, BUFFER_WORDS);
    spvb_dispatch work = {
        words, interface.compute_entry_point, {actual, input->words}, sizeof input->words};
    const char *problem = read_words(run, KEY_INPUT, input);

    problem = problem ? problem : read_words(run, KEY_EXPECT, expected);
    if (!problem && !expected->count) {
        problem = "'expect:' has no words, and so would check nothing";
    }
    problem = problem ? problem : check_runnable(arena, &interface);
    run->test->figures.was_not_run = !problem && run->call->options->skips_running;
    if (problem || run->call->options->skips_running) {
        return problem;
    }
    problem = dispatch(run, &work);
    return problem ? problem : compare_words(arena, actual, expected);
}
