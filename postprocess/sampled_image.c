/* The result of OpSampledImage may be used only in its own block, and only by image instructions
 * (2.16.1). This pass traces each such result through copies, phis and selects, and makes it anew
 * in every other block that uses it.
 * Needs: blocks after their dominators. Keeps: blocks and their order. */
#include "analysis/cfg.h"
#include "postprocess/extensions.h"

typedef struct carrier carrier;

typedef struct edge {
    carrier *to;
    struct edge *next;
} edge;

/* An OpSampledImage, or a copy, phi or select of a sampled image type. */
struct carrier {
    spvb_instruction *instruction;
    spvb_id block;
    edge *feeds;
    /* An OpSampledImage that reaches it, or NULL if it holds only loaded sampled images. */
    const spvb_instruction *origin;
    /* It is the origin, or a chain of copies in the origin's block. Only these may stay. */
    bool is_local;
    bool is_bypassed; /* Some user no longer goes through it. */
    bool is_used;
};

/* An operand that has to become a new OpSampledImage. */
typedef struct distant_use {
    spvb_instruction *user;
    uint32_t *word;
    spvb_id block;
} distant_use;

typedef struct tracing {
    spvb_pass *pass;
    spvb_module *module;
    carrier **carrier_of;
    bool *has_predecessor;
    SPVB_ARRAY(carrier *) carriers;
    SPVB_ARRAY(carrier *) worklist;
    SPVB_ARRAY(distant_use) distant_uses;
} tracing;

static bool is_carrier(const spvb_module *module, const spvb_instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    bool passes_on = opcode == SpvOpCopyObject || opcode == SpvOpPhi || opcode == SpvOpSelect;

    return opcode == SpvOpSampledImage ||
           (passes_on && spvb_opcode_of(module, instruction->type) == SpvOpTypeSampledImage);
}

static void add_carrier(tracing *trace, spvb_instruction *instruction, spvb_id block)
{
    carrier *added = SPVB_NEW(&trace->pass->scratch, carrier, 1);
    const carrier *copied =
        instruction->opcode == SpvOpCopyObject ? trace->carrier_of[instruction->operands[0]] : NULL;

    *added = (carrier){.instruction = instruction, .block = block};
    if (instruction->opcode == SpvOpSampledImage) {
        added->origin = instruction;
    }
    added->is_local = added->origin || (copied && copied->is_local && copied->block == block);
    trace->carrier_of[instruction->result] = added;
    SPVB_PUSH(&trace->pass->scratch, &trace->carriers, added);
}

static void find_carriers(tracing *trace)
{
    spvb_id block = SPVB_NO_ID;

    SPVB_EACH (trace->module, SPVB_SECTION_FUNCTIONS, instruction) {
        if (instruction->opcode == SpvOpLabel) {
            block = instruction->result;
        } else if (is_carrier(trace->module, instruction)) {
            add_carrier(trace, instruction, block);
        }
    }
}

/* Only a phi of sampled images asks for these. */
static void find_predecessors(tracing *trace)
{
    spvb_cfg cfg = {.module = trace->module, .arena = &trace->pass->scratch};

    trace->has_predecessor = SPVB_ID_TABLE(trace->pass, bool);
    SPVB_EACH_FUNCTION (trace->module, function) {
        spvb_read_cfg(&cfg, function);
        for (uint32_t i = 0; i < cfg.blocks.count; i++) {
            const spvb_block *block = &cfg.blocks.items[i];
            /* The caller precedes the first block. */
            trace->has_predecessor[block->label->result] = i == 0 || block->predecessors.count;
        }
    }
}

/* Whether an operand is a sampled image that a carrier passes on. */
static bool is_input(const tracing *trace, const spvb_instruction *instruction, uint32_t index)
{
    switch (instruction->opcode) {
    case SpvOpCopyObject:
        return index == 0;
    case SpvOpSelect:
        return index == 1 || index == 2;
    case SpvOpPhi:
        return index % 2 == 0 && trace->has_predecessor[instruction->operands[index + 1]];
    default:
        return false;
    }
}

