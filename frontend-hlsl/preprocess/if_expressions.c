/* Evaluates the expression of an #if or #elif (6.10.1) while parsing it, by recursive descent.
 * Values are 64-bit integers, signed or unsigned, and overflow wraps. Macros are expanded as the
 * tokens are read, so that `defined` can read its operand unexpanded. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct value {
    uint64_t bits;
    bool is_unsigned;
} value;

typedef struct evaluator {
    hlsl_preprocessor *preprocessor;
    hlsl_token token; /* The current one. */
    /* Above 0 inside an operand that &&, || or ?: skips. Dividing by zero is no error there. */
    uint32_t unevaluated;
} evaluator;

static value conditional(evaluator *state);

static value boolean(bool holds)
{
    return (value){holds, false};
}

static void advance(evaluator *state)
{
    spvb_hlsl_next_expanded(state->preprocessor, &state->token);
}

static _Noreturn void expected(const evaluator *state, const char *what)
{
    spvb_hlsl_fatal(state->preprocessor->unit, state->token.span, "expected %s in the condition",
                    what);
}

static void require(const evaluator *state, hlsl_token_kind kind)
{
    if (state->token.kind != kind) {
        expected(state,
                 spvb_hlsl_format(state->preprocessor->unit, "'%s'", spvb_hlsl_spelling(kind)));
    }
}

static value number(const evaluator *state)
{
    const char *text = spvb_hlsl_spell(state->preprocessor, &state->token, 1);
    bool is_binary = text[0] == '0' && (text[1] == 'b' || text[1] == 'B');
    char *suffix = NULL;

    errno = 0;
    uint64_t bits = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
    if (errno || suffix[strspn(suffix, "uUlL")]) {
        spvb_hlsl_fatal(state->preprocessor->unit, state->token.span,
                        "a condition takes only integers of up to 64 bits, not '%s'", text);
    }
    return (value){bits, strpbrk(suffix, "uU") || bits > INT64_MAX};
}

/* Advances past one character or escape (6.4.4.4) of a character constant, and returns its
 * value. */
static uint8_t read_character(const char **text)
{
    /* Pairs of a letter and what it means after a backslash. */
    static const char escapes[] = "a\ab\bf\fn\nr\rt\tv\v";
    char first = *(*text)++;
    char *end = NULL;

    if (first != '\\') {
        return (uint8_t)first;
    }
    first = *(*text)++;
    if (first == 'x') {
        uint8_t code = (uint8_t)strtoull(*text, &end, 16);
        *text = end;
        return code;
    }
    if (first < '0' || first > '7') {
        const char *escape = first >= 'a' ? strchr(escapes, first) : NULL;
        return (uint8_t)(escape ? escape[1] : first);
    }
    uint8_t code = (uint8_t)(first - '0');
    for (int count = 1; count < 3 && **text >= '0' && **text <= '7'; count++) {
        code = (uint8_t)(code * 8 + *(*text)++ - '0');
    }
    return code;
}

/* As in DXC, 'a' is a signed char, and 'ab' is an int whose bytes are the characters. */
static value character(const evaluator *state)
{
    const char *text = state->token.text + 1;
    const char *end = state->token.text + state->token.length - 1;
    uint32_t bytes = 0;
    uint32_t count = 0;

    for (; text < end; count++) {
        bytes = bytes << 8 | read_character(&text);
    }
    uint64_t sign = count == 1 ? 0x80 : 0x80000000;
    /* Sign extension. */
    return (value){(bytes ^ sign) - sign, false};
}

/* "defined" name | "defined" "(" name ")" */
static value defined(evaluator *state)
{
    hlsl_token *token = &state->token;

    spvb_hlsl_next_unexpanded(state->preprocessor, token);
    bool has_parentheses = token->kind == TOKEN_OPEN_PAREN;
    if (has_parentheses) {
        spvb_hlsl_next_unexpanded(state->preprocessor, token);
    }
    if (!spvb_hlsl_is_word(token)) {
        expected(state, "the name of a macro after 'defined'");
    }
    value result = boolean(spvb_hlsl_macro_of(state->preprocessor, token->name));
    if (has_parentheses) {
        spvb_hlsl_next_unexpanded(state->preprocessor, token);
        require(state, TOKEN_CLOSE_PAREN);
    }
    return result;
}

/* "__has_include" "(" file ")" */
static value has_include(evaluator *state)
{
    advance(state);
    require(state, TOKEN_OPEN_PAREN);
    value result = boolean(spvb_hlsl_has_include(state->preprocessor, state->token.span));
    advance(state);
    require(state, TOKEN_CLOSE_PAREN);
    return result;
}

/* primary: number | character | "(" conditional {"," conditional} ")" | defined | has_include |
 * word
 * A word that is no macro is 0, except `true`. On return the current token is the primary's
 * last. */
static value primary(evaluator *state)
{
    const hlsl_token *token = &state->token;

    if (token->kind == TOKEN_NUMBER) {
        return number(state);
    }
    if (token->kind == TOKEN_CHARACTER) {
        return character(state);
    }
    if (token->kind == TOKEN_OPEN_PAREN) {
        value inner;
        do {
            advance(state);
            inner = conditional(state);
        } while (token->kind == TOKEN_COMMA);
        require(state, TOKEN_CLOSE_PAREN);
        return inner;
    }
    if (!spvb_hlsl_is_word(token)) {
        expected(state, "a value");
    }
    if (token->name->macro && token->name->macro->kind == MACRO_HAS_INCLUDE) {
        return has_include(state);
    }
    return spvb_hlsl_is_spelled(token, "defined") ? defined(state)
                                                  : boolean(token->kind == TOKEN_TRUE);
}

