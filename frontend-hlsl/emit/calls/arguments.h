/* The arguments of a call, which are evaluated from left to right. How each goes in:
 *
 * - An `out` or `inout` argument of the parameter's type, and the object of a method, go by
 *   reference if they have an access path (see paths.h). Once that has made too many
 *   copies of functions, `out` and `inout` arguments are copied instead, with a warning.
 * - What must be shared and has no path, such as a texel that is used atomically, or a local that
 *   is both the object and an `inout` argument, is shared by inlining the function.
 * - Anything else is copied. */
#ifndef SPVB_HLSL_EMIT_CALLS_ARGUMENTS_H
#define SPVB_HLSL_EMIT_CALLS_ARGUMENTS_H

#include "frontend-hlsl/emit/calls/access_paths.h"

typedef struct hlsl_passed_argument {
    spvb_id value;                /* What is copied in, if anything. */
    hlsl_reference *reference;    /* The caller's l-value, if it is needed after the call began. */
    const hlsl_access_path *path; /* In place of `reference`. */
    bool is_shared;               /* The parameter stands for `reference` or for `path`. */
    hlsl_reference *copy;         /* What the function works on, if it is to be copied out. */
    /* DXC would pass a pointer to it, so it is read only after the later arguments are evaluated.
     */
    bool is_read_late;
} hlsl_passed_argument;

/* The l-value of an `out` or `inout` argument, or any other argument itself. */
static inline const hlsl_expression *spvb_hlsl_target_of(const hlsl_expression *operand)
{
    return operand->kind == HLSL_OUTPUT ? operand->operands[0] : operand;
}

/* One for each operand of an HLSL_CALL. */
hlsl_passed_argument *spvb_hlsl_emit_arguments(hlsl_emitter *emitter, const hlsl_expression *call);

/* Marks the arguments as shared that name one local and must see each other's writes. */
void spvb_hlsl_share_aliases(hlsl_emitter *emitter, const hlsl_expression *call,
                             hlsl_passed_argument *passed);

#endif
