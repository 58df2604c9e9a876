#include "support/utf8.h"

uint32_t spvb_decode_utf8(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    uint32_t length = 1 + (bytes[0] >= 0xc2) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & 0x7fu >> length;

    if (length == 1) {
        return bytes[0] < 0x80 ? bytes[0] : SPVB_NOT_UTF8;
    }
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return SPVB_NOT_UTF8;
        }
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *text += length - 1;
    return code;
}

bool spvb_append_utf8(spvb_arena *arena, spvb_text *text, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t followers = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4];

    for (size_t i = followers; i > 0; i--, code >>= 6) {
        bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
    }
    bytes[0] = (uint8_t)(leads[followers] | code);
    return spvb_text_append(arena, text, (const char *)bytes, followers + 1);
}
