/* The points-to analysis of calls: which specialization each one gets. See points_to.h.
 *
 * A parameter that stays may point at references. To the analysis those are copied in and out: what
 * the argument holds is part of the key, and what the callee stores is added to it. If two
 * parameters alias, the store through one grows the key of both, and the call is evaluated anew. */
#include "postprocess/tracing/points_to.h"

/* Whether it has a result that is a reference, or holds some, and is no legal one by itself. */
static bool is_always_traced(const spvb_tracer *tracer, const spvb_node *node)
{
    return node->role != SPVB_VARIABLE && node->role != SPVB_PARAMETER &&
           node->role != SPVB_DERIVES && node->role != SPVB_IS_FOREIGN &&
           spvb_is_reference(tracer, node->type);
}

spvb_specialization *spvb_new_specialization(spvb_solver *solver, spvb_routine *routine)
{
    const spvb_tracer *tracer = solver->tracer;
    spvb_specialization *made = SPVB_NEW(tracer->arena, spvb_specialization, 1);

    made->routine = routine;
    made->facts = SPVB_NEW(tracer->arena, spvb_fact, routine->nodes.count + 1);
    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        spvb_fact *fact = &made->facts[i];
        fact->node = routine->nodes.items[i];
        fact->owner = made;
        fact->id = fact->node->instruction->result;
        fact->is_traced = is_always_traced(tracer, fact->node);
    }
    solver->copied_words += routine->words;
    SPVB_PUSH(tracer->arena, &solver->unfinished, made);
    return made;
}

static uint64_t hash_arguments(const spvb_solver *solver, const spvb_routine *routine,
                               bool is_shared)
{
    uint64_t hash = spvb_hash_add(routine->number, is_shared);

    for (uint32_t i = 0; i < solver->arguments.count; i++) {
        spvb_argument argument = solver->arguments.items[i];
        hash = spvb_hash_add(hash, argument.stays);
        for (uint32_t j = 0; !is_shared && j < argument.set.count; j++) {
            spvb_candidate each = argument.set.items[j];
            hash = spvb_hash_add(hash, spvb_key_pair(each.slot, each.path->tag));
            hash = spvb_hash_add(hash, each.index_source);
        }
    }
    return hash;
}

static bool takes_arguments(const spvb_solver *solver, const spvb_specialization *known)
{
    for (uint32_t i = 0; i < solver->arguments.count; i++) {
        spvb_argument argument = solver->arguments.items[i];
        if (argument.stays != known->arguments[i].stays ||
            !(known->is_shared || spvb_are_same_sets(argument.set, known->arguments[i].set))) {
            return false;
        }
    }
    return true;
}

static void start_parameter(spvb_solver *solver, spvb_fact *parameter, bool stays)
{
    if (stays) {
        spvb_reference root = {.path = spvb_root_path(solver->tracer, parameter->node)};
        spvb_gather_one(solver, root, 0);
        spvb_join(solver, &parameter->value, spvb_take_gathered(solver));
    } else {
        parameter->is_traced = spvb_is_reference(solver->tracer, parameter->node->type);
    }
}

/* The specialization for `solver->arguments`. NULL if there is none, and `budget` is spent. */
static spvb_specialization *specialize(spvb_solver *solver, spvb_routine *routine, bool is_shared,
                                       uint64_t budget)
{
    spvb_arena *arena = solver->tracer->arena;
    uint64_t key = hash_arguments(solver, routine, is_shared);
    spvb_specialization *found = NULL;

    for (; (found = spvb_map_get_pointer(&solver->specializations, key)); key++) {
        if (found->routine == routine && found->is_shared == is_shared &&
            takes_arguments(solver, found)) {
            return found;
        }
    }
    if (solver->copied_words > budget) {
        return NULL;
    }
    found = spvb_new_specialization(solver, routine);
    found->is_shared = is_shared;
    if (solver->arguments.count) {
        found->arguments = spvb_arena_copy(arena, solver->arguments.items, solver->arguments.count,
                                           sizeof *solver->arguments.items);
    }
    for (uint32_t i = 0; i < solver->arguments.count; i++) {
        start_parameter(solver, &found->facts[i], found->arguments[i].stays);
    }
    spvb_map_set_pointer(arena, &solver->specializations, key, found);
    return found;
}

static spvb_specialization *choose_callee(spvb_solver *solver, const spvb_instruction *call,
                                          spvb_routine *routine)
{
    const spvb_pass *pass = solver->tracer->pass;
    uint64_t budget =
        SPVB_LIMIT_SPECIALIZED_WORDS + SPVB_LIMIT_SPECIALIZED_GROWTH * (uint64_t)pass->input_words;
    spvb_specialization *callee = specialize(solver, routine, false, budget);

    callee =
        callee ? callee : specialize(solver, routine, true, SPVB_LIMIT_SPECIALIZED_GROWTH * budget);
    if (!callee) {
        spvb_fail_at(pass->module, SPVB_ERROR_LIMIT, call,
                     "takes the copies of functions past their limit, since too many different "
                     "pointers and resources are passed; pass indices instead");
    }
    return callee;
}

