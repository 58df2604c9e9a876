/* An access through a PhysicalStorageBuffer pointer must say how its address is aligned
 * (VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708). One that does not gets the size of its
 * largest scalar, which Vulkan demands of the address anyway. */
#include "postprocess/decorations/decorations.h"

#include "builder/types/types.h"
#include "postprocess/accesses.h"
#include "postprocess/split/memory_operands.h"

static bool is_physical(const spvb_module *module, spvb_id pointer)
{
    return spvb_storage_class(module, spvb_value_type(module, pointer)) ==
           SpvStorageClassPhysicalStorageBuffer;
}

/* spirv-val asks both of a copy's masks for Aligned, whichever side is physical. */
static bool copy_lacks_alignment(const spvb_module *module, const spvb_instruction *copy)
{
    spvb_memory_operands writing;
    spvb_memory_operands reading;

    spvb_read_copy_operands((spvb_words){copy->operands + 2, copy->count - 2U}, &writing, &reading);
    return (is_physical(module, copy->operands[0]) || is_physical(module, copy->operands[1])) &&
           !(writing.mask & reading.mask & SpvMemoryAccessAlignedMask);
}

static void align(spvb_pass *pass, spvb_instruction *access, const spvb_access_form *form)
{
    spvb_module *module = pass->module;
    bool is_plain = access->opcode == SpvOpLoad || access->opcode == SpvOpStore;

    /* A cooperative load or store may go without any mask. */
    if (!is_physical(module, access->operands[0]) ||
        (spvb_mask_at(access, form->mask_index) & SpvMemoryAccessAlignedMask) ||
        (!is_plain && access->count <= form->mask_index)) {
        return;
    }
    spvb_id type = spvb_pointee(module, spvb_value_type(module, access->operands[0]));
    if (!type) {
        type = form->writes ? spvb_value_type(module, access->operands[1]) : access->type;
    }
    spvb_work_on(module, access);
    spvb_add_to_mask(pass, access, SpvMemoryAccessAlignedMask, spvb_scalar_alignment(module, type));
    spvb_note_change(pass, "accesses aligned");
}

void spvb_align_physical_accesses(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        const spvb_access_form *form = spvb_access_form_of(each->opcode);

        if (form) {
            align(pass, each, form);
        } else if (each->opcode == SpvOpCopyMemory && copy_lacks_alignment(pass->module, each)) {
            spvb_split_copy(pass, each);
        }
    }
}
