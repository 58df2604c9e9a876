/* The preprocessor as later stages see it: source text in, tokens out. preprocessor.h has its
 * internals. */
#ifndef SPVB_HLSL_PREPROCESS_H
#define SPVB_HLSL_PREPROCESS_H

#include "frontend-hlsl/unit.h"

/* clang-format off */
#define HLSL_PUNCTUATORS(X)                                                                        \
    X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]")              \
    X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(DOT, ".") X(ELLIPSIS, "...") X(ARROW, "->")           \
    X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":") X(COLON_COLON, "::") X(QUESTION, "?")            \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%")                          \
    X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>")           \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=")          \
    X(PERCENT_ASSIGN, "%=") X(AMPERSAND_ASSIGN, "&=") X(BAR_ASSIGN, "|=") X(CARET_ASSIGN, "^=")    \
    X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") X(ASSIGN, "=")                        \
    X(EQUAL, "==") X(NOT_EQUAL, "!=") X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">")             \
    X(GREATER_EQUAL, ">=") X(AND, "&&") X(OR, "||") X(NOT, "!") X(TILDE, "~")                      \
    X(INCREMENT, "++") X(DECREMENT, "--") X(HASH, "#") X(HASH_HASH, "##")

/* The reserved words. Contextual keywords such as `sample` and `point` may also be names, so the
 * parser tells those apart. BREAK must stay first: a kind from it on is a keyword. */
#define HLSL_KEYWORDS(X)                                                                           \
    X(BREAK, "break") X(CASE, "case") X(CBUFFER, "cbuffer") X(CLASS, "class") X(CONST, "const")    \
    X(CONTINUE, "continue") X(DEFAULT, "default") X(DISCARD, "discard") X(DO, "do")                \
    X(ELSE, "else") X(ENUM, "enum") X(EXPORT, "export") X(EXTERN, "extern") X(FALSE, "false")      \
    X(FOR, "for") X(IF, "if") X(IN, "in") X(INLINE, "inline") X(INOUT, "inout")                    \
    X(NAMESPACE, "namespace") X(OPERATOR, "operator") X(OUT, "out") X(RETURN, "return")            \
    X(SIZEOF, "sizeof") X(STATIC, "static") X(STRUCT, "struct") X(SWITCH, "switch")                \
    X(TBUFFER, "tbuffer") X(TEMPLATE, "template") X(THIS, "this") X(TRUE, "true")                  \
    X(TYPEDEF, "typedef") X(TYPENAME, "typename") X(USING, "using") X(WHILE, "while")

#define HLSL_TOKEN_KIND(kind, text) TOKEN_##kind,
typedef enum hlsl_token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,    /* A preprocessing number, even `1.0.xxx`. The parser takes it apart. */
    TOKEN_STRING,    /* With its quotes and escapes. */
    TOKEN_CHARACTER,
    TOKEN_OTHER,     /* A character that starts no token. */
    HLSL_PUNCTUATORS(HLSL_TOKEN_KIND)
    HLSL_KEYWORDS(HLSL_TOKEN_KIND)
    TOKEN_KIND_COUNT,
} hlsl_token_kind;
/* clang-format on */

enum {
    /* The #pragma pack_matrix that is in force. */
    TOKEN_PACKS_ROWS = 1 << 0,
    TOKEN_PACKS_COLUMNS = 1 << 1,
    /* The rest are the preprocessor's own. */
    TOKEN_FOLLOWS_SPACE = 1 << 2,
    TOKEN_STARTS_LINE = 1 << 3,
    TOKEN_NEVER_EXPANDS = 1 << 4, /* "Painted blue": see expand.c. */
    TOKEN_IS_PRAGMA = 1 << 5,     /* A whole #pragma as one token, kept for -P. */
    TOKEN_IS_FROM_MACRO = 1 << 6, /* It comes from a macro's body, not from an argument. */
};

typedef struct hlsl_token {
    uint8_t kind;
    uint8_t flags;
    uint32_t length; /* Of `text`. */
    /* Where it is written. A token from a macro's body has the span of the macro's invocation. */
    hlsl_span span;
    union {
        hlsl_name *name;  /* Of a name or a keyword. */
        const char *text; /* Of any other token. It does not end in NUL. */
    };
} hlsl_token;

typedef SPVB_ARRAY(hlsl_token) hlsl_tokens;

/* The tokens of the unit's source, the last of which is TOKEN_END. */
hlsl_tokens spvb_hlsl_preprocess_to_tokens(hlsl_unit *unit);

/* For -P: the same tokens as text, which compiles as the source does. */
spvb_text spvb_hlsl_preprocess_to_text(hlsl_unit *unit);

const char *spvb_hlsl_spelling(hlsl_token_kind kind);

/* The precedence of each binary operator, for #if and the parser. A higher one binds tighter.
 * Any other token has 0. */
extern const uint8_t spvb_hlsl_precedences[TOKEN_KIND_COUNT];

#endif
