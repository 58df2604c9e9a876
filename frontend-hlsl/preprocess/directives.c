/* Obeys directives (6.10). A *conditional* runs from an #if to its #endif, and a *group* is the
 * lines between two of its directives. Groups that are left out are skipped line by line,
 * without making tokens. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <stdlib.h>
#include <string.h>

/* The part that a directive plays in a conditional. */
typedef enum directive_role {
    ROLE_PLAIN, /* None. */
    ROLE_IF,    /* Also #ifdef and #ifndef. */
    ROLE_ELIF,
    /* C23's #elifdef and #elifndef, which DXC lacks. In a skipped group DXC ignores them, so
     * they never start a group here either. After a group that was taken DXC has an error, and
     * spvb ends the group. */
    ROLE_ELIFDEF,
    ROLE_ELSE,
    ROLE_ENDIF,
} directive_role;

typedef struct directive {
    const char *name;
    directive_role role;
    /* A plain directive has `obey`, and the others `condition`, which says whether the group
     * after it is taken. Each reads the rest of the line. `span` covers the "#" and the name. */
    void (*obey)(hlsl_preprocessor *preprocessor, hlsl_span span);
    bool (*condition)(hlsl_preprocessor *preprocessor);
} directive;

/* Gives NULL after an error. */
static hlsl_name *read_macro_name(hlsl_preprocessor *preprocessor)
{
    hlsl_token token;

    spvb_hlsl_lex_in_line(preprocessor->unit, &preprocessor->lexer, &token);
    spvb_hlsl_skip_line(preprocessor->unit, &preprocessor->lexer);
    return spvb_hlsl_expect_macro_name(preprocessor, &token) ? token.name : NULL;
}

static bool is_defined(hlsl_preprocessor *preprocessor)
{
    const hlsl_name *name = read_macro_name(preprocessor);

    return name && spvb_hlsl_macro_of(preprocessor, name);
}

static bool is_undefined(hlsl_preprocessor *preprocessor)
{
    return !is_defined(preprocessor);
}

static bool always(hlsl_preprocessor *preprocessor)
{
    spvb_hlsl_skip_line(preprocessor->unit, &preprocessor->lexer);
    return true;
}

static void define(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    (void)span;
    spvb_hlsl_define(preprocessor, &preprocessor->lexer);
}

static void undefine(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    hlsl_name *name = read_macro_name(preprocessor);

    (void)span;
    if (name && spvb_hlsl_macro_of(preprocessor, name)) {
        name->macro = NULL;
    }
}

static void pragma(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    spvb_hlsl_pragma(preprocessor, &preprocessor->lexer, span);
}

static const char *read_message(hlsl_preprocessor *preprocessor)
{
    hlsl_tokens line = spvb_hlsl_read_line(preprocessor, &preprocessor->lexer);
    const char *text = spvb_hlsl_spell(preprocessor, line.items, line.count);

    spvb_hlsl_return_list(preprocessor, line);
    return text;
}

static void error(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    const char *text = read_message(preprocessor);

    spvb_hlsl_error(preprocessor->unit, span, "%s", *text ? text : "#error");
}

static void warning(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    const char *text = read_message(preprocessor);

    spvb_hlsl_group_warning(preprocessor->unit, "#warnings", span, "%s", *text ? text : "#warning");
}

/* Reads the operands of `#line 12 "path"`, or of the line marker `# 12 "path"`. */
static void read_line_number(hlsl_preprocessor *preprocessor, hlsl_span span, bool takes_effect)
{
    hlsl_tokens written = spvb_hlsl_read_line(preprocessor, &preprocessor->lexer);
    hlsl_tokens line = spvb_hlsl_expand_all(preprocessor, written.items, written.count);
    const hlsl_token *number = line.items;
    char *end = NULL;
    unsigned long long value = number->kind == TOKEN_NUMBER ? strtoull(number->text, &end, 10) : 0;

    if (!end || end != number->text + number->length || value > UINT32_MAX ||
        (line.count > 1 && number[1].kind != TOKEN_STRING)) {
        spvb_hlsl_error(preprocessor->unit, span,
                        "#line takes a line number up to %u, and then perhaps a \"path\"",
                        UINT32_MAX);
    } else if (takes_effect) {
        hlsl_file *file =
            line.count > 1
                ? spvb_hlsl_file(preprocessor->unit, spvb_hlsl_unquote(preprocessor, &number[1]))
                : NULL;
        spvb_hlsl_add_line_directive(preprocessor->unit, written.items[written.count].span.start,
                                     file, (uint32_t)value);
    }
    spvb_hlsl_return_list(preprocessor, line);
    spvb_hlsl_return_list(preprocessor, written);
}

