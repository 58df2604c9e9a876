/* The pass `decorations`.
 *
 * Rules: an id has a decoration once, and Vulkan asks for some decorations and forbids others. This
 * file removes repeats, and those beside it have one of Vulkan's rules each.
 * Needs: accesses in their final form, and the interfaces of the entry points.
 * Keeps: blocks, and the global variables that each function uses. */
#include "postprocess/decorations/decorations.h"

#include "postprocess/operation.h"

#include <string.h>

/* What one walk of the decorations finds. */
typedef struct survey {
    spvb_pass *pass;
    spvb_map firsts; /* The hash of a target and a decoration -> the first instruction with them. */
    spvb_word_array non_uniform;
} survey;

static bool starts_with(const spvb_instruction *instruction, spvb_words words)
{
    return instruction->count >= words.count &&
           memcmp(instruction->operands, words.data, words.count * sizeof *words.data) == 0;
}

/* `head` is the operands up to the decoration, without its values. */
static void remove_if_repeated(survey *found, spvb_instruction *each, spvb_words head)
{
    uint64_t key = spvb_hash_words(0, head);
    const spvb_instruction *first = NULL;

    while ((first = spvb_map_get_pointer(&found->firsts, key)) &&
           (first->opcode != each->opcode || !starts_with(first, head))) {
        key++;
    }
    if (!first) {
        spvb_map_set_pointer(&found->pass->scratch, &found->firsts, key, each);
        return;
    }
    if (first->count == each->count && starts_with(first, spvb_words_of(each))) {
        spvb_unlink(found->pass->module, each);
        spvb_note_change(found->pass, "repeats removed");
        return;
    }
    const spvb_grammar_entry *entry =
        spvb_grammar_find(SPVB_KIND_DECORATION, head.data[head.count - 1]);
    if (entry) {
        spvb_refuse(found->pass, spvb_lookup(found->pass->module, head.data[0]),
                    "has two different values for %s; keep one", spvb_grammar_name(entry));
    }
}

/* What LLVM says of pointers and parameters. All but a copy by value are only hints. */
static bool is_hint_for_kernels(const spvb_instruction *each)
{
    uint32_t decoration = each->opcode == SpvOpDecorate ? each->operands[1] : SpvDecorationMax;

    return decoration == SpvDecorationAlignment || decoration == SpvDecorationMaxByteOffset ||
           (decoration == SpvDecorationFuncParamAttr &&
            each->operands[2] != SpvFunctionParameterAttributeByVal);
}

static void look_at(survey *found, spvb_instruction *each)
{
    spvb_words head = {each->operands, each->opcode == SpvOpDecorate ? 2 : 3};
    uint32_t decoration = head.data[head.count - 1];

    if (is_hint_for_kernels(each) && spvb_is_for_graphics(found->pass->module)) {
        spvb_unlink(found->pass->module, each);
        spvb_note_change(found->pass, "hints dropped");
        return;
    }
    if (decoration == SpvDecorationNonUniform && each->opcode == SpvOpDecorate) {
        SPVB_PUSH(&found->pass->scratch, &found->non_uniform, head.data[0]);
    }
    /* These two add up. */
    if (decoration != SpvDecorationUserSemantic && decoration != SpvDecorationFuncParamAttr) {
        remove_if_repeated(found, each, head);
    }
}

void spvb_pass_decorations(spvb_pass *pass)
{
    survey found = {.pass = pass};

    SPVB_EACH (pass->module, SPVB_SECTION_DECORATIONS, each) {
        if (each->opcode == SpvOpDecorate || each->opcode == SpvOpMemberDecorate) {
            look_at(&found, each);
        }
    }
    if (found.non_uniform.count) {
        spvb_spread_non_uniform(pass, SPVB_WORDS_OF(found.non_uniform));
    }
    if (spvb_section_end(pass->module, SPVB_SECTION_MEMORY_MODEL)->operands[0] ==
        SpvAddressingModelPhysicalStorageBuffer64) {
        spvb_align_physical_accesses(pass);
    }
    spvb_correct_debug_positions(pass);
    if (pass->module->target->client == SPVB_CLIENT_VULKAN) {
        spvb_correct_interpolation(pass);
        spvb_strip_forbidden_layouts(pass);
    }
}
