/* Cuts text into preprocessing tokens (6.4), taking the longest that fits. The text ends in NUL,
 * its lines end in "\n", and its line splices are already gone (see source/normalize.c), so a
 * token is always one run of bytes. */
#include "frontend-hlsl/preprocess/preprocessor.h"
#include "support/attributes.h"

#include <string.h>

#define IS_LETTER(c) ((((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z') || (c) == '_' || (c) == '$')
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_SPACE(c) ((c) == ' ' || ((c) >= '\t' && (c) <= '\f') || (c) == '/')
#define IS_SEPARATOR(c)                                                                            \
    ((c) == '(' || (c) == ')' || (c) == '[' || (c) == ']' || (c) == '{' || (c) == '}' ||           \
     (c) == ',' || (c) == ';')

/* Character classes. The macros below build the table `classes` at compile time. The last two
 * classes are the characters of a word. */
enum {
    CLASS_OTHER,
    CLASS_SPACE,     /* Whitespace, or the slash that may start a comment. */
    CLASS_SEPARATOR, /* A whole token, whatever follows it. */
    CLASS_DIGIT,
    CLASS_LETTER,
};

#define CLASS(c)                                                                                   \
    (IS_SPACE(c) * CLASS_SPACE + IS_LETTER(c) * CLASS_LETTER + IS_DIGIT(c) * CLASS_DIGIT +         \
     IS_SEPARATOR(c) * CLASS_SEPARATOR)
#define FOUR(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define SIXTEEN(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)

static const uint8_t classes[256] = {
    SIXTEEN(0x00), SIXTEEN(0x10), SIXTEEN(0x20), SIXTEEN(0x30),
    SIXTEEN(0x40), SIXTEEN(0x50), SIXTEEN(0x60), SIXTEEN(0x70),
};

static inline uint8_t class_of(char character)
{
    return classes[(unsigned char)character];
}

static inline bool is_in_word(char character)
{
    return class_of(character) >= CLASS_DIGIT;
}

/* For each character c, the kinds of the tokens `c`, `c=`, `cc` and `cc=`, or 0 if there is
 * none. */
static const struct punctuator {
    uint8_t alone;
    uint8_t before_equals;
    uint8_t doubled;
    uint8_t doubled_before_equals;
} punctuators[256] = {
    ['('] = {.alone = TOKEN_OPEN_PAREN},
    [')'] = {.alone = TOKEN_CLOSE_PAREN},
    ['['] = {.alone = TOKEN_OPEN_BRACKET},
    [']'] = {.alone = TOKEN_CLOSE_BRACKET},
    ['{'] = {.alone = TOKEN_OPEN_BRACE},
    ['}'] = {.alone = TOKEN_CLOSE_BRACE},
    ['.'] = {.alone = TOKEN_DOT},
    [','] = {.alone = TOKEN_COMMA},
    [';'] = {.alone = TOKEN_SEMICOLON},
    ['?'] = {.alone = TOKEN_QUESTION},
    ['~'] = {.alone = TOKEN_TILDE},
    [':'] = {TOKEN_COLON, .doubled = TOKEN_COLON_COLON},
    ['#'] = {TOKEN_HASH, .doubled = TOKEN_HASH_HASH},
    ['*'] = {TOKEN_STAR, .before_equals = TOKEN_STAR_ASSIGN},
    ['/'] = {TOKEN_SLASH, .before_equals = TOKEN_SLASH_ASSIGN},
    ['%'] = {TOKEN_PERCENT, .before_equals = TOKEN_PERCENT_ASSIGN},
    ['^'] = {TOKEN_CARET, .before_equals = TOKEN_CARET_ASSIGN},
    ['='] = {TOKEN_ASSIGN, .before_equals = TOKEN_EQUAL},
    ['!'] = {TOKEN_NOT, .before_equals = TOKEN_NOT_EQUAL},
    ['+'] = {TOKEN_PLUS, TOKEN_PLUS_ASSIGN, .doubled = TOKEN_INCREMENT},
    ['-'] = {TOKEN_MINUS, TOKEN_MINUS_ASSIGN, .doubled = TOKEN_DECREMENT},
    ['&'] = {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN, .doubled = TOKEN_AND},
    ['|'] = {TOKEN_BAR, TOKEN_BAR_ASSIGN, .doubled = TOKEN_OR},
    ['<'] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN},
    ['>'] = {TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN},
};

