/* Decodes UTF-8. */
#include "frontend-hlsl/source/utf8.h"

uint32_t spvb_hlsl_decode_utf8(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    uint32_t length = 1 + (bytes[0] >= 0xc2) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & 0x7fu >> length;

    if (length == 1) {
        return bytes[0] < 0x80 ? bytes[0] : HLSL_NOT_UTF8;
    }
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return HLSL_NOT_UTF8;
        }
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *text += length - 1;
    return code;
}
