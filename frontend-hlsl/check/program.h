/* A checked program: names are resolved, templates are instantiated, overloads are chosen, every
 * conversion is written out, and constants are folded. If there was no error, it is all well typed.
 */
#ifndef SPVB_HLSL_CHECK_PROGRAM_H
#define SPVB_HLSL_CHECK_PROGRAM_H

#include "frontend-hlsl/check/attributes.h"
#include "frontend-hlsl/check/types.h"

typedef struct hlsl_statement hlsl_statement;
typedef struct hlsl_function hlsl_function;

typedef enum hlsl_storage {
    HLSL_STORAGE_LOCAL,
    HLSL_STORAGE_PARAMETER,
    HLSL_STORAGE_RESULT,
    HLSL_STORAGE_FIELD,
    HLSL_STORAGE_STATIC, /* One per invocation: a static global, local or member. */
    HLSL_STORAGE_GROUPSHARED,
    /* Any other global, which the host provides: a resource, a member of a cbuffer or of $Globals,
     * push constants, a specialization constant. */
    HLSL_STORAGE_UNIFORM,
} hlsl_storage;

/* A cbuffer or a tbuffer. */
typedef struct hlsl_buffer {
    hlsl_name *name;
    hlsl_span span;
    bool is_texture;
    hlsl_variables members;
    uint32_t first_global; /* How many globals are declared before it. */
    hlsl_annotations annotations;
    const hlsl_attribute *attributes;
} hlsl_buffer;

/* Also a field, a parameter or a function's result, since all these take semantics and qualifiers.
 */
struct hlsl_variable {
    hlsl_name *name; /* May be NULL. */
    hlsl_span span;
    const hlsl_type *type;
    /* A parameter has HLSL_IN, HLSL_OUT or both. A matrix, an array of them, or an object that
     * holds them has HLSL_ROW_MAJOR or HLSL_COLUMN_MAJOR. */
    uint32_t qualifiers;
    hlsl_storage storage;
    uint32_t number; /* Counts the program's variables from 0. */
    uint32_t
        definition_order; /* Globals are initialized in this order, that of their definitions. */
    hlsl_annotations annotations;
    const hlsl_attribute *attributes;
    hlsl_expression *initializer; /* Of its type. For a parameter, the default. */
    hlsl_buffer *buffer;          /* That it is a member of, or NULL. */
    hlsl_function *function;      /* Whose parameter or local it is, static or not. Else NULL. */
    uint32_t steps_in_default;    /* With those of the defaults that it uses. */
    uint32_t bit_width;           /* Of a bit-field. One without a name may have 0. */
    const hlsl_name *type_name;   /* Of a bit-field: its type as it is written, or NULL. */

    bool is_bit_field;
    bool extends_sign;     /* Of a bit-field. */
    bool is_instantiated;  /* From a template. It is initialized before its turn if need be. */
    bool is_referenced;    /* By any expression so far. */
    bool is_written;       /* Other than by its initializer. A method may write its object. */
    bool is_atomic_target; /* So an `inout` parameter stands for its argument, even a texel. */
    bool is_addressed;     /* Inline SPIR-V decorates it, or takes a pointer into it. */
    bool is_indexed_at_run_time; /* An array or a matrix in it is. */
};

/* One leaf of a constant. An integer is cut to its width and extended by its sign, and a float is
 * rounded to its type. A literal has 64 bits. */
typedef union hlsl_number {
    uint64_t bits;
    int64_t integer;
    double real;
} hlsl_number;

typedef enum hlsl_operator {
    HLSL_ADD,
    HLSL_SUBTRACT,
    HLSL_MULTIPLY,
    HLSL_DIVIDE,
    HLSL_REMAINDER,
    HLSL_BIT_AND, /* Of bools too, as for the next two. */
    HLSL_BIT_OR,
    HLSL_BIT_XOR,
    HLSL_SHIFT_LEFT, /* By the count's low bits only. */
    HLSL_SHIFT_RIGHT,
    HLSL_EQUAL,
    HLSL_NOT_EQUAL,
    HLSL_LESS,
    HLSL_LESS_EQUAL,
    HLSL_GREATER,
    HLSL_GREATER_EQUAL,
    HLSL_NEGATE,
    HLSL_NOT, /* Of a bool, or bit by bit. */
} hlsl_operator;

