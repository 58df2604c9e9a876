/* The pass `interface`.
 *
 * Rule (OpEntryPoint): an entry point lists the global variables that its call tree uses: before
 * SPIR-V 1.4 the Input and Output ones, and from 1.4 on all. This pass adds those that are missing,
 * and removes repeats and what the version forbids.
 * Needs: the final code.
 * Keeps: all but those lists. */
#include "analysis/call_graph.h"
#include "postprocess/pass.h"

enum {
    /* An edge to a function with no more edges than this is replaced by those edges. So entry
     * points that share a large call tree over few variables do not each walk all of it. */
    FEW_EDGES = 32,
};

/* A walk marks each node that it meets with its own number, in `facts`. */
typedef struct listing {
    spvb_pass *pass;
    spvb_module *module;
    spvb_call_graph graph;
    uint32_t walk;
    spvb_call_nodes queue;
    spvb_word_array operands; /* Of the entry point being written. */
    uint32_t *listed_in;      /* By id: the last walk that listed it. */
} listing;

static bool is_listable(const spvb_module *module, const spvb_instruction *variable)
{
    if (!spvb_opcode_is_variable(variable->opcode)) {
        return false;
    }
    SpvStorageClass storage = variable->operands[0];
    return module->version >= SPVB_SPIRV(1, 4)
               ? storage != SpvStorageClassFunction
               : storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
}

/* Appends a node, unless the current walk has met it. */
static void append_once(listing *job, spvb_call_nodes *nodes, spvb_call_node *node)
{
    if (node->facts != job->walk) {
        node->facts = job->walk;
        SPVB_PUSH(&job->pass->scratch, nodes, node);
    }
}

/* Replaces each edge to a small callee by the edges of that callee. */
static void bypass_small_callees(listing *job, spvb_call_node *node)
{
    spvb_call_nodes edges = {0};

    job->walk++;
    for (uint32_t i = 0; i < node->edges.count; i++) {
        spvb_call_node *to = node->edges.items[i];
        if (to->is_recursive || to->edges.count > FEW_EDGES ||
            is_listable(job->module, spvb_lookup(job->module, to->id))) {
            append_once(job, &edges, to);
            continue;
        }
        for (uint32_t j = 0; j < to->edges.count; j++) {
            append_once(job, &edges, to->edges.items[j]);
        }
    }
    node->edges = edges;
    node->is_recursive = false; /* Its edges are final, so from here on it may be bypassed too. */
}

/* Whether an id belongs on the list being written, and is not on it yet. */
static bool claim(const listing *job, spvb_id id)
{
    if (!spvb_find_call_node(&job->graph, id) || job->listed_in[id] == job->walk) {
        return false;
    }
    job->listed_in[id] = job->walk;
    return is_listable(job->module, spvb_lookup(job->module, id));
}

/* Appends the variables that `root` reaches and the list lacks, breadth first. */
static void list_reached(listing *job, spvb_call_node *root)
{
    job->queue.count = 0;
    append_once(job, &job->queue, root);
    for (uint32_t next = 0; next < job->queue.count; next++) {
        const spvb_call_node *node = job->queue.items[next];

        if (claim(job, node->id)) {
            SPVB_PUSH(&job->pass->scratch, &job->operands, node->id);
            spvb_note_change(job->pass, "variables added");
        }
        for (uint32_t i = 0; i < node->edges.count; i++) {
            append_once(job, &job->queue, node->edges.items[i]);
        }
    }
}

/* Copies the operands, without the listed ids that may not stay. Returns whether all stayed. */
static bool keep_listed(listing *job, const spvb_instruction *entry_point, uint32_t list_start)
{
    job->operands.count = 0;
    for (uint32_t i = 0; i < entry_point->count; i++) {
        uint32_t word = entry_point->operands[i];
        if (i < list_start || claim(job, word) ||
            !spvb_grammar_opcode(spvb_opcode_of(job->module, word))) {
            SPVB_PUSH(&job->pass->scratch, &job->operands, word);
        } else {
            spvb_note_change(job->pass, "variables removed");
        }
    }
    return job->operands.count == entry_point->count;
}

static void correct_list(listing *job, spvb_instruction *entry_point)
{
    spvb_operand name = spvb_before_operands(job->module, entry_point);

    while (name.kind != SPVB_KIND_STRING) {
        /* Behind an execution model that is newer than the grammar, nothing is known. */
        if (!spvb_next_operand(&name)) {
            return;
        }
    }
    spvb_call_node *function = spvb_find_call_node(&job->graph, name.word[-1]);
    job->graph.order.count = 0;
    if (function) {
        spvb_order_callees_first(&job->graph, function);
    }
    for (uint32_t i = 0; i < job->graph.order.count; i++) {
        bypass_small_callees(job, job->graph.order.items[i]);
    }
    job->walk++;
    bool has_kept_all = keep_listed(job, entry_point, name.index + name.length);
    if (function) {
        list_reached(job, function);
    }
    if (!has_kept_all || job->operands.count != entry_point->count) {
        spvb_rewrite(job->module, entry_point, entry_point->opcode, SPVB_NO_ID,
                     SPVB_WORDS_OF(job->operands));
    }
}

void spvb_pass_interface(spvb_pass *pass)
{
    listing job = {.pass = pass, .module = pass->module, .graph.arena = &pass->scratch};
    bool had_edits = pass->module->has_pending_edits;

    SPVB_EACH (job.module, SPVB_SECTION_GLOBALS, declaration) {
        if (is_listable(job.module, declaration)) {
            spvb_read_call_graph(&job.graph, job.module, is_listable);
            job.listed_in = SPVB_ID_TABLE(pass, uint32_t);
            break;
        }
    }
    SPVB_EACH (job.module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        correct_list(&job, entry_point);
    }
    /* A list names only what is defined, so a new one gives spvb_apply_edits no work. */
    pass->module->has_pending_edits = had_edits;
}
