/* Parses qualified names, template arguments and types. */
#include "frontend-hlsl/syntax/parser.h"

syntax_path *spvb_parse_new_path(hlsl_parser *parser, hlsl_name *name, const hlsl_token *token)
{
    syntax_path *path = HLSL_NEW(parser->unit, syntax_path);

    path->name = name;
    path->span = token->span;
    path->order = order_of(parser, token);
    return path;
}

syntax_path *spvb_parse_plain_name(hlsl_parser *parser)
{
    const hlsl_token *token = parser->token;

    if (accept(parser, TOKEN_NAME)) {
        return spvb_parse_new_path(parser, token->name, token);
    }
    spvb_parse_fail(parser, "a name");
    return spvb_parse_new_path(parser, spvb_hlsl_name(parser->unit, "(missing)"), token);
}

/* operator-name: "operator" (punctuator | "(" ")" | "[" "]") */
static syntax_path *parse_operator_name(hlsl_parser *parser)
{
    const hlsl_token *start = advance(parser);
    const char *spelling = "";

    if (accept(parser, TOKEN_OPEN_PAREN)) {
        spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
        spelling = "()";
    } else if (accept(parser, TOKEN_OPEN_BRACKET)) {
        spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
        spelling = "[]";
    } else if ((parser->kind >= TOKEN_PLUS && parser->kind <= TOKEN_DECREMENT) ||
               parser->kind == TOKEN_COMMA) {
        spelling = spvb_hlsl_spelling(advance(parser)->kind);
    } else {
        spvb_parse_fail(parser, "an operator");
    }
    const char *name = spvb_hlsl_format(parser->unit, "operator%s", spelling);
    syntax_path *path = spvb_parse_new_path(parser, spvb_hlsl_name(parser->unit, name), start);

    path->span = span_from(parser, start);
    return path;
}

/* Consumes one `>`, splitting a `>>` or a `>=` if need be. */
static void close_angles(hlsl_parser *parser)
{
    if (parser->kind == TOKEN_SHIFT_RIGHT) {
        parser->kind = TOKEN_GREATER;
    } else if (parser->kind == TOKEN_GREATER_EQUAL) {
        parser->kind = TOKEN_ASSIGN;
    } else {
        spvb_parse_expect(parser, TOKEN_GREATER);
    }
}

/* template-arguments: "<" ((type | conditional) ("," (type | conditional))*)? ">" */
static syntax_argument *parse_template_arguments(hlsl_parser *parser)
{
    bool was_in_angles = parser->is_in_angles;
    syntax_argument *first = NULL;
    syntax_argument **end = &first;

    spvb_hlsl_descend(parser->unit, advance(parser)->span);
    parser->is_in_angles = true;
    for (bool has_more = parser->kind != TOKEN_GREATER && parser->kind != TOKEN_SHIFT_RIGHT;
         has_more; has_more = accept(parser, TOKEN_COMMA)) {
        *end = HLSL_NEW(parser->unit, syntax_argument);
        if (spvb_parse_sees_type(parser, parser->token)) {
            (*end)->type = spvb_parse_type(parser);
        } else {
            (*end)->value = spvb_parse_conditional(parser);
        }
        end = &(*end)->next;
    }
    parser->is_in_angles = was_in_angles;
    close_angles(parser);
    spvb_hlsl_ascend(parser->unit);
    return first;
}

/* The meanings of the name that was just read, which is the last one of `path`. */
static uint8_t last_meanings(hlsl_parser *parser, const syntax_path *path, path_use use)
{
    const hlsl_token *name = parser->token - 1;

    if (path->qualifier) {
        return spvb_parse_find_in(parser, spvb_parse_scope_named(parser, path->qualifier), name)
            .meanings;
    }
    if (path->is_rooted) {
        return spvb_parse_find_in(parser, spvb_parse_global_scope(parser), name).meanings;
    }
    return use == PATH_OF_MEMBER
               ? spvb_parse_find_in(parser, spvb_parse_scope_of_value(parser, parser->object), name)
                     .meanings
               : spvb_parse_find(parser, name).meanings;
}

/* Whether the token names a local variable that is not `const`. No template argument can start with
 * one, so the `<` before it compares. */
