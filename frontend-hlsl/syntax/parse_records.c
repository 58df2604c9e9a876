/* Parses the declarations that have members: structs, enums, cbuffers and namespaces. */
#include "frontend-hlsl/syntax/parser.h"

static bool sees_interface(const hlsl_parser *parser)
{
    return spvb_parse_is_word(parser->token, "interface") && peek(parser) == TOKEN_NAME;
}

/* Whether a struct or an enum is declared here, and not just named as in `struct S s;`. */
bool spvb_parse_sees_record(hlsl_parser *parser)
{
    if (parser->kind != TOKEN_STRUCT && parser->kind != TOKEN_CLASS && parser->kind != TOKEN_ENUM) {
        return sees_interface(parser);
    }
    const hlsl_token *token = parser->token + 1;
    if (token->kind != TOKEN_NAME) {
        return true;
    }
    do {
        token += token->kind == TOKEN_COLON_COLON;
        token =
            token[1].kind == TOKEN_LESS ? spvb_parse_after_angles(parser, token + 1) : token + 1;
    } while (token && token->kind == TOKEN_COLON_COLON && token[1].kind == TOKEN_NAME);
    return !token || token->kind == TOKEN_OPEN_BRACE || token->kind == TOKEN_COLON ||
           token->kind == TOKEN_SEMICOLON;
}

static syntax_path *parse_optional_name(hlsl_parser *parser)
{
    if (parser->kind != TOKEN_OPEN_BRACE && parser->kind != TOKEN_COLON) {
        return spvb_parse_path(parser, PATH_OF_TYPE);
    }
    const char *name = spvb_hlsl_format(parser->unit, "(unnamed %u)", ++parser->unnamed_count);

    return spvb_parse_new_path(parser, spvb_hlsl_name(parser->unit, name), parser->token - 1);
}

/* Whether any of the tokens names a local. In a list of bases, that is taken for a template's
 * parameter, which makes the base dependent. */
static bool names_local(const hlsl_token *token, const hlsl_token *end)
{
    while (token < end && !(token->kind == TOKEN_NAME && token->name->binding &&
                            token->name->binding->local.within)) {
        token++;
    }
    return token < end;
}

/* bases: ":" type ("," type)* */
static syntax_argument *parse_bases(hlsl_parser *parser, syntax_scope *members)
{
    syntax_argument *first = NULL;
    syntax_argument **end = &first;

    for (bool has_more = accept(parser, TOKEN_COLON); has_more; end = &(*end)->next) {
        *end = HLSL_NEW(parser->unit, syntax_argument);
        const hlsl_token *start = parser->token;

        (*end)->type = spvb_parse_type_after(parser, 0);
        spvb_parse_use(parser, members, (*end)->type->path, names_local(start, parser->token));
        has_more = accept(parser, TOKEN_COMMA);
    }
    return first;
}

/* struct: ("struct" | "class" | "interface") attributes path? bases? members? */
static syntax_declaration *parse_struct(hlsl_parser *parser, syntax_template *templates)
{
    syntax_attribute *attributes = NULL;

    advance(parser);
    spvb_parse_attributes(parser, &attributes);
    syntax_declaration *record =
        spvb_parse_start_declaration(parser, SYNTAX_STRUCT, parse_optional_name(parser));
    record->attributes = attributes;
    record->templates = templates;
    syntax_scope *members = spvb_parse_declare_scope(parser, record);
    scope_mark scope = open_scope(parser, members);

    record->bases = parse_bases(parser, members);
    record->is_definition = parser->kind == TOKEN_OPEN_BRACE || record->bases;
    if (record->is_definition) {
        spvb_parse_open_struct(parser);
        record->members = spvb_parse_members(parser, IN_STRUCT);
        spvb_parse_close_struct(parser);
    }
    spvb_parse_close_scope(parser, scope);
    return record;
}

