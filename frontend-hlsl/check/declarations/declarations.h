/* What the checker's code for declarations, statements and templates shares.
 *
 * A function's body is checked where it stands, so it sees what is declared before it. A method's
 * is checked when its struct ends. That of a template's instance is checked at the end of the file,
 * and only if it is called. */
#ifndef SPVB_HLSL_CHECK_DECLARE_H
#define SPVB_HLSL_CHECK_DECLARE_H

#include "frontend-hlsl/check/checker.h"

typedef enum hlsl_scope_kind {
    SCOPE_BUILTIN, /* Around the global one. */
    SCOPE_NAMESPACE,
    SCOPE_STRUCT,
    SCOPE_ENUM,
    SCOPE_TEMPLATE, /* A template's parameters, bound to an instance's arguments. */
    SCOPE_BLOCK,
} hlsl_scope_kind;

/* A base, or a namespace that `using namespace` names. */
typedef struct hlsl_use {
    hlsl_scope *scope;
    /* HLSL_SEES_ALL for a base that depends on a template's parameters, as in C++. */
    uint32_t order;
} hlsl_use;

struct hlsl_scope {
    hlsl_scope_kind kind;
    uint32_t number;
    hlsl_scope *parent;
    hlsl_type *type; /* Of a struct or an enum. */
    hlsl_symbol *latest;
    uint64_t shadowed_filter; /* A sieve: see scopes.c. */
    SPVB_ARRAY(hlsl_use) used;
    bool is_lazy;               /* It gets built-in names as they are asked for. */
    hlsl_scope *lexical_parent; /* For one of spvb_hlsl_scope_of_member: its `here`. */
    bool has_placeholders;      /* It or a scope around it binds a parameter to a dependent type. */
    uint32_t search;            /* The last look-up that came by, so that none comes twice. */
};

typedef struct hlsl_instance hlsl_instance;

/* Syntax that is checked later than it is declared, and where it stands. */
typedef struct hlsl_deferred {
    const syntax_declaration *syntax; /* NULL if there is none. */
    hlsl_scope *scope;
    hlsl_instance *instance;    /* That it is a part of, or NULL. */
    struct hlsl_deferred *next; /* Of a struct: its members that are defined outside it. */
} hlsl_deferred;

typedef struct hlsl_parameter_source {
    hlsl_deferred default_argument;
    bool is_default_started;
    bool is_dependent;
} hlsl_parameter_source;

typedef struct hlsl_function_source {
    hlsl_deferred definition;
    hlsl_parameter_source *parameters; /* The declared ones. */
    hlsl_instance *instance;           /* Of the function, or of the struct around it. Else NULL. */
    hlsl_span first_call;
    const hlsl_function *last_caller;
    hlsl_expressions
        forwarding_calls; /* Those in its body that may pass on one of its parameters. */
    bool is_body_started;
    bool is_invalid; /* Its definition was refused, so nothing more is said of its body. */
    uint8_t visit;   /* In the search for recursion. */
} hlsl_function_source;

typedef enum hlsl_template_kind {
    TEMPLATE_DECLARED,
    TEMPLATE_VECTOR,
    TEMPLATE_MATRIX,
    TEMPLATE_OBJECT,
    TEMPLATE_IS_SAME,
} hlsl_template_kind;

typedef SPVB_ARRAY(struct hlsl_pattern *) hlsl_patterns;

struct hlsl_template {
    hlsl_template_kind kind;
    uint32_t number;
    hlsl_name *name;
    const struct hlsl_object *object;
    hlsl_scope *home;
    const hlsl_type *as_argument;     /* Once it has been one. */
    struct hlsl_pattern *declaration; /* The first. */
    struct hlsl_pattern *definition;  /* NULL while there is none. */
    hlsl_patterns specializations;
    hlsl_patterns out_of_line_members; /* Those that are defined outside the struct. */
    SPVB_ARRAY(hlsl_instance *) completed;
};

struct hlsl_instance {
    hlsl_template *template;
    hlsl_arguments arguments;
    hlsl_symbol symbol; /* HLSL_SYMBOL_ERROR also while it is being made. */
    hlsl_span requested_at;
    const hlsl_instance *requested_by;
    uint32_t depth;
    bool is_started;
    bool is_specialized;          /* By `template <>`, so that no pattern defines it. */
    struct hlsl_pattern *pattern; /* That a struct is made from. */
};

