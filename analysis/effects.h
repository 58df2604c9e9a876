/* What an instruction does besides giving its result, and what else passes ask of an opcode.
 * builder/generate/effects.py derives the table from the grammar's classes. */
#ifndef SPVB_ANALYSIS_EFFECTS_H
#define SPVB_ANALYSIS_EFFECTS_H

#include "builder/core/module.h"

enum {
    /* Its result may differ after a write. Whether the read is volatile is not stated here. */
    SPVB_READS_MEMORY = 1 << 0,
    /* It changes what other code or the host can observe, or orders such changes. */
    SPVB_WRITES_MEMORY = 1 << 1,
    /* It depends on which invocations run it together, as a derivative or a subgroup's sum does. */
    SPVB_IS_CONVERGENT = 1 << 2,
    /* Some operands give undefined behaviour, so it must not be made to run unconditionally. */
    SPVB_MAY_TRAP = 1 << 3,
    /* Its position is its meaning: a label, a phi, a variable, a merge instruction, a branch. */
    SPVB_IS_IMMOVABLE = 1 << 4,
    /* An instruction with none of these is pure: it may be moved, repeated, merged or removed. */
    SPVB_ALL_EFFECTS = (1 << 5) - 1,

    /* The rest are no effects. */

    /* Its result is made of its operands' bits, unchanged: a copy, a construct, a select, a phi. */
    SPVB_FORWARDS_BITS = 1 << 5,
    /* OpSpecConstantOp takes it in any module, or only in a kernel. OpUConvert is of the second
     * kind, but shaders have it from SPIR-V 1.4 on. */
    SPVB_SPECIALIZES = 1 << 6,
    SPVB_SPECIALIZES_IN_KERNELS = 1 << 7,
};

/* An opcode that the table has no rule for, or that is newer than the grammar, has every effect. */
unsigned spvb_opcode_effects(uint32_t opcode);

/* The same, but it looks into OpSpecConstantOp and GLSL.std.450. */
unsigned spvb_effects_of(const spvb_module *module, const spvb_instruction *instruction);

#endif
