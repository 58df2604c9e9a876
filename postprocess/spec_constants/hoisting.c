/* Turns code that depends only on constants into specialization constants: if-conversion for its
 * phis, and store-to-load forwarding for its temporary variables.
 *
 * glslang compiles part of a constant expression as code, wherever that is first used, and then
 * treats the result as a constant: in other constants, in other branches, in other functions.
 *
 *             OpBranchConditional %a %right %join
 *    %right = OpLabel
 *             OpBranch %join                          =>   %both = OpSpecConstantOp Select %a %b %a
 *     %join = OpLabel
 *     %both = OpPhi %bool %a %left %b %right
 *
 * Only a *stray* value is hoisted: one that is used where it is not available. So a valid module
 * stays as it is. A hoisted value keeps its id, and its branches and stores stay as dead code. */
#include "analysis/cfg.h"
#include "analysis/effects.h"
#include "postprocess/spec_constants/steps.h"

/* A function's variable, as far as its loads can be told from its stores. */
typedef struct temporary {
    spvb_id values[2];
    spvb_block *blocks[2];
    uint32_t store_count;
    bool escapes; /* It may be written in another way. */
} temporary;

/* What a phi or a load gives: `condition ? if_true : if_false`, and of that the part at `indices`.
 * Without a condition it is `if_true`. */
typedef struct source {
    spvb_id condition;
    spvb_id if_true;
    spvb_id if_false;
    spvb_words indices;
} source;

typedef enum verdict {
    UNKNOWN,
    OPEN, /* Its inputs are being looked at. */
    VARIES,
    CONSTANT,
    HOISTED,
} verdict;

typedef struct hoister {
    spvb_pass *pass;
    spvb_module *module;
    const bool *is_global;
    spvb_cfg cfg;
    spvb_map temporaries; /* By the id of a variable, or of an access chain straight into it. */
    spvb_map sources;     /* By the id of a phi or a load. */
    spvb_word_array strays;
    uint8_t *verdicts; /* By id. */
    spvb_word_array stack;
    spvb_word_array inputs;
} hoister;

static bool dominates(const spvb_cfg *cfg, const spvb_block *first, const spvb_block *second)
{
    return first->is_reachable && second->is_reachable &&
           spvb_common_dominator(&cfg->dominators, first->node, second->node) == first->node;
}

/* Whether `from` is only come to by edge `side` of the branch that decides the way into `join`. */
static bool is_on_side(const spvb_cfg *cfg, const spvb_block *join, const spvb_block *from,
                       uint32_t side)
{
    const spvb_block *target = join->dominator->successors.items[side];

    return target == join ? from == join->dominator
                          : target->predecessors.count == 1 && dominates(cfg, target, from);
}

/* The value that is `values[i]` when `join` is entered from `blocks[i]`. Zero if no one branch
 * decides that. */
static source find_choice(const spvb_cfg *cfg, const spvb_block *join, const spvb_id values[2],
                          spvb_block *const blocks[2])
{
    const spvb_block *header = join->is_reachable ? join->dominator : NULL;

    if (!header || !blocks[0] || !blocks[1] || blocks[0] == blocks[1] ||
        join->predecessors.count != 2 || header->successors.count != 2 ||
        header->terminator->opcode != SpvOpBranchConditional) {
        return (source){0};
    }
    for (uint32_t i = 0; i < 2; i++) {
        if (is_on_side(cfg, join, blocks[i], 0) && is_on_side(cfg, join, blocks[!i], 1)) {
            return (source){header->terminator->operands[0], values[i], values[!i], {0}};
        }
    }
    return (source){0};
}

static source source_of_phi(const spvb_cfg *cfg, const spvb_block *block,
                            const spvb_instruction *phi)
{
    const uint32_t *words = phi->operands;

    if (phi->count != 4) {
        return (source){.if_true = phi->count == 2 ? words[0] : SPVB_NO_ID};
    }
    spvb_block *const blocks[] = {spvb_block_of(cfg, words[1]), spvb_block_of(cfg, words[3])};
    return find_choice(cfg, block, (const spvb_id[]){words[0], words[2]}, blocks);
}

