/* Reads a function's blocks into the tree of ir.h.
 *
 * It follows the branches from the entry, so unreachable code is never seen. A merge instruction
 * opens a construct, and gives its blocks labels. A branch to such a block becomes a jump. Any
 * other block must have that one way in, and is simply appended to the region. */
#include "optimize/code/debug.h"

static const char unstructured[] = "functions left as they are, for their control flow";
static const char unknown_words[] = "functions left as they are, for an unknown instruction";
static const char ill_formed[] = "functions left as they are, since they are not valid";

typedef struct pending_phi {
    opt_node *node;
    const spvb_instruction *instruction;
    opt_label *label;
    opt_value entering; /* For jump 0 of a loop's header, if that comes from another phi. */
} pending_phi;

typedef struct reader {
    optimizer *opt;
    spvb_module *module;
    opt_function *function;
    spvb_map labels;  /* A block's id, to its label while jumps may go there. */
    spvb_map visited; /* The ids of blocks. */
    SPVB_ARRAY(pending_phi) phis;
    opt_node **variable_link;

    opt_region *region;
    opt_node **link;
    spvb_id block;
    uint32_t depth;
    const opt_construct *continued; /* The innermost loop whose continue region this is in. */
    bool is_last_test;              /* The branch is between that loop's back edge and its exit. */
    opt_debug_position position;
} reader;

static void read_region(reader *state, opt_region *region, spvb_id target, bool is_entry);

static void require(const reader *state, bool holds)
{
    if (!holds) {
        spvb_opt_give_up(state->opt, ill_formed);
    }
}

static opt_node *append(reader *state, opt_node *node)
{
    require(state, spvb_opt_is_well_typed(state->opt, node));
    node->line = state->position.line;
    node->scope = state->position.scope;
    *state->link = node;
    state->link = &node->next;
    state->function->size += node->opcode != OPT_DEBUG;
    return node;
}

static opt_value value_of(reader *state, spvb_id id)
{
    optimizer *opt = state->opt;
    opt_value value = id < opt->id_bound ? opt->values[id] : 0;

    require(state, value);
    const spvb_instruction *global = value == id ? spvb_lookup(state->module, id) : NULL;
    if (global && global->opcode == SpvOpVariable &&
        global->operands[0] == SpvStorageClassPrivate) {
        SPVB_PUSH(opt->arena, &state->function->globals, id);
    }
    return value;
}

static void note_function(reader *state, const opt_node *node, uint32_t index)
{
    optimizer *opt = state->opt;
    opt_function *named = opt_global_of(opt, node->operands[index])->function;

    if (named && node->opcode == SpvOpFunctionCall && index == 0) {
        opt_call_site site = {named, state->depth, state->continued != NULL};
        SPVB_PUSH(opt->arena, &state->function->calls, site);
    } else if (named) {
        SPVB_PUSH(opt->arena, &state->function->globals, node->operands[index]);
    }
}

static void read_operands(reader *state, spvb_instruction *instruction, opt_node *node)
{
    /* The set of an extended instruction is no value. */
    uint32_t first = spvb_is_extended(instruction);
    spvb_operand operand = spvb_before_operands(state->module, instruction);

    node->value_mask = 0;
    memcpy(node->operands, instruction->operands, instruction->count * sizeof(uint32_t));
    while (spvb_next_operand(&operand)) {
        bool is_value = spvb_kind_is_id(operand.kind) && operand.index >= first;
        if (operand.kind == SPVB_KIND_UNKNOWN ||
            (operand.index + operand.length > 32 && is_value != opt_is_value(node, 31))) {
            spvb_opt_give_up(state->opt, unknown_words);
        }
        if (is_value) {
            node->value_mask |= 1U << (operand.index < 31 ? operand.index : 31);
            node->operands[operand.index] = value_of(state, *operand.word);
            note_function(state, node, operand.index);
        }
    }
    require(state, !operand.is_missing);
    require(state,
            !first || spvb_opcode_of(state->module, node->operands[0]) == SpvOpExtInstImport);
}

