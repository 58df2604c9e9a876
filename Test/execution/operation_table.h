/* Runs many operations on many operands in one dispatch, for the tests of the pass `scalars`. */
#ifndef SPVB_TEST_EXECUTION_OPERATION_TABLE_H
#define SPVB_TEST_EXECUTION_OPERATION_TABLE_H

#include "harness/snippet.h"

enum {
    TABLE_OPERANDS = 6
};

/* The bits of %a, %b, %c, %d, %e and %f. */
typedef uint64_t table_operands[TABLE_OPERANDS];

/* The operands and the results have the type %T. %B is its bools, %W its words, %L its 64-bit
 * integers and %F its floats of 32 bits. */
typedef struct operation_table {
    const char *target;  /* vulkan1.1 */
    const char *scalar;  /* Of %T, such as "OpTypeInt 24 0". */
    uint32_t float_bits; /* If that is a float. */
    uint32_t lanes;      /* Of %T, or 0 for a scalar. Only the last lane has the operand. */
    bool optimizes;
    const char *globals;
    /* Each is the text behind "%result =". It may go on after a "|", which starts an instruction
     * for which `$` is the value before it. The last value may be any integer or bool. */
    const char *const *operations;
    size_t operation_count;
} operation_table;

/* For each set of operands, the bits of each operation's result. */
const uint64_t *run_table(const operation_table *table, const uint64_t *operands, size_t sets);

#endif
