/* Finding a template's arguments, from a call or from an instance that a specialization may fit.
 *
 * Matching reads the arguments off the places where the syntax just names a parameter, and passes
 * over all else. Then the syntax is checked with those arguments, quietly, to see what it gives. */
#include "frontend-hlsl/check/declare/declare.h"

typedef struct deduction {
    hlsl_checker *checker;
    hlsl_pattern pattern;
    hlsl_arguments found; /* One whose `of.type` is NULL is not found yet. */
    uint32_t given_count; /* These are not deduced. */
} deduction;

static bool match_type(deduction *search, const syntax_type *syntax, hlsl_qualified actual);

int spvb_hlsl_parameter_named(const syntax_declaration *parameters, const syntax_path *path)
{
    if (!path || path->qualifier || path->is_rooted || path->has_arguments) {
        return -1;
    }
    for (int index = 0; parameters; parameters = parameters->next, index++) {
        if (parameters->path && parameters->path->name == path->name) {
            return index;
        }
    }
    return -1;
}

static deduction start_deduction(hlsl_checker *checker, hlsl_pattern pattern, hlsl_arguments given)
{
    uint32_t count = 0;

    for (const syntax_declaration *each = pattern.parameters; each; each = each->next) {
        count++;
    }
    count = given.count > count ? given.count : count;
    hlsl_arguments found = {SPVB_NEW(&checker->unit->arena, hlsl_argument, count), count, count};
    for (uint32_t i = 0; i < given.count; i++) {
        found.items[i] = given.items[i];
    }
    return (deduction){checker, pattern, found, given.count};
}

static bool settle(deduction *search, int index, hlsl_argument argument)
{
    hlsl_argument *found = &search->found.items[index];

    if (!found->of.type) {
        *found = argument;
    }
    return (uint32_t)index < search->given_count ||
           spvb_hlsl_same_arguments((hlsl_arguments){found, 1, 1},
                                    (hlsl_arguments){&argument, 1, 1});
}

static hlsl_argument number_argument(const deduction *search, uint32_t value)
{
    return (hlsl_argument){
        {spvb_hlsl_scalar_type(search->checker->types, HLSL_INT), 0}, true, value};
}

static bool match_value(deduction *search, const syntax_expression *syntax, hlsl_argument actual)
{
    int index = syntax && syntax->kind == SYNTAX_NAME
                    ? spvb_hlsl_parameter_named(search->pattern.parameters, syntax->path)
                    : -1;

    return index < 0 || settle(search, index, actual);
}

static bool match_arguments(deduction *search, const syntax_argument *syntax, hlsl_arguments actual)
{
    for (uint32_t i = 0; syntax && i < actual.count; syntax = syntax->next, i++) {
        hlsl_argument argument = actual.items[i];
        if (argument.of.type &&
            !(syntax->type ? argument.is_value || match_type(search, syntax->type, argument.of)
                           : match_value(search, syntax->value, argument))) {
            return false;
        }
    }
    return true;
}

static bool match_shape(deduction *search, const syntax_path *path, const hlsl_type *actual,
                        hlsl_type_kind kind)
{
    hlsl_argument parts[] = {
        {{spvb_hlsl_scalar_type(search->checker->types, actual->scalar), 0}, false, 0},
        number_argument(search, kind == HLSL_TYPE_MATRIX ? actual->rows : actual->columns),
        number_argument(search, actual->columns)};

    /* A value of another shape deduces nothing, and may still convert to what others deduce. */
    return actual->kind != kind ||
           match_arguments(search, path->arguments, (hlsl_arguments){parts, 3, 3});
}

/* The type, or one of its bases, that is an instance of the template. NULL if there is none. */
static const hlsl_type *find_instance_of(const hlsl_template *template, const hlsl_type *type)
{
    const hlsl_type *found = type->instance && type->instance->template == template ? type : NULL;

    for (uint32_t i = 0; !found && i < type->base_count; i++) {
        found = find_instance_of(template, type->fields.items[i]->type);
    }
    return found;
}

