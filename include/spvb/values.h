/* Constants, and operations that work out their result type and choose their opcode.
 *
 * Unless it says otherwise, an operation takes scalars, vectors of any width and matrices of any
 * element type, and works element by element. Its operands have one type, except that a scalar may
 * stand for a vector or matrix of its type. Nothing else is converted unasked: operands that do not
 * fit record SPVB_ERROR_TYPE, and the call returns SPVB_NO_ID.
 *
 * An operation on plain constants gives a constant, whether a function is open or not. It stays
 * code, or outside functions records SPVB_ERROR_USAGE, if its result is undefined or up to the
 * device: a division by zero, a shift by the width or more, a subnormal float, a NaN as the result.
 * Only the parts, shuffles and conversions of a constant are always constants. Floats round to
 * nearest, and do not fold once the module has the execution mode RoundingModeRTZ.
 *
 * If a constant is a specialization constant, so is the result, as far as OpSpecConstantOp has the
 * operation: for a shader, that is all but float arithmetic and comparisons, conversions between
 * floats and integers, matrix products and selects of aggregates. Otherwise it is code. */
#ifndef SPVB_VALUES_H
#define SPVB_VALUES_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

/* A vector or matrix `type` gets the value in every element. An integer keeps its low bits, and a
 * float is rounded to nearest. An integer `value` converts to any scalar, as in C. Constants of any
 * other type come from spvb_construct. */
SPVB_API spvb_id spvb_constant_bool(spvb_module *module, bool value);
SPVB_API spvb_id spvb_constant_int(spvb_module *module, spvb_id type, int64_t value);
SPVB_API spvb_id spvb_constant_uint(spvb_module *module, spvb_id type, uint64_t value);
SPVB_API spvb_id spvb_constant_float(spvb_module *module, spvb_id type, double value);
SPVB_API spvb_id spvb_constant_null(spvb_module *module, spvb_id type);
SPVB_API spvb_id spvb_undefined(spvb_module *module, spvb_id type);

/* A scalar that the host may set under `spec_id`. `fallback` is a constant of its type. */
SPVB_API spvb_id spvb_spec_constant(spvb_module *module, uint32_t spec_id, spvb_id fallback);

/* Whether `value` is a constant or a specialization constant. */
SPVB_API bool spvb_is_constant(spvb_module *module, spvb_id value);

/* Whether `value` is a plain scalar constant: an integer or a bool for the first, a float for the
 * second. If so, `number` gets its value, with the bits of a uint64_t if that is too large. To read
 * any other constant, take it apart with spvb_extract. */
SPVB_API bool spvb_read_int(spvb_module *module, spvb_id value, int64_t *number);
SPVB_API bool spvb_read_float(spvb_module *module, spvb_id value, double *number);

/* Of integers and floats. A remainder has the sign of `a`, as in C, and a modulo that of `b`. */
SPVB_API spvb_id spvb_add(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_subtract(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_multiply(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_divide(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_remainder(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_modulo(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_negate(spvb_module *module, spvb_id a);
SPVB_API spvb_id spvb_minimum(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_maximum(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_absolute(spvb_module *module, spvb_id a);

/* These give bools in the operands' shape. As in C, only spvb_not_equal is true of a NaN. The first
 * two take bools as well, and two structs, arrays or pointers of one type, for which they give one
 * bool. Addresses and a kernel's pointers also have an order. */
SPVB_API spvb_id spvb_equal(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_not_equal(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_less(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_less_equal(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_greater(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_greater_equal(spvb_module *module, spvb_id a, spvb_id b);

/* Of bools, or bit by bit of integers. For short circuits see spvb_and_then. */
SPVB_API spvb_id spvb_and(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_or(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_xor(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_not(spvb_module *module, spvb_id a);

/* `count` may be of any integer type, and must be below the width of `a`. A signed `a` keeps its
 * sign when it is shifted right. */
SPVB_API spvb_id spvb_shift_left(spvb_module *module, spvb_id a, spvb_id count);
SPVB_API spvb_id spvb_shift_right(spvb_module *module, spvb_id a, spvb_id count);

/* One bool for all the bools of `a`. */
SPVB_API spvb_id spvb_any(spvb_module *module, spvb_id a);
SPVB_API spvb_id spvb_all(spvb_module *module, spvb_id a);

/* The product of linear algebra, of integers or floats: of two matrices, of a matrix and a vector
 * on either side, or of two vectors, which is their dot product. */
SPVB_API spvb_id spvb_product(spvb_module *module, spvb_id a, spvb_id b);
SPVB_API spvb_id spvb_transpose(spvb_module *module, spvb_id matrix);

/* Converts each element as C does: true is 1, what is not 0 is true, and a float loses its
 * fraction. `type` has the shape of `value`, or else `value` is a scalar and is spread over it. */
SPVB_API spvb_id spvb_convert(spvb_module *module, spvb_id type, spvb_id value);

/* The same bits as another type of the same size, with the low bits in the first lane. A matrix
 * keeps its shape. A pointer into PhysicalStorageBuffer is 64 bits of integer. */
SPVB_API spvb_id spvb_bitcast(spvb_module *module, spvb_id type, spvb_id value);

/* `if_true` where `condition` holds, otherwise `if_false`. With a scalar condition the two may be
 * structs or arrays too. A vector or matrix of bools chooses element by element. */
SPVB_API spvb_id spvb_select(spvb_module *module, spvb_id condition, spvb_id if_true,
                             spvb_id if_false);

/* A struct from its members, an array from its elements, a vector from scalars and vectors, or a
 * matrix from its columns or from all its scalars, column by column. */
SPVB_API spvb_id spvb_construct(spvb_module *module, spvb_id type, const spvb_id *parts,
                                size_t count);

/* A member, element, column or lane, and a copy of `whole` with that part replaced. For an index
 * that is known only at run time, or a swizzle by letters, see spvb_temporary. */
SPVB_API spvb_id spvb_extract(spvb_module *module, spvb_id whole, uint32_t index);
SPVB_API spvb_id spvb_insert(spvb_module *module, spvb_id whole, uint32_t index, spvb_id part);

/* A swizzle by numbers: the chosen lanes of a vector, or copies of a scalar, which has lane 0.
 * One lane gives a scalar. */
SPVB_API spvb_id spvb_shuffle(spvb_module *module, spvb_id vector, const uint32_t *lanes,
                              size_t count);

/* `value`, marked as one that differs between invocations. Postprocess follows it through
 * arithmetic, variables and calls, and marks every access of a resource that it indexes. */
SPVB_API spvb_id spvb_non_uniform(spvb_module *module, spvb_id value);

/* Forbids fusing or reordering the float arithmetic that `value` is computed from, as `precise`
 * does in a shading language. Postprocess follows it back through phis, variables and calls, and
 * gives that arithmetic NoContraction. The second form does so for all code of the module. */
SPVB_API void spvb_precise(spvb_module *module, spvb_id value);
SPVB_API void spvb_all_precise(spvb_module *module);

/* `value` is the decoration's operand, and is ignored if it takes none. It replaces an earlier one,
 * except that FuncParamAttr adds up. For members, and for decorations with other operands, see
 * spvb_op_decorate_with and its kin. A plain constant ignores those that say how a result is
 * computed, such as NoContraction, so a result can be decorated whether it has folded or not. */
SPVB_API void spvb_decorate(spvb_module *module, spvb_id id, SpvDecoration decoration,
                            uint32_t value);

#endif
