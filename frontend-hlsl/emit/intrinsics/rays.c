/* Ray tracing: the calls and system values of its stages, and the methods of RayQuery. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

enum {
    MOST_WORDS = 11,
};

/* An instruction that is being put together. */
typedef struct ray_instruction {
    hlsl_emitter *emitter;
    SpvOp opcode;
    spvb_id type;
    uint32_t words[MOST_WORDS];
    uint32_t count;
} ray_instruction;

/* The variable through which a call passes its payload, callable data or hit attributes. */
typedef struct ray_payload {
    spvb_place place;
    uint32_t location;
} ray_payload;

static bool is_nvidia(const hlsl_emitter *emitter)
{
    return spvb_hlsl_names_extension(emitter->unit, "SPV_NV_ray_tracing");
}

static void add_word(ray_instruction *instruction, spvb_id word)
{
    instruction->words[instruction->count++] = word;
}

/* A query is passed by its address, and an acceleration structure as a value. A RayDesc stands for
 * its four fields. */
static void add_operand(ray_instruction *instruction, const hlsl_expression *operand)
{
    hlsl_emitter *emitter = instruction->emitter;

    if (spvb_hlsl_is_resource(operand->type)) {
        spvb_place place =
            spvb_hlsl_resource_place(emitter, spvb_hlsl_emit_resource(emitter, operand));
        bool is_query = spvb_hlsl_is_object(operand->type, HLSL_OBJECT_RAY_QUERY);
        add_word(instruction, (is_query ? spvb_address : spvb_load)(emitter->module, place));
        return;
    }
    spvb_id value = spvb_hlsl_emit_value(emitter, operand);
    if (operand->type->kind != HLSL_TYPE_STRUCT) {
        add_word(instruction, value);
    }
    for (uint32_t i = 0; i < operand->type->fields.count; i++) {
        add_word(instruction, spvb_hlsl_emit_part(emitter, operand->type, value, i));
    }
}

static spvb_id finish(const ray_instruction *instruction)
{
    return spvb_emit(instruction->emitter->module, instruction->opcode, instruction->type,
                     SPVB_NO_ID, instruction->words, instruction->count);
}

/* The type of the instruction or the built-in, before it is adjusted to HLSL's. SPVB_NO_ID for
 * void. */
static spvb_id spirv_type_of(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_type *type = call->type;

    if (call->intrinsic->codes[2] == HLSL_TRANSPOSED) {
        type =
            spvb_hlsl_matrix_type(emitter->program->types, type->scalar, type->columns, type->rows);
    }
    return type->kind == HLSL_TYPE_VOID ? SPVB_NO_ID : spvb_hlsl_emit_type(emitter, type);
}

static spvb_id adjust(hlsl_emitter *emitter, const hlsl_expression *call, spvb_id value)
{
    hlsl_ray_adjustment how = call->intrinsic->codes[2];

    return how == HLSL_AS_IS
               ? value
               : (how == HLSL_TRANSPOSED ? spvb_transpose : spvb_not)(emitter->module, value);
}

/* `codes` has the opcode, an hlsl_ray_hit and an hlsl_ray_adjustment. */
spvb_id spvb_hlsl_ray_query(intrinsic_call *call)
{
    enum {
        FLAGS = 2
    };
    hlsl_emitter *emitter = call->emitter;
    const hlsl_expression *expression = call->expression;
    const uint16_t *codes = call->codes;
    ray_instruction query = {emitter, codes[0], .type = spirv_type_of(emitter, expression)};

    for (uint32_t i = 0; i < expression->operand_count; i++) {
        add_operand(&query, expression->operands[i]);
    }
    if (codes[1] != HLSL_NO_HIT) {
        add_word(&query, spvb_hlsl_word(emitter, codes[1]));
    }
    if (query.opcode == SpvOpRayQueryInitializeKHR) {
        uint32_t always = (uint32_t)expression->operands[0]->type->arguments.items[0].value;
        uint64_t given = 0;
        query.words[FLAGS] =
            spvb_hlsl_known_bits(emitter, query.words[FLAGS], &given)
                ? spvb_hlsl_word(emitter, always | (uint32_t)given)
                : spvb_or(emitter->module, query.words[FLAGS], spvb_hlsl_word(emitter, always));
    }
    return adjust(emitter, expression, finish(&query));
}

