/* Drops the code behind a terminator, and closes the unreachable blocks that have none. */
#include "postprocess/blocks/repairs.h"

/* What becomes of the inputs that the phis of a block have from one predecessor. */
enum {
    BRANCH_DROPPED = 1,
    BRANCH_REPEATED, /* The real terminator goes there too, so one input stays. */
};

typedef struct dropping {
    spvb_cfg *cfg;
    spvb_module *module;
    spvb_arena *scratch;
    SPVB_ARRAY(spvb_instruction *) instructions;
    spvb_map is_dropped; /* By id. */
    spvb_map branches;   /* By the labels of both ends. */
    spvb_map has_input;  /* By a phi and a label. */
} dropping;

static spvb_id undefined_value(spvb_module *module, spvb_id type)
{
    return spvb_declare(module, SpvOpUndef, type, SPVB_NO_WORDS);
}

static void drop(dropping *dead, spvb_instruction *instruction)
{
    SPVB_PUSH(dead->scratch, &dead->instructions, instruction);
    spvb_map_set(dead->scratch, &dead->is_dropped, instruction->result, true);
}

static void note_branches(dropping *dead, const spvb_block *block, spvb_instruction *branch)
{
    spvb_words targets = spvb_branch_targets(dead->cfg, branch);

    for (size_t i = 0; i < targets.count; i++) {
        uint64_t key = spvb_key_pair(block->label->result, targets.data[i]);
        if (branch != block->terminator) {
            spvb_map_set(dead->scratch, &dead->branches, key, BRANCH_DROPPED);
        } else if (spvb_map_get(&dead->branches, key)) {
            spvb_map_set(dead->scratch, &dead->branches, key, BRANCH_REPEATED);
        }
    }
}

/* Debug info behind a terminator is legal by itself. It is dropped only along with code. */
static void drop_behind_terminator(dropping *dead, const spvb_block *block)
{
    bool has_code = false;

    SPVB_EACH_BETWEEN (dead->module, block->terminator, block->end, each) {
        has_code |= spvb_is_code(dead->module, each);
    }
    if (!has_code) {
        return;
    }
    SPVB_EACH_BETWEEN (dead->module, block->terminator, block->end, each) {
        if (each->opcode != SpvOpLine && each->opcode != SpvOpNoLine) {
            drop(dead, each);
            note_branches(dead, block, each);
        }
    }
    note_branches(dead, block, block->terminator);
}

static bool keeps_input(dropping *dead, const spvb_block *block, spvb_id phi, spvb_id parent)
{
    uint32_t change = spvb_map_get(&dead->branches, spvb_key_pair(parent, block->label->result));

    if (change != BRANCH_REPEATED) {
        return change != BRANCH_DROPPED;
    }
    bool is_first = !spvb_map_get(&dead->has_input, spvb_key_pair(phi, parent));
    spvb_map_set(dead->scratch, &dead->has_input, spvb_key_pair(phi, parent), true);
    return is_first;
}

static void prune_phi(dropping *dead, const spvb_block *block, spvb_instruction *phi)
{
    uint16_t kept = 0;

    for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
        if (keeps_input(dead, block, phi->result, phi->operands[i + 1])) {
            phi->operands[kept++] = phi->operands[i];
            phi->operands[kept++] = phi->operands[i + 1];
        }
    }
    if (!kept && phi->count) {
        spvb_replace(dead->module, phi, undefined_value(dead->module, phi->type));
    } else {
        phi->count = kept;
    }
}

/* Mends the uses of dropped values. A variable is kept after all. Any other value becomes OpUndef
 * in a phi or an unreachable block. A reachable use stays, and spvb_apply_edits refuses it. */
