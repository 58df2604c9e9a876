/* Blobs, their encodings, and lists of arguments. */
#include "client.h"

#include <stdlib.h>

/* The last character takes two units of UTF-16. */
#define NARROW_TEXT "a\xc3\xa9\xf0\x9f\x8e\xa8"
static const wchar_t wide_text[] = L"a\u00e9\U0001f3a8";

static uint32_t code_page_of(blob *text)
{
    truth is_known = false;
    uint32_t code_page = 1;

    SUCCEEDS((*text)->encoding(text, &is_known, &code_page));
    return is_known ? code_page : UINT32_MAX;
}

static void check_copies(utils *helper)
{
    static const char bytes[] = "\xef\xbb\xbf"
                                "abc";
    blob *made = NULL;

    SUCCEEDS((*helper)->copy(helper, bytes, 6, 0, &made));
    CHECK(holds(made, bytes, 6) && code_page_of(made) == 0 && !has_interface(made, utf8_id()));
    CHECK(RELEASE(made) == 0);

    SUCCEEDS((*helper)->copy(helper, bytes, 6, UTF8, &made));
    CHECK(holds(made, "abc", 4) && has_interface(made, utf8_id()) && (*made)->length(made) == 3);
    CHECK(RELEASE(made) == 0);

    SUCCEEDS((*helper)->pin(helper, bytes + 3, 3, UTF8, &made));
    CHECK((*made)->bytes(made) == bytes + 3 && !has_interface(made, utf8_id()));
    CHECK(RELEASE(made) == 0);

    SUCCEEDS((*helper)->copy(helper, NULL, 0, UTF8, &made));
    CHECK(!(*made)->bytes(made) && (*made)->length(made) == 0);
    CHECK(strcmp((*made)->string(made), "") == 0 && RELEASE(made) == 0);
}

static void check_slices(utils *helper)
{
    blob *whole = NULL;
    blob *part = NULL;

    SUCCEEDS((*helper)->copy(helper, "abcdef", 6, 0, &whole));
    CHECK((*helper)->slice(helper, whole, 1, UINT32_MAX, &part) == INVALID_ARGUMENT);
    SUCCEEDS((*helper)->slice(helper, whole, 1, 3, &part));
    CHECK(RELEASE(whole) == 1 && holds(part, "bcd", 3) && RELEASE(part) == 0);
}

static void check_conversions(library *older)
{
    blob *narrow = NULL;
    blob *wide = NULL;
    blob *back = NULL;

    SUCCEEDS((*older)->pin(older, NARROW_TEXT, (uint32_t)strlen(NARROW_TEXT), UTF8, &narrow));
    SUCCEEDS((*older)->to_wide(older, narrow, &wide));
    CHECK(holds(wide, wide_text, sizeof wide_text) && code_page_of(wide) == WIDE);
    CHECK(has_interface(wide, wide_id()) && (*wide)->length(wide) == wcslen(wide_text));
    SUCCEEDS((*older)->to_utf8(older, wide, &back));
    CHECK(holds(back, NARROW_TEXT, sizeof NARROW_TEXT) && code_page_of(back) == UTF8);
    CHECK(RELEASE(narrow) + RELEASE(wide) == 0);

    SUCCEEDS((*older)->to_utf8(older, back, &narrow));
    CHECK(narrow == back && RELEASE(narrow) == 1 && RELEASE(back) == 0);
}

typedef struct counting_allocator {
    allocator table;
    unsigned long references;
    char bytes[3];
    bool is_freed;
} counting_allocator;

static unsigned long CALL add_reference(void *self)
{
    return ++((counting_allocator *)self)->references;
}

static unsigned long CALL release(void *self)
{
    return --((counting_allocator *)self)->references;
}

/* DXC takes the blob's own memory from here too. */
static void *CALL allocate(void *self, size_t size)
{
    (void)self;
    return malloc(size);
}

static void CALL take_back(void *self, void *bytes)
{
    counting_allocator *owner = self;

    if (bytes == owner->bytes) {
        owner->is_freed = true;
    } else {
        free(bytes);
    }
}

static void check_move(utils *helper)
{
    static const struct allocator_table table = {.add_reference = add_reference,
                                                 .release = release,
                                                 .allocate = allocate,
                                                 .free = take_back};
    counting_allocator owner = {.table = &table};
    blob *made = NULL;

    SUCCEEDS((*helper)->move(helper, owner.bytes, &owner.table, 3, 0, &made));
    CHECK((*made)->bytes(made) == owner.bytes && !owner.is_freed && owner.references > 0);
    CHECK(RELEASE(made) == 0 && owner.is_freed && owner.references == 0);
}

static void check_words(arguments *list, const word *words, uint32_t count)
{
    CHECK((*list)->count(list) == count);
    for (uint32_t i = 0; i < count; i++) {
        CHECK(wcscmp((*list)->words(list)[i], words[i]) == 0);
    }
}

static void check_arguments(utils *helper)
{
    const define defines[] = {{L"A", L"1"}, {L"B", NULL}};
    arguments *list = NULL;

    SUCCEEDS((*helper)->build(helper, L"a.hlsl", L"main", L"ps_6_0",
                              WORDS(L"-E", L"old", L"-Tvs_6_0", L"-O3"), defines, 2, &list));
    check_words(list, WORDS(L"a.hlsl", L"-E", L"main", L"-T", L"ps_6_0", L"-O3", L"-D", L"A=1",
                            L"-D", L"B"));
    CHECK(RELEASE(list) == 0);

    SUCCEEDS((*helper)->build(helper, NULL, NULL, NULL, WORDS(L"-Eold"), NULL, 0, &list));
    SUCCEEDS((*list)->add_utf8(list, (const char *[]){NARROW_TEXT}, 1));
    SUCCEEDS((*list)->add_defines(list, defines, 1));
    SUCCEEDS((*list)->add(list, WORDS(L"-Zi")));
    check_words(list, WORDS(L"-Eold", wide_text, L"-D", L"A=1", L"-Zi"));
    CHECK(RELEASE(list) == 0);
}

void check_blobs(const client *with)
{
    utils *helper = with->helper;
    library *older = NULL;
    blob *missing = NULL;

    SUCCEEDS((*helper)->query(helper, library_id(), (void *)&older));
    CHECK(references_of(helper) == 2);
    check_copies(helper);
    check_slices(helper);
    check_conversions(older);
    check_move(helper);
    check_arguments(helper);
    CHECK((*older)->load(older, L"no such file", NULL, &missing) == 0x80070002 && !missing);
    CHECK((*older)->set_allocator(older, NULL) == NOT_IMPLEMENTED);
    CHECK(RELEASE(older) == 1);
}