/* a, b and c are the operands. They are evaluated from left to right. */
typedef enum hlsl_expression_kind {
    HLSL_ERROR,
    HLSL_CONSTANT, /* `numbers` has every leaf, a matrix row by row. */
    HLSL_STRING,

    /* These may be l-values. */
    HLSL_VARIABLE,
    HLSL_FIELD,    /* Field `field` of a. A cast to a base is one too. */
    HLSL_INDEX,    /* Element, row or lane b of a. */
    HLSL_SWIZZLE,  /* `lanes` of a scalar or a vector, or of a matrix as 4 * row + column. */
    HLSL_ELEMENT,  /* a[b] of an object. c is the level or sample of `.mips` or `.sample`. */
    HLSL_CONTENTS, /* What a ConstantBuffer, a TextureBuffer or a buffer pointer holds. */

    HLSL_UNARY,
    HLSL_BINARY,   /* a and b have one type. */
    HLSL_AND_THEN, /* Of scalar bools, with a short circuit. */
    HLSL_OR_ELSE,
    HLSL_CONDITIONAL, /* a ? b : c, of which only one is evaluated. a is a scalar. */
    HLSL_SELECT,      /* The same with all evaluated. a is a scalar, or has the result's shape. */
    HLSL_SEQUENCE,    /* a, then b. It may be an l-value, if b is. */

    /* Stores b in a, and gives what was stored. b is evaluated first. */
    HLSL_ASSIGN,
    /* `+=`, `++` and their kin. a is evaluated once, and is the HLSL_HELD of b, which is stored in
     * it. Gives what was stored, or with `gives_old_value` what was there. */
    HLSL_UPDATE,
    /* The argument for an `out` or `inout` parameter, whose type it has. a is the l-value. With its
     * value held, b is what goes in, and is NULL for `out`. With the parameter's last value held, c
     * is what is stored in a. Both are plain HLSL_HELD if nothing is converted. */
    HLSL_OUTPUT,
    /* The value that the nearest HLSL_UPDATE or HLSL_OUTPUT around it holds. */
    HLSL_HELD,

    HLSL_CONVERT,  /* Each scalar of a, in the same shape. Also to and from an enum, and to void. */
    HLSL_SPLAT,    /* The scalar a, converted to each leaf or storage unit of any type. */
    HLSL_TRUNCATE, /* The first lanes of a vector or the upper left of a matrix, not converted. */
    /* Any type from the leaves of all operands, each converted. Leaves that are left over are
     * dropped. This is a constructor, an initializer list, or a cast that changes the structure.
     * With `moves_storage_units`, a bit-field of an operand gives the whole integer that it is
     * stored in, its storage unit, and each unit of the result takes one leaf. */
    HLSL_FLATTEN,

    HLSL_CALL,      /* One operand for each parameter, defaults included. */
    HLSL_INTRINSIC, /* See check/intrinsics.h. */
    HLSL_METHOD,    /* Of the object a. See check/objects.h. */
    /* A call of a `function` of inline SPIR-V. An operand by reference is the l-value itself. */
    HLSL_INSTRUCTION,
} hlsl_expression_kind;

struct hlsl_expression {
    uint8_t kind;
    bool is_lvalue; /* It names memory, which may still be read-only. */
    bool is_writable;
    uint32_t operand_count;
    hlsl_span span;
    const hlsl_type *type;
    union {
        const hlsl_number *numbers;
        const char *string;
        hlsl_variable *variable;
        uint32_t field;
        uint8_t lanes[4]; /* As many as the type has. */
        hlsl_operator operation;
        bool gives_old_value;
        bool moves_storage_units;
        hlsl_function *function;
        const struct hlsl_intrinsic *intrinsic;
        const struct hlsl_method *method;
    };
    hlsl_expression *operands[];
};

typedef enum hlsl_statement_kind {
    HLSL_BLOCK,    /* The statements from `body` on, in a scope of their own. */
    HLSL_EVALUATE, /* `value` */
    HLSL_DECLARE,  /* `variable`, a local or a static one. */
    HLSL_IF,       /* `value` is a scalar bool. `body` and `otherwise` may be NULL. */
    HLSL_LOOP,     /* for (; value; step) body. Any of them may be NULL. */
    HLSL_DO,       /* do body while (value) */
    HLSL_SWITCH,   /* On the integer `value`. Its cases are among the statements from `body` on. */
    HLSL_CASE,     /* `value` is a constant of the selector's type, or NULL for the default. */
    HLSL_BREAK,
    HLSL_CONTINUE,
    HLSL_RETURN, /* `value` has the function's type, or is NULL. */
    HLSL_DISCARD,
} hlsl_statement_kind;

struct hlsl_statement {
    hlsl_statement *next;
    hlsl_statement_kind kind;
    hlsl_span span;
    const hlsl_attribute *attributes;
    hlsl_expression *value;
    hlsl_statement *body;
    union {
        hlsl_statement *otherwise;
        hlsl_expression *step;
        hlsl_variable *variable;
    };
};

