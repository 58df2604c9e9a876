/* A growable string in an arena. A zeroed one is empty. */
#ifndef SPVB_SUPPORT_TEXT_H
#define SPVB_SUPPORT_TEXT_H

#include "support/array.h"

#include <stdarg.h>

/* Has the compiler check a printf format against its arguments. */
#if defined(__MINGW32__) && !defined(__clang__)
/* There GCC's "printf" is that of the old msvcrt.dll, which a C11 program does not get. */
#define SPVB_PRINTF(format_index, first_index)                                                     \
    __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define SPVB_PRINTF(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))
#else
#define SPVB_PRINTF(format_index, first_index)
#endif

/* `count` is the length. Once there are items, a NUL follows them. */
typedef SPVB_ARRAY(char) spvb_text;

/* These append, and return false if memory ran out. */
bool spvb_text_append(spvb_arena *arena, spvb_text *text, const char *characters, size_t length);
bool spvb_text_print(spvb_arena *arena, spvb_text *text, const char *format, ...) SPVB_PRINTF(3, 4);
bool spvb_text_print_list(spvb_arena *arena, spvb_text *text, const char *format, va_list arguments)
    SPVB_PRINTF(3, 0);

/* Whether the `length` characters at `text` equal `word`, ignoring ASCII case. */
bool spvb_equals_ignoring_case(const char *word, const char *text, size_t length);

static inline const char *spvb_text_string(const spvb_text *text)
{
    return text->count ? text->items : "";
}

#endif
