/* Hints to the compiler. One that lacks them makes the same program, a little slower. */
#ifndef SPVB_SUPPORT_ATTRIBUTES_H
#define SPVB_SUPPORT_ATTRIBUTES_H

#if defined(__GNUC__)
/* Such a function is seldom called, and stays out of line even in one that is flattened. */
#define SPVB_COLD __attribute__((cold, noinline))
/* Such a function is its caller's slow path. Out of line, it leaves the fast path no registers to
 * save. */
#define SPVB_OUT_OF_LINE __attribute__((noinline))
/* Such a function runs for every token or instruction, and has all that it calls inlined. */
#define SPVB_FLATTEN __attribute__((flatten))
#else
#define SPVB_COLD
#define SPVB_OUT_OF_LINE
#define SPVB_FLATTEN
#endif

#endif
