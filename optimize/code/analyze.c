/* Prepares a function for a round: gives it a frame of slots, and finds what rebuild.c must know
 * before it reaches the code.
 *
 * - Which parts of variables are pinned to memory. In `s.list[i] = s.count`, `list` is pinned by
 *   its run-time index, and `count` becomes an SSA value.
 * - Which slots each loop may store to, since those need a phi at its header.
 * - Which values escape: they are used outside of their region, as one from a loop's body may be
 *   after the loop. Unrolling and the removal of far jumps add paths on which such a value is
 *   another or none. So it goes through slots, and gets its phis as a variable does.
 * - When each slot is last used, so that it gets no phis after that.
 *
 * Callees that are inlined are analyzed first, and a call takes over what they found. */
#include "optimize/code/debug.h"

typedef struct analyzer {
    optimizer *opt;
    opt_function *function;
    opt_region *region;
    opt_construct *innermost;
    uint32_t depth;
    uint32_t continue_depth;
    uint32_t callee_slots;
    uint32_t repeated; /* The operands that one use takes to be computed again. */
    uint32_t time;     /* Counts the nodes so far. */
} analyzer;

/* What a pointer leads to. */
typedef struct target {
    opt_space space;
    uint32_t slot;
    uint32_t leaves;
    bool is_inexact;
} target;

static void walk_region(analyzer *state, opt_region *region);

static void add_leaves(optimizer *opt, opt_slots *slots, spvb_id type)
{
    if (!opt_global_of(opt, type)->is_split) {
        SPVB_PUSH(opt->arena, slots, (opt_slot){.type = type});
        return;
    }
    for (uint32_t i = 0, count = spvb_part_count(opt->module, type); i < count; i++) {
        add_leaves(opt, slots, spvb_part_type(opt->module, type, i));
    }
}

/* Returns the first. */
static uint32_t add_slots(optimizer *opt, opt_slots *slots, spvb_id type)
{
    uint32_t first = slots->count;

    add_leaves(opt, slots, type);
    for (uint32_t i = first; i < slots->count; i++) {
        slots->items[i].from_first = i - first;
    }
    return first;
}

/* Whether `inner` is the first part of `outer`, or of its first part, and so on. */
static bool starts_with(const optimizer *opt, spvb_id outer, spvb_id inner)
{
    while (outer != inner && opt_global_of(opt, outer)->is_split) {
        outer = spvb_part_type(opt->module, outer, 0);
    }
    return outer == inner;
}

/* Of two pinned parts, either one holds the other or they are apart. A lane pins its vector. */
static void pin_slots(const optimizer *opt, opt_slot *first, spvb_id type, bool exposes)
{
    opt_slot *start = first - first->from_pin;

    type = opt_global_of(opt, type)->is_split ? type : first->type;
    if (start == first && type != start->pinned_type &&
        (!start->is_pinned || starts_with(opt, type, start->pinned_type))) {
        for (uint32_t i = 0; i < opt_global_of(opt, type)->leaves; i++) {
            exposes |= first[i].is_exposed;
            first[i].is_pinned = true;
            first[i].pinned_type = i ? SPVB_NO_ID : type;
            first[i].from_pin = i;
        }
    }
    start->is_exposed |= exposes;
}

static uint32_t add_variable(optimizer *opt, opt_slots *slots, spvb_id pointer_type, spvb_id id)
{
    spvb_id type = spvb_pointee(opt->module, pointer_type);
    uint32_t first = add_slots(opt, slots, type);

    slots->items[first].variable = id;
    if (opt_global_of(opt, id)->marks & (OPT_VOLATILE | OPT_COHERENT)) {
        pin_slots(opt, &slots->items[first], type, true);
    }
    return first;
}

void spvb_opt_add_private(optimizer *opt, const spvb_instruction *variable)
{
    opt_global_of(opt, variable->result)->slot =
        add_variable(opt, &opt->privates, variable->type, variable->result);
    SPVB_PUSH(opt->arena, &opt->promoted, variable->result);
}