static void connect(tracing *trace, carrier *to)
{
    if (to->instruction->opcode == SpvOpPhi && !trace->has_predecessor) {
        find_predecessors(trace);
    }
    for (uint32_t i = 0; i < to->instruction->count; i++) {
        carrier *from = is_input(trace, to->instruction, i)
                            ? trace->carrier_of[to->instruction->operands[i]]
                            : NULL;
        if (from) {
            edge *added = SPVB_NEW(&trace->pass->scratch, edge, 1);
            *added = (edge){to, from->feeds};
            from->feeds = added;
        }
    }
}

/* Calls `flow` along all edges, and again from each carrier that it says it changed. */
static void propagate(tracing *trace, bool (*flow)(tracing *, const carrier *, carrier *))
{
    for (uint32_t i = trace->carriers.count; i-- > 0;) {
        SPVB_PUSH(&trace->pass->scratch, &trace->worklist, trace->carriers.items[i]);
    }
    while (trace->worklist.count) {
        const carrier *from = SPVB_POP(&trace->worklist);
        for (const edge *each = from->feeds; each; each = each->next) {
            if (flow(trace, from, each->to)) {
                SPVB_PUSH(&trace->pass->scratch, &trace->worklist, each->to);
            }
        }
    }
}

static bool flow_origin(tracing *trace, const carrier *from, carrier *to)
{
    (void)trace;
    if (!from->origin || to->origin) {
        return false;
    }
    to->origin = from->origin;
    return true;
}

static bool flow_decorations(tracing *trace, const carrier *from, carrier *to)
{
    return to->is_bypassed &&
           spvb_copy_decorations(trace->module, from->instruction->result, to->instruction->result);
}

static void check_inputs_agree(const tracing *trace, const carrier *choice)
{
    const spvb_instruction *instruction = choice->instruction;

    for (uint32_t i = 0; i < instruction->count; i++) {
        if (!is_input(trace, instruction, i)) {
            continue;
        }
        const carrier *input = trace->carrier_of[instruction->operands[i]];
        if (!input || !input->origin || input->origin->operands[0] != choice->origin->operands[0] ||
            input->origin->operands[1] != choice->origin->operands[1]) {
            spvb_refuse(trace->pass, instruction,
                        "chooses between %s and another image or sampler; sample both, and "
                        "choose between the results",
                        spvb_describe(trace->module, choice->origin).text);
        }
    }
}

static bool may_use(const tracing *trace, const spvb_instruction *user)
{
    if (user->opcode == SpvOpStore || user->opcode == SpvOpConvertSampledImageToUNV) {
        return spvb_declares_capability(trace->pass, SpvCapabilityBindlessTextureNV);
    }
    const spvb_grammar_entry *entry = spvb_grammar_opcode(user->opcode);
    return !entry || entry->group == SPVB_GROUP_IMAGE;
}

static void note_use(tracing *trace, const spvb_operand *operand, carrier *used, spvb_id block)
{
    spvb_instruction *user = operand->instruction;

    if (spvb_is_debug_or_non_semantic(trace->module, user)) {
        used->is_bypassed = true;
        spvb_remove(trace->module, user);
        spvb_note_change(trace->pass, "debug uses removed");
    } else if (operand->kind != SPVB_KIND_UNKNOWN && !may_use(trace, user)) {
        spvb_refuse(trace->pass, user,
                    "uses %s, which only an image instruction may; pass on the image and the "
                    "sampler instead",
                    spvb_describe(trace->module, used->origin).text);
    } else if (used->is_local && used->block == block) {
        used->is_used = true;
    } else if (operand->kind == SPVB_KIND_UNKNOWN) {
        spvb_refuse(trace->pass, user,
                    "is newer than spvb's grammar, and may use %s out of its block",
                    spvb_describe(trace->module, used->origin).text);
    } else {
        used->is_bypassed = true;
        SPVB_PUSH(&trace->pass->scratch, &trace->distant_uses,
                  (distant_use){user, operand->word, block});
    }
}

