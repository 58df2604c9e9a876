/* Resolves the ambiguities of the grammar by lookahead. Each function scans tokens without
 * consuming them and answers one question, so the parser never backtracks and builds no node that
 * it throws away.
 *
 *     (T)-x           a cast or a subtraction?
 *     a<b, c>(d)      a call of a template, or two comparisons?
 *     T (x) = 1;      a declaration or an expression?
 *     sample s;       is `sample` a qualifier or a type?
 *
 * The first evidence is what the names mean: see name_classification.c. If a name may have several
 * meanings, as `T::x` may, the token after it decides. So `(T::x) y` is a cast, since no operator
 * can start with a name. If doubt remains, the parser builds a value, and the checker corrects that
 * once it knows the name: see check/expressions/ambiguous_casts.c.
 *
 * A scan for a closing bracket stops after SPVB_LIMIT_HLSL_LOOKAHEAD tokens, so that a long chain
 * such as `a < a < a < ...` does not take quadratic time. */
#include "frontend-hlsl/syntax/parser.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t keyword_qualifiers[TOKEN_KIND_COUNT] = {
    [TOKEN_CONST] = HLSL_CONST,       [TOKEN_EXPORT] = HLSL_EXPORT,
    [TOKEN_EXTERN] = HLSL_EXTERN,     [TOKEN_IN] = HLSL_IN,
    [TOKEN_INLINE] = PLAIN_QUALIFIER, [TOKEN_INOUT] = HLSL_IN | HLSL_OUT,
    [TOKEN_OUT] = HLSL_OUT,           [TOKEN_STATIC] = HLSL_STATIC,
};

/* Contextual keywords, sorted for bsearch. Each is a qualifier only before a type, and is an
 * ordinary name anywhere else. */
static const struct word_qualifier {
    char word[20];
    uint32_t qualifier;
} word_qualifiers[] = {
    {"center", PLAIN_QUALIFIER},
    {"centroid", HLSL_CENTROID},
    {"column_major", HLSL_COLUMN_MAJOR},
    {"globallycoherent", HLSL_COHERENT},
    {"groupshared", HLSL_GROUPSHARED},
    {"indices", HLSL_INDICES},
    {"line", HLSL_LINE},
    {"lineadj", HLSL_LINE_ADJACENT},
    {"linear", HLSL_LINEAR},
    {"nointerpolation", HLSL_NOINTERPOLATION},
    {"noperspective", HLSL_NOPERSPECTIVE},
    {"payload", HLSL_PAYLOAD},
    {"point", HLSL_POINT},
    {"precise", HLSL_PRECISE},
    {"primitives", HLSL_PRIMITIVES},
    {"reordercoherent", HLSL_COHERENT},
    {"row_major", HLSL_ROW_MAJOR},
    {"sample", HLSL_SAMPLE},
    {"shared", PLAIN_QUALIFIER},
    {"snorm", HLSL_SNORM},
    {"triangle", HLSL_TRIANGLE},
    {"triangleadj", HLSL_TRIANGLE_ADJACENT},
    {"uniform", HLSL_UNIFORM},
    {"unorm", HLSL_UNORM},
    {"vertices", HLSL_VERTICES},
    {"volatile", PLAIN_QUALIFIER},
};

static int compare_word(const void *word, const void *row)
{
    return strcmp(word, ((const struct word_qualifier *)row)->word);
}

static bool opens_record(hlsl_token_kind kind)
{
    return kind == TOKEN_STRUCT || kind == TOKEN_CLASS || kind == TOKEN_ENUM;
}

static bool can_follow_qualifier(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_TYPENAME ||
           token->kind == TOKEN_TYPEDEF || keyword_qualifiers[token->kind] ||
           opens_record(token->kind) ||
           (token->kind == TOKEN_OPEN_BRACKET && token[1].kind == TOKEN_OPEN_BRACKET);
}

uint32_t spvb_parse_qualifier_at(hlsl_parser *parser, const hlsl_token *token)
{
    if (token->kind != TOKEN_NAME) {
        return keyword_qualifiers[token->kind];
    }
    if (spvb_parse_is_word(token, "unsigned")) {
        return HLSL_UNSIGNED;
    }
    if (!can_follow_qualifier(token + 1)) {
        return 0;
    }
    /* The source may have a type of this name: in `payload p` the word is that type, and in
     * `payload payload p` the first one is the qualifier. */
    if ((spvb_parse_find(parser, token).meanings & MAY_BE_TYPE) &&
        (token[1].kind != TOKEN_NAME || token[2].kind != TOKEN_NAME)) {
        return 0;
    }
    const struct word_qualifier *found =
        bsearch(token->name->text, word_qualifiers, SPVB_COUNT_OF(word_qualifiers),
                sizeof *word_qualifiers, compare_word);
    return found ? found->qualifier : 0;
}

