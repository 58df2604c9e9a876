/* Defers the parsing of method bodies. A body may use a type or a template that its struct declares
 * further down, and cannot be parsed until those names are known. So the parser skips it, saves its
 * first token and the locals in scope, and comes back when the outermost struct ends. */
#include "frontend-hlsl/syntax/parser.h"

/* The token after the brace that matches the one at `token`, or NULL if there is none. */
static const hlsl_token *after_braces(const hlsl_token *token)
{
    for (uint32_t depth = 0; token->kind != TOKEN_END; token++) {
        depth += token->kind == TOKEN_OPEN_BRACE;
        if (token->kind == TOKEN_CLOSE_BRACE && --depth == 0) {
            return token + 1;
        }
    }
    return NULL;
}

static void go_to(hlsl_parser *parser, const hlsl_token *token)
{
    parser->token = token;
    parser->kind = token->kind;
    parser->in_panic = false;
}

void spvb_parse_function_body(hlsl_parser *parser, syntax_declaration *function)
{
    const hlsl_token *after = parser->open_structs ? after_braces(parser->token) : NULL;
    deferred_body body = {function, parser->token, parser->scope, {0}};
    uint32_t open_structs = parser->open_structs;

    if (!after) {
        parser->open_structs = 0;
        function->body = spvb_parse_block(parser);
        parser->open_structs = open_structs;
        return;
    }
    for (uint32_t i = parser->shadowed_outside_structs; i < parser->shadowed.count; i++) {
        syntax_binding *binding = parser->shadowed.items[i].binding;

        SPVB_PUSH(&parser->unit->arena, &body.locals, (saved_local){binding, binding->local});
    }
    SPVB_PUSH(&parser->unit->arena, &parser->deferred, body);
    go_to(parser, after);
}

static void parse_deferred(hlsl_parser *parser, deferred_body body)
{
    const hlsl_token *after_struct = parser->token;
    scope_mark mark = open_scope(parser, body.scope);

    for (uint32_t i = 0; i < body.locals.count; i++) {
        spvb_parse_set_local(parser, body.locals.items[i].binding, body.locals.items[i].local);
    }
    go_to(parser, body.start);
    body.method->body = spvb_parse_block(parser);
    spvb_parse_close_scope(parser, mark);
    go_to(parser, after_struct);
}

void spvb_parse_open_struct(hlsl_parser *parser)
{
    if (parser->open_structs++ == 0) {
        parser->shadowed_outside_structs = parser->shadowed.count;
    }
}

void spvb_parse_close_struct(hlsl_parser *parser)
{
    if (--parser->open_structs) {
        return;
    }
    deferred_bodies bodies = parser->deferred;

    parser->deferred = (deferred_bodies){0};
    for (uint32_t i = 0; i < bodies.count && !parser->in_panic; i++) {
        parse_deferred(parser, bodies.items[i]);
    }
}
