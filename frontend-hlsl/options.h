/* From a request to the options of a unit. */
#ifndef SPVB_HLSL_OPTIONS_H
#define SPVB_HLSL_OPTIONS_H

#include "flags/values.h"
#include "frontend-hlsl/unit.h"

/* Parses the shader's `hlsl_flags` into the values, and fills the unit's options from them. Every
 * fault is fatal. */
void spvb_hlsl_read_options(hlsl_unit *unit, spvb_flag_values *values);

#endif