/* Whether a `<` after this token may open template arguments. It may not after a known value, such
 * as the N of `A<N < 4>`. It may after an unknown name, which may be declared later. */
static bool may_take_arguments(hlsl_parser *parser, const hlsl_token *token)
{
    if (token->kind != TOKEN_NAME || token[-1].kind == TOKEN_TEMPLATE) {
        return token->kind == TOKEN_NAME;
    }
    bool is_qualified = token[-1].kind == TOKEN_COLON_COLON || token[-1].kind == TOKEN_DOT;
    syntax_entity entity =
        is_qualified ? spvb_parse_find_in(parser, NULL, token) : spvb_parse_find(parser, token);

    return entity.meanings != MAY_BE_VALUE;
}

/* Returns the `>` that closes the `<` at `token` and sets `is_found`, or returns the token at which
 * the search gave up. Angles inside parentheses do not count. */
static const hlsl_token *seek_closing_angle(hlsl_parser *parser, const hlsl_token *token,
                                            bool *is_found)
{
    const hlsl_token *first = token;
    int angles = 0;
    int parentheses = 0;

    for (; parentheses >= 0 && token - first < SPVB_LIMIT_HLSL_LOOKAHEAD; token++) {
        hlsl_token_kind kind = token->kind;
        if (kind == TOKEN_END || kind == TOKEN_SEMICOLON || kind == TOKEN_OPEN_BRACE) {
            break;
        }
        parentheses += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
        if (parentheses == 0) {
            angles +=
                kind == TOKEN_LESS && (token == first || may_take_arguments(parser, token - 1));
            angles -= kind == TOKEN_GREATER;
            angles -= kind == TOKEN_SHIFT_RIGHT ? 2 : 0;
        }
        if (angles <= 0) {
            *is_found = true;
            break;
        }
    }
    return token;
}

const hlsl_token *spvb_parse_after_angles(hlsl_parser *parser, const hlsl_token *token)
{
    bool is_found = false;
    const hlsl_token *last = seek_closing_angle(parser, token, &is_found);

    return is_found ? last + 1 : NULL;
}

/* Whether the token can start an operand but, unlike `-` or `(`, cannot continue an expression. */
static bool only_starts_operand(hlsl_token_kind kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_NOT || kind == TOKEN_TILDE ||
           kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_THIS;
}

bool spvb_parse_sees_comparisons(const hlsl_token *less, const hlsl_token *after)
{
    int depth = 0;

    for (const hlsl_token *token = less + 1; token < after; token++) {
        depth += (token->kind == TOKEN_OPEN_PAREN) - (token->kind == TOKEN_CLOSE_PAREN);
        if (!depth && (token->kind == TOKEN_AND || token->kind == TOKEN_OR ||
                       token->kind == TOKEN_QUESTION)) {
            return after->kind != TOKEN_COLON_COLON;
        }
    }
    return only_starts_operand(after->kind);
}

bool spvb_parse_exceeds_lookahead(hlsl_parser *parser, const hlsl_token *token)
{
    bool is_found = false;

    return seek_closing_angle(parser, token, &is_found) - token == SPVB_LIMIT_HLSL_LOOKAHEAD;
}

static const hlsl_token *after_group(const hlsl_token *token, hlsl_token_kind open,
                                     hlsl_token_kind close)
{
    const hlsl_token *first = token;

    for (int depth = 0; token->kind != TOKEN_END && token - first < SPVB_LIMIT_HLSL_LOOKAHEAD;
         token++) {
        depth += (token->kind == open) - (token->kind == close);
        if (!depth) {
            return token + 1;
        }
    }
    return token;
}

/* Where a path ends, and what its last name may mean. */
typedef struct scanned_path {
    const hlsl_token *end; /* NULL if there is no path. */
    uint8_t meanings;
} scanned_path;

static scanned_path scan_path(hlsl_parser *parser, const hlsl_token *token)
{
    scanned_path path = {0};
    if (spvb_parse_sees_decltype(token)) {
        path = (scanned_path){after_group(token + 1, TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN),
                              1 << SYNTAX_MEANS_TYPE};
        if (path.end->kind != TOKEN_COLON_COLON) {
            return path;
        }
        token = path.end;
    }
    bool is_qualified = token->kind == TOKEN_COLON_COLON;
    syntax_entity entity = {.members =
                                is_qualified && !path.end ? spvb_parse_global_scope(parser) : NULL};

    for (token += is_qualified; token->kind == TOKEN_NAME; is_qualified = true) {
        bool is_template = is_qualified && token[-1].kind == TOKEN_TEMPLATE;

        entity = is_qualified ? spvb_parse_find_in(parser, entity.members, token)
                              : spvb_parse_find(parser, token);
        path = (scanned_path){token + 1, entity.meanings};
        if (path.end->kind == TOKEN_LESS && (is_template || entity.meanings != MAY_BE_VALUE)) {
            const hlsl_token *after = spvb_parse_after_angles(parser, path.end);

            path.end = after ? after : path.end;
        }
        if (path.end->kind != TOKEN_COLON_COLON) {
            break;
        }
        token = path.end + 1 + (path.end[1].kind == TOKEN_TEMPLATE);
    }
    return path;
}

