/* Brings values to their uses after edges have been rerouted.
 *
 * Three things have to travel, and each is taken as a variable with writes and reads:
 * - the selector, from the jumps to the guards;
 * - the inputs of a phi, from its old predecessors to its new ones;
 * - a value, to the uses that it no longer dominates, as behind a loop with two exits.
 *
 * A search back from the reads finds the joins that need a phi. The paths that pass no write are
 * never taken, and get OpUndef. Many values that each pass many joins would make the code
 * quadratic, so the search has a budget, and past that the variable becomes a real one.
 *
 * Images, samplers and logical pointers can go through neither. They are computed again where they
 * are used, from operands that can. */
#include "postprocess/control_flow/values.h"

#include "builder/places/places.h"
#include "postprocess/control_flow/structure.h"

#include <stdlib.h>

enum {
    /* The phi inputs that a variable may take: this many, and for each write and read so many. */
    BASE_BUDGET = 48,
    BUDGET_PER_ACCESS = 6,
    MOST_PHI_PREDECESSORS = SPVB_LIMIT_ELEMENTS / 2,
};

/* What a block has of the variable at hand, if `variable` is that one's number. */
typedef struct slot {
    uint32_t variable;
    spvb_id value; /* At its end. SPVB_NO_ID if it is undefined, or not known yet. */
    bool is_written;
} slot;

typedef struct repairer {
    spvb_pass *pass;
    spvb_module *module;
    spvb_cfg *cfg;
    spvb_id first_new_label;
    spvb_dominator_tree dominators; /* Numbered by the order of the blocks. */
    slot *slots;

    /* Of the variable at hand. */
    uint32_t variable;
    const spvb_block *definition; /* If it is one value. Otherwise it passes only new blocks. */
    spvb_word_array joins;
    spvb_word_array inputs;

    /* The values that have uses which they do not dominate. */
    SPVB_ARRAY(cf_variable *) strays;
    spvb_map strays_by_value;
    spvb_map copies; /* A value and a label -> its copy in that block. */
    SPVB_ARRAY(spvb_instruction *) unchecked_copies;
} repairer;

void spvb_cf_move_to_end(spvb_module *module, const spvb_block *block)
{
    spvb_instruction *last = spvb_before(module, block->terminator);

    module->cursor = spvb_is_merge(last) ? spvb_before(module, last) : last;
}

spvb_id spvb_cf_add_variable(const spvb_cfg *cfg, spvb_id type)
{
    spvb_module *module = cfg->module;
    spvb_id pointer_type = spvb_pointer_type(module, SpvStorageClassFunction, type);
    spvb_id variable = spvb_new_id(module);

    spvb_link(module, cfg->blocks.items[0].label, SpvOpVariable, pointer_type, variable,
              SPVB_WORDS(SpvStorageClassFunction));
    return spvb_allow_aliases(module, variable);
}

spvb_instruction *spvb_cf_next_phi(const spvb_module *module, const spvb_instruction *after)
{
    spvb_instruction *each = spvb_after(module, after);

    while (!spvb_is_code(module, each)) {
        each = spvb_after(module, each);
    }
    return each->opcode == SpvOpPhi ? each : NULL;
}

static bool is_opaque(const spvb_module *module, spvb_id type)
{
    switch (spvb_opcode_of(module, spvb_innermost_element(module, type))) {
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
    case SpvOpTypeAccelerationStructureKHR:
    case SpvOpTypeTensorARM:
        return true;
    default:
        return false;
    }
}

void spvb_cf_require_movable(spvb_pass *pass, const spvb_instruction *phi)
{
    if (is_opaque(pass->module, phi->type)) {
        spvb_refuse(
            pass, phi,
            "gives an image, a sampler or the like, which cannot be carried along the paths "
            "that structured control flow needs. Load it from its descriptor where it is "
            "used");
    }
}

static uint32_t index_of(const repairer *state, const spvb_block *block)
{
    return (uint32_t)(block - state->cfg->blocks.items);
}

