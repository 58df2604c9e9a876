/* Parses expressions. The rules go from the tightest to the loosest, and binary operators are
 * parsed by precedence climbing. */
#include "frontend-hlsl/syntax/parser.h"

static syntax_expression *parse_assignment(hlsl_parser *parser);
static syntax_expression *parse_unary(hlsl_parser *parser);

/* This and parse_conditional have inline forms for this file, which save 0.6% of the instructions
 * for the benchmark's 2,000-line shader. */
static inline syntax_expression *new_node(hlsl_parser *parser, syntax_expression_kind kind,
                                          hlsl_span span)
{
    syntax_expression *node = HLSL_NEW(parser->unit, syntax_expression);

    node->kind = kind;
    node->span = span;
    node->order = order_of(parser, parser->token);
    return node;
}

syntax_expression *spvb_parse_node(hlsl_parser *parser, syntax_expression_kind kind, hlsl_span span)
{
    return new_node(parser, kind, span);
}

/* A node for all that was read since `start`. */
static syntax_expression *finish(hlsl_parser *parser, syntax_expression_kind kind,
                                 const hlsl_token *start, syntax_expression *left,
                                 syntax_expression *right)
{
    syntax_expression *node =
        new_node(parser, parser->in_panic ? SYNTAX_ERROR : kind, span_from(parser, start));

    node->left = left;
    node->right = right;
    return node;
}

static syntax_expression *with_operator(syntax_expression *node, const hlsl_token *token)
{
    node->operation = token->kind;
    node->operator_span = token->span;
    return node;
}

/* Items separated by commas, and the token `close`. A list in braces may end in a comma. */
static syntax_expression *parse_items(hlsl_parser *parser, hlsl_token_kind close)
{
    bool was_in_angles = parser->is_in_angles;
    bool is_list = close == TOKEN_CLOSE_BRACE;
    syntax_expression *first = NULL;
    syntax_expression **end = &first;

    parser->is_in_angles = false;
    for (bool has_more = parser->kind != close; has_more; end = &(*end)->next) {
        *end = is_list ? spvb_parse_initializer(parser) : parse_assignment(parser);
        has_more = accept(parser, TOKEN_COMMA) && !(is_list && parser->kind == close);
    }
    parser->is_in_angles = was_in_angles;
    spvb_parse_expect(parser, close);
    return first;
}

/* arguments: "(" (assignment ("," assignment)*)? ")" */
syntax_expression *spvb_parse_arguments(hlsl_parser *parser)
{
    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    return parse_items(parser, TOKEN_CLOSE_PAREN);
}

/* initializer: assignment | "{" (initializer ("," initializer)* ","?)? "}" */
syntax_expression *spvb_parse_initializer(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;

    if (!accept(parser, TOKEN_OPEN_BRACE)) {
        return parse_assignment(parser);
    }
    spvb_hlsl_descend(parser->unit, start->span);
    syntax_expression *items = parse_items(parser, TOKEN_CLOSE_BRACE);
    spvb_hlsl_ascend(parser->unit);
    return finish(parser, SYNTAX_LIST, start, NULL, items);
}

/* construction: type arguments, for a type that is more than a path */
static syntax_expression *parse_construction(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    bool is_decltype = spvb_parse_sees_decltype(start);
    syntax_type *type = is_decltype ? spvb_parse_decltype(parser) : spvb_parse_type(parser);

    if (is_decltype && type->path) {
        syntax_expression *member = finish(parser, SYNTAX_NAME, start, NULL, NULL);

        member->path = type->path;
        return member;
    }
    syntax_expression *arguments = spvb_parse_arguments(parser);
    syntax_expression *node = finish(parser, SYNTAX_CONSTRUCT, start, NULL, arguments);

    node->type = type;
    return node;
}

static syntax_expression *parse_name(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;

    if (spvb_parse_is_word(start, "unsigned") || spvb_parse_sees_decltype(start)) {
        return parse_construction(parser);
    }
    bool is_one_name = sees_one_name(parser);
    syntax_path *path = spvb_parse_path(parser, PATH_OF_VALUE);
    syntax_expression *node = is_one_name ? new_node(parser, SYNTAX_NAME, start->span)
                                          : finish(parser, SYNTAX_NAME, start, NULL, NULL);
    node->path = path;
    return node;
}

static syntax_expression *parse_bool(hlsl_parser *parser)
{
    const hlsl_token *token = advance(parser);
    syntax_expression *node = new_node(parser, SYNTAX_BOOL, token->span);

    node->integer = token->kind == TOKEN_TRUE;
    return node;
}

