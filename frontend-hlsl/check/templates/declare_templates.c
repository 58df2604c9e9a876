/* Declares templates, their specializations, and their members that are defined outside them. */
#include "frontend-hlsl/check/templates/templates.h"

hlsl_template *spvb_hlsl_new_template(hlsl_checker *checker, hlsl_template_kind kind,
                                      hlsl_name *name)
{
    hlsl_template *template = HLSL_NEW(checker->unit, hlsl_template);

    template->kind = kind;
    template->number = ++checker->shared->count;
    template->name = name;
    return template;
}

/* Records a template's definition. One that is specialized for an instance of the enclosing struct
 * replaces the general one. */
static void define(hlsl_checker *checker, hlsl_template *template, hlsl_pattern *pattern)
{
    const hlsl_pattern *earlier = template->definition;

    if (!spvb_hlsl_is_definition(pattern->syntax)) {
        return;
    }
    if (earlier && earlier->is_explicit == pattern->is_explicit) {
        spvb_hlsl_report_redefinition(checker, template->name, pattern->syntax->span,
                                      earlier->syntax->span);
    }
    if (!earlier || !earlier->is_explicit) {
        template->definition = pattern;
    }
}

static bool declare_same_function(hlsl_checker *checker, hlsl_pattern *first, hlsl_pattern *second)
{
    return first->syntax->is_const == second->syntax->is_const &&
           spvb_hlsl_count_declarations(first->syntax->members) ==
               spvb_hlsl_count_declarations(second->syntax->members) &&
           spvb_hlsl_same_signature(checker, first, second) && first->has_signature;
}

/* The template that the scope has declared like this already, or NULL. */
static hlsl_template *find_earlier(hlsl_checker *checker, hlsl_scope *scope, hlsl_pattern *pattern)
{
    const hlsl_symbol *symbol = spvb_hlsl_find_here(checker, scope, pattern->syntax->path->name);

    if (symbol && symbol->kind == HLSL_SYMBOL_TEMPLATE) {
        const hlsl_pattern *earlier = symbol->template->declaration;

        return symbol->template->home == scope && earlier->syntax->kind == pattern->syntax->kind
                   ? symbol->template
                   : NULL;
    }
    for (; symbol && pattern->syntax->kind == SYNTAX_FUNCTION; symbol = symbol->overload) {
        if (symbol->kind == HLSL_SYMBOL_FUNCTION_TEMPLATE && symbol->template->home == scope &&
            declare_same_function(checker, symbol->template->declaration, pattern)) {
            return symbol->template;
        }
    }
    return NULL;
}

static hlsl_template *enter_template(hlsl_checker *checker, hlsl_scope *scope,
                                     hlsl_pattern *pattern)
{
    const syntax_declaration *syntax = pattern->syntax;
    hlsl_template *template =
        spvb_hlsl_new_template(checker, TEMPLATE_DECLARED, syntax->path->name);
    hlsl_symbol symbol = {HLSL_SYMBOL_TEMPLATE, template->name, syntax->span, .template = template,
                          .is_dependent = checker->shared->instance != NULL};

    template->home = scope;
    template->declaration = pattern;
    if (syntax->kind == SYNTAX_FUNCTION) {
        symbol.kind = HLSL_SYMBOL_FUNCTION_TEMPLATE;
        spvb_hlsl_add_overload(checker, scope, symbol);
    } else {
        spvb_hlsl_declare(checker, scope, symbol);
    }
    return template;
}