/* The first dominator of `block` that comes behind `limit`, as `block` does. */
static const spvb_block *dominator_after(const repairer *state, const spvb_block *block,
                                         const spvb_block *limit)
{
    return &state->cfg->blocks.items[spvb_dominator_after(
        &state->dominators, index_of(state, block), index_of(state, limit))];
}

static bool dominates(const repairer *state, const spvb_block *a, const spvb_block *b)
{
    return a == b ||
           (a < b &&
            state->dominators.items[index_of(state, dominator_after(state, b, a))].parent ==
                index_of(state, a));
}

/* The blocks are in topological order, but for back edges, which change no dominator. */
static void find_dominators(repairer *state)
{
    for (uint32_t i = 0; i < state->cfg->blocks.count; i++) {
        const spvb_block_list *sources = &state->cfg->blocks.items[i].predecessors;
        uint32_t dominator = sources->count ? index_of(state, sources->items[0]) : 0;

        for (uint32_t j = 1; j < sources->count && index_of(state, sources->items[j]) < i; j++) {
            dominator = spvb_common_dominator(&state->dominators, dominator,
                                              index_of(state, sources->items[j]));
        }
        spvb_add_dominator_node(state->cfg->arena, &state->dominators, dominator);
    }
}

/* The slot of a block, if the variable at hand has come by. */
static slot *slot_of(const repairer *state, const spvb_block *block)
{
    slot *found = block ? &state->slots[index_of(state, block)] : NULL;

    return found && found->variable == state->variable ? found : NULL;
}

/* The write or the join that decides what the variable holds in `block`. NULL if nothing does. */
static const spvb_block *source_for(const repairer *state, const spvb_block *block)
{
    const spvb_block *definition = state->definition;

    if (!definition) {
        return slot_of(state, block) || block->label->result >= state->first_new_label ? block
                                                                                       : NULL;
    }
    if (block < definition) {
        return NULL;
    }
    return dominates(state, definition, block) ? definition
                                               : dominator_after(state, block, definition);
}

static void require_value(repairer *state, const spvb_block *block)
{
    const spvb_block *source = source_for(state, block);

    if (source && !slot_of(state, source)) {
        state->slots[index_of(state, source)] = (slot){.variable = state->variable};
        SPVB_PUSH(state->cfg->arena, &state->joins, index_of(state, source));
    }
}

/* Lists the joins between the writes and the reads. False if they take too many inputs. */
static bool find_joins(repairer *state, const cf_variable *variable, size_t budget)
{
    state->joins.count = 0;
    for (uint32_t i = 0; i < variable->reads.count; i++) {
        require_value(state, spvb_block_of(state->cfg, variable->reads.items[i].label));
    }
    for (uint32_t i = 0; i < state->joins.count; i++) {
        const spvb_block_list *sources =
            &state->cfg->blocks.items[state->joins.items[i]].predecessors;

        if (sources->count > budget || sources->count > MOST_PHI_PREDECESSORS) {
            return false;
        }
        budget -= sources->count;
        for (uint32_t j = 0; j < sources->count; j++) {
            require_value(state, sources->items[j]);
        }
    }
    return true;
}

static spvb_id value_in(const repairer *state, const spvb_block *block)
{
    const slot *source = slot_of(state, source_for(state, block));

    return source ? source->value : SPVB_NO_ID;
}

/* A logical pointer must not be undefined, but it may be null. */
static spvb_id or_undefined(spvb_module *module, spvb_id value, spvb_id type)
{
    bool is_logical = spvb_is_pointer(module, type) &&
                      spvb_storage_class(module, type) != SpvStorageClassPhysicalStorageBuffer;

    return value ? value
                 : spvb_declare(module, is_logical ? SpvOpConstantNull : SpvOpUndef, type,
                                SPVB_NO_WORDS);
}

