/* Declares and defines functions, and decides when their bodies are checked. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

static hlsl_variable *this_parameter(hlsl_checker *checker, const syntax_declaration *syntax,
                                     const hlsl_type *owner)
{
    hlsl_qualified type = {owner, HLSL_IN | (syntax->is_const ? HLSL_CONST : HLSL_OUT)};

    return spvb_hlsl_new_variable(checker, spvb_hlsl_name(checker->unit, "this"), syntax->span,
                                  type, HLSL_STORAGE_PARAMETER);
}

static hlsl_variable *check_parameter(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_variable *parameter = spvb_hlsl_variable_from(
        checker, syntax, spvb_hlsl_resolve_type(checker, syntax->type), HLSL_STORAGE_PARAMETER);
    const hlsl_type *type = parameter->type;

    if (spvb_hlsl_is_unbounded(type) && !type->has_objects) {
        spvb_hlsl_error(checker->unit, syntax->span, "an array needs a length to be a parameter");
        parameter->type = spvb_hlsl_error_type(checker->types);
    }
    parameter->qualifiers |= parameter->qualifiers & HLSL_OUT ? 0 : HLSL_IN;
    parameter->attributes =
        spvb_hlsl_check_attributes(checker, syntax->attributes, ON_PARAMETER, NULL);
    spvb_hlsl_check_vulkan_variable(checker, parameter);
    return parameter;
}

/* Whether the type may hold an expression, which could name an earlier parameter. */
static bool has_expression(const syntax_type *syntax)
{
    return syntax->decltype_operand ||
           (syntax->dimensions && syntax->dimensions->length &&
            syntax->dimensions->length->kind != SYNTAX_INTEGER) ||
           (syntax->path && (syntax->path->has_arguments || syntax->path->qualifier));
}

/* The parameters so far, which `decltype` and `sizeof` may name in the type of the next. */
static hlsl_scope *scope_of_parameters(hlsl_checker *checker, const hlsl_function *function)
{
    hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_TEMPLATE, checker->scope);

    for (uint32_t i = function->has_this; i < function->parameters.count; i++) {
        hlsl_variable *parameter = function->parameters.items[i];

        if (parameter->name) {
            spvb_hlsl_enter(checker, scope,
                            (hlsl_symbol){HLSL_SYMBOL_VARIABLE, parameter->name, parameter->span,
                                          .variable = parameter})
                ->order = 0;
        }
    }
    return scope;
}

static void check_parameters(hlsl_checker *checker, hlsl_function *function,
                             const syntax_declaration *syntax)
{
    spvb_arena *arena = &checker->unit->arena;
    hlsl_parameter_source *source =
        SPVB_NEW(arena, hlsl_parameter_source, spvb_hlsl_count_declarations(syntax));
    hlsl_scope *outside = checker->scope;
    bool is_dependent = checker->is_dependent;

    function->source->parameters = source;
    for (; syntax; syntax = syntax->next, source++) {
        if (has_expression(syntax->type) && function->parameters.count > function->has_this) {
            checker->scope = scope_of_parameters(checker, function);
        }
        checker->is_dependent = false;
        hlsl_variable *parameter = check_parameter(checker, syntax);

        checker->scope = outside;

        SPVB_PUSH(arena, &function->parameters, parameter);
        source->is_dependent = checker->is_dependent;
        is_dependent |= checker->is_dependent;
        if (syntax->value) {
            source->default_argument =
                (hlsl_deferred){syntax, checker->scope, checker->shared->instance, NULL};
        }
    }
    checker->is_dependent = is_dependent;
}

/* In `T space::f()`, the result type precedes the qualifier. So it is resolved quietly where the
 * definition is written, and only if that fails inside `space`. */
static hlsl_qualified result_type(hlsl_checker *checker, const syntax_declaration *syntax)
{
    bool has_failed = true;
    hlsl_qualified type = {0};

    if (checker->scope->lexical_parent) {
        hlsl_saved_context saved =
            spvb_hlsl_switch_context(checker, checker->scope->lexical_parent, NULL, &has_failed);

        has_failed = false;
        type = spvb_hlsl_resolve_type(checker, syntax->type);
        spvb_hlsl_restore_context(checker, &saved);
    }
    return has_failed ? spvb_hlsl_resolve_type(checker, syntax->type) : type;
}

/* The result shares the function's attributes, since those such as vk::location describe it. */
static void check_result(hlsl_checker *checker, hlsl_function *function,
                         const syntax_declaration *syntax)
{
    function->result =
        spvb_hlsl_variable_from(checker, syntax, result_type(checker, syntax), HLSL_STORAGE_RESULT);
    function->attributes =
        spvb_hlsl_check_attributes(checker, syntax->attributes, ON_FUNCTION, NULL);
    function->result->attributes = function->attributes;
}

