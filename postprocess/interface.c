/* An entry point lists the global variables that its call tree uses: before SPIR-V 1.4 the Input
 * and Output ones, and from 1.4 on all (OpEntryPoint).
 * Needs: the final code. Keeps: all but those lists. */
#include "postprocess/pass.h"

enum {
    /* A node takes over the links of one that has no more than this many. So entry points that
     * share a large call tree do not each walk it. */
    SHORT_LIST = 32,
};

/* A variable that can be listed, a function, or a declaration that names such a variable. */
typedef struct node {
    spvb_instruction *definition;
    SPVB_ARRAY(struct node *) links;
    uint32_t visit; /* The last one that met it. */
    uint32_t next_link;
    uint32_t listing; /* The last visit that listed it. */
    bool is_listable;
    bool is_started;
    bool is_finished;
} node;

typedef struct graph {
    spvb_pass *pass;
    spvb_module *module;
    node **nodes; /* By id. */
    uint32_t id_bound;
    SPVB_ARRAY(node *) stack;
    uint32_t visit;
    spvb_word_array operands; /* Of the entry point being written. */
} graph;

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

static node *node_of(const graph *uses, uint32_t word)
{
    return word < uses->id_bound ? uses->nodes[word] : NULL;
}

static void add_node(graph *uses, spvb_instruction *definition)
{
    node *added = SPVB_NEW(&uses->pass->scratch, node, 1);

    *added = (node){.definition = definition, .is_listable = is_listable(uses->module, definition)};
    uses->nodes[definition->result] = added;
}

/* Whether the current visit meets it for the first time. */
static bool meet(const graph *uses, node *met)
{
    bool is_new = met->visit != uses->visit;

    met->visit = uses->visit;
    return is_new;
}

static void link_to(graph *uses, node *from, node *to)
{
    if (meet(uses, to)) {
        SPVB_PUSH(&uses->pass->scratch, &from->links, to);
    }
}

/* A quick test, which takes literals for ids too. */
static bool may_name_node(const graph *uses, const spvb_instruction *user)
{
    for (uint32_t i = 0; i < user->count; i++) {
        if (node_of(uses, user->operands[i])) {
            return true;
        }
    }
    return false;
}

/* A word that is newer than the grammar counts as a use, since listing too much does no harm. */
static void link_operands(graph *uses, node *from, spvb_instruction *user)
{
    SPVB_EACH_OPERAND (uses->module, user, operand) {
        bool may_be_id = spvb_kind_is_id(operand.kind) || operand.kind == SPVB_KIND_UNKNOWN;
        node *used = may_be_id ? node_of(uses, *operand.word) : NULL;
        /* Debug info that names a function does not call it. */
        if (used && !(used->definition->opcode == SpvOpFunction && spvb_is_extended(user))) {
            link_to(uses, from, used);
        }
    }
}

static void add_nodes(graph *uses)
{
    uses->nodes = SPVB_ID_TABLE(uses->pass, node *);
    uses->id_bound = uses->module->definitions.count;
    SPVB_EACH (uses->module, SPVB_SECTION_GLOBALS, declaration) {
        if (declaration->result &&
            (is_listable(uses->module, declaration) || may_name_node(uses, declaration))) {
            add_node(uses, declaration);
        }
    }
    SPVB_EACH_FUNCTION (uses->module, function) {
        add_node(uses, function);
    }
}

static void find_links(graph *uses, node *from)
{
    uses->visit++;
    if (from->definition->opcode != SpvOpFunction) {
        link_operands(uses, from, from->definition);
        return;
    }
    SPVB_EACH_IN_FUNCTION (uses->module, from->definition, user) {
        if (may_name_node(uses, user)) {
            link_operands(uses, from, user);
        }
    }
}

static void take_over_short_lists(graph *uses, node *from)
{
    node before = *from;

    from->links.items = NULL;
    from->links.count = from->links.capacity = 0;
    uses->visit++;
    for (uint32_t i = 0; i < before.links.count; i++) {
        node *to = before.links.items[i];
        if (to->is_listable || !to->is_finished || to->links.count > SHORT_LIST) {
            link_to(uses, from, to);
            continue;
        }
        for (uint32_t j = 0; j < to->links.count; j++) {
            link_to(uses, from, to->links.items[j]);
        }
    }
    from->is_finished = true;
}

