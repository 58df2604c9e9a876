/* The parameters of a template. */
#include "frontend-hlsl/syntax/parser.h"

/* template-parameter: ("typename" | "class") name? ("=" type)? | type name? ("=" conditional)? */
static syntax_declaration *parse_template_parameter(hlsl_parser *parser)
{
    bool is_type = (parser->kind == TOKEN_TYPENAME || parser->kind == TOKEN_CLASS) &&
                   (peek(parser) != TOKEN_NAME || (parser->token[2].kind != TOKEN_COLON_COLON &&
                                                   parser->token[2].kind != TOKEN_LESS));

    if (parser->kind == TOKEN_TEMPLATE) {
        spvb_hlsl_not_implemented(parser->unit, parser->token->span,
                                  "a template as the parameter of a template");
        spvb_parse_give_up(parser);
    }
    syntax_type *type = is_type && accept(parser, parser->kind) ? NULL : spvb_parse_type(parser);
    syntax_declaration *parameter = spvb_parse_start_declaration(
        parser, is_type ? SYNTAX_TYPE_PARAMETER : SYNTAX_VARIABLE,
        parser->kind == TOKEN_NAME ? spvb_parse_plain_name(parser) : NULL);
    bool has_default = accept(parser, TOKEN_ASSIGN);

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
