/* Checks calls that stand for one instruction of SPIR-V: vk::ext_instruction, vk::ext_type_def and
 * execution modes. */
#include "frontend-hlsl/check/checker_state.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

/* The T of `__builtin_spv_CooperativeMatrixLengthKHR<T>()`, or NULL for any other function. That
 * instruction takes a type as its operand, which no attribute can express. So DXC's header only
 * declares the template, and leaves its body to the compiler. */
static const hlsl_type *measured_matrix(const hlsl_function *function)
{
    const hlsl_instance *instance = function->source->instance;
    bool is_length = instance && instance->arguments.count == 1 && !function->parameters.count &&
                     strcmp(function->name->text, "__builtin_spv_CooperativeMatrixLengthKHR") == 0;

    return is_length && spvb_hlsl_is_opaque(instance->arguments.items[0].of.type)
               ? instance->arguments.items[0].of.type
               : NULL;
}

bool spvb_hlsl_is_instruction(const hlsl_function *function)
{
    return spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_INSTRUCTION) ||
           spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_TYPE_DEFINITION) ||
           measured_matrix(function);
}

static hlsl_expression *require_constant(hlsl_checker *checker, hlsl_expression *value)
{
    if (value->type->kind == HLSL_TYPE_ERROR || value->kind == HLSL_STRING ||
        (value->type->leaf_count == 1 && spvb_hlsl_known_value(value))) {
        return value;
    }
    spvb_hlsl_error(checker->unit, value->span,
                    "this becomes a literal in SPIR-V, so it must be a constant scalar");
    return spvb_hlsl_error_expression(checker, value->span);
}

hlsl_expression *spvb_hlsl_pass_reference(hlsl_checker *checker, hlsl_expression *value,
                                          const hlsl_type *type)
{
    value = value->type == type ? value : spvb_hlsl_contents(checker, value);
    if (value->type->kind == HLSL_TYPE_ERROR || type->kind == HLSL_TYPE_ERROR) {
        return value;
    }
    if (!(value->is_lvalue || checker->is_unevaluated) || value->type != type) {
        spvb_hlsl_error(checker->unit, value->span,
                        "this is passed by reference, so it must be a variable of type '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
        return spvb_hlsl_error_expression(checker, value->span);
    }
    const hlsl_expression *root = spvb_hlsl_root(value);
    if (root->kind == HLSL_VARIABLE) {
        root->variable->is_addressed = true;
        root->variable->is_written |= value->is_writable;
    }
    return value;
}

static hlsl_expression *pass_operand(hlsl_checker *checker, hlsl_expression *value,
                                     const hlsl_variable *parameter)
{
    if (spvb_hlsl_is_by_reference(parameter)) {
        return spvb_hlsl_pass_reference(checker, value, parameter->type);
    }
    value = spvb_hlsl_convert(checker, value, parameter->type);
    return spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_LITERAL)
               ? require_constant(checker, value)
               : value;
}

/* For vk::ext_type_def. The first call defines the type, wherever it stands. An argument by
 * reference stands for its type, and any other must be a constant. */
static void define_type(hlsl_checker *checker, hlsl_expression *call, uint32_t number)
{
    spvb_map *definitions = &checker->program->numbered_types;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!spvb_hlsl_is_by_reference(call->function->parameters.items[i])) {
            call->operands[i] = require_constant(checker, call->operands[i]);
        }
    }
    if (!spvb_map_get_pointer(definitions, number)) {
        spvb_map_set_pointer(&checker->unit->arena, definitions, number, call);
    }
}

static bool makes_structure_from_address(const hlsl_function *function)
{
    const hlsl_attribute *instruction =
        spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_INSTRUCTION);
    const hlsl_variable *address =
        function->parameters.count == 1 ? function->parameters.items[0] : NULL;

    return spvb_hlsl_attribute_number(instruction, 0, 0) ==
               SpvOpConvertUToAccelerationStructureKHR &&
           spvb_hlsl_is_object(function->result->type, HLSL_OBJECT_ACCELERATION_STRUCTURE) &&
           address && !spvb_hlsl_is_by_reference(address) &&
           (spvb_hlsl_family(address->type) & HLSL_INTEGER) &&
           address->type->leaf_count * spvb_hlsl_scalar_facts(address->type->scalar)->bits == 64;
}

hlsl_expression *spvb_hlsl_check_instruction(hlsl_checker *checker, hlsl_function *function,
                                             hlsl_expressions values, hlsl_span span)
{
    const hlsl_attribute *definition =
        spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_TYPE_DEFINITION);

    if (makes_structure_from_address(function)) {
        checker->program->has_structures_by_address = true;
    } else if (function->has_this || function->result->type->has_objects) {
        spvb_hlsl_not_implemented(checker->unit, span,
                                  "an instruction that is a method, or gives a resource other than "
                                  "an acceleration structure from its address");
        return spvb_hlsl_error_expression(checker, span);
    }
    spvb_hlsl_require_complete(checker, function->result->type, span);
    hlsl_expression *call = spvb_hlsl_expression(checker, HLSL_INSTRUCTION, function->result->type,
                                                 span, function->parameters.count);
    call->function = function;
    function->measured_matrix = measured_matrix(function);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        call->operands[i] = pass_operand(
            checker, i < values.count ? values.items[i] : parameter->initializer, parameter);
    }
    if (definition) {
        define_type(checker, call, spvb_hlsl_attribute_number(definition, 0, 0));
    }
    return call;
}

hlsl_expression *spvb_hlsl_check_execution_mode(hlsl_checker *checker, const hlsl_intrinsic *row,
                                                const hlsl_call_site *call)
{
    const hlsl_type *word = spvb_hlsl_scalar_type(checker->types, HLSL_UINT);
    hlsl_expression *mode =
        spvb_hlsl_expression(checker, HLSL_INTRINSIC, spvb_hlsl_void_type(checker->types),
                             call->span, call->values.count);

    if (!call->values.count) {
        spvb_hlsl_error(checker->unit, call->span, "expected 'vk::%s(mode, operands...)'",
                        row->name);
    }
    mode->intrinsic = row;
    for (uint32_t i = 0; i < call->values.count; i++) {
        hlsl_expression *value = call->values.items[i];
        bool is_id = i > 0 && row->codes[0] == SpvOpExecutionModeId;
        if (value->type->scalar == HLSL_LITERAL_INT || value->type->kind == HLSL_TYPE_ENUM) {
            value = spvb_hlsl_cast(checker, value, word, value->span);
        }
        value = spvb_hlsl_concretize_literal(checker, value);
        mode->operands[i] = is_id ? value : require_constant(checker, value);
    }
    return mode;
}
