/* The pass `blocks`.
 *
 * Rule (2.4, 2.16): a block ends in one terminator and comes after its dominators, and variables
 * open the first block. This pass drops code behind a terminator, closes unreachable blocks, puts
 * blocks in order and moves variables to the top.
 * Needs: nothing.
 * Keeps: every block, and the order of those in a function where it is legal.
 *
 * One scan of the code proves most functions legal, and only the rest get a control flow graph. A
 * graph for each would add a quarter to postprocess on bench/hlsl/lighting.hlsl. */
#include "postprocess/blocks/repairs.h"

/* What the scan knows of a label. */
enum {
    UNSEEN,
    REACHED, /* From the first block, by branches that all lead forward. */
    PASSED,  /* Its block began before any such branch to it. */
};

typedef struct scan {
    spvb_cfg cfg;
    uint8_t *labels;
    bool is_in_reached_block;
    bool is_block_open;
    bool has_late_variable;
    bool needs_graph;
} scan;

static spvb_instruction *first_label(const spvb_module *module, const spvb_instruction *function)
{
    SPVB_EACH_IN_FUNCTION (module, function, each) {
        if (each->opcode == SpvOpLabel) {
            return each;
        }
    }
    return NULL;
}

/* The last of the variables that open the first block, or else its label. spirv-val lets lines and
 * the older sets of debug info stand among them, but not NonSemantic.Shader.DebugInfo.100. */
static spvb_instruction *last_early_variable(const spvb_module *module, spvb_instruction *label)
{
    spvb_instruction *last = label;

    SPVB_EACH_IN_FUNCTION (module, label, each) {
        if (spvb_opcode_is_variable(each->opcode)) {
            last = each;
        } else if (spvb_is_code(module, each) ||
                   spvb_set_of(module, each) == SPVB_SET_SHADER_DEBUG) {
            break;
        }
    }
    return last;
}

static void scan_label(scan *found, const spvb_instruction *label)
{
    found->needs_graph |= found->is_block_open;
    found->is_block_open = true;
    found->is_in_reached_block = found->labels[label->result] == REACHED;
    if (!found->is_in_reached_block) {
        SpvOp first = spvb_after(found->cfg.module, label)->opcode;
        found->labels[label->result] = PASSED;
        /* Unreachable, so far. If it is empty, it cannot use a value that is defined later. */
        found->needs_graph |= first != SpvOpUnreachable && first != SpvOpBranch;
    }
}

static void scan_terminator(scan *found, spvb_instruction *terminator)
{
    const spvb_module *module = found->cfg.module;
    spvb_words targets = spvb_branch_targets(&found->cfg, terminator);
    const spvb_instruction *next = spvb_after(module, terminator);

    for (size_t i = 0; found->is_in_reached_block && i < targets.count; i++) {
        found->needs_graph |= found->labels[targets.data[i]] == PASSED;
        found->labels[targets.data[i]] = REACHED;
    }
    found->needs_graph |= next->opcode != SpvOpLabel && next->opcode != SpvOpFunctionEnd;
    found->is_block_open = false;
}

/* The order is legal if each reachable block is reached by forward branches alone: its dominators
 * all lie on that path, and so come before it. */
static void scan_function(scan *found, spvb_instruction *label)
{
    const spvb_module *module = found->cfg.module;

    found->labels[label->result] = REACHED;
    found->is_in_reached_block = true;
    found->is_block_open = true;
    found->has_late_variable = false;
    found->needs_graph = false;
    SPVB_EACH_IN_FUNCTION (module, last_early_variable(module, label), each) {
        found->has_late_variable |= spvb_opcode_is_variable(each->opcode);
        if (each->opcode == SpvOpLabel) {
            scan_label(found, each);
        } else if (spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR)) {
            scan_terminator(found, each);
        }
    }
    found->needs_graph |= found->is_block_open;
}

