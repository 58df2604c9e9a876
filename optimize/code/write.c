/* Writes a function's tree as blocks, with as few as SPIR-V allows. An arm that only jumps gets no
 * block, a `break` under a condition needs no merge instruction, and a loop's first test goes into
 * its header. The tree must have no far jumps. */
#include "optimize/code/debug.h"

typedef struct writer {
    optimizer *opt;
    spvb_module *module;
    spvb_id block;
    /* A loop whose header is the current block, and has yet to get its merge instruction. */
    opt_construct *open_header;
    opt_debug_position position;
    spvb_word_array words;
} writer;

static void write_nodes(writer *state, const opt_node *first, const opt_label *skipped);

static spvb_id id_of(writer *state, opt_value value)
{
    opt_node *node = opt_node_of(state->opt, value);

    if (node && !node->mapped) {
        node->mapped = spvb_new_id(state->module);
    }
    return node ? node->mapped : value;
}

static spvb_id label_id(writer *state, opt_label *label)
{
    if (!label->id) {
        label->id = spvb_new_id(state->module);
    }
    return label->id;
}

static void push(writer *state, uint32_t word)
{
    SPVB_PUSH(state->opt->arena, &state->words, word);
}

static spvb_instruction *emit(writer *state, SpvOp opcode, spvb_words operands)
{
    return spvb_code_as(state->module, opcode, SPVB_NO_ID, SPVB_NO_ID, operands);
}

static spvb_instruction *emit_pushed(writer *state, SpvOp opcode, spvb_id type, spvb_id result)
{
    spvb_words operands = SPVB_WORDS_OF(state->words);

    state->words.count = 0;
    return spvb_code_as(state->module, opcode, type, result, operands);
}

static void start_block(writer *state, spvb_id id)
{
    spvb_code_as(state->module, SpvOpLabel, SPVB_NO_ID, id, SPVB_NO_WORDS);
    state->block = id;
    state->position = (opt_debug_position){0};
}

static void decorate(writer *state, const opt_node *node)
{
    static const SpvDecoration decorations[] = {SpvDecorationNonUniform, SpvDecorationNoContraction,
                                                SpvDecorationRelaxedPrecision};

    if (node->marks & OPT_DECORATED) {
        spvb_copy_decorations(state->module, node->original, node->mapped);
    }
    for (uint32_t i = 0; i < SPVB_COUNT_OF(decorations); i++) {
        if (node->marks >> i & 1) {
            spvb_add_decoration(state->module, node->mapped, SPVB_NO_MEMBER, decorations[i], 0);
        }
    }
}

/* Each jump has left the id of its block in `mapped`. A back edge has yet to. */
static void start_label(writer *state, opt_label *label)
{
    start_block(state, label_id(state, label));
    for (opt_node *phi = label->phis; phi; phi = phi->next) {
        for (uint32_t i = 0; i < phi->count; i++) {
            push(state, id_of(state, phi->operands[i]));
            push(state, label->jumps.items[i]->mapped);
        }
        emit_pushed(state, SpvOpPhi, phi->type, id_of(state, phi->self));
    }
}

static void emit_merge(writer *state, SpvOp opcode, opt_construct *construct)
{
    push(state, label_id(state, construct->exit));
    if (opcode == SpvOpLoopMerge) {
        push(state, label_id(state, construct->regions[1].entry));
    }
    for (size_t i = 0; i < construct->control.count; i++) {
        push(state, construct->control.data[i]);
    }
    if (!construct->control.count) {
        push(state, SpvSelectionControlMaskNone);
    }
    emit_pushed(state, opcode, SPVB_NO_ID, SPVB_NO_ID);
}

