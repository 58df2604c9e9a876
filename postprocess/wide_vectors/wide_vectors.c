/* The pass `wide-vectors`. postprocess/split/ does most of its work.
 *
 * Rule (2.16.1): a vector has 2, 3 or 4 lanes. One lane becomes a scalar. More than four become an
 * array of scalars, which instructions take in pieces of four lanes and a rest. The pass also
 * lowers conversions from and to bool.
 * Needs: unique types, blocks in order, and no matrix with such columns.
 * Keeps: blocks and their order.
 * Leaves to later passes: selects of vectors by a scalar. */
#include "postprocess/split/lanewise.h"
#include "postprocess/split/vector_widths.h"
#include "postprocess/wide_vectors/rewrites.h"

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
    return lanes == 1 ? SPVB_REPLACED : traits | SPVB_SPLIT | SPVB_REPLACED;
}

static spvb_id rewrite(spvb_split *split, const spvb_operation *operation)
{
    spvb_id value = spvb_split_cross_lane(split, operation);

    value = value ? value : spvb_split_lanewise(split, operation);
    value = value ? value : spvb_expand_geometry(split, operation);
    /* An instruction with no rule gets a scalar for a vector of one lane. The integer dot products
     * would misread that as four packed bytes. */
    if (!value && operation->opcode >= SpvOpSDot && operation->opcode <= SpvOpSUDotAccSat) {
        spvb_refuse_operation(split, "cannot take a vector that the target lacks");
    }
    return value;
}

static const spvb_split_rules rules = {"vector", classify, rewrite, spvb_keeps_width};

/* OpTypeVectorIdEXT becomes OpTypeVector. The caller merges the duplicate types that this makes. */
static void make_width_literal(void *state, spvb_instruction *type)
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

typedef struct width_scan {
    bool has_unusual_width;
    bool has_width_to_replace;
} width_scan;

static width_scan scan_widths(const spvb_pass *pass)
{
    width_scan found = {0};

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
        spvb_rewrite_each(pass, SPVB_WORDS(SpvOpTypeVectorIdEXT), make_width_literal, pass);
        spvb_pass_types(pass);
        spvb_apply_edits(pass->module);
    }
    spvb_lower_bool_conversions(pass);
    spvb_apply_edits(pass->module);

    width_scan found = scan_widths(pass);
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
