/* From the values of flags to the parts of a request, for the program and for libdxcompiler. */
#ifndef SPVB_FLAGS_REQUEST_H
#define SPVB_FLAGS_REQUEST_H

#include "flags/values.h"

/* These point into the values. The shader has no text yet. */
spvb_shader spvb_shader_of_flags(const spvb_flag_values *values, const char *name);
spvb_options spvb_options_of_flags(const spvb_flag_values *values);

/* Whether -spirv is among DXC's arguments, a list that ends in NULL. Others may be unknown. */
bool spvb_asks_for_spirv(const char *const *words);

/* DXC optimizes by default. Parse its arguments into the first's result, then call the second. */
spvb_flag_values spvb_dxc_flag_values(void);
void spvb_choose_dxc_level(spvb_flag_values *values);

#endif
