/* The greedy algorithm of E. Myers, "An O(ND) Difference Algorithm and Its Variations" (1986).
 *
 * A path leads from the start of both texts to their ends. It follows equal lines for free, and
 * pays 1 to delete an old line or to insert a new one. Row c of the *trace* says how far into the
 * old text a path of cost c gets, for each number of deletions. The trace is quadratic in the cost,
 * so past a limit the best path so far is taken, and the search starts again at its end. */
#include "cli/golden/diff.h"

#include "support/map.h"

enum {
    MOST_COST = 1024,
    NO_PATH = -1,
};

typedef struct side {
    key_array keys;
    bool *is_changed;
    /* The lines that the search has yet to pass. One that the other text lacks is not among them.
     */
    uint32_t *rest;
    int32_t rest_count;
} side;

typedef struct search {
    spvb_arena *arena;
    side old;
    side now;
    SPVB_ARRAY(int32_t) trace;
} search;

/* The end of the path with this cost and so many deletions. */
typedef struct path {
    int32_t cost;
    int32_t deletions;
} path;

static side make_side(spvb_arena *arena, key_array keys, key_array other)
{
    side made = {keys, SPVB_NEW(arena, bool, keys.count + 1),
                 SPVB_NEW(arena, uint32_t, keys.count + 1), 0};
    spvb_map others = {0};

    for (uint32_t i = 0; i < other.count; i++) {
        spvb_map_set(arena, &others, other.items[i], true);
    }
    for (uint32_t i = 0; i < keys.count; i++) {
        made.is_changed[i] = !spvb_map_get(&others, keys.items[i]);
        made.rest[made.rest_count] = i;
        made.rest_count += !made.is_changed[i];
    }
    spvb_map_clear(arena, &others);
    return made;
}

static int32_t old_reach(const search *state, path end)
{
    return end.deletions < 0 || end.deletions > end.cost || !state->trace.items
               ? NO_PATH
               : state->trace.items[end.cost * (end.cost + 1) / 2 + end.deletions];
}

static int32_t now_reach(path end, int32_t old)
{
    return old + end.cost - 2 * end.deletions;
}

/* Where in the old text a path is after its last paid step, if that is a deletion, or if not. */
static int32_t after_deletion(const search *state, path end)
{
    int32_t old = old_reach(state, (path){end.cost - 1, end.deletions - 1});

    return old != NO_PATH && old < state->old.rest_count ? old + 1 : NO_PATH;
}

static int32_t after_insertion(const search *state, path end)
{
    int32_t old = old_reach(state, (path){end.cost - 1, end.deletions});

    return old != NO_PATH && now_reach(end, old) <= state->now.rest_count ? old : NO_PATH;
}

static int32_t extend(const search *state, path end)
{
    const side *old = &state->old;
    const side *now = &state->now;
    int32_t deleting = after_deletion(state, end);
    int32_t inserting = end.cost ? after_insertion(state, end) : 0;
    int32_t at = deleting > inserting ? deleting : inserting;

    while (at != NO_PATH && at < old->rest_count && now_reach(end, at) < now->rest_count &&
           old->keys.items[old->rest[at]] == now->keys.items[now->rest[now_reach(end, at)]]) {
        at++;
    }
    return at;
}

static path find_furthest_path(search *state)
{
    int32_t goal = state->old.rest_count + state->now.rest_count;
    int32_t furthest = NO_PATH;
    path best = {0};

    state->trace.count = 0;
    for (path end = {0}; end.cost <= MOST_COST && furthest < goal; end.cost++) {
        for (end.deletions = 0; end.deletions <= end.cost; end.deletions++) {
            int32_t old = extend(state, end);

            SPVB_PUSH(state->arena, &state->trace, old);
            if (old != NO_PATH && old + now_reach(end, old) > furthest) {
                furthest = old + now_reach(end, old);
                best = end;
            }
        }
    }
    return best;
}

static void pass_lines(side *one, int32_t count)
{
    one->rest += count;
    one->rest_count -= count;
}

static void take_path(search *state, path end)
{
    for (path step = end; step.cost; step.cost--) {
        int32_t deleting = after_deletion(state, step);
        int32_t inserting = after_insertion(state, step);

        if (deleting > inserting) {
            state->old.is_changed[state->old.rest[deleting - 1]] = true;
            step.deletions--;
        } else {
            state->now.is_changed[state->now.rest[now_reach(step, inserting) - 1]] = true;
        }
    }
    pass_lines(&state->now, now_reach(end, old_reach(state, end)));
    pass_lines(&state->old, old_reach(state, end));
}

static line_range run_at(const side *one, uint32_t start)
{
    line_range run = {start, start};

    while (one->is_changed[run.end]) {
        run.end++;
    }
    return run;
}

/* A run of changed lines can move up by one if its last line equals the one in front of it. Where
 * that joins it to the run before, one edit is left of two. */
static void join_runs(const side *one)
{
    const uint64_t *keys = one->keys.items;

    for (uint32_t i = 0; i < one->keys.count; i++) {
        line_range run = run_at(one, i);
        uint32_t room = 0;

        while (run.end > run.start && room < run.start && !one->is_changed[run.start - room - 1] &&
               keys[run.start - room - 1] == keys[run.end - room - 1] && room < MOST_COST) {
            room++;
        }
        if (room && room < run.start && one->is_changed[run.start - room - 1]) {
            memset(one->is_changed + run.end - room, false, room);
            memset(one->is_changed + run.start - room, true, run.end - run.start);
        }
        i = run.end;
    }
}

edit_array find_edits(spvb_arena *arena, key_array old, key_array now)
{
    search state = {arena, make_side(arena, old, now), .now = make_side(arena, now, old)};
    edit_array edits = {0};

    while (state.old.rest_count || state.now.rest_count) {
        take_path(&state, find_furthest_path(&state));
    }
    join_runs(&state.old);
    join_runs(&state.now);
    for (uint32_t i = 0, j = 0; i <= old.count && j <= now.count;) {
        edit next = {run_at(&state.old, i), run_at(&state.now, j)};

        if (next.old.end > i || next.now.end > j) {
            SPVB_PUSH(arena, &edits, next);
        }
        i = next.old.end + 1;
        j = next.now.end + 1;
    }
    return edits;
}
