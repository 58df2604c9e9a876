/* HLSL's types. They are interned, so equal types are one object and are compared with ==.
 * Qualifiers such as `const` and `row_major` are no part of a type: they stay with what is
 * declared. */
#ifndef SPVB_HLSL_CHECK_TYPES_H
#define SPVB_HLSL_CHECK_TYPES_H

#include "frontend-hlsl/syntax/syntax.h"

typedef struct hlsl_type hlsl_type;
typedef struct hlsl_variable hlsl_variable;
typedef struct hlsl_expression hlsl_expression;

/* In the order of rank, which common_types.c and conversion_ranking.c rely on. */
typedef enum hlsl_scalar {
    HLSL_BOOL,
    /* Of an integer without a suffix, before HLSL 202x. It takes its real type from its context:
     * see check/constants/literal_types.c. */
    HLSL_LITERAL_INT,
    HLSL_MIN12INT,
    HLSL_MIN16INT,
    HLSL_MIN16UINT,
    /* With -enable-16bit-types a `min` type has 16 bits, but overloads still tell it apart. */
    HLSL_PROMOTED_MIN12INT,
    HLSL_PROMOTED_MIN16INT,
    HLSL_PROMOTED_MIN16UINT,
    HLSL_INT16,
    HLSL_UINT16,
    HLSL_INT,
    HLSL_UINT,
    HLSL_PACKED_INT8,
    HLSL_PACKED_UINT8,
    HLSL_INT64,
    HLSL_UINT64,
    HLSL_LITERAL_FLOAT,
    HLSL_MIN10FLOAT,
    HLSL_MIN16FLOAT,
    HLSL_PROMOTED_MIN10FLOAT,
    HLSL_PROMOTED_MIN16FLOAT,
    HLSL_FLOAT16,
    HLSL_HALF, /* 32 bits. With -enable-16bit-types, `half` means HLSL_FLOAT16. */
    HLSL_FLOAT,
    HLSL_DOUBLE,
    HLSL_SCALAR_COUNT,
} hlsl_scalar;

typedef enum hlsl_family {
    HLSL_BOOLEAN = 1 << 0,
    HLSL_SIGNED_INTEGER = 1 << 1,
    HLSL_UNSIGNED_INTEGER = 1 << 2,
    HLSL_FLOATING = 1 << 3,
    HLSL_INTEGER = HLSL_SIGNED_INTEGER | HLSL_UNSIGNED_INTEGER,
} hlsl_family;

typedef struct hlsl_scalar_facts {
    char name[16];
    hlsl_family family;
    uint8_t bits;    /* In memory: 32 for a bool or a literal. */
    bool is_relaxed; /* A `min` type that is not promoted. */
} hlsl_scalar_facts;

extern const hlsl_scalar_facts spvb_hlsl_scalars[HLSL_SCALAR_COUNT];

static inline const hlsl_scalar_facts *spvb_hlsl_scalar_facts(hlsl_scalar scalar)
{
    return &spvb_hlsl_scalars[scalar];
}

typedef enum hlsl_type_kind {
    HLSL_TYPE_ERROR, /* Of anything whose error was reported. It silences further errors. */
    HLSL_TYPE_VOID,
    HLSL_TYPE_SCALAR,
    HLSL_TYPE_VECTOR,
    HLSL_TYPE_MATRIX,
    HLSL_TYPE_ENUM,
    HLSL_TYPE_ARRAY,
    HLSL_TYPE_STRUCT,
    HLSL_TYPE_OBJECT, /* A built-in class, such as Texture2D<float4>. See check/objects.h. */
    HLSL_TYPE_STRING,
    /* No value has one of these. See check/templates/templates.h. */
    HLSL_TYPE_TEMPLATE, /* A template that is the argument of another. */
    HLSL_TYPE_DEPENDENT,
} hlsl_type_kind;

/* The kinds of dependent type, which is one that mentions a template's parameter. Dependent values
 * and templates are represented in the same way. */
typedef enum hlsl_form {
    HLSL_FORM_PLACEHOLDER, /* The template parameter whose index is `length`. */
    HLSL_FORM_INSTANCE,    /* element<arguments> */
    HLSL_FORM_ARRAY,       /* element[arguments] */
    HLSL_FORM_MEMBER,      /* element::name */
    HLSL_FORM_EXPRESSION,  /* An operation, coded in `length` and `name`, on `arguments`. */
} hlsl_form;

/* A type as it was written. A matrix, or an array of them, has HLSL_ROW_MAJOR or HLSL_COLUMN_MAJOR
 * only where the source says so. */
typedef struct hlsl_qualified {
    const hlsl_type *type;
    uint32_t qualifiers;
} hlsl_qualified;

/* An argument of a template. For a value, `of.type` is its type. */
typedef struct hlsl_argument {
    hlsl_qualified of;
    bool is_value;
    uint64_t value;
} hlsl_argument;

