/* The types of a random program, and its values: a value is its scalars in a row, in the order of
 * members, elements, columns and lanes. */
#ifndef SPVB_TEST_PROPERTY_TYPES_H
#define SPVB_TEST_PROPERTY_TYPES_H

#include "harness/test.h"

/* A scalar. Floats are only ever small whole numbers, so that no rounding, no fused operation and
 * no order of a sum can change a result. */
typedef int64_t cell;

typedef enum scalar_kind {
    BOOLEAN = 1 << 0,
    SIGNED = 1 << 1,
    UNSIGNED = 1 << 2,
    FLOATING = 1 << 3,
    INTEGER = SIGNED | UNSIGNED,
    NUMBER = INTEGER | FLOATING,
    ANY_KIND = NUMBER | BOOLEAN,
} scalar_kind;

typedef enum type_form {
    SCALAR,
    VECTOR,
    MATRIX,
    ARRAY,
    STRUCT
} type_form;

enum {
    MOST_MEMBERS = 4
};

/* Equal types are one object, except structs. */
typedef struct value_type {
    type_form form;
    scalar_kind kind;                             /* 0 for an array or a struct. */
    uint32_t bits;                                /* What a scalar takes in a buffer. */
    uint32_t count;                               /* Of parts. */
    const struct value_type *parts[MOST_MEMBERS]; /* Only a struct has more than one. */
    bool is_row_major[MOST_MEMBERS];

    uint32_t cell_count;
    uint32_t number; /* Its index in the list. */
} value_type;

typedef SPVB_ARRAY(const value_type *) type_list;

/* Fills in the last two fields. */
const value_type *add_type(type_list *types, value_type wanted);

const value_type *scalar_type(type_list *types, scalar_kind kind, uint32_t bits);

/* A vector, a matrix or an array. */
const value_type *sequence_type(type_list *types, type_form form, const value_type *part,
                                uint32_t count);

/* The scalar, vector or matrix of the same shape with another scalar. */
const value_type *with_scalar(type_list *types, const value_type *shape, const value_type *scalar);

const value_type *part_type(const value_type *whole, uint32_t index);
uint32_t first_cell_of_part(const value_type *whole, uint32_t index);

/* The scalar type of one of a value's cells. */
const value_type *cell_type(const value_type *whole, uint32_t index);

/* The integer of a type that has the low bits of `bits`. */
cell wrapped(const value_type *integer, uint64_t bits);

#endif
