/* What the files of the preprocessor share. Clauses are those of C11. */
#ifndef SPVB_HLSL_PREPROCESSOR_H
#define SPVB_HLSL_PREPROCESSOR_H

#include "frontend-hlsl/preprocess/preprocess.h"
#include "frontend-hlsl/source/source_map.h"

typedef struct hlsl_lexer {
    const char *text; /* It ends in NUL. */
    const char *next;
    uint32_t start; /* Of a span at `text`. */
    /* The file, if it has line splices and its comments are to be checked for them. */
    const hlsl_file *spliced_file;
} hlsl_lexer;

/* A token of a macro's body, with the # before it and the ## after it folded in. */
typedef struct hlsl_macro_piece {
    hlsl_token token;
    uint16_t parameter; /* Counted from 1, or 0 if it is none. */
    bool is_quoted;
    bool is_pasted;
} hlsl_macro_piece;

typedef enum hlsl_macro_kind {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    /* The rest are built in. */
    MACRO_LINE,
    MACRO_FILE,
    MACRO_BASE_FILE,
    MACRO_INCLUDE_LEVEL,
    MACRO_STRING,
    MACRO_QUERY, /* Such as __has_feature(name), which gives 1 or 0. */
    MACRO_COUNTER,
    MACRO_PRAGMA,
    MACRO_HAS_INCLUDE,
} hlsl_macro_kind;

typedef struct hlsl_macro {
    hlsl_macro_kind kind;
    hlsl_span span;
    uint32_t parameter_count;
    bool is_variadic; /* The last parameter takes the rest. */
    bool is_expanding;
    const hlsl_macro_piece *body;
    uint32_t length;
    /* A MACRO_STRING's literal. For a query, the operands that it says yes to, each between blanks,
     * or NULL for all. */
    const char *text;
} hlsl_macro;

/* Tokens that are read before the file goes on. */
typedef struct hlsl_expansion {
    const hlsl_token *next;
    const hlsl_token *end;
    /* NULL for tokens that are expanded on their own: their end reads as TOKEN_END. */
    hlsl_macro *macro;
    hlsl_tokens storage;
} hlsl_expansion;

/* An #if whose #endif is yet to come. */
typedef struct hlsl_conditional {
    hlsl_span span;
    bool was_taken;
    bool has_else;
    hlsl_name *guard; /* Of an #ifndef that opens its file and has no other branch. */
} hlsl_conditional;

typedef struct hlsl_open_file {
    hlsl_file *file;
    hlsl_lexer lexer; /* Where it goes on after the file that it includes. */
    uint32_t outer_conditionals;
    bool has_conditionals;
} hlsl_open_file;

typedef struct hlsl_preprocessor {
    hlsl_unit *unit;
    hlsl_lexer lexer;
    SPVB_ARRAY(hlsl_open_file) files;
    SPVB_ARRAY(hlsl_conditional) conditionals;
    SPVB_ARRAY(hlsl_expansion) expansions;
    SPVB_ARRAY(hlsl_tokens) spare_lists;
    /* Of the macros that are being substituted. */
    SPVB_ARRAY(struct hlsl_macro_argument) arguments;
    const hlsl_warning_rule *warning_rules;
    SPVB_ARRAY(const hlsl_warning_rule *) pushed_warning_rules;
    spvb_text path; /* The last that was looked for. */
    hlsl_tokens output;
    uint8_t output_flags;
    bool keeps_pragmas;
    bool has_predefined;
    bool has_once_files;
    uint32_t counter;
    uint32_t include_count;
    size_t work;
} hlsl_preprocessor;

static inline hlsl_lexer spvb_hlsl_lexer_of(const char *text, uint32_t start)
{
    return (hlsl_lexer){text, text, start, NULL};
}

/* Where the lexer stands, as the `start` of a span. */
static inline uint32_t spvb_hlsl_place_of(const hlsl_lexer *lexer)
{
    return lexer->start + (uint32_t)(lexer->next - lexer->text);
}

static inline bool spvb_hlsl_is_word(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME || token->kind >= TOKEN_BREAK;
}

