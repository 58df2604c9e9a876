/* What each instruction adds to the sets, and the order in which they are evaluated.
 *
 * A specialization is first evaluated from top to bottom, and a callee before what follows its
 * call. That alone solves code without loops. Whatever has read a set that grew later waits in a
 * queue. */
#include "postprocess/tracing/points_to.h"

/* A local, which may come to live in the Private class. Then all specializations share it. */
typedef struct movable {
    spvb_cell watch; /* Only for its readers. */
    spvb_memory memory;
    bool has_moved;
} movable;

spvb_fact *spvb_fact_in(const spvb_solver *solver, const spvb_specialization *specialization,
                        const spvb_node *node)
{
    if (!node->routine->function) {
        return &solver->globals->facts[node->index];
    }
    if (node->routine != specialization->routine) {
        spvb_refuse(solver->tracer->pass, node->instruction,
                    "is a pointer or resource that is used outside of its function");
    }
    return &specialization->facts[node->index];
}

spvb_fact *spvb_fact_of(const spvb_solver *solver, const spvb_specialization *specialization,
                        spvb_id id)
{
    const spvb_node *node = spvb_node_of(solver->tracer, id);

    return node && node->index != SPVB_INACTIVE ? spvb_fact_in(solver, specialization, node) : NULL;
}

static spvb_fact *operand_fact(const spvb_solver *solver, uint32_t index)
{
    const spvb_fact *user = solver->current;

    return spvb_fact_of(solver, user->owner, user->node->instruction->operands[index]);
}

static spvb_candidates operand_set(spvb_solver *solver, uint32_t index)
{
    spvb_fact *operand = operand_fact(solver, index);

    return operand ? spvb_read_cell(solver, &operand->value) : (spvb_candidates){0};
}

static void mark_traced(spvb_solver *solver, spvb_fact *fact)
{
    if (!fact->is_traced) {
        fact->is_traced = true;
        spvb_wake_readers(solver, &fact->value);
    }
}

static movable *move_of(spvb_solver *solver, const spvb_node *local)
{
    spvb_id id = local->instruction->result;
    movable *move = spvb_map_get_pointer(&solver->moves, id);

    if (!move) {
        move = SPVB_NEW(solver->tracer->arena, movable, 1);
        spvb_map_set_pointer(solver->tracer->arena, &solver->moves, id, move);
    }
    return move;
}

/* NULL unless it is a local that has moved. If it does so later, the current fact is woken. */
static movable *watch_move(spvb_solver *solver, const spvb_node *root)
{
    if (root->role != SPVB_VARIABLE || root->demand != SPVB_ESCAPES || !root->routine->function) {
        return NULL;
    }
    movable *move = move_of(solver, root);
    spvb_read_cell(solver, &move->watch);
    return move->has_moved ? move : NULL;
}

static void make_visible(spvb_solver *solver, const spvb_routine *holder, spvb_node *root)
{
    if (!root || root->routine == holder || !root->routine->function) {
        return;
    }
    if (root->role != SPVB_VARIABLE) {
        spvb_refuse_untraceable(solver->tracer, root->instruction);
    }
    movable *move = move_of(solver, root);
    if (!move->has_moved) {
        move->has_moved = true;
        SPVB_PUSH(solver->tracer->arena, &solver->moved, root);
        spvb_wake_readers(solver, &move->watch);
    }
}

void spvb_hand_over(spvb_solver *solver, const spvb_routine *holder, spvb_cell *cell,
                    spvb_candidates set)
{
    for (uint32_t i = 0; i < set.count; i++) {
        const spvb_path *path = set.items[i].path;
        make_visible(solver, holder, path->root);
        make_visible(solver, holder, path->sampler ? path->sampler->root : NULL);
    }
    spvb_join(solver, cell, set);
}

spvb_memory *spvb_memory_of(spvb_solver *solver, spvb_fact *fact)
{
    if (!fact->memory) {
        fact->memory = spvb_arena_object(solver->tracer->arena, sizeof *fact->memory);
    }
    return fact->memory;
}

