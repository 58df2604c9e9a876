/* A count that threads share. Visual Studio has C11's atomics only as an experiment. */
#ifndef SPVB_PLATFORM_COUNTER_H
#define SPVB_PLATFORM_COUNTER_H

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
typedef volatile long spvb_counter;
#define SPVB_FETCH_ADD _InterlockedExchangeAdd
#else
#include <stdatomic.h>
typedef atomic_long spvb_counter;
#define SPVB_FETCH_ADD atomic_fetch_add
#endif

/* Returns the new count. */
static inline long spvb_counter_add(spvb_counter *counter, long change)
{
    return SPVB_FETCH_ADD(counter, change) + change;
}

#endif
