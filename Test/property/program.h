/* A random program, as a tree. One seed gives one program, which is then both evaluated in plain C
 * and built through the public API. Both take operands from first to last. */
#ifndef SPVB_TEST_PROPERTY_PROGRAM_H
#define SPVB_TEST_PROPERTY_PROGRAM_H

#include "property/types.h"

#include <spvb/spvb.h>

typedef struct expression expression;
typedef struct statement statement;
typedef struct function_node function_node;
typedef SPVB_ARRAY(const statement *) statement_list;

typedef enum variable_home {
    IN_LOCAL,
    IN_FUNCTION,
    IN_PRIVATE,
    IN_WORKGROUP,
    IN_BUFFER,
    IN_PARAMETER,
    BEHIND_PARAMETER, /* The parameter is a pointer. */
} variable_home;

typedef struct variable_node {
    const value_type *type;
    variable_home home;
    bool is_writable;
    const cell *initial; /* In a buffer or in Private. */
    uint32_t number;     /* Its index in the program. */

    /* As a member of a buffer. */
    bool is_row_major;
    uint32_t gap; /* If not 0, its offset is explicit, and leaves at least so many bytes free. */
} variable_node;

typedef SPVB_ARRAY(const variable_node *) variable_list;

typedef struct buffer_node {
    SpvStorageClass storage;
    spvb_layout layout;
    variable_list members;
} buffer_node;

typedef enum operation_kind {
    /* Places. Where a value is wanted, they are loaded. */
    VARIABLE,
    TEMPORARY,
    FIELD,
    INDEX,
    SWIZZLE,
    LAST_PLACE = SWIZZLE,

    /* Element by element. A scalar operand stands for all elements. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    MODULO,
    MINIMUM,
    MAXIMUM,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    NEGATE,
    ABSOLUTE,
    NOT,
    CONVERT,
    SELECT,
    /* Conversions from and to bool as LLVM's i1, through the lower layer. */
    SIGNED_I1,
    UNSIGNED_I1,
    FREEZE,
    LAST_ELEMENT_WISE = FREEZE,

    CONSTANT,
    SPEC_CONSTANT,
    /* These two only reach a freeze. Postprocess makes zeros of them. */
    POISON,
    UNDEFINED,
    ANY,
    ALL,
    PRODUCT,
    TRANSPOSE,
    BITCAST,
    CONSTRUCT,
    EXTRACT,
    WITH_PART,
    SHUFFLE,
    AND_THEN,
    OR_ELSE,
    CALL,
    OPERATION_COUNT
} operation_kind;

struct expression {
    operation_kind operation;
    const value_type *type;
    SPVB_ARRAY(const expression *) operands;

    const variable_node *variable;
    const function_node *function;
    const cell *cells;     /* Of a constant. */
    uint32_t index;        /* Of a part. */
    spvb_word_array lanes; /* Of a swizzle or a shuffle. */
};

typedef enum statement_kind {
    DECLARE,
    ASSIGN,
    IF,
    LOOP,
    WHILE,
    SWITCH,
    CASE,
    DEFAULT,
    BREAK,
    CONTINUE,
    RETURN,
} statement_kind;

struct statement {
    statement_kind kind;
    const expression *place;
    /* Also a condition or a selector. A loop that has one repeats while it holds. */
    const expression *value;
    statement_list body;  /* That of a switch holds its cases. */
    statement_list other; /* An else, or a loop's continuing part. */
    cell number;          /* A case's value, or how many constructs a jump skips. */
};

struct function_node {
    const value_type *result;
    variable_list parameters;
    statement_list body;
    bool is_built_inside_caller;
    uint32_t number;
};

enum {
    BUFFER_COUNT = 4
};

typedef struct program_node {
    type_list types;
    variable_list variables;
    SPVB_ARRAY(const function_node *) functions; /* Each calls only those before it. */
    buffer_node buffers[BUFFER_COUNT];           /* The index is the binding. */
    statement_list main;
    spvb_debug_level debug_level;
} program_node;

/* Gives the last value of each variable, by its number. NULL if the program does what is undefined,
 * makes a float too large to be exact, or runs for too long. */
cell **evaluate_program(const program_node *program);

/* The caller owns the module, which is not yet postprocessed. */
spvb_module *build_program(const program_node *program, const char *target_env);

#endif
