/* The pass `forward-refs`.
 *
 * Rule (SPV_KHR_relaxed_extended_instruction): OpExtInst may not name an id that is defined later.
 * OpExtInstWithForwardRefsKHR must, and is only for NonSemantic sets. This pass picks the opcode.
 * Needs: the final order of the instructions.
 * Keeps: all but those opcodes and that extension. */
#include "postprocess/extensions.h"

static const char extension[] = "SPV_KHR_relaxed_extended_instruction";

enum {
    FIRST_ARGUMENT = 2, /* Behind the set and the number. */
};

/* The first operand that is not defined yet, or SPVB_NO_ID. */
static spvb_id find_forward_reference(const spvb_module *module, spvb_instruction *instruction,
                                      const bool *is_defined)
{
    uint32_t known = FIRST_ARGUMENT;

    /* If every word is a defined id, or a literal that looks like one, there is no need to walk by
     * the grammar. That saves 340,000 instructions on bench/hlsl/lighting.hlsl with debug info. */
    while (known < instruction->count && instruction->operands[known] < module->definitions.count &&
           is_defined[instruction->operands[known]]) {
        known++;
    }
    if (known == instruction->count && is_defined[instruction->operands[0]]) {
        return SPVB_NO_ID;
    }
    SPVB_EACH_ID (module, instruction, operand) {
        if (!is_defined[*operand.word]) {
            return *operand.word;
        }
    }
    return SPVB_NO_ID;
}

static SpvOp choose_opcode(spvb_pass *pass, spvb_instruction *instruction, const bool *is_defined)
{
    spvb_id ahead = find_forward_reference(pass->module, instruction, is_defined);
    spvb_kind set = ahead ? spvb_set_of(pass->module, instruction) : SPVB_KIND_UNKNOWN;

    if (ahead && spvb_set_is_non_semantic(set)) {
        return SpvOpExtInstWithForwardRefsKHR;
    }
    /* The older sets of debug info allow forward references by rules of their own. */
    if (ahead && !spvb_set_is_debug_or_non_semantic(set)) {
        spvb_refuse(pass, instruction,
                    "has a forward reference to %%%u, which only a NonSemantic set may have",
                    ahead);
    }
    return SpvOpExtInst;
}

static void note_definitions(const spvb_module *module, const spvb_instruction *instruction,
                             bool *is_defined)
{
    is_defined[instruction->result] = true;
    if (instruction->result || spvb_grammar_opcode(instruction->opcode)) {
        return;
    }
    /* An opcode that is newer than the grammar has its result among its operands. */
    for (uint32_t i = 0; i < instruction->count; i++) {
        if (spvb_lookup(module, instruction->operands[i]) == instruction) {
            is_defined[instruction->operands[i]] = true;
        }
    }
}

void spvb_pass_forward_refs(spvb_pass *pass)
{
    spvb_module *module = pass->module;

    if (!spvb_has_seen(module, SpvOpExtInst) &&
        !spvb_has_seen(module, SpvOpExtInstWithForwardRefsKHR)) {
        return;
    }
    bool *is_defined = SPVB_ID_TABLE(pass, bool);
    bool needed_extension = false;
    bool needs_extension = false;

    SPVB_EACH_IN_MODULE (module, instruction) {
        if (spvb_is_extended(instruction)) {
            SpvOp opcode = choose_opcode(pass, instruction, is_defined);
            needed_extension |= instruction->opcode != SpvOpExtInst;
            needs_extension |= opcode != SpvOpExtInst;
            if (opcode != instruction->opcode) {
                spvb_set_opcode(module, instruction, opcode);
                spvb_note_change(pass, opcode == SpvOpExtInst ? "instructions made plain"
                                                              : "forward references marked");
            }
        }
        note_definitions(module, instruction, is_defined);
    }
    if (needs_extension) {
        spvb_require_extension(pass, extension);
    } else if (needed_extension) {
        spvb_drop_extension(pass, extension);
    }
}
