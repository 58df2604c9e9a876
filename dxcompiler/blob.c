#include "dxcompiler/blob.h"

#include "dxcompiler/encoding.h"

#include <stdlib.h>

static const dxc_guid blob_id = DXC_GUID(8ba5fb08, 5195, 40e2, ac58, 0d989c3a0102);
static const dxc_guid encoding_id = DXC_GUID(7241d424, 2646, 4191, 97c0, 98e96e42fc68);
static const dxc_guid utf8_id = DXC_GUID(3da636c9, ba71, 4024, a301, 30cbf125305b);
static const dxc_guid wide_id = DXC_GUID(a3f84eab, 0faa, 497e, a39c, ee6ed60b2d84);

typedef struct blob_object {
    dxc_object object;
    dxc_buffer contents;
    /* In DXC a slice or a conversion has one, and other empty blobs give NULL. */
    bool has_pointer_if_empty;
    dxc_unknown *keeper;
    /* Either may be NULL. The first is freed with free, and the second by the keeper. */
    void *copy;
    void *adopted;
} blob_object;

static const void *DXC_CALL get_bytes(dxc_unknown *self)
{
    const blob_object *blob = dxc_object_of(self);

    return blob->contents.size || blob->has_pointer_if_empty ? blob->contents.bytes : NULL;
}

static size_t DXC_CALL get_size(dxc_unknown *self)
{
    const blob_object *blob = dxc_object_of(self);

    return blob->contents.size;
}

static dxc_status DXC_CALL get_encoding(dxc_unknown *self, dxc_bool *is_known, uint32_t *code_page)
{
    const blob_object *blob = dxc_object_of(self);

    if (!is_known || !code_page) {
        return DXC_NULL_POINTER;
    }
    *is_known = blob->contents.code_page != DXC_PAGE_UNKNOWN;
    *code_page = *is_known ? blob->contents.code_page : DXC_PAGE_DEFAULT;
    return DXC_OK;
}

static const void *DXC_CALL get_string(dxc_unknown *self)
{
    return get_size(self) ? get_bytes(self) : L"";
}

static size_t DXC_CALL get_string_length(dxc_unknown *self)
{
    const blob_object *blob = dxc_object_of(self);
    size_t units = blob->contents.size / dxc_unit_size(blob->contents.code_page);

    return units ? units - 1 : 0;
}

static void finish(void *object)
{
    blob_object *blob = object;

    if (blob->adopted) {
        DXC_TABLE(allocator, blob->keeper)->free(blob->keeper, blob->adopted);
    }
    dxc_release(blob->keeper);
    free(blob->copy);
}

static const dxc_method methods[] = {
    DXC_UNKNOWN_METHODS,      DXC_METHOD(get_bytes),  DXC_METHOD(get_size),
    DXC_METHOD(get_encoding), DXC_METHOD(get_string), DXC_METHOD(get_string_length),
};

static const dxc_class plain_class = {{{methods, {&blob_id}}}, finish};
static const dxc_class encoded_class = {{{methods, {&blob_id, &encoding_id}}}, finish};
static const dxc_class utf8_class = {{{methods, {&blob_id, &encoding_id, &utf8_id}}}, finish};
static const dxc_class wide_class = {{{methods, {&blob_id, &encoding_id, &wide_id}}}, finish};

static bool can_be_string(uint32_t code_page)
{
    return code_page == DXC_PAGE_UTF8 || code_page == DXC_PAGE_WIDE;
}

/* As in DXC, an empty blob needs no NUL. */
static bool is_string(dxc_buffer text)
{
    size_t unit = dxc_unit_size(text.code_page);

    return can_be_string(text.code_page) && text.size % unit == 0 &&
           (!text.size || memcmp((const char *)text.bytes + text.size - unit, L"", unit) == 0);
}

static const dxc_class *class_of(dxc_buffer contents)
{
    if (is_string(contents)) {
        return contents.code_page == DXC_PAGE_UTF8 ? &utf8_class : &wide_class;
    }
    return contents.code_page == DXC_PAGE_NONE ? &plain_class : &encoded_class;
}

static dxc_buffer without_mark(dxc_buffer contents)
{
    return can_be_string(contents.code_page) ? dxc_skip_byte_order_mark(contents) : contents;
}

dxc_unknown *dxc_blob_borrow(dxc_buffer contents, dxc_unknown *keeper)
{
    contents = without_mark(contents);
    dxc_unknown *made = dxc_create(class_of(contents), sizeof(blob_object));

    if (made) {
        blob_object *blob = dxc_object_of(made);
        blob->contents = contents;
        blob->has_pointer_if_empty = keeper != NULL;
        blob->keeper = dxc_retain(keeper);
    }
    return made;
}