static opt_node *make_node(reader *state, const spvb_instruction *instruction, size_t count)
{
    optimizer *opt = state->opt;
    opt_node *node = spvb_opt_new_node(opt, instruction->opcode, instruction->type, count);

    node->original = instruction->result;
    node->marks = opt_global_of(opt, instruction->result)->marks;
    /* Once it is inlined, a call without a value leaves nothing that could be used. */
    if (instruction->result && !(instruction->opcode == SpvOpFunctionCall &&
                                 spvb_opcode_of(state->module, node->type) == SpvOpTypeVoid)) {
        opt->values[instruction->result] = node->self;
    }
    return node;
}

static void read_instruction(reader *state, spvb_instruction *instruction)
{
    optimizer *opt = state->opt;

    if (instruction->opcode == SpvOpUndef) {
        require(state, opt_global_of(opt, instruction->type)->leaves);
        opt->values[instruction->result] = spvb_opt_undefined(opt, instruction->type);
        return;
    }
    if (!spvb_grammar_opcode(instruction->opcode) ||
        instruction->opcode == SpvOpUntypedVariableKHR ||
        instruction->opcode == SpvOpFunctionParameter ||
        (instruction->result && !instruction->type)) {
        spvb_opt_give_up(opt, unknown_words);
    }
    opt_node *node = make_node(state, instruction, instruction->count);
    node->effects = spvb_effects_of(state->module, instruction) & SPVB_ALL_EFFECTS;
    read_operands(state, instruction, node);
    if (instruction->opcode == SpvOpVariable) {
        require(state, spvb_opt_is_well_typed(opt, node));
        *state->variable_link = node;
        state->variable_link = &node->next;
    } else {
        append(state, node);
    }
}

static void read_debug_info(reader *state, spvb_instruction *instruction)
{
    opt_debug_position before = state->position;
    opt_node *node = spvb_opt_read_debug_info(state->opt, instruction, &state->position);
    bool is_kept = state->position.line > before.line || state->position.scope > before.scope;

    /* A line or a scope is written again as it is, when the old body's ids are gone. */
    for (spvb_operand each = spvb_before_operands(state->module, instruction);
         is_kept && spvb_next_id(&each);) {
        require(state,
                *each.word < state->opt->id_bound && state->opt->values[*each.word] == *each.word);
    }
    require(state, opt_global_of(state->opt, instruction->type)->leaves);
    if (node) {
        append(state, node);
    }
}

static void append_jump(reader *state, opt_label *target)
{
    const opt_construct *owner = target->owner;
    bool is_own = state->region->owner == owner;
    bool is_header = owner->kind == OPT_LOOP && target == owner->regions[0].entry;
    bool is_case = owner->kind == OPT_SWITCH && target != owner->exit;
    bool leaves_continue_region =
        state->continued && owner->node->self <= state->continued->node->self && !is_header;

    if (((owner->kind == OPT_IF || is_case) && !is_own) ||
        (leaves_continue_region && !state->is_last_test) ||
        (is_header && state->region != &owner->regions[1]) ||
        ((is_header || is_case) && target->jumps.count > 1)) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    opt_node *jump = append(state, spvb_opt_new_jump(state->opt, target));
    jump->original = state->block;
    jump->region = state->region;
}

/* The way into a case or a loop. */
static void add_entry_jump(reader *state, opt_label *entry)
{
    spvb_opt_new_jump(state->opt, entry)->original = state->block;
}

static opt_label *label_of(const reader *state, spvb_id block)
{
    return spvb_map_get_pointer(&state->labels, block);
}

static void bind_label(reader *state, spvb_id block, opt_label *label)
{
    if (label && (label_of(state, block) || spvb_map_get(&state->visited, block))) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    spvb_map_set_pointer(state->opt->arena, &state->labels, block, label);
}

