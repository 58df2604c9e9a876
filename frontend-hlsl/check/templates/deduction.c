/* Template argument deduction: finds the arguments of a function template from a call, or from the
 * declaration of an explicit specialization.
 *
 *     template <class T, int N> T sum(vector<T, N> v, T start);
 *     sum(color, 0.0f)          where color is a float3
 *
 * - Each type of the signature is unified with its argument's type: `vector<#0, #1>` with float3
 *   gives float and 3, and `#0` with float agrees. Literals go last, since their types are the
 *   least certain.
 * - The parameters are bound to what was found, or to their defaults.
 * - The function's declaration is checked with them, quietly. If that fails, the template does not
 *   fit (SFINAE).
 *
 * If no function at all fits a call, a second, *lenient* search accepts more than C++ and DXC do. A
 * literal, or an argument for a parameter such as `vector<T, N>`, may then fail to unify, and is
 * converted to what the other arguments deduce. So `f(x, 1)` fits `f(T, T)` for a float x. */
#include "frontend-hlsl/check/templates/templates.h"

static bool has_error_type(const hlsl_function *function)
{
    bool has_error = function->result->type->kind == HLSL_TYPE_ERROR;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        has_error |= function->parameters.items[i]->type->kind == HLSL_TYPE_ERROR;
    }
    return has_error;
}

/* Checks the declaration for an instance. An error is not reported, and leaves the instance without
 * a function (SFINAE). */
static void make_function(hlsl_checker *checker, hlsl_instance *instance, hlsl_scope *scope)
{
    bool has_failed = false;
    hlsl_saved_context saved = spvb_hlsl_switch_context(checker, scope, instance, &has_failed);
    hlsl_function *function =
        spvb_hlsl_new_function(checker, instance->template->declaration->syntax);

    spvb_hlsl_restore_context(checker, &saved);
    /* instance_bodies.c chooses the body later, since an explicit specialization may yet follow. */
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

/* Unifies with an argument's type, or else with one of its bases. What a failed attempt has bound
 * is undone. */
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

/* The type that an argument deduces. A literal gives `int` or `float`. Lenient deduction widens the
 * `int` to hold every integer literal of the call. */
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

/* Unifies either the literal arguments or the others. A parameter whose placeholders are all given
 * explicitly is skipped, and takes whatever converts to it. */
static bool unify_values(hlsl_unifier *unifier, hlsl_arguments signature,
                         const hlsl_call_site *call, bool of_literals, bool is_lenient)
{
    uint64_t given = spvb_hlsl_placeholder_bit(call->template_arguments.count) - 1;
    uint64_t taken = 0;

    /* Collect the placeholders that other arguments deduce. To DXC a literal's type is not `int`,
     * so in `f(i, 1)` the literal conflicts even with an int. */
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
