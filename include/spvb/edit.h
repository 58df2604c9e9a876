/* Reading and editing a module, built or loaded. This is enough to write a pass:
 *
 *     for (spvb_instruction *i = spvb_first(module); i; i = spvb_next(module, i)) {
 *         if (spvb_opcode(i) == SpvOpFSub) {
 *             spvb_words operands = spvb_operands(module, i);
 *             spvb_cursor_before(module, i);
 *             spvb_id negated = spvb_negate(module, operands.data[1]);
 *             spvb_replace(module, i, spvb_add(module, operands.data[0], negated));
 *         }
 *     }
 *
 * An instruction never moves in memory. One that was removed reads as OpNop, and a walk can go on
 * from it. No call here walks the module, so a pass like this one takes linear time. */
#ifndef SPVB_EDIT_H
#define SPVB_EDIT_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

typedef struct spvb_instruction spvb_instruction;

/* The instructions in the module's order. NULL past either end. */
SPVB_API spvb_instruction *spvb_first(spvb_module *module);
SPVB_API spvb_instruction *spvb_next(spvb_module *module, spvb_instruction *instruction);
SPVB_API spvb_instruction *spvb_previous(spvb_module *module, spvb_instruction *instruction);

/* One more than the greatest id so far. */
SPVB_API uint32_t spvb_id_bound(const spvb_module *module);

/* The instruction that defines `id`, or NULL. */
SPVB_API spvb_instruction *spvb_definition(spvb_module *module, spvb_id id);

/* The type of a value or constant, or SPVB_NO_ID. */
SPVB_API spvb_id spvb_type_of(spvb_module *module, spvb_id value);

/* A NULL instruction reads as OpNop. */
SPVB_API SpvOp spvb_opcode(const spvb_instruction *instruction);
SPVB_API spvb_id spvb_result(const spvb_instruction *instruction);

/* The words after the result type and the result, owned by the module. For a loaded opcode that is
 * newer than spvb, they are all words after the first. */
SPVB_API spvb_words spvb_operands(spvb_module *module, spvb_instruction *instruction);

/* Whether word `index` of the operands is known to be an id. */
SPVB_API bool spvb_operand_is_id(spvb_module *module, spvb_instruction *instruction, size_t index);

/* In place of a member's index: the id itself. */
#define SPVB_NO_MEMBER UINT32_MAX

/* Whether an id or a struct's member has a decoration, directly or through a group. If so and
 * `values` is not NULL, it gets the decoration's operands, owned by the module. */
SPVB_API bool spvb_find_decoration(spvb_module *module, spvb_id id, uint32_t member,
                                   SpvDecoration decoration, spvb_words *values);

/* The instruction that the next code will follow, or NULL if the cursor is in no function. */
SPVB_API spvb_instruction *spvb_cursor(spvb_module *module);

/* Puts the cursor next to an instruction of a function. NULL takes it out of all functions. */
SPVB_API void spvb_cursor_before(spvb_module *module, spvb_instruction *instruction);
SPVB_API void spvb_cursor_after(spvb_module *module, spvb_instruction *instruction);

/* Overwrites word `index` of the operands. */
SPVB_API void spvb_set_operand(spvb_module *module, spvb_instruction *instruction, size_t index,
                               uint32_t word);

/* Removes an instruction, with its result's names and decorations and the debug instructions in
 * functions that name the result. Any other use that is left at the end is an error. OpFunction
 * takes its whole function along. */
SPVB_API void spvb_remove(spvb_module *module, spvb_instruction *instruction);

/* Points every use of `id` at `replacement`, but not one in the definition of `replacement`. That
 * holds for uses that are emitted later too, until the module is next postprocessed or serialized.
 * Names and decorations stay with `id`, unless it is only reserved. */
SPVB_API void spvb_replace_uses(spvb_module *module, spvb_id id, spvb_id replacement);

/* Points the uses of an instruction's result at `replacement`, and removes the instruction. */
SPVB_API void spvb_replace(spvb_module *module, spvb_instruction *instruction, spvb_id replacement);

#endif