static void line_directive(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    read_line_number(preprocessor, span, !preprocessor->unit->options.ignores_line_directives);
}

static const directive directives[] = {
    {"define", .obey = define},
    {"if", ROLE_IF, .condition = spvb_hlsl_read_condition},
    {"ifdef", ROLE_IF, .condition = is_defined},
    {"ifndef", ROLE_IF, .condition = is_undefined},
    {"endif", ROLE_ENDIF, .condition = always},
    {"else", ROLE_ELSE, .condition = always},
    {"elif", ROLE_ELIF, .condition = spvb_hlsl_read_condition},
    {"elifdef", .role = ROLE_ELIFDEF},
    {"elifndef", .role = ROLE_ELIFDEF},
    {"include", .obey = spvb_hlsl_include},
    {"undef", .obey = undefine},
    {"pragma", .obey = pragma},
    {"line", .obey = line_directive},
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

static void report_unknown(hlsl_preprocessor *preprocessor, const hlsl_token *name, hlsl_span span)
{
    spvb_suggestion suggestion = {.misspelt = spvb_hlsl_spell(preprocessor, name, 1)};

    for (size_t i = 0; i < SPVB_COUNT_OF(directives); i++) {
        spvb_offer(&suggestion, directives[i].name);
    }
    spvb_hlsl_error(preprocessor->unit, span, "there is no directive '#%s'", suggestion.misspelt);
    if (suggestion.best) {
        spvb_hlsl_note(preprocessor->unit, span, "did you mean '#%s'?", suggestion.best);
    }
    spvb_hlsl_skip_line(preprocessor->unit, &preprocessor->lexer);
}

/* The first half of detecting an include guard (see includes.c). Returns the macro of this
 * directive if it is an #ifndef and the first token of its file, and otherwise NULL. */
static hlsl_name *guard_candidate(hlsl_preprocessor *preprocessor, const directive *opening,
                                  hlsl_span span)
{
    hlsl_lexer lexer = spvb_hlsl_lexer_of(preprocessor->lexer.text, preprocessor->lexer.start);
    hlsl_token name;

    /* Only a file's first conditional is checked, so its opening comments are not scanned for
     * each. */
    if (opening->condition != is_undefined || SPVB_LAST(&preprocessor->files).has_conditionals) {
        return NULL;
    }
    spvb_hlsl_peek(preprocessor->unit, &lexer);
    if (spvb_hlsl_lexer_offset(&lexer) != span.start) {
        return NULL;
    }
    lexer = preprocessor->lexer;
    spvb_hlsl_lex_in_line(preprocessor->unit, &lexer, &name);
    return spvb_hlsl_is_word(&name) ? name.name : NULL;
}

/* Obeys #endif. If nothing follows it in the file, a candidate proves to be an include guard. */
static void close_conditional(hlsl_preprocessor *preprocessor)
{
    hlsl_name *guard = SPVB_POP(&preprocessor->conditionals).guard;

    spvb_hlsl_skip_line(preprocessor->unit, &preprocessor->lexer);
    hlsl_lexer ahead = preprocessor->lexer;
    if (guard && !spvb_hlsl_peek(preprocessor->unit, &ahead)) {
        SPVB_LAST(&preprocessor->files).file->guard = guard;
    }
}

/* Obeys one directive of a conditional. Returns true if the lines after it are to be compiled,
 * and false if they are to be skipped. */
static bool enter_group(hlsl_preprocessor *preprocessor, const directive *part, hlsl_span span)
{
    if (part->role == ROLE_IF) {
        hlsl_conditional opened = {.span = span,
                                   .guard = guard_candidate(preprocessor, part, span)};
        SPVB_LAST(&preprocessor->files).has_conditionals = true;
        SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->conditionals, opened);
    } else if (preprocessor->conditionals.count ==
               SPVB_LAST(&preprocessor->files).outer_conditionals) {
        spvb_hlsl_fatal(preprocessor->unit, span, "this #%s has no #if", part->name);
    } else if (part->role == ROLE_ENDIF) {
        close_conditional(preprocessor);
        return true;
    } else {
        /* With an #else or an #elif it is no include guard. */
        SPVB_LAST(&preprocessor->conditionals).guard = NULL;
    }
    hlsl_conditional *conditional = &SPVB_LAST(&preprocessor->conditionals);
    if (conditional->has_else) {
        spvb_hlsl_fatal(preprocessor->unit, span, "#%s cannot come after #else", part->name);
    }
    conditional->has_else = part->role == ROLE_ELSE;
    if (conditional->was_taken) {
        return false;
    }
    conditional->was_taken = part->condition(preprocessor);
    return conditional->was_taken;
}