static target target_of(const optimizer *opt, opt_value pointer)
{
    const opt_node *node = opt_node_of(opt, pointer);

    if (node) {
        return (target){node->space, node->slot, node->leaves, node->is_inexact};
    }
    uint32_t slot = opt_global_of(opt, pointer)->slot;
    if (!slot) {
        return (target){.space = OPT_ELSEWHERE};
    }
    spvb_id type = spvb_pointee(opt->module, spvb_value_type(opt->module, pointer));
    return (target){OPT_IN_PRIVATES, slot, opt_global_of(opt, type)->leaves, false};
}

/* Pins the part of type `type` that a pointer leads to. An inexact pointer leads into a part that
 * is pinned already, so it can only add that the part is exposed. */
static void pin(analyzer *state, target at, spvb_id type, bool exposes)
{
    opt_slots *slots = at.space == OPT_IN_FRAME ? &state->function->frame : &state->opt->privates;

    if (at.space == OPT_IN_PARAMETER) {
        state->function->parameter_uses[at.slot] |= OPT_PINS | (exposes ? OPT_EXPOSES : 0);
    } else if (at.space && at.is_inexact) {
        slots->items[at.slot - slots->items[at.slot].from_pin].is_exposed |= exposes;
    } else if (at.space) {
        pin_slots(state->opt, &slots->items[at.slot], type, exposes);
    }
}

static void note_write(analyzer *state, target at)
{
    if (at.space == OPT_IN_PARAMETER) {
        state->function->parameter_uses[at.slot] |= OPT_WRITES;
    }
    if (at.space) {
        opt_write write = {at.space, at.slot, at.leaves};
        SPVB_PUSH(state->opt->arena, &state->function->writes, write);
    }
}

static void use_pointer(analyzer *state, opt_value pointer, unsigned uses)
{
    optimizer *opt = state->opt;
    target at = target_of(opt, pointer);

    if (at.space && (uses & OPT_PINS)) {
        pin(state, at, spvb_pointee(opt->module, opt_type_of(opt, pointer)), uses & OPT_EXPOSES);
    }
    if (uses & OPT_WRITES) {
        note_write(state, at);
    }
}

/* A pointer to a lane of a vector stays with the vector's slot, whatever its index. */
static void follow_chain(analyzer *state, opt_node *chain)
{
    optimizer *opt = state->opt;
    target at = target_of(opt, chain->operands[0]);
    spvb_id type = spvb_pointee(opt->module, opt_type_of(opt, chain->operands[0]));

    for (uint32_t i = 1; at.space && !at.is_inexact && i < chain->count; i++) {
        uint64_t index = 0;
        if (opt_global_of(opt, type)->is_split && chain->operands[i] < OPT_FIRST_NODE &&
            spvb_constant_bits(opt->module, chain->operands[i], &index) &&
            index < spvb_part_count(opt->module, type)) {
            at.slot += at.space == OPT_IN_PARAMETER
                           ? 0
                           : spvb_opt_leaves_before(opt, type, (uint32_t)index);
            type = spvb_part_type(opt->module, type, (uint32_t)index);
            at.leaves = opt_global_of(opt, type)->leaves;
        } else if (spvb_opcode_of(opt->module, type) != SpvOpTypeVector) {
            pin(state, at, type, false);
            at.is_inexact = true;
        }
    }
    chain->space = (uint8_t)at.space;
    chain->slot = at.slot;
    chain->leaves = at.leaves;
    chain->is_inexact = at.is_inexact;
}

static void follow_call(analyzer *state, const opt_node *call, const opt_function *callee)
{
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        use_pointer(state, call->operands[i + 1], callee->parameter_uses[i]);
    }
    for (uint32_t i = 0; i < callee->private_writes.count; i++) {
        SPVB_PUSH(state->opt->arena, &state->function->writes, callee->private_writes.items[i]);
    }
    uint32_t slots = callee->stack_slots + opt_global_of(state->opt, call->type)->leaves;
    state->callee_slots = slots > state->callee_slots ? slots : state->callee_slots;
}

static void expose_operands(analyzer *state, const opt_node *node, uint32_t first)
{
    for (uint32_t i = first; i < node->count; i++) {
        if (opt_is_value(node, i)) {
            use_pointer(state, node->operands[i], OPT_PINS | OPT_EXPOSES | OPT_WRITES);
        }
    }
}

