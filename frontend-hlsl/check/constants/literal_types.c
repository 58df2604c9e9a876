/* Gives literals their types.
 *
 * In HLSL 202x the rules are C's. Before that, a number without a suffix has a *literal type*, like
 * an untyped constant of Go, and so has whatever is computed from such numbers alone. A literal
 * type has 64 bits, and the context decides the real type:
 *
 *     h * 0.1                 0.1 is a half if h is one, and a double if h is one
 *     x + (1 << 40 >> 38)     folds to x + 4, with no overflow
 *     auto i = 1;             there is no context, so the default applies: int
 *
 * A constant is simply converted. But a tree such as `c ? 1 : 2` has a literal type without being
 * constant, so the type is pushed down the tree, in place. A tree that only selects and arranges
 * constants takes the wanted type directly. One that computes, such as `(c ? 1 : 2) / 2`, takes its
 * default type, or the 64-bit one if that is wanted, and is converted afterwards. So that division
 * is of integers even where a float is wanted. */
#include "frontend-hlsl/check/expressions/expressions.h"

static bool has_literal_types(const hlsl_checker *checker)
{
    return checker->unit->options.version < HLSL_VERSION_202X;
}

/* Before HLSL 202x the suffix alone decides, as in DXC: `l` has 32 bits, and a value that does not
 * fit is cut. */
static hlsl_scalar integer_scalar_by_suffix(const syntax_expression *syntax)
{
    bool is_unsigned = syntax->suffixes & SYNTAX_SUFFIX_UNSIGNED;

    if (syntax->suffixes & SYNTAX_SUFFIX_LONG_LONG) {
        return is_unsigned ? HLSL_UINT64 : HLSL_INT64;
    }
    if (!(syntax->suffixes & SYNTAX_SUFFIX_LONG) || is_unsigned) {
        return is_unsigned ? HLSL_UINT : HLSL_LITERAL_INT;
    }
    return (syntax->suffixes & SYNTAX_NOT_DECIMAL) && syntax->integer >> 31 == 1 ? HLSL_UINT
                                                                                 : HLSL_INT;
}

/* As in C: the first of int, uint, int64_t and uint64_t that the spelling allows and that fits. */
static hlsl_scalar integer_scalar_by_value(const syntax_expression *syntax)
{
    uint64_t value = syntax->integer;
    bool is_unsigned = syntax->suffixes & SYNTAX_SUFFIX_UNSIGNED;
    bool is_long = syntax->suffixes & (SYNTAX_SUFFIX_LONG | SYNTAX_SUFFIX_LONG_LONG);

    if (!is_long && !is_unsigned && value <= INT32_MAX) {
        return HLSL_INT;
    }
    if (!is_long && (is_unsigned || (syntax->suffixes & SYNTAX_NOT_DECIMAL)) &&
        value <= UINT32_MAX) {
        return HLSL_UINT;
    }
    return is_unsigned || value > INT64_MAX ? HLSL_UINT64 : HLSL_INT64;
}

static hlsl_scalar float_scalar(const hlsl_checker *checker, const syntax_expression *syntax)
{
    if (syntax->suffixes & SYNTAX_SUFFIX_HALF) {
        return checker->unit->options.has_16bit_types ? HLSL_FLOAT16 : HLSL_FLOAT;
    }
    if (syntax->suffixes & SYNTAX_SUFFIX_LONG) {
        return HLSL_DOUBLE;
    }
    return !syntax->suffixes && has_literal_types(checker) ? HLSL_LITERAL_FLOAT : HLSL_FLOAT;
}

hlsl_expression *spvb_expr_literal(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_scalar scalar = HLSL_BOOL;
    hlsl_number number = {syntax->integer};

    if (syntax->kind == SYNTAX_FLOAT) {
        scalar = float_scalar(checker, syntax);
        number.real = syntax->number;
    } else if (syntax->kind == SYNTAX_INTEGER) {
        scalar = has_literal_types(checker) ? integer_scalar_by_suffix(syntax)
                                            : integer_scalar_by_value(syntax);
    }
    return spvb_hlsl_constant(checker, scalar_type(checker, scalar),
                              spvb_hlsl_round_to_scalar(scalar, number), syntax->span);
}

