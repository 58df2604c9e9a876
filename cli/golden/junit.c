/* Writes the report, and replaces the bytes that XML cannot hold. */
#include "cli/golden/junit.h"

#include "platform/thread.h"

#include <inttypes.h>
#include <stdlib.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* The length of the UTF-8 character here, or 0 if there is none that XML 1.0 allows (2.2). */
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t least[] = {0, 0x20, 0x80, 0x800, 0x10000};
    size_t length = 1 + (*bytes >= 0xc0) + (*bytes >= 0xe0) + (*bytes >= 0xf0);
    uint32_t code = length == 1 ? *bytes : *bytes & 0xffu >> length;

    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool is_allowed = code >= least[length] && code <= (length == 1 ? 0x7f : 0x10ffff) &&
                      (code < 0xd800 || code > 0xdfff) && code != 0xfffe && code != 0xffff;
    return is_allowed ? length : 0;
}

static const char *escape(spvb_arena *arena, const char *text, bool is_attribute)
{
    spvb_text escaped = {0};

    while (*text) {
        size_t length = *text == '\n' ? 1 : character_length((const unsigned char *)text);

        if (strchr(is_attribute ? "<>&\"\t\r\n" : "<>&\t\r", *text)) {
            spvb_text_print(arena, &escaped, "&#%d;", *text);
        } else if (length) {
            spvb_text_append(arena, &escaped, text, length);
        } else {
            spvb_text_print(arena, &escaped, REPLACEMENT_CHARACTER);
        }
        text += length ? length : 1;
    }
    return spvb_text_string(&escaped);
}

static void write_case(spvb_arena *arena, spvb_text *xml, const char *suite,
                       const golden_test *test)
{
    spvb_text_print(arena, xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"", suite,
                    escape(arena, test->name, true), test->figures.seconds);
    if (test->verdict != VERDICT_FAILED && test->verdict != VERDICT_SKIPPED) {
        spvb_text_print(arena, xml, "/>\n");
        return;
    }
    const char *element = test->verdict == VERDICT_FAILED ? "failure" : "skipped";
    const char *reason =
        spvb_arena_copy_string(arena, test->explanation, strcspn(test->explanation, "\n"));
    spvb_text_print(arena, xml, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", element,
                    escape(arena, reason, true), escape(arena, next_line(test->explanation), false),
                    element);
}

int write_junit(spvb_arena *arena, const char *path, const char *suite, const test_array *tests,
                const run_report *report)
{
    spvb_text xml = {0};

    suite = escape(arena, suite, true);
    spvb_text_print(arena, &xml,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    "  <testsuite name=\"%s\" tests=\"%" PRIu32 "\" failures=\"%" PRIu32
                    "\" errors=\"0\" skipped=\"%" PRIu32 "\" time=\"%.3f\">\n",
                    suite, tests->count, report->totals[VERDICT_FAILED],
                    report->totals[VERDICT_SKIPPED], spvb_seconds() - report->start);
    for (uint32_t i = 0; i < tests->count; i++) {
        write_case(arena, &xml, suite, &tests->items[i]);
    }
    spvb_text_print(arena, &xml, "  </testsuite>\n</testsuites>\n");

    int error = spvb_file_write(arena, path, xml.items, xml.count);
    return error ? complain(EXIT_REFUSED, "cannot write '%s': %s", path, strerror(error))
                 : EXIT_SUCCESS;
}