hlsl_function *spvb_hlsl_new_function(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_unit *unit = checker->unit;
    const hlsl_scope *scope = spvb_hlsl_declaring_scope(checker);
    hlsl_function *function = HLSL_NEW(unit, hlsl_function);

    function->name = syntax->path->name;
    function->span = syntax->span;
    function->number = checker->program->function_count++;
    function->owner = scope->kind == SCOPE_STRUCT ? scope->type : NULL;
    function->has_this = function->owner && !(syntax->type->qualifiers & HLSL_STATIC);
    function->source = HLSL_NEW(unit, hlsl_function_source);
    function->source->instance = checker->shared->instance;
    if (syntax->body) {
        function->source->definition = (hlsl_deferred){.syntax = syntax, .scope = checker->scope};
    }
    check_result(checker, function, syntax);
    if (function->has_this) {
        hlsl_variable *object = this_parameter(checker, syntax, function->owner);
        SPVB_PUSH(&unit->arena, &function->parameters, object);
    }
    check_parameters(checker, function, syntax->members);
    return function;
}

static const hlsl_attribute *joined(hlsl_checker *checker, const hlsl_attribute *first,
                                    const hlsl_attribute *rest)
{
    for (; first; first = first->next) {
        hlsl_attribute *copy = spvb_arena_copy(&checker->unit->arena, first, 1, sizeof *first);
        copy->next = rest;
        rest = copy;
    }
    return rest;
}

/* Carries the default, the attributes and the semantic of an earlier declaration over to the later
 * one. */
static hlsl_variable *inherit(hlsl_checker *checker, hlsl_variable *later,
                              const hlsl_variable *earlier)
{
    later->initializer = earlier->initializer;
    later->steps_in_default = earlier->steps_in_default;
    later->attributes = joined(checker, later->attributes, earlier->attributes);
    if (!later->annotations.semantic) {
        later->annotations = earlier->annotations;
    }
    return later;
}

/* A later declaration may add default arguments. */
static void add_defaults(hlsl_function *function, const hlsl_function *later)
{
    for (uint32_t i = 0; i < spvb_hlsl_declared_count(function); i++) {
        hlsl_deferred *known = &function->source->parameters[i].default_argument;

        *known = known->syntax ? *known : later->source->parameters[i].default_argument;
    }
}

void spvb_hlsl_adopt_definition(hlsl_checker *checker, hlsl_function *function,
                                const hlsl_function *definition)
{
    uint32_t linkage = function->result->qualifiers & (HLSL_EXPORT | HLSL_STATIC);

    for (uint32_t i = 0; i < spvb_hlsl_declared_count(function); i++) {
        hlsl_variable **parameter = &function->parameters.items[function->has_this + i];
        *parameter = inherit(checker, spvb_hlsl_declared_parameter(definition, i), *parameter);
        function->source->parameters[i].is_dependent =
            definition->source->parameters[i].is_dependent;
    }
    add_defaults(function, definition);
    function->result = inherit(checker, definition->result, function->result);
    function->result->qualifiers |= linkage;
    function->attributes = function->result->attributes;
    function->span = definition->span;
    function->source->definition = definition->source->definition;
}

static void check_operator(hlsl_checker *checker, const hlsl_function *function)
{
    static const char *const forbidden[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"};
    const char *name = function->name->text;
    size_t prefix = strlen("operator");

    if (strncmp(name, "operator", prefix) != 0 || !strchr("+-*/%&|^<>=!~([,", name[prefix])) {
        return;
    }
    if (checker->unit->options.version < 2021) {
        spvb_hlsl_error(checker->unit, function->span, "overloading an operator needs HLSL 2021");
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(forbidden); i++) {
        if (strcmp(name + prefix, forbidden[i]) == 0) {
            spvb_hlsl_error(checker->unit, function->span, "HLSL cannot overload '%s'", name);
        }
    }
}

/* Merges a later declaration into the earlier one, and returns that. NULL if the later one is
 * refused or ignored. */
static hlsl_function *redeclare(hlsl_checker *checker, hlsl_function *earlier,
                                const hlsl_function *later)
{
    const syntax_declaration *known = earlier->source->definition.syntax;
    const hlsl_type *result = earlier->result->type;

    if (result != later->result->type && result->kind != HLSL_TYPE_ERROR &&
        later->result->type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, later->span, "'%s' was declared to return '%s'",
                        later->name->text, spvb_hlsl_type_name(checker->unit, result));
        spvb_hlsl_note(checker->unit, earlier->span, "it is declared here");
        earlier->source->is_invalid = true;
        return NULL;
    }
    if (!later->source->definition.syntax) {
        add_defaults(earlier, later);
        return earlier;
    }
    /* A method's specialization and its general definition may come in either order. */
    if (known && spvb_hlsl_is_specialization(known) && later->source->instance) {
        return NULL;
    }
    if (known && !spvb_hlsl_is_specialization(later->source->definition.syntax)) {
        spvb_hlsl_report_redefinition(checker, later->name, later->span, earlier->span);
        return NULL;
    }
    spvb_hlsl_adopt_definition(checker, earlier, later);
    return earlier;
}

