/* HLSL's intrinsic functions. Each is a row of check/intrinsics/table.h. */
#ifndef SPVB_HLSL_CHECK_INTRINSICS_H
#define SPVB_HLSL_CHECK_INTRINSICS_H

#include "frontend-hlsl/check/types.h"

/* What the checker or the emitter's dispatch must know of an intrinsic beyond its signature. Nearly
 * any new one is PLAIN, however irregular its code. The order means nothing. */
typedef enum hlsl_intrinsic_kind {
    HLSL_INTRINSIC_PLAIN,
    HLSL_INTRINSIC_MATHS, /* `codes` has a spvb_maths_function. fold.c knows a few of them. */
    HLSL_INTRINSIC_WAVE,  /* It needs subgroup operations, and so Vulkan 1.1. */

    /* The checker refuses these. */
    HLSL_INTRINSIC_MISSING, /* Not implemented. */
    HLSL_INTRINSIC_NOT_IN_VULKAN,

    /* The checker turns these into plain expressions. */
    HLSL_INTRINSIC_OPERATOR, /* `codes` has the hlsl_operator. */
    HLSL_INTRINSIC_SELECT,
    HLSL_INTRINSIC_POINTER_CAST, /* `codes` says whether it is static. See check/vulkan/. */
    HLSL_INTRINSIC_RAW_ACCESS,   /* `codes` says whether it stores. See check/vulkan/. */

    /* These have a rule for their types that a signature cannot express. */
    HLSL_INTRINSIC_ADD_UINT64,
    HLSL_INTRINSIC_BITCAST,
    HLSL_INTRINSIC_DETERMINANT,
    HLSL_INTRINSIC_HALF_BITS,
    HLSL_INTRINSIC_MUL,
    HLSL_INTRINSIC_TRANSPOSE,

    /* The functions of these evaluate the operands themselves. */
    HLSL_INTRINSIC_EXECUTION_MODE,
    HLSL_INTRINSIC_RAY_CALL,  /* It writes back to an argument that is passed by reference. */
    HLSL_INTRINSIC_RAY_STATE, /* A system value of ray tracing, or a method of RayQuery. */
    /* It works on stage variables. `codes` has the one hlsl_stage that may call it, and then any
     * hlsl_stage_operation. */
    HLSL_INTRINSIC_STAGE,
} hlsl_intrinsic_kind;

/* The calls that the emitter looks for before it declares the stage variables. */
typedef enum hlsl_stage_operation {
    HLSL_ATTRIBUTE_AT_VERTEX = 1,
    HLSL_DISPATCH_MESH,
    HLSL_EVALUATE_AT_CENTROID,
    HLSL_EVALUATE_AT_SAMPLE,
    HLSL_EVALUATE_SNAPPED,
} hlsl_stage_operation;

/* Where a name is looked up. The table is sorted by this first. */
typedef enum hlsl_intrinsic_scope {
    HLSL_GLOBAL_INTRINSIC,
    HLSL_VULKAN_INTRINSIC,    /* In the namespace `vk`. */
    HLSL_RAY_QUERY_INTRINSIC, /* A method of RayQuery. */
} hlsl_intrinsic_scope;

/* The two arguments of `Barrier`. */
enum {
    HLSL_UAV_MEMORY = 0x1,
    HLSL_GROUP_SHARED_MEMORY = 0x2,
    HLSL_ALL_MEMORY = 0xf,

    HLSL_GROUP_SYNC = 0x1,
    HLSL_GROUP_SCOPE = 0x2,
    HLSL_DEVICE_SCOPE = 0x4,
};

/* Which hit a method of RayQuery asks about. The first two are SPIR-V's RayQueryIntersection. */
typedef enum hlsl_ray_hit {
    HLSL_CANDIDATE,
    HLSL_COMMITTED,
    HLSL_NO_HIT,
} hlsl_ray_hit;

/* What turns SPIR-V's result into HLSL's. */
typedef enum hlsl_ray_adjustment {
    HLSL_AS_IS,
    HLSL_TRANSPOSED,
    HLSL_NEGATED,
} hlsl_ray_adjustment;

/* The types that a signature's T may be. These bits are combined with those of hlsl_family. */
enum {
    HLSL_TAKES_16_BITS = 1 << 4,
    HLSL_TAKES_32_BITS = 1 << 5,
    HLSL_TAKES_64_BITS = 1 << 6,
    HLSL_TAKES_MATRICES = 1 << 7,
    HLSL_TAKES_ONLY_THESE = 1 << 8, /* Another scalar is an error, and is not converted. */
    HLSL_TAKES_MIN16_AS_INT = 1 << 9,
};

/* A row of the table. Its signature is the result, a colon and the parameters, with a letter for
 * each. "B:TT" takes two values of one generic type, and gives bools in their shape.
 *
 *     T            the generic type, which all arguments for T and S convert to
 *     S            T's scalar
 *     B I U F D H  T's shape with bool, int, uint, float, double or half
 *     K W Q        T's shape with int16_t, uint16_t or uint64_t
 *     b i u f d h k w q  those scalars; digits make a vector or a matrix: u4, f34
 *     p m          uint8_t4_packed and int8_t4_packed
 *     a r s v      an acceleration structure, a RayDesc, a string, void
 *     ?            any type
 *     *            any number of further numeric arguments
 *     <            the type that is given as the template argument
 *
 * A digit after T fixes its number of lanes. Before a letter, `>` marks an `out` parameter and `&`
 * one that is passed by reference. */
typedef struct hlsl_intrinsic {
    const char *name;
    const char *signature;
    uint16_t takes; /* HLSL_TAKES_ and hlsl_family bits. */
    uint8_t kind;   /* An hlsl_intrinsic_kind. */
    uint8_t scope;  /* An hlsl_intrinsic_scope. */
    uint16_t line;  /* Of its row in table.h, by which the emitter finds the row's function. */
    uint16_t codes[3];
} hlsl_intrinsic;

/* It ends in a row without a name. */
extern const hlsl_intrinsic spvb_hlsl_intrinsics[];

/* A method of RayQuery is an intrinsic whose first argument is the query. NULL if there is none. */
const hlsl_intrinsic *spvb_hlsl_find_ray_query_method(const hlsl_name *name);

/* The next row of the same name, or NULL. */
const hlsl_intrinsic *spvb_hlsl_next_overload(const hlsl_intrinsic *intrinsic);

/* Constant folding: returns the constant that a checked call gives, or else the call. */
struct hlsl_checker;
hlsl_expression *spvb_hlsl_fold_intrinsic(struct hlsl_checker *checker, hlsl_expression *call);

#endif
