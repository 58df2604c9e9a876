/* Pointer types: the usual ones, those that are named before their pointee exists, and the stride
 * by which one is indexed. */
#include "builder/core/annotations.h"
#include "builder/types/layout.h"

static const SpvStorageClass physical = SpvStorageClassPhysicalStorageBuffer;

static void use_physical_addresses(spvb_module *module)
{
    const SpvAddressingModel addressing = SpvAddressingModelPhysicalStorageBuffer64;
    spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);

    if (model->opcode != SpvOpMemoryModel) {
        spvb_declare(module, SpvOpMemoryModel, SPVB_NO_ID,
                     SPVB_WORDS(addressing, SpvMemoryModelGLSL450));
    } else if (model->operands[0] == SpvAddressingModelLogical) {
        spvb_rewrite(module, model, SpvOpMemoryModel, SPVB_NO_ID,
                     SPVB_WORDS(addressing, model->operands[1]));
    }
}

/* Whether a type states its whole layout. A bare matrix does not, since MatrixStride decorates the
 * member that holds it. */
static bool has_layout(spvb_module *module, spvb_id type)
{
    const spvb_instruction *definition = spvb_lookup(module, type);

    if (spvb_holds(module, type, SPVB_HOLDS_BOOL | SPVB_HOLDS_OPAQUE)) {
        return false;
    }
    if (spvb_is_array(module, type)) {
        return spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride) &&
               has_layout(module, definition->operands[0]);
    }
    if (definition->opcode == SpvOpTypeStruct) {
        return !definition->count || spvb_has_decoration(module, type, 0, SpvDecorationOffset);
    }
    return definition->opcode != SpvOpTypeMatrix;
}

/* The type that a pointer of this class points at, or SPVB_NO_ID. */
static spvb_id check_pointee(spvb_module *module, SpvStorageClass storage, spvb_id pointee)
{
    if (!spvb_is_address(module, pointee) && !spvb_check_type(module, "pointee", pointee)) {
        return SPVB_NO_ID;
    }
    if (storage == physical && !has_layout(module, pointee)) {
        return spvb_fail_type(module, "pointee", pointee,
                              "a stored type, with any matrix inside a struct");
    }
    pointee = spvb_storage_has_layout(storage) ? pointee : spvb_plain_type(module, pointee);
    if (spvb_is_unsized_struct(module, pointee)) {
        return spvb_fail_type(module, "pointee", pointee,
                              "a block in a buffer, since it ends in a runtime array");
    }
    return spvb_failed(module) ? SPVB_NO_ID : pointee;
}

spvb_id spvb_type_pointer(spvb_module *module, SpvStorageClass storage, spvb_id pointee)
{
    if (!spvb_enter(module, __func__) ||
        !spvb_check_enumerant(module, "storage", SPVB_KIND_STORAGE_CLASS, storage)) {
        return SPVB_NO_ID;
    }
    pointee = check_pointee(module, storage, pointee);
    if (pointee && storage == physical) {
        use_physical_addresses(module);
    }
    return spvb_failed(module) ? SPVB_NO_ID : spvb_pointer_type(module, storage, pointee);
}

spvb_id spvb_type_forward_pointer(spvb_module *module)
{
    spvb_id pointer = spvb_enter(module, __func__) ? spvb_new_id(module) : SPVB_NO_ID;

    if (!pointer) {
        return SPVB_NO_ID;
    }
    spvb_declare(module, SpvOpTypeForwardPointer, SPVB_NO_ID, SPVB_WORDS(pointer, physical));
    use_physical_addresses(module);
    /* spvb_apply_edits refuses it if it is never defined. */
    module->has_pending_edits = true;
    return spvb_failed(module) ? SPVB_NO_ID : pointer;
}

void spvb_set_pointee(spvb_module *module, spvb_id pointer, spvb_id pointee)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    if (spvb_is_defined(module, pointer) || !spvb_is_address(module, pointer)) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "`pointer`, %%%u, is no forward pointer, or has its pointee already", pointer);
        return;
    }
    if (!check_pointee(module, physical, pointee)) {
        return;
    }
    spvb_words operands = SPVB_WORDS(physical, pointee);
    if (spvb_opcode_of(module, pointee) != SpvOpTypeStruct) {
        spvb_fail_type(module, "pointee", pointee, "a struct");
    } else if (spvb_find_declaration(module, SpvOpTypePointer, SPVB_NO_ID, operands)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`pointee`, %s, has a pointer type already",
                  spvb_type_name(module, pointee).text);
    } else {
        spvb_insert_instruction(module, spvb_section_end(module, SPVB_SECTION_GLOBALS),
                                SpvOpTypePointer, SPVB_NO_ID, pointer, operands);
    }
}

uint32_t spvb_stride_of(spvb_module *module, spvb_id stored)
{
    spvb_type_state *types = spvb_types(module);

    if (!types || spvb_holds(module, stored, SPVB_HOLDS_RUNTIME_ARRAY | SPVB_HOLDS_OPAQUE)) {
        return 0;
    }
    if (spvb_is_aggregate(module, stored)) {
        uint32_t noted = spvb_map_get(&types->layouts, stored);
        return noted ? spvb_array_stride(module, spvb_plain_type(module, stored), noted - 1, false)
                     : 0;
    }
    /* A scalar or a vector does not say which layout it is in. */
    uint32_t tight = spvb_array_stride(module, stored, SPVB_LAYOUT_SCALAR, false);
    return tight == spvb_array_stride(module, stored, SPVB_LAYOUT_STD430, false) ? tight : 0;
}
