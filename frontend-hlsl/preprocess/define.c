/* Parses macro definitions (6.10.3), from #define and from -D flags. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

/* A #define that is being parsed. `next` walks the tokens of its line, which end in TOKEN_END. */
typedef struct definition {
    hlsl_preprocessor *preprocessor;
    const hlsl_token *next;
    hlsl_macro *macro;
    hlsl_tokens parameters;
} definition;

bool spvb_hlsl_expect_macro_name(hlsl_preprocessor *preprocessor, const hlsl_token *token)
{
    if (!spvb_hlsl_is_word(token)) {
        spvb_hlsl_error(preprocessor->unit, token->span, "expected the name of a macro");
    }
    return spvb_hlsl_is_word(token);
}

static bool fail(const definition *state, const hlsl_token *token, const char *message)
{
    spvb_hlsl_error(state->preprocessor->unit, token->span, "%s", message);
    return false;
}

/* Which parameter the token names, counted from 1, or 0 for none. */
static uint16_t parameter_number(const definition *state, const hlsl_token *token)
{
    for (uint32_t i = 0; i < state->parameters.count && spvb_hlsl_is_word(token); i++) {
        if (state->parameters.items[i].name == token->name) {
            return (uint16_t)(i + 1);
        }
    }
    return 0;
}

/* parameter: name | name "..." | "..." */
static bool read_parameter(definition *state)
{
    hlsl_token parameter = *state->next;

    if (parameter.kind == TOKEN_ELLIPSIS) {
        parameter.name = spvb_hlsl_name(state->preprocessor->unit, "__VA_ARGS__");
    } else if (!spvb_hlsl_is_word(state->next++)) {
        return fail(state, &parameter, "expected the name of a parameter");
    } else if (parameter_number(state, &parameter)) {
        return fail(state, &parameter, "the macro has a parameter of this name already");
    }
    if (state->parameters.count == SPVB_LIMIT_HLSL_MACRO_PARAMETERS) {
        spvb_hlsl_fatal(state->preprocessor->unit, parameter.span,
                        "the macro has more parameters than the limit of %d",
                        SPVB_LIMIT_HLSL_MACRO_PARAMETERS);
    }
    state->macro->is_variadic = state->next->kind == TOKEN_ELLIPSIS;
    state->next += state->macro->is_variadic;
    spvb_hlsl_add_token(state->preprocessor, &state->parameters, &parameter);
    return true;
}

/* parameters: "(" [parameter {"," parameter}] ")", with no space before it. */
static bool read_parameters(definition *state)
{
    if (state->next->kind != TOKEN_OPEN_PAREN || (state->next->flags & TOKEN_FOLLOWS_SPACE)) {
        return true;
    }
    state->macro->kind = MACRO_FUNCTION;
    bool has_more = (++state->next)->kind != TOKEN_CLOSE_PAREN;
    while (has_more) {
        if (!read_parameter(state)) {
            return false;
        }
        has_more = state->next->kind == TOKEN_COMMA && !state->macro->is_variadic;
        state->next += has_more;
    }
    state->macro->parameter_count = state->parameters.count;
    if (state->next->kind != TOKEN_CLOSE_PAREN) {
        return fail(state, state->next, "expected ')' after the parameters of the macro");
    }
    state->next++;
    return true;
}

static bool read_body(definition *state, size_t max_length)
{
    hlsl_macro *macro = state->macro;
    hlsl_body_token *body =
        SPVB_NEW(&state->preprocessor->unit->arena, hlsl_body_token, max_length);

    macro->body = body;
    for (const hlsl_token *next = state->next; next->kind != TOKEN_END; next++) {
        if (next->kind == TOKEN_HASH_HASH) {
            if (!macro->length || next[1].kind == TOKEN_END) {
                return fail(state, next, "'##' needs something to join on each side");
            }
            body[macro->length - 1].is_pasted_to_next = true;
            continue;
        }
        hlsl_body_token *body_token = &body[macro->length++];
        body_token->token = *next;
        body_token->is_stringized = next->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION;
        next += body_token->is_stringized;
        body_token->parameter = parameter_number(state, next);
        if (body_token->is_stringized && !body_token->parameter) {
            return fail(state, &body_token->token, "a parameter of the macro must follow '#'");
        }
    }
    return true;
}

