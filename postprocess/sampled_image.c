/* The pass `sampled-image`.
 *
 * Rule (2.16.1): the result of OpSampledImage is used only in its own block, and only by image
 * instructions. This pass rematerializes it: each other block that uses it gets a copy of the
 * instruction.
 * Needs: blocks after their dominators.
 * Keeps: blocks and their order.
 *
 * A use may be indirect, so the pass first builds a def-use graph of the sampled images. Each
 * OpSampledImage is a root, and is propagated to the copies, phis and selects that it reaches:
 *
 *     A:  %s = OpSampledImage %image %sampler
 *     B:  %p = OpPhi %s A                     =>  B:  %c = OpSampledImage %image %sampler
 *         %r = OpImageSample %p                       %r = OpImageSample %c
 *
 * Here %p and %s are bypassed, and are removed since nothing else uses them. */
#include "analysis/cfg.h"
#include "postprocess/extensions.h"

typedef struct node node;

typedef struct edge {
    node *to;
    struct edge *next;
} edge;

/* An OpSampledImage, or a copy, phi or select of a sampled image type. */
struct node {
    spvb_instruction *instruction;
    spvb_id block;
    edge *users;
    /* An OpSampledImage that reaches it, or NULL if it holds only loaded sampled images. */
    const spvb_instruction *root;
    /* It is the root, or a chain of copies in the root's block. Only these may stay. */
    bool is_local;
    bool is_bypassed; /* Some user no longer goes through it. */
    bool is_used;
};

/* An operand that has to become a new OpSampledImage. */
typedef struct outside_use {
    spvb_instruction *user;
    uint32_t *word;
    spvb_id block;
} outside_use;

typedef struct tracing {
    spvb_pass *pass;
    spvb_module *module;
    node **node_of;
    bool *has_predecessor;
    SPVB_ARRAY(node *) nodes;
    SPVB_ARRAY(node *) worklist;
    SPVB_ARRAY(outside_use) outside_uses;
} tracing;

static bool needs_node(const spvb_module *module, const spvb_instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    bool passes_on = opcode == SpvOpCopyObject || opcode == SpvOpPhi || opcode == SpvOpSelect;

    return opcode == SpvOpSampledImage ||
           (passes_on && spvb_opcode_of(module, instruction->type) == SpvOpTypeSampledImage);
}

static void add_node(tracing *trace, spvb_instruction *instruction, spvb_id block)
{
    node *added = SPVB_NEW(&trace->pass->scratch, node, 1);
    const node *copied =
        instruction->opcode == SpvOpCopyObject ? trace->node_of[instruction->operands[0]] : NULL;

    *added = (node){.instruction = instruction, .block = block};
    if (instruction->opcode == SpvOpSampledImage) {
        added->root = instruction;
    }
    added->is_local = added->root || (copied && copied->is_local && copied->block == block);
    trace->node_of[instruction->result] = added;
    SPVB_PUSH(&trace->pass->scratch, &trace->nodes, added);
}

static void find_nodes(tracing *trace)
{
    spvb_id block = SPVB_NO_ID;

    SPVB_EACH (trace->module, SPVB_SECTION_FUNCTIONS, instruction) {
        if (instruction->opcode == SpvOpLabel) {
            block = instruction->result;
        } else if (needs_node(trace->module, instruction)) {
            add_node(trace, instruction, block);
        }
    }
}

/* A phi's input from a block that nothing branches to does not count. Only a module with a phi of
 * sampled images pays for this. */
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

/* Whether an operand is a sampled image that a node passes on. */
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

static void connect(tracing *trace, node *to)
{
    if (to->instruction->opcode == SpvOpPhi && !trace->has_predecessor) {
        find_predecessors(trace);
    }
    for (uint32_t i = 0; i < to->instruction->count; i++) {
        node *from = is_input(trace, to->instruction, i)
                         ? trace->node_of[to->instruction->operands[i]]
                         : NULL;
        if (from) {
            edge *added = SPVB_NEW(&trace->pass->scratch, edge, 1);
            *added = (edge){to, from->users};
            from->users = added;
        }
    }
}

/* Worklist dataflow: calls `transfer` along every edge, and again from each node it changed. */
static void propagate(tracing *trace, bool (*transfer)(tracing *, const node *, node *))
{
    for (uint32_t i = trace->nodes.count; i-- > 0;) {
        SPVB_PUSH(&trace->pass->scratch, &trace->worklist, trace->nodes.items[i]);
    }
    while (trace->worklist.count) {
        const node *from = SPVB_POP(&trace->worklist);
        for (const edge *each = from->users; each; each = each->next) {
            if (transfer(trace, from, each->to)) {
                SPVB_PUSH(&trace->pass->scratch, &trace->worklist, each->to);
            }
        }
    }
}

static bool pass_root(tracing *trace, const node *from, node *to)
{
    (void)trace;
    if (!from->root || to->root) {
        return false;
    }
    to->root = from->root;
    return true;
}

