/* What the passes `pointers` and `resources` share: tracing references to their variables.
 *
 * A *reference* is a logical pointer or a resource: an image, a sampler, a sampled image or an
 * acceleration structure. A shader may hardly compute with one (2.16.1). But each is an *access
 * path* from some variable, and only the path's indices are unknown until the shader runs. So a
 * points-to analysis finds the few paths that a reference may be, its *candidates*. The reference
 * then becomes integers: a *tag*, which says which candidate it is, and the indices. Each use
 * builds the path anew:
 *
 *     %p = OpAccessChain %a %i                 %tag = OpSelect %c 1 2
 *     %q = OpAccessChain %b %j           =>  %index = OpSelect %c %i %j
 *     %r = OpSelect %c %p %q                   if (%tag == 1) OpStore (OpAccessChain %a %index) %x
 *          OpStore %r %x                       else           OpStore (OpAccessChain %b %index) %x
 *
 * Nearly always there is one candidate, and so neither a tag nor a branch. In an aggregate, in a
 * variable and as a function's result, the integers are packed into one value, a *handle*.
 *
 *     violations.c    says whether the module breaks a rule at all
 *     nodes.c         lists the instructions that take part
 *     paths.h         the access paths, and how an instruction extends one
 *     points_to.h     the analysis, which also decides what copies of a function there are
 *     lowering.h      the rewriting
 *     sweep.c         removes the declarations that this leaves unused */
#ifndef SPVB_POSTPROCESS_TRACING_TRACING_H
#define SPVB_POSTPROCESS_TRACING_TRACING_H

#include "analysis/cfg.h"
#include "postprocess/pass.h"

/* The kinds of reference. Variable pointers are of the first two. */
enum {
    SPVB_BUFFER_POINTERS = 1 << 0,
    SPVB_WORKGROUP_POINTERS = 1 << 1,
    SPVB_OTHER_POINTERS = 1 << 2,
    SPVB_RESOURCES = 1 << 3,
    SPVB_POINTERS = SPVB_BUFFER_POINTERS | SPVB_WORKGROUP_POINTERS | SPVB_OTHER_POINTERS,
};

/* What an instruction does with references. */
typedef enum spvb_role {
    SPVB_NO_ROLE, /* At most it uses one, as a load of a number does. */
    SPVB_VARIABLE,
    SPVB_PARAMETER,
    SPVB_CONSTANT, /* Or OpUndef. */
    SPVB_DERIVES,  /* Makes one from another: an access chain, a cast, a load of a descriptor. */
    SPVB_CHOOSES,  /* A phi or a select. */
    SPVB_COMPOSES, /* Puts them into an aggregate, or takes them out. */
    SPVB_LOADS,    /* From a variable that holds them, or a whole array of descriptors. */
    SPVB_FORWARDS, /* A load of what the same block has just stored. */
    SPVB_STORES,
    SPVB_CALLS,
    SPVB_RETURNS,
    SPVB_COMPARES,
    SPVB_IS_FOREIGN, /* Makes one in a way that cannot be repeated elsewhere. */
} spvb_role;

/* What its users ask of a reference. Each level includes those before it. */
typedef enum spvb_demand {
    SPVB_UNNEEDED,
    SPVB_NEEDED,  /* Its path must be known. */
    SPVB_CHOSEN,  /* It must be possible to build it anew, anywhere in its function. */
    SPVB_ESCAPES, /* Or in any other function. */
} spvb_demand;

typedef struct spvb_routine spvb_routine;

/* An instruction that has a role. */
typedef struct spvb_node {
    spvb_instruction *instruction;
    spvb_routine *routine;       /* The function that it is in, or the tracer's `globals`. */
    struct spvb_node *forwarded; /* For SPVB_FORWARDS: what was stored. */
    spvb_id type;                /* Of its result, before any rewriting. */
    uint32_t index;              /* Among the nodes of its routine, or SPVB_INACTIVE. */
    uint32_t position;           /* Of a parameter, among all of its function. */
    spvb_id moved_to;            /* For a local that has moved: the Private variable. */
    spvb_role role;
    spvb_demand demand;
    bool is_passable; /* It is legal as an argument. */
    bool is_uniform;  /* A phi or a select that chooses alike in all invocations. */
} spvb_node;

/* The index of a node that is legal, and that nothing needs to know about. */
#define SPVB_INACTIVE UINT32_MAX

/* A function of the input, or the global declarations. */
struct spvb_routine {
    spvb_instruction *function;
    SPVB_ARRAY(spvb_node *) nodes; /* In order, so the parameters come first. */
    uint32_t parameter_count;      /* Of those that have a node. */
    uint32_t number;
    uint32_t words; /* About what a copy of it takes. */
    bool has_body;
    bool passes_references; /* It takes or returns some. */
    bool is_taken;          /* A specialization is rewritten in its place. */
};

