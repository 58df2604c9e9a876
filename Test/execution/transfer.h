/* Runs a snippet that reads the block %in and writes the block %out. */
#ifndef SPVB_TEST_EXECUTION_TRANSFER_H
#define SPVB_TEST_EXECUTION_TRANSFER_H

#include "harness/snippet.h"

enum {
    TRANSFER_BYTES = 2048,
    /* What every byte of the output holds before the run. */
    UNTOUCHED = 0xa5,
};

typedef union buffer {
    unsigned char bytes[TRANSFER_BYTES];
    int32_t ints[TRANSFER_BYTES / 4];
    float floats[TRANSFER_BYTES / 4];
} buffer;

/* A scalar type as snippets name it. */
typedef struct scalar {
    const char *name;
    unsigned size;
    bool is_float;
} scalar;

/* The snippet declares the structs %in_block and %out_block, and the offsets of their members.
 * `storage` is the class of %in: "StorageBuffer", "Uniform" or "PushConstant". */
buffer transfer(snippet parts, const char *storage, const char *target_env, const buffer *input);

buffer untouched_buffer(void);

/* Writes a small whole number. There is no 16-bit float. */
void put_number(buffer *target, unsigned offset, scalar type, int value);

/* A different scalar type for each `turn`, and all of them in the end. */
scalar scalar_in_turn(unsigned turn);

/* Fails, and names `what`, unless all bytes are the same. */
void assert_same_bytes(const buffer *actual, const buffer *expected, const char *what);

#endif