/* A block with one way in needs no phi. The operands of the others are filled in at the end, when
 * all jumps and values are known. */
static void read_phi(reader *state, const spvb_instruction *instruction, opt_label *label)
{
    optimizer *opt = state->opt;

    if (!label) {
        for (uint32_t i = 0; i + 1 < instruction->count; i += 2) {
            if (instruction->operands[i + 1] == state->block) {
                opt->values[instruction->result] = value_of(state, instruction->operands[i]);
                require(state,
                        opt_type_of(opt, opt->values[instruction->result]) == instruction->type);
            }
        }
        return;
    }
    opt_value entering = opt->values[instruction->result];
    /* A header or a case may get one more jump. */
    opt_node *phi = make_node(state, instruction, label->jumps.count + 1);
    phi->construct = label->owner;
    SPVB_PUSH(opt->arena, &state->phis, (pending_phi){phi, instruction, label, entering});
}

static void finish_phis(reader *state)
{
    optimizer *opt = state->opt;
    spvb_map by_block = {0};

    for (uint32_t i = state->phis.count; i-- > 0;) {
        pending_phi phi = state->phis.items[i];
        const uint32_t *pairs = phi.instruction->operands;
        opt_label *label = phi.label;

        for (uint32_t j = 0; j + 1 < phi.instruction->count; j += 2) {
            spvb_map_set(opt->arena, &by_block, pairs[j + 1], pairs[j]);
        }
        phi.node->count = (uint16_t)label->jumps.count;
        for (uint32_t j = 0; j < label->jumps.count; j++) {
            phi.node->operands[j] =
                j == 0 && phi.entering
                    ? phi.entering
                    : value_of(state, spvb_map_get(&by_block, label->jumps.items[j]->original));
        }
        require(state, spvb_opt_is_well_typed(opt, phi.node));
        phi.node->next = label->phis;
        label->phis = phi.node;
    }
}

/* Reads a block up to its merge instruction or its terminator, and returns that. */
static spvb_instruction *read_block(reader *state, spvb_id id, opt_label *label)
{
    spvb_module *module = state->module;
    spvb_instruction *each = spvb_lookup(module, id);

    if (each->opcode != SpvOpLabel || spvb_map_get(&state->visited, id)) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    spvb_map_set(state->opt->arena, &state->visited, id, true);
    state->position = (opt_debug_position){0};
    for (each = spvb_after(module, each);; each = spvb_after(module, each)) {
        SpvOp opcode = each->opcode;
        if (opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge ||
            spvb_opcode_has(opcode, SPVB_IS_TERMINATOR)) {
            break;
        }
        if (opcode == SpvOpLabel || opcode == SpvOpFunctionEnd) {
            spvb_opt_give_up(state->opt, unknown_words);
        } else if (opcode == SpvOpPhi) {
            read_phi(state, each, label);
        } else if (spvb_opt_is_debug_info(module, each)) {
            read_debug_info(state, each);
        } else if (opcode != SpvOpNop) {
            read_instruction(state, each);
        }
    }
    state->block = id;
    return each;
}

/* The merge instruction of a block, if it is a loop's header. */
static const spvb_instruction *loop_merge_of(const reader *state, spvb_id block)
{
    const spvb_instruction *each = spvb_lookup(state->module, block);

    while (each->opcode != SpvOpNop && each->opcode != SpvOpFunctionEnd &&
           each->opcode != SpvOpLoopMerge && !spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR)) {
        each = spvb_after(state->module, each);
    }
    return each->opcode == SpvOpLoopMerge ? each : NULL;
}

