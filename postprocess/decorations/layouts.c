/* Vulkan forbids offsets and strides where only the driver lays memory out
 * (VUID-StandaloneSpirv-None-10684): in an array of descriptors, in a Workgroup variable that is no
 * block, and from SPIR-V 1.5 on in a Function or Private variable.
 *
 * A frontend that has one type for a buffer and a local breaks that rule. So the pointer types of
 * such a storage class get plain pointees, which leaves access chains and calls as they are. Values
 * keep their types, and loads and stores convert:
 *
 *     OpStore %local %spaced     ->     %tight = OpCopyLogical %plain %spaced
 *                                       OpStore %local %tight */
#include "postprocess/decorations/decorations.h"

#include "builder/places/places.h"
#include "postprocess/accesses.h"

typedef struct stripping {
    spvb_pass *pass;
    spvb_module *module;
    uint32_t bound;
    bool *has_layout; /* By type, at any depth. */
    spvb_map plain;   /* Such a type, or a constant of one -> its plain copy. */
    uint32_t classes; /* The storage classes to strip, as bits. */
} stripping;

static const SpvDecoration of_members[] = {SpvDecorationOffset, SpvDecorationMatrixStride,
                                           SpvDecorationRowMajor, SpvDecorationColMajor};

static uint32_t bit_of(SpvStorageClass storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
                   storage == SpvStorageClassWorkgroup
               ? 1U << storage
               : 0;
}

static bool has_layout(const stripping *job, spvb_id type)
{
    return type < job->bound && job->has_layout[type];
}

static bool states_layout(const stripping *job, const spvb_instruction *type)
{
    const spvb_module *module = job->module;

    if (type->opcode == SpvOpTypeArray) {
        return has_layout(job, type->operands[0]) ||
               spvb_has_decoration(module, type->result, SPVB_NO_MEMBER, SpvDecorationArrayStride);
    }
    for (uint32_t member = 0; member < type->count; member++) {
        for (size_t i = 0; i < SPVB_COUNT_OF(of_members); i++) {
            if (spvb_has_decoration(module, type->result, member, of_members[i])) {
                return true;
            }
        }
        if (has_layout(job, type->operands[member])) {
            return true;
        }
    }
    return spvb_is_block(module, type->result);
}

static spvb_id plain_type(stripping *job, spvb_id type)
{
    spvb_module *module = job->module;
    const spvb_instruction *stored = spvb_lookup(module, type);
    spvb_id plain = has_layout(job, type) ? spvb_map_get(&job->plain, type) : type;

    if (plain || !type) {
        return plain;
    }
    uint32_t *parts = SPVB_NEW(&job->pass->scratch, uint32_t, stored->count);
    for (uint32_t i = 0; i < stored->count; i++) {
        bool is_part = i == 0 || stored->opcode == SpvOpTypeStruct;
        parts[i] = is_part ? plain_type(job, stored->operands[i]) : stored->operands[i];
    }
    plain = spvb_declare(module, stored->opcode, SPVB_NO_ID, (spvb_words){parts, stored->count});
    /* Mesa 22 crashes on an OpCopyLogical between structs whose names differ. */
    spvb_add_name(module, plain, SPVB_NO_MEMBER, spvb_find_name(module, type, SPVB_NO_MEMBER));
    for (uint32_t i = 0; stored->opcode == SpvOpTypeStruct && i < stored->count; i++) {
        spvb_add_name(module, plain, i, spvb_find_name(module, type, i));
    }
    spvb_map_set(&job->pass->scratch, &job->plain, type, plain);
    return plain;
}

static spvb_id plain_constant(stripping *job, spvb_id id, spvb_id type)
{
    const spvb_instruction *constant = spvb_lookup(job->module, id);
    bool is_due = has_layout(job, type) && constant->type == type;
    spvb_id plain = is_due ? spvb_map_get(&job->plain, id) : id;

    if (plain) {
        return plain;
    }
    if (constant->opcode == SpvOpSpecConstantOp ||
        (constant->opcode != SpvOpUndef && !spvb_opcode_has(constant->opcode, SPVB_IS_CONSTANT))) {
        spvb_refuse(job->pass, constant,
                    "initializes a variable that may have no layout; store it there in code");
    }
    uint32_t *parts = SPVB_NEW(&job->pass->scratch, uint32_t, constant->count);
    for (uint32_t i = 0; i < constant->count; i++) {
        parts[i] = plain_constant(job, constant->operands[i], spvb_part_type(job->module, type, i));
    }
    plain = spvb_declare(job->module, constant->opcode, plain_type(job, type),
                         (spvb_words){parts, constant->count});
    spvb_map_set(&job->pass->scratch, &job->plain, id, plain);
    return plain;
}

/* The pointee of a pointer type, if that is to change. */
static spvb_id doomed_pointee(const stripping *job, spvb_id pointer_type)
{
    spvb_id pointee = spvb_pointee(job->module, pointer_type);
    uint32_t storage = bit_of(spvb_storage_class(job->module, pointer_type));

    return (job->classes & storage) && has_layout(job, pointee) ? pointee : SPVB_NO_ID;
}

