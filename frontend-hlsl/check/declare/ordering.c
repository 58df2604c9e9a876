/* Comparing two templates by their syntax: whether one is a special case of the other, and whether
 * they are the same but for the names of their parameters. */
#include "frontend-hlsl/check/declare/declare.h"

typedef struct comparison {
    hlsl_checker *checker;
    const syntax_declaration *wide;
    const syntax_declaration *narrow;
    /* What each parameter of the wide one stands for in the narrow one. NULL if a parameter stands
     * only for the parameter in its own position. */
    syntax_argument *meanings;
    hlsl_span span;
} comparison;

static bool compare_argument(const comparison *both, syntax_argument wide, syntax_argument narrow);

static bool compare_arguments(const comparison *both, const syntax_argument *wide,
                              const syntax_argument *narrow)
{
    for (; wide && narrow; wide = wide->next, narrow = narrow->next) {
        if (!compare_argument(both, *wide, *narrow)) {
            return false;
        }
    }
    return !wide && !narrow;
}

static bool compare_paths(const comparison *both, const syntax_path *wide,
                          const syntax_path *narrow)
{
    for (; wide && narrow; wide = wide->qualifier, narrow = narrow->qualifier) {
        int index = spvb_hlsl_parameter_named(both->wide, wide);
        int narrow_index = spvb_hlsl_parameter_named(both->narrow, narrow);
        if (index >= 0 || narrow_index >= 0) {
            return both->meanings ? index >= 0 : index == narrow_index;
        }
        if (wide->name != narrow->name ||
            !compare_arguments(both, wide->arguments, narrow->arguments)) {
            return false;
        }
    }
    return !wide && !narrow;
}

static bool compare_optional(const comparison *both, syntax_expression *wide,
                             syntax_expression *narrow)
{
    return wide && narrow ? compare_argument(both, (syntax_argument){.value = wide},
                                             (syntax_argument){.value = narrow})
                          : wide == narrow;
}

static bool compare_values(const comparison *both, const syntax_expression *wide,
                           const syntax_expression *narrow)
{
    if (wide->kind != narrow->kind || wide->operation != narrow->operation ||
        !compare_optional(both, wide->left, narrow->left) ||
        !compare_optional(both, wide->right, narrow->right)) {
        return false;
    }
    switch (wide->kind) {
    case SYNTAX_INTEGER:
    case SYNTAX_BOOL:
        return wide->integer == narrow->integer;
    case SYNTAX_NAME:
    case SYNTAX_MEMBER:
        return compare_paths(both, wide->path, narrow->path);
    case SYNTAX_CAST:
    case SYNTAX_SIZEOF:
        return !wide->type || !narrow->type ||
               compare_argument(both, (syntax_argument){.type = wide->type},
                                (syntax_argument){.type = narrow->type});
    default:
        return true;
    }
}

/* `float3` is a case of `vector<T, N>`, though its syntax does not show it. */
static bool has_no_parameters(const comparison *both, const syntax_type *type)
{
    return type->path && !type->path->has_arguments && !type->path->qualifier &&
           spvb_hlsl_parameter_named(both->narrow, type->path) < 0;
}

static bool compare_types(const comparison *both, const syntax_type *wide,
                          const syntax_type *narrow)
{
    const syntax_dimension *first = wide->dimensions;
    const syntax_dimension *second = narrow->dimensions;

    for (; first && second; first = first->next, second = second->next) {
        if (!compare_optional(both, first->length, second->length)) {
            return false;
        }
    }
    /* A parameter may stand for an array. */
    if (first || second) {
        return !first && both->meanings && spvb_hlsl_parameter_named(both->wide, wide->path) >= 0;
    }
    if (both->meanings && wide->path && wide->path->has_arguments &&
        has_no_parameters(both, narrow)) {
        return true;
    }
    return compare_optional(both, wide->example, narrow->example) &&
           compare_paths(both, wide->path, narrow->path);
}

