/* What the checker keeps of functions, templates and instances, the tables of a whole compilation,
 * and the switch to the context of a declaration elsewhere. */
#ifndef SPVB_HLSL_CHECKER_STATE_H
#define SPVB_HLSL_CHECKER_STATE_H

#include "frontend-hlsl/check/checker.h"

typedef struct hlsl_instance hlsl_instance;

/* A declaration that is checked later than it is met, with the context to check it in. */
typedef struct hlsl_deferred {
    const syntax_declaration *syntax; /* NULL if there is none. */
    hlsl_scope *scope;
    hlsl_instance *instance;    /* The instance that it is a part of, or NULL. */
    struct hlsl_deferred *next; /* Of a nested struct: its members that are defined out of line. */
} hlsl_deferred;

typedef struct hlsl_parameter_source {
    hlsl_deferred default_argument;
    bool is_default_started;
    bool is_dependent;
} hlsl_parameter_source;

/* What the checker keeps of a function, and the emitter does not need. */
typedef struct hlsl_function_source {
    hlsl_deferred definition;
    hlsl_parameter_source *parameters; /* One for each parameter but `this`. */
    hlsl_instance *instance;           /* Of the function, or of the struct around it. Else NULL. */
    hlsl_span first_call;
    const hlsl_function *last_caller;
    hlsl_expressions forwarding_calls; /* Its calls that pass on one of its parameters. */
    bool is_body_started;
    bool is_invalid; /* Its definition had an error, so a missing body is not reported. */
    uint8_t visit;   /* Its state in the depth-first search of reachable_functions.c. */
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
    const hlsl_type *as_argument;     /* Its HLSL_TYPE_TEMPLATE, made on first use. */
    struct hlsl_pattern *declaration; /* The first. */
    struct hlsl_pattern *definition;  /* NULL while there is none. */
    hlsl_patterns specializations;
    hlsl_patterns out_of_line_members; /* Defined outside the struct, as `S<T>::f`. */
    /* The instances whose members are declared. A later out-of-line member is added to each. */
    SPVB_ARRAY(hlsl_instance *) completed;
};

/* A template with one list of arguments. */
struct hlsl_instance {
    hlsl_template *template;
    hlsl_arguments arguments;
    hlsl_symbol symbol; /* The type, function or variable. HLSL_SYMBOL_ERROR until it is made. */
    /* The point of instantiation, and the instance around that or NULL. */
    hlsl_span requested_at;
    const hlsl_instance *requested_by;
    uint32_t depth;
    bool is_started;
    bool is_specialized; /* It has an explicit specialization, so no pattern defines it. */
    /* The definition or partial specialization that it is made from. */
    struct hlsl_pattern *pattern;
};

/* The state that lasts through the whole file, unlike hlsl_checker. */
typedef struct hlsl_shared_state {
    hlsl_scope *builtin;
    hlsl_scope *global;
    hlsl_scope *vulkan;
    hlsl_scope *standard; /* `std` */
    uint32_t count;       /* The last number given to a scope, a name, a template or a lookup. */

    SPVB_ARRAY(hlsl_scope *) used; /* A stack of the used namespaces that lookups have met. */
    uint32_t definition_order;     /* Of the latest global that was defined. */
    /* A scope and a name -> a symbol that is not the name's latest: see names/scopes.c. */
    spvb_map shadowed;
    spvb_map uses; /* The set of pairs of a scope and a namespace that it uses. */
    spvb_map merged_overloads;
    spvb_map signatures;
    spvb_map possible_ties; /* This and `signatures`: see overloads/overload_table.c. */
    spvb_map instances;
    spvb_map deferred_statics; /* A variable's number -> the hlsl_deferred that defines it. */
    hlsl_symbol error;
    const hlsl_type *truth_types[2]; /* std::false_type and std::true_type, once used. */

    hlsl_instance *instance; /* The one that is being instantiated, or NULL. */
    hlsl_buffer *buffer;     /* Whose members are being declared, or NULL. */
    /* In the header of a `for` before HLSL 2021, whose variables outlive the loop and may be
     * declared again. */
    bool declares_loop_variables;
    uint32_t open_structs;
    hlsl_functions waiting_methods; /* Their bodies are checked when their struct ends. */
    hlsl_functions called;          /* The worklist of templates/instance_bodies.c. */
    hlsl_functions functions;
    hlsl_function initializers; /* The caller of whatever the initializers of globals call. */
} hlsl_shared_state;

typedef struct hlsl_saved_context {
    hlsl_checker checker;
    hlsl_instance *instance;
    hlsl_buffer *buffer;
    uint32_t open_structs;
    bool *quiet_failure;
    bool is_for_instance;
    uint32_t steps;
} hlsl_saved_context;

hlsl_describer spvb_hlsl_describe_instance;
/* Suspends the current declaration, to check another in `scope`. If `instance` is not NULL, errors
 * get a note that names it. If `failure` is not NULL, errors are not reported and only set it. */
hlsl_saved_context spvb_hlsl_switch_context(hlsl_checker *checker, hlsl_scope *scope,
                                            hlsl_instance *instance, bool *failure);
void spvb_hlsl_restore_context(hlsl_checker *checker, const hlsl_saved_context *saved);

#endif
