/* What the files that emit statements and expressions share. */
#ifndef SPVB_HLSL_EMIT_BODIES_BODIES_H
#define SPVB_HLSL_EMIT_BODIES_BODIES_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

/* A descriptor that a value may hold. `slot` counts the resources in the value's type, taking all
 * elements of an array for one. */
typedef struct hlsl_points_to_entry {
    uint32_t slot;
    hlsl_descriptor *descriptor;
} hlsl_points_to_entry;

/* Sorted by slot, and then by the descriptor's number. */
typedef SPVB_ARRAY(hlsl_points_to_entry) hlsl_points_to;

/* A function, for one set of origins of its arguments. */
typedef struct hlsl_call_context {
    const hlsl_function *function;
    const hlsl_points_to *arguments; /* NULL if no parameter holds a resource. */
    uint32_t number;
    uint32_t solved_round;
} hlsl_call_context;

typedef struct hlsl_access_path hlsl_access_path;

/* A function of the module: a variant, for one set of paths of its arguments. See paths.h. */
typedef struct hlsl_specialization {
    hlsl_call_context *context;
    const hlsl_access_path *const
        *paths;               /* One for each parameter, or NULL. NULL if none has one. */
    spvb_word_array path_key; /* Of those paths. */

    spvb_id id;
    bool depends_on_entry;
    SPVB_ARRAY(struct hlsl_specialization *) callers;
} hlsl_specialization;

/* A body that is being emitted: as a function, or in place of a call. */
typedef struct hlsl_frame {
    hlsl_call_context *context;
    enum {
        HLSL_RETURNS,        /* From the function that is open. */
        HLSL_RETURNS_AT_END, /* It stands in place of a call, and has no other `return`. */
        HLSL_RETURNS_BY_BREAK,
    } exit;
    spvb_place result;        /* Unless it is HLSL_RETURNS. */
    uint32_t breakable_depth; /* How many of its loops and switches are open. */
    bool is_among_cases;      /* So a jump may pass over what is declared now. */
} hlsl_frame;

struct hlsl_reference {
    const hlsl_type *type;
    spvb_place place;
    spvb_id fixed_value;             /* What the place holds, if it is a temporary. */
    const hlsl_accessors *accessors; /* In place of `place`. */
    const void *state;
    const hlsl_access_path *path; /* Of a parameter that is passed by reference. */
    const hlsl_variable *aliased; /* Of one that shares a local of the caller: see aliases.c. */
    bool is_local;                /* Nothing that is called can reach it. */
    bool is_precise;
};

typedef struct hlsl_body_state {
    spvb_map types;
    spvb_map field_packings;
    spvb_map constants;
    hlsl_reference **variables; /* By number. A local's is that of the latest frame. */
    spvb_map static_guards;
    spvb_map old_value_answers; /* By a parameter's number: 1 + spvb_hlsl_sees_old_value. */
    struct hlsl_initializer_state *initializers;

    hlsl_frame *frame;
    spvb_map specializations;
    uint32_t
        specialized_steps; /* The size of those that have paths, until it is past its budget. */
    bool has_warned_of_copies;
    hlsl_specialization *open_function; /* NULL in an entry point's wrapper. */
    SPVB_ARRAY(hlsl_specialization *) pending;
    SPVB_ARRAY(hlsl_specialization *) entry_dependents;
    spvb_map descriptors; /* By number, those that were put in a value. */

    uint32_t continuing_depth; /* In how many loops' steps or last conditions the cursor is. */
    spvb_id discarder;         /* The function that discards for those, once one needs it. */

    spvb_id held;
    /* The right side of the update that is being emitted, which is evaluated ahead of its turn. */
    const hlsl_expression *early_operand;
    spvb_id early_value;
    hlsl_expression_list chain;

    hlsl_ids precise_values;
    hlsl_span location;
    spvb_map sources;
} hlsl_body_state;

/* types.c */

/* Where a field is in its struct. Only a bit-field has a `first_bit`. */
typedef struct hlsl_field_packing {
    uint32_t member;
    uint32_t first_bit;
    bool starts_member;
} hlsl_field_packing;

hlsl_field_packing spvb_hlsl_field_packing(hlsl_emitter *emitter, const hlsl_type *type,
                                           uint32_t field);

/* An enum as a value of its scalar, which its storage may differ from. Any other value itself.
 */
spvb_id spvb_hlsl_as_number(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value);

/* The array that a patch stands for, or else the type itself. */
const hlsl_type *spvb_hlsl_unwrap_patch(hlsl_emitter *emitter, const hlsl_type *type);

/* Gives `id` RelaxedPrecision if `type` is made of `min` scalars. */
void spvb_hlsl_relax(hlsl_emitter *emitter, const hlsl_type *type, spvb_id id);

