/* Allocating instructions and ids, and linking instructions into the module's list. */
#include "builder/core/instructions.h"

#include "support/attributes.h"

#include <string.h>

/* SPIR-V packs a string from the lowest byte of each word (2.2.1), and spvb_string_at reads it in
 * place. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "spvb needs a little-endian host"
#endif

enum {
    FIRST_RUN_PAGES = 8,
    LONGEST_RUN_PAGES = 4096,
    /* Spare words behind each run of pages. In an ill-typed module, code may take an instruction
     * for one with more operands. It then reads meaningless ids, but stays in bounds. */
    SLACK_WORDS = 16,
};

/* Pages are allocated in runs, so an instruction may be longer than a page. */
static bool add_pages(spvb_module *module, size_t wanted_words)
{
    size_t first = module->pages.count;
    size_t count = first < LONGEST_RUN_PAGES ? first + FIRST_RUN_PAGES : LONGEST_RUN_PAGES;

    count += wanted_words / SPVB_PAGE_WORDS;
    if ((first + count) * SPVB_PAGE_WORDS > SPVB_LIMIT_MODULE_WORDS) {
        return spvb_fail(module, SPVB_ERROR_LIMIT, "the module is past the limit of %u MiB",
                         SPVB_LIMIT_MODULE_WORDS / (1024 * 1024 / 4));
    }
    uint32_t *run =
        spvb_arena_allocate(&module->arena, count * SPVB_PAGE_WORDS + SLACK_WORDS, sizeof *run);
    if (!run || !SPVB_RESERVE(&module->arena, &module->pages, first + count)) {
        return false;
    }
    for (size_t page = 0; page < count; page++) {
        module->pages.items[module->pages.count++] = run + page * SPVB_PAGE_WORDS;
    }
    module->free_slot = (spvb_slot)(first * SPVB_PAGE_WORDS);
    module->free_end = module->pages.count * SPVB_PAGE_WORDS;
    return true;
}

bool spvb_start_instructions(spvb_module *module)
{
    const spvb_slot last = SPVB_FIRST_MARKER + SPVB_SECTION_COUNT * SPVB_FIELD_WORDS;

    if (!add_pages(module, 0) || !SPVB_PUSH(&module->arena, &module->definitions, 0)) {
        return false;
    }
    module->free_slot = last + SPVB_FIELD_WORDS;
    memset(module->pages.items[0], 0, module->free_slot * sizeof(uint32_t));
    for (spvb_slot slot = SPVB_FIRST_MARKER; slot <= last; slot += SPVB_FIELD_WORDS) {
        spvb_slot next = slot == last ? SPVB_FIRST_MARKER : slot + SPVB_FIELD_WORDS;
        spvb_at(module, slot)->next = next;
        spvb_at(module, next)->previous = slot;
    }
    return true;
}

static inline spvb_id new_id(spvb_module *module)
{
    spvb_id id = module->definitions.count;

    if (id >= SPVB_LIMIT_ID_BOUND) {
        return spvb_fail(module, SPVB_ERROR_LIMIT, "the id bound is past the limit of %u",
                         SPVB_LIMIT_ID_BOUND);
    }
    return SPVB_PUSH(&module->arena, &module->definitions, 0) ? id : SPVB_NO_ID;
}

spvb_id spvb_new_id(spvb_module *module)
{
    return new_id(module);
}

static void note_opcode(spvb_module *module, SpvOp opcode)
{
    uint32_t index = spvb_opcode_index(opcode);

    module->seen_opcodes[index / 64] |= UINT64_C(1) << index % 64;
}

/* For an instruction of `words` in the output and `size` in memory. */
SPVB_COLD static bool make_room(spvb_module *module, SpvOp opcode, size_t words, size_t size)
{
    if (words > SPVB_LIMIT_INSTRUCTION_WORDS) {
        return spvb_fail(module, SPVB_ERROR_LIMIT, "%s of %zu words is past the limit of %u",
                         spvb_opcode_name(opcode).text, words, SPVB_LIMIT_INSTRUCTION_WORDS);
    }
    return add_pages(module, size);
}