typedef struct hlsl_shared_state {
    hlsl_scope *builtin;
    hlsl_scope *global;
    hlsl_scope *vulkan;
    hlsl_scope *standard; /* `std` */
    uint32_t count;       /* Numbers scopes, symbols, templates and searches. */

    SPVB_ARRAY(hlsl_scope *) used; /* The namespaces that look-ups in progress have met. */
    uint32_t definition_order;     /* Of the latest global that was defined. */
    spvb_map shadowed;
    spvb_map uses; /* The pairs of scopes that a `using namespace` joins. */
    spvb_map merged_overloads;
    spvb_map signatures;
    spvb_map possible_ties; /* A set of hashes: see signatures.c. */
    spvb_map instances;
    spvb_map deferred_statics; /* From a variable's number to the hlsl_deferred that defines it. */
    hlsl_symbol error;
    const hlsl_type *truth_types[2]; /* std::false_type and std::true_type, once used. */

    hlsl_instance *instance;      /* That is being made, or NULL. */
    hlsl_buffer *buffer;          /* Whose members are being declared, or NULL. */
    bool declares_loop_variables; /* The variables of a `for` outlive it, as before HLSL 2021. */
    uint32_t open_structs;
    hlsl_functions waiting_methods; /* For their struct to end. */
    hlsl_functions called;          /* Those that have no body yet get it at the end of the file. */
    hlsl_functions functions;
    hlsl_function initializers; /* Stands for the initializers of globals, as a caller. */
} hlsl_shared_state;

/* Scopes. */

hlsl_scope *spvb_hlsl_new_scope(hlsl_checker *checker, hlsl_scope_kind kind, hlsl_scope *parent);

static inline uint64_t spvb_hlsl_filter_bit(const hlsl_symbol *symbol)
{
    return UINT64_C(1) << symbol->number % 64;
}

/* Whether a scope may declare a name under another symbol than the name's latest. */
static inline bool spvb_hlsl_may_have_shadowed(const hlsl_scope *scope, const hlsl_symbol *latest)
{
    return scope->is_lazy || (latest && (scope->shadowed_filter & spvb_hlsl_filter_bit(latest)));
}

hlsl_symbol *spvb_hlsl_find_shadowed(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name);

/* What a scope itself declares under a name, or NULL. */
static inline hlsl_symbol *spvb_hlsl_find_here(hlsl_checker *checker, hlsl_scope *scope,
                                               hlsl_name *name)
{
    if (name->symbol && name->symbol->home == scope) {
        return name->symbol;
    }
    return spvb_hlsl_may_have_shadowed(scope, name->symbol)
               ? spvb_hlsl_find_shadowed(checker, scope, name)
               : NULL;
}

static inline bool spvb_hlsl_names_type(const hlsl_symbol *symbol)
{
    return symbol->kind >= HLSL_SYMBOL_TYPE || symbol->kind == HLSL_SYMBOL_ERROR;
}

/* Whether its own symbols are all that there is to it, as for most scopes. */
static inline bool spvb_hlsl_is_plain_scope(const hlsl_scope *scope)
{
    return !scope->used.count && scope->kind != SCOPE_TEMPLATE;
}

/* A name's latest symbol, if it is in view and nothing can come between. Otherwise NULL. */
static inline const hlsl_symbol *spvb_hlsl_find_directly(const hlsl_checker *checker,
                                                         const syntax_path *path)
{
    const hlsl_symbol *latest = path->name->symbol;

    for (const hlsl_scope *scope = checker->scope;
         latest && scope && spvb_hlsl_is_plain_scope(scope); scope = scope->parent) {
        if (scope == latest->home) {
            return latest->order <= path->order ? latest : NULL;
        }
        if (spvb_hlsl_may_have_shadowed(scope, latest)) {
            break;
        }
    }
    return NULL;
}

/* What a scope has under a path's last name, with its bases and the namespaces that it uses. */
const hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope,
                                         const syntax_path *path);
/* spvb_hlsl_find where only a type can stand: no value hides it. */
const hlsl_symbol *spvb_hlsl_find_type(hlsl_checker *checker, const syntax_path *path);
/* A `using` or a `typedef` may give one thing several symbols. */
bool spvb_hlsl_mean_the_same(const hlsl_symbol *a, const hlsl_symbol *b);

/* One list of both, in no particular order. */
const hlsl_symbol *spvb_hlsl_merge_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                             const hlsl_symbol *second, hlsl_span span);

/* Enters a copy of `symbol`, which hides any other of its name in the scope. */
hlsl_symbol *spvb_hlsl_enter(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);

/* The same, and reports a name that the scope has already. */
hlsl_symbol *spvb_hlsl_declare(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);
void spvb_hlsl_report_redefinition(hlsl_checker *checker, const hlsl_name *name, hlsl_span span,
                                   hlsl_span earlier);

/* The scope itself if it is a namespace. NULL for NULL. */
hlsl_scope *spvb_hlsl_namespace_around(hlsl_scope *scope);