static void note_uses_by(tracing *trace, spvb_instruction *user, spvb_id block)
{
    SPVB_EACH_OPERAND (trace->module, user, operand) {
        bool may_be_id =
            spvb_kind_is_id(operand.kind) ||
            (operand.kind == SPVB_KIND_UNKNOWN && *operand.word < trace->module->definitions.count);
        carrier *used = may_be_id ? trace->carrier_of[*operand.word] : NULL;
        if (used && used->origin) {
            note_use(trace, &operand, used, block);
        }
    }
}

/* A quick test, which takes literals for ids too. */
static bool may_name_carrier(const tracing *trace, const spvb_instruction *user)
{
    for (uint32_t i = 0; i < user->count; i++) {
        uint32_t word = user->operands[i];
        if (word < trace->module->definitions.count && trace->carrier_of[word]) {
            return true;
        }
    }
    return false;
}

static void find_uses(tracing *trace)
{
    spvb_id block = SPVB_NO_ID;

    SPVB_EACH (trace->module, SPVB_SECTION_FUNCTIONS, instruction) {
        if (instruction->opcode == SpvOpLabel) {
            block = instruction->result;
        } else if (may_name_carrier(trace, instruction) &&
                   !trace->carrier_of[instruction->result]) {
            note_uses_by(trace, instruction, block);
        }
    }
}

static bool stays(const carrier *each)
{
    return !each->origin || (each->is_local && (each->is_used || !each->is_bypassed));
}

/* Last to first, so that a local copy is judged before what it copies. */
static void judge_carriers(const tracing *trace)
{
    for (uint32_t i = trace->carriers.count; i-- > 0;) {
        carrier *each = trace->carriers.items[i];
        each->is_bypassed |= each->origin && !each->is_local;
        for (const edge *feed = each->feeds; feed; feed = feed->next) {
            each->is_used |= feed->to->is_local && stays(feed->to);
            each->is_bypassed |= each->origin && (!feed->to->is_local || feed->to->is_bypassed);
        }
    }
}

static void make_copies(const tracing *trace)
{
    spvb_module *module = trace->module;
    spvb_map copies = {0};

    for (uint32_t i = 0; i < trace->distant_uses.count; i++) {
        const distant_use *use = &trace->distant_uses.items[i];
        const spvb_instruction *origin = trace->carrier_of[*use->word]->origin;
        uint64_t key = spvb_key_pair(use->block, origin->result);
        spvb_id copy = spvb_map_get(&copies, key);

        if (!copy) {
            spvb_work_on(module, use->user);
            copy = spvb_code(module, SpvOpSampledImage, origin->type, spvb_words_of(origin));
            spvb_map_set(&trace->pass->scratch, &copies, key, copy);
            spvb_note_change(trace->pass, "copies made");
        }
        spvb_copy_decorations(module, *use->word, copy);
        *use->word = copy;
    }
}

void spvb_pass_sampled_image(spvb_pass *pass)
{
    if (!spvb_has_seen(pass->module, SpvOpSampledImage)) {
        return;
    }
    tracing trace = {
        .pass = pass, .module = pass->module, .carrier_of = SPVB_ID_TABLE(pass, carrier *)};

    find_carriers(&trace);
    for (uint32_t i = 0; i < trace.carriers.count; i++) {
        connect(&trace, trace.carriers.items[i]);
    }
    propagate(&trace, flow_origin);
    for (uint32_t i = 0; i < trace.carriers.count; i++) {
        if (trace.carriers.items[i]->origin) {
            check_inputs_agree(&trace, trace.carriers.items[i]);
        }
    }
    find_uses(&trace);
    judge_carriers(&trace);
    propagate(&trace, flow_decorations);
    make_copies(&trace);
    for (uint32_t i = 0; i < trace.carriers.count; i++) {
        if (!stays(trace.carriers.items[i])) {
            spvb_remove(pass->module, trace.carriers.items[i]->instruction);
            spvb_note_change(pass, "instructions removed");
        }
    }
}
