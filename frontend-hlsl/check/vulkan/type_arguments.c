/* Checks the template arguments of vk::BufferPointer, vk::SpirvType and the other types of inline
 * SPIR-V. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

/* `parameters` has `t` for a type and `n` for a number. Any from `least` on may be left out. */
static const struct template_form {
    const char *parameters;
    uint32_t least;
    bool takes_operands;
    const char *example;
} forms[] = {
    [HLSL_OBJECT_BUFFER_POINTER] = {"tn", 1, false, "Type, alignment"},
    [HLSL_OBJECT_SPIRV_TYPE] = {"nnn", 3, true, "opcode, size, alignment, operands..."},
    [HLSL_OBJECT_OPAQUE_TYPE] = {"n", 1, true, "opcode, operands..."},
    [HLSL_OBJECT_NUMBERED_TYPE] = {"n", 1, false, "number"},
    [HLSL_OBJECT_RESULT_ID] = {"t", 1, false, "Type"},
    [HLSL_OBJECT_INTEGRAL_CONSTANT] = {"tn", 2, false, "Type, value"},
    [HLSL_OBJECT_LITERAL] = {"t", 1, false, "vk::integral_constant<Type, value> "},
};

static bool fits_form(const struct template_form *form, hlsl_arguments arguments)
{
    size_t count = strlen(form->parameters);

    for (uint32_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].is_value != (i < count && form->parameters[i] == 'n')) {
            return false;
        }
    }
    return arguments.count >= form->least && (arguments.count <= count || form->takes_operands);
}

static bool check_pointee(hlsl_checker *checker, hlsl_arguments arguments, hlsl_span span)
{
    const hlsl_type *pointee = arguments.items[0].of.type;
    uint64_t alignment = arguments.count > 1 ? arguments.items[1].value : 0;

    if (pointee->has_objects || pointee->kind == HLSL_TYPE_VOID ||
        pointee->kind == HLSL_TYPE_STRING) {
        spvb_hlsl_error(checker->unit, span, "an address must point at data, not at '%s'",
                        spvb_hlsl_type_name(checker->unit, pointee));
        return false;
    }
    if (alignment > UINT32_MAX || (alignment & (alignment - 1))) {
        spvb_hlsl_error(checker->unit, span, "an alignment must be a power of two");
        return false;
    }
    return true;
}

/* Normalizes the arguments, so that spellings that mean the same give one type. A matrix without a
 * stated layout gets the default one. */
static const hlsl_type *pointer_type(hlsl_checker *checker, const hlsl_object *object,
                                     hlsl_arguments arguments)
{
    hlsl_argument plain[2] = {arguments.items[0],
                              {{spvb_hlsl_scalar_type(checker->types, HLSL_UINT), 0},
                               true,
                               arguments.count > 1 ? arguments.items[1].value : 0}};
    bool is_matrix = spvb_hlsl_innermost(plain[0].of.type)->kind == HLSL_TYPE_MATRIX;

    plain[0].of.qualifiers &= HLSL_MAJORNESS;
    if (is_matrix && !plain[0].of.qualifiers) {
        plain[0].of.qualifiers =
            checker->unit->options.is_row_major ? HLSL_ROW_MAJOR : HLSL_COLUMN_MAJOR;
    }
    return spvb_hlsl_object_type(checker->types, object, plain[0].of.type,
                                 (hlsl_arguments){plain, 2, 2});
}

static const hlsl_type *constant_type(hlsl_checker *checker, const hlsl_object *object,
                                      hlsl_arguments arguments, hlsl_span span)
{
    const hlsl_type *type = arguments.items[0].of.type;
    hlsl_number given = {arguments.items[1].value};

    if (!(spvb_hlsl_family(type) & (HLSL_INTEGER | HLSL_BOOLEAN)) || type->leaf_count != 1) {
        spvb_hlsl_error(checker->unit, span, "'vk::%s' holds an integer or a bool, not '%s'",
                        object->name, spvb_hlsl_type_name(checker->unit, type));
        return spvb_hlsl_error_type(checker->types);
    }
    hlsl_argument plain[] = {
        {.of = {type, 0}}, {{type, 0}, true, spvb_hlsl_round_to_scalar(type->scalar, given).bits}};
    return spvb_hlsl_object_type(checker->types, object, NULL, (hlsl_arguments){plain, 2, 2});
}

const hlsl_type *spvb_hlsl_instantiate_vulkan_type(hlsl_checker *checker, const hlsl_object *object,
                                                   hlsl_arguments arguments, hlsl_span span)
{
    const struct template_form *form = &forms[object->kind];

    if (!fits_form(form, arguments) ||
        (object->kind == HLSL_OBJECT_LITERAL &&
         !spvb_hlsl_is_object(arguments.items[0].of.type, HLSL_OBJECT_INTEGRAL_CONSTANT))) {
        spvb_hlsl_error(checker->unit, span, "expected 'vk::%s<%s>'", object->name, form->example);
        return spvb_hlsl_error_type(checker->types);
    }
    switch (object->kind) {
    case HLSL_OBJECT_BUFFER_POINTER:
        return check_pointee(checker, arguments, span) ? pointer_type(checker, object, arguments)
                                                       : spvb_hlsl_error_type(checker->types);
    case HLSL_OBJECT_RESULT_ID:
        /* vk::ext_result_id<T> is just T. It asks for a value that is not kept in memory, which a
         * local is anyway. */
        return arguments.items[0].of.type;
    case HLSL_OBJECT_INTEGRAL_CONSTANT:
        return constant_type(checker, object, arguments, span);
    default:
        return spvb_hlsl_object_type(checker->types, object, NULL, arguments);
    }
}

void spvb_hlsl_add_type_attributes(hlsl_checker *checker, const hlsl_type *type,
                                   const syntax_attribute *syntax)
{
    ((hlsl_type *)type)->attributes =
        spvb_hlsl_check_attributes(checker, syntax, ON_TYPE, type->attributes);
}
