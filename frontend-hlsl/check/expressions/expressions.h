/* Checks expressions. The files of expressions/, constants/ and overloads/ share this header.
 *
 * The tree is built bottom up, and each node is folded as it is made. A node of a literal type is
 * provisional: it is retyped when its context gives it a real type, so none is left in a checked
 * program. See constants/literal_types.c. */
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

/* A numeric type, or an unscoped enum, which converts to one implicitly. */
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

/* The inline form of spvb_hlsl_expression, for callers with a constant `operand_count`. */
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

/* A constant that points at these leaves, without copying them. */
hlsl_expression *spvb_expr_constant_node(hlsl_checker *checker, const hlsl_type *type,
                                         const hlsl_number *numbers, hlsl_span span);

/* Checks an expression that is used for its value, so that a ConstantBuffer<T> gives its T. */
hlsl_expression *spvb_expr_operand(hlsl_checker *checker, const syntax_expression *syntax);

/* Numbers. */

/* Keeps the low `width` bits, and extends them to 64 by `is_signed`. */
hlsl_number spvb_expr_truncate_bits(hlsl_number number, unsigned width, bool is_signed);
hlsl_number spvb_expr_convert_number(hlsl_number number, hlsl_scalar from, hlsl_scalar to);

/* Computes one operation on operands of the type `scalar`. False if it must be left to the device:
 * a division by zero, or the remainder of floats. */
bool spvb_expr_compute(hlsl_operator operation, hlsl_scalar scalar, hlsl_number a, hlsl_number b,
                       hlsl_number *result);

/* The slow path of spvb_expr_fold. */
hlsl_expression *spvb_expr_fold_operands(hlsl_checker *checker, hlsl_expression *node);

/* Returns the constant that a new node evaluates to, or else the node. The inline test saves 0.2%
 * of the instructions for the benchmark's 2,000-line shader. */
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

/* Iterates over the leaves of a type, in runs of leaves of one type: a `float4[8]` is one run of 32
 * floats. */
typedef struct leaf_cursor {
    hlsl_checker *checker;
    const hlsl_type *leaf; /* NULL past the end. */
    uint32_t run;          /* How many such leaves follow, this one included. */
    bool has_objects;      /* Anywhere in the type. */
    SPVB_ARRAY(leaf_frame) frames;
} leaf_cursor;

leaf_cursor spvb_expr_first_leaf(hlsl_checker *checker, const hlsl_type *type);
void spvb_expr_skip_leaves(leaf_cursor *cursor, uint32_t count);

/* Whether the leaves of `from` can fill those at the cursor, and advances the cursor past them.
 * Numbers convert unless `must_be_equal`. Objects never do. */
bool spvb_expr_leaves_fit(leaf_cursor *to, const hlsl_type *from, bool must_be_equal);

/* Literals. */

hlsl_expression *spvb_expr_literal(hlsl_checker *checker, const syntax_expression *syntax);

/* Retypes, in place, a tree of a literal type that is not a constant. It gets `wanted`, or else the
 * type to compute in, which the caller then converts. */
void spvb_expr_retype(hlsl_checker *checker, hlsl_expression *value, hlsl_scalar wanted);

/* Conversions. */

typedef enum shape_change {
    SHAPE_KEPT,
    SHAPE_REARRANGED, /* The same leaves, as from float4 to float2x2. */
    SHAPE_SPLAT,
    SHAPE_TRUNCATED,
    SHAPE_UNFIT,
} shape_change;

/* What an implicit conversion between numeric types or enums does to the shape. */
shape_change spvb_expr_shape_change(const hlsl_type *from, const hlsl_type *to);
/* Converts each component to `scalar`, and keeps the shape. */
hlsl_expression *spvb_expr_with_scalar(hlsl_checker *checker, hlsl_expression *value,
                                       hlsl_scalar scalar);

hlsl_scalar spvb_expr_common_scalar(const hlsl_type *a, const hlsl_type *b);
/* The second measure of a conversion, which breaks ties in cost: see
 * overloads/conversion_ranking.c. */
uint64_t spvb_expr_distance(const hlsl_type *from, const hlsl_type *to);
/* How many steps of inheritance lead from a struct to `base`, or -1. */
int spvb_expr_base_distance(const hlsl_type *type, const hlsl_type *base);
hlsl_expression *spvb_expr_to_base(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_type *base);

/* Constructors and sizeof. */

hlsl_expression *spvb_expr_construct(hlsl_checker *checker, const hlsl_type *type,
                                     hlsl_expressions values, hlsl_span span);
hlsl_expression *spvb_expr_sizeof(hlsl_checker *checker, const syntax_expression *syntax);

/* Names, members and indices. */

/* The value that a symbol names. A field is that of `object`, or of `this` if it is NULL. */
hlsl_expression *spvb_expr_symbol(hlsl_checker *checker, const hlsl_symbol *symbol,
                                  hlsl_expression *object, hlsl_span span);

/* NULL except in a method that is not static. */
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
/* If `(name) + x` or `(name) - x` is really a cast, returns a rewritten copy. Otherwise returns
 * `syntax`. */
const syntax_expression *spvb_expr_reparse_as_cast(hlsl_checker *checker,
                                                   const syntax_expression *syntax);
hlsl_expression *spvb_expr_prefix(hlsl_checker *checker, const syntax_expression *syntax);
hlsl_expression *spvb_expr_binary(hlsl_checker *checker, const syntax_expression *syntax);
hlsl_expression *spvb_expr_logical(hlsl_checker *checker, hlsl_expression *left,
                                   hlsl_expression *right, const syntax_expression *syntax);
hlsl_expression *spvb_expr_conditional(hlsl_checker *checker, const syntax_expression *syntax);

/* Checks an operand that is evaluated only if the condition is `wanted`. */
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

/* The state of one overload resolution. */
typedef struct overload_search {
    const hlsl_call_site *call;
    const syntax_path *path;
    bool is_operator;
    bool uses_adl;   /* The name is unqualified and not in parentheses. */
    bool loses_ties; /* The current candidates were found only by ADL on a vector or a matrix. */
    bool is_lenient; /* This is the second search: see templates/deduction.c. */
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
    uint32_t count; /* Of the overloads in `groups` that the index found by type. */
    bool are_all;   /* If false, others may fit too, by changing the argument's structure. */
} overload_candidates;

/* Whether a call costs less than any that changes the structure of an argument. */
bool spvb_expr_keeps_structure(uint64_t cost);

/* Picks the overloads that may fit, from a long list. False if it cannot rule any out. */
bool spvb_expr_narrow_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                hlsl_expressions values, overload_candidates *candidates);

/* Ranks a symbol and its overloads against the best so far. A method's `object` may be NULL. */
void spvb_expr_rank_overloads(hlsl_checker *checker, overload_search *search,
                              const hlsl_symbol *symbol, const hlsl_expression *object,
                              hlsl_expressions values);

/* Reports that no function fits, or that two do. */
void spvb_expr_report_overloads(hlsl_checker *checker, const overload_search *search);

#endif
