/* The public calls that make plain types, which have no layout. */
#include "builder/core/annotations.h"
#include "builder/debug/hooks.h"
#include "builder/types/types.h"

enum {
    MEMBER_FLAGS = 2 * SPVB_MEMBER_COHERENT - 1,
};

static spvb_id declare_without_operands(spvb_module *module, const char *call, SpvOp opcode)
{
    return spvb_enter(module, call) ? spvb_declare(module, opcode, SPVB_NO_ID, SPVB_NO_WORDS)
                                    : SPVB_NO_ID;
}

spvb_id spvb_type_void(spvb_module *module)
{
    return declare_without_operands(module, __func__, SpvOpTypeVoid);
}

spvb_id spvb_type_bool(spvb_module *module)
{
    return declare_without_operands(module, __func__, SpvOpTypeBool);
}

spvb_id spvb_type_sampler(spvb_module *module)
{
    return declare_without_operands(module, __func__, SpvOpTypeSampler);
}

static spvb_id declare_number(spvb_module *module, const char *call, SpvOp opcode,
                              spvb_words operands)
{
    uint32_t bits = operands.data[0];
    bool is_integer = opcode == SpvOpTypeInt;

    if (!spvb_enter(module, call)) {
        return SPVB_NO_ID;
    }
    if (bits != 16 && bits != 32 && bits != 64 && !(is_integer && bits == 8)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`bits` is %u, but must be %s16, 32 or 64", bits,
                         is_integer ? "8, " : "");
    }
    return spvb_declare(module, opcode, SPVB_NO_ID, operands);
}

spvb_id spvb_type_int(spvb_module *module, uint32_t bits)
{
    return declare_number(module, __func__, SpvOpTypeInt, SPVB_WORDS(bits, 1));
}

spvb_id spvb_type_uint(spvb_module *module, uint32_t bits)
{
    return declare_number(module, __func__, SpvOpTypeInt, SPVB_WORDS(bits, 0));
}

spvb_id spvb_type_float(spvb_module *module, uint32_t bits)
{
    return declare_number(module, __func__, SpvOpTypeFloat, SPVB_WORDS(bits));
}

static bool check_count(spvb_module *module, const char *parameter, uint64_t count, uint32_t most)
{
    return (count >= 1 && count <= most) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`%s` is %lld, but must be from 1 to %u", parameter,
                     (long long)count, most);
}

spvb_id spvb_type_vector(spvb_module *module, spvb_id scalar, uint32_t lanes)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "scalar", scalar) ||
        !check_count(module, "lanes", lanes, SPVB_LIMIT_INSTRUCTION_WORDS)) {
        return SPVB_NO_ID;
    }
    if (spvb_shape_of(module, scalar).scalar != scalar) {
        return spvb_fail_type(module, "scalar", scalar, "a scalar");
    }
    return spvb_declare(module, SpvOpTypeVector, SPVB_NO_ID, SPVB_WORDS(scalar, lanes));
}

spvb_id spvb_type_matrix(spvb_module *module, spvb_id column, uint32_t columns)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "column", column) ||
        !check_count(module, "columns", columns, SPVB_LIMIT_INSTRUCTION_WORDS)) {
        return SPVB_NO_ID;
    }
    if (spvb_opcode_of(module, column) != SpvOpTypeVector) {
        return spvb_fail_type(module, "column", column, "a vector");
    }
    return spvb_declare(module, SpvOpTypeMatrix, SPVB_NO_ID, SPVB_WORDS(column, columns));
}

bool spvb_check_value_type(spvb_module *module, const char *parameter, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    /* Bool, int, float, vector and matrix have consecutive opcodes, and always have values. */
    if (opcode >= SpvOpTypeBool && opcode <= SpvOpTypeMatrix) {
        return !spvb_failed(module);
    }
    if (!spvb_is_address(module, type) && !spvb_check_type(module, parameter, type)) {
        return false;
    }
    if (opcode == SpvOpTypeVoid || opcode == SpvOpTypeFunction) {
        return spvb_fail_type(module, parameter, type, "a type that has values");
    }
    if (spvb_holds(module, type, SPVB_HOLDS_RUNTIME_ARRAY)) {
        return spvb_fail_type(module, parameter, type, "a type without a runtime array");
    }
    return !spvb_failed(module);
}

spvb_id spvb_array_type(spvb_module *module, spvb_id element, spvb_id length)
{
    spvb_type_state *types = spvb_types(module);
    uint64_t key = spvb_key_pair(element, length);

    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_id array = spvb_map_get(&types->arrays, key);
    if (!spvb_is_defined(module, array)) {
        array = length
                    ? spvb_declare(module, SpvOpTypeArray, SPVB_NO_ID, SPVB_WORDS(element, length))
                    : spvb_declare(module, SpvOpTypeRuntimeArray, SPVB_NO_ID, SPVB_WORDS(element));
        spvb_map_set(&module->arena, &types->arrays, key, array);
    }
    return spvb_failed(module) ? SPVB_NO_ID : array;
}

