/* Function specialization: one HLSL function may become several SPIR-V functions.
 *
 * Vulkan wants each use of a resource to name its variable, and SPIR-V cannot pass most pointers.
 * So what a caller knows about those is built into a copy of the callee, at two levels:
 * - A call context is a function with the descriptors that its arguments may be. `blur(a)` and
 *   `blur(b)` on two textures have a context each.
 * - A specialization is a context with the access paths of its by-reference arguments.
 *   `bump(counts[i])` and `bump(counts[j])` share one, and `bump(total)` may need another.
 *
 * This file interns both, in maps that are probed linearly from a hash, and charges each new copy
 * to the limits. */
#include "frontend-hlsl/emit/calls/access_paths.h"
#include "frontend-hlsl/emit/resource_values/points_to.h"

#include <string.h>

static bool are_same(hlsl_points_to a, hlsl_points_to b)
{
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        if (a.items[i].slot != b.items[i].slot || a.items[i].descriptor != b.items[i].descriptor) {
            return false;
        }
    }
    return a.count == b.count;
}

static bool is_context(const hlsl_call_context *context, const hlsl_function *function,
                       const hlsl_points_to *arguments)
{
    if (context->function != function || !context->arguments != !arguments) {
        return false;
    }
    for (uint32_t i = 0; arguments && i < function->parameters.count; i++) {
        if (!are_same(context->arguments[i], arguments[i])) {
            return false;
        }
    }
    return true;
}

hlsl_call_context *spvb_hlsl_call_context(hlsl_emitter *emitter, const hlsl_function *function,
                                          const hlsl_points_to *arguments)
{
    hlsl_points_to_state *state = emitter->points_to;
    uint64_t key = spvb_hash_add(0, function ? function->number + 1 : 0);
    bool has_resources = false;
    hlsl_call_context *context = NULL;

    for (uint32_t i = 0; function && arguments && i < function->parameters.count; i++) {
        for (uint32_t j = 0; j < arguments[i].count; j++) {
            hlsl_points_to_entry entry = arguments[i].items[j];
            key = spvb_hash_add(key, spvb_key_pair(i, entry.slot));
            key = spvb_hash_add(key, spvb_hlsl_descriptor_number(entry.descriptor));
            has_resources = true;
        }
    }
    arguments = has_resources ? arguments : NULL;
    for (; (context = spvb_map_get_pointer(&state->contexts, key)); key++) {
        if (is_context(context, function, arguments)) {
            return context;
        }
    }
    if (arguments &&
        state->context_count > emitter->program->function_count + SPVB_LIMIT_HLSL_VARIANTS) {
        spvb_hlsl_fatal(emitter->unit, function->span,
                        "functions are called with more than the limit of %u combinations of "
                        "resources",
                        SPVB_LIMIT_HLSL_VARIANTS);
    }
    if (arguments) {
        spvb_hlsl_repeat(emitter->unit, function->steps, function->span,
                         "copies of functions for the resources that they are passed");
    }
    context = HLSL_NEW(emitter->unit, hlsl_call_context);
    context->function = function;
    context->arguments = arguments;
    context->number = ++state->context_count;
    spvb_map_set_pointer(&emitter->unit->arena, &state->contexts, key, context);
    return context;
}

static spvb_word_array key_of_paths(hlsl_emitter *emitter, const hlsl_function *function,
                                    const hlsl_access_path *const *paths)
{
    spvb_word_array path_key = {0};

    for (uint32_t i = 0; paths && i < function->parameters.count; i++) {
        if (paths[i]) {
            SPVB_PUSH(&emitter->unit->arena, &path_key, i);
            spvb_hlsl_append_path_key(emitter, paths[i], &path_key);
        }
    }
    return path_key;
}

static bool are_same_words(spvb_word_array a, spvb_word_array b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

bool spvb_hlsl_may_specialize(const hlsl_emitter *emitter)
{
    return emitter->bodies->specialized_steps <= SPVB_LIMIT_HLSL_REPEATS / 2;
}

hlsl_specialization *spvb_hlsl_specialization(hlsl_emitter *emitter, hlsl_call_context *context,
                                              const hlsl_access_path *const *paths)
{
    const hlsl_function *function = context->function;
    spvb_map *known = &emitter->bodies->specializations;
    spvb_word_array path_key = key_of_paths(emitter, function, paths);
    uint64_t key = context->number;
    hlsl_specialization *found = NULL;

    for (uint32_t i = 0; i < path_key.count; i++) {
        key = spvb_hash_add(key, path_key.items[i]);
    }
    for (; (found = spvb_map_get_pointer(known, key)); key++) {
        if (found->context == context && are_same_words(found->path_key, path_key)) {
            return found;
        }
    }
    if (paths && spvb_hlsl_may_specialize(emitter)) {
        emitter->bodies->specialized_steps += function->steps + path_key.count;
    } else if (paths) {
        spvb_hlsl_repeat(emitter->unit, function->steps + path_key.count, function->span,
                         "copies of functions for the memory that they are passed");
    }
    found = HLSL_NEW(emitter->unit, hlsl_specialization);
    *found = (hlsl_specialization){.context = context, .paths = paths, .path_key = path_key};
    spvb_map_set_pointer(&emitter->unit->arena, known, key, found);
    return found;
}
