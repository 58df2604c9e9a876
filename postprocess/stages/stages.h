/* The parts of the pass `stages`. */
#ifndef SPVB_POSTPROCESS_STAGES_STAGES_H
#define SPVB_POSTPROCESS_STAGES_STAGES_H

#include "builder/stages/stage_sets.h"
#include "postprocess/pass.h"

typedef struct spvb_stage {
    spvb_instruction *entry_point;
    spvb_id function;
    unsigned bit; /* Such as SPVB_FRAGMENT, or 0 for a stage that is none of those. */
    bool has_derivative_groups;
    bool writes_depth;
} spvb_stage;

/* code.c: the instructions and variables that only some stages may use. Sets `writes_depth`. */
void spvb_check_stage_code(spvb_pass *pass, spvb_stage *stages, uint32_t count);

/* variables.c: what Vulkan asks of the global variables and of stores to them. */
void spvb_check_global_variables(spvb_pass *pass);
void spvb_check_stage_variables(spvb_pass *pass, const spvb_stage *stage);

/* vulkan_rules.c */
void spvb_check_vulkan_rules(spvb_pass *pass);

static inline const char *spvb_enumerant_name(spvb_kind kind, uint32_t value)
{
    const spvb_grammar_entry *entry = spvb_grammar_find(kind, value);

    return entry ? spvb_grammar_name(entry) : "newer";
}

static inline const char *spvb_stage_name(const spvb_stage *stage)
{
    return spvb_enumerant_name(SPVB_KIND_EXECUTION_MODEL, stage->entry_point->operands[0]);
}

#endif
