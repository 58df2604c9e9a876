/* What the checker's code for expressions shares.
 *
 * A node is folded as it is made. One of a literal type is provisional: it is retyped in place when
 * it meets a type, so none is left in a checked program. */
#ifndef SPVB_HLSL_CHECK_EXPRESSIONS_H
#define SPVB_HLSL_CHECK_EXPRESSIONS_H

#include "frontend-hlsl/check/checker.h"

static inline bool is_error(const hlsl_expression *value)
{
    return value->type->kind == HLSL_TYPE_ERROR;
}

static inline bool is_aggregate(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_ARRAY || type->kind == HLSL_TYPE_STRUCT;
}

/* A number, or an enum that converts to one by itself. */
static inline bool is_arithmetic(const hlsl_type *type)
{
    return spvb_hlsl_is_numeric(type) || (type->kind == HLSL_TYPE_ENUM && !type->is_scoped);
}

static inline bool is_comparison(hlsl_operator operation)
{
    return operation >= HLSL_EQUAL && operation <= HLSL_GREATER_EQUAL;
}

static inline const hlsl_type *scalar_type(hlsl_checker *checker, hlsl_scalar scalar)
{
    return spvb_hlsl_scalar_type(checker->types, scalar);
}

static inline const char *type_name(hlsl_checker *checker, const hlsl_type *type)
{
    return spvb_hlsl_type_name(checker->unit, type);
}

/* Nodes. */

/* spvb_hlsl_expression in line, where the count is a constant. */
static inline hlsl_expression *new_node(hlsl_checker *checker, hlsl_expression_kind kind,
                                        const hlsl_type *type, hlsl_span span,
                                        uint32_t operand_count)
{
    hlsl_expression *node = spvb_arena_object(
        &checker->unit->arena, sizeof *node + operand_count * sizeof(hlsl_expression *));

    node->kind = (uint8_t)kind;
    node->type = type;
    node->span = span;
    node->operand_count = operand_count;
    return node;
}

/* Reports an error, and gives the expression that stands for it. */
#define REFUSE(checker, span, ...)                                                                 \
    (spvb_hlsl_error((checker)->unit, (span), __VA_ARGS__),                                        \
     spvb_hlsl_error_expression((checker), (span)))

hlsl_expression *spvb_expr_unary_node(hlsl_checker *checker, hlsl_expression_kind kind,
                                      const hlsl_type *type, hlsl_expression *operand);
hlsl_expression *spvb_expr_binary_node(hlsl_checker *checker, hlsl_expression_kind kind,
                                       const hlsl_type *type, hlsl_span span,
                                       hlsl_expression *first, hlsl_expression *second);

/* A constant that shares these leaves. */
hlsl_expression *spvb_expr_constant_node(hlsl_checker *checker, const hlsl_type *type,
                                         const hlsl_number *numbers, hlsl_span span);

/* An expression that is used for its value: a ConstantBuffer<T> gives its T. */
hlsl_expression *spvb_expr_operand(hlsl_checker *checker, const syntax_expression *syntax);

/* Numbers. */

/* Keeps the low `width` bits, and extends them. */
hlsl_number spvb_expr_truncate_bits(hlsl_number number, unsigned width, bool is_signed);
hlsl_number spvb_expr_convert_number(hlsl_number number, hlsl_scalar from, hlsl_scalar to);

/* `scalar` is the operands'. False if the result is left to the device. */
bool spvb_expr_compute(hlsl_operator operation, hlsl_scalar scalar, hlsl_number a, hlsl_number b,
                       hlsl_number *result);

/* Only for the function after it. */
hlsl_expression *spvb_expr_fold_operands(hlsl_checker *checker, hlsl_expression *node);

/* The constant that a new node comes to, or else the node. */
static inline hlsl_expression *spvb_expr_fold(hlsl_checker *checker, hlsl_expression *node)
{
    bool may_fold = !node->operand_count || spvb_hlsl_known_value(node->operands[0]);

    return may_fold ? spvb_expr_fold_operands(checker, node) : node;
}

/* Leaves. */

typedef struct leaf_frame {
    const hlsl_type *type;
    uint32_t next_part;
} leaf_frame;

/* Walks a flattened type in runs of equal leaves. */
typedef struct leaf_cursor {
    hlsl_checker *checker;
    const hlsl_type *leaf; /* NULL past the end. */
    uint32_t run;          /* How many such leaves follow, this one included. */
    bool has_objects;      /* Anywhere in the type. */
    SPVB_ARRAY(leaf_frame) frames;
} leaf_cursor;

leaf_cursor spvb_expr_first_leaf(hlsl_checker *checker, const hlsl_type *type);
void spvb_expr_skip_leaves(leaf_cursor *cursor, uint32_t count);

/* Whether the leaves of `from` can fill those at the cursor, which passes them. Numbers convert
 * unless `must_be_equal`; objects never do. */
bool spvb_expr_leaves_fit(leaf_cursor *to, const hlsl_type *from, bool must_be_equal);

/* Literals. */

hlsl_expression *spvb_expr_literal(hlsl_checker *checker, const syntax_expression *syntax);

/* Gives a literal that is no constant a real type: `wanted`, or the one to compute in first. */
void spvb_expr_retype(hlsl_checker *checker, hlsl_expression *value, hlsl_scalar wanted);

/* Conversions. */

typedef enum shape_change {
    SHAPE_KEPT,
    SHAPE_REARRANGED, /* The same leaves, as from float4 to float2x2. */
    SHAPE_SPLAT,
    SHAPE_TRUNCATED,
    SHAPE_UNFIT,
} shape_change;