void spvb_hlsl_finish_function(hlsl_checker *checker, hlsl_function *function)
{
    spvb_hlsl_check_defaults(checker, function, 0);
    if (function->source->definition.syntax && !function->source->is_body_started) {
        spvb_hlsl_check_body(checker, function);
    }
}

/* Checks the body now, or when its struct ends. That of an instance waits until it is called. */
static void schedule_function(hlsl_checker *checker, hlsl_function *function)
{
    hlsl_shared_state *shared = checker->shared;

    if (function->source->instance) {
        return;
    }
    if (shared->open_structs) {
        SPVB_PUSH(&checker->unit->arena, &shared->waiting_methods, function);
    } else {
        spvb_hlsl_finish_function(checker, function);
    }
}

static void declare_in(hlsl_checker *checker, hlsl_scope *scope, const syntax_declaration *syntax)
{
    hlsl_function *function = spvb_hlsl_new_function(checker, syntax);
    uint64_t key = 0;
    const hlsl_symbol *earlier = spvb_hlsl_find_signature(checker, scope, function, &key);

    spvb_hlsl_note_possible_ties(checker, scope, function, false);
    if (earlier) {
        function = redeclare(checker, earlier->function, function);
    } else if (syntax->path->qualifier) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' declares no '%s' with these parameters",
                        syntax->path->qualifier->name->text, function->name->text);
        function = NULL;
    } else {
        check_operator(checker, function);
        hlsl_symbol *symbol =
            spvb_hlsl_add_overload(checker, scope,
                                   (hlsl_symbol){HLSL_SYMBOL_FUNCTION, function->name,
                                                 function->span, .function = function});
        spvb_map_set_pointer(&checker->unit->arena, &checker->shared->signatures, key, symbol);
        SPVB_PUSH(&checker->unit->arena, &checker->shared->functions, function);
    }
    if (function) {
        schedule_function(checker, function);
    }
}

void spvb_hlsl_declare_function(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const syntax_path *qualifier = syntax->path->qualifier;
    hlsl_scope *outside = checker->scope;
    hlsl_scope *scope = qualifier ? spvb_hlsl_resolve_scope(checker, qualifier)
                                  : spvb_hlsl_declaring_scope(checker);

    if (!scope) {
        return;
    }
    /* A declaration in a block is of a function of the namespace around it. */
    if (scope->kind == SCOPE_BLOCK && !syntax->body) {
        scope = spvb_hlsl_namespace_around(scope);
    }
    if (scope->kind == SCOPE_BLOCK) {
        spvb_hlsl_error(checker->unit, syntax->span, "a function cannot be defined inside another");
        spvb_hlsl_enter(checker, scope,
                        (hlsl_symbol){HLSL_SYMBOL_ERROR, .name = syntax->path->name});
        return;
    }
    checker->scope = qualifier ? spvb_hlsl_scope_of_member(checker, outside, scope) : outside;
    declare_in(checker, scope, syntax);
    checker->scope = outside;
}

static void declare_parameters(hlsl_checker *checker, hlsl_function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        hlsl_variable *parameter = function->parameters.items[i];
        parameter->function = function;
        if (!spvb_hlsl_require_complete(checker, parameter->type, parameter->span)) {
            parameter->type = spvb_hlsl_error_type(checker->types);
        }
        if (parameter->name && i >= function->has_this) {
            spvb_hlsl_declare(
                checker, checker->scope,
                (hlsl_symbol){
                    HLSL_SYMBOL_VARIABLE, parameter->name, parameter->span, .variable = parameter,
                    .is_dependent =
                        function->source->parameters[i - function->has_this].is_dependent});
        }
    }
}

void spvb_hlsl_check_body(hlsl_checker *checker, hlsl_function *function)
{
    hlsl_function_source *source = function->source;
    hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_BLOCK, source->definition.scope);
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, scope, source->instance, NULL);

    source->is_body_started = true;
    checker->function = function;
    spvb_hlsl_require_complete(checker, function->result->type, function->span);
    declare_parameters(checker, function);
    function->body = spvb_hlsl_check_statements(checker, source->definition.syntax->body);
    function->steps = checker->unit->steps - saved.steps;
    spvb_hlsl_restore_context(checker, &saved);
}