static syntax_expression *parse_parenthesized(hlsl_parser *parser)
{
    advance(parser);
    syntax_expression *inside = spvb_parse_expression(parser);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    inside->is_parenthesized = true;
    return inside;
}

/* primary: literal | path | "this" | construction | "(" expression ")" */
static syntax_expression *parse_primary(hlsl_parser *parser)
{
    switch (parser->kind) {
    case TOKEN_NAME:
    case TOKEN_COLON_COLON:
    case TOKEN_OPERATOR:
        return parse_name(parser);
    case TOKEN_NUMBER:
        return spvb_parse_number(parser);
    case TOKEN_STRING:
        return spvb_parse_string(parser);
    case TOKEN_CHARACTER:
        return spvb_parse_character(parser);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return parse_bool(parser);
    case TOKEN_THIS:
        return new_node(parser, SYNTAX_THIS, advance(parser)->span);
    case TOKEN_TYPENAME:
        return parse_construction(parser);
    case TOKEN_OPEN_PAREN:
        return parse_parenthesized(parser);
    default:
        spvb_parse_fail(parser, "an expression");
        return new_node(parser, SYNTAX_ERROR, parser->token->span);
    }
}

/* suffix: "." path | "[" expression "]" | arguments | "++" | "--" */
static syntax_expression *parse_suffix(hlsl_parser *parser, const hlsl_token *start,
                                       syntax_expression *left)
{
    const hlsl_token *token = parser->token;

    if (accept(parser, TOKEN_DOT)) {
        parser->object = left;
        syntax_path *path = spvb_parse_path(parser, PATH_OF_MEMBER);
        syntax_expression *member = finish(parser, SYNTAX_MEMBER, start, left, NULL);
        member->path = path;
        return member;
    }
    if (accept(parser, TOKEN_OPEN_BRACKET)) {
        syntax_expression *index = spvb_parse_expression(parser);
        spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
        return finish(parser, SYNTAX_INDEX, start, left, index);
    }
    if (parser->kind == TOKEN_OPEN_PAREN) {
        syntax_expression *arguments = spvb_parse_arguments(parser);
        return finish(parser, SYNTAX_CALL, start, left, arguments);
    }
    if (accept(parser, TOKEN_INCREMENT) || accept(parser, TOKEN_DECREMENT)) {
        return with_operator(finish(parser, SYNTAX_POSTFIX, start, left, NULL), token);
    }
    spvb_hlsl_error(parser->unit, token->span, "HLSL has no '->'; write '.'");
    spvb_parse_panic(parser);
    return left;
}

/* postfix: primary suffix* */
static syntax_expression *parse_postfix(hlsl_parser *parser)
{
    static const bool starts_suffix[TOKEN_KIND_COUNT] = {
        [TOKEN_DOT] = true,       [TOKEN_OPEN_BRACKET] = true, [TOKEN_OPEN_PAREN] = true,
        [TOKEN_INCREMENT] = true, [TOKEN_DECREMENT] = true,    [TOKEN_ARROW] = true,
    };
    const hlsl_token *start = parser->token;
    syntax_expression *value = parse_primary(parser);

    while (starts_suffix[parser->kind]) {
        value = parse_suffix(parser, start, value);
    }
    return value;
}

static syntax_type *parse_type_in_parentheses(hlsl_parser *parser)
{
    advance(parser);
    syntax_type *type = spvb_parse_type(parser);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    return type;
}

/* cast: "(" type ")" unary */
static syntax_expression *parse_cast(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    syntax_type *type = parse_type_in_parentheses(parser);
    syntax_expression *value = parse_unary(parser);
    syntax_expression *cast = finish(parser, SYNTAX_CAST, start, value, NULL);

    cast->type = type;
    return cast;
}

/* sizeof: "sizeof" ("(" type ")" | unary) */
static syntax_expression *parse_sizeof(hlsl_parser *parser)
{
    const hlsl_token *start = advance(parser);
    bool has_type =
        parser->kind == TOKEN_OPEN_PAREN && spvb_parse_sees_type(parser, parser->token + 1);
    syntax_type *type = has_type ? parse_type_in_parentheses(parser) : NULL;
    syntax_expression *value = has_type ? NULL : parse_unary(parser);
    syntax_expression *size = finish(parser, SYNTAX_SIZEOF, start, value, NULL);

    size->type = type;
    return size;
}

