/* Decodes UTF-8. libc's mbrtowc would follow the host program's locale. */
#ifndef SPVB_HLSL_UTF8_H
#define SPVB_HLSL_UTF8_H

#include <stdint.h>

#define HLSL_NOT_UTF8 UINT32_MAX

/* Advances `*text` past one character and returns its code point. If the bytes there are malformed,
 * advances by one byte and returns HLSL_NOT_UTF8. */
uint32_t spvb_hlsl_decode_utf8(const char **text);

#endif
