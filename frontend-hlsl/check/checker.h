/* The checker turns the syntax tree into the typed tree of program.h. This header has what its
 * parts call in one another.
 *
 *     check.c         the order of the work
 *     declarations/   variables, functions, structs, enums and namespaces
 *     names/          scopes and name lookup
 *     types/          interning, and from the syntax of a type to the type
 *     expressions/    operators, conversions and calls
 *     constants/      the types of literals, and constant folding
 *     overloads/      overload resolution
 *     templates/      instantiation, deduction and partial ordering
 *     builtins/       the names that HLSL declares itself
 *     intrinsics/     built-in functions
 *     objects/        built-in classes, such as Texture2D, and their methods
 *     vulkan/         buffer pointers and inline SPIR-V
 *
 * A function that finds an error reports it and returns the error type, or an expression of that
 * type. Given either, it reports nothing and returns the same. So one mistake gives one message.
 *
 * While `unit->quiet_failure` is set, an error is not reported and only sets that flag. The checker
 * uses this to try something out, such as a substitution into a template's signature. */
#ifndef SPVB_HLSL_CHECK_CHECKER_H
#define SPVB_HLSL_CHECK_CHECKER_H

#include "frontend-hlsl/check/program.h"

typedef struct hlsl_scope hlsl_scope;
typedef struct hlsl_template hlsl_template;
typedef SPVB_ARRAY(hlsl_expression *) hlsl_expressions;

/* The context of the code that is being checked. spvb_hlsl_switch_context saves and restores it by
 * copying, so whatever grows lives behind a pointer. */
typedef struct hlsl_checker {
    hlsl_unit *unit;
    hlsl_program *program;
    hlsl_types *types;
    hlsl_scope *scope;
    hlsl_function *function; /* Whose body is being checked, or NULL. */
    bool is_unevaluated;     /* In sizeof or decltype, where a call needs no body. */
    bool is_unreachable;     /* In dead code, where an index may be out of bounds. */
    bool clamps_shifts;      /* In a constant expression: see clamp_shift. */
    bool has_clamped;        /* clamp_shift has changed a count. */
    /* Set whenever a name that depends on a template's parameters is looked up. An instance is
     * checked with real types, so nothing else shows that a base, an argument or a type was
     * dependent. To find out, clear it, check the part, and read it. */
    bool is_dependent;
    uint32_t order; /* Of the declaration that is being checked: see syntax.h. */
    struct hlsl_shared_state *shared;
    spvb_map *overload_indices; /* See overloads/overload_index.c. */
} hlsl_checker;

/* Marks code that spvb accepts and DXC refuses. It is no error, but in a template's signature it is
 * a substitution failure, so that a template that tests for it by SFINAE gets DXC's answer. */
static inline void spvb_hlsl_fail_substitution(const hlsl_checker *checker)
{
    if (checker->unit->quiet_failure) {
        *checker->unit->quiet_failure = true;
    }
}

/* Names. */

typedef enum hlsl_symbol_kind {
    HLSL_SYMBOL_ERROR, /* Its declaration had an error. */
    HLSL_SYMBOL_VARIABLE,
    HLSL_SYMBOL_FIELD,    /* Field `field` of `owner`, which may be a base of where it was found. */
    HLSL_SYMBOL_CONSTANT, /* An enumerator, a template's value, or a built-in constant. */
    HLSL_SYMBOL_FUNCTION,
    HLSL_SYMBOL_FUNCTION_TEMPLATE,
    HLSL_SYMBOL_INTRINSIC,
    HLSL_SYMBOL_TYPE,
    HLSL_SYMBOL_TEMPLATE, /* Of a struct, an alias or a variable. */
    HLSL_SYMBOL_NAMESPACE,
} hlsl_symbol_kind;

