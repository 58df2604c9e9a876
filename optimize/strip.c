/* The pass `strip`: removes names, source text, lines and the three sets of debug info. The sweep
 * then takes the strings, constants and imports that only those used. Other NonSemantic sets, such
 * as DebugPrintf, are not debug info, and stay. */
#include "optimize/optimize.h"

static bool is_stripped(const spvb_module *module, const spvb_instruction *instruction)
{
    switch (instruction->opcode) {
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpModuleProcessed:
    case SpvOpLine:
    case SpvOpNoLine:
        return true;
    default:
        return spvb_is_debug_info(module, instruction);
    }
}

void spvb_strip(spvb_pass *pass)
{
    SPVB_EACH_IN_MODULE (pass->module, each) {
        if (is_stripped(pass->module, each)) {
            spvb_remove(pass->module, each);
            spvb_note_change(pass, "instructions removed");
        }
    }
}
