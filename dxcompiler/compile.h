/* One compile: from DXC's arguments to a request, and from its result to an IDxcResult. */
#ifndef SPVB_DXCOMPILER_COMPILE_H
#define SPVB_DXCOMPILER_COMPILE_H

#include "dxcompiler/arguments.h"

/* Whether the arguments lack -spirv, so that they are for the real DXC if there is one. */
bool dxc_is_for_dxil(dxc_words words);

/* The handler may be NULL. A fault in the source or the arguments is the result's status. NULL if
 * memory ran out. */
dxc_unknown *dxc_compile(dxc_buffer source, dxc_words words, dxc_unknown *handler);

#endif
