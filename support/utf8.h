/* Decodes and encodes UTF-8. libc's mbrtowc and wcrtomb would follow the host program's locale. */
#ifndef SPVB_SUPPORT_UTF8_H
#define SPVB_SUPPORT_UTF8_H

#include "support/text.h"

#define SPVB_NOT_UTF8 UINT32_MAX

/* Advances `*text` past one character and returns its code point. If the bytes there are malformed,
 * advances by one byte and returns SPVB_NOT_UTF8. */
uint32_t spvb_decode_utf8(const char **text);

/* False if memory ran out. */
bool spvb_append_utf8(spvb_arena *arena, spvb_text *text, uint32_t code);

#endif
