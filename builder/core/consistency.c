/* A check of the module's own invariants, which debug builds run after each pass. */
#include "builder/core/instructions.h"
#include "builder/core/operands.h"

static void require(spvb_module *module, const spvb_instruction *instruction, bool holds,
                    const char *fault)
{
    if (!holds) {
        spvb_fail(module, SPVB_ERROR_INTERNAL, "internal error: %s %s",
                  spvb_describe(module, instruction).text, fault);
    }
}

static void check_against_grammar(spvb_module *module, const spvb_instruction *instruction,
                                  spvb_section section)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(instruction->opcode);

    if (!entry) {
        return;
    }
    bool is_declaration = entry->section < SPVB_SECTION_FUNCTIONS;
    require(module, instruction,
            is_declaration ? entry->section == section : section >= SPVB_SECTION_GLOBALS,
            "is in the wrong section");
    require(module, instruction, !instruction->type == !(entry->flags & SPVB_HAS_TYPE),
            "has a result type too many or too few");
    require(module, instruction, !instruction->result == !(entry->flags & SPVB_HAS_RESULT),
            "has a result too many or too few");
}

static void check_ids(spvb_module *module, spvb_instruction *instruction)
{
    spvb_operand operand = spvb_before_operands(module, instruction);

    require(module, instruction,
            !instruction->result || spvb_lookup(module, instruction->result) == instruction,
            "is not the definition of its result");
    require(module, instruction, !instruction->type || spvb_is_defined(module, instruction->type),
            "has a type that is not defined");
    while (spvb_next_id(&operand)) {
        require(module, instruction, spvb_is_defined(module, *operand.word),
                "uses an id that is not defined");
    }
    require(module, instruction, !operand.is_missing, "lacks an operand");
}

void spvb_check_consistency(spvb_module *module)
{
    size_t word_count = 0;
    bool is_in_function = false;

    for (spvb_section section = 0; section < SPVB_SECTION_COUNT; section++) {
        SPVB_EACH (module, section, each) {
            require(module, each, spvb_is_linked(module, each), "has a broken link");
            require(module, each, spvb_has_seen(module, each->opcode), "has an unnoted opcode");
            check_against_grammar(module, each, section);
            check_ids(module, each);
            if (each->opcode == SpvOpFunction || each->opcode == SpvOpFunctionEnd) {
                require(module, each, is_in_function == (each->opcode == SpvOpFunctionEnd),
                        "has no partner");
                is_in_function = !is_in_function;
            }
            word_count += spvb_serialized_size(each);
            require(module, each, word_count <= module->word_count, "is past the count of words");
        }
    }
}