/* enumerators: "{" (name ("=" conditional)? ","?)* "}" */
static syntax_declaration *parse_enumerators(hlsl_parser *parser)
{
    syntax_declaration *first = NULL;
    syntax_declaration **end = &first;

    advance(parser);
    for (bool has_more = true; has_more && parser->kind != TOKEN_CLOSE_BRACE; end = &(*end)->next) {
        *end =
            spvb_parse_start_declaration(parser, SYNTAX_ENUMERATOR, spvb_parse_plain_name(parser));
        (*end)->value = accept(parser, TOKEN_ASSIGN) ? spvb_parse_conditional(parser) : NULL;
        spvb_parse_declare(parser, *end);
        has_more = accept(parser, TOKEN_COMMA);
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_BRACE);
    return first;
}

/* enum: "enum" ("class" | "struct")? path? (":" type)? enumerators? */
static syntax_declaration *parse_enum(hlsl_parser *parser)
{
    advance(parser);
    bool is_scoped = accept(parser, TOKEN_CLASS) || accept(parser, TOKEN_STRUCT);
    syntax_declaration *record =
        spvb_parse_start_declaration(parser, SYNTAX_ENUM, parse_optional_name(parser));

    syntax_scope *members = spvb_parse_declare_scope(parser, record);

    record->is_scoped = is_scoped;
    record->type = accept(parser, TOKEN_COLON) ? spvb_parse_type(parser) : NULL;
    record->is_definition = parser->kind == TOKEN_OPEN_BRACE;
    scope_mark scope = open_scope(parser, members);
    record->members = record->is_definition ? parse_enumerators(parser) : NULL;
    spvb_parse_close_scope(parser, scope);
    for (const syntax_declaration *each = record->members; each && !is_scoped; each = each->next) {
        spvb_parse_declare(parser, each);
    }
    return record;
}

syntax_declaration *spvb_parse_record(hlsl_parser *parser, syntax_template *templates)
{
    syntax_declaration *record =
        parser->kind == TOKEN_ENUM ? parse_enum(parser) : parse_struct(parser, templates);

    record->is_broken = parser->in_panic;
    return record;
}

/* buffer: ("cbuffer" | "tbuffer") name? annotations members */
syntax_declaration *spvb_parse_buffer(hlsl_parser *parser)
{
    bool is_texture = advance(parser)->kind == TOKEN_TBUFFER;
    syntax_declaration *buffer =
        spvb_parse_start_declaration(parser, SYNTAX_BUFFER, parse_optional_name(parser));

    buffer->is_texture = is_texture;
    buffer->is_definition = true;
    spvb_parse_annotations(parser, buffer, IN_NAMESPACE);
    buffer->members = spvb_parse_members(parser, IN_NAMESPACE);
    return buffer;
}

/* namespace: "namespace" (name ("::" name)*)? members | "namespace" name "=" path ";"
 * The members of one without a name are those of the namespace around it. */
syntax_declaration *spvb_parse_namespace(hlsl_parser *parser)
{
    advance(parser);
    if (parser->kind == TOKEN_OPEN_BRACE) {
        return spvb_parse_members(parser, IN_NAMESPACE);
    }
    syntax_declaration *space =
        spvb_parse_start_declaration(parser, SYNTAX_NAMESPACE, spvb_parse_plain_name(parser));

    if (accept(parser, TOKEN_ASSIGN)) {
        space->kind = SYNTAX_NAMESPACE_ALIAS;
        space->type = HLSL_NEW(parser->unit, syntax_type);
        space->type->path = spvb_parse_path(parser, PATH_OF_TYPE);
        spvb_parse_declare(parser, space);
        spvb_parse_expect(parser, TOKEN_SEMICOLON);
        space->is_broken = parser->in_panic;
        return space;
    }
    scope_mark scope = open_scope(parser, spvb_parse_declare_scope(parser, space));

    space->is_definition = true;
    spvb_hlsl_descend(parser->unit, space->span);
    space->members = parser->kind == TOKEN_COLON_COLON ? spvb_parse_namespace(parser)
                                                       : spvb_parse_members(parser, IN_NAMESPACE);
    spvb_hlsl_ascend(parser->unit);
    spvb_parse_close_scope(parser, scope);
    return space;
}
