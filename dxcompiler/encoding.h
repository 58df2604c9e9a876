/* Between UTF-8 and the caller's text. wchar_t holds UTF-16 on Windows, and UTF-32 elsewhere. The C
 * library's conversions would follow the locale of the host program. */
#ifndef SPVB_DXCOMPILER_ENCODING_H
#define SPVB_DXCOMPILER_ENCODING_H

#include "dxcompiler/interface.h"
#include "support/text.h"

/* `count` is the length. A NUL follows the items. */
typedef SPVB_ARRAY(wchar_t) dxc_wide_text;

/* The size of a code page's unit: 1, 2 or 4. */
size_t dxc_unit_size(uint32_t code_page);

/* Without the byte-order mark, if there is one. That tells the code page, if none is given. */
dxc_buffer dxc_skip_byte_order_mark(dxc_buffer text);

/* Appends the text without its byte-order mark and the NULs at its end. Single bytes are taken as
 * they are. False if memory ran out. */
bool dxc_to_utf8(spvb_arena *arena, dxc_buffer text, spvb_text *result);

/* A string in UTF-8. NULL stays NULL, and also tells that memory ran out. */
const char *dxc_narrow(spvb_arena *arena, const wchar_t *string);

/* A NUL must follow the text. A byte that is not UTF-8 becomes U+FFFD. The items are NULL if memory
 * ran out. */
dxc_wide_text dxc_widen(spvb_arena *arena, const char *text, size_t size);

#endif
