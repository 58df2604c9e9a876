/* Making, moving and changing instructions, for code that knows its operands to be right.
 *
 * When memory runs out these record the error and return NULL or SPVB_NO_ID. In a pass no error
 * returns, so there is nothing to check. */
#ifndef SPVB_BUILDER_CORE_INSTRUCTIONS_H
#define SPVB_BUILDER_CORE_INSTRUCTIONS_H

#include "builder/core/module.h"

/* Operands written in place: spvb_code(module, SpvOpIAdd, type, SPVB_WORDS(a, b)). */
#define SPVB_WORDS(...)                                                                            \
    ((spvb_words){(const uint32_t[]){__VA_ARGS__},                                                 \
                  sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define SPVB_NO_WORDS ((spvb_words){NULL, 0})
#define SPVB_WORDS_OF(array) ((spvb_words){(array).items, (array).count})

static inline spvb_words spvb_words_of(const spvb_instruction *instruction)
{
    return (spvb_words){instruction->operands, instruction->count};
}

static inline size_t spvb_serialized_size(const spvb_instruction *instruction)
{
    return 1U + (instruction->type != 0) + (instruction->result != 0) + instruction->count;
}

/* For an instruction that the caller makes or edits word by word. */
static inline void spvb_note_raw_code(spvb_module *module, uint32_t opcode)
{
    module->has_raw_control_flow |=
        (opcode >= SpvOpPhi && opcode <= SpvOpSwitch) || opcode == SpvOpFunctionCall;
    module->has_raw_stores |= opcode == SpvOpStore;
    module->has_raw_code = true;
}

bool spvb_start_instructions(spvb_module *module);

spvb_id spvb_new_id(spvb_module *module);

/* Links a new instruction behind `after`. `result` is a new id, or SPVB_NO_ID. */
spvb_instruction *spvb_insert_instruction(spvb_module *module, spvb_instruction *after,
                                          SpvOp opcode, spvb_id type, spvb_id result,
                                          spvb_words operands);

/* spvb_insert_instruction without spvb_register, for operands that are yet to be checked. */
spvb_instruction *spvb_link(spvb_module *module, spvb_instruction *after, SpvOp opcode,
                            spvb_id type, spvb_id result, spvb_words operands);

/* Records an error if a caller's instruction lacks an operand or names no id of the module. */
void spvb_check_operands(spvb_module *module, spvb_instruction *instruction);

/* Emits code at the cursor. It has a result, which is returned, if it has a type. */
spvb_id spvb_code(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

/* Emits code whose result is chosen, such as an OpLabel. */
spvb_instruction *spvb_code_as(spvb_module *module, SpvOp opcode, spvb_id type, spvb_id result,
                               spvb_words operands);

/* Adds a declaration to its section, or finds the equal one if its opcode is interned. Returns its
 * result, if it has one. An opcode that may also stand in functions goes among the globals. */
spvb_id spvb_declare(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

/* The interned declaration with these words, or NULL. */
spvb_instruction *spvb_find_declaration(const spvb_module *module, SpvOp opcode, spvb_id type,
                                        spvb_words operands);

/* Replaces an instruction by a new one with the same result, names and decorations. A walk that
 * stands on the old one does not visit the new one. A declaration may be given operands that are
 * declared later. */
spvb_instruction *spvb_rewrite(spvb_module *module, spvb_instruction *old, SpvOp opcode,
                               spvb_id type, spvb_words operands);

/* Changes the opcode of code to one that takes the same words. */
void spvb_set_opcode(spvb_module *module, spvb_instruction *instruction, SpvOp opcode);

/* Moves the run from `first` to `last` behind `after`, which is not part of it. */
void spvb_move(spvb_module *module, spvb_instruction *first, spvb_instruction *last,
               spvb_instruction *after);

/* Takes an instruction off the list and makes it an OpNop. Unlike spvb_remove, it leaves the
 * result's annotations and uses alone. Its operands can still be read. */
void spvb_unlink(spvb_module *module, spvb_instruction *instruction);

static inline bool spvb_is_linked(const spvb_module *module, const spvb_instruction *instruction)
{
    return spvb_after(module, spvb_before(module, instruction)) == instruction;
}

/* Enters an instruction in the tables of interned declarations, annotations, type depths and
 * extended sets, as far as they concern it. Call it again after a change of operands. */
void spvb_register(spvb_module *module, spvb_instruction *instruction);

/* Notes how deep a type nests, and refuses one past the limit. */
void spvb_record_type_depth(spvb_module *module, spvb_instruction *type);

/* OpFunction and OpFunctionEnd, with the moves of the cursor that <spvb/emit.h> describes. */
spvb_instruction *spvb_open_function_as(spvb_module *module, spvb_id type, spvb_id result,
                                        spvb_words operands);
void spvb_close_function(spvb_module *module);

/* These join parts into one list of operands, in a buffer that the next call of either
 * overwrites. */
spvb_words spvb_pack(spvb_module *module, const spvb_part *parts, size_t count);
spvb_words spvb_pack_string(spvb_module *module, spvb_words before, const char *string);

/* The id of the OpExtInstImport of a set, which is declared if need be. */
spvb_id spvb_import(spvb_module *module, spvb_kind set);

/* The string that starts at an operand. */
static inline const char *spvb_string_at(const spvb_instruction *instruction, uint32_t index)
{
    return (const char *)&instruction->operands[index];
}

#endif
