/* Obeys directives (6.10), and skips the groups that a conditional leaves out. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <stdlib.h>
#include <string.h>

typedef enum directive_role {
    ROLE_PLAIN,
    ROLE_OPENS,     /* #if */
    ROLE_CONTINUES, /* #elif */
    ROLE_ELSE,
    ROLE_CLOSES,
} directive_role;

typedef struct directive {
    const char *name;
    directive_role role;
    /* One of these reads the rest of the line. `span` covers the "#" and the name. */
    void (*obey)(hlsl_preprocessor *pp, hlsl_span span);
    bool (*holds)(hlsl_preprocessor *pp);
} directive;

/* Gives NULL after an error. */
static hlsl_name *read_macro_name(hlsl_preprocessor *pp)
{
    hlsl_token token;

    spvb_hlsl_lex_in_line(pp->unit, &pp->lexer, &token);
    spvb_hlsl_skip_line(pp->unit, &pp->lexer);
    return spvb_hlsl_expect_macro_name(pp, &token) ? token.name : NULL;
}

static bool is_defined(hlsl_preprocessor *pp)
{
    const hlsl_name *name = read_macro_name(pp);

    return name && spvb_hlsl_macro_of(pp, name);
}

static bool is_undefined(hlsl_preprocessor *pp)
{
    return !is_defined(pp);
}

static bool always(hlsl_preprocessor *pp)
{
    spvb_hlsl_skip_line(pp->unit, &pp->lexer);
    return true;
}

static void define(hlsl_preprocessor *pp, hlsl_span span)
{
    (void)span;
    spvb_hlsl_define(pp, &pp->lexer);
}

static void undefine(hlsl_preprocessor *pp, hlsl_span span)
{
    hlsl_name *name = read_macro_name(pp);

    (void)span;
    if (name && spvb_hlsl_macro_of(pp, name)) {
        name->macro = NULL;
    }
}

static void pragma(hlsl_preprocessor *pp, hlsl_span span)
{
    spvb_hlsl_pragma(pp, &pp->lexer, span);
}

static const char *read_message(hlsl_preprocessor *pp)
{
    hlsl_tokens line = spvb_hlsl_read_line(pp, &pp->lexer);
    const char *text = spvb_hlsl_spell(pp, line.items, line.count);

    spvb_hlsl_return_list(pp, line);
    return text;
}

static void error(hlsl_preprocessor *pp, hlsl_span span)
{
    const char *text = read_message(pp);

    spvb_hlsl_error(pp->unit, span, "%s", *text ? text : "#error");
}

static void warning(hlsl_preprocessor *pp, hlsl_span span)
{
    const char *text = read_message(pp);

    spvb_hlsl_group_warning(pp->unit, "#warnings", span, "%s", *text ? text : "#warning");
}

static void renumber(hlsl_preprocessor *pp, hlsl_span span)
{
    hlsl_tokens written = spvb_hlsl_read_line(pp, &pp->lexer);
    hlsl_tokens line = spvb_hlsl_expand_all(pp, written.items, written.count);
    const hlsl_token *number = line.items;
    char *end = NULL;
    unsigned long value = number->kind == TOKEN_NUMBER ? strtoul(number->text, &end, 10) : 0;

    if (!end || end != number->text + number->length || value > INT32_MAX ||
        (line.count > 1 && number[1].kind != TOKEN_STRING)) {
        spvb_hlsl_error(pp->unit, span,
                        "#line takes a line number up to %d, and then perhaps a \"path\"",
                        INT32_MAX);
    } else {
        hlsl_file *file =
            line.count > 1 ? spvb_hlsl_file(pp->unit, spvb_hlsl_unquote(pp, &number[1])) : NULL;
        spvb_hlsl_renumber(pp->unit, written.items[written.count].span.start, file,
                           (uint32_t)value);
    }
    spvb_hlsl_return_list(pp, line);
    spvb_hlsl_return_list(pp, written);
}

static const directive directives[] = {
    {"define", .obey = define},
    {"if", ROLE_OPENS, .holds = spvb_hlsl_read_condition},
    {"ifdef", ROLE_OPENS, .holds = is_defined},
    {"ifndef", ROLE_OPENS, .holds = is_undefined},
    {"endif", ROLE_CLOSES, .holds = always},
    {"else", ROLE_ELSE, .holds = always},
    {"elif", ROLE_CONTINUES, .holds = spvb_hlsl_read_condition},
    {"elifdef", ROLE_CONTINUES, .holds = is_defined},
    {"elifndef", ROLE_CONTINUES, .holds = is_undefined},
    {"include", .obey = spvb_hlsl_include},
    {"undef", .obey = undefine},
    {"pragma", .obey = pragma},
    {"line", .obey = renumber},
    {"error", .obey = error},
    {"warning", .obey = warning},
};

static const directive *find_directive(const hlsl_token *name)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(directives); i++) {
        if (spvb_hlsl_is_spelled(name, directives[i].name)) {
            return &directives[i];
        }
    }
    return NULL;
}

