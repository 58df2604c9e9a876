/* A random program that is all traffic of pointers, for the pass `pointers`.
 *
 * It takes the addresses of words, steps, chooses, stores, passes, returns and compares them, and
 * mixes whatever it reads through them into a checksum. Bits of the checksum are its conditions and
 * indices, so each invocation takes its own way. */
#ifndef SPVB_TEST_PROPERTY_TRAFFIC_H
#define SPVB_TEST_PROPERTY_TRAFFIC_H

#include "harness/gpu.h"
#include "property/random.h"

#include <spirv/unified1/spirv.h>

enum {
    TRAFFIC_LANES = GPU_SUBGROUP_SIZE,
    TRAFFIC_FUNCTIONS = 3, /* Each may call those after it. */
    MOST_POINTERS = 256,   /* Of a function. The first two are its parameters. */
    TRAFFIC_TURNS = 2,

    /* An object with an even number is a grid of words, and the others are one word. The globals
     * come first, and then each function's own. */
    GLOBAL_OBJECTS = 4,
    TRAFFIC_OBJECTS = 6,
    GRID_ROWS = 3,
    GRID_COLUMNS = 4,
    GRID_WORDS = GRID_ROWS * GRID_COLUMNS,
};

/* `result`, `a` and `b` are numbers of pointers, and `bit` says where in the checksum to look. */
typedef enum traffic_kind {
    TRAFFIC_ADDRESS, /* result = &object[row][column], where `detail` is the object */
    TRAFFIC_STEP,    /* result = a + (bit ? 1 : 0), or minus that if `detail` is odd */
    TRAFFIC_SELECT,  /* result = bit ? a : b */
    TRAFFIC_FETCH,   /* result = the pointer in the traffic_slot `detail` */
    TRAFFIC_CALL,    /* result = function `detail` (a, b, &slot) */
    TRAFFIC_IF,      /* if (bit) { body; result = a } else result = b */
    TRAFFIC_LOOP,    /* for (result = a; ...; result = b) { mix(*result); body } */
    TRAFFIC_KEEP,    /* the traffic_slot `detail` = a */
    TRAFFIC_READ,    /* mix(*a), through a pointer to int if `detail` is odd */
    TRAFFIC_WRITE,   /* *a = checksum, likewise */
    TRAFFIC_COPY,    /* *a = *b, by OpCopyMemory */
    TRAFFIC_COMPARE, /* mix(a == b) */
    TRAFFIC_KINDS,
} traffic_kind;

/* Where a pointer can be kept. The record is a Private struct { uint; pointer; pointer[2]; }. */
typedef enum traffic_slot {
    OWN_SLOT,
    CALLERS_SLOT,
    EITHER_SLOT, /* One of those, by `bit`. */
    RECORD_MEMBER,
    RECORD_ELEMENT,
    RECORD_VALUE, /* The member, by a load or a store of the whole record. */
    TRAFFIC_SLOTS,
} traffic_slot;

typedef struct traffic_step {
    traffic_kind kind;
    uint32_t result;
    uint32_t a;
    uint32_t b;
    uint32_t bit;
    uint32_t detail;
    const struct traffic_step *body;
    const struct traffic_step *next;
} traffic_step;

typedef struct traffic {
    /* Of all pointers. If it is Generic, each object has another class. */
    SpvStorageClass storage;
    bool has_merges;
    uint32_t first_object; /* What the entry point passes for both parameters. */
    const traffic_step *bodies[TRAFFIC_FUNCTIONS];
    uint32_t returned[TRAFFIC_FUNCTIONS];
} traffic;

traffic random_traffic(dice_state *dice);

/* Gives each invocation's checksum. False if the program does what is undefined: it steps out of an
 * object, or uses a pointer to a local of a function that has returned. */
bool evaluate_traffic(const traffic *program, uint32_t checksums[TRAFFIC_LANES]);

/* A shader that stores the checksums at binding GLOBAL_OBJECTS. A global object that is in a buffer
 * has its own number as the binding, and must be zero at first. */
const char *traffic_as_text(const traffic *program);

static inline uint32_t words_in_object(uint32_t object)
{
    return object % 2 ? 1 : GRID_WORDS;
}

#endif
