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

/* Linear probing from a Fibonacci hash. Returns the entry that holds `stored_key`, which is a key
 * plus one, or the free entry where it belongs. */
static inline spvb_map_entry *spvb_map_probe(const spvb_map *map, uint64_t stored_key)
{
    /* Ids are mostly met in order, so this many consecutive keys get adjacent entries. Without that
     * locality, some passes take up to a quarter longer on the large modules of `bench/run
     * passes`. */
    const uint64_t run = 8;
    uint32_t mask = map->capacity - 1;
    uint64_t run_start = stored_key / run * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    uint32_t index = (uint32_t)(run_start + stored_key % run) & mask;

    while (map->entries[index].key != stored_key && map->entries[index].key) {
        index = (index + 1) & mask;
    }
    return &map->entries[index];
}

/* 0 or NULL if the key is absent. */
static inline uint32_t spvb_map_get(const spvb_map *map, uint64_t key)
{
    return map->count ? (uint32_t)spvb_map_probe(map, key + 1)->value.number : 0;
}

static inline void *spvb_map_get_pointer(const spvb_map *map, uint64_t key)
{
    return map->count ? spvb_map_probe(map, key + 1)->value.pointer : NULL;
}

/* Adds or overwrites. Any key but UINT64_MAX will do. False if memory ran out. */
bool spvb_map_set(spvb_arena *arena, spvb_map *map, uint64_t key, uint32_t number);
bool spvb_map_set_pointer(spvb_arena *arena, spvb_map *map, uint64_t key, void *pointer);

/* Empties the map and gives its memory back. */
void spvb_map_clear(spvb_arena *arena, spvb_map *map);

static inline uint64_t spvb_key_pair(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

/* Mixes `value` into a hash. The top bit stays clear, so stepping to the next key never reaches
 * UINT64_MAX. */
static inline uint64_t spvb_hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 29) & UINT64_MAX >> 1;
}

/* The same for a list, which is mixed only at its end. */
static inline uint64_t spvb_hash_words(uint64_t hash, spvb_words words)
{
    for (size_t i = 0; i < words.count; i++) {
        hash = hash * UINT64_C(0x9e3779b97f4a7c15) ^ words.data[i];
    }
    return spvb_hash_add(hash, words.count);
}

uint64_t spvb_hash_bytes(const void *bytes, size_t size);

#endif
