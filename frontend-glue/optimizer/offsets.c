#include "frontend-glue/optimizer/offsets.h"

enum {
    /* It takes a number, and only a kernel may have it, so no shader has one of its own. */
    TAG = SpvDecorationAlignment,
    TAG_SIZE = 4,
    RESULT_WORD = 2,
};

/* The word that has the image operands of a sample, or 0 for another instruction. */
static uint32_t find_image_operands(const uint32_t *instruction)
{
    switch (spvb_binary_opcode(instruction)) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod:
        return 5;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod:
        return 6;
    default:
        return 0;
    }
}

static bool has_variable_offset(const uint32_t *instruction)
{
    uint32_t operands = find_image_operands(instruction);

    return operands && operands < spvb_binary_size(instruction) &&
           (instruction[operands] & SpvImageOperandsOffsetMask);
}

static bool is_tag(const uint32_t *instruction)
{
    return *instruction == spvb_binary_first_word(SpvOpDecorate, TAG_SIZE) && instruction[2] == TAG;
}

spvb_id spvb_glue_find_variable_offset(spvb_words words)
{
    SPVB_EACH_IN_BINARY (words, instruction) {
        if (has_variable_offset(instruction)) {
            return instruction[RESULT_WORD];
        }
    }
    return SPVB_NO_ID;
}

/* The tags go in front of the first decoration, which the sample's texture is sure to have. */
spvb_words spvb_glue_tag_samples(spvb_arena *arena, spvb_words words)
{
    spvb_patch patch = {.arena = arena, .source = words};

    SPVB_EACH_IN_BINARY (words, instruction) {
        if (!patch.passed && spvb_binary_opcode(instruction) == SpvOpDecorate) {
            spvb_patch_before(&patch, instruction);
        } else if (patch.passed && has_variable_offset(instruction)) {
            const uint32_t tag[TAG_SIZE] = {spvb_binary_first_word(SpvOpDecorate, TAG_SIZE),
                                            instruction[RESULT_WORD], TAG,
                                            instruction[RESULT_WORD]};
            spvb_patch_add(&patch, tag, TAG_SIZE);
        }
    }
    return spvb_patch_finish(&patch);
}

spvb_words spvb_glue_untag_samples(spvb_arena *arena, spvb_words words)
{
    spvb_patch patch = {.arena = arena, .source = words};

    SPVB_EACH_IN_BINARY (words, instruction) {
        if (is_tag(instruction)) {
            spvb_patch_replace(&patch, instruction);
        }
    }
    return spvb_patch_finish(&patch);
}

spvb_id spvb_glue_tag_of(spvb_words words, spvb_id sample)
{
    SPVB_EACH_IN_BINARY (words, instruction) {
        if (is_tag(instruction) && instruction[1] == sample) {
            return instruction[3];
        }
    }
    return sample;
}