static bool leads_to(const spvb_block *block, const spvb_block *next)
{
    return block->successors.count == 1 && block->successors.items[0] == next;
}

static source source_of_load(const hoister *state, const spvb_block *block,
                             const spvb_instruction *load)
{
    const temporary *variable = spvb_map_get_pointer(&state->temporaries, load->operands[0]);
    const spvb_instruction *pointer = spvb_lookup(state->module, load->operands[0]);
    source found = {0};

    if (!variable || variable->escapes) {
        return found;
    }
    if (variable->store_count == 1) {
        found.if_true = variable->values[0];
    } else if (variable->store_count == 2 && leads_to(variable->blocks[0], block) &&
               leads_to(variable->blocks[1], block)) {
        found = find_choice(&state->cfg, block, variable->values, variable->blocks);
    }
    if (pointer->opcode == SpvOpAccessChain) {
        found.indices = (spvb_words){pointer->operands + 1, pointer->count - 1U};
    }
    return found;
}

static void note_store(temporary *variable, spvb_id value, spvb_block *block)
{
    if (variable->store_count < SPVB_COUNT_OF(variable->values)) {
        variable->values[variable->store_count] = value;
        variable->blocks[variable->store_count] = block;
    }
    variable->store_count++;
}

static void note_variable(hoister *state, const spvb_instruction *declaration, spvb_block *block)
{
    temporary *variable = SPVB_NEW(&state->pass->scratch, temporary, 1);

    if (declaration->count > 1) {
        note_store(variable, declaration->operands[1], block);
    }
    spvb_map_set_pointer(&state->pass->scratch, &state->temporaries, declaration->result, variable);
}

static void note_access(hoister *state, const spvb_operand *use, spvb_block *block)
{
    const spvb_instruction *user = use->instruction;
    temporary *variable = spvb_map_get_pointer(&state->temporaries, *use->word);
    bool is_whole = use->index == 0 && spvb_opcode_of(state->module, *use->word) == SpvOpVariable;

    if (!variable || user->opcode == SpvOpLoad ||
        spvb_is_debug_or_non_semantic(state->module, user)) {
        return;
    }
    if (is_whole && user->opcode == SpvOpStore) {
        note_store(variable, user->operands[1], block);
    } else if (is_whole && user->opcode == SpvOpAccessChain) {
        spvb_map_set_pointer(&state->pass->scratch, &state->temporaries, user->result, variable);
    } else {
        variable->escapes = true;
    }
}

static void note_if_stray(hoister *state, const spvb_operand *use, const spvb_block *block)
{
    const spvb_block *home = spvb_block_of(&state->cfg, *use->word);

    if (use->instruction->opcode == SpvOpPhi && use->index + 1 < use->instruction->count) {
        block = spvb_block_of(&state->cfg, use->word[1]);
    }
    if (!home || (block && block->is_reachable && !dominates(&state->cfg, home, block))) {
        SPVB_PUSH(&state->pass->scratch, &state->strays, *use->word);
    }
}

static void read_uses(hoister *state, spvb_block *block)
{
    spvb_module *module = state->module;

    SPVB_EACH_BETWEEN (module, block->label, block->end, each) {
        if (each->opcode == SpvOpVariable) {
            note_variable(state, each, block);
        }
        SPVB_EACH_ID (module, each, use) {
            if (spvb_is_local(module, state->is_global, *use.word)) {
                note_access(state, &use, block);
                note_if_stray(state, &use, block);
            }
        }
    }
}

static void read_sources(hoister *state, const spvb_block *block)
{
    spvb_arena *arena = &state->pass->scratch;

    SPVB_EACH_BETWEEN (state->module, block->label, block->end, each) {
        source found = {0};
        if (each->opcode == SpvOpPhi) {
            found = source_of_phi(&state->cfg, block, each);
        } else if (each->opcode == SpvOpLoad) {
            found = source_of_load(state, block, each);
        }
        if (found.if_true) {
            spvb_map_set_pointer(arena, &state->sources, each->result,
                                 spvb_arena_copy(arena, &found, 1, sizeof found));
        }
    }
}

