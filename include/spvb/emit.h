/* The lower layer: any instruction, exactly as given.
 *
 * Calls may come in any order. A declaration (a capability, name, decoration, type, constant,
 * global variable, ...) goes to its section of the module, and code goes to the cursor. OpFunction
 * opens a function and moves the cursor into it. OpFunctionEnd puts the cursor back where it was,
 * so one function can be built in the middle of another. A module that gets no OpMemoryModel has
 * the usual one of its target, and a second OpMemoryModel replaces the first.
 *
 * Asking twice for the same declaration gives the same id. The exceptions are those that their
 * decorations tell apart: structs, arrays, variables and specialization constants.
 *
 * <spvb/ops.h> has a typed emitter for each instruction, generated from the grammar:
 *
 *     OpFOrdLessThan              spvb_op_f_ord_less_than(module, result_type, a, b)
 *     GLSL.std.450 FClamp         spvb_op_glsl_f_clamp(module, result_type, x, low, high)
 *     OpenCL.std fma              spvb_op_opencl_fma(module, result_type, a, b, c)
 *     NonSemantic DebugPrintf     spvb_op_debug_printf(module, format, values, count)
 *
 * An emitter returns the result id, if there is one. It takes a list as a pointer and a count of
 * words, SPVB_NO_ID for an optional id and NULL for an optional string that are left out. Other
 * optional operands, and the parameters of an enumerant, are for the emitter's `_with` form:
 *
 *     spvb_op_load(module, type, pointer)
 *     spvb_op_load_with(module, type, pointer, SpvMemoryAccessAlignedMask, &alignment, 1)
 *
 * The emitters follow the SPIRV-Headers that spvb was built with, and compile with any spirv.h of
 * SPIR-V 1.6. They are inline, and the shared library also exports each, for other languages.
 *
 * spvb_op_label and spvb_op_function also take their own id, which may be SPVB_NO_ID.
 *
 * This layer checks that no operand is missing and that ids are the module's. It checks no types.
 */
#ifndef SPVB_EMIT_H
#define SPVB_EMIT_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

/* An id to use before its definition. Define it by passing it as an instruction's `result`, or let
 * spvb_replace_uses point it at another id. One that is used and never defined is an error. */
SPVB_API spvb_id spvb_reserve_id(spvb_module *module);

/* Emits any instruction, and returns its result id or SPVB_NO_ID. `operands` are the words after
 * the result type and the result. `result` is SPVB_NO_ID for a new id, or a reserved id, which
 * also gives a declaration of its own where an equal one exists.
 *
 * For an opcode newer than spvb, pass `result_type` and `result` if it has them. It goes to the
 * cursor, or among the globals if no function is open. */
SPVB_API spvb_id spvb_emit(spvb_module *module, SpvOp opcode, spvb_id result_type, spvb_id result,
                           const uint32_t *operands, size_t count);

/* Some operands of an instruction: `count` words, or else `string` unless it is NULL. */
typedef struct spvb_part {
    const uint32_t *words;
    size_t count;
    const char *string;
} spvb_part;

/* spvb_emit, with the operands in parts. */
SPVB_API spvb_id spvb_emit_parts(spvb_module *module, SpvOp opcode, spvb_id result_type,
                                 spvb_id result, const spvb_part *parts, size_t count);

/* Emits instruction `number` of the extended set named `set`, and imports the set. A `result_type`
 * of SPVB_NO_ID means void. Debug info that does not belong in a function, such as a type's
 * description, goes among the globals even while a function is open. */
SPVB_API spvb_id spvb_emit_extended(spvb_module *module, const char *set, uint32_t number,
                                    spvb_id result_type, const spvb_part *parts, size_t count);

#endif
