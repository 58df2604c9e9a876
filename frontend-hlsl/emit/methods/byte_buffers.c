/* Loads, stores and atomics of byte-address buffers, which are arrays of 32-bit words. A "transfer"
 * is a load or a store: the two share the code that walks a type.
 *
 * As in DXC, a struct's members have the offsets that a structured buffer gives them, while the
 * elements of an array, a matrix or a vector follow one another with no gaps. */
#include "frontend-hlsl/emit/methods/methods.h"

#include <spvb/ops.h>

enum {
    /* A longer array is moved by a loop. */
    MOST_UNROLLED_LEAVES = 64,
};

/* The address `start` + `offset`, in bytes. `first_word` is `start` / 4, computed once for all
 * scalars. */
typedef struct byte_address {
    hlsl_emitter *emitter;
    spvb_place words;
    spvb_id start;
    spvb_id first_word;
    uint32_t offset;
} byte_address;

/* Stores `value`, or loads and returns it if it is SPVB_NO_ID. */
static spvb_id transfer(byte_address at, const hlsl_type *type, spvb_id value);

static spvb_id plus(hlsl_emitter *emitter, spvb_id base, uint32_t amount)
{
    return amount ? spvb_add(emitter->module, base, spvb_hlsl_word(emitter, amount)) : base;
}

static byte_address starting_at(byte_address at, spvb_id byte)
{
    spvb_module *module = at.emitter->module;

    at.start = byte;
    at.first_word = spvb_shift_right(module, byte, spvb_hlsl_word(at.emitter, 2));
    at.offset = 0;
    return at;
}

static byte_address past(byte_address at, uint32_t bytes)
{
    at.offset += bytes;
    return at;
}

static spvb_place word_at(byte_address at)
{
    spvb_module *module = at.emitter->module;

    return spvb_index(module, at.words, plus(at.emitter, at.first_word, at.offset / 4));
}

/* Another invocation may store the other half of the word at the same time, hence the atomics. */
static spvb_id transfer_half_word(byte_address at, spvb_id type, spvb_id value)
{
    spvb_module *module = at.emitter->module;
    spvb_id half = spvb_type_uint(module, 16);

    at = at.offset ? starting_at(at, plus(at.emitter, at.start, at.offset)) : at;
    spvb_place word = word_at(at);
    spvb_id byte = spvb_and(module, at.start, spvb_hlsl_word(at.emitter, 2));
    spvb_id shift = spvb_shift_left(module, byte, spvb_hlsl_word(at.emitter, 3));
    if (!value) {
        spvb_id low = spvb_shift_right(module, spvb_load(module, word), shift);
        return spvb_bitcast(module, type, spvb_convert(module, half, low));
    }
    spvb_id mask = spvb_shift_left(module, spvb_hlsl_word(at.emitter, UINT16_MAX), shift);
    spvb_id bits = spvb_bitcast(module, half, value);
    bits = spvb_convert(module, spvb_type_uint(module, 32), bits);
    spvb_atomic(module, SPVB_ATOMIC_AND, word, spvb_not(module, mask));
    spvb_atomic(module, SPVB_ATOMIC_OR, word, spvb_shift_left(module, bits, shift));
    return value;
}

static spvb_id transfer_double_word(byte_address at, spvb_id type, spvb_id value)
{
    spvb_module *module = at.emitter->module;
    spvb_id pair = spvb_type_vector(module, spvb_type_uint(module, 32), 2);
    spvb_id whole = value ? spvb_bitcast(module, pair, value) : SPVB_NO_ID;
    spvb_id halves[2] = {0};

    for (uint32_t i = 0; i < 2; i++) {
        spvb_place word = word_at(past(at, 4 * i));
        if (value) {
            spvb_store(module, word, spvb_extract(module, whole, i));
        } else {
            halves[i] = spvb_load(module, word);
        }
    }
    return value ? value : spvb_bitcast(module, type, spvb_construct(module, pair, halves, 2));
}

static spvb_id transfer_scalar(byte_address at, hlsl_scalar scalar, spvb_id value)
{
    spvb_module *module = at.emitter->module;
    spvb_id type =
        spvb_hlsl_emit_type(at.emitter, spvb_hlsl_scalar_type(at.emitter->program->types, scalar));
    spvb_id (*retype)(spvb_module *, spvb_id, spvb_id) =
        scalar == HLSL_BOOL ? spvb_convert : spvb_bitcast;

    switch (spvb_hlsl_scalar_facts(scalar)->bits) {
    case 16:
        return transfer_half_word(at, type, value);
    case 64:
        return transfer_double_word(at, type, value);
    default:
        break;
    }
    spvb_place word = word_at(at);
    if (!value) {
        return retype(module, type, spvb_load(module, word));
    }
    spvb_store(module, word, retype(module, spvb_type_uint(module, 32), value));
    return value;
}

static uint32_t scalar_size(const hlsl_type *type)
{
    return spvb_hlsl_scalar_facts(type->scalar)->bits / 8;
}

