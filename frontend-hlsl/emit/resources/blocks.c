/* Makes the block type of each kind of buffer, with DXC's names. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include "support/ascii.h"

static spvb_id block_of_members(hlsl_emitter *emitter, const hlsl_descriptor *block)
{
    spvb_id type = spvb_type_block(
        emitter->module, spvb_hlsl_concatenate(emitter, "type.", block->name), block->layout,
        spvb_hlsl_block_members(emitter, block), block->members.count);

    for (uint32_t i = 0; i < block->members.count; i++) {
        const hlsl_variable *member = block->members.items[i];
        spvb_hlsl_apply_member_attributes(emitter, member->attributes, type, i);
        spvb_hlsl_check_extents(emitter, member->type, member->span);
    }
    spvb_hlsl_check_member_alignment(emitter, block, type);
    return type;
}

/* As DXC has it in the name of a block: "S", "uint", "v4float" or "mat2v3float". */
static const char *element_name(hlsl_emitter *emitter, const hlsl_type *type)
{
    const char rows[] = {'m', 'a', 't', (char)('0' + type->rows), 0};
    const char columns[] = {'v', (char)('0' + type->columns), 0};

    if (!spvb_hlsl_is_numeric(type)) {
        const char *name = type->name ? type->name->text : "";
        return spvb_is_letter(*name) || *name == '_' ? name : "";
    }
    const char *name = spvb_hlsl_scalar_facts(type->scalar)->name;
    name = type->kind == HLSL_TYPE_SCALAR ? name : spvb_hlsl_concatenate(emitter, columns, name);
    return type->kind == HLSL_TYPE_MATRIX ? spvb_hlsl_concatenate(emitter, rows, name) : name;
}

static const char *block_name(hlsl_emitter *emitter, const hlsl_descriptor *buffer,
                              const hlsl_type *element)
{
    const char *kind = "PushConstant";

    if (buffer->storage == SpvStorageClassShaderRecordBufferKHR) {
        kind = "ShaderRecordBufferKHR";
    } else if (buffer->storage != SpvStorageClassPushConstant) {
        kind = buffer->type->object->name;
    }
    const char *name = spvb_hlsl_concatenate(emitter, "type.", kind);
    return element ? spvb_hlsl_concatenate(emitter, spvb_hlsl_concatenate(emitter, name, "."),
                                           element_name(emitter, element))
                   : name;
}

static spvb_id block_of_struct(hlsl_emitter *emitter, const hlsl_descriptor *buffer,
                               const hlsl_type *type)
{
    spvb_module *module = emitter->module;
    spvb_id block = spvb_type_block_of(module, block_name(emitter, buffer, type), buffer->layout,
                                       spvb_hlsl_memory_type(emitter, type, 0, buffer->layout));
    size_t count = block ? spvb_operands(module, spvb_definition(module, block)).count : 0;

    for (uint32_t i = 0; buffer->is_read_only && i < count; i++) {
        spvb_op_member_decorate(module, block, i, SpvDecorationNonWritable);
    }
    spvb_hlsl_check_alignment(emitter, type, block, buffer->layout, buffer->span);
    return block;
}

static spvb_id block_of_array(hlsl_emitter *emitter, const hlsl_descriptor *buffer)
{
    spvb_module *module = emitter->module;
    bool is_bytes = buffer->type->object->kind == HLSL_OBJECT_BYTE_BUFFER;
    const hlsl_type *element = is_bytes ? NULL : buffer->type->element;
    spvb_member array = {
        .type = spvb_type_runtime_array(module, element ? spvb_hlsl_emit_type(emitter, element)
                                                        : spvb_type_uint(module, 32)),
        .flags = (buffer->is_read_only ? SPVB_MEMBER_READ_ONLY : 0) |
                 (buffer->qualifiers & HLSL_COLUMN_MAJOR ? SPVB_MEMBER_ROW_MAJOR : 0)};
    spvb_id block =
        spvb_type_block(module, block_name(emitter, buffer, element), buffer->layout, &array, 1);

    /* The validator checks only the first element of a runtime array, and so does DXC. */
    if (element && block) {
        spvb_id stored =
            spvb_hlsl_part_of_type(module, spvb_hlsl_part_of_type(module, block, 0), 0);
        spvb_hlsl_check_alignment(emitter, element, stored, buffer->layout, buffer->span);
    }
    return block;
}

static spvb_id new_block(hlsl_emitter *emitter, const hlsl_descriptor *buffer)
{
    if (buffer->kind == HLSL_DESCRIBES_MEMBERS) {
        return block_of_members(emitter, buffer);
    }
    if (buffer->kind == HLSL_DESCRIBES_PUSHED_STRUCT) {
        return block_of_struct(emitter, buffer, buffer->type);
    }
    if (buffer->kind == HLSL_DESCRIBES_COUNTER) {
        spvb_member counter = {.name = "counter", .type = spvb_type_int(emitter->module, 32)};
        return spvb_type_block(emitter->module, "type.ACSBuffer.counter", buffer->layout, &counter,
                               1);
    }
    hlsl_object_kind kind = buffer->type->object->kind;
    return kind == HLSL_OBJECT_CONSTANT_BUFFER || kind == HLSL_OBJECT_TEXTURE_BUFFER
               ? block_of_struct(emitter, buffer, buffer->type->element)
               : block_of_array(emitter, buffer);
}

spvb_id spvb_hlsl_block_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    bool has_type =
        descriptor->kind != HLSL_DESCRIBES_MEMBERS && descriptor->kind != HLSL_DESCRIBES_COUNTER;
    /* Bound buffers of one type share a block, and so do all counters, which have no type. */
    bool is_shared = descriptor->kind != HLSL_DESCRIBES_MEMBERS &&
                     descriptor->storage != SpvStorageClassPushConstant &&
                     descriptor->storage != SpvStorageClassShaderRecordBufferKHR;
    uint64_t key = spvb_key_pair(has_type ? descriptor->type->number + 1 : 0,
                                 descriptor->qualifiers & HLSL_COLUMN_MAJOR);
    spvb_id block = is_shared ? spvb_map_get(&emitter->resources->blocks, key) : SPVB_NO_ID;

    if (block) {
        return block;
    }
    block = new_block(emitter, descriptor);
    if (has_type) {
        spvb_hlsl_check_extents(
            emitter, descriptor->type->element ? descriptor->type->element : descriptor->type,
            descriptor->span);
    }
    if (descriptor->is_buffer_block) {
        spvb_decorate(emitter->module, block, SpvDecorationBufferBlock, 0);
    }
    if (is_shared) {
        spvb_map_set(&emitter->unit->arena, &emitter->resources->blocks, key, block);
    }
    return block;
}
