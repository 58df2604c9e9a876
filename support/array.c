/* Growing an array, by doubling. */
#include "support/array.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8,
};

void *spvb_array_grow(spvb_arena *arena, void *items, uint32_t *capacity, size_t wanted,
                      size_t item_size)
{
    size_t old_size = *capacity * item_size;
    size_t doubled = *capacity ? 2 * (size_t)*capacity : FIRST_CAPACITY;
    size_t grown = wanted > doubled ? wanted : doubled;
    /* A capacity past 32 bits is treated as running out of memory. */
    void *moved = spvb_arena_allocate(arena, grown <= UINT32_MAX ? grown : SIZE_MAX, item_size);

    if (!moved) {
        return items;
    }
    if (old_size) {
        memcpy(moved, items, old_size);
        spvb_arena_discard(arena, items, old_size);
    }
    *capacity = (uint32_t)grown;
    return moved;
}

void spvb_append_string(spvb_arena *arena, spvb_string_array *list, const char *string)
{
    SPVB_PUSH(arena, list, string);
    SPVB_PUSH(arena, list, NULL);
    list->count--;
}