/* A vector, or a row of a matrix, whose lanes are `stride` bytes apart. */
static spvb_id transfer_lanes(byte_address at, const hlsl_type *type, uint32_t stride,
                              spvb_id value)
{
    spvb_id lanes[4];

    for (uint32_t i = 0; i < type->columns; i++) {
        spvb_id lane = value ? spvb_hlsl_emit_part(at.emitter, type, value, i) : SPVB_NO_ID;
        lanes[i] = transfer_scalar(past(at, i * stride), type->scalar, lane);
    }
    return value ? value : spvb_hlsl_emit_whole(at.emitter, type, lanes);
}

static spvb_id transfer_matrix(byte_address at, const hlsl_type *type, spvb_id value)
{
    const hlsl_type *row_type = spvb_hlsl_part_type(at.emitter->program->types, type, 0);
    bool is_row_major = at.emitter->unit->options.has_legacy_buffer_matrix_order;
    uint32_t row_stride = scalar_size(type) * (is_row_major ? type->columns : 1);
    uint32_t lane_stride = scalar_size(type) * (is_row_major ? 1 : type->rows);
    spvb_id rows[4];

    for (uint32_t i = 0; i < type->rows; i++) {
        spvb_id row = value ? spvb_hlsl_emit_part(at.emitter, type, value, i) : SPVB_NO_ID;
        rows[i] = transfer_lanes(past(at, i * row_stride), row_type, lane_stride, row);
    }
    return value ? value : spvb_hlsl_emit_whole(at.emitter, type, rows);
}

static uint32_t size_of(hlsl_emitter *emitter, const hlsl_type *type)
{
    if (type->kind == HLSL_TYPE_ARRAY) {
        return type->length * size_of(emitter, type->element);
    }
    return type->kind == HLSL_TYPE_STRUCT
               ? spvb_size_of(emitter->module, spvb_hlsl_emit_type(emitter, type),
                              spvb_hlsl_structured_layout(emitter))
               : scalar_size(type) * type->leaf_count;
}

static bool is_long(const hlsl_type *array)
{
    return array->leaf_count > MOST_UNROLLED_LEAVES || array->length > MOST_UNROLLED_LEAVES;
}

static spvb_id transfer_in_loop(byte_address at, const hlsl_type *type, spvb_id value)
{
    spvb_module *module = at.emitter->module;
    spvb_place array = spvb_variable(module, NULL, SpvStorageClassFunction,
                                     spvb_hlsl_emit_type(at.emitter, type), value);
    spvb_place counter = spvb_local(module, NULL, spvb_type_uint(module, 32));
    spvb_id stride = spvb_hlsl_word(at.emitter, size_of(at.emitter, type->element));
    spvb_id first = plus(at.emitter, at.start, at.offset);

    spvb_store(module, counter, spvb_hlsl_word(at.emitter, 0));
    spvb_loop(module);
    spvb_id index = spvb_load(module, counter);
    spvb_while(module, spvb_less(module, index, spvb_hlsl_word(at.emitter, type->length)));
    spvb_place element = spvb_index(module, array, index);
    at = starting_at(at, spvb_add(module, first, spvb_multiply(module, index, stride)));
    if (value) {
        transfer(at, type->element, spvb_load(module, element));
    } else {
        spvb_store(module, element, transfer(at, type->element, SPVB_NO_ID));
    }
    spvb_continuing(module);
    spvb_store(module, counter, plus(at.emitter, index, 1));
    spvb_end_loop(module);
    return value ? value : spvb_load(module, array);
}

static spvb_id transfer_array(byte_address at, const hlsl_type *type, spvb_id value)
{
    spvb_module *module = at.emitter->module;
    uint32_t stride = size_of(at.emitter, type->element);
    spvb_id *elements = SPVB_NEW(&at.emitter->unit->arena, spvb_id, type->length);

    for (uint32_t i = 0; i < type->length; i++) {
        spvb_id element = value ? spvb_extract(module, value, i) : SPVB_NO_ID;
        elements[i] = transfer(past(at, i * stride), type->element, element);
    }
    return value ? value : spvb_hlsl_emit_whole(at.emitter, type, elements);
}

/* Bit-fields that share a member move together, as that member. */
static spvb_id transfer_struct(byte_address at, const hlsl_type *type, spvb_id value)
{
    hlsl_emitter *emitter = at.emitter;
    spvb_module *module = emitter->module;
    spvb_id plain = spvb_hlsl_emit_type(emitter, type);
    spvb_id *members = SPVB_NEW(&emitter->unit->arena, spvb_id, type->fields.count + 1);
    uint32_t count = 0;

    for (uint32_t i = 0; i < type->fields.count; i++) {
        if (!spvb_hlsl_starts_member(emitter, type, i)) {
            continue;
        }
        uint32_t offset =
            spvb_offset_of(module, plain, spvb_hlsl_structured_layout(emitter), count);
        spvb_id member = value ? spvb_extract(module, value, count) : SPVB_NO_ID;
        members[count++] = transfer(past(at, offset),
                                    spvb_hlsl_member_type(emitter, type->fields.items[i]), member);
    }
    return value ? value : spvb_construct(module, plain, members, count);
}

