/* ASCII character classes. Those of <ctype.h> follow the host program's locale, and in a Turkish
 * one the upper case of "i" is not "I". */
#ifndef SPVB_SUPPORT_ASCII_H
#define SPVB_SUPPORT_ASCII_H

#include <stdbool.h>

static inline bool spvb_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool spvb_is_upper(char character)
{
    return character >= 'A' && character <= 'Z';
}

static inline char spvb_to_lower(char character)
{
    return (char)(spvb_is_upper(character) ? character - 'A' + 'a' : character);
}

static inline bool spvb_is_letter(char character)
{
    return spvb_to_lower(character) >= 'a' && spvb_to_lower(character) <= 'z';
}

#endif