static int parameter_in(const syntax_declaration *parameters, syntax_argument argument)
{
    if (argument.type) {
        return argument.type->dimensions
                   ? -1
                   : spvb_hlsl_parameter_named(parameters, argument.type->path);
    }
    return argument.value && argument.value->kind == SYNTAX_NAME
               ? spvb_hlsl_parameter_named(parameters, argument.value->path)
               : -1;
}

static bool compare_argument(const comparison *both, syntax_argument wide, syntax_argument narrow)
{
    int index = both->meanings ? parameter_in(both->wide, wide) : -1;
    bool fits = false;

    spvb_hlsl_descend(both->checker->unit, both->span);
    if (index >= 0 && (both->meanings[index].type || both->meanings[index].value)) {
        comparison same = {both->checker, both->narrow, both->narrow, NULL, both->span};
        fits = compare_argument(&same, both->meanings[index], narrow);
    } else if (index >= 0) {
        both->meanings[index] = narrow;
        fits = true;
    } else if (wide.type && narrow.type) {
        fits = compare_types(both, wide.type, narrow.type);
    } else if (wide.value && narrow.value) {
        fits = compare_values(both, wide.value, narrow.value);
    }
    spvb_hlsl_ascend(both->checker->unit);
    return fits;
}

static bool differ_in_direction(const comparison *both, const syntax_type *wide,
                                const syntax_type *narrow)
{
    return !both->meanings && ((wide->qualifiers ^ narrow->qualifiers) & HLSL_OUT);
}

/* Those of a function, or of a template. */
static bool compare_parameters(const comparison *both, const syntax_declaration *wide,
                               const syntax_declaration *narrow)
{
    for (; wide && narrow; wide = wide->next, narrow = narrow->next) {
        if (wide->kind != narrow->kind ||
            (wide->kind == SYNTAX_VARIABLE &&
             (differ_in_direction(both, wide->type, narrow->type) ||
              !compare_argument(both, (syntax_argument){.type = wide->type},
                                (syntax_argument){.type = narrow->type})))) {
            return false;
        }
    }
    return both->meanings || (!wide && !narrow);
}

bool spvb_hlsl_covers(hlsl_checker *checker, hlsl_pattern wide, hlsl_pattern narrow)
{
    size_t count = 1;

    for (const syntax_declaration *each = wide.parameters; each; each = each->next) {
        count++;
    }
    comparison both = {checker, wide.parameters, narrow.parameters,
                       SPVB_NEW(&checker->unit->arena, syntax_argument, count), wide.syntax->span};
    if (wide.syntax->kind == SYNTAX_FUNCTION) {
        return compare_parameters(&both, wide.syntax->members, narrow.syntax->members);
    }
    return compare_arguments(&both, wide.syntax->path->arguments, narrow.syntax->path->arguments);
}

bool spvb_hlsl_is_more_specialized(hlsl_checker *checker, const hlsl_template *first,
                                   const hlsl_template *second)
{
    return spvb_hlsl_covers(checker, second->declaration, first->declaration) &&
           !spvb_hlsl_covers(checker, first->declaration, second->declaration);
}

bool spvb_hlsl_is_member_of(hlsl_checker *checker, hlsl_pattern member, hlsl_pattern specialization)
{
    comparison both = {checker, member.parameters, specialization.parameters, NULL,
                       member.syntax->span};

    return compare_arguments(&both, spvb_hlsl_dependent_qualifier(member.syntax)->arguments,
                             specialization.syntax->path->arguments);
}

bool spvb_hlsl_same_declaration(hlsl_checker *checker, hlsl_pattern first, hlsl_pattern second)
{
    comparison both = {checker, first.parameters, second.parameters, NULL, second.syntax->span};

    return first.syntax->is_const == second.syntax->is_const &&
           compare_parameters(&both, first.parameters, second.parameters) &&
           compare_parameters(&both, first.syntax->members, second.syntax->members) &&
           compare_types(&both, first.syntax->type, second.syntax->type);
}
