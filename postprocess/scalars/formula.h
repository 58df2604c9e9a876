/* Formulas: operations written in terms of others, in a small language that is much like C's
 * expressions. library.c has them all, and formula.c emits their code.
 *
 *     "u_add_sat(uu) = a + UMin(b, ~a)"
 *     "round(f) = t = Trunc(a); FAbs(a - t) >= 0.5 ? t + FSign(a) : t"
 *
 * - The letters say how the operands `a`, `b`, `c` and `d` are read: as floats (f), as signed (s)
 *   or unsigned (u) integers of the same bits, or as they are (-).
 * - An operator's opcode follows the type of its operands. All work lane by lane, and none skips
 *   an operand. A number takes the type of the value beside it, or else that of `a`.
 * - A name in lower case is another formula, or a primitive of formula.c. One that starts with a
 *   capital is an instruction of GLSL.std.450.
 * - `result` has the type of the operation's result, and no value. The formula's value is converted
 *   to that type.
 *
 * Text has an order of evaluation, which the arguments of nested calls in C do not. So the ids are
 * the same whichever compiler built spvb. */
#ifndef SPVB_POSTPROCESS_SCALARS_FORMULA_H
#define SPVB_POSTPROCESS_SCALARS_FORMULA_H

#include "postprocess/operation.h"

/* The text of a formula from its letters on, or NULL. */
const char *spvb_find_formula(const char *name, size_t length);

/* Replaces the current instruction by the formula of this name, applied to its arguments. Refuses
 * it if there is none, or if the types do not suit it. */
void spvb_apply_formula(spvb_lowering *lowering, const char *name);

#endif
