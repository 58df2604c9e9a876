/* Templates, by the rules of C++.
 *
 * Instantiation. A C++ compiler checks a template once with unknown types, and substitutes into the
 * resulting tree. spvb keeps only the syntax, called the *pattern*. It makes an instance by running
 * the ordinary checker over the pattern, in a scope where each parameter is an alias of its
 * argument:
 *
 *     template <class T, int N> struct Row { T cells[N]; };
 *     Row<float, 3> r;      checks `struct Row { T cells[N]; }` where T is float and N is 3
 *
 * Instances are memoized by template and arguments. They are lazy: a struct's members, a nested
 * struct, an out-of-line static member, a default argument and a function's body are each checked
 * when first needed. Names still mean what they meant where the template is written: see two-phase
 * lookup in names/name_lookup.c. An error in the signature of a function's instance is not
 * reported, and only drops the template from the candidates (SFINAE).
 *
 * Signatures. Some questions arise before there are any arguments. Do two declarations declare the
 * same template? Which arguments does a call imply? Which of two specializations is the narrower?
 * For these, the parameters are bound to *placeholders* #0, #1, ..., and the types of the
 * declaration are resolved as usual. A type that holds a placeholder is *dependent*, and is
 * interned like any other:
 *
 *     template <class T> using Pair = vector<T, 2>;
 *     template <class U> uint32_t f(Pair<U> p);        vector<#0, 2>, uint
 *     template <class V> uint f(vector<V, 2> v) {...}  vector<#0, 2>, uint
 *
 * Such a list of types is a *signature*. Equal signatures declare the same thing. deduction.c
 * unifies a signature with the types of a call, and partial_ordering.c unifies it with another
 * signature. */
#ifndef SPVB_HLSL_CHECK_TEMPLATES_H
#define SPVB_HLSL_CHECK_TEMPLATES_H

#include "frontend-hlsl/check/declarations/declarations.h"

/* One declaration with `template <...>` before it. */
typedef struct hlsl_pattern {
    const syntax_declaration *syntax;
    const syntax_declaration *parameters;
    hlsl_scope *scope;
    /* The `S<T[2]>` of a partial specialization, or of an out-of-line member `S<T[2]>::f`. */
    const syntax_path *specialized;
    hlsl_template *primary; /* The template S of `specialized`. */
    /* The next declaration of it, which may have more defaults. */
    struct hlsl_pattern *redeclaration;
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

/* The HLSL_TYPE_TEMPLATE that stands for a template where it is an argument. */
const hlsl_type *spvb_hlsl_template_as_argument(hlsl_checker *checker, hlsl_template *template);
/* The template that a type is an instance of, or NULL. */
hlsl_template *spvb_hlsl_template_of(hlsl_checker *checker, const hlsl_type *type);
/* A symbol for the dependent type with these parts. */
const hlsl_symbol *spvb_hlsl_dependent_symbol(hlsl_checker *checker, const hlsl_type *parts);
/* If an expression mentions a placeholder, returns the dependent type that stands for it. Otherwise
 * returns NULL, and the expression can be checked as usual. */
const hlsl_type *spvb_hlsl_dependent_expression(hlsl_checker *checker,
                                                const syntax_expression *syntax);

/* Binding. */

/* Fills in defaults, and converts values to their parameters' types. Returns a scope in which the
 * parameters stand for the arguments, or NULL after an error. */
hlsl_scope *spvb_hlsl_bind_arguments(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments *arguments, hlsl_span span);

/* Signatures. */

/* The signature of a function is its parameters' types, its result, and the types of its value
 * template parameters. That of a `specialized` pattern is the arguments of that path. That of any
 * other is its placeholders. A part that cannot be resolved has the error type. */
hlsl_arguments spvb_hlsl_signature(hlsl_checker *checker, hlsl_pattern *pattern);
bool spvb_hlsl_same_signature(hlsl_checker *checker, hlsl_pattern *first, hlsl_pattern *second);
/* Matches the `specialized` path of a pattern against arguments. Returns the scope that binds the
 * pattern's parameters, or NULL if it does not match. */
hlsl_scope *spvb_hlsl_match_pattern(hlsl_checker *checker, hlsl_pattern *pattern,
                                    hlsl_arguments arguments);

/* Unification. */

typedef struct hlsl_unifier {
    hlsl_checker *checker;
    hlsl_span span;
    hlsl_arguments found; /* The value of each placeholder. `of.type` is NULL until it is found. */
    uint32_t steps;
} hlsl_unifier;

/* `given` has the explicit arguments, which bind the first placeholders. */
hlsl_unifier spvb_hlsl_start_unifier(hlsl_checker *checker, const hlsl_pattern *pattern,
                                     hlsl_arguments given, hlsl_span span);
/* Binds the placeholders in `wanted` so that it equals `actual`. False if that is impossible. */
bool spvb_hlsl_unify(hlsl_unifier *unifier, hlsl_argument wanted, hlsl_argument actual);

/* The instance of a function template that has these parameters and this result, or NULL. */
hlsl_function *spvb_hlsl_deduce_from_declaration(hlsl_checker *checker, hlsl_template *template,
                                                 hlsl_arguments given,
                                                 const hlsl_function *declared);

/* Instances. */

/* The instance for these arguments. A new one is empty. */
hlsl_instance *spvb_hlsl_find_instance(hlsl_checker *checker, hlsl_template *template,
                                       hlsl_arguments arguments, hlsl_span span);
/* The most specialized pattern that fits an instance, and the scope to check it in. Its `syntax` is
 * NULL if that pattern is declared but not defined. */
hlsl_deferred spvb_hlsl_choose_definition(hlsl_checker *checker, hlsl_instance *instance);
/* Declares a member that is defined outside its struct template, for one instance. */
void spvb_hlsl_apply_out_of_line_member(hlsl_checker *checker, hlsl_instance *instance,
                                        hlsl_pattern *member);

static inline bool spvb_hlsl_is_definition(const syntax_declaration *syntax)
{
    return syntax->is_definition || syntax->kind == SYNTAX_ALIAS || syntax->kind == SYNTAX_VARIABLE;
}

#endif
