/* The emitters of <spvb/ops.h> as functions with symbols, for languages that cannot call inline C.
 * Only the shared library has this file. */
#define SPVB_EMITTER SPVB_API

#include <spvb/ops.h>
