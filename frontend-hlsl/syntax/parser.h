/* The parser: recursive descent without backtracking, with a function for each rule of the grammar.
 * Where the grammar is ambiguous, lookahead.c decides, from what name_classification.c knows of the
 * names.
 *
 * Errors are handled in panic mode. After one, the parser sees only TOKEN_END, so every open rule
 * returns by itself and reports nothing more. The loop over statements or declarations then skips
 * to the next one: see error_recovery.c. */
#ifndef SPVB_HLSL_SYNTAX_PARSER_H
#define SPVB_HLSL_SYNTAX_PARSER_H

#include "frontend-hlsl/syntax/syntax.h"

#include <string.h>

/* Bit sets of syntax_meaning. A name has several meanings if the parser cannot tell which
 * declaration it refers to: see name_classification.c. */
enum {
    MAY_BE_VALUE = 1 << SYNTAX_MEANS_VALUE,
    MAY_BE_TYPE = 1 << SYNTAX_MEANS_TYPE | 1 << SYNTAX_MEANS_TYPE_TEMPLATE,
    MAY_BE_TEMPLATE = 1 << SYNTAX_MEANS_TYPE_TEMPLATE | 1 << SYNTAX_MEANS_VALUE_TEMPLATE,
};

/* The members of a namespace, a struct or an enum. */
typedef struct syntax_scope syntax_scope;

/* All that the parser remembers of a declaration. */
typedef struct syntax_entity {
    uint8_t meanings; /* MAY_BE_ bits. None for a namespace or an undeclared name. */
    bool is_constant;
    syntax_scope *members; /* An alias or a variable has its type's. NULL if unknown. */
} syntax_entity;

/* A local, a parameter, or a template's parameter. */
typedef struct syntax_local {
    syntax_entity entity;
    const syntax_scope *within; /* The struct or namespace around it. NULL if there is no local. */
} syntax_local;

/* What the parser knows of one identifier. hlsl_name points at it. */
typedef struct syntax_binding {
    syntax_local local;
    bool is_member;          /* Some namespace, struct or enum declares it. */
    uint8_t member_meanings; /* Of all those declarations together. */
    uint8_t struct_member_meanings;
    /* Its meaning as a built-in name, or 0 until it is asked for. This cache saves 0.4% of the
     * instructions for the benchmark's 2,000-line shader. */
    uint8_t builtin;
} syntax_binding;

typedef struct saved_local {
    syntax_binding *binding;
    syntax_local local;
} saved_local;

typedef SPVB_ARRAY(saved_local) saved_locals;

/* The body of a method, which is parsed when the outermost struct around it ends. */
typedef struct deferred_body {
    syntax_declaration *method;
    const hlsl_token *start;
    syntax_scope *scope;
    saved_locals locals;
} deferred_body;

typedef SPVB_ARRAY(deferred_body) deferred_bodies;

typedef struct hlsl_parser {
    hlsl_unit *unit;
    syntax_builtin_function *builtin_meaning;
    const hlsl_token *first_token;
    const hlsl_token *token;
    /* The token's kind, or that of its second half after a split `>>` or `>=`. */
    hlsl_token_kind kind;
    bool in_panic;
    bool is_in_angles; /* `>` closes template arguments, and does not compare. */
    uint32_t unnamed_count;
    const syntax_expression *object; /* The left side of the member access being parsed. */

    syntax_scope *scope;
    bool declares_locals;
    /* The locals to restore as scopes close, innermost last. */
    saved_locals shadowed;
    uint32_t count;    /* The last number given to a scope or a search. */
    spvb_map entities; /* Members: from a scope and a name to a syntax_entity. */
    spvb_map uses;     /* The set of pairs of a scope and one in its `used`. */

    /* For deferred_bodies.c. */
    uint32_t open_structs;
    uint32_t shadowed_outside_structs;
    deferred_bodies deferred;
} hlsl_parser;

