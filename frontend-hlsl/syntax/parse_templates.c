/* Parses `template <...>` and the parameters in it. */
#include "frontend-hlsl/syntax/parser.h"

/* The `template <...>` of a parameter that is itself a template, or NULL. */
static syntax_template *parse_inner_template(hlsl_parser *parser)
{
    if (parser->kind != TOKEN_TEMPLATE) {
        return NULL;
    }
    scope_mark scope = open_scope(parser, NULL);

    spvb_hlsl_descend(parser->unit, parser->token->span);
    syntax_template *header = spvb_parse_template(parser);

    spvb_hlsl_ascend(parser->unit);
    spvb_parse_close_scope(parser, scope);
    parser->is_in_angles = true;
    if (parser->kind != TOKEN_CLASS && parser->kind != TOKEN_TYPENAME) {
        spvb_parse_fail(parser, "'class'");
    }
    return header;
}

/* template-parameter: template? ("typename" | "class") name? ("=" type)?
 *                   | type name? ("=" conditional)? */
static syntax_declaration *parse_template_parameter(hlsl_parser *parser)
{
    syntax_template *header = parse_inner_template(parser);
    bool is_type = (parser->kind == TOKEN_TYPENAME || parser->kind == TOKEN_CLASS) &&
                   (peek(parser) != TOKEN_NAME || (parser->token[2].kind != TOKEN_COLON_COLON &&
                                                   parser->token[2].kind != TOKEN_LESS));

    syntax_type *type = is_type && accept(parser, parser->kind) ? NULL : spvb_parse_type(parser);
    syntax_declaration *parameter = spvb_parse_start_declaration(
        parser, is_type ? SYNTAX_TYPE_PARAMETER : SYNTAX_VARIABLE,
        parser->kind == TOKEN_NAME ? spvb_parse_plain_name(parser) : NULL);
    bool has_default = accept(parser, TOKEN_ASSIGN);

    parameter->templates = header;
    if (is_type) {
        parameter->type = has_default ? spvb_parse_type(parser) : NULL;
    } else {
        type->qualifiers |= HLSL_CONST;
        parameter->type = type;
        parameter->value = has_default ? spvb_parse_conditional(parser) : NULL;
    }
    spvb_parse_declare(parser, parameter);
    return parameter;
}

/* template: "template" "<" (template-parameter ("," template-parameter)*)? ">" */
syntax_template *spvb_parse_template(hlsl_parser *parser)
{
    syntax_template *header = HLSL_NEW(parser->unit, syntax_template);
    syntax_declaration **end = &header->parameters;

    header->span = advance(parser)->span;
    spvb_parse_expect(parser, TOKEN_LESS);
    parser->is_in_angles = true;
    for (bool has_more = parser->kind != TOKEN_GREATER; has_more; end = &(*end)->next) {
        *end = parse_template_parameter(parser);
        has_more = accept(parser, TOKEN_COMMA);
    }
    parser->is_in_angles = false;
    spvb_parse_expect(parser, TOKEN_GREATER);
    return header;
}