typedef SPVB_ARRAY(hlsl_argument) hlsl_arguments;
typedef SPVB_ARRAY(hlsl_variable *) hlsl_variables;

struct hlsl_type {
    hlsl_type_kind kind;
    uint32_t number; /* Counts the types from 0, so that a later stage can keep a table of them. */

    /* Of a scalar, vector, matrix or enum. Only a matrix has more than one row. */
    hlsl_scalar scalar;
    uint8_t rows;
    uint8_t columns;

    /* Of an array, or what an object holds. An array of length 0 is unbounded. */
    const hlsl_type *element;
    uint32_t length;

    /* Of a struct or an enum. A struct's bases are its first fields. */
    hlsl_name *name;
    hlsl_span span;
    hlsl_variables fields;
    uint32_t base_count;
    uint32_t ancestor_count; /* Direct and indirect bases. */
    struct hlsl_scope *members;
    bool is_complete;
    bool is_scoped;
    bool has_underlying_type;       /* Of an enum: the source names its scalar. */
    struct hlsl_deferred *deferred; /* A definition that is checked when it is needed. */
    /* The anonymous field that has this type, or NULL. */
    const struct hlsl_symbol *anonymous_field;
    uint32_t size; /* This and `alignment` are a cache for `sizeof`, 0 until it is filled. */
    uint32_t alignment;

    const struct hlsl_object *object;
    /* Of an object, or of a struct that is an instance of a template. */
    hlsl_arguments arguments;
    struct hlsl_instance *instance;

    /* Of HLSL_TYPE_TEMPLATE. */
    struct hlsl_template *template;
    hlsl_form form;
    uint64_t placeholders; /* The set of those in it: see spvb_hlsl_placeholder_bit. */

    const struct hlsl_attribute *attributes; /* Of its definition, and of its aliases. */

    uint32_t depth;        /* How many types nest in it. */
    uint32_t part_total;   /* About how many parts a full walk of an array or a struct visits. */
    uint32_t leaf_count;   /* Scalars, enums and objects, when it is flattened. */
    bool has_ray_queries;  /* It is or holds a RayQuery. */
    bool has_objects;      /* It is or holds an object that is not plain data. */
    bool has_vulkan_types; /* It is or holds a buffer pointer or an inline SPIR-V type. */
};

static inline bool spvb_hlsl_is_numeric(const hlsl_type *type)
{
    return type->kind >= HLSL_TYPE_SCALAR && type->kind <= HLSL_TYPE_MATRIX;
}

static inline bool spvb_hlsl_is_dependent(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_DEPENDENT;
}

/* Parameters past the 63rd share the last bit. */
static inline uint64_t spvb_hlsl_placeholder_bit(uint32_t index)
{
    return UINT64_C(1) << (index < 63 ? index : 63);
}

static inline bool spvb_hlsl_is_unbounded(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_ARRAY && !type->length;
}

/* Whether it has several rows and several columns. To SPIR-V, any other matrix is a vector or a
 * scalar. */
static inline bool spvb_hlsl_is_full_matrix(const hlsl_type *type)
{
    return type->rows > 1 && type->columns > 1;
}

static inline bool spvb_hlsl_is_literal_scalar(hlsl_scalar scalar)
{
    return scalar == HLSL_LITERAL_INT || scalar == HLSL_LITERAL_FLOAT;
}

static inline bool spvb_hlsl_is_literal(const hlsl_type *type)
{
    return spvb_hlsl_is_numeric(type) && spvb_hlsl_is_literal_scalar(type->scalar);
}

/* The scalar that holds an enum in buffers and stage variables. As in DXC, that is `int` whatever
 * the underlying type. Unlike in DXC, an enum of 64 bits is not truncated. */
static inline hlsl_scalar spvb_hlsl_enum_storage(const hlsl_type *type)
{
    return spvb_hlsl_scalars[type->scalar].bits == 64 ? type->scalar : HLSL_INT;
}

/* The unsigned counterpart of a signed integer. Any other scalar is returned unchanged. */
hlsl_scalar spvb_hlsl_unsigned_scalar(hlsl_scalar scalar);

/* The family of the scalars of a numeric type or an enum. 0 for another type. */
static inline hlsl_family spvb_hlsl_family(const hlsl_type *type)
{
    bool has_scalars = spvb_hlsl_is_numeric(type) || type->kind == HLSL_TYPE_ENUM;

    return has_scalars ? spvb_hlsl_scalars[type->scalar].family : 0;
}

enum {
    HLSL_MAX_LANES = 4,
};

/* All the types of a compilation. */
typedef struct hlsl_types {
    hlsl_unit *unit;
    uint32_t count;
    const hlsl_type *plain[HLSL_TYPE_STRING + 1];
    /* By rows and columns. A scalar is at 0 and 0, and a vector in row 0. */
    const hlsl_type *numeric[HLSL_SCALAR_COUNT][HLSL_MAX_LANES + 1][HLSL_MAX_LANES + 1];
    spvb_map arrays;
    spvb_map objects;
    spvb_map dependent;
} hlsl_types;

