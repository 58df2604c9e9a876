/* Parses statements and blocks. */
#include "frontend-hlsl/syntax/parser.h"

static syntax_statement *parse_statement(hlsl_parser *parser);

static syntax_statement *new_statement(hlsl_parser *parser, syntax_statement_kind kind)
{
    syntax_statement *statement = HLSL_NEW(parser->unit, syntax_statement);

    statement->kind = kind;
    return statement;
}

/* block: "{" statement* "}" */
syntax_statement *spvb_parse_block(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    scope_mark scope = open_scope(parser, NULL);
    syntax_statement *block = new_statement(parser, SYNTAX_BLOCK);
    syntax_statement **end = &block->body;

    spvb_parse_expect(parser, TOKEN_OPEN_BRACE);
    while (parser->kind != TOKEN_CLOSE_BRACE && parser->kind != TOKEN_END) {
        const hlsl_token *statement_start = parser->token;
        *end = parse_statement(parser);
        end = &(*end)->next;
        spvb_parse_recover(parser, statement_start);
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_BRACE);
    spvb_parse_close_scope(parser, scope);
    block->span = span_from(parser, start);
    return block;
}

/* condition: expression | type name "=" initializer */
static void parse_condition(hlsl_parser *parser, syntax_statement *statement)
{
    if (!spvb_parse_sees_declaration(parser)) {
        statement->value = spvb_parse_expression(parser);
        return;
    }
    syntax_declaration *variable = spvb_parse_parameter(parser);
    if (!variable->path || !variable->value) {
        spvb_parse_fail(parser, "a name and '='");
        statement->value = spvb_parse_node(parser, SYNTAX_ERROR, variable->span);
        return;
    }
    statement->declarations = variable;
    statement->value = spvb_parse_node(parser, SYNTAX_NAME, variable->span);
    statement->value->path = variable->path;
}

/* The body of an `if`, a `while` or a `switch`. A case label is parsed as a statement of its own,
 * so in `switch (x) case 1: f();` the label and what follows it are wrapped in a block. */
static syntax_statement *parse_body(hlsl_parser *parser)
{
    syntax_statement *last = parse_statement(parser);

    if (last->kind != SYNTAX_CASE) {
        return last;
    }
    syntax_statement *block = new_statement(parser, SYNTAX_BLOCK);
    block->body = last;
    block->span = last->span;
    for (; last->kind == SYNTAX_CASE && !parser->in_panic; last = last->next) {
        last->next = parse_statement(parser);
    }
    return block;
}

/* keyword "(" condition ")" statement */
static syntax_statement *parse_condition_and_body(hlsl_parser *parser, syntax_statement_kind kind)
{
    syntax_statement *statement = new_statement(parser, kind);

    advance(parser);
    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    parse_condition(parser, statement);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    statement->body = parse_body(parser);
    return statement;
}

/* if: "if" "(" condition ")" statement ("else" statement)?
 * A chain of `else if` is parsed in a loop, so that it does not count as nesting. */
static syntax_statement *parse_if(hlsl_parser *parser)
{
    syntax_statement *first = parse_condition_and_body(parser, SYNTAX_IF);

    for (syntax_statement *last = first; accept(parser, TOKEN_ELSE); last = last->otherwise) {
        const hlsl_token *start = parser->token;
        if (parser->kind != TOKEN_IF) {
            last->otherwise = parse_statement(parser);
            break;
        }
        last->otherwise = parse_condition_and_body(parser, SYNTAX_IF);
        last->otherwise->span = span_from(parser, start);
    }
    return first;
}

/* do: "do" statement "while" "(" expression ")" ";" */
static syntax_statement *parse_do(hlsl_parser *parser)
{
    syntax_statement *loop = new_statement(parser, SYNTAX_DO);

    advance(parser);
    loop->body = parse_statement(parser);
    spvb_parse_expect(parser, TOKEN_WHILE);
    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    loop->value = spvb_parse_expression(parser);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    return loop;
}