static bool is_variable(hlsl_parser *parser, const hlsl_token *token)
{
    const syntax_binding *binding = token->kind == TOKEN_NAME ? token->name->binding : NULL;

    if (!binding || !binding->local.within) {
        return false;
    }
    syntax_entity entity = spvb_parse_find(parser, token);

    return entity.meanings == MAY_BE_VALUE && !entity.is_constant;
}

/* Whether the `<` after the last name of `path` opens template arguments, and does not compare. */
static bool opens_arguments(hlsl_parser *parser, const syntax_path *path, path_use use)
{
    if (use == PATH_OF_TYPE) {
        return true;
    }
    bool is_operator = parser->token[-1].kind != TOKEN_NAME;
    uint8_t meanings =
        use == PATH_OF_NEW_NAME || is_operator ? MAY_BE_TEMPLATE : last_meanings(parser, path, use);

    if (!(meanings & MAY_BE_TEMPLATE)) {
        return false;
    }
    const hlsl_token *after = spvb_parse_after_angles(parser, parser->token);

    if (!after && use == PATH_OF_VALUE && spvb_parse_exceeds_lookahead(parser, parser->token)) {
        spvb_hlsl_fatal(parser->unit, path->span,
                        "these template arguments are past the limit of %u tokens",
                        SPVB_LIMIT_HLSL_LOOKAHEAD);
    }
    bool may_compare = (meanings & MAY_BE_VALUE) || use == PATH_OF_MEMBER;

    if (!after || (may_compare && is_variable(parser, parser->token + 1)) ||
        ((meanings & MAY_BE_VALUE) && spvb_parse_sees_comparisons(parser->token, after))) {
        return false;
    }
    return use == PATH_OF_VALUE || after->kind == TOKEN_COLON_COLON ||
           (use == PATH_OF_MEMBER && after->kind == TOKEN_OPEN_PAREN);
}

static syntax_path *parse_segment(hlsl_parser *parser, path_use use, syntax_path *qualifier,
                                  bool is_rooted)
{
    bool is_template =
        (qualifier || is_rooted || use == PATH_OF_MEMBER) && accept(parser, TOKEN_TEMPLATE);
    syntax_path *path = parser->kind == TOKEN_OPERATOR ? parse_operator_name(parser)
                                                       : spvb_parse_plain_name(parser);

    path->qualifier = qualifier;
    path->is_rooted = is_rooted;
    if (parser->kind == TOKEN_LESS && (is_template || opens_arguments(parser, path, use))) {
        path->has_arguments = true;
        path->arguments = parse_template_arguments(parser);
    }
    return path;
}

static syntax_path *parse_inner_segments(hlsl_parser *parser, path_use use, syntax_path *path)
{
    uint32_t depth = parser->unit->depth;

    while (accept(parser, TOKEN_COLON_COLON)) {
        spvb_hlsl_descend(parser->unit, path->span);
        path = parse_segment(parser, use, path, false);
    }
    parser->unit->depth = depth;
    return path;
}

/* path: "::"? segment ("::" segment)*
 * segment: "template"? (name | operator-name) template-arguments? */
syntax_path *spvb_parse_long_path(hlsl_parser *parser, path_use use)
{
    bool is_rooted = accept(parser, TOKEN_COLON_COLON);

    return parse_inner_segments(parser, use, parse_segment(parser, use, NULL, is_rooted));
}

uint32_t spvb_parse_qualifiers(hlsl_parser *parser, syntax_attribute **attributes)
{
    uint32_t qualifiers = 0;

    while (!parser->in_panic) {
        if (attributes) {
            spvb_parse_attributes(parser, attributes);
        }
        uint32_t qualifier = spvb_parse_qualifier_at(parser, parser->token);
        if (!qualifier) {
            break;
        }
        qualifiers |= qualifier;
        advance(parser);
    }
    return qualifiers & ~PLAIN_QUALIFIER;
}

