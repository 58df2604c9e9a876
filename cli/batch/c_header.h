/* A module as an array in a header for C and C++. */
#ifndef SPVB_CLI_BATCH_C_HEADER_H
#define SPVB_CLI_BATCH_C_HEADER_H

#include "support/text.h"

/* Whether both languages let a variable have this name. */
bool is_c_variable_name(const char *name);

/* DXC's name for the array: "g_" and the entry point, with "_" for what a name cannot have. */
const char *default_array_name(spvb_arena *arena, const char *entry_point);

/* Appends the header. Its array has the type and the linkage of DXC's, and is aligned as words. */
void print_c_header(spvb_arena *arena, spvb_text *text, const char *name, spvb_words words);

#endif