/* simple: declaration | expression? ";" */
static syntax_statement *parse_simple(hlsl_parser *parser, syntax_attribute *attributes)
{
    const hlsl_token *start = parser->token;
    syntax_statement *statement = new_statement(parser, SYNTAX_EMPTY);

    if (spvb_parse_sees_declaration(parser) || spvb_parse_sees_assertion(parser)) {
        statement->kind = SYNTAX_DECLARATIONS;
        statement->declarations = spvb_parse_declaration(parser, attributes, IN_FUNCTION);
    } else if (!accept(parser, TOKEN_SEMICOLON)) {
        statement->kind = SYNTAX_EXPRESSION;
        statement->value = spvb_parse_expression(parser);
        spvb_parse_expect(parser, TOKEN_SEMICOLON);
        statement->value->kind = parser->in_panic ? SYNTAX_ERROR : statement->value->kind;
    }
    statement->span = span_from(parser, start);
    return statement;
}

/* for: "for" "(" simple condition? ";" expression? ")" statement */
static syntax_statement *parse_for(hlsl_parser *parser)
{
    syntax_statement *loop = new_statement(parser, SYNTAX_FOR);

    advance(parser);
    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    loop->start = parse_simple(parser, NULL);
    if (parser->kind != TOKEN_SEMICOLON) {
        parse_condition(parser, loop);
    }
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    if (parser->kind != TOKEN_CLOSE_PAREN) {
        loop->step = spvb_parse_expression(parser);
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    loop->body = parse_statement(parser);
    return loop;
}

/* case: ("case" conditional | "default") ":" */
static syntax_statement *parse_case(hlsl_parser *parser)
{
    syntax_statement *label = new_statement(parser, SYNTAX_CASE);

    if (advance(parser)->kind == TOKEN_CASE) {
        label->value = spvb_parse_conditional(parser);
    }
    spvb_parse_expect(parser, TOKEN_COLON);
    return label;
}

/* jump: ("break" | "continue" | "discard" | "return" expression?) ";" */
static syntax_statement *parse_jump(hlsl_parser *parser, syntax_statement_kind kind)
{
    syntax_statement *jump = new_statement(parser, kind);

    advance(parser);
    if (kind == SYNTAX_RETURN && parser->kind != TOKEN_SEMICOLON) {
        jump->value = spvb_parse_expression(parser);
    }
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    return jump;
}

static syntax_statement *parse_after_attributes(hlsl_parser *parser, syntax_attribute *attributes)
{
    switch (parser->kind) {
    case TOKEN_OPEN_BRACE:
        return spvb_parse_block(parser);
    case TOKEN_IF:
        return parse_if(parser);
    case TOKEN_WHILE:
        return parse_condition_and_body(parser, SYNTAX_WHILE);
    case TOKEN_DO:
        return parse_do(parser);
    case TOKEN_FOR:
        return parse_for(parser);
    case TOKEN_SWITCH:
        return parse_condition_and_body(parser, SYNTAX_SWITCH);
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        return parse_case(parser);
    case TOKEN_BREAK:
        return parse_jump(parser, SYNTAX_BREAK);
    case TOKEN_CONTINUE:
        return parse_jump(parser, SYNTAX_CONTINUE);
    case TOKEN_DISCARD:
        return parse_jump(parser, SYNTAX_DISCARD);
    case TOKEN_RETURN:
        return parse_jump(parser, SYNTAX_RETURN);
    default:
        return parse_simple(parser, attributes);
    }
}

/* Whether the names that a statement declares end with it. Before HLSL 2021, those of a `for` live
 * on. */
static bool has_own_scope(const hlsl_parser *parser, const syntax_statement *statement)
{
    if (statement->kind == SYNTAX_FOR) {
        return parser->unit->options.version >= 2021;
    }
    return statement->kind != SYNTAX_DECLARATIONS;
}

/* statement: attributes (block | if | while | do | for | switch | case | jump | simple) */
static syntax_statement *parse_statement(hlsl_parser *parser)
{
    syntax_attribute *attributes = NULL;

    spvb_parse_attributes(parser, &attributes);
    const hlsl_token *start = parser->token;
    spvb_hlsl_descend(parser->unit, start->span);
    scope_mark scope = open_scope(parser, NULL);
    syntax_statement *statement = parse_after_attributes(parser, attributes);
    if (has_own_scope(parser, statement)) {
        spvb_parse_close_scope(parser, scope);
    }
    spvb_hlsl_ascend(parser->unit);
    statement->attributes = statement->kind == SYNTAX_DECLARATIONS ? NULL : attributes;
    statement->span = span_from(parser, start);
    return statement;
}
