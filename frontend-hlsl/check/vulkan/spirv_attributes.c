/* Checks the attributes of inline SPIR-V that change what a variable is: built-ins, storage classes
 * and decorations. */
#include "frontend-hlsl/check/vulkan/vulkan.h"

static bool needs_block(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassShaderRecordBufferKHR;
}

/* What is wrong with a variable that stands for a built-in, or NULL. */
static const char *builtin_fault(const hlsl_variable *variable, bool is_input)
{
    if (variable->storage != HLSL_STORAGE_STATIC) {
        return "must be 'static'";
    }
    if (is_input != ((variable->qualifiers & HLSL_CONST) != 0)) {
        return is_input ? "must be 'const'" : "cannot be 'const'";
    }
    return is_input && variable->initializer ? "cannot have an initializer" : NULL;
}

static void check_builtin(hlsl_checker *checker, hlsl_variable *variable,
                          const hlsl_attribute *builtin)
{
    hlsl_unit *unit = checker->unit;
    bool is_input = builtin->kind == HLSL_ATTRIBUTE_BUILTIN_INPUT;
    const char *fault = builtin_fault(variable, is_input);
    uint32_t number = spvb_hlsl_attribute_number(builtin, 0, 0);
    const hlsl_variable *earlier = spvb_map_get_pointer(&checker->program->builtins, number);

    if (fault) {
        spvb_hlsl_error(unit, variable->span, "the built-in %s '%s' %s",
                        is_input ? "input" : "output", variable->name->text, fault);
    } else if (!earlier) {
        spvb_map_set_pointer(&unit->arena, &checker->program->builtins, number, variable);
    } else if (earlier->type != variable->type ||
               !spvb_hlsl_find_attribute(earlier->attributes, builtin->kind)) {
        spvb_hlsl_error(unit, variable->span,
                        "built-in %u is declared already, with another type or direction", number);
        spvb_hlsl_note(unit, earlier->span, "it is declared here");
    }
}

static bool is_in_class_already(const hlsl_variable *variable, SpvStorageClass storage)
{
    const hlsl_type *one = spvb_hlsl_innermost(variable->type);

    if (variable->storage == HLSL_STORAGE_PARAMETER) {
        return storage == SpvStorageClassFunction;
    }
    return variable->storage == HLSL_STORAGE_UNIFORM && storage == SpvStorageClassUniformConstant &&
           (spvb_hlsl_is_object(one, HLSL_OBJECT_TEXTURE) ||
            spvb_hlsl_is_object(one, HLSL_OBJECT_SAMPLER) ||
            spvb_hlsl_is_object(one, HLSL_OBJECT_ACCELERATION_STRUCTURE));
}

static void check_storage_class(hlsl_checker *checker, hlsl_variable *variable,
                                const hlsl_attribute *attribute)
{
    SpvStorageClass storage = spvb_hlsl_attribute_number(attribute, 0, 0);
    bool is_descriptor = storage == SpvStorageClassUniformConstant;

    /* A reference is in whatever class its argument is. */
    if (spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_REFERENCE) ||
        is_in_class_already(variable, storage)) {
        return;
    }
    if (variable->type->has_objects || variable->storage == HLSL_STORAGE_FIELD ||
        variable->storage == HLSL_STORAGE_PARAMETER || needs_block(storage) ||
        (is_descriptor && variable->storage != HLSL_STORAGE_UNIFORM)) {
        spvb_hlsl_not_implemented(checker->unit, attribute->span,
                                  "storage class %u for this declaration", (uint32_t)storage);
    } else if (variable->storage == HLSL_STORAGE_UNIFORM && !is_descriptor) {
        variable->storage = HLSL_STORAGE_STATIC;
    }
}

static void add_attribute(hlsl_checker *checker, hlsl_variable *variable, hlsl_attribute attribute)
{
    attribute.next = variable->attributes;
    variable->attributes = spvb_arena_copy(&checker->unit->arena, &attribute, 1, sizeof attribute);
}