/* Call this in front of a branch. One that cannot end a loop's header gets a block of its own. */
static void prepare_branch(writer *state, const opt_node *node, bool may_end_header)
{
    opt_construct *loop = state->open_header;

    spvb_opt_write_position(state->opt, &state->position, node);
    state->open_header = NULL;
    if (loop) {
        emit_merge(state, SpvOpLoopMerge, loop);
    }
    if (loop && !may_end_header) {
        spvb_id body = spvb_new_id(state->module);
        emit(state, SpvOpBranch, SPVB_WORDS(body));
        start_block(state, body);
        spvb_opt_write_position(state->opt, &state->position, node);
    }
}

/* The label that a jump leads to, as the target of a branch in the current block. */
static spvb_id take_edge(writer *state, opt_node *jump)
{
    jump->mapped = state->block;
    return label_id(state, jump->target);
}

/* The jump, if a region has nothing else. Debug info alone is not worth a block. */
static opt_node *sole_jump(const opt_region *region)
{
    opt_node *node = region->first;

    while (node->opcode == OPT_DEBUG) {
        node = node->next;
    }
    return node->opcode == OPT_JUMP ? node : NULL;
}

static void write_region(writer *state, const opt_region *region, spvb_id block)
{
    start_block(state, block);
    write_nodes(state, region->first, NULL);
}

/* An `if` with an arm that only breaks or continues. Its other arm simply follows. Returns whether
 * the code behind it is reached. */
static bool write_guard(writer *state, opt_construct *construct, uint32_t leaving)
{
    spvb_id operands[3] = {id_of(state, construct->node->operands[0])};
    spvb_id rest = spvb_new_id(state->module);

    prepare_branch(state, construct->node, true);
    operands[1 + leaving] = take_edge(state, sole_jump(&construct->regions[leaving]));
    operands[1 + !leaving] = rest;
    emit(state, SpvOpBranchConditional, (spvb_words){operands, 3});
    start_block(state, rest);
    write_nodes(state, construct->regions[!leaving].first, construct->exit);
    return construct->exit->jumps.count > 0;
}

static bool write_if(writer *state, opt_construct *construct)
{
    spvb_id operands[3] = {id_of(state, construct->node->operands[0])};
    uint32_t direct = 2;

    for (uint32_t arm = 0; arm < 2; arm++) {
        const opt_node *jump = sole_jump(&construct->regions[arm]);
        if (jump && jump->target != construct->exit &&
            (construct->exit->jumps.count || construct->node->next->opcode != OPT_JUMP)) {
            return write_guard(state, construct, arm);
        }
        direct = jump && jump->target == construct->exit ? arm : direct;
    }
    prepare_branch(state, construct->node, false);
    for (uint32_t arm = 0; arm < 2; arm++) {
        operands[1 + arm] = arm == direct ? take_edge(state, sole_jump(&construct->regions[arm]))
                                          : spvb_new_id(state->module);
    }
    emit_merge(state, SpvOpSelectionMerge, construct);
    emit(state, SpvOpBranchConditional, (spvb_words){operands, 3});
    for (uint32_t arm = 0; arm < 2; arm++) {
        if (arm != direct) {
            write_region(state, &construct->regions[arm], operands[1 + arm]);
        }
    }
    start_label(state, construct->exit);
    return true;
}

/* A case that only breaks goes straight to the exit. A phi there can tell only one such apart. */
static void skip_empty_cases(writer *state, opt_construct *construct)
{
    bool may_skip = true;

    for (uint32_t i = 0; i < construct->region_count; i++) {
        opt_region *region = &construct->regions[i];
        opt_node *jump = sole_jump(region);

        region->entry->jumps.items[0]->mapped = state->block;
        if (may_skip && jump && jump->target == construct->exit &&
            region->entry->jumps.count == 1) {
            region->entry->id = take_edge(state, jump);
            may_skip = !construct->exit->phis;
        }
    }
}