/* A name that may be a type or a value is parsed as a value. The checker can still take it for a
 * type. */
static bool is_surely_type(scanned_path path)
{
    return path.meanings && !(path.meanings & ~MAY_BE_TYPE);
}

/* Whether a keyword or a qualifier shows that a type starts here. `unsigned(x)` is a value. */
static bool sees_type_word(hlsl_parser *parser, const hlsl_token *token)
{
    return token->kind == TOKEN_TYPENAME || opens_record(token->kind) ||
           (spvb_parse_qualifier_at(parser, token) && token[1].kind != TOKEN_OPEN_PAREN);
}

bool spvb_parse_sees_type(hlsl_parser *parser, const hlsl_token *token)
{
    if (sees_type_word(parser, token)) {
        return true;
    }
    scanned_path path = scan_path(parser, token);
    return path.end && is_surely_type(path) && path.end->kind != TOKEN_OPEN_PAREN;
}

/* A brace starts no operand, but `(T){...}` gets a better message if it is parsed as a cast. */
static bool may_start_operand(hlsl_token_kind kind)
{
    return only_starts_operand(kind) || is_prefix(kind) || kind == TOKEN_OPEN_PAREN ||
           kind == TOKEN_OPEN_BRACE || kind == TOKEN_COLON_COLON || kind == TOKEN_STRING ||
           kind == TOKEN_CHARACTER || kind >= TOKEN_BREAK;
}

static const hlsl_token *after_brackets(const hlsl_token *token)
{
    while (token->kind == TOKEN_OPEN_BRACKET) {
        token = after_group(token, TOKEN_OPEN_BRACKET, TOKEN_CLOSE_BRACKET);
    }
    return token;
}

/* For a path that looks like a type: whether it is a single name that the checker cannot resolve to
 * a value, because it is a local or because no scope has a value of that name. */
static bool is_never_value(const hlsl_token *name, scanned_path path)
{
    const syntax_binding *binding = path.end == name + 1 ? name->name->binding : NULL;

    return binding && (binding->local.within || !(binding->member_meanings & MAY_BE_VALUE));
}

/* At a `(`. If `(a) - b` is in any doubt it is a subtraction, which the checker can turn into a
 * cast: see check/expressions/ambiguous_casts.c. */
bool spvb_parse_sees_cast(hlsl_parser *parser)
{
    const hlsl_token *inside = parser->token + 1;

    if (sees_type_word(parser, inside)) {
        return true;
    }
    scanned_path path = scan_path(parser, inside);

    if (!path.end) {
        return false;
    }
    if (is_surely_type(path) &&
        (path.end->kind == TOKEN_OPEN_BRACKET || path.end->kind == TOKEN_CONST)) {
        return true;
    }
    const hlsl_token *close = path.meanings & MAY_BE_TYPE ? after_brackets(path.end) : path.end;

    if (close->kind != TOKEN_CLOSE_PAREN) {
        return false;
    }
    hlsl_token_kind after = close[1].kind;

    if (after == TOKEN_PLUS || after == TOKEN_MINUS) {
        bool is_decltype = spvb_parse_sees_decltype(inside) && close[-1].kind == TOKEN_CLOSE_PAREN;

        return is_decltype || (is_surely_type(path) && is_never_value(inside, path));
    }
    return is_surely_type(path) ? may_start_operand(after) : only_starts_operand(after);
}

/* The `(x)` of `float (x) = 1;`, which macros produce. */
bool spvb_parse_sees_parenthesized_name(const hlsl_token *token)
{
    return token->kind == TOKEN_OPEN_PAREN && token[1].kind == TOKEN_NAME &&
           token[2].kind == TOKEN_CLOSE_PAREN;
}

bool spvb_parse_sees_declaration(hlsl_parser *parser)
{
    if (parser->in_panic) {
        return false;
    }
    /* Two names in a row start no expression: the first is a qualifier or a type. */
    if ((parser->kind == TOKEN_NAME && peek(parser) == TOKEN_NAME) ||
        parser->kind == TOKEN_TYPEDEF || parser->kind == TOKEN_USING ||
        sees_type_word(parser, parser->token)) {
        return true;
    }
    scanned_path path = scan_path(parser, parser->token);
    if (!path.end) {
        return false;
    }
    /* A type before a keyword, as in `float in;`, is a declaration with a bad name. */
    return path.end->kind == TOKEN_NAME || path.end->kind == TOKEN_CONST ||
           (is_surely_type(path) &&
            (path.end->kind >= TOKEN_BREAK ||
             (spvb_parse_sees_parenthesized_name(path.end) && path.end[3].kind == TOKEN_ASSIGN)));
}
