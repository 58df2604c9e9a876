/* The public structs that start with their own size, so that they can grow. */
#ifndef SPVB_SUPPORT_SIZED_H
#define SPVB_SUPPORT_SIZED_H

#include <stddef.h>
#include <string.h>

/* Copies a caller's struct to `whole`, which is `size` bytes long. The fields that an older program
 * lacks become zero, which is the default of each. So does the size, if the caller left it unset.
 * Returns `whole`, or NULL if `given` is NULL. */
static inline void *spvb_widen(void *whole, size_t size, const void *given)
{
    size_t given_size = given ? *(const size_t *)given : 0;

    memset(whole, 0, size);
    if (given_size >= sizeof given_size) {
        memcpy(whole, given, given_size < size ? given_size : size);
        *(size_t *)whole = size;
    }
    return given ? whole : NULL;
}

#endif