static spvb_id doomed_target(const stripping *job, spvb_id pointer)
{
    return doomed_pointee(job, spvb_value_type(job->module, pointer));
}

static void convert_load(stripping *job, spvb_instruction *load, spvb_id stored)
{
    spvb_id plain = plain_type(job, stored);
    spvb_id value = spvb_code(job->module, SpvOpLoad, plain, spvb_words_of(load));

    spvb_copy_decorations(job->module, load->result, value);
    spvb_replace(job->module, load, spvb_convert_layout(job->module, value, plain, stored));
}

static void convert(void *state, spvb_instruction *each)
{
    stripping *job = state;
    spvb_id stored =
        doomed_target(job, each->opcode == SpvOpVariable ? each->result : each->operands[0]);

    if (each->opcode == SpvOpCopyMemory && (stored || doomed_target(job, each->operands[1]))) {
        spvb_split_copy(job->pass, each);
    } else if (stored && each->opcode == SpvOpLoad && each->type == stored) {
        convert_load(job, each, stored);
    } else if (stored && each->opcode == SpvOpStore &&
               spvb_value_type(job->module, each->operands[1]) == stored) {
        each->operands[1] =
            spvb_convert_layout(job->module, each->operands[1], stored, plain_type(job, stored));
    } else if (stored && each->opcode == SpvOpVariable) {
        if (each->count > 1) {
            each->operands[1] = plain_constant(job, each->operands[1], stored);
        }
        spvb_note_change(job->pass, "variables given a plain type");
    }
}

static void strip(stripping *job)
{
    spvb_rewrite_each(job->pass, SPVB_WORDS(SpvOpVariable, SpvOpLoad, SpvOpStore, SpvOpCopyMemory),
                      convert, job);
    SPVB_EACH (job->module, SPVB_SECTION_GLOBALS, type) {
        spvb_id stored = type->result < job->bound ? doomed_pointee(job, type->result) : SPVB_NO_ID;
        if (stored) {
            spvb_id plain = plain_type(job, stored);
            spvb_rewrite(job->module, type, SpvOpTypePointer, SPVB_NO_ID,
                         SPVB_WORDS(type->operands[0], plain));
        }
    }
}

static void strip_descriptor_array(stripping *job, const spvb_instruction *variable)
{
    spvb_module *module = job->module;
    spvb_id array = spvb_pointee(module, variable->type);

    if (spvb_has_decoration(module, array, SPVB_NO_MEMBER, SpvDecorationArrayStride) &&
        spvb_has_decoration(module, variable->result, SPVB_NO_MEMBER, SpvDecorationBinding) &&
        (spvb_is_block(module, spvb_part_type(module, array, 0)) ||
         spvb_holds(module, array, SPVB_HOLDS_OPAQUE))) {
        spvb_remove_decoration(module, array, SPVB_NO_MEMBER, SpvDecorationArrayStride);
        spvb_note_change(job->pass, "strides of descriptors removed");
    }
}

/* Returns the storage classes that have a pointer type to a layout which they may not have. */
static uint32_t read_globals(stripping *job)
{
    const spvb_module *module = job->module;
    uint32_t forbidding =
        module->version >= SPVB_SPIRV(1, 5) ? UINT32_MAX : bit_of(SpvStorageClassWorkgroup);
    uint32_t suspects = 0;

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpTypeArray || each->opcode == SpvOpTypeStruct) {
            job->has_layout[each->result] = states_layout(job, each);
        } else if (each->opcode == SpvOpTypePointer && has_layout(job, each->operands[1])) {
            suspects |= bit_of(each->operands[0]);
        } else if (each->opcode == SpvOpVariable && each->operands[0] != SpvStorageClassWorkgroup) {
            strip_descriptor_array(job, each);
        } else if (each->opcode == SpvOpVariable &&
                   spvb_is_block(
                       module, spvb_innermost_element(module, spvb_pointee(module, each->type)))) {
            /* If one Workgroup variable is a block, all are. */
            forbidding &= ~bit_of(SpvStorageClassWorkgroup);
        }
    }
    return suspects & forbidding;
}

void spvb_strip_forbidden_layouts(spvb_pass *pass)
{
    stripping job = {pass, pass->module, pass->module->definitions.count,
                     .has_layout = SPVB_ID_TABLE(pass, bool)};
    uint32_t suspects = read_globals(&job);

    if (!suspects) {
        return;
    }
    /* A pointer type that no variable has is legal. */
    SPVB_EACH_IN_MODULE (job.module, each) {
        if (each->opcode == SpvOpVariable &&
            has_layout(&job, spvb_pointee(job.module, each->type))) {
            job.classes |= suspects & bit_of(each->operands[0]);
        }
    }
    if (job.classes) {
        strip(&job);
    }
}
