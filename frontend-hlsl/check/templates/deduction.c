/* Finds the arguments of a function template, from a call or from a declaration. */
#include "frontend-hlsl/check/templates/templates.h"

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
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, scope, instance, &has_failed);
    hlsl_function *function =
        spvb_hlsl_new_function(checker, instance->template->declaration->syntax);

    spvb_hlsl_restore_context(checker, &saved);
    /* Its body is a specialization's, or else the template's, which is known only at the end. */
    function->source->definition = (hlsl_deferred){0};
    if (!has_failed && !has_error_type(function)) {
        instance->symbol.kind = HLSL_SYMBOL_FUNCTION;
        instance->symbol.function = function;
    }
}

static hlsl_function *deduced_instance(hlsl_unifier *unifier, hlsl_template *template)
{
    hlsl_checker *checker = unifier->checker;
    bool has_failed = false;
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, checker->scope, NULL, &has_failed);
    hlsl_scope *scope =
        spvb_hlsl_bind_arguments(checker, template->declaration, &unifier->found, unifier->span);

    spvb_hlsl_restore_context(checker, &saved);
    if (!scope || has_failed) {
        return NULL;
    }
    hlsl_instance *instance =
        spvb_hlsl_find_instance(checker, template, unifier->found, unifier->span);

    if (!instance->is_started) {
        instance->is_started = true;
        make_function(checker, instance, scope);
    }
    return instance->symbol.kind == HLSL_SYMBOL_FUNCTION ? instance->symbol.function : NULL;
}

static bool unify_types(hlsl_unifier *unifier, const hlsl_type *wanted, const hlsl_type *actual)
{
    return spvb_hlsl_unify(unifier, (hlsl_argument){.of.type = wanted},
                           (hlsl_argument){.of.type = actual});
}

/* With the value's type, or else with one of its bases. A try that fails finds nothing. */
static bool unify_with_value(hlsl_unifier *unifier, const hlsl_type *wanted,
                             const hlsl_type *actual)
{
    hlsl_arguments before = unifier->found;

    if (wanted->form != HLSL_FORM_PLACEHOLDER) {
        unifier->found.items = spvb_arena_copy(&unifier->checker->unit->arena, before.items,
                                               before.count, sizeof *before.items);
    }
    if (unify_types(unifier, wanted, actual)) {
        return true;
    }
    unifier->found = before;
    for (uint32_t i = 0; i < actual->base_count && wanted->form == HLSL_FORM_INSTANCE; i++) {
        if (unify_with_value(unifier, wanted, actual->fields.items[i]->type)) {
            return true;
        }
    }
    return false;
}

/* A literal gives `int` or `float`. Only lenient deduction looks at its value. */
static const hlsl_type *deducing_type(hlsl_checker *checker, const hlsl_call_site *call,
                                      uint32_t index, bool is_lenient)
{
    const hlsl_type *type = call->values.items[index]->type;
    hlsl_scalar integer = is_lenient ? spvb_hlsl_scalar_for_literals(call->values) : HLSL_INT;

    if (!spvb_hlsl_is_literal(type)) {
        return type;
    }
    return spvb_hlsl_with_scalar(checker->types, type,
                                 type->scalar == HLSL_LITERAL_INT ? integer : HLSL_FLOAT);
}

/* Unifies either the literals or the other values. A parameter whose placeholders are all given is
 * passed over, and takes whatever converts. */
static bool unify_values(hlsl_unifier *unifier, hlsl_arguments signature,
                         const hlsl_call_site *call, bool of_literals, bool is_lenient)
{
    uint64_t given = spvb_hlsl_placeholder_bit(call->template_arguments.count) - 1;
    uint64_t taken = 0;

    /* To DXC a literal's type is not `int`, so `f(i, 1)` has two types for one T. */
    for (uint32_t i = 0; i < call->values.count && of_literals && !is_lenient; i++) {
        const hlsl_type *wanted = signature.items[i].of.type;
        bool deduces =
            wanted->form <= HLSL_FORM_ARRAY && !spvb_hlsl_is_literal(call->values.items[i]->type);

        taken |= deduces ? wanted->placeholders & ~given : 0;
    }

    for (uint32_t i = 0; i < call->values.count; i++) {
        const hlsl_type *wanted = signature.items[i].of.type;

        if (!(wanted->placeholders & ~given) ||
            spvb_hlsl_is_literal(call->values.items[i]->type) != of_literals) {
            continue;
        }
        bool may_convert = is_lenient && (of_literals || wanted->form == HLSL_FORM_INSTANCE);

        bool conflicts = wanted->form == HLSL_FORM_PLACEHOLDER && (wanted->placeholders & taken);

        if (conflicts || (!unify_with_value(unifier, wanted,
                                            deducing_type(unifier->checker, call, i, is_lenient)) &&
                          !may_convert)) {
            return false;
        }
    }
    return true;
}

/* A deduced value must have its parameter's type, so a `uint N` cannot be the size of a vector. The
 * length of an array fits any. */
static bool keep_types(hlsl_arguments deduced, hlsl_arguments bound, uint32_t given_count)
{
    for (uint32_t i = given_count; i < bound.count; i++) {
        const hlsl_argument *value = &deduced.items[i];

        if (value->is_value && !spvb_hlsl_is_literal(value->of.type) &&
            value->of.type != bound.items[i].of.type) {
            return false;
        }
    }
    return true;
}

static bool takes_count(const syntax_declaration *parameter, uint32_t count)
{
    for (; parameter && count; count--) {
        parameter = parameter->next;
    }
    return !count && (!parameter || parameter->value);
}

hlsl_function *spvb_hlsl_deduce(hlsl_checker *checker, hlsl_template *template,
                                const hlsl_call_site *call, bool is_lenient)
{
    hlsl_pattern *pattern = template->declaration;

    if (!takes_count(pattern->syntax->members, call->values.count)) {
        return NULL;
    }
    hlsl_arguments signature = spvb_hlsl_signature(checker, pattern);
    hlsl_unifier unifier =
        spvb_hlsl_start_unifier(checker, pattern, call->template_arguments, call->span);
    bool fits = unify_values(&unifier, signature, call, false, is_lenient) &&
                unify_values(&unifier, signature, call, true, is_lenient);

    hlsl_arguments deduced = unifier.found;
    hlsl_function *function = fits ? deduced_instance(&unifier, template) : NULL;

    return function && (is_lenient ||
                        keep_types(deduced, unifier.found, call->template_arguments.count))
               ? function
               : NULL;
}

hlsl_function *spvb_hlsl_deduce_from_declaration(hlsl_checker *checker, hlsl_template *template,
                                                 hlsl_arguments given,
                                                 const hlsl_function *declared)
{
    hlsl_pattern *pattern = template->declaration;
    uint32_t count = spvb_hlsl_declared_count(declared);

    if (spvb_hlsl_count_declarations(pattern->syntax->members) != count) {
        return NULL;
    }
    hlsl_arguments signature = spvb_hlsl_signature(checker, pattern);
    hlsl_unifier unifier = spvb_hlsl_start_unifier(checker, pattern, given, declared->span);

    for (uint32_t i = 0; i <= count; i++) {
        const hlsl_variable *part =
            i < count ? spvb_hlsl_declared_parameter(declared, i) : declared->result;

        if (!unify_types(&unifier, signature.items[i].of.type, part->type)) {
            return NULL;
        }
    }
    hlsl_function *instance = deduced_instance(&unifier, template);
    bool fits = instance && spvb_hlsl_same_parameters(instance, declared) &&
                instance->result->type == declared->result->type;

    return fits ? instance : NULL;
}
