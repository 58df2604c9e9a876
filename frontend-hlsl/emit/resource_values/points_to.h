/* The state of the points-to analysis, and operations on its sets. points_to.c explains it. */
#ifndef SPVB_HLSL_EMIT_RESOURCE_VALUES_POINTS_TO_H
#define SPVB_HLSL_EMIT_RESOURCE_VALUES_POINTS_TO_H

#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct hlsl_points_to_state {
    spvb_map contexts;
    uint32_t context_count;
    /* The numbers of a context and a variable -> its set. Statics have the context 0. */
    spvb_map variables;
    spvb_map assignments; /* 1 + a function's number -> its assignments. */
    spvb_map first_slots; /* A struct's number -> the first slot of each field. */

    /* If a static holds resources, all functions are solved in rounds until no static's set
     * grows. */
    bool has_statics;
    bool statics_have_grown;
    uint32_t round;
} hlsl_points_to_state;

uint32_t spvb_hlsl_slot_count(hlsl_emitter *emitter, const hlsl_type *type);
uint32_t spvb_hlsl_first_slot(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field);

/* Appends the slot of each resource in a type, in order. An array's is repeated for each
 * element. */
void spvb_hlsl_list_slots(hlsl_emitter *emitter, const hlsl_type *type, uint32_t first,
                          spvb_word_array *slots);

/* Merges `added` into `set`, with `first` added to its slots. Returns whether the set grew. */
bool spvb_hlsl_merge_points_to(hlsl_emitter *emitter, hlsl_points_to *set, hlsl_points_to added,
                               uint32_t first);

/* The entries for `count` slots from `first` on, renumbered from 0. */
hlsl_points_to spvb_hlsl_slice_points_to(hlsl_emitter *emitter, hlsl_points_to set, uint32_t first,
                                         uint32_t count);

/* The set of an expression that names descriptors directly: see spvb_hlsl_descriptor_of. */
hlsl_points_to spvb_hlsl_declared_points_to(hlsl_emitter *emitter,
                                            const hlsl_expression *expression);

#endif