typedef struct hlsl_symbol {
    hlsl_symbol_kind kind;
    hlsl_name *name;
    hlsl_span span;
    const hlsl_type *owner; /* The struct that it is a member of, or NULL. */
    /* The next function, function template or intrinsic that the same name may mean. */
    const struct hlsl_symbol *overload;
    union {
        hlsl_variable *variable;
        uint32_t field;
        hlsl_expression *constant;
        hlsl_function *function;
        const struct hlsl_intrinsic *intrinsic;
        hlsl_qualified type;
        hlsl_template *template;
        hlsl_scope *scope;
    };

    /* The scope that declares it, and the symbol declared there just before it. */
    hlsl_scope *home;
    struct hlsl_symbol *previous_in_scope;
    /* What the name meant in `home` before this symbol, or NULL. */
    const struct hlsl_symbol *same_name_before;
    const struct hlsl_symbol *hidden_type; /* The struct of its name that it hides, or NULL. */
    /* Shared by all symbols of one name: see names/scopes.c. */
    uint32_t number;
    uint32_t order;    /* Its point of declaration: see syntax.h. */
    bool is_dependent; /* On a parameter of the template that it is declared in. */
    bool may_be_redeclared;
    bool is_merged; /* A copy in a merged list, whose later overloads may be of other scopes. */
} hlsl_symbol;

static inline bool spvb_hlsl_is_function(const hlsl_symbol *symbol)
{
    return symbol && symbol->kind >= HLSL_SYMBOL_FUNCTION && symbol->kind <= HLSL_SYMBOL_INTRINSIC;
}

/* Resolves a path in the current scope, or as a member of a struct. Templates on the way are
 * instantiated, except a function template, which needs the call. An undeclared name is reported,
 * with a suggestion, and gives HLSL_SYMBOL_ERROR. */
const hlsl_symbol *spvb_hlsl_resolve(hlsl_checker *checker, const syntax_path *path);
const hlsl_symbol *spvb_hlsl_resolve_member(hlsl_checker *checker, const hlsl_type *owner,
                                            const syntax_path *path);

/* The order for a lookup that sees every declaration so far, even those in dependent bases. */
#define HLSL_SEES_ALL UINT32_MAX

/* These look up the last name of a path, among the declarations that its order can see. They return
 * NULL, without a message, if there is none. */
const hlsl_symbol *spvb_hlsl_find(hlsl_checker *checker, const syntax_path *path);
const hlsl_symbol *spvb_hlsl_find_outside_structs(hlsl_checker *checker, const syntax_path *path);
const hlsl_symbol *spvb_hlsl_find_member(hlsl_checker *checker, const hlsl_type *owner,
                                         const syntax_path *path);
/* Argument-dependent lookup (ADL): the functions in the namespaces of a struct or an enum, of its
 * bases and of its template arguments. A scalar has no associated namespace, and any other built-in
 * type has the global one. */
const hlsl_symbol *spvb_hlsl_find_associated(hlsl_checker *checker, const hlsl_type *type,
                                             const syntax_path *path);

/* A copy of the path with the order HLSL_SEES_ALL. */
static inline syntax_path spvb_hlsl_seeing_all(const syntax_path *path)
{
    syntax_path later = *path;

    later.order = HLSL_SEES_ALL;
    return later;
}

/* Declarations. */

hlsl_qualified spvb_hlsl_check_type(hlsl_checker *checker, const syntax_type *syntax);
hlsl_arguments spvb_hlsl_check_arguments(hlsl_checker *checker, const syntax_argument *syntax);

/* Instantiates a struct's members if need be. Reports one that has no definition. */
bool spvb_hlsl_require_complete(hlsl_checker *checker, const hlsl_type *type, hlsl_span span);

/* A call of an intrinsic, a method or a function, before its arguments are converted. */
typedef struct hlsl_call_site {
    hlsl_name *name;
    hlsl_span span;
    hlsl_arguments template_arguments;
    hlsl_expressions values;
} hlsl_call_site;

/* Template argument deduction. Returns the instance for a call, without its body, or NULL, without
 * a message, if none fits. `call->values` has no `this`. For `is_lenient`, see
 * templates/deduction.c. */
hlsl_function *spvb_hlsl_deduce(hlsl_checker *checker, hlsl_template *template,
                                const hlsl_call_site *call, bool is_lenient);
