/* What a pass is given. A pass is a function of one spvb_pass, and a row in pipeline.c.
 *
 * It starts on a settled module, and is settled after. No error returns to it: a refusal, or memory
 * running out, jumps back to the pipeline. So a pass is written for the case that all goes well. */
#ifndef SPVB_POSTPROCESS_PASS_H
#define SPVB_POSTPROCESS_PASS_H

#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "builder/core/operands.h"
#include "builder/core/positions.h"
#include "builder/core/query.h"

typedef struct spvb_change {
    const char *what;
    uint32_t count;
} spvb_change;

typedef struct spvb_pass {
    spvb_module *module;
    spvb_arena scratch; /* Freed when the pass ends. */
    SPVB_ARRAY(spvb_change) changes;
    uint32_t given_words; /* The words in memory that the first pass was given. */
} spvb_pass;

/* Counts a change for the report, where "copies made" comes out as "copies made: 3". */
void spvb_note_change(spvb_pass *pass, const char *what);

/* Ends the pipeline with SPVB_ERROR_REFUSED. The message reads on from a description of `culprit`,
 * as in `OpPhi %12 chooses between ...`, or from "the module" if that is NULL. */
_Noreturn void spvb_refuse(spvb_pass *pass, const spvb_instruction *culprit, const char *format,
                           ...) SPVB_PRINTF(3, 4);

/* The shared walker. It calls `rewrite` on each instruction that has one of `opcodes`, globals
 * included, with the cursor in front of it and pending replacements applied to it. If the module
 * has no such instruction, it costs nothing. */
typedef void spvb_rewriter(void *state, spvb_instruction *instruction);
void spvb_rewrite_each(spvb_pass *pass, spvb_words opcodes, spvb_rewriter *rewrite, void *state);

/* A zeroed table in the scratch arena with a row for each id so far. */
#define SPVB_ID_TABLE(pass, type)                                                                  \
    SPVB_NEW(&(pass)->scratch, type, (pass)->module->definitions.count)

void spvb_pass_types(spvb_pass *pass);
void spvb_pass_blocks(spvb_pass *pass);

void spvb_pass_freeze(spvb_pass *pass);
void spvb_pass_matrices(spvb_pass *pass);
void spvb_pass_wide_vectors(spvb_pass *pass);
void spvb_pass_aggregate_select(spvb_pass *pass);
void spvb_pass_sampled_image(spvb_pass *pass);

void spvb_pass_interface(spvb_pass *pass);
void spvb_pass_forward_refs(spvb_pass *pass);
void spvb_pass_capabilities(spvb_pass *pass);

#endif
