/* Rematerializes an illegal constant as code, once in each function that uses it. A constant is
 * illegal if OpSpecConstantOp lacks its opcode, or if an operand is code or an illegal constant.
 *
 *     %twice = OpSpecConstantOp %float FAdd %x %x   =>   %entry = OpLabel
 *                                                         %copy = OpFAdd %float %x %x
 *
 * The copy stands behind its *anchor*: the last of the code that it depends on, or else the
 * function's variables. All that code dominates each use, and blocks follow their dominators, so
 * the anchor comes after the rest of it on every path. */
#include "postprocess/spec_constants/steps.h"

typedef struct facts {
    bool is_illegal;
    spvb_id anchor;   /* Of an illegal constant, or SPVB_NO_ID if it depends on no code. */
    spvb_id function; /* Of code: where it is. Of an illegal constant: where `copy` is. */
    spvb_id copy;
    uint32_t rank;          /* Of code: its place in the module's order. */
    spvb_instruction *tail; /* Of code or a function: what a copy anchored there goes behind. */
} facts;

typedef struct sinker {
    spvb_pass *pass;
    spvb_module *module;
    const bool *is_global;
    facts *ids;
    uint32_t id_count;
    spvb_word_array illegal;
    spvb_word_array stack;
    /* Private variables with an illegal initializer, and the functions that store those. */
    SPVB_ARRAY(spvb_instruction *) privates;
    spvb_map entry_points;
} sinker;

static bool is_illegal(const sinker *state, spvb_id id)
{
    return id < state->id_count && state->ids[id].is_illegal;
}

/* No code may stand among the phis of a block or the variables of a function. So those share one
 * anchor, the label or the function. */
static void rank_code(sinker *state, spvb_instruction *function, uint32_t *rank)
{
    spvb_id group = function->result;
    bool is_in_first_block = false;

    SPVB_EACH_IN_FUNCTION (state->module, function, each) {
        bool is_label = each->opcode == SpvOpLabel;
        if (is_label && is_in_first_block) {
            group = each->result;
        }
        is_in_first_block |= is_label;
        if (!each->result) {
            continue;
        }
        bool opens_block = is_label || each->opcode == SpvOpPhi ||
                           each->opcode == SpvOpFunctionParameter ||
                           spvb_opcode_is_variable(each->opcode);
        spvb_id anchor = opens_block ? group : each->result;

        state->ids[each->result] =
            (facts){.anchor = anchor, .function = function->result, .rank = ++*rank};
        state->ids[anchor].tail = each;
    }
}

static void find_anchor(sinker *state, spvb_instruction *constant)
{
    facts *ids = state->ids;
    spvb_id *latest = &ids[constant->result].anchor;

    SPVB_EACH_ID (state->module, constant, operand) {
        spvb_id anchor = ids[*operand.word].anchor;
        if (anchor && (!*latest || ids[anchor].rank > ids[*latest].rank)) {
            *latest = anchor;
        }
    }
}

static bool breaks_rules(const sinker *state, spvb_instruction *constant)
{
    SPVB_EACH_ID (state->module, constant, operand) {
        if (spvb_is_local(state->module, state->is_global, *operand.word) ||
            is_illegal(state, *operand.word)) {
            return true;
        }
    }
    return constant->opcode == SpvOpSpecConstantOp && !spvb_has_legal_opcode(state->pass, constant);
}

static _Noreturn void refuse_use(const sinker *state, const spvb_instruction *user, spvb_id id)
{
    const spvb_instruction *constant = spvb_lookup(state->module, id);

    spvb_refuse(state->pass, user,
                "needs a constant, but %s %scan only be computed by code; let the host compute it",
                spvb_describe(state->module, constant).text,
                spvb_wrapped_name(state->module, constant).text);
}

static bool has_illegal_initializer(const sinker *state, const spvb_instruction *variable)
{
    return variable->opcode == SpvOpVariable && variable->count > 1 &&
           is_illegal(state, variable->operands[1]);
}

/* Debug info and the annotations of a constant go with it. */
static void refuse_global_uses(const sinker *state, spvb_instruction *user)
{
    SPVB_EACH_ID (state->module, user, use) {
        if (is_illegal(state, *use.word) && !is_illegal(state, user->result) &&
            !(use.index == 0 && spvb_is_annotation(user)) &&
            !spvb_is_debug_info(state->module, user)) {
            refuse_use(state, user, *use.word);
        }
    }
}

static spvb_operation as_code(const spvb_module *module, const spvb_instruction *constant)
{
    spvb_operation operation = spvb_operation_of(module, constant);

    if (operation.opcode == SpvOpConstantComposite ||
        operation.opcode == SpvOpSpecConstantComposite) {
        operation.opcode = SpvOpCompositeConstruct;
    } else if (constant->opcode != SpvOpSpecConstantOp) {
        operation.opcode = SpvOpCompositeConstructReplicateEXT;
    }
    return operation;
}

static void check_copy(const sinker *state, spvb_instruction *constant, spvb_id function)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(as_code(state->module, constant).opcode);

    if (!entry || entry->section != SPVB_SECTION_FUNCTIONS || !(entry->flags & SPVB_HAS_TYPE) ||
        entry->value == SpvOpFunction || entry->value == SpvOpPhi) {
        spvb_refuse(state->pass, constant, "%sis no operation on values",
                    spvb_wrapped_name(state->module, constant).text);
    }
    SPVB_EACH_ID (state->module, constant, operand) {
        if (spvb_is_local(state->module, state->is_global, *operand.word) &&
            state->ids[*operand.word].function != function) {
            spvb_refuse(state->pass, constant,
                        "depends on %%%u, which is no constant, and is used outside that value's "
                        "function; pass the value as an argument",
                        *operand.word);
        }
    }
}