/* composites.c */

/* As spvb_hlsl_emit_part and spvb_hlsl_emit_whole, but a bit-field stands for its whole storage
 * unit. Of those that share one, only the first counts in `parts`. */
spvb_id spvb_hlsl_emit_storage_unit(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                                    uint32_t index);
spvb_id spvb_hlsl_emit_from_storage_units(hlsl_emitter *emitter, const hlsl_type *type,
                                          const spvb_id *parts);

spvb_id spvb_hlsl_emit_constant(hlsl_emitter *emitter, const hlsl_expression *constant);
spvb_id spvb_hlsl_emit_truncation(hlsl_emitter *emitter, const hlsl_expression *truncation);
spvb_id spvb_hlsl_truncate(hlsl_emitter *emitter, const hlsl_expression *truncation, spvb_id value);

/* swizzles.c */

/* The part of `whole` that an HLSL_TRUNCATE keeps. */
hlsl_reference *spvb_hlsl_truncated_reference(hlsl_emitter *emitter, hlsl_reference *whole,
                                              const hlsl_expression *truncation);

/* bit_fields.c */

static inline bool spvb_hlsl_is_bit_field(const hlsl_expression *expression)
{
    return expression->kind == HLSL_FIELD &&
           expression->operands[0]->type->fields.items[expression->field]->is_bit_field;
}

spvb_id spvb_hlsl_extract_bits(hlsl_emitter *emitter, const hlsl_variable *field,
                               uint32_t first_bit, spvb_id member);
spvb_id spvb_hlsl_insert_bits(hlsl_emitter *emitter, const hlsl_variable *field, uint32_t first_bit,
                              spvb_id member, spvb_id value);

/* The storage unit that a reference to a bit-field is in, or any other reference itself. */
const hlsl_reference *spvb_hlsl_storage_unit_of(const hlsl_reference *reference);

/* flatten.c */

spvb_id spvb_hlsl_emit_flatten(hlsl_emitter *emitter, const hlsl_expression *flatten);
spvb_id spvb_hlsl_emit_splat(hlsl_emitter *emitter, const hlsl_expression *splat);

/* expressions.c */

/* Evaluates an expression whose value nobody wants. */
void spvb_hlsl_emit_effect(hlsl_emitter *emitter, const hlsl_expression *expression);

/* The value of an expression in which HLSL_HELD is `held`. */
spvb_id spvb_hlsl_emit_holding(hlsl_emitter *emitter, const hlsl_expression *expression,
                               spvb_id held);

/* references.c and swizzles.c */

hlsl_reference *spvb_hlsl_temporary(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value);

/* The same memory as another type that is the same in SPIR-V, as `float2` is for `float1x2`. */
hlsl_reference *spvb_hlsl_reshape(hlsl_emitter *emitter, const hlsl_reference *reference,
                                  const hlsl_type *type);

/* handles.c and choices.c */

typedef struct hlsl_candidate {
    hlsl_resource resource;
    uint32_t label; /* The selector's value that means it. */
} hlsl_candidate;

/* What a resource may be. Only several candidates have a `selector`. */
typedef struct hlsl_choice {
    SPVB_ARRAY(hlsl_candidate) candidates;
    spvb_id selector;
} hlsl_choice;

hlsl_choice spvb_hlsl_emit_choice(hlsl_emitter *emitter, const hlsl_expression *resource);

/* Starts the code for one candidate, or with their count ends that of the last. The last is the
 * default, so that no path has no resource. */
bool spvb_hlsl_next_candidate(hlsl_emitter *emitter, const hlsl_choice *choice, uint32_t which);

/* The value of the acceleration structure at an address of 64 bits. */
spvb_id spvb_hlsl_handle_of_address(hlsl_emitter *emitter, const hlsl_type *structure,
                                    spvb_id address);

/* An index into an array of resources that has come through a call or a variable. */
spvb_id spvb_hlsl_passed_index(hlsl_emitter *emitter, spvb_id index);

/* The origins of an expression that evaluated to `value`. */
hlsl_points_to spvb_hlsl_value_points_to(hlsl_emitter *emitter, const hlsl_expression *expression,
                                         spvb_id value);

/* An unbounded array of resources has no elements as a value, so it is indexed through this. */
hlsl_reference *spvb_hlsl_emit_unbounded(hlsl_emitter *emitter, const hlsl_expression *access);

hlsl_reference *spvb_hlsl_emit_resource_access(hlsl_emitter *emitter,
                                               const hlsl_expression *access);