static void follow_pointers(analyzer *state, opt_node *node)
{
    const opt_function *callee = opt_inlined_callee(state->opt, node);

    if (opt_is_chain(node->opcode) || node->opcode == SpvOpCopyObject) {
        follow_chain(state, node);
    } else if (callee) {
        follow_call(state, node, callee);
    } else if (node->opcode == SpvOpStore && !opt_is_volatile(node)) {
        use_pointer(state, node->operands[0], OPT_WRITES);
        expose_operands(state, node, 1);
    } else if (node->opcode != SpvOpLoad || opt_is_volatile(node)) {
        expose_operands(state, node, 0);
    }
}

/* No phi may choose a handle or a logical pointer, so one that escapes is computed again from its
 * operands. That is sound for a load too, since descriptors never change. */
static bool can_be_repeated(const optimizer *opt, const opt_node *node)
{
    if (!opt_global_of(opt, node->type)->is_opaque) {
        return false;
    }
    if (node->opcode == SpvOpLoad) {
        return spvb_storage_class(opt->module, opt_type_of(opt, node->operands[0])) ==
               SpvStorageClassUniformConstant;
    }
    return opt_is_chain(node->opcode) || node->opcode == SpvOpCopyObject ||
           node->opcode == SpvOpSampledImage || node->opcode == SpvOpImage ||
           node->opcode == SpvOpImageTexelPointer;
}

/* A slot that gets its value at `defined`, or for 0 at any time, is needed all through each loop
 * that starts later and holds this use. */
static void note_use(analyzer *state, uint32_t slot, uint32_t defined)
{
    opt_slot *first = &state->function->frame.items[slot];

    first -= first->from_first;
    first->last_use = state->time;
    for (const opt_construct *each = state->innermost; each && each->node->time > defined;
         each = each->outer) {
        first->last_loop = each->kind == OPT_LOOP ? each : first->last_loop;
    }
}

static void use_value(analyzer *state, opt_value value, uint32_t depth)
{
    optimizer *opt = state->opt;
    opt_node *node = opt_node_of(opt, value);

    state->repeated = depth ? state->repeated + 1 : 0;
    if (node && (!node->region || state->repeated > OPT_MOST_DEPTH)) {
        spvb_opt_give_up(opt, "functions left as they are, for their control flow");
    }
    if (node && node->space == OPT_IN_FRAME) {
        note_use(state, node->slot, 0);
    }
    if (!node || (node->region->is_open && !node->escapes)) {
        return;
    }
    if (!node->escapes) {
        node->escapes = true;
        node->is_repeated = can_be_repeated(opt, node);
        node->slot =
            node->is_repeated ? node->slot : add_slots(opt, &state->function->frame, node->type);
    }
    if (!node->is_repeated) {
        note_use(state, node->slot, node->time);
    }
    for (uint32_t i = 0; node->is_repeated && i < node->count; i++) {
        if (opt_is_value(node, i)) {
            use_value(state, node->operands[i], depth + 1);
        }
    }
}

static void define(analyzer *state, opt_node *node, opt_region *region)
{
    node->time = ++state->time;
    node->region = region;
    node->slot = node->argument_slot = node->leaves = 0;
    node->space = OPT_ELSEWHERE;
    node->is_inexact = node->escapes = node->is_repeated = false;
    node->mapped = 0;
}

static void define_phis(analyzer *state, const opt_label *label, opt_region *region)
{
    for (opt_node *phi = label->phis; phi; phi = phi->next) {
        define(state, phi, region);
        phi->argument_slot = add_slots(state->opt, &state->function->frame, phi->type);
        state->function->frame.items[phi->argument_slot].last_use = UINT32_MAX;
    }
}

static void follow_jump(analyzer *state, const opt_node *jump)
{
    for (const opt_node *phi = jump->target->phis; phi; phi = phi->next) {
        opt_value argument = phi->operands[jump->operands[0]];
        use_value(state, argument, 0);
        use_pointer(state, argument, OPT_PINS | OPT_EXPOSES | OPT_WRITES);
    }
}

/* The phis of a loop's header count as part of its continue region, which is therefore open all
 * through the loop. */
