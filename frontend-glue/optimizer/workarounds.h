/* What keeps the optimizer of SPIRV-Tools 2026.2 from its own faults. Words go through zeros.c and
 * disguises.c on their way to it, and through mend.c on their way back. */
#ifndef SPVB_GLUE_OPTIMIZER_WORKAROUNDS_H
#define SPVB_GLUE_OPTIMIZER_WORKAROUNDS_H

#include "frontend-glue/context.h"

/* zeros.c: the words with no OpConstantNull that is or holds an array, where an instruction has
 * room for its parts. */
spvb_words spvb_glue_spell_out_zeros(spvb_arena *arena, spvb_words words);

/* disguises.c */

/* What is to be undone in the optimizer's result. */
typedef struct spvb_disguises {
    bool hides_operations;
    bool hides_copies;
    /* The true opcode for each marker of the result that has been met so far. */
    spvb_map markers;
} spvb_disguises;

spvb_words spvb_glue_disguise(spvb_arena *arena, spvb_words words, spvb_disguises *worn);

/* Undoes that, for each instruction in turn. False if the instruction is to be dropped. */
bool spvb_glue_unmask(spvb_arena *arena, spvb_disguises *worn, uint32_t *instruction);

/* Whether an operation of the kinds that get a disguise has only constants to work on. */
bool spvb_glue_has_safe_folds(spvb_arena *arena, spvb_words words);

/* mend.c */

/* Gives the mended words of the optimizer's result, which it changes, in the arena. */
spvb_words spvb_glue_mend(spvb_arena *arena, spvb_disguises *worn, uint32_t *code, size_t count);

/* Empty if memory ran out. */
spvb_words spvb_glue_copy_words(spvb_arena *arena, spvb_words words);

#endif