/* The same once its resource is chosen, and its other operands have these values. */
hlsl_reference *spvb_hlsl_access_chosen(hlsl_emitter *emitter, const hlsl_expression *access,
                                        hlsl_choice choice, const spvb_id *operands);
spvb_id spvb_hlsl_emit_resource_method(hlsl_emitter *emitter, const hlsl_expression *call);

/* spvb_hlsl_with_place, for a reference that may be chosen at run time. False if it is not. */
bool spvb_hlsl_with_chosen_place(hlsl_emitter *emitter, const hlsl_reference *reference,
                                 hlsl_place_user *use, void *state, spvb_id *result);

/* origins.c and variants.c */

void spvb_hlsl_start_points_to(hlsl_emitter *emitter);

/* `arguments` has one entry for each parameter, or is NULL. `function` is NULL for the code that
 * initializes the globals. */
hlsl_call_context *spvb_hlsl_call_context(hlsl_emitter *emitter, const hlsl_function *function,
                                          const hlsl_points_to *arguments);
hlsl_specialization *spvb_hlsl_specialization(hlsl_emitter *emitter, hlsl_call_context *context,
                                              const hlsl_access_path *const *paths);

/* False once specializations have used up their budget. Any more count as repeated work. */
bool spvb_hlsl_may_specialize(const hlsl_emitter *emitter);

hlsl_points_to spvb_hlsl_points_to(hlsl_emitter *emitter, hlsl_call_context *context,
                                   const hlsl_expression *expression);

/* initializers.c */

typedef SPVB_ARRAY(const hlsl_variable *) hlsl_const_variables;

/* The globals to initialize before these functions run, in order. The next call reuses the list. */
hlsl_const_variables spvb_hlsl_globals_to_initialize(hlsl_emitter *emitter,
                                                     const hlsl_function *function,
                                                     const hlsl_function *patch_constants);

/* assigned.c */

bool spvb_hlsl_sees_old_value(hlsl_emitter *emitter, const hlsl_variable *parameter);

/* variables.c and statics.c */

hlsl_reference *spvb_hlsl_variable_reference(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_bind_variable(hlsl_emitter *emitter, const hlsl_variable *variable,
                             hlsl_reference *reference);

/* Makes a local or a parameter of the open function. `value` may be SPVB_NO_ID. */
void spvb_hlsl_define_local(hlsl_emitter *emitter, const hlsl_variable *variable, spvb_id value);

/* Whether it is a static that is a variable of the class Private for good. */
bool spvb_hlsl_is_private(const hlsl_variable *variable);

/* Whether it is a static whose initializer has to run. */
bool spvb_hlsl_is_computed(const hlsl_variable *variable);

void spvb_hlsl_define_global(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_initialize_static_local(hlsl_emitter *emitter, const hlsl_variable *variable);

/* Initializes the statics that an exported function needs, unless that has happened. */
void spvb_hlsl_initialize_for_export(hlsl_emitter *emitter, const hlsl_function *function);

static inline const char *spvb_hlsl_name_text(const hlsl_name *name)
{
    return name ? name->text : NULL;
}

/* statements.c, functions.c and calls.c */

void spvb_hlsl_emit_statements(hlsl_emitter *emitter, const hlsl_statement *first);

/* Whether a function takes this parameter as a pointer to a variable of the caller. */
bool spvb_hlsl_takes_pointer(const hlsl_function *function, uint32_t parameter);

/* The function to call. Its body comes with spvb_hlsl_emit_pending. In place of a parameter that
 * has a path, it takes the values of that path. `paths` is NULL if none has one. */
spvb_id spvb_hlsl_require_function(hlsl_emitter *emitter, hlsl_call_context *context,
                                   const hlsl_access_path *const *paths);
void spvb_hlsl_emit_export(hlsl_emitter *emitter, const hlsl_function *function);

/* Emits all that was required, for the current entry point. */
void spvb_hlsl_emit_pending(hlsl_emitter *emitter);

/* Emits a function's body where the cursor is, and returns its result. Its parameters are bound. */
spvb_id spvb_hlsl_emit_inlined(hlsl_emitter *emitter, hlsl_call_context *context);

spvb_id spvb_hlsl_emit_call(hlsl_emitter *emitter, const hlsl_expression *call);

/* discards.c, precise.c and debug.c */

void spvb_hlsl_finish_discards(hlsl_emitter *emitter);
void spvb_hlsl_note_precise(hlsl_emitter *emitter, spvb_id value);
void spvb_hlsl_spread_precise(hlsl_emitter *emitter);

void spvb_hlsl_start_debug_info(hlsl_emitter *emitter);
void spvb_hlsl_describe_method(hlsl_emitter *emitter, const hlsl_type *owner, spvb_id function);

#endif
