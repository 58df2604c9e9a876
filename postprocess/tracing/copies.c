/* Makes a function for each specialization that is called, and a Private variable for each local
 * that has moved. The first specialization of a function takes the original. */
#include "postprocess/tracing/lowering.h"

static spvb_id copy_result(spvb_module *module, spvb_id original)
{
    spvb_id copy = spvb_new_id(module);

    spvb_copy_decorations(module, original, copy);
    spvb_add_name(module, copy, SPVB_NO_MEMBER, spvb_find_name(module, original, SPVB_NO_MEMBER));
    return copy;
}

/* `renamed` gets the new id of each result. Operands still have the old ones. */
static spvb_instruction *copy_code(spvb_tracing *job, const spvb_instruction *function,
                                   spvb_id *renamed)
{
    spvb_module *module = job->module;

    spvb_work_on(module, function);
    module->cursor = NULL;
    renamed[function->result] = copy_result(module, function->result);
    spvb_remove_decoration(module, renamed[function->result], SPVB_NO_MEMBER,
                           SpvDecorationLinkageAttributes);
    spvb_instruction *copy = spvb_open_function_as(
        module, function->type, renamed[function->result], spvb_words_of(function));
    spvb_instruction *last = copy;

    SPVB_EACH_IN_FUNCTION (module, function, each) {
        if (!spvb_grammar_opcode(each->opcode)) {
            spvb_refuse(job->pass, each,
                        "is newer than spvb's grammar, so its function cannot be copied for the "
                        "pointers or resources that it is called with");
        }
        spvb_work_on(module, each);
        renamed[each->result] = each->result ? copy_result(module, each->result) : SPVB_NO_ID;
        last = spvb_insert_instruction(module, last, each->opcode, each->type,
                                       renamed[each->result], spvb_words_of(each));
    }
    module->cursor = last;
    spvb_close_function(module);
    return copy;
}

static void copy_function(spvb_tracing *job, spvb_specialization *specialization, spvb_id *renamed)
{
    spvb_tracer *tracer = job->tracer;
    const spvb_routine *routine = specialization->routine;

    specialization->function = copy_code(job, routine->function, renamed);
    SPVB_EACH_IN_FUNCTION (job->module, specialization->function, each) {
        SPVB_EACH_ID (job->module, each, operand) {
            *operand.word = renamed[*operand.word] ? renamed[*operand.word] : *operand.word;
        }
    }
    renamed[routine->function->result] = SPVB_NO_ID;
    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        specialization->facts[i].id = renamed[specialization->facts[i].id];
    }
    spvb_cover_ids(tracer);
    SPVB_EACH_IN_FUNCTION (job->module, routine->function, each) {
        tracer->node_of.items[renamed[each->result]] = tracer->node_of.items[each->result];
    }
    spvb_note_change(job->pass, "functions copied");
}

static void give_function(spvb_tracing *job, spvb_specialization *specialization, spvb_id *renamed)
{
    spvb_routine *routine = specialization->routine;

    if (routine->is_taken) {
        copy_function(job, specialization, renamed);
    } else {
        specialization->function = routine->function;
        routine->is_taken = true;
    }
}

void spvb_copy_functions(spvb_tracing *job)
{
    spvb_solver *solver = job->solver;
    spvb_id *renamed = SPVB_ID_TABLE(job->pass, spvb_id);

    for (uint32_t i = 0; i < solver->live.count; i++) {
        give_function(job, solver->live.items[i], renamed);
    }
    for (uint32_t i = 0; i < solver->live.count; i++) {
        const spvb_specialization *caller = solver->live.items[i];

        for (uint32_t j = 0; j < caller->routine->nodes.count; j++) {
            spvb_specialization *callee = caller->facts[j].callee;
            if (callee && !callee->function) {
                give_function(job, callee, renamed);
                SPVB_PUSH(job->arena, &solver->live, callee);
            }
        }
    }
    spvb_work_on(job->module, NULL);
    for (uint32_t i = 0; i < job->tracer->routines.count; i++) {
        const spvb_routine *routine = job->tracer->routines.items[i];
        if (routine->has_body && !routine->is_taken) {
            spvb_remove(job->module, routine->function);
            spvb_note_change(job->pass, "uncalled functions removed");
        }
    }
}

void spvb_move_locals(spvb_tracing *job)
{
    spvb_module *module = job->module;

    for (uint32_t i = 0; i < job->solver->moved.count; i++) {
        spvb_node *local = job->solver->moved.items[i];
        spvb_id id = local->instruction->result;

        spvb_work_on(module, local->instruction);
        spvb_id held = spvb_lowered_type(job, spvb_pointee(module, local->type));
        local->moved_to = spvb_declare(module, SpvOpVariable,
                                       spvb_pointer_type(module, SpvStorageClassPrivate, held),
                                       SPVB_WORDS(SpvStorageClassPrivate));
        spvb_copy_decorations(module, id, local->moved_to);
        spvb_add_name(module, local->moved_to, SPVB_NO_MEMBER,
                      spvb_find_name(module, id, SPVB_NO_MEMBER));
        spvb_note_change(job->pass, "locals made Private");
    }
}
