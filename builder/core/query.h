/* Questions about types and constants. Each takes any word for an id, and answers "no" or zero if
 * it is not what the question is about. */
#ifndef SPVB_BUILDER_CORE_QUERY_H
#define SPVB_BUILDER_CORE_QUERY_H

#include "builder/core/module.h"

typedef enum spvb_scalar_kind {
    SPVB_NOT_SCALAR = 0,
    SPVB_BOOL = 1 << 0,
    SPVB_SIGNED = 1 << 1,
    SPVB_UNSIGNED = 1 << 2,
    SPVB_FLOAT = 1 << 3,
    SPVB_INTEGER = SPVB_SIGNED | SPVB_UNSIGNED,
    SPVB_NUMERIC = SPVB_INTEGER | SPVB_FLOAT,
} spvb_scalar_kind;

/* A scalar, vector or matrix type, taken apart. All zero for any other type. */
typedef struct spvb_shape {
    spvb_id scalar;
    spvb_scalar_kind kind;
    uint32_t bits;    /* 0 for a bool. */
    uint32_t lanes;   /* Of the vector or of a column. 0 for a scalar, which is no 1-lane vector. */
    uint32_t columns; /* 0 unless it is a matrix. */
} spvb_shape;

spvb_shape spvb_shape_of(const spvb_module *module, spvb_id type);

/* The type of a shape's `scalar`, `lanes` and `columns`, which is declared if need be. */
spvb_id spvb_shape_type(spvb_module *module, spvb_shape shape);

/* The same for bool, and for the 32-bit unsigned integer. */
spvb_id spvb_bool_type(spvb_module *module);
spvb_id spvb_word_type(spvb_module *module);

spvb_id spvb_pointer_type(spvb_module *module, SpvStorageClass storage, spvb_id pointee);

static inline SpvOp spvb_opcode_of(const spvb_module *module, spvb_id id)
{
    return spvb_lookup(module, id)->opcode;
}

/* spvb_type_of for a module that has not failed. It ignores pending replacements. */
static inline spvb_id spvb_value_type(const spvb_module *module, spvb_id value)
{
    return spvb_lookup(module, value)->type;
}

static inline bool spvb_is_pointer(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypePointer || opcode == SpvOpTypeUntypedPointerKHR;
}

static inline spvb_id spvb_pointee(const spvb_module *module, spvb_id pointer_type)
{
    const spvb_instruction *type = spvb_lookup(module, pointer_type);

    return type->opcode == SpvOpTypePointer ? type->operands[1] : SPVB_NO_ID;
}

/* SpvStorageClassMax if it is no pointer type. */
static inline SpvStorageClass spvb_storage_class(const spvb_module *module, spvb_id pointer_type)
{
    return spvb_is_pointer(module, pointer_type) ? spvb_lookup(module, pointer_type)->operands[0]
                                                 : SpvStorageClassMax;
}

static inline bool spvb_is_cooperative(const spvb_module *module, spvb_id type)
{
    return spvb_opcode_of(module, type) == SpvOpTypeCooperativeMatrixKHR;
}

/* spvb_shape_of, but for a cooperative matrix that of its scalar. */
static inline spvb_shape spvb_shape_of_elements(const spvb_module *module, spvb_id type)
{
    return spvb_shape_of(
        module, spvb_is_cooperative(module, type) ? spvb_lookup(module, type)->operands[0] : type);
}

static inline bool spvb_is_array(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeArray || opcode == SpvOpTypeRuntimeArray;
}

/* The type with any arrays around it taken off. */
spvb_id spvb_innermost_element(const spvb_module *module, spvb_id type);

/* How many lanes, columns, elements or members a type has. 0 also if that is not known yet, as for
 * a runtime array or a length that is a specialization constant. */
uint32_t spvb_part_count(const spvb_module *module, spvb_id type);

/* The type of one of them. `index` matters only for a struct. */
spvb_id spvb_part_type(const spvb_module *module, spvb_id type, uint32_t index);

/* The operands of OpTypeImage. */
typedef struct spvb_image_fields {
    spvb_id scalar;
    uint32_t dimension;
    uint32_t depth;
    bool is_arrayed;
    bool is_multisampled;
    bool is_storage;
    uint32_t format;
} spvb_image_fields;

/* All zero for any other type. */
spvb_image_fields spvb_image_fields_of(const spvb_module *module, spvb_id type);

/* Truncates a value to the width of a scalar, then sign-extends it if the scalar is signed
 * (2.2.1). */
uint64_t spvb_cut_to_width(uint64_t value, spvb_shape shape);

/* Whether `id` is a scalar constant that no specialization changes. If so, `bits` gets its value,
 * sign-extended if its type is signed. */
bool spvb_constant_bits(const spvb_module *module, spvb_id id, uint64_t *bits);

/* The scalar constant of a type with these low bits, which is declared if need be. */
spvb_id spvb_scalar_constant(spvb_module *module, spvb_id type, uint64_t bits);

/* The same for the 32-bit unsigned type, as indices, lengths and scopes want it. */
spvb_id spvb_word_constant(spvb_module *module, uint32_t value);

#endif
