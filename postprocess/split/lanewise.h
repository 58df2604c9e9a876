/* Instructions that treat each lane alike, and so can be applied piece by piece. */
#ifndef SPVB_POSTPROCESS_SPLIT_LANEWISE_H
#define SPVB_POSTPROCESS_SPLIT_LANEWISE_H

#include "postprocess/split/split.h"

/* How the results of the pieces make up the result of the whole. */
typedef enum spvb_yield {
    SPVB_YIELDS_LANES,
    SPVB_YIELDS_PAIR,            /* A struct of two values with lanes. */
    SPVB_YIELDS_THROUGH_POINTER, /* Lanes, and more lanes through the last operand. */
    SPVB_YIELDS_ANY,             /* One bool. */
    SPVB_YIELDS_ALL,
} spvb_yield;

/* A run of instructions of one set. */
typedef struct spvb_lanewise {
    spvb_kind set;
    uint32_t first;
    uint32_t last;
    /* A bit for each operand that goes to every piece as it is. */
    unsigned whole_operands;
    spvb_yield yield;
} spvb_lanewise;

/* NULL if the operation is not lane-wise. */
const spvb_lanewise *spvb_find_lanewise(const spvb_operation *operation);

/* Emits the operation once per piece, and returns the whole result. A scalar among the operands
 * stands for all lanes. Returns SPVB_NO_ID if it is not lane-wise, or needs no splitting. */
spvb_id spvb_split_lanewise(spvb_split *split, const spvb_operation *operation);

/* The same for a core instruction that is a step of a longer rule. */
spvb_id spvb_by_pieces(spvb_split *split, SpvOp opcode, spvb_id type, spvb_words operands);

#endif