typedef SPVB_ARRAY(hlsl_function *) hlsl_functions;

struct hlsl_function {
    hlsl_name *name;
    hlsl_span span;
    uint32_t number;       /* Counts the program's functions from 0. */
    hlsl_variable *result; /* Its type, qualifiers and semantic. */
    /* A method that is not static has `this` first. Its argument is the object itself, with no
     * HLSL_OUTPUT around it: an l-value is passed by reference, anything else by a copy. */
    hlsl_variables parameters;
    bool has_this;
    const hlsl_type *owner; /* The struct of a method, or NULL. */
    const hlsl_attribute *attributes;
    hlsl_statement *body;             /* An HLSL_BLOCK. One that an entry point can reach has it. */
    uint32_t steps;                   /* The size of the body, for spvb_hlsl_repeat. */
    const hlsl_type *measured_matrix; /* If it stands for OpCooperativeMatrixLengthKHR. */
    hlsl_functions callees;
    struct hlsl_function_source *source; /* The checker's own. */
};

typedef struct hlsl_entry_point {
    hlsl_function *function;
    hlsl_stage stage;
    hlsl_function *patch_constants; /* Of a hull shader. */
} hlsl_entry_point;

typedef struct hlsl_program {
    hlsl_types *types;
    /* Every variable that outlives a call, in the order of declaration, with cbuffers' members. */
    hlsl_variables globals;
    SPVB_ARRAY(hlsl_buffer *) buffers;
    SPVB_ARRAY(hlsl_entry_point) entry_points;
    hlsl_functions exports; /* Of a library. */
    /* The numbers of the types that anything `globallycoherent` has. */
    spvb_map coherent_types;
    spvb_map numbered_types; /* The N of vk::ext_type<N>, to the call that defines it. */
    spvb_map builtins;       /* A SpvBuiltIn, to the first variable that stands for it. */
    uint32_t variable_count;
    uint32_t function_count;
    bool has_stage_intrinsics;      /* Something calls one of HLSL_INTRINSIC_STAGE. */
    bool has_structures_by_address; /* An instruction makes an acceleration structure. */
    bool has_non_uniform_index;     /* It calls NonUniformResourceIndex somewhere. */
} hlsl_program;

/* With the direction of a method's parameter, for spvb_hlsl_pass_argument: DXC does not check that
 * the argument of its `out` or `inout` can be written. */
enum {
    HLSL_ALLOWS_CONST_OUTPUT = HLSL_CONST,
};

/* The parameters that its declaration lists: all but `this`. */
static inline uint32_t spvb_hlsl_declared_count(const hlsl_function *function)
{
    return function->parameters.count - function->has_this;
}

static inline hlsl_variable *spvb_hlsl_declared_parameter(const hlsl_function *function,
                                                          uint32_t index)
{
    return function->parameters.items[function->has_this + index];
}

/* Whether an instruction takes a pointer for this parameter. */
static inline bool spvb_hlsl_is_by_reference(const hlsl_variable *parameter)
{
    return (parameter->qualifiers & HLSL_OUT) ||
           spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE);
}

/* The leaves of a constant, also through a `const` variable that has one. Otherwise NULL. */
static inline const hlsl_number *spvb_hlsl_known_value(const hlsl_expression *expression)
{
    if (expression->kind == HLSL_VARIABLE) {
        const hlsl_variable *variable = expression->variable;
        bool is_own =
            variable->storage == HLSL_STORAGE_LOCAL || variable->storage == HLSL_STORAGE_STATIC;
        if (!is_own || !(variable->qualifiers & HLSL_CONST) || !variable->initializer) {
            return NULL;
        }
        expression = variable->initializer;
    }
    return expression->kind == HLSL_CONSTANT ? expression->numbers : NULL;
}

/* What is left of an l-value without its fields, indices and swizzles. */
const hlsl_expression *spvb_hlsl_root(const hlsl_expression *value);

/* Whether any part of it assigns or calls. */
bool spvb_hlsl_may_have_effects(hlsl_unit *unit, const hlsl_expression *value);

/* As [shader("...")] spells it. */
const char *spvb_hlsl_stage_name(hlsl_stage stage);

/* What the parser asks about names that the source does not declare. */
syntax_meaning spvb_hlsl_builtin_meaning(const char *scope, const hlsl_name *name);

/* No function that an entry point can reach is recursive. */
hlsl_program *spvb_hlsl_check(hlsl_unit *unit, const syntax_declaration *declarations);

#endif