/* Turns the initializer into a store at the cursor, so that in a loop it still runs each time. */
static void store_initializer(spvb_module *module, spvb_instruction *variable)
{
    uint16_t index = variable->opcode == SpvOpVariable ? 1 : 2;

    if (variable->count > index) {
        spvb_code(module, SpvOpStore, SPVB_NO_ID,
                  SPVB_WORDS(variable->result, variable->operands[index]));
        variable->count = index;
        spvb_remove_decoration(module, variable->result, SPVB_NO_MEMBER, SpvDecorationNonWritable);
    }
}

/* The instruction that the store for a variable follows. Phis must open their block, and a merge
 * instruction must be next to its branch. */
static spvb_instruction *store_point(const spvb_module *module, spvb_instruction *variable)
{
    spvb_instruction *point = spvb_before(module, variable);

    if (spvb_is_merge(point)) {
        return spvb_before(module, point);
    }
    SPVB_EACH_IN_FUNCTION (module, variable, each) {
        if (each->opcode == SpvOpPhi) {
            point = each;
        } else if (!spvb_opcode_is_variable(each->opcode) && spvb_is_code(module, each)) {
            break;
        }
    }
    return point;
}

static void hoist_variables(spvb_pass *pass, spvb_instruction *label)
{
    spvb_module *module = pass->module;
    spvb_instruction *top = last_early_variable(module, label);
    bool follows_code = false;
    bool has_store_point = false; /* The variables of one run share it. */

    for (spvb_instruction *next = spvb_after(module, top); next->opcode != SpvOpFunctionEnd;) {
        spvb_instruction *each = next;
        next = spvb_after(module, each);
        if (!spvb_opcode_is_variable(each->opcode)) {
            bool is_code = spvb_is_code(module, each);
            follows_code |= is_code;
            has_store_point &= !is_code || each->opcode == SpvOpPhi;
            continue;
        }
        if (follows_code && !has_store_point) {
            module->cursor = store_point(module, each);
            has_store_point = true;
        }
        if (follows_code) {
            store_initializer(module, each);
        }
        spvb_move(module, each, each, top);
        top = each;
        spvb_note_change(pass, "variables moved");
    }
}

static void repair_blocks(spvb_pass *pass, spvb_cfg *cfg, spvb_instruction *function)
{
    spvb_read_cfg(cfg, function);
    if (cfg->bad_edge_source) {
        spvb_refuse(
            pass, cfg->bad_edge_source->label, "leads to %s, which is no block of its function",
            spvb_describe(cfg->module, spvb_lookup(cfg->module, cfg->bad_edge_target)).text);
    }
    spvb_drop_dead_code(pass, cfg);
    spvb_close_blocks(pass, cfg);
    spvb_order_blocks(pass, cfg);
}

/* An initializer has to be a constant. Without one the variable is undefined too. */
static void drop_undefined_initializer(spvb_pass *pass, spvb_instruction *variable)
{
    if (variable->opcode == SpvOpVariable && variable->count > 1 &&
        spvb_opcode_of(pass->module, variable->operands[1]) == SpvOpUndef) {
        variable->count = 1;
        spvb_note_change(pass, "undefined initializers dropped");
    }
}

void spvb_pass_blocks(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    scan found = {.cfg = {.module = module, .arena = &pass->scratch},
                  .labels = SPVB_ID_TABLE(pass, uint8_t)};

    SPVB_EACH_FUNCTION (module, function) {
        spvb_instruction *label = first_label(module, function);
        if (!label) {
            continue;
        }
        scan_function(&found, label);
        if (found.needs_graph) {
            repair_blocks(pass, &found.cfg, function);
        }
        if (found.has_late_variable) {
            hoist_variables(pass, label);
        }
        for (spvb_instruction *each = spvb_after(module, label); each->opcode == SpvOpVariable;
             each = spvb_after(module, each)) {
            drop_undefined_initializer(pass, each);
        }
    }
    if (spvb_has_seen(module, SpvOpUndef)) {
        SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
            drop_undefined_initializer(pass, each);
        }
    }
}
