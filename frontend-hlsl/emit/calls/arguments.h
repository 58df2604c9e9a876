/* How the arguments of a call are passed. They are evaluated from left to right.
 *
 * HLSL defines `out` and `inout` as copy-in, copy-out. But DXC passes a pointer where it can, and
 * shaders rely on it: a callee's write to groupshared memory is seen at once by other invocations.
 * So each argument goes one of three ways:
 *
 * 1. By pointer: an `out` or `inout` argument of the parameter's type, or the object of a method,
 *    that is in memory which outlives the call. SPIR-V cannot pass most such pointers, and
 *    postprocess sees to that.
 * 2. By inlining the function: an argument that must be shared but that no pointer stands for, such
 *    as a texel that is used atomically, a mesh shader's vertex, or a local that is both the object
 *    and an `inout` argument (aliases.c).
 * 3. By copy: anything else. */
#ifndef SPVB_HLSL_EMIT_CALLS_ARGUMENTS_H
#define SPVB_HLSL_EMIT_CALLS_ARGUMENTS_H

#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct hlsl_passed_argument {
    spvb_id value;             /* What is copied in, if anything. */
    hlsl_reference *reference; /* The caller's l-value, if it is shared or copied out to. */
    bool is_shared;            /* The parameter is `reference` itself, not a copy. */
    hlsl_reference *copy;      /* What the function works on, if it is to be copied out. */
    /* DXC would pass a pointer, so the copy is made only after the later arguments are
     * evaluated. */
    bool is_read_late;
} hlsl_passed_argument;

/* The l-value of an `out` or `inout` argument, or any other argument itself. */
static inline const hlsl_expression *spvb_hlsl_target_of(const hlsl_expression *operand)
{
    return operand->kind == HLSL_OUTPUT ? operand->operands[0] : operand;
}

static inline bool spvb_hlsl_shares_memory(const hlsl_passed_argument *passed)
{
    return passed->is_shared && passed->reference->is_outliving;
}

/* Evaluates the arguments of an HLSL_CALL. Returns an array with one entry for each. */
hlsl_passed_argument *spvb_hlsl_emit_arguments(hlsl_emitter *emitter, const hlsl_expression *call);

/* Marks as shared the arguments that name one local and must see each other's writes. */
void spvb_hlsl_share_aliases(hlsl_emitter *emitter, const hlsl_expression *call,
                             hlsl_passed_argument *passed);

#endif
