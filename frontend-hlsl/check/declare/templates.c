/* Declaring templates and their specializations. Nothing in one is checked until it has arguments.
 */
#include "frontend-hlsl/check/declare/declare.h"

hlsl_template *spvb_hlsl_new_template(hlsl_checker *checker, hlsl_template_kind kind,
                                      hlsl_name *name)
{
    hlsl_template *template = HLSL_NEW(checker->unit, hlsl_template);

    template->kind = kind;
    template->number = ++checker->declarer->count;
    template->name = name;
    return template;
}

static bool is_defined(const syntax_declaration *syntax)
{
    return syntax->is_definition || syntax->kind == SYNTAX_ALIAS || syntax->kind == SYNTAX_VARIABLE;
}

static void define(hlsl_checker *checker, hlsl_template *template, hlsl_pattern pattern)
{
    if (!is_defined(pattern.syntax)) {
        return;
    }
    if (template->definition.syntax) {
        spvb_hlsl_report_redefinition(checker, template->name, pattern.syntax->span,
                                      template->definition.syntax->span);
    }
    template->definition = pattern;
}

/* The template that the scope has declared in the same words, or NULL. */
static hlsl_template *find_earlier(hlsl_checker *checker, hlsl_scope *scope, hlsl_pattern pattern)
{
    const hlsl_symbol *symbol = spvb_hlsl_find_here(checker, scope, pattern.syntax->path->name);

    if (symbol && symbol->kind == HLSL_SYMBOL_TEMPLATE) {
        const syntax_declaration *earlier = symbol->template->declaration.syntax;
        return earlier && earlier->kind == pattern.syntax->kind ? symbol->template : NULL;
    }
    for (; symbol && pattern.syntax->kind == SYNTAX_FUNCTION; symbol = symbol->overload) {
        if (symbol->kind == HLSL_SYMBOL_FUNCTION_TEMPLATE &&
            spvb_hlsl_same_declaration(checker, symbol->template->declaration, pattern)) {
            return symbol->template;
        }
    }
    return NULL;
}

static bool has_defaults(const syntax_declaration *parameters)
{
    while (parameters && parameters->next) {
        parameters = parameters->next;
    }
    return parameters && (parameters->kind == SYNTAX_TYPE_PARAMETER ? parameters->type != NULL
                                                                    : parameters->value != NULL);
}

static void declare_primary(hlsl_checker *checker, hlsl_scope *scope, hlsl_pattern pattern)
{
    const syntax_declaration *syntax = pattern.syntax;
    hlsl_template *template = find_earlier(checker, scope, pattern);

    if (!template && syntax->path->qualifier) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' declares no such template '%s'",
                        syntax->path->qualifier->name->text, syntax->path->name->text);
        return;
    }
    if (!template) {
        template = spvb_hlsl_new_template(checker, TEMPLATE_DECLARED, syntax->path->name);
        template->declaration = pattern;
        hlsl_symbol symbol = {HLSL_SYMBOL_TEMPLATE, template->name, syntax->span,
                              .template = template};
        if (syntax->kind == SYNTAX_FUNCTION) {
            symbol.kind = HLSL_SYMBOL_FUNCTION_TEMPLATE;
            spvb_hlsl_add_overload(checker, scope, symbol);
        } else {
            spvb_hlsl_declare(checker, scope, symbol);
        }
    } else if (syntax->kind == SYNTAX_STRUCT && has_defaults(pattern.parameters)) {
        template->declaration = pattern;
    }
    define(checker, template, pattern);
}

static hlsl_template *find_template(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(checker, path, WANTS_NAME);

    if (symbol->kind == HLSL_SYMBOL_TEMPLATE && symbol->template->kind == TEMPLATE_DECLARED) {
        return symbol->template;
    }
    if (symbol->kind != HLSL_SYMBOL_ERROR) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' is not a template of this source",
                        path->name->text);
    }
    return NULL;
}

/* `template <> struct S<int>` is the definition of one instance, and needs no matching later. */
static void specialize_struct(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_as(checker, syntax->path, WANTS_TYPE);

    if (symbol->kind != HLSL_SYMBOL_TYPE || !syntax->is_definition) {
        return;
    }
    hlsl_type *type = (hlsl_type *)symbol->type.type;
    if (!type->instance || type->instance->is_started) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' is already defined, or was already used",
                        spvb_hlsl_type_name(checker->unit, type));
        return;
    }
    type->instance->is_started = true;
    spvb_hlsl_define_struct(checker, type, syntax);
}

static void specialize(hlsl_checker *checker, hlsl_pattern pattern)
{
    hlsl_template *template = find_template(checker, pattern.syntax->path);

    if (template && template->declaration.syntax->kind != pattern.syntax->kind) {
        spvb_hlsl_error(checker->unit, pattern.syntax->span,
                        "this is not the same kind of declaration as the template '%s'",
                        template->name->text);
        spvb_hlsl_note(checker->unit, template->declaration.syntax->span, "it is declared here");
    } else if (template && !pattern.parameters && pattern.syntax->kind == SYNTAX_STRUCT) {
        specialize_struct(checker, pattern.syntax);
    } else if (template && is_defined(pattern.syntax)) {
        SPVB_PUSH(&checker->unit->arena, &template->specializations, pattern);
    }
}