/* decltype: "decltype" "(" expression ")" ("::" segment)* */
static void parse_decltype(hlsl_parser *parser, syntax_type *type, path_use use)
{
    const hlsl_token *start = advance(parser);

    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    spvb_hlsl_descend(parser->unit, start->span);
    type->decltype_operand = spvb_parse_expression(parser);
    spvb_hlsl_ascend(parser->unit);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    type->span = span_from(parser, start);
    if (parser->kind == TOKEN_COLON_COLON) {
        syntax_path *qualifier = spvb_parse_new_path(parser, start->name, start);

        qualifier->type = spvb_arena_copy(&parser->unit->arena, type, 1, sizeof *type);
        type->path = parse_inner_segments(parser, use, qualifier);
    }
}

syntax_type *spvb_parse_decltype(hlsl_parser *parser)
{
    syntax_type *type = HLSL_NEW(parser->unit, syntax_type);

    parse_decltype(parser, type, PATH_OF_VALUE);
    return type;
}

static void parse_type_name(hlsl_parser *parser, syntax_type *type)
{
    type->is_elaborated = parser->kind == TOKEN_STRUCT || parser->kind == TOKEN_CLASS;
    if (type->is_elaborated || parser->kind == TOKEN_TYPENAME || parser->kind == TOKEN_ENUM) {
        advance(parser);
    } else if (parser->kind != TOKEN_NAME && parser->kind != TOKEN_COLON_COLON) {
        spvb_parse_fail(parser, "a type");
    }
    if (!parser->in_panic && spvb_parse_sees_decltype(parser->token)) {
        parse_decltype(parser, type, PATH_OF_TYPE);
    } else {
        type->path = spvb_parse_path(parser, PATH_OF_TYPE);
    }
}

/* trailing-qualifiers: ("const" | "static" | "inline")* */
static uint32_t parse_trailing_qualifiers(hlsl_parser *parser)
{
    uint32_t qualifiers = 0;

    while (parser->kind == TOKEN_CONST || parser->kind == TOKEN_STATIC ||
           parser->kind == TOKEN_INLINE) {
        qualifiers |= spvb_parse_qualifier_at(parser, advance(parser));
    }
    return qualifiers & ~PLAIN_QUALIFIER;
}

/* type-name: ("typename" | "struct" | "class" | "enum")? (path | decltype) trailing-qualifiers */
syntax_type *spvb_parse_type_after(hlsl_parser *parser, uint32_t qualifiers)
{
    const hlsl_token *start = parser->token;
    syntax_type *type = HLSL_NEW(parser->unit, syntax_type);

    if ((qualifiers & HLSL_UNSIGNED) &&
        (start->kind != TOKEN_NAME || !(spvb_parse_find(parser, start).meanings & MAY_BE_TYPE))) {
        type->path = spvb_parse_new_path(parser, spvb_hlsl_name(parser->unit, "int"), start - 1);
    } else {
        parse_type_name(parser, type);
    }
    type->span = span_from(parser, start);
    type->qualifiers = qualifiers | parse_trailing_qualifiers(parser);
    type->packing = (start->flags & TOKEN_PACKS_ROWS ? HLSL_ROW_MAJOR : 0) |
                    (start->flags & TOKEN_PACKS_COLUMNS ? HLSL_COLUMN_MAJOR : 0);
    return type;
}

/* dimensions: ("[" expression? "]")* */
syntax_dimension *spvb_parse_dimensions(hlsl_parser *parser)
{
    uint32_t depth = parser->unit->depth;
    syntax_dimension *first = NULL;
    syntax_dimension **end = &first;

    while (parser->kind == TOKEN_OPEN_BRACKET && peek(parser) != TOKEN_OPEN_BRACKET) {
        const hlsl_token *start = advance(parser);
        spvb_hlsl_descend(parser->unit, start->span);
        *end = HLSL_NEW(parser->unit, syntax_dimension);
        (*end)->length = parser->kind == TOKEN_CLOSE_BRACKET ? NULL : spvb_parse_expression(parser);
        spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
        (*end)->span = span_from(parser, start);
        end = &(*end)->next;
    }
    parser->unit->depth = depth;
    return first;
}

/* type: qualifiers type-name dimensions */
syntax_type *spvb_parse_type(hlsl_parser *parser)
{
    syntax_type *type = spvb_parse_type_after(parser, spvb_parse_qualifiers(parser, NULL));

    type->dimensions = spvb_parse_dimensions(parser);
    return type;
}