static spvb_id transfer(byte_address at, const hlsl_type *type, spvb_id value)
{
    switch (type->kind) {
    case HLSL_TYPE_VECTOR:
        return transfer_lanes(at, type, scalar_size(type), value);
    case HLSL_TYPE_MATRIX:
        return transfer_matrix(at, type, value);
    case HLSL_TYPE_ARRAY:
        return (is_long(type) ? transfer_in_loop : transfer_array)(at, type, value);
    case HLSL_TYPE_STRUCT:
        return transfer_struct(at, type, value);
    case HLSL_TYPE_ENUM:
        return transfer_scalar(at, spvb_hlsl_enum_storage(type), value);
    default:
        return transfer_scalar(at, type->scalar, value);
    }
}

static byte_address addressed_by(const hlsl_method_call *call)
{
    spvb_place block = spvb_hlsl_resource_place(call->emitter, call->resources[0]);
    byte_address at = {.emitter = call->emitter, .words = spvb_field(call->module, block, 0)};

    return starting_at(at, call->values[1]);
}

/* How many parts a transfer emits code for. It stops counting once past the limit. */
static uint64_t count_parts(const hlsl_type *type)
{
    uint64_t count = 1;

    if (type->kind == HLSL_TYPE_ARRAY) {
        return 1 + (is_long(type) ? 1 : type->length) * count_parts(type->element);
    }
    for (uint32_t i = 0; i < type->fields.count && count <= SPVB_LIMIT_HLSL_FLAT_PARTS; i++) {
        count += count_parts(type->fields.items[i]->type);
    }
    return type->kind == HLSL_TYPE_STRUCT ? count : type->leaf_count;
}

static spvb_id transfer_whole(const hlsl_method_call *call, const hlsl_type *type, spvb_id value)
{
    uint64_t count = count_parts(type);

    if (count > SPVB_LIMIT_HLSL_FLAT_PARTS) {
        spvb_hlsl_fatal(call->emitter->unit, call->expression->span,
                        "this is moved part by part, and is past the limit of %u parts",
                        SPVB_LIMIT_HLSL_FLAT_PARTS);
    }
    spvb_hlsl_repeat(call->emitter->unit, (uint32_t)count, call->expression->span,
                     "loads and stores of aggregates");
    return transfer(addressed_by(call), type, value);
}

spvb_id spvb_hlsl_load_bytes(const hlsl_method_call *call)
{
    return transfer_whole(call, call->expression->type, SPVB_NO_ID);
}

spvb_id spvb_hlsl_store_bytes(const hlsl_method_call *call)
{
    transfer_whole(call, call->expression->operands[2]->type, call->values[2]);
    return SPVB_NO_ID;
}

static SpvOp atomic_opcode(const hlsl_method_call *call, const hlsl_type *operand)
{
    bool is_signed = spvb_hlsl_family(operand) == HLSL_SIGNED_INTEGER;

    switch (call->method->code) {
    case SpvOpAtomicUMin:
        return is_signed ? SpvOpAtomicSMin : SpvOpAtomicUMin;
    case SpvOpAtomicUMax:
        return is_signed ? SpvOpAtomicSMax : SpvOpAtomicUMax;
    default:
        return call->method->code;
    }
}

static spvb_place wide_word(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    spvb_place block = spvb_hlsl_companion_place(call->emitter, call->resources[0]);
    spvb_id index = spvb_shift_right(module, call->values[1], spvb_hlsl_word(call->emitter, 3));

    return spvb_index(module, spvb_field(module, block, 0), index);
}

spvb_id spvb_hlsl_atomic_on_bytes(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    const hlsl_type *type = call->expression->operands[2]->type;
    spvb_id word = spvb_type_uint(module, 8 * scalar_size(type));
    spvb_id *original = spvb_hlsl_argument(call, 'T');

    spvb_place place = scalar_size(type) == 8 ? wide_word(call) : word_at(addressed_by(call));
    spvb_id operand = spvb_bitcast(module, word, call->values[2]);
    spvb_id before = SPVB_NO_ID;
    if (call->method->code == SpvOpAtomicCompareExchange) {
        before = spvb_atomic_compare_exchange(module, place, operand,
                                              spvb_bitcast(module, word, call->values[3]));
    } else {
        /* Not spvb_atomic, which would take the sign from the buffer's words and so always compare
         * unsigned. */
        spvb_id pointer = spvb_address(module, place);
        spvb_id scope = spvb_hlsl_word(call->emitter, SpvScopeDevice);
        spvb_id operands[] = {pointer, scope, spvb_hlsl_word(call->emitter, 0), operand};
        before = spvb_emit(module, atomic_opcode(call, type), word, SPVB_NO_ID, operands,
                           SPVB_COUNT_OF(operands));
    }
    if (original) {
        const hlsl_type *given = call->expression->operands[original - call->values]->type;
        *original = spvb_bitcast(module, spvb_hlsl_emit_type(call->emitter, given), before);
    }
    return SPVB_NO_ID;
}