/* The nearest scope that is not a template's. */
hlsl_scope *spvb_hlsl_declaring_scope(const hlsl_checker *checker);

/* What a member of `home` sees that is defined in `here`: its home, and any template parameters. */
hlsl_scope *spvb_hlsl_scope_of_member(hlsl_checker *checker, hlsl_scope *here, hlsl_scope *home);
/* The scope that a qualifier names. NULL after an error. */
hlsl_scope *spvb_hlsl_resolve_scope(hlsl_checker *checker, const syntax_path *qualifier);

/* What can stand where a path does. */
typedef enum hlsl_wanted {
    WANTS_NAME,
    WANTS_TYPE,
    WANTS_SCOPE,
} hlsl_wanted;

/* What a path names, with its last arguments not applied. */
const hlsl_symbol *spvb_hlsl_resolve_name(hlsl_checker *checker, const syntax_path *path,
                                          hlsl_wanted wanted);
/* Gives what spvb_hlsl_resolve_name found the path's last arguments. */
const hlsl_symbol *spvb_hlsl_apply_arguments(hlsl_checker *checker, const hlsl_symbol *symbol,
                                             const syntax_path *path);
const hlsl_symbol *spvb_hlsl_resolve_as(hlsl_checker *checker, const syntax_path *path,
                                        hlsl_wanted wanted);

/* Built-in names. */

bool spvb_hlsl_is_numeric_name(const hlsl_name *name);
/* NULL for any other name, and for a 16-bit type without -enable-16bit-types. */
const hlsl_type *spvb_hlsl_numeric_type_named(hlsl_checker *checker, const hlsl_name *name);
void spvb_hlsl_offer_numeric_names(hlsl_suggestion *suggestion);
/* HLSL's name for GLSL's `vec3`, `mat4` or one of their kin. Otherwise NULL. */
const char *spvb_hlsl_name_for_glsl(hlsl_checker *checker, const hlsl_name *name);
hlsl_symbol *spvb_hlsl_declare_standard(hlsl_checker *checker, hlsl_name *name);
const hlsl_type *spvb_hlsl_instantiate_is_same(hlsl_checker *checker, hlsl_arguments given,
                                               hlsl_span span);
hlsl_symbol *spvb_hlsl_declare_builtin(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name);
void spvb_hlsl_offer_builtins(hlsl_suggestion *suggestion);

/* Reports a name that is not declared, if there is more to say than that. */
bool spvb_hlsl_report_unavailable(hlsl_checker *checker, const syntax_path *path);

const hlsl_type *spvb_hlsl_instantiate_vector_or_matrix(hlsl_checker *checker,
                                                        hlsl_template_kind kind,
                                                        hlsl_arguments arguments, hlsl_span span);

/* Types. */

/* spvb_hlsl_check_type, but an instance of a struct template may stay incomplete. */
hlsl_qualified spvb_hlsl_resolve_type(hlsl_checker *checker, const syntax_type *syntax);

hlsl_qualified spvb_hlsl_check_decltype(hlsl_checker *checker, const syntax_expression *syntax);
/* The order that #pragma pack_matrix adds to a type that has just been named, or 0. */
uint32_t spvb_hlsl_packing_of(const hlsl_checker *checker, const syntax_type *syntax,
                              hlsl_qualified named);
/* Instantiates a struct's members if it has a definition. */
void spvb_hlsl_try_to_complete(hlsl_checker *checker, const hlsl_type *type);

/* Declarations. */

typedef enum hlsl_attribute_target {
    ON_IF = 1 << 0,
    ON_LOOP = 1 << 1,
    ON_FUNCTION = 1 << 2,
    ON_PARAMETER = 1 << 3,
    ON_FIELD = 1 << 4,
    ON_GLOBAL = 1 << 5,
    ON_LOCAL = 1 << 6,
    ON_BUFFER = 1 << 7,
    ON_TYPE = 1 << 8,
    ON_STATEMENT = 1 << 9,
    ON_SWITCH = 1 << 10,
} hlsl_attribute_target;

/* The checked attributes, followed by `rest`. */
const hlsl_attribute *spvb_hlsl_check_attributes(hlsl_checker *checker,
                                                 const syntax_attribute *syntax,
                                                 hlsl_attribute_target target,
                                                 const hlsl_attribute *rest);

/* Returns the variable, if it declares one. */
hlsl_variable *spvb_hlsl_check_declaration(hlsl_checker *checker, const syntax_declaration *syntax);

hlsl_variable *spvb_hlsl_new_variable(hlsl_checker *checker, hlsl_name *name, hlsl_span span,
                                      hlsl_qualified type, hlsl_storage storage);

