/* Dead code elimination by use counts: removing an instruction releases its operands, which may
 * then go too. */
#include "postprocess/split/sweep.h"

/* A name or a decoration does not keep its target alive. A word newer than the grammar might. */
static bool is_use(const spvb_module *module, const spvb_operand *operand)
{
    /* Invalid code can give rise to such an id, which spvb_apply_edits refuses. */
    if (*operand->word >= module->definitions.count) {
        return false;
    }
    return operand->kind == SPVB_KIND_UNKNOWN ||
           (spvb_kind_is_id(operand->kind) &&
            (operand->index > 0 || !spvb_is_annotation(operand->instruction)));
}

static void count_uses_by(spvb_split *split, spvb_instruction *user, uint32_t *counts)
{
    spvb_apply_replacements(split->module, user);
    counts[user->type < split->module->definitions.count ? user->type : SPVB_NO_ID]++;
    SPVB_EACH_OPERAND (split->module, user, operand) {
        if (!is_use(split->module, &operand)) {
            continue;
        }
        counts[*operand.word]++;
        if (spvb_has_trait(split, *operand.word, SPVB_ELIMINATED) &&
            !spvb_is_debug_or_non_semantic(split->module, user)) {
            spvb_refuse(split->pass, user,
                        "takes %%%u, a pointer to a %s in a buffer whose layout its type does not "
                        "state; only access chains, loads, stores and copies can",
                        *operand.word, split->rules->noun);
        }
    }
}

uint32_t *spvb_count_uses(spvb_split *split)
{
    uint32_t *counts = SPVB_ID_TABLE(split->pass, uint32_t);

    SPVB_EACH_IN_MODULE (split->module, each) {
        count_uses_by(split, each, counts);
    }
    return counts;
}

static bool is_removable(const spvb_split *split, spvb_id id)
{
    SpvOp opcode = spvb_opcode_of(split->module, id);

    if (id < split->first_new_id) {
        return opcode != SpvOpNop && spvb_has_trait(split, id, SPVB_REMOVABLE);
    }
    return opcode == SpvOpCompositeConstruct || opcode == SpvOpCompositeExtract ||
           opcode == SpvOpVectorShuffle || opcode == SpvOpAccessChain || opcode == SpvOpUndef ||
           spvb_opcode_has(opcode, SPVB_IS_TYPE | SPVB_IS_CONSTANT);
}

typedef struct sweeping {
    spvb_split *split;
    uint32_t *counts;
    spvb_word_array dead;
} sweeping;

static void note_if_dead(sweeping *sweep, spvb_id id)
{
    if (!sweep->counts[id] && is_removable(sweep->split, id)) {
        SPVB_PUSH(&sweep->split->pass->scratch, &sweep->dead, id);
    }
}

static void release(sweeping *sweep, spvb_id id)
{
    sweep->counts[id]--;
    note_if_dead(sweep, id);
}

void spvb_sweep(spvb_split *split)
{
    spvb_module *module = split->module;
    sweeping sweep = {.split = split, .counts = spvb_count_uses(split)};

    for (spvb_id id = 1; id < module->definitions.count; id++) {
        note_if_dead(&sweep, id);
    }
    while (sweep.dead.count) {
        spvb_instruction *dead = spvb_lookup(module, SPVB_POP(&sweep.dead));
        release(&sweep, dead->type);
        SPVB_EACH_OPERAND (module, dead, operand) {
            if (is_use(module, &operand)) {
                release(&sweep, *operand.word);
            }
        }
        spvb_remove(module, dead);
    }
}
