/* The half of the evaluator that computes. It works on values and not on ids. */
#ifndef SPVB_ANALYSIS_ARITHMETIC_H
#define SPVB_ANALYSIS_ARITHMETIC_H

#include "analysis/constants.h"

enum {
    SPVB_MOST_ARITHMETIC_OPERANDS = 4,
};

typedef struct spvb_arithmetic {
    uint16_t number; /* The opcode, or the number within the set. */
    uint8_t operand_count;
    /* Each is a spvb_scalar_kind. SPVB_SIGNED and SPVB_UNSIGNED both take any integer type, and say
     * how its bits are meant. */
    uint8_t takes;
    uint8_t gives;
    uint8_t rule;
} spvb_arithmetic;

/* `set` is SPVB_KIND_OPCODE, or an extended set. NULL if the operation has no row. */
const spvb_arithmetic *spvb_find_arithmetic(spvb_kind set, uint32_t number);

/* Fills in the lanes of `result`, whose shape is set and whose lanes are zero. In a lane-wise
 * operation, a scalar operand stands for all lanes. False if the result is not known, or if the
 * shapes do not fit the row. */
bool spvb_compute_lanes(const spvb_arithmetic *row, const spvb_constant *operands,
                        spvb_constant *result);

#endif
