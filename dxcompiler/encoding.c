#include "dxcompiler/encoding.h"

#include "support/utf8.h"

#include <wchar.h>

enum {
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    FIRST_PAIR = 0x10000,
    LAST_CHARACTER = 0x10ffff,
    REPLACEMENT_CHARACTER = 0xfffd
};

/* UTF-32's comes first, since it starts with UTF-16's. */
static const dxc_buffer byte_order_marks[] = {
    {"\xef\xbb\xbf", 3, DXC_PAGE_UTF8},
    {"\xff\xfe\0\0", 4, DXC_PAGE_UTF32},
    {"\xff\xfe", 2, DXC_PAGE_UTF16},
};

size_t dxc_unit_size(uint32_t code_page)
{
    return code_page == DXC_PAGE_UTF32 ? 4 : code_page == DXC_PAGE_UTF16 ? 2 : 1;
}

dxc_buffer dxc_skip_byte_order_mark(dxc_buffer text)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(byte_order_marks); i++) {
        dxc_buffer mark = byte_order_marks[i];
        if ((text.code_page == DXC_PAGE_DEFAULT || text.code_page == mark.code_page) &&
            text.size >= mark.size && memcmp(text.bytes, mark.bytes, mark.size) == 0) {
            return (dxc_buffer){(const char *)text.bytes + mark.size, text.size - mark.size,
                                mark.code_page};
        }
    }
    return text;
}

/* Both wide code pages are little-endian. */
static uint32_t unit_at(dxc_buffer text, size_t index)
{
    size_t size = dxc_unit_size(text.code_page);
    const uint8_t *bytes = (const uint8_t *)text.bytes + index * size;
    uint32_t unit = 0;

    while (size--) {
        unit = unit << 8 | bytes[size];
    }
    return unit;
}

static uint32_t read_character(dxc_buffer text, size_t *index, size_t count)
{
    uint32_t unit = unit_at(text, (*index)++);

    if (unit - HIGH_SURROGATES <= SURROGATE_MASK && *index < count &&
        unit_at(text, *index) - LOW_SURROGATES <= SURROGATE_MASK) {
        return FIRST_PAIR + ((unit & SURROGATE_MASK) << SURROGATE_BITS) +
               (unit_at(text, (*index)++) & SURROGATE_MASK);
    }
    return unit <= LAST_CHARACTER ? unit : REPLACEMENT_CHARACTER;
}

bool dxc_to_utf8(spvb_arena *arena, dxc_buffer text, spvb_text *result)
{
    text = dxc_skip_byte_order_mark(text);
    size_t count = text.size / dxc_unit_size(text.code_page);

    while (count && !unit_at(text, count - 1)) {
        count--;
    }
    if (!count || dxc_unit_size(text.code_page) == 1) {
        return spvb_text_append(arena, result, count ? text.bytes : "", count);
    }
    for (size_t i = 0; i < count;) {
        if (!spvb_append_utf8(arena, result, read_character(text, &i, count))) {
            return false;
        }
    }
    return true;
}

const char *dxc_narrow(spvb_arena *arena, const wchar_t *string)
{
    dxc_buffer text = {string, string ? wcslen(string) * sizeof *string : 0, DXC_PAGE_WIDE};
    spvb_text narrow = {0};

    return string && dxc_to_utf8(arena, text, &narrow) ? narrow.items : NULL;
}

dxc_wide_text dxc_widen(spvb_arena *arena, const char *text, size_t size)
{
    dxc_wide_text wide = {.items = SPVB_NEW(arena, wchar_t, size + 1)};

    for (const char *next = text; wide.items && next < text + size;) {
        uint32_t code = spvb_decode_utf8(&next);
        code = code <= LAST_CHARACTER ? code : REPLACEMENT_CHARACTER;
        if (sizeof(wchar_t) == 2 && code >= FIRST_PAIR) {
            wide.items[wide.count++] =
                (wchar_t)(HIGH_SURROGATES + ((code - FIRST_PAIR) >> SURROGATE_BITS));
            code = LOW_SURROGATES + (code & SURROGATE_MASK);
        }
        wide.items[wide.count++] = (wchar_t)code;
    }
    return wide;
}
