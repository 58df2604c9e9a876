/* Operations, and the replacement of one by others. An operation may be code, an extended
 * instruction or an OpSpecConstantOp, and what replaces a specialization constant is one too:
 *
 *     spvb_lowering lowering = spvb_start_lowering(pass, instruction);
 *     spvb_id low_bits = spvb_lowered_code(&lowering, SpvOpBitwiseAnd, type, SPVB_WORDS(x, mask));
 *     spvb_finish_lowering(&lowering, low_bits, "results truncated"); */
#ifndef SPVB_POSTPROCESS_OPERATION_H
#define SPVB_POSTPROCESS_OPERATION_H

#include "postprocess/pass.h"

/* What an instruction does, with OpSpecConstantOp and OpExtInst seen through. */
typedef struct spvb_operation {
    SpvOp opcode;
    spvb_id type;
    spvb_words operands; /* For OpExtInst they start with the set and the number. */
    spvb_kind set;       /* SPVB_KIND_OPCODE, or an extended set. */
    uint32_t number;     /* Within that set. */
    unsigned traits;     /* Set by split/: those of its result's and operands' types, together. */
} spvb_operation;

spvb_operation spvb_operation_of(const spvb_module *module, const spvb_instruction *instruction);

/* To open a refusal: "(FAdd) " for an OpSpecConstantOp or an OpExtInst of that, otherwise "". */
spvb_short_text spvb_wrapped_name(const spvb_module *module, const spvb_instruction *instruction);

/* Whether the target is Vulkan or OpenGL, which take no kernel whatever the module declares. */
static inline bool spvb_is_for_graphics(const spvb_module *module)
{
    spvb_client client = module->target->client;

    return client == SPVB_CLIENT_VULKAN || client == SPVB_CLIENT_OPENGL;
}

typedef struct spvb_lowering {
    spvb_pass *pass;
    spvb_module *module;
    spvb_instruction *current;
    spvb_operation operation;
    uint32_t *arguments; /* Its operands, without a wrapped opcode or a set and a number. */
    uint32_t argument_count;
    bool is_constant;
    spvb_id first_new_id;
} spvb_lowering;

/* Applies pending replacements to the instruction, and works on it. The upper layer may be used
 * too: for a constant it then makes constants. */
spvb_lowering spvb_start_lowering(spvb_pass *pass, spvb_instruction *instruction);

/* Emits code in front of the current instruction, or for a constant an OpSpecConstantOp. */
spvb_id spvb_lowered_code(spvb_lowering *lowering, SpvOp opcode, spvb_id type, spvb_words operands);

/* Emits the current operation, with its arguments as they are now, for another type of result. */
spvb_id spvb_repeat_operation(spvb_lowering *lowering, spvb_id type);

/* Replaces the current instruction by `value`, and counts a `change`. If `value` was made last, it
 * takes over the result id and so the name. What was emitted gets the decorations that suit it. */
void spvb_finish_lowering(spvb_lowering *lowering, spvb_id value, const char *change);

#endif
