/* Open addressing, at most half full. An entry holds its key plus one, so zero marks it free. */
#include "support/map.h"

#include "support/attributes.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    /* Below this a map grows fourfold, since moving its entries costs more than the room. */
    SMALL_CAPACITY = 1024,
};

SPVB_OUT_OF_LINE static bool grow(spvb_arena *arena, spvb_map *map)
{
    spvb_map grown = {.count = map->count};
    uint32_t factor = map->capacity < SMALL_CAPACITY ? 4 : 2;

    grown.capacity = map->capacity ? factor * map->capacity : FIRST_CAPACITY;
    grown.entries = SPVB_NEW(arena, spvb_map_entry, grown.capacity ? grown.capacity : SIZE_MAX);
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            *spvb_map_probe(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    spvb_map_clear(arena, map);
    *map = grown;
    return true;
}

static inline spvb_map_entry *claim(spvb_arena *arena, spvb_map *map, uint64_t key)
{
    if (map->count >= map->capacity / 2 && !grow(arena, map)) {
        return NULL;
    }
    spvb_map_entry *entry = spvb_map_probe(map, key + 1);
    if (!entry->key) {
        entry->key = key + 1;
        map->count++;
    }
    return entry;
}

bool spvb_map_set(spvb_arena *arena, spvb_map *map, uint64_t key, uint32_t number)
{
    spvb_map_entry *entry = claim(arena, map, key);

    if (entry) {
        entry->value.number = number;
    }
    return entry != NULL;
}

bool spvb_map_set_pointer(spvb_arena *arena, spvb_map *map, uint64_t key, void *pointer)
{
    spvb_map_entry *entry = claim(arena, map, key);

    if (entry) {
        entry->value.pointer = pointer;
    }
    return entry != NULL;
}

void spvb_map_clear(spvb_arena *arena, spvb_map *map)
{
    spvb_arena_discard(arena, map->entries, map->capacity * sizeof *map->entries);
    *map = (spvb_map){0};
}

uint64_t spvb_hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = spvb_hash_add(0, size);
    uint64_t piece = 0;

    for (; size >= sizeof piece; size -= sizeof piece, next += sizeof piece) {
        memcpy(&piece, next, sizeof piece);
        hash = spvb_hash_add(hash, piece);
    }
    for (piece = 0; size > 0; size--) {
        piece = piece << 8 | next[size - 1];
    }
    return spvb_hash_add(hash, piece);
}