static spvb_id add_phi(repairer *state, const spvb_block *join, spvb_id type)
{
    spvb_module *module = state->module;
    spvb_id result = spvb_new_id(module);

    /* A back edge brings the phi itself. */
    slot_of(state, join)->value = result;
    state->inputs.count = 0;
    for (uint32_t i = 0; i < join->predecessors.count; i++) {
        const spvb_block *source = join->predecessors.items[i];

        if (cf_is_new_predecessor(join, i)) {
            spvb_id value = or_undefined(module, value_in(state, source), type);
            SPVB_PUSH(state->cfg->arena, &state->inputs, value);
            SPVB_PUSH(state->cfg->arena, &state->inputs, source->label->result);
        }
    }
    spvb_link(module, join->label, SpvOpPhi, type, result, SPVB_WORDS_OF(state->inputs));
    spvb_note_change(state->pass, "phis added");
    return result;
}

/* Where one value meets only undefined ones, it takes a phi just to dominate what follows. That is
 * left to the last step, which finds the cases in which it does so anyway. */
static spvb_id joined_value(repairer *state, const spvb_block *join, spvb_id type)
{
    spvb_id sole = SPVB_NO_ID;

    for (uint32_t i = 0; i < join->predecessors.count; i++) {
        spvb_id value = value_in(state, join->predecessors.items[i]);

        if (value && (state->definition || (sole && value != sole))) {
            return add_phi(state, join, type);
        }
        sole = value ? value : sole;
    }
    return sole;
}

static int compare_words(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;

    return (first > second) - (first < second);
}

static void carry_in_phis(repairer *state, const cf_variable *variable)
{
    if (state->joins.count) {
        qsort(state->joins.items, state->joins.count, sizeof(uint32_t), compare_words);
    }
    for (uint32_t i = 0; i < state->joins.count; i++) {
        const spvb_block *join = &state->cfg->blocks.items[state->joins.items[i]];
        spvb_id value = joined_value(state, join, variable->type);

        slot_of(state, join)->value = value;
    }
    for (uint32_t i = 0; i < variable->reads.count; i++) {
        const cf_read *read = &variable->reads.items[i];
        spvb_id value = value_in(state, spvb_block_of(state->cfg, read->label));

        *read->word = or_undefined(state->module, value, variable->type);
    }
}

/* Puts the cursor where an operand of `user` can be computed. For a phi, `block` is the input's. */
static void move_to_use(spvb_module *module, const spvb_block *block, const spvb_instruction *user)
{
    if (user->opcode == SpvOpPhi || user == block->terminator) {
        spvb_cf_move_to_end(module, block);
    } else {
        module->cursor = spvb_before(module, user);
    }
}

static void carry_in_memory(const repairer *state, const cf_variable *variable)
{
    spvb_module *module = state->module;
    spvb_id pointer = spvb_cf_add_variable(state->cfg, variable->type);

    for (uint32_t i = 0; i < variable->writes.count; i++) {
        const cf_write *write = &variable->writes.items[i];

        spvb_cf_move_to_end(module, spvb_block_of(state->cfg, write->label));
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(pointer, write->value));
    }
    for (uint32_t i = 0; i < variable->reads.count; i++) {
        const cf_read *read = &variable->reads.items[i];
        const spvb_block *block = spvb_block_of(state->cfg, read->label);
        const slot *own = slot_of(state, block);

        move_to_use(module, block, read->user);
        *read->word = own && own->is_written
                          ? own->value
                          : spvb_code(module, SpvOpLoad, variable->type, SPVB_WORDS(pointer));
    }
    spvb_note_change(state->pass, "variables added");
}

static size_t budget_for(const cf_variable *variable)
{
    return BASE_BUDGET +
           BUDGET_PER_ACCESS * ((size_t)variable->writes.count + variable->reads.count);
}

