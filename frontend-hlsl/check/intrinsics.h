/* HLSL's intrinsic functions. Each is a row of the table in check/intrinsics/table.c. */
#ifndef SPVB_HLSL_CHECK_INTRINSICS_H
#define SPVB_HLSL_CHECK_INTRINSICS_H

#include "frontend-hlsl/check/types.h"

/* How an intrinsic is emitted. Most are one instruction, and only the irregular ones have a recipe
 * of their own. Unless it says otherwise, `codes` has an opcode for floats, one for signed and one
 * for unsigned integers or bools. 0 gives the operand back. */
typedef enum hlsl_recipe {
    HLSL_RECIPE_MISSING, /* Not implemented. */
    HLSL_RECIPE_NOT_IN_VULKAN,
    HLSL_RECIPE_CORE,
    HLSL_RECIPE_GLSL,

    /* These become plain expressions. `codes` has the hlsl_operator. */
    HLSL_RECIPE_OPERATOR,
    HLSL_RECIPE_SELECT,

    /* See check/vulkan/. `codes` says whether the cast is static, or whether the access stores. */
    HLSL_RECIPE_POINTER_CAST,
    HLSL_RECIPE_RAW_ACCESS,
    HLSL_RECIPE_EXECUTION_MODE, /* `codes` has the opcode. */

    HLSL_RECIPE_ALL_OR_ANY,
    HLSL_RECIPE_COLOR_TO_BYTES,
    HLSL_RECIPE_DETERMINANT,
    HLSL_RECIPE_DISTANCE_VECTOR,
    HLSL_RECIPE_DOT,
    HLSL_RECIPE_DOT2_ADD,
    HLSL_RECIPE_FREXP,
    HLSL_RECIPE_IS_FINITE,
    HLSL_RECIPE_IS_NORMAL,
    HLSL_RECIPE_LDEXP,
    HLSL_RECIPE_LIT,
    HLSL_RECIPE_LOG10,
    HLSL_RECIPE_MAD,
    HLSL_RECIPE_MODF,
    HLSL_RECIPE_MUL,
    HLSL_RECIPE_RECIPROCAL,
    HLSL_RECIPE_SATURATE,
    HLSL_RECIPE_SIGN,
    HLSL_RECIPE_SINCOS,
    HLSL_RECIPE_TRANSPOSE,

    HLSL_RECIPE_ADD_UINT64,
    HLSL_RECIPE_BITCAST,
    HLSL_RECIPE_COUNT_BITS,
    HLSL_RECIPE_DOT4_ADD,
    HLSL_RECIPE_FIRST_BIT_HIGH,
    HLSL_RECIPE_FIRST_BIT_LOW,
    HLSL_RECIPE_FROM_HALF_BITS,
    HLSL_RECIPE_JOIN_DOUBLE,
    HLSL_RECIPE_MASKED_SAD,
    HLSL_RECIPE_PACK, /* `codes` says whether it clamps. */
    HLSL_RECIPE_REVERSE_BITS,
    HLSL_RECIPE_SPLIT_DOUBLE,
    HLSL_RECIPE_TO_HALF_BITS,
    HLSL_RECIPE_UNPACK,

    HLSL_RECIPE_ATOMIC, /* `codes` has the spvb_atomic_operation. */
    HLSL_RECIPE_COMPARE_EXCHANGE,
    HLSL_RECIPE_BARRIER, /* `codes` has the scope, the semantics, and whether it synchronizes. */
    HLSL_RECIPE_FLAGGED_BARRIER,
    HLSL_RECIPE_CLIP,
    HLSL_RECIPE_CLOCK,
    HLSL_RECIPE_DERIVATIVE,
    HLSL_RECIPE_IS_HELPER,
    HLSL_RECIPE_NON_UNIFORM,
    HLSL_RECIPE_PRINT,

    /* These need subgroup operations. */
    HLSL_RECIPE_WAVE,
    HLSL_RECIPE_WAVE_ALL_EQUAL,
    HLSL_RECIPE_WAVE_BUILTIN,    /* `codes` has the built-in. */
    HLSL_RECIPE_WAVE_COUNT_BITS, /* `codes` has the group operation. */
    HLSL_RECIPE_WAVE_MATCH,
    HLSL_RECIPE_WAVE_PREFIX, /* Within the lanes of a mask, if there is a second operand. */
    HLSL_RECIPE_WAVE_REDUCE,
    HLSL_RECIPE_QUAD_READ,
    HLSL_RECIPE_QUAD_SWAP, /* `codes` has the direction. */
    HLSL_RECIPE_QUAD_VOTE, /* `codes` has the opcode that joins two votes, and that for all four. */

    /* These evaluate their operands themselves. */
    HLSL_RECIPE_RAY_CALL,  /* `codes` has the opcode and the hlsl_ray_stages. */
    HLSL_RECIPE_RAY_QUERY, /* `codes` has the opcode, an hlsl_ray_hit and an hlsl_ray_twist. */
    HLSL_RECIPE_RAY_VALUE, /* `codes` has the built-in, the hlsl_ray_stages and an hlsl_ray_twist.
                            */

    /* It is about stage variables. `codes` has an hlsl_stage_operation. */
    HLSL_RECIPE_STAGE,
    HLSL_RECIPE_COUNT,
} hlsl_recipe;