/* unary: prefix unary | cast | sizeof | postfix */
static syntax_expression *parse_unary(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    syntax_expression *value = NULL;

    spvb_hlsl_descend(parser->unit, start->span);
    if (is_prefix(parser->kind)) {
        advance(parser);
        value = parse_unary(parser);
        value = with_operator(finish(parser, SYNTAX_PREFIX, start, value, NULL), start);
    } else if (parser->kind == TOKEN_OPEN_PAREN && spvb_parse_sees_cast(parser)) {
        value = parse_cast(parser);
    } else if (parser->kind == TOKEN_SIZEOF) {
        value = parse_sizeof(parser);
    } else {
        value = parse_postfix(parser);
    }
    spvb_hlsl_ascend(parser->unit);
    return value;
}

static unsigned precedence_here(const hlsl_parser *parser)
{
    bool closes_angles = parser->is_in_angles &&
                         (parser->kind == TOKEN_GREATER || parser->kind == TOKEN_SHIFT_RIGHT);

    return closes_angles ? 0 : spvb_hlsl_precedences[parser->kind];
}

static syntax_expression *parse_operations(hlsl_parser *parser, const hlsl_token *start,
                                           syntax_expression *left, unsigned min_precedence);

/* binary: unary operations, taking only the operators that bind tighter than `min_precedence` */
static inline syntax_expression *parse_binary(hlsl_parser *parser, unsigned min_precedence)
{
    const hlsl_token *start = parser->token;
    syntax_expression *left = parse_unary(parser);

    return spvb_hlsl_precedences[parser->kind] > min_precedence
               ? parse_operations(parser, start, left, min_precedence)
               : left;
}

/* operations: (operator binary)* */
static syntax_expression *parse_operations(hlsl_parser *parser, const hlsl_token *start,
                                           syntax_expression *left, unsigned min_precedence)
{
    for (unsigned precedence; (precedence = precedence_here(parser)) > min_precedence;) {
        const hlsl_token *token = advance(parser);
        spvb_hlsl_descend(parser->unit, token->span);
        syntax_expression *right = parse_binary(parser, precedence);
        spvb_hlsl_ascend(parser->unit);
        left = with_operator(finish(parser, SYNTAX_BINARY, start, left, right), token);
    }
    return left;
}

/* arms: "?" expression ":" assignment */
static syntax_expression *parse_conditional_arms(hlsl_parser *parser, const hlsl_token *start,
                                                 syntax_expression *condition)
{
    advance(parser);
    spvb_hlsl_descend(parser->unit, start->span);
    syntax_expression *if_true = spvb_parse_expression(parser);
    spvb_parse_expect(parser, TOKEN_COLON);
    syntax_expression *if_false = parse_assignment(parser);
    spvb_hlsl_ascend(parser->unit);
    syntax_expression *choice = finish(parser, SYNTAX_CONDITIONAL, start, if_true, if_false);
    choice->condition = condition;
    return choice;
}

/* conditional: binary arms? */
static inline syntax_expression *parse_conditional(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    syntax_expression *value = parse_binary(parser, 0);

    return parser->kind == TOKEN_QUESTION ? parse_conditional_arms(parser, start, value) : value;
}

syntax_expression *spvb_parse_conditional(hlsl_parser *parser)
{
    return parse_conditional(parser);
}

/* assignment: conditional (assignment-operator assignment)? */
static syntax_expression *parse_assignment(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    syntax_expression *target = parse_conditional(parser);

    if (parser->kind < TOKEN_PLUS_ASSIGN || parser->kind > TOKEN_ASSIGN) {
        return target;
    }
    const hlsl_token *token = advance(parser);
    spvb_hlsl_descend(parser->unit, token->span);
    syntax_expression *value = parse_assignment(parser);
    spvb_hlsl_ascend(parser->unit);
    return with_operator(finish(parser, SYNTAX_BINARY, start, target, value), token);
}

/* expression: assignment ("," assignment)* */
syntax_expression *spvb_parse_expression(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    bool was_in_angles = parser->is_in_angles;

    parser->is_in_angles = false;
    syntax_expression *left = parse_assignment(parser);
    while (parser->kind == TOKEN_COMMA) {
        const hlsl_token *token = advance(parser);
        syntax_expression *right = parse_assignment(parser);
        left = with_operator(finish(parser, SYNTAX_BINARY, start, left, right), token);
    }
    parser->is_in_angles = was_in_angles;
    return left;
}
