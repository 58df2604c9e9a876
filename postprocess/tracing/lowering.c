/* The walk that rewrites the globals, and then each specialization. See lowering.h. */
#include "postprocess/tracing/lowering.h"
#include "postprocess/accesses.h"

#include <assert.h>

#include <string.h>

/* A phi of references, whose integers get their inputs once the walk has seen them all. */
typedef struct spvb_open_phi {
    spvb_instruction *original;
    spvb_encoding phis;
} spvb_open_phi;

static void replace_by_choice(spvb_tracing *job, spvb_instruction *instruction, spvb_fact *fact,
                              spvb_choice choice)
{
    spvb_set_choice(job, fact, choice);
    if (fact->is_traced) {
        spvb_remove(job->module, instruction);
    } else {
        instruction->type = spvb_kept_type(job, instruction->type);
    }
}

/* The choice of a root or a constant, which has one candidate at most, and no words. */
static spvb_choice known_choice(spvb_tracing *job, const spvb_fact *fact)
{
    return spvb_decode(job, fact->value.set, spvb_encoding_for(job, fact->value.set, SPVB_NO_ID));
}

/* A moved local is initialized by a store, behind the variables that stay. The walk meets it. */
static void store_initializer(spvb_module *module, const spvb_instruction *variable)
{
    SPVB_EACH_IN_FUNCTION (module, variable, each) {
        if (spvb_is_code(module, each) && !spvb_opcode_is_variable(each->opcode)) {
            spvb_insert_instruction(module, spvb_before(module, each), SpvOpStore, SPVB_NO_ID,
                                    SPVB_NO_ID,
                                    SPVB_WORDS(variable->result, variable->operands[1]));
            return;
        }
    }
}

static void lower_variable(spvb_tracing *job, spvb_instruction *variable, spvb_fact *fact)
{
    if (variable->count > 1 && fact->is_traced) {
        store_initializer(job->module, variable);
    } else if (variable->count > 1) {
        variable->operands[1] = spvb_as_data(job, variable->operands[1]);
    }
    replace_by_choice(job, variable, fact, known_choice(job, fact));
}

/* Whether any input of a phi or a select is a choice that may differ within a quad. */
static bool has_divergent_input(const spvb_tracing *job, spvb_instruction *choice)
{
    SPVB_EACH_ID (job->module, choice, operand) {
        const spvb_fact *input = spvb_current_fact(job, *operand.word);
        if (input && input->value.set.count > 1 && (!input->choice || input->choice->diverges)) {
            return true;
        }
    }
    return false;
}

static spvb_encoding select_integers(spvb_tracing *job, const spvb_instruction *select,
                                     spvb_candidates set)
{
    spvb_encoding arms[2];

    for (uint32_t arm = 0; arm < 2; arm++) {
        arms[arm] = spvb_encoding_for(job, set, select->result);
        spvb_encode(job, spvb_choice_of(job, select->operands[1 + arm]), arms[arm]);
    }
    for (uint32_t i = 0; i < arms[0].count; i++) {
        if (arms[0].values[i] != arms[1].values[i]) {
            arms[0].values[i] =
                spvb_code(job->module, SpvOpSelect, spvb_word_type(job->module),
                          SPVB_WORDS(select->operands[0], arms[0].values[i], arms[1].values[i]));
        }
    }
    return arms[0];
}

static spvb_encoding open_phis(spvb_tracing *job, spvb_instruction *phi, spvb_candidates set)
{
    spvb_encoding phis = spvb_encoding_for(job, set, phi->result);

    for (uint32_t i = 0; i < phis.count; i++) {
        if (phis.values[i]) {
            phis.values[i] =
                spvb_code(job->module, SpvOpPhi, spvb_word_type(job->module), spvb_words_of(phi));
        }
    }
    SPVB_PUSH(job->arena, &job->open_phis, (spvb_open_phi){phi, phis});
    return phis;
}

static void lower_choice(spvb_tracing *job, spvb_instruction *instruction, spvb_fact *fact)
{
    spvb_candidates set = fact->value.set;
    bool is_phi = instruction->opcode == SpvOpPhi;
    spvb_choice choice = spvb_decode(job, set,
                                     is_phi ? open_phis(job, instruction, set)
                                            : select_integers(job, instruction, set));

    choice.diverges = !fact->node->is_uniform || has_divergent_input(job, instruction);
    spvb_set_choice(job, fact, choice);
    if (!is_phi) {
        spvb_remove(job->module, instruction);
    }
    spvb_note_change(job->pass, "choices rewritten");
}

