/* Parses a file, and its declarations of variables, functions, aliases and templates. */
#include "frontend-hlsl/syntax/parser.h"

/* What all the names of one declaration share. */
typedef struct declaration_head {
    syntax_context context;
    syntax_attribute *attributes;
    syntax_template *templates;
    const syntax_type *type;
    bool is_typedef;
} declaration_head;

syntax_declaration *spvb_parse_start_declaration(hlsl_parser *parser, syntax_declaration_kind kind,
                                                 syntax_path *path)
{
    syntax_declaration *declaration = HLSL_NEW(parser->unit, syntax_declaration);

    declaration->kind = kind;
    declaration->path = path;
    declaration->order = path ? path->order : 0;
    declaration->span = path ? path->span : parser->token[-1].span;
    declaration->is_broken = parser->in_panic;
    return declaration;
}

static void refuse_pointer(hlsl_parser *parser)
{
    if (parser->kind == TOKEN_STAR || parser->kind == TOKEN_AMPERSAND) {
        spvb_hlsl_error(parser->unit, parser->token->span,
                        "HLSL has no pointers or references; a parameter can be 'inout'");
        advance(parser);
    }
}

/* variable-tail: dimensions attributes annotations ("=" initializer)? */
static void parse_variable_tail(hlsl_parser *parser, syntax_declaration *variable,
                                syntax_context context)
{
    variable->type->dimensions = spvb_parse_dimensions(parser);
    spvb_parse_attributes(parser, &variable->attributes);
    spvb_parse_annotations(parser, variable, context);
    spvb_parse_declare(parser, variable);
    if (parser->kind == TOKEN_LESS) {
        spvb_parse_skip_effect(parser, "an annotation", TOKEN_LESS, TOKEN_GREATER);
    }
    bool has_value = accept(parser, TOKEN_ASSIGN);
    if (has_value ? spvb_parse_is_word(parser->token, "sampler_state")
                  : parser->kind == TOKEN_OPEN_BRACE) {
        spvb_parse_skip_effect(parser, "a state block", TOKEN_OPEN_BRACE, TOKEN_CLOSE_BRACE);
    } else if (has_value) {
        variable->value = spvb_parse_initializer(parser);
    }
}

/* parameter: attributes qualifiers type-name name? variable-tail */
syntax_declaration *spvb_parse_parameter(hlsl_parser *parser)
{
    syntax_attribute *attributes = NULL;
    syntax_type *type = spvb_parse_type_after(parser, spvb_parse_qualifiers(parser, &attributes));

    refuse_pointer(parser);
    syntax_declaration *parameter = spvb_parse_start_declaration(
        parser, SYNTAX_VARIABLE, parser->kind == TOKEN_NAME ? spvb_parse_plain_name(parser) : NULL);
    parameter->type = type;
    parameter->attributes = attributes;
    parse_variable_tail(parser, parameter, IN_FUNCTION);
    parameter->is_broken = parser->in_panic;
    return parameter;
}

