/* Dispatches a method or an element access of a resource, and emits the methods of structured
 * buffers. */
#include "frontend-hlsl/emit/methods/methods.h"

#include <spvb/ops.h>
#include <string.h>

spvb_id *spvb_hlsl_argument(const hlsl_method_call *call, char letter)
{
    const char *found = strchr(call->method->signature + 1, letter);

    return found ? &call->values[found - call->method->signature] : NULL;
}

static hlsl_reference *element_at(const hlsl_method_call *call, spvb_id index)
{
    return spvb_hlsl_buffer_reference(call->emitter, call->resources[0], index);
}

/* Returns the counter's old value. */
static spvb_id add_to_counter(const hlsl_method_call *call, int step)
{
    spvb_module *module = call->module;
    spvb_place counter =
        spvb_field(module, spvb_hlsl_companion_place(call->emitter, call->resources[0]), 0);
    spvb_id before = spvb_atomic(module, SPVB_ATOMIC_ADD, counter,
                                 spvb_constant_int(module, spvb_type_int(module, 32), step));

    return spvb_convert(module, spvb_type_uint(module, 32), before);
}

static spvb_id increment(const hlsl_method_call *call)
{
    return add_to_counter(call, 1);
}

static spvb_id decrement(const hlsl_method_call *call)
{
    spvb_id before = add_to_counter(call, -1);

    return spvb_subtract(call->module, before, spvb_hlsl_word(call->emitter, 1));
}

static spvb_id load_element(const hlsl_method_call *call)
{
    return spvb_hlsl_load(call->emitter, element_at(call, call->values[1]));
}

static spvb_id append(const hlsl_method_call *call)
{
    spvb_hlsl_store(call->emitter, element_at(call, increment(call)), call->values[1]);
    return SPVB_NO_ID;
}

static spvb_id consume(const hlsl_method_call *call)
{
    return spvb_hlsl_load(call->emitter, element_at(call, decrement(call)));
}

static spvb_id buffer_size(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    spvb_place block = spvb_hlsl_resource_place(call->emitter, call->resources[0]);
    spvb_id length = spvb_array_length(module, spvb_field(module, block, 0));

    if (call->object->kind == HLSL_OBJECT_BYTE_BUFFER) {
        call->values[1] = spvb_multiply(module, length, spvb_hlsl_word(call->emitter, 4));
    } else {
        call->values[1] = length;
        call->values[2] = spvb_hlsl_buffer_stride(call->emitter, call->resources[0]);
    }
    return SPVB_NO_ID;
}

/* Marks an access of a rasterizer-ordered view. Postprocess makes one critical section of all the
 * marks, and chooses its mode. */
static void order_access(hlsl_emitter *emitter, const hlsl_object *object, hlsl_span span)
{
    if (!(object->flags & HLSL_OBJECT_IS_ORDERED)) {
        return;
    }
    spvb_hlsl_require_pixel_stage(emitter, span, object->name);
    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_not_implemented(emitter->unit, span, "'%s' in an exported function",
                                  object->name);
        return;
    }
    emitter->has_ordered_views = true;
    spvb_op_begin_invocation_interlock_ext(emitter->module);
}

void spvb_hlsl_check_interlock_mode(hlsl_emitter *emitter)
{
    if (emitter->has_ordered_views && emitter->interlock_mode.start) {
        spvb_hlsl_error(emitter->unit, emitter->interlock_mode,
                        "a shader with a rasterizer-ordered view has an interlock already; leave "
                        "out this mode, or use an RW resource");
    }
    emitter->has_ordered_views = false;
    emitter->interlock_mode = (hlsl_span){0};
}

static spvb_id (*const emitters[])(const hlsl_method_call *) = {
    [HLSL_METHOD_SAMPLE] = spvb_hlsl_sample,
    [HLSL_METHOD_SAMPLE_LEVEL_ZERO] = spvb_hlsl_sample,
    [HLSL_METHOD_GATHER] = spvb_hlsl_gather,
    [HLSL_METHOD_LOAD_TEXEL] = spvb_hlsl_load_texel,
    [HLSL_METHOD_LEVEL_OF_DETAIL] = spvb_hlsl_level_of_detail,
    [HLSL_METHOD_TEXTURE_SIZE] = spvb_hlsl_texture_size,
    [HLSL_METHOD_SAMPLE_POSITION] = spvb_hlsl_sample_position,
    [HLSL_METHOD_LOAD_ELEMENT] = load_element,
    [HLSL_METHOD_APPEND] = append,
    [HLSL_METHOD_CONSUME] = consume,
    [HLSL_METHOD_INCREMENT] = increment,
    [HLSL_METHOD_DECREMENT] = decrement,
    [HLSL_METHOD_BUFFER_SIZE] = buffer_size,
    [HLSL_METHOD_LOAD_BYTES] = spvb_hlsl_load_bytes,
    [HLSL_METHOD_STORE_BYTES] = spvb_hlsl_store_bytes,
    [HLSL_METHOD_ATOMIC] = spvb_hlsl_atomic_on_bytes,
};

