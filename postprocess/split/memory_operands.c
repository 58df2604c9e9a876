/* Reads and writes a MemoryAccess mask. Its parameters follow it in the order of its bits. */
#include "postprocess/split/memory_operands.h"

#include "builder/core/instructions.h"

static bool has_parameter(uint32_t mask, uint32_t bit)
{
    if (!(mask >> bit & 1)) {
        return false;
    }
    const spvb_grammar_entry *entry =
        spvb_grammar_find(SPVB_KIND_MEMORY_ACCESS, UINT32_C(1) << bit);
    return entry && *spvb_grammar_operands(entry) != SPVB_KIND_END;
}

static uint32_t take_word(spvb_words *words)
{
    if (!words->count) {
        return 0;
    }
    words->count--;
    return *words->data++;
}

spvb_memory_operands spvb_read_memory_operands(spvb_words *words)
{
    spvb_memory_operands access = {.mask = take_word(words)};

    for (uint32_t bit = 0; bit < SPVB_MASK_BITS; bit++) {
        if (has_parameter(access.mask, bit)) {
            access.parameters[bit] = take_word(words);
        }
    }
    return access;
}

void spvb_read_copy_operands(spvb_words words, spvb_memory_operands *writing,
                             spvb_memory_operands *reading)
{
    *writing = spvb_read_memory_operands(&words);
    *reading = words.count ? spvb_read_memory_operands(&words) : *writing;
    writing->mask &= ~(uint32_t)SpvMemoryAccessMakePointerVisibleMask;
    reading->mask &= ~(uint32_t)SpvMemoryAccessMakePointerAvailableMask;
}

void spvb_limit_alignment(spvb_memory_operands *access, uint32_t bytes)
{
    uint32_t *alignment = &access->parameters[SpvMemoryAccessAlignedShift];

    *alignment = *alignment < bytes ? *alignment : bytes;
}

spvb_words spvb_with_memory_operands(spvb_module *module, spvb_words operands,
                                     const spvb_memory_operands *access)
{
    uint32_t words[1 + SPVB_MASK_BITS] = {access->mask};
    size_t count = access->mask ? 1 : 0;

    for (uint32_t bit = 0; bit < SPVB_MASK_BITS; bit++) {
        if (has_parameter(access->mask, bit)) {
            words[count++] = access->parameters[bit];
        }
    }
    const spvb_part parts[] = {{operands.data, operands.count, NULL}, {words, count, NULL}};
    return spvb_pack(module, parts, 2);
}
