/* Emits inline SPIR-V types, which a source gives as an opcode and operands: vk::SpirvType,
 * vk::SpirvOpaqueType and vk::ext_type. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

/* The first template arguments of a vk::SpirvType. */
enum {
    OPCODE,
    SIZE,
    ALIGNMENT,
};

static hlsl_span current_span(const hlsl_emitter *emitter)
{
    return spvb_hlsl_current_span(emitter->module);
}

/* A resource stands for its image or sampler here. */
static spvb_id operand_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    if (!spvb_hlsl_is_resource(type)) {
        return spvb_hlsl_emit_type(emitter, type);
    }
    hlsl_descriptor usual = spvb_hlsl_usual_descriptor(emitter, type, current_span(emitter));
    return spvb_hlsl_type_of_one(emitter, &usual);
}

static void push_operand(hlsl_emitter *emitter, spvb_word_array *words, const hlsl_type *operand)
{
    bool is_literal = spvb_hlsl_is_object(operand, HLSL_OBJECT_LITERAL);
    const hlsl_type *type = is_literal ? operand->arguments.items[0].of.type : operand;
    spvb_id id = SPVB_NO_ID;

    if (spvb_hlsl_is_object(type, HLSL_OBJECT_INTEGRAL_CONSTANT)) {
        const hlsl_argument *given = &type->arguments.items[1];
        hlsl_expression constant = {
            .kind = HLSL_CONSTANT, .type = given->of.type, .numbers = &(hlsl_number){given->value}};
        if (is_literal) {
            spvb_hlsl_push_literal(emitter, words, &constant);
            return;
        }
        id = spvb_constant_uint(emitter->module, spvb_hlsl_emit_type(emitter, constant.type),
                                given->value);
    } else {
        id = operand_type(emitter, type);
    }
    SPVB_PUSH(&emitter->unit->arena, words, id);
}

static bool has_layout(SpvStorageClass storage)
{
    return storage == SpvStorageClassPhysicalStorageBuffer ||
           storage == SpvStorageClassStorageBuffer;
}

static spvb_id declare(hlsl_emitter *emitter, uint32_t opcode, spvb_word_array words)
{
    spvb_module *module = emitter->module;

    if (opcode == SpvOpTypePointer && words.count == 2 && has_layout(words.items[0])) {
        return spvb_type_pointer(
            module, words.items[0],
            spvb_type_in_layout(module, words.items[1], spvb_hlsl_structured_layout(emitter)));
    }
    /* Through the builder, so that it is the same type as an HLSL array. */
    if (opcode == SpvOpTypeArray && words.count == 2) {
        return spvb_type_spec_array(module, words.items[0], words.items[1]);
    }
    spvb_id type = spvb_emit(module, opcode, SPVB_NO_ID, SPVB_NO_ID, words.items, words.count);
    if (!type && spvb_error(module) == SPVB_OK) {
        spvb_hlsl_fatal(emitter->unit, current_span(emitter),
                        "opcode %u declares no type that spvb knows", opcode);
    }
    return type;
}

static spvb_id type_from_arguments(hlsl_emitter *emitter, const hlsl_type *type)
{
    bool is_sized = type->object->kind == HLSL_OBJECT_SPIRV_TYPE;
    spvb_word_array words = {0};

    emitter->vulkan->has_sized_types |= is_sized;
    for (uint32_t i = 1 + (is_sized ? ALIGNMENT : OPCODE); i < type->arguments.count; i++) {
        push_operand(emitter, &words, type->arguments.items[i].of.type);
    }
    return declare(emitter, (uint32_t)type->arguments.items[OPCODE].value, words);
}

static spvb_id numbered_type(hlsl_emitter *emitter, uint64_t number)
{
    const hlsl_expression *call = spvb_map_get_pointer(&emitter->program->numbered_types, number);
    spvb_word_array words = {0};

    if (!call) {
        spvb_hlsl_fatal(
            emitter->unit, current_span(emitter),
            "no call of a function with [[vk::ext_type_def(%u, ...)]] defines this type",
            (uint32_t)number);
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = call->function->parameters.items[i];
        if (spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_LITERAL)) {
            spvb_hlsl_push_literal(emitter, &words, call->operands[i]);
            continue;
        }
        spvb_id id = spvb_hlsl_is_by_reference(parameter)
                         ? operand_type(emitter, parameter->type)
                         : spvb_hlsl_emit_value(emitter, call->operands[i]);
        SPVB_PUSH(&emitter->unit->arena, &words, id);
    }
    const hlsl_attribute *attributes = call->function->attributes;
    const hlsl_attribute *definition =
        spvb_hlsl_find_attribute(attributes, HLSL_ATTRIBUTE_TYPE_DEFINITION);
    spvb_id type = declare(emitter, spvb_hlsl_attribute_number(definition, 1, 0), words);
    spvb_hlsl_apply_attributes(emitter, attributes, type);
    return type;
}

spvb_id spvb_hlsl_vulkan_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    hlsl_object_kind kind = type->object->kind;

    if (kind == HLSL_OBJECT_BUFFER_POINTER) {
        return spvb_hlsl_pointer_type(emitter, type);
    }
    if (kind == HLSL_OBJECT_INTEGRAL_CONSTANT || kind == HLSL_OBJECT_LITERAL) {
        return spvb_type_struct(emitter->module, type->object->name, NULL, 0);
    }
    spvb_hlsl_descend(emitter->unit, current_span(emitter));
    spvb_id id = kind == HLSL_OBJECT_NUMBERED_TYPE
                     ? numbered_type(emitter, type->arguments.items[0].value)
                     : type_from_arguments(emitter, type);
    spvb_hlsl_ascend(emitter->unit);
    return id;
}

void spvb_hlsl_check_extents(hlsl_emitter *emitter, const hlsl_type *type, hlsl_span span)
{
    type = spvb_hlsl_innermost(type);
    if (!emitter->vulkan->has_sized_types ||
        spvb_map_get(&emitter->vulkan->measured, type->number)) {
        return;
    }
    spvb_map_set(&emitter->unit->arena, &emitter->vulkan->measured, type->number, true);
    for (uint32_t i = 0; type->kind == HLSL_TYPE_STRUCT && i < type->fields.count; i++) {
        spvb_hlsl_check_extents(emitter, type->fields.items[i]->type, span);
    }
    if (!spvb_hlsl_is_object(type, HLSL_OBJECT_SPIRV_TYPE)) {
        return;
    }
    spvb_id id = spvb_hlsl_emit_type(emitter, type);
    spvb_layout layout = spvb_hlsl_structured_layout(emitter);
    uint32_t size = spvb_size_of(emitter->module, id, layout);
    uint32_t alignment = spvb_alignment_of(emitter->module, id, layout);
    if (alignment && (type->arguments.items[SIZE].value != size ||
                      type->arguments.items[ALIGNMENT].value != alignment)) {
        spvb_hlsl_not_implemented(
            emitter->unit, span,
            "a vk::SpirvType in a buffer, unless it has its natural size (%u) "
            "and alignment (%u)",
            size, alignment);
    }
}