/* Partial ordering: whether `first` is the more specialized, by the first `count` parameters. */
bool spvb_hlsl_is_more_specialized(hlsl_checker *checker, const hlsl_template *first,
                                   const hlsl_template *second, uint32_t count);
/* How many of a function's declared parameters come before its default arguments. */
uint32_t spvb_hlsl_required_count(const hlsl_function *function);
/* Checks the default arguments of the declared parameters from `first` on, and stores each as the
 * parameter's `initializer`. */
void spvb_hlsl_check_defaults(hlsl_checker *checker, hlsl_function *function, uint32_t first);
/* Notes that an expression names a variable. A static member of a template is defined only then. */
void spvb_hlsl_note_use(hlsl_checker *checker, hlsl_variable *variable);
/* The overload whose parameters are all inputs of exactly the values' types. NULL if there is none,
 * or if another may tie with it. */
hlsl_function *spvb_hlsl_exact_overload(hlsl_checker *checker, const hlsl_symbol *symbol,
                                        hlsl_expressions values);

/* Adds a call to the call graph, and queues the callee so that its body is checked. */
void spvb_hlsl_note_call(hlsl_checker *checker, hlsl_expression *call);

/* A struct that HLSL declares itself, such as RayDesc. NULL if there is none of that name. */
const hlsl_type *spvb_hlsl_builtin_struct(hlsl_checker *checker, const char *name);

/* Expressions. */

hlsl_expression *spvb_hlsl_check_expression(hlsl_checker *checker, const syntax_expression *syntax);

/* A scalar bool, for `if` and loops. */
hlsl_expression *spvb_hlsl_check_condition(hlsl_checker *checker, const syntax_expression *syntax);

/* Sets `is_unreachable` if the condition is a constant other than `wanted`. Returns the old value,
 * for the caller to restore after the guarded code. */
bool spvb_hlsl_assume(hlsl_checker *checker, const hlsl_expression *condition, bool wanted);

/* Checks an expression or a list in braces that initializes a `type`. If that is an array without a
 * length, the result's type has the length that the list gives. */
hlsl_expression *spvb_hlsl_check_initializer(hlsl_checker *checker, const syntax_expression *syntax,
                                             const hlsl_type *type);

/* Evaluates an integer constant. If it is none, reports that `what` must be one and returns
 * false. */
bool spvb_hlsl_check_integer(hlsl_checker *checker, const syntax_expression *syntax,
                             const char *what, int64_t *value);

/* A node whose operands are yet to be set. */
hlsl_expression *spvb_hlsl_expression(hlsl_checker *checker, hlsl_expression_kind kind,
                                      const hlsl_type *type, hlsl_span span,
                                      uint32_t operand_count);
hlsl_expression *spvb_hlsl_error_expression(hlsl_checker *checker, hlsl_span span);

/* A constant of a numeric type or an enum, with the same number in every leaf. */
hlsl_expression *spvb_hlsl_constant(hlsl_checker *checker, const hlsl_type *type,
                                    hlsl_number number, hlsl_span span);

/* Truncates or rounds a number to what this scalar type holds: see hlsl_number. */
hlsl_number spvb_hlsl_round_to_scalar(hlsl_scalar scalar, hlsl_number number);

/* Converts as an assignment does, with its errors and warnings, or as a cast does. */
hlsl_expression *spvb_hlsl_convert(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_type *type);
hlsl_expression *spvb_hlsl_cast(hlsl_checker *checker, hlsl_expression *value,
                                const hlsl_type *type, hlsl_span span);

/* Gives a value of a literal type its default type: `float`, or the first of `int`, `uint` and
 * `int64_t` that holds it. Any other value is returned unchanged. */
hlsl_expression *spvb_hlsl_concretize_literal(hlsl_checker *checker, hlsl_expression *value);

/* The first of int, uint and int64_t that holds each of the values that is an integer literal. */
hlsl_scalar spvb_hlsl_scalar_for_literals(hlsl_expressions values);

/* Converts an argument for a parameter of this type. `direction` has HLSL_IN, HLSL_OUT or both. */
hlsl_expression *spvb_hlsl_pass_argument(hlsl_checker *checker, hlsl_expression *value,
                                         const hlsl_type *type, uint32_t direction);

