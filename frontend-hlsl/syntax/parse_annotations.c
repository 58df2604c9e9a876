/* Parses what stands around a declaration: attributes before it, and semantics, registers and
 * bit-field widths after it. */
#include "frontend-hlsl/syntax/parser.h"

#include <string.h>

/* A name or a keyword. Keywords are the token kinds from TOKEN_BREAK on. */
static hlsl_name *parse_word(hlsl_parser *parser)
{
    return parser->kind >= TOKEN_BREAK ? advance(parser)->name
                                       : spvb_parse_plain_name(parser)->name;
}

/* attribute: (name "::")? name arguments? */
static syntax_attribute *parse_attribute(hlsl_parser *parser)
{
    const hlsl_token *start = parser->token;
    syntax_attribute *attribute = HLSL_NEW(parser->unit, syntax_attribute);

    attribute->name = parse_word(parser);
    if (accept(parser, TOKEN_COLON_COLON)) {
        attribute->scope = attribute->name;
        attribute->name = parse_word(parser);
    }
    attribute->span = span_from(parser, start);
    if (parser->kind == TOKEN_OPEN_PAREN) {
        attribute->arguments = spvb_parse_arguments(parser);
    }
    return attribute;
}

/* attributes: ("[" attribute ("," attribute)* "]" | "[[" attribute ("," attribute)* "]]")* */
void spvb_parse_attributes(hlsl_parser *parser, syntax_attribute **list)
{
    while (accept(parser, TOKEN_OPEN_BRACKET)) {
        bool is_double = accept(parser, TOKEN_OPEN_BRACKET);
        while (*list) {
            list = &(*list)->next;
        }
        for (bool has_more = parser->kind != TOKEN_CLOSE_BRACKET; has_more;) {
            syntax_attribute *attribute = parse_attribute(parser);
            *list = parser->in_panic ? NULL : attribute;
            list = &attribute->next;
            has_more = accept(parser, TOKEN_COMMA);
        }
        spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
        if (is_double) {
            spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
        }
    }
}

/* The number that ends a word such as `t12` or `space3`. */
static uint32_t number_after(hlsl_parser *parser, const syntax_path *word, size_t letters,
                             const char *example)
{
    const char *digits = word->name->text + letters;
    uint64_t number = 0;

    for (; *digits >= '0' && *digits <= '9' && number <= UINT32_MAX; digits++) {
        number = number * 10 + (uint64_t)(*digits - '0');
    }
    if (!parser->in_panic && (*digits || word->name->length == letters || number > UINT32_MAX)) {
        spvb_hlsl_error(parser->unit, word->span, "expected something like '%s', not '%s'", example,
                        word->name->text);
    }
    return (uint32_t)number;
}

static bool is_space(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME && strncmp(token->name->text, "space", strlen("space")) == 0;
}

/* slot: name ("[" number "]")?, where the number is added to the name's */
static void parse_slot(hlsl_parser *parser, hlsl_register *slot)
{
    const syntax_path *word = spvb_parse_plain_name(parser);
    bool is_bare = word->name->length == 1;

    slot->letter = (char)(word->name->text[0] | ' ');
    slot->number = is_bare ? 0 : number_after(parser, word, 1, slot->letter == 'c' ? "c0" : "t0");
    if (!accept(parser, TOKEN_OPEN_BRACKET)) {
        return;
    }
    const syntax_expression *offset = spvb_parse_conditional(parser);
    if (offset->kind == SYNTAX_INTEGER) {
        slot->number += (uint32_t)offset->integer;
    } else if (offset->kind != SYNTAX_ERROR) {
        spvb_hlsl_error(parser->unit, offset->span, "a register's offset must be a number");
    }
    spvb_parse_expect(parser, TOKEN_CLOSE_BRACKET);
}

