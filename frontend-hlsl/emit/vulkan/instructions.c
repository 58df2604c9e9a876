/* Emits inline SPIR-V instructions: calls of functions with [[vk::ext_instruction]], and
 * vk::ext_execution_mode. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

static void push_string(hlsl_emitter *emitter, spvb_word_array *words, const char *string)
{
    size_t length = strlen(string);
    uint32_t start = words->count;

    for (size_t i = 0; i <= length / sizeof(uint32_t); i++) {
        SPVB_PUSH(&emitter->unit->arena, words, 0);
    }
    memcpy(words->items + start, string, length);
}

void spvb_hlsl_push_literal(hlsl_emitter *emitter, spvb_word_array *words,
                            const hlsl_expression *constant)
{
    spvb_module *module = emitter->module;

    if (constant->kind == HLSL_STRING) {
        push_string(emitter, words, constant->string);
        return;
    }
    const hlsl_number *number = spvb_hlsl_known_value(constant);
    if (spvb_hlsl_family(constant->type) != HLSL_FLOATING) {
        SPVB_PUSH(&emitter->unit->arena, words, (uint32_t)number->bits);
        if (spvb_hlsl_scalar_facts(constant->type->scalar)->bits == 64) {
            SPVB_PUSH(&emitter->unit->arena, words, (uint32_t)(number->bits >> 32));
        }
        return;
    }
    /* The builder knows how each width is encoded. */
    spvb_id real =
        spvb_constant_float(module, spvb_hlsl_emit_type(emitter, constant->type), number->real);
    spvb_words encoded = spvb_operands(module, spvb_definition(module, real));
    for (size_t i = 0; i < encoded.count; i++) {
        SPVB_PUSH(&emitter->unit->arena, words, encoded.data[i]);
    }
}

/* Whether an opcode makes functions, calls or control flow, which the builder must manage
 * itself. */
static bool shapes_code(uint32_t opcode)
{
    return (opcode >= SpvOpFunction && opcode <= SpvOpFunctionCall) ||
           (opcode >= SpvOpPhi && opcode <= SpvOpSwitch) || opcode == SpvOpReturn ||
           opcode == SpvOpReturnValue;
}

static spvb_place place_of(hlsl_emitter *emitter, const hlsl_expression *operand)
{
    if (spvb_hlsl_is_resource(operand->type)) {
        return spvb_hlsl_resource_place(emitter, spvb_hlsl_emit_resource(emitter, operand));
    }
    if (!operand->type->has_objects) {
        const hlsl_reference *reference = spvb_hlsl_emit_reference(emitter, operand);
        if (!reference->accessors) {
            return reference->place;
        }
        if (reference->accessors->place) {
            return reference->accessors->place(emitter, reference->state);
        }
    }
    spvb_hlsl_fatal(emitter->unit, operand->span,
                    "an instruction cannot take this, since it is not in one place in memory");
}

static spvb_id operand_id(hlsl_emitter *emitter, const hlsl_expression *operand, bool is_pointer)
{
    if (operand->kind == HLSL_STRING) {
        return spvb_op_string(emitter->module, operand->string);
    }
    if (!is_pointer && !operand->type->has_objects) {
        return spvb_hlsl_emit_value(emitter, operand);
    }
    spvb_place place = place_of(emitter, operand);
    return is_pointer ? spvb_address(emitter->module, place) : spvb_load(emitter->module, place);
}

/* These take the input variable itself, and not the entry function's copy of it. */
static bool interpolates(const char *set, uint32_t opcode)
{
    return set && strcmp(set, "GLSL.std.450") == 0 && opcode >= GLSLstd450InterpolateAtCentroid &&
           opcode <= GLSLstd450InterpolateAtOffset;
}

static spvb_word_array emit_operands(hlsl_emitter *emitter, const hlsl_expression *call,
                                     bool starts_with_input)
{
    spvb_word_array words = {0};

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = call->function->parameters.items[i];
        const hlsl_expression *operand = call->operands[i];
        if (spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_LITERAL)) {
            spvb_hlsl_push_literal(emitter, &words, operand);
            continue;
        }
        spvb_place input = i == 0 && starts_with_input
                               ? spvb_hlsl_interpolant_place(emitter, operand)
                               : (spvb_place){0};
        spvb_id id = input.handle
                         ? spvb_address(emitter->module, input)
                         : operand_id(emitter, operand, spvb_hlsl_is_by_reference(parameter));
        SPVB_PUSH(&emitter->unit->arena, &words, id);
    }
    return words;
}

/* Whether it loads or stores an aggregate whose type in the buffer, with its layout, differs from
 * the type of the value. */
static bool needs_conversion(spvb_module *module, uint32_t opcode, spvb_id type,
                             spvb_word_array words)
{
    if ((opcode != SpvOpLoad && opcode != SpvOpStore) ||
        words.count < 1U + (opcode == SpvOpStore)) {
        return false;
    }
    spvb_instruction *pointer = spvb_definition(module, spvb_type_of(module, words.items[0]));
    spvb_id moved = opcode == SpvOpLoad ? type : spvb_type_of(module, words.items[1]);

    return spvb_opcode(pointer) == SpvOpTypePointer &&
           spvb_operands(module, pointer).data[1] != moved;
}

