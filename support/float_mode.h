/* Constants are read and folded with the processor's arithmetic. An engine often sets its threads
 * to flush subnormals to zero, or to trap, and that must not change a module. <fenv.h> would need
 * libm, and knows nothing of flushing. */
#ifndef SPVB_SUPPORT_FLOAT_MODE_H
#define SPVB_SUPPORT_FLOAT_MODE_H

#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
/* Rounds to nearest, keeps subnormals, and masks every exception. */
#define SPVB_IEEE_FLOAT_MODE 0x1f80
#else
#define SPVB_IEEE_FLOAT_MODE 0
#endif

/* Sets this thread's mode, and returns the one that it had. */
static inline uint64_t spvb_swap_float_mode(uint64_t mode)
{
    uint64_t former = mode;

#if defined(__SSE2__) || defined(_M_X64)
    former = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("mrs %0, fpcr\n\tmsr fpcr, %1" : "=&r"(former) : "r"(mode) : "memory");
#endif
    return former;
}

#endif