static spvb_memory *memory_at(spvb_solver *solver, const spvb_node *root)
{
    SpvStorageClass storage = spvb_storage_class(solver->tracer->module, root->type);
    movable *move = watch_move(solver, root);

    if (root->role == SPVB_IS_FOREIGN ||
        (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate &&
         storage != SpvStorageClassWorkgroup)) {
        spvb_refuse(solver->tracer->pass, solver->current->node->instruction,
                    "keeps a pointer or resource in %s, where it cannot be traced; keep an index "
                    "there instead",
                    spvb_describe(solver->tracer->module, root->instruction).text);
    }
    return move ? &move->memory
                : spvb_memory_of(solver, spvb_fact_in(solver, solver->current->owner, root));
}

void spvb_gather_memory(spvb_solver *solver, spvb_node *root, uint32_t first, uint32_t count)
{
    spvb_memory *memory = memory_at(solver, root);

    spvb_gather_slots(solver, spvb_read_cell(solver, &memory->stored), first, count, 0);
    if (root->role == SPVB_PARAMETER) {
        spvb_gather_slots(solver, spvb_read_cell(solver, &memory->passed), first, count, 0);
    }
}

void spvb_store_gathered(spvb_solver *solver, spvb_node *root)
{
    const spvb_routine *holder = watch_move(solver, root) ? NULL : root->routine;

    spvb_hand_over(solver, holder, &memory_at(solver, root)->stored, spvb_take_gathered(solver));
}

/* Gathers a set that goes into handles, from slot `to` on. */
static void gather_packed(spvb_solver *solver, spvb_candidates set, uint32_t to)
{
    for (uint32_t i = 0; i < set.count; i++) {
        if (set.items[i].path->word_count > solver->handle_words) {
            solver->handle_words = set.items[i].path->word_count;
        }
    }
    spvb_gather_slots(solver, set, 0, UINT32_MAX, to);
}

static void evaluate_root(spvb_solver *solver, spvb_fact *fact)
{
    spvb_node *node = fact->node;

    if (watch_move(solver, node)) {
        mark_traced(solver, fact);
    }
    if (node->role == SPVB_VARIABLE && node->instruction->count > 1 && operand_fact(solver, 1)) {
        gather_packed(solver, operand_set(solver, 1), 0);
        spvb_store_gathered(solver, node);
    }
    spvb_gather_one(solver, (spvb_reference){.path = spvb_root_path(solver->tracer, node)}, 0);
}

static void evaluate_derivation(spvb_solver *solver, spvb_fact *fact)
{
    spvb_tracer *tracer = solver->tracer;
    const spvb_instruction *instruction = fact->node->instruction;
    const spvb_candidate nothing = {.path = spvb_null_path(tracer)};
    spvb_candidates operands[2] = {{&nothing, .count = 1}, {&nothing, .count = 1}};
    bool is_traced = !spvb_is_legal_derivation(tracer, instruction);

    for (uint32_t i = 0; i < spvb_source_count(instruction); i++) {
        if (!operand_fact(solver, i)) {
            spvb_refuse_untraceable(tracer, instruction);
        }
        operands[i] = operand_set(solver, i);
        is_traced |= operand_fact(solver, i)->is_traced;
    }
    for (uint32_t i = 0; i < operands[0].count; i++) {
        for (uint32_t j = 0; j < operands[1].count; j++) {
            spvb_gather_one(solver,
                            spvb_derive_reference(tracer, instruction,
                                                  spvb_reference_of(operands[0].items[i]),
                                                  spvb_reference_of(operands[1].items[j])),
                            0);
        }
    }
    if (is_traced) {
        mark_traced(solver, fact);
    }
}