/* HLSL has one type for the two, so the access goes through the builder, which converts. */
static spvb_id access_converted(hlsl_emitter *emitter, const hlsl_expression *call, bool stores,
                                spvb_word_array words)
{
    spvb_module *module = emitter->module;
    const uint32_t *access = words.items + 1 + stores;
    uint32_t count = words.count - 1 - stores;
    bool is_aligned = count == 2 && access[0] == SpvMemoryAccessAlignedMask;
    spvb_place place = spvb_dereference_aligned(module, words.items[0], is_aligned ? access[1] : 1);

    if (count && access[0] && !is_aligned) {
        spvb_hlsl_not_implemented(
            emitter->unit, call->span,
            "memory operands other than Aligned for a struct or an array in a buffer");
    }
    if (stores) {
        spvb_store(module, place, words.items[1]);
        return SPVB_NO_ID;
    }
    return spvb_load(module, place);
}

static spvb_id emit_core(hlsl_emitter *emitter, const hlsl_expression *call, uint32_t opcode,
                         spvb_id type, spvb_word_array words)
{
    spvb_module *module = emitter->module;

    if (shapes_code(opcode)) {
        spvb_hlsl_fatal(emitter->unit, call->span,
                        "opcode %u makes functions, calls or branches; write those in HLSL",
                        opcode);
    }
    if (needs_conversion(module, opcode, type, words)) {
        return access_converted(emitter, call, opcode == SpvOpStore, words);
    }
    /* An opcode that is newer than spvb has a result only if it is given one. */
    return spvb_emit(module, opcode, type, type ? spvb_reserve_id(module) : SPVB_NO_ID, words.items,
                     words.count);
}

static spvb_id emit_length(hlsl_emitter *emitter, const hlsl_expression *call)
{
    spvb_id matrix = spvb_hlsl_emit_type(emitter, call->function->measured_matrix);
    spvb_id type = spvb_hlsl_emit_type(emitter, call->type);

    return emit_core(emitter, call, SpvOpCooperativeMatrixLengthKHR, type,
                     (spvb_word_array){&matrix, 1, 1});
}

spvb_id spvb_hlsl_emit_instruction(hlsl_emitter *emitter, const hlsl_expression *call)
{
    if (call->function->measured_matrix) {
        return emit_length(emitter, call);
    }
    const hlsl_attribute *attributes = call->function->attributes;
    const hlsl_attribute *instruction =
        spvb_hlsl_find_attribute(attributes, HLSL_ATTRIBUTE_INSTRUCTION);
    const char *set = spvb_hlsl_attribute_string(instruction, 1);
    uint32_t opcode = spvb_hlsl_attribute_number(instruction, 0, 0);

    /* Without that attribute the call is a [[vk::ext_type_def]], whose type is declared where it is
     * used. */
    if (!instruction) {
        return SPVB_NO_ID;
    }
    spvb_word_array words = emit_operands(emitter, call, interpolates(set, opcode));
    spvb_hlsl_set_span(emitter->module, call->span);
    spvb_id type =
        call->type->kind == HLSL_TYPE_VOID ? SPVB_NO_ID : spvb_hlsl_emit_type(emitter, call->type);
    spvb_id result = set && *set
                         ? spvb_emit_extended(emitter->module, set, opcode, type,
                                              &(spvb_part){words.items, words.count, NULL}, 1)
                         : emit_core(emitter, call, opcode, type, words);
    spvb_hlsl_apply_attributes(emitter, attributes, result);
    return result;
}

/* vk::ext_execution_mode and its form with ids. `codes` has the opcode. */
spvb_id spvb_hlsl_execution_mode(intrinsic_call *call)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_arena *arena = &emitter->unit->arena;
    SpvOp opcode = call->codes[0];
    spvb_word_array words = {0};

    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_error(emitter->unit, call->expression->span,
                        "only an entry point has execution modes");
        return SPVB_NO_ID;
    }
    SPVB_PUSH(arena, &words, emitter->wrapper);
    for (uint32_t i = 0; i < call->expression->operand_count; i++) {
        const hlsl_expression *operand = call->expression->operands[i];
        if (i == 0 || opcode == SpvOpExecutionMode) {
            spvb_hlsl_push_literal(emitter, &words, operand);
            continue;
        }
        spvb_id id = spvb_hlsl_emit_value(emitter, operand);
        if (id && !spvb_is_constant(emitter->module, id)) {
            spvb_hlsl_error(emitter->unit, operand->span,
                            "this must be a constant or a specialization constant");
        }
        SPVB_PUSH(arena, &words, id);
    }
    if (words.count > 1 && words.items[1] >= SpvExecutionModePixelInterlockOrderedEXT &&
        words.items[1] <= SpvExecutionModeShadingRateInterlockUnorderedEXT) {
        emitter->interlock_mode = call->expression->span;
    }
    return spvb_emit(emitter->module, opcode, SPVB_NO_ID, SPVB_NO_ID, words.items, words.count);
}
