/* Open addressing, at most half full. An entry holds its key plus one, so zero marks it free. */
#include "support/map.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    /* Ids are mostly met in order, so this many in a row stay side by side for the cache's sake. */
    RUN = 8,
};

/* The entry that holds `stored_key`, or the free one where it belongs. */
static spvb_map_entry *probe(const spvb_map *map, uint64_t stored_key)
{
    uint32_t mask = map->capacity - 1;
    uint64_t folded = stored_key ^ stored_key >> 32;
    uint64_t run_start = folded / RUN * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    uint32_t index = (uint32_t)(run_start + folded % RUN) & mask;

    while (map->entries[index].key && map->entries[index].key != stored_key) {
        index = (index + 1) & mask;
    }
    return &map->entries[index];
}

static bool grow(spvb_arena *arena, spvb_map *map)
{
    spvb_map grown = {.count = map->count};

    grown.capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    grown.entries = SPVB_NEW(arena, spvb_map_entry, grown.capacity ? grown.capacity : SIZE_MAX);
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            *probe(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    spvb_map_clear(arena, map);
    *map = grown;
    return true;
}

static spvb_map_entry *claim(spvb_arena *arena, spvb_map *map, uint64_t key)
{
    if (map->count >= map->capacity / 2 && !grow(arena, map)) {
        return NULL;
    }
    spvb_map_entry *entry = probe(map, key + 1);
    if (!entry->key) {
        entry->key = key + 1;
        map->count++;
    }
    return entry;
}

uint32_t spvb_map_get(const spvb_map *map, uint64_t key)
{
    return map->count ? (uint32_t)probe(map, key + 1)->value.number : 0;
}

void *spvb_map_get_pointer(const spvb_map *map, uint64_t key)
{
    return map->count ? probe(map, key + 1)->value.pointer : NULL;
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
