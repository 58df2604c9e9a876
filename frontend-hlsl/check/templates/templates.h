/* Templates, by the rules of C++.
 *
 * Instantiation. A template is kept as syntax. An instance is made by checking that syntax in a
 * scope where the parameters stand for the arguments. Names still mean what they meant where the
 * template is written, since a look-up sees only what precedes the name: see declarations/lookup.c.
 * That gives the results of two-phase look-up without a first phase. A signature that cannot be
 * formed is no error, and its template just drops out (SFINAE). Each part is checked when it is
 * first needed: a struct's members, a nested struct, a static member that is defined outside, a
 * default argument, a function's body.
 *
 * Signatures. Some questions come before there are any arguments: do two declarations declare one
 * template, which arguments does a call give, which of two specializations is the narrower? For
 * these, the parameters are bound to placeholders #0, #1, ..., and the types of the declaration are
 * formed as always. A type that holds a placeholder is dependent, and is interned like any other:
 *
 *     template <class T> using Pair = vector<T, 2>;
 *     template <class U> uint32_t f(Pair<U> p);        uint, vector<#0, 2>
 *     template <class V> uint f(vector<V, 2> v) {...}  uint, vector<#0, 2>
 *
 * Such a list is a signature. Equal signatures declare the same thing. Deduction unifies a
 * signature with the types of a call, and partial ordering unifies it with another signature. */
#ifndef SPVB_HLSL_CHECK_TEMPLATES_H
#define SPVB_HLSL_CHECK_TEMPLATES_H

#include "frontend-hlsl/check/declarations/declarations.h"

/* One declaration with `template <...>` before it. */
typedef struct hlsl_pattern {
    const syntax_declaration *syntax;
    const syntax_declaration *parameters;
    hlsl_scope *scope;
    /* The `S<T[2]>` of a partial specialization, or of a member that is defined outside S. */
    const syntax_path *specialized;
    hlsl_template *primary;             /* S */
    struct hlsl_pattern *redeclaration; /* Another one, which may have more defaults. */
    /* `template <>` came first: it is for one instance of the enclosing struct template. */
    bool is_explicit;
    bool has_signature;
    hlsl_arguments signature;
} hlsl_pattern;

/* Dependent types. */

static inline bool spvb_hlsl_any_dependent(hlsl_arguments arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (spvb_hlsl_is_dependent(arguments.items[i].of.type)) {
            return true;
        }
    }
    return false;
}

const hlsl_type *spvb_hlsl_template_as_argument(hlsl_checker *checker, hlsl_template *template);
/* The template that a type is an instance of, or NULL. */
hlsl_template *spvb_hlsl_template_of(hlsl_checker *checker, const hlsl_type *type);
/* A symbol for the dependent type with these parts. */
const hlsl_symbol *spvb_hlsl_dependent_symbol(hlsl_checker *checker, const hlsl_type *parts);
/* What stands for an expression that names a placeholder. NULL for any other, which can be checked.
 */
const hlsl_type *spvb_hlsl_dependent_expression(hlsl_checker *checker,
                                                const syntax_expression *syntax);

/* Binding. */

/* Fills in defaults, and converts values to their parameters' types. Returns a scope in which the
 * parameters stand for the arguments, or NULL after an error. */
hlsl_scope *spvb_hlsl_bind_arguments(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments *arguments, hlsl_span span);

/* Signatures. */

/* Of a function: its parameters' types, its result, and the types of the template's values. Of a
 * pattern that is `specialized`: the arguments there. Of any other: its placeholders. A part that
 * cannot be formed has the error type. */
hlsl_arguments spvb_hlsl_signature(hlsl_checker *checker, hlsl_pattern *pattern);
bool spvb_hlsl_same_signature(hlsl_checker *checker, hlsl_pattern *first, hlsl_pattern *second);
/* The scope in which the `specialized` path of a pattern has just these arguments, or NULL. */
hlsl_scope *spvb_hlsl_match_pattern(hlsl_checker *checker, hlsl_pattern *pattern,
                                    hlsl_arguments arguments);

/* Unification. */

typedef struct hlsl_unifier {
    hlsl_checker *checker;
    hlsl_span span;
    hlsl_arguments found; /* For each placeholder. One whose `of.type` is NULL is not found yet. */
    uint32_t steps;
} hlsl_unifier;

hlsl_unifier spvb_hlsl_start_unifier(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments given, hlsl_span span);
/* Finds what the placeholders of `wanted` must be for it to be `actual`. False if nothing will do.
 */
bool spvb_hlsl_unify(hlsl_unifier *unifier, hlsl_argument wanted, hlsl_argument actual);

/* The instance of a function template that has these parameters and this result, or NULL. */
hlsl_function *spvb_hlsl_deduce_from_declaration(hlsl_checker *checker, hlsl_template *template,
                                                 hlsl_arguments given,
                                                 const hlsl_function *declared);

/* Instances. */

hlsl_instance *spvb_hlsl_find_instance(hlsl_checker *checker, hlsl_template *template,
                                       hlsl_arguments arguments, hlsl_span span);
/* The most specialized pattern that fits an instance, and the scope for its definition. Returns
 * nothing if that pattern is only declared. */
hlsl_deferred spvb_hlsl_choose_definition(hlsl_checker *checker, hlsl_instance *instance);
/* Declares a member that is defined outside its struct template, for one instance. */
void spvb_hlsl_apply_out_of_line_member(hlsl_checker *checker, hlsl_instance *instance,
                                        hlsl_pattern *member);

static inline bool spvb_hlsl_is_definition(const syntax_declaration *syntax)
{
    return syntax->is_definition || syntax->kind == SYNTAX_ALIAS || syntax->kind == SYNTAX_VARIABLE;
}

#endif