static void read_function(hoister *state, spvb_instruction *function)
{
    spvb_cfg *cfg = &state->cfg;

    spvb_read_cfg(cfg, function);
    if (cfg->blocks.count) {
        spvb_find_dominators(cfg);
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        read_uses(state, &cfg->blocks.items[i]);
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        read_sources(state, &cfg->blocks.items[i]);
    }
    spvb_map_clear(&state->pass->scratch, &state->temporaries);
}

static spvb_id indexed_type(const spvb_module *module, spvb_id type, spvb_id index)
{
    uint64_t member = 0;

    spvb_constant_bits(module, index, &member);
    return spvb_part_type(module, type, (uint32_t)member);
}

/* Whether an OpSpecConstantOp can choose the part at each of a load's indices. */
static bool can_index(const spvb_module *module, const source *from)
{
    spvb_id type = spvb_value_type(module, from->if_true);

    for (size_t i = 0; i < from->indices.count; i++) {
        uint32_t count = spvb_part_count(module, type);
        if (!count || count > SPVB_MOST_SELECTED_PARTS) {
            return false;
        }
        type = indexed_type(module, type, from->indices.data[i]);
    }
    return type != SPVB_NO_ID;
}

static bool is_operation(const spvb_module *module, const spvb_instruction *instruction)
{
    unsigned effects = spvb_effects_of(module, instruction) & SPVB_ALL_EFFECTS;

    return instruction->type && !(effects & ~SPVB_MAY_TRAP) && !spvb_is_extended(instruction) &&
           instruction->opcode != SpvOpUndef && instruction->opcode != SpvOpPoisonKHR;
}

/* Lists in `inputs` all that a value depends on. False if it varies whatever those are. */
static bool list_inputs(hoister *state, spvb_id value)
{
    spvb_arena *arena = &state->pass->scratch;
    spvb_instruction *definition = spvb_lookup(state->module, value);
    const source *from = spvb_map_get_pointer(&state->sources, value);

    state->inputs.count = 0;
    if (!from) {
        SPVB_EACH_ID (state->module, definition, operand) {
            SPVB_PUSH(arena, &state->inputs, *operand.word);
        }
        return spvb_opcode_has(definition->opcode, SPVB_IS_CONSTANT) ||
               is_operation(state->module, definition);
    }
    SPVB_PUSH(arena, &state->inputs, from->if_true);
    if (from->condition) {
        SPVB_PUSH(arena, &state->inputs, from->condition);
        SPVB_PUSH(arena, &state->inputs, from->if_false);
    }
    for (size_t i = 0; i < from->indices.count; i++) {
        SPVB_PUSH(arena, &state->inputs, from->indices.data[i]);
    }
    return can_index(state->module, from);
}

/* A depth-first search of the inputs. Each value is come to twice: to open it, and to judge it. An
 * input that is still open then is part of a cycle, and so varies. */
static bool is_constant(hoister *state, spvb_id root)
{
    uint8_t *verdicts = state->verdicts;

    SPVB_PUSH(&state->pass->scratch, &state->stack, root);
    while (state->stack.count) {
        spvb_id value = SPVB_LAST(&state->stack);
        if (verdicts[value] > OPEN) {
            state->stack.count--;
            continue;
        }
        bool may_be_constant = list_inputs(state, value);
        bool is_ready = true;

        verdicts[value] = OPEN;
        for (uint32_t i = 0; may_be_constant && i < state->inputs.count; i++) {
            spvb_id input = state->inputs.items[i];
            if (verdicts[input] == UNKNOWN) {
                SPVB_PUSH(&state->pass->scratch, &state->stack, input);
                is_ready = false;
            }
            may_be_constant = verdicts[input] != OPEN && verdicts[input] != VARIES;
        }
        if (is_ready) {
            verdicts[value] = may_be_constant ? CONSTANT : VARIES;
        }
    }
    return verdicts[root] != VARIES;
}

static spvb_id add_constant(spvb_module *module, spvb_id type, spvb_words words)
{
    return spvb_declare(module, SpvOpSpecConstantOp, type, words);
}