static void repair_uses(dropping *dead, const spvb_block *block, spvb_instruction *user)
{
    spvb_module *module = dead->module;
    bool is_phi = user->opcode == SpvOpPhi;

    SPVB_EACH_ID (module, user, operand) {
        spvb_instruction *used = spvb_lookup(module, *operand.word);
        if (!used->type || !spvb_map_get(&dead->is_dropped, used->result)) {
            continue;
        }
        if (used->opcode == SpvOpVariable) {
            used->count = 1;
            spvb_map_set(dead->scratch, &dead->is_dropped, used->result, false);
        } else if (!block->is_reachable && !is_phi && user != block->terminator &&
                   spvb_is_pointer(module, used->type)) {
            /* Nothing may go through an undefined pointer. */
            drop(dead, user);
            return;
        } else if (!block->is_reachable || is_phi) {
            *operand.word = undefined_value(module, used->type);
        }
    }
}

static void repair_block(dropping *dead, const spvb_block *block)
{
    spvb_module *module = dead->module;

    SPVB_EACH_BETWEEN (module, block->label,
                       block->terminator ? spvb_after(module, block->terminator) : block->end,
                       each) {
        if (each->opcode == SpvOpPhi) {
            prune_phi(dead, block, each);
        }
        if (!spvb_is_debug_or_non_semantic(module, each)) {
            repair_uses(dead, block, each);
        }
    }
}

void spvb_drop_dead_code(spvb_pass *pass, spvb_cfg *cfg)
{
    dropping dead = {.cfg = cfg, .module = cfg->module, .scratch = cfg->arena};

    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        if (cfg->blocks.items[i].terminator) {
            drop_behind_terminator(&dead, &cfg->blocks.items[i]);
        }
    }
    for (uint32_t i = 0; dead.instructions.count && i < cfg->blocks.count; i++) {
        repair_block(&dead, &cfg->blocks.items[i]);
    }
    for (uint32_t i = 0; i < dead.instructions.count; i++) {
        spvb_instruction *instruction = dead.instructions.items[i];
        if (spvb_map_get(&dead.is_dropped, instruction->result)) {
            spvb_remove(cfg->module, instruction);
            spvb_note_change(pass, "dead instructions dropped");
        }
    }
}

static void add_undefined_input(spvb_module *module, spvb_instruction *phi, spvb_id parent)
{
    for (uint32_t i = 1; i < phi->count; i += 2) {
        if (phi->operands[i] == parent) {
            return;
        }
    }
    const uint32_t input[] = {undefined_value(module, phi->type), parent};
    const spvb_part parts[] = {{phi->operands, phi->count, NULL}, {input, 2, NULL}};
    spvb_rewrite(module, phi, SpvOpPhi, phi->type, spvb_pack(module, parts, 2));
}

/* A continue target must branch to its loop header (2.11). Any other ends in OpUnreachable. */
static void close_block(spvb_pass *pass, spvb_cfg *cfg, spvb_block *block)
{
    spvb_module *module = cfg->module;
    spvb_instruction *last = spvb_before(module, block->end);

    module->cursor = last;
    if (spvb_is_merge(last)) {
        spvb_remove(module, last);
    }
    if (block->loop && block->loop->continue_target == block) {
        SPVB_EACH_BETWEEN (module, block->loop->label, block->loop->terminator, each) {
            if (each->opcode == SpvOpPhi) {
                add_undefined_input(module, each, block->label->result);
            }
        }
        spvb_code(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(block->loop->label->result));
    } else {
        spvb_code(module, SpvOpUnreachable, SPVB_NO_ID, SPVB_NO_WORDS);
    }
    block->terminator = module->cursor;
    spvb_note_change(pass, "blocks closed");
}

void spvb_close_blocks(spvb_pass *pass, spvb_cfg *cfg)
{
    spvb_find_loops(cfg);
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        spvb_block *block = &cfg->blocks.items[i];
        if (block->terminator) {
            continue;
        }
        if (block->is_reachable) {
            spvb_refuse(pass, block->label, "in %s can be reached, but has no terminator",
                        spvb_describe(cfg->module, cfg->function).text);
        }
        close_block(pass, cfg, block);
    }
}
