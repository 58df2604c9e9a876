/* The parser's state and its rules. Each rule's function is named for it.
 *
 * After a syntax error the parser is lost: it sees TOKEN_END, so every rule winds down by itself
 * and says nothing more. The statement or declaration around the error then finds the way again. */
#ifndef SPVB_HLSL_SYNTAX_PARSER_H
#define SPVB_HLSL_SYNTAX_PARSER_H

#include "frontend-hlsl/syntax/syntax.h"

#include <string.h>

/* What the parser knows of a name. It follows scopes only as far as parsing needs: a name that is
 * qualified is taken for what anything of its qualifier's name declared it as. If nothing did, or
 * if it is out of scope, it is taken for what it was declared as anywhere but in a function. */
typedef struct syntax_binding {
    bool is_in_scope;
    bool is_constant;
    bool has_meaning;
    uint8_t meaning;
    uint8_t anywhere; /* A bit for each syntax_meaning. */
} syntax_binding;

typedef struct shadowed_binding {
    syntax_binding *binding;
    syntax_binding before;
} shadowed_binding;

typedef struct hlsl_parser {
    hlsl_unit *unit;
    syntax_builtin_function *builtin_meaning;
    const hlsl_token *token;
    hlsl_token_kind kind; /* The token's, unless it is half read, as `>>` may be. */
    bool is_lost;
    bool is_in_angles; /* `>` closes template arguments, and does not compare. */
    uint32_t unnamed_count;
    SPVB_ARRAY(shadowed_binding) shadowed;
    /* The struct, enum or namespace whose members these are. NULL among locals and parameters. */
    hlsl_name *owner;
    spvb_map members; /* From an owner's name and a member's to bits of syntax_meaning. */
} hlsl_parser;

typedef enum syntax_place {
    IN_NAMESPACE,
    IN_STRUCT,
    IN_FUNCTION,
} syntax_place;

/* Tokens. */

static inline const hlsl_token *advance(hlsl_parser *parser)
{
    const hlsl_token *token = parser->token;

    if (parser->kind != TOKEN_END) {
        parser->kind = (++parser->token)->kind;
    }
    return token;
}

static inline bool accept(hlsl_parser *parser, hlsl_token_kind kind)
{
    if (parser->kind != kind) {
        return false;
    }
    advance(parser);
    return true;
}

/* The kind of the token after the current one. */
static inline hlsl_token_kind peek(const hlsl_parser *parser)
{
    return parser->kind == TOKEN_END ? TOKEN_END : parser->token[1].kind;
}

/* From `start` to the last token that was read. */
static inline hlsl_span span_from(const hlsl_parser *parser, const hlsl_token *start)
{
    return parser->token > start + 1
               ? spvb_hlsl_join(parser->unit, start->span, parser->token[-1].span)
               : start->span;
}

static inline bool is_prefix(hlsl_token_kind kind)
{
    return kind == TOKEN_PLUS || kind == TOKEN_MINUS || kind == TOKEN_NOT || kind == TOKEN_TILDE ||
           kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT;
}

/* Whether a token is a name with this spelling. */
static inline bool spvb_parse_is_word(const hlsl_token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->name->length == strlen(word) &&
           memcmp(token->name->text, word, strlen(word)) == 0;
}

/* Reports "expected `what`, not" the current token, and is lost. */
SPVB_COLD void spvb_parse_fail(hlsl_parser *parser, const char *what);
void spvb_parse_give_up(hlsl_parser *parser);
SPVB_COLD void spvb_parse_report_missing(hlsl_parser *parser, hlsl_token_kind kind);

static inline void spvb_parse_expect(hlsl_parser *parser, hlsl_token_kind kind)
{
    if (!accept(parser, kind)) {
        spvb_parse_report_missing(parser, kind);
    }
}

/* If lost, skips the rest of the statement or declaration that began at `start`. */
void spvb_parse_recover(hlsl_parser *parser, const hlsl_token *start);

/* Skips from an opening token to behind its partner. */
void spvb_parse_skip_group(hlsl_parser *parser, hlsl_token_kind open, hlsl_token_kind close);

/* Names. */

/* What to go back to at the end of a scope. */
typedef struct scope_mark {
    uint32_t shadowed;
    hlsl_name *owner;
} scope_mark;

static inline scope_mark open_scope(hlsl_parser *parser, hlsl_name *owner)
{
    scope_mark mark = {parser->shadowed.count, parser->owner};

    parser->owner = owner;
    return mark;
}

void spvb_parse_close_scope(hlsl_parser *parser, scope_mark mark);
void spvb_parse_declare(hlsl_parser *parser, const syntax_declaration *declaration);

/* The meaning of the name at `token`, which may follow `::` or a dot. */
syntax_meaning spvb_parse_meaning(hlsl_parser *parser, const hlsl_token *token, bool is_qualified);

/* Types. */