static opt_construct *open_construct(reader *state, opt_kind kind, uint32_t region_count,
                                     opt_value selector, const spvb_instruction *merge)
{
    opt_construct *construct = spvb_opt_new_construct(state->opt, kind, region_count, selector);
    uint32_t labels = kind == OPT_LOOP ? 2 : 1;

    append(state, construct->node);
    if (merge) {
        construct->control = (spvb_words){merge->operands + labels, merge->count - labels};
        bind_label(state, merge->operands[0], construct->exit);
    }
    return construct;
}

/* Two branches without a merge instruction: one must be a break or a continue, which goes into an
 * `if` of its own. Returns the other target. */
static spvb_id read_guard(reader *state, const spvb_instruction *branch)
{
    const opt_label *first = label_of(state, branch->operands[1]);
    bool first_leaves = first && first->owner->kind != OPT_IF &&
                        (first == first->owner->exit || (first->owner->kind == OPT_LOOP &&
                                                         first == first->owner->regions[1].entry));
    uint32_t leaving = first_leaves ? 0 : 1;

    if (!label_of(state, branch->operands[1 + leaving])) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    opt_construct *guard =
        open_construct(state, OPT_IF, 2, value_of(state, branch->operands[0]), NULL);
    const opt_construct *loop = state->continued;
    state->is_last_test = loop && label_of(state, branch->operands[1 + leaving]) == loop->exit &&
                          label_of(state, branch->operands[1 + !leaving]) == loop->regions[0].entry;
    read_region(state, &guard->regions[leaving], branch->operands[1 + leaving], false);
    state->is_last_test = false;
    guard->regions[!leaving].first = spvb_opt_new_jump(state->opt, guard->exit);
    return branch->operands[1 + !leaving];
}

static opt_construct *read_if(reader *state, const spvb_instruction *merge,
                              const spvb_instruction *branch)
{
    opt_construct *made =
        open_construct(state, OPT_IF, 2, value_of(state, branch->operands[0]), merge);

    read_region(state, &made->regions[0], branch->operands[1], false);
    read_region(state, &made->regions[1], branch->operands[2], false);
    return made;
}

/* Lists the cases, and the distinct blocks that they lead to. */
static opt_case *list_cases(reader *state, spvb_instruction *branch, spvb_word_array *targets,
                            uint32_t *count)
{
    spvb_arena *arena = state->opt->arena;
    opt_case *cases = SPVB_NEW(arena, opt_case, branch->count);
    spvb_map numbers = {0};

    SPVB_EACH_OPERAND (state->module, branch, operand) {
        if (operand.kind == SPVB_KIND_CASE) {
            cases[*count].literal = operand.word[0];
            cases[*count].literal |= operand.length > 1 ? (uint64_t)operand.word[1] << 32 : 0;
        } else if (operand.index > 0) {
            if (!spvb_map_get(&numbers, *operand.word)) {
                SPVB_PUSH(arena, targets, *operand.word);
                spvb_map_set(arena, &numbers, *operand.word, targets->count);
            }
            cases[(*count)++].region = spvb_map_get(&numbers, *operand.word) - 1;
        }
    }
    return cases;
}

/* Puts each case that falls through right before the one that it falls into. */
static void order_cases(reader *state, opt_construct *made, opt_case *cases)
{
    spvb_arena *arena = state->opt->arena;
    uint32_t count = made->region_count;
    opt_region *ordered = SPVB_NEW(arena, opt_region, count);
    uint32_t *next = SPVB_NEW(arena, uint32_t, count); /* The index plus 1. */
    uint32_t *new_index = SPVB_NEW(arena, uint32_t, count);
    uint32_t placed = 0;

    for (uint32_t i = 0; i < count; i++) {
        const opt_nodes *jumps = &made->regions[i].entry->jumps;
        if (jumps->count > 1) {
            next[jumps->items[1]->region - made->regions] = i + 1;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = made->regions[i].entry->jumps.count == 1 ? i + 1 : 0; j;
             j = next[j - 1]) {
            new_index[j - 1] = placed;
            ordered[placed++] = made->regions[j - 1];
        }
    }
    if (placed != count) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    for (uint32_t i = 0; i < made->case_count; i++) {
        cases[i].region = new_index[cases[i].region];
    }
    made->regions = ordered;
}