static bool match_alias(deduction *search, const syntax_path *path, const hlsl_template *alias,
                        hlsl_qualified actual)
{
    deduction inner = start_deduction(search->checker, alias->declaration, (hlsl_arguments){0});

    spvb_hlsl_repeat(search->checker->unit, 1, path->span, "deductions through aliases");
    return match_type(&inner, alias->declaration.syntax->type, actual) &&
           match_arguments(search, path->arguments, inner.found);
}

/* The template that a path with arguments names, if that does not depend on the parameters. */
static const hlsl_template *template_named(const deduction *search, const syntax_path *path)
{
    const syntax_path *root = path;
    bool has_failed = false;

    while (root->qualifier && !root->qualifier->has_arguments) {
        root = root->qualifier;
    }
    if (!path->has_arguments || root->qualifier ||
        spvb_hlsl_parameter_named(search->pattern.parameters, root) >= 0) {
        return NULL;
    }
    hlsl_context_mark mark =
        spvb_hlsl_step_into(search->checker, search->pattern.scope, NULL, &has_failed);
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(search->checker, path, WANTS_TYPE);
    spvb_hlsl_step_back(search->checker, &mark);
    if (symbol->kind == HLSL_SYMBOL_TYPE && symbol->type.type->instance) {
        return symbol->type.type->instance->template;
    }
    return symbol->kind == HLSL_SYMBOL_TEMPLATE ? symbol->template : NULL;
}

static bool match_instance(deduction *search, const syntax_path *path, hlsl_qualified actual)
{
    const hlsl_template *template = template_named(search, path);
    const hlsl_type *type = actual.type;

    if (!template) {
        return true;
    }
    switch (template->kind) {
    case TEMPLATE_VECTOR:
        return match_shape(search, path, type, HLSL_TYPE_VECTOR);
    case TEMPLATE_MATRIX:
        return match_shape(search, path, type, HLSL_TYPE_MATRIX);
    case TEMPLATE_OBJECT:
        return type->object != template->object ||
               match_arguments(search, path->arguments, type->arguments);
    default:
        if (template->declaration.syntax->kind == SYNTAX_ALIAS) {
            return match_alias(search, path, template, actual);
        }
        type = find_instance_of(template, type);
        return !type || match_arguments(search, path->arguments, type->arguments);
    }
}

static bool match_type(deduction *search, const syntax_type *syntax, hlsl_qualified actual)
{
    for (const syntax_dimension *each = syntax->dimensions; each; each = each->next) {
        if (actual.type->kind != HLSL_TYPE_ARRAY ||
            !match_value(search, each->length, number_argument(search, actual.type->length))) {
            return false;
        }
        actual.type = actual.type->element;
    }
    int index = spvb_hlsl_parameter_named(search->pattern.parameters, syntax->path);
    if (index >= 0) {
        actual.qualifiers &= ~syntax->qualifiers;
        return settle(search, index, (hlsl_argument){.of = actual});
    }
    spvb_hlsl_descend(search->checker->unit, syntax->span);
    bool fits = !syntax->path || match_instance(search, syntax->path, actual);
    spvb_hlsl_ascend(search->checker->unit);
    return fits;
}

hlsl_scope *spvb_hlsl_match_pattern(hlsl_checker *checker, hlsl_pattern pattern,
                                    const syntax_path *path, const hlsl_instance *instance)
{
    deduction search = start_deduction(checker, pattern, (hlsl_arguments){0});
    bool has_failed = !match_arguments(&search, path->arguments, instance->arguments);
    hlsl_context_mark mark = spvb_hlsl_step_into(checker, pattern.scope, NULL, &has_failed);
    hlsl_scope *scope =
        has_failed ? NULL : spvb_hlsl_bind_arguments(checker, pattern, &search.found, path->span);

    if (scope) {
        checker->scope = scope;
        hlsl_arguments stated = spvb_hlsl_check_arguments(checker, path->arguments);
        has_failed |= !spvb_hlsl_bind_arguments(checker, instance->template->declaration, &stated,
                                                path->span) ||
                      !spvb_hlsl_same_arguments(stated, instance->arguments);
    }
    spvb_hlsl_step_back(checker, &mark);
    return has_failed ? NULL : scope;
}