static void start(graph *uses, node *started)
{
    if (!started->is_started) {
        started->is_started = true;
        find_links(uses, started);
        SPVB_PUSH(&uses->pass->scratch, &uses->stack, started);
    }
}

/* Gives its links to each node that `root` reaches, callees before their callers. */
static void explore(graph *uses, node *root)
{
    start(uses, root);
    while (uses->stack.count) {
        node *top = SPVB_LAST(&uses->stack);
        if (top->next_link < top->links.count) {
            start(uses, top->links.items[top->next_link++]);
        } else {
            take_over_short_lists(uses, SPVB_POP(&uses->stack));
        }
    }
}

/* Whether it belongs on the list being written, and is not on it yet. */
static bool enlist(const graph *uses, node *variable)
{
    bool is_new = variable->is_listable && variable->listing != uses->visit;

    variable->listing = uses->visit;
    return is_new;
}

/* Appends the variables that `root` reaches and the list lacks. */
static void list_reached(graph *uses, node *root)
{
    spvb_arena *scratch = &uses->pass->scratch;

    SPVB_PUSH(scratch, &uses->stack, root);
    for (uint32_t next = 0; next < uses->stack.count; next++) {
        const node *from = uses->stack.items[next];
        for (uint32_t i = 0; i < from->links.count; i++) {
            node *to = from->links.items[i];
            if (!meet(uses, to)) {
                continue;
            }
            SPVB_PUSH(scratch, &uses->stack, to);
            if (enlist(uses, to)) {
                SPVB_PUSH(scratch, &uses->operands, to->definition->result);
                spvb_note_change(uses->pass, "variables added");
            }
        }
    }
    uses->stack.count = 0;
}

/* Copies the operands, without the listed ids that may not stay. Returns whether all stayed. */
static bool keep_listed(graph *uses, const spvb_instruction *entry_point, uint32_t list_start)
{
    spvb_arena *scratch = &uses->pass->scratch;

    uses->operands.count = 0;
    for (uint32_t i = 0; i < entry_point->count; i++) {
        uint32_t word = entry_point->operands[i];
        node *listed = i < list_start ? NULL : node_of(uses, word);
        if (i < list_start || (listed && enlist(uses, listed)) ||
            !spvb_grammar_opcode(spvb_opcode_of(uses->module, word))) {
            SPVB_PUSH(scratch, &uses->operands, word);
        } else {
            spvb_note_change(uses->pass, "variables removed");
        }
    }
    return uses->operands.count == entry_point->count;
}

static void correct_list(graph *uses, spvb_instruction *entry_point)
{
    spvb_operand name = spvb_before_operands(uses->module, entry_point);

    while (name.kind != SPVB_KIND_STRING) {
        /* Behind an execution model that is newer than the grammar, nothing is known. */
        if (!spvb_next_operand(&name)) {
            return;
        }
    }
    node *function = node_of(uses, name.word[-1]);
    if (function) {
        explore(uses, function);
    }
    uses->visit++;
    bool has_kept_all = keep_listed(uses, entry_point, name.index + name.length);
    if (function) {
        list_reached(uses, function);
    }
    if (!has_kept_all || uses->operands.count != entry_point->count) {
        spvb_rewrite(uses->module, entry_point, entry_point->opcode, SPVB_NO_ID,
                     SPVB_WORDS_OF(uses->operands));
    }
}

void spvb_pass_interface(spvb_pass *pass)
{
    graph uses = {.pass = pass, .module = pass->module};
    bool was_unsettled = pass->module->is_unsettled;

    SPVB_EACH (uses.module, SPVB_SECTION_GLOBALS, declaration) {
        if (is_listable(uses.module, declaration)) {
            add_nodes(&uses);
            break;
        }
    }
    SPVB_EACH (uses.module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        correct_list(&uses, entry_point);
    }
    /* A list names only what is defined, so a new one gives spvb_apply_edits no work. */
    pass->module->is_unsettled = was_unsettled;
}
