/* The walk over old nodes, and inlining. */
#include "optimize/code/rebuild.h"

#include "optimize/code/debug.h"

static opt_value evaluate(rebuilder *state, const opt_node *node);

opt_value spvb_opt_map(rebuilder *state, opt_value old)
{
    optimizer *opt = state->opt;
    const opt_node *node = opt_node_of(opt, old);

    if (!node) {
        uint32_t slot = opt_global_of(opt, old)->slot;
        return slot ? spvb_opt_point_at(
                          state, slot,
                          spvb_pointee(state->module, spvb_value_type(state->module, old)))
                    : old;
    }
    if (!node->escapes) {
        return opt_resolve(opt, node->mapped);
    }
    return node->is_repeated
               ? evaluate(state, node)
               : spvb_opt_read_slots(state, state->frame.base + node->slot, node->type);
}

static void define(rebuilder *state, opt_node *old, opt_value value)
{
    old->mapped = value;
    if (old->escapes && !old->is_repeated) {
        spvb_opt_write_slots(state, state->frame.base + old->slot, old->type, value);
    }
}

void spvb_opt_pass_arguments(rebuilder *state, const opt_node *jump)
{
    for (const opt_node *phi = jump->target->phis; phi; phi = phi->next) {
        opt_value argument = spvb_opt_map(state, phi->operands[jump->operands[0]]);
        spvb_opt_write_slots(state, state->frame.base + phi->argument_slot, phi->type, argument);
    }
}

/* A NonUniform value must stay so, whatever it has turned out to be. */
static opt_value keep_non_uniform(rebuilder *state, const opt_node *old, opt_value value)
{
    const opt_node *node = opt_node_of(state->opt, value);

    if (!(old->marks & OPT_NON_UNIFORM) || !node || (node->marks & OPT_NON_UNIFORM) ||
        node->opcode == OPT_POINTER || !spvb_shape_of(state->module, old->type).kind) {
        return value;
    }
    opt_expression copy = opt_pure(SpvOpCopyObject, old->type, (spvb_words){&value, 1});
    copy.marks = OPT_NON_UNIFORM;
    return spvb_opt_number(state, &copy);
}

/* The slots are emptied, or each `if` around this one would make phis for them. */
void spvb_opt_take_arguments(rebuilder *state, const opt_label *label)
{
    for (opt_node *phi = label->phis; phi; phi = phi->next) {
        uint32_t slot = state->frame.base + phi->argument_slot;

        define(state, phi,
               keep_non_uniform(state, phi, spvb_opt_read_slots(state, slot, phi->type)));
        for (uint32_t i = 0; i < opt_global_of(state->opt, phi->type)->leaves; i++) {
            spvb_opt_set(state, slot + i, 0);
        }
    }
}

/* An offset that has become a constant needs no capability. It stays where it is among the image
 * operands, after Bias, Lod and the two of Grad. */
static void fold_texel_offset(const rebuilder *state, const opt_node *old, uint32_t *operands)
{
    uint32_t at = 0;

    while (at < old->count && opt_is_value(old, at)) {
        at++;
    }
    uint32_t mask = at < old->count ? operands[at] : 0;
    uint32_t offset = at + 1 + (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) * 2;
    if ((mask & SpvImageOperandsOffsetMask) && offset < old->count &&
        operands[offset] < OPT_FIRST_NODE &&
        spvb_when_known(state->module, operands[offset]) != SPVB_KNOWN_WHEN_RUN) {
        operands[at] ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
    }
}

static bool reads_storage_image(uint32_t opcode)
{
    return opcode == SpvOpImageRead || opcode == SpvOpImageSparseRead;
}

static unsigned effects_of_image_read(const optimizer *opt, spvb_words operands)
{
    uint32_t mask = operands.count > 2 ? operands.data[2] : 0;

    if (opt->has_volatile_images || (mask & SpvImageOperandsVolatileTexelMask)) {
        return SPVB_WRITES_MEMORY;
    }
    return opt->has_volatiles || (mask & SpvImageOperandsNonPrivateTexelMask) ? OPT_MAY_WAIT : 0;
}

/* An instruction that depends on more than its operands is the same as an earlier one only if
 * memory is unchanged. One that depends on other invocations must also be in the same block. */
