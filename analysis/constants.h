/* The evaluator of constants: the value of an operation on scalars and vectors, or "not known".
 *
 *     spvb_evaluator evaluator = {.module = module, .arena = &pass->scratch};
 *     spvb_constant sum;
 *     if (spvb_evaluate(&evaluator, SpvOpIAdd, type, SPVB_WORDS(a, b), &sum)) ...
 *
 * It declares nothing, and takes ill-typed code. These are not known:
 * - what SPIR-V leaves undefined: OpUndef, a division by zero, a shift by the width or more, a lane
 *   that does not exist, a float that its integer type cannot hold, an argument outside a
 *   function's domain, a clamp whose bounds cross, a NaN operand of FMin and its like;
 * - what the float mode decides: a subnormal operand, step or result, a NaN as a result, and
 *   anything that rounds in a module that asks for rounding towards zero;
 * - where devices are far apart: Round of a tie, the sine of a large angle, a remainder whose
 *   quotient rounds to a whole number, an infinity inside a formula;
 * - an operation that has no row in arithmetic.c, such as one on matrices or with a struct as its
 *   result; a float that is not IEEE's; more than SPVB_CONSTANT_LANES lanes.
 *
 * Where Vulkan allows a range of results, as for Sin or OpDot, it gives one in that range, which is
 * the same on every host, and need not be the one that a device gives. */
#ifndef SPVB_ANALYSIS_CONSTANTS_H
#define SPVB_ANALYSIS_CONSTANTS_H

#include "analysis/numbers.h"

/* When a value is known. What is made of several is known when the last of them is. */
typedef enum spvb_known {
    SPVB_KNOWN_NOW,
    SPVB_KNOWN_WHEN_SPECIALIZED,
    SPVB_KNOWN_WHEN_RUN,
} spvb_known;

static inline spvb_known spvb_when_known(const spvb_module *module, spvb_id value)
{
    switch (spvb_opcode_of(module, value)) {
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant:
    case SpvOpConstantComposite:
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpConstantNull:
        return SPVB_KNOWN_NOW;
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantCompositeReplicateEXT:
    case SpvOpSpecConstantOp:
        return SPVB_KNOWN_WHEN_SPECIALIZED;
    default:
        return SPVB_KNOWN_WHEN_RUN;
    }
}

/* The id of a part of a composite constant or specialization constant that lists its parts.
 * SPVB_NO_ID for anything else. */
spvb_id spvb_constituent(spvb_module *module, spvb_id whole, uint32_t index);

enum {
    SPVB_CONSTANT_LANES = 16,
    /* As the set of an OpExtInst given to spvb_evaluate: GLSL.std.450, imported or not. */
    SPVB_GLSL_WITHOUT_IMPORT = SPVB_NO_ID,
};

/* A scalar has one lane. The bits are as spvb_constant_bits gives and spvb_scalar_constant takes
 * them: sign-extended if the type is signed. Lanes that the shape does not have are not set. */
typedef struct spvb_constant {
    spvb_shape shape;
    uint64_t lanes[SPVB_CONSTANT_LANES];
} spvb_constant;

/* Set the first three fields and zero the rest. It remembers the value of each id that it has met,
 * so all calls together take linear time, and it does not see later edits of those ids. Operands
 * that are plain constants are read where they are, and cost no memory. */
typedef struct spvb_evaluator {
    spvb_module *module;
    spvb_arena *arena;
    bool takes_defaults; /* For specialization constants, which otherwise are not known. */

    spvb_map states; /* By id. */
    SPVB_ARRAY(spvb_constant) values;
    spvb_word_array pending;
    spvb_id last_type; /* Most operands have the type of the one before. */
    spvb_shape last_shape;
    const spvb_instruction *last_mode; /* The execution modes up to here have been read. */
    bool rounds_to_zero;
} spvb_evaluator;

/* The value of a constant, or of code that depends only on constants. False if it is not known. */
bool spvb_value_of(spvb_evaluator *evaluator, spvb_id id, spvb_constant *value);

/* The same for an instruction that need not exist, and has no decorations. `operands` are its words
 * behind the result, as for spvb_code. */
bool spvb_evaluate(spvb_evaluator *evaluator, SpvOp opcode, spvb_id type, spvb_words operands,
                   spvb_constant *value);

/* The interned constant with this value, which was computed for `type`. */
spvb_id spvb_declare_constant(spvb_module *module, spvb_id type, const spvb_constant *value);

#endif
