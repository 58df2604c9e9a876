/* Applies the attributes of inline SPIR-V, such as [[vk::ext_decorate]], when their declaration is
 * used. */
#include "frontend-hlsl/emit/vulkan/vulkan.h"

/* The decorations to ignore. The emitter gives bindings and offsets itself. AliasedPointer and
 * RestrictPointer belong on the variable around a member, and the builder lets all of those
 * alias. */
static bool is_left_out(uint32_t decoration, bool is_member)
{
    if (decoration == SpvDecorationBinding || decoration == SpvDecorationDescriptorSet) {
        return true;
    }
    return is_member &&
           (decoration == SpvDecorationOffset || decoration == SpvDecorationAliasedPointer ||
            decoration == SpvDecorationRestrictPointer);
}

static void decorate(hlsl_emitter *emitter, const hlsl_attribute *attribute, spvb_id id,
                     uint32_t member)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t decoration = spvb_hlsl_attribute_number(attribute, 0, 0);
    bool is_member = member != SPVB_NO_MEMBER;
    SpvOp opcode = is_member ? SpvOpMemberDecorate : SpvOpDecorate;
    spvb_word_array words = {0};

    if (is_left_out(decoration, is_member)) {
        return;
    }
    if (attribute->kind == HLSL_ATTRIBUTE_DECORATE_STRING) {
        opcode = is_member ? SpvOpMemberDecorateString : SpvOpDecorateString;
    } else if (attribute->kind == HLSL_ATTRIBUTE_DECORATE_ID) {
        opcode = is_member ? SpvOpMemberDecorateIdEXT : SpvOpDecorateId;
    }
    SPVB_PUSH(arena, &words, id);
    if (is_member) {
        SPVB_PUSH(arena, &words, member);
    }
    for (uint32_t i = 0; i < attribute->count; i++) {
        if (i == 0 || attribute->kind != HLSL_ATTRIBUTE_DECORATE_ID) {
            spvb_hlsl_push_literal(emitter, &words, attribute->arguments[i]);
        } else {
            spvb_id operand = spvb_hlsl_emit_value(emitter, attribute->arguments[i]);
            SPVB_PUSH(arena, &words, operand);
        }
    }
    spvb_emit(emitter->module, opcode, SPVB_NO_ID, SPVB_NO_ID, words.items, words.count);
}

static void require_capability(hlsl_emitter *emitter, const hlsl_attribute *attribute)
{
    uint32_t capability = spvb_hlsl_attribute_number(attribute, 0, 0);

    /* Shader is left to postprocess, which infers less for a module that has it already. */
    if (capability != SpvCapabilityShader) {
        spvb_op_capability(emitter->module, capability);
    }
}

/* -fspv-extension limits what the compiler chooses, not what the source asks for. */
static void require_extension(hlsl_emitter *emitter, const char *extension)
{
    if (emitter->unit->options.extensions.count) {
        spvb_admit_extension(emitter->module, extension);
    }
    spvb_op_extension(emitter->module, extension);
}

static void apply(hlsl_emitter *emitter, const hlsl_attribute *attribute, spvb_id id,
                  uint32_t member)
{
    switch (attribute->kind) {
    case HLSL_ATTRIBUTE_CAPABILITY:
        require_capability(emitter, attribute);
        break;
    case HLSL_ATTRIBUTE_EXTENSION:
        require_extension(emitter, spvb_hlsl_attribute_string(attribute, 0));
        break;
    case HLSL_ATTRIBUTE_DECORATE:
    case HLSL_ATTRIBUTE_DECORATE_ID:
    case HLSL_ATTRIBUTE_DECORATE_STRING:
        if (id) {
            decorate(emitter, attribute, id, member);
        }
        break;
    default:
        break;
    }
}

void spvb_hlsl_apply_member_attributes(hlsl_emitter *emitter, const hlsl_attribute *attributes,
                                       spvb_id type, uint32_t member)
{
    for (; attributes; attributes = attributes->next) {
        apply(emitter, attributes, type, member);
    }
}

void spvb_hlsl_apply_attributes(hlsl_emitter *emitter, const hlsl_attribute *attributes, spvb_id id)
{
    spvb_hlsl_apply_member_attributes(emitter, attributes, id, SPVB_NO_MEMBER);
}

static const hlsl_attribute *storage_attribute(const hlsl_variable *variable)
{
    /* A parameter is in the class of its argument, or else in Function. */
    const hlsl_attribute *each =
        variable->storage == HLSL_STORAGE_PARAMETER ? NULL : variable->attributes;

    while (each && each->kind != HLSL_ATTRIBUTE_BUILTIN_INPUT &&
           each->kind != HLSL_ATTRIBUTE_BUILTIN_OUTPUT &&
           each->kind != HLSL_ATTRIBUTE_STORAGE_CLASS) {
        each = each->next;
    }
    return each;
}

bool spvb_hlsl_has_explicit_storage(const hlsl_variable *variable)
{
    return storage_attribute(variable);
}

bool spvb_hlsl_is_builtin(const hlsl_variable *variable)
{
    const hlsl_attribute *given = storage_attribute(variable);

    return given && given->kind != HLSL_ATTRIBUTE_STORAGE_CLASS;
}

static spvb_place builtin_place(hlsl_emitter *emitter, const hlsl_variable *variable,
                                const hlsl_attribute *given)
{
    bool is_input = given->kind == HLSL_ATTRIBUTE_BUILTIN_INPUT;

    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_fatal(emitter->unit, variable->span,
                        "an exported function cannot use the built-in '%s'", variable->name->text);
    }
    spvb_place place = spvb_builtin_as(emitter->module, spvb_hlsl_attribute_number(given, 0, 0),
                                       is_input ? SpvStorageClassInput : SpvStorageClassOutput,
                                       spvb_hlsl_emit_type(emitter, variable->type));
    spvb_name(emitter->module, spvb_address(emitter->module, place), variable->name->text);
    return place;
}

spvb_place spvb_hlsl_declare_in_storage(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    const hlsl_attribute *given = storage_attribute(variable);
    spvb_place place =
        spvb_hlsl_is_builtin(variable)
            ? builtin_place(emitter, variable, given)
            : spvb_variable(emitter->module, variable->name->text,
                            spvb_hlsl_attribute_number(given, 0, 0),
                            spvb_hlsl_emit_type(emitter, variable->type), SPVB_NO_ID);

    spvb_hlsl_apply_attributes(emitter, variable->attributes, spvb_address(emitter->module, place));
    return place;
}