static bool pass_decorations(tracing *trace, const node *from, node *to)
{
    return to->is_bypassed &&
           spvb_copy_decorations(trace->module, from->instruction->result, to->instruction->result);
}

static void check_inputs_agree(const tracing *trace, const node *choice)
{
    const spvb_instruction *instruction = choice->instruction;

    for (uint32_t i = 0; i < instruction->count; i++) {
        if (!is_input(trace, instruction, i)) {
            continue;
        }
        const node *input = trace->node_of[instruction->operands[i]];
        if (!input || !input->root || input->root->operands[0] != choice->root->operands[0] ||
            input->root->operands[1] != choice->root->operands[1]) {
            spvb_refuse(trace->pass, instruction,
                        "chooses between %s and another image or sampler; sample both, and "
                        "choose between the results",
                        spvb_describe(trace->module, choice->root).text);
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

static void note_use(tracing *trace, const spvb_operand *operand, node *used, spvb_id block)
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
                    spvb_describe(trace->module, used->root).text);
    } else if (used->is_local && used->block == block) {
        used->is_used = true;
    } else if (operand->kind == SPVB_KIND_UNKNOWN) {
        spvb_refuse(trace->pass, user,
                    "is newer than spvb's grammar, and may use %s out of its block",
                    spvb_describe(trace->module, used->root).text);
    } else {
        used->is_bypassed = true;
        SPVB_PUSH(&trace->pass->scratch, &trace->outside_uses,
                  (outside_use){user, operand->word, block});
    }
}

static void note_uses_by(tracing *trace, spvb_instruction *user, spvb_id block)
{
    SPVB_EACH_OPERAND (trace->module, user, operand) {
        bool may_be_id =
            spvb_kind_is_id(operand.kind) ||
            (operand.kind == SPVB_KIND_UNKNOWN && *operand.word < trace->module->definitions.count);
        node *used = may_be_id ? trace->node_of[*operand.word] : NULL;
        if (used && used->root) {
            note_use(trace, &operand, used, block);
        }
    }
}

/* Whether a word of `user` is the id of a node, or a literal that looks like one. Without this test
 * before the walk by the grammar, postprocess takes a fifth longer on bench/hlsl/lighting.hlsl. */
static bool may_name_node(const tracing *trace, const spvb_instruction *user)
{
    for (uint32_t i = 0; i < user->count; i++) {
        uint32_t word = user->operands[i];
        if (word < trace->module->definitions.count && trace->node_of[word]) {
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
        } else if (may_name_node(trace, instruction) && !trace->node_of[instruction->result]) {
            note_uses_by(trace, instruction, block);
        }
    }
}

static bool stays(const node *each)
{
    return !each->root || (each->is_local && (each->is_used || !each->is_bypassed));
}

/* Marks the nodes that are bypassed and those that are still used. It goes last to first, so that a
 * copy is decided before what it copies. */
static void find_what_stays(const tracing *trace)
{
    for (uint32_t i = trace->nodes.count; i-- > 0;) {
        node *each = trace->nodes.items[i];
        each->is_bypassed |= each->root && !each->is_local;
        for (const edge *user = each->users; user; user = user->next) {
            each->is_used |= user->to->is_local && stays(user->to);
            each->is_bypassed |= each->root && (!user->to->is_local || user->to->is_bypassed);
        }
    }
}

static void make_copies(const tracing *trace)
{
    spvb_module *module = trace->module;
    spvb_map copies = {0};

    for (uint32_t i = 0; i < trace->outside_uses.count; i++) {
        const outside_use *use = &trace->outside_uses.items[i];
        const spvb_instruction *root = trace->node_of[*use->word]->root;
        uint64_t key = spvb_key_pair(use->block, root->result);
        spvb_id copy = spvb_map_get(&copies, key);

        if (!copy) {
            spvb_work_on(module, use->user);
            copy = spvb_code(module, SpvOpSampledImage, root->type, spvb_words_of(root));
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
    tracing trace = {.pass = pass, .module = pass->module, .node_of = SPVB_ID_TABLE(pass, node *)};

    find_nodes(&trace);
    for (uint32_t i = 0; i < trace.nodes.count; i++) {
        connect(&trace, trace.nodes.items[i]);
    }
    propagate(&trace, pass_root);
    for (uint32_t i = 0; i < trace.nodes.count; i++) {
        if (trace.nodes.items[i]->root) {
            check_inputs_agree(&trace, trace.nodes.items[i]);
        }
    }
    find_uses(&trace);
    find_what_stays(&trace);
    propagate(&trace, pass_decorations);
    make_copies(&trace);
    for (uint32_t i = 0; i < trace.nodes.count; i++) {
        if (!stays(trace.nodes.items[i])) {
            spvb_remove(pass->module, trace.nodes.items[i]->instruction);
            spvb_note_change(pass, "instructions removed");
        }
    }
}
