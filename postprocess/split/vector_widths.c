/* Decides by the target and the extensions which vectors are legal as they are. */
#include "postprocess/split/vector_widths.h"

#include "builder/values/values.h"
#include "postprocess/extensions.h"
#include "postprocess/operation.h"

static const char extension[] = "SPV_EXT_long_vector";

bool spvb_keeps_every_width(const spvb_pass *pass)
{
    return pass->module->version >= SPVB_SPIRV(1, 3) &&
           spvb_opts_in(pass, extension, SpvCapabilityLongVectorEXT);
}

bool spvb_has_cooperative_vectors(const spvb_pass *pass)
{
    const spvb_module *module = pass->module;

    return spvb_declares_capability(pass, SpvCapabilityCooperativeVectorNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorMatrixMulNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorMatrixMulAddNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorOuterProductAccumulateNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorReduceSumAccumulateNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorLoadNV) ||
           spvb_has_seen(module, SpvOpCooperativeVectorStoreNV);
}

bool spvb_is_plain_vector(const spvb_pass *pass, const spvb_instruction *type)
{
    return type->opcode == SpvOpTypeVector ||
           (type->opcode == SpvOpTypeVectorIdEXT && !spvb_has_cooperative_vectors(pass));
}

static bool is_kernel_width(const spvb_pass *pass, uint32_t lanes)
{
    return (lanes == 8 || lanes == 16) && !spvb_is_for_graphics(pass->module) &&
           (spvb_is_kernel(pass->module) || spvb_declares_capability(pass, SpvCapabilityVector16));
}

bool spvb_keeps_width(const spvb_pass *pass, uint32_t lanes)
{
    return spvb_is_core_width(lanes) || is_kernel_width(pass, lanes) ||
           spvb_keeps_every_width(pass);
}

void spvb_declare_widths(spvb_pass *pass)
{
    bool is_on = spvb_keeps_every_width(pass);
    bool needs_extension = spvb_declares_capability(pass, SpvCapabilityLongVectorEXT);
    bool needs_vector16 = false;

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, type) {
        if (type->opcode == SpvOpTypeVector && !spvb_is_core_width(type->operands[1])) {
            bool is_for_kernels = is_kernel_width(pass, type->operands[1]);
            needs_vector16 |= is_for_kernels;
            needs_extension |= !is_for_kernels;
        }
        needs_extension |= type->opcode == SpvOpTypeVectorIdEXT && spvb_is_plain_vector(pass, type);
    }
    if (!is_on) {
        spvb_drop_capability(pass, SpvCapabilityLongVectorEXT);
        spvb_drop_extension(pass, extension);
    }
    if (is_on && needs_extension) {
        spvb_require_capability(pass, SpvCapabilityLongVectorEXT);
        spvb_require_extension(pass, extension);
    } else if (needs_vector16) {
        spvb_require_capability(pass, SpvCapabilityVector16);
    }
    if (spvb_is_for_graphics(pass->module)) {
        spvb_drop_capability(pass, SpvCapabilityVector16);
    }
}