/* The copies of its operands are made already. */
static void copy_into(sinker *state, spvb_instruction *constant, spvb_id function)
{
    spvb_module *module = state->module;
    facts *own = &state->ids[constant->result];
    spvb_instruction **tail = &state->ids[own->anchor ? own->anchor : function].tail;
    spvb_operation operation = as_code(module, constant);

    check_copy(state, constant, function);
    if (!*tail) {
        spvb_refuse(state->pass, constant, "is used in a function that has no block");
    }
    spvb_work_on(module, constant);
    own->function = function;
    own->copy = spvb_new_id(module);
    *tail = spvb_insert_instruction(module, *tail, operation.opcode, operation.type, own->copy,
                                    operation.operands);
    SPVB_EACH_ID (module, *tail, operand) {
        if (is_illegal(state, *operand.word)) {
            *operand.word = state->ids[*operand.word].copy;
        }
    }
    spvb_copy_decorations(module, constant->result, own->copy);
}

/* A depth-first search, which copies a constant after its operands. */
static spvb_id copy_of(sinker *state, spvb_id root, spvb_id function)
{
    SPVB_PUSH(&state->pass->scratch, &state->stack, root);
    while (state->stack.count) {
        uint32_t depth = state->stack.count;
        spvb_instruction *constant = spvb_lookup(state->module, SPVB_LAST(&state->stack));

        if (state->ids[constant->result].function == function) {
            state->stack.count--;
            continue;
        }
        SPVB_EACH_ID (state->module, constant, operand) {
            if (is_illegal(state, *operand.word) &&
                state->ids[*operand.word].function != function) {
                SPVB_PUSH(&state->pass->scratch, &state->stack, *operand.word);
            }
        }
        if (state->stack.count == depth) {
            copy_into(state, constant, function);
        }
    }
    return state->ids[root].copy;
}

/* An initializer has to be a constant, but a store does the same. */
static void store_initializer(sinker *state, const spvb_instruction *variable, spvb_id function)
{
    spvb_id initializer = variable->operands[1];
    spvb_id value = copy_of(state, initializer, function);

    if (state->ids[initializer].anchor) {
        refuse_use(state, variable, initializer);
    }
    spvb_instruction **tail = &state->ids[function].tail;
    *tail = spvb_insert_instruction(state->module, *tail, SpvOpStore, SPVB_NO_ID, SPVB_NO_ID,
                                    SPVB_WORDS(variable->result, value));
}

static void sink_into(sinker *state, const spvb_instruction *function)
{
    bool is_entry_point = spvb_map_get(&state->entry_points, function->result);

    for (uint32_t i = 0; is_entry_point && i < state->privates.count; i++) {
        store_initializer(state, state->privates.items[i], function->result);
    }
    SPVB_EACH_IN_FUNCTION (state->module, function, each) {
        if (has_illegal_initializer(state, each)) {
            store_initializer(state, each, function->result);
            each->count = 1;
        }
        SPVB_EACH_ID (state->module, each, use) {
            if (is_illegal(state, *use.word)) {
                *use.word = copy_of(state, *use.word, function->result);
            }
        }
    }
}

/* The entry points come first in the walk that this is part of. */
static void read_declaration(sinker *state, spvb_instruction *each)
{
    if (each->opcode == SpvOpEntryPoint) {
        spvb_map_set(&state->pass->scratch, &state->entry_points, each->operands[1], true);
    }
    if (has_illegal_initializer(state, each) && each->operands[0] == SpvStorageClassPrivate &&
        state->entry_points.count) {
        SPVB_PUSH(&state->pass->scratch, &state->privates, each);
    } else {
        refuse_global_uses(state, each);
    }
}

static bool find_illegal_constants(sinker *state)
{
    SPVB_EACH (state->module, SPVB_SECTION_GLOBALS, each) {
        if (!spvb_opcode_has(each->opcode, SPVB_IS_CONSTANT) || !breaks_rules(state, each)) {
            continue;
        }
        if (!state->ids) {
            state->ids = SPVB_ID_TABLE(state->pass, facts);
            state->id_count = state->module->definitions.count;
        }
        state->ids[each->result].is_illegal = true;
        SPVB_PUSH(&state->pass->scratch, &state->illegal, each->result);
    }
    return state->illegal.count;
}

void spvb_sink_illegal_constants(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    sinker state = {.pass = pass, .module = module, .is_global = spvb_find_globals(pass)};
    uint32_t rank = 0;

    if (!find_illegal_constants(&state)) {
        return;
    }
    SPVB_EACH_BETWEEN (module, spvb_marker(module, 0), spvb_marker(module, SPVB_SECTION_FUNCTIONS),
                       each) {
        read_declaration(&state, each);
    }
    SPVB_EACH_FUNCTION (module, function) {
        rank_code(&state, function, &rank);
    }
    for (uint32_t i = 0; i < state.illegal.count; i++) {
        find_anchor(&state, spvb_lookup(module, state.illegal.items[i]));
    }
    SPVB_EACH_FUNCTION (module, function) {
        sink_into(&state, function);
    }
    for (uint32_t i = 0; i < state.privates.count; i++) {
        state.privates.items[i]->count = 1;
    }
    for (uint32_t i = 0; i < state.illegal.count; i++) {
        spvb_remove(module, spvb_lookup(module, state.illegal.items[i]));
        spvb_note_change(pass, "constants made code");
    }
}