/* Of numeric types or enums. */
shape_change spvb_expr_shape_change(const hlsl_type *from, const hlsl_type *to);
hlsl_expression *spvb_expr_with_scalar(hlsl_checker *checker, hlsl_expression *value,
                                       hlsl_scalar scalar);

hlsl_scalar spvb_expr_common_scalar(const hlsl_type *a, const hlsl_type *b);
/* Breaks a tie in cost, where DXC refuses the call: a near width beats a far one, and a near base
 * too. */
uint64_t spvb_expr_distance(const hlsl_type *from, const hlsl_type *to);
/* How many steps of inheritance lead from a struct to `base`, or -1. */
int spvb_expr_base_distance(const hlsl_type *type, const hlsl_type *base);
hlsl_expression *spvb_expr_to_base(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_type *base);

/* Lists. */

hlsl_expression *spvb_expr_construct(hlsl_checker *checker, const hlsl_type *type,
                                     hlsl_expressions values, hlsl_span span);
hlsl_expression *spvb_expr_sizeof(hlsl_checker *checker, const syntax_expression *syntax);

/* Names and parts. */

/* The value that a symbol names. A field is that of `object`, or of `this` if it is NULL. */
hlsl_expression *spvb_expr_symbol(hlsl_checker *checker, const hlsl_symbol *symbol,
                                  hlsl_expression *object, hlsl_span span);

/* NULL outside a method that has one. */
hlsl_expression *spvb_expr_this(hlsl_checker *checker, hlsl_span span);
hlsl_expression *spvb_expr_field(hlsl_checker *checker, hlsl_expression *object, uint32_t field,
                                 hlsl_span span);
hlsl_expression *spvb_expr_member(hlsl_checker *checker, hlsl_expression *object,
                                  const syntax_expression *syntax);
hlsl_expression *spvb_expr_swizzle(hlsl_checker *checker, hlsl_expression *value,
                                   const syntax_expression *syntax);
hlsl_expression *spvb_expr_index(hlsl_checker *checker, const syntax_expression *syntax);

/* Operators. */

/* An operator of HLSL_BINARY, from its token. */
hlsl_expression *spvb_expr_arithmetic(hlsl_checker *checker, hlsl_token_kind token,
                                      hlsl_expression *left, hlsl_expression *right,
                                      const syntax_expression *syntax);
/* The cast that a sum or a difference turns out to be, or else the same syntax. */
const syntax_expression *spvb_expr_reparse_as_cast(hlsl_checker *checker,
                                                   const syntax_expression *syntax);
hlsl_expression *spvb_expr_prefix(hlsl_checker *checker, const syntax_expression *syntax);
hlsl_expression *spvb_expr_binary(hlsl_checker *checker, const syntax_expression *syntax);
hlsl_expression *spvb_expr_logical(hlsl_checker *checker, hlsl_expression *left,
                                   hlsl_expression *right, const syntax_expression *syntax);
hlsl_expression *spvb_expr_conditional(hlsl_checker *checker, const syntax_expression *syntax);

/* An operand that counts only if the condition is `wanted`. */
hlsl_expression *spvb_expr_guarded(hlsl_checker *checker, const syntax_expression *syntax,
                                   const hlsl_expression *condition, bool wanted);

/* Writes. */

hlsl_expression *spvb_expr_assignment(hlsl_checker *checker, hlsl_expression *target,
                                      hlsl_expression *value, const syntax_expression *syntax);
hlsl_expression *spvb_expr_increment(hlsl_checker *checker, const syntax_expression *syntax);

/* Calls. */

hlsl_expression *spvb_expr_call(hlsl_checker *checker, const syntax_expression *syntax);

/* The call of a user's operator, such as "+" or "[]". NULL if none is declared for the operands. */
hlsl_expression *spvb_expr_overloaded(hlsl_checker *checker, const char *spelling,
                                      hlsl_expressions operands, const syntax_expression *syntax);

/* The search for the function that a call means. */
typedef struct overload_search {
    const hlsl_call_site *call;
    const syntax_path *path;
    bool is_operator;
    bool uses_adl;   /* The name is unqualified, and not in parentheses. */
    bool loses_ties; /* These candidates are global ones that were found only beside a vector. */
    bool is_lenient; /* See spvb_hlsl_deduce. */
    const struct hlsl_intrinsic *intrinsic; /* Of the same name, or NULL. */
    uint32_t tries;
    const hlsl_symbol *first_overloads; /* The first list of overloads, for messages. */

    hlsl_function *best; /* NULL if none fits. */
    const hlsl_template *best_template;
    uint64_t best_cost;
    uint64_t best_distance;
    const hlsl_function *tied; /* One that fits as well as the best. */
} overload_search;

typedef SPVB_ARRAY(const hlsl_symbol *) hlsl_symbols;

typedef struct overload_candidates {
    SPVB_ARRAY(hlsl_symbols) groups;
    uint32_t count; /* Of those that have a parameter for the argument that decides. */
    bool are_all;   /* If not, others may fit by a change of structure. */
} overload_candidates;

/* Whether a call costs less than any that changes the structure of an argument. */
bool spvb_expr_keeps_structure(uint64_t cost);

/* Those of a list of overloads that may fit. False if any of them may. */
bool spvb_expr_narrow_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                hlsl_expressions values, overload_candidates *candidates);

/* Weighs a symbol and its overloads. A method's `object` may be NULL. */
void spvb_expr_rank_overloads(hlsl_checker *checker, overload_search *search,
                              const hlsl_symbol *symbol, const hlsl_expression *object,
                              hlsl_expressions values);

/* Reports that no function fits, or that two do. */
void spvb_expr_report_overloads(hlsl_checker *checker, const overload_search *search);

#endif
