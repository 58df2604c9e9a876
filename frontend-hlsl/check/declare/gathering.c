/* Lists of overloads that no scope holds as they are: those of two namespaces together, and those
 * that a template sees. They are copies, so each is kept for the next look-up that needs it. */
#include "frontend-hlsl/check/declare/declare.h"

typedef struct gathering {
    const hlsl_symbol *list;
    hlsl_symbol *rest;
    uint32_t horizon;

    hlsl_symbol *copies; /* Of the list up to the horizon, and then the rest. */
    bool has_own;        /* One of them is not built in. */
    bool leaves_out;
} gathering;

static void copy_list(hlsl_unit *unit, gathering *made, hlsl_span span)
{
    made->copies = made->rest;
    for (const hlsl_symbol *each = made->list; each; each = each->overload) {
        spvb_hlsl_repeat(unit, 1, span, "searches among many overloads");
        if (each->position > made->horizon) {
            made->leaves_out = true;
            continue;
        }
        hlsl_symbol *copy = spvb_arena_copy(&unit->arena, each, 1, sizeof *each);
        copy->overload = made->copies;
        copy->is_gathered = true;
        made->copies = copy;
        made->has_own |= each->position != 0;
    }
}

static const gathering *gather(hlsl_checker *checker, gathering wanted, hlsl_span span)
{
    spvb_arena *arena = &checker->unit->arena;
    uint64_t key = spvb_hash_add(spvb_hash_add(wanted.horizon, (uintptr_t)wanted.list),
                                 (uintptr_t)wanted.rest);
    gathering *kept = spvb_map_get_pointer(&checker->declarer->gatherings, key);

    if (!kept || kept->list != wanted.list || kept->rest != wanted.rest ||
        kept->horizon != wanted.horizon) {
        kept = spvb_arena_copy(arena, &wanted, 1, sizeof wanted);
        copy_list(checker->unit, kept, span);
        spvb_map_set_pointer(arena, &checker->declarer->gatherings, key, kept);
    }
    return kept;
}

hlsl_symbol *spvb_hlsl_join_overloads(hlsl_checker *checker, hlsl_symbol *first,
                                      hlsl_symbol *second, hlsl_span span)
{
    if (!spvb_hlsl_is_function(first) || !spvb_hlsl_is_function(second)) {
        return first ? first : second;
    }
    return gather(checker, (gathering){.list = second, .rest = first, .horizon = UINT32_MAX}, span)
        ->copies;
}

const hlsl_symbol *spvb_hlsl_declared_by(hlsl_checker *checker, const hlsl_symbol *latest,
                                         uint32_t horizon, hlsl_span span)
{
    /* A scope's own list has the latest first. */
    if (!horizon || !latest || (!latest->is_gathered && latest->position <= horizon)) {
        return latest;
    }
    const gathering *seen = gather(checker, (gathering){.list = latest, .horizon = horizon}, span);

    if (!seen->leaves_out) {
        return latest;
    }
    return seen->has_own ? seen->copies : NULL;
}