/* register: "register" "(" ((profile ",")? slot ("," space)? | space) ")" */
static void parse_register(hlsl_parser *parser, hlsl_register *slot)
{
    if (parser->kind == TOKEN_NAME && peek(parser) == TOKEN_COMMA && !is_space(parser->token + 2)) {
        slot->profile = advance(parser)->name;
        advance(parser);
    }
    slot->has_space = is_space(parser->token);
    if (!slot->has_space) {
        parse_slot(parser, slot);
        slot->has_space = accept(parser, TOKEN_COMMA);
    }
    if (slot->has_space && !is_space(parser->token)) {
        spvb_parse_fail(parser, "something like 'space0'");
    } else if (slot->has_space) {
        slot->space =
            number_after(parser, spvb_parse_plain_name(parser), strlen("space"), "space0");
    }
}

/* packoffset: "packoffset" "(" slot ("." lane)? ")" */
static void parse_packoffset(hlsl_parser *parser, hlsl_register *slot)
{
    static const char lanes[] = "xyzwrgba";

    parse_slot(parser, slot);
    if (!accept(parser, TOKEN_DOT)) {
        return;
    }
    const char *lane = parser->kind == TOKEN_NAME && parser->token->name->length == 1
                           ? strchr(lanes, parser->token->name->text[0])
                           : NULL;
    if (lane) {
        slot->component = (uint32_t)(lane - lanes) % 4;
        advance(parser);
    } else {
        spvb_parse_fail(parser, "'x', 'y', 'z' or 'w'");
    }
}

/* `register(...)` or `packoffset(...)`, which is appended to `list`. */
static void parse_register_clause(hlsl_parser *parser, hlsl_register **list,
                                  void (*parse_inside)(hlsl_parser *, hlsl_register *))
{
    const hlsl_token *start = advance(parser);

    while (*list) {
        list = &(*list)->next;
    }
    *list = HLSL_NEW(parser->unit, hlsl_register);
    spvb_parse_expect(parser, TOKEN_OPEN_PAREN);
    parse_inside(parser, *list);
    spvb_parse_expect(parser, TOKEN_CLOSE_PAREN);
    (*list)->span = span_from(parser, start);
}

/* A name after the colon is a semantic, unless it is known to be a constant. */
static bool sees_bit_width(hlsl_parser *parser, const syntax_declaration *field)
{
    if (parser->kind != TOKEN_NAME || peek(parser) == TOKEN_COLON_COLON) {
        return true;
    }
    return spvb_parse_find(parser, parser->token).is_constant &&
           parser->token->name != field->path->name;
}

static void parse_annotation(hlsl_parser *parser, syntax_declaration *declaration, bool is_field)
{
    hlsl_annotations *annotations = &declaration->annotations;
    const hlsl_token *token = parser->token;
    bool has_arguments = peek(parser) == TOKEN_OPEN_PAREN;

    if (spvb_parse_is_word(token, "register")) {
        parse_register_clause(parser, &annotations->registers, parse_register);
    } else if (spvb_parse_is_word(token, "packoffset")) {
        parse_register_clause(parser, &annotations->packoffset, parse_packoffset);
    } else if (has_arguments &&
               (spvb_parse_is_word(token, "read") || spvb_parse_is_word(token, "write"))) {
        /* Which stages touch a field of a ray's payload is a hint that SPIR-V has no use for. */
        advance(parser);
        spvb_parse_skip_group(parser, TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN);
    } else if (is_field && sees_bit_width(parser, declaration)) {
        declaration->bit_width = spvb_parse_conditional(parser);
    } else if (accept(parser, TOKEN_NAME)) {
        annotations->semantic = token->name;
        annotations->semantic_span = token->span;
    } else {
        spvb_parse_fail(parser, "a semantic or 'register'");
    }
}

/* annotations: (":" (semantic | register | packoffset | bit-width))* */
void spvb_parse_annotations(hlsl_parser *parser, syntax_declaration *declaration,
                            syntax_context context)
{
    bool is_field = context == IN_STRUCT && declaration->kind == SYNTAX_VARIABLE;

    while (accept(parser, TOKEN_COLON)) {
        parse_annotation(parser, declaration, is_field);
    }
}