static void close_phis(spvb_tracing *job, spvb_open_phi open)
{
    spvb_module *module = job->module;
    const spvb_instruction *phi = open.original;
    spvb_encoding input = {SPVB_NEW(job->arena, spvb_id, open.phis.count), open.phis.count};

    for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
        const spvb_block_end *end = spvb_map_get_pointer(&job->block_ends, phi->operands[i + 1]);
        if (!end || !end->terminator) {
            spvb_refuse(job->pass, phi, "names a parent that is no block of its function");
        }
        const spvb_instruction *merge = spvb_before(module, end->terminator);

        spvb_work_on(module, spvb_is_merge(merge) ? merge : end->terminator);
        memcpy(input.values, open.phis.values, input.count * sizeof *input.values);
        spvb_encode(job, spvb_choice_of(job, phi->operands[i]), input);
        for (uint32_t j = 0; j < input.count; j++) {
            if (input.values[j]) {
                spvb_lookup(module, open.phis.values[j])->operands[i] = input.values[j];
            }
        }
    }
    spvb_remove(module, open.original);
}

/* For an instruction that only moves data: its references become handles. */
static void lower_data(spvb_tracing *job, spvb_instruction *instruction)
{
    SPVB_EACH_ID (job->module, instruction, operand) {
        if (operand.index > 0 ||
            (instruction->opcode != SpvOpLoad && instruction->opcode != SpvOpStore)) {
            *operand.word = spvb_as_data(job, *operand.word);
        }
    }
    bool is_access = instruction->opcode == SpvOpLoad || instruction->opcode == SpvOpStore;
    spvb_id pointer = is_access ? spvb_declared_type(job->tracer, instruction->operands[0]) : 0;

    if (is_access && (spvb_is_traced(job, instruction->operands[0]) ||
                      spvb_has_descriptors(spvb_storage_class(job->module, pointer)))) {
        spvb_lower_use(job, instruction);
    } else {
        instruction->type = spvb_lowered_type(job, instruction->type);
        job->module->cursor = instruction;
    }
}

/* Whether the candidates alone say what a reference is. */
static bool is_known(spvb_tracing *job, const spvb_fact *fact)
{
    spvb_encoding needed = spvb_encoding_for(job, fact->value.set, fact->id);

    for (uint32_t i = 0; i < needed.count; i++) {
        if (needed.values[i]) {
            return false;
        }
    }
    return true;
}

/* For a node whose result is a reference. */
static void lower_reference(spvb_tracing *job, spvb_instruction *instruction, spvb_fact *fact)
{
    switch (fact->node->role) {
    case SPVB_VARIABLE:
        lower_variable(job, instruction, fact);
        break;
    case SPVB_DERIVES:
        replace_by_choice(job, instruction, fact, spvb_derive_choice(job, instruction));
        break;
    case SPVB_FORWARDS: {
        spvb_id stored = spvb_fact_in(job->solver, job->current, fact->node->forwarded)->id;
        replace_by_choice(job, instruction, fact, spvb_choice_of(job, stored));
        break;
    }
    case SPVB_CHOOSES:
        lower_choice(job, instruction, fact);
        break;
    case SPVB_CALLS:
        spvb_lower_call(job, instruction, fact);
        spvb_open_handle(job, fact, fact->id);
        break;
    default:
        if (is_known(job, fact)) {
            replace_by_choice(job, instruction, fact, known_choice(job, fact));
        } else {
            lower_data(job, instruction);
            spvb_open_handle(job, fact, fact->id);
        }
        break;
    }
}

static bool uses_traced(const spvb_tracing *job, spvb_instruction *instruction)
{
    SPVB_EACH_ID (job->module, instruction, operand) {
        if (spvb_is_traced(job, *operand.word)) {
            return true;
        }
    }
    return false;
}

/* For an instruction that has no role, or one that makes a reference in its own way. */
static void lower_user(spvb_tracing *job, spvb_instruction *user)
{
    if (spvb_is_debug_or_non_semantic(job->module, user)) {
        spvb_remove(job->module, user);
    } else if (user->opcode != SpvOpCopyMemory || !spvb_split_copy(job->pass, user)) {
        spvb_lower_use(job, user);
    }
}