/* Where a path stands decides whether a `<` in it opens arguments. */
typedef enum path_use {
    PATH_OF_TYPE,     /* Always. */
    PATH_OF_VALUE,    /* After the name of a template. */
    PATH_OF_MEMBER,   /* The same, after a dot. */
    PATH_OF_NEW_NAME, /* Only in a qualifier. Elsewhere it opens an effect's annotations. */
} path_use;

syntax_path *spvb_parse_long_path(hlsl_parser *parser, path_use use);
syntax_path *spvb_parse_plain_name(hlsl_parser *parser);

static inline bool sees_one_name(const hlsl_parser *parser)
{
    return parser->kind == TOKEN_NAME && peek(parser) != TOKEN_LESS &&
           peek(parser) != TOKEN_COLON_COLON;
}

static inline syntax_path *spvb_parse_path(hlsl_parser *parser, path_use use)
{
    return sees_one_name(parser) ? spvb_parse_plain_name(parser)
                                 : spvb_parse_long_path(parser, use);
}

/* Attributes may stand among qualifiers. If `attributes` is not NULL, they are added to it. */
uint32_t spvb_parse_qualifiers(hlsl_parser *parser, syntax_attribute **attributes);
syntax_type *spvb_parse_type_after(hlsl_parser *parser, uint32_t qualifiers);
syntax_dimension *spvb_parse_dimensions(hlsl_parser *parser);

/* A type with its qualifiers and brackets, as a cast has it. */
syntax_type *spvb_parse_type(hlsl_parser *parser);

/* Looking ahead. */

/* The bit of the qualifier at `token`, or PLAIN_QUALIFIER for one that means nothing, or 0. */
#define PLAIN_QUALIFIER (1U << 31)
uint32_t spvb_parse_qualifier_at(hlsl_parser *parser, const hlsl_token *token);

/* Behind the `>` that closes the `<` at `token`, or NULL. */
const hlsl_token *spvb_parse_behind_angles(const hlsl_token *token);

/* Whether that gave NULL only because it may look no further. */
bool spvb_parse_outruns_lookahead(const hlsl_token *token);

static inline bool spvb_parse_sees_decltype(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME && token[1].kind == TOKEN_OPEN_PAREN &&
           (spvb_parse_is_word(token, "decltype") || spvb_parse_is_word(token, "__decltype"));
}

bool spvb_parse_sees_type(hlsl_parser *parser, const hlsl_token *token);
bool spvb_parse_sees_cast(hlsl_parser *parser);
bool spvb_parse_sees_declaration(hlsl_parser *parser);

/* Attributes and annotations. */

void spvb_parse_attributes(hlsl_parser *parser, syntax_attribute **list);
void spvb_parse_annotations(hlsl_parser *parser, syntax_declaration *declaration,
                            syntax_place place);

/* Expressions. */

syntax_expression *spvb_parse_node(hlsl_parser *parser, syntax_expression_kind kind,
                                   hlsl_span span);
syntax_expression *spvb_parse_number(hlsl_parser *parser);
syntax_expression *spvb_parse_string(hlsl_parser *parser);
syntax_expression *spvb_parse_character(hlsl_parser *parser);
syntax_expression *spvb_parse_expression(hlsl_parser *parser);
syntax_expression *spvb_parse_conditional(hlsl_parser *parser);
syntax_expression *spvb_parse_initializer(hlsl_parser *parser);

/* From the opening parenthesis to the closing one. */
syntax_expression *spvb_parse_arguments(hlsl_parser *parser);

/* Statements and declarations. */

syntax_statement *spvb_parse_block(hlsl_parser *parser);

/* A list, since one may declare several names, or none. It reads the closing semicolon. */
syntax_declaration *spvb_parse_declaration(hlsl_parser *parser, syntax_attribute *attributes,
                                           syntax_place place);

/* From the opening brace to the closing one. */
syntax_declaration *spvb_parse_members(hlsl_parser *parser, syntax_place place);

/* One name with its type, as a parameter or a condition declares it. */
syntax_declaration *spvb_parse_parameter(hlsl_parser *parser);

syntax_declaration *spvb_parse_start_declaration(hlsl_parser *parser, syntax_declaration_kind kind,
                                                 syntax_path *path);
bool spvb_parse_sees_assertion(const hlsl_parser *parser);
bool spvb_parse_sees_record(hlsl_parser *parser);
syntax_declaration *spvb_parse_record(hlsl_parser *parser, syntax_template *templates);
syntax_declaration *spvb_parse_buffer(hlsl_parser *parser);
syntax_declaration *spvb_parse_namespace(hlsl_parser *parser);
syntax_template *spvb_parse_template(hlsl_parser *parser);

/* What is ignored. */

/* Skips any names, and then a group. */
void spvb_parse_skip_effect(hlsl_parser *parser, const char *what, hlsl_token_kind open,
                            hlsl_token_kind close);
/* Skips a technique or a subobject, if one starts here. */
bool spvb_parse_skip_ignored(hlsl_parser *parser);

#endif
