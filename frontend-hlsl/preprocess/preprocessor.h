/* The preprocessor's internals. It is C's, and clause numbers in this folder are those of C11.
 *
 * Tokens are pulled one at a time, each layer asking the one below it:
 *
 *     preprocess.c   collects the output
 *     expand.c       expands macros, with substitute.c; hands each "#" line to directives.c
 *     lexer.c        cuts the current file into tokens
 *
 * A directive changes the state here: it defines a macro (define.c), switches the lexer to
 * another file (includes.c), or moves the lexer past the lines that an #if leaves out. */
#ifndef SPVB_HLSL_PREPROCESSOR_H
#define SPVB_HLSL_PREPROCESSOR_H

#include "frontend-hlsl/preprocess/preprocess.h"
#include "frontend-hlsl/source/source_map.h"
#include "support/utf8.h"

/* A cursor in a text. To look ahead, lex from a copy. */
typedef struct hlsl_lexer {
    const char *text; /* It ends in NUL. */
    const char *next;
    uint32_t start; /* The source offset of `text`. */
    /* For warnings on a // comment that a backslash continues. NULL if the file has no line
     * splices, or while lines are being skipped. */
    const hlsl_file *spliced_file;
} hlsl_lexer;

/* A token of a macro's body (its replacement list). The operators # and ## are stored as flags
 * on their operands: `#a b ## c` is three of these. */
typedef struct hlsl_body_token {
    hlsl_token token;
    uint16_t parameter; /* Which parameter it names, counted from 1, or 0 for none. */
    bool is_stringized;
    bool is_pasted_to_next;
} hlsl_body_token;

typedef enum hlsl_macro_kind {
    MACRO_OBJECT,   /* #define NAME ... */
    MACRO_FUNCTION, /* #define NAME(...) ... */
    /* The rest have no body: expand.c computes them. predefined.c lists their names. */
    MACRO_LINE,
    MACRO_FILE,
    MACRO_BASE_FILE,
    MACRO_INCLUDE_LEVEL,
    MACRO_STRING,       /* A fixed string, such as __DATE__. */
    MACRO_FEATURE_TEST, /* Such as __has_feature(name), which gives 1 or 0. */
    MACRO_COUNTER,
    MACRO_PRAGMA,
    MACRO_HAS_INCLUDE,
} hlsl_macro_kind;

typedef struct hlsl_macro {
    hlsl_macro_kind kind;
    hlsl_span span; /* Of the name in its #define. */
    uint32_t parameter_count;
    bool is_variadic;  /* The last parameter takes all remaining arguments. */
    bool is_expanding; /* Its expansion is being rescanned, so it is disabled. */
    const hlsl_body_token *body;
    uint32_t length; /* Of `body`. */
    /* For MACRO_STRING, the literal. For MACRO_FEATURE_TEST, the operands that give 1, each
     * between spaces as in " a b ", or NULL if all do. */
    const char *text;
} hlsl_macro;

/* An entry of the expansion stack: tokens that are read before the rest of the file. */
typedef struct hlsl_expansion {
    const hlsl_token *next;
    const hlsl_token *end;
    /* The macro that expanded to them, or NULL for isolated tokens: see
     * spvb_hlsl_begin_isolated. */
    hlsl_macro *macro;
    hlsl_tokens storage; /* The borrowed list that holds them. */
} hlsl_expansion;

/* An #if whose #endif is yet to come. */
typedef struct hlsl_conditional {
    hlsl_span span;
    bool was_taken; /* One of its conditions has held, so the later groups are skipped. */
    bool has_else;
    hlsl_name *guard; /* The macro of an #ifndef that may prove an include guard, or NULL. */
} hlsl_conditional;

/* An entry of the include stack. */
typedef struct hlsl_open_file {
    hlsl_file *file;
    hlsl_lexer lexer;            /* Saved while a file that it includes is read. */
    uint32_t outer_conditionals; /* How many #ifs were open when it was entered. */
    bool has_conditionals;       /* An #if has been seen in it. */
} hlsl_open_file;

typedef struct hlsl_preprocessor {
    hlsl_unit *unit;
    hlsl_lexer lexer; /* In the innermost open file. */

    /* Stacks, innermost last. */
    SPVB_ARRAY(hlsl_open_file) files;
    SPVB_ARRAY(hlsl_conditional) conditionals;
    SPVB_ARRAY(hlsl_expansion) expansions;
    SPVB_ARRAY(struct hlsl_macro_argument) arguments; /* Of the invocations in progress. */

    /* What the pragmas so far have set. */
    const hlsl_warning_rule *warning_rules;
    SPVB_ARRAY(const hlsl_warning_rule *) pushed_warning_rules;
    uint8_t matrix_order_flags; /* Added to each token of the output. */
    bool has_seen_pragma_once;

    hlsl_tokens output;
    bool is_for_printing; /* -P: pragmas stay in the output, and stray characters are no error. */
    bool has_predefined;  /* spvb_hlsl_predefine has run. */
    uint32_t counter;
    uint32_t include_count;
    size_t work;                       /* See spvb_hlsl_count_work. */
    SPVB_ARRAY(hlsl_tokens) list_pool; /* See token_lists.c. */
    spvb_text path; /* Scratch space for the path that an include search is trying. */
} hlsl_preprocessor;

