/* What the functions that emit intrinsics get, and their shared helpers. Each row of
 * check/intrinsics/table.h names such a function, which may be in any file that includes this
 * one. */
#ifndef SPVB_HLSL_EMIT_INTRINSICS_INTRINSICS_H
#define SPVB_HLSL_EMIT_INTRINSICS_INTRINSICS_H

#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/emitter.h"

enum {
    MOST_OPERANDS = 4,
};

/* One call of an intrinsic. The fields from `type` on are set only if the dispatch evaluates the
 * operands: see hlsl_intrinsic_kind. */
typedef struct intrinsic_call {
    hlsl_emitter *emitter;
    spvb_module *module;
    const hlsl_expression *expression;
    const uint16_t *codes;    /* Of the intrinsic's row. */
    spvb_id type;             /* Of the result. */
    const hlsl_type *generic; /* Of the first operand, or of the result if there is none. */
    uint32_t count;
    /* The operands' values. The function sets that of an `out` operand, and the dispatch then
     * stores it. An operand that is passed by reference has none. */
    spvb_id values[MOST_OPERANDS];
    const hlsl_reference *reference; /* The first operand, if it is passed by reference. */
} intrinsic_call;

/* Returns the call's result, or SPVB_NO_ID if that is void. */
typedef spvb_id intrinsic_function(intrinsic_call *call);

/* The type with the first operand's shape and this scalar, such as bool3 for a float3. */
spvb_id spvb_hlsl_shape_with(const intrinsic_call *call, hlsl_scalar scalar);

/* Scalarization: calls `function` for each scalar, and reassembles the
 * results and the outputs. */
spvb_id spvb_hlsl_by_scalars(intrinsic_call *call, intrinsic_function *function);

static inline bool spvb_hlsl_has_workgroups(hlsl_stage stage)
{
    return stage == HLSL_STAGE_COMPUTE || stage == HLSL_STAGE_AMPLIFICATION ||
           stage == HLSL_STAGE_MESH;
}

/* The entry point's stage. A library's export has none yet, and is taken to be in `otherwise`. */
static inline hlsl_stage spvb_hlsl_current_stage(hlsl_emitter *emitter, hlsl_stage otherwise)
{
    const hlsl_entry_point *entry = spvb_hlsl_current_entry(emitter);

    return entry ? entry->stage : otherwise;
}

/* Reports that the entry point's stage cannot use `name`. */
void spvb_hlsl_refuse_stage(hlsl_emitter *emitter, hlsl_span span, const char *name);

static inline spvb_id word(const intrinsic_call *call, uint32_t value)
{
    return spvb_hlsl_word(call->emitter, value);
}

/* A float constant with the type of the value `example`. */
static inline spvb_id float_like(const intrinsic_call *call, spvb_id example, double value)
{
    return spvb_constant_float(call->module, spvb_type_of(call->module, example), value);
}

static inline uint32_t bits_of(const hlsl_type *type)
{
    return spvb_hlsl_scalar_facts(type->scalar)->bits;
}

/* The prototype of each function that a row names. */
#define CHECKER_ONLY(...)
#define INTRINSIC(name, signature, takes, kind, function, ...) intrinsic_function function;
#include "frontend-hlsl/check/intrinsics/table.h"

#endif
