/* The syntax tree: what was written, with no name resolved and no type known. It never changes once
 * it is parsed, so the checker can instantiate a template by checking the same syntax again. */
#ifndef SPVB_HLSL_SYNTAX_H
#define SPVB_HLSL_SYNTAX_H

#include "frontend-hlsl/preprocess/preprocess.h"

typedef struct syntax_type syntax_type;
typedef struct syntax_expression syntax_expression;
typedef struct syntax_statement syntax_statement;
typedef struct syntax_declaration syntax_declaration;

/* Lists are linked through the `next` of their items, in the order of the source. */

/* The `order` of a name, an operator or a declaration is the index of its token. A declaration is
 * visible to a name only if its order is no greater than the name's. Two-phase name lookup rests on
 * this: see check/names/name_lookup.c. */

/* The words that may stand before a type. */
typedef enum hlsl_qualifier {
    HLSL_CONST = 1 << 0,
    HLSL_STATIC = 1 << 1,
    HLSL_EXTERN = 1 << 2,
    HLSL_UNIFORM = 1 << 3,
    HLSL_GROUPSHARED = 1 << 4,
    HLSL_EXPORT = 1 << 5,
    HLSL_PRECISE = 1 << 6,
    HLSL_COHERENT = 1 << 7,
    HLSL_IN = 1 << 8, /* `inout` is both. */
    HLSL_OUT = 1 << 9,
    HLSL_ROW_MAJOR = 1 << 10,
    HLSL_COLUMN_MAJOR = 1 << 11,
    HLSL_UNSIGNED = 1 << 12, /* `unsigned` alone is parsed as `unsigned int`. */
    HLSL_SNORM = 1 << 13,
    HLSL_UNORM = 1 << 14,
    HLSL_LINEAR = 1 << 15,
    HLSL_CENTROID = 1 << 16,
    HLSL_NOINTERPOLATION = 1 << 17,
    HLSL_NOPERSPECTIVE = 1 << 18,
    HLSL_SAMPLE = 1 << 19,
    HLSL_POINT = 1 << 20,
    HLSL_LINE = 1 << 21,
    HLSL_TRIANGLE = 1 << 22,
    HLSL_LINE_ADJACENT = 1 << 23,
    HLSL_TRIANGLE_ADJACENT = 1 << 24,
    HLSL_VERTICES = 1 << 25,
    HLSL_INDICES = 1 << 26,
    HLSL_PRIMITIVES = 1 << 27,
    HLSL_PAYLOAD = 1 << 28,
    /* No keyword spells these two. Only decltype gives them, and they matter only where template
     * arguments are compared, as in std::is_same. */
    HLSL_REFERENCE = 1 << 29,
    HLSL_UNSUFFIXED = 1 << 30, /* The type is that of a literal without a suffix. */

    /* The qualifiers that make two template arguments different, as in DXC. */
    HLSL_IDENTITY = HLSL_CONST | HLSL_REFERENCE | HLSL_UNSUFFIXED,
    HLSL_DIRECTION = HLSL_IN | HLSL_OUT,
    HLSL_MAJORNESS = HLSL_ROW_MAJOR | HLSL_COLUMN_MAJOR,
} hlsl_qualifier;

/* A template argument: exactly one of `type` and `value` is set. A name that the parser cannot
 * classify, such as `T::x`, is given as a value, and the checker may find that it is a type. */
typedef struct syntax_argument {
    struct syntax_argument *next;
    syntax_type *type;
    syntax_expression *value;
} syntax_argument;

/* A name that may be qualified, linked from its last segment: `a::b<T>::c` is `c`, whose qualifier
 * is `b<T>`, whose qualifier is `a`. An operator has a name such as "operator+". */
typedef struct syntax_path {
    struct syntax_path *qualifier;
    hlsl_name *name;
    const syntax_type *type; /* Set for the `decltype(x)` of `decltype(x)::y`. */
    hlsl_span span;
    uint32_t order;
    bool is_rooted;     /* It starts at the global namespace, as `::x` does. */
    bool has_arguments; /* True also for the empty list of `f<>`. */
    syntax_argument *arguments;
} syntax_path;

/* `[unroll(4)]` or `[[vk::binding(0, 1)]]`. */
typedef struct syntax_attribute {
    struct syntax_attribute *next;
    hlsl_name *scope; /* May be NULL. */
    hlsl_name *name;
    hlsl_span span;
    syntax_expression *arguments;
} syntax_attribute;

