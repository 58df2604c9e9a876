/* A vector has 2, 3 or 4 lanes (2.16.1). One lane becomes a scalar. More than four become an array
 * of scalars, which instructions take in pieces of four lanes and a rest.
 * Needs: unique types, blocks in order, and no matrix with such columns. Keeps: blocks.
 * Leaves: selects of vectors by a scalar. */
#include "postprocess/split/lanewise.h"
#include "postprocess/split/widths.h"
#include "postprocess/wide_vectors/rules.h"

static unsigned classify(spvb_split *split, const spvb_instruction *type)
{
    if (!spvb_is_plain_vector(split->pass, type)) {
        return 0;
    }
    uint32_t lanes = spvb_part_count(split->module, type->result);
    unsigned traits = lanes > SPVB_PIECE_LANES ? SPVB_HOLDS_WIDE_VECTOR : 0;

    if (spvb_keeps_width(split->pass, lanes)) {
        return traits;
    }
    return lanes == 1 ? SPVB_REPLACED : traits | SPVB_CUT | SPVB_REPLACED;
}

static spvb_id rewrite(spvb_split *split, const spvb_operation *operation)
{
    spvb_id value = spvb_move_lanes(split, operation);

    value = value ? value : spvb_split_lanewise(split, operation);
    value = value ? value : spvb_write_out_geometry(split, operation);
    /* What has no rule takes a single lane as a scalar, but these would read it as packed. */
    if (!value && operation->opcode >= SpvOpSDot && operation->opcode <= SpvOpSUDotAccSat) {
        spvb_refuse_operation(split, "cannot take a vector that the target lacks");
    }
    return value;
}

static const spvb_split_rules rules = {"vector", classify, rewrite, spvb_keeps_width};

/* OpTypeVectorIdEXT becomes OpTypeVector, which may make it and types built on it repeats. */
static void state_width(void *state, spvb_instruction *type)
{
    spvb_pass *pass = state;
    uint32_t lanes = spvb_part_count(pass->module, type->result);

    if (!lanes) {
        spvb_refuse(pass, type,
                    "is a vector whose width is a specialization constant, or no width at all; "
                    "only SPV_EXT_long_vector has such");
    }
    spvb_rewrite(pass->module, type, SpvOpTypeVector, SPVB_NO_ID,
                 SPVB_WORDS(type->operands[0], lanes));
    spvb_note_change(pass, "widths made literal");
}

typedef struct census {
    bool has_unusual_width;
    bool has_width_to_replace;
} census;

static census take_census(const spvb_pass *pass)
{
    census found = {0};

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, type) {
        if (spvb_is_plain_vector(pass, type)) {
            uint32_t lanes = spvb_part_count(pass->module, type->result);
            found.has_unusual_width |= !spvb_is_core_width(lanes);
            found.has_width_to_replace |= !spvb_keeps_width(pass, lanes);
        }
    }
    return found;
}

void spvb_pass_wide_vectors(spvb_pass *pass)
{
    if (spvb_has_seen(pass->module, SpvOpTypeVectorIdEXT) && !spvb_keeps_every_width(pass) &&
        !spvb_has_cooperative_vectors(pass)) {
        spvb_rewrite_each(pass, SPVB_WORDS(SpvOpTypeVectorIdEXT), state_width, pass);
        spvb_pass_types(pass);
        spvb_apply_edits(pass->module);
    }
    spvb_repair_bool_conversions(pass);
    spvb_apply_edits(pass->module);

    census found = take_census(pass);
    if (found.has_unusual_width) {
        spvb_split split = spvb_start_split(pass, &rules);
        spvb_refuse_stage_variables(&split, SPVB_HOLDS_WIDE_VECTOR,
                                    "a vector of more than 4 lanes, which has no agreed locations");
        if (found.has_width_to_replace) {
            spvb_run_split(&split);
        }
    }
    spvb_declare_widths(pass);
}