typedef enum hlsl_stage_operation {
    HLSL_ATTRIBUTE_AT_VERTEX,
    HLSL_DISPATCH_MESH,
    HLSL_EVALUATE_AT_CENTROID,
    HLSL_EVALUATE_AT_SAMPLE,
    HLSL_EVALUATE_SNAPPED,
    HLSL_SET_MESH_OUTPUT_COUNTS,
} hlsl_stage_operation;

/* The two arguments of `Barrier`. */
enum {
    HLSL_UAV_MEMORY = 0x1,
    HLSL_GROUP_SHARED_MEMORY = 0x2,
    HLSL_ALL_MEMORY = 0xf,

    HLSL_GROUP_SYNC = 0x1,
    HLSL_GROUP_SCOPE = 0x2,
    HLSL_DEVICE_SCOPE = 0x4,
};

/* Sets of stages, with bit 0 for HLSL_STAGE_RAY_GENERATION. */
typedef enum hlsl_ray_stages {
    HLSL_IN_GENERATION = 1 << 0,
    HLSL_IN_INTERSECTION = 1 << 1,
    HLSL_IN_ANY_HIT = 1 << 2,
    HLSL_IN_CLOSEST_HIT = 1 << 3,
    HLSL_IN_MISS = 1 << 4,
    HLSL_IN_CALLABLE = 1 << 5,
} hlsl_ray_stages;

/* The first two are SPIR-V's RayQueryIntersection. */
typedef enum hlsl_ray_hit {
    HLSL_CANDIDATE,
    HLSL_COMMITTED,
    HLSL_NO_HIT,
} hlsl_ray_hit;

/* How HLSL's result differs from SPIR-V's. */
typedef enum hlsl_ray_twist {
    HLSL_AS_IS,
    HLSL_TRANSPOSED,
    HLSL_NEGATED,
} hlsl_ray_twist;

/* What the type T of a signature may be, with the bits of hlsl_family. */
enum {
    HLSL_TAKES_16_BITS = 1 << 4,
    HLSL_TAKES_32_BITS = 1 << 5,
    HLSL_TAKES_64_BITS = 1 << 6,
    HLSL_TAKES_MATRICES = 1 << 7,
    HLSL_TAKES_ONLY_THESE = 1 << 8, /* Another scalar is an error, and is not converted. */
    HLSL_TAKES_MIN16_AS_INT = 1 << 9,
};

/* A signature is the result, a colon and the parameters, a letter for each:
 *
 *     T  the type that all arguments for T and S convert to     S  its scalar
 *     B I U F D H  its shape with bool, int, uint, float, double or half
 *     K W Q        its shape with int16_t, uint16_t or uint64_t
 *     b i u f d h k w q  those scalars, or with digits vectors or matrices of them
 *     a  an acceleration structure                r  a RayDesc
 *     p m  uint8_t4_packed and int8_t4_packed     v  void     s  a string
 *     ?  any type                                 *  any further numbers
 *
 * `>` marks an `out` parameter, and `&` one that is the argument itself, not a copy. A digit
 * after T gives it that many lanes. `<` is the type that is given as a template's argument. */
typedef struct hlsl_intrinsic {
    const char *name;
    const char *signature;
    uint16_t takes;
    uint8_t recipe;
    uint16_t codes[3];
} hlsl_intrinsic;

/* Each ends in a row without a name. Test/execution/intrinsics/ needs a test for every row. */
extern const hlsl_intrinsic spvb_hlsl_global_intrinsics[];
extern const hlsl_intrinsic spvb_hlsl_vulkan_intrinsics[];
extern const hlsl_intrinsic spvb_hlsl_ray_query_methods[];

/* A method of RayQuery is an intrinsic whose first argument is the query. NULL if there is none. */
const hlsl_intrinsic *spvb_hlsl_find_ray_query_method(const hlsl_name *name);

/* The next row of the same name, or NULL. */
const hlsl_intrinsic *spvb_hlsl_next_overload(const hlsl_intrinsic *intrinsic);

/* The constant that a checked call gives, if it is simple enough. Otherwise the call. */
struct hlsl_checker;
hlsl_expression *spvb_hlsl_fold_intrinsic(struct hlsl_checker *checker, hlsl_expression *call);

#endif