static void report_unknown(hlsl_preprocessor *pp, const hlsl_token *name, hlsl_span span)
{
    hlsl_suggestion suggestion = {.misspelt = spvb_hlsl_spell(pp, name, 1)};

    for (size_t i = 0; i < SPVB_COUNT_OF(directives); i++) {
        spvb_hlsl_offer(&suggestion, directives[i].name);
    }
    spvb_hlsl_error(pp->unit, span, "there is no directive '#%s'", suggestion.misspelt);
    if (suggestion.best) {
        spvb_hlsl_note(pp->unit, span, "did you mean '#%s'?", suggestion.best);
    }
    spvb_hlsl_skip_line(pp->unit, &pp->lexer);
}

/* The macro of an #ifndef that nothing in its file comes before, or NULL. */
static hlsl_name *find_guard(hlsl_preprocessor *pp, const directive *opening, hlsl_span span)
{
    hlsl_lexer lexer = {pp->lexer.text, pp->lexer.text, pp->lexer.start};
    hlsl_token name;

    if (opening->holds != is_undefined || SPVB_LAST(&pp->files).has_conditionals) {
        return NULL;
    }
    spvb_hlsl_peek(pp->unit, &lexer);
    if (spvb_hlsl_place_of(&lexer) != span.start) {
        return NULL;
    }
    lexer = pp->lexer;
    spvb_hlsl_lex_in_line(pp->unit, &lexer, &name);
    return spvb_hlsl_is_word(&name) ? name.name : NULL;
}

static void close_conditional(hlsl_preprocessor *pp)
{
    hlsl_name *guard = SPVB_POP(&pp->conditionals).guard;

    spvb_hlsl_skip_line(pp->unit, &pp->lexer);
    hlsl_lexer ahead = pp->lexer;
    if (guard && !spvb_hlsl_peek(pp->unit, &ahead)) {
        SPVB_LAST(&pp->files).file->guard = guard;
    }
}

/* Obeys a part of a conditional, and tells whether the lines after it count. */
static bool enter_group(hlsl_preprocessor *pp, const directive *part, hlsl_span span)
{
    if (part->role == ROLE_OPENS) {
        hlsl_conditional opened = {.span = span, .guard = find_guard(pp, part, span)};
        SPVB_LAST(&pp->files).has_conditionals = true;
        SPVB_PUSH(&pp->unit->arena, &pp->conditionals, opened);
    } else if (pp->conditionals.count == SPVB_LAST(&pp->files).outer_conditionals) {
        spvb_hlsl_fatal(pp->unit, span, "this #%s has no #if", part->name);
    } else if (part->role == ROLE_CLOSES) {
        close_conditional(pp);
        return true;
    } else {
        SPVB_LAST(&pp->conditionals).guard = NULL;
    }
    hlsl_conditional *conditional = &SPVB_LAST(&pp->conditionals);
    if (conditional->has_else) {
        spvb_hlsl_fatal(pp->unit, span, "#%s cannot come after #else", part->name);
    }
    conditional->has_else = part->role == ROLE_ELSE;
    if (conditional->was_taken) {
        return false;
    }
    conditional->was_taken = part->holds(pp);
    return conditional->was_taken;
}

/* Skips to the next part of the innermost conditional. Gives NULL if the file ends first. */
static const directive *skip_group(hlsl_preprocessor *pp, hlsl_span *span)
{
    uint32_t depth = 0;

    for (;;) {
        spvb_hlsl_skip_line(pp->unit, &pp->lexer);
        char first = spvb_hlsl_peek(pp->unit, &pp->lexer);
        if (!first) {
            return NULL;
        }
        if (first != '#') {
            continue;
        }
        hlsl_token hash;
        hlsl_token name;
        spvb_hlsl_lex_in_line(pp->unit, &pp->lexer, &hash);
        spvb_hlsl_lex_in_line(pp->unit, &pp->lexer, &name);
        spvb_hlsl_spend(pp, 2, hash.span);
        const directive *found = hash.kind == TOKEN_HASH ? find_directive(&name) : NULL;
        directive_role role = found ? found->role : ROLE_PLAIN;
        if (role == ROLE_OPENS) {
            depth++;
        } else if (role != ROLE_PLAIN && depth == 0) {
            *span = spvb_hlsl_join(pp->unit, hash.span, name.span);
            return found;
        } else if (role == ROLE_CLOSES) {
            depth--;
        }
    }
}

void spvb_hlsl_directive(hlsl_preprocessor *pp, const hlsl_token *hash)
{
    hlsl_lexer after_hash = pp->lexer;
    hlsl_token name;

    spvb_hlsl_spend(pp, 2, hash->span);
    if (!spvb_hlsl_lex_in_line(pp->unit, &pp->lexer, &name)) {
        return;
    }
    hlsl_span span = spvb_hlsl_join(pp->unit, hash->span, name.span);
    const directive *found = find_directive(&name);
    if (name.kind == TOKEN_NUMBER) {
        /* Other preprocessors write #line without its name. */
        pp->lexer = after_hash;
        renumber(pp, span);
    } else if (!found) {
        report_unknown(pp, &name, span);
    } else if (found->obey) {
        found->obey(pp, span);
    } else {
        while (found && !enter_group(pp, found, span)) {
            found = skip_group(pp, &span);
        }
    }
}