static inline hlsl_lexer spvb_hlsl_lexer_of(const char *text, uint32_t start)
{
    return (hlsl_lexer){text, text, start, NULL};
}

static inline uint32_t spvb_hlsl_lexer_offset(const hlsl_lexer *lexer)
{
    return lexer->start + (uint32_t)(lexer->next - lexer->text);
}

/* A word is a name or a keyword. The preprocessor treats the two alike. */
static inline bool spvb_hlsl_is_word(const hlsl_token *token)
{
    return token->kind == TOKEN_NAME || token->kind >= TOKEN_BREAK;
}

/* The token's spelling. It has `token->length` bytes, and need not end in NUL. */
static inline const char *spvb_hlsl_token_text(const hlsl_token *token)
{
    return spvb_hlsl_is_word(token) ? token->name->text : token->text;
}

/* name_table.c */

/* One step of a name's hash, which starts at 0. The lexer hashes a name while it scans it. */
static inline uint64_t spvb_hlsl_hash_character(uint64_t hash, unsigned char character)
{
    return (hash + character) * UINT64_C(0x9e3779b97f4a7c15);
}

hlsl_name *spvb_hlsl_add_name(hlsl_unit *unit, const char *text, size_t length, uint32_t hash);

/* spvb_hlsl_intern for a caller that has the hash. Its upper half is the better mixed. */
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

/* Creates the table and enters the keywords. Call it before any name is interned. */
void spvb_hlsl_start_names(hlsl_unit *unit);

/* lexer.c */

/* Reads the next token, across line ends. At the end of the text it gives TOKEN_END. */
void spvb_hlsl_lex(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token);

/* The fast path. Appends tokens straight to the list, with `flags` added, and stops before the
 * first that may need the preprocessor (a macro's name, a "#", a stray character, the end), or
 * when the list is full. It saves 9% of the instructions on the benchmark's 250-line shader. */
void spvb_hlsl_lex_plain(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_tokens *list, uint8_t flags);

/* Reads the next token of a directive. At the end of the line it gives TOKEN_END, returns false,
 * and stays before the "\n". */
bool spvb_hlsl_lex_in_line(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token);

/* Advances to the "\n" that ends the line, making no tokens. One inside a comment does not
 * count. */
void spvb_hlsl_skip_line(hlsl_unit *unit, hlsl_lexer *lexer);

/* Advances past whitespace, comments and line ends, and returns the character after them. */
char spvb_hlsl_peek(hlsl_unit *unit, hlsl_lexer *lexer);

/* unicode.c */

/* If a Unicode space is next, advances past it and returns its code point. Otherwise returns 0. */
uint32_t spvb_hlsl_accept_unicode_space(const char **text);

/* If a letter outside ASCII is next, advances past it and appends it to `word` as UTF-8. */
bool spvb_hlsl_accept_unicode_letter(spvb_arena *arena, const char **text, spvb_text *word);

/* token_lists.c */

/* Takes an empty list from the pool. Give it back with spvb_hlsl_return_list. */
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

/* Counts tokens or characters that were handled. Passing SPVB_LIMIT_HLSL_EXPANSION in all is a
 * fatal error, which bounds the time that macros can take: n of them can expand to 2^n tokens. */
void spvb_hlsl_count_work(hlsl_preprocessor *preprocessor, size_t work, hlsl_span span);

/* Lexes the rest of the line into a borrowed list, expanding nothing. A TOKEN_END that is not
 * counted follows the last token. */
hlsl_tokens spvb_hlsl_read_line(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer);

bool spvb_hlsl_is_spelled(const hlsl_token *token, const char *text);

/* The tokens as text, with one space wherever whitespace stood between two. */
const char *spvb_hlsl_spell(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                            size_t count);

/* The contents of a string literal, with \" and \\ unescaped. Other escapes stay as they are. */
const char *spvb_hlsl_unquote(hlsl_preprocessor *preprocessor, const hlsl_token *string);

/* The text as a string literal. */
const char *spvb_hlsl_quote(hlsl_preprocessor *preprocessor, const char *text);

/* predefined.c */

void spvb_hlsl_predefine(hlsl_preprocessor *preprocessor);

/* The predefined macros are "_Pragma", and others that start with two underscores. */
static inline bool spvb_hlsl_may_be_predefined(const char *word)
{
    return word[0] == '_' && (word[1] == '_' || strncmp(word, "_Pragma", strlen("_Pragma")) == 0);
}