/* A literal takes the type that other values deduce, and gives its own only if there is none:
 * `integer`, or float. */
static bool match_call(deduction *search, const hlsl_type *const *types, uint32_t count,
                       hlsl_scalar integer)
{
    const syntax_declaration *first = search->pattern.syntax->members;
    const syntax_declaration *parameter = first;

    for (uint32_t i = 0; i < count; i++, parameter = parameter->next) {
        if (!parameter || (!spvb_hlsl_is_literal(types[i]) &&
                           !match_type(search, parameter->type, (hlsl_qualified){types[i], 0}))) {
            return false;
        }
    }
    parameter = first;
    for (uint32_t i = 0; i < count; i++, parameter = parameter->next) {
        hlsl_scalar scalar = types[i]->scalar == HLSL_LITERAL_INT ? integer : HLSL_FLOAT;
        if (spvb_hlsl_is_literal(types[i])) {
            const hlsl_type *settled =
                spvb_hlsl_with_scalar(search->checker->types, types[i], scalar);
            match_type(search, parameter->type, (hlsl_qualified){settled, 0});
        }
    }
    return !parameter || parameter->value;
}

static bool has_error_type(const hlsl_function *function)
{
    bool has_error = function->result->type->kind == HLSL_TYPE_ERROR;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        has_error |= function->parameters.items[i]->type->kind == HLSL_TYPE_ERROR;
    }
    return has_error;
}

/* A signature that cannot be formed is no error: the template just does not fit. */
static void make_function(hlsl_checker *checker, hlsl_instance *instance, hlsl_scope *scope)
{
    bool has_failed = false;
    hlsl_context_mark mark = spvb_hlsl_step_into(checker, scope, instance, &has_failed);
    hlsl_function *function =
        spvb_hlsl_new_function(checker, instance->template->declaration.syntax);

    spvb_hlsl_step_back(checker, &mark);
    /* Its body is a specialization's, or else the template's, which is known only at the end. */
    function->source->definition = (hlsl_pattern){0};
    if (!has_failed && !has_error_type(function)) {
        instance->symbol.kind = HLSL_SYMBOL_FUNCTION;
        instance->symbol.function = function;
    }
}

static hlsl_function *deduced_instance(hlsl_checker *checker, hlsl_template *template,
                                       deduction search, hlsl_span span)
{
    bool has_failed = false;
    hlsl_context_mark mark = spvb_hlsl_step_into(checker, checker->scope, NULL, &has_failed);
    hlsl_scope *scope = spvb_hlsl_bind_arguments(checker, search.pattern, &search.found, span);
    spvb_hlsl_step_back(checker, &mark);
    if (!scope || has_failed) {
        return NULL;
    }
    hlsl_instance *instance = spvb_hlsl_find_instance(checker, template, search.found, span);
    if (!instance->is_started) {
        instance->is_started = true;
        make_function(checker, instance, scope);
    }
    return instance->symbol.kind == HLSL_SYMBOL_FUNCTION ? instance->symbol.function : NULL;
}

hlsl_function *spvb_hlsl_deduce_from_types(hlsl_checker *checker, hlsl_template *template,
                                           hlsl_arguments given, const hlsl_type *const *types,
                                           uint32_t count, const hlsl_type *result, hlsl_span span)
{
    deduction search = start_deduction(checker, template->declaration, given);
    bool fits = match_call(&search, types, count, HLSL_INT) &&
                match_type(&search, search.pattern.syntax->type, (hlsl_qualified){result, 0});

    return fits ? deduced_instance(checker, template, search, span) : NULL;
}

hlsl_function *spvb_hlsl_deduce(hlsl_checker *checker, hlsl_template *template,
                                hlsl_arguments given, hlsl_expressions values, hlsl_span span)
{
    const hlsl_type **types = SPVB_NEW(&checker->unit->arena, const hlsl_type *, values.count);

    for (uint32_t i = 0; i < values.count; i++) {
        types[i] = values.items[i]->type;
    }
    deduction search = start_deduction(checker, template->declaration, given);
    return match_call(&search, types, values.count, spvb_hlsl_scalar_for_literals(values))
               ? deduced_instance(checker, template, search, span)
               : NULL;
}