static bool is_same_body_token(const hlsl_body_token *a, const hlsl_body_token *b)
{
    if (a->parameter != b->parameter || a->is_stringized != b->is_stringized ||
        a->is_pasted_to_next != b->is_pasted_to_next) {
        return false;
    }
    return a->parameter || (a->token.length == b->token.length &&
                            memcmp(spvb_hlsl_token_text(&a->token), spvb_hlsl_token_text(&b->token),
                                   a->token.length) == 0);
}

/* Whether a redefinition changes nothing. Unlike in C, spacing and parameters' names may differ. */
static bool is_same_macro(const hlsl_macro *a, const hlsl_macro *b)
{
    bool is_same = a->kind == b->kind && a->parameter_count == b->parameter_count &&
                   a->is_variadic == b->is_variadic && a->length == b->length;

    for (uint32_t i = 0; is_same && i < a->length; i++) {
        is_same = is_same_body_token(&a->body[i], &b->body[i]);
    }
    return is_same;
}

static void install(hlsl_preprocessor *preprocessor, hlsl_name *name, hlsl_macro *macro)
{
    const hlsl_macro *earlier = spvb_hlsl_macro_of(preprocessor, name);

    if (earlier && !is_same_macro(earlier, macro)) {
        bool is_built_in = earlier->kind > MACRO_FUNCTION;
        spvb_hlsl_group_warning(preprocessor->unit,
                                is_built_in ? "builtin-macro-redefined" : "macro-redefined",
                                macro->span, "the macro '%s' is redefined", name->text);
        if (earlier->span.start) {
            spvb_hlsl_note(preprocessor->unit, earlier->span, "its earlier definition is here");
        }
    }
    name->macro = macro;
}

void spvb_hlsl_define(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer)
{
    hlsl_tokens line = spvb_hlsl_read_line(preprocessor, lexer);
    const hlsl_token *name = line.items;
    definition state = {preprocessor, name + 1, .macro = HLSL_NEW(preprocessor->unit, hlsl_macro)};

    state.parameters = spvb_hlsl_borrow_list(preprocessor);
    state.macro->span = name->span;
    if (spvb_hlsl_is_spelled(name, "defined")) {
        fail(&state, name, "'defined' cannot be the name of a macro");
    } else if (spvb_hlsl_expect_macro_name(preprocessor, name) && read_parameters(&state) &&
               read_body(&state, line.count - 1)) {
        install(preprocessor, name->name, state.macro);
    }
    spvb_hlsl_return_list(preprocessor, state.parameters);
    spvb_hlsl_return_list(preprocessor, line);
}

void spvb_hlsl_define_lines(hlsl_preprocessor *preprocessor, const char *pseudo_path,
                            const char *text)
{
    hlsl_lexer lexer = spvb_hlsl_open_text(preprocessor->unit, pseudo_path, text, (hlsl_span){0});

    do {
        spvb_hlsl_define(preprocessor, &lexer);
    } while (spvb_hlsl_peek(preprocessor->unit, &lexer));
}

/* As in DXC, an empty definition defines nothing, and one ends at its first line end. */
void spvb_hlsl_define_option(hlsl_preprocessor *preprocessor, const char *definition_text)
{
    size_t length = strcspn(definition_text, "\r\n");
    size_t name_length = strcspn(definition_text, "=\r\n");
    spvb_text line = {0};

    if (!*definition_text) {
        return;
    }
    spvb_text_append(&preprocessor->unit->arena, &line, definition_text, length);
    if (name_length < length) {
        line.items[name_length] = ' ';
    } else {
        spvb_text_append(&preprocessor->unit->arena, &line, " 1", 2);
    }
    spvb_hlsl_define_lines(preprocessor, "<command line>", line.items);
    if (definition_text[length + strspn(definition_text + length, " \t\r\n")]) {
        spvb_hlsl_warning(preprocessor->unit, (hlsl_span){0},
                          "the macro '%.*s' ends at its first line end", (int)name_length,
                          definition_text);
    }
}
