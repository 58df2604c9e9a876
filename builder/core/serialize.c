/* Writes a module's words. The list is in order already, so this is one walk. */
#include "builder/core/module.h"

static uint32_t *write_instruction(uint32_t *start, const spvb_instruction *instruction)
{
    uint32_t *next = start + 1;

    if (instruction->type) {
        *next++ = instruction->type;
    }
    if (instruction->result) {
        *next++ = instruction->result;
    }
    for (uint32_t i = 0; i < instruction->count; i++) {
        next[i] = instruction->operands[i];
    }
    next += instruction->count;
    *start = (uint32_t)(next - start) << SpvWordCountShift | instruction->opcode;
    return next;
}

static spvb_words write_module(spvb_module *module)
{
    if (!SPVB_RESERVE(&module->arena, &module->output, SPVB_HEADER_WORDS + module->word_count)) {
        return (spvb_words){0};
    }
    uint32_t *next = module->output.items;

    *next++ = SpvMagicNumber;
    *next++ = module->version;
    *next++ = module->generator;
    *next++ = module->definitions.count;
    *next++ = 0;
    for (spvb_section section = 0; section < SPVB_SECTION_COUNT; section++) {
        SPVB_EACH (module, section, instruction) {
            next = write_instruction(next, instruction);
        }
    }
    return (spvb_words){module->output.items, (size_t)(next - module->output.items)};
}

spvb_status spvb_serialize(spvb_module *module, spvb_words *words)
{
    if (words) {
        *words = (spvb_words){0};
    }
    if (!spvb_enter(module, __func__)) {
        return spvb_error(module);
    }
    if (!words) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`words` is NULL");
        return module->status;
    }
    spvb_apply_edits(module);
    if (!spvb_failed(module)) {
        *words = write_module(module);
    }
    return module->status;
}
