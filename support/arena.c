/* The arena's blocks. They are on a doubly linked list, so that a large piece can be freed
 * early. */
#include "support/arena.h"

#include "support/attributes.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees only blocks, unless it is told where their pieces end. */
#ifdef SPVB_SANITIZES_ADDRESSES
#include <sanitizer/asan_interface.h>
#define GAP_AFTER_PIECE 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GAP_AFTER_PIECE 0
#endif

enum {
    FIRST_SHARED_SIZE = 16 * 1024,
    LAST_SHARED_SIZE = 256 * 1024,
    /* glibc maps a block of 32 MiB anew for each compile, and keeps a smaller one for the next. */
    LARGEST_EXPECTED_SIZE = 30 * 1024 * 1024,
};

struct spvb_arena_block {
    alignas(SPVB_PIECE_ALIGNMENT) spvb_arena_block *next;
    spvb_arena_block *previous;
};

SPVB_COLD static void *exhausted(const spvb_arena *arena)
{
    if (arena->on_exhausted) {
        arena->on_exhausted(arena->owner);
    }
    return NULL;
}

static void *add_block(spvb_arena *arena, size_t size)
{
    const spvb_allocator *hook = &arena->allocator;
    size_t total = sizeof(spvb_arena_block) + size;
    spvb_arena_block *block = hook->allocate ? hook->allocate(hook->user, total) : malloc(total);

    if (!block) {
        return exhausted(arena);
    }
    *block = (spvb_arena_block){.next = arena->blocks};
    if (arena->blocks) {
        arena->blocks->previous = block;
    }
    arena->blocks = block;
    return block + 1;
}

static void free_block(const spvb_allocator *hook, spvb_arena_block *block)
{
    if (!hook->allocate) {
        free(block);
    } else if (hook->release) {
        hook->release(hook->user, block);
    }
}

static bool add_shared_block(spvb_arena *arena)
{
    size_t size = arena->shared_size ? arena->shared_size : FIRST_SHARED_SIZE;
    char *start = add_block(arena, size);

    if (!start) {
        return false;
    }
    ASAN_POISON_MEMORY_REGION(start, size);
    arena->free_start = start;
    arena->free_size = size;
    arena->shared_size = size < LAST_SHARED_SIZE ? 2 * size : LAST_SHARED_SIZE;
    return true;
}

void spvb_arena_expect(spvb_arena *arena, size_t size)
{
    size = size > LAST_SHARED_SIZE ? size : LAST_SHARED_SIZE;
    if (size > arena->shared_size) {
        arena->shared_size = size < LARGEST_EXPECTED_SIZE ? size : LARGEST_EXPECTED_SIZE;
    }
}

static size_t room_for(size_t size)
{
    return (size + GAP_AFTER_PIECE + SPVB_PIECE_ALIGNMENT - 1) / SPVB_PIECE_ALIGNMENT *
           SPVB_PIECE_ALIGNMENT;
}

static void *cut_piece(spvb_arena *arena, size_t size)
{
    void *piece = arena->free_start;

    arena->free_start += room_for(size);
    arena->free_size -= room_for(size);
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

SPVB_OUT_OF_LINE static void *cut_from_new_block(spvb_arena *arena, size_t size)
{
    return add_shared_block(arena) ? cut_piece(arena, size) : NULL;
}

void *spvb_arena_allocate(spvb_arena *arena, size_t count, size_t item_size)
{
    /* Check the product for overflow, but spare two small factors the division. */
    if ((count | item_size) > INT16_MAX && count > 1 && item_size > SIZE_MAX / 2 / count) {
        return exhausted(arena);
    }
    size_t size = count * item_size;
    if (size >= SPVB_LARGE_PIECE) {
        return size > SIZE_MAX / 2 ? exhausted(arena) : add_block(arena, size);
    }
    return room_for(size) < arena->free_size ? cut_piece(arena, size)
                                             : cut_from_new_block(arena, size);
}

void *spvb_arena_allocate_zeroed(spvb_arena *arena, size_t count, size_t item_size)
{
    void *piece = spvb_arena_allocate(arena, count, item_size);

    return piece ? memset(piece, 0, count * item_size) : NULL;
}

void *spvb_arena_copy(spvb_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *piece = spvb_arena_allocate(arena, count, item_size);

    return piece && count ? memcpy(piece, items, count * item_size) : piece;
}

char *spvb_arena_copy_string(spvb_arena *arena, const char *text, size_t length)
{
    char *copy = spvb_arena_allocate(arena, length + 1, 1);

    if (!copy) {
        return NULL;
    }
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

void spvb_arena_discard(spvb_arena *arena, void *piece, size_t size)
{
    if (size < SPVB_LARGE_PIECE) {
        return;
    }
    spvb_arena_block *block = (spvb_arena_block *)piece - 1;
    if (block->next) {
        block->next->previous = block->previous;
    }
    if (block->previous) {
        block->previous->next = block->next;
    } else {
        arena->blocks = block->next;
    }
    free_block(&arena->allocator, block);
}

void spvb_arena_release(spvb_arena *arena)
{
    spvb_arena_block *block = arena->blocks;

    while (block) {
        spvb_arena_block *next = block->next;
        free_block(&arena->allocator, block);
        block = next;
    }
    arena->blocks = NULL;
    arena->free_start = NULL;
    arena->free_size = 0;
    arena->shared_size = 0;
}