static spvb_id checked_array(spvb_module *module, spvb_id element, spvb_id length)
{
    bool is_of_blocks = spvb_opcode_of(module, element) != SpvOpTypeRuntimeArray &&
                        spvb_is_block(module, spvb_innermost_element(module, element));

    if (is_of_blocks) {
        return spvb_array_type(module, element, length);
    }
    if (!spvb_check_value_type(module, "element", element)) {
        return SPVB_NO_ID;
    }
    return spvb_array_type(module, spvb_plain_type(module, element), length);
}

static spvb_id array_of_length(spvb_module *module, spvb_id element, uint64_t length)
{
    if (!check_count(module, "length", length, UINT32_MAX)) {
        return SPVB_NO_ID;
    }
    return checked_array(module, element, spvb_word_constant(module, (uint32_t)length));
}

spvb_id spvb_type_array(spvb_module *module, spvb_id element, uint32_t length)
{
    return spvb_enter(module, __func__) ? array_of_length(module, element, length) : SPVB_NO_ID;
}

spvb_id spvb_type_spec_array(spvb_module *module, spvb_id element, spvb_id length)
{
    uint64_t known = 0;

    if (!spvb_enter(module, __func__) || !spvb_check_value(module, "length", &length)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_value_type(module, length);
    if (spvb_opcode_of(module, type) != SpvOpTypeInt) {
        return spvb_fail_type(module, "length", type, "an integer");
    }
    if (!spvb_opcode_has(spvb_opcode_of(module, length), SPVB_IS_CONSTANT)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`length` is not a constant");
    }
    return spvb_constant_bits(module, length, &known) ? array_of_length(module, element, known)
                                                      : checked_array(module, element, length);
}

spvb_id spvb_type_runtime_array(spvb_module *module, spvb_id element)
{
    return spvb_enter(module, __func__) ? checked_array(module, element, SPVB_NO_ID) : SPVB_NO_ID;
}

static bool check_member(spvb_module *module, const spvb_member *member, size_t index,
                         bool may_be_unsized)
{
    bool is_unsized = spvb_opcode_of(module, member->type) == SpvOpTypeRuntimeArray;
    spvb_short_text name = spvb_item_name("members", index);
    const char *parameter = name.text;

    if (member->flags & ~(uint32_t)MEMBER_FLAGS) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`%s` has unknown flags", parameter);
    }
    if (is_unsized && !may_be_unsized) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`%s` is a runtime array, which only the last member may be", parameter);
    }
    if (spvb_is_unsized_struct(module, member->type)) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`%s` ends in a runtime array, so it can only be a whole buffer; see "
                         "spvb_type_block_of",
                         parameter);
    }
    return spvb_check_value_type(
        module, parameter, is_unsized ? spvb_part_type(module, member->type, 0) : member->type);
}

spvb_member *spvb_copy_members(spvb_module *module, const spvb_member *members, size_t count,
                               bool may_be_unsized)
{
    if (count > SPVB_LIMIT_MEMBERS) {
        spvb_fail(module, SPVB_ERROR_LIMIT,
                  "a struct or buffer of %zu members is past the limit of %u", count,
                  SPVB_LIMIT_MEMBERS);
        return NULL;
    }
    if (!spvb_check_list(module, "members", members, count)) {
        return NULL;
    }
    spvb_member *copy = SPVB_NEW(&module->arena, spvb_member, count + 1);
    for (size_t i = 0; copy && i < count; i++) {
        if (!check_member(module, &members[i], i, may_be_unsized && i + 1 == count)) {
            return NULL;
        }
        copy[i] = members[i];
        copy[i].type = spvb_plain_type(module, members[i].type);
    }
    return spvb_failed(module) ? NULL : copy;
}

spvb_id spvb_declare_struct(spvb_module *module, const char *name, spvb_member *members,
                            uint32_t count)
{
    spvb_type_state *types = spvb_types(module);

    if (spvb_failed(module) || !SPVB_RESERVE(&module->arena, &module->packed, count)) {
        return SPVB_NO_ID;
    }
    for (uint32_t i = 0; i < count; i++) {
        module->packed.items[i] = members[i].type;
    }
    spvb_id type = spvb_declare(module, SpvOpTypeStruct, SPVB_NO_ID,
                                (spvb_words){module->packed.items, count});
    spvb_add_name(module, type, SPVB_NO_MEMBER, name);
    for (uint32_t i = 0; i < count; i++) {
        spvb_add_name(module, type, i, members[i].name);
        members[i].name = NULL;
    }
    spvb_map_set_pointer(&module->arena, &types->members, type, members);
    return spvb_failed(module) ? SPVB_NO_ID : type;
}

spvb_id spvb_type_struct(spvb_module *module, const char *name, const spvb_member *members,
                         size_t count)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_member *copy = spvb_copy_members(module, members, count, true);
    spvb_id type = copy ? spvb_declare_struct(module, name, copy, (uint32_t)count) : SPVB_NO_ID;
    if (type) {
        spvb_debug_struct(module, type);
    }
    if (spvb_is_unsized_struct(module, type)) {
        SPVB_PUSH(&module->arena, &module->types->unsized, type);
    }
    return spvb_failed(module) ? SPVB_NO_ID : type;
}