/* Marks the target's variable as written. If it is read-only, reports that and returns false. */
bool spvb_hlsl_require_writable(hlsl_checker *checker, const hlsl_expression *target);

/* The cost of an implicit conversion, by which overloads are ranked. 0 is an exact match. */
#define HLSL_NO_CONVERSION UINT64_MAX
uint64_t spvb_hlsl_conversion_cost(hlsl_checker *checker, const hlsl_type *from,
                                   const hlsl_type *to);

static inline bool spvb_hlsl_converts(hlsl_checker *checker, const hlsl_type *from,
                                      const hlsl_type *to)
{
    return spvb_hlsl_conversion_cost(checker, from, to) != HLSL_NO_CONVERSION;
}

/* The type that an operator brings two numeric types to, or NULL if their shapes do not fit. */
const hlsl_type *spvb_hlsl_common_type(hlsl_checker *checker, const hlsl_type *a,
                                       const hlsl_type *b);

/* For a message: "float, uint2". */
const char *spvb_hlsl_list_types(hlsl_checker *checker, hlsl_expressions values);

/* Intrinsics. `scope` is "" or "vk". */

const struct hlsl_intrinsic *spvb_hlsl_find_intrinsic(const char *scope, const hlsl_name *name);
bool spvb_hlsl_is_template_intrinsic(const struct hlsl_intrinsic *intrinsic);
void spvb_hlsl_offer_intrinsics(spvb_suggestion *suggestion);

/* Whether it takes these arguments, so that it competes with a user's functions of its name. */
bool spvb_hlsl_intrinsic_fits(hlsl_checker *checker, const struct hlsl_intrinsic *intrinsic,
                              const hlsl_call_site *call);
hlsl_expression *spvb_hlsl_check_intrinsic(hlsl_checker *checker,
                                           const struct hlsl_intrinsic *intrinsic,
                                           const hlsl_call_site *call);

hlsl_expression *spvb_hlsl_check_query_method(hlsl_checker *checker,
                                              const struct hlsl_intrinsic *method,
                                              hlsl_expression *query, const hlsl_call_site *site);

/* Objects. */

bool spvb_hlsl_is_template_method(const hlsl_name *name);
void spvb_hlsl_offer_objects(spvb_suggestion *suggestion);

/* Checks the arguments, and fills in their defaults. */
const hlsl_type *spvb_hlsl_instantiate_object(hlsl_checker *checker,
                                              const struct hlsl_object *object,
                                              hlsl_arguments arguments, hlsl_span span);

/* A global that HLSL declares itself, such as ResourceDescriptorHeap, or NULL. */
hlsl_variable *spvb_hlsl_builtin_variable(hlsl_checker *checker, hlsl_name *name);

/* Unwraps a ConstantBuffer<T> or a TextureBuffer<T> to its T. Any other value is returned
 * unchanged. */
hlsl_expression *spvb_hlsl_object_contents(hlsl_checker *checker, hlsl_expression *value);

static inline hlsl_expression *spvb_hlsl_contents(hlsl_checker *checker, hlsl_expression *value)
{
    return value->type->kind == HLSL_TYPE_OBJECT ? spvb_hlsl_object_contents(checker, value)
                                                 : value;
}

/* Whether one type converts to another where either is an object, and the conversion. */
bool spvb_hlsl_object_converts(const hlsl_type *from, const hlsl_type *to);
hlsl_expression *spvb_hlsl_convert_object(hlsl_checker *checker, hlsl_expression *value,
                                          const hlsl_type *to);

hlsl_expression *spvb_hlsl_check_method(hlsl_checker *checker, hlsl_expression *object,
                                        const hlsl_call_site *site);
hlsl_expression *spvb_hlsl_check_subscript(hlsl_checker *checker, hlsl_expression *object,
                                           hlsl_expression *index, hlsl_span span);

/* A member that is not called, such as `.mips`. */
hlsl_expression *spvb_hlsl_check_property(hlsl_checker *checker, hlsl_expression *object,
                                          hlsl_name *name, hlsl_span span);

#endif