static void carry(repairer *state, const cf_variable *variable, size_t budget)
{
    state->variable++;
    for (uint32_t i = 0; i < variable->writes.count; i++) {
        const cf_write *write = &variable->writes.items[i];

        state->slots[index_of(state, spvb_block_of(state->cfg, write->label))] =
            (slot){state->variable, write->value, true};
    }
    if (find_joins(state, variable, budget)) {
        carry_in_phis(state, variable);
    } else {
        carry_in_memory(state, variable);
    }
}

/* Gives a phi of the input an input for each new predecessor. `inputs` is memory to reuse. */
static spvb_instruction *rebuild_phi(repairer *state, const spvb_block *block,
                                     spvb_instruction *phi, cf_variable *inputs)
{
    spvb_arena *arena = state->cfg->arena;

    inputs->type = phi->type;
    inputs->writes.count = inputs->reads.count = state->inputs.count = 0;
    for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
        if (spvb_block_of(state->cfg, phi->operands[i + 1])) {
            SPVB_PUSH(arena, &inputs->writes, (cf_write){phi->operands[i + 1], phi->operands[i]});
        }
    }
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        spvb_id label = block->predecessors.items[i]->label->result;

        if (label >= state->first_new_label) {
            spvb_cf_require_movable(state->pass, phi);
        }
        if (cf_is_new_predecessor(block, i)) {
            SPVB_PUSH(arena, &state->inputs, SPVB_NO_ID);
            SPVB_PUSH(arena, &state->inputs, label);
        }
    }
    phi = spvb_rewrite(state->module, phi, SpvOpPhi, phi->type, SPVB_WORDS_OF(state->inputs));
    for (uint32_t i = 0; i < phi->count; i += 2) {
        SPVB_PUSH(arena, &inputs->reads, (cf_read){phi->operands[i + 1], phi, &phi->operands[i]});
    }
    carry(state, inputs, budget_for(inputs));
    return phi;
}

static void rebuild_phis(repairer *state)
{
    cf_variable inputs = {0};

    /* New phis go into earlier blocks, except on the way to a back edge. */
    for (uint32_t i = 0; i < state->cfg->blocks.count; i++) {
        const spvb_block *block = &state->cfg->blocks.items[i];

        for (spvb_instruction *phi = spvb_cf_next_phi(state->module, block->label); phi;
             phi = spvb_cf_next_phi(state->module, phi)) {
            if (phi->result < state->first_new_label) {
                phi = rebuild_phi(state, block, phi, &inputs);
            }
        }
    }
}

/* A logical pointer that is chosen, loaded or returned is a variable pointer, which a phi can take.
 */
static bool must_be_recomputed(const spvb_module *module, const spvb_instruction *definition)
{
    SpvOp opcode = definition->opcode;

    if (!spvb_is_pointer(module, definition->type)) {
        return is_opaque(module, definition->type);
    }
    return spvb_storage_class(module, definition->type) != SpvStorageClassPhysicalStorageBuffer &&
           opcode != SpvOpPhi && opcode != SpvOpSelect && opcode != SpvOpLoad &&
           opcode != SpvOpFunctionCall && !spvb_opcode_is_variable(opcode);
}

/* Returns a copy of `definition` in front of the user. Its own operands are yet to be checked. */
static spvb_id recompute(repairer *state, const spvb_block *block, const spvb_instruction *user,
                         const spvb_instruction *definition)
{
    spvb_module *module = state->module;

    if (definition->opcode == SpvOpPhi || definition->opcode == SpvOpFunctionCall) {
        spvb_cf_require_movable(state->pass, definition);
    }
    move_to_use(module, block, user);
    spvb_id copy =
        spvb_code(module, definition->opcode, definition->type, spvb_words_of(definition));
    spvb_copy_decorations(module, definition->result, copy);
    SPVB_PUSH(state->cfg->arena, &state->unchecked_copies, module->cursor);
    spvb_note_change(state->pass, "values computed again");
    return copy;
}