/* It is `length` long. */
static inline const char *spvb_hlsl_token_text(const hlsl_token *token)
{
    return spvb_hlsl_is_word(token) ? token->name->text : token->text;
}

/* names.c */

/* A name's hash is taken character by character, from 0, so that the lexer can as it scans. */
static inline uint64_t spvb_hlsl_hash_character(uint64_t hash, unsigned char character)
{
    return (hash + character) * UINT64_C(0x9e3779b97f4a7c15);
}

hlsl_name *spvb_hlsl_add_name(hlsl_unit *unit, const char *text, size_t length, uint32_t hash);

static inline hlsl_name *spvb_hlsl_intern_hashed(hlsl_unit *unit, const char *text, size_t length,
                                                 uint64_t full_hash)
{
    uint32_t hash = (uint32_t)(full_hash >> 32);

    for (hlsl_name *name = unit->names.buckets[hash & unit->names.mask]; name; name = name->next) {
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0) {
            return name;
        }
    }
    return spvb_hlsl_add_name(unit, text, length, hash);
}

/* Makes the table, with the keywords in it. No name can be asked for before. */
void spvb_hlsl_start_names(hlsl_unit *unit);

/* lexer.c */

/* At the end of the text it gives TOKEN_END. */
void spvb_hlsl_lex(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token);

/* Appends the next tokens, with `flags` added, up to the first that the preprocessor must look at
 * or until the list is full. Most of a source goes this way. */
void spvb_hlsl_lex_plain(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_tokens *list, uint8_t flags);

/* As spvb_hlsl_lex within a line, whose end gives TOKEN_END and is not passed. */
bool spvb_hlsl_lex_in_line(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token);

void spvb_hlsl_skip_line(hlsl_unit *unit, hlsl_lexer *lexer);

/* Steps over blanks, comments and line ends, and gives the character after them. */
char spvb_hlsl_peek(hlsl_unit *unit, hlsl_lexer *lexer);

/* unicode.c. Each steps over the next character only if it is of that kind. */

/* Gives its code, or 0. */
uint32_t spvb_hlsl_accept_unicode_blank(const char **text);

/* Appends it to the word as UTF-8. */
bool spvb_hlsl_accept_unicode_letter(spvb_arena *arena, const char **text, spvb_text *word);

/* tokens.c */

/* An empty list, which is to be given back. */
hlsl_tokens spvb_hlsl_borrow_list(hlsl_preprocessor *preprocessor);
void spvb_hlsl_return_list(hlsl_preprocessor *preprocessor, hlsl_tokens list);
void spvb_hlsl_grow_list(hlsl_preprocessor *preprocessor, hlsl_tokens *list, hlsl_span span);

static inline void spvb_hlsl_add_token(hlsl_preprocessor *preprocessor, hlsl_tokens *list,
                                       const hlsl_token *token)
{
    if (list->count == list->capacity) {
        spvb_hlsl_grow_list(preprocessor, list, token->span);
    }
    list->items[list->count++] = *token;
}

/* Counts work against SPVB_LIMIT_HLSL_EXPANSION. */
void spvb_hlsl_spend(hlsl_preprocessor *preprocessor, size_t work, hlsl_span span);

/* The rest of the line in a borrowed list. TOKEN_END follows its last token. */
hlsl_tokens spvb_hlsl_read_line(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer);

bool spvb_hlsl_is_spelled(const hlsl_token *token, const char *text);

/* The tokens as text, with one space wherever they had any. */
const char *spvb_hlsl_spell(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                            size_t count);

/* What a string says, without its quotes and the backslashes before quotes and backslashes. */
const char *spvb_hlsl_unquote(hlsl_preprocessor *preprocessor, const hlsl_token *string);
const char *spvb_hlsl_quote(hlsl_preprocessor *preprocessor, const char *text);

/* predefined.c */

void spvb_hlsl_predefine(hlsl_preprocessor *preprocessor);