/* The operand of a decoration that has one, or NULL. */
static hlsl_expression *decoration_operand(const hlsl_variable *variable, SpvDecoration decoration)
{
    const hlsl_attribute *given = spvb_hlsl_find_decoration(variable->attributes, decoration);

    return given && given->count == 2 ? given->arguments[1] : NULL;
}

/* Turns the decorations Offset, Binding and DescriptorSet into vk::offset and vk::binding, which is
 * what the emitter's layout and binding code reads. */
static void translate_decorations(hlsl_checker *checker, hlsl_variable *variable)
{
    hlsl_expression *offset = decoration_operand(variable, SpvDecorationOffset);
    hlsl_expression *binding = decoration_operand(variable, SpvDecorationBinding);
    hlsl_expression *set = decoration_operand(variable, SpvDecorationDescriptorSet);
    hlsl_expression *given[] = {offset, binding, set};

    if (!offset && !binding && !set) {
        return;
    }
    hlsl_expression **kept = spvb_arena_copy(&checker->unit->arena, (void *)given, 1, sizeof given);
    if (offset) {
        add_attribute(checker, variable,
                      (hlsl_attribute){NULL, HLSL_ATTRIBUTE_OFFSET, offset->span, 1, kept});
    }
    if (binding) {
        add_attribute(
            checker, variable,
            (hlsl_attribute){NULL, HLSL_ATTRIBUTE_BINDING, binding->span, set ? 2 : 1, kept + 1});
    } else if (set) {
        spvb_hlsl_error(checker->unit, set->span, "a descriptor set needs a binding beside it");
    }
}

static void check_attribute(hlsl_checker *checker, hlsl_variable *variable,
                            const hlsl_attribute *attribute)
{
    const hlsl_type *one = spvb_hlsl_innermost(variable->type);

    switch (attribute->kind) {
    case HLSL_ATTRIBUTE_BUILTIN_INPUT:
    case HLSL_ATTRIBUTE_BUILTIN_OUTPUT:
        check_builtin(checker, variable, attribute);
        variable->is_addressed = true;
        break;
    case HLSL_ATTRIBUTE_STORAGE_CLASS:
        check_storage_class(checker, variable, attribute);
        variable->is_addressed = true;
        break;
    case HLSL_ATTRIBUTE_DECORATE:
    case HLSL_ATTRIBUTE_DECORATE_ID:
    case HLSL_ATTRIBUTE_DECORATE_STRING:
        variable->is_addressed |= variable->storage != HLSL_STORAGE_PARAMETER;
        break;
    case HLSL_ATTRIBUTE_ALIASED_POINTER:
        if (!spvb_hlsl_is_pointer(one) && one->kind != HLSL_TYPE_ERROR) {
            spvb_hlsl_error(checker->unit, attribute->span,
                            "'vk::aliased_pointer' is for a vk::BufferPointer, not for '%s'",
                            spvb_hlsl_type_name(checker->unit, variable->type));
        }
        break;
    default:
        break;
    }
}

void spvb_hlsl_check_vulkan_variable(hlsl_checker *checker, hlsl_variable *variable)
{
    const hlsl_type *type = variable->type;

    if (!variable->attributes && !type->has_vulkan_types) {
        return;
    }
    for (const hlsl_attribute *each = variable->attributes; each; each = each->next) {
        check_attribute(checker, variable, each);
    }
    translate_decorations(checker, variable);
    if (spvb_hlsl_is_pointer(type) && variable->annotations.semantic) {
        spvb_hlsl_error(checker->unit, variable->annotations.semantic_span,
                        "a vk::BufferPointer cannot have a semantic");
    }
    /* A static starts as zero. SPIR-V has no null constant for a buffer pointer, so the zero is
     * written out as a cast. */
    if (variable->storage == HLSL_STORAGE_STATIC && !variable->initializer &&
        !variable->is_addressed && type->has_vulkan_types &&
        (type->kind != HLSL_TYPE_OBJECT || spvb_hlsl_is_pointer(type))) {
        hlsl_expression *zero =
            spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, HLSL_UINT),
                               (hlsl_number){0}, variable->span);
        variable->initializer = spvb_hlsl_cast(checker, zero, type, variable->span);
    }
}
