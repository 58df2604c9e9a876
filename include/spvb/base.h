/* What every spvb header shares: ids, words, statuses and the allocator hook. */
#ifndef SPVB_BASE_H
#define SPVB_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPVB_VERSION_MAJOR 0
#define SPVB_VERSION_MINOR 2
#define SPVB_VERSION_PATCH 0

/* The three as one number that grows with each release: 10203 is 1.2.3. */
#define SPVB_VERSION (SPVB_VERSION_MAJOR * 10000 + SPVB_VERSION_MINOR * 100 + SPVB_VERSION_PATCH)

/* Marks a function of the public API. */
#ifdef __cplusplus
#define SPVB_LINKAGE extern "C"
#else
#define SPVB_LINKAGE extern
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#define SPVB_API SPVB_LINKAGE __attribute__((visibility("default")))
#else
#define SPVB_API SPVB_LINKAGE
#endif

/* SPVB_VERSION of the library that is running, which may be newer than a program's headers. */
SPVB_API uint32_t spvb_version(void);

/* Names a type, constant, value, block or function within one module. */
typedef uint32_t spvb_id;

/* No id: an optional operand that is left out, or the result of a call that failed. */
#define SPVB_NO_ID ((spvb_id)0)

/* A run of words in the host's byte order. The function that fills one says who owns it. */
typedef struct spvb_words {
    const uint32_t *data;
    size_t count;
} spvb_words;

/* Later releases may add statuses. Treat any but SPVB_OK as a failure. */
typedef enum spvb_status {
    SPVB_OK = 0,
    SPVB_ERROR_MEMORY,      /* The allocator returned NULL. */
    SPVB_ERROR_OPTION,      /* An option has a value that means nothing. */
    SPVB_ERROR_USAGE,       /* A call is out of place, or an argument is missing or out of range. */
    SPVB_ERROR_TYPE,        /* An operand has the wrong type. */
    SPVB_ERROR_UNDEFINED,   /* An id is used and not defined. */
    SPVB_ERROR_LIMIT,       /* Something is larger or deeper than a stated limit. */
    SPVB_ERROR_BINARY,      /* A binary is truncated or corrupt. */
    SPVB_ERROR_REFUSED,     /* Postprocess cannot make the module legal for the target. */
    SPVB_ERROR_SOURCE,      /* A shader or an assembly text has errors. */
    SPVB_ERROR_INVALID,     /* The validator rejects the module. */
    SPVB_ERROR_UNAVAILABLE, /* The call needs a library that is absent or too old. */
    SPVB_ERROR_INTERNAL     /* spvb found a fault of its own. */
} spvb_status;

/* Where memory comes from. `allocate` returns memory aligned as malloc's is, or NULL. Requests are
 * few and large. `release` may be NULL, where the caller frees all at once. */
typedef struct spvb_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} spvb_allocator;

#endif