static void evaluate_choice(spvb_solver *solver, const spvb_fact *fact)
{
    const spvb_instruction *choice = fact->node->instruction;
    bool is_phi = choice->opcode == SpvOpPhi;

    for (uint32_t i = !is_phi; i < choice->count; i += 1 + is_phi) {
        spvb_gather_slots(solver, operand_set(solver, i), 0, UINT32_MAX, 0);
    }
    /* A uniform choice between indices is a new index, and as uniform as they are. */
    for (uint32_t i = 0; fact->node->is_uniform && i < solver->gathered.count; i++) {
        spvb_id *source = &solver->gathered.items[i].index_source;
        *source = *source && *source != SPVB_DIVERGES ? choice->result : *source;
    }
}

/* The first slot of the part that the literals from operand `first` on select. */
static uint32_t slot_of_part(spvb_tracer *tracer, const spvb_instruction *access, spvb_id type,
                             uint32_t first)
{
    uint32_t slot = 0;

    for (uint32_t i = first; i < access->count; i++) {
        slot += spvb_first_slot(tracer, type, access->operands[i]);
        type = spvb_part_type(tracer->module, type, access->operands[i]);
    }
    return slot;
}

static bool indexes_array(const spvb_module *module, const spvb_instruction *insertion)
{
    spvb_id type = insertion->type;

    for (uint32_t i = 2; i < insertion->count; i++) {
        if (spvb_is_array(module, type)) {
            return true;
        }
        type = spvb_part_type(module, type, insertion->operands[i]);
    }
    return false;
}

/* An insertion replaces what its slots held, unless other elements share them. */
static void evaluate_insertion(spvb_solver *solver, const spvb_instruction *insertion)
{
    spvb_tracer *tracer = solver->tracer;
    spvb_candidates whole = operand_set(solver, 1);
    uint32_t first = slot_of_part(tracer, insertion, insertion->type, 2);
    uint32_t end = first;

    if (!indexes_array(tracer->module, insertion)) {
        end += spvb_slot_count(tracer, spvb_declared_type(tracer, insertion->operands[0]));
    }
    spvb_gather_slots(solver, whole, 0, first, 0);
    gather_packed(solver, operand_set(solver, 0), first);
    spvb_gather_slots(solver, whole, end, UINT32_MAX, end);
}

static void evaluate_composite(spvb_solver *solver, const spvb_instruction *composite)
{
    spvb_tracer *tracer = solver->tracer;

    switch (composite->opcode) {
    case SpvOpUndef:
    case SpvOpPoisonKHR:
        break;
    case SpvOpConstantNull:
        for (uint32_t i = 0; i < spvb_slot_count(tracer, composite->type); i++) {
            spvb_gather_one(solver, (spvb_reference){.path = spvb_null_path(tracer)}, i);
        }
        break;
    case SpvOpCompositeExtract: {
        spvb_id whole = spvb_declared_type(tracer, composite->operands[0]);
        spvb_gather_slots(solver, operand_set(solver, 0), slot_of_part(tracer, composite, whole, 1),
                          spvb_slot_count(tracer, composite->type), 0);
        break;
    }
    case SpvOpCompositeInsert:
        evaluate_insertion(solver, composite);
        break;
    default:
        for (uint32_t i = 0; i < composite->count; i++) {
            gather_packed(solver, operand_set(solver, i),
                          spvb_first_slot(tracer, composite->type, i));
        }
        break;
    }
}

/* Gathers the elements of an array of descriptors that is loaded whole. */
static void gather_descriptors(spvb_solver *solver, const spvb_instruction *load,
                               spvb_reference array)
{
    spvb_tracer *tracer = solver->tracer;

    while (spvb_is_array(tracer->module, array.path->type)) {
        array = spvb_step_into(tracer, array, 0, load->result);
    }
    if (!spvb_is_reference(tracer, array.path->type)) {
        spvb_refuse(tracer->pass, load, "loads a struct of descriptors; load each by itself");
    }
    array = spvb_load_descriptor(tracer, array);
    gather_packed(solver,
                  (spvb_candidates){&(spvb_candidate){array.path, 0, array.index_source}, 1}, 0);
}

