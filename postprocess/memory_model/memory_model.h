/* The steps of the pass `memory-model`, and what `capabilities` needs of it. */
#ifndef SPVB_POSTPROCESS_MEMORY_MODEL_MEMORY_MODEL_H
#define SPVB_POSTPROCESS_MEMORY_MODEL_MEMORY_MODEL_H

#include "analysis/data_flow.h"
#include "postprocess/pass.h"

/* The qualifiers of the memory that a pointer or an image leads to. */
enum {
    SPVB_COHERENT = 1 << 0,
    SPVB_VOLATILE = 1 << 1,
};

typedef struct spvb_qualifiers {
    spvb_pass *pass;
    spvb_data_flow flow; /* Empty if no decoration states any. */
    uint8_t *held;       /* By type: those of its members, at any depth. */
} spvb_qualifiers;

/* qualifiers.c: finds them for every pointer and image, and removes the decorations. */
spvb_qualifiers spvb_take_qualifiers(spvb_pass *pass);
unsigned spvb_qualifiers_of(const spvb_qualifiers *qualifiers, spvb_id pointer_or_image);

/* synchronization.c: corrects the scopes and semantics of barriers and atomics. `is_upgrade` says
 * that they were written for an older model than the module now has. */
void spvb_correct_synchronization(spvb_pass *pass, const spvb_qualifiers *qualifiers,
                                  bool is_upgrade);

/* Gives a shader of an older model Vulkan's. `user` is what needs that, or NULL for the option. */
void spvb_upgrade_memory_model(spvb_pass *pass, const spvb_instruction *user);

#endif
