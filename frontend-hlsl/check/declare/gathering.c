/* Lists of overloads that no scope holds as they are: those of two namespaces together, and those
 * that a template sees. They are copies, so each is kept for the next look-up that needs it. */
#include "frontend-hlsl/check/declare/declare.h"

typedef struct gathering {
    const hlsl_symbol *list;
    const hlsl_symbol *rest;
    uint32_t horizon;

    const hlsl_symbol *copies; /* Of one list up to the horizon, and then the other. */
    bool has_own;              /* One of them is not built in. */
    bool leaves_out;
} gathering;

static bool is_shorter(const hlsl_symbol *list, const hlsl_symbol *other)
{
    for (; list && other; list = list->overload) {
        other = other->overload;
    }
    return other != NULL;
}

/* Of two lists the longer is shared, since it may grow between any two look-ups. */
static void copy_list(hlsl_unit *unit, gathering *made, hlsl_span span)
{
    bool copies_rest = made->rest && is_shorter(made->rest, made->list);

    made->copies = copies_rest ? made->list : made->rest;
    for (const hlsl_symbol *each = copies_rest ? made->rest : made->list; each;
         each = each->overload) {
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

const hlsl_symbol *spvb_hlsl_join_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                            const hlsl_symbol *second, hlsl_span span)
{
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