static void warn_of_elifdef(hlsl_preprocessor *preprocessor, const hlsl_token *name, uint32_t depth)
{
    if (depth == 0 && !SPVB_LAST(&preprocessor->conditionals).was_taken) {
        spvb_hlsl_group_warning(
            preprocessor->unit, "skipped-directives", name->span,
            "HLSL has no '#%s', so this group is skipped; use '#elif' and 'defined'",
            name->name->text);
    }
}

/* Skips a group, with the conditionals nested in it. Returns the #elif, #else or #endif that
 * ends it and sets `span` to that, or returns NULL if the file ends first. */
static const directive *skip_group(hlsl_preprocessor *preprocessor, hlsl_span *span)
{
    uint32_t depth = 0;

    for (;;) {
        spvb_hlsl_skip_line(preprocessor->unit, &preprocessor->lexer);
        char first = spvb_hlsl_peek(preprocessor->unit, &preprocessor->lexer);
        if (!first) {
            return NULL;
        }
        if (first != '#') {
            continue;
        }
        hlsl_token hash;
        hlsl_token name;
        spvb_hlsl_lex_in_line(preprocessor->unit, &preprocessor->lexer, &hash);
        spvb_hlsl_lex_in_line(preprocessor->unit, &preprocessor->lexer, &name);
        spvb_hlsl_count_work(preprocessor, 2, hash.span);
        const directive *found = hash.kind == TOKEN_HASH ? find_directive(&name) : NULL;
        directive_role role = found ? found->role : ROLE_PLAIN;
        if (role == ROLE_IF) {
            depth++;
        } else if (role == ROLE_ELIFDEF) {
            warn_of_elifdef(preprocessor, &name, depth);
        } else if (role != ROLE_PLAIN && depth == 0) {
            *span = spvb_hlsl_join(preprocessor->unit, hash.span, name.span);
            return found;
        } else if (role == ROLE_ENDIF) {
            depth--;
        }
    }
}

void spvb_hlsl_directive(hlsl_preprocessor *preprocessor, const hlsl_token *hash)
{
    hlsl_lexer after_hash = preprocessor->lexer;
    hlsl_token name;

    spvb_hlsl_count_work(preprocessor, 2, hash->span);
    if (!spvb_hlsl_lex_in_line(preprocessor->unit, &preprocessor->lexer, &name)) {
        return;
    }
    hlsl_span span = spvb_hlsl_join(preprocessor->unit, hash->span, name.span);
    const directive *found = find_directive(&name);
    if (name.kind == TOKEN_NUMBER) {
        /* A line marker, `# 12 "path"`, as other preprocessors write in their output. */
        preprocessor->lexer = after_hash;
        read_line_number(preprocessor, span, true);
    } else if (!found) {
        report_unknown(preprocessor, &name, span);
    } else if (found->obey) {
        found->obey(preprocessor, span);
    } else {
        while (found && !enter_group(preprocessor, found, span)) {
            /* Nothing in a skipped group gets a warning. */
            const hlsl_file *spliced_file = preprocessor->lexer.spliced_file;
            preprocessor->lexer.spliced_file = NULL;
            found = skip_group(preprocessor, &span);
            preprocessor->lexer.spliced_file = spliced_file;
        }
    }
}
