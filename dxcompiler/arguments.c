#include "dxcompiler/arguments.h"

#include "dxcompiler/encoding.h"

#include <wchar.h>

static const dxc_guid arguments_id = DXC_GUID(73effe2a, 70dc, 45f8, 9690, eff64c02429d);

typedef struct arguments_object {
    dxc_object object;
    spvb_arena arena;
    SPVB_ARRAY(const wchar_t *) words;
} arguments_object;

/* Takes over a word of the list's arena. NULL means that memory ran out. */
static dxc_status push(arguments_object *list, const wchar_t *word)
{
    return word && SPVB_PUSH(&list->arena, &list->words, word) ? DXC_OK : DXC_OUT_OF_MEMORY;
}

static dxc_status add(arguments_object *list, const wchar_t *word)
{
    return word ? push(list, spvb_arena_copy(&list->arena, word, wcslen(word) + 1, sizeof *word))
                : DXC_INVALID_ARGUMENT;
}

static dxc_status add_define(arguments_object *list, dxc_define define)
{
    if (!define.name) {
        return DXC_INVALID_ARGUMENT;
    }
    size_t length = wcslen(define.name);
    wchar_t *word =
        SPVB_NEW(&list->arena, wchar_t, length + (define.value ? wcslen(define.value) : 0) + 2);
    if (!word || push(list, L"-D") != DXC_OK) {
        return DXC_OUT_OF_MEMORY;
    }
    wmemcpy(word, define.name, length);
    if (define.value) {
        word[length] = L'=';
        wmemcpy(word + length + 1, define.value, wcslen(define.value));
    }
    return push(list, word);
}

static const wchar_t *const *DXC_CALL get_words(dxc_unknown *self)
{
    return dxc_arguments_words(self).items;
}

static uint32_t DXC_CALL get_count(dxc_unknown *self)
{
    return dxc_arguments_words(self).count;
}

static dxc_status DXC_CALL add_words(dxc_unknown *self, const wchar_t *const *words, uint32_t count)
{
    dxc_status status = words || !count ? DXC_OK : DXC_INVALID_ARGUMENT;

    for (uint32_t i = 0; status == DXC_OK && i < count; i++) {
        status = add(dxc_object_of(self), words[i]);
    }
    return status;
}

static dxc_status DXC_CALL add_utf8(dxc_unknown *self, const char *const *words, uint32_t count)
{
    arguments_object *list = dxc_object_of(self);
    dxc_status status = words || !count ? DXC_OK : DXC_INVALID_ARGUMENT;

    for (uint32_t i = 0; status == DXC_OK && i < count; i++) {
        status = words[i] ? push(list, dxc_widen(&list->arena, words[i], strlen(words[i])).items)
                          : DXC_INVALID_ARGUMENT;
    }
    return status;
}

static dxc_status DXC_CALL add_defines(dxc_unknown *self, const dxc_define *defines, uint32_t count)
{
    dxc_status status = defines || !count ? DXC_OK : DXC_INVALID_ARGUMENT;

    for (uint32_t i = 0; status == DXC_OK && i < count; i++) {
        status = add_define(dxc_object_of(self), defines[i]);
    }
    return status;
}

static void finish(void *object)
{
    spvb_arena_release(&((arguments_object *)object)->arena);
}

static const dxc_method methods[] = {
    DXC_UNKNOWN_METHODS,   DXC_METHOD(get_words), DXC_METHOD(get_count),
    DXC_METHOD(add_words), DXC_METHOD(add_utf8),  DXC_METHOD(add_defines),
};

static const dxc_class arguments_class = {{{methods, {&arguments_id}}}, finish};

dxc_unknown *dxc_arguments_create(void)
{
    return dxc_create(&arguments_class, sizeof(arguments_object));
}

dxc_status dxc_arguments_add(dxc_unknown *arguments, dxc_words words)
{
    return add_words(arguments, words.items, words.count);
}

dxc_words dxc_arguments_words(dxc_unknown *arguments)
{
    const arguments_object *list = dxc_object_of(arguments);

    return (dxc_words){list->words.items, list->words.count};
}

bool dxc_are_words(dxc_words words)
{
    for (uint32_t i = 0; i < words.count; i++) {
        if (!words.items || !words.items[i]) {
            return false;
        }
    }
    return true;
}

static bool is_given(const wchar_t *part)
{
    return part && *part;
}

/* Whether the word is an -E or a -T that gives way to the part of its own. */
static bool is_overruled(const dxc_line_parts *parts, const wchar_t *word)
{
    bool is_flag = word[0] == L'-' || (word[0] == L'/' && !wcschr(word + 1, L'/'));

    return is_flag && ((word[1] == L'E' && is_given(parts->entry_point)) ||
                       (word[1] == L'T' && is_given(parts->profile)));
}

/* In DXC's order: the source, -E, -T, the words and the macros. */
static dxc_status add_parts(dxc_unknown *list, const dxc_line_parts *parts)
{
    const wchar_t *const entry_point[] = {L"-E", parts->entry_point};
    const wchar_t *const profile[] = {L"-T", parts->profile};
    dxc_status status = add_words(list, &parts->source_name, parts->source_name != NULL);

    status = status ? status : add_words(list, entry_point, is_given(entry_point[1]) ? 2 : 0);
    status = status ? status : add_words(list, profile, is_given(profile[1]) ? 2 : 0);
    for (uint32_t i = 0; status == DXC_OK && i < parts->words.count; i++) {
        const wchar_t *word = parts->words.items[i];
        if (is_overruled(parts, word)) {
            i += !word[2];
        } else {
            status = add_words(list, &word, 1);
        }
    }
    return status ? status : add_defines(list, parts->defines, parts->define_count);
}

dxc_status dxc_arguments_build(const dxc_line_parts *parts, dxc_unknown **arguments)
{
    if (!arguments || !dxc_are_words(parts->words)) {
        return DXC_INVALID_ARGUMENT;
    }
    *arguments = dxc_arguments_create();
    dxc_status status = *arguments ? add_parts(*arguments, parts) : DXC_OUT_OF_MEMORY;
    if (status != DXC_OK) {
        dxc_release(*arguments);
        *arguments = NULL;
    }
    return status;
}
