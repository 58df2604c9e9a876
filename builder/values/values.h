/* The operations behind <spvb/values.h>, for code whose operands are checked already. None of them
 * calls spvb_enter, so an error names the public call that the user made. */
#ifndef SPVB_BUILDER_VALUES_VALUES_H
#define SPVB_BUILDER_VALUES_VALUES_H

#include "analysis/constants.h"
#include "builder/arguments/checks.h"

static inline spvb_known spvb_when_all_known(const spvb_module *module, spvb_words values)
{
    spvb_known last = SPVB_KNOWN_NOW;

    for (size_t i = 0; i < values.count && last != SPVB_KNOWN_WHEN_RUN; i++) {
        spvb_known known = spvb_when_known(module, values.data[i]);
        last = known > last ? known : last;
    }
    return last;
}

static inline bool spvb_are_plain_constants(const spvb_module *module, spvb_words values)
{
    return spvb_when_all_known(module, values) == SPVB_KNOWN_NOW;
}

/* Whether all are constants or specialization constants. */
static inline bool spvb_is_constant_expression(const spvb_module *module, spvb_words operands)
{
    return spvb_when_all_known(module, operands) != SPVB_KNOWN_WHEN_RUN;
}

enum {
    SPVB_MOST_ELEMENTWISE_OPERANDS = 4
};

/* An operation's opcode for each kind of scalar, or 0 if it is not defined for that. */
typedef struct spvb_opcodes {
    uint16_t of_signed;
    uint16_t of_unsigned;
    uint16_t of_float;
    uint16_t of_bool;
} spvb_opcodes;

static inline SpvOp spvb_choose_opcode(const spvb_opcodes *row, spvb_scalar_kind kind)
{
    switch (kind) {
    case SPVB_SIGNED:
        return row->of_signed;
    case SPVB_UNSIGNED:
        return row->of_unsigned;
    case SPVB_FLOAT:
        return row->of_float;
    case SPVB_BOOL:
        return row->of_bool;
    default:
        return SpvOpNop;
    }
}

/* Records that a parameter's type has none of the kinds that `row` takes. */
spvb_id spvb_fail_kind(spvb_module *module, const char *parameter, spvb_id type,
                       const spvb_opcodes *row);

/* The constant that an operation gives. SPVB_NO_ID if an operand is no plain constant, or if the
 * evaluator does not know the result. For a matrix, or a vector of more than SPVB_CONSTANT_LANES,
 * the operation must be element-wise. */
spvb_id spvb_try_fold(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

/* The same for a caller that would go on to emit code: outside functions, plain constants whose
 * result is not known are an error. The second imports no set, so it serves a kernel too. */
spvb_id spvb_fold(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);
spvb_id spvb_fold_glsl(spvb_module *module, uint32_t number, spvb_id type, spvb_words operands);

/* The operands of an element-wise operation for part `index` of its result, written to `parts`. A
 * scalar stands for each part. */
spvb_words spvb_parts_at(spvb_module *module, spvb_words operands, uint32_t index, spvb_id *parts);

/* One bool for two structs or arrays, which are yet to be checked. It makes public calls. */
spvb_id spvb_aggregates_equal(spvb_module *module, spvb_id a, spvb_id b);

bool spvb_is_kernel(const spvb_module *module);

/* Whether OpSpecConstantOp has an opcode, in this module. */
bool spvb_can_specialize(const spvb_module *module, SpvOp opcode);

/* An element-wise operation of constants, as a specialization constant. */
spvb_id spvb_specialize(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

bool spvb_is_non_uniform(const spvb_module *module, spvb_id value);
void spvb_mark_non_uniform(spvb_module *module, spvb_id value);

/* spvb_code for a module that may have failed, or have no open function. */
spvb_id spvb_try_code(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

/* An element-wise operation: a constant or a specialization constant where it can be one,
 * otherwise code. */
spvb_id spvb_elementwise(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands);

/* `scalar` in every element of `type`. A value that has the type already is returned as it is. */
spvb_id spvb_splat(spvb_module *module, spvb_id type, spvb_id scalar);

/* spvb_convert, of a scalar or of a value that has the shape of `type`. */
spvb_id spvb_converted(spvb_module *module, spvb_id type, spvb_id value);

/* spvb_construct and spvb_extract, without their checks. */
spvb_id spvb_compose(spvb_module *module, spvb_id type, spvb_words parts);
spvb_id spvb_part_of(spvb_module *module, spvb_id whole, uint32_t index);

/* spvb_shuffle, of at least two lanes. */
spvb_id spvb_lanes_of(spvb_module *module, spvb_id vector, spvb_words lanes);

/* Checks and compares two pointers, as `opcode` compares unsigned integers. */
spvb_id spvb_compare_pointers(spvb_module *module, SpvOp opcode, spvb_id a, spvb_id b);

/* The unsigned integer that is as wide as a kernel's pointers. */
spvb_id spvb_size_type(spvb_module *module);

/* A new constant for the address 0. */
spvb_id spvb_null_address(spvb_module *module, spvb_id type);

/* The null of any type, with that in the place of each address. */
spvb_id spvb_null_of(spvb_module *module, spvb_id type);

/* Gives a pointer's type the stride that a step needs. False if that is not known. */
bool spvb_add_pointer_stride(spvb_module *module, spvb_id type);

/* The constant with these bits in every element. */
static inline spvb_id spvb_splat_bits(spvb_module *module, spvb_id type, uint64_t bits)
{
    return spvb_splat(module, type,
                      spvb_scalar_constant(module, spvb_shape_of(module, type).scalar, bits));
}

/* A scalar constant of type `to`, from the bits of one of type `from`, converted as C does. */
static inline spvb_id spvb_converted_constant(spvb_module *module, spvb_shape to, spvb_shape from,
                                              uint64_t bits)
{
    return spvb_scalar_constant(module, to.scalar, spvb_convert_number(to, from, bits));
}

static inline spvb_id spvb_shape_with(spvb_module *module, spvb_shape shape, spvb_id scalar)
{
    shape.scalar = scalar;
    return spvb_shape_type(module, shape);
}

static inline spvb_id spvb_bools_like(spvb_module *module, spvb_shape shape)
{
    return spvb_shape_with(module, shape, spvb_bool_type(module));
}

static inline bool spvb_is_scalar_shape(spvb_shape shape)
{
    return shape.kind && !shape.lanes;
}

static inline bool spvb_is_same_shape(spvb_shape a, spvb_shape b)
{
    return a.lanes == b.lanes && a.columns == b.columns;
}

/* Room on the stack for a list of ids, which is nearly always short. */
typedef struct spvb_short_list {
    spvb_id ids[16];
} spvb_short_list;

/* Room for `count` ids: in `list` if they fit, otherwise in the arena. NULL after an error. */
spvb_id *spvb_scratch_ids(spvb_module *module, spvb_short_list *list, size_t count);

#endif
