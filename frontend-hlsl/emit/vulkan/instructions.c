/* Instructions that a source gives by their opcode. */
#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/code/code.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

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

/* The builder keeps functions and blocks whole itself. */
static bool shapes_code(uint32_t opcode)
{
    return (opcode >= SpvOpFunction && opcode <= SpvOpFunctionCall) ||
           (opcode >= SpvOpPhi && opcode <= SpvOpSwitch) || opcode == SpvOpReturn ||
           opcode == SpvOpReturnValue;
}

static spvb_place place_of(hlsl_emitter *emitter, const hlsl_expression *operand)
{
    if (spvb_hlsl_is_resource(operand->type)) {
        hlsl_choice choice = spvb_hlsl_emit_choice(emitter, operand);
        if (choice.candidates.count == 1) {
            return spvb_hlsl_resource_place(emitter, choice.candidates.items[0].resource);
        }
    } else if (!operand->type->has_objects) {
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

spvb_id spvb_hlsl_emit_instruction(hlsl_emitter *emitter, const hlsl_expression *call)
{
    spvb_module *module = emitter->module;
    const hlsl_function *function = call->function;
    const hlsl_attribute *instruction =
        spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_INSTRUCTION);
    const char *set = spvb_hlsl_attribute_string(instruction, 1);
    uint32_t opcode = spvb_hlsl_attribute_number(instruction, 0, 0);
    bool is_extended = set && *set;
    spvb_word_array words = {0};

    /* A type is declared where it is used. */
    if (!instruction) {
        return SPVB_NO_ID;
    }
    if (call->type->has_objects || (!is_extended && shapes_code(opcode))) {
        spvb_hlsl_not_implemented(emitter->unit, call->span,
                                  "an instruction that gives a resource, or calls or branches");
        return call->type->kind == HLSL_TYPE_VOID
                   ? SPVB_NO_ID
                   : spvb_undefined(module, spvb_hlsl_emit_type(emitter, call->type));
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        if (spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_LITERAL)) {
            spvb_hlsl_push_literal(emitter, &words, call->operands[i]);
        } else {
            spvb_id id =
                operand_id(emitter, call->operands[i], spvb_hlsl_is_by_reference(parameter));
            SPVB_PUSH(&emitter->unit->arena, &words, id);
        }
    }
    spvb_hlsl_note_origin(emitter->unit, module, call->span);
    spvb_id type =
        call->type->kind == HLSL_TYPE_VOID ? SPVB_NO_ID : spvb_hlsl_emit_type(emitter, call->type);
    spvb_part operands = {words.items, words.count, NULL};
    spvb_id result =
        is_extended ? spvb_emit_extended(module, set, opcode, type, &operands, 1)
                    : spvb_emit_parts(module, opcode, type,
                                      type ? spvb_reserve_id(module) : SPVB_NO_ID, &operands, 1);
    spvb_hlsl_apply_attributes(emitter, function->attributes, result);
    return result;
}

spvb_id spvb_hlsl_emit_execution_mode(hlsl_emitter *emitter, const hlsl_expression *call)
{
    spvb_arena *arena = &emitter->unit->arena;
    SpvOp opcode = call->intrinsic->codes[0];
    spvb_word_array words = {0};

    if (!spvb_hlsl_current_entry(emitter)) {
        spvb_hlsl_error(emitter->unit, call->span, "only an entry point has execution modes");
        return SPVB_NO_ID;
    }
    SPVB_PUSH(arena, &words, emitter->wrapper);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (i == 0 || opcode == SpvOpExecutionMode) {
            spvb_hlsl_push_literal(emitter, &words, call->operands[i]);
            continue;
        }
        spvb_id id = spvb_hlsl_emit_value(emitter, call->operands[i]);
        if (id && !spvb_is_constant(emitter->module, id)) {
            spvb_hlsl_error(emitter->unit, call->operands[i]->span,
                            "this must be a constant or a specialization constant");
        }
        SPVB_PUSH(arena, &words, id);
    }
    return spvb_emit(emitter->module, opcode, SPVB_NO_ID, SPVB_NO_ID, words.items, words.count);
}
