/* Refuses a texel offset that legalization could not make a constant, at its line if it has one. */
#include "frontend-glue/optimizer/offsets.h"

#define NOT_A_CONSTANT                                                                             \
    "the offset of a 'Sample' method is not a constant; mark the loops that compute it [unroll], " \
    "or use Shader Model 6.7"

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

/* The last OpLine before the first sample that has a variable offset, or NULL. */
static const uint32_t *find_line(spvb_words words)
{
    const uint32_t *line = NULL;

    SPVB_EACH_IN_BINARY (words, instruction) {
        uint32_t operands = find_image_operands(instruction);

        if (spvb_binary_opcode(instruction) == SpvOpLine) {
            line = instruction;
        } else if (operands && operands < spvb_binary_size(instruction) &&
                   (instruction[operands] & SpvImageOperandsOffsetMask)) {
            return line;
        }
    }
    return NULL;
}

void spvb_glue_refuse_offset(spvb_glue *glue, spvb_words words)
{
    const uint32_t *line = find_line(words);

    SPVB_EACH_IN_BINARY (words, string) {
        if (line && spvb_binary_opcode(string) == SpvOpString && string[1] == line[1]) {
            spvb_source_file file = {.name = spvb_binary_string(&glue->arena, string, 2)};
            spvb_glue_report(glue, (spvb_source_place){&file, line[2], line[3]}, true,
                             NOT_A_CONSTANT);
            return;
        }
    }
    spvb_glue_fail(glue, SPVB_ERROR_REFUSED, NOT_A_CONSTANT);
}