static hlsl_span span_at(const hlsl_lexer *lexer, const char *start, uint32_t length)
{
    return (hlsl_span){lexer->start + (uint32_t)(start - lexer->text), length};
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

/* Warns of a // comment, from `start` to `end`, that a line splice continues on the next line.
 * As in DXC there are two warnings:
 * - Spaces follow the backslash, so the author hardly meant a splice. This one is on by default.
 * - The swallowed line is not itself a comment, so code may be lost. This one needs -Wcomment. */
SPVB_OUT_OF_LINE static void check_continued_comment(hlsl_unit *unit, const hlsl_lexer *lexer,
                                                     const char *start, const char *end)
{
    const hlsl_file *file = lexer->spliced_file;
    uint32_t last_offset = (uint32_t)(end - lexer->text);
    const char *after_spaces = start;
    bool hides_code = false;
    bool has_trailing_spaces = false;

    for (uint32_t i = spvb_hlsl_splices_up_to(file, (uint32_t)(start + 1 - lexer->text));
         i < file->splices.count && file->splices.items[i].offset <= last_offset; i++) {
        const hlsl_splice *splice = &file->splices.items[i];
        const char *next = lexer->text + splice->offset;
        /* Many splices in one run of whitespace must not each scan it again. */
        if (next > after_spaces) {
            after_spaces = next + strspn(next, " \t\n");
        }
        hides_code |= !starts_comment(after_spaces);
        has_trailing_spaces |= splice->removed - (i ? splice[-1].removed : 0) > strlen("\\\n");
    }
    if (has_trailing_spaces) {
        spvb_hlsl_group_warning(
            unit, "backslash-newline-escape", span_at(lexer, start, 2),
            "this comment goes on in the next line, since only blanks follow its last backslash");
    }
    if (hides_code) {
        spvb_hlsl_group_warning(
            unit, "comment", span_at(lexer, start, 2),
            "this comment swallows the next line, since it ends in a backslash");
    }
}

static const char *skip_comment(hlsl_unit *unit, const hlsl_lexer *lexer, const char *start)
{
    if (start[1] == '/') {
        const char *end = start + strcspn(start, "\n");
        if (lexer->spliced_file) {
            check_continued_comment(unit, lexer, start, end);
        }
        return end;
    }
    const char *end = strstr(start + 2, "*/");
    if (!end) {
        spvb_hlsl_fatal(unit, span_at(lexer, start, 2), "this comment has no '*/' to end it");
    }
    return end + 2;
}

/* Whether a character outside ASCII may start here, as UTF-8 or as "\u00e9". */
static inline bool may_be_unicode(const char *text)
{
    return (unsigned char)*text >= 0x80 || *text == '\\';
}

/* Skips one Unicode space with a warning, such as the no-break space in code from a web page. */
static bool skip_unicode_space(hlsl_unit *unit, const hlsl_lexer *lexer, const char **next)
{
    const char *start = *next;
    uint32_t code = may_be_unicode(start) ? spvb_hlsl_accept_unicode_space(next) : 0;

    if (code) {
        spvb_hlsl_group_warning(unit, "unicode-whitespace",
                                span_at(lexer, start, (uint32_t)(*next - start)),
                                "the character U+%04X is taken for a blank", code);
    }
    return code != 0;
}

/* Skips whitespace and comments, up to the end of the line. */
static inline const char *skip_space_in_line(hlsl_unit *unit, const hlsl_lexer *lexer,
                                             const char *next)
{
    for (;;) {
        while (*next == ' ') {
            next++;
        }
        if (*next == '\t' || *next == '\f' || *next == '\v') {
            next++;
        } else if (starts_comment(next)) {
            next = skip_comment(unit, lexer, next);
        } else if (!skip_unicode_space(unit, lexer, &next)) {
            return next;
        }
    }
}

/* Returns the end of a preprocessing number (6.4.8). Unlike in C, and as in DXC, "0xe+1" is a
 * sum and "1.#INF" is one number. */
static const char *skip_number(const char *next)
{
    char exponent = next[0] == '0' && (next[1] | 0x20) == 'x' ? 'p' : 'e';

    for (next++;; next++) {
        bool is_sign = (*next == '+' || *next == '-') && (next[-1] | 0x20) == exponent;
        bool is_infinity = *next == '#' && next[-1] == '.' && strncmp(next, "#INF", 4) == 0;
        if (!is_in_word(*next) && *next != '.' && !is_sign && !is_infinity) {
            return next;
        }
    }
}

/* Returns the closing quote, or the end of the line if there is none. */
static const char *find_closing_quote(const char *start)
{
    const char *next = start + 1;

    while (*next != *start && *next != '\n' && *next) {
        next += next[0] == '\\' && next[1] && next[1] != '\n' ? 2 : 1;
    }
    return next;
}

static const char *scan_punctuator(const char *start, uint8_t *kind)
{
    const struct punctuator *row = &punctuators[(unsigned char)*start];

    if (row->doubled && start[1] == start[0]) {
        bool assigns = row->doubled_before_equals && start[2] == '=';
        *kind = assigns ? row->doubled_before_equals : row->doubled;
        return start + 2 + assigns;
    }
    if (row->before_equals && start[1] == '=') {
        *kind = row->before_equals;
        return start + 2;
    }
    if (start[0] == '-' && start[1] == '>') {
        *kind = TOKEN_ARROW;
        return start + 2;
    }
    if (start[0] == '.' && start[1] == '.' && start[2] == '.') {
        *kind = TOKEN_ELLIPSIS;
        return start + 3;
    }
    *kind = row->alone;
    return start + 1;
}

/* Scans any token but a word, and returns its end. A quote that is not closed makes a
 * TOKEN_OTHER of the rest of the line. */
static const char *scan_symbol(const char *start, uint8_t *kind)
{
    if (IS_DIGIT(start[0]) || (start[0] == '.' && IS_DIGIT(start[1]))) {
        *kind = TOKEN_NUMBER;
        return skip_number(start);
    }
    if (punctuators[(unsigned char)*start].alone) {
        return scan_punctuator(start, kind);
    }
    if (*start == '\0' || *start == '\n') {
        *kind = TOKEN_END;
        return start;
    }
    *kind = TOKEN_OTHER;
    if (*start != '"' && *start != '\'') {
        spvb_decode_utf8(&start);
        return start;
    }
    const char *end = find_closing_quote(start);
    if (*end != *start) {
        return end;
    }
    *kind = *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return end + 1;
}

/* Scans and interns an ASCII name or keyword, and returns its end. */
static inline const char *scan_word(hlsl_unit *unit, const char *start, hlsl_token *token)
{
    const char *end = start;
    uint64_t hash = 0;

    do {
        hash = spvb_hlsl_hash_character(hash, (unsigned char)*end++);
    } while (is_in_word(*end));
    token->name = spvb_hlsl_intern_hashed(unit, start, (size_t)(end - start), hash);
    token->kind = token->name->keyword ? (uint8_t)token->name->keyword : TOKEN_NAME;
    return end;
}

static inline void set_span(const hlsl_lexer *lexer, const char *start, const char *end,
                            hlsl_token *token)
{
    token->length = (uint32_t)(end - start);
    token->span = span_at(lexer, start, token->length);
}

/* The slow path for letters outside ASCII. Extends the name or number that was just scanned with
 * them, or turns a TOKEN_OTHER that is such a letter into a name. The spelling becomes UTF-8, so
 * "\u00e9" and the letter itself give one name. */
SPVB_COLD static void scan_unicode_word(hlsl_unit *unit, hlsl_lexer *lexer, const char *start,
                                        hlsl_token *token)
{
    bool is_number = token->kind == TOKEN_NUMBER;
    const char *ascii_end = token->kind == TOKEN_OTHER ? start : lexer->next;
    const char *end = ascii_end;
    spvb_text word = {0};

    spvb_text_append(&unit->arena, &word, start, (size_t)(end - start));
    while (spvb_hlsl_accept_unicode_letter(&unit->arena, &end, &word)) {
        for (; is_in_word(*end); end++) {
            spvb_text_append(&unit->arena, &word, end, 1);
        }
    }
    if (end == ascii_end) {
        return;
    }
    if (is_number) {
        token->text = word.items;
    } else {
        token->kind = TOKEN_NAME;
        token->name = spvb_hlsl_intern(unit, word.items, word.count);
    }
    lexer->next = end;
    token->span.length = (uint32_t)(end - start);
    token->length = word.count;
}

/* Scans the token at `start`. Anything between the lexer and `start` was whitespace. */
static void scan(hlsl_unit *unit, hlsl_lexer *lexer, const char *start, hlsl_token *token)
{
    token->text = start;
    token->flags = start != lexer->next ? TOKEN_FOLLOWS_SPACE : 0;
    lexer->next = class_of(*start) == CLASS_LETTER ? scan_word(unit, start, token)
                                                   : scan_symbol(start, &token->kind);
    set_span(lexer, start, lexer->next, token);
    bool is_word_or_number = spvb_hlsl_is_word(token) || token->kind == TOKEN_NUMBER;
    if (may_be_unicode(is_word_or_number ? lexer->next : start)) {
        scan_unicode_word(unit, lexer, start, token);
    }
}

/* Skips ASCII whitespace, comments and line ends, and adds TOKEN_FOLLOWS_SPACE and
 * TOKEN_STARTS_LINE to `flags` as they apply to the next token. */
static inline const char *skip_space(hlsl_unit *unit, const hlsl_lexer *lexer, const char *next,
                                     uint8_t *flags)
{
    while (class_of(*next) == CLASS_SPACE) {
        if (*next == '\n') {
            *flags |= TOKEN_STARTS_LINE;
            do {
                next++;
            } while (*next == ' ');
        } else if (*next != '/') {
            next++;
        } else if (starts_comment(next)) {
            next = skip_comment(unit, lexer, next);
        } else {
            break;
        }
        *flags |= TOKEN_FOLLOWS_SPACE;
    }
    return next;
}

static uint8_t start_of_text_flags(const hlsl_lexer *lexer)
{
    return lexer->next == lexer->text ? TOKEN_STARTS_LINE | TOKEN_FOLLOWS_SPACE : 0;
}

void spvb_hlsl_lex(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token)
{
    uint8_t flags = start_of_text_flags(lexer);
    const char *start = skip_space(unit, lexer, lexer->next, &flags);

    while (skip_unicode_space(unit, lexer, &start)) {
        flags |= TOKEN_FOLLOWS_SPACE;
        start = skip_space(unit, lexer, start, &flags);
    }
    scan(unit, lexer, start, token);
    token->flags = flags;
}

/* Scans a token for the fast path and returns its end, or NULL if it needs the general path. */
static inline const char *scan_plain(hlsl_unit *unit, const char *start, hlsl_token *token)
{
    if (class_of(*start) == CLASS_LETTER) {
        const char *end = scan_word(unit, start, token);
        return token->name->macro || spvb_hlsl_may_be_predefined(start) || may_be_unicode(end)
                   ? NULL
                   : end;
    }
    token->text = start;
    /* This shortcut saves 0.7% of the instructions on the benchmark's 250-line shader. */
    if (class_of(*start) == CLASS_SEPARATOR) {
        token->kind = punctuators[(unsigned char)*start].alone;
        return start + 1;
    }
    const char *end = scan_symbol(start, &token->kind);
    return token->kind == TOKEN_END || token->kind == TOKEN_HASH || token->kind == TOKEN_OTHER
               ? NULL
               : end;
}

/* Flattening saves 0.4% of the instructions on the benchmark's 250-line shader. */
SPVB_FLATTEN void spvb_hlsl_lex_plain(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_tokens *list,
                                      uint8_t flags)
{
    hlsl_token *token = list->items + list->count;
    const hlsl_token *last = list->items + list->capacity;
    hlsl_lexer ahead = *lexer;

    for (uint8_t token_flags = flags | start_of_text_flags(lexer); token < last;
         token++, token_flags = flags) {
        const char *start = skip_space(unit, &ahead, ahead.next, &token_flags);
        token->flags = token_flags;
        const char *end = scan_plain(unit, start, token);
        if (!end) {
            break;
        }
        set_span(&ahead, start, end, token);
        ahead.next = end;
    }
    lexer->next = ahead.next;
    list->count = (uint32_t)(token - list->items);
}

bool spvb_hlsl_lex_in_line(hlsl_unit *unit, hlsl_lexer *lexer, hlsl_token *token)
{
    scan(unit, lexer, skip_space_in_line(unit, lexer, lexer->next), token);
    return token->kind != TOKEN_END;
}

void spvb_hlsl_skip_line(hlsl_unit *unit, hlsl_lexer *lexer)
{
    const char *next = lexer->next;

    while (*(next += strcspn(next, "\n/\"'")) != '\n' && *next) {
        if (*next == '/') {
            next = starts_comment(next) ? skip_comment(unit, lexer, next) : next + 1;
        } else {
            const char *end = find_closing_quote(next);
            next = end + (*end == *next);
        }
    }
    lexer->next = next;
}

char spvb_hlsl_peek(hlsl_unit *unit, hlsl_lexer *lexer)
{
    uint8_t flags = 0;

    lexer->next = skip_space(unit, lexer, lexer->next, &flags);
    return *lexer->next;
}