static void declare_primary(hlsl_checker *checker, hlsl_pattern *pattern)
{
    const syntax_path *path = pattern->syntax->path;
    hlsl_scope *home = path->qualifier ? spvb_hlsl_resolve_scope(checker, path->qualifier)
                                       : spvb_hlsl_declaring_scope(checker);

    if (!home) {
        return;
    }
    pattern->scope =
        path->qualifier ? spvb_hlsl_scope_of_member(checker, pattern->scope, home) : pattern->scope;
    hlsl_template *template = find_earlier(checker, home, pattern);

    if (template) {
        pattern->redeclaration = template->declaration->redeclaration;
        template->declaration->redeclaration = pattern;
        define(checker, template, pattern);
    } else if (path->qualifier) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' declares no such template '%s'",
                        path->qualifier->name->text, path->name->text);
    } else {
        define(checker, enter_template(checker, home, pattern), pattern);
    }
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
static void specialize_struct(hlsl_checker *checker, const hlsl_template *template,
                              const syntax_declaration *syntax)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_as(checker, syntax->path, WANTS_TYPE);
    hlsl_scope *outside = checker->scope;

    if (symbol->kind != HLSL_SYMBOL_TYPE) {
        return;
    }
    hlsl_type *type = (hlsl_type *)symbol->type.type;

    type->instance->is_specialized = true;
    if (!syntax->is_definition) {
        return;
    }
    if (type->instance->is_started) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' is already defined, or was already used",
                        spvb_hlsl_type_name(checker->unit, type));
        return;
    }
    type->instance->is_started = true;
    checker->is_dependent = false;
    checker->scope = syntax->path->qualifier
                         ? spvb_hlsl_scope_of_member(checker, outside, template->home)
                         : outside;
    spvb_hlsl_define_struct(checker, type, syntax);
    checker->scope = outside;
}

/* Adds a specialization that is matched at each instantiation. One that is only declared leaves its
 * instances incomplete, until a definition with the same signature replaces it. */
static void add_specialization(hlsl_checker *checker, hlsl_template *template,
                               hlsl_pattern *pattern)
{
    pattern->specialized = pattern->syntax->path;
    pattern->primary = template;
    for (uint32_t i = 0; i < template->specializations.count; i++) {
        hlsl_pattern **earlier = &template->specializations.items[i];
        bool is_new = spvb_hlsl_is_definition(pattern->syntax);

        if (!(is_new && spvb_hlsl_is_definition((*earlier)->syntax)) &&
            spvb_hlsl_same_signature(checker, *earlier, pattern)) {
            *earlier = is_new ? pattern : *earlier;
            return;
        }
    }
    SPVB_PUSH(&checker->unit->arena, &template->specializations, pattern);
}

static void specialize(hlsl_checker *checker, hlsl_pattern *pattern)
{
    const syntax_declaration *syntax = pattern->syntax;
    hlsl_template *template = find_template(checker, syntax->path);

    if (!template) {
        return;
    }
    if (template->declaration->syntax->kind != syntax->kind || syntax->kind == SYNTAX_ALIAS) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "this is not the same kind of declaration as the template '%s'",
                        template->name->text);
        spvb_hlsl_note(checker->unit, template->declaration->syntax->span, "it is declared here");
    } else if (!pattern->parameters && syntax->kind == SYNTAX_STRUCT) {
        specialize_struct(checker, template, syntax);
    } else {
        add_specialization(checker, template, pattern);
    }
}

/* The instance that an explicit specialization declares: that of the most specialized template
 * among the overloads that fit it. NULL if none fits. */
