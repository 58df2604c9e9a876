/* One-sided unification, or pattern matching: walks a dependent type and an actual one together,
 * and binds each placeholder to the part that it meets. `vector<#0, #1>` against `float3` gives
 * float and 3. A placeholder that is met again must meet the same. Placeholders on the actual side
 * are not bound, and count as types like any other. */
#include "frontend-hlsl/check/templates/templates.h"

enum {
    /* Nested aliases can double a type's size at each level, so steps past these are charged to
     * SPVB_LIMIT_HLSL_REPEATS. */
    FREE_STEPS = 64,
};

hlsl_unifier spvb_hlsl_start_unifier(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments given, hlsl_span span)
{
    uint32_t count = spvb_hlsl_count_declarations(pattern->parameters);

    count = given.count > count ? given.count : count;
    hlsl_arguments found = {SPVB_NEW(&checker->unit->arena, hlsl_argument, count), count, count};

    for (uint32_t i = 0; i < given.count; i++) {
        found.items[i] = given.items[i];
    }
    return (hlsl_unifier){checker, span, found, 0};
}

static hlsl_argument size_argument(const hlsl_unifier *unifier, hlsl_scalar scalar, uint32_t size)
{
    return (hlsl_argument){{spvb_hlsl_scalar_type(unifier->checker->types, scalar), 0}, true, size};
}

static bool are_equal(hlsl_argument wanted, hlsl_argument actual)
{
    if (!wanted.is_value || !actual.is_value) {
        return wanted.is_value == actual.is_value && wanted.of.type == actual.of.type;
    }
    return spvb_hlsl_round_to_scalar(actual.of.type->scalar, (hlsl_number){wanted.value}).bits ==
           actual.value;
}

/* `const T` against `const int` finds int. */
static bool unify_placeholder(hlsl_unifier *unifier, hlsl_qualified wanted, hlsl_argument actual)
{
    hlsl_argument *found = &unifier->found.items[wanted.type->length];

    if (found->of.type) {
        return are_equal(*found, actual);
    }
    actual.of.qualifiers &= ~wanted.qualifiers;
    *found = actual;
    return true;
}

static bool has_form(const hlsl_type *type, hlsl_form form)
{
    return spvb_hlsl_is_dependent(type) && type->form == form;
}

/* The qualifiers of an array are those of its elements. */
static bool unify_array(hlsl_unifier *unifier, hlsl_qualified wanted, hlsl_qualified actual)
{
    const hlsl_type *array = actual.type;

    if (array->kind != HLSL_TYPE_ARRAY && !has_form(array, HLSL_FORM_ARRAY)) {
        return false;
    }
    hlsl_argument wanted_length = wanted.type->arguments.items[0];
    hlsl_argument length = spvb_hlsl_is_dependent(array)
                               ? array->arguments.items[0]
                               : size_argument(unifier, HLSL_LITERAL_INT, array->length);
    bool is_unbounded = length.is_value && !length.value;

    return (wanted_length.is_value || !is_unbounded) &&
           spvb_hlsl_unify(unifier, wanted_length, length) &&
           spvb_hlsl_unify(unifier,
                           (hlsl_argument){.of = {wanted.type->element, wanted.qualifiers}},
                           (hlsl_argument){.of = {array->element, actual.qualifiers}});
}

/* The template of an instance, as an argument. NULL for any other type. */
static const hlsl_type *head_of(hlsl_checker *checker, const hlsl_type *type)
{
    if (has_form(type, HLSL_FORM_INSTANCE)) {
        return type->element;
    }
    hlsl_template *template = spvb_hlsl_template_of(checker, type);

    return template ? spvb_hlsl_template_as_argument(checker, template) : NULL;
}

static bool unify_instance(hlsl_unifier *unifier, const hlsl_type *wanted, const hlsl_type *actual)
{
    const hlsl_type *head = head_of(unifier->checker, actual);
    bool is_matrix = actual->kind == HLSL_TYPE_MATRIX;
    hlsl_argument shape[3] = {
        {.of.type = spvb_hlsl_scalar_type(unifier->checker->types, actual->scalar)}};

    shape[1] = size_argument(unifier, HLSL_INT, is_matrix ? actual->rows : actual->columns);
    shape[2] = size_argument(unifier, HLSL_INT, actual->columns);
    hlsl_arguments arguments = spvb_hlsl_is_numeric(actual)
                                   ? (hlsl_arguments){shape, 2 + is_matrix, 0}
                                   : actual->arguments;

    if (!head ||
        (spvb_hlsl_is_dependent(wanted->element) && wanted->arguments.count != arguments.count) ||
        !spvb_hlsl_unify(unifier, (hlsl_argument){.of.type = wanted->element},
                         (hlsl_argument){.of.type = head})) {
        return false;
    }
    for (uint32_t i = 0; i < wanted->arguments.count; i++) {
        /* An object leaves out a count of 0, as in Texture2DMS<float>. */
        hlsl_argument argument =
            i < arguments.count ? arguments.items[i] : size_argument(unifier, HLSL_LITERAL_INT, 0);

        if (!spvb_hlsl_unify(unifier, wanted->arguments.items[i], argument)) {
            return false;
        }
    }
    return true;
}

/* A member or an expression is a non-deduced context: it matches anything, and binds nothing. */
static bool unify_dependent(hlsl_unifier *unifier, hlsl_qualified wanted, hlsl_argument actual)
{
    switch (wanted.type->form) {
    case HLSL_FORM_PLACEHOLDER:
        return unify_placeholder(unifier, wanted, actual);
    case HLSL_FORM_ARRAY:
        return unify_array(unifier, wanted, actual.of);
    case HLSL_FORM_INSTANCE:
        return has_form(wanted.type->element, HLSL_FORM_MEMBER) ||
               unify_instance(unifier, wanted.type, actual.of.type);
    default:
        return true;
    }
}

bool spvb_hlsl_unify(hlsl_unifier *unifier, hlsl_argument wanted, hlsl_argument actual)
{
    hlsl_unit *unit = unifier->checker->unit;

    if (!spvb_hlsl_is_dependent(wanted.of.type)) {
        return wanted.of.type->kind == HLSL_TYPE_ERROR || are_equal(wanted, actual);
    }
    if (++unifier->steps > FREE_STEPS) {
        spvb_hlsl_repeat(unit, 1, unifier->span, "deductions through aliases");
    }
    spvb_hlsl_descend(unit, unifier->span);
    bool fits = unify_dependent(unifier, wanted.of, actual);

    spvb_hlsl_ascend(unit);
    return fits;
}