static spvb_argument read_argument(spvb_solver *solver, spvb_fact *argument,
                                   const spvb_node *parameter)
{
    spvb_candidates set = spvb_read_cell(solver, &argument->value);
    bool stays = spvb_may_stay_argument(argument->node, parameter) && !argument->is_traced;

    if (stays) {
        if (spvb_points_at_references(solver->tracer, parameter->type)) {
            spvb_gather_memory(solver, argument->node, 0, UINT32_MAX);
        }
        set = spvb_take_gathered(solver);
    }
    /* Where an index came from is no reason for another specialization. */
    spvb_gather_via(solver, set, parameter->instruction->result);
    for (uint32_t i = 0; i < solver->gathered.count; i++) {
        spvb_id *source = &solver->gathered.items[i].index_source;
        *source =
            spvb_index_marked_by(solver->tracer->module, *source, parameter->instruction->result);
    }
    return (spvb_argument){spvb_take_gathered(solver), stays};
}

static spvb_fact *argument_for(const spvb_solver *solver, const spvb_fact *call,
                               const spvb_node *parameter)
{
    return spvb_fact_of(solver, call->owner,
                        call->node->instruction->operands[1 + parameter->position]);
}

static void pass_argument(spvb_solver *solver, const spvb_fact *call, spvb_fact *parameter,
                          spvb_argument argument)
{
    const spvb_node *node = parameter->node;

    if (!argument.stays) {
        spvb_hand_over(solver, node->routine, &parameter->value, argument.set);
    } else if (spvb_points_at_references(solver->tracer, node->type)) {
        spvb_memory *memory = spvb_memory_of(solver, parameter);
        spvb_hand_over(solver, node->routine, &memory->passed, argument.set);
        spvb_gather_via(solver, spvb_read_cell(solver, &memory->stored), call->id);
        spvb_store_gathered(solver, argument_for(solver, call, node)->node);
    }
}

void spvb_evaluate_call(spvb_solver *solver, spvb_fact *call)
{
    const spvb_instruction *instruction = call->node->instruction;
    spvb_routine *routine =
        spvb_map_get_pointer(&solver->tracer->routine_of, instruction->operands[0]);

    solver->arguments.count = 0;
    for (uint32_t i = 0; i < routine->parameter_count; i++) {
        const spvb_node *parameter = routine->nodes.items[i];
        spvb_argument argument =
            read_argument(solver, argument_for(solver, call, parameter), parameter);
        SPVB_PUSH(solver->tracer->arena, &solver->arguments, argument);
    }
    call->callee = choose_callee(solver, instruction, routine);
    for (uint32_t i = 0; i < routine->parameter_count; i++) {
        pass_argument(solver, call, &call->callee->facts[i], solver->arguments.items[i]);
    }
    spvb_gather_via(solver, spvb_read_cell(solver, &call->callee->result), call->id);
}

/* Another module calls it, so its signature cannot change. */
static void check_export(const spvb_tracer *tracer, const spvb_routine *routine)
{
    if (spvb_has_references(tracer, routine->function->type)) {
        spvb_refuse(tracer->pass, routine->function,
                    "is exported, and returns a pointer or resource; return an index instead");
    }
    for (uint32_t i = 0; i < routine->parameter_count; i++) {
        const spvb_node *parameter = routine->nodes.items[i];
        if (!parameter->is_passable || spvb_points_at_references(tracer, parameter->type)) {
            spvb_refuse(tracer->pass, parameter->instruction,
                        "belongs to an exported function, so the variable behind its pointer or "
                        "resource cannot be traced; pass an index instead");
        }
    }
}

void spvb_add_roots(spvb_solver *solver)
{
    const spvb_tracer *tracer = solver->tracer;

    for (uint32_t i = 0; i < tracer->routines.count; i++) {
        spvb_routine *routine = tracer->routines.items[i];
        if (!routine->has_body ||
            (routine->passes_references &&
             !spvb_has_decoration(tracer->module, routine->function->result, SPVB_NO_MEMBER,
                                  SpvDecorationLinkageAttributes))) {
            continue;
        }
        check_export(tracer, routine);
        for (solver->arguments.count = 0; solver->arguments.count < routine->parameter_count;) {
            SPVB_PUSH(tracer->arena, &solver->arguments, (spvb_argument){.stays = true});
        }
        spvb_specialization *root = specialize(solver, routine, false, UINT64_MAX);
        SPVB_PUSH(tracer->arena, &solver->live, root);
    }
}