static hlsl_function *find_specialized(hlsl_checker *checker, const hlsl_symbol *symbol,
                                       const syntax_declaration *syntax,
                                       const hlsl_function *declared)
{
    hlsl_arguments given = spvb_hlsl_check_arguments(checker, syntax->path->arguments);
    hlsl_function *best = NULL;

    for (; symbol; symbol = symbol->overload) {
        hlsl_function *instance =
            symbol->kind == HLSL_SYMBOL_FUNCTION_TEMPLATE
                ? spvb_hlsl_deduce_from_declaration(checker, symbol->template, given, declared)
                : NULL;

        if (instance && (!best || spvb_hlsl_is_more_specialized(
                                      checker, symbol->template, best->source->instance->template,
                                      spvb_hlsl_declared_count(declared)))) {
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
    /* `template <> void S<int>::f()` specializes a method that is not itself a template. */
    if (symbol->kind == HLSL_SYMBOL_FUNCTION && syntax->path->qualifier &&
        !syntax->path->has_arguments) {
        spvb_hlsl_declare_function(checker, syntax);
        return;
    }
    checker->scope = syntax->path->qualifier
                         ? spvb_hlsl_scope_of_member(checker, outside, symbol->home)
                         : outside;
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

static bool names_parameter(const syntax_declaration *parameters, const syntax_path *path)
{
    while (parameters && !(parameters->path && parameters->path->name == path->name)) {
        parameters = parameters->next;
    }
    return parameters && !path->qualifier && !path->is_rooted;
}

static bool is_parameter(const syntax_declaration *parameters, const syntax_expression *value)
{
    return value && value->kind == SYNTAX_NAME && names_parameter(parameters, value->path);
}

/* Whether any of the arguments names one of the parameters where it can be deduced. */
static bool mentions(const syntax_declaration *parameters, const syntax_argument *argument)
{
    for (; argument; argument = argument->next) {
        const syntax_type *type = argument->type;
        const syntax_path *path = type ? type->path : NULL;

        for (const syntax_dimension *each = type ? type->dimensions : NULL; each;
             each = each->next) {
            if (is_parameter(parameters, each->length)) {
                return true;
            }
        }
        if (argument->value && argument->value->kind == SYNTAX_NAME) {
            path = argument->value->path;
        }
        if (path && (names_parameter(parameters, path) || mentions(parameters, path->arguments))) {
            return true;
        }
    }
    return false;
}

/* The `S<T>` of an out-of-line member `S<T>::f`: the outermost qualifier whose arguments mention
 * the pattern's parameters. NULL if there is none. */
static const syntax_path *dependent_qualifier(const hlsl_pattern *pattern)
{
    const syntax_path *outermost = NULL;

    for (const syntax_path *path = pattern->syntax->path->qualifier; path; path = path->qualifier) {
        outermost = mentions(pattern->parameters, path->arguments) ? path : outermost;
    }
    return outermost;
}

static void declare_out_of_line_member(hlsl_checker *checker, hlsl_pattern *member)
{
    hlsl_template *owner = find_template(checker, member->specialized);

    if (!owner) {
        return;
    }
    member->primary = owner;
    SPVB_PUSH(&checker->unit->arena, &owner->out_of_line_members, member);
    for (uint32_t i = 0, count = owner->completed.count; i < count; i++) {
        spvb_hlsl_apply_out_of_line_member(checker, owner->completed.items[i], member);
    }
}

/* Drops each leading `template <>`, which only belongs to an instance in the qualifier, as in
 * `template <> template <class U> void S<int>::f(U u)`. */
static hlsl_pattern *new_pattern(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_pattern *pattern = HLSL_NEW(checker->unit, hlsl_pattern);

    while (!syntax->templates->parameters && syntax->templates->next) {
        syntax_declaration *rest =
            spvb_arena_copy(&checker->unit->arena, syntax, 1, sizeof *syntax);

        rest->templates = rest->templates->next;
        syntax = rest;
        pattern->is_explicit = true;
    }
    pattern->syntax = syntax;
    pattern->parameters = syntax->templates->parameters;
    pattern->scope = checker->scope;
    pattern->specialized = dependent_qualifier(pattern);
    return pattern;
}

void spvb_hlsl_declare_template(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_pattern *pattern = new_pattern(checker, syntax);

    syntax = pattern->syntax;
    bool is_member_of_instance = !pattern->parameters && syntax->path->qualifier;

    if (checker->unit->options.version < 2021) {
        spvb_hlsl_error(checker->unit, syntax->templates->span, "templates need HLSL 2021");
    }
    if (syntax->kind > SYNTAX_ALIAS || syntax->kind == SYNTAX_ENUM) {
        spvb_hlsl_error(checker->unit, syntax->span, "this cannot be a template");
    } else if (pattern->specialized) {
        declare_out_of_line_member(checker, pattern);
    } else if (syntax->kind == SYNTAX_FUNCTION && !pattern->parameters) {
        specialize_function(checker, syntax);
    } else if (syntax->kind == SYNTAX_FUNCTION && syntax->path->has_arguments) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "a function template cannot be specialized in part; overload it");
    } else if (syntax->path->has_arguments) {
        specialize(checker, pattern);
    } else if (is_member_of_instance && syntax->kind == SYNTAX_VARIABLE) {
        spvb_hlsl_declare_variable(checker, syntax);
    } else if (is_member_of_instance && syntax->kind == SYNTAX_STRUCT) {
        spvb_hlsl_declare_struct(checker, syntax);
    } else {
        declare_primary(checker, pattern);
    }
}

/* Instances are made on demand, so an explicit instantiation only has to name a valid one. */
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
