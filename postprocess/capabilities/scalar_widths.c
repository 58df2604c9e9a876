/* What scalar types need. 64 bits need Int64 or Float64. An 8- or 16-bit ("narrow") type that is
 * only loaded, stored and converted gets by with the capability of its storage class, such as
 * StorageBuffer16BitAccess. Any other use needs the one for arithmetic: Int8, Int16 or Float16. */
#include "postprocess/capabilities/needs.h"

/* The narrow scalars, as bits of a set. */
enum {
    INT8 = 1 << 0,
    INT16 = 1 << 1,
    FLOAT16 = 1 << 2,
    NARROW = INT8 | INT16 | FLOAT16,
    /* A type has two such sets: the scalars that it holds, and shifted by this, those that it
     * points to. */
    POINTED_SHIFT = 3,
};

typedef struct storage_row {
    SpvStorageClass storage;
    SpvCapability for_8_bits; /* Zero if there is none. */
    SpvCapability for_16_bits;
} storage_row;

static const storage_row storage_rows[] = {
    {SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
     SpvCapabilityStorageBuffer16BitAccess},
    {SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer8BitAccess,
     SpvCapabilityUniformAndStorageBuffer16BitAccess},
    {SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant8,
     SpvCapabilityStoragePushConstant16},
    {SpvStorageClassInput, 0, SpvCapabilityStorageInputOutput16},
    {SpvStorageClassOutput, 0, SpvCapabilityStorageInputOutput16},
    {SpvStorageClassWorkgroup, SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
     SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR},
};

typedef struct widths {
    spvb_needs *needs;
    spvb_module *module;
    spvb_map sets; /* Of each type that has one. */
    SPVB_ARRAY(const spvb_instruction *) scalars;
} widths;

static uint32_t set_of(const widths *found, spvb_id type)
{
    return spvb_map_get(&found->sets, type);
}

static uint32_t held_or_pointed(uint32_t set)
{
    return (set | set >> POINTED_SHIFT) & NARROW;
}

static SpvCapability arithmetic_capability(uint32_t scalar)
{
    if (scalar == INT8) {
        return SpvCapabilityInt8;
    }
    return scalar == INT16 ? SpvCapabilityInt16 : SpvCapabilityFloat16;
}

static SpvCapability storage_capability(const storage_row *row, uint32_t scalar)
{
    return scalar == INT8 ? row->for_8_bits : row->for_16_bits;
}

static void need_arithmetic(const widths *found, const spvb_instruction *user, uint32_t set)
{
    for (uint32_t scalar = INT8; scalar <= FLOAT16; scalar <<= 1) {
        if (set & scalar) {
            spvb_need(found->needs, user, arithmetic_capability(scalar));
        }
    }
}

static uint32_t note_scalar(widths *found, const spvb_instruction *type)
{
    bool is_float = type->opcode == SpvOpTypeFloat;
    uint32_t bits = type->operands[0];

    if (bits == 64) {
        spvb_need(found->needs, type, is_float ? SpvCapabilityFloat64 : SpvCapabilityInt64);
    }
    /* A float with an encoding has a capability of its own, which the grammar states. */
    if (is_float ? bits != 16 || type->count > 1 : bits != 8 && bits != 16) {
        return 0;
    }
    SPVB_PUSH(&found->needs->pass->scratch, &found->scalars, type);
    if (is_float) {
        return FLOAT16;
    }
    return bits == 8 ? INT8 : INT16;
}

static void note_type(widths *found, spvb_instruction *type)
{
    uint32_t set = 0;

    if (type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat) {
        set = note_scalar(found, type);
    } else if (found->scalars.count) {
        SPVB_EACH_ID (found->module, type, part) {
            set |= set_of(found, *part.word);
        }
    }
    if (set && type->opcode == SpvOpTypePointer) {
        bool is_forward = spvb_find_declaration(found->module, SpvOpTypeForwardPointer, SPVB_NO_ID,
                                                SPVB_WORDS(type->result, type->operands[0]));
        set = is_forward ? 0 : held_or_pointed(set) << POINTED_SHIFT;
    }
    if (set) {
        spvb_map_set(&found->needs->pass->scratch, &found->sets, type->result, set);
    }
}

/* NULL if narrow scalars behind such a pointer need arithmetic. */
static const storage_row *storage_row_of(const widths *found, spvb_id pointer_type)
{
    const spvb_module *module = found->module;
    SpvStorageClass storage = spvb_storage_class(module, pointer_type);
    spvb_id held = spvb_held_type(module, pointer_type);

    if (storage == SpvStorageClassPhysicalStorageBuffer ||
        spvb_has_decoration(module, held, SPVB_NO_MEMBER, SpvDecorationBufferBlock)) {
        storage = SpvStorageClassStorageBuffer;
    }
    if (storage == SpvStorageClassWorkgroup &&
        !spvb_will_have(found->needs, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR)) {
        return NULL;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(storage_rows); i++) {
        if (storage_rows[i].storage == storage) {
            return &storage_rows[i];
        }
    }
    return NULL;
}

