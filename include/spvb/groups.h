/* What invocations do together: barriers, subgroup operations and cooperative matrices. */
#ifndef SPVB_GROUPS_H
#define SPVB_GROUPS_H

#include <spvb/places.h>

/* The kinds of memory that a barrier orders. */
enum {
    SPVB_WORKGROUP_MEMORY = 1 << 0,
    SPVB_BUFFER_MEMORY = 1 << 1,
    SPVB_IMAGE_MEMORY = 1 << 2
};

/* The invocations of the scope `waiting`, Workgroup or Subgroup, wait here for each other. With
 * Invocation none waits. What one has written to `memory` before the barrier, those of the scope
 * `seeing` see after it. */
SPVB_API void spvb_barrier(spvb_module *module, SpvScope waiting, SpvScope seeing, uint32_t memory);

/* `value` is a scalar, a vector or a matrix, and the result has its type, unless the operation says
 * otherwise. `index` is SPVB_NO_ID, or for those that name it any integer. */
typedef enum spvb_subgroup_operation {
    SPVB_SUBGROUP_ELECT,     /* Takes no value, and gives a bool that holds in one invocation. */
    SPVB_SUBGROUP_ALL,       /* Of a bool. */
    SPVB_SUBGROUP_ANY,       /* Of a bool. */
    SPVB_SUBGROUP_BALLOT,    /* Of a bool. Gives four 32-bit words with a bit per invocation. */
    SPVB_SUBGROUP_ALL_EQUAL, /* Gives one bool. */
    SPVB_SUBGROUP_FIRST,
    SPVB_SUBGROUP_BROADCAST,   /* From invocation `index`, which is the same in all. */
    SPVB_SUBGROUP_SHUFFLE,     /* From invocation `index`. */
    SPVB_SUBGROUP_SHUFFLE_XOR, /* From the one whose number is this one's xor `index`. */
    SPVB_SUBGROUP_SHUFFLE_UP,  /* Minus `index`. */
    SPVB_SUBGROUP_SHUFFLE_DOWN,
    SPVB_QUAD_BROADCAST, /* From invocation `index` of the quad. */
    SPVB_QUAD_SWAP_X,
    SPVB_QUAD_SWAP_Y,
    SPVB_QUAD_SWAP_DIAGONAL
} spvb_subgroup_operation;

SPVB_API spvb_id spvb_subgroup(spvb_module *module, spvb_subgroup_operation operation,
                               spvb_id value, spvb_id index);

typedef enum spvb_combination {
    SPVB_COMBINE_ADD,
    SPVB_COMBINE_MULTIPLY,
    SPVB_COMBINE_MINIMUM,
    SPVB_COMBINE_MAXIMUM,
    SPVB_COMBINE_AND, /* These three take integers or bools. */
    SPVB_COMBINE_OR,
    SPVB_COMBINE_XOR,
    SPVB_COMBINE_COUNT /* Of a bool. Gives in how many invocations it holds, in 32 bits. */
} spvb_combination;

/* A reduction or a scan over the subgroup, element by element. `among` is a constant cluster size
 * for a clustered one, a ballot for a partitioned one or to restrict a count, or else SPVB_NO_ID.
 */
SPVB_API spvb_id spvb_subgroup_combine(spvb_module *module, spvb_combination combination,
                                       SpvGroupOperation operation, spvb_id value, spvb_id among);

/* A matrix of integers or floats that the invocations of a subgroup hold together. `rows` and
 * `columns` are 32-bit integer constants, which may be specialized. `use` is a
 * SpvCooperativeMatrixUse.
 *
 * It can be added, subtracted, multiplied and divided element by element, negated and converted,
 * by the calls of <spvb/values.h>. A scalar or a constant's number stands for all elements. It
 * gives the module Vulkan's memory model. */
SPVB_API spvb_id spvb_type_cooperative_matrix(spvb_module *module, spvb_id scalar, spvb_id rows,
                                              spvb_id columns, uint32_t use);

/* `first` is an element of an array in a buffer or in workgroup memory, where the matrix starts.
 * `stride` is an integer: how many such elements lie from one row, or column, to the next. `layout`
 * is a SpvCooperativeMatrixLayout. */
SPVB_API spvb_id spvb_cooperative_load(spvb_module *module, spvb_id type, spvb_place first,
                                       spvb_id stride, uint32_t layout);
SPVB_API void spvb_cooperative_store(spvb_module *module, spvb_id matrix, spvb_place first,
                                     spvb_id stride, uint32_t layout);

/* The product of linear algebra of `a` and `b`, plus the accumulator `c`. */
SPVB_API spvb_id spvb_cooperative_product(spvb_module *module, spvb_id a, spvb_id b, spvb_id c);

#endif