typedef struct literal_summary {
    hlsl_scalar default_scalar; /* The first default type that holds each of its constants. */
    bool computes;              /* It does more than choose among constants and arrange them. */
} literal_summary;

static hlsl_scalar scalar_that_holds(hlsl_number number)
{
    if (number.integer >= INT32_MIN && number.integer <= INT32_MAX) {
        return HLSL_INT;
    }
    return number.bits <= UINT32_MAX ? HLSL_UINT : HLSL_INT64;
}

/* A long sum is a tree that is deep on the left. So this and `give_type` loop over the first
 * operand, and recurse only into the others. */
static void summarize_literal(const hlsl_expression *value, literal_summary *summary)
{
    for (; spvb_hlsl_is_literal(value->type); value = value->operands[0]) {
        if (value->kind == HLSL_CONSTANT) {
            for (uint32_t i = 0; i < value->type->leaf_count; i++) {
                hlsl_scalar needed = scalar_that_holds(value->numbers[i]);
                summary->default_scalar =
                    needed > summary->default_scalar ? needed : summary->default_scalar;
            }
            return;
        }
        summary->computes |= value->kind == HLSL_UNARY || value->kind == HLSL_BINARY ||
                             value->kind == HLSL_CONVERT || value->kind == HLSL_INTRINSIC;
        for (uint32_t i = 1; i < value->operand_count; i++) {
            summarize_literal(value->operands[i], summary);
        }
    }
}

static literal_summary summary_of(const hlsl_expression *value)
{
    literal_summary summary = {value->type->scalar == HLSL_LITERAL_INT ? HLSL_INT : HLSL_FLOAT,
                               false};

    summarize_literal(value, &summary);
    return summary;
}

static void give_type(hlsl_checker *checker, hlsl_expression **link, hlsl_scalar scalar)
{
    for (; spvb_hlsl_is_literal((*link)->type); link = &(*link)->operands[0]) {
        hlsl_expression *value = *link;
        if (value->kind == HLSL_CONSTANT) {
            *link = spvb_expr_with_scalar(checker, value, scalar);
            return;
        }
        value->type = spvb_hlsl_with_scalar(checker->types, value->type, scalar);
        for (uint32_t i = 1; i < value->operand_count; i++) {
            give_type(checker, &value->operands[i], scalar);
        }
    }
}

void spvb_expr_retype(hlsl_checker *checker, hlsl_expression *value, hlsl_scalar wanted)
{
    literal_summary summary = summary_of(value);
    hlsl_scalar scalar = wanted;

    if (summary.computes || spvb_hlsl_is_literal_scalar(wanted)) {
        hlsl_scalar widest = summary.default_scalar == HLSL_FLOAT ? HLSL_DOUBLE : HLSL_INT64;
        bool is_wide = wanted == widest || (widest == HLSL_INT64 && wanted == HLSL_UINT64);
        scalar = is_wide ? widest : summary.default_scalar;
    }
    give_type(checker, &value, scalar);
}

hlsl_expression *spvb_hlsl_concretize_literal(hlsl_checker *checker, hlsl_expression *value)
{
    return spvb_hlsl_is_literal(value->type)
               ? spvb_expr_with_scalar(checker, value, summary_of(value).default_scalar)
               : value;
}

hlsl_scalar spvb_hlsl_scalar_for_literals(hlsl_expressions values)
{
    literal_summary summary = {HLSL_INT, false};

    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_expression *value = values.items[i];
        if (value->kind == HLSL_CONSTANT && value->type->scalar == HLSL_LITERAL_INT) {
            summarize_literal(value, &summary);
        }
    }
    return summary.default_scalar;
}
