/* Normalizes text that was saved on any system. */
#ifndef SPVB_PLATFORM_LINE_ENDS_H
#define SPVB_PLATFORM_LINE_ENDS_H

#include "support/text.h"

/* Takes a byte-order mark out, and makes every line end a line feed. The text ends at any NUL. */
void spvb_unify_line_ends(spvb_text *text);

#endif
