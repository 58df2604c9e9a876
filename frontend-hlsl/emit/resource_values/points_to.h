/* The state of the analysis of origins, and sets of them. */
#ifndef SPVB_HLSL_EMIT_RESOURCE_VALUES_POINTS_TO_H
#define SPVB_HLSL_EMIT_RESOURCE_VALUES_POINTS_TO_H

#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct hlsl_points_to_state {
    spvb_map contexts;
    uint32_t context_count;
    spvb_map
        variables; /* By the numbers of a variant and of a variable. A static's variant is 0. */
    spvb_map assignments; /* By a function's number, from 1. */
    spvb_map first_slots;

    /* Statics tie all functions together, which are then solved in rounds until none changes. */
    bool has_statics;
    bool statics_have_grown;
    uint32_t round;
} hlsl_points_to_state;

uint32_t spvb_hlsl_slot_count(hlsl_emitter *emitter, const hlsl_type *type);
uint32_t spvb_hlsl_first_slot(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field);

/* Appends the slot of each resource in a type, with every element of an array. */
void spvb_hlsl_list_slots(hlsl_emitter *emitter, const hlsl_type *type, uint32_t first,
                          spvb_word_array *slots);

/* Adds origins, with `first` added to their slots. Returns whether any was new. */
bool spvb_hlsl_merge_points_to(hlsl_emitter *emitter, hlsl_points_to *set, hlsl_points_to added,
                               uint32_t first);

/* Those in `count` slots from `first` on, which becomes slot 0. */
hlsl_points_to spvb_hlsl_slice_points_to(hlsl_emitter *emitter, hlsl_points_to set, uint32_t first,
                                         uint32_t count);

/* Of an expression that spvb_hlsl_descriptor_of knows. */
hlsl_points_to spvb_hlsl_declared_points_to(hlsl_emitter *emitter,
                                            const hlsl_expression *expression);

#endif
