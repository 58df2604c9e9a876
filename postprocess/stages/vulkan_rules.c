/* Types, functions and instructions that other environments have and Vulkan has not, and that no
 * pass can mend. Each check walks the code only if the module has what it looks for. */
#include "postprocess/stages/stages.h"

#include <spirv/unified1/GLSL.std.450.h>

static bool has_float_of(const spvb_module *module, uint32_t bits)
{
    return spvb_find_declaration(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(bits)) != NULL;
}

static void check_lengths(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, type) {
        uint64_t length = 1;

        if (type->opcode == SpvOpTypeArray &&
            spvb_opcode_of(pass->module, type->operands[1]) != SpvOpSpecConstant &&
            spvb_constant_bits(pass->module, type->operands[1], &length) && !length) {
            spvb_refuse(pass, type, "has no elements; use a runtime array in a buffer, or none");
        }
    }
}

static void check_bodies(spvb_pass *pass)
{
    const spvb_module *module = pass->module;

    SPVB_EACH_FUNCTION (module, function) {
        const spvb_instruction *next = spvb_after(module, function);

        while (next->opcode == SpvOpFunctionParameter) {
            next = spvb_after(module, next);
        }
        if (next->opcode == SpvOpFunctionEnd &&
            !spvb_has_decoration(module, function->result, SPVB_NO_MEMBER,
                                 SpvDecorationLinkageAttributes)) {
            spvb_refuse(pass, function, "has no body; define it, or decorate it as an import");
        }
    }
}

static void check_calls(spvb_pass *pass)
{
    spvb_map entry_points = {0};

    SPVB_EACH (pass->module, SPVB_SECTION_ENTRY_POINTS, each) {
        spvb_map_set(&pass->scratch, &entry_points, each->operands[1], true);
    }
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        if (each->opcode == SpvOpFunctionCall && spvb_map_get(&entry_points, each->operands[0])) {
            spvb_refuse(pass, each,
                        "calls an entry point; move its code to a function that both call");
        }
    }
}

static void check_doubles(spvb_pass *pass, const spvb_instruction *call)
{
    if (spvb_set_of(pass->module, call) == SPVB_SET_GLSL &&
        call->operands[1] >= GLSLstd450Radians && call->operands[1] <= GLSLstd450Log2 &&
        spvb_shape_of(pass->module, call->type).bits == 64) {
        spvb_refuse(pass, call, "takes no doubles; convert them to floats");
    }
}

static void check_scope(spvb_pass *pass, const spvb_instruction *operation)
{
    uint64_t scope = SpvScopeSubgroup;

    if (spvb_constant_bits(pass->module, operation->operands[0], &scope) &&
        scope != SpvScopeSubgroup) {
        spvb_refuse(pass, operation,
                    "must have the scope Subgroup; combine subgroups through Workgroup memory");
    }
}

static void check_code(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        if (each->opcode >= SpvOpGroupNonUniformElect &&
            each->opcode <= SpvOpGroupNonUniformQuadSwap) {
            check_scope(pass, each);
        } else if (each->opcode >= SpvOpDPdx && each->opcode <= SpvOpFwidthCoarse &&
                   spvb_shape_of(pass->module, each->type).bits != 32) {
            spvb_refuse(pass, each, "takes only floats of 32 bits; convert its operand");
        } else if (each->opcode == SpvOpExtInst) {
            check_doubles(pass, each);
        }
    }
}

void spvb_check_vulkan_rules(spvb_pass *pass)
{
    const spvb_module *module = pass->module;

    check_lengths(pass);
    check_bodies(pass);
    if (module->has_raw_control_flow && spvb_has_seen(module, SpvOpFunctionCall)) {
        check_calls(pass);
    }
    if (has_float_of(module, 64) ||
        (has_float_of(module, 16) && spvb_has_seen_any(module, SpvOpDPdx, SpvOpFwidthCoarse)) ||
        spvb_has_seen_any(module, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap)) {
        check_code(pass);
    }
}