typedef struct spvb_tracer {
    spvb_pass *pass;
    spvb_module *module;
    spvb_arena *arena;

    /* By a type's id: the kind of reference that it is, or all kinds that an aggregate holds. */
    uint8_t *kinds;
    uint32_t id_bound;
    unsigned traced_kinds; /* All but the variable pointers that the module may keep. */

    SPVB_ARRAY(spvb_node *) node_of; /* By id. The id of a copy has the node of its original. */
    spvb_routine globals;
    SPVB_ARRAY(spvb_routine *) routines;
    spvb_map routine_of;

    spvb_map slots; /* A struct -> the first slot of each member, and then their count. */
    spvb_map views; /* Two aggregates -> 1 + their spvb_view. */
    spvb_map paths;
    uint32_t path_count;
    bool emits_code; /* The analysis is over, so paths come with their indices. */
} spvb_tracer;

/* Whether the rules on logical pointers and resources apply to the module. */
bool spvb_has_logical_rules(const spvb_pass *pass);

/* Rewrites all references, if the module breaks a rule on one of `kinds`. */
void spvb_trace_references(spvb_pass *pass, unsigned kinds);

/* What the pass `pointers` does before that, and after it. */
void spvb_legalize_addresses(spvb_pass *pass);
void spvb_lower_local_atomics(spvb_pass *pass);

/* The steps of tracing, in their order. The first returns the kinds whose rules are broken, and
 * fills in `kinds` and `traced_kinds`. */
unsigned spvb_broken_rules(spvb_tracer *tracer);
void spvb_find_nodes(spvb_tracer *tracer);
void spvb_sweep_declarations(spvb_tracer *tracer);

spvb_role spvb_role_of(const spvb_tracer *tracer, const spvb_instruction *instruction);

/* Whether an instruction of the role SPVB_DERIVES is legal, if its operands are. */
bool spvb_is_legal_derivation(const spvb_tracer *tracer, const spvb_instruction *derivation);

/* How many of the operands of such an instruction are references. They come first. */
static inline uint32_t spvb_source_count(const spvb_instruction *derivation)
{
    if (derivation->opcode == SpvOpConvertUToAccelerationStructureKHR) {
        return 0;
    }
    return derivation->opcode == SpvOpSampledImage ? 2 : 1;
}

/* Whether a pointer of this class may be an argument, without variable pointers. */
bool spvb_is_passable_class(SpvStorageClass storage);

/* Sets `is_uniform` for the phis and selects of a function. */
void spvb_find_uniform_choices(spvb_tracer *tracer, spvb_cfg *cfg, spvb_routine *routine);

_Noreturn void spvb_refuse_untraceable(const spvb_tracer *tracer, const spvb_instruction *source);

static inline unsigned spvb_kinds_in(const spvb_tracer *tracer, spvb_id type)
{
    return type < tracer->id_bound ? tracer->kinds[type] : 0;
}

/* Whether a type is a reference, or an aggregate with some in it. */
static inline bool spvb_has_references(const spvb_tracer *tracer, spvb_id type)
{
    return spvb_kinds_in(tracer, type) & tracer->traced_kinds;
}

static inline bool spvb_is_reference(const spvb_tracer *tracer, spvb_id type)
{
    return spvb_has_references(tracer, type) && !spvb_is_array(tracer->module, type) &&
           spvb_opcode_of(tracer->module, type) != SpvOpTypeStruct;
}

/* Whether the resources in a storage class are descriptors, rather than copies of them. */
static inline bool spvb_has_descriptors(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassTileImageEXT;
}

/* Whether a type is a pointer to memory that references are stored in. */
static inline bool spvb_points_at_references(const spvb_tracer *tracer, spvb_id type)
{
    return spvb_has_references(tracer, spvb_pointee(tracer->module, type)) &&
           !spvb_has_descriptors(spvb_storage_class(tracer->module, type));
}

/* Whether an argument can be passed as it is, provided that it is not traced itself. */
static inline bool spvb_may_stay_argument(const spvb_node *argument, const spvb_node *parameter)
{
    return argument->is_passable && argument->type == parameter->type &&
           parameter->demand != SPVB_ESCAPES;
}

/* Makes `node_of` as long as the id bound. */
void spvb_cover_ids(spvb_tracer *tracer);

static inline spvb_node *spvb_node_of(const spvb_tracer *tracer, spvb_id id)
{
    return id < tracer->node_of.count ? tracer->node_of.items[id] : NULL;
}

/* The type that the input gave a value, even if the value has been rewritten since. */
static inline spvb_id spvb_declared_type(const spvb_tracer *tracer, spvb_id value)
{
    const spvb_node *node = spvb_node_of(tracer, value);

    return node ? node->type : spvb_value_type(tracer->module, value);
}

#endif