dxc_unknown *dxc_blob_adopt(dxc_buffer contents, dxc_unknown *allocator)
{
    dxc_unknown *made = dxc_blob_borrow(contents, allocator);

    if (made) {
        ((blob_object *)dxc_object_of(made))->adopted = (void *)contents.bytes;
    }
    return made;
}

/* A NUL follows the copy whether or not it counts, for callers who print any blob with %s. */
static dxc_unknown *copy_with_zeros(dxc_buffer contents, size_t zeros)
{
    void *copy = calloc(1, contents.size + sizeof(wchar_t));

    if (!copy) {
        return NULL;
    }
    if (contents.size) {
        memcpy(copy, contents.bytes, contents.size);
    }
    dxc_unknown *made =
        dxc_blob_borrow((dxc_buffer){copy, contents.size + zeros, contents.code_page}, NULL);
    if (!made) {
        free(copy);
        return NULL;
    }
    ((blob_object *)dxc_object_of(made))->copy = copy;
    return made;
}

dxc_unknown *dxc_blob_copy(dxc_buffer contents)
{
    return copy_with_zeros(contents, 0);
}

dxc_unknown *dxc_blob_copy_text(dxc_buffer contents)
{
    bool lacks_end = can_be_string(contents.code_page) && !is_string(contents);

    return copy_with_zeros(contents, lacks_end ? dxc_unit_size(contents.code_page) : 0);
}

static dxc_unknown *blob_of_utf8(const char *text, size_t size, uint32_t code_page)
{
    if (code_page == DXC_PAGE_UTF8) {
        return dxc_blob_copy_text((dxc_buffer){text, size, code_page});
    }
    spvb_arena arena = {0};
    dxc_wide_text wide = dxc_widen(&arena, text, size);
    dxc_buffer contents = {wide.items, wide.count * sizeof *wide.items, code_page};
    dxc_unknown *blob = wide.items ? dxc_blob_copy_text(contents) : NULL;
    spvb_arena_release(&arena);
    return blob;
}

dxc_unknown *dxc_blob_of_string(const char *string, uint32_t code_page)
{
    return blob_of_utf8(string, strlen(string), code_page);
}

dxc_buffer dxc_blob_contents(dxc_unknown *blob)
{
    dxc_buffer contents = {DXC_TABLE(blob, blob)->bytes(blob), DXC_TABLE(blob, blob)->size(blob),
                           DXC_PAGE_DEFAULT};
    dxc_unknown *encoded = NULL;
    dxc_bool is_known = false;
    uint32_t code_page = DXC_PAGE_DEFAULT;

    dxc_query(blob, &encoding_id, &encoded);
    if (encoded) {
        DXC_TABLE(blob, encoded)->encoding(encoded, &is_known, &code_page);
        dxc_release(encoded);
    }
    contents.code_page = is_known ? code_page : DXC_PAGE_DEFAULT;
    return contents;
}

/* Of the code pages of single bytes, such as 1252, spvb knows only the part that is ASCII. */
static bool can_convert(dxc_buffer text)
{
    bool is_unicode = text.code_page == DXC_PAGE_DEFAULT || text.code_page == DXC_PAGE_UTF8 ||
                      dxc_unit_size(text.code_page) > 1;

    for (size_t i = 0; !is_unicode && i < text.size; i++) {
        if (((const uint8_t *)text.bytes)[i] > INT8_MAX) {
            return false;
        }
    }
    return true;
}

dxc_status dxc_blob_convert(dxc_unknown *blob, uint32_t code_page, dxc_unknown **converted)
{
    if (!blob || !converted) {
        return DXC_NULL_POINTER;
    }
    dxc_query(blob, code_page == DXC_PAGE_UTF8 ? &utf8_id : &wide_id, converted);
    if (*converted) {
        return DXC_OK;
    }
    dxc_buffer contents = dxc_blob_contents(blob);
    spvb_arena arena = {0};
    spvb_text text = {0};
    if (!can_convert(contents)) {
        return DXC_NO_TRANSLATION;
    }
    if (dxc_to_utf8(&arena, contents, &text)) {
        *converted = blob_of_utf8(text.items, text.count, code_page);
    }
    if (*converted) {
        ((blob_object *)dxc_object_of(*converted))->has_pointer_if_empty = true;
    }
    spvb_arena_release(&arena);
    return *converted ? DXC_OK : DXC_OUT_OF_MEMORY;
}