static void write_switch(writer *state, opt_construct *construct)
{
    opt_value selector = construct->node->operands[0];
    bool is_wide = spvb_shape_of(state->module, opt_type_of(state->opt, selector)).bits > 32;

    prepare_branch(state, construct->node, false);
    skip_empty_cases(state, construct);
    emit_merge(state, SpvOpSelectionMerge, construct);
    push(state, id_of(state, selector));
    for (uint32_t i = 0; i < construct->case_count; i++) {
        const opt_case *each = &construct->cases[i];
        if (i > 0) {
            push(state, (uint32_t)each->literal);
        }
        if (i > 0 && is_wide) {
            push(state, (uint32_t)(each->literal >> 32));
        }
        push(state, label_id(state, construct->regions[each->region].entry));
    }
    emit_pushed(state, SpvOpSwitch, SPVB_NO_ID, SPVB_NO_ID);
    for (uint32_t i = 0; i < construct->region_count; i++) {
        const opt_region *region = &construct->regions[i];
        if (region->entry->id != construct->exit->id) {
            start_label(state, region->entry);
            write_nodes(state, region->first, NULL);
        }
    }
    start_label(state, construct->exit);
}

static void write_block(writer *state, opt_construct *construct)
{
    spvb_id selector = spvb_word_constant(state->module, 0);
    spvb_id body = spvb_new_id(state->module);

    prepare_branch(state, construct->node, false);
    emit_merge(state, SpvOpSelectionMerge, construct);
    emit(state, SpvOpSwitch, SPVB_WORDS(selector, body));
    write_region(state, &construct->regions[0], body);
    start_label(state, construct->exit);
}

static void write_instruction(writer *state, opt_node *node)
{
    spvb_instruction *cursor = state->module->cursor;
    bool is_image =
        node->opcode != OPT_DEBUG && spvb_grammar_opcode(node->opcode)->group == SPVB_GROUP_IMAGE;

    /* A later error about a sample, as for its offset, is at the position of the original. */
    if (is_image && spvb_is_defined(state->module, node->original)) {
        spvb_work_on(state->module, spvb_lookup(state->module, node->original));
        state->module->cursor = cursor;
    }
    spvb_opt_write_position(state->opt, &state->position, node);
    for (uint32_t i = 0; i < node->count; i++) {
        push(state, opt_is_value(node, i) ? id_of(state, node->operands[i]) : node->operands[i]);
    }
    emit_pushed(state, node->opcode == OPT_DEBUG ? SpvOpExtInst : node->opcode, node->type,
                node->type ? id_of(state, node->self) : SPVB_NO_ID);
    if (node->marks) {
        decorate(state, node);
    }
}

static bool write_construct(writer *state, opt_construct *construct);

/* The arm of an `if` in a continue region that leaves the loop, or 2. */
static uint32_t leaving_arm(const opt_node *node, const opt_construct *loop)
{
    for (uint32_t arm = 0;
         node->opcode == OPT_CONSTRUCT && node->construct->kind == OPT_IF && arm < 2; arm++) {
        const opt_node *last = node->construct->regions[arm].first;
        while (last->next) {
            last = last->next;
        }
        if (last->opcode == OPT_JUMP && last->target == loop->exit) {
            return arm;
        }
    }
    return 2;
}

/* Returns the terminator, which is not written. */
static opt_node *write_up_to_end(writer *state, opt_node *node)
{
    for (; node->next; node = node->next) {
        write_instruction(state, node);
    }
    return node;
}

/* Only the block with the back edge may leave the loop from here. So the test of a do-while loop
 * becomes the last branch. What stands in its arms or behind it only prepares operands of phis. */
static void write_continue_region(writer *state, opt_construct *loop)
{
    spvb_id header = loop->regions[0].entry->id;
    spvb_id operands[3] = {SPVB_NO_ID, header, header};
    opt_node *leaving = NULL;
    opt_node *node = loop->regions[1].first;

    for (; node && node->next; node = node->next) {
        uint32_t arm = leaving_arm(node, loop);
        if (arm < 2) {
            leaving = write_up_to_end(state, node->construct->regions[arm].first);
            write_up_to_end(state, node->construct->regions[!arm].first);
            operands[0] = id_of(state, node->operands[0]);
            operands[1 + arm] = label_id(state, loop->exit);
        } else if (node->opcode == OPT_CONSTRUCT) {
            write_construct(state, node->construct);
        } else {
            write_instruction(state, node);
        }
    }
    if (node && node->opcode == OPT_JUMP && node->target == loop->exit) {
        leaving = node;
        operands[0] = spvb_scalar_constant(state->module, spvb_bool_type(state->module), true);
        operands[1] = label_id(state, loop->exit);
    }
    if (node) {
        spvb_opt_write_position(state->opt, &state->position, node);
    }
    if (leaving) {
        take_edge(state, leaving);
    }
    emit(state, leaving ? SpvOpBranchConditional : SpvOpBranch,
         leaving ? (spvb_words){operands, 3} : (spvb_words){&header, 1});
}