/* A variable with the type, qualifiers and annotations of a declaration, in no scope. */
hlsl_variable *spvb_hlsl_variable_from(hlsl_checker *checker, const syntax_declaration *syntax,
                                       hlsl_qualified type, hlsl_storage storage);
void spvb_hlsl_declare_field(hlsl_checker *checker, hlsl_scope *scope, hlsl_variable *field,
                             const syntax_declaration *syntax);
void spvb_hlsl_initialize_ray_queries(hlsl_checker *checker, hlsl_variable *variable);
hlsl_variable *spvb_hlsl_declare_variable(hlsl_checker *checker, const syntax_declaration *syntax);

void spvb_hlsl_initialize(hlsl_checker *checker, hlsl_variable *variable, hlsl_expression *value);
/* `const int S::x = 1;` */
void spvb_hlsl_define_member(hlsl_checker *checker, const syntax_declaration *syntax);
/* A variable of a template, which no scope names. */
hlsl_variable *spvb_hlsl_define_static(hlsl_checker *checker, const syntax_declaration *syntax);

void spvb_hlsl_declare_struct(hlsl_checker *checker, const syntax_declaration *syntax);
void spvb_hlsl_define_struct(hlsl_checker *checker, hlsl_type *type,
                             const syntax_declaration *syntax);
void spvb_hlsl_declare_enum(hlsl_checker *checker, const syntax_declaration *syntax);

/* A function with its signature, in no scope. */
hlsl_function *spvb_hlsl_new_function(hlsl_checker *checker, const syntax_declaration *syntax);
bool spvb_hlsl_same_parameters(const hlsl_function *a, const hlsl_function *b);
/* The symbol of the function that the scope has with this signature, or NULL. `key` gets the place
 * for one in the declarer's `signatures`. */
const hlsl_symbol *spvb_hlsl_find_signature(hlsl_checker *checker, const hlsl_scope *scope,
                                            const hlsl_function *function, uint64_t *key);
/* Notes the calls that a function fits as well as an overload with just their types would.
 * `is_imported` says that it comes from another scope, so that there may be one just like it. */
void spvb_hlsl_note_possible_ties(hlsl_checker *checker, const hlsl_scope *scope,
                                  const hlsl_function *function, bool is_imported);
void spvb_hlsl_declare_function(hlsl_checker *checker, const syntax_declaration *syntax);

/* Enters a function or a function template among the overloads of its name. */
hlsl_symbol *spvb_hlsl_add_overload(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);

/* Gives a function the parameters and the body of another declaration of it. */
void spvb_hlsl_adopt_definition(hlsl_checker *checker, hlsl_function *function,
                                const hlsl_function *definition);
void spvb_hlsl_check_body(hlsl_checker *checker, hlsl_function *function);

/* The statements of a function's block, in the scope of its parameters. */
hlsl_statement *spvb_hlsl_check_statements(hlsl_checker *checker, const syntax_statement *block);

/* Checks the defaults and the body of a function that is no part of an instance. */
void spvb_hlsl_finish_function(hlsl_checker *checker, hlsl_function *function);
void spvb_hlsl_check_called_instances(hlsl_checker *checker);
void spvb_hlsl_find_entry_points(hlsl_checker *checker);
void spvb_hlsl_check_call_graph(hlsl_checker *checker);

/* Templates. The rest is in check/templates/templates.h. */

hlsl_template *spvb_hlsl_new_template(hlsl_checker *checker, hlsl_template_kind kind,
                                      hlsl_name *name);
void spvb_hlsl_check_instantiation(hlsl_checker *checker, const syntax_declaration *syntax);
void spvb_hlsl_declare_template(hlsl_checker *checker, const syntax_declaration *syntax);
const hlsl_symbol *spvb_hlsl_instantiate(hlsl_checker *checker, hlsl_template *template,
                                         hlsl_arguments given, hlsl_span span);

/* `template <>` stands before it. */
static inline bool spvb_hlsl_is_specialization(const syntax_declaration *syntax)
{
    return syntax->templates && !syntax->templates->parameters;
}

/* All that changes while a declaration from elsewhere is checked. */
typedef struct hlsl_saved_context {
    hlsl_checker checker;
    hlsl_instance *instance;
    hlsl_buffer *buffer;
    uint32_t open_structs;
    bool *quiet_failure;
    bool has_note;
    uint32_t steps;
} hlsl_saved_context;

hlsl_describer spvb_hlsl_describe_instance;
/* `instance` may be NULL. If `failure` is not, errors only set it. */
hlsl_saved_context spvb_hlsl_switch_context(hlsl_checker *checker, hlsl_scope *scope,
                                            hlsl_instance *instance, bool *failure);
void spvb_hlsl_restore_context(hlsl_checker *checker, const hlsl_saved_context *saved);

#endif
