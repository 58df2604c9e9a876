#include "harness/test.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_test(const char *format, ...)
{
    va_list arguments;

    /* cmocka would cut a disassembly short. */
    fflush(stdout);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

static void fail_for_memory(void *owner)
{
    (void)owner;
    fail_test("out of memory");
}

spvb_arena *test_arena(void)
{
    static spvb_arena arena = {.on_exhausted = fail_for_memory};

    return &arena;
}

void release_test_memory(void)
{
    spvb_arena_release(test_arena());
}

const char *format_text(const char *format, ...)
{
    spvb_text text = {0};
    va_list arguments;

    va_start(arguments, format);
    spvb_text_print_list(test_arena(), &text, format, arguments);
    va_end(arguments);
    return spvb_text_string(&text);
}

const char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    spvb_text text = {0};
    char piece[4096];
    size_t length;

    if (!file) {
        fail_test("cannot open %s: %s", path, strerror(errno));
    }
    do {
        length = fread(piece, 1, sizeof piece, file);
        spvb_text_append(test_arena(), &text, piece, length);
    } while (length == sizeof piece);
    assert_false(ferror(file));
    fclose(file);
    if (size) {
        *size = text.count;
    }
    return text.items;
}

size_t count_lines(const char *text, const char *pattern)
{
    regex_t expression;
    size_t count = 0;

    if (regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB) != 0) {
        fail_test("/%s/ is not a regular expression", pattern);
    }
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *line = spvb_arena_copy_string(test_arena(), text, length);

        count += regexec(&expression, line, 0, NULL, 0) == 0;
        text += length + (text[length] == '\n');
    }
    regfree(&expression);
    return count;
}

void assert_line_count(const char *text, const char *pattern, size_t expected)
{
    size_t count = count_lines(text, pattern);

    if (count != expected) {
        fail_test("%s\n%zu lines above match /%s/, not %zu", text, count, pattern, expected);
    }
}

void assert_has_line(const char *text, const char *pattern)
{
    if (count_lines(text, pattern) == 0) {
        fail_test("%s\nno line above matches /%s/", text, pattern);
    }
}