static void walk_construct(analyzer *state, opt_construct *construct)
{
    bool is_loop = construct->kind == OPT_LOOP;

    for (uint32_t i = 0; i < construct->region_count; i++) {
        const opt_label *entry = construct->regions[i].entry;
        if (construct->kind == OPT_SWITCH || (is_loop && i == 0)) {
            follow_jump(state, entry->jumps.items[0]);
        }
    }
    construct->outer = state->innermost;
    construct->first_write = state->function->writes.count;
    state->innermost = construct;
    construct->regions[construct->region_count - 1].is_open = is_loop;
    for (uint32_t i = 0; i < construct->region_count; i++) {
        opt_region *region = &construct->regions[i];
        if (region->entry) {
            define_phis(state, region->entry, is_loop ? &construct->regions[1] : region);
        }
        state->continue_depth += is_loop && i == 1;
        walk_region(state, region);
    }
    state->continue_depth -= is_loop;
    state->innermost = construct->outer;
    construct->write_end = state->function->writes.count;
    construct->end_time = ++state->time;
    define_phis(state, construct->exit, state->region);
}

static void walk_node(analyzer *state, opt_node *node)
{
    for (uint32_t i = 0; node->opcode != OPT_DEBUG && i < node->count; i++) {
        if (opt_is_value(node, i)) {
            use_value(state, node->operands[i], 0);
        }
    }
    define(state, node, state->region);
    if (node->opcode == OPT_CONSTRUCT) {
        walk_construct(state, node->construct);
    } else if (node->opcode == OPT_JUMP) {
        follow_jump(state, node);
        state->function->needs_legalizing |=
            spvb_opt_detour(state->innermost, node->target) != NULL;
    } else if (node->opcode == SpvOpUnreachable) {
        state->function->needs_legalizing |= state->continue_depth > 0;
    } else if (node->opcode == OPT_DEBUG) {
        spvb_opt_analyze_debug_info(state->opt, node);
    } else {
        follow_pointers(state, node);
    }
}

static void walk_region(analyzer *state, opt_region *region)
{
    opt_region *outer = state->region;

    if (++state->depth > 2 * OPT_MOST_DEPTH) {
        spvb_opt_give_up(state->opt, "functions left as they are, for their depth");
    }
    state->region = region;
    region->is_open = true;
    for (opt_node *node = region->first; node; node = node->next) {
        walk_node(state, node);
        region->terminator = node;
    }
    region->is_open = false;
    state->region = outer;
    state->depth--;
}

/* Each range once, so that the lists do not double with every level of calls. */
static void list_private_writes(optimizer *opt, opt_function *function)
{
    spvb_map seen = {0};

    for (uint32_t i = 0; i < function->writes.count; i++) {
        opt_write write = function->writes.items[i];
        uint64_t key = spvb_key_pair(write.slot, write.leaves);
        if (write.space == OPT_IN_PRIVATES && !spvb_map_get(&seen, key)) {
            spvb_map_set(opt->arena, &seen, key, true);
            SPVB_PUSH(opt->arena, &function->private_writes, write);
        }
    }
}

void spvb_opt_analyze(optimizer *opt)
{
    opt_function *function = opt->function;
    analyzer state = {.opt = opt, .function = function};

    function->parameter_uses = SPVB_NEW(opt->arena, uint8_t, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        opt_node *parameter = function->parameters.items[i];
        define(&state, parameter, &function->body);
        parameter->slot = i;
        parameter->space =
            spvb_pointee(opt->module, parameter->type) ? OPT_IN_PARAMETER : OPT_ELSEWHERE;
    }
    for (opt_node *variable = function->variables; variable; variable = variable->next) {
        define(&state, variable, &function->body);
        variable->space = OPT_IN_FRAME;
        variable->slot = add_variable(opt, &function->frame, variable->type, variable->original);
        variable->leaves = function->frame.count - variable->slot;
    }
    uint32_t variable_slots = function->frame.count;
    walk_region(&state, &function->body);
    for (uint32_t i = 0; i < variable_slots; i++) {
        function->has_variables_to_promote |= !function->frame.items[i].is_pinned;
    }
    function->stack_slots = function->frame.count + state.callee_slots;
    if (function->is_inlined) {
        list_private_writes(opt, function);
    }
}