/* The brackets of an array, outermost first. */
typedef struct syntax_dimension {
    struct syntax_dimension *next;
    syntax_expression *length; /* NULL for `[]`. */
    hlsl_span span;
} syntax_dimension;

/* A type as written. `struct S {...} s;` is parsed as two declarations, so `path` can always name
 * the type: a struct or an enum without a name gets one that no source can spell. */
struct syntax_type {
    hlsl_span span;
    uint32_t qualifiers;
    /* What #pragma pack_matrix says here: HLSL_ROW_MAJOR, HLSL_COLUMN_MAJOR or 0. */
    uint32_t packing;
    bool is_elaborated; /* Written `struct S`, which declares S if it is unknown. */
    syntax_path *path;  /* NULL for decltype. */
    syntax_expression *decltype_operand;
    syntax_dimension *dimensions;
};

typedef enum syntax_expression_kind {
    SYNTAX_ERROR, /* Reported already. */
    SYNTAX_INTEGER,
    SYNTAX_FLOAT,
    SYNTAX_BOOL,
    SYNTAX_STRING,
    SYNTAX_NAME, /* path */
    SYNTAX_THIS,
    SYNTAX_MEMBER,      /* left.path */
    SYNTAX_INDEX,       /* left[right] */
    SYNTAX_CALL,        /* left(right, ...). `float2(a, b)` is one too, whose `left` is a name. */
    SYNTAX_CONSTRUCT,   /* type(right, ...), for a type that is more than a name. */
    SYNTAX_CAST,        /* (type)left */
    SYNTAX_SIZEOF,      /* sizeof(type) or sizeof left */
    SYNTAX_PREFIX,      /* operator left */
    SYNTAX_POSTFIX,     /* left operator */
    SYNTAX_BINARY,      /* left operator right, also for assignments and the comma */
    SYNTAX_CONDITIONAL, /* condition ? left : right */
    SYNTAX_LIST,        /* {right, ...} */
} syntax_expression_kind;

enum {
    SYNTAX_SUFFIX_UNSIGNED = 1 << 0,
    SYNTAX_SUFFIX_LONG = 1 << 1,
    SYNTAX_SUFFIX_FLOAT = 1 << 2,
    SYNTAX_SUFFIX_HALF = 1 << 3,
    SYNTAX_SUFFIX_LONG_LONG = 1 << 4,
    SYNTAX_NOT_DECIMAL = 1 << 5,
};

struct syntax_expression {
    syntax_expression *next;
    uint8_t kind;
    uint8_t operation; /* An hlsl_token_kind. */
    uint8_t suffixes;
    bool is_parenthesized;
    hlsl_span span; /* All of it. */
    uint32_t order;
    syntax_expression *left;
    syntax_expression *right;
    union {
        uint64_t integer; /* Also the value of a bool or a character. */
        double number;
        const char *string; /* With escapes decoded and adjacent strings joined. */
        syntax_path *path;
        syntax_type *type;
        syntax_expression *condition;
        hlsl_span operator_span;
    };
};

typedef enum syntax_statement_kind {
    SYNTAX_EMPTY,
    SYNTAX_BLOCK,        /* {body ...} */
    SYNTAX_EXPRESSION,   /* value; */
    SYNTAX_DECLARATIONS, /* declarations; */
    SYNTAX_IF,           /* if (value) body else otherwise */
    SYNTAX_WHILE,        /* while (value) body */
    SYNTAX_DO,           /* do body while (value); */
    SYNTAX_FOR,          /* for (start value; step) body */
    SYNTAX_SWITCH,       /* switch (value) body */
    SYNTAX_CASE,         /* `case value:`, or `default:`. The labelled statement is its `next`. */
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_RETURN, /* return value; */
    SYNTAX_DISCARD,
} syntax_statement_kind;

struct syntax_statement {
    syntax_statement *next;
    syntax_statement_kind kind;
    hlsl_span span; /* All of it. */
    syntax_attribute *attributes;
    syntax_expression *value;
    syntax_expression *step;
    syntax_statement *start;
    syntax_statement *body;
    syntax_statement *otherwise;
    /* Those of SYNTAX_DECLARATIONS, or the variable that a condition declares, as in `if (int x =
     * f())`. `value` then names that variable. */
    syntax_declaration *declarations;
};