static void lower_instruction(spvb_tracing *job, spvb_instruction *each)
{
    const spvb_node *node = spvb_node_of(job->tracer, each->result);
    spvb_role role = node ? node->role : spvb_role_of(job->tracer, each);
    spvb_fact *fact = spvb_current_fact(job, each->result);

    if (node && !fact && role != SPVB_IS_FOREIGN) {
        each->type = spvb_kept_type(job, each->type);
    } else if (role == SPVB_NO_ROLE || role == SPVB_IS_FOREIGN) {
        if (job->current->function && uses_traced(job, each)) {
            spvb_work_on(job->module, each);
            lower_user(job, each);
        }
        if (fact) {
            spvb_set_choice(job, fact, known_choice(job, fact));
        }
    } else if (role != SPVB_PARAMETER) {
        spvb_work_on(job->module, each);
        assert(node || !fact);
        if (fact && spvb_is_reference(job->tracer, node->type)) {
            lower_reference(job, each, fact);
        } else if (role == SPVB_CALLS) {
            spvb_lower_call(job, each, fact);
        } else if (role == SPVB_COMPARES) {
            spvb_lower_comparison(job, each);
        } else {
            lower_data(job, each);
        }
    }
}

/* A loop's merge instruction stays in its header, so a header that was split gets a block more. */
static void keep_in_header(spvb_tracing *job, spvb_instruction *merge)
{
    spvb_module *module = job->module;
    spvb_id body = spvb_new_id(module);

    spvb_work_on(module, job->first_split);
    spvb_move(module, merge, merge, module->cursor);
    module->cursor = merge;
    spvb_code(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(body));
    spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, body, SPVB_NO_WORDS);
}

static void follow_blocks(spvb_tracing *job, spvb_instruction *each)
{
    if (each->opcode == SpvOpLabel) {
        job->end = SPVB_NEW(job->arena, spvb_block_end, 1);
        job->end->label = each->result;
        job->first_split = NULL;
        spvb_map_set_pointer(job->arena, &job->block_ends, each->result, job->end);
    } else if (job->end && spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR)) {
        spvb_instruction *merge = spvb_before(job->module, each);

        job->end->terminator = each;
        if (merge->opcode == SpvOpLoopMerge && job->first_split) {
            keep_in_header(job, merge);
        }
    }
}

/* The phis that uses.c makes name only new blocks, which are not in the map. */
static void rename_parents(const spvb_tracing *job)
{
    SPVB_EACH_IN_FUNCTION (job->module, job->current->function, each) {
        for (uint32_t i = 1; each->opcode == SpvOpPhi && i < each->count; i += 2) {
            const spvb_block_end *end = spvb_map_get_pointer(&job->block_ends, each->operands[i]);
            each->operands[i] = end ? end->label : each->operands[i];
        }
    }
}

static void lower_function(spvb_tracing *job)
{
    spvb_module *module = job->module;

    job->end = NULL;
    job->has_splits = false;
    if (job->current->routine->passes_references) {
        spvb_lower_signature(job);
    }
    /* What is added behind an instruction is final, but for the store of an initializer and the
     * halves of a copy. */
    for (spvb_instruction *next = spvb_after(module, job->current->function);
         next->opcode != SpvOpFunctionEnd;) {
        spvb_instruction *each = next;
        bool may_add_input = each->opcode == SpvOpVariable || each->opcode == SpvOpCopyMemory;

        next = spvb_after(module, each);
        follow_blocks(job, each);
        if (job->end) {
            lower_instruction(job, each);
        }
        next = may_add_input ? spvb_after(module, each) : next;
    }
    while (job->open_phis.count) {
        close_phis(job, SPVB_POP(&job->open_phis));
    }
    if (job->has_splits) {
        rename_parents(job);
    }
    spvb_map_clear(job->arena, &job->block_ends);
}

static void lower_globals(spvb_tracing *job)
{
    job->current = job->solver->globals;
    SPVB_EACH (job->module, SPVB_SECTION_GLOBALS, each) {
        if (spvb_node_of(job->tracer, each->result)) {
            lower_instruction(job, each);
        }
    }
}

void spvb_lower_references(spvb_solver *solver)
{
    spvb_tracer *tracer = solver->tracer;
    spvb_tracing job = {solver, tracer, tracer->pass, tracer->module, .arena = tracer->arena};

    spvb_move_locals(&job);
    spvb_copy_functions(&job);
    lower_globals(&job);
    for (uint32_t i = 0; i < solver->live.count; i++) {
        job.current = solver->live.items[i];
        lower_function(&job);
    }
    spvb_work_on(job.module, NULL);
    job.module->has_pending_edits = true;
}