static inline spvb_instruction *link_new(spvb_module *module, spvb_instruction *after, SpvOp opcode,
                                         spvb_id type, spvb_id result, spvb_words operands)
{
    size_t words = operands.count + 1 + (type != 0) + (result != 0);
    size_t size = operands.count + SPVB_FIELD_WORDS;

    if ((words > SPVB_LIMIT_INSTRUCTION_WORDS || size > module->free_end - module->free_slot) &&
        !make_room(module, opcode, words, size)) {
        return NULL;
    }
    spvb_slot slot = module->free_slot;
    spvb_instruction *made = spvb_at(module, slot);
    spvb_instruction *next = spvb_after(module, after);

    module->free_slot += (spvb_slot)size;
    module->word_count += words;
    *made = (spvb_instruction){next->previous,           after->next, (uint16_t)opcode,
                               (uint16_t)operands.count, type,        result};
    for (size_t i = 0; i < operands.count; i++) {
        made->operands[i] = operands.data[i];
    }
    after->next = slot;
    next->previous = slot;
    if (result) {
        module->definitions.items[result] = slot;
    }
    note_opcode(module, opcode);
    return made;
}

spvb_instruction *spvb_link(spvb_module *module, spvb_instruction *after, SpvOp opcode,
                            spvb_id type, spvb_id result, spvb_words operands)
{
    if (opcode == SpvOpFunction && !SPVB_PUSH(&module->arena, &module->functions, result)) {
        return NULL;
    }
    return link_new(module, after, opcode, type, result, operands);
}

spvb_instruction *spvb_insert_instruction(spvb_module *module, spvb_instruction *after,
                                          SpvOp opcode, spvb_id type, spvb_id result,
                                          spvb_words operands)
{
    spvb_instruction *made = spvb_link(module, after, opcode, type, result, operands);

    if (made) {
        spvb_register(module, made);
    }
    return made;
}

SPVB_FLATTEN spvb_instruction *spvb_code_as(spvb_module *module, SpvOp opcode, spvb_id type,
                                            spvb_id result, spvb_words operands)
{
    if (!module->cursor) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no function is open");
        return NULL;
    }
    spvb_instruction *made = link_new(module, module->cursor, opcode, type, result, operands);
    if (made) {
        module->cursor = made;
    }
    return made;
}

SPVB_FLATTEN spvb_id spvb_code(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_id result = type ? new_id(module) : SPVB_NO_ID;

    return spvb_code_as(module, opcode, type, result, operands) ? result : SPVB_NO_ID;
}

spvb_instruction *spvb_rewrite(spvb_module *module, spvb_instruction *old, SpvOp opcode,
                               spvb_id type, spvb_words operands)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);
    spvb_instruction *made =
        link_new(module, spvb_before(module, old), opcode, type, old->result, operands);

    if (made) {
        spvb_unlink(module, old);
        spvb_register(module, made);
        module->has_pending_edits |= entry && entry->section != SPVB_SECTION_FUNCTIONS;
    }
    return made;
}

void spvb_set_opcode(spvb_module *module, spvb_instruction *instruction, SpvOp opcode)
{
    instruction->opcode = (uint16_t)opcode;
    note_opcode(module, opcode);
}

static void cut_out(spvb_module *module, const spvb_instruction *first,
                    const spvb_instruction *last)
{
    spvb_before(module, first)->next = last->next;
    spvb_after(module, last)->previous = first->previous;
}

void spvb_move(spvb_module *module, spvb_instruction *first, spvb_instruction *last,
               spvb_instruction *after)
{
    spvb_slot first_slot = spvb_before(module, first)->next;
    spvb_slot last_slot = spvb_after(module, last)->previous;

    cut_out(module, first, last);
    spvb_instruction *next = spvb_after(module, after);
    first->previous = next->previous;
    last->next = after->next;
    after->next = first_slot;
    next->previous = last_slot;
}

void spvb_unlink(spvb_module *module, spvb_instruction *instruction)
{
    if (module->cursor == instruction) {
        module->cursor = spvb_before(module, instruction);
    }
    module->word_count -= spvb_serialized_size(instruction);
    cut_out(module, instruction, instruction);
    instruction->opcode = SpvOpNop;
    instruction->count = 0;
    instruction->type = SPVB_NO_ID;
    instruction->result = SPVB_NO_ID;
}