/* What memory of this pointer type needs. spirv-val also counts the narrow scalars that pointers in
 * it lead to, unless their capability for arithmetic is declared. */
static void need_storage(const widths *found, const spvb_instruction *user, spvb_id pointer_type)
{
    spvb_id pointee = spvb_pointee(found->module, pointer_type);
    uint32_t set = spvb_is_pointer(found->module, pointee) ? 0 : set_of(found, pointee);
    const storage_row *row = set ? storage_row_of(found, pointer_type) : NULL;

    for (uint32_t scalar = INT8; scalar <= FLOAT16; scalar <<= 1) {
        SpvCapability arithmetic = arithmetic_capability(scalar);
        SpvCapability storage = row ? storage_capability(row, scalar) : 0;
        bool is_pointed_to = set >> POINTED_SHIFT & scalar;

        if ((set & scalar) || (is_pointed_to && !spvb_will_have(found->needs, arithmetic))) {
            spvb_need(found->needs, user, storage ? storage : arithmetic);
        }
    }
}

/* The set of a value of this type. That of a pointer is empty. */
static uint32_t value_set(const widths *found, spvb_id type)
{
    return spvb_is_pointer(found->module, type) ? 0 : held_or_pointed(set_of(found, type));
}

static bool only_moves(const spvb_module *module, const spvb_instruction *user, spvb_id type)
{
    switch (user->opcode) {
    case SpvOpLoad:
    case SpvOpStore:
        return spvb_shape_of(module, type).kind != SPVB_NOT_SCALAR;
    case SpvOpCopyObject:
    case SpvOpFConvert:
    case SpvOpSConvert:
    case SpvOpUConvert:
    case SpvOpFunctionParameter:
    case SpvOpDecorate:
    case SpvOpDecorateId:
        return true;
    default:
        return false;
    }
}

static void need_for_value(const widths *found, const spvb_instruction *user, spvb_id type)
{
    uint32_t set = value_set(found, type);

    if (set && !only_moves(found->module, user, type)) {
        need_arithmetic(found, user, set);
    }
}

static void need_for_values(const widths *found, spvb_instruction *user)
{
    const spvb_module *module = found->module;

    need_for_value(found, user, user->type);
    SPVB_EACH_ID (module, user, operand) {
        spvb_id type = spvb_value_type(module, *operand.word);
        need_for_value(found, user,
                       user->opcode == SpvOpCopyMemory ? spvb_pointee(module, type) : type);
    }
}

static void need_for_memory(const widths *found, const spvb_instruction *instruction)
{
    if (instruction->opcode == SpvOpVariable) {
        need_storage(found, instruction, instruction->type);
    } else if (instruction->opcode == SpvOpTypePointer &&
               instruction->operands[0] == SpvStorageClassPhysicalStorageBuffer) {
        need_storage(found, instruction, instruction->result);
    }
}

/* Whether a capability or an extension already allows the type itself to be declared. */
static bool may_be_declared(const widths *found, uint32_t scalar)
{
    const spvb_needs *needs = found->needs;

    for (size_t i = 0; i < SPVB_COUNT_OF(storage_rows); i++) {
        SpvCapability storage = storage_capability(&storage_rows[i], scalar);
        if (storage && spvb_will_have(needs, storage)) {
            return true;
        }
    }
    if (scalar == FLOAT16) {
        return spvb_will_have(needs, SpvCapabilityFloat16Buffer) ||
               spvb_declares_extension(needs->pass, "SPV_AMD_gpu_shader_half_float") ||
               spvb_declares_extension(needs->pass, "SPV_AMD_gpu_shader_half_float_fetch");
    }
    return scalar == INT16 && spvb_declares_extension(needs->pass, "SPV_AMD_gpu_shader_int16");
}

void spvb_find_width_needs(spvb_needs *needs)
{
    widths found = {.needs = needs, .module = needs->module};

    SPVB_EACH (found.module, SPVB_SECTION_GLOBALS, declaration) {
        if (spvb_opcode_has(declaration->opcode, SPVB_IS_TYPE)) {
            note_type(&found, declaration);
        }
    }
    if (found.scalars.count && needs->memory_model != SpvMemoryModelOpenCL) {
        SPVB_EACH_IN_MODULE (found.module, instruction) {
            need_for_values(&found, instruction);
        }
        SPVB_EACH_IN_MODULE (found.module, instruction) {
            need_for_memory(&found, instruction);
        }
    }
    for (uint32_t i = 0; i < found.scalars.count; i++) {
        uint32_t scalar = set_of(&found, found.scalars.items[i]->result);
        if (!may_be_declared(&found, scalar)) {
            need_arithmetic(&found, found.scalars.items[i], scalar);
        }
    }
}
