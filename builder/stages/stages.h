/* The state of entry points and of their inputs and outputs. */
#ifndef SPVB_BUILDER_STAGES_STAGES_H
#define SPVB_BUILDER_STAGES_STAGES_H

#include "builder/places/places.h"
#include "builder/stages/stage_sets.h"

#include <spvb/stages.h>

typedef struct spvb_entry {
    spvb_id function;
    SpvExecutionModel model;
} spvb_entry;

/* An input or output that has a location. spvb_check_locations fills in what follows `is_output`.
 */
typedef struct spvb_stage_variable {
    spvb_entry entry;
    spvb_id variable;
    bool is_output;
    bool is_patch;
    uint32_t index;
    uint32_t first;
    uint32_t count;
} spvb_stage_variable;

/* The size of an entry point's workgroups. */
typedef struct spvb_workgroup {
    spvb_instruction *mode;
    uint32_t sizes[3]; /* Or their defaults. */
    spvb_id ids[3];    /* Of the sizes that are specialized. */
    spvb_id vector;    /* The size as a constant, once that has been needed. */
    bool is_fixed;     /* The module uses `vector`. */
} spvb_workgroup;

typedef struct spvb_stage_state {
    SPVB_ARRAY(spvb_stage_variable) unchecked; /* For spvb_check_locations. */
    SPVB_ARRAY(spvb_entry) incomplete;         /* For spvb_complete_entry_points. */
    spvb_map entry_points;                     /* A function -> its OpEntryPoint. */
    spvb_map names;                            /* The hash of a model and a name -> the same. */
    spvb_map workgroups;                       /* A function -> its spvb_workgroup. */
    bool needs_size_built_in;                  /* For spvb_add_size_built_in. */
    spvb_map builtins; /* A model, a built-in and a pointer type -> their place. */
} spvb_stage_state;

/* spvb_enter for a call about the current entry point, which it returns. The function is SPVB_NO_ID
 * if the call must do nothing. */
spvb_entry spvb_enter_stage(spvb_module *module, const char *call);

/* An input or output, with Flat if it needs that. */
spvb_place spvb_add_stage_variable(spvb_module *module, spvb_entry entry, SpvStorageClass storage,
                                   spvb_id type);

static inline bool spvb_has_workgroups(SpvExecutionModel model)
{
    return spvb_stage_bit(model) & SPVB_WORKGROUPS;
}

/* The local size of a shader's entry point, as a temporary. It cannot change from then on. */
spvb_place spvb_read_local_size(spvb_module *module, spvb_id function);

void spvb_set_default_local_size(spvb_module *module, spvb_id function);

/* States a specialized size by the WorkgroupSize built-in, and refuses any other size beside it. */
void spvb_add_size_built_in(spvb_module *module);

/* Refuses inputs or outputs that overlap. Needs module->stages, as the next does. */
void spvb_check_locations(spvb_module *module);

/* Gives each entry point from spvb_entry_begin the modes that it lacks. */
void spvb_complete_entry_points(spvb_module *module);

#endif
