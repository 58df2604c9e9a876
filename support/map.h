/* A hash map from 64-bit keys to numbers or pointers, in an arena. A zeroed one is empty. It
 * cannot be iterated, so nothing depends on its order.
 *
 * To key by content, hash the content, and step to the next key while the entry is another's:
 *
 *     for (key = hash; (found = spvb_map_get_pointer(map, key)); key++)
 *         if (equal(found, wanted)) ...
 */
#ifndef SPVB_SUPPORT_MAP_H
#define SPVB_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct spvb_map_entry {
    uint64_t key;
    union {
        uintptr_t number;
        void *pointer;
    } value;
} spvb_map_entry;

typedef struct spvb_map {
    spvb_map_entry *entries;
    uint32_t count;
    uint32_t capacity;
} spvb_map;

/* 0 or NULL if the key is absent. */
uint32_t spvb_map_get(const spvb_map *map, uint64_t key);
void *spvb_map_get_pointer(const spvb_map *map, uint64_t key);

/* Adds or overwrites. Any key but UINT64_MAX will do. False if memory ran out. */
bool spvb_map_set(spvb_arena *arena, spvb_map *map, uint64_t key, uint32_t number);
bool spvb_map_set_pointer(spvb_arena *arena, spvb_map *map, uint64_t key, void *pointer);

/* Empties the map and gives its memory back. */
void spvb_map_clear(spvb_arena *arena, spvb_map *map);

static inline uint64_t spvb_key_pair(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

/* Adds `value` to a hash. The top bit stays clear, so the keys after a hash are keys too. */
static inline uint64_t spvb_hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 29) & UINT64_MAX >> 1;
}

uint64_t spvb_hash_bytes(const void *bytes, size_t size);

#endif