hlsl_types *spvb_hlsl_start_types(hlsl_unit *unit);

/* A new struct, enum or template, which the caller fills in. Once a struct has its fields,
 * spvb_hlsl_finish_struct computes its totals and marks it complete. */
hlsl_type *spvb_hlsl_named_type(hlsl_types *types, hlsl_type_kind kind, hlsl_name *name,
                                hlsl_span span);
void spvb_hlsl_finish_struct(hlsl_types *types, hlsl_type *type);

uint64_t spvb_hlsl_hash_arguments(uint64_t hash, hlsl_arguments arguments);
bool spvb_hlsl_same_arguments(hlsl_arguments a, hlsl_arguments b);

const hlsl_type *spvb_hlsl_error_type(hlsl_types *types);
const hlsl_type *spvb_hlsl_void_type(hlsl_types *types);
const hlsl_type *spvb_hlsl_string_type(hlsl_types *types);

/* The slow path of spvb_hlsl_numeric_type. */
const hlsl_type *spvb_hlsl_new_numeric_type(hlsl_types *types, hlsl_type_kind kind,
                                            hlsl_scalar scalar, uint32_t rows, uint32_t columns);

static inline const hlsl_type *spvb_hlsl_numeric_type(hlsl_types *types, hlsl_type_kind kind,
                                                      hlsl_scalar scalar, uint32_t rows,
                                                      uint32_t columns)
{
    const hlsl_type **known = &types->numeric[scalar][kind == HLSL_TYPE_MATRIX ? rows : 0]
                                             [kind == HLSL_TYPE_SCALAR ? 0 : columns];

    if (!*known) {
        *known = spvb_hlsl_new_numeric_type(types, kind, scalar, rows, columns);
    }
    return *known;
}

static inline const hlsl_type *spvb_hlsl_scalar_type(hlsl_types *types, hlsl_scalar scalar)
{
    return spvb_hlsl_numeric_type(types, HLSL_TYPE_SCALAR, scalar, 1, 1);
}

static inline const hlsl_type *spvb_hlsl_vector_type(hlsl_types *types, hlsl_scalar scalar,
                                                     uint32_t lanes)
{
    return spvb_hlsl_numeric_type(types, HLSL_TYPE_VECTOR, scalar, 1, lanes);
}

static inline const hlsl_type *spvb_hlsl_matrix_type(hlsl_types *types, hlsl_scalar scalar,
                                                     uint32_t rows, uint32_t columns)
{
    return spvb_hlsl_numeric_type(types, HLSL_TYPE_MATRIX, scalar, rows, columns);
}

/* A numeric type in the shape of `shape`. */
static inline const hlsl_type *spvb_hlsl_with_scalar(hlsl_types *types, const hlsl_type *shape,
                                                     hlsl_scalar scalar)
{
    if (shape->kind == HLSL_TYPE_ERROR ||
        (shape->scalar == scalar && spvb_hlsl_is_numeric(shape))) {
        return shape;
    }
    return spvb_hlsl_is_numeric(shape)
               ? spvb_hlsl_numeric_type(types, shape->kind, scalar, shape->rows, shape->columns)
               : spvb_hlsl_scalar_type(types, scalar);
}

/* A type past the limit of size or nesting is reported at `span`. */
const hlsl_type *spvb_hlsl_array_type(hlsl_types *types, const hlsl_type *element, uint32_t length,
                                      hlsl_span span);

/* `element` is what it holds, or NULL. */
const hlsl_type *spvb_hlsl_object_type(hlsl_types *types, const struct hlsl_object *object,
                                       const hlsl_type *element, hlsl_arguments arguments);

/* Interns the dependent type with the `form`, `element`, `length`, `name` and `arguments` of
 * `parts`. */
const hlsl_type *spvb_hlsl_dependent_type(hlsl_types *types, const hlsl_type *parts);

/* How many lanes, rows, elements or fields it has, and the type of one. 0 for a leaf. */
uint32_t spvb_hlsl_part_count(const hlsl_type *type);
const hlsl_type *spvb_hlsl_part_type(hlsl_types *types, const hlsl_type *type, uint32_t index);

/* The element type under all dimensions of an array. Any other type is returned unchanged. */
static inline const hlsl_type *spvb_hlsl_innermost(const hlsl_type *type)
{
    while (type->kind == HLSL_TYPE_ARRAY) {
        type = type->element;
    }
    return type;
}

/* As a user would write it. */
const char *spvb_hlsl_type_name(hlsl_unit *unit, const hlsl_type *type);
const char *spvb_hlsl_instance_name(hlsl_unit *unit, const char *name, hlsl_arguments arguments);

#endif