static opt_value evaluate_other(rebuilder *state, opt_expression *expression)
{
    spvb_group group = spvb_grammar_opcode(expression->opcode)->group;
    unsigned effects = expression->effects & ~SPVB_MAY_TRAP;
    uint32_t opcode = expression->opcode;

    if (!effects && opcode != SpvOpSampledImage) {
        return spvb_opt_compute(state, expression);
    }
    if ((effects & (SPVB_WRITES_MEMORY | SPVB_IS_IMMOVABLE)) || reads_storage_image(opcode)) {
        expression->effects |= reads_storage_image(opcode)
                                   ? effects_of_image_read(state->opt, expression->operands)
                                   : 0;
        if (effects & SPVB_WRITES_MEMORY) {
            opt_renew(state, OPT_MEMORY_SLOT);
        }
        return spvb_opt_append(state, spvb_opt_make(state, expression))->self;
    }
    if (group != SPVB_GROUP_IMAGE || (effects & SPVB_IS_CONVERGENT)) {
        expression->version = spvb_opt_get(state, OPT_MEMORY_SLOT);
    }
    opt_value known = spvb_opt_recall(state, expression);
    const opt_node *node = opt_node_of(state->opt, known);
    if (node && (node->block == state->block ||
                 !((effects & SPVB_IS_CONVERGENT) || opcode == SpvOpSampledImage))) {
        return known;
    }
    opt_value made = spvb_opt_append(state, spvb_opt_make(state, expression))->self;
    if (!(expression->marks & OPT_DECORATED)) {
        spvb_opt_remember(state, expression, made, state->block);
    }
    return made;
}

/* A handle or a pointer is NonUniform if one that it is made from is. */
static uint8_t non_uniform_handles(const optimizer *opt, const opt_node *old,
                                   const uint32_t *operands)
{
    uint8_t marks = 0;

    for (uint32_t i = 0; i < old->count; i++) {
        const opt_node *operand = opt_is_value(old, i) ? opt_node_of(opt, operands[i]) : NULL;
        if (operand &&
            (opt_global_of(opt, operand->type)->is_opaque || opt_is_chain(operand->opcode))) {
            marks |= operand->marks & OPT_NON_UNIFORM;
        }
    }
    return marks;
}

static opt_value evaluate(rebuilder *state, const opt_node *node)
{
    uint32_t few[OPT_FEW_OPERANDS];
    uint32_t *operands = opt_room(state, few, node->count);
    opt_expression expression = {
        node->opcode,  node->type,  {operands, node->count},   node->value_mask,
        node->effects, node->marks, .original = node->original};

    for (uint32_t i = 0; i < node->count; i++) {
        operands[i] =
            opt_is_value(node, i) ? spvb_opt_map(state, node->operands[i]) : node->operands[i];
    }
    if (opt_is_chain(node->opcode) ||
        (node->opcode == SpvOpCopyObject && opt_global_of(state->opt, node->type)->is_opaque &&
         spvb_is_pointer(state->module, node->type))) {
        return spvb_opt_chain(state, &expression);
    }
    if (node->opcode == SpvOpStore) {
        spvb_opt_store(state, &expression);
        return 0;
    }
    if (opt_global_of(state->opt, node->type)->is_opaque) {
        expression.marks |= non_uniform_handles(state->opt, node, operands);
    }
    if (node->opcode == SpvOpLoad) {
        return keep_non_uniform(state, node, spvb_opt_load(state, &expression));
    }
    if (node->effects && spvb_grammar_opcode(node->opcode)->group == SPVB_GROUP_IMAGE) {
        fold_texel_offset(state, node, operands);
    }
    return keep_non_uniform(state, node, evaluate_other(state, &expression));
}

static void enter_frame(rebuilder *state, const opt_function *source)
{
    state->frame.source = source;
    state->frame.base = spvb_opt_push_slots(state, source->frame.items, source->frame.count);
    for (opt_node *variable = source->variables; variable; variable = variable->next) {
        spvb_id type = spvb_pointee(state->module, variable->type);
        uint32_t slot = state->frame.base + variable->slot;

        variable->mapped = spvb_opt_point_at(state, slot, type);
        if (variable->count > 1) {
            spvb_opt_write_slots(state, slot, type, spvb_opt_map(state, variable->operands[1]));
        }
    }
}

/* The callee's body becomes a block, and each of its returns a jump to the exit of that. */
static void inline_call(rebuilder *state, opt_node *call, const opt_function *callee)
{
    opt_frame caller = state->frame;
    bool has_result = spvb_opcode_of(state->module, call->type) != SpvOpTypeVoid;
    uint32_t line = state->line;
    uint32_t scope = state->scope;

    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        callee->parameters.items[i]->mapped = spvb_opt_map(state, call->operands[i + 1]);
    }
    uint32_t result =
        spvb_opt_push_slots(state, NULL, opt_global_of(state->opt, call->type)->leaves);
    opt_open_block block = spvb_opt_open_block(state);
    state->frame = (opt_frame){.returns = block.made->exit,
                               .result_slot = result,
                               .inlined_at = spvb_opt_describe_call(state->opt, line, scope)};
    enter_frame(state, callee);
    spvb_opt_walk(state, &callee->body);
    state->frame = caller;
    state->line = line;
    state->scope = scope;
    spvb_opt_close_block(state, block);
    if (state->is_reachable && has_result) {
        define(state, call,
               keep_non_uniform(state, call, spvb_opt_read_slots(state, result, call->type)));
    }
    state->slot_count = result;
}