/* parameters: "(" ("void" | parameter ("," parameter)*)? ")" */
static syntax_declaration *parse_parameters(hlsl_parser *parser)
{
    syntax_declaration *first = NULL;
    syntax_declaration **end = &first;

    advance(parser);
    if (spvb_parse_is_word(parser->token, "void") && peek(parser) == TOKEN_CLOSE_PAREN) {
        advance(parser);
    }
    for (bool has_more = parser->kind != TOKEN_CLOSE_PAREN; has_more; end = &(*end)->next) {
        *end = spvb_parse_parameter(parser);
        has_more = accept(parser, TOKEN_COMMA);
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    return first;
}

/* function-tail: parameters dimensions "const"? annotations block? */
static void parse_function_tail(hlsl_parser *parser, syntax_declaration *function)
{
    function->kind = SYNTAX_FUNCTION;
    spvb_parse_declare(parser, function);
    scope_mark scope =
        open_scope(parser, spvb_parse_scope_named(parser, function->path->qualifier));

    parser->declares_locals = true;
    function->members = parse_parameters(parser);
    function->order = order_of(parser, parser->token);
    function->type->dimensions = spvb_parse_dimensions(parser);
    function->is_const = accept(parser, TOKEN_CONST);
    spvb_parse_annotations(parser, function, IN_FUNCTION);
    function->is_definition = parser->kind == TOKEN_OPEN_BRACE;
    if (function->is_definition) {
        spvb_parse_function_body(parser, function);
    }
    spvb_parse_close_scope(parser, scope);
}

/* Each declarator needs its own copy, since attributes after its name are appended to it. */
static syntax_attribute *copy_attributes(hlsl_parser *parser, const syntax_attribute *attributes)
{
    syntax_attribute *first = NULL;

    for (syntax_attribute **end = &first; attributes; attributes = attributes->next) {
        *end = spvb_arena_copy(&parser->unit->arena, attributes, 1, sizeof *attributes);
        end = &(*end)->next;
    }
    return first;
}

/* An unnamed bit-field, as in `uint : 3;`, gets the empty name. */
static syntax_path *parse_declared_name(hlsl_parser *parser, const declaration_head *head)
{
    if (!parser->in_panic && spvb_parse_sees_parenthesized_name(parser->token)) {
        advance(parser);
        syntax_path *name = spvb_parse_plain_name(parser);

        advance(parser);
        return name;
    }
    if (head->context != IN_STRUCT || parser->kind != TOKEN_COLON || head->is_typedef ||
        (head->type->qualifiers & HLSL_STATIC)) {
        return spvb_parse_path(parser, head->templates ? PATH_OF_TYPE : PATH_OF_NEW_NAME);
    }
    return spvb_parse_new_path(parser, spvb_hlsl_name(parser->unit, ""), parser->token);
}

/* declarator: path? (function-tail | variable-tail) */
static syntax_declaration *parse_declarator(hlsl_parser *parser, const declaration_head *head)
{
    refuse_pointer(parser);
    syntax_declaration *declaration =
        spvb_parse_start_declaration(parser, head->is_typedef ? SYNTAX_ALIAS : SYNTAX_VARIABLE,
                                     parse_declared_name(parser, head));

    declaration->attributes = copy_attributes(parser, head->attributes);
    declaration->templates = head->templates;
    declaration->type = HLSL_NEW(parser->unit, syntax_type);
    *declaration->type = *head->type;
    if (head->is_typedef) {
        declaration->type->dimensions = spvb_parse_dimensions(parser);
        spvb_parse_declare(parser, declaration);
    } else if (parser->kind == TOKEN_OPEN_PAREN) {
        parse_function_tail(parser, declaration);
    } else {
        parse_variable_tail(parser, declaration, head->context);
    }
    declaration->is_broken = parser->in_panic;
    return declaration;
}

/* declarators: declarator ("," declarator)* ";", where a function's body replaces the ";" */
static syntax_declaration *parse_declarators(hlsl_parser *parser, const declaration_head *head)
{
    syntax_declaration *first = parse_declarator(parser, head);
    syntax_declaration *last = first;

    while (!last->is_definition && accept(parser, TOKEN_COMMA)) {
        last->next = parse_declarator(parser, head);
        last = last->next;
    }
    if (!last->is_definition) {
        spvb_parse_expect(parser, TOKEN_SEMICOLON);
        last->is_broken = parser->in_panic;
    }
    return first;
}

/* After a struct's closing brace, tells `} a, b;` from a forgotten semicolon and the start of the
 * next declaration. */
static bool sees_declarator(const hlsl_parser *parser)
{
    return parser->kind == TOKEN_NAME && peek(parser) != TOKEN_NAME && peek(parser) != TOKEN_LESS;
}

/* The field that `struct { ... };` declares in another struct. It has its type's name. */
static syntax_declaration *anonymous_field(hlsl_parser *parser, const syntax_type *type)
{
    syntax_declaration *field = spvb_parse_start_declaration(parser, SYNTAX_VARIABLE, type->path);

    field->type = spvb_arena_copy(&parser->unit->arena, type, 1, sizeof *type);
    field->is_anonymous = true;
    spvb_parse_use(parser, parser->scope, type->path, false);
    return field;
}

static syntax_declaration *parse_record_declaration(hlsl_parser *parser, declaration_head *head,
                                                    uint32_t qualifiers)
{
    bool is_unnamed_struct = parser->kind != TOKEN_ENUM && peek(parser) == TOKEN_OPEN_BRACE;
    syntax_declaration *record = spvb_parse_record(parser, head->templates);
    syntax_type type = {record->span, qualifiers, .path = record->path};

    if (sees_declarator(parser)) {
        head->type = &type;
        record->next = parse_declarators(parser, head);
        return record;
    }
    if (is_unnamed_struct && head->context == IN_STRUCT && !head->is_typedef) {
        record->next = anonymous_field(parser, &type);
    }
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    syntax_attribute **end = &record->attributes;
    while (*end) {
        end = &(*end)->next;
    }
    *end = head->attributes;
    return record;
}

/* typed: qualifiers "typedef"? qualifiers (record declarators? | type-name declarators) */
static syntax_declaration *parse_typed(hlsl_parser *parser, declaration_head head)
{
    uint32_t qualifiers = spvb_parse_qualifiers(parser, &head.attributes);

    head.is_typedef = accept(parser, TOKEN_TYPEDEF);
    qualifiers |= head.is_typedef ? spvb_parse_qualifiers(parser, &head.attributes) : 0;
    if (spvb_parse_sees_record(parser)) {
        return parse_record_declaration(parser, &head, qualifiers);
    }
    if (parser->kind == TOKEN_OPERATOR) {
        spvb_hlsl_error(parser->unit, parser->token->span,
                        "HLSL has no conversion operators; write a method");
        spvb_parse_panic(parser);
    }
    head.type = spvb_parse_type_after(parser, qualifiers);
    if (head.context == IN_STRUCT && parser->kind == TOKEN_OPEN_PAREN) {
        spvb_hlsl_error(parser->unit, head.type->span,
                        "a method needs a result type: HLSL has no constructors");
        spvb_parse_panic(parser);
    }
    return parser->in_panic ? NULL : parse_declarators(parser, &head);
}

/* using: "using" ("namespace" path | name attributes "=" type | "typename"? path) ";" */
static syntax_declaration *parse_using(hlsl_parser *parser, const declaration_head *head)
{
    advance(parser);
    bool is_namespace = accept(parser, TOKEN_NAMESPACE);

    accept(parser, TOKEN_TYPENAME);
    syntax_declaration *declaration =
        spvb_parse_start_declaration(parser, is_namespace ? SYNTAX_USING_NAMESPACE : SYNTAX_USING,
                                     spvb_parse_path(parser, PATH_OF_TYPE));

    declaration->templates = head->templates;
    declaration->attributes = head->attributes;
    spvb_parse_attributes(parser, &declaration->attributes);
    if (!is_namespace && !declaration->path->qualifier && accept(parser, TOKEN_ASSIGN)) {
        declaration->kind = SYNTAX_ALIAS;
        declaration->type = spvb_parse_type(parser);
    }
    declaration->order = order_of(parser, parser->token);
    if (!is_namespace) {
        spvb_parse_declare(parser, declaration);
    } else if (!parser->declares_locals) {
        spvb_parse_use(parser, parser->scope, declaration->path, false);
    }
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    declaration->is_broken = parser->in_panic;
    return declaration;
}

bool spvb_parse_sees_assertion(const hlsl_parser *parser)
{
    return peek(parser) == TOKEN_OPEN_PAREN &&
           (spvb_parse_is_word(parser->token, "_Static_assert") ||
            spvb_parse_is_word(parser->token, "static_assert"));
}

/* assertion: "_Static_assert" "(" conditional ("," string)? ")" ";" */
static syntax_declaration *parse_assertion(hlsl_parser *parser)
{
    advance(parser);
    syntax_declaration *assertion =
        spvb_parse_start_declaration(parser, SYNTAX_STATIC_ASSERTION, NULL);

    advance(parser);
    assertion->value = spvb_parse_conditional(parser);
    if (accept(parser, TOKEN_COMMA) && parser->kind == TOKEN_STRING) {
        assertion->value->next = spvb_parse_string(parser);
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
    return parser->in_panic ? NULL : assertion;
}

/* templated: template+ (using | typed) */
static syntax_declaration *parse_templated(hlsl_parser *parser, declaration_head head)
{
    scope_mark scope = open_scope(parser, NULL);

    for (syntax_template **end = &head.templates; parser->kind == TOKEN_TEMPLATE;) {
        *end = spvb_parse_template(parser);
        end = &(*end)->next;
    }
    parser->declares_locals = scope.declares_locals;
    syntax_declaration *declaration =
        parser->kind == TOKEN_USING ? parse_using(parser, &head) : parse_typed(parser, head);
    spvb_parse_close_scope(parser, scope);
    return declaration;
}

/* instantiation: "template" typed */
static syntax_declaration *parse_instantiation(hlsl_parser *parser, declaration_head head)
{
    scope_mark scope = open_scope(parser, NULL);

    head.templates = HLSL_NEW(parser->unit, syntax_template);
    head.templates->span = advance(parser)->span;
    syntax_declaration *instantiation =
        spvb_parse_start_declaration(parser, SYNTAX_INSTANTIATION, NULL);
    instantiation->members = parse_typed(parser, head);
    spvb_parse_close_scope(parser, scope);
    return parser->in_panic ? NULL : instantiation;
}

static syntax_declaration *parse_after_attributes(hlsl_parser *parser, declaration_head head)
{
    bool is_global = head.context == IN_NAMESPACE;

    if (is_global && (parser->kind == TOKEN_CBUFFER || parser->kind == TOKEN_TBUFFER)) {
        syntax_declaration *buffer = spvb_parse_buffer(parser);
        buffer->attributes = head.attributes;
        return buffer;
    }
    if (is_global && parser->kind == TOKEN_NAMESPACE) {
        return spvb_parse_namespace(parser);
    }
    if (is_global && spvb_parse_skip_ignored(parser)) {
        return NULL;
    }
    if (is_global && parser->kind == TOKEN_TEMPLATE && peek(parser) != TOKEN_LESS) {
        return parse_instantiation(parser, head);
    }
    if (parser->kind == TOKEN_TEMPLATE) {
        return parse_templated(parser, head);
    }
    if (parser->kind == TOKEN_USING) {
        return parse_using(parser, &head);
    }
    if (spvb_parse_sees_assertion(parser)) {
        return parse_assertion(parser);
    }
    return accept(parser, TOKEN_SEMICOLON) ? NULL : parse_typed(parser, head);
}

/* declaration: attributes (buffer | namespace | templated | using | assertion | typed | ";") */
syntax_declaration *spvb_parse_declaration(hlsl_parser *parser, syntax_attribute *attributes,
                                           syntax_context context)
{
    declaration_head head = {.context = context, .attributes = attributes};

    spvb_parse_attributes(parser, &head.attributes);
    spvb_hlsl_descend(parser->unit, parser->token->span);
    syntax_declaration *declarations = parse_after_attributes(parser, head);
    spvb_hlsl_ascend(parser->unit);
    return declarations;
}

static syntax_declaration *parse_declarations_until(hlsl_parser *parser, hlsl_token_kind close,
                                                    syntax_context context)
{
    syntax_declaration *first = NULL;
    syntax_declaration **end = &first;

    while (parser->kind != close && parser->kind != TOKEN_END) {
        const hlsl_token *start = parser->token;
        for (*end = spvb_parse_declaration(parser, NULL, context); *end;) {
            end = &(*end)->next;
        }
        spvb_parse_recover(parser, start);
    }
    return first;
}

/* members: "{" declaration* "}" */
syntax_declaration *spvb_parse_members(hlsl_parser *parser, syntax_context context)
{
    spvb_parse_expect(parser, TOKEN_OPEN_BRACE);
    syntax_declaration *members = parse_declarations_until(parser, TOKEN_CLOSE_BRACE, context);
    spvb_parse_expect(parser, TOKEN_CLOSE_BRACE);
    return members;
}

/* file: declaration* */
syntax_declaration *spvb_hlsl_parse(hlsl_unit *unit, const hlsl_token *tokens,
                                    syntax_builtin_function *builtin_meaning)
{
    hlsl_parser parser = {unit, builtin_meaning, tokens, tokens, .kind = tokens->kind};

    parser.scope = spvb_parse_global_scope(&parser);

    return parse_declarations_until(&parser, TOKEN_END, IN_NAMESPACE);
}