/* unary: {"+" | "-" | "~" | "!"} primary */
static value unary(evaluator *state)
{
    hlsl_token_kind kind = state->token.kind;

    if (kind != TOKEN_PLUS && kind != TOKEN_MINUS && kind != TOKEN_TILDE && kind != TOKEN_NOT) {
        value result = primary(state);
        advance(state);
        return result;
    }
    spvb_hlsl_descend(state->preprocessor->unit, state->token.span);
    advance(state);
    value operand = unary(state);
    spvb_hlsl_ascend(state->preprocessor->unit);
    if (kind == TOKEN_MINUS || kind == TOKEN_TILDE) {
        operand.bits = ~operand.bits + (kind == TOKEN_MINUS);
    }
    return kind == TOKEN_NOT ? boolean(!operand.bits) : operand;
}

static bool is_less(value a, value b)
{
    return a.is_unsigned || b.is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
}

/* An arithmetic shift of a negative value is a logical shift of its complement, complemented. A
 * count of 64 or more shifts every bit out. */
static value shift(value a, uint64_t count, bool goes_left)
{
    uint64_t sign = !goes_left && is_less(a, boolean(false)) ? UINT64_MAX : 0;

    if (count >= 64) {
        return (value){sign, a.is_unsigned};
    }
    return (value){goes_left ? a.bits << count : sign ^ (a.bits ^ sign) >> count, a.is_unsigned};
}

static uint64_t quotient(const evaluator *state, hlsl_span span, value a, value b)
{
    if (!b.bits) {
        if (!state->unevaluated) {
            spvb_hlsl_fatal(state->preprocessor->unit, span, "the condition divides by zero");
        }
        return 0;
    }
    if (a.is_unsigned || b.is_unsigned) {
        return a.bits / b.bits;
    }
    /* Division by -1 is a negation, since INT64_MIN / -1 would trap. */
    return b.bits == UINT64_MAX ? 0 - a.bits : (uint64_t)((int64_t)a.bits / (int64_t)b.bits);
}

static value apply(const evaluator *state, const hlsl_token *operation, value a, value b)
{
    bool is_unsigned = a.is_unsigned || b.is_unsigned;

    switch (operation->kind) {
    case TOKEN_OR:
        return boolean(a.bits || b.bits);
    case TOKEN_AND:
        return boolean(a.bits && b.bits);
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return boolean((a.bits == b.bits) == (operation->kind == TOKEN_EQUAL));
    case TOKEN_LESS:
    case TOKEN_GREATER_EQUAL:
        return boolean(is_less(a, b) == (operation->kind == TOKEN_LESS));
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
        return boolean(is_less(b, a) == (operation->kind == TOKEN_GREATER));
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return shift(a, b.bits, operation->kind == TOKEN_SHIFT_LEFT);
    case TOKEN_BAR:
        return (value){a.bits | b.bits, is_unsigned};
    case TOKEN_CARET:
        return (value){a.bits ^ b.bits, is_unsigned};
    case TOKEN_AMPERSAND:
        return (value){a.bits & b.bits, is_unsigned};
    case TOKEN_PLUS:
        return (value){a.bits + b.bits, is_unsigned};
    case TOKEN_MINUS:
        return (value){a.bits - b.bits, is_unsigned};
    case TOKEN_STAR:
        return (value){a.bits * b.bits, is_unsigned};
    case TOKEN_SLASH:
        return (value){quotient(state, operation->span, a, b), is_unsigned};
    default:
        return (value){a.bits - b.bits * quotient(state, operation->span, a, b), is_unsigned};
    }
}

/* binary: unary {operator unary}
 * Precedence climbing: takes only the operators whose precedence is above `outer_precedence`. */
static value binary(evaluator *state, uint8_t outer_precedence)
{
    spvb_hlsl_descend(state->preprocessor->unit, state->token.span);
    value left = unary(state);

    while (spvb_hlsl_precedences[state->token.kind] > outer_precedence) {
        hlsl_token operation = state->token;
        bool short_circuits = operation.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        advance(state);
        state->unevaluated += short_circuits;
        value right = binary(state, spvb_hlsl_precedences[operation.kind]);
        state->unevaluated -= short_circuits;
        left = apply(state, &operation, left, right);
    }
    spvb_hlsl_ascend(state->preprocessor->unit);
    return left;
}

/* One arm of ?:, from the "?" or ":" before it. */
static value branch(evaluator *state, bool is_chosen)
{
    spvb_hlsl_descend(state->preprocessor->unit, state->token.span);
    advance(state);
    state->unevaluated += !is_chosen;
    value result = conditional(state);
    state->unevaluated -= !is_chosen;
    spvb_hlsl_ascend(state->preprocessor->unit);
    return result;
}

/* conditional: binary ["?" conditional ":" conditional] */
static value conditional(evaluator *state)
{
    value condition = binary(state, 0);

    if (state->token.kind != TOKEN_QUESTION) {
        return condition;
    }
    value if_true = branch(state, condition.bits);
    require(state, TOKEN_COLON);
    value if_false = branch(state, !condition.bits);
    return (value){condition.bits ? if_true.bits : if_false.bits,
                   if_true.is_unsigned || if_false.is_unsigned};
}

bool spvb_hlsl_read_condition(hlsl_preprocessor *preprocessor)
{
    hlsl_tokens line = spvb_hlsl_read_line(preprocessor, &preprocessor->lexer);
    evaluator state = {.preprocessor = preprocessor};

    spvb_hlsl_begin_isolated(preprocessor, line.items, line.count);
    advance(&state);
    value result = conditional(&state);
    if (state.token.kind != TOKEN_END) {
        expected(&state, "an operator");
    }
    spvb_hlsl_end_isolated(preprocessor);
    spvb_hlsl_return_list(preprocessor, line);
    return result.bits != 0;
}
