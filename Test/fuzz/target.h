/* What a fuzz target defines, and what it may use. */
#ifndef SPVB_TEST_FUZZ_TARGET_H
#define SPVB_TEST_FUZZ_TARGET_H

#include "support/text.h"

/* Each target defines this. The arena is freed after it. The bytes do not end in NUL. */
void try_input(spvb_arena *arena, const char *bytes, size_t size);

/* Aborts unless a promise to users holds. */
void require(bool holds, const char *promise, const char *detail);

/* libFuzzer's interface. */
/* NOLINTBEGIN(readability-identifier-naming) */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t capacity,
                                 unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

#endif