static void walk_return(rebuilder *state, const opt_node *node)
{
    if (node->count) {
        opt_value value = spvb_opt_map(state, node->operands[0]);
        spvb_opt_write_slots(state, state->frame.result_slot, opt_type_of(state->opt, value),
                             value);
    }
    spvb_opt_jump(state, state->frame.returns);
}

static void walk_construct(rebuilder *state, opt_construct *old)
{
    if (old->kind == OPT_IF) {
        spvb_opt_walk_if(state, old);
    } else if (old->kind == OPT_SWITCH) {
        spvb_opt_walk_switch(state, old);
    } else if (old->kind == OPT_LOOP) {
        spvb_opt_walk_loop(state, old);
    } else {
        opt_open_block block = spvb_opt_open_block(state);
        spvb_opt_map_exit(state, old, block.made);
        spvb_opt_walk(state, &old->regions[0]);
        spvb_opt_close_block(state, block);
    }
    if (state->is_reachable) {
        spvb_opt_take_arguments(state, old->exit);
    }
}

void spvb_opt_walk_node(rebuilder *state, opt_node *node)
{
    const opt_function *callee = opt_inlined_callee(state->opt, node);
    uint32_t opcode = node->opcode;

    state->steps += opcode != OPT_DEBUG && opcode != SpvOpNop;
    if (opcode == OPT_CONSTRUCT) {
        walk_construct(state, node->construct);
    } else if (callee) {
        inline_call(state, node, callee);
    } else if (opcode == OPT_DEBUG) {
        spvb_opt_walk_debug_info(state, node);
    } else if (state->frame.returns && (opcode == SpvOpReturn || opcode == SpvOpReturnValue)) {
        walk_return(state, node);
    } else if (opcode == SpvOpUnreachable) {
        spvb_opt_end_path(state);
    } else if (opcode != SpvOpNop) {
        define(state, node, evaluate(state, node));
        state->is_reachable = !spvb_opcode_has(opcode, SPVB_IS_TERMINATOR);
    }
}

opt_label *spvb_opt_walk(rebuilder *state, const opt_region *region)
{
    for (opt_node *node = region->first; node && state->is_reachable; node = node->next) {
        state->line = node->line;
        state->scope = node->scope && state->frame.inlined_at
                           ? spvb_opt_inline_scope(state->opt, node->scope, state->frame.inlined_at)
                           : node->scope;
        if (node->opcode != OPT_JUMP) {
            spvb_opt_walk_node(state, node);
            continue;
        }
        spvb_opt_pass_arguments(state, node);
        if (!node->target->mapped) {
            return node->target;
        }
        spvb_opt_jump(state, node->target->mapped);
    }
    return NULL;
}

static void start_privates(rebuilder *state)
{
    optimizer *opt = state->opt;

    spvb_opt_push_slots(state, opt->privates.items + OPT_FIRST_SLOT,
                        opt->privates.count - OPT_FIRST_SLOT);
    for (uint32_t i = 0; i < opt->promoted.count; i++) {
        const spvb_instruction *variable = spvb_lookup(state->module, opt->promoted.items[i]);
        uint32_t slot = opt_global_of(opt, variable->result)->slot;
        spvb_id type = spvb_pointee(state->module, variable->type);

        if (slot && variable->count > 1) {
            spvb_opt_write_slots(state, slot, type, variable->operands[1]);
        }
    }
}

void spvb_opt_rebuild(optimizer *opt, const opt_function *source, opt_round round)
{
    opt_function *made = opt->function;
    rebuilder state = {opt, opt->module, round, .is_reachable = true};
    bool has_privates = round.is_first && source->is_entry_point;

    state.cursor.link = &made->body.first;
    spvb_opt_enter_block(&state, 0);
    spvb_opt_start_slots(&state, opt->privates.count + source->stack_slots);
    spvb_opt_push_slots(&state, NULL, OPT_FIRST_SLOT);
    opt_renew(&state, OPT_MEMORY_SLOT);
    if (round.legalizes) {
        spvb_opt_set(&state, OPT_TARGET_SLOT, spvb_word_constant(opt->module, 0));
    }
    if (has_privates) {
        start_privates(&state);
    }
    for (uint32_t i = 0; i < source->parameters.count; i++) {
        opt_node *old = source->parameters.items[i];
        opt_node *parameter = spvb_opt_new_node(opt, old->opcode, old->type, 0);
        parameter->original = old->original;
        parameter->marks = old->marks;
        old->mapped = parameter->self;
        SPVB_PUSH(opt->arena, &made->parameters, parameter);
    }
    enter_frame(&state, source);
    spvb_opt_walk(&state, &source->body);
    spvb_map_clear(opt->arena, &state.numbers);
}
