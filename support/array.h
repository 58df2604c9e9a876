/* A growable array in an arena. A zeroed one is empty. Growing moves the items. */
#ifndef SPVB_SUPPORT_ARRAY_H
#define SPVB_SUPPORT_ARRAY_H

#include "support/arena.h"

#define SPVB_COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define SPVB_ARRAY(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none. */                  \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef SPVB_ARRAY(uint32_t) spvb_word_array;
typedef SPVB_ARRAY(const char *) spvb_string_array;

/* Makes room for `wanted` items in all. False if memory ran out. */
#define SPVB_RESERVE(arena, array, wanted)                                                         \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     ((array)->items = spvb_array_grow((arena), (array)->items, &(array)->capacity, (wanted),      \
                                       sizeof *(array)->items),                                    \
      (size_t)(wanted) <= (array)->capacity))

/* Appends an item, which must not be computed by anything that changes the array. False if memory
 * ran out. */
#define SPVB_PUSH(arena, array, ...)                                                               \
    spvb_may_be_ignored(SPVB_RESERVE(arena, array, (size_t)(array)->count + 1) &&                  \
                        ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

#define SPVB_POP(array) ((array)->items[--(array)->count])
#define SPVB_LAST(array) ((array)->items[(array)->count - 1])

/* If memory runs out, returns `items` and leaves `capacity` alone. */
void *spvb_array_grow(spvb_arena *arena, void *items, uint32_t *capacity, size_t wanted,
                      size_t item_size);

/* Lets a macro's value be dropped without a warning. */
static inline bool spvb_may_be_ignored(bool value)
{
    return value;
}

/* Appends a string, and keeps a NULL after the items. The arena's handler must not return. */
void spvb_append_string(spvb_arena *arena, spvb_string_array *list, const char *string);

#endif