/* The macro of this name, or NULL. The predefined macros are defined lazily, when a name first
 * looks like one. That saves 18% of the instructions of compiling bench/hlsl/tonemap.hlsl. */
static inline hlsl_macro *spvb_hlsl_macro_of(hlsl_preprocessor *preprocessor, const hlsl_name *name)
{
    if (spvb_hlsl_may_be_predefined(name->text) && !preprocessor->has_predefined) {
        spvb_hlsl_predefine(preprocessor);
    }
    return name->macro;
}

/* define.c */

/* Whether the token can name a macro. If not, reports that. */
bool spvb_hlsl_expect_macro_name(hlsl_preprocessor *preprocessor, const hlsl_token *token);

/* Reads what follows "#define". */
void spvb_hlsl_define(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer);

/* Defines a macro for each line of the text, which is written as after "#define". Messages give
 * `pseudo_path` as its file. */
void spvb_hlsl_define_lines(hlsl_preprocessor *preprocessor, const char *pseudo_path,
                            const char *text);

/* Defines the macro of a -D flag: "NAME=VALUE", or "NAME" for the value 1. */
void spvb_hlsl_define_option(hlsl_preprocessor *preprocessor, const char *definition);

/* expand.c */

/* The next token, from the expansion stack or else the file. Both obey the directives that they
 * pass, and the second expands macros too. At the end of each file they give TOKEN_END. */
void spvb_hlsl_next_unexpanded(hlsl_preprocessor *preprocessor, hlsl_token *token);
void spvb_hlsl_next_expanded(hlsl_preprocessor *preprocessor, hlsl_token *token);

/* Between these two calls the input is the given tokens alone, and their end reads as TOKEN_END.
 * So a macro among them cannot take its arguments from the text that follows. This is how a
 * macro's argument and a directive's line are expanded. */
void spvb_hlsl_begin_isolated(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                              size_t count);
void spvb_hlsl_end_isolated(hlsl_preprocessor *preprocessor);

/* Expands the tokens in isolation, into a list like that of spvb_hlsl_read_line. */
hlsl_tokens spvb_hlsl_expand_all(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                                 size_t count);

/* substitute.c */

typedef struct hlsl_macro_argument {
    uint32_t start; /* Its tokens as written are this range of its invocation's `tokens`. */
    uint32_t count;
    hlsl_tokens expanded; /* With its macros expanded. `items` is NULL until that is needed. */
} hlsl_macro_argument;

typedef struct hlsl_macro_invocation {
    const hlsl_macro *macro;
    hlsl_span span;                /* From the macro's name to the ")". */
    hlsl_tokens tokens;            /* Of all the arguments, without the commas between them. */
    uint32_t first_argument;       /* An index into the preprocessor's `arguments`. */
    bool omits_variable_arguments; /* As f(1) does, and f(1,) does not. */
} hlsl_macro_invocation;

/* The macro's body with the arguments substituted and # and ## applied, in a borrowed list. */
hlsl_tokens spvb_hlsl_substitute(hlsl_preprocessor *preprocessor,
                                 const hlsl_macro_invocation *invocation);

/* directives.c */

/* Reads and obeys what follows a "#" that starts a line. */
void spvb_hlsl_directive(hlsl_preprocessor *preprocessor, const hlsl_token *hash);

/* if_expressions.c */

/* Reads and evaluates the rest of an #if or #elif. */
bool spvb_hlsl_read_condition(hlsl_preprocessor *preprocessor);

/* includes.c */

/* Pushes the file on the include stack, and points the lexer at its start. */
void spvb_hlsl_open_file(hlsl_preprocessor *preprocessor, hlsl_file *file, hlsl_span included_at);

/* A lexer for text that is in no file, such as a -D flag. The text enters the source map under
 * `pseudo_path`, so that messages can quote it. */
hlsl_lexer spvb_hlsl_open_text(hlsl_unit *unit, const char *pseudo_path, const char *text,
                               hlsl_span included_at);

/* Pops the include stack at the end of a file. Returns false if that was the main file. */
bool spvb_hlsl_close_file(hlsl_preprocessor *preprocessor);

/* Reads "name" or <name> from the next tokens, and looks for that file. */
bool spvb_hlsl_has_include(hlsl_preprocessor *preprocessor, hlsl_span span);

/* Reads and obeys what follows "#include". */
void spvb_hlsl_include(hlsl_preprocessor *preprocessor, hlsl_span span);
void spvb_hlsl_pragma_once(hlsl_preprocessor *preprocessor);

/* pragmas.c */

/* Reads and obeys what follows "#pragma". */
void spvb_hlsl_pragma(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer, hlsl_span span);

/* preprocess.c */

void spvb_hlsl_run_preprocessor(hlsl_preprocessor *preprocessor);

#endif