/* The value of a source, as a new constant. opcodes.c takes OpVectorExtractDynamic of any
 * composite. */
static spvb_instruction *declare_source(spvb_module *module, const source *from)
{
    spvb_id type = spvb_value_type(module, from->if_true);
    spvb_id value = add_constant(
        module, type,
        from->condition ? SPVB_WORDS(SpvOpSelect, from->condition, from->if_true, from->if_false)
                        : SPVB_WORDS(SpvOpCopyObject, from->if_true));

    for (size_t i = 0; i < from->indices.count; i++) {
        type = indexed_type(module, type, from->indices.data[i]);
        value = add_constant(module, type,
                             SPVB_WORDS(SpvOpVectorExtractDynamic, value, from->indices.data[i]));
    }
    return spvb_lookup(module, value);
}

static spvb_instruction *declare_operation(spvb_module *module, const spvb_instruction *code)
{
    const uint32_t opcode = code->opcode;
    const spvb_part parts[] = {{&opcode, 1, NULL}, {code->operands, code->count, NULL}};

    return spvb_lookup(
        module, add_constant(module, code->type, spvb_pack(module, parts, SPVB_COUNT_OF(parts))));
}

static void make_constant(hoister *state, spvb_instruction *code)
{
    spvb_module *module = state->module;
    const source *from = spvb_map_get_pointer(&state->sources, code->result);

    spvb_work_on(module, code);
    spvb_instruction *made = from ? declare_source(module, from) : declare_operation(module, code);
    spvb_instruction *constant =
        spvb_rewrite(module, code, SpvOpSpecConstantOp, code->type, spvb_words_of(made));

    spvb_move(module, constant, constant, made);
    spvb_remove(module, made);
    spvb_remove_decoration(module, constant->result, SPVB_NO_MEMBER, SpvDecorationNoSignedWrap);
    spvb_remove_decoration(module, constant->result, SPVB_NO_MEMBER, SpvDecorationNoUnsignedWrap);
    spvb_note_change(state->pass, "values made constants");
}

/* Any order will do, since spvb_apply_edits sorts the globals. */
static void hoist(hoister *state, spvb_id root)
{
    SPVB_PUSH(&state->pass->scratch, &state->stack, root);
    while (state->stack.count) {
        spvb_id value = SPVB_POP(&state->stack);
        if (state->verdicts[value] == HOISTED || state->is_global[value]) {
            continue;
        }
        state->verdicts[value] = HOISTED;
        list_inputs(state, value);
        for (uint32_t i = 0; i < state->inputs.count; i++) {
            SPVB_PUSH(&state->pass->scratch, &state->stack, state->inputs.items[i]);
        }
        make_constant(state, spvb_lookup(state->module, value));
    }
}

static void find_global_uses(hoister *state, spvb_section section)
{
    spvb_module *module = state->module;

    SPVB_EACH (module, section, each) {
        SPVB_EACH_ID (module, each, use) {
            if (spvb_is_local(module, state->is_global, *use.word) && !spvb_is_extended(each)) {
                SPVB_PUSH(&state->pass->scratch, &state->strays, *use.word);
            }
        }
    }
}

void spvb_hoist_constant_code(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    hoister state = {.pass = pass,
                     .module = module,
                     .is_global = spvb_find_globals(pass),
                     .cfg = {.module = module, .arena = &pass->scratch}};

    find_global_uses(&state, SPVB_SECTION_EXECUTION_MODES);
    find_global_uses(&state, SPVB_SECTION_GLOBALS);
    /* The builder checks the scope of values itself, so its modules are spared the graphs. */
    if (!state.strays.count && !module->was_loaded) {
        return;
    }
    SPVB_EACH_FUNCTION (module, function) {
        read_function(&state, function);
    }
    state.verdicts = SPVB_ID_TABLE(pass, uint8_t);
    for (uint32_t i = 0; i < state.strays.count; i++) {
        if (is_constant(&state, state.strays.items[i])) {
            hoist(&state, state.strays.items[i]);
        }
    }
    spvb_work_on(module, NULL);
}
