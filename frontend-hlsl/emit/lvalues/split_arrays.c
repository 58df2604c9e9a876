/* Indexes, at run time, an array whose elements are separate variables. A load reads them all and
 * selects one. A store tests the index for each. */
#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct alternatives {
    hlsl_reference **options;
    uint32_t count;
    spvb_id index;
} alternatives;

static spvb_id picks(hlsl_emitter *emitter, const alternatives *all, uint32_t option)
{
    return spvb_equal(emitter->module, all->index, spvb_hlsl_word(emitter, option));
}

static hlsl_reference *step_in_each(hlsl_emitter *emitter, const void *state, uint32_t field,
                                    spvb_id index)
{
    const alternatives *all = state;
    hlsl_reference **parts = SPVB_NEW(&emitter->unit->arena, hlsl_reference *, all->count);

    for (uint32_t i = 0; i < all->count; i++) {
        parts[i] = spvb_hlsl_step(emitter, all->options[i], field, index);
    }
    return spvb_hlsl_reference_among(emitter, parts, all->count, all->index);
}

static spvb_id load_picked(hlsl_emitter *emitter, const void *state)
{
    const alternatives *all = state;
    spvb_id value = spvb_hlsl_load(emitter, all->options[0]);

    for (uint32_t i = 1; i < all->count; i++) {
        spvb_id other = spvb_hlsl_load(emitter, all->options[i]);
        value = spvb_select(emitter->module, picks(emitter, all, i), other, value);
    }
    return value;
}

static void store_picked(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const alternatives *all = state;

    for (uint32_t i = 0; i < all->count; i++) {
        spvb_if(emitter->module, picks(emitter, all, i));
        spvb_hlsl_store(emitter, all->options[i], value);
        spvb_end_if(emitter->module);
    }
}

hlsl_reference *spvb_hlsl_reference_among(hlsl_emitter *emitter, hlsl_reference **options,
                                          uint32_t count, spvb_id index)
{
    static const hlsl_accessors accessors = {
        .step = step_in_each, .load = load_picked, .store = store_picked};
    alternatives *all = HLSL_NEW(emitter->unit, alternatives);

    *all = (alternatives){options, count, index};
    return spvb_hlsl_reference_through(emitter, options[0]->type, &accessors, all);
}
