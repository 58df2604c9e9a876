/* The tables that give a function one variant for each set of origins that it is called with, and a
 * variant one specialization for each set of paths. */
#include "frontend-hlsl/emit/code/origins.h"
#include "frontend-hlsl/emit/code/paths.h"

#include <string.h>

static bool are_same(hlsl_origins a, hlsl_origins b)
{
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        if (a.items[i].slot != b.items[i].slot || a.items[i].descriptor != b.items[i].descriptor) {
            return false;
        }
    }
    return a.count == b.count;
}

static bool is_variant(const hlsl_variant *variant, const hlsl_function *function,
                       const hlsl_origins *arguments)
{
    if (variant->function != function || !variant->arguments != !arguments) {
        return false;
    }
    for (uint32_t i = 0; arguments && i < function->parameters.count; i++) {
        if (!are_same(variant->arguments[i], arguments[i])) {
            return false;
        }
    }
    return true;
}

hlsl_variant *spvb_hlsl_variant(hlsl_emitter *emitter, const hlsl_function *function,
                                const hlsl_origins *arguments)
{
    hlsl_origin_state *state = emitter->origins;
    uint64_t key = spvb_hash_add(0, function ? function->number + 1 : 0);
    bool has_origins = false;
    hlsl_variant *variant = NULL;

    for (uint32_t i = 0; function && arguments && i < function->parameters.count; i++) {
        for (uint32_t j = 0; j < arguments[i].count; j++) {
            hlsl_origin origin = arguments[i].items[j];
            key = spvb_hash_add(key, spvb_key_pair(i, origin.slot));
            key = spvb_hash_add(key, spvb_hlsl_descriptor_number(origin.descriptor));
            has_origins = true;
        }
    }
    arguments = has_origins ? arguments : NULL;
    for (; (variant = spvb_map_get_pointer(&state->variants, key)); key++) {
        if (is_variant(variant, function, arguments)) {
            return variant;
        }
    }
    if (arguments &&
        state->variant_count > emitter->program->function_count + SPVB_LIMIT_HLSL_VARIANTS) {
        spvb_hlsl_fatal(emitter->unit, function->span,
                        "functions are called with more than the limit of %u combinations of "
                        "resources",
                        SPVB_LIMIT_HLSL_VARIANTS);
    }
    if (arguments) {
        spvb_hlsl_repeat(emitter->unit, function->steps, function->span,
                         "copies of functions for the resources that they are passed");
    }
    variant = HLSL_NEW(emitter->unit, hlsl_variant);
    variant->function = function;
    variant->arguments = arguments;
    variant->number = ++state->variant_count;
    spvb_map_set_pointer(&emitter->unit->arena, &state->variants, key, variant);
    return variant;
}

static spvb_word_array spell_paths(hlsl_emitter *emitter, const hlsl_function *function,
                                   const hlsl_path *const *paths)
{
    spvb_word_array spelling = {0};

    for (uint32_t i = 0; paths && i < function->parameters.count; i++) {
        if (paths[i]) {
            SPVB_PUSH(&emitter->unit->arena, &spelling, i);
            spvb_hlsl_spell_path(emitter, paths[i], &spelling);
        }
    }
    return spelling;
}

static bool are_same_words(spvb_word_array a, spvb_word_array b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

bool spvb_hlsl_may_specialize(const hlsl_emitter *emitter)
{
    return emitter->code->specialized_steps <= SPVB_LIMIT_HLSL_REPEATS / 2;
}

hlsl_specialization *spvb_hlsl_specialization(hlsl_emitter *emitter, hlsl_variant *variant,
                                              const hlsl_path *const *paths)
{
    const hlsl_function *function = variant->function;
    spvb_map *known = &emitter->code->specializations;
    spvb_word_array spelling = spell_paths(emitter, function, paths);
    uint64_t key = variant->number;
    hlsl_specialization *found = NULL;

    for (uint32_t i = 0; i < spelling.count; i++) {
        key = spvb_hash_add(key, spelling.items[i]);
    }
    for (; (found = spvb_map_get_pointer(known, key)); key++) {
        if (found->variant == variant && are_same_words(found->spelling, spelling)) {
            return found;
        }
    }
    if (paths && spvb_hlsl_may_specialize(emitter)) {
        emitter->code->specialized_steps += function->steps + spelling.count;
    } else if (paths) {
        spvb_hlsl_repeat(emitter->unit, function->steps + spelling.count, function->span,
                         "copies of functions for the memory that they are passed");
    }
    found = HLSL_NEW(emitter->unit, hlsl_specialization);
    *found = (hlsl_specialization){.variant = variant, .paths = paths, .spelling = spelling};
    spvb_map_set_pointer(&emitter->unit->arena, known, key, found);
    return found;
}