/* For a load or a store of references. */
static void evaluate_access(spvb_solver *solver, const spvb_instruction *access, spvb_id type)
{
    spvb_tracer *tracer = solver->tracer;
    spvb_candidates pointers = operand_set(solver, 0);

    if (!operand_fact(solver, 0)) {
        spvb_refuse_untraceable(tracer, access);
    }
    for (uint32_t i = 0; i < pointers.count; i++) {
        if (pointers.items[i].path->kind == SPVB_PATH_NULL) {
            continue;
        }
        spvb_reference pointer =
            spvb_fit(tracer, access, spvb_reference_of(pointers.items[i]), type);
        spvb_node *root = pointer.path->root;
        if (access->opcode == SpvOpStore) {
            gather_packed(solver, operand_set(solver, 1), pointer.path->slot);
            spvb_store_gathered(solver, root);
        } else if (spvb_has_descriptors(spvb_storage_class(tracer->module, root->type))) {
            gather_descriptors(solver, access, pointer);
        } else {
            spvb_gather_memory(solver, root, pointer.path->slot, spvb_slot_count(tracer, type));
        }
    }
}

static void gather_value(spvb_solver *solver, spvb_fact *fact)
{
    const spvb_node *node = fact->node;
    const spvb_instruction *instruction = node->instruction;

    switch (node->role) {
    case SPVB_VARIABLE:
    case SPVB_IS_FOREIGN:
        evaluate_root(solver, fact);
        break;
    case SPVB_DERIVES:
        evaluate_derivation(solver, fact);
        break;
    case SPVB_CHOOSES:
        evaluate_choice(solver, fact);
        break;
    case SPVB_CONSTANT:
    case SPVB_COMPOSES:
        evaluate_composite(solver, instruction);
        break;
    case SPVB_LOADS:
        evaluate_access(solver, instruction, node->type);
        break;
    case SPVB_STORES:
        evaluate_access(solver, instruction,
                        spvb_declared_type(solver->tracer, instruction->operands[1]));
        break;
    case SPVB_FORWARDS: {
        spvb_fact *stored = spvb_fact_in(solver, fact->owner, node->forwarded);
        spvb_gather_slots(solver, spvb_read_cell(solver, &stored->value), 0, 1, 0);
        break;
    }
    case SPVB_CALLS:
        spvb_evaluate_call(solver, fact);
        break;
    case SPVB_RETURNS:
        gather_packed(solver, operand_set(solver, 0), 0);
        spvb_join(solver, &fact->owner->result, spvb_take_gathered(solver));
        break;
    default:
        break;
    }
}

static void evaluate(spvb_solver *solver, spvb_fact *fact)
{
    solver->current = fact;
    gather_value(solver, fact);
    for (uint32_t i = 0; i < solver->gathered.count; i++) {
        spvb_id *source = &solver->gathered.items[i].index_source;
        *source =
            spvb_index_marked_by(solver->tracer->module, *source, fact->node->instruction->result);
    }
    spvb_hand_over(solver, fact->node->routine, &fact->value, spvb_take_gathered(solver));
}

/* A call that makes a new specialization keeps its turn until that is finished. */
static void take_first_turn(spvb_solver *solver)
{
    uint32_t depth = solver->unfinished.count;
    spvb_specialization *top = SPVB_LAST(&solver->unfinished);

    if (top->evaluated == top->routine->nodes.count) {
        solver->unfinished.count--;
        return;
    }
    evaluate(solver, &top->facts[top->evaluated]);
    top->evaluated += solver->unfinished.count == depth;
}

static void reach_fixed_point(spvb_solver *solver)
{
    while (solver->unfinished.count || solver->first_queued) {
        if (solver->unfinished.count) {
            take_first_turn(solver);
            continue;
        }
        spvb_fact *fact = solver->first_queued;
        solver->first_queued = fact->next_queued;
        fact->is_queued = false;
        evaluate(solver, fact);
    }
}

void spvb_solve_points_to(spvb_solver *solver)
{
    solver->globals = spvb_new_specialization(solver, &solver->tracer->globals);
    reach_fixed_point(solver);
    spvb_add_roots(solver);
    reach_fixed_point(solver);
}
