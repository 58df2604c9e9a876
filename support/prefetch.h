/* A tree's nodes lie in an arena in the order in which they were made, but a walk goes to and fro
 * among them, and the processor does not foresee that. */
#ifndef SPVB_SUPPORT_PREFETCH_H
#define SPVB_SUPPORT_PREFETCH_H

#include <stdint.h>

/* Starts to bring what was allocated soon after `node` into the cache. Any address is safe. */
static inline void spvb_prefetch_after(const void *node)
{
#if defined(__GNUC__)
    enum {
        CACHE_LINE = 64,
        DISTANCE = 1536,
    };

    for (uintptr_t offset = CACHE_LINE; offset <= DISTANCE; offset += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not pass its block's end. */
        __builtin_prefetch((const void *)((uintptr_t)node + offset));
    }
#else
    (void)node;
#endif
}

#endif
