/* What the code that emits function bodies shares: the files of bodies/, lvalues/ and calls/. */
#ifndef SPVB_HLSL_EMIT_BODIES_BODIES_H
#define SPVB_HLSL_EMIT_BODIES_BODIES_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

/* One SPIR-V function for an HLSL function. HLSL has no address spaces, so a function has an
 * instance for each list of storage classes that its arguments by reference come in. */
typedef struct hlsl_instance {
    const hlsl_function *function;
    /* For each parameter, the class of the caller's memory that it is, or HLSL_NOT_SHARED. */
    const SpvStorageClass *shared;
    struct hlsl_instance *next; /* Of the same function. */

    spvb_id id;
    bool depends_on_entry;                      /* Each entry point needs a copy of its own. */
    SPVB_ARRAY(struct hlsl_instance *) callers; /* Kept only in a library. */
} hlsl_instance;

#define HLSL_NOT_SHARED SpvStorageClassMax

/* A body that is being emitted, as a function or inlined. */
typedef struct hlsl_frame {
    const hlsl_function *function; /* NULL for a wrapper, and the initializers of globals. */
    enum {
        HLSL_RETURNS,          /* By OpReturn, from the open function. */
        HLSL_RETURNS_AT_END,   /* Inlined, with no `return` before its end. */
        HLSL_RETURNS_BY_BREAK, /* Inlined within a switch of one case, which `return` leaves. */
    } exit;
    spvb_place result;        /* Of an inlined body. */
    uint32_t breakable_depth; /* How many of its loops and switches are open. */
    bool is_among_cases;      /* In a switch, where a case may skip a declaration. */
} hlsl_frame;

struct hlsl_reference {
    const hlsl_type *type;
    spvb_place place;
    spvb_id fixed_value;             /* What the place holds, if it is a temporary. */
    const hlsl_accessors *accessors; /* If not NULL, used instead of `place`. */
    const void *state;
    /* The caller's local that it shares: see calls/aliases.c. */
    const hlsl_variable *aliased;
    bool is_local;     /* A callee cannot reach it other than as an argument. */
    bool is_outliving; /* It is a parameter that stands for memory which outlives the call. */
    bool is_precise;
};

typedef struct hlsl_body_state {
    spvb_map types;             /* An hlsl_type's number -> its id. */
    spvb_map field_packings;    /* A struct's number -> an hlsl_field_packing for each field. */
    spvb_map constants;         /* The address of an aggregate constant's numbers -> its id. */
    hlsl_reference **variables; /* By number. A local has that of its latest frame. */
    spvb_map static_guards;     /* A static's number -> the flag that it is uninitialized. */
    spvb_map old_value_answers; /* By a parameter's number: 1 + spvb_hlsl_sees_old_value. */
    struct hlsl_initializer_state *initializers;

    hlsl_frame *frame;
    hlsl_instance **instances;           /* By a function's number, the first of them. */
    hlsl_instance *open_function;        /* NULL in an entry point's wrapper. */
    SPVB_ARRAY(hlsl_instance *) pending; /* Called, but without a body yet. */
    SPVB_ARRAY(hlsl_instance *) entry_dependents;

    spvb_id held; /* The value of HLSL_HELD. */
    /* The `b` of the `a += b` that is being emitted, and its value. It is evaluated before `a`. */
    const hlsl_expression *early_operand;
    spvb_id early_value;
    hlsl_expression_list chain; /* The stack of emit_chain. */
    hlsl_span span;             /* See spvb_hlsl_set_debug_span. */
    spvb_map sources;           /* A file's number -> its id in the debug info. */
} hlsl_body_state;

/* bodies/value_types.c */

/* Which member of the SPIR-V struct holds a field. Only a bit-field has a `first_bit`. */
typedef struct hlsl_field_packing {
    uint32_t member;
    uint32_t first_bit;
    bool starts_member;
} hlsl_field_packing;

hlsl_field_packing spvb_hlsl_field_packing(hlsl_emitter *emitter, const hlsl_type *type,
                                           uint32_t field);

/* Converts an enum from the type that it is stored as to its underlying scalar. Returns any other
 * value as it is. */
spvb_id spvb_hlsl_as_number(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value);

/* The array type that an InputPatch or OutputPatch stands for. Returns any other type as it is. */
const hlsl_type *spvb_hlsl_unwrap_patch(hlsl_emitter *emitter, const hlsl_type *type);

/* Gives `id` RelaxedPrecision if `type` is made of `min` scalars. */
void spvb_hlsl_relax(hlsl_emitter *emitter, const hlsl_type *type, spvb_id id);

/* bodies/composites.c */

/* Like spvb_hlsl_emit_part and spvb_hlsl_emit_whole, but a bit-field stands for its whole storage
 * unit. `parts` has an entry for each field, of which the first of each unit is read. */
spvb_id spvb_hlsl_emit_storage_unit(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                                    uint32_t index);
spvb_id spvb_hlsl_emit_from_storage_units(hlsl_emitter *emitter, const hlsl_type *type,
                                          const spvb_id *parts);

