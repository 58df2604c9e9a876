/* An arena allocator: memory is handed out in pieces and freed all at once. */
#ifndef SPVB_SUPPORT_ARENA_H
#define SPVB_SUPPORT_ARENA_H

#include <spvb/base.h>
#include <string.h>

enum {
    /* Small pieces share blocks, which grow with the arena. A large one has its own block. */
    SPVB_LARGE_PIECE = 8 * 1024,
    SPVB_PIECE_ALIGNMENT = 8,
    /* GCC zeroes anything larger with a string instruction, which is slower than libc. */
    SPVB_SMALL_OBJECT = 80,
};

typedef struct spvb_arena_block spvb_arena_block;

/* A zeroed arena is ready for use, and takes its memory from malloc. */
typedef struct spvb_arena {
    spvb_allocator allocator;
    /* Called when memory runs out. If it jumps away, no caller has to check for NULL. */
    void (*on_exhausted)(void *owner);
    void *owner;

    spvb_arena_block *blocks;
    char *free_start;
    size_t free_size;
    size_t shared_size;
} spvb_arena;

/* An empty arena with the allocator and the handler of another. */
static inline spvb_arena spvb_arena_like(const spvb_arena *other)
{
    return (spvb_arena){
        .allocator = other->allocator, .on_exhausted = other->on_exhausted, .owner = other->owner};
}

/* These return NULL if memory ran out and `on_exhausted` returned. */
void *spvb_arena_allocate(spvb_arena *arena, size_t count, size_t item_size);
void *spvb_arena_allocate_zeroed(spvb_arena *arena, size_t count, size_t item_size);
void *spvb_arena_copy(spvb_arena *arena, const void *items, size_t count, size_t item_size);
char *spvb_arena_copy_string(spvb_arena *arena, const char *text, size_t length);

#define SPVB_NEW(arena, type, count)                                                               \
    ((type *)spvb_arena_allocate_zeroed((arena), (count), sizeof(type)))

/* One zeroed object. Syntax trees are made of these, so the bump of the pointer is inline. */
static inline void *spvb_arena_object(spvb_arena *arena, size_t size)
{
#ifndef SPVB_SANITIZES_ADDRESSES
    size_t rounded =
        (size + SPVB_PIECE_ALIGNMENT - 1) / SPVB_PIECE_ALIGNMENT * SPVB_PIECE_ALIGNMENT;

    if (size <= SPVB_SMALL_OBJECT && rounded < arena->free_size) {
        char *piece = arena->free_start;
        arena->free_start += rounded;
        arena->free_size -= rounded;
        return memset(piece, 0, size);
    }
#endif
    return spvb_arena_allocate_zeroed(arena, 1, size);
}

/* Says that small pieces of about `size` bytes in all are coming, so that one block takes them.
 *
 * This keeps the memory in the process from one compile to the next. glibc gives freed memory back
 * to the system once it exceeds twice the largest block that it has seen. With many small blocks,
 * the next compile spends a quarter of its time on system calls and page faults. So the block is
 * never small, however little of it gets touched. */
void spvb_arena_expect(spvb_arena *arena, size_t size);

/* Gives a piece of `size` bytes back early. Only a large one is worth it: a small one stays. */
void spvb_arena_discard(spvb_arena *arena, void *piece, size_t size);

/* Frees every piece. The arena can then be used again. */
void spvb_arena_release(spvb_arena *arena);

#endif