/* codes[1] has a bit for each stage that may call it. A library's export has no stage yet. */
static void check_stage(const intrinsic_call *call)
{
    const hlsl_entry_point *entry = spvb_hlsl_current_entry(call->emitter);

    if (entry && !(call->codes[1] >> entry->stage & 1)) {
        spvb_hlsl_refuse_stage(call->emitter, call->expression->span,
                               call->expression->intrinsic->name);
    }
}

/* `codes` has the built-in, the stages and an hlsl_ray_adjustment. */
spvb_id spvb_hlsl_ray_value(intrinsic_call *call)
{
    check_stage(call);
    spvb_place place = spvb_builtin_as(call->module, call->codes[0], SpvStorageClassInput,
                                       spirv_type_of(call->emitter, call->expression));
    return adjust(call->emitter, call->expression, spvb_load(call->module, place));
}

/* One variable serves all calls with a type. NVIDIA's instructions name it by its location. */
static ray_payload payload_for(hlsl_emitter *emitter, SpvStorageClass storage,
                               const hlsl_type *type)
{
    spvb_module *module = emitter->module;
    uint64_t key = spvb_key_pair(storage, type->number);
    ray_payload *data = spvb_map_get_pointer(&emitter->ray_payloads, key);

    if (!data) {
        data = HLSL_NEW(emitter->unit, ray_payload);
        data->place =
            spvb_variable(module, NULL, storage, spvb_hlsl_emit_type(emitter, type), SPVB_NO_ID);
        data->location = emitter->ray_payloads.count;
        spvb_map_set_pointer(&emitter->unit->arena, &emitter->ray_payloads, key, data);
        if (storage != SpvStorageClassHitAttributeKHR) {
            spvb_decorate(module, spvb_address(module, data->place), SpvDecorationLocation,
                          data->location);
        }
    }
    return *data;
}

static SpvStorageClass payload_storage(SpvOp opcode)
{
    if (opcode == SpvOpReportIntersectionKHR) {
        return SpvStorageClassHitAttributeKHR;
    }
    return opcode == SpvOpTraceRayKHR ? SpvStorageClassRayPayloadKHR
                                      : SpvStorageClassCallableDataKHR;
}

static SpvOp nvidia_opcode(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpTraceRayKHR:
        return SpvOpTraceNV;
    case SpvOpExecuteCallableKHR:
        return SpvOpExecuteCallableNV;
    case SpvOpIgnoreIntersectionKHR:
        return SpvOpIgnoreIntersectionNV;
    case SpvOpTerminateRayKHR:
        return SpvOpTerminateRayNV;
    default:
        return opcode;
    }
}

/* The last operand, if there is one, is a struct that is copied into its variable and, except by
 * ReportHit, back out. */
static spvb_id emit_call(hlsl_emitter *emitter, const hlsl_expression *call)
{
    spvb_module *module = emitter->module;
    SpvOp opcode = call->intrinsic->codes[0];
    ray_instruction trace = {emitter, is_nvidia(emitter) ? nvidia_opcode(opcode) : opcode,
                             .type = spirv_type_of(emitter, call)};

    if (!call->operand_count) {
        return finish(&trace);
    }
    const hlsl_expression *last = call->operands[call->operand_count - 1];
    if (last->type->kind != HLSL_TYPE_STRUCT || last->type->has_objects) {
        spvb_hlsl_error(emitter->unit, last->span,
                        "this must be a struct without resources, not '%s'",
                        spvb_hlsl_type_name(emitter->unit, last->type));
    }
    for (uint32_t i = 0; i + 1 < call->operand_count; i++) {
        add_operand(&trace, call->operands[i]);
    }
    const hlsl_reference *argument = spvb_hlsl_emit_reference(emitter, last);
    ray_payload data = payload_for(emitter, payload_storage(opcode), last->type);
    spvb_store(module, data.place, spvb_hlsl_load(emitter, argument));
    if (opcode == SpvOpReportIntersectionKHR) {
        return finish(&trace);
    }
    add_word(&trace, is_nvidia(emitter) ? spvb_hlsl_word(emitter, data.location)
                                        : spvb_address(module, data.place));
    finish(&trace);
    spvb_hlsl_store(emitter, argument, spvb_load(module, data.place));
    return SPVB_NO_ID;
}

/* `codes` has the opcode and the stages. */
spvb_id spvb_hlsl_ray_call(intrinsic_call *call)
{
    check_stage(call);
    return emit_call(call->emitter, call->expression);
}
