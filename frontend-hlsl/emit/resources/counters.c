/* The counters of structured buffers. Each is a storage buffer of its own, in the same set as the
 * buffer that it counts. */
#include "frontend-hlsl/emit/resources/resources.h"

bool spvb_hlsl_may_have_counter(const hlsl_type *type)
{
    return spvb_hlsl_is_resource(type) && type->object->kind == HLSL_OBJECT_STRUCTURED_BUFFER &&
           spvb_hlsl_register_letter(type) == 'u';
}

static hlsl_binding_range *counter_range(hlsl_emitter *emitter, hlsl_descriptor *buffer)
{
    const hlsl_attribute *given =
        spvb_hlsl_find_attribute(buffer->attributes, HLSL_ATTRIBUTE_COUNTER_BINDING);

    if (buffer->counter_range) {
        return buffer->counter_range;
    }
    if (!buffer->declaration) {
        return buffer->counter_range = &emitter->resources->heaps[HLSL_COUNTER_HEAP];
    }
    hlsl_binding_range range = {
        .at = {given != NULL, spvb_hlsl_attribute_number(given, 0, 0), buffer->range->at.set},
        .count = 1};
    return buffer->counter_range = spvb_arena_copy(&emitter->unit->arena, &range, 1, sizeof range);
}

void spvb_hlsl_reserve_counter(hlsl_emitter *emitter, hlsl_descriptor *buffer)
{
    hlsl_resource_state *state = emitter->resources;
    hlsl_binding_range *range = counter_range(emitter, buffer);

    if (!buffer->declaration) {
        state->is_heap_used[HLSL_COUNTER_HEAP] = true;
    } else if (!buffer->has_reserved_counter) {
        buffer->has_reserved_counter = true;
        SPVB_PUSH(&emitter->unit->arena, &state->ranges, range);
    }
}

/* As in DXC, the counters of an array reserve one binding, and the full range only once they are
 * declared. */
static hlsl_binding_range *widened_range(hlsl_emitter *emitter, hlsl_descriptor *buffer)
{
    hlsl_binding_range *range = counter_range(emitter, buffer);

    range->count = 1;
    for (const hlsl_descriptor *each = buffer; each; each = each->parent) {
        range->count *= spvb_hlsl_bindings_for(each->length);
    }
    return range;
}

hlsl_descriptor *spvb_hlsl_counter_of(hlsl_emitter *emitter, hlsl_descriptor *buffer)
{
    spvb_module *module = emitter->module;

    if (buffer->counter) {
        return buffer->counter;
    }
    buffer->counter = spvb_hlsl_new_descriptor(
        emitter,
        (hlsl_descriptor){.kind = HLSL_DESCRIBES_COUNTER,
                          .name = spvb_hlsl_concatenate(emitter, "counter.var.", buffer->name),
                          .span = buffer->span,
                          .qualifiers = buffer->qualifiers & HLSL_COHERENT,
                          .length = buffer->length,
                          .range = widened_range(emitter, buffer->whole),
                          .offset = buffer->piece * spvb_hlsl_bindings_for(buffer->length)});
    spvb_hlsl_choose_storage(emitter, buffer->counter, 'u');
    if (emitter->unit->options.reflects) {
        spvb_id counter =
            spvb_address(module, spvb_hlsl_declare_descriptor(emitter, buffer->counter));
        spvb_op_decorate_id_with(
            module, spvb_address(module, spvb_hlsl_declare_descriptor(emitter, buffer)),
            SpvDecorationCounterBuffer, &counter, 1);
    }
    return buffer->counter;
}
