/* What a pass is given. A pass is a function of one spvb_pass, and a row in pipeline.c.
 *
 * It starts on a module with no pending edits and no open function, and spvb_apply_edits runs after
 * it. No error returns to it: a refusal, or memory running out, jumps back to the pipeline by
 * longjmp. So a pass checks no result, and keeps its memory in `scratch`.
 *
 * A pass may use the builder's upper layer, by its public calls, as freeze/guards.c does:
 *
 *     spvb_work_on(module, division);
 *     spvb_id is_zero = spvb_equal(module, divisor, zero);
 *     division->operands[1] = spvb_select(module, is_zero, one, divisor);
 *
 * - Errors. A public call that fails jumps out too. Its error has the pass's name, and the position
 *   of the instruction that is worked on. To refuse input in words of your own, check it first.
 * - The cursor. Put it in a block with spvb_work_on, as spvb_rewrite_each does. spvb_if, spvb_loop
 *   and spvb_switch split that block, at a cost of its remaining length. A loop's header cannot be
 *   split. Locals need a function that the pass has opened with spvb_function_begin. A pass that
 *   leaves a construct or a function open fails.
 * - State. To each pass the module looks as if it had just been loaded: the upper layer's tables
 *   are empty, it writes no debug info, and it propagates only the NonUniform marks of that pass.
 *   So no spvb_place outlives a pass. The frontend's own state is back after the last pass.
 * - Types. They are compared by id, which is sound from the pass `types` on. The tables do not see
 *   a type change, so a pass that rewrites types does that after its use of the upper layer.
 * - Order. The upper layer emits relaxed SPIR-V, such as a select of structs. The pass's row must
 *   come before those of the passes that lower what it emits.
 * - Constants go to the end of the globals. If a declaration is to use one, set
 *   module->has_pending_edits, and spvb_apply_edits puts them in order. */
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
    uint32_t input_words; /* The size of the module in memory before the first pass. */
    void *context;        /* What the passes of one table share. */
} spvb_pass;

/* Counts a change for the report, where "copies made" comes out as "copies made: 3". */
void spvb_note_change(spvb_pass *pass, const char *what);

/* Ends the pipeline with SPVB_ERROR_REFUSED. The message reads on from a description of
 * `instruction`, as in `OpPhi %12 chooses between ...`, or from "the module" if that is NULL. */
_Noreturn void spvb_refuse(spvb_pass *pass, const spvb_instruction *instruction, const char *format,
                           ...) SPVB_PRINTF(3, 4);

/* The shared walker. It calls `rewrite` on each instruction that has one of `opcodes`, globals
 * included, with the cursor in front of it and pending replacements applied to it. If the module
 * has no such instruction, it costs nothing. */
typedef void spvb_rewriter(void *state, spvb_instruction *instruction);
void spvb_rewrite_each(spvb_pass *pass, spvb_words opcodes, spvb_rewriter *rewrite, void *state);

/* False if the upper layer has made all of the code, and so has checked its types. */
static inline bool spvb_may_have_raw_code(const spvb_pass *pass)
{
    return pass->module->has_raw_code || pass->module->free_slot != pass->input_words;
}

/* Whether the module has had an instruction with an opcode from `first` to `last`. */
bool spvb_has_seen_any(const spvb_module *module, uint32_t first, uint32_t last);

/* A zeroed table in the scratch arena with a row for each id so far. */
#define SPVB_ID_TABLE(pass, type)                                                                  \
    SPVB_NEW(&(pass)->scratch, type, (pass)->module->definitions.count)

enum {
    SPVB_PASS_NAME_SIZE = 17, /* Also the width of the report's first column. */
};

typedef struct spvb_pass_row {
    char name[SPVB_PASS_NAME_SIZE];
    void (*run)(spvb_pass *pass);
} spvb_pass_row;

/* Runs each row whose bit is set in `chosen`, adds its line to the report, and records any error on
 * the module. */
void spvb_run_passes(spvb_module *module, const spvb_pass_row *rows, uint32_t chosen,
                     void *context);

/* Runs all passes of postprocess, unless they have run since the last change. The caller may
 * run `stages` itself, later. False on an error. */
bool spvb_ensure_postprocessed(spvb_module *module, bool leaves_stages);

/* Makes the module look as if it had been loaded, for passes that remove declarations. */
void spvb_forget_upper_layer(spvb_module *module);

void spvb_pass_types(spvb_pass *pass);
void spvb_pass_blocks(spvb_pass *pass);

void spvb_pass_precise(spvb_pass *pass);

void spvb_pass_spec_constants(spvb_pass *pass);
void spvb_pass_pointers(spvb_pass *pass);
void spvb_pass_resources(spvb_pass *pass);
void spvb_pass_control_flow(spvb_pass *pass);

void spvb_pass_freeze(spvb_pass *pass);
void spvb_pass_matrices(spvb_pass *pass);
void spvb_pass_scalars(spvb_pass *pass);
void spvb_pass_wide_vectors(spvb_pass *pass);
void spvb_pass_aggregate_select(spvb_pass *pass);
void spvb_pass_sampled_image(spvb_pass *pass);

void spvb_pass_decorations(spvb_pass *pass);
void spvb_pass_memory_model(spvb_pass *pass);

void spvb_pass_interface(spvb_pass *pass);
void spvb_pass_interlocks(spvb_pass *pass);
void spvb_pass_forward_refs(spvb_pass *pass);
void spvb_pass_capabilities(spvb_pass *pass);
void spvb_pass_stages(spvb_pass *pass);

#endif
