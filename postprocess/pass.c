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

void spvb_refuse(spvb_pass *pass, const spvb_instruction *culprit, const char *format, ...)
{
    spvb_module *module = pass->module;
    char reason[sizeof module->message];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    spvb_fail_at(module, SPVB_ERROR_REFUSED, culprit, "%s", reason);
    /* spvb_fail has jumped already, which a compiler cannot know. */
    longjmp(*module->escape, 1);
}

static bool contains(spvb_words opcodes, uint32_t opcode)
{
    for (size_t i = 0; i < opcodes.count; i++) {
        if (opcodes.data[i] == opcode) {
            return true;
        }
    }
    return false;
}

void spvb_rewrite_each(spvb_pass *pass, spvb_words opcodes, spvb_rewriter *rewrite, void *state)
{
    spvb_module *module = pass->module;
    /* A bit for each opcode that the module has, modulo 64, so one test rules out most others. */
    uint64_t sieve = 0;

    for (size_t i = 0; i < opcodes.count; i++) {
        sieve |= (uint64_t)spvb_has_seen(module, opcodes.data[i]) << opcodes.data[i] % 64;
    }
    if (!sieve) {
        return;
    }
    SPVB_EACH_IN_MODULE (module, instruction) {
        if ((sieve >> instruction->opcode % 64 & 1) && contains(opcodes, instruction->opcode)) {
            spvb_apply_replacements(module, instruction);
            spvb_work_on(module, instruction);
            rewrite(state, instruction);
        }
    }
    spvb_work_on(module, NULL);
}
