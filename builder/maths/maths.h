/* What the files behind spvb_maths share: the table of functions, and a call that was checked. */
#ifndef SPVB_BUILDER_MATHS_MATHS_H
#define SPVB_BUILDER_MATHS_MATHS_H

#include "builder/values/values.h"

#include <spvb/maths.h>

/* How the types of the operands and of the result go together. */
typedef enum spvb_maths_form {
    SPVB_ELEMENTWISE,
    SPVB_TRANSCENDENTAL, /* Element-wise, but a shader has none for doubles. */
    SPVB_DERIVATIVE,
    SPVB_TEST,      /* It gives bools. */
    SPVB_SCALING,   /* Its second operand has integers. */
    SPVB_SPLITTING, /* It gives a struct of two. */
    SPVB_BIT_FIELD, /* Its last two operands are integer scalars. */
    SPVB_OF_VECTORS,
    SPVB_MEASURE, /* Of vectors, and gives a scalar. */
    SPVB_OF_SQUARE,
    SPVB_PACKING,
    SPVB_INTERPOLATION,
} spvb_maths_form;

/* Indexed by the kind of scalar. */
enum {
    SPVB_FOR_FLOAT,
    SPVB_FOR_SIGNED,
    SPVB_FOR_UNSIGNED,
    SPVB_FOR_COUNT,
};

/* In a list of instructions. 0 says that the function does not take that kind. */
enum {
    SPVB_CORE_OPCODE = 1 << 14, /* With an opcode in the other bits. */
    SPVB_EXTENDED = 1 << 13,    /* With a number in the set. */
    SPVB_BY_FORMULA = 1 << 12,  /* See formulas.c. */
};

typedef struct spvb_maths_row {
    uint8_t operand_count;
    uint8_t form;
    uint16_t in_shader[SPVB_FOR_COUNT];
    uint16_t in_kernel[SPVB_FOR_COUNT];
} spvb_maths_row;

/* NULL for a number that is no function. */
const spvb_maths_row *spvb_maths_row_of(spvb_maths_function function);

typedef struct spvb_maths_call {
    spvb_maths_function function;
    const spvb_maths_row *row;
    spvb_id operands[SPVB_MOST_ELEMENTWISE_OPERANDS];
    spvb_id type;     /* Of the first operand, once scalars are spread. */
    spvb_shape shape; /* Of that. */
    spvb_id result_type;
} spvb_maths_call;

/* operands.c: checks the operands, spreads scalars, and fills in the types. */
bool spvb_check_maths(spvb_module *module, spvb_maths_call *call);

/* maths.c: spvb_maths, inside another public call. */
spvb_id spvb_apply_maths(spvb_module *module, spvb_maths_function function, spvb_words operands);

/* An instruction of the row's set for this module, on `operands`. */
spvb_id spvb_maths_instruction(spvb_module *module, uint32_t code, spvb_id type,
                               spvb_words operands);

/* formulas.c: a function that has no one instruction. It makes public calls. */
spvb_id spvb_maths_formula(spvb_module *module, const spvb_maths_call *call);

#endif
