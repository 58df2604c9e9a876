/* The pass `memory-model`.
 *
 * Rule (Vulkan, "Memory Model"): under that model no variable is Coherent or Volatile. Each access
 * says so itself, and a barrier orders only the accesses that say that they are not private:
 *
 *     OpDecorate %flag Coherent
 *     %x = OpLoad %uint %flag      ->  %x = OpLoad %uint %flag MakePointerVisible|NonPrivatePointer
 *                                                               %queue_family
 *
 * Workgroup memory is coherent within its workgroup without any decoration. The module gets that
 * model by an option, or by declaring its capability. Other code that needs it is found by the pass
 * `capabilities`, which looks at every operand anyway, and then calls this one.
 * Needs: accesses in their final form.
 * Keeps: blocks, and the global variables that each function uses. */
#include "postprocess/memory_model/memory_model.h"

#include "postprocess/accesses.h"
#include "postprocess/extensions.h"

#include <spirv/unified1/GLSL.std.450.h>

/* What the two kinds of mask call the same thing. */
typedef struct mask_bits {
    uint32_t available;
    uint32_t visible;
    uint32_t non_private;
    uint32_t is_volatile;
} mask_bits;

static const mask_bits of_pointers = {
    SpvMemoryAccessMakePointerAvailableMask, SpvMemoryAccessMakePointerVisibleMask,
    SpvMemoryAccessNonPrivatePointerMask, SpvMemoryAccessVolatileMask};
static const mask_bits of_texels = {
    SpvImageOperandsMakeTexelAvailableMask, SpvImageOperandsMakeTexelVisibleMask,
    SpvImageOperandsNonPrivateTexelMask, SpvImageOperandsVolatileTexelMask};

static SpvStorageClass storage_of(const spvb_module *module, spvb_id pointer)
{
    return spvb_storage_class(module, spvb_value_type(module, pointer));
}

/* The invocations for which an access is coherent, or SpvScopeMax if it is private. */
static SpvScope coherence_of(const spvb_qualifiers *qualifiers, spvb_id target)
{
    switch (storage_of(qualifiers->pass->module, target)) {
    case SpvStorageClassWorkgroup:
        return SpvScopeWorkgroup;
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassMax: /* An image. */
        return spvb_qualifiers_of(qualifiers, target) & SPVB_COHERENT ? SpvScopeQueueFamily
                                                                      : SpvScopeMax;
    default:
        return SpvScopeMax;
    }
}

/* The qualifiers of an image's variable are about its texels, not about the descriptor. */
static bool is_volatile(const spvb_qualifiers *qualifiers, spvb_id target)
{
    return (spvb_qualifiers_of(qualifiers, target) & SPVB_VOLATILE) &&
           storage_of(qualifiers->pass->module, target) != SpvStorageClassUniformConstant;
}

static bool needs_operands(const spvb_qualifiers *qualifiers, spvb_id target)
{
    return coherence_of(qualifiers, target) != SpvScopeMax || is_volatile(qualifiers, target);
}

static void add_operands(const spvb_qualifiers *qualifiers, spvb_instruction *access,
                         const spvb_access_form *form)
{
    spvb_pass *pass = qualifiers->pass;
    const mask_bits *bits = form->is_of_image ? &of_texels : &of_pointers;
    uint32_t mask = spvb_mask_at(access, form->mask_index);
    SpvScope scope = coherence_of(qualifiers, access->operands[0]);
    bool adds_scope = scope != SpvScopeMax && !(mask & bits->non_private);
    uint32_t wanted = is_volatile(qualifiers, access->operands[0]) ? bits->is_volatile : 0;

    wanted |= adds_scope ? (form->writes ? bits->available : bits->visible) : 0;
    wanted |= (wanted | mask) & (bits->available | bits->visible) ? bits->non_private : 0;
    if (wanted & ~mask) {
        spvb_work_on(pass->module, access);
        spvb_add_to_mask(pass, access, wanted,
                         adds_scope ? spvb_word_constant(pass->module, scope) : SPVB_NO_ID);
        spvb_note_change(pass, "accesses given operands");
    }
}

static bool copy_needs_operands(const spvb_qualifiers *qualifiers, const spvb_instruction *copy)
{
    uint32_t mask = spvb_mask_at(copy, 2);

    return !(mask & SpvMemoryAccessNonPrivatePointerMask) &&
           (needs_operands(qualifiers, copy->operands[0]) ||
            needs_operands(qualifiers, copy->operands[1]));
}

