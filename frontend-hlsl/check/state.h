/* x */
#ifndef SPVB_HLSL_CHECK_STATE_H
#define SPVB_HLSL_CHECK_STATE_H

#include "frontend-hlsl/check/checker.h"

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
