/* Decides which counters and descriptor heaps take a binding, and in which order.
 *
 * DXC binds a counter when its code generator first meets a use of it or a copy of its buffer, even
 * in code that it later removes. Hosts depend on those numbers, so this replays DXC's walk. */
#include "frontend-hlsl/emit/resources/resources.h"

static void reserve_for(hlsl_emitter *emitter, const hlsl_expression *buffer)
{
    hlsl_expression_kind root = spvb_hlsl_root(buffer)->kind;

    if (!spvb_hlsl_may_have_counter(spvb_hlsl_innermost(buffer->type)) ||
        (root != HLSL_VARIABLE && root != HLSL_ELEMENT)) {
        return;
    }
    hlsl_descriptor *descriptor = spvb_hlsl_descriptor_of(emitter, buffer);
    if (descriptor) {
        spvb_hlsl_reserve_counter(emitter, descriptor);
    }
}

static bool uses_counter(const hlsl_expression *expression)
{
    return expression->kind == HLSL_METHOD && (expression->method->kind == HLSL_METHOD_INCREMENT ||
                                               expression->method->kind == HLSL_METHOD_DECREMENT);
}

static void visit(hlsl_emitter *emitter, const hlsl_expression *expression, bool is_copied)
{
    if (uses_counter(expression)) {
        reserve_for(emitter, expression->operands[0]);
    } else if (expression->kind == HLSL_ELEMENT && spvb_hlsl_is_resource(expression->type)) {
        /* Asking for the descriptor of a heap's element marks the heap as used. */
        spvb_hlsl_descriptor_of(emitter, expression);
        reserve_for(emitter, expression);
    } else if (is_copied) {
        reserve_for(emitter, expression);
    }
}

/* Whether the walk can change any binding in the module. It cannot for most shaders. */
static bool matters(const hlsl_emitter *emitter)
{
    const hlsl_resource_state *state = emitter->resources;
    bool does = emitter->unit->options.preserves_bindings;

    for (uint32_t i = 0; !does && i < state->descriptors.count; i++) {
        const hlsl_descriptor *each = state->descriptors.items[i];
        does = each->counter ||
               spvb_hlsl_find_attribute(each->attributes, HLSL_ATTRIBUTE_COUNTER_BINDING);
    }
    return does || state->is_heap_used[HLSL_RESOURCE_HEAP] ||
           state->is_heap_used[HLSL_SAMPLER_HEAP];
}

void spvb_hlsl_reserve_bindings(hlsl_emitter *emitter)
{
    const hlsl_resource_state *state = emitter->resources;

    if (!matters(emitter)) {
        return;
    }
    spvb_hlsl_walk_live_code(emitter, visit);
    /* Last come the counters that are reached in ways that DXC cannot compile, such as through an
     * initializer list. */
    for (uint32_t i = 0; i < state->descriptors.count; i++) {
        if (state->descriptors.items[i]->counter) {
            spvb_hlsl_reserve_counter(emitter, state->descriptors.items[i]->whole);
        }
    }
}