/* `register(t3, space1)`, `register(space1)`, or `packoffset(c3.y)`. */
typedef struct hlsl_register {
    struct hlsl_register *next;
    hlsl_span span;
    hlsl_name *profile; /* As in `register(ps, t3)`, or NULL. */
    char letter;        /* Lower case, or 0 if there is only a space. */
    bool has_space;
    uint32_t number;
    uint32_t space;
    uint32_t component;
} hlsl_register;

/* What follows a colon in a declaration. */
typedef struct hlsl_annotations {
    hlsl_name *semantic; /* As written, with its index. */
    hlsl_span semantic_span;
    hlsl_register *registers;
    hlsl_register *packoffset;
} hlsl_annotations;

typedef enum syntax_declaration_kind {
    SYNTAX_VARIABLE,   /* type path : bit_width = value. Also a field or a parameter. */
    SYNTAX_FUNCTION,   /* type path(members) body */
    SYNTAX_STRUCT,     /* struct path : bases {members} */
    SYNTAX_ENUM,       /* enum path : type {members} */
    SYNTAX_ENUMERATOR, /* path = value */
    SYNTAX_ALIAS,      /* typedef type path, or using path = type */
    SYNTAX_BUFFER,     /* cbuffer path {members} */
    SYNTAX_NAMESPACE,  /* namespace path {members} */
    SYNTAX_USING,      /* using path */
    SYNTAX_USING_NAMESPACE,
    SYNTAX_NAMESPACE_ALIAS,  /* namespace path = type->path */
    SYNTAX_INSTANTIATION,    /* template members, which is a function or a struct */
    SYNTAX_TYPE_PARAMETER,   /* typename path = type. A value parameter is a SYNTAX_VARIABLE. */
    SYNTAX_STATIC_ASSERTION, /* _Static_assert(value, message), with the message as `value->next` */
} syntax_declaration_kind;

/* One `template <...>` before a declaration, outermost first. `template <>` has no parameters. */
typedef struct syntax_template {
    struct syntax_template *next;
    syntax_declaration *parameters;
    hlsl_span span;
} syntax_template;

/* `int a, b[2];` is two declarations. */
struct syntax_declaration {
    syntax_declaration *next;
    syntax_declaration_kind kind;
    uint32_t order;    /* Its point of declaration. */
    hlsl_span span;    /* Of its name, if it has one. */
    syntax_path *path; /* NULL if it has no name. With arguments, it is a specialization. */
    syntax_type *type;
    syntax_template *templates;
    syntax_attribute *attributes;
    hlsl_annotations annotations;
    syntax_expression *value;
    syntax_expression *bit_width;
    syntax_argument *bases;
    syntax_declaration *members;
    syntax_statement *body;
    bool is_definition; /* It has a body or members in braces. */
    bool is_scoped;     /* `enum class` */
    bool is_texture;    /* `tbuffer` */
    bool is_const;      /* A `const` method. */
    bool is_anonymous;  /* An anonymous struct: its fields count as the outer struct's. */
    bool is_broken;     /* It had a syntax error. The checker only declares its name, silently. */
};

static inline uint32_t spvb_hlsl_count_declarations(const syntax_declaration *list)
{
    uint32_t count = 0;

    for (; list; list = list->next) {
        count++;
    }
    return count;
}

/* As in C++, parsing needs to know which names are types and templates. */
typedef enum syntax_meaning {
    SYNTAX_MEANS_VALUE,
    SYNTAX_MEANS_TYPE,
    SYNTAX_MEANS_TYPE_TEMPLATE,  /* Which may have no arguments, as `Texture2D`. */
    SYNTAX_MEANS_VALUE_TEMPLATE, /* Of a function, a method or a variable. */
} syntax_meaning;

/* Classifies a name that the source does not declare, since HLSL may have it built in. `scope` is
 * "" for a global, a namespace's name such as "vk", or "." for a member, such as the `Load` of
 * `buffer.Load<T>(0)`. */
typedef syntax_meaning syntax_builtin_function(const char *scope, const hlsl_name *name);

/* Parses a whole file. It goes on after a syntax error, so the tree may have gaps. */
syntax_declaration *spvb_hlsl_parse(hlsl_unit *unit, const hlsl_token *tokens,
                                    syntax_builtin_function *builtin_meaning);

#endif