static bool writes_through_pointer(const spvb_module *module, const spvb_instruction *each)
{
    return each->opcode == SpvOpExtInst && each->count == 4 &&
           (each->operands[1] == GLSLstd450Modf || each->operands[1] == GLSLstd450Frexp) &&
           spvb_set_of(module, each) == SPVB_SET_GLSL;
}

/* Modf and Frexp have no mask. So they become their forms that return a struct, and a store behind
 * them, where the walk meets it next. */
static void separate_store(spvb_pass *pass, spvb_instruction *call)
{
    spvb_module *module = pass->module;
    spvb_id pointer = call->operands[3];
    spvb_id stored = spvb_pointee(module, spvb_value_type(module, pointer));
    uint32_t number =
        call->operands[1] == GLSLstd450Modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct;

    if (!stored || !call->type) {
        return;
    }
    spvb_work_on(module, call);
    spvb_id pair =
        spvb_declare(module, SpvOpTypeStruct, SPVB_NO_ID, SPVB_WORDS(call->type, stored));
    spvb_id both = spvb_code(module, SpvOpExtInst, pair,
                             SPVB_WORDS(call->operands[0], number, call->operands[2]));
    spvb_id second = spvb_code(module, SpvOpCompositeExtract, stored, SPVB_WORDS(both, 1));

    spvb_copy_decorations(module, call->result, both);
    spvb_insert_instruction(module, call, SpvOpStore, SPVB_NO_ID, SPVB_NO_ID,
                            SPVB_WORDS(pointer, second));
    spvb_rewrite(module, call, SpvOpCompositeExtract, call->type, SPVB_WORDS(both, 0));
}

static void follow_vulkan_model(spvb_pass *pass, bool is_upgrade)
{
    spvb_qualifiers qualifiers = spvb_take_qualifiers(pass);

    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        const spvb_access_form *form = spvb_access_form_of(each->opcode);

        if (form) {
            add_operands(&qualifiers, each, form);
        } else if (each->opcode == SpvOpCopyMemory && copy_needs_operands(&qualifiers, each)) {
            spvb_split_copy(pass, each);
        } else if (writes_through_pointer(pass->module, each) &&
                   needs_operands(&qualifiers, each->operands[3])) {
            separate_store(pass, each);
        }
    }
    spvb_correct_synchronization(pass, &qualifiers, is_upgrade);
}

static spvb_instruction *models_of(const spvb_pass *pass)
{
    return spvb_section_end(pass->module, SPVB_SECTION_MEMORY_MODEL);
}

void spvb_upgrade_memory_model(spvb_pass *pass, const spvb_instruction *user)
{
    spvb_client client = pass->module->target->client;

    if (models_of(pass)->operands[1] == SpvMemoryModelOpenCL || client == SPVB_CLIENT_OPENCL ||
        client == SPVB_CLIENT_OPENGL) {
        spvb_refuse(pass, user, "needs the Vulkan memory model, which %s cannot have",
                    client == SPVB_CLIENT_OPENGL ? "a shader for OpenGL" : "a kernel");
    }
    if (pass->module->version < SPVB_SPIRV(1, 3)) {
        spvb_refuse(pass, user,
                    "needs SPIR-V 1.3 for the Vulkan memory model; choose vulkan1.1 or later");
    }
    models_of(pass)->operands[1] = SpvMemoryModelVulkan;
    spvb_note_change(pass, "memory models upgraded");
    follow_vulkan_model(pass, true);
}

/* spirv-val accepts neither of these capabilities in a shader of another model. */
static const spvb_instruction *find_demanding_capability(const spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_CAPABILITIES, each) {
        if (each->operands[0] == SpvCapabilityVulkanMemoryModel ||
            each->operands[0] == SpvCapabilityCooperativeMatrixKHR) {
            return each;
        }
    }
    return NULL;
}

void spvb_pass_memory_model(spvb_pass *pass)
{
    const spvb_module *module = pass->module;
    SpvMemoryModel model = models_of(pass)->operands[1];
    const spvb_instruction *user =
        model == SpvMemoryModelOpenCL ? NULL : find_demanding_capability(pass);

    if (model == SpvMemoryModelVulkan) {
        follow_vulkan_model(pass, false);
    } else if (user || module->wants_vulkan_memory_model) {
        spvb_upgrade_memory_model(pass, user);
    } else if (module->target->client == SPVB_CLIENT_VULKAN) {
        spvb_correct_synchronization(pass, &(spvb_qualifiers){.pass = pass}, false);
    }
}
