/* Whether -fspv-extension allows an extension, for code that can be emitted with or without one. */
#ifndef SPVB_HLSL_EMIT_EXTENSIONS_H
#define SPVB_HLSL_EMIT_EXTENSIONS_H

#include "frontend-hlsl/emit/emitter.h"

#include <string.h>

static inline bool spvb_hlsl_allows_extension(const hlsl_unit *unit, const char *extension)
{
    return !unit->options.extensions.count || spvb_hlsl_names_extension(unit, extension) ||
           (strstr(extension, "_KHR_") && spvb_hlsl_names_extension(unit, "KHR"));
}

#endif
