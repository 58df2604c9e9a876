/* The checker's output, and the emitter's input: a typed tree in which names are resolved,
 * templates are instantiated, overloads are chosen, every conversion is explicit, and constants are
 * folded. It is well typed if no error was reported.
 *
 * A *leaf* is one scalar, enum or object of a flattened type: `struct { float2 a; int b; }` has
 * three. */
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

/* A variable. Fields, parameters and the result of a function are variables too, since they take
 * the same semantics and qualifiers. */
struct hlsl_variable {
    hlsl_name *name; /* May be NULL. */
    hlsl_span span;
    const hlsl_type *type;
    /* A parameter has HLSL_IN, HLSL_OUT or both. A matrix, an array of them, or an object that
     * holds them has HLSL_ROW_MAJOR or HLSL_COLUMN_MAJOR. */
    uint32_t qualifiers;
    hlsl_storage storage;
    uint32_t number;           /* Counts the program's variables from 0. */
    uint32_t definition_order; /* Globals are initialized in this order. */
    hlsl_annotations annotations;
    const hlsl_attribute *attributes;
    hlsl_expression *initializer; /* Converted to `type`. For a parameter, the default. */
    hlsl_buffer *buffer;          /* The cbuffer or tbuffer around it, or NULL. */
    hlsl_function *function;      /* For a parameter or a local, even a static one. */
    uint32_t steps_in_default;    /* The size of its default argument, for spvb_hlsl_repeat. */
    uint32_t bit_width;           /* Of a bit-field. One without a name may have 0. */
    const hlsl_name *type_name;   /* Of a bit-field: its type as it is written, or NULL. */

    bool is_bit_field;
    bool extends_sign;    /* Of a bit-field. */
    bool is_instantiated; /* From a template. It may be initialized out of order. */
    bool is_referenced;   /* An expression has named it. */
    bool is_written;      /* Other than by its initializer. A method may write its object. */
    /* An atomic operation reaches it, so as an `inout` parameter it is passed by reference, even if
     * the argument is a texel. */
    bool is_atomic_target;
    bool is_addressed;           /* Inline SPIR-V decorates it, or takes a pointer into it. */
    bool is_indexed_at_run_time; /* An array or a matrix in it has a variable index. */
};

/* One leaf of a constant. An integer is truncated to its type's width and then extended to 64 bits
 * by its signedness. A float is a double, rounded to its type. Literal types keep all 64 bits. */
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
    HLSL_BIT_AND, /* This and the next two also take bools. */
    HLSL_BIT_OR,
    HLSL_BIT_XOR,
    HLSL_SHIFT_LEFT, /* Shifts use only the low bits of the count. */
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

/* Below, a, b and c are `operands[0]` to `operands[2]`. They are evaluated from left to right,
 * unless the kind says otherwise. */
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
    /* A compound assignment, `++` or `--`: `x += y` has x for a, and `HLSL_HELD + y` for b. a is
     * evaluated once, and b is stored in it. Gives the new value, or with `gives_old_value` the old
     * one. */
    HLSL_UPDATE,
    /* The argument for an `out` or `inout` parameter, passed by copy-in and copy-out. It has the
     * parameter's type. a is the l-value. b is the value to copy in, as a conversion of HLSL_HELD,
     * which there stands for a's value; it is NULL for `out`. c is the value to copy out, as a
     * conversion of HLSL_HELD, which there stands for the parameter's last value. */
    HLSL_OUTPUT,
    /* A placeholder for a value that the nearest enclosing HLSL_UPDATE or HLSL_OUTPUT has computed
     * already, so that it is not evaluated twice. */
    HLSL_HELD,

    HLSL_CONVERT,  /* Each scalar of a, in the same shape. Also to and from an enum, and to void. */
    HLSL_SPLAT,    /* The scalar a, converted to each leaf or storage unit of any type. */
    HLSL_TRUNCATE, /* The first lanes of a vector or the upper left of a matrix, not converted. */
    /* Builds any type from the leaves of all operands, each converted, and drops those left over.
     * This is a constructor, an initializer list, or a cast that changes the structure. A *storage
     * unit* is the integer that neighbouring bit-fields are packed into. With
     * `moves_storage_units`, each unit counts as one leaf, in the operands and in the result. */
    HLSL_FLATTEN,

    HLSL_CALL,      /* One operand for each parameter, defaults included. */
    HLSL_INTRINSIC, /* See check/intrinsics.h. */
    HLSL_METHOD,    /* Of the object a. See check/objects.h. */
    /* A call of a `function` that stands for one instruction of inline SPIR-V. An operand that is
     * passed by reference is the l-value itself. */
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
    hlsl_statement *body;             /* An HLSL_BLOCK. Not NULL if an entry point can reach it. */
    uint32_t steps;                   /* The size of the body, for spvb_hlsl_repeat. */
    const hlsl_type *measured_matrix; /* The operand, if it is OpCooperativeMatrixLengthKHR. */
    hlsl_functions callees;
    struct hlsl_function_source *source; /* Private to the checker. */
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
    /* The set of the numbers of the types that are declared `globallycoherent` anywhere. */
    spvb_map coherent_types;
    spvb_map numbered_types; /* The N of vk::ext_type<N> -> the call that defines it. */
    spvb_map builtins;       /* A SpvBuiltIn -> the first variable that stands for it. */
    uint32_t variable_count;
    uint32_t function_count;
    bool has_stage_intrinsics;      /* Something calls one of HLSL_INTRINSIC_STAGE. */
    bool has_structures_by_address; /* An instruction makes an acceleration structure. */
    bool has_counter_methods;       /* Something calls a method that uses a buffer's counter. */
    bool has_wide_byte_atomics;     /* Something calls a 64-bit atomic method of a byte buffer. */
} hlsl_program;

/* A flag for the `direction` of spvb_hlsl_pass_argument: the argument of an `out` or `inout`
 * parameter may be read-only. DXC allows that in calls of methods. */
enum {
    HLSL_ALLOWS_CONST_OUTPUT = HLSL_CONST,
};

/* How many parameters its declaration lists: all but `this`. */
static inline uint32_t spvb_hlsl_declared_count(const hlsl_function *function)
{
    return function->parameters.count - function->has_this;
}

static inline hlsl_variable *spvb_hlsl_declared_parameter(const hlsl_function *function,
                                                          uint32_t index)
{
    return function->parameters.items[function->has_this + index];
}

/* Whether an instruction of inline SPIR-V takes a pointer for this parameter. */
static inline bool spvb_hlsl_is_by_reference(const hlsl_variable *parameter)
{
    return (parameter->qualifiers & HLSL_OUT) ||
           spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE);
}

/* The leaves of a constant, or of a local or static `const` variable that is initialized with one.
 * Otherwise NULL. */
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

/* The base of an access chain: the `a` of `a.b[i].xy`. */
const hlsl_expression *spvb_hlsl_root(const hlsl_expression *value);

/* Whether any part of it assigns or calls. */
bool spvb_hlsl_may_have_effects(hlsl_unit *unit, const hlsl_expression *value);

/* As [shader("...")] spells it. */
const char *spvb_hlsl_stage_name(hlsl_stage stage);

/* What the parser asks about names that the source does not declare. */
syntax_meaning spvb_hlsl_builtin_meaning(const char *scope, const hlsl_name *name);

/* Checks a whole file. Recursion that an entry point can reach is an error. */
hlsl_program *spvb_hlsl_check(hlsl_unit *unit, const syntax_declaration *declarations);

#endif