static opt_construct *read_switch(reader *state, const spvb_instruction *merge,
                                  spvb_instruction *branch)
{
    spvb_word_array targets = {0};
    uint32_t case_count = 0;
    opt_case *cases = list_cases(state, branch, &targets, &case_count);
    opt_construct *made = open_construct(state, OPT_SWITCH, targets.count,
                                         value_of(state, branch->operands[0]), merge);

    made->cases = cases;
    made->case_count = case_count;
    for (uint32_t i = 0; i < targets.count; i++) {
        add_entry_jump(state, made->regions[i].entry);
        if (!label_of(state, targets.items[i])) {
            bind_label(state, targets.items[i], made->regions[i].entry);
        }
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        opt_region *region = &made->regions[i];
        read_region(state, region, targets.items[i],
                    label_of(state, targets.items[i]) == region->entry);
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        if (label_of(state, targets.items[i]) == made->regions[i].entry) {
            bind_label(state, targets.items[i], NULL);
        }
    }
    order_cases(state, made, cases);
    return made;
}

static opt_construct *read_loop(reader *state, spvb_id header, const spvb_instruction *merge)
{
    opt_construct *loop = open_construct(state, OPT_LOOP, 2, 0, merge);
    opt_region *next = &loop->regions[1];
    spvb_id continue_target = merge->operands[1];

    if (loop->control.data[0] > UINT16_MAX) {
        spvb_opt_give_up(state->opt, unknown_words); /* Vendors' controls may take ids. */
    }
    add_entry_jump(state, loop->regions[0].entry);
    /* In a loop of one block, the branch back to it stands for a continue. */
    bind_label(state, continue_target, next->entry);
    if (continue_target != header) {
        bind_label(state, header, loop->regions[0].entry);
    }
    read_region(state, &loop->regions[0], header, true);
    bind_label(state, continue_target, NULL);
    if (next->entry->jumps.count && continue_target == header) {
        next->first = spvb_opt_new_jump(state->opt, loop->regions[0].entry);
        next->first->original = next->entry->jumps.items[0]->original;
    } else if (next->entry->jumps.count) {
        const opt_construct *outer = state->continued;
        state->continued = loop;
        read_region(state, next, continue_target, true);
        state->continued = outer;
    }
    bind_label(state, header, NULL);
    return loop;
}

/* Ends the region with an instruction that leaves the function. */
static void read_departure(reader *state, spvb_instruction *terminator)
{
    if (state->continued) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    state->function->may_stop |=
        terminator->opcode != SpvOpReturn && terminator->opcode != SpvOpReturnValue;
    read_instruction(state, terminator);
}

/* Where reading goes on: at a block, which has phis only if it has a label. */
typedef struct step {
    spvb_id block;
    opt_label *label;
} step;

static step after_construct(reader *state, const opt_construct *construct, spvb_id merge_block)
{
    bind_label(state, merge_block, NULL);
    if (!construct->exit->jumps.count) {
        append(state, spvb_opt_new_node(state->opt, SpvOpUnreachable, SPVB_NO_ID, 0));
        return (step){0};
    }
    return (step){merge_block, construct->exit};
}