static bool is_output(const hlsl_expression *operand)
{
    return operand && operand->kind == HLSL_OUTPUT;
}

static hlsl_method_call evaluate_operands(hlsl_emitter *emitter, const hlsl_expression *call)
{
    hlsl_method_call use = {
        .emitter = emitter,
        .module = emitter->module,
        .expression = call,
        .method = call->method,
        .object = call->operands[0]->type->object,
        .resources = SPVB_NEW(&emitter->unit->arena, hlsl_resource, call->operand_count),
        .values = SPVB_NEW(&emitter->unit->arena, spvb_id, call->operand_count + 1)};

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *operand = call->operands[i];
        if (operand && spvb_hlsl_is_resource(operand->type)) {
            use.resources[i] = spvb_hlsl_emit_resource(emitter, operand);
        } else if (operand && !is_output(operand)) {
            use.values[i] = spvb_hlsl_emit_value(emitter, operand);
        }
    }
    return use;
}

spvb_id spvb_hlsl_emit_method(hlsl_emitter *emitter, const hlsl_expression *call)
{
    hlsl_method_call use = evaluate_operands(emitter, call);
    spvb_id *status = spvb_hlsl_argument(&use, 'R');

    if (status && use.object->kind != HLSL_OBJECT_TEXTURE) {
        spvb_hlsl_error(emitter->unit, call->span,
                        "Vulkan gives no status for a load from '%s'; leave out the last argument",
                        use.object->name);
        *status = spvb_hlsl_word(emitter, 0);
    }
    if (call->method->kind != HLSL_METHOD_TEXTURE_SIZE &&
        call->method->kind != HLSL_METHOD_BUFFER_SIZE) {
        order_access(emitter, use.object, call->span);
    }
    spvb_id result = emitters[call->method->kind](&use);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (is_output(call->operands[i])) {
            spvb_hlsl_emit_output(emitter, call->operands[i], use.values[i]);
        }
    }
    return result;
}

void spvb_hlsl_refuse_unfinished_access(hlsl_emitter *emitter, const hlsl_expression *access)
{
    const hlsl_object *object = access->type->object;

    if (object && object->kind == HLSL_OBJECT_SLICES) {
        spvb_hlsl_fatal(emitter->unit, access->span,
                        "'.mips' and '.sample' need two indices, as in t.mips[level][position]");
    }
    if (object &&
        (object->kind == HLSL_OBJECT_RESOURCE_HEAP || object->kind == HLSL_OBJECT_SAMPLER_HEAP)) {
        spvb_hlsl_fatal(emitter->unit, access->span, "'%s' can only be indexed", object->name);
    }
    if (object && object->kind == HLSL_OBJECT_HEAP_ENTRY) {
        spvb_hlsl_fatal(emitter->unit, access->span,
                        "an entry of a descriptor heap has no type; assign it to a resource");
    }
}

static hlsl_reference *emit_heap_element(hlsl_emitter *emitter, const hlsl_expression *access)
{
    hlsl_resource element = {.descriptor = spvb_hlsl_descriptor_of(emitter, access)};

    element.index = spvb_hlsl_emit_value(emitter, access->operands[1]);
    return spvb_hlsl_reference_to_resource(emitter, access->type, element);
}

hlsl_reference *spvb_hlsl_emit_resource_access(hlsl_emitter *emitter, const hlsl_expression *access)
{
    const hlsl_object *object = access->operands[0]->type->object;
    spvb_id operands[2] = {0}; /* The index, and any level or sample. */

    if (!spvb_hlsl_is_resource(access->operands[0]->type)) {
        return emit_heap_element(emitter, access);
    }
    hlsl_resource resource = spvb_hlsl_emit_resource(emitter, access->operands[0]);
    for (uint32_t i = 1; i < access->operand_count && access->operands[i]; i++) {
        operands[i - 1] = spvb_hlsl_emit_value(emitter, access->operands[i]);
    }
    order_access(emitter, object, access->span);
    if (object->kind == HLSL_OBJECT_TEXTURE) {
        return spvb_hlsl_texel_reference(emitter, access, resource, operands);
    }
    return spvb_hlsl_buffer_reference(emitter, resource,
                                      access->kind == HLSL_ELEMENT ? operands[0] : SPVB_NO_ID);
}
