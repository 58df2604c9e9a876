/* Counts the lines that match each of a test's patterns. */
#include "cli/golden/checks.h"

#include "cli/golden/listing.h"
#include "platform/regex.h"

#include <inttypes.h>

enum {
    SHOWN_MATCHES = 5
};

static bool is_check(const directive *given, const golden_test *test, bool is_of_messages)
{
    return given->pattern.expression && (given->key == KEY_REJECT) == is_of_messages &&
           applies_to(given, test->set);
}

static void check(spvb_arena *arena, const directive *given, const spvb_string_array *lines,
                  spvb_text *details)
{
    spvb_string_array matches = {0};
    const char *problem = spvb_regex_search(arena, given->pattern.expression,
                                            given->pattern.ignores_case, lines, &matches);

    if (!problem && matches.count >= given->fewest && matches.count <= given->most) {
        return;
    }
    if (!problem) {
        problem = format_text(arena, "%" PRIu32 " %s", matches.count,
                              matches.count == 1 ? "line matches" : "lines match");
    }
    spvb_text_print(arena, details, " line %u, '%s: %s': %s\n", given->line,
                    directive_keys[given->key], given->value, problem);
    for (uint32_t i = 0; i < matches.count && i < SHOWN_MATCHES; i++) {
        spvb_text_print(arena, details, "     %s\n", matches.items[i]);
    }
}

static spvb_string_array split_messages(spvb_arena *arena, const char *text)
{
    spvb_string_array lines = {0};

    for (; *text; text = next_line(text)) {
        spvb_append_string(arena, &lines, spvb_arena_copy_string(arena, text, strcspn(text, "\n")));
    }
    return lines;
}

/* Debug info holds the source, where a pattern would find its own directive. So a string of several
 * lines is cut after its opening quote. */
static spvb_string_array split_assembly(spvb_arena *arena, const char *text)
{
    listing all = read_listing(arena, text);
    spvb_string_array lines = {0};

    for (uint32_t i = 0; i < all.lines.count; i++) {
        text_slice line = all.lines.items[i].text;
        if (memchr(line.start, '\n', line.length)) {
            line.length = strcspn(line.start, "\"") + 1;
        }
        spvb_append_string(arena, &lines, spvb_arena_copy_string(arena, line.start, line.length));
    }
    return lines;
}

static spvb_text check_all(spvb_arena *arena, const golden_test *test, bool is_of_messages,
                           const char *text)
{
    spvb_string_array lines = {0};
    spvb_text details = {0};

    for (uint32_t i = 0; i < test->given->all.count; i++) {
        const directive *given = &test->given->all.items[i];
        if (!is_check(given, test, is_of_messages)) {
            continue;
        }
        if (!lines.count) {
            lines = is_of_messages ? split_messages(arena, text) : split_assembly(arena, text);
        }
        check(arena, given, &lines, &details);
    }
    return details;
}

const char *check_messages(spvb_arena *arena, const golden_test *test, const char *messages)
{
    spvb_text details = check_all(arena, test, true, messages);

    if (!details.count) {
        return NULL;
    }
    append_lines(arena, &details, " ", messages);
    return format_text(arena, "the error is not the expected one\n%s", details.items);
}

const char *check_assembly(spvb_arena *arena, const golden_test *test, const char *assembly)
{
    spvb_text details = check_all(arena, test, false, assembly);

    return details.count ? format_text(arena, "a pattern does not hold\n%s", details.items) : NULL;
}