static void add_stray_use(repairer *state, const spvb_instruction *definition,
                          const spvb_block *defining, cf_read read)
{
    spvb_arena *arena = state->cfg->arena;
    cf_variable *stray = spvb_map_get_pointer(&state->strays_by_value, definition->result);

    if (!stray) {
        stray = spvb_arena_object(arena, sizeof *stray);
        stray->type = definition->type;
        SPVB_PUSH(arena, &stray->writes, (cf_write){defining->label->result, definition->result});
        SPVB_PUSH(arena, &state->strays, stray);
        spvb_map_set_pointer(arena, &state->strays_by_value, definition->result, stray);
    }
    SPVB_PUSH(arena, &stray->reads, read);
}

/* With `shares_copies`, the user comes behind all that have been checked in its block. */
static void check_use(repairer *state, const spvb_block *block, spvb_instruction *user,
                      uint32_t *word, bool shares_copies)
{
    spvb_module *module = state->module;
    const spvb_block *defining = spvb_block_of(state->cfg, *word);
    const spvb_instruction *definition = spvb_lookup(module, *word);

    if (!defining || !definition->type || dominates(state, defining, block)) {
        return;
    }
    if (spvb_is_debug_info(module, user)) {
        spvb_remove(module, user);
    } else if (!must_be_recomputed(module, definition)) {
        add_stray_use(state, definition, defining, (cf_read){block->label->result, user, word});
    } else if (shares_copies) {
        uint64_t key = spvb_key_pair(*word, block->label->result);
        spvb_id known = spvb_map_get(&state->copies, key);

        *word = known ? known : recompute(state, block, user, definition);
        spvb_map_set(state->cfg->arena, &state->copies, key, *word);
    } else {
        *word = recompute(state, block, user, definition);
    }
}

static void check_copies(repairer *state, const spvb_block *block)
{
    while (state->unchecked_copies.count) {
        spvb_instruction *copy = SPVB_POP(&state->unchecked_copies);

        SPVB_EACH_ID (state->module, copy, operand) {
            check_use(state, block, copy, operand.word, false);
        }
    }
}

static void check_user(repairer *state, const spvb_block *block, spvb_instruction *user)
{
    bool is_phi = user->opcode == SpvOpPhi;

    SPVB_EACH_ID (state->module, user, operand) {
        if (is_phi && operand.index % 2 == 0) {
            block = spvb_block_of(state->cfg, operand.word[1]);
        }
        if (!block) {
            spvb_refuse(state->pass, user, "names a parent that is no block of its function");
        }
        check_use(state, block, user, operand.word, !is_phi);
        check_copies(state, block);
    }
}

static void carry_stray_values(repairer *state)
{
    spvb_cfg *cfg = state->cfg;

    /* To learn the blocks of the values that have been added. */
    spvb_read_cfg(cfg, cfg->function);
    spvb_id first_copy = state->module->definitions.count;
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        const spvb_block *block = &cfg->blocks.items[i];

        SPVB_EACH_BETWEEN (state->module, block->label, block->end, user) {
            if (user->result < first_copy) {
                check_user(state, block, user);
            }
        }
    }
    for (uint32_t i = 0; i < state->strays.count; i++) {
        const cf_variable *stray = state->strays.items[i];

        state->definition = spvb_block_of(cfg, stray->writes.items[0].label);
        carry(state, stray, budget_for(stray));
    }
}

void spvb_cf_repair_values(spvb_pass *pass, spvb_cfg *cfg, spvb_id first_new_label,
                           const cf_variable *selector)
{
    spvb_read_cfg(cfg, cfg->function);
    repairer state = {.pass = pass,
                      .module = pass->module,
                      .cfg = cfg,
                      .first_new_label = first_new_label,
                      .slots = SPVB_NEW(cfg->arena, slot, cfg->blocks.count)};

    find_dominators(&state);
    /* There is only one selector, so its phis are linear in the code. */
    carry(&state, selector, SIZE_MAX);
    rebuild_phis(&state);
    carry_stray_values(&state);
}
