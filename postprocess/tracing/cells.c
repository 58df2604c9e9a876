/* The sets of the points-to analysis as sorted arrays, and the cells that wake their readers. */
#include "postprocess/tracing/points_to.h"

#include <stdlib.h>

static void charge(spvb_solver *solver, uint32_t work)
{
    const spvb_pass *pass = solver->tracer->pass;

    solver->work += work;
    if (solver->work >
        SPVB_LIMIT_TRACING_WORK + (uint64_t)SPVB_LIMIT_TRACING_GROWTH * pass->input_words) {
        spvb_fail_at(pass->module, SPVB_ERROR_LIMIT,
                     solver->current ? solver->current->node->instruction : NULL,
                     "takes tracing past its limit of %u steps, since a pointer or resource may be "
                     "too many different variables; put those in an array, and choose the index",
                     SPVB_LIMIT_TRACING_WORK);
    }
}

spvb_candidates spvb_read_cell(spvb_solver *solver, spvb_cell *cell)
{
    if (!cell->readers || cell->readers->fact != solver->current) {
        spvb_reader *reader = spvb_arena_object(solver->tracer->arena, sizeof *reader);
        *reader = (spvb_reader){solver->current, cell->readers};
        cell->readers = reader;
    }
    charge(solver, 1);
    return cell->set;
}

void spvb_wake_readers(spvb_solver *solver, spvb_cell *cell)
{
    for (const spvb_reader *reader = cell->readers; reader; reader = reader->next) {
        spvb_fact *fact = reader->fact;
        if (fact->is_queued) {
            continue;
        }
        fact->is_queued = true;
        fact->next_queued = NULL;
        *(solver->first_queued ? &solver->last_queued->next_queued : &solver->first_queued) = fact;
        solver->last_queued = fact;
    }
    cell->readers = NULL;
}

static void gather(spvb_solver *solver, spvb_candidate candidate)
{
    charge(solver, 1);
    SPVB_PUSH(solver->tracer->arena, &solver->gathered, candidate);
}

void spvb_gather_one(spvb_solver *solver, spvb_reference reference, uint32_t slot)
{
    gather(solver, (spvb_candidate){reference.path, slot, reference.index_source});
}

static uint32_t count_below(spvb_candidates set, uint32_t slot)
{
    uint32_t low = 0;

    for (uint32_t high = set.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (set.items[middle].slot < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void spvb_gather_slots(spvb_solver *solver, spvb_candidates set, uint32_t first, uint32_t count,
                       uint32_t to)
{
    for (uint32_t i = count_below(set, first); i < set.count && set.items[i].slot - first < count;
         i++) {
        spvb_candidate candidate = set.items[i];
        candidate.slot += to - first;
        gather(solver, candidate);
    }
}

void spvb_gather_via(spvb_solver *solver, spvb_candidates set, spvb_id via)
{
    for (uint32_t i = 0; i < set.count; i++) {
        spvb_candidate candidate = set.items[i];
        candidate.index_source =
            spvb_index_via(solver->tracer->module, candidate.index_source, via);
        gather(solver, candidate);
    }
}

static uint64_t rank_of(const spvb_candidate *candidate)
{
    return spvb_key_pair(candidate->slot, candidate->path->tag);
}

static int compare(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

/* Sorts what was gathered, and merges the candidates that have one path. If their indices come from
 * two sources, then which one counts is decided at run time, and perhaps not uniformly. */
static spvb_candidates sort_gathered(spvb_solver *solver)
{
    spvb_candidate *items = solver->gathered.items;
    uint32_t count = solver->gathered.count;
    uint32_t kept = 0;

    for (uint32_t i = 1; i < count; i++) {
        if (rank_of(&items[i - 1]) > rank_of(&items[i])) {
            qsort(items, count, sizeof *items, compare);
            break;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!kept || rank_of(&items[kept - 1]) != rank_of(&items[i])) {
            items[kept++] = items[i];
        } else if (items[kept - 1].index_source != items[i].index_source) {
            items[kept - 1].index_source = SPVB_DIVERGES;
        }
    }
    solver->gathered.count = 0;
    return (spvb_candidates){items, kept};
}

static spvb_candidates keep(const spvb_solver *solver, spvb_candidates set)
{
    set.items =
        set.count ? spvb_arena_copy(solver->tracer->arena, set.items, set.count, sizeof *set.items)
                  : NULL;
    return set;
}

spvb_candidates spvb_take_gathered(spvb_solver *solver)
{
    return keep(solver, sort_gathered(solver));
}

bool spvb_are_same_sets(spvb_candidates a, spvb_candidates b)
{
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++) {
        if (rank_of(&a.items[i]) != rank_of(&b.items[i]) ||
            a.items[i].index_source != b.items[i].index_source) {
            return false;
        }
    }
    return a.count == b.count;
}

void spvb_join(spvb_solver *solver, spvb_cell *cell, spvb_candidates set)
{
    if (!set.count) {
        return;
    }
    if (cell->set.count) {
        spvb_gather_slots(solver, cell->set, 0, UINT32_MAX, 0);
        spvb_gather_slots(solver, set, 0, UINT32_MAX, 0);
        set = sort_gathered(solver);
        if (spvb_are_same_sets(set, cell->set)) {
            return;
        }
        set = keep(solver, set);
    }
    cell->set = set;
    spvb_wake_readers(solver, cell);
}