static hlsl_function *find_specialized(hlsl_checker *checker, const hlsl_symbol *symbol,
                                       const syntax_declaration *syntax,
                                       const hlsl_function *wanted)
{
    hlsl_arguments given = spvb_hlsl_check_arguments(checker, syntax->path->arguments);
    uint32_t count = spvb_hlsl_declared_count(wanted);
    const hlsl_type **types = SPVB_NEW(&checker->unit->arena, const hlsl_type *, count);
    hlsl_function *best = NULL;

    for (uint32_t i = 0; i < count; i++) {
        types[i] = spvb_hlsl_declared_parameter(wanted, i)->type;
    }
    for (; symbol; symbol = symbol->overload) {
        hlsl_function *instance =
            symbol->kind == HLSL_SYMBOL_FUNCTION_TEMPLATE
                ? spvb_hlsl_deduce_from_types(checker, symbol->template, given, types, count,
                                              wanted->result->type, syntax->span)
                : NULL;
        if (instance && spvb_hlsl_same_parameters(instance, wanted) &&
            instance->result->type == wanted->result->type &&
            (!best || spvb_hlsl_is_more_specialized(checker, symbol->template,
                                                    best->source->instance->template))) {
            best = instance;
        }
    }
    return best;
}

static void specialize_function(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(checker, syntax->path, WANTS_NAME);
    hlsl_scope *outside = checker->scope;

    if (symbol->kind == HLSL_SYMBOL_ERROR) {
        return;
    }
    /* `template <> void S<int>::f()` is about a plain method of one instance. */
    if (symbol->kind == HLSL_SYMBOL_FUNCTION && syntax->path->qualifier &&
        !syntax->path->has_arguments) {
        spvb_hlsl_declare_function(checker, syntax);
        return;
    }
    checker->scope = symbol->owner ? spvb_hlsl_scope_of_member(checker, symbol->home) : outside;
    hlsl_function *definition = spvb_hlsl_new_function(checker, syntax);
    checker->scope = outside;
    hlsl_function *function = find_specialized(checker, symbol, syntax, definition);
    if (!function) {
        spvb_hlsl_error(checker->unit, syntax->span, "no template '%s' fits this declaration",
                        symbol->name->text);
    } else if (function->source->definition.syntax && syntax->body) {
        spvb_hlsl_report_redefinition(checker, function->name, syntax->span, function->span);
    } else if (syntax->body) {
        spvb_hlsl_adopt_definition(checker, function, definition);
    }
}

/* Whether any of the arguments names one of the parameters, however deep. */
static bool mentions(const syntax_declaration *parameters, const syntax_argument *argument)
{
    for (; argument; argument = argument->next) {
        const syntax_path *path = argument->type ? argument->type->path : NULL;
        if (argument->value && argument->value->kind == SYNTAX_NAME) {
            path = argument->value->path;
        }
        if (path && (spvb_hlsl_parameter_named(parameters, path) >= 0 ||
                     mentions(parameters, path->arguments))) {
            return true;
        }
    }
    return false;
}

const syntax_path *spvb_hlsl_dependent_qualifier(const syntax_declaration *syntax)
{
    const syntax_path *outermost = NULL;

    for (const syntax_path *path = syntax->path->qualifier; path; path = path->qualifier) {
        outermost = mentions(syntax->templates->parameters, path->arguments) ? path : outermost;
    }
    return outermost;
}

static void declare_outer_member(hlsl_checker *checker, hlsl_pattern member)
{
    hlsl_template *owner = find_template(checker, spvb_hlsl_dependent_qualifier(member.syntax));

    if (!owner) {
        return;
    }
    SPVB_PUSH(&checker->unit->arena, &owner->outer_members, member);
    for (uint32_t i = 0, count = owner->completed.count; i < count; i++) {
        spvb_hlsl_apply_outer_member(checker, owner->completed.items[i], member);
    }
}

void spvb_hlsl_declare_template(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const syntax_path *path = syntax->path;
    hlsl_pattern pattern = {syntax, syntax->templates->parameters, checker->scope,
                            checker->declarer->position + 1};

    if (checker->unit->options.version < 2021) {
        spvb_hlsl_error(checker->unit, syntax->templates->span, "templates need HLSL 2021");
    }
    if (syntax->kind > SYNTAX_ALIAS || syntax->kind == SYNTAX_ENUM) {
        spvb_hlsl_error(checker->unit, syntax->span, "this cannot be a template");
    } else if (spvb_hlsl_dependent_qualifier(syntax)) {
        declare_outer_member(checker, pattern);
    } else if (syntax->kind == SYNTAX_FUNCTION && !pattern.parameters) {
        specialize_function(checker, syntax);
    } else if (syntax->kind == SYNTAX_FUNCTION && path->has_arguments) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "a function template cannot be specialized in part; overload it");
    } else if (path->has_arguments) {
        specialize(checker, pattern);
    } else if (syntax->kind == SYNTAX_VARIABLE && !pattern.parameters && path->qualifier) {
        spvb_hlsl_declare_variable(checker, syntax);
    } else if (path->qualifier) {
        hlsl_scope *home = spvb_hlsl_resolve_scope(checker, path->qualifier);
        if (home) {
            pattern.scope = spvb_hlsl_scope_of_member(checker, home);
            declare_primary(checker, home, pattern);
        }
    } else {
        declare_primary(checker, spvb_hlsl_declaring_scope(checker), pattern);
    }
    /* The horizon has room for the template's own symbol, which nothing else may take. */
    checker->declarer->position++;
}

/* An instance is made where it is used, so this only has to name one. */
void spvb_hlsl_check_instantiation(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const syntax_declaration *named = syntax->members;

    if (named->is_definition || named->value || named->next) {
        spvb_hlsl_error(
            checker->unit, named->span,
            "an explicit instantiation defines nothing; to specialize, write 'template <>'");
    } else if (named->kind == SYNTAX_FUNCTION && !named->path->has_arguments &&
               named->path->qualifier) {
        spvb_hlsl_resolve_name(checker, named->path, WANTS_NAME);
    } else if (named->kind == SYNTAX_FUNCTION) {
        specialize_function(checker, named);
    } else if (find_template(checker, named->path)) {
        spvb_hlsl_resolve(checker, named->path);
    }
}
