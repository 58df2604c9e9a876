/* What every pass shares: the report, refusals and the walker. */
#include "postprocess/pass.h"

#include <stdio.h>
#include <string.h>

void spvb_note_change(spvb_pass *pass, const char *what)
{
    for (uint32_t i = 0; i < pass->changes.count; i++) {
        if (strcmp(pass->changes.items[i].what, what) == 0) {
            pass->changes.items[i].count++;
            return;
        }
    }
    SPVB_PUSH(&pass->scratch, &pass->changes, (spvb_change){what, 1});
}

void spvb_refuse(spvb_pass *pass, const spvb_instruction *instruction, const char *format, ...)
{
    spvb_module *module = pass->module;
    char reason[sizeof module->message];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    spvb_fail_at(module, SPVB_ERROR_REFUSED, instruction, "%s", reason);
    /* spvb_fail has jumped already, which a compiler cannot know. */
    longjmp(*module->escape, 1);
}

void spvb_rewrite_each(spvb_pass *pass, spvb_words opcodes, spvb_rewriter *rewrite, void *state)
{
    spvb_module *module = pass->module;
    bool has_work = false;

    for (size_t i = 0; i < opcodes.count; i++) {
        has_work |= spvb_has_seen(module, opcodes.data[i]);
    }
    if (!has_work) {
        return;
    }
    uint64_t wanted[SPVB_COUNT_OF(module->seen_opcodes)] = {0};
    for (size_t i = 0; i < opcodes.count; i++) {
        wanted[opcodes.data[i] / 64] |= UINT64_C(1) << opcodes.data[i] % 64;
    }
    SPVB_EACH_IN_MODULE (module, instruction) {
        uint32_t index = spvb_opcode_index(instruction->opcode);
        if (wanted[index / 64] >> index % 64 & 1) {
            spvb_apply_replacements(module, instruction);
            spvb_work_on(module, instruction);
            rewrite(state, instruction);
        }
    }
    spvb_work_on(module, NULL);
}

bool spvb_has_seen_any(const spvb_module *module, uint32_t first, uint32_t last)
{
    while (first <= last && !spvb_has_seen(module, first)) {
        first++;
    }
    return first <= last;
}