/* Where a declaration stands. */
typedef enum syntax_context {
    IN_NAMESPACE,
    IN_STRUCT,
    IN_FUNCTION,
} syntax_context;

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

static inline uint32_t order_of(const hlsl_parser *parser, const hlsl_token *token)
{
    return (uint32_t)(token - parser->first_token);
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

static inline bool spvb_parse_is_word(const hlsl_token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->name->length == strlen(word) &&
           memcmp(token->name->text, word, strlen(word)) == 0;
}

/* Reports "expected `what`, not" the current token, and enters panic mode. */
SPVB_COLD void spvb_parse_fail(hlsl_parser *parser, const char *what);
void spvb_parse_panic(hlsl_parser *parser);
SPVB_COLD void spvb_parse_report_missing(hlsl_parser *parser, hlsl_token_kind kind);

static inline void spvb_parse_expect(hlsl_parser *parser, hlsl_token_kind kind)
{
    if (!accept(parser, kind)) {
        spvb_parse_report_missing(parser, kind);
    }
}

/* In panic mode, skips the rest of the statement or declaration that began at `start`, and leaves
 * that mode. */
void spvb_parse_recover(hlsl_parser *parser, const hlsl_token *start);

/* Skips from an opening token to just after the matching closing one. */
void spvb_parse_skip_group(hlsl_parser *parser, hlsl_token_kind open, hlsl_token_kind close);

/* Names. */

/* What spvb_parse_close_scope restores. */
typedef struct scope_mark {
    uint32_t shadowed;
    syntax_scope *scope;
    bool declares_locals;
} scope_mark;

/* What is declared from here on is a member of `scope`, or local if that is NULL. */
static inline scope_mark open_scope(hlsl_parser *parser, syntax_scope *scope)
{
    scope_mark mark = {parser->shadowed.count, parser->scope, parser->declares_locals};

    parser->scope = scope ? scope : parser->scope;
    parser->declares_locals = !scope;
    return mark;
}

void spvb_parse_close_scope(hlsl_parser *parser, scope_mark mark);
syntax_scope *spvb_parse_global_scope(hlsl_parser *parser);
void spvb_parse_set_local(hlsl_parser *parser, syntax_binding *binding, syntax_local local);
/* Declares a variable, a function, an enumerator, an alias or what a `using` brings. */
void spvb_parse_declare(hlsl_parser *parser, const syntax_declaration *declaration);
/* Declares a namespace, a struct or an enum, and returns the scope for its members. */
syntax_scope *spvb_parse_declare_scope(hlsl_parser *parser, const syntax_declaration *declaration);
/* Makes lookups in `scope` also search a base or a used namespace. As in C++, a base that depends
 * on a template's parameters is searched only for qualified names. */
void spvb_parse_use(hlsl_parser *parser, syntax_scope *scope, const syntax_path *used,
                    bool is_dependent);
/* Classifies the unqualified name at `token`. */
syntax_entity spvb_parse_find(hlsl_parser *parser, const hlsl_token *token);
/* Classifies a name after `::` or a dot. `scope` is NULL if it is unknown. */
syntax_entity spvb_parse_find_in(hlsl_parser *parser, syntax_scope *scope, const hlsl_token *token);
/* The members of what a path names, and those of a value's type. NULL if they are unknown. */
syntax_scope *spvb_parse_scope_named(hlsl_parser *parser, const syntax_path *path);
syntax_scope *spvb_parse_scope_of_value(hlsl_parser *parser, const syntax_expression *value);

/* Methods. */

void spvb_parse_open_struct(hlsl_parser *parser);
/* At the end of an outermost struct, parses the deferred bodies of its methods. */
void spvb_parse_close_struct(hlsl_parser *parser);
/* Parses or defers a body. Call it at the opening brace, with the parameters in scope. */
void spvb_parse_function_body(hlsl_parser *parser, syntax_declaration *function);

/* Types. */

/* Where a path stands decides whether a `<` in it opens arguments. */
typedef enum path_use {
    PATH_OF_TYPE,     /* Always. */
    PATH_OF_VALUE,    /* After the name of a template. */
    PATH_OF_MEMBER,   /* The same, after a dot. */
    PATH_OF_NEW_NAME, /* Only before `::`. Elsewhere it opens an effect's annotations. */
} path_use;

/* A path of one name, with the span and the order of `token`. */
syntax_path *spvb_parse_new_path(hlsl_parser *parser, hlsl_name *name, const hlsl_token *token);
syntax_path *spvb_parse_long_path(hlsl_parser *parser, path_use use);
syntax_path *spvb_parse_plain_name(hlsl_parser *parser);

/* The fast path for a name without `::` or `<`. It saves 2.5% of the instructions for the
 * benchmark's 2,000-line shader. */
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
/* The rest of a type whose qualifiers have been read, without brackets. */
syntax_type *spvb_parse_type_after(hlsl_parser *parser, uint32_t qualifiers);
/* In an expression, where `decltype(x)::y` may be a value. */
syntax_type *spvb_parse_decltype(hlsl_parser *parser);
syntax_dimension *spvb_parse_dimensions(hlsl_parser *parser);

/* A type with its qualifiers and brackets, as a cast has it. */
syntax_type *spvb_parse_type(hlsl_parser *parser);

/* Lookahead. No function here consumes a token. */

/* The hlsl_qualifier at `token`, or PLAIN_QUALIFIER for a word without effect, or else 0. */
#define PLAIN_QUALIFIER (1U << 31)
uint32_t spvb_parse_qualifier_at(hlsl_parser *parser, const hlsl_token *token);

/* The token after the `>` that closes the `<` at `token`, or NULL. */
const hlsl_token *spvb_parse_after_angles(hlsl_parser *parser, const hlsl_token *token);

/* Whether the tokens from `less` up to `after` read better as two comparisons than as template
 * arguments: `a < b && c > d`. */
bool spvb_parse_sees_comparisons(const hlsl_token *less, const hlsl_token *after);
/* Whether spvb_parse_after_angles gave NULL only because of SPVB_LIMIT_HLSL_LOOKAHEAD. */
bool spvb_parse_exceeds_lookahead(hlsl_parser *parser, const hlsl_token *token);

static inline bool spvb_parse_sees_decltype(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME && token[1].kind == TOKEN_OPEN_PAREN &&
           (spvb_parse_is_word(token, "decltype") || spvb_parse_is_word(token, "__decltype"));
}

bool spvb_parse_sees_type(hlsl_parser *parser, const hlsl_token *token);
bool spvb_parse_sees_cast(hlsl_parser *parser);
bool spvb_parse_sees_parenthesized_name(const hlsl_token *token);
bool spvb_parse_sees_declaration(hlsl_parser *parser);

/* Attributes and annotations. */

void spvb_parse_attributes(hlsl_parser *parser, syntax_attribute **list);
void spvb_parse_annotations(hlsl_parser *parser, syntax_declaration *declaration,
                            syntax_context context);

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

/* Returns a list, since `int a, b;` declares two names and `;` none. Consumes the semicolon. */
syntax_declaration *spvb_parse_declaration(hlsl_parser *parser, syntax_attribute *attributes,
                                           syntax_context context);

/* From the opening brace to the closing one. */
syntax_declaration *spvb_parse_members(hlsl_parser *parser, syntax_context context);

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

/* Syntax that is skipped with a warning. */

/* Warns that `what` is ignored, and skips any names and then one bracketed group. */
void spvb_parse_skip_effect(hlsl_parser *parser, const char *what, hlsl_token_kind open,
                            hlsl_token_kind close);
/* Skips a technique or a subobject, if one starts here. */
bool spvb_parse_skip_ignored(hlsl_parser *parser);

#endif