static step read_branch(reader *state, spvb_instruction *end)
{
    spvb_instruction *merge = end->opcode == SpvOpSelectionMerge ? end : NULL;
    spvb_instruction *branch =
        merge || end->opcode == SpvOpLoopMerge ? spvb_after(state->module, end) : end;
    bool is_conditional = branch->opcode == SpvOpBranchConditional;

    if (merge && branch->opcode == SpvOpSwitch) {
        return after_construct(state, read_switch(state, merge, branch), merge->operands[0]);
    }
    if (merge && is_conditional && branch->operands[1] != branch->operands[2]) {
        return after_construct(state, read_if(state, merge, branch), merge->operands[0]);
    }
    if (merge && is_conditional && branch->operands[1] == merge->operands[0]) {
        return (step){branch->operands[1], NULL};
    }
    if (merge || branch->opcode == SpvOpSwitch ||
        !spvb_opcode_has(branch->opcode, SPVB_IS_TERMINATOR)) {
        spvb_opt_give_up(state->opt, unstructured);
    }
    if (is_conditional && branch->operands[1] != branch->operands[2]) {
        return (step){read_guard(state, branch), NULL};
    }
    if (is_conditional || branch->opcode == SpvOpBranch) {
        return (step){branch->operands[is_conditional], NULL};
    }
    read_departure(state, branch);
    return (step){0};
}

/* A loop's header may also be where jumps meet from before the loop, as a merge block or a case.
 * Each of its phis is then read twice: for those jumps, and for the loop. */
static step enter_loop(reader *state, step at, const spvb_instruction *merge)
{
    opt_label *case_label = label_of(state, at.block);

    for (const spvb_instruction *each = spvb_lookup(state->module, at.block);
         at.label && each != merge; each = spvb_after(state->module, each)) {
        if (each->opcode == SpvOpPhi) {
            read_phi(state, each, at.label);
        }
    }
    bind_label(state, at.block, NULL);
    const opt_construct *loop = read_loop(state, at.block, merge);
    spvb_map_set_pointer(state->opt->arena, &state->labels, at.block, case_label);
    return after_construct(state, loop, merge->operands[0]);
}

static step read_step(reader *state, step at, bool is_loop_body)
{
    const spvb_instruction *loop = is_loop_body ? NULL : loop_merge_of(state, at.block);

    if (!at.label && label_of(state, at.block)) {
        append_jump(state, label_of(state, at.block));
        return (step){0};
    }
    return loop ? enter_loop(state, at, loop)
                : read_branch(state, read_block(state, at.block, at.label));
}

/* With `is_entry`, the target is the block of the region's own label. */
static void read_region(reader *state, opt_region *region, spvb_id target, bool is_entry)
{
    opt_region *outer = state->region;
    opt_node **link = state->link;
    spvb_id block = state->block;
    opt_debug_position position = state->position;
    bool is_loop_body =
        is_entry && region->owner->kind == OPT_LOOP && region == region->owner->regions;

    if (++state->depth > OPT_MOST_DEPTH) {
        spvb_opt_give_up(state->opt, "functions left as they are, for their depth");
    }
    if (state->depth > state->function->depth) {
        state->function->depth = state->depth;
    }
    state->region = region;
    state->link = &region->first;
    for (step at = {target, is_entry ? region->entry : NULL}; at.block; is_loop_body = false) {
        at = read_step(state, at, is_loop_body);
    }
    state->depth--;
    state->region = outer;
    state->link = link;
    state->block = block;
    state->position = position;
}

void spvb_opt_read(optimizer *opt)
{
    opt_function *function = opt->function;
    reader state = {opt, opt->module, function, .variable_link = &function->variables};
    spvb_instruction *each = spvb_after(opt->module, function->header);

    for (; each->opcode != SpvOpLabel; each = spvb_after(opt->module, each)) {
        if (each->opcode == SpvOpFunctionEnd) {
            spvb_opt_give_up(opt, ""); /* It is imported. */
        } else if (each->opcode == SpvOpFunctionParameter) {
            opt_node *parameter = make_node(&state, each, 0);
            require(&state, spvb_opt_is_well_typed(opt, parameter));
            SPVB_PUSH(opt->arena, &function->parameters, parameter);
        } else {
            require(&state, !each->result && spvb_opt_is_debug_info(opt->module, each));
        }
    }
    read_region(&state, &function->body, each->result, false);
    finish_phis(&state);
}
