/* References to swizzles and truncations of vectors and matrices. */
#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct swizzle_state {
    hlsl_reference *whole;
    const hlsl_expression *swizzle;
} swizzle_state;

/* In a matrix, `lane` is 4 * row + column. */
static hlsl_reference *element_at(hlsl_emitter *emitter, hlsl_reference *whole, uint32_t lane)
{
    if (whole->type->kind == HLSL_TYPE_MATRIX) {
        whole = spvb_hlsl_step(emitter, whole, lane / 4, SPVB_NO_ID);
    }
    return whole->type->kind == HLSL_TYPE_VECTOR
               ? spvb_hlsl_step(emitter, whole, lane % 4, SPVB_NO_ID)
               : whole;
}

static spvb_id load_swizzle(hlsl_emitter *emitter, const void *state)
{
    const swizzle_state *of = state;
    const hlsl_expression *swizzle = of->swizzle;
    spvb_id value = spvb_hlsl_load(emitter, of->whole);
    hlsl_reference *copy = spvb_hlsl_temporary(emitter, of->whole->type, value);
    spvb_id lanes[4] = {0};

    if (copy->type->kind != HLSL_TYPE_MATRIX) {
        return spvb_hlsl_load(emitter, spvb_hlsl_swizzle(emitter, copy, swizzle));
    }
    for (uint32_t i = 0; i < swizzle->type->columns; i++) {
        lanes[i] = spvb_hlsl_load(emitter, element_at(emitter, copy, swizzle->lanes[i]));
    }
    return spvb_hlsl_emit_whole(emitter, swizzle->type, lanes);
}

static void store_swizzle(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const swizzle_state *of = state;
    const hlsl_expression *swizzle = of->swizzle;
    const hlsl_type *type = of->whole->type;
    hlsl_reference *target = of->whole;

    /* What can only be stored whole, such as a texel, is changed in a local copy and stored
     * once. */
    if (target->accessors && !target->accessors->step) {
        target = spvb_hlsl_reference_to(
            emitter, type, spvb_local(emitter->module, NULL, spvb_hlsl_emit_type(emitter, type)));
        if (swizzle->type->columns < type->leaf_count) {
            spvb_hlsl_store(emitter, target, spvb_hlsl_load(emitter, of->whole));
        }
    }
    for (uint32_t i = 0; i < swizzle->type->columns; i++) {
        spvb_id lane = spvb_extract(emitter->module, value, i);
        spvb_hlsl_store(emitter, element_at(emitter, target, swizzle->lanes[i]), lane);
    }
    if (target != of->whole) {
        spvb_hlsl_store(emitter, of->whole, spvb_hlsl_load(emitter, target));
    }
}

static hlsl_reference *swizzle_place(hlsl_emitter *emitter, const hlsl_reference *whole,
                                     const hlsl_expression *swizzle)
{
    char letters[5] = {0};

    for (uint32_t i = 0; i < swizzle->type->columns; i++) {
        letters[i] = "xyzw"[swizzle->lanes[i]];
    }
    return spvb_hlsl_reference_to(emitter, swizzle->type,
                                  spvb_swizzle(emitter->module, whole->place, letters));
}

hlsl_reference *spvb_hlsl_swizzle(hlsl_emitter *emitter, hlsl_reference *whole,
                                  const hlsl_expression *swizzle)
{
    static const hlsl_accessors accessors = {.load = load_swizzle, .store = store_swizzle};
    hlsl_reference *lanes = NULL;

    if (swizzle->type->columns == 1) {
        return element_at(emitter, whole, swizzle->lanes[0]);
    }
    if (whole->accessors || whole->type->kind == HLSL_TYPE_MATRIX) {
        swizzle_state *state = HLSL_NEW(emitter->unit, swizzle_state);
        *state = (swizzle_state){whole, swizzle};
        lanes = spvb_hlsl_reference_through(emitter, swizzle->type, &accessors, state);
    } else {
        lanes = swizzle_place(emitter, whole, swizzle);
    }
    lanes->is_local = whole->is_local;
    lanes->is_precise = whole->is_precise;
    return lanes;
}

static spvb_id load_corner(hlsl_emitter *emitter, const void *state)
{
    const swizzle_state *of = state;

    return spvb_hlsl_truncate(emitter, of->swizzle, spvb_hlsl_load(emitter, of->whole));
}

static void store_corner(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const swizzle_state *of = state;
    const hlsl_type *type = of->swizzle->type;
    hlsl_reference *source = spvb_hlsl_temporary(emitter, type, value);

    for (uint32_t i = 0; i < type->leaf_count; i++) {
        uint32_t lane = i / type->columns * 4 + i % type->columns;
        spvb_id element = spvb_hlsl_load(emitter, element_at(emitter, source, lane));
        spvb_hlsl_store(emitter, element_at(emitter, of->whole, lane), element);
    }
}

hlsl_reference *spvb_hlsl_truncated_reference(hlsl_emitter *emitter, hlsl_reference *whole,
                                              const hlsl_expression *truncation)
{
    static const hlsl_accessors accessors = {.load = load_corner, .store = store_corner};
    swizzle_state *state = HLSL_NEW(emitter->unit, swizzle_state);

    *state = (swizzle_state){whole, truncation};
    return spvb_hlsl_reference_through(emitter, truncation->type, &accessors, state);
}
