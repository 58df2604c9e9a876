/* The paths for which an include handler is asked. */
#include "client.h"

#include <stdio.h>

typedef struct memory_handler {
    handler table;
    utils *helper;
    unsigned long references;
    /* Each path that was asked for, with slashes, and a space after it. */
    wchar_t asked[1024];
} memory_handler;

static const struct {
    word path;
    const char *text;
} files[] = {
    {L"./lib/a.h", "#pragma once\n#include \"sub/b.h\"\nstatic int once;\n"},
    {L"./lib/sub/b.h", "#include \"../c.h\"\n#include \"top.h\"\n"},
    {L"./lib/sub/../c.h", "\xef\xbb\xbf#define FROM_C\r\n"},
    {L"./src/top.h", ""},
    {L"./\u00e9.h", "\n"},
};

static const struct {
    const char *lines;
    word flags[3];
    word asked;
    status expected;
} searches[] = {
    {"#include \"x.h\"",
     {L"a.hlsl", L"-Ilib", L"-I/usr/x/"},
     L"./x.h ./lib/x.h /usr/x/x.h ",
     FAILURE},
    {"#include \"x.h\"", {L"-I../up", L"-I./dot", L""}, L"./x.h ./../up/x.h ./dot/x.h ", FAILURE},
    {"#include \"s//x.h\"", {L"/d/e/a.hlsl", L"", L""}, L"/d/e/s/x.h ", FAILURE},
    {"#include \"./x.h\"", {L"a.hlsl", L"", L""}, L"././x.h ", FAILURE},
    {"#include \"..\\x.h\"", {L"./d/a.hlsl", L"", L""}, L"./d/../x.h ", FAILURE},
    {"#include <x.h>", {L"src/a.hlsl", L"-Ilib", L""}, L"./lib/x.h ./src/x.h ", FAILURE},
    {"#include \"\xc3\xa9.h\"", {L"a.hlsl", L"", L""}, L"./\u00e9.h ", 0},
    {"#include <a.h>\n#include <a.h>\n#ifndef FROM_C\n#error\n#endif",
     {L"src/a.hlsl", L"-Ilib", L""},
     L"./lib/a.h ./lib/sub/b.h ./lib/sub/../c.h ./lib/sub/top.h ./lib/top.h ./src/top.h ",
     0},
};

static status CALL query(void *self, const guid *id, void *found)
{
    (void)self, (void)id;
    *(void **)found = NULL;
    return NO_INTERFACE;
}

static unsigned long CALL add_reference(void *self)
{
    return ++((memory_handler *)self)->references;
}

static unsigned long CALL release(void *self)
{
    return --((memory_handler *)self)->references;
}

static status CALL load(void *self, word path, blob **contents)
{
    const wchar_t separator = sizeof(wchar_t) == 2 ? L'\\' : L'/';
    memory_handler *owner = self;
    wchar_t *noted = owner->asked + wcslen(owner->asked);
    status answer = FAILURE;

    *contents = NULL;
    for (size_t i = 0; path[i]; i++) {
        CHECK(path[i] == separator || !wcschr(L"/\\", path[i]));
        noted[i] = path[i] == separator ? L'/' : path[i];
    }
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (wcscmp(noted, files[i].path) == 0) {
            uint32_t size = (uint32_t)strlen(files[i].text);
            answer = (*owner->helper)->copy(owner->helper, files[i].text, size, 0, contents);
        }
    }
    noted[wcslen(noted)] = L' ';
    return answer;
}

void check_includes(const client *with)
{
    static const struct handler_table table = {query, add_reference, release, load};

    for (size_t i = 0; i < sizeof searches / sizeof *searches; i++) {
        const word *flags = searches[i].flags;
        memory_handler includes = {.table = &table, .helper = with->helper, .references = 1};
        char source[256];

        snprintf(source, sizeof source, "%s\n%s", searches[i].lines, SHADER);
        result *compiled =
            compile(with, source, WORDS(L"-spirv", L"-Tps_6_0", flags[0], flags[1], flags[2]),
                    &includes.table);
        CHECK(status_of(compiled) == searches[i].expected && includes.references == 1);
        if (wcscmp(includes.asked, searches[i].asked) != 0) {
            fprintf(stderr, "asked for %ls\n", includes.asked);
            fail(__FILE__, __LINE__, searches[i].lines);
        }
    }
}