spvb_id spvb_hlsl_emit_constant(hlsl_emitter *emitter, const hlsl_expression *constant);
spvb_id spvb_hlsl_emit_truncation(hlsl_emitter *emitter, const hlsl_expression *truncation);
spvb_id spvb_hlsl_truncate(hlsl_emitter *emitter, const hlsl_expression *truncation, spvb_id value);

/* lvalues/swizzles.c */

/* The first lanes or the upper left corner of `whole`, which an HLSL_TRUNCATE keeps. */
hlsl_reference *spvb_hlsl_truncated_reference(hlsl_emitter *emitter, hlsl_reference *whole,
                                              const hlsl_expression *truncation);

/* lvalues/bit_fields.c */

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

/* bodies/flatten.c */

spvb_id spvb_hlsl_emit_flatten(hlsl_emitter *emitter, const hlsl_expression *flatten);
spvb_id spvb_hlsl_emit_splat(hlsl_emitter *emitter, const hlsl_expression *splat);

/* bodies/expressions.c */

/* Evaluates an expression for its side effects alone. */
void spvb_hlsl_emit_effect(hlsl_emitter *emitter, const hlsl_expression *expression);

/* The value of an expression in which HLSL_HELD is `held`. */
spvb_id spvb_hlsl_emit_holding(hlsl_emitter *emitter, const hlsl_expression *expression,
                               spvb_id held);

/* lvalues/references.c */

hlsl_reference *spvb_hlsl_temporary(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value);

/* Views a reference as another HLSL type with the same SPIR-V type, such as `float1x2` for
 * `float2`. */
hlsl_reference *spvb_hlsl_reshape(hlsl_emitter *emitter, const hlsl_reference *reference,
                                  const hlsl_type *type);

/* bodies/initializer_order.c */

typedef SPVB_ARRAY(const hlsl_variable *) hlsl_const_variables;

/* The globals to initialize before these functions run, in order. The next call reuses the list. */
hlsl_const_variables spvb_hlsl_globals_to_initialize(hlsl_emitter *emitter,
                                                     const hlsl_function *function,
                                                     const hlsl_function *patch_constants);

/* calls/definite_assignment.c */

/* Whether an `out` parameter's function may read, or leave unchanged, what the argument held. */
bool spvb_hlsl_sees_old_value(hlsl_emitter *emitter, const hlsl_variable *parameter);

/* bodies/variables.c and statics.c */

hlsl_reference *spvb_hlsl_variable_reference(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_bind_variable(hlsl_emitter *emitter, const hlsl_variable *variable,
                             hlsl_reference *reference);

/* Makes a local or a parameter of the open function. `value` may be SPVB_NO_ID. */
void spvb_hlsl_define_local(hlsl_emitter *emitter, const hlsl_variable *variable, spvb_id value);

/* Whether it is a static whose initializer needs code. */
bool spvb_hlsl_is_computed(const hlsl_variable *variable);

void spvb_hlsl_define_global(hlsl_emitter *emitter, const hlsl_variable *variable);
void spvb_hlsl_initialize_static_local(hlsl_emitter *emitter, const hlsl_variable *variable);

/* Initializes the statics that an exported function needs, unless that has happened. */
void spvb_hlsl_initialize_for_export(hlsl_emitter *emitter, const hlsl_function *function);

static inline const char *spvb_hlsl_name_text(const hlsl_name *name)
{
    return name ? name->text : NULL;
}

/* bodies/statements.c, calls/functions.c and calls/calls.c */

void spvb_hlsl_emit_statements(hlsl_emitter *emitter, const hlsl_statement *first);

/* Whether a function takes this parameter as a pointer to a variable of the caller. */
bool spvb_hlsl_takes_pointer(const hlsl_function *function, uint32_t parameter);

/* Returns the SPIR-V function to call, and queues its body for spvb_hlsl_emit_pending. `shared` is
 * as in hlsl_instance, and is kept. */
spvb_id spvb_hlsl_require_function(hlsl_emitter *emitter, const hlsl_function *function,
                                   const SpvStorageClass *shared);
void spvb_hlsl_emit_export(hlsl_emitter *emitter, const hlsl_function *function);

/* Emits the queued bodies, and those that they queue. */
void spvb_hlsl_emit_pending(hlsl_emitter *emitter);

/* Inlines a body at the cursor, and returns its result. The caller binds the parameters first. */
spvb_id spvb_hlsl_emit_inlined(hlsl_emitter *emitter, const hlsl_function *function);

spvb_id spvb_hlsl_emit_call(hlsl_emitter *emitter, const hlsl_expression *call);

/* bodies/debug_info.c */

void spvb_hlsl_start_debug_info(hlsl_emitter *emitter);
void spvb_hlsl_describe_method(hlsl_emitter *emitter, const hlsl_type *owner, spvb_id function);

#endif
