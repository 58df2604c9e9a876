/* Corrects the parser's guess about `(name) - x`, which is a subtraction if the name is a value,
 * and a cast of `-x` if it is a type. In a template that may differ between instances, so where the
 * parser is in doubt it builds the subtraction. If the name turns out to be a type, the tree is
 * rewritten here. A cast binds more tightly than `*`, so the products on either side become one:
 *
 *     a + b * (T) - x * y     parsed as   (a + b * T) - (x * y)
 *                             becomes     a + (b * (T)(-x)) * y */
#include "frontend-hlsl/check/expressions/expressions.h"

static bool is_operation(const syntax_expression *syntax)
{
    return syntax->kind == SYNTAX_BINARY && !syntax->is_parenthesized;
}

static bool is_sum(const syntax_expression *syntax)
{
    return syntax->kind == SYNTAX_BINARY &&
           (syntax->operation == TOKEN_PLUS || syntax->operation == TOKEN_MINUS);
}

/* The link to a node's rightmost operand. NULL if the node ends in a token of its own, such as
 * `)`. */
static syntax_expression *const *last_operand(const syntax_expression *syntax)
{
    if (is_operation(syntax)) {
        return &syntax->right;
    }
    return !syntax->is_parenthesized &&
                   (syntax->kind == SYNTAX_PREFIX || syntax->kind == SYNTAX_CAST)
               ? &syntax->left
               : NULL;
}

static bool ends_in_type(hlsl_checker *checker, const syntax_expression *syntax)
{
    bool *outer_failure = checker->unit->quiet_failure;
    bool has_failed = false;

    while (last_operand(syntax)) {
        syntax = *last_operand(syntax);
    }
    if (syntax->kind != SYNTAX_NAME || !syntax->is_parenthesized) {
        return false;
    }
    checker->unit->quiet_failure = &has_failed;
    bool is_type = spvb_hlsl_resolve(checker, syntax->path)->kind == HLSL_SYMBOL_TYPE;

    checker->unit->quiet_failure = outer_failure;
    return is_type;
}

/* The syntax is shared by all instances, so each node that changes is copied first. */
static syntax_expression *copy_at(hlsl_checker *checker, syntax_expression **link)
{
    *link = spvb_arena_copy(&checker->unit->arena, *link, 1, sizeof **link);
    return *link;
}

/* Turns the name that `*link` ends in into a cast of `operand`. */
static void put_cast(hlsl_checker *checker, syntax_expression **link, syntax_expression *operand)
{
    syntax_type *type = HLSL_NEW(checker->unit, syntax_type);
    syntax_expression *node = copy_at(checker, link);

    while (last_operand(node)) {
        node = copy_at(checker, (syntax_expression **)last_operand(node));
    }
    type->span = node->span;
    type->path = node->path;
    *node = (syntax_expression){.kind = SYNTAX_CAST,
                                .span = spvb_hlsl_join(checker->unit, node->span, operand->span),
                                .left = operand,
                                .type = type};
}

/* In the example above, `product` is `b * T`, `first` is `x`, and `sign` becomes `-x`. */
static syntax_expression *as_cast(hlsl_checker *checker, const syntax_expression *sum)
{
    syntax_expression *whole = sum->left;
    syntax_expression *right = sum->right;
    syntax_expression **product =
        is_sum(whole) && !whole->is_parenthesized ? &copy_at(checker, &whole)->right : &whole;
    syntax_expression **first = &right;
    syntax_expression *sign = spvb_arena_copy(&checker->unit->arena, sum, 1, sizeof *sum);

    while (is_operation(*first)) {
        first = &copy_at(checker, first)->left;
    }
    sign->kind = SYNTAX_PREFIX;
    sign->left = *first;
    sign->right = NULL;
    put_cast(checker, product, sign);
    *first = *product;
    *product = right;
    return whole;
}

const syntax_expression *spvb_expr_reparse_as_cast(hlsl_checker *checker,
                                                   const syntax_expression *syntax)
{
    while (is_sum(syntax) && ends_in_type(checker, syntax->left)) {
        syntax = as_cast(checker, syntax);
    }
    return syntax;
}