static void write_loop(writer *state, opt_construct *loop)
{
    opt_label *header = loop->regions[0].entry;

    prepare_branch(state, loop->node, true);
    emit(state, SpvOpBranch, SPVB_WORDS(take_edge(state, header->jumps.items[0])));
    start_label(state, header);
    state->open_header = loop;
    write_nodes(state, loop->regions[0].first, NULL);
    start_label(state, loop->regions[1].entry);
    write_continue_region(state, loop);
    for (const opt_node *phi = header->phis; phi; phi = phi->next) {
        spvb_lookup(state->module, phi->mapped)->operands[3] = state->block;
    }
    start_label(state, loop->exit);
}

static bool write_construct(writer *state, opt_construct *construct)
{
    if (construct->kind == OPT_IF) {
        return write_if(state, construct);
    }
    if (construct->kind == OPT_SWITCH) {
        write_switch(state, construct);
    } else if (construct->kind == OPT_LOOP) {
        write_loop(state, construct);
    } else {
        write_block(state, construct);
    }
    return true;
}

/* A jump to `skipped` is not written, so that the code behind that label can follow in its block.
 */
static void write_nodes(writer *state, const opt_node *first, const opt_label *skipped)
{
    for (opt_node *node = (opt_node *)first; node; node = node->next) {
        if (node->opcode == OPT_CONSTRUCT) {
            if (!write_construct(state, node->construct)) {
                return;
            }
        } else if (node->opcode == OPT_JUMP && node->target != skipped) {
            prepare_branch(state, node, true);
            emit(state, SpvOpBranch, SPVB_WORDS(take_edge(state, node)));
        } else if (node->opcode != OPT_JUMP) {
            if (!node->next) {
                prepare_branch(state, node, false);
            }
            write_instruction(state, node);
        }
    }
}

/* A variable that holds buffer pointers must say whether they alias. */
static void write_variable(writer *state, opt_node *variable)
{
    spvb_module *module = state->module;
    spvb_id held = spvb_innermost_element(module, spvb_pointee(module, variable->type));
    const char *name = spvb_find_name(module, variable->original, SPVB_NO_MEMBER);

    write_instruction(state, variable);
    spvb_add_name(module, variable->mapped, SPVB_NO_MEMBER, name);
    if (spvb_storage_class(module, held) == SpvStorageClassPhysicalStorageBuffer &&
        !spvb_has_decoration(module, variable->mapped, SPVB_NO_MEMBER,
                             SpvDecorationRestrictPointer)) {
        spvb_add_decoration(module, variable->mapped, SPVB_NO_MEMBER, SpvDecorationAliasedPointer,
                            0);
    }
}

spvb_instruction *spvb_opt_write(optimizer *opt)
{
    const opt_function *function = opt->function;
    writer state = {.opt = opt, .module = opt->module};

    opt->module->cursor = function->header;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        opt_node *parameter = function->parameters.items[i];
        parameter->mapped = parameter->original;
        opt->module->cursor = spvb_lookup(opt->module, parameter->original);
    }
    start_block(&state, spvb_new_id(opt->module));
    for (opt_node *variable = function->variables; variable; variable = variable->next) {
        write_variable(&state, variable);
    }
    write_nodes(&state, function->body.first, NULL);
    return opt->module->cursor;
}