/* The predefined macros are "_Pragma", and others that start with two underscores. */
static inline bool spvb_hlsl_may_be_predefined(const char *word)
{
    return word[0] == '_' && (word[1] == '_' || strncmp(word, "_Pragma", strlen("_Pragma")) == 0);
}

/* NULL if the name is no macro. Most shaders never pay for the predefined ones. */
static inline hlsl_macro *spvb_hlsl_macro_of(hlsl_preprocessor *preprocessor, const hlsl_name *name)
{
    if (spvb_hlsl_may_be_predefined(name->text) && !preprocessor->has_predefined) {
        spvb_hlsl_predefine(preprocessor);
    }
    return name->macro;
}

/* macros.c */

/* Whether the token can name a macro. If not, reports that. */
bool spvb_hlsl_expect_macro_name(hlsl_preprocessor *preprocessor, const hlsl_token *token);

/* Reads what follows "#define". */
void spvb_hlsl_define(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer);

/* Each line of the text is what would follow a "#define". */
void spvb_hlsl_define_lines(hlsl_preprocessor *preprocessor, const char *origin, const char *text);

/* "NAME=VALUE" or "NAME". */
void spvb_hlsl_define_option(hlsl_preprocessor *preprocessor, const char *definition);

/* expand.c */

/* The next token as it stands, and the next that is left after expanding macros. */
void spvb_hlsl_next_raw(hlsl_preprocessor *preprocessor, hlsl_token *token);
void spvb_hlsl_next(hlsl_preprocessor *preprocessor, hlsl_token *token);

/* Between these two, nothing is read but the given tokens. */
void spvb_hlsl_begin_isolated(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                              size_t count);
void spvb_hlsl_end_isolated(hlsl_preprocessor *preprocessor);

/* The tokens with their macros expanded, in a list like that of spvb_hlsl_read_line. */
hlsl_tokens spvb_hlsl_expand_all(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                                 size_t count);

/* substitute.c */

typedef struct hlsl_macro_argument {
    uint32_t start;
    uint32_t count;
    hlsl_tokens expanded; /* It has no items until it is needed. */
} hlsl_macro_argument;

/* The use of a macro. Its arguments are ranges of `tokens`, and the last ones in `preprocessor`. */
typedef struct hlsl_macro_use {
    const hlsl_macro *macro;
    hlsl_span span;
    hlsl_tokens tokens;
    uint32_t first_argument;
    bool omits_variable_arguments; /* As f(1) does, and f(1,) does not. */
} hlsl_macro_use;

/* The macro's body with the arguments in place, in a borrowed list. */
hlsl_tokens spvb_hlsl_substitute(hlsl_preprocessor *preprocessor, const hlsl_macro_use *use);

/* directives.c */

/* Reads and obeys what follows a "#" that starts a line. */
void spvb_hlsl_directive(hlsl_preprocessor *preprocessor, const hlsl_token *hash);

/* condition.c */

/* Reads and evaluates the rest of an #if or #elif. */
bool spvb_hlsl_read_condition(hlsl_preprocessor *preprocessor);

/* includes.c */

void spvb_hlsl_open_file(hlsl_preprocessor *preprocessor, hlsl_file *file, hlsl_span included_at);

/* A lexer for text that is in no file. Messages call it `origin`. */
hlsl_lexer spvb_hlsl_open_text(hlsl_unit *unit, const char *origin, const char *text,
                               hlsl_span included_at);

/* At the end of a file. False if it was the main one. */
bool spvb_hlsl_close_file(hlsl_preprocessor *preprocessor);

/* Reads "name" or <name> from the next tokens, and looks for that file. */
bool spvb_hlsl_has_include(hlsl_preprocessor *preprocessor, hlsl_span span);
void spvb_hlsl_include(hlsl_preprocessor *preprocessor, hlsl_span span);
void spvb_hlsl_read_only_once(hlsl_preprocessor *preprocessor);

/* pragmas.c */

/* Reads and obeys what follows "#pragma". */
void spvb_hlsl_pragma(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer, hlsl_span span);

/* preprocess.c */

/* Fills `output`. */
void spvb_hlsl_run_preprocessor(hlsl_preprocessor *preprocessor);

#endif
